//! The director as a system: its messages, its fixed step, and what it announces to the game.

use super::config::DirectorSettings;
use super::pacing::Pacer;
use super::spawning::Spawner;
use crate::base::{SystemId, TIME_EPSILON, TraceId};
use crate::definitions::Behaviour;
use crate::protocol::trace::Detail;
use crate::protocol::{
    Difficulty, Event, FactChange, Identity, Occurrence, OccurrenceDef, Phase, PlayerMetrics, SystemMessage,
    SystemMessageBody,
};
use crate::systems::{System, SystemContext, SystemInput};
use greenroom_world::{BodyKind, EntityId, Name, Rng, Snapshot, Subject, facts};
use serde::Serialize;

/// The director keeps its own fixed step, so the frame rate can't change its pacing. Seconds.
pub(super) const STEP: f64 = 0.1;
/// The difficulty is announced once in this many steps.
const ANNOUNCE_EVERY: u64 = 10;

/// Paces the game by the content's `[director]`.
#[derive(Clone, Debug)]
pub struct Director {
    pub(super) me: Identity,
    pub(super) state: DirectorState,
}

#[derive(Clone, Debug)]
pub(super) struct DirectorState {
    /// How many steps have passed since the stage's time 0.
    pub steps: u64,
    pub pacer: Pacer,
    pub spawner: Spawner,
    /// The metrics of each living player, in id order.
    pub players: Vec<PlayerMetrics>,
    /// The record of this phase's start.
    pub cause: Option<TraceId>,
}

/// A copy of what the director is thinking.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DirectorView {
    /// Where the director is in its cycle.
    pub phase: Phase,
    /// How long the phase has lasted. Seconds.
    pub time_in_phase: f32,
    /// How hard the director is pushing the players. 0 to 1.
    pub intensity: f32,
    /// What the intensity is heading for.
    pub target: f32,
    /// Whether the game holds the intensity where it is.
    pub is_forced: bool,
    /// The difficulty that follows from the intensity.
    pub difficulty: Difficulty,
    /// How many enemies are alive.
    pub enemies: u32,
    /// The metrics of each living player, in id order.
    pub players: Vec<PlayerMetrics>,
}

impl Director {
    /// The director's name in traces.
    pub const NAME: Name = SystemId::DIRECTOR_NAME;

    /// A director that begins its first build-up at time `now`. `None` when the content has no `[director]`.
    pub fn new(content: &Behaviour, seed: u64, now: f64) -> Option<Self> {
        let stream = |purpose| Rng::new(seed, &Self::NAME, purpose);
        let pacer = Pacer::new(&content.table::<DirectorSettings>()?.def, stream("pacing"));
        let spawner = Spawner::new(stream("spawns"));
        let state = DirectorState { steps: (now / STEP) as u64, pacer, spawner, players: Vec::new(), cause: None };
        Some(Self { me: Identity::new(TraceId::actor(SystemId::Director), Self::NAME), state })
    }

    /// Copies out what the director is thinking. `None` when the content has no `[director]`.
    pub fn view(&self, content: &Behaviour) -> Option<DirectorView> {
        let DirectorState { pacer, spawner, players, .. } = &self.state;
        Some(DirectorView {
            phase: pacer.phase,
            time_in_phase: pacer.elapsed as f32,
            intensity: pacer.intensity,
            target: pacer.target,
            is_forced: pacer.forced.is_some(),
            difficulty: self.state.difficulty(content.table::<DirectorSettings>()?),
            enemies: spawner.alive,
            players: players.clone(),
        })
    }
}

impl System for Director {
    fn receive(&mut self, message: SystemMessage, input: SystemInput) {
        let state = &mut self.state;
        let context = &mut SystemContext::new(input, &mut self.me);
        let Some(settings) = context.content.table::<DirectorSettings>() else {
            return context.refuse(&message, "there is no director");
        };
        let cause = context.accept(&message);
        match message.body {
            SystemMessageBody::Metric(player, metric) => {
                if let Some(player) = state.player(player, context.world) {
                    player.apply_metric(metric, &settings.def.measured);
                }
            }
            SystemMessageBody::Occurrence(occurrence) => {
                let Occurrence { instigator, target, .. } = *occurrence;
                let stress = context.content.find::<OccurrenceDef>(&occurrence.kind).map_or(0.0, |kind| kind.stress);
                for id in [instigator, target.filter(|_| target != instigator)].into_iter().flatten() {
                    if let Some(player) = state.player(id, context.world) {
                        player.add_stress(stress);
                    }
                }
            }
            SystemMessageBody::ForcePhase(phase) => {
                state.find_players(context.world);
                state.pacer.enter(phase);
                state.announce_phase(settings, Some(cause), context);
                state.announce_difficulty(settings, Some(cause), context);
            }
            SystemMessageBody::ForceIntensity(forced) => {
                state.pacer.forced = forced;
                if let Some(intensity) = forced {
                    state.pacer.intensity = intensity;
                }
                state.announce_difficulty(settings, Some(cause), context);
            }
            _ => {}
        }
    }

