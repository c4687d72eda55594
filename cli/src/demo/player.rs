//! The demo's player, whom the page's keys and pointer move.

use super::collision::{enters_shut_door, step_among_npcs};
use greenroom_agents::{Error, Result, Stage};
use greenroom_mind::{Address, Stimulus};
use greenroom_scenarios::DT;
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use greenroom_world::{Body, BodyKind, DoorState, EntityId, FactKey, Obstacle, Ray, Size, Snapshot, Subject, facts};
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::{Duration, Instant};

/// How fast the player walks, sprints and creeps. Metres a second.
const WALK_SPEED: f32 = 3.0;
const SPRINT_SPEED: f32 = 6.5;
const CROUCH_SPEED: f32 = 1.5;
/// How near a door or a lamp must be to be used. Metres.
const REACH: f32 = 2.5;
/// The fact that switches the built-in games' lamps.
const LIT: &str = "lit";
/// How far footsteps and a shout carry. Metres.
const FOOTSTEP_RADIUS: f32 = 7.0;
const SHOUT_RADIUS: f32 = 22.0;
/// The number of frames between two footsteps of a sprint.
const FOOTSTEP_FRAMES: u64 = 24;
/// How long the sword stays out after an aim, which gives the town time to answer. Seconds.
const SHEATHE_AFTER: f32 = 5.0;
/// A crate of this size in the middle of a doorway leaves no way past. Metres.
const CRATE_SIZE: Vec3 = Vec3::new(1.5, 1.5, 1.5);
const MAX_CRATES: u32 = 32;
/// Keys count as released after this long. The page keeps repeating what is held, so if it falls silent it has been
/// closed.
const INPUT_TIMEOUT: Duration = Duration::from_secs(2);

/// The keys and buttons that are down.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct HeldInput {
    walk: Vec2,
    sprint: bool,
    aim: bool,
    /// Where the pointer is on the map, as X and Z.
    pointer: Vec2,
}

#[derive(Clone)]
pub struct Player {
    id: EntityId,
    position: Vec3,
    is_crouching: bool,
    hold: HeldInput,
    held_since: Instant,
    /// Seconds until the sword is put away.
    drawn_for: f32,
    /// The number in the name of the last crate that was dropped.
    crates: u32,
}

impl Player {
    pub fn new(id: EntityId) -> Self {
        Self {
            id,
            position: Vec3::ZERO,
            is_crouching: false,
            hold: HeldInput::default(),
            held_since: Instant::now(),
            drawn_for: 0.0,
            crates: 0,
        }
    }

    pub fn id(&self) -> EntityId {
        self.id
    }

    pub fn is_dead(&self, stage: &Stage) -> bool {
        stage.snapshot().body(self.id).is_none_or(|body| body.kind == BodyKind::Corpse)
    }

    pub fn hold(&mut self, hold: HeldInput) {
        if hold.walk.is_finite() && hold.pointer.abs().max_element() < 1e6 {
            self.hold = hold;
            self.held_since = Instant::now();
        }
    }

    /// Returns what the page shows of the player.
    pub fn screen(&self, stage: &Stage) -> Value {
        let world = stage.snapshot();
        let content = stage.content();
        let money = |subject: Subject, name: &str| {
            let default = content.behaviour().fact_default(name).ok()?;
            Some(world.value(subject, FactKey::new(name)).unwrap_or(default).label(&world))
        };
        json!({
            "name": world.name_or_id(self.id),
            "aiming": self.hold.aim,
            "drawn": self.drawn_for > 0.0,
            "crouching": self.is_crouching,
            "dead": self.is_dead(stage),
            "health": world.fact(self.id, facts::HEALTH),
            "purse": money(self.id.into(), "purse"),
            "room": money(Subject::World, "room_price"),
            "ale": money(Subject::World, "ale_price"),
        })
    }

    /// Applies one frame of whatever is held.
    pub fn act(&mut self, stage: &Stage) -> Result<()> {
        if self.held_since.elapsed() > INPUT_TIMEOUT {
            self.hold = HeldInput { pointer: self.hold.pointer, ..HeldInput::default() };
        }
        let world = stage.snapshot();
        let Some(body) = world.body(self.id).filter(|body| body.kind == BodyKind::Player) else { return Ok(()) };
        // The inspector may have put the player elsewhere.
        self.position = body.position;
        let HeldInput { walk, aim, .. } = self.hold;
        let sprint = self.hold.sprint && !self.is_crouching;
        let direction = walk.normalize_or_zero().extend(0.0).xzy();
        let speed = match (self.is_crouching, sprint) {
            (true, _) => CROUCH_SPEED,
            (false, true) => SPRINT_SPEED,
            (false, false) => WALK_SPEED,
        };
        self.walk(direction * speed * DT, &world);
        if self.position != body.position || aim || direction != Vec3::ZERO {
            stage.set_pose(self.id, self.position, if aim { self.pointed() - self.position } else { direction })?;
        }
        if sprint && direction != Vec3::ZERO && world.frame().is_multiple_of(FOOTSTEP_FRAMES) {
            self.make_noise(FOOTSTEP_RADIUS, stage)?;
        }
        let was_drawn = self.drawn_for > 0.0;
        self.drawn_for = if aim { SHEATHE_AFTER } else { self.drawn_for - DT };
        if was_drawn != (self.drawn_for > 0.0) {
            stage.set_fact(self.id, "weapon_drawn", !was_drawn)?;
        }
        if aim { self.aim(stage) } else { Ok(()) }
    }

