//! Actions on smart objects.

use super::pursuit::{Pursuit, goal_for, move_blocker};
use super::waiting::{poll_interval, until_elapsed, until_next_poll};
use crate::base::{Reference, Target};
use crate::definitions::Behaviour;
use crate::eval::{Amount, Situation};
use crate::locomotion::Goal;
use crate::objects::Claim;
use crate::protocol::trace::{Blocker, BlockerKind};
use crate::protocol::{Event, Gait, Status};
use crate::task::{Action, Context};
use greenroom_world::{EntityId, facts};
use serde::{Deserialize, Serialize};

/// The object, if it has no slots or a free one that can be walked to.
fn available_object(situation: &Situation, object: &Reference) -> Option<EntityId> {
    let id = situation.resolve(object)?.entity()?;
    let is_full = situation
        .turn
        .object(id)
        .is_some_and(|(body, kind)| kind.has_slots() && kind.best_slot(situation.turn, body).is_none());
    (!is_full).then_some(id)
}

/// Why an object is no [available](available_object) one.
pub(super) fn slot_blocker(situation: &Situation, object: &Reference) -> Option<Blocker> {
    situation.missing(object).or_else(|| {
        let (body, kind) = situation.turn.object(situation.resolve(object)?.entity()?)?;
        kind.slot_blocker(situation.turn, body)
    })
}

/// `hold_slot`: keeps a slot until it is stopped. It is what a node's `claim` runs alongside the node.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct HoldSlot {
    /// The smart object whose slot is held.
    object: Reference,
    #[cfg_attr(feature = "schema", schemars(skip))]
    held: Option<EntityId>,
}

impl HoldSlot {
    pub fn new(object: Reference) -> Self {
        Self { object, held: None }
    }
}

impl Action for HoldSlot {
    const NAME: &str = "hold_slot";
    const STATE: &[&str] = &["held"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_entity(&self.object)
    }

    fn can_start(&self, situation: &Situation) -> bool {
        available_object(situation, &self.object)
            .is_some_and(|id| situation.turn.object(id).is_some_and(|(_, kind)| kind.has_slots()))
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        let object = situation.resolve(&self.object).and_then(|target| situation.turn.object(target.entity()?));
        let is_slotless = object.is_none_or(|(_, kind)| !kind.has_slots());
        let slotless = || is_slotless.then(|| Blocker::new(BlockerKind::Slot, "what it would claim has no slots"));
        slot_blocker(situation, &self.object).or_else(slotless)
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        self.held = self.held.or_else(|| npc.situation().resolve(&self.object)?.entity());
        match self.held.map(|object| npc.claim(object)) {
            Some(Claim::Pending) => Status::Running,
            Some(Claim::Held(_)) => until_next_poll(npc),
            Some(Claim::Refused) | None => Status::Failed,
        }
    }
}

/// `use_object`: claims a slot if the object has any, goes there unless it carries the object, and stays for a time.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct UseObject {
    /// The smart object to use.
    object: Reference,
    /// How long the NPC stays. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    seconds: Amount,
    /// How fast the NPC goes to the object.
    gait: Gait,
    #[cfg_attr(feature = "schema", schemars(skip))]
    chosen: Option<EntityId>,
    #[cfg_attr(feature = "schema", schemars(skip))]
    goal: Pursuit,
    using_since: Option<f32>,
}

impl Default for UseObject {
    fn default() -> Self {
        Self {
            object: Reference::default(),
            seconds: 1.0.into(),
            gait: Gait::Walk,
            chosen: None,
            goal: Pursuit::default(),
            using_since: None,
        }
    }
}

impl Action for UseObject {
    const NAME: &str = "use_object";
    const STATE: &[&str] = &["chosen", "goal", "using_since"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_entity(&self.object).and(self.seconds.check(content, "seconds", [0.0, f32::MAX]))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        available_object(situation, &self.object).is_some()
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        slot_blocker(situation, &self.object).or_else(|| move_blocker(situation, &self.object, 0.0))
    }

    fn start(&mut self, npc: &mut Context) {
        self.chosen = available_object(&npc.situation(), &self.object);
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let Some(body) = self.chosen.and_then(|id| npc.world().body(id)) else { return Status::Failed };
        let has_slots = npc.turn.object(body.id).is_some_and(|(_, kind)| kind.has_slots());
        let claim = if has_slots { Some(npc.claim(body.id)) } else { None };
        let goal = match claim {
            Some(Claim::Pending) => return Status::Running,
            Some(Claim::Refused) => return Status::Failed,
            Some(Claim::Held(slot)) => Goal { is_claimed: true, ..Goal::at(slot) },
            None => goal_for(&npc.situation().with_target(Some(body.id.into())), 0.0).unwrap_or_default(),
        };
        let seconds = self.seconds.get(&npc.situation()).max(0.0);
        if self.using_since.is_none() {
            let carried = npc.world().value(npc.id(), facts::CARRYING).map_or(&[][..], |list| list.items());
            if body.id != npc.id() && !carried.iter().any(|item| Target::from_value(item) == Some(body.id.into())) {
                match self.goal.step(npc, goal, self.gait) {
                    Status::Succeeded => npc.face(Some(body.position)),
                    other => return other,
                }
            }
            npc.turn.emit(Event::Using { npc: npc.id(), object: body.id, seconds });
        }
        let end = *self.using_since.get_or_insert(npc.elapsed()) + seconds;
        // The action wakes now and then to check on the object, which may be despawned.
        if end - npc.elapsed() > poll_interval(npc) { until_next_poll(npc) } else { until_elapsed(npc, end) }
    }
}