    fn wake_at(&self) -> f64 {
        (self.state.steps + 1) as f64 * STEP - TIME_EPSILON
    }

    fn tick(&mut self, input: SystemInput) {
        let is_due = self.wake_at() <= input.world.time();
        let state = &mut self.state;
        let context = &mut SystemContext::new(input, &mut self.me);
        if let Some(settings) = context.content.table::<DirectorSettings>().filter(|_| is_due) {
            state.step(settings, context);
        }
    }

    fn fault(&mut self, message: String, input: SystemInput) {
        SystemContext::new(input, &mut self.me).report_fault(message);
    }
}

impl DirectorState {
    fn step(&mut self, settings: &DirectorSettings, context: &mut SystemContext) {
        self.steps += 1;
        self.find_players(context.world);
        for player in &mut self.players {
            player.age(STEP as f32, &settings.def);
        }
        // The players rest while time is skipped, and no enemy is sent after them.
        if context.world.is_skipping() {
            return;
        }
        let is_first = self.cause.is_none();
        if self.pacer.advance(STEP, &settings.def, &self.players) || is_first {
            self.announce_phase(settings, None, context);
        }
        if is_first || self.steps.is_multiple_of(ANNOUNCE_EVERY) {
            self.announce_difficulty(settings, self.cause, context);
        }
        self.spawner.count(settings, context.world);
        if self.pacer.sends_enemies(&settings.def) {
            let difficulty = self.difficulty(settings);
            self.spawner.earn(difficulty.spawn_rate * STEP as f32);
            self.spawner.spend(settings, difficulty, self.cause, context);
        }
    }

    fn difficulty(&self, settings: &DirectorSettings) -> Difficulty {
        settings.def.base.at(self.pacer.intensity)
    }

    /// A living player's metrics, which begin when they are first asked for.
    fn player(&mut self, id: EntityId, world: &Snapshot) -> Option<&mut PlayerMetrics> {
        world.body(id).filter(|body| body.kind == BodyKind::Player)?;
        let at = self.players.binary_search_by_key(&id, |metrics| metrics.player).unwrap_or_else(|at| {
            self.players.insert(at, PlayerMetrics::new(id));
            at
        });
        self.players.get_mut(at)
    }

    /// Drops the metrics of players who have gone, adds those of new ones, and reads everyone's health.
    fn find_players(&mut self, world: &Snapshot) {
        self.players.retain(|metrics| world.body(metrics.player).is_some_and(|body| body.kind == BodyKind::Player));
        for body in world.players().filter(|player| !player.is_mirror) {
            let Some(player) = self.player(body.id, world) else { continue };
            player.health = world.fact(body.id, facts::HEALTH).clamp(0.0, 1.0);
        }
    }

    /// Tells the game of a new phase, and raises the phase's occurrence, if it has one, at the calmest player.
    fn announce_phase(&mut self, settings: &DirectorSettings, cause: Option<TraceId>, context: &mut SystemContext) {
        let Pacer { phase, intensity, .. } = self.pacer;
        self.cause = Some(context.trace(cause, [None; 2], |_, _| Detail::DirectorPhase { phase, intensity }));
        context.out.events.push(Event::DirectorPhase { phase, intensity });
        if let Some(kind) = settings.def.raises.get(&phase) {
            let calmest = self.players.iter_mut().min_by(|a, b| a.stress.total_cmp(&b.stress)).map(|player| {
                player.add_stress(context.content.find::<OccurrenceDef>(kind).map_or(0.0, |kind| kind.stress));
                player.player
            });
            context.raise(Occurrence { target: calmest, ..Occurrence::new(kind) }, self.cause);
        }
    }

    /// Tells the game the intensity and the difficulty, and sets the world's `intensity` fact.
    fn announce_difficulty(&self, settings: &DirectorSettings, cause: Option<TraceId>, context: &mut SystemContext) {
        let Pacer { intensity, target, .. } = self.pacer;
        let difficulty = self.difficulty(settings);
        let enemies = self.spawner.alive;
        let cause = context.trace(cause, [None; 2], |_, _| Detail::Intensity { intensity, target, enemies });
        context.out.events.push(Event::Difficulty { intensity, difficulty });
        context.out.facts.push(FactChange {
            writer: TraceId::actor(SystemId::Director),
            subject: Subject::World,
            key: facts::INTENSITY,
            value: intensity.into(),
            addition: None,
            cause: Some(cause),
        });
    }
}