    fn walk(&mut self, step: Vec3, world: &Snapshot) {
        let mesh = world.terrain().navmesh_for(Size::STANDING.radius);
        let Some(from) = mesh.nearest(self.position, 2.0) else { return };
        let step = step_among_npcs(from.position(), step, world);
        let to = mesh.slide(from, from.position() + step, u16::MAX).position();
        if to.distance(self.position) > 1e-4 && !enters_shut_door(self.position, to, world) {
            self.position = to;
        }
    }

    pub fn crouch_or_stand(&mut self, stage: &Stage) -> Result<()> {
        self.is_crouching = !self.is_crouching;
        stage.set_size(self.id, if self.is_crouching { Size::CROUCHING } else { Size::STANDING })
    }

    /// Opens or shuts the nearest door, or switches the nearest lamp.
    pub fn use_nearest(&self, stage: &Stage) -> Result<()> {
        let world = stage.snapshot();
        let terrain = world.terrain();
        let distance = |position: Vec3| position.distance(self.position);
        let doors = terrain.layout().doors.iter().filter(|(_, door)| distance(door.position) < REACH);
        let door = doors.min_by(|a, b| distance(a.1.position).total_cmp(&distance(b.1.position)));
        let is_lamp =
            |body: &&Body| world.value(body.id, facts::SMART_OBJECT).is_some_and(|kind| kind.label(&world) == "lamp");
        let lamp = world.near(self.position + Vec3::Y, REACH).find(is_lamp);
        match (door, lamp) {
            (_, Some(lamp)) if door.is_none_or(|(_, door)| distance(lamp.position) < distance(door.position)) => {
                let is_off = world.value(lamp.id, FactKey::new(LIT)) == Some(&false.into());
                stage.set_fact(lamp.id, LIT, is_off)
            }
            (Some((name, _)), _) if terrain.is_door_open(name) => stage.set_door_state(name.clone(), DoorState::Shut),
            (Some((_, door)), _) if door.state == DoorState::Locked => {
                Err(Error::Invalid("The door is locked.".to_owned()))
            }
            (Some((name, _)), _) => stage.set_door_state(name.clone(), DoorState::Open),
            _ => Err(Error::Invalid("No door or lamp is near enough.".to_owned())),
        }
    }

    /// Shoots at the pointer, which can be heard. Returns the NPC that is hit.
    pub fn attack(&self, stage: &Stage) -> Result<Option<EntityId>> {
        self.shout(stage)?;
        let world = stage.snapshot();
        let eye = world.body(self.id).map_or(self.position, Body::eye);
        Ok(self.npc_at_pointer(&world).filter(|npc| world.terrain().is_clear(eye, npc.eye())).map(|npc| npc.id))
    }

    pub fn shout(&self, stage: &Stage) -> Result<()> {
        self.make_noise(SHOUT_RADIUS, stage)
    }

    /// Drops a crate towards the pointer, or picks up the crate that is there.
    pub fn use_crate(&mut self, stage: &Stage) -> Result<()> {
        let world = stage.snapshot();
        let reach = (self.pointed() - self.position).clamp_length(1.8, 5.0);
        let mesh = world.level().navmesh();
        let wanted = self.position + if reach.is_finite() { reach } else { Vec3::Z * 1.8 };
        // The crate lands on the floor that the player could walk to, which may be up the stairs.
        let place = mesh.nearest(self.position, 2.0).map_or(wanted, |from| mesh.walk(from, wanted).position());
        let mut crates =
            world.terrain().layout().obstacles.iter().filter(|(name, _)| name.starts_with("dropped-crate"));
        if let Some((name, _)) = crates.find(|(_, it)| it.position.distance(place) < CRATE_SIZE.x) {
            return stage.remove_obstacle(name);
        }
        self.crates = self.crates % MAX_CRATES + 1;
        stage.set_obstacle(format!("dropped-crate-{}", self.crates), Obstacle::cuboid(place, CRATE_SIZE))
    }

    /// A pointer that is near an NPC counts as on it.
    fn npc_at_pointer<'a>(&self, world: &'a Snapshot) -> Option<&'a Body> {
        let pointed = self.pointed();
        let near = world.near(pointed, 1.5).filter(|body| body.kind == BodyKind::Npc);
        near.min_by(|a, b| a.position.distance(pointed).total_cmp(&b.position.distance(pointed)))
    }

    fn aim(&self, stage: &Stage) -> Result<()> {
        let up = Vec3::Y * Size::STANDING.eye_height;
        let target = self.npc_at_pointer(&stage.snapshot()).map_or(self.pointed(), |npc| npc.position);
        if target.distance(self.position) > 0.05 {
            stage.aim(self.id, Ray::through(self.position + up, target + up))?;
        }
        Ok(())
    }

    fn make_noise(&self, radius: f32, stage: &Stage) -> Result<()> {
        stage.stimulate(Address::within(self.position + Vec3::Y, radius), Stimulus::new("sound").from(self.id))
    }

    fn pointed(&self) -> Vec3 {
        self.hold.pointer.extend(self.position.y).xzy()
    }
}
