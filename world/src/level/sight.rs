use super::Geometry;
use super::quads::{Beam, Boxes, Triangles};
use glam::Vec3;
use obvhs::bvh2::{builder::build_bvh2, node::Bvh2Node};
use obvhs::{BvhBuildParams, aabb::Aabb};
use serde::{Deserialize, Serialize};
use std::{ops::ControlFlow, time::Duration};

/// A half-line, such as the one from a camera through its crosshair.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Which way it goes. Any length but 0.
    pub direction: Vec3,
}

impl Ray {
    /// A ray from a point in a direction.
    pub fn new(origin: impl Into<Vec3>, direction: impl Into<Vec3>) -> Self {
        Self { origin: origin.into(), direction: direction.into() }
    }

    /// A ray from one point through another.
    pub fn through(origin: impl Into<Vec3>, target: impl Into<Vec3>) -> Self {
        let origin = origin.into();
        Self { origin, direction: target.into() - origin }
    }
}

/// Marks a child as a number in `leaves`.
const LEAF: u32 = 1 << 31;

/// A level's triangles in a bounding volume hierarchy.
///
/// obvhs builds it with two children to a node, and it is then folded to four, which are tested at once.
/// Vectors cross to and from obvhs as arrays, because cargo may give it another version of glam.
pub(super) struct Occluders {
    nodes: Vec<Node>,
    leaves: Vec<Triangles>,
}

#[derive(Default)]
#[repr(align(64))]
struct Node {
    boxes: Boxes,
    children: [u32; 4],
}

/// The nearest triangle so far.
struct Hit {
    distance: f32,
    leaf: u32,
}

impl Hit {
    fn within(range: f32) -> Self {
        Self { distance: range, leaf: 0 }
    }
}

impl Occluders {
    /// The geometry's indices must have been checked, and it must have a triangle.
    pub fn new(geometry: &Geometry) -> Self {
        /// A wall's box has no thickness, and a ray along its rim must still enter it.
        const PADDING: f32 = 1e-3;
        let enclose = |[a, b, c]: [Vec3; 3]| {
            Aabb::new((a.min(b).min(c) - PADDING).to_array().into(), (a.max(b).max(c) + PADDING).to_array().into())
        };
        let boxes: Vec<Aabb> = geometry.triangles().map(enclose).collect();
        // Four triangles cost no more to test than one, so leaves should be full.
        let params = BvhBuildParams {
            pre_split: false,
            max_prims_per_leaf: 4,
            collapse_traversal_cost: 8.0,
            ..BvhBuildParams::medium_build()
        };
        let bvh = build_bvh2(&boxes, params, &mut Duration::default());
        drop(boxes);

        let (mut nodes, mut leaves) = (vec![Node::default()], Vec::new());
        let mut open: Vec<(usize, &Bvh2Node)> = bvh.nodes.first().map(|root| (0, root)).into_iter().collect();
        while let Some((at, parent)) = open.pop() {
            for (lane, child) in four_below(parent, &bvh.nodes).into_iter().enumerate() {
                nodes[at].boxes.set(lane, [child.aabb().min, child.aabb().max].map(|it| it.to_array().into()));
                nodes[at].children[lane] = if child.is_leaf() {
                    let indices = &bvh.primitive_indices[child.first_index as usize..][..child.prim_count as usize];
                    leaves.push(Triangles::new(indices.iter().filter_map(|&index| geometry.corners(index as usize))));
                    LEAF | (leaves.len() as u32 - 1)
                } else {
                    open.push((nodes.len(), child));
                    nodes.push(Node::default());
                    nodes.len() as u32 - 1
                };
            }
        }
        Self { nodes, leaves }
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let Some(beam) = Beam::new(Ray::through(from, to)) else { return true };
        self.search(0, &beam, &mut Hit::within(from.distance(to)), ControlFlow::Break(())).is_continue()
    }

    pub fn cast(&self, ray: Ray, range: f32) -> Option<f32> {
        self.first_hit(&Beam::new(ray)?, range).map(|hit| hit.distance)
    }

    /// Whether the first triangle along `ray` within `range` is met from behind.
    pub fn meets_back(&self, ray: Ray, range: f32) -> bool {
        let Some(beam) = Beam::new(ray) else { return false };
        self.first_hit(&beam, range).is_some_and(|hit| self.leaves[hit.leaf as usize].is_nearest_from_behind(&beam))
    }

    fn first_hit(&self, beam: &Beam, range: f32) -> Option<Hit> {
        let mut hit = Hit::within(range);
        let _ = self.search(0, beam, &mut hit, ControlFlow::Continue(()));
        (hit.distance < range).then_some(hit)
    }

    /// Brings `hit` nearer with each triangle that is met before it, and then does as `on_hit` says.
    fn search(&self, root: u32, beam: &Beam, hit: &mut Hit, on_hit: ControlFlow<()>) -> ControlFlow<()> {
        const ROOM: usize = 32;
        let (mut stack, mut len) = ([root; ROOM + 4], 1);
        while len > 0 {
            len -= 1;
            let at = stack[len];
            if at & LEAF != 0 {
                let distance = self.leaves[(at & !LEAF) as usize].nearest(beam);
                if distance < hit.distance {
                    *hit = Hit { distance, leaf: at & !LEAF };
                    on_hit?;
                }
            } else if len < ROOM {
                let Node { boxes, children } = &self.nodes[at as usize];
                let met = boxes.met(beam, hit.distance);
                // Which are met is too hard to predict to be worth a branch.
                for (lane, &child) in children.iter().enumerate() {
                    stack[len] = child;
                    len += (met >> lane & 1) as usize;
                }
            } else {
                self.search(at, beam, hit, on_hit)?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// Up to four nodes that hold all that `parent` does. The largest are opened first.
fn four_below<'a>(parent: &'a Bvh2Node, all: &'a [Bvh2Node]) -> Vec<&'a Bvh2Node> {
    let mut found = vec![parent];
    while found.len() < 4 {
        let inner = (0..found.len()).filter(|&at| !found[at].is_leaf());
        let Some(at) = inner.max_by_key(|&at| found[at].aabb().half_area().to_bits()) else { break };
        let first = found.swap_remove(at).first_index as usize;
        found.extend(&all[first..first + 2]);
    }
    found
}
