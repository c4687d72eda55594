//! Keeping to a path, and finding the way back to it.

use super::agent::Mover;
use super::corner::Corner;
use super::slide::slide_tolerance;
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::path::Path;
use crate::navmesh::point::NavPoint;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// How often a walker that is off its path checks that the way ahead is open. Seconds.
const CHECK_INTERVAL: f32 = 0.25;
/// How far ahead it checks. Metres.
const CHECK_RANGE: f32 = 3.0;
/// A walker that is this near to a point, besides its stride, has reached it. Metres.
const REACHED: f32 = 0.02;
/// How far past the place where it rejoins its path a walker could stop. Metres.
const REJOINING_OVERRUN: f32 = 0.2;
/// The most turns that it leaves out, or goes back, in one step.
const MAX_SKIPS: usize = 4;

/// A path, and how far along it a walker is.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Course {
    pub path: Path,
    /// The index of the path's next point, which the walker makes for.
    next: usize,
    /// The highest that `next` has been, as it can go back.
    farthest: usize,
    /// Whether the walker is off the line to the next point, so that walls may be in the way.
    pub strayed: bool,
    /// A place on the path to make for while the next point is out of sight.
    rejoin: Option<Vec2>,
    /// The time until the way ahead is checked again. Seconds.
    #[serde(rename = "until_glance")]
    until_check: f32,
    /// The length of the path after the next point, as seen from above.
    beyond: f32,
    /// How to take the next point, once that has been worked out.
    corner: Option<Corner>,
}

crate::clone_in_place!(Course { path, next, farthest, strayed, rejoin, until_check, beyond, corner });

impl Course {
    pub fn new(path: Path, at: NavPoint) -> Self {
        let strayed = path.points().first() != Some(&at.position);
        let next = path.points().len().saturating_sub(1).min(1);
        let beyond = path.points().windows(2).skip(1).map(|pair| pair[0].xz().distance(pair[1].xz())).sum();
        Self { path, next, farthest: next, strayed, rejoin: None, until_check: 0.0, beyond, corner: None }
    }

    /// Whether a course that has been read from a file is safe to follow.
    pub fn is_valid(&self) -> bool {
        let rejoin = self.rejoin.map(|point| point.extend(0.0));
        let corner = self.corner.map(|corner| corner.aim.extend(0.0));
        self.next <= self.path.points().len()
            && self.path.points().iter().copied().chain(rejoin).chain(corner).all(is_in_range)
    }

    /// The points that the walker has yet to reach.
    pub fn ahead(&self) -> &[Vec3] {
        self.path.points().get(self.next..).unwrap_or_default()
    }

    /// The point to head for now.
    pub fn aim(&mut self, mesh: &NavMesh, mover: &Mover) -> Option<Vec2> {
        let point = *self.ahead().first()?;
        if self.corner.is_none() && self.strayed && self.next > 0 && self.ahead().len() > 1 {
            self.corner = Some(Corner::new(mesh, &self.path.points()[self.next - 1..], mover));
        }
        Some(self.rejoin.or(self.corner.map(|corner| corner.aim)).unwrap_or(point.xz()))
    }

    /// The highest speed with the aim at this offset, at which the walker can still slow enough for its next turn.
    pub fn speed_before_turn(&self, offset: Vec2, mover: &Mover) -> f32 {
        if self.rejoin.is_some() {
            return mover.agility.speed_to_stop_in(offset.length() + REJOINING_OVERRUN, 0.0);
        }
        self.corner.map_or(f32::MAX, |corner| corner.speed_before(offset, &mover.agility))
    }

    /// How far there is still to go from `at`, as seen from above.
    pub fn remaining(&self, at: Vec2) -> f32 {
        self.ahead().first().map_or(0.0, |point| point.xz().distance(at) + self.beyond)
    }

    /// Whether a turn has been taken for the first time since this was last asked.
    pub fn has_new_turn(&mut self) -> bool {
        let is_new = self.next > self.farthest;
        self.farthest = self.farthest.max(self.next);
        is_new
    }

    pub fn is_rejoining(&self) -> bool {
        self.rejoin.is_some()
    }

    /// Counts `dt` seconds towards the next check of the way ahead.
    pub fn count_time(&mut self, dt: f32) {
        self.until_check -= dt;
    }

    /// Makes the next [`review`](Self::review) check the way ahead at once.
    pub fn request_review(&mut self) {
        self.strayed = true;
        self.until_check = 0.0;
    }

    /// Goes `stride` metres along the path, round any turns, unless a wall stops it.
    pub fn advance(&mut self, mesh: &NavMesh, mut at: NavPoint, mut stride: f32, areas: u16) -> NavPoint {
        if let Some(rejoin) = self.rejoin.take() {
            self.request_review();
            return mesh.slide_flat(at, at.position.xz().move_towards(rejoin, stride), areas);
        }
        while let Some(&point) = self.ahead().first() {
            let line = (point - at.position).xz();
            let length = line.length();
            let target = if length > stride { at.position.xz() + line * (stride / length) } else { point.xz() };
            at = mesh.slide_flat(at, target, areas);
            if at.position.xz().distance_squared(target) > slide_tolerance(target) * slide_tolerance(target) {
                self.request_review();
                break;
            }
            if length > stride {
                break;
            }
            at.position = point.with_y(at.position.y);
            stride -= length;
            self.strayed = false;
            self.pass();
        }
        at
    }

