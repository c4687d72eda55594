//! Off-mesh links, and placing them on a mesh.

use super::area::Area;
use super::mesh::{NavMesh, PlacedLink};
use crate::name::Name;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// How far from the mesh a link's end may be. Metres.
const REACH: f32 = 2.0;

/// A way between two places that isn't walked: a ladder, a jump, a lift.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Link {
    /// Where it starts. It is moved onto the mesh, and is unusable while that is over 2 m away.
    pub from: Vec3,
    /// Where it ends. It is moved onto the mesh as the start is.
    pub to: Vec3,
    /// Whether it can be taken backwards too.
    pub two_way: bool,
    /// Whether paths may use it.
    pub enabled: bool,
    /// Added to its length when paths are compared. Metres, 0 or more.
    pub extra_cost: f32,
    /// The link's area. Only an agent that may walk on this area may take the link.
    pub area: Area,
    /// With a time in seconds, a stage moves NPCs across in a straight line. Without, the game does.
    pub duration: Option<f32>,
}

impl Link {
    /// A link that goes one way only, such as a drop.
    pub fn one_way(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        let from = from.into();
        let to = to.into();
        Self { from, to, two_way: false, enabled: true, extra_cost: 0.0, area: Area::GROUND, duration: None }
    }

    /// A link that goes both ways, such as a ladder.
    pub fn two_way(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        Self { two_way: true, ..Self::one_way(from, to) }
    }

    /// Sets [`extra_cost`](Self::extra_cost).
    pub fn extra_cost(self, extra_cost: f32) -> Self {
        Self { extra_cost, ..self }
    }

    /// Sets [`area`](Self::area).
    pub fn area(self, area: Area) -> Self {
        Self { area, ..self }
    }

    /// Sets [`duration`](Self::duration).
    pub fn duration(self, seconds: f32) -> Self {
        Self { duration: Some(seconds), ..self }
    }
}

impl NavMesh {
    /// This mesh with these links, in place of any that it had.
    #[must_use]
    pub fn with_links<'a>(mut self, links: impl IntoIterator<Item = (&'a Name, &'a Link)>) -> Self {
        let mut placed = Vec::new();
        for (name, link) in links.into_iter().filter(|(_, link)| link.enabled) {
            if let Some((from, to)) = self.nearest(link.from, REACH).zip(self.nearest(link.to, REACH)) {
                let cost =
                    from.position.as_dvec3().distance(to.position.as_dvec3()) + f64::from(link.extra_cost.max(0.0));
                let directed = |from, to| PlacedLink { name: name.clone(), from, to, cost, area: link.area };
                placed.push(directed(from, to));
                if link.two_way {
                    placed.push(directed(to, from));
                }
            }
        }
        placed.sort_by_key(|link| link.from.polygon);
        self.links = placed;
        self
    }

    /// The placed links that start in a polygon and that the `allowed` areas admit, with their numbers.
    pub(super) fn links_from(&self, polygon: u32, allowed: u16) -> impl Iterator<Item = (u32, &PlacedLink)> {
        let first = self.links.partition_point(|link| link.from.polygon < polygon);
        let here = (first as u32..).zip(&self.links[first..]).take_while(move |(_, link)| link.from.polygon == polygon);
        here.filter(move |(_, link)| self.admits(link, allowed))
    }

    /// Whether the `allowed` areas include a link's own, and that of the ground where it ends.
    pub(super) fn admits(&self, link: &PlacedLink, allowed: u16) -> bool {
        (link.area.flag() | self.area_at(link.to).flag()) & !allowed == 0
    }
}
