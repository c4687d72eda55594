//! Joins each hole to the outline around it, which rerecast needs and doesn't do itself.

use glam::I64Vec2;
use rerecast::{Contour, ContourSet};

/// Joins every hole to its outline. It fails rather than leave a hole out, which would lay floor over an obstacle.
pub(super) fn bridge(set: &mut ContourSet) -> Result<(), &'static str> {
    let (mut holes, outlines): (Vec<Contour>, Vec<Contour>) =
        set.contours.drain(..).partition(|contour| twice_area(&ring(contour)) > 0);
    set.contours = outlines;
    for outline in &mut set.contours {
        let region = outline.region;
        let mut inside: Vec<Contour> = holes.extract_if(.., |hole| hole.region == region).collect();
        // Another hole may be in the way of one, until that other has become part of the outline.
        while let Some((hole, (from, to))) =
            (0..inside.len()).find_map(|hole| Some((hole, shortest_bridge(outline, &inside, hole)?)))
        {
            let hole = inside.remove(hole).vertices;
            let detour = hole[to..].iter().chain(&hole[..=to]).copied().chain([outline.vertices[from]]);
            outline.vertices.splice(from + 1..from + 1, detour.collect::<Vec<_>>());
        }
        if !inside.is_empty() {
            return Err("a hole can't be joined to its outline");
        }
    }
    Ok(())
}

/// The nearest pair of an outline corner and a hole corner with nothing between them.
fn shortest_bridge(outline: &Contour, holes: &[Contour], hole: usize) -> Option<(usize, usize)> {
    let outer = ring(outline);
    let holes: Vec<_> = holes.iter().map(ring).collect();
    let inner = &holes[hole];
    let mut pairs: Vec<(usize, usize)> = (0..outer.len()).flat_map(|o| (0..inner.len()).map(move |i| (o, i))).collect();
    pairs.sort_by_key(|&(o, i)| outer[o].distance_squared(inner[i]));
    pairs.into_iter().find(|&(o, i)| {
        opens_towards(&outer, o, inner[i])
            && opens_towards(inner, i, outer[o])
            && !holes.iter().chain([&outer]).flat_map(|ring| sides(ring)).any(|side| blocks(side, [outer[o], inner[i]]))
    })
}

/// A contour's corners, as seen from above.
fn ring(contour: &Contour) -> Vec<I64Vec2> {
    contour.vertices.iter().map(|(vertex, _)| I64Vec2::new(vertex.x.into(), vertex.z.into())).collect()
}

fn sides(ring: &[I64Vec2]) -> impl Iterator<Item = [I64Vec2; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Twice the signed area. It is negative for an outline and positive for a hole, since the floor is on the right of
/// both.
fn twice_area(ring: &[I64Vec2]) -> i64 {
    sides(ring).map(|[from, to]| from.perp_dot(to)).sum()
}

/// 1 if `point` is to the left of the line, -1 if it is to the right, and 0 if it is on it.
fn leftness([from, to]: [I64Vec2; 2], point: I64Vec2) -> i64 {
    (to - from).perp_dot(point - from).signum()
}

/// Whether the way from a corner to `point` sets out over floor.
fn opens_towards(ring: &[I64Vec2], corner: usize, point: I64Vec2) -> bool {
    let [before, here, after] = [ring.len() - 1, 0, 1].map(|step| ring[(corner + step) % ring.len()]);
    let [first, second] = [[before, here], [here, after]].map(|side| leftness(side, point) < 0);
    if leftness([before, here], after) > 0 { first || second } else { first && second }
}

/// Whether a side touches or crosses a bridge, other than at the bridge's ends.
fn blocks(side: [I64Vec2; 2], bridge: [I64Vec2; 2]) -> bool {
    let straddles = |line, [a, b]: [I64Vec2; 2]| leftness(line, a) * leftness(line, b) <= 0;
    !side.iter().any(|end| bridge.contains(end)) && straddles(side, bridge) && straddles(bridge, side)
}
