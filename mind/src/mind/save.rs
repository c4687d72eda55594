//! A mind to and from what a save holds of it.

use super::{Faults, Mind, State};
use crate::action::{Agenda, Controller};
use crate::legs::{ExactLegs, Legs};
use crate::records::{FaultsRecord, MindRecord};
use crate::{Behaviour, Event, PayloadError, Query, detail::Pace, turn::Identity};
use crate::{reflex::Reflexes, senses::Senses, tactics::Tactics, voice::Voice};
use greenroom_world::{EntityId, Name, NavMesh};
use serde::{Deserialize, Serialize};

/// What a mind needs beside its record to go on bit for bit. A mind that is restored without it works it out again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExactMind {
    legs: ExactLegs,
    pace: Pace,
    cover_search: Option<Query>,
}

impl ExactMind {
    /// Whether it can be gone on from, on the mesh that the NPC has in this `version` of the terrain.
    pub fn is_sound(&self, mesh: &NavMesh, version: u64) -> bool {
        self.legs.is_sound(mesh, version) && self.pace.stride.is_none_or(|(last, next)| last >= 0.0 && last <= next)
    }
}

#[doc(hidden)]
impl Mind {
    /// Copies out the mind's state, in mid-action if need be.
    ///
    /// # Errors
    /// When the running action's state can't be written and read back as JSON.
    pub fn record(&self) -> Result<MindRecord, PayloadError> {
        let state = &self.state;
        let Faults { pending, strikes, first_strike, parked } = state.faults.clone();
        Ok(MindRecord {
            archetype: self.kind.name.clone(),
            has_body: self.has_body,
            home: state.home,
            counters: self.me.counters(),
            perception: state.senses.record(),
            reflexes: state.reflexes.record(),
            tactics: state.tactics.record(),
            speech: state.voice.record(),
            locomotion: state.legs.record(),
            blackboard: state.board.iter().cloned().collect(),
            activity: state.agenda.record(),
            control: self.controller.record()?,
            next_drift: state.next_drift,
            reported_at: state.reported_at,
            rng: state.rng.clone(),
            faults: FaultsRecord { pending, strikes, first_strike, parked },
        })
    }

    pub fn exact(&self) -> ExactMind {
        let state = &self.state;
        ExactMind { legs: state.legs.exact(), pace: state.pace, cover_search: state.tactics.cover.search.clone() }
    }

    /// Goes on from a record, and tells in a few words of whatever no longer fits `rules`.
    ///
    /// What it was doing starts again if that has changed or is gone. With its archetype gone, it has no brain,
    /// reflexes or tactics until content has that again.
    pub fn restore(id: EntityId, name: Name, record: MindRecord, rules: &Behaviour) -> (Self, Vec<String>) {
        let mut misfits = Vec::new();
        let kind = rules.blueprint(&record.archetype).cloned().unwrap_or_else(|_| {
            misfits.push(format!("has the archetype `{}`, which is gone, so it has no brain", record.archetype));
            rules.stand_in(&record.archetype, record.has_body)
        });
        let FaultsRecord { pending, strikes, first_strike, parked } = record.faults;
        let state = State {
            senses: Senses::restore(record.perception),
            reflexes: Reflexes::restore(record.reflexes),
            tactics: Tactics::restore(record.tactics),
            voice: Voice::restore(record.speech),
            legs: Legs::restore(record.locomotion),
            agenda: Agenda::restore(record.activity),
            board: record.blackboard.into_iter().collect(),
            home: record.home,
            next_drift: record.next_drift,
            reported_at: record.reported_at,
            pace: Pace::default(),
            rng: record.rng,
            faults: Faults { pending, strikes, first_strike, parked },
            is_suspended: false,
        };
        let controller = Controller::restore(record.control, rules, &kind, &mut misfits);
        let me = Identity::restore(id, name, record.counters);
        let mut mind = Self { rules: rules.clone(), kind, has_body: record.has_body, me, state, controller };
        mind.reserve();
        (mind, misfits)
    }

    pub fn restore_exact(&mut self, exact: ExactMind) {
        self.state.legs.restore_exact(exact.legs);
        self.state.pace = exact.pace;
        self.state.tactics.cover.search = exact.cover_search;
    }

    /// Like `clone`, for a mind that is going to run. It has the room that keeps its ticks from allocating.
    #[must_use]
    pub fn copy(&self) -> Self {
        let mut copy = self.clone();
        copy.reserve();
        copy
    }

    /// Like `clone_from`, likewise.
    pub fn copy_from(&mut self, source: &Self) {
        self.clone_from(source);
        self.reserve();
    }

    /// A copy that starts afresh after a fault, for a mind whose running action has panicked in `clone`.
    #[must_use]
    pub fn copy_after_panic(&self, message: String) -> Self {
        let (rules, kind, me, state) = (self.rules.clone(), self.kind.clone(), self.me.clone(), self.state.clone());
        let mut copy =
            Self { rules, kind, has_body: self.has_body, me, state, controller: self.controller.without_task() };
        copy.fault(message);
        copy
    }

    /// The events that asked the game for something which the mind still waits for: game actions, and a link's crossing.
    pub fn awaited(&self) -> impl Iterator<Item = Event> {
        let actions = self.state.agenda.open_tickets().cloned().map(Event::GameAction);
        actions.chain(self.state.legs.awaited_crossing(self.me.id))
    }

    /// For a mind whose selectors have started afresh.
    pub fn forget_purpose(&mut self) {
        self.controller.serve(&mut self.state, None);
    }
}
