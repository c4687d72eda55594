//! Cutting obstacles out of a mesh.
//!
//! A polygon is split along each of an obstacle's sides in turn, and what is left inside is dropped.
//! That needs no source triangles, and the result is a subset of the old surface, so distances on the
//! old mesh stay lower bounds and its landmarks stay valid.

use super::assemble::{Assembly, Corner};
use super::mesh::{NONE, NavMesh, tolerance};
use super::splice::OUTER;
use crate::obstacle::Obstacle;
use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;

/// On a mesh that was baked for no particular height, an obstacle this far above the floor is walked under. Metres.
const HEADROOM: f32 = 1.8;
/// An obstacle that reaches no higher than this above the floor is stepped over. Metres.
const STEP_OVER: f32 = 0.05;

/// The line along one side of an obstacle, whose inside is on the left.
#[derive(Clone, Copy)]
struct CutLine {
    through: DVec2,
    along: DVec2,
    tolerance: f64,
}

/// The changes that obstacles have made to a mesh so far.
struct Carver<'a> {
    mesh: &'a NavMesh,
    /// The corners of each polygon that has been changed or added. One with none has been dropped.
    edited: BTreeMap<u32, Vec<Corner>>,
    /// For each polygon, the original polygon that it was cut from.
    origin: Vec<u32>,
    /// For each polygon, the next piece of the same original, or `NONE`.
    sibling: Vec<u32>,
}

impl NavMesh {
    /// This mesh without the ground that obstacles stand on, each grown by its margin and the
    /// [agent radius](Self::agent_radius). Those that don't block movement are skipped. Links aren't kept.
    #[must_use]
    pub fn carved<'a>(&self, obstacles: impl IntoIterator<Item = &'a Obstacle>) -> Self {
        let count = self.polygons.len();
        let mut carver = Carver {
            mesh: self,
            edited: BTreeMap::new(),
            origin: (0..count as u32).collect(),
            sibling: vec![NONE; count],
        };
        for obstacle in obstacles.into_iter().filter(|obstacle| obstacle.blocks_movement && obstacle.check().is_ok()) {
            carver.cut_out(obstacle);
        }
        carver.finish()
    }
}

impl CutLine {
    /// How far a point is on the obstacle's side of the line. It is negative outside, and 0 within the tolerance.
    fn depth(&self, point: Vec3) -> f64 {
        let depth = self.along.perp_dot(point.xz().as_dvec2() - self.through);
        if depth.abs() <= self.tolerance { 0.0 } else { depth }
    }
}

