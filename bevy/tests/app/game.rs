//! A headless game with a floor.

use bevy_app::{App, Last, TaskPoolPlugin};
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_greenroom::greenroom::{Budget, Content, EntityId, Event, Registry, Sources};
use bevy_greenroom::{Greenroom, GreenroomPlugin, LevelMesh, StageError, StageEvent};
use bevy_math::{Vec3, primitives::Cuboid};
use bevy_mesh::{Mesh, Mesh3d};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use std::time::{Duration, Instant};

pub const STATUE: &str = "[archetypes.statue]\nextends = 'civilian'\nbrain = { action = 'wait', seconds = 1000 }\n";

#[derive(Resource, Default)]
struct Heard {
    events: Vec<StageEvent>,
    errors: Vec<(Option<Entity>, String)>,
}

pub struct Game(pub App);

pub fn content(text: &str) -> Content {
    Content::new(&Sources::default().text("game.toml", &format!("{text}\n{STATUE}")), &Registry::standard()).unwrap()
}

pub fn plugin(content: Content) -> GreenroomPlugin {
    GreenroomPlugin::new(content).stage(|builder| builder.budget(Budget::off()).build())
}

impl Game {
    pub fn empty(plugin: GreenroomPlugin) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
            .init_resource::<Assets<Mesh>>()
            .init_resource::<Heard>()
            .add_systems(Last, listen);
        Self(app)
    }

    /// Starts a game on a floor of 40 m by 40 m, whose top is at a height of 0.
    pub fn new(content: Content) -> Self {
        let mut game = Self::empty(plugin(content));
        game.block([0.0, -0.5, 0.0], [40.0, 1.0, 40.0]);
        game.bake();
        assert_eq!(game.errors(), []);
        game
    }

    pub fn mesh(&mut self, mesh: impl Into<Mesh>) -> Mesh3d {
        Mesh3d(self.0.world_mut().resource_mut::<Assets<Mesh>>().add(mesh))
    }

    pub fn block(&mut self, centre: [f32; 3], size: [f32; 3]) -> Entity {
        let mesh = self.mesh(Cuboid::from_size(size.into()));
        self.spawn(centre, (LevelMesh::default(), mesh))
    }

    /// Updates the app until there is a stage or an error.
    pub fn bake(&mut self) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !self.has_stage() && self.0.world().resource::<Heard>().errors.is_empty() {
            assert!(Instant::now() < deadline, "baking never ended");
            self.0.update();
            std::thread::yield_now();
        }
    }

    pub fn has_stage(&self) -> bool {
        self.0.world().contains_resource::<Greenroom>()
    }

    pub fn spawn(&mut self, position: [f32; 3], bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn((bundle, Transform::from_translation(position.into()))).id()
    }

    pub fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component>(&self, entity: Entity) -> Option<&C> {
        self.0.world().get(entity)
    }

    pub fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.0.update());
    }

    pub fn stage(&self) -> &Greenroom {
        self.0.world().resource()
    }

    pub fn id(&self, entity: Entity) -> EntityId {
        self.stage().id(entity).unwrap()
    }

    pub fn position(&self, entity: Entity) -> Vec3 {
        self.get::<GlobalTransform>(entity).unwrap().translation()
    }

    pub fn position_on_stage(&self, entity: Entity) -> Vec3 {
        self.stage().snapshot().body(self.id(entity)).unwrap().position.to_array().into()
    }

    /// Returns one entity's events since the last call.
    pub fn events(&mut self, entity: Entity) -> Vec<Event> {
        let all = std::mem::take(&mut self.0.world_mut().resource_mut::<Heard>().events);
        all.into_iter().filter(|it| it.entity == Some(entity)).map(|it| it.event).collect()
    }

    pub fn errors(&mut self) -> Vec<(Option<Entity>, String)> {
        std::mem::take(&mut self.0.world_mut().resource_mut::<Heard>().errors)
    }
}

fn listen(mut events: MessageReader<StageEvent>, mut errors: MessageReader<StageError>, mut heard: ResMut<Heard>) {
    heard.events.extend(events.read().cloned());
    heard.errors.extend(errors.read().map(|it| (it.entity, it.error.to_string())));
}

/// The navmesh lies up to a cell above the floor.
#[track_caller]
pub fn assert_near(actual: Vec3, expected: [f32; 3]) {
    assert!(actual.distance(expected.into()) < 0.3, "{actual} is not near {expected:?}");
}
