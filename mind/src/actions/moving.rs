//! Going to something that may itself move.

use super::{WATCH_EVERY, nap, not_negative, until_arrival};
use crate::{Action, Behaviour, Context, Gait, Reference, Situation, Status, Target, Travel};
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// The gap that is left to an entity that is walked up to. Metres.
const ELBOW_ROOM: f32 = 0.4;

/// A place that is off the navmesh by up to this, as on a ledge, is still walked towards. Metres.
const FAR_OFF: f32 = 15.0;

/// Walks after a place, and plans again only when that has moved enough to matter.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Pursuit(pub Option<Vec3>);

impl Pursuit {
    /// It succeeds within `near` metres of `place`, or where a move there ends well.
    pub fn step(&mut self, npc: &mut Context, place: Vec3, near: f32, gait: Gait) -> Status {
        let (offset, travel) = (place - npc.body().position, npc.travel());
        let gap = offset.xz().length() - near;
        // Being near counts only on the same storey, and on the same side of a wall.
        let eye = npc.body().eye();
        if near > 0.0
            && gap <= 0.0
            && offset.y.abs() < 2.0
            && npc.world().level().is_clear(eye, eye + offset.with_y(0.0))
        {
            self.0 = None;
            npc.halt();
            return Status::Succeeded;
        }
        let is_on_foot = |npc: &Context| npc.navmesh().contains(place, 2.0);
        let slack = if travel == Travel::Moving { 0.3 + 0.1 * gap.max(0.0) } else { 0.3 };
        if self.0.is_none_or(|goal| goal.distance(place) > slack) {
            self.0 = Some(place);
            let below = (!is_on_foot(npc)).then(|| npc.navmesh().nearest(place, FAR_OFF)).flatten();
            npc.move_to(below.map_or(place, |below| below.position()), gait);
        } else if travel != Travel::Moving {
            return (travel == Travel::Arrived && is_on_foot(npc)).into();
        }
        nap(npc, if near > 0.0 && gap < 1.0 { 0.0 } else { WATCH_EVERY })
    }
}

/// How near to a target's centre an NPC can get.
pub(super) fn contact(npc: &Context, target: Target) -> f32 {
    let body = target.entity().and_then(|id| npc.world().body(id));
    body.map_or(0.0, |body| body.size.radius + npc.body().size.radius + ELBOW_ROOM)
}

/// `move_to`: goes to a place or after an entity. Fails, after getting as near as it can, when there is no way there.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MoveTo {
    to: Reference,
    gait: Gait,
    within: f32,
    goal: Pursuit,
    is_after_entity: bool,
}

impl MoveTo {
    /// Walks to a position, an entity, or what a name stands for.
    pub fn new(to: impl Into<Reference>) -> Self {
        Self { to: to.into(), ..Self::default() }
    }

    /// Runs instead.
    #[must_use]
    pub fn running(self) -> Self {
        Self { gait: Gait::Run, ..self }
    }

    /// Stops as soon as it is this near. Metres.
    #[must_use]
    pub fn within(self, within: f32) -> Self {
        Self { within, ..self }
    }
}

impl Action for MoveTo {
    const NAME: &str = "move_to";
    const STATE: &[&str] = &["goal", "is_after_entity"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_reference(&self.to).and(not_negative("within", self.within))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        situation.resolve(&self.to).is_some()
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let situation = npc.situation();
        // A place is still there when the NPC has forgotten why it set out. An entity that is gone isn't.
        let remembered = self.goal.0.filter(|_| !self.is_after_entity).map(Target::from);
        let Some(target) = situation.resolve(&self.to).or(remembered) else { return Status::Failed };
        let Some(place) = situation.spot_of(target).map(|spot| spot.feet) else { return Status::Failed };
        self.is_after_entity = target.entity().is_some();
        match self.goal.step(npc, place, self.within.max(contact(npc, target)), self.gait) {
            Status::Running if self.within == 0.0 && matches!(self.to, Reference::Position(_)) => until_arrival(npc),
            status => status,
        }
    }
}

/// `follow`: keeps near a target, and runs when it falls far behind. It ends only by failing, when the target is gone.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Follow {
    target: Reference,
    distance: f32,
    goal: Pursuit,
    gait: Gait,
}

impl Follow {
    /// Keeps within `distance` metres of `target`.
    pub fn new(target: impl Into<Reference>, distance: f32) -> Self {
        Self { target: target.into(), distance, goal: Pursuit::default(), gait: Gait::Walk }
    }
}

impl Default for Follow {
    fn default() -> Self {
        Self::new(Reference::default(), 2.0)
    }
}

impl Action for Follow {
    const NAME: &str = "follow";
    const STATE: &[&str] = &["goal", "gait"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_reference(&self.target).and(not_negative("distance", self.distance))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        situation.resolve(&self.target).is_some()
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        const START_AT: f32 = 0.7;
        const RUN_AT: f32 = 4.0;
        let Some(place) = npc.situation().locate(&self.target) else { return Status::Failed };
        let behind = place.distance(npc.body().position) - self.distance;
        let gait = if behind > RUN_AT {
            Gait::Run
        } else if behind < START_AT {
            Gait::Walk
        } else {
            self.gait
        };
        if self.goal.0.is_none() && behind < START_AT {
            return nap(npc, WATCH_EVERY);
        }
        if std::mem::replace(&mut self.gait, gait) != gait {
            self.goal.0 = None;
        }
        if self.goal.step(npc, place, self.distance, gait) != Status::Running {
            self.goal.0 = None;
            npc.sleep(WATCH_EVERY);
        }
        Status::Running
    }
}
