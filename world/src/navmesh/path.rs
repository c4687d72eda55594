//! The result of a search: a line of points, and the links along it.

use super::placed_links::PlacedLink;
use crate::name::Name;
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

/// Whether a path gets to its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PathStatus {
    /// The path ends at the goal.
    Complete,
    /// The goal is out of reach, and the path ends as near as it can.
    Partial,
}

/// Why a goal is out of reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unreachable {
    /// No ground and no open link leads there.
    Disconnected,
    /// Every way there crosses an area that the options exclude.
    Excluded,
    /// Every way there takes a link or a door that the search was [kept off](crate::LinkCosts::bar), such as one that
    /// the NPC has found locked.
    Barred,
}

/// A way across a navmesh.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Path {
    /// The points are inline, because most paths are short enough to need no allocation.
    points: SmallVec<[Vec3; 10]>,
    crossings: Vec<Crossing>,
    pub(super) unreachable: Option<Unreachable>,
}

crate::clone_in_place!(Path { points, crossings, unreachable });

/// A stretch of a path that takes a [`Link`](super::Link).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Crossing {
    /// The link's name.
    pub link: Name,
    /// Which of the path's points it starts at. It ends at the next.
    pub point: usize,
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
}

impl Path {
    /// Whether it gets to its goal.
    pub fn status(&self) -> PathStatus {
        if self.unreachable.is_none() { PathStatus::Complete } else { PathStatus::Partial }
    }

    /// Why it is partial.
    pub fn unreachable(&self) -> Option<Unreachable> {
        self.unreachable
    }

    /// The start, each turn, and the end. Between two of them the ground may rise and fall.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// The links that it takes, in order.
    pub fn crossings(&self) -> &[Crossing] {
        &self.crossings
    }

    /// The length of the line through its points. Metres.
    pub fn length(&self) -> f32 {
        self.points.windows(2).map(|pair| pair[0].as_dvec3().distance(pair[1].as_dvec3())).sum::<f64>() as f32
    }

    /// Cuts it short at its first link, which leaves only walking. Returns that link.
    pub fn stop_at_link(&mut self) -> Option<Crossing> {
        let first = self.crossings.drain(..).next()?;
        self.points.truncate(first.point + 1);
        Some(first)
    }

    pub(super) fn starting_at(start: Vec3) -> Self {
        Self { points: smallvec![start], crossings: Vec::new(), unreachable: None }
    }

    /// Goes on to `point`. A last point that turns out to lie on the way there is dropped.
    pub(super) fn go_to(&mut self, point: Vec3) {
        // The start and the ends of a link must stay.
        let fixed = self.crossings.last().map_or(1, |crossing| crossing.point + 2);
        if let [.., before, last] = self.points[..]
            && self.points.len() > fixed
        {
            let first = (last - before).xz();
            let second = (point - last).xz();
            if first.perp_dot(second) == 0.0 && first.dot(second) >= 0.0 {
                self.points.pop();
            }
        }
        if self.points.last() != Some(&point) {
            self.points.push(point);
        }
    }

    /// Goes on to the start of a link, and across it.
    pub(super) fn take_link(&mut self, link: &PlacedLink) {
        self.cross(link.name.clone(), link.from.position, link.to.position);
    }

    /// Goes on along a path that starts where this one ends.
    pub(super) fn append(&mut self, rest: Self) {
        let mut walked = 0;
        for Crossing { link, point, from, to } in rest.crossings {
            for &corner in &rest.points[walked..point] {
                self.go_to(corner);
            }
            self.cross(link, from, to);
            walked = point + 1;
        }
        for &corner in &rest.points[walked..] {
            self.go_to(corner);
        }
    }

    fn cross(&mut self, link: Name, from: Vec3, to: Vec3) {
        self.go_to(from);
        self.crossings.push(Crossing { link, point: self.points.len() - 1, from, to });
        self.points.push(to);
    }
}
