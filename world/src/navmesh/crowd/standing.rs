//! Dealing with agents that stand still: going round them, naming the one to make room, and stopping beside them.

use super::agent::{GoalState, MAKING_ROOM, Mover};
use super::contact::MIN_STANDING_SPACING;
use super::nearby::NearAgent;
use glam::Vec2;

/// How long a walker gets no nearer before it goes the long way round someone who stands. Seconds.
const FIRST_TRY: f32 = 0.7;
/// How long before it tries the other side. Seconds.
const SECOND_TRY: f32 = 2.4;
/// How long before it gives up on both. Seconds.
const LAST_TRY: f32 = 3.0;
/// How far from its goal a walker may stop at the edge of a standing crowd, and still have arrived. Radii.
pub(super) const CROWD_EDGE: f32 = 20.0;

/// The side to go round by, for a walker caught between someone who stands and a wall or someone else:
/// 1 for right, -1 for left, or 0 for either. `first` remembers the side that was tried first.
pub(super) fn way_round(first: &mut f32, stalled: f32, forward: Vec2, others: &[NearAgent]) -> f32 {
    if !(FIRST_TRY..LAST_TRY).contains(&stalled) {
        *first = 0.0;
    } else if *first == 0.0 {
        // The walker has tried the short way, which leads away from the blocker's centre.
        let blocker = others.iter().find(|other| other.offset.dot(forward) > 0.0);
        let blocker = blocker.filter(|other| other.stands() && other.gap() < other.touch);
        *first = blocker.map_or(0.0, |other| forward.perp_dot(other.offset).signum());
    }
    if stalled > SECOND_TRY { -*first } else { *first }
}

/// The id of the nearest who stands within `range` metres along `forward`, or else against the walker.
pub(super) fn blocker(forward: Vec2, range: f32, others: &[NearAgent]) -> Option<u64> {
    let is_in_way = |other: &&NearAgent| {
        let ahead = other.offset.dot(forward);
        let is_in_line = forward.perp_dot(other.offset).abs() < other.touch && other.gap() < range;
        other.stands() && ahead > 0.0 && (is_in_line || other.gap() < 0.0)
    };
    others.iter().find(is_in_way).map(|other| other.id)
}

/// Whether the agents that stand at the goal, which is at offset `goal`, let the walker get no nearer.
pub(super) fn is_taken(goal: Vec2, remaining: f32, others: &[NearAgent], mover: &Mover, stalled: f32) -> bool {
    let distance = goal.length();
    if mover.goal == GoalState::Free && (stalled < SECOND_TRY || distance > 4.0 * mover.radius) {
        return false;
    }
    // A goal that is round a corner may be close and yet behind a wall.
    if remaining > (distance + mover.radius).min(CROWD_EDGE * mover.radius) {
        return false;
    }
    let standing = || others.iter().filter(|other| other.stands());
    let mut on_goal = standing().filter(|other| other.offset.distance(goal) < other.touch).peekable();
    let is_covered = on_goal.peek().is_some();
    if on_goal.any(|other| other.gap() < mover.radius) {
        return true;
    }
    if stalled < 1.0 {
        return false;
    }
    let is_crowd_ahead = |other: &NearAgent| {
        (other.stands() || other.priority == MAKING_ROOM) && other.gap() < other.touch && other.offset.dot(goal) > 0.0
    };
    if mover.goal == GoalState::Crowded && others.iter().any(is_crowd_ahead) {
        return true;
    }
    // The goal may be out of view, but agents that stand too close together to pass between mark a crowd.
    let nearer = || standing().filter(|other| other.offset.distance(goal) < distance);
    let is_barred = nearer().any(|a| {
        nearer().any(|b| a.id != b.id && a.offset.distance(b.offset) < MIN_STANDING_SPACING * (a.touch + b.touch))
    });
    let is_in_view = others.last().is_some_and(|farthest| farthest.distance > distance + farthest.touch);
    let is_at_edge = others.first().is_some_and(NearAgent::stands) && standing().count() >= 4;
    let is_beside = distance < mover.radius && !others.is_empty() && stalled > SECOND_TRY;
    is_beside || (is_barred && (is_covered || (!is_in_view && is_at_edge)))
}
