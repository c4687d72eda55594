//! The level, the content and the game's own code that these tests share.

use greenroom::*;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::sync::LazyLock;

pub const DT: f32 = 1.0 / 60.0;

pub static ROOM: LazyLock<Level> = LazyLock::new(|| Level::load(path("samples/room.obj")).unwrap());

pub fn path(file: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", file].iter().collect()
}

/// An action with state of its own: it counts its ticks, and shows the count as a fact when it gets there.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Count {
    pub to: u32,
    pub so_far: u32,
}

impl Default for Count {
    fn default() -> Self {
        Self { to: 30, so_far: 0 }
    }
}

impl Action for Count {
    const NAME: &str = "count";

    fn tick(&mut self, _: &mut Context) -> Status {
        self.so_far += 1;
        if self.so_far < self.to { Status::Running } else { Status::Succeeded }
    }
}

pub fn registry() -> Registry {
    let mut registry = Registry::standard();
    registry.action::<Count>();
    registry
}

/// The hamlet's content, with each of the `changes` made to its text.
pub fn sources(changes: &[(&str, &str)]) -> Sources {
    let text = std::fs::read_to_string(path("stored/v1/content/hamlet.toml")).unwrap();
    let text = changes.iter().fold(text, |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    Sources::default()
        .text("hamlet.toml", &text)
        .dialogue("chat.talk", std::fs::read(path("stored/v1/content/dialogue/chat.talk")).unwrap())
}

pub fn builder(sources: &Sources, registry: &Registry) -> StageBuilder {
    let content = Content::new(sources, registry).unwrap_or_else(|error| panic!("{error}"));
    Stage::builder(ROOM.clone(), content).budget(Budget::units(2000)).threads(1)
}

pub fn plain() -> StageBuilder {
    builder(&sources(&[]), &registry())
}

/// Adds `player`, `table`, `foreman-1` and eight peasants.
pub fn populate(stage: Stage) -> Stage {
    stage.add(Entity::player().named("player").at([0.0, 0.0, -12.0])).unwrap();
    stage.add(Entity::object("table").named("table")).unwrap();
    (0..8).for_each(|at| _ = stage.spawn(Npc::new("peasant").at([at as f32 * 3.0 - 10.0, 0.0, -4.0])).unwrap());
    stage.spawn(Npc::new("foreman")).unwrap();
    stage
}

/// The hamlet in the middle of a talk, a brawl, a meal, chores and a fright, with a crate down and a command waiting.
pub fn busy() -> Stage {
    busy_on(plain())
}

pub fn busy_on(builder: StageBuilder) -> Stage {
    let mut stage = populate(builder.build().unwrap());
    let [player, first, last] = ["player", "peasant-1", "peasant-8"].map(|name| stage.find(name).unwrap());
    stage.set_obstacle("crate", Obstacle::cuboid([9.0, 0.0, 9.0], [1.0; 3])).unwrap();
    run(&mut stage, 240);
    stage.talk(Talk::new(player, first)).unwrap();
    stage.raise(Occurrence::new("brawl").instigator(stage.find("peasant-4").unwrap())).unwrap();
    stage.order(stage.find("peasant-3").unwrap(), Count { to: 400, so_far: 0 }).unwrap();
    run(&mut stage, 20);
    stage.threaten(last, Threat::new(player, [0.0, 1.6, -12.0])).unwrap();
    stage.set_fact((first, last), "grudge", 2.0).unwrap();
    stage
}

/// Fails on any panic inside the stage.
pub fn run(stage: &mut Stage, frames: u32) -> Vec<Event> {
    let events: Vec<Event> = (0..frames).flat_map(|_| stage.step(DT).unwrap().events().to_vec()).collect();
    assert_eq!(events.iter().find(|it| matches!(it, Event::Fault { .. } | Event::ActorFault { .. })), None);
    events
}

/// The starts and ends of one NPC's actions, as `+name` and `-name outcome`.
pub fn action_log(events: &[Event], npc: EntityId) -> Vec<String> {
    let entries = events.iter().filter(|event| event.npc() == Some(npc)).map(|event| match event {
        Event::ActionStarted { action, .. } => Some(format!("+{action}")),
        Event::ActionEnded { action, outcome, .. } => Some(format!("-{action} {outcome:?}")),
        _ => None,
    });
    entries.flatten().collect()
}

/// The MessagePack in a save, a recording or a saved NPC. Format 1 didn't compress it.
pub fn plain_body(file: &[u8]) -> Vec<u8> {
    if file[16] == 1 { file[28..].to_vec() } else { lz4_flex::decompress_size_prepended(&file[28..]).unwrap() }
}
