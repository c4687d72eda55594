//! Chunks of an open world: each is baked on its own, and is on the stage for as long as its entity exists.

use crate::bake::StageConfig;
use crate::bake_task::BakeTask;
use crate::errors::ErrorReporter;
use crate::meshes::{LevelChunk, LevelMeshes};
use crate::stage::Greenroom;
use bevy_ecs::{entity::EntityHashMap, prelude::*};
use bevy_math::Vec3;
use bevy_transform::prelude::*;
use greenroom::nav::Chunk;
use greenroom::{Error, Geometry, Level, Name};
use std::collections::{BTreeMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

/// How many baked levels are kept that no chunk uses, in case their chunks come back.
const SPARE_LEVELS: usize = 32;
/// The names that the plugin gives chunks begin with this. It leaves the game's own chunks alone.
const PREFIX: &str = "Bevy's chunk at ";

#[derive(Resource, Default)]
pub(crate) struct Chunks {
    /// The hash of each chunk's triangles and area, or `None` if its meshes are unusable.
    keys: EntityHashMap<Option<u64>>,
    /// The levels by hash, the most recently wanted last. One that has failed to bake is `None`.
    levels: VecDeque<(u64, Option<Level>)>,
    waiting: VecDeque<(u64, Entity, Geometry, LevelChunk)>,
    work: Option<(u64, Entity, BakeTask<Level>)>,
    /// The chunks that the stage has refused. Each is tried again once it or another chunk has changed.
    refused: BTreeMap<Name, Chunk>,
}

impl Chunks {
    pub fn is_baking(&self) -> bool {
        self.work.is_some()
    }

    /// Notes a chunk's triangles, and has them baked unless the same ones have been.
    fn request(&mut self, entity: Entity, geometry: Geometry, chunk: &LevelChunk) -> u64 {
        let mut hasher = DefaultHasher::new();
        for (corners, material) in geometry.faces() {
            (corners.map(|corner| corner.to_array().map(f32::to_bits)), material).hash(&mut hasher);
        }
        chunk.area().map(|corner| corner.map(f32::to_bits)).hash(&mut hasher);
        let key = hasher.finish();
        let is_asked_for =
            self.waiting.iter().any(|it| it.0 == key) || self.work.as_ref().is_some_and(|it| it.0 == key);
        if let Some(at) = self.levels.iter().position(|(other, _)| *other == key) {
            let level = self.levels.remove(at);
            self.levels.extend(level);
        } else if !is_asked_for {
            self.waiting.push_back((key, entity, geometry, chunk.clone()));
        }
        key
    }

    /// Takes the result of the bake that has ended, and starts the next. One bake uses every core.
    fn advance(&mut self, config: &StageConfig, reporter: &mut ErrorReporter) {
        if let Some((key, entity, work)) = self.work.take_if(|(.., work)| work.is_finished()) {
            self.levels.push_back((key, reporter.check(entity, work.join())));
            let is_used = |key: u64| self.keys.values().any(|used| *used == Some(key));
            let mut spare = self.levels.iter().filter(|(key, _)| !is_used(*key)).count();
            self.levels.retain(|(key, _)| {
                let is_dropped = spare > SPARE_LEVELS && !is_used(*key);
                spare -= usize::from(is_dropped);
                !is_dropped
            });
        }
        if self.work.is_none()
            && let Some((key, entity, geometry, chunk)) = self.waiting.pop_front()
        {
            let mut settings = config.settings.clone();
            settings.chunk = Some(chunk.area().map(Into::into));
            self.work = reporter.check(entity, BakeTask::start(geometry, settings, Ok)).map(|work| (key, entity, work));
        }
    }

    fn level_of(&self, entity: Entity) -> Option<&Level> {
        let key = (*self.keys.get(&entity)?)?;
        self.levels.iter().find(|(other, _)| *other == key)?.1.as_ref()
    }
}

/// Bakes the chunks that are new, and makes the stage's chunks match Bevy's.
pub(crate) fn follow(
    config: Res<StageConfig>,
    greenroom: Res<Greenroom>,
    meshes: LevelMeshes,
    roots: Query<(Entity, Ref<LevelChunk>, &GlobalTransform)>,
    mut chunks: ResMut<Chunks>,
    mut reporter: ErrorReporter,
) {
    chunks.keys.retain(|entity, _| roots.get(*entity).is_ok_and(|(_, chunk, _)| !chunk.is_changed()));
    for (entity, chunk, _) in &roots {
        if !chunks.keys.contains_key(&entity) && meshes.missing_under(entity).is_none() {
            let key =
                meshes.chunk_geometry(entity, &mut reporter).map(|geometry| chunks.request(entity, geometry, &chunk));
            chunks.keys.insert(entity, key);
        }
    }
    chunks.advance(&config, &mut reporter);

    // A chunk is named after its place, which is the same in the next run, so that a save's chunks are known again.
    let name = |transform: &GlobalTransform| Name::from(format!("{PREFIX}{:.2}", transform.translation() + 0.0));
    let wanted: BTreeMap<Name, _> =
        roots.iter().map(|(entity, _, transform)| (name(transform), (entity, transform))).collect();
    let world = greenroom.snapshot();
    let placed = &world.terrain().layout().chunks;
    for name in placed.keys().filter(|name| name.starts_with(PREFIX) && !wanted.contains_key(*name)) {
        // The chunk has gone already if the stage is paused, and the snapshot is an old one.
        if greenroom.remove_chunk(name).is_ok() {
            chunks.refused.clear();
        }
    }
    chunks.refused.retain(|name, _| wanted.contains_key(name));
    for (name, (entity, transform)) in wanted {
        let Some(level) = chunks.level_of(entity) else { continue };
        let chunk = Chunk::new(level.clone()).at(transform.translation().to_array()).yaw(yaw_of(transform));
        if placed.get(&name) != Some(&chunk) && chunks.refused.get(&name) != Some(&chunk) {
            let result = check_upright(entity, transform).and_then(|()| greenroom.set_chunk(&name, chunk.clone()));
            if reporter.check(entity, result).is_none() {
                chunks.refused.insert(name, chunk);
            }
        }
    }
}

/// A transform's turn about Y, rounded to whole degrees.
fn yaw_of(transform: &GlobalTransform) -> f32 {
    let x = transform.affine().transform_vector3(Vec3::X);
    (-x.z).atan2(x.x).to_degrees().round() + 0.0
}

fn check_upright(entity: Entity, transform: &GlobalTransform) -> greenroom::Result<()> {
    let is_upright = transform.scale().abs_diff_eq(Vec3::ONE, 1e-4) && transform.up().abs_diff_eq(Vec3::Y, 1e-4);
    let cause = || format!("the `LevelChunk` {entity} is scaled or tilted. Scale or tilt its children instead");
    if is_upright { Ok(()) } else { Err(Error::Invalid(cause())) }
}
