//! The links of a terrain, from its layout, its doors and its bakes, and placing them on its meshes.

use super::layout::Layout;
use super::scenery::Scenery;
use crate::buckets::{Rect, SpatialMap, grown};
use crate::door::{Door, DoorState};
use crate::level::Level;
use crate::name::Name;
use crate::navmesh::{Link, NavMesh, NavPoint, PlacedLink};
use crate::shared_map::SharedMap;
use glam::{Vec3, Vec3Swizzles};
use std::collections::BTreeMap;

/// How far a door's end may be moved onto the mesh, as seen from above and in height. Metres.
const DOOR_REACH: f32 = 0.3;
const DOOR_RISE: f32 = 0.75;
/// What opening a door is worth, so that a way with no door wins if it is about as short. Metres.
const DOOR_COST: f32 = 1.0;

#[derive(Clone)]
pub(super) struct LinkIndex {
    /// The drops and jumps of the level and of its chunks.
    pub baked: SharedMap<Name, Link>,
    /// The places that each link and door was indexed at.
    anchors: SharedMap<Name, [Vec3; 2]>,
    by_place: SpatialMap<Name>,
    /// The names that have been added since the last update.
    new_names: Vec<Name>,
}

impl Default for LinkIndex {
    fn default() -> Self {
        let by_place = SpatialMap::new(16.0);
        Self { baked: SharedMap::default(), anchors: SharedMap::default(), by_place, new_names: Vec::new() }
    }
}

impl LinkIndex {
    pub fn add_baked(&mut self, level: &Level) {
        for (number, link) in level.links().iter().enumerate() {
            let name = Name::from(format!("jump {number}"));
            self.baked.insert(name.clone(), *link);
            self.new_names.push(name);
        }
    }

    /// A link by name. The game's own takes the place of a baked one.
    pub fn get<'a>(&'a self, layout: &'a Layout, name: &str) -> Option<&'a Link> {
        layout.links.get(name).or_else(|| self.baked.get(name))
    }

    /// Follows a change of layout, and returns the names of the links and doors that have changed.
    pub fn update(&mut self, old: &Layout, new: &Layout) -> Vec<Name> {
        let mut changed = std::mem::take(&mut self.new_names);
        for (chunk_name, old, new) in old.chunks.differences(&new.chunks) {
            for (name, _) in old.iter().flat_map(|chunk| chunk.links(chunk_name)) {
                self.baked.remove(&name);
                changed.push(name);
            }
            for (name, link) in new.iter().flat_map(|chunk| chunk.links(chunk_name)) {
                self.baked.insert(name.clone(), link);
                changed.push(name);
            }
        }
        changed.extend(old.links.differences(&new.links).into_iter().map(|(name, ..)| name.clone()));
        changed.extend(old.doors.differences(&new.doors).into_iter().map(|(name, ..)| name.clone()));

        for name in &changed {
            for end in self.anchors.remove(name).into_iter().flatten() {
                self.by_place.remove([end.xz(); 2], name);
            }
            let door = new.doors.get(name).map(|door| [door.position; 2]);
            if let Some(ends) = door.or_else(|| self.get(new, name).map(|link| [link.from, link.to])) {
                self.anchors.insert(name.clone(), ends);
                for end in ends {
                    self.by_place.insert([end.xz(); 2], name.clone());
                }
            }
        }
        changed
    }

    pub fn names(&self) -> Vec<Name> {
        self.anchors.keys().cloned().collect()
    }

    /// The links and doors that may have an end in one of these squares, on a mesh for agents of this radius.
    pub fn names_near(&self, squares: &[Rect], agent_radius: f32) -> Vec<Name> {
        if self.by_place.is_empty() {
            return Vec::new();
        }
        let reach = Link::REACH.max(agent_radius + 1.0);
        squares.iter().flat_map(|square| self.by_place.within(grown(*square, reach))).cloned().collect()
    }

    /// Places the links and doors with these names on a mesh again. Returns whether that changes the mesh.
    pub fn place<'a>(
        &self,
        names: impl Iterator<Item = &'a Name>,
        mesh: &mut NavMesh,
        layout: &Layout,
        scenery: &Scenery,
    ) -> bool {
        let mut placed = BTreeMap::new();
        for name in names {
            placed.entry(name.clone()).or_insert_with(|| {
                let placed = match layout.doors.get(name) {
                    Some(door) => place_door(name, door, mesh),
                    None => self.get(layout, name).and_then(|link| place_link(name, link, mesh, scenery)),
                };
                placed.unwrap_or_default()
            });
        }
        mesh.replace_links(placed)
    }
}

fn place_link(name: &Name, link: &Link, mesh: &NavMesh, scenery: &Scenery) -> Option<Vec<PlacedLink>> {
    if !link.enabled || link.check().is_err() {
        return None;
    }
    // With an obstacle on an end, the nearest ground may be behind a wall.
    let on_own_side = |end: Vec3| {
        let is_in_sight = |place: &NavPoint| {
            let height = end.y.max(place.position().y) + 1.0;
            place.position().xz().distance(end.xz()) <= 2.0 * mesh.agent_radius()
                || scenery.is_clear(end.with_y(height), place.position().with_y(height))
                || scenery.encloses(end)
        };
        mesh.nearest(end, Link::REACH).filter(is_in_sight).or_else(|| {
            let places = mesh.places_around(end, Link::REACH, 1.0).into_iter().filter(is_in_sight);
            places.min_by(|a, b| a.position().distance(end).total_cmp(&b.position().distance(end)))
        })
    };
    Some(mesh.place_link(name, link, [on_own_side(link.from)?, on_own_side(link.to)?], false))
}

fn place_door(name: &Name, door: &Door, mesh: &NavMesh) -> Option<Vec<PlacedLink>> {
    if door.state == DoorState::Open || door.width <= 2.0 * mesh.agent_radius() || door.check().is_err() {
        return None;
    }
    let [front, back] = door.ends(mesh.agent_radius());
    let on_own_side = |end: Vec3| {
        let place = mesh.project(end, DOOR_REACH, DOOR_RISE)?;
        ((place.position() - door.position).xz().dot((end - door.position).xz()) > 0.0).then_some(place)
    };
    let link = Link::two_way(front, back).extra_cost(DOOR_COST);
    Some(mesh.place_link(name, &link, [on_own_side(front)?, on_own_side(back)?], true))
}
