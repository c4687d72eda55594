use super::config::Direction;
use super::pacing::Pacer;
use super::spawning::Spawner;
use super::{Difficulty, Phase, PlayerMetrics};
use crate::office::{Memo, Office, Officer, Session, Sitting, Subject};
use crate::outbox::FactChange;
use crate::trace::{Detail, TraceId};
use crate::turn::{Identity, SLACK};
use crate::{Behaviour, Event, Occurrence};
use greenroom_world::{BodyKind, EntityId, Name, Rng, Snapshot, facts};
use serde::Serialize;

/// The director keeps its own fixed step, so the frame rate can't change its pacing. Seconds.
pub(super) const STEP: f64 = 0.1;
/// The difficulty is announced once in this many steps.
const ANNOUNCE_EVERY: u64 = 10;

/// Paces the game by the content's `[director]`.
#[derive(Clone, Debug)]
pub struct Director {
    pub(super) me: Identity,
    pub(super) state: State,
}

#[derive(Clone, Debug)]
pub(super) struct State {
    /// Counted from the stage's time 0.
    pub steps: u64,
    pub pacer: Pacer,
    pub spawner: Spawner,
    pub players: Vec<PlayerMetrics>,
    /// The record of this phase's start.
    pub cause: Option<TraceId>,
}

/// A copy of what the director is thinking.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DirectorView {
    /// Where it is in its cycle.
    pub phase: Phase,
    /// For how long. Seconds.
    pub time_in_phase: f32,
    /// 0 to 1.
    pub intensity: f32,
    /// What the intensity is heading for.
    pub target: f32,
    /// Whether the game holds the intensity where it is.
    pub is_forced: bool,
    /// What the intensity comes to.
    pub difficulty: Difficulty,
    /// How many enemies are alive.
    pub enemies: u32,
    /// In id order.
    pub players: Vec<PlayerMetrics>,
}

impl Director {
    /// Its name in traces.
    pub const NAME: Name = Name::literal("director");

    /// A director that begins its first build-up at time `now`. `None` when the content has no `[director]`.
    pub fn new(rules: &Behaviour, seed: u64, now: f64) -> Option<Self> {
        let stream = |purpose| Rng::new(seed, &Self::NAME, purpose);
        let (pacer, spawner) = (Pacer::new(&rules.direction()?.def, stream("pacing")), Spawner::new(stream("spawns")));
        let state = State { steps: (now / STEP) as u64, pacer, spawner, players: Vec::new(), cause: None };
        Some(Self { me: Identity::new(TraceId::actor(Office::Director), Self::NAME), state })
    }

    /// Copies out what it is thinking. `None` when the content has no `[director]`.
    pub fn view(&self, rules: &Behaviour) -> Option<DirectorView> {
        let State { pacer, spawner, players, .. } = &self.state;
        Some(DirectorView {
            phase: pacer.phase,
            time_in_phase: pacer.elapsed as f32,
            intensity: pacer.intensity,
            target: pacer.target,
            is_forced: pacer.forced.is_some(),
            difficulty: self.state.difficulty(rules.direction()?),
            enemies: spawner.alive,
            players: players.clone(),
        })
    }
}

impl Officer for Director {
    fn receive(&mut self, memo: Memo, session: Session) {
        let (state, sitting) = (&mut self.state, &mut Sitting::new(session, &mut self.me));
        let Some(direction) = sitting.rules.direction() else { return sitting.refuse(&memo, "there is no director") };
        let cause = sitting.accept(&memo);
        match memo.subject {
            Subject::Metric(player, metric) => {
                state
                    .player(player, sitting.world)
                    .into_iter()
                    .for_each(|it| it.take_in(metric, &direction.def.measured));
            }
            Subject::Occurrence(it) => {
                let stress = sitting.rules.occurrence(&it.kind).map_or(0.0, |kind| kind.stress);
                for id in [it.instigator, it.target.filter(|_| it.target != it.instigator)].into_iter().flatten() {
                    state.player(id, sitting.world).into_iter().for_each(|player| player.add_stress(stress));
                }
            }
            Subject::ForcePhase(phase) => {
                state.find_players(sitting.world);
                state.pacer.enter(phase);
                state.announce_phase(direction, Some(cause), sitting);
                state.announce_difficulty(direction, Some(cause), sitting);
            }
            Subject::ForceIntensity(forced) => {
                (state.pacer.forced, state.pacer.intensity) = (forced, forced.unwrap_or(state.pacer.intensity));
                state.announce_difficulty(direction, Some(cause), sitting);
            }
            _ => {}
        }
    }

