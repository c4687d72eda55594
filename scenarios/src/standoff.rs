//! The `standoff` scenario: a player walks among civilians and aims at them from the front, the side and behind.

use crate::placement::{relocate_player, scatter};
use crate::time::DT;
use greenroom_agents::{Entity, Npc, Result, Stage};
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::{
    Body, BodyKind, EntityId, Mover, NavPoint, PathFinder, Progress, Ray, Rng, Size, Snapshot, Walker,
};
use serde::{Deserialize, Serialize};
use std::fmt;

/// How fast the player moves. Metres a second.
const SPEED: f32 = 4.5;
/// How far from an NPC the player likes to stand. Metres.
const AIM_DISTANCE: f32 = 3.0;
/// How long the player holds an aim, which is long enough for the aim to signal a second time.
const AIM_FRAMES: u32 = 45;
const REST_FRAMES: u32 = 15;
/// How many of the nearest NPCs are considered as the next target.
const CANDIDATES: usize = 12;

/// The scripted player. It depends only on its own state and the stage's, so it can be saved with the stage.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standoff {
    player: EntityId,
    at: NavPoint,
    phase: Phase,
    last_target: Option<EntityId>,
    /// How many aims have come from each [`Side`].
    aims: [u32; 3],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "there is only one, and a box would be allocated each time")]
enum Phase {
    Resting { frames: u32 },
    Walking { target: EntityId, walker: Walker },
    Aiming { target: EntityId, frames: u32 },
}

/// Where an aim comes from, relative to the way that its target faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Within 45 degrees of straight ahead.
    Front,
    /// Neither in front nor behind.
    Flank,
    /// Within 45 degrees of straight behind.
    Behind,
}

/// An aim that the player has just begun.
#[derive(Clone, Copy, Debug)]
pub struct Aimed {
    /// The NPC that is aimed at.
    pub target: EntityId,
    /// The side of the NPC that the aim comes from.
    pub side: Side,
}

impl Standoff {
    /// Puts a player and `npcs` civilians on the stage's level.
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn cast(stage: &Stage, npcs: usize, seed: u64) -> Result<Self> {
        let mut place_rng = Rng::new(seed, "standoff", "places");
        let mut facing_rng = Rng::new(seed, "standoff", "facings");
        let (at, places) = scatter(stage.level().navmesh(), &mut place_rng)?;
        let player = stage.add(Entity::player().named("player").at(at.position()))?;
        for place in places.take(npcs) {
            stage.spawn(Npc::new("civilian").at(place.position()).facing(facing_rng.heading()))?;
        }
        Ok(Self { player, at, phase: Phase::Resting { frames: REST_FRAMES }, last_target: None, aims: [0; 3] })
    }

    /// Sends the player's commands for the coming frame.
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn play(&mut self, stage: &Stage) -> Result<Option<Aimed>> {
        let world = stage.snapshot();
        let here = self.at.position();
        let mut aimed = None;
        match &mut self.phase {
            Phase::Resting { frames: 0 } => self.phase = self.approach(stage, &world),
            Phase::Resting { frames } => *frames -= 1,
            Phase::Walking { walker, .. } if walker.path().is_some() => {
                if walker.step(stage.level().navmesh(), Mover::new(0, Size::STANDING.radius, SPEED), DT, [])
                    != Progress::Moving
                {
                    walker.stop();
                }
                self.at = walker.at();
                stage.set_pose(self.player, self.at.position(), self.at.position() - here)?;
            }
            &mut Phase::Walking { target, .. } => {
                self.phase = Phase::Resting { frames: 0 };
                self.last_target = Some(target);
                // Whoever is in the line of fire becomes the target.
                if let Some(body) = self.aim(stage, &world, target)?.and_then(|hit| world.body(hit)) {
                    let side = Side::of(body, here);
                    self.aims[side as usize] += 1;
                    stage.set_fact(self.player, "weapon_drawn", true)?;
                    self.phase = Phase::Aiming { target: body.id, frames: AIM_FRAMES };
                    aimed = Some(Aimed { target: body.id, side });
                }
            }
            Phase::Aiming { frames: 0, .. } => {
                stage.set_fact(self.player, "weapon_drawn", false)?;
                self.phase = Phase::Resting { frames: REST_FRAMES };
            }
            Phase::Aiming { target, frames } => {
                *frames -= 1;
                let target = *target;
                self.aim(stage, &world, target)?;
            }
        }
        Ok(aimed)
    }

