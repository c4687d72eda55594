//! The rules for traffic that need more than a walker's own neighbours. A crowd and a stage share them.

use super::agent::{GoalState, MAKING_ROOM, Mover, Neighbour};
use super::slide::STOREY;
use super::standing::CROWD_EDGE;
use super::walker::Walker;
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::path::Path;
use crate::navmesh::point::NavPoint;
use crate::navmesh::search::Jam;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;
use std::f32::consts::FRAC_1_SQRT_2;

/// How far away an agent notices jams. Metres.
pub const JAM_RANGE: f32 = 20.0;
/// How often an agent that is held up looks for a way round the jam. Seconds.
pub const JAM_CHECK_EVERY: f32 = 2.0;
/// Those who are held up are counted in squares of this side. Metres.
const JAM_CELL: f32 = 2.0;
/// The most squares that a search takes into account, which are the fullest.
const MAX_JAMS: usize = 48;
/// A way is worth changing only if its jams cost at least this much. Metres.
const LEAST_DELAY: f32 = 10.0;
/// An agent takes another way only if that costs at most this share of its own, so that it doesn't dither.
const SWITCHING_SHARE: f32 = 0.8;
/// Those who are this near to a goal crowd round it. Metres.
pub const GOAL_CROWD: f32 = 5.0;
/// The fewest who form a crowd round a goal.
const LEAST_CROWD: f32 = 3.0;
/// How long a walker waits for fewer than that round its goal, before it asks any of them for room. Seconds.
const CROWD_PATIENCE: f32 = 2.0;

/// The jams that some agents form, or none if they don't hold up the walker enough to look for another way.
pub fn jams_among(walker: &Walker, agents: impl Iterator<Item = Neighbour>) -> Vec<Jam> {
    let mut cells: BTreeMap<[i32; 3], (Vec3, f32)> = BTreeMap::new();
    let here = walker.at().position;
    let Some(&goal) = walker.ahead().last() else { return Vec::new() };
    // No other way leads round those who crowd the goal itself.
    let is_avoidable = |agent: &Neighbour| agent.position.distance(goal) > GOAL_CROWD;
    for agent in agents.filter(Neighbour::is_held_up).filter(is_avoidable) {
        let (sum, count) = cells.entry((agent.position / JAM_CELL).round().as_ivec3().to_array()).or_default();
        *sum += agent.position - here;
        *count += 1.0;
    }
    let to_jam = |(sum, count): (Vec3, f32)| Jam::new(here + sum / count, 0.7 * JAM_CELL, count - 2.0);
    let mut jams: Vec<Jam> = cells.into_values().map(to_jam).filter(|jam| jam.cost > 0.0).collect();
    jams.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    jams.truncate(MAX_JAMS);
    if Jam::cost_along(&jams, way_ahead(walker)) < LEAST_DELAY {
        jams.clear();
    }
    jams
}

/// Whether a walker should leave its path for another one that was found round these jams.
pub fn is_worth_switching(walker: &Walker, other: &Path, jams: &[Jam]) -> bool {
    let own = walker.remaining().unwrap_or(f32::MAX) + Jam::cost_along(jams, way_ahead(walker));
    // The far part of a long way is the same for both, and mustn't hide what is saved in the jam.
    let common = (walker.remaining().unwrap_or(0.0) - JAM_RANGE).max(0.0);
    let theirs = other.length() + Jam::cost_along(jams, other.points().iter().copied());
    other.unreachable().is_none() && theirs - common < SWITCHING_SHARE * (own - common)
}

/// Who is at the goal of a walker that is near it and has someone in its way. `near` gives the agents within some distance of
/// a point.
pub fn goal_state<I>(walker: &Walker, mover: &Mover, near: impl FnOnce(Vec3, f32) -> I) -> GoalState
where
    I: Iterator<Item = Neighbour>,
{
    if walker.blocker().is_none() && walker.stalled_for() < 0.5 {
        return GoalState::Unknown;
    }
    let Some((&goal, remaining)) = walker.ahead().last().zip(walker.remaining()) else { return GoalState::Free };
    if remaining > CROWD_EDGE * mover.radius {
        return GoalState::Free;
    }
    let mut is_taken = false;
    let mut nearer = 0.0;
    for other in near(goal, remaining) {
        let distance = other.position.xz().distance(goal.xz());
        let stands = other.desired_velocity == Vec2::ZERO || other.priority == MAKING_ROOM;
        if stands && other.id != mover.id && (other.position.y - goal.y).abs() < STOREY {
            is_taken |= other.priority != MAKING_ROOM && distance < mover.radius + other.radius;
            nearer += if distance < remaining { 1.0 } else { 0.0 };
        }
    }
    let bodies_deep = remaining / (4.0 * mover.radius);
    if !is_taken {
        GoalState::Free
    } else if nearer < LEAST_CROWD.max(bodies_deep * bodies_deep) {
        GoalState::Taken
    } else {
        GoalState::Crowded
    }
}

/// Whether a walker should ask its blocker to make room. One who joins a crowd round its goal stops at the edge instead,
/// and one who only goes back to its place is in no hurry.
pub fn should_ask_for_room(walker: &Walker, mover: &Mover) -> bool {
    match mover.goal {
        GoalState::Unknown | GoalState::Crowded => false,
        GoalState::Free if mover.priority != MAKING_ROOM || walker.path().is_none() => true,
        GoalState::Free | GoalState::Taken => walker.stalled_for() > CROWD_PATIENCE,
    }
}

/// Whether someone of this radius who stood at a place would be in a door or a narrow passage, or just before one.
pub fn is_in_passage(mesh: &NavMesh, place: NavPoint, radius: f32) -> bool {
    const AXES: [Vec2; 4] =
        [Vec2::X, Vec2::Y, Vec2::new(FRAC_1_SQRT_2, FRAC_1_SQRT_2), Vec2::new(FRAC_1_SQRT_2, -FRAC_1_SQRT_2)];
    let Some((_, place)) = mesh.locate(place) else { return false };
    let least = 3.5 * radius;
    // A passage leads on both ways, which the corner of a room doesn't.
    let is_narrow = |at: NavPoint| {
        AXES.into_iter().any(|axis| {
            let leads_on = |way: Vec2| mesh.clearance(at, way, radius, u16::MAX) >= radius;
            mesh.width_across(at, axis, least, u16::MAX) < least && leads_on(axis) && leads_on(-axis)
        })
    };
    let mut around = AXES.into_iter().flat_map(|axis| [axis, -axis]);
    is_narrow(place)
        || around.any(|way| is_narrow(mesh.slide_flat(place, place.position.xz() + way * 2.5 * radius, u16::MAX)))
}

fn way_ahead(walker: &Walker) -> impl Iterator<Item = Vec3> + Clone {
    std::iter::once(walker.at().position).chain(walker.ahead().iter().copied())
}
