//! Whether a goal can be reached, settled before any search, and what to go for if it can't.

use crate::navmesh::mesh::{NavMesh, NavPoint};
use crate::navmesh::path::Unreachable;

/// The working memory of a flood fill over a mesh's regions.
#[derive(Debug, Default)]
pub(super) struct Reach {
    /// Whether each region has been reached.
    reached: Vec<bool>,
    open: Vec<u32>,
}

impl Reach {
    /// The goal to search for: `to` itself, or else the reachable place nearest to it, with the reason.
    pub fn goal(
        &mut self,
        mesh: &NavMesh,
        from: NavPoint,
        to: NavPoint,
        allowed: u16,
    ) -> (NavPoint, Option<Unreachable>) {
        let region = |polygon: u32| mesh.polygons[polygon as usize].region as usize;
        if region(from.polygon) == region(to.polygon) || (mesh.area_flags & !allowed == 0 && mesh.connects(from, to)) {
            return (to, None);
        }
        self.flood(mesh, from, allowed);
        if self.reached[region(to.polygon)] {
            return (to, None);
        }
        let limit = from.position.distance(to.position);
        let radii = std::iter::successors(Some(2.0_f32), |&radius| (radius < limit).then_some(radius * 3.0));
        let near = |radius| mesh.nearest_where(to.position, radius, |polygon| self.reached[region(polygon)]);
        let nearest = radii.into_iter().find_map(near).unwrap_or(from);
        self.flood(mesh, from, u16::MAX);
        let reason = if self.reached[region(to.polygon)] { Unreachable::Excluded } else { Unreachable::Disconnected };
        (nearest, Some(reason))
    }

    /// Marks the regions that can be reached from a place, on foot and by links, over the `allowed` areas.
    fn flood(&mut self, mesh: &NavMesh, from: NavPoint, allowed: u16) {
        let region = |place: NavPoint| mesh.polygons[place.polygon as usize].region;
        self.reached.clear();
        self.reached.resize(mesh.regions.len(), false);
        self.open.push(region(from));
        while !self.open.is_empty() {
            while let Some(next) = self.open.pop() {
                if !std::mem::replace(&mut self.reached[next as usize], true) {
                    let admits = |other: &&u32| mesh.regions[**other as usize].area.flag() & allowed != 0;
                    self.open.extend(mesh.regions[next as usize].neighbours.iter().filter(admits));
                }
            }
            let reached = |place| self.reached[region(place) as usize];
            let new =
                mesh.links.iter().filter(|link| reached(link.from) && !reached(link.to) && mesh.admits(link, allowed));
            self.open.extend(new.map(|link| region(link.to)));
        }
    }
}
