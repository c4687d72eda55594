//! Actions for an NPC's everyday routine: `wander`, `patrol` and `investigate`.

use super::arguments::{check_interval, check_not_negative, check_speed, limit_speed};
use super::pursuit::Pursuit;
use super::pursuit::move_blocker;
use super::waiting::{POLL_INTERVAL, sleep_for, until_arrival, until_elapsed, until_next_poll};
use crate::base::{AgentState, EntryKind, Reference, Target};
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::locomotion::Goal;
use crate::protocol::trace::{Blocker, BlockerKind};
use crate::protocol::{Gait, Status, Travel};
use crate::task::{Action, Context};
use greenroom_world::glam::Vec3;
use greenroom_world::{Destination, Name};
use serde::{Deserialize, Serialize};

/// The least pause between two strolls of a dormant NPC. Seconds.
const DORMANT_PAUSE: f32 = 20.0;
/// A dormant NPC that is this near to its area begins with a pause. Metres.
const DORMANT_MARGIN: f32 = 1.0;

/// `wander`: strolls about a place, with pauses. It never ends.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Wander {
    /// The centre of the area that the NPC strolls in.
    around: Reference,
    /// How far the NPC strolls from the centre. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    radius: f32,
    /// The shortest and the longest pause between two walks. Seconds.
    pause: [f32; 2],
    /// How fast the NPC goes.
    gait: Gait,
    /// The NPC's speed, if it is to be less than its gait's. Metres a second.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    speed: Option<f32>,
    /// When the current pause ends, in seconds since the action started.
    resting_until: Option<f32>,
}

impl Wander {
    /// Stays within `radius` metres of where the NPC was spawned.
    pub fn new(radius: f32) -> Self {
        Self {
            around: Reference::named("home"),
            radius,
            pause: [3.0, 9.0],
            gait: Gait::Walk,
            speed: None,
            resting_until: None,
        }
    }
}

impl Default for Wander {
    fn default() -> Self {
        Self::new(6.0)
    }
}

impl Action for Wander {
    const NAME: &str = "wander";
    const STATE: &[&str] = &["resting_until"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content
            .check_reference(&self.around)
            .and(check_not_negative("radius", self.radius))
            .and(check_interval("pause", self.pause))
            .and(check_speed(self.speed))
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        if npc.travel() == Travel::Moving {
            return until_arrival(npc);
        }

        // A pause that began while the NPC was dormant is too long to be watched.
        self.resting_until.take_if(|until| *until > npc.elapsed() + self.pause[1]);
        if is_pausing(npc, &mut self.resting_until, self.pause) {
            return Status::Running;
        }
        self.stroll(npc);
        Status::Running
    }

    /// Where in the area a dormant NPC stands matters little, so it strolls only once in a long while.
    fn tick_dormant(&mut self, npc: &mut Context) -> Status {
        if npc.travel() == Travel::Moving {
            return until_arrival(npc);
        }
        let is_outside = || self.centre(npc).distance(npc.body().position) > self.radius + DORMANT_MARGIN;
        let pause = self.pause.map(|seconds| seconds.max(DORMANT_PAUSE));
        if (npc.travel() == Travel::Idle && is_outside()) || !is_pausing(npc, &mut self.resting_until, pause) {
            self.stroll(npc);
            return until_next_poll(npc);
        }
        Status::Running
    }
}

impl Wander {
    fn centre(&self, npc: &Context) -> Vec3 {
        npc.situation().locate(&self.around).unwrap_or(npc.body().position)
    }

    fn stroll(&self, npc: &mut Context) {
        let centre = self.centre(npc);
        // The square root spreads the goals evenly over the disc.
        let offset = npc.rng().heading() * (self.radius * npc.rng().unit().sqrt());
        if let Some(goal) = npc.world().terrain().walk(centre, centre + offset, npc.body().size.radius) {
            npc.move_to(goal, self.gait);
            limit_speed(npc, self.speed);
        }
    }
}

