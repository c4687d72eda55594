//! Converts a selector to and from its saved record. The indexes are rebuilt, so they always agree with what runs.

use super::child_group::{ChildGroup, Cooldown};
use super::instance::{Instance, Proposal};
use super::round::Round;
use super::selector::{Selector, SelectorState, Timer};
use crate::base::{SystemId, TraceId};
use crate::definitions::Behaviour;
use crate::protocol::{ActivePurpose, Identity, PurposeId};
use crate::records::{
    ParentRecord, ProposalRecord, PurposeCooldownRecord, RoundRecord, RunningPurposeRecord, SelectorRecord, TimerRecord,
};
use std::collections::{BTreeMap, BTreeSet};

impl Selector {
    /// Copies out what a save holds of this selector.
    pub fn record(&self) -> SelectorRecord {
        let state = &self.state;
        let sides = state
            .sides
            .iter()
            .flat_map(|(event, npcs)| npcs.iter().map(|(npc, objectives)| (*event, *npc, objectives.clone())));
        SelectorRecord {
            counters: self.me.counters(),
            serial: state.serial,
            running: state.instances.values().map(|instance| instance.record()).collect(),
            parents: state.groups.values().map(|group| group.record()).collect(),
            new_queue: state.queues[0].iter().copied().collect(),
            upkeep_queue: state.queues[1].iter().copied().collect(),
            timers: state.timers.iter().map(|&(bits, timer)| (f64::from_bits(bits), timer.record())).collect(),
            sides: sides.collect(),
            activities_scanned_at: state.activities_scanned_at,
        }
    }

    /// Rebuilds the selector for a layer, which the content must have.
    pub fn restore(record: SelectorRecord, layer: u8, content: &Behaviour) -> Self {
        let groups = record.parents.into_iter().map(|parent| (parent.purpose.id, ChildGroup::restore(parent).into()));
        let mut state = SelectorState {
            layer,
            serial: record.serial,
            groups: BTreeMap::from_iter(groups).into(),
            queues: [record.new_queue.into(), record.upkeep_queue.into()],
            activities_scanned_at: record.activities_scanned_at,
            ..SelectorState::default()
        };
        for (time, timer) in record.timers {
            state.set_timer(time, Timer::restore(timer));
        }
        for (event, npc, objectives) in record.sides {
            state.sides.entry(event).or_default().insert(npc, objectives);
        }
        for running in record.running {
            state.insert(Instance::restore(running), content.purposes().settings.tier(layer.into()));
        }
        let system = SystemId::Selector(layer);
        let me = Identity::restore(TraceId::actor(system), content.system_name(system), record.counters);
        let mut selector = Self { me, state };
        selector.reload(content);
        selector
    }
}

impl SelectorRecord {
    /// Whether the running purposes have distinct ids, which the selector of this layer has given out and won't give
    /// again.
    pub fn is_sound(&self, layer: u8) -> bool {
        let ids: BTreeSet<_> = self.running.iter().map(|running| running.purpose.id).collect();
        self.serial < 1 << 56
            && ids.len() == self.running.len()
            && ids.last().is_none_or(|last| *last <= PurposeId::new(self.serial, layer))
    }
}

impl Instance {
    fn record(&self) -> RunningPurposeRecord {
        let Self { ref purpose, parent, score, reoccurrence, renewed_at, has_failed } = *self;
        RunningPurposeRecord { purpose: purpose.record(), parent, score, reoccurrence, renewed_at, has_failed }
    }

    fn restore(record: RunningPurposeRecord) -> Self {
        let RunningPurposeRecord { purpose, parent, score, reoccurrence, renewed_at, has_failed } = record;
        Self { purpose: ActivePurpose::restore(purpose), parent, score, reoccurrence, renewed_at, has_failed }
    }
}

impl ChildGroup {
    fn record(&self) -> ParentRecord {
        let cooldown = |Cooldown { address, target, until }| PurposeCooldownRecord { address, target, until };
        let cooldowns =
            self.cooldowns.iter().map(|(candidate, list)| (*candidate, list.iter().cloned().map(cooldown).collect()));
        ParentRecord {
            purpose: self.parent.record(),
            cooldowns: cooldowns.collect(),
            round: self.round.as_ref().map(Round::record),
            next_round: self.next_round,
            must_choose_again: self.must_choose_again,
            has_success: self.has_success,
            strikes: self.panicked_rounds,
            last_end: self.last_end,
        }
    }

    /// Rebuilds a group with no children. They join it as the running purposes are inserted.
    fn restore(record: ParentRecord) -> Self {
        let cooldown = |PurposeCooldownRecord { address, target, until }| Cooldown { address, target, until };
        let cooldowns =
            record.cooldowns.into_iter().map(|(candidate, list)| (candidate, list.into_iter().map(cooldown).collect()));
        Self {
            parent: ActivePurpose::restore(record.purpose),
            children: BTreeSet::new(),
            cooldowns: cooldowns.collect(),
            round: record.round.map(Round::restore),
            next_round: record.next_round,
            must_choose_again: record.must_choose_again,
            has_success: record.has_success,
            panicked_rounds: record.strikes,
            last_end: record.last_end,
        }
    }
}

impl Round {
    fn record(&self) -> RoundRecord {
        let proposal =
            |Proposal { candidate, address, target, score }| ProposalRecord { candidate, address, target, score };
        RoundRecord {
            candidates: self.candidates.to_vec(),
            scored: self.scored,
            bids: self.proposals.iter().cloned().map(proposal).collect(),
            is_sorted: self.is_sorted,
            unfinished: self.unfinished,
        }
    }

    fn restore(record: RoundRecord) -> Self {
        let proposal =
            |ProposalRecord { candidate, address, target, score }| Proposal { candidate, address, target, score };
        Self {
            candidates: record.candidates.into(),
            scored: record.scored,
            proposals: record.bids.into_iter().map(proposal).collect(),
            is_sorted: record.is_sorted,
            unfinished: record.unfinished.min(u32::MAX / 2),
            breakdowns: BTreeMap::new(),
        }
    }
}

impl Timer {
    fn record(self) -> TimerRecord {
        match self {
            Self::Check(id) => TimerRecord::Check(id),
            Self::Round(id) => TimerRecord::Round(id),
            Self::Activities => TimerRecord::Activities,
        }
    }

    fn restore(record: TimerRecord) -> Self {
        match record {
            TimerRecord::Check(id) => Self::Check(id),
            TimerRecord::Round(id) => Self::Round(id),
            TimerRecord::Activities => Self::Activities,
        }
    }
}
