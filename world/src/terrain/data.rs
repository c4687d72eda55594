//! What a terrain is made of, and how it follows a change of layout at a cost that depends only on that change.

use super::chunk::Chunk;
use super::history::TerrainHistory;
use super::layout::Layout;
use super::links::LinkIndex;
use super::scenery::Scenery;
use crate::buckets::{Rect, SpatialMap};
use crate::cells::{CellGrid, CellPos};
use crate::door::{Door, DoorState};
use crate::level::Level;
use crate::name::Name;
use crate::navmesh::{Ground, NavMesh, Placement, TileSource, ground_round};
use crate::obstacle::Obstacle;
use crate::shared_map::SharedMap;
use glam::{Vec3, Vec3Swizzles};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The width of a cell of the obstacles' index. Metres.
const INDEX_CELL: f32 = 8.0;

#[derive(Clone)]
pub(super) struct TerrainData {
    /// The level that the terrain began with, which its layout may have replaced.
    pub first_level: Level,
    pub layout: Layout,
    /// The doors that NPCs hold open.
    pub ajar: SharedMap<Name, ()>,
    pub scenery: Scenery,
    /// The obstacles, and the leaves of the doors that aren't open.
    pub obstacles: SpatialMap<Obstacle>,
    /// Those leaves again.
    door_leaves: SpatialMap<Obstacle>,
    /// How many of the obstacles and leaves block movement.
    carving_count: usize,
    pub links: LinkIndex,
    /// They are in order of agent radius.
    pub meshes: Vec<NamedMesh>,
    /// The meshes of the unloaded chunks that obstacles stand in, with those cut out.
    pub carved_chunks: SharedMap<Name, Arc<NavMesh>>,
    pub history: TerrainHistory,
    /// How many changes it has followed. Unlike the version, this counts those that leave the meshes as they were.
    pub update_count: u32,
}

#[derive(Clone)]
pub(super) struct NamedMesh {
    pub name: Name,
    /// The mesh with nothing carved, added or linked.
    pub base: Arc<NavMesh>,
    pub mesh: NavMesh,
}

/// What a change of layout means for the meshes.
#[derive(Default)]
struct Change<'a> {
    /// The obstacles that block movement and have come, and those that have gone. One that has moved is in both.
    added: Vec<Obstacle>,
    removed: Vec<Obstacle>,
    cells: Vec<CellPos>,
    /// The chunks that have come or gone.
    chunks: Vec<&'a Chunk>,
    /// The ground that has changed with cells and chunks, as the obstacles that would cover it.
    lost: Vec<Obstacle>,
}

/// What the tiles of one mesh are made from.
struct MeshSource<'a> {
    base: &'a NavMesh,
    scenery: &'a Scenery,
    obstacles: &'a SpatialMap<Obstacle>,
}

impl TileSource for MeshSource<'_> {
    fn add_ground(&self, ground: &mut Ground) {
        let radius = self.base.agent_radius();
        match &self.scenery.cells {
            Some(cells) => ground.add_cells(cells, radius),
            None => self.base.add_to(ground, Placement::default()),
        }
        for (_, chunk) in self.scenery.chunks_in(ground.area()) {
            if chunk.agent_radius() == radius {
                chunk.level.navmesh().add_to(ground, chunk.placement());
            }
        }
    }

    fn obstacles(&self, area: Rect) -> Vec<(Rect, &Obstacle)> {
        self.obstacles
            .entries_within(area)
            .filter(|(_, it)| it.blocks_movement)
            .map(|(bounds, it)| (*bounds, it))
            .collect()
    }
}

impl TerrainData {
    pub fn new(first_level: Level, mut layout: Layout, version: u64) -> Self {
        let level = layout.level.clone().unwrap_or_else(|| first_level.clone());
        layout.fit_to(&level);
        let mut bare = Layout::default();
        bare.level.clone_from(&layout.level);
        bare.meshes.clone_from(&layout.meshes);
        let mut data = Self {
            meshes: bare_meshes(&level, &layout),
            links: LinkIndex::default(),
            scenery: Scenery::new(level),
            first_level,
            layout: bare,
            ajar: SharedMap::default(),
            obstacles: SpatialMap::new(INDEX_CELL),
            door_leaves: SpatialMap::new(INDEX_CELL),
            carving_count: 0,
            carved_chunks: SharedMap::default(),
            history: TerrainHistory::default(),
            update_count: 0,
        };
        data.links.add_baked(&data.scenery.level);
        data.update(layout, SharedMap::default());
        data.history = TerrainHistory::starting_at(version);
        data
    }

