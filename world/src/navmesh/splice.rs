//! A copy of a mesh with a few of its polygons replaced.
//!
//! Only the new polygons are assembled. The others keep their numbers, so a walker far from the change keeps its place.
//! The old ones' sides and vertices stay in the arrays, but nothing leads to them.

use super::assemble::Assembly;
use super::mesh::{NONE, NavMesh, Polygon, Side};
use glam::{Vec3, Vec3Swizzles};

/// Marks a corner's neighbour as one of the mesh's own polygons, and not one of the assembly's.
pub(super) const OUTER: u32 = 1 << 31;

impl NavMesh {
    /// A copy in which the `new` polygons replace those in `old` and take their numbers, which must be in rising order.
    /// Any old numbers that are left over must be the mesh's last.
    pub(super) fn spliced(&self, old: &[u32], new: Assembly) -> Self {
        let ids: Vec<u32> = old.iter().copied().chain(self.polygons.len() as u32..).take(new.polygons.len()).collect();
        let first_side = self.sides.len() as u32;
        let count = self.polygons.len() - old.len() + ids.len();
        let shift = |side: u32| side.saturating_add(first_side);
        let moved = |side: Side| Side {
            next: shift(side.next),
            twin: shift(side.twin),
            polygon: ids[side.polygon as usize],
            ..side
        };
        let mut is_old = vec![false; self.polygons.len()];
        for &id in old {
            is_old[id as usize] = true;
        }
        let boxes = new.polygons.iter().zip(&ids).map(|(polygon, &id)| (polygon.bounds.map(Vec3::xz), id));
        let mut mesh = Self {
            polygons: joined(&self.polygons, new.polygons.iter().skip(old.len()).cloned()),
            sides: joined(&self.sides, new.pair_sides().into_iter().map(moved)),
            corners: joined(&self.corners, new.corners.iter().map(|corner| corner.at)),
            vertices: self.vertices.clone(),
            index: self.index.amended(|&id| !is_old[id as usize], boxes),
            regions: Vec::new(),
            links: Vec::new(),
            running_area: Vec::new(),
            surface: self.surface.clone(),
            landmarks: self.landmarks.clone(),
            ..*self
        };
        mesh.polygons.truncate(count);
        for (polygon, &id) in new.polygons.iter().zip(&ids) {
            let sides = shift(polygon.sides.start)..shift(polygon.sides.end);
            mesh.polygons[id as usize] = Polygon { sides, ..polygon.clone() };
        }

        self.reconnect_sides(&mut mesh, old, &is_old, &new, &ids);
        self.regather_vertices(&mut mesh, old, &is_old, &new);

        mesh.running_area = mesh.running_area_after(self, &is_old);
        mesh.label_regions();
        mesh
    }

    /// Parts the `old` polygons from their neighbours in `spliced`, and joins the `new` ones, numbered `ids`, to
    /// theirs.
    fn reconnect_sides(&self, spliced: &mut Self, old: &[u32], is_old: &[bool], new: &Assembly, ids: &[u32]) {
        let old_sides = || old.iter().flat_map(|&id| self.sides_of(id));
        for at in old_sides() {
            spliced.make_wall(at);
            spliced.make_wall(self.side(at).twin);
        }
        for (corner, at) in new.corners.iter().zip(self.sides.len() as u32..) {
            if corner.neighbour != NONE && corner.neighbour & OUTER != 0 {
                spliced.join(at, corner.neighbour & !OUTER);
            }
        }
        let around = old_sides().filter_map(|at| self.edge(at).neighbour).filter(|&id| !is_old[id as usize]);
        for id in around.chain(ids.iter().copied()) {
            spliced.mark_dead_end(id);
        }
    }

    /// Makes vertices in `spliced` for the new sides, and afresh for each kept side that shared one with an old
    /// polygon.
    fn regather_vertices(&self, spliced: &mut Self, old: &[u32], is_old: &[bool], new: &Assembly) {
        let mut is_touched = vec![false; self.vertices.len()];
        for at in old.iter().flat_map(|&id| self.sides_of(id)) {
            is_touched[self.side(at).vertex as usize] = true;
        }
        let is_kept = |at: u32, side: &Side| {
            self.polygons.get(side.polygon as usize).is_some_and(|it| it.sides.contains(&at))
                && !is_old[side.polygon as usize]
        };
        let touched =
            (0..).zip(&self.sides).filter(|(at, side)| is_touched[side.vertex as usize] && is_kept(*at, side));
        let mut loose: Vec<_> =
            touched.map(|(at, side)| (at, self.vertices[side.vertex as usize].landmark_row)).collect();
        for &(at, _) in &loose {
            spliced.sides[at as usize].vertex = NONE;
        }
        loose.extend((self.sides.len() as u32..).zip(new.corners.iter().map(|corner| corner.landmark_row)));
        spliced.gather_vertices(loose.iter().copied());
    }

    /// Parts a side from its twin. `NONE` is ignored.
    fn make_wall(&mut self, at: u32) {
        if let Some(side) = self.sides.get_mut(at as usize) {
            side.twin = NONE;
            side.beyond = 0;
            side.dead_end = false;
        }
    }

    /// Pairs a side with its mirror image in a polygon, if that has one.
    fn join(&mut self, at: u32, polygon: u32) {
        let ends = |at: u32| [self.side(at).start, self.side(self.side(at).next).start];
        let [from, to] = ends(at);
        if let Some(twin) =
            self.sides_of(polygon).find(|&twin| self.side(twin).twin == NONE && ends(twin) == [to, from])
        {
            for (here, there) in [(at, twin), (twin, at)] {
                let beyond = self.polygons[self.side(there).polygon as usize].area.flag();
                self.sides[here as usize].twin = there;
                self.sides[here as usize].beyond = beyond;
            }
        }
    }

    /// Tells the sides that lead into a polygon whether it has only one way out.
    fn mark_dead_end(&mut self, polygon: u32) {
        let exits = self.sides_of(polygon).filter(|&at| self.side(at).twin != NONE).count();
        for at in self.sides_of(polygon) {
            let twin = self.side(at).twin;
            if let Some(twin) = self.sides.get_mut(twin as usize) {
                twin.dead_end = exits == 1;
            }
        }
    }

    /// The running area, from that of the mesh `before` the splice, so that only changed polygons are measured.
    fn running_area_after(&self, before: &Self, is_old: &[bool]) -> Vec<f32> {
        let mut change = 0.0;
        let mut last = 0.0_f32;
        let total = |id: u32| {
            let was_here = is_old.get(id as usize).copied();
            if was_here != Some(false) {
                change += f64::from(self.area_of(id) - was_here.map_or(0.0, |_| before.area_of(id)));
            }
            let old = before.running_area.get(id as usize).copied().unwrap_or(before.area());
            last = last.max((f64::from(old) + change) as f32);
            last
        };
        (0..self.polygons.len() as u32).map(total).collect()
    }
}

/// Two lists end to end, in one allocation.
fn joined<T: Clone>(first: &[T], rest: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let mut all = Vec::with_capacity(first.len() + rest.len());
    all.extend_from_slice(first);
    all.extend(rest);
    all
}
