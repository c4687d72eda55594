//! The [`View`], which shows a game what an NPC is thinking.

use super::mind::Mind;
use crate::base::{AgentState, Entry, Key, Storable};
use crate::perception::{Memory, Suspicion};
use crate::protocol::{Control, Tactic, Weights};
use crate::state::{NpcState, Tracker};
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Name};
use serde::Serialize;

/// A copy of what an NPC is thinking.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// Who controls it. `None` when it has nothing to do.
    pub control: Option<Control>,
    /// What the NPC is doing, in one word.
    pub state: AgentState,
    /// The last of the running actions, which is the only one unless they run in parallel.
    pub action: Option<Name>,
    /// All the running actions.
    pub actions: Vec<Tracker>,
    /// The address of the behaviour that a purpose has chosen for it, which holds its event, goal and objective.
    pub purpose: Option<Name>,
    /// Whoever it last knew for a threat.
    pub enemy: Option<EntityId>,
    /// The blackboard's entries, apart from the standard ones, by name.
    pub blackboard: Vec<(Name, Entry)>,
    /// The reflex whose pose it holds.
    pub reflex: Option<Name>,
    /// Whether it is frightened.
    pub alarmed: bool,
    /// Whom it is frightened of, if it knows.
    pub threat: Option<EntityId>,
    /// How it has chosen to cope.
    pub tactic: Option<Tactic>,
    /// How much each tactic appeals.
    pub weights: Weights,
    /// Whom it is watching.
    pub suspicions: Vec<Suspicion>,
    /// What it remembers.
    pub memories: Vec<Memory>,
    /// The path that it is following, up to the next link. Empty when it has none.
    pub path: Vec<Vec3>,
    /// The link that it is on.
    pub link: Option<Name>,
    /// Whether it is dormant.
    pub dormant: bool,
    /// Whether it was switched off for panicking again and again.
    pub parked: bool,
}

impl View {
    /// One of the entries in [`blackboard`](Self::blackboard). For the standard [`keys`](crate::keys), read the other fields.
    pub fn get<T: Storable>(&self, key: Key<T>) -> Option<T> {
        self.blackboard.iter().find(|(name, _)| *name == key.name()).and_then(|(_, entry)| T::from_entry(entry))
    }

    /// Its suspicion of `target`, from 0 to 1.
    pub fn suspicion_of(&self, target: EntityId) -> f32 {
        self.suspicions.iter().find(|suspicion| suspicion.target == target).map_or(0.0, |suspicion| suspicion.level)
    }
}

impl Mind {
    /// Copies out what the NPC is thinking.
    pub fn view(&self) -> View {
        let NpcState { perception, reflexes, threat_response, locomotion, faults, task_state, blackboard, .. } =
            &self.state;
        let mut actions = Vec::new();
        self.arbiter.for_each_action(|name, progress| {
            actions.push(progress.tracker(name, task_state.lag, reflexes.pose.is_some()))
        });
        View {
            control: if reflexes.pose.is_some() { Some(Control::Reflex) } else { self.arbiter.control() },
            state: self.state.agent_state(),
            action: actions.last().map(|tracker| tracker.action.clone()),
            actions,
            purpose: task_state.purpose.as_ref().map(|purpose| purpose.address.clone()),
            enemy: perception.enemy.map(|enemy| enemy.id),
            blackboard: blackboard.iter().cloned().collect(),
            reflex: reflexes.pose.as_ref().map(|pose| pose.variant.clone()),
            alarmed: threat_response.alarm.is_some(),
            threat: threat_response.alarm.and_then(|alarm| alarm.of),
            tactic: threat_response.choice.map(|(tactic, _)| tactic),
            weights: threat_response.weights,
            suspicions: perception.suspicions.clone(),
            memories: perception.memories.to_vec(),
            path: locomotion.path(),
            dormant: locomotion.is_dormant(),
            link: locomotion.link().cloned(),
            parked: faults.parked,
        }
    }
}
