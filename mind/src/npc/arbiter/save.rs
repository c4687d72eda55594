//! Saving who controls an NPC, and restoring that.

use super::holder::Holder;
use super::state::{Arbiter, ControlState};
use crate::base::PayloadError;
use crate::definitions::Behaviour;
use crate::npc::archetype::Archetype;
use crate::records::{ControlRecord, HolderRecord};
use crate::task::Task;

impl Holder {
    fn record(self) -> HolderRecord {
        match self {
            Self::Order { interruptible } => HolderRecord::Order { interruptible },
            Self::Escape => HolderRecord::Escape,
            Self::Tactic(tactic) => HolderRecord::Tactic(tactic),
            Self::Conversation => HolderRecord::Conversation,
            Self::Assignment => HolderRecord::Assignment,
            Self::Purpose => HolderRecord::Purpose,
            Self::Brain => HolderRecord::Brain,
        }
    }

    fn restore(record: HolderRecord) -> Self {
        match record {
            HolderRecord::Order { interruptible } => Self::Order { interruptible },
            HolderRecord::Escape => Self::Escape,
            HolderRecord::Tactic(tactic) => Self::Tactic(tactic),
            HolderRecord::Conversation => Self::Conversation,
            HolderRecord::Assignment => Self::Assignment,
            HolderRecord::Purpose => Self::Purpose,
            HolderRecord::Brain => Self::Brain,
        }
    }
}

impl Arbiter {
    pub fn record(&self) -> Result<ControlRecord, PayloadError> {
        let ControlState { holder, order, assigned, resting, tactic, settled, outdated, attention } =
            self.control.clone();
        Ok(ControlRecord {
            holder: holder.map(Holder::record),
            task: self.task.as_ref().map(Task::record).transpose()?,
            order: order.map(|order| *order),
            plan: assigned,
            resting: resting.map(|(holder, until)| (holder.record(), until)),
            tactic,
            settled,
            outdated,
            attention,
        })
    }

    /// Rebuilds the arbiter from a save, and adds to `warnings` if the task no longer fits the content.
    pub fn restore(
        record: ControlRecord,
        content: &Behaviour,
        archetype: &Archetype,
        warnings: &mut Vec<String>,
    ) -> Self {
        let control = ControlState {
            holder: record.holder.map(Holder::restore),
            order: record.order.map(Box::new),
            assigned: record.plan,
            resting: record.resting.map(|(holder, until)| (Holder::restore(holder), until)),
            tactic: record.tactic,
            settled: record.settled,
            outdated: record.outdated,
            attention: record.attention,
        };
        let plan = control.plan(content, archetype);
        let task = record.task.map(|task| Task::restore(task, plan.as_ref(), content, warnings));
        let was_outdated = control.outdated;
        let mut arbiter = Self { task, control };
        arbiter.review(content, archetype);
        if arbiter.control.outdated != was_outdated && warnings.is_empty() {
            warnings.push("was doing something that has changed, so it chooses afresh".to_owned());
        }
        arbiter
    }
}
