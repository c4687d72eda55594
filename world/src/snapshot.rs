//! The world as every NPC reads it during one frame.

use crate::body::{Body, BodyKind};
use crate::grid::{Grid, cell_width};
use crate::id::EntityId;
use crate::level::Level;
use crate::ray::Ray;
use crate::terrain::Terrain;
use crate::world::World;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::ops::Deref;

/// A [`World`] frozen for one frame, with its terrain and a spatial index. It derefs to the world.
#[derive(Clone, Debug)]
pub struct Snapshot {
    world: World,
    terrain: Terrain,
    /// Every body that can be perceived.
    index: Grid<Entry>,
    /// The smart objects again, so that finding them doesn't mean going through a crowd.
    objects: Grid<Entry>,
    players: Vec<EntityId>,
    widest_radius: f32,
    scratch: Scratch,
}

/// A body's position and slot.
type Entry = (Vec3, u32);

/// The lists that the two grids are filled from. They are kept so that a refresh needn't allocate.
#[derive(Clone, Debug, Default)]
struct Scratch {
    /// Each body's entry, after the number of its cell.
    bodies: Vec<(u32, Entry)>,
    objects: Vec<Entry>,
}

impl Snapshot {
    /// Freezes a copy of `world`.
    pub fn new(terrain: impl Into<Terrain>, world: &World) -> Self {
        let terrain = terrain.into();
        let mut snapshot = Self {
            world: World::default(),
            terrain: terrain.clone(),
            index: Grid::default(),
            objects: Grid::default(),
            players: Vec::new(),
            widest_radius: 0.0,
            scratch: Scratch::default(),
        };
        snapshot.refresh(terrain, world);
        snapshot
    }

    /// Becomes a copy of `world`, without allocating once its buffers have grown.
    pub fn refresh(&mut self, terrain: Terrain, world: &World) {
        /// Smaller cells would only add rows to a query of typical sight range.
        const MIN_CELL: f32 = 4.0;
        self.terrain = terrain;
        let bounds = self.terrain.bounds().map(Vec3::xz);
        let shape = self.index.lay_out(bounds, cell_width(bounds, world.slot_count()).max(MIN_CELL));
        let Scratch { bodies, objects } = &mut self.scratch;
        let mut widest = 0.0;
        bodies.clear();
        objects.clear();
        self.players.clear();
        self.world.copy_from(world, |body| {
            let entry = (body.position, body.id.index() as u32);
            if body.size.radius > widest {
                widest = body.size.radius;
            }
            match body.kind {
                BodyKind::Controller => return,
                BodyKind::Player => self.players.push(body.id),
                _ => {}
            }
            bodies.push((shape.number(body.position.xz()), entry));
            if body.is_object {
                objects.push(entry);
            }
        });
        self.widest_radius = widest;
        self.index.fill(bodies.iter().copied());
        let shape = self.objects.lay_out(bounds, cell_width(bounds, objects.len()).max(MIN_CELL));
        self.objects.fill(objects.iter().map(|&entry| (shape.number(entry.0.xz()), entry)));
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

    /// The radius of the widest body. Metres.
    pub fn widest_radius(&self) -> f32 {
        self.widest_radius
    }

    /// The bodies whose feet are within `radius` metres of `centre`.
    ///
    /// The order is deterministic, but is neither by id nor by distance.
    #[inline]
    pub fn near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = &Body> {
        self.near_in(&self.index, centre, radius)
    }

    /// Every player, in id order.
    pub fn players(&self) -> impl Iterator<Item = &Body> {
        self.players.iter().filter_map(|&id| self.body(id))
    }

    /// Every smart object, in an order that is deterministic.
    pub fn objects(&self) -> impl Iterator<Item = &Body> {
        self.objects_near(Vec3::ZERO, 4.0 * crate::geometry::MAX_COORDINATE)
    }

    /// The smart objects whose feet are within `radius` metres of `centre`.
    pub fn objects_near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = &Body> {
        self.near_in(&self.objects, centre, radius)
    }

    #[inline]
    fn near_in<'a>(&'a self, index: &'a Grid<Entry>, centre: Vec3, radius: f32) -> impl Iterator<Item = &'a Body> {
        index
            .within([centre.xz() - radius, centre.xz() + radius])
            .filter(move |(position, _)| position.distance_squared(centre) <= radius * radius)
            .filter_map(|&(_, slot)| self.world.slot(slot as usize))
    }

    /// The nearest NPC for which `counts` holds and that `ray` meets within `range` metres and before any wall, with
    /// its distance.
    pub fn first_npc_along(&self, ray: Ray, range: f32, counts: impl Fn(EntityId) -> bool) -> Option<(EntityId, f32)> {
        let ray = Ray::new(ray.origin, ray.direction.try_normalize()?);
        let reach = self.terrain.cast(ray, range).unwrap_or(range);
        let from = ray.origin.xz();
        let to = (ray.origin + ray.direction * reach).xz();
        self.index
            .within([from.min(to) - self.widest_radius, from.max(to) + self.widest_radius])
            .filter_map(|&(_, slot)| self.world.slot(slot as usize))
            .filter(|body| body.kind == BodyKind::Npc)
            .filter_map(|body| Some((body.id, body.hit(ray).filter(|distance| *distance <= reach)?)))
            .filter(|&(npc, _)| counts(npc))
            .min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)))
    }
}

/// The methods of [`Snapshot`] that only Greenroom's own crates call.
pub trait SnapshotInternals {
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
    }
}

impl Deref for Snapshot {
    type Target = World;
    fn deref(&self) -> &World {
        &self.world
    }
}
