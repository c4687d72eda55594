//! The script of the town's player, a stranger who draws a sword in the market.

use super::Town;
use super::level::ward_chunk;
use super::plan::{self, STALLS, TABLE};
use crate::game::{GameSettings, ScriptedGame, ScriptedPlayer, Step, StepKind};
use crate::script::Script;
use greenroom_agents::{Entity, Error, Result, Stage};
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Value};

/// The damage of the player's hit, which is enough to leave its victim unable to stand.
const DAMAGE: f32 = 0.7;

impl Town {
    /// Adds `player` to a stage that has the [cast](Self::cast). The player walks to the market, draws a sword, wounds
    /// `merchant-1` if the town is big enough to have one, and gives up once the guards have had time to come.
    /// Then it takes a room at the inn, with a villager for company.
    ///
    /// # Errors
    /// When the stage refuses a command, or doesn't have the town's level.
    pub fn incident(&self, stage: &Stage) -> Result<Script> {
        let ground = if self.is_large() { ward_chunk()? } else { stage.level().clone() };
        let start = ground.navmesh().nearest(Self::ENTRANCE, 2.0);
        let start = start.ok_or_else(|| Error::Invalid("the stage doesn't have the town's level".to_owned()))?;
        let player = stage.add(Entity::player().named("player").at(start.position()))?;
        let walk = |to: Vec3| StepKind::Go { to, speed: 1.8, runs: false };
        let sword =
            |drawn: bool| StepKind::Set { subject: player.into(), facts: vec![("weapon_drawn".into(), drawn.into())] };

        let mut steps = vec![
            Step::narrated(walk(STALLS[0] + plan::front(STALLS[0]) + Vec3::X * 1.5), "comes in by the north gate"),
            Step::narrated(StepKind::Wait(2.0), "stops at a stall in the market"),
            Step::narrated(sword(true), "draws a sword"),
        ];
        if let Ok(target) = stage.find("merchant-1") {
            let assault = StepKind::Raise { kind: "assault".into(), target: Some(target) };
            steps.extend([StepKind::Aim { target, seconds: 0.5 }, StepKind::Strike { target }, assault].map(Step::new));
        }
        steps.extend([
            Step::new(StepKind::Wait(22.0)),
            Step::narrated(sword(false), "gives up, and sheathes the sword"),
            Step::new(StepKind::Wait(3.0)),
        ]);
        let companion = stage.find("villager-1").ok();
        let lead = |companion: EntityId, leader: Option<EntityId>| StepKind::Set {
            subject: companion.into(),
            facts: vec![("leader".into(), Value::Entity(leader))],
        };
        steps.extend(companion.map(|it| Step::narrated(lead(it, Some(player)), "asks villager-1 to come along")));
        steps.push(Step::narrated(walk(TABLE + Vec3::Z * 4.0), "goes to the tavern"));
        if let Ok(npc) = stage.find("innkeeper") {
            steps.push(Step::new(StepKind::Talk { npc, choices: vec![1, 1, 2, 2, 3] }));
        }
        steps.extend(companion.map(|it| Step::narrated(lead(it, None), "parts from villager-1")));
        let settings = GameSettings { damage: DAMAGE, ..GameSettings::default() };
        Ok(Script::File(Box::new(ScriptedGame::new(settings, vec![ScriptedPlayer::new(player, start, steps, false)]))))
    }
}