/// Starts a pause of a random length, or goes on with the one that ends at `until`. Returns `false` when the pause is over.
fn is_pausing(npc: &mut Context, until: &mut Option<f32>, [least, most]: [f32; 2]) -> bool {
    let end = *until.get_or_insert_with(|| npc.elapsed() + npc.rng().between(least, most));
    if until_elapsed(npc, end) == Status::Running {
        return true;
    }
    *until = None;
    false
}

/// `patrol`: walks a route, from its nearest point on. It passes over points that it can't reach, and fails if that is all.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Patrol {
    /// The points to walk, or the name of a list of them.
    route: Route,
    /// The shortest and the longest pause at each point. Seconds.
    pause: [f32; 2],
    /// How fast the NPC goes.
    gait: Gait,
    /// The NPC's speed, if it is to be less than its gait's. Metres a second.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    speed: Option<f32>,
    /// What the NPC does at the end of the route.
    order: RouteOrder,
    /// The point that the NPC is heading for, counted from the start of the route without wrapping.
    next: Option<usize>,
    /// How many points in a row couldn't be reached.
    misses: usize,
    resting_until: Option<f32>,
}

/// The points of a patrol: the name of a fact or an entry that lists them, or the list itself.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "`route` needs a list of [x, y, z], or the name of a fact or an entry that holds one")]
enum Route {
    Named(Name),
    Points(#[cfg_attr(feature = "schema", schemars(with = "Vec<[f32; 3]>", length(min = 1)))] std::sync::Arc<[Vec3]>),
}

impl Default for Route {
    fn default() -> Self {
        Self::Named(Name::literal("route"))
    }
}

/// What a patrol does at the end of its route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum RouteOrder {
    #[default]
    Loop,
    BackAndForth,
    Once,
}

impl Route {
    fn len(&self, situation: &Situation) -> usize {
        match self {
            Self::Named(name) => situation.named(name).map_or(0, |route| route.items().len()),
            Self::Points(points) => points.len(),
        }
    }

    fn point(&self, situation: &Situation, index: usize) -> Option<Vec3> {
        match self {
            Self::Named(name) => {
                Some(situation.spot_of(Target::from_value(situation.named(name)?.items().get(index)?)?)?.feet)
            }
            Self::Points(points) => points.get(index).copied(),
        }
    }
}

impl Action for Patrol {
    const NAME: &str = "patrol";
    const STATE: &[&str] = &["next", "misses", "resting_until"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        match &self.route {
            Route::Named(name) => content.check_kind(name, &[EntryKind::LIST])?,
            Route::Points(points) if points.is_empty() => return Err("`route` is empty".to_owned()),
            Route::Points(_) => {}
        }
        check_interval("pause", self.pause).and(check_speed(self.speed))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        self.route.len(situation) > 0
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        (self.route.len(situation) == 0).then(|| Blocker::new(BlockerKind::Target, "its `route` has no points"))
    }

