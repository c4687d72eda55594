//! The selectors, the director and their mail in format 1.

use super::mind::Me;
use greenroom_mind::internal::records::*;
use greenroom_mind::{Phase, PlayerMetrics, PurposeId, trace::TraceId};
use greenroom_world::{EntityId, Name, Rng};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
pub(super) struct Systems {
    pub mail: Vec<Memo>,
    pub director: Option<Director>,
    pub selectors: Vec<Selector>,
}

#[derive(Deserialize)]
pub(super) struct Memo {
    from: Name,
    to: Office,
    cause: Option<TraceId>,
    subject: SystemMessageBodyRecord,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Office {
    Director,
    Selector(u8),
}

#[derive(Deserialize)]
pub(super) struct Director {
    me: Me,
    state: DirectorState,
}

#[derive(Deserialize)]
struct DirectorState {
    steps: u64,
    pacer: Pacer,
    spawner: Spawner,
    players: Vec<PlayerMetrics>,
    cause: Option<TraceId>,
}

#[derive(Deserialize)]
struct Pacer {
    phase: Phase,
    last: Phase,
    elapsed: f64,
    lot: f32,
    intensity: f32,
    target: f32,
    forced: Option<f32>,
    rng: Rng,
}

#[derive(Deserialize)]
struct Spawner {
    credit: f32,
    asked: Vec<f64>,
    alive: u32,
    rng: Rng,
}

#[derive(Deserialize)]
pub(super) struct Selector {
    me: Me,
    books: Books,
}

#[derive(Deserialize)]
struct Books {
    serial: u64,
    instances: BTreeMap<PurposeId, Instance>,
    families: BTreeMap<PurposeId, Family>,
    queues: [Vec<PurposeId>; 2],
    /// The timers, each with the bits of its time.
    timers: Vec<(u64, TimerRecord)>,
    sides: BTreeMap<PurposeId, BTreeMap<EntityId, Vec<Name>>>,
    activities_scanned_at: f64,
}

#[derive(Deserialize)]
struct Instance {
    brief: PurposeRecord,
    parent: PurposeId,
    score: f32,
    news: Option<TraceId>,
    renewed_at: f64,
    has_failed: bool,
}

#[derive(Deserialize)]
struct Family {
    parent: PurposeRecord,
    spent: BTreeMap<Option<EntityId>, Vec<PurposeCooldownRecord>>,
    round: Option<RoundRecord>,
    next_round: Option<f64>,
    is_stirred: bool,
    has_success: bool,
    strikes: u8,
    last_end: Option<TraceId>,
}

impl From<Memo> for SystemMessageRecord {
    fn from(Memo { from, to, cause, subject }: Memo) -> Self {
        let layer = match to {
            Office::Director => None,
            Office::Selector(layer) => Some(layer),
        };
        Self { from, layer, cause, subject }
    }
}

impl From<Director> for DirectorRecord {
    fn from(Director { me, state }: Director) -> Self {
        let DirectorState { steps, pacer, spawner, players, cause } = state;
        Self {
            counters: me.counters(),
            steps,
            phase: pacer.phase,
            last_phase: pacer.last,
            time_in_phase: pacer.elapsed,
            length_draw: pacer.lot,
            cause,
            intensity: pacer.intensity,
            target_intensity: pacer.target,
            forced_intensity: pacer.forced,
            pacing_rng: pacer.rng,
            enemies_owed: spawner.credit,
            enemies_asked: spawner.asked,
            enemies_alive: spawner.alive,
            spawning_rng: spawner.rng,
            players,
        }
    }
}

impl From<Selector> for SelectorRecord {
    fn from(Selector { me, books }: Selector) -> Self {
        let running = books.instances.into_values().map(|old| RunningPurposeRecord {
            purpose: old.brief,
            parent: old.parent,
            score: old.score,
            reoccurrence: old.news,
            renewed_at: old.renewed_at,
            has_failed: old.has_failed,
        });
        let parents = books.families.into_values().map(|old| ParentRecord {
            purpose: old.parent,
            cooldowns: old.spent.into_iter().collect(),
            round: old.round,
            next_round: old.next_round,
            must_choose_again: old.is_stirred,
            has_success: old.has_success,
            strikes: old.strikes,
            last_end: old.last_end,
        });
        let sides = books
            .sides
            .into_iter()
            .flat_map(|(event, npcs)| npcs.into_iter().map(move |(npc, served)| (event, npc, served)));
        let [new_queue, upkeep_queue] = books.queues;
        Self {
            counters: me.counters(),
            serial: books.serial,
            running: running.collect(),
            parents: parents.collect(),
            new_queue,
            upkeep_queue,
            timers: books.timers.into_iter().map(|(bits, timer)| (f64::from_bits(bits), timer)).collect(),
            sides: sides.collect(),
            activities_scanned_at: books.activities_scanned_at,
        }
    }
}
