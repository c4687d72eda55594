//! The player's body.

use greenroom_agents::{Result, Stage};
use greenroom_mind::{Address, Stimulus};
use greenroom_scenarios::DT;
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use greenroom_world::{BodyKind, EntityId, Obstacle, Ray, Size};
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::{Duration, Instant};

/// Metres a second.
const WALK: f32 = 3.0;
const SPRINT: f32 = 6.5;
/// How far footsteps and a shout carry. Metres.
const FOOTSTEPS: f32 = 7.0;
const SHOUT: f32 = 22.0;
/// Frames.
const STRIDE: u64 = 24;
/// How long the sword stays out after an aim, which gives the town time to answer. Seconds.
const SHEATHE_AFTER: f32 = 5.0;
/// In the middle of a doorway it leaves no way past.
const CRATE: Vec3 = Vec3::new(1.5, 1.5, 1.5);
const MOST_CRATES: u32 = 32;
/// The page repeats what is held. If it falls silent, it has been closed.
const LET_GO_AFTER: Duration = Duration::from_secs(2);

/// The keys and buttons that are down.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Hold {
    walk: Vec2,
    sprint: bool,
    aim: bool,
    /// On the map, as X and Z.
    pointer: Vec2,
}

pub struct Hero {
    id: EntityId,
    position: Vec3,
    hold: Hold,
    held_since: Instant,
    /// Seconds until the sword is put away.
    drawn_for: f32,
    crates: u32,
}

impl Hero {
    pub fn new(id: EntityId, position: Vec3) -> Self {
        Self { id, position, hold: Hold::default(), held_since: Instant::now(), drawn_for: 0.0, crates: 0 }
    }

    pub fn hold(&mut self, hold: Hold) {
        if hold.walk.is_finite() && hold.pointer.abs().max_element() < 1e6 {
            (self.hold, self.held_since) = (hold, Instant::now());
        }
    }

    pub fn screen(&self) -> Value {
        json!({ "aiming": self.hold.aim, "drawn": self.drawn_for > 0.0 })
    }

    /// One frame of whatever is held.
    pub fn act(&mut self, stage: &Stage) -> Result<()> {
        if self.held_since.elapsed() > LET_GO_AFTER {
            self.hold = Hold { pointer: self.hold.pointer, ..Hold::default() };
        }
        let (world, Hold { walk, sprint, aim, .. }) = (stage.snapshot(), self.hold);
        let (way, mesh) =
            (walk.normalize_or_zero().extend(0.0).xzy(), world.terrain().navmesh_for(Size::STANDING.radius));
        if let Some(from) = mesh.nearest(self.position, 2.0) {
            self.position = mesh.walk(from, from.position() + way * DT * if sprint { SPRINT } else { WALK }).position();
        }
        stage.set_pose(self.id, self.position, if aim { self.pointed() - self.position } else { way })?;
        if sprint && way != Vec3::ZERO && world.frame().is_multiple_of(STRIDE) {
            self.make_noise(FOOTSTEPS, stage)?;
        }
        let was_drawn = self.drawn_for > 0.0;
        self.drawn_for = if aim { SHEATHE_AFTER } else { self.drawn_for - DT };
        if was_drawn != (self.drawn_for > 0.0) {
            stage.set_fact(self.id, "weapon_drawn", !was_drawn)?;
        }
        if aim { self.aim(stage) } else { Ok(()) }
    }

    pub fn shout(&self, stage: &Stage) -> Result<()> {
        self.make_noise(SHOUT, stage)
    }

    /// Drops one towards the pointer, or picks up the one that is there.
    pub fn use_crate(&mut self, stage: &Stage) -> Result<()> {
        let (world, reach) = (stage.snapshot(), (self.pointed() - self.position).clamp_length(1.8, 5.0));
        let (mesh, wanted) =
            (world.level().navmesh(), self.position + if reach.is_finite() { reach } else { Vec3::Z * 1.8 });
        // On the floor that the player could walk to, which may be up the stairs.
        let place = mesh.nearest(self.position, 2.0).map_or(wanted, |from| mesh.walk(from, wanted).position());
        let mut crates = world.terrain().layout().obstacles.iter();
        if let Some((name, _)) = crates.find(|(_, it)| it.position.distance(place) < CRATE.x) {
            return stage.remove_obstacle(name);
        }
        self.crates = self.crates % MOST_CRATES + 1;
        stage.set_obstacle(format!("crate-{}", self.crates), Obstacle::cuboid(place, CRATE))
    }

    /// A pointer that is near an NPC counts as on it.
    fn aim(&self, stage: &Stage) -> Result<()> {
        let (world, pointed, up) = (stage.snapshot(), self.pointed(), Vec3::Y * Size::STANDING.eye_height);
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