    fn start(&mut self, npc: &mut Context) {
        npc.declare(AgentState::Patrolling);
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let count = self.route.len(&npc.situation());
        // A lap is the number of steps after which the patrol repeats. Going back and forth visits each end once and the other
        // points twice.
        let lap =
            if self.order == RouteOrder::BackAndForth { (2 * count).saturating_sub(2).max(1) } else { count.max(1) };
        let point = |npc: &Context, next: usize| {
            self.route.point(&npc.situation(), if next % lap < count { next % lap } else { lap - next % lap })
        };
        let next = match (self.next, npc.travel()) {
            // Another action moved the NPC for a time, so the patrol sets off for the same point again.
            (Some(last), Travel::Idle) if point(npc, last).is_some() => last,
            (Some(_), Travel::Moving) => return until_arrival(npc),
            (Some(last), Travel::Arrived) if self.order == RouteOrder::Once && last + 1 >= count => {
                return Status::Succeeded;
            }
            (Some(_), Travel::Arrived) if is_pausing(npc, &mut self.resting_until, self.pause) => {
                return Status::Running;
            }
            (Some(last), travel) => {
                self.misses = if travel == Travel::Arrived { 0 } else { self.misses + 1 };
                last + 1
            }
            (None, _) if self.order == RouteOrder::Once => 0,
            (None, _) => {
                let situation = npc.situation();
                let here = npc.body().position;
                // The bits of floats that aren't negative sort in the same order as the floats.
                let distance = |&index: &usize| {
                    self.route.point(&situation, index).map_or(u32::MAX, |point| point.distance(here).to_bits())
                };
                (0..count).min_by_key(distance).unwrap_or(0)
            }
        };
        if self.misses >= lap || (self.order == RouteOrder::Once && next >= count) {
            return Status::Failed;
        }
        self.next = Some(next);
        let is_last = self.order == RouteOrder::Once && next + 1 >= count;
        let is_waypoint = self.pause == [0.0; 2] && count > 1 && !is_last;
        match point(npc, next) {
            Some(point) => npc.go(Goal { is_waypoint, ..Goal::at(point) }, self.gait),
            None => npc.halt(),
        }
        limit_speed(npc, self.speed);
        Status::Running
    }
}

/// `investigate`: goes as near to a place as it can, and looks about there. The noises heard so far then count as investigated.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Investigate {
    /// The place to investigate.
    at: Reference,
    /// How long the NPC looks about. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    seconds: f32,
    /// How fast the NPC goes to the place.
    gait: Gait,
    #[cfg_attr(feature = "schema", schemars(skip))]
    place: Option<Vec3>,
    #[cfg_attr(feature = "schema", schemars(skip))]
    goal: Pursuit,
    arrived_at: Option<f32>,
}

impl Default for Investigate {
    fn default() -> Self {
        Self {
            at: Reference::named("noise"),
            seconds: 4.0,
            gait: Gait::Walk,
            place: None,
            goal: Pursuit::default(),
            arrived_at: None,
        }
    }
}

impl Action for Investigate {
    const NAME: &str = "investigate";
    const STATE: &[&str] = &["place", "goal", "arrived_at"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_reference(&self.at).and(check_not_negative("seconds", self.seconds))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        situation.resolve(&self.at).is_some()
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        move_blocker(situation, &self.at, 0.0)
    }

    fn start(&mut self, npc: &mut Context) {
        npc.declare(AgentState::Alert);
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        /// How near the NPC goes to the place, and how far the place must move to count as a new one. Metres.
        const NEAR: f32 = 1.0;
        /// The directions in which the NPC looks in turn: ahead, to one side, to the other, and behind. Degrees.
        const LOOK_ANGLES: [f32; 4] = [0.0, 100.0, -100.0, 180.0];
        // The memory of a noise can fade on the way there, and a new one can come.
        if let Some(place) =
            npc.situation().locate(&self.at).filter(|new| self.place.is_none_or(|old| old.distance(*new) > NEAR))
        {
            self.place = Some(place);
            self.arrived_at = None;
            npc.face(None);
        }
        let Some(place) = self.place else { return Status::Failed };
        let here = npc.body().position;
        let goal = Goal { destination: Destination::new(place, NEAR), ..Goal::default() };
        if self.arrived_at.is_none() && self.goal.step(npc, goal, self.gait) == Status::Running {
            return Status::Running;
        }
        let arrived_at = *self.arrived_at.get_or_insert(npc.elapsed());
        let fraction = (npc.elapsed() - arrived_at) / self.seconds;
        let Some(degrees) =
            LOOK_ANGLES.get((fraction * LOOK_ANGLES.len() as f32) as usize).filter(|_| self.seconds > 0.0)
        else {
            npc.state.perception.settle_noises(npc.turn.now());
            return Status::Succeeded;
        };
        npc.face(Some(here + (place - here).with_y(0.0).normalize_or(Vec3::Z).rotate_y(degrees.to_radians())));
        sleep_for(npc, POLL_INTERVAL)
    }
}
