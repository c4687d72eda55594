//! What the tests share: a field with one wall, and a few ways to drive it.

use greenroom::glam::{Vec3, vec3};
use greenroom::*;
use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;
use std::time::Duration;

pub const DT: f32 = 1.0 / 60.0;
/// How long a test waits for another thread before it fails.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A field 140 m square. A wall 3 m high stands from x = 20 to 30 at z = 0 to 0.5, and one 1.3 m high from x = -30 to
/// -20.
pub static FIELD: LazyLock<Level> = LazyLock::new(|| {
    let ground = Geometry::new("field").floor([-70.0, 0.0, -70.0], 140.0, 140.0);
    let walls = ground.block([20.0, 0.0, 0.0], [30.0, 3.0, 0.5]).block([-30.0, 0.0, 0.0], [-20.0, 1.3, 0.5]);
    Level::bake(walls, &BakeSettings::default()).unwrap()
});

/// A `statue` only perceives and flinches, and a `person` also has the standard tactics. Neither wanders.
pub const CAST: &str = r#"
    [archetypes.statue]
    faction = "townsfolk"
    tactics = "none"

    [archetypes.person]
    faction = "townsfolk"
    persona = "civilian"
"#;

pub struct Scene {
    pub stage: Stage,
    pub content: Content,
}

impl Scene {
    pub fn new() -> Self {
        Self::with(&Registry::standard(), "")
    }

    pub fn with(registry: &Registry, content: &str) -> Self {
        let sources = Sources::default().text("cast.toml", CAST).text("test.toml", content);
        Self::of(Content::new(&sources, registry).unwrap_or_else(|error| panic!("{error}")))
    }

    pub fn of(content: Content) -> Self {
        Self {
            stage: Stage::builder(FIELD.clone(), content.clone())
                .threads(2)
                .budget(Budget::units(2000))
                .build()
                .unwrap(),
            content,
        }
    }

    /// The usual cast and more, on another level, with every setting of the stage at its default.
    pub fn on(level: Level, content: &str) -> Self {
        let sources = Sources::default().text("cast.toml", CAST).text("test.toml", content);
        let content = Content::new(&sources, &Registry::standard()).unwrap();
        Self { stage: Stage::builder(level, content.clone()).build().unwrap(), content }
    }

    /// Goes on from a save of the stage as it is.
    pub fn save_and_load(&mut self) {
        let save = Save::from_bytes(&self.save().unwrap().to_bytes().unwrap()).unwrap();
        self.stage = Stage::builder(self.level().clone(), self.content.clone()).load(&save).unwrap();
    }

    /// How near the two nearest of these are to each other.
    pub fn closest(&self, npcs: &[EntityId]) -> f32 {
        let places: Vec<Vec3> = npcs.iter().map(|&npc| self.body(npc).position).collect();
        let from =
            |(at, place): (usize, &Vec3)| places[..at].iter().map(|other| other.distance(*place)).reduce(f32::min);
        places.iter().enumerate().filter_map(from).fold(f32::MAX, f32::min)
    }

    pub fn builder(&self) -> StageBuilder {
        Stage::builder(FIELD.clone(), self.content.clone()).budget(Budget::units(2000))
    }

    /// An NPC that faces +Z.
    pub fn npc(&self, archetype: &str, x: f32, z: f32) -> EntityId {
        self.spawn(Npc::new(archetype).at([x, 0.0, z])).unwrap()
    }

    pub fn player(&self, at: impl Into<Vec3>) -> EntityId {
        self.add(Entity::player().at(at)).unwrap()
    }

    pub fn gunman(&self, at: impl Into<Vec3>) -> EntityId {
        let player = self.player(at);
        self.set_fact(player, "weapon_drawn", true).unwrap();
        player
    }

    pub fn body(&self, id: EntityId) -> Body {
        *self.snapshot().body(id).unwrap()
    }

    pub fn tick(&mut self) -> Vec<Event> {
        self.step(DT).unwrap().events().to_vec()
    }

    pub fn run(&mut self, seconds: f32) -> Vec<Event> {
        (0..frames(seconds)).flat_map(|_| self.tick()).collect()
    }

    pub fn aim_at(&self, by: EntityId, npc: EntityId) -> Option<EntityId> {
        self.aim(by, Ray::through(self.body(by).eye(), self.body(npc).eye())).unwrap()
    }

    pub fn hold_aim(&mut self, by: EntityId, npc: EntityId, seconds: f32) -> Vec<Event> {
        let frame = |_| {
            self.aim_at(by, npc);
            self.tick()
        };
        (0..frames(seconds)).flat_map(frame).collect()
    }

    /// How many seconds pass until an event fits, if one does within `limit`.
    pub fn time_until(&mut self, limit: f32, fits: impl Fn(&Event) -> bool) -> Option<f32> {
        (1..=frames(limit)).find(|_| self.tick().iter().any(&fits)).map(|frames| frames as f32 * DT)
    }
}

impl Deref for Scene {
    type Target = Stage;
    fn deref(&self) -> &Stage {
        &self.stage
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }
}

fn frames(seconds: f32) -> u32 {
    (seconds / DT).round() as u32
}

/// A place on the ground, `degrees` round from +Z as seen from the origin.
pub fn bearing(degrees: f32, distance: f32) -> Vec3 {
    vec3(degrees.to_radians().sin(), 0.0, degrees.to_radians().cos()) * distance
}

pub fn reflexes(events: &[Event]) -> Vec<Reaction> {
    events
        .iter()
        .filter_map(|event| if let Event::Reflex(reaction) = event { Some(reaction.clone()) } else { None })
        .collect()
}

pub fn is_reflex(event: &Event) -> bool {
    matches!(event, Event::Reflex(_))
}

pub fn is_noticed(event: &Event) -> bool {
    matches!(event, Event::Noticed { .. })
}

/// Each start and end of an action, as `+name` and `-name outcome`.
pub fn action_log(events: &[Event]) -> Vec<String> {
    let entry = |event: &Event| match event {
        Event::ActionStarted { action, .. } => Some(format!("+{action}")),
        Event::ActionEnded { action, outcome, .. } => Some(format!("-{action} {outcome:?}")),
        _ => None,
    };
    events.iter().filter_map(entry).collect()
}

/// A message of the game's own.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Note(pub u32);

impl Message for Note {
    const NAME: &str = "note";
}

/// A scene whose NPCs run `handle` on a [`Note`], and the notes that they got through, in order.
pub fn post_office(
    handle: impl Fn(&mut Context, u32) + Send + Sync + 'static,
) -> (Scene, flume::Receiver<(EntityId, u32)>) {
    let (mut registry, (log, read)) = (Registry::standard(), flume::unbounded());
    registry.on_message(move |npc, _, Note(number)| {
        handle(npc, number);
        let _ = log.send((npc.id(), number));
    });
    (Scene::with(&registry, ""), read)
}
