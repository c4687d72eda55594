//! The scripted player: it roams, and stands to shoot at the nearest enemy in sight.

use crate::scatter;
use greenroom_agents::{Entity, Result, Stage};
use greenroom_mind::{Difficulty, Metric};
use greenroom_world::{Body, BodyKind, EntityId, Mover, PathFinder, Progress, Rng, Size, Snapshot, Walker, facts};
use serde::{Deserialize, Serialize};

/// Metres a second.
const SPEED: f32 = 2.5;
/// Metres.
const RANGE: f32 = 15.0;
/// Seconds.
const BETWEEN_SHOTS: f32 = 0.4;
/// Of a walker's health, at the base difficulty.
const SHOT: f32 = 1.2;
/// Of a full load of ammunition.
const ROUND: f32 = 0.01;
/// What it finds each second at the base difficulty, as shares of full ammunition and of full health.
const SCAVENGED: [f32; 2] = [0.02, 0.015];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Survivor {
    id: EntityId,
    walker: Walker,
    skill: f32,
    health: f32,
    ammo: f32,
    /// Seconds until it can shoot.
    recoil: f32,
    rng: Rng,
}

impl Survivor {
    pub fn enter(stage: &Stage, skill: f32, seed: u64) -> Result<Self> {
        let mut rng = Rng::new(seed, "horde", "player");
        let start = scatter(stage.level().navmesh(), &mut rng)?.0;
        let id = stage.add(Entity::player().named("player").at(start.position()))?;
        Ok(Self { id, walker: Walker::new(start), skill, health: 1.0, ammo: 1.0, recoil: 0.0, rng })
    }

    pub fn refit(&mut self, stage: &Stage) -> Result<()> {
        crate::refit::move_player(stage, self.id, self.walker.at()).map(|place| self.walker = Walker::new(place))
    }

    /// Takes a blow, unless it dodges, which it does less the more accurate its enemies are.
    pub fn suffer(&mut self, stage: &Stage, damage: f32, accuracy: f32, news: &mut Vec<String>) -> Result<()> {
        if self.rng.unit() >= 0.7 * accuracy {
            return Ok(());
        }
        stage.report(self.id, Metric::DamageTaken(damage))?;
        self.health -= damage;
        if self.health <= 0.0 {
            news.push("player goes down, and gets up again".to_owned());
            self.health = 1.0;
            stage.report(self.id, Metric::Death)?;
        }
        Ok(())
    }

    pub fn act(&mut self, stage: &Stage, dt: f32, difficulty: Difficulty) -> Result<()> {
        let ([ammo, health], world) = (SCAVENGED.map(|rate| rate * difficulty.resources * dt), stage.snapshot());
        (self.ammo, self.health) = ((self.ammo + ammo).min(1.0), (self.health + health).min(1.0));
        stage.set_fact(self.id, "health", self.health)?;
        self.recoil -= dt;
        match self.nearest_in_sight(&world) {
            Some(enemy) if self.recoil <= 0.0 && self.ammo >= ROUND => {
                self.shoot(stage, enemy, SHOT / difficulty.health)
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
        (self.recoil, self.ammo) = (BETWEEN_SHOTS, self.ammo - ROUND);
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
        let (mesh, from) = (stage.level().navmesh(), self.walker.at());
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