    pub(crate) fn refit(&mut self, stage: &Stage) -> Result<()> {
        self.at = relocate_player(stage, self.player, self.at)?;
        if let Phase::Walking { .. } = self.phase {
            self.phase = Phase::Resting { frames: 0 };
        }
        Ok(())
    }

    /// Turns the player to `target` and aims at its eyes. Returns the NPC that is in the line of fire.
    fn aim(&self, stage: &Stage, world: &Snapshot, target: EntityId) -> Result<Option<EntityId>> {
        let here = self.at.position();
        let eye = eye_at(self.at);
        let Some(target) = world.body(target).filter(|target| target.eye().distance(eye) > 0.01) else {
            return Ok(None);
        };
        stage.set_pose(self.player, here, target.position - here)?;
        stage.aim(self.player, Ray::through(eye, target.eye()))
    }

    /// Sets off for the nearest place from which to aim at a standing NPC, from the side used least.
    fn approach(&self, stage: &Stage, world: &Snapshot) -> Phase {
        let mesh = stage.level().navmesh();
        let here = self.at.position();
        let mut sides = [Side::Front, Side::Flank, Side::Behind];
        sides.sort_by_key(|&side| self.aims[side as usize]);
        let mut npcs: Vec<&Body> = world.bodies().filter(|body| body.kind == BodyKind::Npc).collect();

        if npcs.len() > CANDIDATES {
            npcs.select_nth_unstable_by_key(CANDIDATES, |body| (body.position.distance(here).to_bits(), body.id));
            npcs.truncate(CANDIDATES);
        }
        let plan = |body: &Body, side: Side| {
            let view = stage.view(body.id).ok()?;
            let stand =
                mesh.walk(mesh.nearest(body.position, 1.0)?, body.position + side.direction(body, here) * AIM_DISTANCE);
            let usable = stand.position().distance(body.position) > 1.0
                && mesh.connects(self.at, stand)
                && stage.level().is_clear(eye_at(stand), body.eye());
            // An NPC that is calm and standing still is worth a longer walk.
            let busy_penalty = 4.0 * f32::from(u8::from(view.alarmed) + u8::from(!view.path.is_empty()));
            let repeat_penalty = if Some(body.id) == self.last_target { 100.0 } else { 0.0 };
            let cost = stand.position().distance(here) + busy_penalty + repeat_penalty;
            usable.then_some(Approach { cost, target: body.id, stand })
        };
        let best =
            |side| npcs.iter().filter_map(|body| plan(body, side)).min_by_key(|it| (it.cost.to_bits(), it.target));
        match sides.into_iter().find_map(best) {
            Some(Approach { target, stand, .. }) => {
                let mut walker = Walker::new(self.at);
                walker.follow(PathFinder::default().find(mesh, self.at, stand));
                Phase::Walking { target, walker }
            }
            None => Phase::Resting { frames: REST_FRAMES },
        }
    }
}

/// A place from which the player could aim at an NPC.
struct Approach {
    /// The distance to the place plus penalties. Metres.
    cost: f32,
    target: EntityId,
    stand: NavPoint,
}

fn eye_at(place: NavPoint) -> Vec3 {
    place.position() + Vec3::Y * Size::STANDING.eye_height
}

impl Side {
    /// Returns the side of `body` on which `point` lies.
    fn of(body: &Body, point: Vec3) -> Self {
        match (point - body.position).xz().normalize_or_zero().dot(body.facing.xz()) {
            0.707.. => Self::Front,
            ..-0.707 => Self::Behind,
            _ => Self::Flank,
        }
    }

    /// Returns the direction from `body` to this side of it. Of the two flanks, it takes the one towards `point`.
    fn direction(self, body: &Body, point: Vec3) -> Vec3 {
        let flank = body.facing.cross(Vec3::Y);
        match self {
            Self::Front => body.facing,
            Self::Flank => flank * flank.dot(point - body.position).signum(),
            Self::Behind => -body.facing,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["the front", "the side", "behind"][*self as usize])
    }
}
