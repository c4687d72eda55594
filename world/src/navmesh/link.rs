use super::{Area, NavMesh, NavPoint};
use crate::Name;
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
    /// Where it ends, likewise.
    pub to: Vec3,
    /// Whether it can be taken backwards too.
    pub two_way: bool,
    /// Whether paths may use it.
    pub enabled: bool,
    /// Added to its length when paths are compared. Metres, 0 or more.
    pub extra_cost: f32,
    /// Only those who may walk on this area may take it.
    pub area: Area,
    /// With a time in seconds, a stage moves NPCs across in a straight line. Without, the game does.
    pub duration: Option<f32>,
}

impl Link {
    /// A link that goes one way only, such as a drop.
    pub fn one_way(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        let (from, to) = (from.into(), to.into());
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

/// One direction of a link, placed on a mesh.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Jump {
    pub name: Name,
    pub from: NavPoint,
    pub to: NavPoint,
    /// Never less than the straight distance, so that stays a lower bound for searches.
    pub cost: f64,
    pub area: Area,
}

impl NavMesh {
    /// This mesh with these links, in place of any that it had.
    #[must_use]
    pub fn with_links<'a>(mut self, links: impl IntoIterator<Item = (&'a Name, &'a Link)>) -> Self {
        let mut jumps = Vec::new();
        for (name, link) in links.into_iter().filter(|(_, link)| link.enabled) {
            if let Some((from, to)) = self.nearest(link.from, REACH).zip(self.nearest(link.to, REACH)) {
                let cost =
                    from.position.as_dvec3().distance(to.position.as_dvec3()) + f64::from(link.extra_cost.max(0.0));
                let jump = |from, to| Jump { name: name.clone(), from, to, cost, area: link.area };
                jumps.push(jump(from, to));
                jumps.extend(link.two_way.then(|| jump(to, from)));
            }
        }
        jumps.sort_by_key(|jump| jump.from.polygon);
        self.jumps = jumps;
        self
    }

    /// The jumps that start in a polygon and that `allowed` areas admit, with their numbers.
    pub(super) fn jumps_from(&self, polygon: u32, allowed: u16) -> impl Iterator<Item = (u32, &Jump)> {
        let first = self.jumps.partition_point(|jump| jump.from.polygon < polygon);
        let here = (first as u32..).zip(&self.jumps[first..]).take_while(move |(_, jump)| jump.from.polygon == polygon);
        here.filter(move |(_, jump)| self.admits(jump, allowed))
    }

    pub(super) fn admits(&self, jump: &Jump, allowed: u16) -> bool {
        (jump.area.flag() | self.area_at(jump.to).flag()) & !allowed == 0
    }
}
