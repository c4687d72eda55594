//! The world as every NPC reads it during one frame.

mod active_index;
mod dormant_index;
#[cfg(test)]
mod tests;

use crate::body::{Body, BodyKind};
use crate::factions::FactionId;
use crate::grid::cell_width;
use crate::id::EntityId;
use crate::level::Level;
use crate::ray::Ray;
use crate::terrain::Terrain;
use crate::world::{SlotSet, World};
use active_index::{ActiveIndex, Entry};
use dormant_index::{DormantIndex, SparseGrid};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::ops::Deref;

/// A radius round the origin that takes in every body. Metres.
pub const EVERYWHERE: f32 = 4.0 * crate::geometry::MAX_COORDINATE;
/// Smaller cells would only add rows to a query of typical sight range. Metres.
const MIN_CELL: f32 = 4.0;
/// A ray may miss the edge of a dormant body that has a larger radius than this. Metres.
const WIDEST_DORMANT: f32 = 4.0;

/// A [`World`] frozen for one frame, with its terrain and a spatial index. It derefs to the world.
#[derive(Clone, Debug)]
pub struct Snapshot {
    world: World,
    terrain: Terrain,
    /// Every active body that can be perceived.
    index: ActiveIndex,
    /// The active smart objects again, so that finding them doesn't mean going through a crowd.
    objects: ActiveIndex,
    dormant: DormantIndex,
    players: Vec<EntityId>,
    widest_radius: f32,
    scratch: Scratch,
}

/// Lists that are kept so that a refresh needn't allocate.
#[derive(Clone, Debug, Default)]
struct Scratch {
    /// The slots to copy.
    slots: SlotSet,
    objects: Vec<Entry>,
}

impl Snapshot {
    /// Freezes a copy of `world`.
    pub fn new(terrain: impl Into<Terrain>, world: &World) -> Self {
        let terrain = terrain.into();
        let mut snapshot = Self {
            world: World::default(),
            terrain: terrain.clone(),
            index: ActiveIndex::default(),
            objects: ActiveIndex::default(),
            dormant: DormantIndex::default(),
            players: Vec::new(),
            widest_radius: 0.0,
            scratch: Scratch::default(),
        };
        snapshot.refresh(terrain, world);
        snapshot
    }

    /// Becomes a copy of `world`. If no body is dormant, that allocates nothing once its buffers have grown.
    pub fn refresh(&mut self, terrain: Terrain, world: &World) {
        self.world.clear_bodies();
        self.dormant = DormantIndex::default();
        self.scratch.slots.clear();
        for body in world.bodies().filter(|body| body.is_dormant) {
            self.scratch.slots.set(body.id.index(), true);
        }
        self.copy(terrain, world);
    }

    /// Copies the active bodies and the slots that are listed in the scratch space, and indexes them.
    fn copy(&mut self, terrain: Terrain, world: &World) {
        self.terrain = terrain;
        let bounds = self.terrain.bounds().map(Vec3::xz);
        self.index.lay_out(bounds, cell_width(bounds, world.slot_count()).max(MIN_CELL), world.active_count());
        let Scratch { slots, objects } = &mut self.scratch;
        let mut widest = 0.0;
        objects.clear();
        self.players.clear();
        self.world.copy_from(world, slots, |old, new| {
            self.dormant.replace(old, new);
            let Some(body) = new.filter(|body| !body.is_dormant) else { return };
            let entry = (body.position, body.id.index() as u32);
            if body.size.radius > widest {
                widest = body.size.radius;
            }
            match body.kind {
                BodyKind::Controller => return,
                BodyKind::Player => self.players.push(body.id),
                _ => {}
            }
            self.index.add(entry);
            if body.is_object {
                objects.push(entry);
            }
        });
        self.widest_radius = widest;
        self.index.finish();

        // The active objects may be a small part of all, and gathered in one corner of the level.
        let all_objects = objects.len() * world.slot_count() / world.active_count().max(1);
        let count = if self.dormant.bodies.is_empty() { objects.len() } else { all_objects };
        self.objects.lay_out(bounds, cell_width(bounds, count).max(MIN_CELL), objects.len());
        for &entry in &*objects {
            self.objects.add(entry);
        }
        self.objects.finish();
    }