    /// Brings the course of a walker that has strayed up to date. It skips the turns that the walker has rounded, and
    /// finds a way back if a wall has come between. Returns false if there is none. `speed` is the walker's at present.
    pub fn review(&mut self, mesh: &NavMesh, at: NavPoint, mover: &Mover, speed: f32, dt: f32) -> bool {
        self.count_time(dt);
        let here = at.position.xz();
        let stride = speed * dt;
        let is_reached = |point: Vec2| point.distance(here) <= stride + REACHED + slide_tolerance(point);
        let due = self.until_check <= 0.0 || self.rejoin.is_some_and(is_reached);
        let near = if due { CHECK_RANGE + 2.0 * mover.radius } else { 2.0 * mover.radius + stride };
        for _ in 0..MAX_SKIPS {
            let &[turn, after, ..] = self.ahead() else { break };
            let distance = turn.xz().distance(here);
            let is_in_sight = || self.has_rounded(here) && mesh.is_open(at, after, distance + 1.0, mover.areas);
            if distance > near || !(is_reached(turn.xz()) || is_in_sight()) {
                // Another wall may hide the way on from the outside of the turn, but none does from the turn itself.
                if let Some(corner) = self.corner.as_mut().filter(|corner| is_reached(corner.aim)) {
                    corner.aim = turn.xz();
                }
                break;
            }
            self.pass();
        }
        if !due {
            return true;
        }
        self.find_way_back(mesh, at, mover, stride)
    }

    /// Checks that the next point is in sight. If it isn't, this picks a place on the path that is, going back by some
    /// turns if need be. Returns false if there is none.
    fn find_way_back(&mut self, mesh: &NavMesh, at: NavPoint, mover: &Mover, stride: f32) -> bool {
        let here = at.position.xz();
        self.until_check = CHECK_INTERVAL;
        self.rejoin = None;
        let range = CHECK_RANGE + mover.max_speed * CHECK_INTERVAL;
        let is_open = |target| mesh.is_open(at, target, range, mover.areas);
        for _ in 0..MAX_SKIPS {
            let Some(&[from, to]) = self.path.points().get(self.next.wrapping_sub(1)..=self.next) else {
                return self.ahead().first().is_none_or(|&point| is_open(point));
            };
            let outside = self.corner.map(|corner| Vec3::new(corner.aim.x, to.y, corner.aim.y));
            if is_open(outside.unwrap_or(to)) {
                return true;
            }
            if outside.is_some_and(|outside| outside != to) && is_open(to) {
                self.rejoin = Some(to.xz());
                return true;
            }
            let along = (to - from).xz().normalize_or_zero();
            let length = (to - from).xz().length();
            let abreast = (here - from.xz()).dot(along).max(0.0);
            for lead in [2.0, 0.7, 0.0] {
                let place = from.lerp(to, ((abreast + lead) / length.max(f32::MIN_POSITIVE)).min(1.0));
                // The height of a place between two turns is unknown, so only the last bit is left unchecked.
                let distance = place.xz().distance(here);
                if distance > stride.min(0.05) && mesh.is_open(at, place, distance * 0.999, mover.areas) {
                    self.rejoin = Some(place.xz());
                    return distance < 2.0 * range;
                }
            }
            // From the turn itself the way is open, though a line from just beside it may graze the wall.
            if from.distance(at.position) < 0.05 {
                return true;
            }
            if self.next == 1 {
                break;
            }
            self.next -= 1;
            self.corner = None;
            self.beyond += length;
        }
        false
    }

    /// Whether `here` is on the outside of the line that leaves the next turn, where the corner hides nothing.
    fn has_rounded(&self, here: Vec2) -> bool {
        let Some(&[before, turn, after]) = self.path.points().get(self.next.wrapping_sub(1)..self.next + 2) else {
            return true;
        };
        let out = (after - turn).xz();
        out.perp_dot(here - turn.xz()) * out.perp_dot((before - turn).xz()) <= 0.0
            || (out.dot(here - turn.xz()) > 0.0 && (turn - before).xz().dot(here - turn.xz()) > 0.0)
    }

    /// Moves on from the next point to the one after it.
    fn pass(&mut self) {
        self.beyond = match self.ahead() {
            [turn, after, _, ..] => (self.beyond - turn.xz().distance(after.xz())).max(0.0),
            _ => 0.0,
        };
        self.next += 1;
        self.corner = None;
        self.rejoin = None;
    }
}

/// Whether a vector is finite, and not far outside any level.
pub(super) fn is_in_range(vector: Vec3) -> bool {
    vector.abs().cmple(Vec3::splat(2.0 * crate::geometry::MAX_COORDINATE)).all()
}
