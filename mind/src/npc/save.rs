//! Converts a mind to and from what a save holds of it, and copies it for checkpoints.

use super::arbiter::Arbiter;
use super::mind::Mind;
use crate::base::PayloadError;
use crate::blackboard::Blackboard;
use crate::definitions::Behaviour;
use crate::locomotion::{ExactLocomotion, Locomotion};
use crate::lod::UpdateSchedule;
use crate::perception::Perception;
use crate::protocol::{Event, Identity, Query};
use crate::records::{FaultsRecord, MindRecord};
use crate::reflex::Reflexes;
use crate::speech::Speech;
use crate::state::{Faults, NpcState, TaskState};
use crate::threat_response::ThreatResponse;
use greenroom_world::{EntityId, Name, NavMesh};
use serde::{Deserialize, Serialize};

/// What a mind needs beside its record to go on bit for bit. A mind that is restored without it works it out again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExactMind {
    #[serde(rename = "legs")]
    locomotion: ExactLocomotion,
    #[serde(rename = "pace")]
    schedule: UpdateSchedule,
    cover_search: Option<Query>,
}

impl ExactMind {
    /// Whether a mind can go on from this state, on the mesh that the NPC has in this `version` of the terrain.
    pub fn is_sound(&self, mesh: &NavMesh, version: u64) -> bool {
        self.locomotion.is_sound(mesh, version)
            && self.schedule.stride.is_none_or(|(last, next)| last >= 0.0 && last <= next)
    }
}

impl Mind {
    /// Copies out the mind's state, in mid-action if need be.
    ///
    /// # Errors
    /// When the running action's state can't be written and read back as JSON.
    pub fn record(&self) -> Result<MindRecord, PayloadError> {
        let state = &self.state;
        let Faults { pending, strikes, first_strike, parked } = state.faults.clone();
        Ok(MindRecord {
            archetype: self.archetype.name.clone(),
            has_body: self.has_body,
            home: state.home,
            counters: self.me.counters(),
            perception: state.perception.record(),
            reflexes: state.reflexes.read_exact(Reflexes::record),
            tactics: state.threat_response.read_exact(ThreatResponse::record),
            speech: state.speech.record(),
            locomotion: state.locomotion.record(),
            blackboard: state.blackboard.iter().cloned().collect(),
            believed_entries: state.blackboard.believed.to_vec(),
            activity: state.task_state.record(),
            control: self.arbiter.record()?,
            next_drift: state.next_drift,
            reported_at: state.reported_at,
            rng: state.rng.clone(),
            faults: FaultsRecord { pending, strikes, first_strike, parked },
        })
    }

    /// Copies out what the mind needs beside its [`record`](Self::record) to go on bit for bit.
    pub fn exact(&self) -> ExactMind {
        let state = &self.state;
        ExactMind {
            locomotion: state.locomotion.exact(),
            schedule: state.schedule,
            cover_search: state.threat_response.cover.search.clone(),
        }
    }

    /// Goes on from a record, and tells in a few words of whatever no longer fits `content`.
    ///
    /// What it was doing starts again if that has changed or is gone. With its archetype gone, it has no brain,
    /// reflexes or tactics until content has that again.
    pub fn restore(id: EntityId, name: Name, record: MindRecord, content: &Behaviour) -> (Self, Vec<String>) {
        let mut warnings = Vec::new();
        let archetype = content.archetype(&record.archetype).cloned().unwrap_or_else(|_| {
            warnings.push(format!("has the archetype `{}`, which is gone, so it has no brain", record.archetype));
            content.stand_in(&record.archetype, record.has_body)
        });
        let FaultsRecord { pending, strikes, first_strike, parked } = record.faults;
        let state = NpcState {
            settings: archetype.settings.clone(),
            perception: Perception::restore(record.perception),
            reflexes: Reflexes::restore(record.reflexes).into(),
            threat_response: ThreatResponse::restore(record.tactics).into(),
            speech: Speech::restore(record.speech),
            locomotion: Locomotion::restore(record.locomotion),
            task_state: TaskState::restore(record.activity),
            blackboard: Blackboard::restore(record.blackboard, record.believed_entries),
            home: record.home,
            next_drift: record.next_drift,
            reported_at: record.reported_at,
            schedule: UpdateSchedule::default(),
            rng: record.rng,
            faults: Faults { pending, strikes, first_strike, parked },
            is_suspended: false,
        };
        let arbiter = Arbiter::restore(record.control, content, &archetype, &mut warnings);
        let me = Identity::restore(id, name, record.counters);
        let mut mind = Self { content: content.clone(), archetype, has_body: record.has_body, me, state, arbiter };
        mind.apply_archetype();
        (mind, warnings)
    }

    /// Gives a restored mind the state that [`exact`](Self::exact) copied out.
    pub fn restore_exact(&mut self, exact: ExactMind) {
        self.state.locomotion.restore_exact(exact.locomotion);
        self.state.schedule = exact.schedule;
        self.state.threat_response.cover.search = exact.cover_search;
    }

    /// A copy that starts afresh after a fault, for a mind whose running action has panicked in `clone`.
    #[must_use]
    pub fn copy_after_panic(&self, message: String) -> Self {
        let mut copy = Self {
            content: self.content.clone(),
            archetype: self.archetype.clone(),
            has_body: self.has_body,
            me: self.me.clone(),
            state: self.state.clone(),
            arbiter: self.arbiter.without_task(),
        };
        copy.fault(message);
        copy
    }

    /// The events that asked the game for something which the mind still waits for: game actions, and a link's crossing.
    pub fn awaited(&self) -> impl Iterator<Item = Event> {
        let actions = self.state.task_state.open_tickets().cloned().map(Event::GameAction);
        actions.chain(self.state.locomotion.awaited_crossing(self.me.id))
    }

    /// Drops the NPC's behaviour, for when the selectors have started afresh and no longer know of it.
    pub fn forget_purpose(&mut self) {
        self.arbiter.set_purpose(&mut self.state, None);
    }
}
