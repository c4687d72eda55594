//! What a save holds of one NPC's mind, apart from its tasks.

use super::counters::CountersRecord;
use super::perception::PerceptionRecord;
use super::tasks::{ActivityRecord, ControlRecord};
use crate::base::{Entry, Target, TraceId};
use crate::protocol::{Gait, Reaction, Tactic, Travel};
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Name, PathOptions, Rng, Value};
use serde::{Deserialize, Serialize};

/// One NPC's whole mind. It refers to content only by name, so it can be loaded with content that has changed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MindRecord {
    pub archetype: Name,
    pub has_body: bool,
    /// Where the NPC was spawned.
    pub home: Vec3,
    pub counters: CountersRecord,
    pub perception: PerceptionRecord,
    pub reflexes: ReflexesRecord,
    pub tactics: TacticsRecord,
    pub speech: SpeechRecord,
    pub locomotion: LocomotionRecord,
    pub blackboard: Vec<(Name, Entry)>,
    /// The entries that hold someone whom the NPC knows of only by perception.
    #[serde(default)]
    pub believed_entries: Vec<Name>,
    pub activity: ActivityRecord,
    pub control: ControlRecord,
    /// When the NPC's facts next drift.
    pub next_drift: f64,
    /// When the NPC last raised its archetype's `on_threat` occurrence.
    pub reported_at: f64,
    /// The random stream that the NPC's actions draw from.
    pub rng: Rng,
    pub faults: FaultsRecord,
}

/// The reflex that is playing, and what the choice of the next one depends on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReflexesRecord {
    pub pose: Option<PoseRecord>,
    /// A reflex that was chosen between two turns, and isn't an event yet.
    pub unannounced: Option<Reaction>,
    pub last_variant: Option<Name>,
    pub reacted_at: f64,
    pub rng: Rng,
}

/// The pose of a reflex that is playing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PoseRecord {
    pub variant: Name,
    pub gaze: Vec3,
    pub until: f64,
    /// The part of the step back that is still to be taken.
    pub step_left: Vec3,
    pub step_speed: f32,
    /// The acceleration that the step needs to end with the pose.
    #[serde(default)]
    pub step_acceleration: f32,
}

/// An NPC's response to a threat. Each array has a value for each tactic: comply, flee, peek and seek cover.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TacticsRecord {
    pub alarm: Option<AlarmRecord>,
    pub aim: AimRecord,
    pub weights: [f32; 4],
    /// The chosen tactic, with the trace record of that choice.
    pub choice: Option<(Tactic, TraceId)>,
    pub is_hidden: bool,
    /// The best place to hide that the NPC has found.
    pub cover: Option<Vec3>,
    pub next_refresh: f64,
    /// When each tactic last failed or, for a peek, ended. That leaves it out of the choice for a while.
    pub left_out_at: [f64; 4],
    /// The same for the set's own tactics, as far as any has failed.
    #[serde(default)]
    pub own_left_out_at: Vec<f64>,
    pub hurt_at: f64,
    pub warned_at: f64,
    /// How much the NPC remembered having been spared, and the time of that figure.
    pub mercy: (f32, f64),
    pub awaiting_mercy: bool,
    /// What nudges were adding to each weight, and when.
    pub nudges: Option<([f32; 4], f64)>,
    pub rng: Rng,
}

/// What a frightened NPC is afraid of.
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

/// When an NPC last felt an aim, and last reacted to one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AimRecord {
    pub felt_at: f64,
    pub signalled_at: f64,
    /// The aim was lowered and raised again since the NPC last reacted to it.
    pub renewed: bool,
}

/// What an NPC last said, and until when it speaks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpeechRecord {
    pub speaking_until: f64,
    pub last_line: Option<Name>,
    pub rng: Rng,
}

/// Where an NPC is going. Its path isn't stored, and is planned again after a load.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LocomotionRecord {
    pub travel: Travel,
    pub request: Option<MoveRecord>,
    pub link: Option<LinkTraversalRecord>,
    /// Where the NPC goes back to, if it is making room.
    pub post: Option<StandingPlaceRecord>,
    /// The NPC's path options, or `None` for the default ones.
    pub options: Option<PathOptions>,
    /// The point that the running action wants to face.
    pub focus: Option<Vec3>,
    /// The doors that the NPC has found locked, and the links that it has been refused.
    pub barred: Vec<BarredRecord>,
    #[serde(default)]
    pub dangers: Vec<DangerRecord>,
}

/// An area that an NPC keeps out of.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct DangerRecord {
    pub centre: Vec3,
    pub radius: f32,
    /// When the NPC has had the time to react, and starts to leave.
    pub from: f64,
    pub until: f64,
    pub cause: Option<TraceId>,
}

/// Where an NPC stood before it made room, and the way that it faced.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StandingPlaceRecord {
    pub position: Vec3,
    pub facing: Vec3,
}

/// A link or a door that an NPC has been turned back at.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BarredRecord {
    pub link: Name,
    /// When that was.
    pub at: f64,
    pub is_from_this_move: bool,
}

/// A move that is under way.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MoveRecord {
    pub goal: Vec3,
    /// How near to the goal is near enough. Metres. Format 1 doesn't have it.
    #[serde(default)]
    pub reach: f32,
    pub gait: Gait,
    /// The top speed, if that is less than the gait's. Metres a second.
    pub speed_limit: Option<f32>,
}

/// The crossing of a link that is under way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LinkTraversalRecord {
    pub link: Name,
    pub from: Vec3,
    pub to: Vec3,
    /// How many seconds the crossing takes, or `None` when the game takes the NPC across.
    pub duration: Option<f32>,
    /// How much of the crossing or of the opening is done, from 0 to 1. In a doorway it is the seconds spent there.
    pub progress: f32,
    /// The movement through a door that rounding has kept out of the NPC's position so far.
    #[serde(default)]
    pub remainder: greenroom_world::glam::Vec2,
    /// The link's own start, which `from` may be a little away from. Format 1 doesn't have it.
    #[serde(default)]
    pub start: Option<Vec3>,
    #[serde(default)]
    pub manner: LinkManner,
}

/// How an NPC is crossing a link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LinkManner {
    #[default]
    Straight,
    Jump,
    /// It is opening a door.
    Opening,
    /// It is walking through an open door, or first to the place in front of it.
    Doorway {
        is_lined_up: bool,
    },
}

/// The recent panics in an NPC's code.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FaultsRecord {
    /// The message of a panic that the mind has yet to recover from.
    pub pending: Option<String>,
    /// How many panics count towards parking the NPC.
    pub strikes: u32,
    /// The frame of the first of those panics.
    pub first_strike: u64,
    pub parked: bool,
}

impl MindRecord {
    /// Changes the entity ids in the mind's memories, blackboard and cooldowns. `None` stands for nobody, and an entry
    /// or a cooldown that is about nobody is dropped.
    pub fn map_entities(&mut self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        self.perception.map_entities(change);
        for (_, entry) in &mut self.blackboard {
            entry.map_entities(change);
        }
        self.blackboard.retain(|(_, entry)| *entry != Entry::Value(Value::Entity(None)));
        self.activity.cooldowns.retain_mut(|cooldown| match &mut cooldown.target {
            Some(Target::Entity(id)) => {
                let Some(new) = change(*id) else { return false };
                *id = new;
                true
            }
            _ => true,
        });
    }
}
