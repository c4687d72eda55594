//! A trace record, and every kind of thing that one can say. `docs/trace.md` describes the file format.

use super::llm::{LlmRequest, LlmStatus};
use super::scores::Candidate;
use super::summary::Summary;
use crate::base::TraceId;
use crate::protocol::{Control, Outcome, Params, Phase, PurposeId, Ranked, Tactic, TalkEnding, ThreatSource, Weights};
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Name, Unreachable};
use serde::{Deserialize, Serialize};

/// One line of the trace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// What happened.
    #[serde(flatten)]
    pub detail: Detail,
    /// This record's id.
    pub id: TraceId,
    /// The record that led to this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<TraceId>,
    /// The frame in which, or after which, this happened.
    pub frame: u64,
    /// Simulated time. Seconds.
    pub time: f64,
    /// Wall-clock time since the stage was built. Seconds.
    pub ts: f64,
    /// Who did it, and to whom. This isn't written to files, which use names.
    #[serde(skip)]
    pub about: [Option<EntityId>; 2],
}

impl Record {
    /// A record that is about nobody. Whoever has a clock fills in `ts`.
    pub(crate) fn new(id: TraceId, cause: Option<TraceId>, frame: u64, time: f64, detail: Detail) -> Self {
        Self { detail, id, cause, frame, time, ts: 0.0, about: [None; 2] }
    }
}

