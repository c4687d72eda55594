//! The scripted player: it roams, and stands to shoot at the nearest enemy in sight.

use crate::placement::{relocate_player, scatter};
use greenroom_agents::{Entity, Result, Stage};
use greenroom_mind::{Difficulty, Metric};
use greenroom_world::{Body, BodyKind, EntityId, Mover, PathFinder, Progress, Rng, Size, Snapshot, Walker, facts};
use serde::{Deserialize, Serialize};

/// How fast the player walks. Metres a second.
const SPEED: f32 = 2.5;
/// How far the player can shoot. Metres.
const RANGE: f32 = 15.0;
/// The time between two shots. Seconds.
const SHOT_INTERVAL: f32 = 0.4;
/// The damage of a shot at the base difficulty, where 1 is an enemy's full health.
const SHOT_DAMAGE: f32 = 1.2;
/// The share of a full load of ammunition that one shot uses.
const AMMO_PER_SHOT: f32 = 0.01;
/// The share of a full load of ammunition that the player finds each second, at the base difficulty.
const AMMO_REGAINED: f32 = 0.02;
/// The share of its full health that the player regains each second, at the base difficulty.
const HEALTH_REGAINED: f32 = 0.015;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Survivor {
    id: EntityId,
    walker: Walker,
    /// The share of its shots that the player hits with.
    skill: f32,
    health: f32,
    ammo: f32,
    /// The time until the player can shoot again. Seconds.
    #[serde(rename = "recoil")]
    cooldown: f32,
    rng: Rng,
}

impl Survivor {
    pub fn spawn(stage: &Stage, skill: f32, seed: u64) -> Result<Self> {
        let mut rng = Rng::new(seed, "horde", "player");
        let start = scatter(stage.level().navmesh(), &mut rng)?.0;
        let id = stage.add(Entity::player().named("player").at(start.position()))?;
        Ok(Self { id, walker: Walker::new(start), skill, health: 1.0, ammo: 1.0, cooldown: 0.0, rng })
    }

    pub fn refit(&mut self, stage: &Stage) -> Result<()> {
        self.walker = Walker::new(relocate_player(stage, self.id, self.walker.at())?);
        Ok(())
    }

    /// Takes an enemy's hit, unless the player dodges. It dodges less often against more accurate enemies.
    pub fn take_hit(&mut self, stage: &Stage, damage: f32, accuracy: f32, narration: &mut Vec<String>) -> Result<()> {
        if self.rng.unit() >= 0.7 * accuracy {
            return Ok(());
        }
        stage.report(self.id, Metric::DamageTaken(damage))?;
        self.health -= damage;
        if self.health <= 0.0 {
            narration.push("player goes down, and gets up again".to_owned());
            self.health = 1.0;
            stage.report(self.id, Metric::Death)?;
        }
        Ok(())
    }

    pub fn act(&mut self, stage: &Stage, dt: f32, difficulty: Difficulty) -> Result<()> {
        let world = stage.snapshot();
        self.ammo = (self.ammo + AMMO_REGAINED * difficulty.resources * dt).min(1.0);
        self.health = (self.health + HEALTH_REGAINED * difficulty.resources * dt).min(1.0);
        stage.set_fact(self.id, "health", self.health)?;
        self.cooldown -= dt;
        match self.nearest_in_sight(&world) {
            Some(enemy) if self.cooldown <= 0.0 && self.ammo >= AMMO_PER_SHOT => {
                self.shoot(stage, enemy, SHOT_DAMAGE / difficulty.health)
            }
            Some(_) => Ok(()),
            None => self.roam(stage, dt),
        }
    }

    fn nearest_in_sight<'a>(&self, world: &'a Snapshot) -> Option<&'a Body> {
        let eye = world.body(self.id)?.eye();
        let seen =
            world.near(eye, RANGE).filter(|it| it.kind == BodyKind::Npc && world.terrain().is_clear(eye, it.eye()));
        seen.min_by(|a, b| a.eye().distance(eye).total_cmp(&b.eye().distance(eye)))
    }

    fn shoot(&mut self, stage: &Stage, enemy: &Body, damage: f32) -> Result<()> {
        let here = self.walker.at().position();
        self.cooldown = SHOT_INTERVAL;
        self.ammo -= AMMO_PER_SHOT;
        stage.set_pose(self.id, here, enemy.position - here)?;
        stage.report(self.id, Metric::Ammo(self.ammo))?;
        if self.rng.unit() >= self.skill {
            return stage.report(self.id, Metric::Miss);
        }
        stage.report(self.id, Metric::Hit)?;
        stage.report(self.id, Metric::DamageDealt(damage))?;
        let left = stage.snapshot().fact(enemy.id, facts::HEALTH) - damage;
        if left > 0.0 {
            return stage.set_fact(enemy.id, "health", left);
        }
        stage.report(self.id, Metric::Kill(enemy.position.distance(here)))?;
        stage.despawn(enemy.id)
    }

    fn roam(&mut self, stage: &Stage, dt: f32) -> Result<()> {
        let mesh = stage.level().navmesh();
        let from = self.walker.at();
        if self.walker.path().is_none() {
            let goal = mesh.random_point_near(from, 30.0, &mut self.rng);
            self.walker.follow(PathFinder::default().find(mesh, from, goal));
        }
        if self.walker.step(mesh, Mover::new(0, Size::STANDING.radius, SPEED), dt, []) != Progress::Moving {
            self.walker.stop();
        }
        let here = self.walker.at().position();
        stage.set_pose(self.id, here, here - from.position())
    }
}
