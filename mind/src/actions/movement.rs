//! `move_to` and `follow`, which go to something that may itself move.

use super::arguments::check_not_negative;
use super::waiting::{POLL_INTERVAL, sleep_for, until_arrival};
use crate::base::{Reference, Target};
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::protocol::{Gait, Status, Travel};
use crate::task::{Action, Context};
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// The gap that is left to an entity that is walked up to. Metres.
const CONTACT_GAP: f32 = 0.4;

/// A place that is off the navmesh by up to this, as on a ledge, is still walked towards. Metres.
const MAX_OFF_MESH_DISTANCE: f32 = 15.0;

/// Walks after a place, and plans again only when that has moved enough to matter. It holds the place that it last planned for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Pursuit(pub Option<Vec3>);

impl Pursuit {
    /// Does one tick of the pursuit. It succeeds within `near` metres of `place`, or when a move there arrives.
    pub fn step(&mut self, npc: &mut Context, place: Vec3, near: f32, gait: Gait) -> Status {
        let offset = place - npc.body().position;
        let travel = npc.travel();
        let gap = offset.xz().length() - near;
        // Being near counts only on the same storey, and on the same side of a wall.
        let eye = npc.body().eye();
        if near > 0.0
            && gap <= 0.0
            && offset.y.abs() < 2.0
            && npc.world().terrain().is_clear_of_walls(eye, eye + offset.with_y(0.0))
        {
            self.0 = None;
            npc.halt();
            return Status::Succeeded;
        }
        let is_on_mesh = |npc: &Context| npc.navmesh().contains(place, 2.0);
        let tolerance = if travel == Travel::Moving { 0.3 + 0.1 * gap.max(0.0) } else { 0.3 };
        if self.0.is_none_or(|goal| goal.distance(place) > tolerance) {
            self.0 = Some(place);
            let nearest = if is_on_mesh(npc) { None } else { npc.navmesh().nearest(place, MAX_OFF_MESH_DISTANCE) };
            npc.move_to(nearest.map_or(place, |nearest| nearest.position()), gait);
        } else if travel != Travel::Moving {
            return (travel == Travel::Arrived && is_on_mesh(npc)).into();
        }
        sleep_for(npc, if near > 0.0 && gap < 1.0 { 0.0 } else { POLL_INTERVAL })
    }
}

/// How near to a target's centre an NPC can get.
pub(super) fn contact_distance(npc: &Context, target: Target) -> f32 {
    let body = target.entity().and_then(|id| npc.world().body(id));
    body.map_or(0.0, |body| body.size.radius + npc.body().size.radius + CONTACT_GAP)
}

/// `move_to`: goes to a place or after an entity. Fails, after getting as near as it can, when there is no way there.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MoveTo {
    /// Where to go.
    to: Reference,
    /// How fast the NPC goes.
    gait: Gait,
    /// The NPC stops when it is this near. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    within: f32,
    #[cfg_attr(feature = "schema", schemars(skip))]
    goal: Pursuit,
    is_after_entity: bool,
}

impl MoveTo {
    /// Walks to a position, an entity, or what a name stands for.
    pub fn new(to: impl Into<Reference>) -> Self {
        Self { to: to.into(), ..Self::default() }
    }

    /// Makes the NPC run there instead of walking.
    #[must_use]
    pub fn running(self) -> Self {
        Self { gait: Gait::Run, ..self }
    }

    /// Makes the NPC stop as soon as it is this near. Metres.
    #[must_use]
    pub fn within(self, within: f32) -> Self {
        Self { within, ..self }
    }
}

impl Action for MoveTo {
    const NAME: &str = "move_to";
    const STATE: &[&str] = &["goal", "is_after_entity"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_reference(&self.to).and(check_not_negative("within", self.within))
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
        match self.goal.step(npc, place, self.within.max(contact_distance(npc, target)), self.gait) {
            Status::Running if self.within == 0.0 && matches!(self.to, Reference::Position(_)) => until_arrival(npc),
            status => status,
        }
    }
}

/// `follow`: keeps near a target, and runs when it falls far behind. It ends only by failing, when the target is gone.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Follow {
    /// Whom or what to follow.
    target: Reference,
    /// How near the NPC keeps to the target. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    distance: f32,
    #[cfg_attr(feature = "schema", schemars(skip))]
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
        content.check_reference(&self.target).and(check_not_negative("distance", self.distance))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        situation.resolve(&self.target).is_some()
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        /// How far beyond `distance` the target must be before the NPC sets off. A running NPC slows to a walk here. Metres.
        const START_DISTANCE: f32 = 0.7;
        /// How far beyond `distance` the target must be before the NPC runs. Metres.
        const RUN_DISTANCE: f32 = 4.0;
        let Some(place) = npc.situation().locate(&self.target) else { return Status::Failed };
        let behind = place.distance(npc.body().position) - self.distance;
        let gait = if behind > RUN_DISTANCE {
            Gait::Run
        } else if behind < START_DISTANCE {
            Gait::Walk
        } else {
            self.gait
        };
        if self.goal.0.is_none() && behind < START_DISTANCE {
            return sleep_for(npc, POLL_INTERVAL);
        }
        if self.gait != gait {
            // Forgetting the goal makes the pursuit start a new move, at the new gait.
            self.gait = gait;
            self.goal.0 = None;
        }
        if self.goal.step(npc, place, self.distance, gait) != Status::Running {
            self.goal.0 = None;
            npc.sleep(POLL_INTERVAL);
        }
        Status::Running
    }
}
