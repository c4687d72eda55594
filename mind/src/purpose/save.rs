//! A selector to and from its record. Its indexes are worked out again, so they always agree with what runs.

use super::family::{Family, Spent};
use super::instance::{Bid, Instance};
use super::round::Round;
use super::selector::{Books, Timer};
use super::{Brief, Roles, Selector};
use crate::records::{
    BidRecord, ParentRecord, PurposeCooldownRecord, PurposeRecord, RolesRecord, RoundRecord, RunningPurposeRecord,
    SelectorRecord, TimerRecord,
};
use crate::{Behaviour, Office, trace::TraceId, turn::Identity};
use std::collections::{BTreeMap, BTreeSet};

impl Selector {
    /// What a save holds of it.
    pub fn record(&self) -> SelectorRecord {
        let books = &self.books;
        let sides = books
            .sides
            .iter()
            .flat_map(|(event, npcs)| npcs.iter().map(|(npc, served)| (*event, *npc, served.clone())));
        SelectorRecord {
            counters: self.me.counters(),
            serial: books.serial,
            running: books.instances.values().map(|instance| instance.record()).collect(),
            parents: books.families.values().map(|family| family.record()).collect(),
            new_queue: books.queues[0].iter().copied().collect(),
            upkeep_queue: books.queues[1].iter().copied().collect(),
            timers: books.timers.iter().map(|&(bits, timer)| (f64::from_bits(bits), timer.record())).collect(),
            sides: sides.collect(),
            activities_scanned_at: books.activities_scanned_at,
        }
    }

    /// The selector for a layer, which the content must have.
    pub fn restore(record: SelectorRecord, layer: u8, rules: &Behaviour) -> Self {
        let families = record.parents.into_iter().map(|it| (it.purpose.id, Family::restore(it).into()));
        let mut books = Books {
            layer,
            serial: record.serial,
            families: BTreeMap::from_iter(families).into(),
            queues: [record.new_queue.into(), record.upkeep_queue.into()],
            activities_scanned_at: record.activities_scanned_at,
            ..Books::default()
        };
        for (time, timer) in record.timers {
            books.set_timer(time, Timer::restore(timer));
        }
        for (event, npc, served) in record.sides {
            books.sides.entry(event).or_default().insert(npc, served);
        }
        for running in record.running {
            books.insert(Instance::restore(running), rules.purposes().settings.tier(layer.into()));
        }
        let office = Office::Selector(layer);
        let me = Identity::restore(TraceId::actor(office), rules.office_name(office), record.counters);
        let mut selector = Self { me, books };
        selector.reload(rules);
        selector
    }
}

impl SelectorRecord {
    /// Whether its purposes have ids of their own, which the selector of this layer has given out and won't give again.
    pub fn is_sound(&self, layer: u8) -> bool {
        let ids: BTreeSet<_> = self.running.iter().map(|running| running.purpose.id).collect();
        self.serial < 1 << 56
            && ids.len() == self.running.len()
            && ids.last().is_none_or(|last| *last <= super::PurposeId::new(self.serial, layer))
    }
}

impl Brief {
    pub fn record(&self) -> PurposeRecord {
        let Self { id, event, address, roles: Roles { occurrence, owner, patron, target, started_at }, cause } =
            self.clone();
        PurposeRecord {
            id,
            event,
            address,
            roles: RolesRecord { occurrence, owner, patron, target, started_at },
            cause,
        }
    }

    pub fn restore(record: PurposeRecord) -> Self {
        let PurposeRecord { id, event, address, roles, cause } = record;
        let RolesRecord { occurrence, owner, patron, target, started_at } = roles;
        Self { id, event, address, roles: Roles { occurrence, owner, patron, target, started_at }, cause }
    }
}

impl Instance {
    fn record(&self) -> RunningPurposeRecord {
        let Self { ref brief, parent, score, news, renewed_at, has_failed } = *self;
        RunningPurposeRecord { purpose: brief.record(), parent, score, reoccurrence: news, renewed_at, has_failed }
    }

    fn restore(record: RunningPurposeRecord) -> Self {
        let RunningPurposeRecord { purpose, parent, score, reoccurrence, renewed_at, has_failed } = record;
        Self { brief: Brief::restore(purpose), parent, score, news: reoccurrence, renewed_at, has_failed }
    }
}

impl Family {
    fn record(&self) -> ParentRecord {
        let cooldown = |Spent { address, target, until }| PurposeCooldownRecord { address, target, until };
        let cooldowns =
            self.spent.iter().map(|(candidate, spent)| (*candidate, spent.iter().cloned().map(cooldown).collect()));
        ParentRecord {
            purpose: self.parent.record(),
            cooldowns: cooldowns.collect(),
            round: self.round.as_ref().map(Round::record),
            next_round: self.next_round,
            must_choose_again: self.is_stirred,
            has_success: self.has_success,
            strikes: self.strikes,
            last_end: self.last_end,
        }
    }

    /// With no children yet.
    fn restore(record: ParentRecord) -> Self {
        let spent = |PurposeCooldownRecord { address, target, until }| Spent { address, target, until };
        let cooldowns =
            record.cooldowns.into_iter().map(|(candidate, list)| (candidate, list.into_iter().map(spent).collect()));
        Self {
            parent: Brief::restore(record.purpose),
            children: BTreeSet::new(),
            spent: cooldowns.collect(),
            round: record.round.map(Round::restore),
            next_round: record.next_round,
            is_stirred: record.must_choose_again,
            has_success: record.has_success,
            strikes: record.strikes,
            last_end: record.last_end,
        }
    }
}

impl Round {
    fn record(&self) -> RoundRecord {
        let bid = |Bid { candidate, address, target, score }| BidRecord { candidate, address, target, score };
        RoundRecord {
            candidates: self.candidates.to_vec(),
            scored: self.scored,
            bids: self.bids.iter().cloned().map(bid).collect(),
            is_sorted: self.is_sorted,
            unfinished: self.unfinished,
        }
    }

    fn restore(record: RoundRecord) -> Self {
        let bid = |BidRecord { candidate, address, target, score }| Bid { candidate, address, target, score };
        Self {
            candidates: record.candidates.into(),
            scored: record.scored,
            bids: record.bids.into_iter().map(bid).collect(),
            is_sorted: record.is_sorted,
            unfinished: record.unfinished.min(u32::MAX / 2),
            sheets: BTreeMap::new(),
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
