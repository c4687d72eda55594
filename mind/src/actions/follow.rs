//! The `follow` action, for companions and for the members of a formation.

use super::arguments::check_not_negative;
use super::formation::Formation;
use super::pursuit::{Pursuit, goal_for};
use super::waiting::{POLL_INTERVAL, sleep_for};
use crate::base::Reference;
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::locomotion::{Goal, REACH};
use crate::protocol::trace::Blocker;
use crate::protocol::{Gait, Status, Travel};
use crate::task::{Action, Context};
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::internal::is_in_passage;
use greenroom_world::{Destination, NavPoint};
use serde::{Deserialize, Serialize};

/// How far beyond `distance` a target that stands must be before the NPC sets off. A running NPC slows to a walk here. Metres.
const START_DISTANCE: f32 = 0.7;
/// The same for a slot of a formation. Metres.
const SLOT_START_DISTANCE: f32 = 0.25;
/// How far beyond `distance` the target must be before the NPC runs. Metres.
const RUN_DISTANCE: f32 = 4.0;
/// How often the NPC checks on a target that moves. Seconds.
const PACING_INTERVAL: f32 = 0.1;
/// How long before its leader would walk into it a companion starts to make room. Seconds.
const WARNING_TIME: f32 = 1.5;

/// `follow`: keeps near a target at its pace, and runs when it falls far behind. It ends only by failing, when the target is
/// gone.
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
    #[cfg_attr(feature = "schema", schemars(skip))]
    formation: Formation,
}

impl Follow {
    /// Keeps within `distance` metres of `target`.
    pub fn new(target: impl Into<Reference>, distance: f32) -> Self {
        let formation = Formation::default();
        Self { target: target.into(), distance, goal: Pursuit::default(), gait: Gait::Walk, formation }
    }

    fn current_goal(&mut self, npc: &Context) -> Option<Goal> {
        let is_slot = matches!(&self.target, Reference::Named(name) if *name == "slot");
        let in_formation = if is_slot { self.formation.goal(npc, self.distance) } else { None };
        let goal = in_formation.or_else(|| goal_for(&npc.situation().about(&self.target)?, self.distance))?;
        Some(Goal { keeps_pace: true, ..goal })
    }

    /// Whether the NPC has to go after the goal, or is near enough to stand.
    fn has_to_move(&self, npc: &Context, goal: &Goal) -> bool {
        let offset = (goal.position() - npc.body().position).xz();
        let is_under_way = self.goal.0.is_some();
        let is_leaving = goal.entity.is_none() || offset.dot(goal.velocity.xz()) > 0.0;
        if goal.is_moving() && is_leaving {
            let soon = offset + goal.velocity.xz() * POLL_INTERVAL;
            if is_under_way || goal.entity.is_none() || soon.length() > goal.destination.reach {
                return true;
            }
        }
        let margin = if goal.entity.is_some() { START_DISTANCE } else { SLOT_START_DISTANCE };
        let mut near_enough = goal.destination;
        near_enough.reach += if is_under_way { 0.0 } else { margin };
        !npc.is_in_reach(&near_enough)
    }
}

impl Default for Follow {
    fn default() -> Self {
        Self::new(Reference::default(), 2.0)
    }
}

impl Action for Follow {
    const NAME: &str = "follow";
    const STATE: &[&str] = &["goal", "gait", "formation"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_reference(&self.target).and(check_not_negative("distance", self.distance))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        situation.resolve(&self.target).is_some()
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        situation.missing(&self.target)
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let Some(goal) = self.current_goal(npc) else { return Status::Failed };
        let interval = if goal.is_moving() { PACING_INTERVAL } else { POLL_INTERVAL };
        if !self.has_to_move(npc, &goal) {
            if self.goal.0.take().is_some() {
                npc.halt();
            }
            if goal.entity.is_some() && npc.travel() != Travel::Moving {
                keep_out_of_way(npc, &goal);
            }
            return sleep_for(npc, interval);
        }
        let behind = goal.position().distance(npc.body().position) - goal.destination.reach;
        if behind > RUN_DISTANCE {
            self.gait = Gait::Run;
        } else if behind < START_DISTANCE {
            self.gait = Gait::Walk;
        }
        if self.goal.keep_after(npc, goal, self.gait) != Status::Running {
            self.goal.0 = None;
        }
        sleep_for(npc, interval)
    }
}

/// Has a companion that stands make room for a leader who comes its way, and leave a door or a narrow passage.
fn keep_out_of_way(npc: &mut Context, leader: &Goal) {
    let body = npc.body();
    let from_leader = (body.position - leader.position()).xz();
    if leader.is_moving() {
        let (heading, speed) = leader.velocity.xz().normalize_and_length();
        let is_in_line = heading.perp_dot(from_leader).abs() < 3.0 * body.size.radius;
        if is_in_line && (0.0..1.0 + speed * WARNING_TIME).contains(&heading.dot(from_leader)) {
            npc.state.locomotion.make_room(&npc.turn);
        }
    } else if !npc.state.locomotion.is_making_room()
        && let Some(here) = npc.turn.standing_place()
        && is_in_passage(npc.navmesh(), here, body.size.radius)
        && let Some(place) = open_place_near(npc, &leader.destination)
    {
        npc.move_to(place.position(), Gait::Walk);
    }
}

/// The place nearest to the NPC that is near enough to its leader, and in no passage.
fn open_place_near(npc: &Context, leader: &Destination) -> Option<NavPoint> {
    const BEARINGS: u8 = 12;
    let mesh = npc.navmesh();
    let body = npc.body();
    let centre = mesh.nearest(leader.position, REACH)?;
    let mut best: Option<NavPoint> = None;
    for bearing in 0..BEARINGS {
        let way = Vec3::X.rotate_y(std::f32::consts::TAU * f32::from(bearing) / f32::from(BEARINGS));
        for distance in [0.7 * leader.reach, leader.reach + 0.8 * START_DISTANCE] {
            let place = mesh.walk(centre, centre.position() + way * distance);
            let away = |place: NavPoint| place.position().distance(body.position);
            if place.position().distance(centre.position()) > 3.0 * body.size.radius
                && best.is_none_or(|best| away(place) < away(best))
                && !is_in_passage(mesh, place, 1.1 * body.size.radius)
                && !is_in_passage(mesh, place, body.size.radius)
            {
                best = Some(place);
            }
        }
    }
    best
}
