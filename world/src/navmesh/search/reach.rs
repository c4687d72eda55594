//! Whether a goal can be reached, settled before any search, and what to go for if it can't.

use super::options::LinkCosts;
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::path::Unreachable;
use crate::navmesh::point::NavPoint;
use crate::navmesh::tile::Tile;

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
        costs: &LinkCosts,
    ) -> (NavPoint, Option<Unreachable>) {
        let connectivity = mesh.connectivity();
        let regions = [from, to].map(|place| mesh.region_at(place));
        let [start, end] = regions.map(|region| connectivity.islands[region as usize]);
        if regions[0] == regions[1] || (mesh.area_flags & !allowed == 0 && start == end) {
            return (to, None);
        }
        if self.flood(mesh, regions, allowed, costs) {
            return (to, None);
        }
        let limit = from.position.distance(to.position);
        let radii = std::iter::successors(Some(2.0_f32), |&radius| (radius < limit).then_some(radius * 3.0));
        let is_reached = |tile: &Tile, polygon| self.reached[connectivity.regions.region_of(tile, polygon) as usize];
        let nearest = radii.into_iter().find_map(|radius| mesh.nearest_where(to.position, radius, is_reached));
        let reason = if self.flood(mesh, regions, allowed, &LinkCosts::default()) {
            Unreachable::Barred
        } else if self.flood(mesh, regions, u16::MAX, &LinkCosts::default()) {
            Unreachable::Excluded
        } else {
            Unreachable::Disconnected
        };
        (nearest.unwrap_or(from), Some(reason))
    }

    /// Marks the regions that can be reached from the first one, on foot and by links, over the `allowed` areas. It
    /// stops, and returns true, when it comes to the second.
    fn flood(&mut self, mesh: &NavMesh, [from, to]: [u32; 2], allowed: u16, costs: &LinkCosts) -> bool {
        let connectivity = mesh.connectivity();
        let regions = &connectivity.regions.regions;
        self.reached.clear();
        self.reached.resize(regions.len(), false);
        self.open.clear();
        self.open.push(from);
        while let Some(next) = self.open.pop() {
            if next == to {
                return true;
            }
            if std::mem::replace(&mut self.reached[next as usize], true) {
                continue;
            }
            let admits = |other: &&u32| regions[**other as usize].area.flag() & allowed != 0;
            self.open.extend(regions[next as usize].neighbours.iter().filter(admits));
            for (link, end) in connectivity.links_from(next) {
                let link = &mesh.links.all()[link as usize];
                if link.is_allowed(1, allowed) && costs.of(&link.name) < f32::INFINITY {
                    self.open.push(end);
                }
            }
        }
        false
    }
}
