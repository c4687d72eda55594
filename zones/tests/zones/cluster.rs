//! Zones side by side on a field, which take turns on the test's thread.

use crate::server::Server;
use greenroom::glam::Vec3;
use greenroom::*;
use greenroom_zones::{Zone, ZoneBuilder, ZoneEvent, ZoneMap};
use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub const DT: f32 = 1.0 / 60.0;
/// So long that a zone saves only when it starts.
pub const NEVER: Duration = Duration::from_secs(3600);

/// A field from x = -100 to 200 and from z = -50 to 50. Zone 1 ends at x = 0, and zone 2 at x = 100.
pub static FIELD: LazyLock<Level> = LazyLock::new(|| {
    Level::bake(Geometry::new("field").floor([-100.0, 0.0, -50.0], 300.0, 100.0), &BakeSettings::default()).unwrap()
});

const CAST: &str = "
    facts.purse = 0
    blackboard.friend = 'entity'
    archetypes.person = { faction = 'townsfolk', persona = 'civilian' }
";

pub fn content(more: &str) -> Content {
    Content::new(&Sources::default().text("cast.toml", CAST).text("test.toml", more), &Registry::standard()).unwrap()
}

pub fn map(zones: u32) -> ZoneMap {
    let west = |zone: u32| zone as f32 * 100.0 - 200.0;
    (1..=zones).fold(ZoneMap::new(), |map, zone| map.area(zone, [west(zone), -50.0], [west(zone + 1), 50.0]))
}

pub struct Process {
    pub zone: Zone,
    pub stage: Stage,
    pub events: Vec<Event>,
    pub zone_events: Vec<ZoneEvent>,
}

pub struct Cluster {
    pub nodes: BTreeMap<u32, Process>,
    pub server: Server,
    pub url: String,
    pub content: Content,
    pub zones: u32,
    pub save_every: Duration,
}

impl Cluster {
    /// Zones that have all met.
    pub fn new(zones: u32, more_content: &str) -> Self {
        let mut world = Self::unstarted(zones, more_content);
        world.start_all();
        world
    }

    pub fn unstarted(zones: u32, more_content: &str) -> Self {
        let server = Server::new();
        Self {
            nodes: BTreeMap::new(),
            url: server.url(),
            server,
            content: content(more_content),
            zones,
            save_every: NEVER,
        }
    }

    pub fn builder(&self, zone: u32) -> ZoneBuilder {
        Zone::builder(map(self.zones), zone).save_every(self.save_every)
    }

    pub fn stage_builder(&self) -> StageBuilder {
        Stage::builder(FIELD.clone(), self.content.clone())
    }

    /// Starts a process for a zone, and returns the one that it replaces.
    pub fn start(&mut self, number: u32) -> Option<Process> {
        let (zone, stage) = self.builder(number).join(&self.url, self.stage_builder()).unwrap();
        self.nodes.insert(number, Process { zone, stage, events: Vec::new(), zone_events: Vec::new() })
    }

    pub fn start_all(&mut self) {
        for zone in 1..=self.zones {
            self.start(zone);
        }
        self.meet();
    }

    pub fn crash(&mut self, zone: u32) {
        self.nodes.remove(&zone);
    }

    /// Plays until each zone has been saved, and has heard from its neighbours.
    pub fn meet(&mut self) {
        let is_ready = |node: &Process| {
            node.zone.neighbours().all(|it| it.is_present)
                && node.zone_events.iter().any(|it| matches!(it, ZoneEvent::Saved { .. }))
        };
        self.until("the zones meet", |world| world.nodes.values().all(is_ready));
    }

    pub fn stage(&self, zone: u32) -> &Stage {
        &self.nodes[&zone].stage
    }

    pub fn spawn(&self, zone: u32, archetype: &str, name: &str, x: f32, z: f32) -> EntityId {
        self.stage(zone).spawn(Npc::new(archetype).named(name).at([x, 0.0, z])).unwrap()
    }

    /// Runs one frame of each zone, and leaves the network some time.
    pub fn step(&mut self) {
        for node in self.nodes.values_mut() {
            node.step().unwrap();
        }
        std::thread::sleep(Duration::from_millis(2));
    }

    pub fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds / DT) as u32 {
            self.step();
        }
    }

    pub fn until(&mut self, what: &str, mut is_so: impl FnMut(&Self) -> bool) {
        let started = Instant::now();
        while !is_so(self) {
            let events = || self.nodes.values().map(|node| node.zone_events.iter().rev().take(8).collect::<Vec<_>>());
            assert!(
                started.elapsed().as_secs() < 60,
                "it never comes to this: {what}\n{:?}",
                events().collect::<Vec<_>>()
            );
            self.step();
        }
    }

    /// The zones that have an entity of this name.
    pub fn zones_with(&self, name: &str) -> Vec<u32> {
        self.nodes.iter().filter(|(_, node)| node.stage.find(name).is_ok()).map(|(zone, _)| *zone).collect()
    }

    pub fn until_in(&mut self, name: &str, zone: u32) -> EntityId {
        self.until(&format!("{name} is in zone {zone}"), |world| world.zones_with(name).contains(&zone));
        self.stage(zone).find(name).unwrap()
    }

    /// The body of this name on a zone's stage, whether or not it is a mirror.
    pub fn body(&self, zone: u32, name: &str) -> Option<Body> {
        let world = self.stage(zone).snapshot();
        world.bodies().find(|body| world.name_or_id(body.id) == name).copied()
    }

    /// Where an entity is, in the zone that has it.
    pub fn place(&self, name: &str) -> Option<Vec3> {
        Some(self.body(*self.zones_with(name).first()?, name)?.position)
    }

    pub fn has_told(&self, zone: u32, words: &str) -> bool {
        self.nodes[&zone].zone_events.iter().any(|event| event.to_string().contains(words))
    }

    /// How each order has ended, with the zone that said so.
    pub fn order_endings(&self) -> Vec<(u32, Outcome)> {
        let events = self.nodes.iter().flat_map(|(zone, node)| node.events.iter().map(move |event| (*zone, event)));
        events
            .filter_map(
                |(zone, event)| {
                    if let Event::OrderEnded { outcome, .. } = event { Some((zone, *outcome)) } else { None }
                },
            )
            .collect()
    }

    /// Ends the zones together.
    pub fn finish(&mut self) {
        let started = Instant::now();
        while !self.nodes.values().all(|node| node.zone.has_finished()) {
            assert!(started.elapsed().as_secs() < 60, "the zones don't finish");
            for node in self.nodes.values_mut() {
                node.zone_events.extend(node.zone.try_finish(&node.stage, &()).unwrap());
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Process {
    pub fn step(&mut self) -> greenroom_zones::Result<()> {
        let frame = self.stage.step(DT)?;
        self.events.extend_from_slice(frame.events());
        self.zone_events.extend(self.zone.sync(&self.stage, &frame)?);
        Ok(())
    }
}
