//! The triangles that a chunk is baked from.
//!
//! A bake keeps its mesh an agent's radius from the edge of the ground, but a chunk's mesh must reach its rim to join
//! the next one. So the ground is mirrored across the rim for a few metres, and the mesh is cut off there afterwards.

use crate::buckets::{Rect, grown, touches};
use crate::geometry::Geometry;
use glam::{Vec3, Vec3Swizzles};

/// How far past the rim the mirrored ground goes, besides twice the agent's radius. Metres.
const MARGIN: f32 = 3.0;

/// The triangles that touch a chunk's area.
pub(super) fn touching(geometry: &Geometry, rim: Rect) -> Geometry {
    let mut kept = Geometry::new(geometry.name());
    for ([a, b, c], material) in geometry.faces() {
        if touches([a.min(b).min(c).xz(), a.max(b).max(c).xz()], rim) {
            kept = kept.material(material).triangle([a, b, c]);
        }
    }
    kept
}

/// What is inside the rim, with its mirror image outside each side and each corner.
pub(super) fn mirrored(geometry: &Geometry, rim: Rect, agent_radius: f32) -> Geometry {
    let outer = grown(rim, MARGIN + 2.0 * agent_radius);
    let mirrors = |axis: usize| [None, Some(rim[0][axis]), Some(rim[1][axis])];
    let mut all = Geometry::new(geometry.name());
    for (triangle, material) in geometry.faces() {
        let inside = clipped(triangle.to_vec(), rim);
        for (x, z) in mirrors(0).into_iter().flat_map(|x| mirrors(1).map(|z| (x, z))) {
            let flip = |at: f32, line: Option<f32>| line.map_or(at, |line| 2.0 * line - at);
            let image = inside.iter().map(|corner| Vec3::new(flip(corner.x, x), corner.y, flip(corner.z, z)));
            let mut image = clipped(image.collect(), outer);
            // One mirror turns a face inside out.
            if x.is_some() != z.is_some() {
                image.reverse();
            }
            for pair in image.windows(2).skip(1) {
                all = all.material(material).triangle([image[0], pair[0], pair[1]]);
            }
        }
    }
    all
}

/// The part of a flat, convex face that is inside a box on the ground plane.
fn clipped(mut face: Vec<Vec3>, area: Rect) -> Vec<Vec3> {
    for axis in 0..2 {
        for (bound, inwards) in area.into_iter().zip([1.0, -1.0]) {
            let depth = |corner: &Vec3| (corner.xz()[axis] - bound[axis]) * inwards;
            let mut kept = Vec::new();
            for (from, to) in face.iter().zip(face.iter().cycle().skip(1)) {
                if depth(from) >= 0.0 {
                    kept.push(*from);
                }
                if depth(from) * depth(to) < 0.0 {
                    kept.push(from.lerp(*to, depth(from) / (depth(from) - depth(to))));
                }
            }
            face = kept;
        }
    }
    face
}
