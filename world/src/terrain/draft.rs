//! A layout that is being edited, where each edit is checked against the ground as the earlier ones have left it.

use super::chunk::Chunk;
use super::chunk_fit::{MAX_SLIP, PlacedMesh};
use super::layout::Layout;
use super::scenery::Scenery;
use super::state::Terrain;
use crate::buckets::grown;
use crate::cells::{Cell, CellPos};
use crate::door::{Door, DoorState};
use crate::level::Level;
use crate::name::Name;
use crate::navmesh::{Link, NavMesh};
use crate::obstacle::Obstacle;
use glam::Vec3;
use std::sync::Arc;

/// A layout with the ground that it gives, but with nothing carved. Cheap to clone.
#[derive(Clone, Debug)]
pub struct LayoutDraft {
    /// The level that the layout began on.
    first_level: Level,
    layout: Layout,
    scenery: Scenery,
}

/// An edit that is refused leaves the draft as it was, and says why.
type Edited = Result<(), String>;

impl LayoutDraft {
    /// A draft that goes on from a terrain.
    pub fn new(terrain: &Terrain) -> Self {
        let data = terrain.data();
        Self { first_level: data.first_level.clone(), layout: data.layout.clone(), scenery: data.scenery.clone() }
    }

    /// The layout with all edits so far.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The level as it will be.
    pub fn level(&self) -> &Level {
        &self.scenery.level
    }

    /// Whether the default mesh has ground within `reach` metres of a point, if obstacles are left out of account.
    pub fn has_ground_near(&self, point: Vec3, reach: f32) -> bool {
        self.is_on(self.default_mesh(), point, reach) || self.scenery.has_added_ground_near(point, reach)
    }

    /// Adds or changes an obstacle.
    pub fn set_obstacle(&mut self, name: &Name, obstacle: Obstacle) {
        // A game may well set every obstacle in every frame, whether or not it has moved.
        if self.layout.obstacles.get(name) != Some(&obstacle) {
            self.layout.obstacles.insert(name.clone(), obstacle);
        }
    }

    /// Removes an obstacle.
    pub fn remove_obstacle(&mut self, name: &Name) {
        self.layout.obstacles.remove(name);
    }

    /// Adds or changes a link.
    ///
    /// # Errors
    /// When a door has that name, or an end has no ground near.
    pub fn set_link(&mut self, name: &Name, link: Link) -> Edited {
        if self.layout.doors.contains_key(name) {
            return Err(format!("the link `{name}` can't have the name of a door"));
        }
        for (what, end) in [("start", link.from), ("end", link.to)] {
            if !self.has_any_ground_near(end, Link::REACH) {
                return Err(format!("the link `{name}` has no ground within {} m of its {what} {end}", Link::REACH));
            }
        }
        self.layout.links.insert(name.clone(), link);
        Ok(())
    }

    /// Opens or closes a link.
    pub fn switch_link(&mut self, name: &Name, enabled: bool) {
        if let Some(link) = self.layout.links.get(name).copied().or_else(|| self.baked_link(name)) {
            self.layout.links.insert(name.clone(), Link { enabled, ..link });
        }
    }

    /// Removes a link.
    ///
    /// # Errors
    /// When it is a bake's.
    pub fn remove_link(&mut self, name: &Name) -> Edited {
        if self.baked_link(name).is_some() {
            return Err(format!("the link `{name}` was baked, so it can't be removed. Close it with `switch_link`"));
        }
        self.layout.links.remove(name);
        Ok(())
    }

    /// A drop or a jump of the level or of a chunk, by the name that it has on a stage.
    pub fn baked_link(&self, name: &str) -> Option<Link> {
        match name.rsplit_once('/') {
            Some((chunk, _)) => {
                self.layout.chunks.get(chunk)?.links(&chunk.into()).find(|(own, _)| *own == name).map(|(_, link)| link)
            }
            None => self.level().links().get(name.strip_prefix("jump ")?.parse::<usize>().ok()?).copied(),
        }
    }