    /// Follows a change to the layout and to the doors that are ajar. The level and the meshes must be the same.
    pub fn update(&mut self, layout: Layout, ajar: SharedMap<Name, ()>) {
        self.update_count = self.update_count.wrapping_add(1);
        let old = std::mem::replace(&mut self.layout, layout.clone());
        let old_ajar = std::mem::replace(&mut self.ajar, ajar.clone());
        let mut change = Change::default();
        for (_, old, new) in old.obstacles.differences(&layout.obstacles) {
            self.replace_obstacle(old.copied(), new.copied(), &mut change);
        }
        let has_unloaded_chunks = !(old.unloaded_chunks.is_empty() && layout.unloaded_chunks.is_empty());
        let changed_obstacles = has_unloaded_chunks.then(|| [&change.removed[..], &change.added].concat());
        let mut doors: Vec<&Name> = old.doors.differences(&layout.doors).into_iter().map(|(name, ..)| name).collect();
        doors.extend(old_ajar.differences(&ajar).into_iter().map(|(name, ..)| name));
        doors.sort_unstable();
        doors.dedup();
        for name in doors {
            let [old, new] = [(&old, &old_ajar), (&layout, &ajar)]
                .map(|(layout, ajar)| leaf(layout.doors.get(name)?, ajar.contains_key(name)));
            replace_in(&mut self.door_leaves, old, new);
            self.replace_obstacle(old, new, &mut change);
        }

        let old_cells = self.scenery.cells.clone();
        self.scenery.update(&old, &layout);
        if let Some((before, now)) = old_cells.as_ref().zip(self.scenery.cells.as_ref()) {
            change.cells.extend(old.cells.differences(&layout.cells).into_iter().map(|(place, ..)| *place));
            let is_lost = |place: &&CellPos| before.get(**place).is_walkable() && !now.get(**place).is_walkable();
            change.lost.extend(change.cells.iter().filter(is_lost).map(|place| cover_cell(now, *place)));
        }
        for (_, old, new) in old.chunks.differences(&layout.chunks) {
            let [old, new] = [old, new].map(|chunk| chunk.filter(|it| it.check().is_ok()));
            change.chunks.extend(old.into_iter().chain(new));
            // A new chunk may come to NPCs who wait for ground, and put that at another height or under a wall.
            change.lost.extend(old.into_iter().chain(new).map(cover_chunk));
        }

        let changed_links = self.links.update(&old, &layout);
        let has_carved = changed_obstacles.is_some_and(|changed| self.carve_unloaded_chunks(&old, &changed));
        if self.update_meshes(&change, &changed_links) || has_carved {
            change.lost.extend(change.added);
            self.history.advance(&change.lost, &change.removed);
        }
    }

    fn replace_obstacle(&mut self, old: Option<Obstacle>, new: Option<Obstacle>, change: &mut Change) {
        replace_in(&mut self.obstacles, old, new);
        let [old, new] = [old, new].map(|obstacle| obstacle.filter(|it| it.blocks_movement && it.check().is_ok()));
        if old.map(|it| it.sort_key()) != new.map(|it| it.sort_key()) {
            self.carving_count = self.carving_count + usize::from(new.is_some()) - usize::from(old.is_some());
            change.removed.extend(old);
            change.added.extend(new);
        }
    }

    /// Carves each chunk that has been unloaded since the `old` layout, and each unloaded one that these obstacles have come to
    /// or left. Returns whether there was one of the latter.
    fn carve_unloaded_chunks(&mut self, old: &Layout, changed: &[Obstacle]) -> bool {
        let widest = self.meshes.last().map_or(0.0, |last| last.mesh.agent_radius());
        let touched = changed.iter().flat_map(|it| self.scenery.unloaded.within(it.footprint_bounds(widest)));
        let mut names: BTreeSet<&Name> = touched.map(|entry| &entry.0).collect();
        let is_any_touched = !names.is_empty();
        names.extend(old.unloaded_chunks.differences(&self.layout.unloaded_chunks).into_iter().map(|(name, ..)| name));

        for name in names {
            let before = self.carved_chunks.get(name).cloned();
            self.carved_chunks.remove(name);
            let Some(chunk) = self.layout.unloaded_chunks.get(name).filter(|it| it.check().is_ok()) else { continue };
            let area = Obstacle::grown_for(chunk.rim(), chunk.agent_radius());
            // Doors are left out, because a dormant NPC opens those.
            let is_door = |it: &Obstacle| self.door_leaves.within(it.bounds()).any(|leaf| leaf == it);
            let others = self.obstacles.within(area).filter(|it| it.blocks_movement && !is_door(it));
            let local: Vec<Obstacle> = others.map(|it| chunk.obstacle_to_local(it)).collect();
            if local.is_empty() {
                continue;
            }
            let baked = chunk.level.navmesh();
            let carved = match before.filter(|_| old.unloaded_chunks.get(name) == Some(chunk)) {
                Some(before) => {
                    let changed: Vec<Obstacle> = changed.iter().map(|it| chunk.obstacle_to_local(it)).collect();
                    baked.carved_from(&before, &local, &changed)
                }
                None => baked.carved(&local),
            };
            self.carved_chunks.insert(name.clone(), Arc::new(carved));
        }
        is_any_touched
    }

