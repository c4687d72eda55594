//! The demo's player, whom the page's keys and pointer move.

use greenroom_agents::{Result, Stage};
use greenroom_mind::{Address, Stimulus};
use greenroom_scenarios::DT;
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use greenroom_world::{BodyKind, EntityId, Obstacle, Ray, Size};
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::{Duration, Instant};

/// How fast the player walks and sprints. Metres a second.
const WALK_SPEED: f32 = 3.0;
const SPRINT_SPEED: f32 = 6.5;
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

pub struct Player {
    id: EntityId,
    position: Vec3,
    hold: HeldInput,
    held_since: Instant,
    /// Seconds until the sword is put away.
    drawn_for: f32,
    /// The number in the name of the last crate that was dropped.
    crates: u32,
}

impl Player {
    pub fn new(id: EntityId, position: Vec3) -> Self {
        Self { id, position, hold: HeldInput::default(), held_since: Instant::now(), drawn_for: 0.0, crates: 0 }
    }

    pub fn hold(&mut self, hold: HeldInput) {
        if hold.walk.is_finite() && hold.pointer.abs().max_element() < 1e6 {
            self.hold = hold;
            self.held_since = Instant::now();
        }
    }

    /// Returns what the page shows of the player.
    pub fn screen(&self) -> Value {
        json!({ "aiming": self.hold.aim, "drawn": self.drawn_for > 0.0 })
    }

    /// Applies one frame of whatever is held.
    pub fn act(&mut self, stage: &Stage) -> Result<()> {
        if self.held_since.elapsed() > INPUT_TIMEOUT {
            self.hold = HeldInput { pointer: self.hold.pointer, ..HeldInput::default() };
        }
        let world = stage.snapshot();
        let HeldInput { walk, sprint, aim, .. } = self.hold;
        let direction = walk.normalize_or_zero().extend(0.0).xzy();
        let mesh = world.terrain().navmesh_for(Size::STANDING.radius);
        if let Some(from) = mesh.nearest(self.position, 2.0) {
            let step = direction * DT * if sprint { SPRINT_SPEED } else { WALK_SPEED };
            self.position = mesh.slide(from, from.position() + step, u16::MAX).position();
        }
        stage.set_pose(self.id, self.position, if aim { self.pointed() - self.position } else { direction })?;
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
        let mut crates = world.terrain().layout().obstacles.iter();
        if let Some((name, _)) = crates.find(|(_, it)| it.position.distance(place) < CRATE_SIZE.x) {
            return stage.remove_obstacle(name);
        }
        self.crates = self.crates % MAX_CRATES + 1;
        stage.set_obstacle(format!("crate-{}", self.crates), Obstacle::cuboid(place, CRATE_SIZE))
    }

    /// Aims at the pointer. A pointer that is near an NPC counts as on it.
    fn aim(&self, stage: &Stage) -> Result<()> {
        let world = stage.snapshot();
        let pointed = self.pointed();
        let up = Vec3::Y * Size::STANDING.eye_height;
        let near = world.near(pointed, 1.5).filter(|body| body.kind == BodyKind::Npc).map(|body| body.position);
        let target = near.min_by(|a, b| a.distance(pointed).total_cmp(&b.distance(pointed))).unwrap_or(pointed);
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