    /// Adds or changes a door. That of a cell keeps its place and its size.
    ///
    /// # Errors
    /// When a link has that name, or the door stands in no doorway.
    pub fn set_door(&mut self, name: &Name, mut door: Door) -> Edited {
        if self.layout.links.contains_key(name) {
            return Err(format!("the door `{name}` can't have the name of a link"));
        }
        door.cell = self.layout.doors.get(name).and_then(Door::cell);
        let cell = door.cell;
        if cell.is_none() {
            self.check_doorway(&door).map_err(|cause| format!("the door `{name}` at {} {cause}", door.position))?;
        }
        self.layout.doors.insert(name.clone(), door);
        if let Some((grid, place)) = self.scenery.level.cells().zip(cell) {
            self.layout.fit_door(grid, place);
        }
        Ok(())
    }

    /// Opens, shuts or locks a door.
    pub fn set_door_state(&mut self, name: &Name, state: DoorState) {
        if let Some(door) = self.layout.doors.get_mut(name) {
            door.state = state;
        }
    }

    /// Removes a door.
    ///
    /// # Errors
    /// When it is a cell's.
    pub fn remove_door(&mut self, name: &Name) -> Edited {
        if let Some(place) = self.layout.doors.get(name).and_then(Door::cell) {
            return Err(format!("the door `{name}` is a cell's. Set the cell {place} to something else"));
        }
        self.layout.doors.remove(name);
        Ok(())
    }

    /// Changes a cell.
    ///
    /// # Errors
    /// When the level has no grid, or the cell is outside it.
    pub fn set_cell(&mut self, place: CellPos, cell: Cell) -> Edited {
        let level = self.scenery.level.clone();
        let grid = level
            .cells()
            .ok_or_else(|| format!("{} has no cells, because it wasn't made from a grid", level.name()))?;
        grid.check_cell(place)?;
        if cell == Cell::Door && self.layout.links.contains_key(&Door::name_at(place)) {
            return Err(format!("the cell {place} can't be a door while a link is named `{}`", Door::name_at(place)));
        }
        self.change(|layout| layout.set_cell(grid, place, cell));
        Ok(())
    }

    /// Adds or replaces a chunk.
    ///
    /// # Errors
    /// When it was baked for another size of agent, or overlaps or just misses the level or another chunk.
    pub fn set_chunk(&mut self, name: &Name, chunk: Chunk) -> Edited {
        self.check_fit(name, &chunk)?;
        if self.layout.chunks.get(name) != Some(&chunk) {
            self.forget_links_of(name);
            self.change(|layout| {
                layout.unloaded_chunks.remove(name);
                layout.chunks.insert(name.clone(), chunk);
            });
        }
        Ok(())
    }

    /// Removes a chunk.
    pub fn remove_chunk(&mut self, name: &Name) {
        self.forget_links_of(name);
        self.change(|layout| {
            layout.unloaded_chunks.remove(name);
            layout.chunks.remove(name);
        });
    }

    /// Removes all of a chunk but its own navmesh.
    pub fn unload_chunk(&mut self, name: &Name) {
        self.forget_links_of(name);
        self.change(|layout| {
            if let Some(chunk) = layout.chunks.remove(name) {
                layout.unloaded_chunks.insert(name.clone(), Chunk { level: chunk.level.without_triangles(), ..chunk });
            }
        });
    }

    /// Adds or replaces a navmesh.
    pub fn set_navmesh(&mut self, name: &Name, mesh: &NavMesh) {
        self.layout.meshes.insert(name.clone(), Arc::new(mesh.as_one_tile()));
    }

    /// Removes a navmesh. Removing the default one brings back the first level.
    pub fn remove_navmesh(&mut self, name: &Name) {
        self.layout.meshes.remove(name);
        if *name == Layout::DEFAULT_MESH && self.layout.level.is_some() {
            self.replace_level(None);
        }
    }

    /// Replaces the level, with its cells and its default mesh.
    ///
    /// # Errors
    /// When a chunk doesn't fit the new level.
    pub fn set_level(&mut self, level: Level) -> Edited {
        let mut new = self.clone();
        new.layout.meshes.remove(&Layout::DEFAULT_MESH);
        new.replace_level(Some(level));
        new.layout.chunks.iter().try_for_each(|(name, chunk)| new.check_fit(name, chunk))?;
        *self = new;
        Ok(())
    }