    /// Returns whether any mesh has changed.
    fn update_meshes(&mut self, change: &Change, changed_links: &[Name]) -> bool {
        let obstacles = [&change.removed[..], &change.added].concat();
        let has_chunks = !self.layout.chunks.is_empty();
        let mut has_changed = false;
        for NamedMesh { base, mesh, .. } in &mut self.meshes {
            let radius = base.agent_radius();
            let mut ground: Vec<Rect> =
                change.chunks.iter().filter(|it| it.agent_radius() == radius).map(|it| it.rim()).collect();
            if let Some(cells) = &self.scenery.cells {
                ground.extend(change.cells.iter().map(|place| ground_round(cells, *place, radius)));
            }

            // A mesh that nothing changes is always its base itself, whatever has been done to it before.
            let was_one_tile = mesh.is_one_tile();
            let mut squares = Vec::new();
            if self.carving_count == 0 && !has_chunks && base.is_one_tile() {
                if !was_one_tile {
                    *mesh = NavMesh::clone(base);
                }
            } else if !ground.is_empty() || !obstacles.is_empty() || was_one_tile {
                let source = MeshSource { base, scenery: &self.scenery, obstacles: &self.obstacles };
                squares = mesh.update(&source, &ground, &obstacles);
                mesh.set_landmarks((!has_chunks).then_some(base));
            }

            let is_remade = was_one_tile != mesh.is_one_tile();
            let touched = if is_remade { self.links.names() } else { self.links.names_near(&squares, radius) };
            let names = touched.iter().chain(changed_links);
            let has_new_links = self.links.place(names, mesh, &self.layout, &self.scenery);
            has_changed |= is_remade || has_new_links || !squares.is_empty();
        }
        has_changed
    }
}

fn replace_in(index: &mut SpatialMap<Obstacle>, old: Option<Obstacle>, new: Option<Obstacle>) {
    if let Some(old) = old.filter(|it| it.check().is_ok()) {
        index.remove(old.bounds(), &old);
    }
    if let Some(new) = new.filter(|it| it.check().is_ok()) {
        index.insert(new.bounds(), new);
    }
}

/// The level's mesh and the layout's, with nothing done to them.
fn bare_meshes(level: &Level, layout: &Layout) -> Vec<NamedMesh> {
    let own = (!layout.meshes.contains_key(&Layout::DEFAULT_MESH)).then_some((Layout::DEFAULT_MESH, level.navmesh()));
    let named = |(name, mesh): (Name, &NavMesh)| {
        // Every mesh of a grid follows its cells, so a mesh that a game gives says only how wide its agents are.
        let mesh = match level.cells() {
            Some(_) if mesh.agent_radius() == level.navmesh().agent_radius() => level.navmesh().clone(),
            Some(cells) => NavMesh::of_cells(cells, mesh.agent_radius()),
            None => mesh.as_one_tile(),
        };
        NamedMesh { name, base: Arc::new(mesh.clone()), mesh }
    };
    let added = layout.meshes.iter().map(|(name, mesh)| (name.clone(), &**mesh));
    let mut meshes: Vec<NamedMesh> = own.into_iter().chain(added).map(named).collect();
    meshes.sort_by(|a, b| a.mesh.agent_radius().total_cmp(&b.mesh.agent_radius()));
    meshes
}

/// What a door puts in the way. One that an NPC holds open lets sight and sound through, but is still passed one at a time.
fn leaf(door: &Door, is_ajar: bool) -> Option<Obstacle> {
    (door.state != DoorState::Open).then(|| door.leaf().blocks_sight(!is_ajar).blocks_sound(!is_ajar))
}

fn cover_cell(cells: &CellGrid, place: CellPos) -> Obstacle {
    // The mesh keeps clear of a cell along each axis, which is farther than an obstacle's round corners do.
    let side = cells.metres_per_cell() + 0.7 * cells.radius();
    Obstacle::cuboid(cells.centre(place), [side, cells.storey_height() / 2.0, side])
}

fn cover_chunk(chunk: &Chunk) -> Obstacle {
    let [min, max] = chunk.rim();
    let [low, high] = chunk.bounds();
    let size = (max - min).extend(high.y - low.y + 1.0).xzy().min(Vec3::splat(10_000.0));
    Obstacle::cuboid(min.midpoint(max).extend(low.y).xzy(), size)
}
