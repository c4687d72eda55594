//! The children of one running purpose, and when they are offered again.

use super::catalogue::Tier;
use super::instance::{Bid, Instance};
use super::round::Round;
use super::selector::{Backlog, Books, Timer};
use super::{Brief, PurposeId};
use crate::office::{Office, Sitting, Subject};
use crate::trace::TraceId;
use crate::{Outcome, Target};
use greenroom_world::{EntityId, Name};
use std::collections::{BTreeMap, BTreeSet};

/// The least cooldown, and the least time from one behaviour's start to the next choice, so that what ends at once doesn't spin.
const REST: f64 = 0.2;
/// A family with no children gives up after this many rounds in a row have had a panic.
const STRIKES: u8 = 3;

#[derive(Clone, Debug)]
pub(super) struct Family {
    pub parent: Brief,
    /// Each with its owner.
    pub children: BTreeSet<(Option<EntityId>, PurposeId)>,
    /// What each candidate has ended, and so isn't offered again yet.
    pub spent: BTreeMap<Option<EntityId>, Vec<Spent>>,
    pub round: Option<Round>,
    /// `None` while it is in a queue.
    pub next_round: Option<f64>,
    /// A child has ended since the round began, which that round may have missed.
    pub is_stirred: bool,
    pub has_success: bool,
    pub strikes: u8,
    /// The record of the last child's end.
    pub last_end: Option<TraceId>,
}

#[derive(Clone, Debug)]
pub(super) struct Spent {
    pub address: Name,
    pub target: Option<Target>,
    pub until: f64,
}

impl Family {
    pub fn children_of(&self, owner: Option<EntityId>) -> impl Iterator<Item = PurposeId> {
        self.children.range((owner, PurposeId::FIRST)..=(owner, PurposeId::LAST)).map(|&(_, id)| id)
    }

    pub fn has_spent(&self, bid: &Bid) -> bool {
        let spent = self.spent.get(&bid.candidate);
        spent.is_some_and(|spent| spent.iter().any(|it| it.address == bid.address && it.target == bid.target))
    }

    pub fn forget_old(&mut self, sitting: &Sitting) {
        let exists = |id: Option<EntityId>| id.is_none_or(|id| sitting.world.body(id).is_some());
        self.spent.retain(|&candidate, spent| {
            spent.retain(|it| it.until > sitting.now() && exists(it.target.and_then(Target::entity)));
            exists(candidate) && !spent.is_empty()
        });
    }
}

impl Books {
    pub fn found_family(&mut self, parent: Brief) {
        self.queues[Backlog::New as usize].push_back(parent.id);
        let (children, spent) = Default::default();
        let family = Family {
            parent,
            children,
            spent,
            round: None,
            next_round: None,
            is_stirred: false,
            has_success: false,
            strikes: 0,
            last_end: None,
        };
        self.families.insert(family.parent.id, family.into());
    }

    pub fn renew_family(&mut self, parent: &Brief, cause: TraceId, sitting: &mut Sitting) {
        let reopens = self.tier(sitting) != Tier::Behaviour;
        let Some(family) = self.families.get_mut(&parent.id) else { return };
        family.parent.roles.occurrence = parent.roles.occurrence.clone();
        family.spent.values_mut().for_each(|spent| spent.retain(|it| it.until.is_finite() || !reopens));
        family.is_stirred |= reopens && family.round.is_some();
        for (_, id) in family.children.clone() {
            self.renew(id, &parent.roles.occurrence, cause, sitting);
        }
    }

    pub fn withdraw_family(&mut self, parent: PurposeId, cause: TraceId, sitting: &mut Sitting) {
        for (_, id) in self.remove_family(parent).into_iter().flat_map(|family| family.children) {
            self.cut_short(id, Outcome::Cancelled, Some(cause), sitting);
        }
    }

    pub fn queue_round(&mut self, parent: PurposeId) {
        if self.families.get_mut(&parent).is_some_and(|family| family.next_round.take().is_some()) {
            self.queues[Backlog::Upkeep as usize].push_back(parent);
        }
    }

