//! Getting out of someone's way: to the side where there is room, and otherwise ahead of them until there is.

use super::agent::MAKING_ROOM;
use super::contact::{LEAST_SQUEEZE, RightOfWay};
use super::nearby::NearAgent;
use glam::Vec2;

/// The room to leave beside the passer's line, as a multiple of the distance at which the two touch.
const ROOM: f32 = 1.1;
/// A passer is given way to from this distance, and from farther by what it covers in `WARNING_TIME`. Metres.
const WARNING_DISTANCE: f32 = 0.7;
const WARNING_TIME: f32 = 0.6;
/// How long a walker is in someone's way before it backs off ahead of them. Seconds.
const BACK_OFF_AFTER: f32 = 4.0;
/// The same for one that is making room, for someone who has to wait. Seconds.
const LEAVE_AFTER: f32 = 0.8;
/// A step aside slows so as to end in about this time. Seconds.
const STEP_TIME: f32 = 0.15;

/// Whether `other` is coming this way, and has yet to pass.
pub(super) fn is_coming(other: &NearAgent) -> bool {
    other.heading != Vec2::ZERO
        && other.offset.dot(other.heading) < 0.3 * other.touch
        && other.gap() < WARNING_DISTANCE + WARNING_TIME * other.velocity.length()
}

/// The velocity that gets a walker out of the way of the nearest who has right of way, if it is in anyone's.
/// `clearance` gives the distance to a wall along a direction, up to a limit.
pub(super) fn step_aside(
    right_of_way: &RightOfWay,
    others: &[NearAgent],
    speed: f32,
    clearance: impl Fn(Vec2, f32) -> f32,
) -> Option<Vec2> {
    let is_in_way = |other: &NearAgent| other.heading.perp_dot(other.offset).abs() < ROOM * other.touch;
    let passer = others.iter().find(|other| right_of_way.yields_to(other) && is_coming(other) && is_in_way(other))?;
    let right = passer.heading.perp();
    let offset = -passer.offset.dot(right);
    let wanted = ROOM * passer.touch;
    // How far from the passer's line it can get on each side. The passer keeps to its own right, so left wins a tie.
    let reach = |side: f32| side * offset + clearance(right * side, wanted - side * offset);
    let near_side = if offset > 0.02 { 1.0 } else { -1.0 };
    let near_reach = reach(near_side);
    let far_reach = reach(-near_side);
    let may_cross = passer.gap() > 0.0 && near_reach < 0.7 * wanted && far_reach > near_reach + 0.3 * wanted;
    let (side, room) = if may_cross { (-near_side, far_reach) } else { (near_side, near_reach) };
    let sideways = right * side * ((room - side * offset) / STEP_TIME).min(speed);
    let is_too_narrow = near_reach + far_reach < LEAST_SQUEEZE * passer.touch;
    // A passer who stays held up can't squeeze by, as when the game's physics keeps the two apart.
    let is_waited_for = right_of_way.priority == MAKING_ROOM && passer.velocity.length() < 0.2 * speed;
    let patience = if is_waited_for { LEAVE_AFTER } else { BACK_OFF_AFTER };
    let is_pressed = passer.gap() < 0.3 * passer.touch && right_of_way.stalled > patience;
    let ahead = if is_too_narrow || is_pressed { passer.heading * speed } else { Vec2::ZERO };
    Some((sideways + ahead).clamp_length_max(speed))
}