    /// Drops the game's changes to a chunk's own links, which would otherwise outlast it.
    fn forget_links_of(&mut self, name: &Name) {
        for (link, _) in self.layout.chunks.get(name).iter().flat_map(|chunk| chunk.links(name)) {
            self.layout.links.remove(&link);
        }
    }

    fn replace_level(&mut self, level: Option<Level>) {
        for number in 0..self.level().links().len() {
            self.layout.links.remove(&format!("jump {number}").into());
        }
        self.scenery = Scenery::new(level.clone().unwrap_or_else(|| self.first_level.clone()));
        self.layout.level = level;
        self.layout.cells = Default::default();
        self.layout.fit_to(&self.scenery.level);
        self.scenery.update(&Layout::default(), &self.layout);
    }

    /// Makes a change that the scenery has to follow.
    fn change(&mut self, change: impl FnOnce(&mut Layout)) {
        let old = self.layout.clone();
        change(&mut self.layout);
        self.scenery.update(&old, &self.layout);
    }

    fn default_mesh(&self) -> &NavMesh {
        self.layout.meshes.get(&Layout::DEFAULT_MESH).map_or(self.scenery.level.navmesh(), |mesh| mesh)
    }

    fn meshes(&self) -> impl Iterator<Item = &NavMesh> {
        std::iter::once(self.default_mesh()).chain(self.layout.meshes.values().map(|mesh| &**mesh))
    }

    /// Whether a point is near a mesh as that was made. On a grid only the cells count, since they may have changed.
    fn is_on(&self, mesh: &NavMesh, point: Vec3, reach: f32) -> bool {
        self.scenery.cells.is_none() && mesh.contains(point, reach)
    }

    fn has_any_ground_near(&self, point: Vec3, reach: f32) -> bool {
        self.meshes().any(|mesh| self.is_on(mesh, point, reach)) || self.scenery.has_added_ground_near(point, reach)
    }

    fn check_doorway(&self, door: &Door) -> Edited {
        let [front, back] = door.ends(self.default_mesh().agent_radius());
        if !self.has_any_ground_near(front, 0.5) || !self.has_any_ground_near(back, 0.5) {
            return Err("has no ground on one of its sides. With a yaw of 0, one walks through it along Z".to_owned());
        }
        let up = Vec3::Y * (door.height / 2.0).min(1.0);
        if !self.scenery.is_clear(front + up, back + up) {
            return Err("is in a wall. The level must have an open doorway there, with no leaf".to_owned());
        }
        let room = (back - front).normalize_or_zero() * (0.5 * self.default_mesh().agent_radius());
        if !self.scenery.is_clear(front - room + up, back + room + up) {
            return Err("faces a wall. With a yaw of 0, one walks through it along Z, and with 90 along X".to_owned());
        }
        Ok(())
    }

    fn check_fit(&self, name: &Name, chunk: &Chunk) -> Edited {
        let radius = chunk.agent_radius();
        let Some(mesh) = self.meshes().find(|mesh| mesh.agent_radius() == radius) else {
            let own = self.default_mesh().agent_radius();
            return Err(format!("the chunk `{name}` is for agents of radius {radius} m, and the level is for {own} m"));
        };
        let placed = PlacedMesh::of(chunk);
        if let Some(cause) = placed.misfit_with(&PlacedMesh::of_level(mesh, self.scenery.level.bounds())) {
            return Err(format!("the chunk `{name}` doesn't fit the level: it {cause}"));
        }
        for (other_name, other) in self.scenery.chunks_in(grown(chunk.rim(), MAX_SLIP)) {
            if other_name != name
                && other.agent_radius() == radius
                && let Some(cause) = placed.misfit_with(&PlacedMesh::of(other))
            {
                return Err(format!("the chunk `{name}` doesn't fit `{other_name}`: it {cause}"));
            }
        }
        Ok(())
    }
}