    /// Has a family take in that a child has ended, other than by the family's own choice.
    pub fn bereave(&mut self, child: &Instance, outcome: Outcome, sitting: &mut Sitting) {
        let (tier, purposes, now) = (self.tier(sitting), sitting.rules.purposes(), sitting.now());
        let (Some(family), Brief { address, roles, cause, .. }) = (self.families.get_mut(&child.parent), &child.brief)
        else {
            return;
        };
        family.last_end = Some(*cause);
        let mut next_round = now;
        match outcome {
            // Its objective hears of that by its own check, and ends the same way.
            Outcome::Despawned if tier == Tier::Behaviour => return self.close_family(child.parent, outcome, sitting),
            Outcome::Succeeded if tier == Tier::Behaviour => {
                if purposes.get(&family.parent.address).is_none_or(|objective| !objective.has_condition_to_end()) {
                    return self.close_family(child.parent, outcome, sitting);
                }
                family.spent.clear();
                next_round = now.max(roles.started_at + REST);
            }
            // One who was called away may come back.
            Outcome::Cancelled => {}
            _ => {
                let until = now + purposes.get(address).map_or(0.0, |def| f64::from(def.cooldown)).max(REST);
                family.spent.entry(roles.owner).or_default().push(Spent {
                    address: address.clone(),
                    target: roles.target,
                    until,
                });
                family.has_success |= outcome == Outcome::Succeeded;
            }
        }
        match family.next_round {
            Some(planned) if planned > next_round => self.plan_round(child.parent, next_round),
            Some(_) => {}
            None => family.is_stirred = true,
        }
    }

    /// Ends a round. The family goes on while it has children, or may yet get some.
    pub fn conclude(&mut self, parent: PurposeId, sitting: &mut Sitting) -> Option<()> {
        let family = &mut **self.families.get_mut(&parent)?;
        let has_panicked = family.round.take()?.unfinished > 0;
        family.strikes = if has_panicked { family.strikes.saturating_add(1) } else { 0 };
        let (purposes, mut spent) = (sitting.rules.purposes(), family.spent.values().flatten());
        // Without an end of its own, a parent that waited for cooldowns would go on for ever.
        let is_cooling = spent.any(|it| it.until.is_finite()) && purposes.has_own_end(&family.parent.address);
        match purposes.get(&family.parent.address) {
            _ if self.layer == 0 => drop(self.remove_family(parent)),
            Some(_) if family.is_stirred => self.plan_round(parent, sitting.now()),
            Some(def) if !family.children.is_empty() || is_cooling || (1..STRIKES).contains(&family.strikes) => {
                self.plan_round(parent, sitting.now() + f64::from(def.every));
            }
            Some(_) => {
                let outcome = if family.has_success { Outcome::Succeeded } else { Outcome::Failed };
                self.close_family(parent, outcome, sitting);
            }
            // The parent's own check ends it.
            None => {}
        }
        Some(())
    }

    fn plan_round(&mut self, parent: PurposeId, time: f64) {
        if let Some(old) = self.families.get_mut(&parent).and_then(|family| family.next_round.replace(time)) {
            self.clear_timer(old, Timer::Round(parent));
        }
        self.set_timer(time, Timer::Round(parent));
    }

    /// Completion travels up.
    fn close_family(&mut self, parent: PurposeId, outcome: Outcome, sitting: &mut Sitting) {
        if let Some(family) = self.remove_family(parent) {
            let cause = family.last_end.unwrap_or(family.parent.cause);
            sitting.send(Office::Selector(self.layer - 1), Subject::Completed(parent, outcome), cause);
        }
    }

    fn remove_family(&mut self, parent: PurposeId) -> Option<Family> {
        let family = self.families.remove(&parent)?.into_inner();
        family.next_round.inspect(|&time| self.clear_timer(time, Timer::Round(parent)));
        Some(family)
    }
}
