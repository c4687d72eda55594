//! The shortest line through a corridor of polygons.

use super::mesh::{NavMesh, NavPoint};
use super::path::{Path, PathStatus};
use glam::{Vec3, Vec3Swizzles};

/// The edge by which a corridor leaves a polygon.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Portal {
    pub left: Vec3,
    pub right: Vec3,
    pub leaves: u32,
}

/// The point of `portal` that makes the way from `from` to `to` shortest.
pub(super) fn crossing(portal: Portal, from: Vec3, to: Vec3) -> Vec3 {
    let along = (portal.left - portal.right).xz();
    let (from, to) = ((from - portal.right).xz(), (to - portal.right).xz());
    let (before, after) = (along.perp_dot(from).abs(), along.perp_dot(to).abs());
    let meeting = if before + after > 0.0 { from.lerp(to, before / (before + after)) } else { from };
    let share = meeting.dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    portal.right.lerp(portal.left, share.clamp(0.0, 1.0))
}

pub(super) fn pull_tight(
    mesh: &NavMesh,
    start: NavPoint,
    portals: &[Portal],
    end: NavPoint,
    status: PathStatus,
) -> Path {
    let mut path = Path { status, steps: Vec::with_capacity(portals.len() + 2), points: vec![start.position] };
    path.steps.push(start);
    let (mut apex, mut rest) = (start.position, portals);
    loop {
        let turn = next_turn(apex, rest, end.position);
        let (corner, passed) = turn.unwrap_or((end.position, rest.len()));
        for &portal in &rest[..passed] {
            path.steps.push(mesh.lift(portal.leaves, crossing(portal, apex, corner).xz()));
        }
        if corner != apex {
            path.points.push(corner);
        }
        if turn.is_none() {
            path.steps.push(end);
            return path;
        }
        (apex, rest) = (corner, &rest[passed..]);
    }
}

/// The first corner that the line must bend round, and how many portals it has passed by then.
fn next_turn(apex: Vec3, portals: &[Portal], end: Vec3) -> Option<(Vec3, usize)> {
    let leftness = |side: Vec3, point: Vec3| (side - apex).xz().perp_dot((point - apex).xz());
    let gates = portals.iter().map(|portal| (portal.left, portal.right)).chain([(end, end)]);
    let (mut left, mut right) = ((apex, 0), (apex, 0));
    for ((new_left, new_right), passed) in gates.zip(1..) {
        // A portal that the apex stands on doesn't narrow the view.
        let beside = leftness(new_right, new_left) <= 0.0 && (new_left - apex).xz().dot((new_right - apex).xz()) <= 0.0;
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
