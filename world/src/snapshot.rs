use crate::grid::{Grid, cell_width};
use crate::{Body, BodyKind, EntityId, Level, Ray, Terrain, World};
use glam::{Vec3, Vec3Swizzles};
use std::ops::Deref;

/// A [`World`] frozen for one frame, with its terrain and a spatial index. It derefs to the world.
#[derive(Clone, Debug)]
pub struct Snapshot {
    world: World,
    terrain: Terrain,
    index: Grid<(Vec3, u32)>,
    /// Smart objects again, so that finding them doesn't mean going through a crowd.
    objects: Grid<(Vec3, u32)>,
    widest_radius: f32,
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
            widest_radius: 0.0,
        };
        snapshot.refresh(terrain, world);
        snapshot
    }

    /// Becomes a copy of `world`, without allocating once its buffers have grown.
    pub fn refresh(&mut self, terrain: Terrain, world: &World) {
        /// Smaller cells would only add rows to a query of typical sight range.
        const MIN_CELL: f32 = 4.0;
        self.terrain = terrain;
        self.world.copy_from(world);
        self.widest_radius = world.bodies().map(|body| body.size.radius).fold(0.0, f32::max);
        let bounds = self.level().bounds().map(Vec3::xz);
        let present = world.bodies().filter(|body| body.kind != BodyKind::Controller);
        let entry = |body: &Body| ([body.position.xz(); 2], (body.position, body.id.index() as u32));
        self.index.rebuild(bounds, cell_width(bounds, world.slots()).max(MIN_CELL), present.clone().map(entry));
        let objects = present.filter(|body| body.is_object);
        self.objects.rebuild(bounds, cell_width(bounds, objects.clone().count()).max(MIN_CELL), objects.map(entry));
    }

    /// Begins the next frame, `dt` seconds on, for a world in which nothing else has changed.
    pub fn advance(&mut self, dt: f32) {
        self.world.advance(dt);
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
