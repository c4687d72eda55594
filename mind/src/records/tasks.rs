//! What an NPC is doing, and for whom. Times are on its actions' clock, which is `lag` behind the stage's.

use super::PurposeRecord;
use crate::trace::TraceId;
use crate::{AgentState, Control, GameAction, Outcome, Payload, Tactic, Target, Travel};
use greenroom_world::{EntityId, FactKey, Name};
use serde::{Deserialize, Serialize};

/// What an NPC's tasks share. Each task is named by its serial number.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ActivityRecord {
    /// How long its actions have been paused in all. Seconds.
    pub lag: f64,
    /// That of the last task to start.
    pub serial: u32,
    /// Its sleeping actions are to be woken in the next tick.
    pub must_wake: bool,
    /// The task that last moved the NPC.
    pub mover: u32,
    /// The task that last turned it.
    pub facer: u32,
    /// Whose move ended last, and how.
    pub last_move: Option<(u32, Travel)>,
    /// What tasks have declared the NPC to be doing.
    pub declared: Vec<(u32, AgentState)>,
    pub tickets: Vec<TicketRecord>,
    pub claims: Vec<ClaimRecord>,
    pub talk: Option<EngagementRecord>,
    pub assignment: Option<AssignmentRecord>,
    /// The behaviour that a selector has chosen for it.
    pub purpose: Option<PurposeRecord>,
    /// For each task that gave assignments, who has ended theirs, and whether well.
    pub reports: Vec<(u32, Vec<(EntityId, bool)>)>,
    pub cooldowns: Vec<CooldownRecord>,
}

/// A game action that has been asked for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TicketRecord {
    pub request: GameAction,
    /// Whether it went well, once the game has finished it.
    pub verdict: Option<bool>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ClaimRecord {
    pub task: u32,
    pub object: EntityId,
    pub slot: u8,
    /// The frame in which it was asked for.
    pub frame: u64,
}

/// The NPC's side of a conversation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EngagementRecord {
    /// The conversation's.
    pub serial: u64,
    pub with: EntityId,
    /// The effect that it is performing, as the dialogue spells it.
    pub act: Option<Name>,
    pub cause: TraceId,
    /// The record of a threat that it has yet to break off for.
    pub threat: Option<TraceId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AssignmentRecord {
    pub from: EntityId,
    /// The sender's task.
    pub serial: u32,
    pub tree: Name,
    pub target: Option<Target>,
    pub cause: Option<TraceId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct CooldownRecord {
    /// A hash of the node's or the utility action's place in the content.
    pub key: FactKey,
    pub target: Option<Target>,
    /// Infinite while its node runs.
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
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HolderRecord {
    Order { interruptible: bool },
    Tactic(Tactic),
    Conversation,
    Assignment,
    Purpose,
    Brain,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TaskRecord {
    pub progress: ProgressRecord,
    /// A hash of the content that it runs. It goes on only where that is unchanged.
    pub fingerprint: FactKey,
    pub work: WorkRecord,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ProgressRecord {
    pub serial: u32,
    pub scope: ScopeRecord,
    pub started_at: f64,
    pub ticked_at: f64,
    pub wake_at: f64,
    pub has_ticked: bool,
    /// It, or something under it, forbids interruption.
    pub shielded: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ScopeRecord {
    pub control: Control,
    pub target: Option<Target>,
    /// The smart object that offered the action.
    pub object: Option<EntityId>,
    pub cause: Option<TraceId>,
    pub deadline: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WorkRecord {
    /// The action's arguments and state.
    Action(Payload),
    Tree(TreeRecord),
    Utility(Box<UtilityRecord>),
    /// The actions of a task whose content has changed, which wait only to be stopped.
    Remnant(Vec<TaskRecord>),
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
    pub slots: Vec<(u16, Option<TaskRecord>)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UtilityRecord {
    pub choice: Option<ChoiceRecord>,
    pub task: Option<TaskRecord>,
    pub next_round: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChoiceRecord {
    /// The action set.
    pub set: Name,
    /// A hash of the action's name in it.
    pub key: FactKey,
    pub target: Option<Target>,
    pub object: Option<EntityId>,
}

impl WorkRecord {
    /// The tasks that run directly under it.
    pub fn into_tasks(self) -> Vec<TaskRecord> {
        match self {
            Self::Action(_) => Vec::new(),
            Self::Tree(tree) => tree.slots.into_iter().filter_map(|(_, task)| task).collect(),
            Self::Utility(utility) => utility.task.into_iter().collect(),
            Self::Remnant(tasks) => tasks,
        }
    }
}
