//! Off-mesh links, and placing them on a mesh.

use super::area::Area;
use super::mesh::NavMesh;
use super::placed_links::{PlacedLink, PlacedLinks};
use super::point::NavPoint;
use crate::geometry::MAX_COORDINATE;
use crate::name::Name;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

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
    /// With a time in seconds, a stage moves NPCs across. Without, the game does.
    pub duration: Option<f32>,
    /// How many NPCs may be on it at once. The others queue. 1 by default, and up to 1,000.
    #[serde(default = "one")]
    pub capacity: u32,
    /// Whether its riders set off together, and nobody else gets on until all of them have got off.
    #[serde(default)]
    pub is_lift: bool,
    /// Whether a stage takes NPCs across in an arc, as a bake's drops and jumps are, and not in a straight line.
    #[serde(default)]
    pub is_jump: bool,
}

fn one() -> u32 {
    1
}

impl Link {
    /// How far from the mesh a link's end may be. Metres.
    pub const REACH: f32 = 2.0;

    /// A link that goes one way only, such as a drop.
    pub fn one_way(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        let from = from.into();
        let to = to.into();
        Self {
            from,
            to,
            two_way: false,
            enabled: true,
            extra_cost: 0.0,
            area: Area::GROUND,
            duration: None,
            capacity: 1,
            is_lift: false,
            is_jump: false,
        }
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

    /// Sets [`capacity`](Self::capacity).
    pub fn capacity(self, capacity: u32) -> Self {
        Self { capacity, ..self }
    }

    /// Makes it a [lift](Self::is_lift) that takes up to this many riders.
    pub fn lift(self, riders: u32) -> Self {
        Self { capacity: riders, is_lift: true, ..self }
    }

    /// Makes it a [jump](Self::is_jump).
    pub fn jump(self) -> Self {
        Self { is_jump: true, ..self }
    }

    /// Checks the link's numbers.
    ///
    /// # Errors
    /// Names the number that is NaN or out of range.
    pub fn check(&self) -> Result<(), String> {
        for (what, end) in [("start", self.from), ("end", self.to)] {
            if !end.abs().cmple(Vec3::splat(MAX_COORDINATE)).all() {
                return Err(format!(
                    "the link's {what} {end} must be finite and within {MAX_COORDINATE} m of the origin"
                ));
            }
        }
        for (what, amount) in [("extra cost", self.extra_cost), ("duration", self.duration.unwrap_or(0.0))] {
            if !(0.0..f32::INFINITY).contains(&amount) {
                return Err(format!("the {what} {amount} must be finite and not negative"));
            }
        }
        if !(1..=1000).contains(&self.capacity) {
            return Err(format!("the capacity {} must be from 1 to 1000", self.capacity));
        }
        Ok(())
    }
}

impl NavMesh {
    /// This mesh with these links, in place of any that it had.
    #[must_use]
    pub fn with_links<'a>(mut self, links: impl IntoIterator<Item = (&'a Name, &'a Link)>) -> Self {
        let mut placed = Vec::new();
        for (name, link) in links.into_iter().filter(|(_, link)| link.enabled) {
            if let Some((from, to)) = self.nearest(link.from, Link::REACH).zip(self.nearest(link.to, Link::REACH)) {
                placed.extend(self.place_link(name, link, [from, to], false));
            }
        }
        self.set_links(placed);
        self
    }

    /// The one or two directions of a link whose ends are at these places.
    pub(crate) fn place_link(
        &self,
        name: &Name,
        link: &Link,
        [from, to]: [NavPoint; 2],
        is_door: bool,
    ) -> Vec<PlacedLink> {
        let cost = from.position.as_dvec3().distance(to.position.as_dvec3()) + f64::from(link.extra_cost.max(0.0));
        let directed = |from, to| PlacedLink {
            name: name.clone(),
            from,
            to,
            cost,
            area: link.area,
            end_areas: [from, to].map(|end| self.area_at(end).flag()),
            is_door,
        };
        if link.two_way { vec![directed(from, to), directed(to, from)] } else { vec![directed(from, to)] }
    }

    /// Replaces the links that have these names. Returns whether that changes any.
    pub(crate) fn replace_links(&mut self, new: BTreeMap<Name, Vec<PlacedLink>>) -> bool {
        if new.iter().all(|(name, placed)| self.links.named(name) == placed) {
            return false;
        }
        let mut links: Vec<PlacedLink> =
            self.links.all().iter().filter(|it| !new.contains_key(&it.name)).cloned().collect();
        links.extend(new.into_values().flatten());
        self.set_links(links);
        true
    }

    /// Where each direction of the link with this name starts and ends on this mesh. One that is closed, or that has no
    /// ground at an end, has none.
    pub fn link_ends(&self, name: &Name) -> impl Iterator<Item = [Vec3; 2]> {
        self.links.named(name).iter().map(|link| [link.from.position, link.to.position])
    }

    fn set_links(&mut self, links: Vec<PlacedLink>) {
        if self.has_links() || !links.is_empty() {
            self.links = Arc::new(PlacedLinks::new(links));
            self.derived = Arc::default();
        }
    }
}
