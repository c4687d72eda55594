//! The trait for a way of deciding what an NPC does.

use super::brain_context::BrainContext;
use super::brain_view::BrainView;
use super::inquiry::Inquiry;
use super::plan::Plan;
use crate::base::{Payload, PayloadError};
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::protocol::trace::BlockerKind;
use crate::protocol::{Outcome, Status};
use crate::records::{BrainRecord, SlotRecord, WorkRecord};
use greenroom_world::Name;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A way of deciding what an NPC does. Behaviour trees and utility are brains, and a game can add kinds of its own.
///
/// A brain is read once from content, and all NPCs share it. It holds [`Plan`]s, which are the nodes inside it, and runs them
/// as child tasks in numbered slots. What one NPC has to remember goes in its [`State`](Self::State). Greenroom keeps the
/// children: it saves them with the state, and stops those that still run when the brain stops.
///
/// ```
/// use greenroom_mind::brain::{Brain, BrainContext, Plan};
/// use greenroom_mind::{Registry, Status};
///
/// /// `{ take_turns = ["wander", { wait = 2 }] }` runs its nodes one after another, for ever.
/// struct TakeTurns(Vec<Plan>);
///
/// impl Brain for TakeTurns {
///     /// The number of the plan whose turn it is.
///     type State = usize;
///
///     fn plans(&self) -> &[Plan] {
///         &self.0
///     }
///
///     fn tick(&self, turn: &mut usize, npc: &mut BrainContext) -> Status {
///         if npc.running_child(0).is_none() {
///             npc.start_child(0, *turn);
///         }
///         if npc.tick_child(0) != Status::Running {
///             *turn = (*turn + 1) % self.0.len();
///         }
///         Status::Running
///     }
/// }
///
/// Registry::standard().brain("take_turns", |def| Some(TakeTurns(def.nodes("take_turns")?)));
/// ```
pub trait Brain: Send + Sync + 'static {
    /// What one NPC keeps while it runs the brain. Each run begins with the default value.
    type State: BrainState;

    /// Decides, and ticks the children that are running. It is called in every frame, unless the brain
    /// [sleeps](crate::Context::sleep) and so do its children.
    fn tick(&self, state: &mut Self::State, npc: &mut BrainContext) -> Status;

    /// The plans that it can run. A plan's number is its place in this list.
    fn plans(&self) -> &[Plan] {
        &[]
    }

    /// The plan that a running child was started with, which is needed after a load or a reload. Only a brain that looks
    /// its plans up in the content, and [starts them itself](BrainContext::start_plan), has to override this.
    fn plan<'a>(&'a self, number: usize, _state: &Self::State, _content: &'a Behaviour) -> Option<&'a Plan> {
        self.plans().get(number)
    }

    /// How many children it can run at once. Their slots are numbered from 0.
    fn slots(&self) -> usize {
        1
    }

    /// Sets up the state of a new run, before its first tick.
    fn start(&self, _state: &mut Self::State) {}

    /// Runs once, however the brain ends, and before its children are stopped.
    fn stop(&self, _state: &mut Self::State, _npc: &mut BrainContext, _outcome: Outcome) {}

    /// Whether it is worth starting now. If not, a tree or a utility choice passes it over.
    fn can_start(&self, _situation: &Situation) -> bool {
        true
    }

    /// Whether it would find something to do now. A reactive selector asks this before it stops a running branch for the brain.
    fn has_work(&self, _situation: &Situation) -> bool {
        true
    }

    /// Whether a state from a save is one that it can go on from. If not, the NPC chooses afresh.
    fn accepts(&self, _state: &Self::State) -> bool {
        true
    }

    /// The text of its row in the inspector. With `None` that is the name that it was registered with.
    fn caption(&self) -> Option<Name> {
        None
    }

    /// Adds the rows that the inspector shows under that one. By default they are its running children.
    fn describe(&self, _state: &Self::State, view: &mut BrainView) {
        for slot in 0..self.slots() {
            view.child(0, slot);
        }
    }

    /// Says what keeps each of its plans from running, for why-not. It has a `state` if the brain itself is running. By default it
    /// says only that the brain hasn't started the plan.
    fn explain(&self, _state: Option<&Self::State>, inquiry: &mut Inquiry) {
        for (number, plan) in self.plans().iter().enumerate() {
            let slot = (0..self.slots()).find(|slot| inquiry.running_child(*slot) == Some(number));
            inquiry.branch(|inquiry| {
                if slot.is_none() {
                    inquiry.block_as_last_resort(BlockerKind::Order, "the brain that it is in hasn't started it");
                }
                inquiry.plan(plan, slot);
            });
        }
    }
}

/// A type that a brain can keep for each NPC: any that has serde's traits, `Clone` and `Default`. It is saved as JSON.
pub trait BrainState: Clone + Default + Send + Sync + 'static {
    #[doc(hidden)]
    fn record(&self, slots: Vec<SlotRecord>) -> Result<WorkRecord, PayloadError>;
    #[doc(hidden)]
    fn restore(record: &WorkRecord) -> Option<Self>;
}

impl<T: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static> BrainState for T {
    fn record(&self, slots: Vec<SlotRecord>) -> Result<WorkRecord, PayloadError> {
        let state = Payload::new("a brain's state", self)?;
        // A state that can't be read back, such as one with a NaN, must fail the save and not the load.
        state.decode::<T>()?;
        Ok(WorkRecord::Brain(BrainRecord { state, slots }))
    }

    fn restore(record: &WorkRecord) -> Option<Self> {
        match record {
            WorkRecord::Brain(record) => record.state.decode().ok(),
            _ => None,
        }
    }
}
