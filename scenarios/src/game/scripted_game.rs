//! Plays the game's part in a scenario: moves the players, performs game actions, deals damage and spawns what the
//! director asks for.

use super::change::Change;
use super::player::{Hits, ScriptedPlayer};
use crate::time::frames;
use greenroom_agents::{Event, Frame, Npc, Result, Stage};
use greenroom_mind::{Metric, Stimulus, Ticket};
use greenroom_world::{BodyKind, EntityId, facts};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};

/// Health this low counts as none. Ten hits of 0.1 should kill, though in `f32` they leave a little over.
const HEALTH_EPSILON: f32 = 1e-5;

/// The `[scenario.game]` table: the rules that a real game would have in its own code.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(crate) struct GameSettings {
    /// The health that one hit takes, where 1 is full health.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub damage: f32,
    /// How long each game action takes. Seconds.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub action_seconds: f32,
}

impl Default for GameSettings {
    fn default() -> Self {
        Self { damage: 0.1, action_seconds: 1.0 }
    }
}

/// The game's side of a running [`Scenario`](crate::Scenario). It depends only on its own state and the stage's, so it
/// can be saved with the stage.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScriptedGame {
    #[serde(rename = "rules")]
    settings: GameSettings,
    players: Vec<ScriptedPlayer>,
    /// The game actions that are being performed, and the frame in which each ends.
    tickets: BTreeMap<Ticket, u64>,
    /// The changes that are still to come, in order.
    #[serde(default)]
    changes: VecDeque<Change>,
    /// What happened in the last call before or after a frame, as sentences.
    #[serde(skip)]
    narration: Vec<String>,
}

impl ScriptedGame {
    pub(crate) fn new(settings: GameSettings, players: Vec<ScriptedPlayer>) -> Self {
        Self { settings, players, tickets: BTreeMap::new(), changes: VecDeque::new(), narration: Vec::new() }
    }

    pub(crate) fn with_changes(self, changes: VecDeque<Change>) -> Self {
        Self { changes, ..self }
    }

    /// Takes the first player out of the script, so that a person can play it. Returns its id.
    pub fn take_player(&mut self) -> Option<EntityId> {
        (!self.players.is_empty()).then(|| self.players.remove(0).id())
    }

    /// Leaves out the players that another zone plays.
    pub fn keep_players(&mut self, is_kept: impl Fn(EntityId) -> bool) {
        self.players.retain(|player| is_kept(player.id()));
    }

    pub(crate) fn refit(&mut self, stage: &Stage) -> Result<()> {
        for player in &mut self.players {
            player.refit(stage)?;
        }
        Ok(())
    }

    pub(crate) fn postpone(&mut self, frames: u64) {
        for change in &mut self.changes {
            change.frame += frames;
        }
    }

    pub(crate) fn narration(&self) -> &[String] {
        &self.narration
    }

    pub(crate) fn before_frame(&mut self, stage: &Stage) -> Result<()> {
        self.narration.clear();
        let mut hits = Hits::new();
        for player in &mut self.players {
            player.act(stage, &mut self.narration, &mut hits)?;
        }
        for (target, attackers) in hits {
            self.apply_hits(stage, target, &attackers)?;
        }
        let frame = stage.snapshot().frame();
        while let Some(change) = self.changes.pop_front_if(|change| change.frame <= frame) {
            // Whoever is to die may have done so already, and another level may have no place for a door.
            let words =
                change.make(stage).map_or_else(|error| format!("A change is skipped: {error}"), |()| change.words);
            self.narration.extend(Some(words).filter(|words| !words.is_empty()));
        }
        Ok(())
    }

    pub(crate) fn after_frame(&mut self, stage: &Stage, frame: &Frame) -> Result<()> {
        self.narration.clear();
        let mut hits = Hits::new();
        for event in frame.events() {
            for player in &mut self.players {
                player.handle_event(event);
            }
            match event {
                // After a load an open ticket is announced again, and keeps its time.
                Event::GameAction(action) => {
                    self.tickets.entry(action.ticket).or_insert(frame.number() + frames(self.settings.action_seconds));
                }
                Event::GameActionCancelled { ticket, .. } => {
                    self.tickets.remove(ticket);
                }
                Event::SpawnWanted { archetype, position, .. } => {
                    stage.spawn(Npc::new(archetype).at(*position))?;
                }
                &Event::Attack { npc, target, hit: true, .. } => hits.entry(target).or_default().push(npc),
                _ => {}
            }
        }
        for (ticket, _) in self.tickets.extract_if(.., |_, end| *end <= frame.number()) {
            stage.finish_action(ticket, true)?;
        }
        for (target, attackers) in hits {
            self.apply_hits(stage, target, &attackers)?;
        }
        Ok(())
    }

    /// Deals all of one frame's hits on a target together, because the snapshot wouldn't show the damage of the first
    /// hit to the second.
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn apply_hits(&mut self, stage: &Stage, target: EntityId, attackers: &[EntityId]) -> Result<()> {
        let world = stage.snapshot();
        let Some(body) = world.body(target).filter(|body| body.kind != BodyKind::Corpse) else { return Ok(()) };
        let health = world.fact(target, facts::HEALTH) - self.settings.damage * attackers.len() as f32;
        if body.kind == BodyKind::Player && stage.content().behaviour().has_director() {
            stage.report(target, Metric::DamageTaken(self.settings.damage * attackers.len() as f32))?;
        }
        if health <= HEALTH_EPSILON {
            self.narration.push(format!("{} dies", world.name_or_id(target)));
            stage.set_fact(target, "health", 0.0)?;
            return stage.kill(target);
        }
        if body.kind == BodyKind::Npc {
            for &attacker in attackers {
                stage.stimulate(target, Stimulus::new("damage").from(attacker))?;
            }
        }
        stage.set_fact(target, "health", health)
    }
}
