use crate::grid::{Grid, cell_width};
use crate::{Body, BodyKind, EntityId, Level, Ray, Terrain, World};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::ops::Deref;

/// A [`World`] frozen for one frame, with its terrain and a spatial index. It derefs to the world.
#[derive(Clone, Debug)]
pub struct Snapshot {
    world: World,
    terrain: Terrain,
    index: Grid<(Vec3, u32)>,
    /// Smart objects again, so that finding them doesn't mean going through a crowd.
    objects: Grid<(Vec3, u32)>,
    players: Vec<EntityId>,
    widest_radius: f32,
    /// What the two grids were filled from. It is kept for its memory.
    entries: (Vec<(u32, Entry)>, Vec<Entry>),
}

/// A body's position and slot.
type Entry = (Vec3, u32);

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
            entries: Default::default(),
        };
        snapshot.refresh(terrain, world);
        snapshot
    }

    /// Becomes a copy of `world`, without allocating once its buffers have grown.
    pub fn refresh(&mut self, terrain: Terrain, world: &World) {
        /// Smaller cells would only add rows to a query of typical sight range.
        const MIN_CELL: f32 = 4.0;
        self.terrain = terrain;
        let bounds = self.level().bounds().map(Vec3::xz);
        let shape = self.index.lay_out(bounds, cell_width(bounds, world.slots()).max(MIN_CELL));
        let ((bodies, objects), mut widest) = (&mut self.entries, 0.0);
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

    /// Exchanges its world for a later one, in no time. Its spatial index goes on finding bodies where they were.
    #[doc(hidden)]
    pub fn swap_world(&mut self, world: &mut World) {
        std::mem::swap(&mut self.world, world);
    }

    /// The level as it was baked, without obstacles.
    pub fn level(&self) -> &Level {
        self.terrain.level()
    }

    /// The level with its obstacles, links and further navmeshes.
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

    /// Calls `visit` for those of the bodies [near](Self::near) `centre` that are in a cone as seen from above, and for
    /// some more. `cosine` is that of half its width.
    #[doc(hidden)]
    #[inline]
    pub fn scan<'a>(&'a self, centre: Vec3, radius: f32, facing: Vec3, cosine: f32, mut visit: impl FnMut(&'a Body)) {
        const BATCH: usize = 64;
        // A cone that is wider than a half takes in what is straight above, whatever its bearing.
        let (facing, cosine) = (facing.xz(), if cosine > 0.01 { cosine - 0.01 } else { -2.0 });
        let sine = (1.0 - cosine * cosine).max(0.0).sqrt();
        let reach = |along: f32, across: f32| {
            if along >= cosine { radius } else { radius * (along * cosine + across.abs() * sine).max(0.0) }
        };
        let extent = |sign: f32| Vec2::new(reach(sign * facing.x, facing.y), reach(sign * facing.y, facing.x));
        let (mut found, mut len) = ([0; BATCH], 0);
        let mut flush =
            |found: &[u32]| found.iter().filter_map(|&it| self.world.slot(it as usize)).for_each(&mut visit);
        for row in self.index.rows([centre.xz() - extent(-1.0), centre.xz() + extent(1.0)]) {
            for &(position, slot) in row {
                let offset = position - centre;
                let ahead = offset.xz().dot(facing);
                let is_in_cone = ahead * ahead.abs() >= cosine * cosine.abs() * offset.xz().length_squared();
                // Who is in it is too hard to predict to be worth a branch.
                found[len] = slot;
                len += usize::from(is_in_cone & (offset.length_squared() <= radius * radius));
                if len == BATCH {
                    flush(&found[..std::mem::take(&mut len)]);
                }
            }
        }
        flush(&found[..len]);
    }

    /// Every player, in id order.
    pub fn players(&self) -> impl Iterator<Item = &Body> {
        self.players.iter().filter_map(|&id| self.body(id))
    }

    /// Every smart object, in an order that is deterministic.
    pub fn objects(&self) -> impl Iterator<Item = &Body> {
        self.objects_near(Vec3::ZERO, 4.0 * crate::MAX_COORDINATE)
    }

    /// The smart objects whose feet are within `radius` metres of `centre`.
    pub fn objects_near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = &Body> {
        self.near_in(&self.objects, centre, radius)
    }

    #[inline]
    fn near_in<'a>(
        &'a self,
        index: &'a Grid<(Vec3, u32)>,
        centre: Vec3,
        radius: f32,
    ) -> impl Iterator<Item = &'a Body> {
        index
            .within([centre.xz() - radius, centre.xz() + radius])
            .filter(move |(position, _)| position.distance_squared(centre) <= radius * radius)
            .filter_map(|&(_, slot)| self.world.slot(slot as usize))
    }

    /// The nearest NPC that `counts` and that `ray` meets within `range` metres and before any
    /// wall, with its distance.
    pub fn first_npc_along(&self, ray: Ray, range: f32, counts: impl Fn(EntityId) -> bool) -> Option<(EntityId, f32)> {
        let ray = Ray::new(ray.origin, ray.direction.try_normalize()?);
        let reach = self.terrain.cast(ray, range).unwrap_or(range);
        let (from, to) = (ray.origin.xz(), (ray.origin + ray.direction * reach).xz());
        self.index
            .within([from.min(to) - self.widest_radius, from.max(to) + self.widest_radius])
            .filter_map(|&(_, slot)| self.world.slot(slot as usize))
            .filter(|body| body.kind == BodyKind::Npc)
            .filter_map(|body| Some((body.id, body.hit(ray).filter(|distance| *distance <= reach)?)))
            .filter(|&(npc, _)| counts(npc))
            .min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)))
    }
}

impl Deref for Snapshot {
    type Target = World;
    fn deref(&self) -> &World {
        &self.world
    }
}