impl Carver<'_> {
    fn cut_out(&mut self, obstacle: &Obstacle) {
        let mesh = self.mesh;
        let outline = obstacle.footprint(self.mesh.agent_radius);
        let line = |(from, to): (&Vec2, &Vec2)| CutLine {
            through: from.as_dvec2(),
            along: (to.as_dvec2() - from.as_dvec2()).normalize_or_zero(),
            tolerance: tolerance(*from),
        };
        let lines: Vec<CutLine> = outline.iter().zip(outline.iter().cycle().skip(1)).map(line).collect();
        let bounds = outline.iter().fold([Vec2::MAX, Vec2::MIN], |[min, max], &point| [min.min(point), max.max(point)]);
        let mut near: Vec<u32> = mesh.index.within(bounds).copied().collect();
        near.sort_unstable();
        near.dedup();

        let headroom = mesh.agent_height.unwrap_or(HEADROOM);
        for original in near {
            let floor = mesh.clamp_into(original, obstacle.position.xz()).position.y;
            if obstacle.position.y > floor + headroom || obstacle.position.y + obstacle.height() < floor + STEP_OVER {
                continue;
            }
            let next = |piece: &u32| Some(self.sibling[*piece as usize]).filter(|&next| next != NONE);
            for piece in std::iter::successors(Some(original), next).collect::<Vec<u32>>() {
                if !self.overlaps(piece, &lines, &outline) {
                    continue;
                }
                // Each trim splits off what lies outside one line, so what is left after all of them is under the
                // obstacle.
                if lines.iter().all(|line| self.trim(piece, line)) {
                    self.edit(piece).clear();
                }
            }
        }
    }

    /// Whether a polygon overlaps the obstacle. Two convex shapes do, unless a side of one has the other wholly outside
    /// it.
    fn overlaps(&self, polygon: u32, lines: &[CutLine], outline: &[Vec2]) -> bool {
        let corners: Vec<Corner> = self.corners(polygon).collect();
        let reaches_in = |(from, to): (&Corner, &Corner)| {
            let along = (to.at - from.at).xz();
            // The direction of a very short edge is mostly rounding.
            along.length() < 0.01 || outline.iter().any(|&point| along.perp_dot(point - from.at.xz()) > 0.0)
        };
        lines.iter().all(|line| corners.iter().any(|corner| line.depth(corner.at) > 0.0))
            && corners.iter().zip(corners.iter().cycle().skip(1)).all(reaches_in)
    }

    /// Splits off, as a new polygon, the part outside the line. Returns whether any is left inside.
    fn trim(&mut self, polygon: u32, line: &CutLine) -> bool {
        let has = |corners: &[Corner], side: f64| corners.iter().any(|corner| line.depth(corner.at) * side > 0.0);
        let corners = self.edit(polygon);
        if !has(corners, 1.0) || !has(corners, -1.0) {
            return has(corners, 1.0);
        }
        let mut at = 0;
        while at < self.edit(polygon).len() {
            self.split_edge(polygon, at, line);
            at += 1;
        }

        // The corners are rotated to start on the line. Those outside follow, and the one at `last` is on the line
        // again.
        let mut inside = std::mem::take(self.edit(polygon));
        let count = inside.len();
        let depth = |corner: &Corner| line.depth(corner.at);
        let first = (0..count).find(|&at| depth(&inside[at]) == 0.0 && depth(&inside[(at + 1) % count]) < 0.0);
        inside.rotate_left(first.unwrap_or(0));
        let last = (2..count - 1).find(|&at| depth(&inside[at]) == 0.0).filter(|_| first.is_some());
        let Some(last) = last else {
            *self.edit(polygon) = inside;
            return true;
        };

        let piece = self.origin.len() as u32;
        let mut outside = inside[..=last].to_vec();
        inside.drain(1..last);
        inside[0].neighbour = piece;
        outside[last].neighbour = polygon;
        *self.edit(polygon) = inside;
        for pair in outside.windows(2) {
            self.mirror(pair[0], pair[1], |corners, at| corners[at].neighbour = piece);
        }
        self.edited.insert(piece, outside);
        self.origin.push(self.origin[polygon as usize]);
        let next = std::mem::replace(&mut self.sibling[polygon as usize], piece);
        self.sibling.push(next);
        true
    }

    /// Puts a corner where the line crosses an edge, in the neighbour too, so that they still share whole edges.
    fn split_edge(&mut self, polygon: u32, at: usize, line: &CutLine) {
        let mesh = self.mesh;
        let origin = self.origin[polygon as usize];
        let corners = self.edit(polygon);
        let from = corners[at];
        let to = corners[(at + 1) % corners.len()];
        let before = line.depth(from.at);
        let after = line.depth(to.at);
        if before * after < 0.0 {
            let point = from.at.xz().as_dvec2().lerp(to.at.xz().as_dvec2(), before / (before - after));
            let corner = Corner {
                at: mesh.on_surface(origin, point.as_vec2()).position,
                neighbour: from.neighbour,
                landmark_row: NONE,
            };
            corners.insert(at + 1, corner);
            self.mirror(from, to, |corners, at| corners.insert(at + 1, Corner { neighbour: polygon, ..corner }));
        }
    }

    /// Changes the neighbour's half of an edge, if it has one.
    fn mirror(&mut self, from: Corner, to: Corner, change: impl FnOnce(&mut Vec<Corner>, usize)) {
        if from.neighbour != NONE {
            let corners = self.edit(from.neighbour);
            let mirrors = |&at: &usize| {
                corners[at].at.xz() == to.at.xz() && corners[(at + 1) % corners.len()].at.xz() == from.at.xz()
            };
            if let Some(at) = (0..corners.len()).find(mirrors) {
                change(corners, at);
            }
        }
    }

    /// A polygon's corners as they are now.
    fn corners(&self, polygon: u32) -> impl Iterator<Item = Corner> {
        let edited = self.edited.get(&polygon);
        let original = edited.is_none().then(|| self.mesh.corners_of(polygon));
        original.into_iter().flatten().chain(edited.into_iter().flatten().copied())
    }

    /// A polygon's corners, to change them. They are copied from the mesh the first time.
    fn edit(&mut self, polygon: u32) -> &mut Vec<Corner> {
        self.edited.entry(polygon).or_insert_with(|| self.mesh.corners_of(polygon).collect())
    }

    /// Assembles the changed polygons, and splices them into a copy of the mesh.
    fn finish(mut self) -> NavMesh {
        let count = self.mesh.polygons.len() as u32;
        // If more are dropped than added, the last polygons move into the gaps.
        let left = self.origin.len() - self.edited.values().filter(|corners| corners.is_empty()).count();
        for polygon in left as u32..count {
            self.edit(polygon);
        }

        let kept = || self.edited.iter().filter(|(_, corners)| !corners.is_empty());
        let numbers: BTreeMap<u32, u32> = kept().map(|(&polygon, _)| polygon).zip(0..).collect();
        let renumber = |corner: &Corner| {
            let elsewhere = if self.edited.contains_key(&corner.neighbour) { NONE } else { corner.neighbour | OUTER };
            Corner { neighbour: numbers.get(&corner.neighbour).copied().unwrap_or(elsewhere), ..*corner }
        };
        let mut assembly = Assembly::default();
        for (&polygon, corners) in kept() {
            let origin = &self.mesh.polygons[self.origin[polygon as usize] as usize];
            let heights = origin.bounds.map(|bound| bound.y);
            assembly.push(origin.area, origin.surface.clone(), heights, corners.iter().map(renumber));
        }
        let replaced: Vec<u32> = self.edited.range(..count).map(|(&polygon, _)| polygon).collect();
        self.mesh.spliced(&replaced, assembly)
    }
}