    fn wake_at(&self) -> f64 {
        (self.state.steps + 1) as f64 * STEP - SLACK
    }

    fn tick(&mut self, session: Session) {
        let is_due = self.wake_at() <= session.world.time();
        let (state, sitting) = (&mut self.state, &mut Sitting::new(session, &mut self.me));
        if let Some(direction) = sitting.rules.direction().filter(|_| is_due) {
            state.step(direction, sitting);
        }
    }

    fn fault(&mut self, message: String, session: Session) {
        Sitting::new(session, &mut self.me).report_fault(message);
    }
}

impl State {
    fn step(&mut self, direction: &Direction, sitting: &mut Sitting) {
        self.steps += 1;
        self.find_players(sitting.world);
        self.players.iter_mut().for_each(|player| player.age(STEP as f32, &direction.def));
        let is_first = self.cause.is_none();
        if self.pacer.advance(STEP, &direction.def, &self.players) || is_first {
            self.announce_phase(direction, None, sitting);
        }
        if is_first || self.steps.is_multiple_of(ANNOUNCE_EVERY) {
            self.announce_difficulty(direction, self.cause, sitting);
        }
        self.spawner.count(direction, sitting.world);
        if self.pacer.sends_enemies(&direction.def) {
            let difficulty = self.difficulty(direction);
            self.spawner.earn(difficulty.spawn_rate * STEP as f32);
            self.spawner.spend(direction, difficulty, self.cause, sitting);
        }
    }

    fn difficulty(&self, direction: &Direction) -> Difficulty {
        direction.def.base.at(self.pacer.intensity)
    }

    /// A living player's metrics, which begin when they are first asked for.
    fn player(&mut self, id: EntityId, world: &Snapshot) -> Option<&mut PlayerMetrics> {
        world.body(id).filter(|body| body.kind == BodyKind::Player)?;
        let at = self.players.binary_search_by_key(&id, |it| it.player).unwrap_or_else(|at| {
            self.players.insert(at, PlayerMetrics::new(id));
            at
        });
        self.players.get_mut(at)
    }

    fn find_players(&mut self, world: &Snapshot) {
        self.players.retain(|it| world.body(it.player).is_some_and(|body| body.kind == BodyKind::Player));
        for body in world.bodies().filter(|body| body.kind == BodyKind::Player) {
            let Some(player) = self.player(body.id, world) else { continue };
            player.health = world.fact(body.id, facts::HEALTH).clamp(0.0, 1.0);
        }
    }

    fn announce_phase(&mut self, direction: &Direction, cause: Option<TraceId>, sitting: &mut Sitting) {
        let Pacer { phase, intensity, .. } = self.pacer;
        self.cause = Some(sitting.note(cause, [None; 2], |_, _| Detail::DirectorPhase { phase, intensity }));
        sitting.out.events.push(Event::DirectorPhase { phase, intensity });
        if let Some(kind) = direction.def.raises.get(&phase) {
            let calmest = self.players.iter_mut().min_by(|a, b| a.stress.total_cmp(&b.stress)).map(|player| {
                player.add_stress(sitting.rules.occurrence(kind).map_or(0.0, |kind| kind.stress));
                player.player
            });
            sitting.raise(Occurrence { target: calmest, ..Occurrence::new(kind) }, self.cause);
        }
    }

    fn announce_difficulty(&self, direction: &Direction, cause: Option<TraceId>, sitting: &mut Sitting) {
        let (Pacer { intensity, target, .. }, difficulty) = (&self.pacer, self.difficulty(direction));
        let (intensity, target, enemies) = (*intensity, *target, self.spawner.alive);
        sitting.note(cause, [None; 2], |_, _| Detail::Intensity { intensity, target, enemies });
        sitting.out.events.push(Event::Difficulty { intensity, difficulty });
        let (writer, subject) = (TraceId::actor(Office::Director), greenroom_world::Subject::World);
        sitting.out.facts.push(FactChange {
            writer,
            subject,
            key: facts::INTENSITY,
            value: intensity.into(),
            addition: None,
        });
    }
}
