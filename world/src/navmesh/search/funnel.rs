//! The shortest line through a corridor of polygons. A portal runs from the traveller's right to the left.

use crate::navmesh::tile::Edge;
use glam::{Vec3, Vec3Swizzles};

/// The point of `portal` that makes the way from `from` to `to` shortest.
pub(super) fn crossing(portal: Edge, from: Vec3, to: Vec3) -> Vec3 {
    let along = (portal.to - portal.from).xz();
    let from = (from - portal.from).xz();
    let to = (to - portal.from).xz();
    let before = along.perp_dot(from).abs();
    let after = along.perp_dot(to).abs();
    let meeting = if before + after > 0.0 { from.lerp(to, before / (before + after)) } else { from };
    let share = meeting.dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    portal.from.lerp(portal.to, share.clamp(0.0, 1.0))
}

/// Where the shortest line from `start` to `end` crosses each portal.
pub(super) fn crossings(start: Vec3, mut portals: &[Edge], end: Vec3) -> Vec<Vec3> {
    let mut apex = start;
    let mut points = Vec::with_capacity(portals.len());
    while !portals.is_empty() {
        let (corner, passed) = next_turn(apex, portals, end).unwrap_or((end, portals.len()));
        points.extend(portals[..passed].iter().map(|&portal| crossing(portal, apex, corner)));
        apex = corner;
        portals = &portals[passed..];
    }
    points
}

/// The corners that the shortest line from `start` to `end` bends round, and then its end.
pub(super) fn turns(start: Vec3, mut portals: &[Edge], end: Vec3) -> Vec<Vec3> {
    let mut points = Vec::new();
    while let Some((corner, passed)) = next_turn(points.last().copied().unwrap_or(start), portals, end) {
        points.push(corner);
        portals = &portals[passed.min(portals.len())..];
        if portals.is_empty() || passed == 0 {
            break;
        }
    }
    points.push(end);
    points
}

/// The first corner that the line must bend round, and how many portals it has passed by then.
fn next_turn(apex: Vec3, portals: &[Edge], end: Vec3) -> Option<(Vec3, usize)> {
    let offset = |point: Vec3| point.xz().as_dvec2() - apex.xz().as_dvec2();
    let leftness = |side: Vec3, point: Vec3| offset(side).perp_dot(offset(point));
    let gates = portals.iter().map(|portal| (portal.to, portal.from)).chain([(end, end)]);
    // Each side of the funnel is a corner, and how many portals the line has passed there.
    let mut left = (apex, 0);
    let mut right = (apex, 0);
    for ((new_left, new_right), passed) in gates.zip(1..) {
        // A portal that the apex stands on doesn't narrow the view.
        let beside = leftness(new_right, new_left) <= 0.0 && offset(new_left).dot(offset(new_right)) <= 0.0;
        if beside && left.1 == 0 && right.1 == 0 {
            continue;
        }
        if leftness(left.0, new_right) > 0.0 {
            return Some(left);
        }
        if leftness(right.0, new_left) < 0.0 {
            return Some(right);
        }
        if leftness(right.0, new_right) >= 0.0 {
            right = (new_right, passed);
        }
        if leftness(left.0, new_left) <= 0.0 {
            left = (new_left, passed);
        }
    }
    None
}