    /// Begins the next frame, `dt` seconds on, for a world in which nothing else has changed.
    pub fn advance(&mut self, dt: f32) {
        self.world.advance(dt);
    }

    /// The level as it was baked, without anything that has changed in play.
    pub fn level(&self) -> &Level {
        self.terrain.level()
    }

    /// The level as it is now, with its chunks, cells, obstacles, doors and links.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The radius of the widest body that isn't dormant. Metres.
    pub fn widest_radius(&self) -> f32 {
        self.widest_radius
    }

    /// The bodies whose feet are within `radius` metres of `centre`.
    ///
    /// The order is deterministic, but is neither by id nor by distance.
    #[inline]
    pub fn near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = &Body> {
        self.active_near(centre, radius).chain(self.dormant_near(centre, radius))
    }

    /// Every player, in id order.
    pub fn players(&self) -> impl Iterator<Item = &Body> {
        self.players.iter().filter_map(|&id| self.body(id))
    }

    /// How many living NPCs a faction has.
    pub fn npc_count(&self, faction: FactionId) -> usize {
        let active = self.active_bodies().filter(|body| body.kind == BodyKind::Npc && body.faction == faction);
        active.count() + self.dormant.npcs_by_faction.get(&faction).unwrap_or(&0)
    }

    /// Every smart object, in an order that is deterministic.
    pub fn objects(&self) -> impl Iterator<Item = &Body> {
        self.objects_near(Vec3::ZERO, EVERYWHERE)
    }

    /// The smart objects whose feet are within `radius` metres of `centre`.
    pub fn objects_near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = &Body> {
        self.near_in(&self.objects, centre, radius).chain(self.dormant_in(&self.dormant.objects, centre, radius))
    }

    #[inline]
    fn near_in<'a>(&'a self, index: &'a ActiveIndex, centre: Vec3, radius: f32) -> impl Iterator<Item = &'a Body> {
        index
            .rows([centre.xz() - radius, centre.xz() + radius])
            .flatten()
            .filter(move |(position, _)| position.distance_squared(centre) <= radius * radius)
            .filter_map(|&(_, slot)| self.world.slot(slot as usize))
    }

    #[inline]
    fn dormant_in<'a>(&'a self, grid: &'a SparseGrid, centre: Vec3, radius: f32) -> impl Iterator<Item = &'a Body> {
        grid.within([centre.xz() - radius, centre.xz() + radius])
            .filter_map(|slot| self.world.slot(slot as usize))
            .filter(move |body| body.position.distance_squared(centre) <= radius * radius)
    }

    /// The nearest NPC for which `counts` holds and that `ray` meets within `range` metres and before any wall, with
    /// its distance.
    pub fn first_npc_along(&self, ray: Ray, range: f32, counts: impl Fn(EntityId) -> bool) -> Option<(EntityId, f32)> {
        let ray = Ray::new(ray.origin, ray.direction.try_normalize()?);
        let reach = self.terrain.cast(ray, range).unwrap_or(range);
        let from = ray.origin.xz();
        let to = (ray.origin + ray.direction * reach).xz();
        let round_ray = |margin: f32| [from.min(to) - margin, from.max(to) + margin];
        let active = self.index.rows(round_ray(self.widest_radius)).flatten().map(|&(_, slot)| slot);
        active
            .chain(self.dormant.bodies.within(round_ray(WIDEST_DORMANT)))
            .filter_map(|slot| self.world.slot(slot as usize))
            .filter(|body| body.kind == BodyKind::Npc)
            .filter_map(|body| Some((body.id, body.hit(ray).filter(|distance| *distance <= reach)?)))
            .filter(|&(npc, _)| counts(npc))
            .min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)))
    }
}

/// The methods of [`Snapshot`] that only Greenroom's own crates call.
pub trait SnapshotInternals {
    /// Like [`Snapshot::refresh`], but it reads only the dormant bodies that have changed. The world must have been copied
    /// into this snapshot and then into `last`, with its changes [cleared](crate::internal::WorldInternals::clear_changes)
    /// each time.
    fn catch_up(&mut self, last: &Snapshot, terrain: Terrain, world: &World);

