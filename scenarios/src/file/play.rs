//! The game's part in a scenario: it moves the players, performs game actions, deals damage and spawns for the director.

use super::{format::Rules, player::Player};
use crate::DT;
use greenroom_agents::{Event, Frame, Npc, Result, Stage};
use greenroom_mind::{Metric, Stimulus, Ticket};
use greenroom_world::{BodyKind, EntityId, facts};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Ten blows of 0.1 should kill, though in `f32` they leave a little over.
const ROUNDING: f32 = 1e-5;

/// Who has hit each target in one frame.
pub(crate) type Blows = BTreeMap<EntityId, Vec<EntityId>>;

/// A [`Scenario`](super::Scenario) under way. It depends only on its own state and the stage's, so it can be saved
/// with the stage.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Play {
    rules: Rules,
    players: Vec<Player>,
    /// The game actions that are being performed, and the frame in which each ends.
    tickets: BTreeMap<Ticket, u64>,
    #[serde(skip)]
    news: Vec<String>,
}

/// The nearest whole number of frames.
pub(super) fn frames(seconds: f32) -> u64 {
    (seconds / DT).round() as u64
}

impl Play {
    pub(crate) fn new(rules: Rules, players: Vec<Player>) -> Self {
        Self { rules, players, tickets: BTreeMap::new(), news: Vec::new() }
    }

    pub(crate) fn refit(&mut self, stage: &Stage) -> Result<()> {
        self.players.iter_mut().try_for_each(|player| player.refit(stage))
    }

    pub(crate) fn news(&self) -> &[String] {
        &self.news
    }

    pub(crate) fn before_frame(&mut self, stage: &Stage) -> Result<()> {
        self.news.clear();
        let mut blows = Blows::new();
        self.players.iter_mut().try_for_each(|player| player.act(stage, &mut self.news, &mut blows))?;
        blows.into_iter().try_for_each(|(target, attackers)| self.wound(stage, target, &attackers))
    }

    pub(crate) fn after_frame(&mut self, stage: &Stage, frame: &Frame) -> Result<()> {
        self.news.clear();
        let mut blows = Blows::new();
        for event in frame.events() {
            self.players.iter_mut().for_each(|player| player.hear(event));
            match event {
                // After a load an open ticket is announced again, and keeps its time.
                Event::GameAction(action) => {
                    self.tickets.entry(action.ticket).or_insert(frame.number() + frames(self.rules.action_seconds));
                }
                Event::GameActionCancelled { ticket, .. } => _ = self.tickets.remove(ticket),
                Event::SpawnWanted { archetype, position, .. } => _ = stage.spawn(Npc::new(archetype).at(*position))?,
                &Event::Attack { npc, target, hit: true, .. } => blows.entry(target).or_default().push(npc),
                _ => {}
            }
        }
        for (ticket, _) in self.tickets.extract_if(.., |_, end| *end <= frame.number()) {
            stage.finish_action(ticket, true)?;
        }
        blows.into_iter().try_for_each(|(target, attackers)| self.wound(stage, target, &attackers))
    }

    /// A frame's blows are dealt together, because the snapshot wouldn't show the first to the second.
    fn wound(&mut self, stage: &Stage, target: EntityId, attackers: &[EntityId]) -> Result<()> {
        let world = stage.snapshot();
        let Some(body) = world.body(target).filter(|body| body.kind != BodyKind::Corpse) else { return Ok(()) };
        let health = world.fact(target, facts::HEALTH) - self.rules.damage * attackers.len() as f32;
        if body.kind == BodyKind::Player && stage.content().behaviour().has_director() {
            stage.report(target, Metric::DamageTaken(self.rules.damage * attackers.len() as f32))?;
        }
        if health <= ROUNDING {
            self.news.push(format!("{} dies", world.name_or_id(target)));
            return stage.set_fact(target, "health", 0.0).and_then(|()| stage.kill(target));
        }
        if body.kind == BodyKind::Npc {
            attackers.iter().try_for_each(|&by| stage.stimulate(target, Stimulus::new("damage").from(by)))?;
        }
        stage.set_fact(target, "health", health)
    }
}
