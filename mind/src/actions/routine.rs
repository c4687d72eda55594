//! Walking about, with pauses.

use super::moving::Pursuit;
use super::{WATCH_EVERY, check_span, nap, not_negative, until_arrival, until_elapsed};
use crate::{Action, AgentState, Behaviour, Context, Gait, Reference, Situation, Status, Target, Travel};
use greenroom_world::{Name, glam::Vec3};
use serde::{Deserialize, Serialize};

/// `wander`: strolls about a place, with pauses. It never ends.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wander {
    around: Reference,
    radius: f32,
    pause: [f32; 2],
    gait: Gait,
    resting_until: Option<f32>,
}

impl Wander {
    /// Stays within `radius` metres of where the NPC was spawned.
    pub fn new(radius: f32) -> Self {
        Self { around: Reference::named("home"), radius, pause: [3.0, 9.0], gait: Gait::Walk, resting_until: None }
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
            .and(not_negative("radius", self.radius))
            .and(check_span("pause", self.pause))
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        if npc.travel() == Travel::Moving {
            return until_arrival(npc);
        }
        if rests(npc, &mut self.resting_until, self.pause) {
            return Status::Running;
        }
        let (mesh, centre) = (npc.navmesh(), npc.situation().locate(&self.around).unwrap_or(npc.body().position));
        if let Some(centre) = mesh.nearest(centre, 2.0) {
            let offset = npc.rng().heading() * (self.radius * npc.rng().unit().sqrt());
            npc.move_to(mesh.walk(centre, centre.position() + offset).position(), self.gait);
        }
        Status::Running
    }
}

/// Starts a pause or goes on with one. `false` when it is over.
fn rests(npc: &mut Context, until: &mut Option<f32>, [least, most]: [f32; 2]) -> bool {
    let end = *until.get_or_insert_with(|| npc.elapsed() + npc.rng().between(least, most));
    until.take_if(|_| until_elapsed(npc, end) != Status::Running).is_none()
}

/// `patrol`: walks a route, from its nearest point on. It passes over points that it can't reach, and fails if that is all.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Patrol {
    route: Route,
    pause: [f32; 2],
    gait: Gait,
    order: Round,
    /// Counts points from the start of the route, without wrapping.
    next: Option<usize>,
    misses: usize,
    resting_until: Option<f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "`route` needs a list of [x, y, z], or the name of a fact or an entry that holds one")]
enum Route {
    Named(Name),
    Points(std::sync::Arc<[Vec3]>),
}

impl Default for Route {
    fn default() -> Self {
        Self::Named(Name::literal("route"))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Round {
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

    fn point(&self, situation: &Situation, at: usize) -> Option<Vec3> {
        match self {
            Self::Named(name) => {
                Some(situation.spot_of(Target::from_value(situation.named(name)?.items().get(at)?)?)?.feet)
            }
            Self::Points(points) => points.get(at).copied(),
        }
    }
}

impl Action for Patrol {
    const NAME: &str = "patrol";
    const STATE: &[&str] = &["next", "misses", "resting_until"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        match &self.route {
            Route::Named(name) => content.check_kind(name, &["a list"])?,
            Route::Points(points) if points.is_empty() => return Err("`route` is empty".to_owned()),
            Route::Points(_) => {}
        }
        check_span("pause", self.pause)
    }

    fn can_start(&self, situation: &Situation) -> bool {
        self.route.len(situation) > 0
    }

    fn start(&mut self, npc: &mut Context) {
        npc.declare(AgentState::Patrolling);
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let count = self.route.len(&npc.situation());
        let lap = if self.order == Round::BackAndForth { (2 * count).saturating_sub(2).max(1) } else { count.max(1) };
        let point = |npc: &Context, next: usize| {
            self.route.point(&npc.situation(), if next % lap < count { next % lap } else { lap - next % lap })
        };
        let next = match (self.next, npc.travel()) {
            // Another action had the legs for a time.
            (Some(last), Travel::Idle) if point(npc, last).is_some() => last,
            (Some(_), Travel::Moving) => return until_arrival(npc),
            (Some(last), Travel::Arrived) if self.order == Round::Once && last + 1 >= count => {
                return Status::Succeeded;
            }
            (Some(_), Travel::Arrived) if rests(npc, &mut self.resting_until, self.pause) => return Status::Running,
            (Some(last), travel) => {
                self.misses = if travel == Travel::Arrived { 0 } else { self.misses + 1 };
                last + 1
            }
            (None, _) if self.order == Round::Once => 0,
            (None, _) => {
                let (situation, here) = (npc.situation(), npc.body().position);
                let distance =
                    |&at: &usize| self.route.point(&situation, at).map_or(u32::MAX, |it| it.distance(here).to_bits());
                (0..count).min_by_key(distance).unwrap_or(0)
            }
        };
        if self.misses >= lap || (self.order == Round::Once && next >= count) {
            return Status::Failed;
        }
        self.next = Some(next);
        match point(npc, next) {
            Some(point) => npc.move_to(point, self.gait),
            None => npc.halt(),
        }
        Status::Running
    }
}

/// `investigate`: goes as near to a place as it can, and looks about there. That settles the noises so far.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Investigate {
    at: Reference,
    seconds: f32,
    gait: Gait,
    place: Option<Vec3>,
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
        content.check_reference(&self.at).and(not_negative("seconds", self.seconds))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        situation.resolve(&self.at).is_some()
    }

    fn start(&mut self, npc: &mut Context) {
        npc.declare(AgentState::Alert);
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        const NEAR: f32 = 1.0;
        /// Ahead, to one side, to the other, and behind. Degrees.
        const GLANCES: [f32; 4] = [0.0, 100.0, -100.0, 180.0];
        // The memory of a noise can fade on the way there, and a new one can come.
        if let Some(place) =
            npc.situation().locate(&self.at).filter(|new| self.place.is_none_or(|old| old.distance(*new) > NEAR))
        {
            (self.place, self.arrived_at) = (Some(place), None);
            npc.face(None);
        }
        let (Some(place), here) = (self.place, npc.body().position) else { return Status::Failed };
        if self.arrived_at.is_none() && self.goal.step(npc, place, NEAR, self.gait) == Status::Running {
            return Status::Running;
        }
        let share = (npc.elapsed() - *self.arrived_at.get_or_insert(npc.elapsed())) / self.seconds;
        let Some(degrees) = GLANCES.get((share * GLANCES.len() as f32) as usize).filter(|_| self.seconds > 0.0) else {
            npc.state.senses.settle_noises(npc.turn.now());
            return Status::Succeeded;
        };
        npc.face(Some(here + (place - here).with_y(0.0).normalize_or(Vec3::Z).rotate_y(degrees.to_radians())));
        nap(npc, WATCH_EVERY)
    }
}
