//! One NPC's mind, apart from its tasks.

use super::{ActivityRecord, ControlRecord, CountersRecord};
use crate::trace::TraceId;
use crate::{Awareness, Entry, Gait, MemoryKind, Reaction, Tactic, Travel};
use greenroom_world::{EntityId, Name, PathOptions, Rng, Value, glam::Vec3};
use serde::{Deserialize, Serialize};

/// It refers to content only by name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MindRecord {
    pub archetype: Name,
    pub has_body: bool,
    /// Where it was spawned.
    pub home: Vec3,
    pub counters: CountersRecord,
    pub perception: PerceptionRecord,
    pub reflexes: ReflexesRecord,
    pub tactics: TacticsRecord,
    pub speech: SpeechRecord,
    pub locomotion: LocomotionRecord,
    pub blackboard: Vec<(Name, Entry)>,
    pub activity: ActivityRecord,
    pub control: ControlRecord,
    /// When its facts next drift.
    pub next_drift: f64,
    /// When it last raised its archetype's `on_threat`.
    pub reported_at: f64,
    /// The stream that its actions draw from.
    pub rng: Rng,
    pub faults: FaultsRecord,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PerceptionRecord {
    pub suspicions: Vec<SuspicionRecord>,
    pub memories: Vec<MemoryRecord>,
    /// A point that it means to turn to.
    pub curiosity: Option<Vec3>,
    pub enemy: Option<EnemyRecord>,
    /// Noises up to this time need no more looking into.
    pub noises_settled_at: f64,
    pub looked_at: f64,
    pub next_look: f64,
    pub rng: Rng,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SuspicionRecord {
    pub target: EntityId,
    pub level: f32,
    pub awareness: Awareness,
    pub visible: bool,
    /// Where the target's eyes were last seen.
    pub position: Vec3,
    pub interest: InterestRecord,
    /// Seconds in sight while still unnoticed.
    pub exposure: f32,
    /// The NPC is turning to make sure of a threat at the edge of its sight.
    pub turning: bool,
    /// It has made sure, and has yet to react.
    pub frightening: bool,
    pub cause: Option<TraceId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InterestRecord {
    Threat,
    Notable,
    Bystander,
    Friend,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MemoryRecord {
    pub kind: MemoryKind,
    pub subject: Option<EntityId>,
    pub position: Vec3,
    pub time: f64,
    pub confidence: f32,
    pub cause: Option<TraceId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct EnemyRecord {
    pub id: EntityId,
    pub position: Vec3,
    pub seen_at: f64,
    pub visible: bool,
    pub cause: Option<TraceId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReflexesRecord {
    pub pose: Option<PoseRecord>,
    /// A reflex that was chosen between two turns, and isn't an event yet.
    pub unannounced: Option<Reaction>,
    pub last_variant: Option<Name>,
    pub reacted_at: f64,
    pub rng: Rng,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PoseRecord {
    pub variant: Name,
    pub gaze: Vec3,
    pub until: f64,
    /// The part of the step back that is still to be taken.
    pub step_left: Vec3,
    pub step_speed: f32,
}

/// An array in it has a value for each tactic: comply, flee, peek and seek cover.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TacticsRecord {
    pub alarm: Option<AlarmRecord>,
    pub aim: AimRecord,
    pub weights: [f32; 4],
    /// With the record of its choosing.
    pub choice: Option<(Tactic, TraceId)>,
    pub is_hidden: bool,
    /// The best place to hide that it has found.
    pub cover: Option<Vec3>,
    pub next_refresh: f64,
    pub left_out_at: [f64; 4],
    pub hurt_at: f64,
    pub warned_at: f64,
    /// How much mercy it remembered, and when.
    pub mercy: (f32, f64),
    pub awaiting_mercy: bool,
    /// What nudges were adding to each weight, and when.
    pub nudges: Option<([f32; 4], f64)>,
    pub rng: Rng,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AlarmRecord {
    pub of: Option<EntityId>,
    pub position: Vec3,
    pub renewed_at: f64,
    pub cause: Option<TraceId>,
    pub first_hand: bool,
    /// The game has had its `Alarmed` event.
    pub announced: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AimRecord {
    pub felt_at: f64,
    pub signalled_at: f64,
    /// The aim was lowered and raised again since the NPC last reacted to it.
    pub renewed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpeechRecord {
    pub speaking_until: f64,
    pub last_line: Option<Name>,
    pub rng: Rng,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LocomotionRecord {
    pub travel: Travel,
    pub request: Option<MoveRecord>,
    pub link: Option<LinkTraversalRecord>,
    /// `None` for the default ones.
    pub options: Option<PathOptions>,
    /// The point that the running action wants to face.
    pub focus: Option<Vec3>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MoveRecord {
    pub goal: Vec3,
    pub gait: Gait,
    /// For a steered move. Metres a second.
    pub speed_limit: Option<f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LinkTraversalRecord {
    pub link: Name,
    pub from: Vec3,
    pub to: Vec3,
    /// `None` when the game takes the NPC across.
    pub duration: Option<f32>,
    /// From 0 to 1.
    pub progress: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FaultsRecord {
    /// The message of a panic that the mind has yet to get over.
    pub pending: Option<String>,
    pub strikes: u32,
    /// The frame of the first of those.
    pub first_strike: u64,
    pub parked: bool,
}

impl MindRecord {
    /// Changes the ids in what it knows: its memories, its blackboard and its cooldowns. `None` stands for nobody.
    pub fn map_entities(&mut self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        for memory in &mut self.perception.memories {
            memory.subject = memory.subject.and_then(&mut *change);
        }
        for (_, entry) in &mut self.blackboard {
            entry.map_entities(change);
        }
        self.blackboard.retain(|(_, entry)| *entry != Entry::Value(Value::Entity(None)));
        self.activity.cooldowns.retain_mut(|cooldown| match &mut cooldown.target {
            Some(crate::Target::Entity(id)) => change(*id).map(|new| *id = new).is_some(),
            _ => true,
        });
    }
}
