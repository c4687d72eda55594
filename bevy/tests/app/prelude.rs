//! Greenroom's prelude beside Bevy's.

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_greenroom::greenroom::prelude::*;
use bevy_math::prelude::*;
use bevy_time::prelude::*;
use bevy_transform::prelude::*;

/// A name that two glob imports both have doesn't compile, so each of ours is used here.
#[derive(Resource)]
#[expect(dead_code, clippy::type_complexity, reason = "only the names matter")]
struct EveryName<A: Action>(
    (
        A,
        Address,
        BakeSettings,
        Budget,
        Content,
        fn(Context, Situation),
        EntityId,
        FactKey,
        Frame,
        Gait,
        Geometry,
        Level,
    ),
    (Link, Npc, Obstacle, Occurrence, Outcome, Ray, Registry, Save, Sources, fn(Stage), Status, Stimulus, Talk, Travel),
    (fn(App), AssetPlugin, Vec3, Time, Transform),
);

#[test]
fn both_preludes_can_be_imported_whole() {
    let mut app = App::new();
    let entity: Entity = app.world_mut().spawn(Name::new("ours would collide")).id();
    assert!(app.world().get::<Name>(entity).is_some() && Content::standard(&Registry::standard()).is_ok());
}