    /// The part of [`Snapshot::near`] that isn't dormant.
    fn active_near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = &Body>;

    /// The part of [`Snapshot::near`] that is dormant.
    fn dormant_near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = &Body>;

    /// The smart objects that aren't dormant.
    fn active_objects(&self) -> impl Iterator<Item = &Body>;

    /// The dormant smart objects, in an order that begins this `share` of the way across the level.
    fn dormant_objects(&self, share: f32) -> impl Iterator<Item = &Body>;

    /// Exchanges the snapshot's world for a later one, without copying. The spatial index goes on finding bodies where
    /// they were.
    fn swap_world(&mut self, world: &mut World);

    /// Calls `visit` for the bodies [near](Snapshot::near) `centre` that are in a cone as seen from above, and for some
    /// that are just outside it. `cosine` is the cosine of half the cone's width.
    fn for_each_in_cone<'a>(
        &'a self,
        centre: Vec3,
        radius: f32,
        facing: Vec3,
        cosine: f32,
        visit: impl FnMut(&'a Body),
    );
}

impl SnapshotInternals for Snapshot {
    fn catch_up(&mut self, last: &Snapshot, terrain: Terrain, world: &World) {
        self.scratch.slots.copy_from(last.changed_slots());
        self.scratch.slots.add_all(world.changed_slots());
        self.copy(terrain, world);
    }

    #[inline]
    fn active_near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = &Body> {
        self.near_in(&self.index, centre, radius)
    }

    #[inline]
    fn dormant_near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = &Body> {
        self.dormant_in(&self.dormant.bodies, centre, radius)
    }

    fn active_objects(&self) -> impl Iterator<Item = &Body> {
        self.near_in(&self.objects, Vec3::ZERO, EVERYWHERE)
    }

    fn dormant_objects(&self, share: f32) -> impl Iterator<Item = &Body> {
        self.dormant.objects.starting_at(share).filter_map(|slot| self.world.slot(slot as usize))
    }

    fn swap_world(&mut self, world: &mut World) {
        std::mem::swap(&mut self.world, world);
    }

    #[inline]
    fn for_each_in_cone<'a>(
        &'a self,
        centre: Vec3,
        radius: f32,
        facing: Vec3,
        cosine: f32,
        mut visit: impl FnMut(&'a Body),
    ) {
        const BATCH: usize = 64;
        // A cone that is wider than a half takes in what is straight above, whatever its bearing.
        let facing = facing.xz();
        let cosine = if cosine > 0.01 { cosine - 0.01 } else { -2.0 };
        let sine = (1.0 - cosine * cosine).max(0.0).sqrt();
        // How far the cone reaches along one axis, given the parts of `facing` along and across that axis.
        let reach = |along: f32, across: f32| {
            if along >= cosine { radius } else { radius * (along * cosine + across.abs() * sine).max(0.0) }
        };
        let extent = |sign: f32| Vec2::new(reach(sign * facing.x, facing.y), reach(sign * facing.y, facing.x));
        let mut found = [0; BATCH];
        let mut len = 0;
        let mut flush = |slots: &[u32]| {
            for body in slots.iter().filter_map(|&slot| self.world.slot(slot as usize)) {
                visit(body);
            }
        };
        for row in self.index.rows([centre.xz() - extent(-1.0), centre.xz() + extent(1.0)]) {
            for &(position, slot) in row {
                let offset = position - centre;
                let ahead = offset.xz().dot(facing);
                let is_in_cone = ahead * ahead.abs() >= cosine * cosine.abs() * offset.xz().length_squared();
                // Which bodies are in the cone is too hard to predict to be worth a branch.
                found[len] = slot;
                len += usize::from(is_in_cone & (offset.length_squared() <= radius * radius));
                if len == BATCH {
                    flush(&found);
                    len = 0;
                }
            }
        }
        flush(&found[..len]);
        if !self.dormant.bodies.is_empty() {
            self.dormant_near(centre, radius).for_each(visit);
        }
    }
}

impl Deref for Snapshot {
    type Target = World;
    fn deref(&self) -> &World {
        &self.world
    }
}