/// What a [`Record`] says. In a file, `t` is the kind and `npcId` is the NPC's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "t", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "docs/trace.md lists the fields, which each variant's line sums up")]
pub enum Detail {
    /// Opens a file. `unity` is always `none`: it is there for readers of quick-draw logs.
    SessionStart { format: u32, greenroom: Name, unity: Name, seed: u64 },
    /// The level in use.
    SceneLoaded { name: String, polygons: usize },
    /// A message reached an actor.
    Message { from: Name, to: Name, kind: Name, data: serde_json::Value },
    /// A message couldn't be delivered.
    DeadLetter { from: Name, to: Name, kind: Name, reason: Name },
    /// Suspicion of `target` reached the point where it is noticed.
    #[non_exhaustive]
    Suspicion {
        #[serde(rename = "npcId")]
        npc: Name,
        target: Name,
        #[serde(rename = "angleDeg")]
        angle: f32,
        time_in_suspicious_ms: u32,
    },
    /// A sound or another stimulus was perceived, at this strength.
    #[non_exhaustive]
    Percept {
        #[serde(rename = "npcId")]
        npc: Name,
        kind: Name,
        strength: f32,
    },
    /// The NPC was woken.
    #[non_exhaustive]
    Woken {
        #[serde(rename = "npcId")]
        npc: Name,
    },
    /// The NPC became dormant, or active again.
    #[non_exhaustive]
    Dormancy {
        #[serde(rename = "npcId")]
        npc: Name,
        dormant: bool,
    },
    /// Follows the opening records of a zone's file.
    Zone { zone: u32 },
    /// The NPC left for another zone.
    HandOver {
        #[serde(rename = "npcId")]
        npc: Name,
        to: u32,
    },
    /// The NPC came from another zone.
    Arrival {
        #[serde(rename = "npcId")]
        npc: Name,
        from: u32,
    },
    /// The NPC began to wait at the border, because the next zone couldn't take it, or it stopped waiting.
    BorderWait {
        #[serde(rename = "npcId")]
        npc: Name,
        waits: bool,
    },
    /// Stands for a cause that is a `record` in the trace of another zone.
    RemoteCause { zone: u32, record: TraceId },
    /// The game began to skip this many hours of its clock.
    Skip { hours: f64 },
    /// The NPC learnt of a deed, as a witness unless it was `told_by` someone.
    #[non_exhaustive]
    Learned {
        #[serde(rename = "npcId")]
        npc: Name,
        deed: Name,
        doer: Option<Name>,
        victim: Option<Name>,
        told_by: Option<Name>,
        certainty: f32,
    },
    /// The NPC knows that it is threatened.
    #[non_exhaustive]
    ThreatEvent {
        #[serde(rename = "npcId")]
        npc: Name,
        source: ThreatSource,
        by: Option<Name>,
        distance_m: f32,
    },
    /// A reflex was chosen.
    #[non_exhaustive]
    Reflex {
        #[serde(rename = "npcId")]
        npc: Name,
        variant: Name,
    },
    /// A reflex reached the game, this long after its threat.
    ReflexLatency {
        #[serde(rename = "npcId")]
        npc: Name,
        lat_ms: u64,
        lat_us: u64,
        variant: Name,
        params: Params,
        source: ThreatSource,
    },
    /// The tactic changed, at these weights. `None` is calm. The tactics in `left_out` have just failed.
    #[non_exhaustive]
    Tactic {
        #[serde(rename = "npcId")]
        npc: Name,
        tactic: Option<Tactic>,
        weights: Weights,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        left_out: Vec<Tactic>,
        /// The name and the weight of the tactic, if it is one of the content's own.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        own: Option<(Name, f32)>,
    },
    /// An aim ended with no harm done.
    #[non_exhaustive]
    Spared {
        #[serde(rename = "npcId")]
        npc: Name,
    },
    /// An action started, inside this named `tree` if any.
    #[non_exhaustive]
    ActionStarted {
        #[serde(rename = "npcId")]
        npc: Name,
        action: Name,
        control: Control,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        tree: Option<Name>,
    },
    /// An action was stopped.
    #[non_exhaustive]
    ActionEnded {
        #[serde(rename = "npcId")]
        npc: Name,
        action: Name,
        outcome: Outcome,
        /// Why the action failed, if that is known.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        reason: Option<String>,
    },
    /// The NPC's brain began to run, or another that no record has called for.
    #[non_exhaustive]
    ControlTaken {
        #[serde(rename = "npcId")]
        npc: Name,
        control: Control,
        reason: String,
    },
    /// A tree went on to a leaf or a wait, for these `reasons`. `trees` are the named ones that it entered on the way.
    #[non_exhaustive]
    TreeTransition {
        #[serde(rename = "npcId")]
        npc: Name,
        node: Name,
        trees: Vec<Name>,
        reasons: Vec<String>,
    },
    /// A plan came to one of its steps, which follows the one that ended `before`.
    #[non_exhaustive]
    StepStarted {
        #[serde(rename = "npcId")]
        npc: Name,
        step: Name,
        before: Option<Name>,
    },
    /// A fact was given another value. It is the world's without an owner, and a pair's with `towards`.
    #[non_exhaustive]
    Fact { by: Name, of: Option<Name>, towards: Option<Name>, fact: Name, value: String },
    /// A utility node changed its action, to none if nothing scored above 0.
    #[non_exhaustive]
    Choice {
        #[serde(rename = "npcId")]
        npc: Name,
        action: Option<Name>,
        target: Option<Name>,
        candidates: Vec<Candidate>,
        /// The chosen action's conditions, with their values.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        reasons: Vec<String>,
    },
    /// A search for a plan ended, with its steps or with the reason why there is none.
    #[non_exhaustive]
    Plan {
        #[serde(rename = "npcId")]
        npc: Name,
        goal: Name,
        steps: Vec<Name>,
        cost: Option<f32>,
        states: usize,
        failure: Option<String>,
        /// The goal's conditions and unmet wants, with their values.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        reasons: Vec<String>,
    },
    /// A state machine entered a state.
    #[non_exhaustive]
    StateEntered {
        #[serde(rename = "npcId")]
        npc: Name,
        state: Name,
        from: Option<Name>,
        reason: Name,
        /// The states that it is inside and that were entered with it.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        outer: Vec<Name>,
        /// The transition's conditions, with their values.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        reasons: Vec<String>,
    },
    /// A query finished.
    #[non_exhaustive]
    Query {
        #[serde(rename = "npcId")]
        npc: Name,
        query: Name,
        generated: u32,
        passed: u32,
        top: Vec<Ranked>,
        #[serde(default)]
        points: Vec<(Vec3, Option<f32>)>,
    },
    /// A sound or another stimulus was sent to all within a sphere.
    Emission { kind: Name, source: Option<Name>, position: Vec3, radius: f32 },
    /// The NPC fired at a place.
    #[non_exhaustive]
    Fired {
        #[serde(rename = "npcId")]
        npc: Name,
        at: Vec3,
    },
    /// The NPC struck.
    #[non_exhaustive]
    Attack {
        #[serde(rename = "npcId")]
        npc: Name,
        target: Name,
        hit: bool,
    },
    /// The content was replaced, or with an `error` it wasn't.
    Reload { error: Option<String> },
    /// The stage has gone back, or forward, to a checkpoint of this record's frame. The records between the two are of
    /// a game that no longer counts.
    Rewind {
        /// The frame that the stage had come to.
        from_frame: u64,
        /// The `ts` at which the checkpoint was taken.
        checkpoint_ts: f64,
    },
    /// A path was planned. With no length, the NPC or its goal is off the navmesh.
    #[non_exhaustive]
    Path {
        #[serde(rename = "npcId")]
        npc: Name,
        length_m: Option<f32>,
        unreachable: Option<Unreachable>,
    },
    /// The NPC came to a link.
    #[non_exhaustive]
    Link {
        #[serde(rename = "npcId")]
        npc: Name,
        link: Name,
    },
    /// The NPC has to wait at a link or a door, with so many `ahead` of it.
    #[non_exhaustive]
    Queue {
        #[serde(rename = "npcId")]
        npc: Name,
        link: Name,
        ahead: u32,
    },
    /// The NPC was called off a link or a door.
    #[non_exhaustive]
    LinkCancelled {
        #[serde(rename = "npcId")]
        npc: Name,
        link: Name,
        reason: Name,
    },
    /// The NPC opened a door, or found it `locked`.
    #[non_exhaustive]
    Door {
        #[serde(rename = "npcId")]
        npc: Name,
        door: Name,
        locked: bool,
    },
    /// A change to the level took the NPC's ground. With no distance, there was none near for it to step to.
    #[non_exhaustive]
    Displaced {
        #[serde(rename = "npcId")]
        npc: Name,
        distance_m: Option<f32>,
    },
    /// The NPC is getting nowhere. `by` is who is in its way.
    #[non_exhaustive]
    Stuck {
        #[serde(rename = "npcId")]
        npc: Name,
        by: Option<Name>,
    },
    /// The NPC's move failed. `by` is who was in its way, if it wasn't the level.
    #[non_exhaustive]
    Blocked {
        #[serde(rename = "npcId")]
        npc: Name,
        by: Option<Name>,
        /// What was in its way, in words.
        #[serde(default)]
        reason: String,
    },
    /// The NPC spoke.
    #[non_exhaustive]
    Bark {
        #[serde(rename = "npcId")]
        npc: Name,
        tag: Name,
        text: Name,
        generated: bool,
    },
    /// The NPC stopped to talk.
    #[non_exhaustive]
    TalkStarted {
        #[serde(rename = "npcId")]
        npc: Name,
        with: Name,
        conversation: Name,
    },
    /// A line of the NPC's conversation was shown, in the stage's locale.
    #[non_exhaustive]
    Line {
        #[serde(rename = "npcId")]
        npc: Name,
        speaker: Name,
        node: i32,
        text: Name,
    },
    /// A menu was shown.
    #[non_exhaustive]
    Menu {
        #[serde(rename = "npcId")]
        npc: Name,
        with: Name,
        choices: Vec<Name>,
    },
    /// A conversation's action ran, or began.
    #[non_exhaustive]
    TalkAction {
        #[serde(rename = "npcId")]
        npc: Name,
        action: Name,
    },
    /// A conversation ended, or didn't begin.
    #[non_exhaustive]
    TalkEnded {
        #[serde(rename = "npcId")]
        npc: Name,
        with: Name,
        ending: TalkEnding,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        error: Option<String>,
    },
    /// The NPC said a sentence in free talk.
    Reply {
        #[serde(rename = "npcId")]
        npc: Name,
        text: Name,
        generated: bool,
    },
    /// A request to a model ended.
    LlmRequest(Box<LlmRequest>),
    /// How the LLM worker is doing, after each request.
    LlmStatus(Box<LlmStatus>),
    /// A selector started a purpose, with this score. `candidates` are all that its owner was scored for.
    #[non_exhaustive]
    PurposeStarted {
        actor: Name,
        address: Name,
        instance: PurposeId,
        owner: Option<Name>,
        target: Option<Name>,
        score: f32,
        candidates: Vec<Candidate>,
    },
    /// A purpose ended.
    #[non_exhaustive]
    PurposeEnded { actor: Name, address: Name, instance: PurposeId, owner: Option<Name>, outcome: Outcome },
    /// The best event for an occurrence was already running.
    #[non_exhaustive]
    Reoccurrence { actor: Name, address: Name, instance: PurposeId },
    /// No event scored above 0 for an occurrence, or nothing under a `parent` that has just started.
    #[non_exhaustive]
    Unanswered { actor: Name, occurrence: Name, parent: Option<Name>, candidates: Vec<Candidate> },
    /// The director began a phase.
    #[non_exhaustive]
    DirectorPhase { phase: Phase, intensity: f32 },
    /// Where the director stands, once a second.
    #[non_exhaustive]
    Intensity { intensity: f32, target: f32, enemies: u32 },
    /// The director asked for an enemy.
    #[non_exhaustive]
    SpawnWanted { archetype: Name, position: Vec3, player: Name },
    /// The stale-frame limit began to take frames past their budget: this many NPCs thought, where `allowed` were paid for.
    Overrun { thought: u32, allowed: u32 },
    /// Code in an NPC, a selector, the director or a plug-in panicked.
    Fault { actor: Name, message: String },
    /// Code has run for longer than the watchdog allows.
    Hang { actor: Name, action: Option<Name> },
    /// A trace file can't be written any further.
    TraceFailed { error: String },
    /// The reader was too slow, and missed this many records.
    Lost { records: u64 },
    /// Closes a file.
    Summary(Summary),
    /// A kind of record that a later version of Greenroom has written.
    #[serde(other)]
    Unknown,
}
