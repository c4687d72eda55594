//! What an NPC is doing, and for whom. Times are on its actions' clock, which is `lag` behind the stage's.

use super::purposes::PurposeRecord;
use crate::base::{AgentState, Payload, Target, TraceId};
use crate::protocol::{Control, GameAction, Outcome, PurposeId, Tactic, Travel};
use greenroom_world::internal::Reservable;
use greenroom_world::{EntityId, FactKey, Name};
use serde::{Deserialize, Serialize};

/// What an NPC's tasks share. Each task is named by its serial number.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ActivityRecord {
    /// How long the NPC's actions have been paused in all. Seconds.
    pub lag: f64,
    /// The serial number of the last task to start.
    pub serial: u32,
    /// The NPC's sleeping actions are to be woken in the next tick.
    pub must_wake: bool,
    /// The NPC has raised an occurrence since it last claimed an action that only the first may do.
    #[serde(default)]
    pub has_raised: bool,
    /// The task that last moved the NPC.
    pub mover: u32,
    /// The task that last turned the NPC.
    pub facer: u32,
    /// The task whose move ended last, and how that ended.
    pub last_move: Option<(u32, Travel)>,
    /// What tasks have declared the NPC to be doing.
    pub declared: Vec<(u32, AgentState)>,
    pub tickets: Vec<TicketRecord>,
    pub claims: Vec<ClaimRecord>,
    #[serde(default)]
    pub claim_sets: Vec<ClaimSetRecord>,
    pub talk: Option<EngagementRecord>,
    pub assignment: Option<AssignmentRecord>,
    /// The behaviour that a selector has chosen for the NPC.
    pub purpose: Option<PurposeRecord>,
    /// For each task that gave assignments, who has ended theirs, and whether well.
    pub reports: Vec<(u32, Vec<(EntityId, bool)>)>,
    pub cooldowns: Vec<CooldownRecord>,
}

/// A game action that has been asked for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TicketRecord {
    pub request: GameAction,
    /// Whether the action went well, once the game has finished it.
    pub verdict: Option<bool>,
}

/// A task's claim on a slot of a smart object.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ClaimRecord {
    pub task: u32,
    pub object: EntityId,
    pub slot: u8,
    /// The frame in which the slot was asked for.
    pub frame: u64,
}

/// A task's claim on several things at once.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ClaimSetRecord {
    pub task: u32,
    /// The frame in which they were asked for.
    pub frame: u64,
    /// The first count or place among them, by which the task looks up whether it has won.
    pub first: Option<Reservable>,
}

/// The NPC's side of a conversation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EngagementRecord {
    /// The conversation's serial number.
    pub serial: u64,
    pub with: EntityId,
    #[serde(default)]
    pub facing: Option<EntityId>,
    /// The effect that the NPC is performing, as the dialogue spells it.
    pub act: Option<Name>,
    pub cause: TraceId,
    /// The trace record of a threat that the NPC has yet to break off for.
    pub threat: Option<TraceId>,
}

/// A tree that another NPC has told this one to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AssignmentRecord {
    pub from: EntityId,
    /// The serial number of the sender's task.
    pub serial: u32,
    pub tree: Name,
    pub target: Option<Target>,
    pub cause: Option<TraceId>,
    /// Whether the NPC has brought it from another zone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_crossed: bool,
}

/// A node or a utility action that may not run again yet.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CooldownRecord {
    /// A hash of the node's or the utility action's place in the content.
    pub key: FactKey,
    pub target: Option<Target>,
    /// When the cooldown ends. This is infinite while its node runs.
    pub until: f64,
}

/// Who controls an NPC, and the task that it runs for them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ControlRecord {
    pub holder: Option<HolderRecord>,
    pub task: Option<TaskRecord>,
    /// The running order, as the game gave it.
    pub order: Option<Payload>,
    /// The name of the running assignment's tree, behaviour or conversation's action.
    pub plan: Option<Name>,
    /// Who may not start a task again until a time on the stage's clock.
    pub resting: Option<(HolderRecord, f64)>,
    /// The NPC's tactic at the last tick.
    pub tactic: Option<Tactic>,
    /// The claims to control have been weighed since a task last ended.
    pub settled: bool,
    /// How the task is to end, if its content or its assignment has changed.
    pub outdated: Option<Outcome>,
    #[serde(default)]
    pub attention: AttentionRecord,
}

