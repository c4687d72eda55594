//! Casting rays against a level's triangles.

use super::simd::{Boxes, Triangles, WideRay};
use crate::geometry::Geometry;
use crate::ray::Ray;
use glam::Vec3;
use obvhs::bvh2::{Bvh2, leaf_collapser::collapse, node::Bvh2Node, reinsertion::ReinsertionOptimizer};
use obvhs::{BvhBuildParams, aabb::Aabb, ploc::PlocBuilder};
use std::ops::ControlFlow;

/// The bit that marks a node's child as an index into `leaves`, and not into `nodes`.
const LEAF: u32 = 1 << 31;

/// A level's triangles in a bounding volume hierarchy.
///
/// obvhs builds it with two children to a node, and it is then folded to four, which are tested at once.
/// Vectors cross to and from obvhs as arrays, because cargo may give it another version of glam.
pub(super) struct Occluders {
    nodes: Vec<BvhNode>,
    leaves: Vec<Triangles>,
}

#[derive(Default)]
#[repr(align(64))]
struct BvhNode {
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
    /// Occluders with no triangle.
    pub fn none() -> Self {
        Self { nodes: vec![BvhNode::default()], leaves: Vec::new() }
    }

    /// The geometry's indices must have been checked, and it must have a triangle.
    pub fn new(geometry: &Geometry) -> Self {
        /// A wall's box has no thickness, and a ray along its rim must still enter it.
        const PADDING: f32 = 1e-3;
        let enclose = |[a, b, c]: [Vec3; 3]| {
            Aabb::new((a.min(b).min(c) - PADDING).to_array().into(), (a.max(b).max(c) + PADDING).to_array().into())
        };
        let boxes: Vec<Aabb> = geometry.triangles().map(enclose).collect();
        let bvh = build_binary_tree(&boxes);
        drop(boxes);

        let mut nodes = vec![BvhNode::default()];
        let mut leaves = Vec::new();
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
                    nodes.push(BvhNode::default());
                    nodes.len() as u32 - 1
                };
            }
        }
        Self { nodes, leaves }
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let Some(wide_ray) = WideRay::new(Ray::through(from, to)) else { return true };
        self.search(0, &wide_ray, &mut Hit::within(from.distance(to)), ControlFlow::Break(())).is_continue()
    }

    pub fn cast(&self, ray: Ray, range: f32) -> Option<f32> {
        self.first_hit(&WideRay::new(ray)?, range).map(|hit| hit.distance)
    }

    /// Whether the first triangle along `ray` within `range` is met from behind.
    pub fn meets_back(&self, ray: Ray, range: f32) -> bool {
        let Some(wide_ray) = WideRay::new(ray) else { return false };
        self.first_hit(&wide_ray, range)
            .is_some_and(|hit| self.leaves[hit.leaf as usize].is_nearest_from_behind(&wide_ray))
    }

    fn first_hit(&self, wide_ray: &WideRay, range: f32) -> Option<Hit> {
        let mut hit = Hit::within(range);
        let _ = self.search(0, wide_ray, &mut hit, ControlFlow::Continue(()));
        (hit.distance < range).then_some(hit)
    }

    /// Brings `hit` nearer with each triangle that is met before it. `on_hit` says whether the first such triangle ends
    /// the search.
    fn search(&self, root: u32, wide_ray: &WideRay, hit: &mut Hit, on_hit: ControlFlow<()>) -> ControlFlow<()> {
        /// The size of the stack. A search that fills it goes on in a recursive call.
        const ROOM: usize = 32;
        let mut stack = [root; ROOM + 4];
        let mut len = 1;
        while len > 0 {
            len -= 1;
            let at = stack[len];
            if at & LEAF != 0 {
                let distance = self.leaves[(at & !LEAF) as usize].nearest(wide_ray);
                if distance < hit.distance {
                    *hit = Hit { distance, leaf: at & !LEAF };
                    on_hit?;
                }
            } else if len < ROOM {
                let BvhNode { boxes, children } = &self.nodes[at as usize];
                let hits = boxes.hits(wide_ray, hit.distance);
                // Which boxes are hit is too hard to predict to be worth a branch.
                for (lane, &child) in children.iter().enumerate() {
                    stack[len] = child;
                    len += (hits >> lane & 1) as usize;
                }
            } else {
                self.search(at, wide_ray, hit, on_hit)?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// Takes the same steps as obvhs's `build_bvh2`. That function also times itself, and reading the clock panics in a
/// browser.
fn build_binary_tree(boxes: &[Aabb]) -> Bvh2 {
    // Four triangles cost no more to test than one, so leaves should be full.
    const TRIANGLES_PER_LEAF: u32 = 4;
    const TRAVERSAL_COST: f32 = 8.0;
    let params = BvhBuildParams::medium_build();
    let mut bvh = PlocBuilder::with_capacity(boxes.len()).build(
        params.ploc_search_distance,
        boxes,
        (0..boxes.len() as u32).collect(),
        params.sort_precision,
        params.search_depth_threshold,
    );
    let mut optimizer = ReinsertionOptimizer::default();
    optimizer.run(&mut bvh, params.reinsertion_batch_ratio, None);
    collapse(&mut bvh, TRIANGLES_PER_LEAF, TRAVERSAL_COST);
    optimizer.run(
        &mut bvh,
        params.reinsertion_batch_ratio * params.post_collapse_reinsertion_batch_ratio_multiplier,
        None,
    );
    bvh
}

/// Up to four nodes that together hold all that `parent` does. The largest are split into their children first.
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
