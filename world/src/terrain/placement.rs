//! Finding where someone can stand after the level has changed round them.

use super::state::Terrain;
use crate::level::Level;
use crate::navmesh::{NavMesh, NavPoint};
use glam::{Vec3, Vec3Swizzles};
use std::{cell::RefCell, collections::BTreeMap};

/// How far someone may be moved, as seen from above. Metres.
const REACH: f32 = 10.0;
/// Ground that is higher or lower than this belongs to another storey. Metres.
const STOREY: f32 = 1.5;
/// Ground that is higher by more than this may be the top of a crate or of a low wall. Metres.
const STEP: f32 = 0.5;
/// A metre up or down counts as this many sideways.
const CLIMB_COST: f32 = 3.0;

/// Finds places to stand on one terrain, and remembers what it has worked out about its meshes.
#[derive(Debug)]
pub struct PlaceFinder<'a> {
    terrain: &'a Terrain,
    /// The islands of each mesh that has been asked about, by the bits of its agent radius.
    islands: BTreeMap<u32, Islands>,
}

/// What is known about one mesh's islands, which are its parts that aren't joined on foot.
#[derive(Debug)]
struct Islands {
    /// The area of each island. Square metres.
    areas: BTreeMap<u32, f32>,
    /// The greatest of those areas.
    largest: f32,
    /// For each large and enclosed island that has been met, whether it is a room.
    rooms: RefCell<BTreeMap<u32, bool>>,
}

impl<'a> PlaceFinder<'a> {
    /// A finder for any number of searches on this terrain.
    pub fn new(terrain: &'a Terrain) -> Self {
        Self { terrain, islands: BTreeMap::new() }
    }

    /// The nearest sensible place on the same storey for someone of this radius whose feet were at `from`.
    ///
    /// Baking leaves ground inside a thick wall, which is ruled out unless they `were_enclosed` before too. A place
    /// that can be seen from where they were comes before one behind a wall, and the floor before the top of a crate.
    pub fn nearest(&mut self, from: Vec3, radius: f32, were_enclosed: bool) -> Option<Vec3> {
        let level = self.terrain.level();
        let mesh = self.terrain.navmesh_for(radius);
        let islands = self.islands.entry(mesh.agent_radius().to_bits()).or_insert_with(|| Islands::of(mesh));
        let area = |place: NavPoint| islands.areas[&mesh.island_of(place)];
        // A level may be one closed room whose faces point outwards. Unlike a big building, that has no street round
        // it.
        let is_room = |place: NavPoint| {
            let has_no_street = || !has_ground_outside(level, mesh, place.position());
            // The room's own roof may be a little larger than its floor, so it needn't be the largest island.
            area(place) >= islands.largest / 2.0
                && *islands.rooms.borrow_mut().entry(mesh.island_of(place)).or_insert_with(has_no_street)
        };
        let is_open = |place: NavPoint| were_enclosed || !self.terrain.encloses(place.position()) || is_room(place);
        if let Some(place) = mesh.project(from, 0.01, STEP).filter(|&place| is_open(place)) {
            return Some(place.position());
        }

        let cost = |place: &NavPoint| {
            place.position().xz().distance(from.xz()) + CLIMB_COST * (place.position().y - from.y).abs()
        };
        let mut places: Vec<NavPoint> =
            mesh.places_around(from, REACH, STOREY).into_iter().filter(|&place| is_open(place)).collect();
        places.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let widest = places.iter().map(|&place| area(place)).fold(0.0, f32::max);
        places.retain(|&place| place.position().y - from.y <= STEP || area(place) == widest);
        let is_in_sight =
            |place: &&NavPoint| self.terrain.is_clear_of_walls(from + Vec3::Y, place.position() + Vec3::Y);
        places.iter().find(is_in_sight).or(places.first()).map(NavPoint::position)
    }
}

/// Whether a wall of the level stands on a mesh that was made for the level before it changed.
pub fn wall_crosses_mesh(level: &Level, mesh: &NavMesh) -> bool {
    mesh.polygons().zip(mesh.centres()).any(|(corners, middle)| {
        let middle = mesh.project(middle, 0.01, f32::MAX).map_or(middle, |place| place.position());
        // A corner of a mesh with no agent radius touches the wall that it was cut along.
        corners.iter().any(|corner| !level.is_clear(middle + Vec3::Y, corner.lerp(middle, 0.01) + Vec3::Y))
    })
}

/// Whether the storey of a place `inside` a solid has open ground outside that solid.
fn has_ground_outside(level: &Level, mesh: &NavMesh, inside: Vec3) -> bool {
    mesh.centres().any(|middle| {
        (middle.y - inside.y).abs() <= STOREY
            && level.leaves_solid(inside + Vec3::Y, middle + Vec3::Y)
            && !level.encloses(middle)
    })
}

impl Islands {
    fn of(mesh: &NavMesh) -> Self {
        let areas = mesh.island_areas();
        Self { largest: areas.values().copied().fold(0.0, f32::max), areas, rooms: RefCell::default() }
    }
}