/// What decides who controls an NPC, beside the claims that come by mail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AttentionRecord {
    /// The NPC is unconscious, or asleep other than by an action of its own, and does nothing.
    pub is_inert: bool,
    /// The NPC stands in a danger.
    pub is_in_danger: bool,
    /// The NPC's purpose waits, for its reaction time or while its brain deals with an enemy.
    pub purpose_waits: bool,
    /// The event that the NPC last had a purpose in, and when it had had the time to react to that.
    pub event: Option<(PurposeId, f64)>,
}

/// On whose behalf an NPC's task runs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HolderRecord {
    Order { interruptible: bool },
    Escape,
    Tactic(Tactic),
    Conversation,
    Assignment,
    Purpose,
    Brain,
}

/// A running action or brain.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TaskRecord {
    pub progress: ProgressRecord,
    /// A hash of the content that the task runs. After a load, the task goes on only if that is unchanged.
    pub fingerprint: FactKey,
    pub work: WorkRecord,
}

/// What every task keeps, whatever it runs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ProgressRecord {
    pub serial: u32,
    pub scope: ScopeRecord,
    pub started_at: f64,
    pub ticked_at: f64,
    pub wake_at: f64,
    pub has_ticked: bool,
    /// The task, or one under it, forbids interruption.
    pub shielded: bool,
}

/// What a task inherits from the one that started it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ScopeRecord {
    pub control: Control,
    pub target: Option<Target>,
    /// The smart object that offered the action.
    pub object: Option<EntityId>,
    /// The task knows of its target only what the NPC has perceived or been told.
    #[serde(default)]
    pub is_believed: bool,
    pub cause: Option<TraceId>,
    pub deadline: f64,
}

/// The state of what a task runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WorkRecord {
    /// The action's arguments and state.
    Action(Payload),
    Tree(TreeRecord),
    Utility(Box<UtilityRecord>),
    /// The actions of a task whose content has changed, which wait only to be stopped.
    Remnant(Vec<TaskRecord>),
    /// A brain of the game's own.
    Brain(BrainRecord),
}

/// One of a brain's slots: the number of the plan that last ran in it, and its task if that still runs.
pub type SlotRecord = (u16, Option<TaskRecord>);

/// The state of a brain of the game's own, and the tasks that run under it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BrainRecord {
    pub state: Payload,
    pub slots: Vec<SlotRecord>,
}

/// A tree's running branch, from the root down, with the children of a parallel node one after another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TreeRecord {
    /// A word for each node on the branch that has state. A sequence, a selector or a random node has its running child's
    /// number, counted depth first through the tree. A parallel node has a bit for each child that has succeeded, and from
    /// bit 32 on for each that has failed. A loop has twice its count, plus 1 while its child runs. A wait or a time-out
    /// has the bits of the time at which it ends.
    pub cells: Vec<u64>,
    /// The number and the task of each leaf that can run at once.
    pub slots: Vec<SlotRecord>,
}

/// A utility node's current choice, the task that runs it, and when the node chooses again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UtilityRecord {
    pub choice: Option<ChoiceRecord>,
    pub task: Option<TaskRecord>,
    pub next_round: f64,
}

/// The action that a utility node has chosen.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChoiceRecord {
    /// The NPC has lost its target to another, and has asked for the first free one of the rest.
    #[serde(default)]
    pub is_contested: bool,
    /// The action set.
    pub set: Name,
    /// A hash of the action's name in that set.
    pub key: FactKey,
    pub target: Option<Target>,
    pub object: Option<EntityId>,
    /// While the NPC waits to learn whether it was first to the action, the trace record of its choice.
    #[serde(default)]
    pub pending: Option<TraceId>,
}

impl WorkRecord {
    /// The slots of the tasks that run directly under this one.
    pub fn into_slots(self) -> Vec<SlotRecord> {
        match self {
            Self::Action(_) => Vec::new(),
            Self::Tree(tree) => tree.slots,
            Self::Utility(utility) => vec![(0, utility.task)],
            Self::Remnant(tasks) => tasks.into_iter().map(|task| (0, Some(task))).collect(),
            Self::Brain(brain) => brain.slots,
        }
    }
}
