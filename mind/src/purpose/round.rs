//! Choosing a family's children: find the candidates, score each with each purpose, and hand out the best bids first.

use super::catalogue::{Tier, is_among};
use super::instance::Bid;
use super::selector::Books;
use super::{Brief, Definition, PurposeId, Roles};
use crate::office::Sitting;
use crate::trace::{Candidate, Detail};
use crate::{Outcome, Situation, score::Inside};
use greenroom_world::EntityId;
use smallvec::{SmallVec, smallvec};
use std::collections::BTreeMap;

const MAX_CANDIDATES: usize = 1024;
/// How many candidates are fetched, or bids turned down, for one unit of work.
const PER_UNIT: usize = 16;
/// How many scores a record lists when nothing was chosen.
const MAX_LISTED: usize = 32;

/// Most rounds are of one running behaviour, with one candidate and one bid, and so allocate nothing.
type Candidates = SmallVec<[Option<EntityId>; 4]>;

#[derive(Clone, Debug, Default)]
pub(super) struct Round {
    pub candidates: Candidates,
    /// How many pairs of candidate and purpose have been begun.
    pub scored: usize,
    /// Once all are in, sorted with the best last.
    pub bids: SmallVec<[Bid; 1]>,
    pub is_sorted: bool,
    /// Steps that began and didn't end, because the game's code panicked.
    pub unfinished: u32,
    /// How each candidate's scores came about, if anyone listens.
    pub sheets: BTreeMap<Option<EntityId>, Vec<Candidate>>,
}

impl Books {
    /// Takes one step in a family's round. `None` when there is no more to do.
    pub fn advance(&mut self, parent: PurposeId, sitting: &mut Sitting) -> Option<()> {
        let family = &mut **self.families.get_mut(&parent)?;
        let (brief, purposes) = (family.parent.clone(), sitting.rules.purposes());
        let children = purposes.children(&brief);
        let Some(round) = &mut family.round else {
            family.forget_old(sitting);
            (family.round, family.is_stirred) = (Some(Round::default()), false);
            return self.guarded(parent, |books| books.muster(&brief, sitting));
        };
        if !round.is_sorted && round.scored < round.candidates.len() * children.len() {
            let (candidate, address) =
                (round.candidates[round.scored / children.len()], &children[round.scored % children.len()]);
            round.scored += 1;
            return self.guarded(parent, |books| books.bid(&brief, candidate, purposes.get(address)?, sitting));
        }
        if !round.is_sorted {
            return self.rank(&brief, sitting);
        }
        for _ in 0..PER_UNIT {
            let Some(bid) = self.round(parent)?.bids.pop() else { return self.conclude(parent, sitting).and(None) };
            if self.hand_out(&brief, bid, sitting).is_some() {
                break;
            }
        }
        Some(())
    }

    fn round(&mut self, parent: PurposeId) -> Option<&mut Round> {
        self.families.get_mut(&parent)?.round.as_mut()
    }

    /// Runs a step that calls the game's code.
    fn guarded(&mut self, parent: PurposeId, step: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.round(parent)?.unfinished += 1;
        step(self);
        self.round(parent)?.unfinished -= 1;
        Some(())
    }

    fn muster(&mut self, parent: &Brief, sitting: &mut Sitting) -> Option<()> {
        let (purposes, world, owner) = (sitting.rules.purposes(), sitting.world, parent.roles.owner);
        let has_room = |address| purposes.get(address).is_some_and(|def| self.has_room(parent, def));
        purposes.children(parent).iter().any(|address| has_room(address)).then_some(())?;
        let mut candidates: Candidates = smallvec![owner];
        if let Some((fetch, range)) = purposes.get(&parent.address).and_then(|def| def.candidates.as_ref()) {
            let mut found = SmallVec::<[_; 64]>::new();
            sitting.consider(owner, Some(&parent.roles), |situation| {
                let distance = |id| Some(world.body(id)?.position.distance(situation.body().position).to_bits());
                fetch.for_each(&situation, *range, |it| found.extend(it.entity().map(|id| (distance(id), id))));
            });
            sitting.spend(found.len() / PER_UNIT);
            found.sort_unstable();
            found.dedup();
            candidates = found.into_iter().map(|(_, id)| Some(id)).collect();
        }
        let has_mind = |id| world.body(id).is_some_and(|it| it.kind.has_mind());
        match self.tier(sitting) {
            Tier::Objective => candidates.retain(|candidate| candidate.is_some_and(has_mind)),
            _ => candidates.retain(|candidate| candidate.is_none_or(|id| sitting.is_alive(id))),
        }
        candidates.truncate(MAX_CANDIDATES);
        self.round(parent.id)?.candidates = candidates;
        Some(())
    }

    /// Scores one purpose for one candidate, with each of its targets.
    fn bid(
        &mut self,
        parent: &Brief,
        candidate: Option<EntityId>,
        def: &Definition,
        sitting: &mut Sitting,
    ) -> Option<()> {
        self.is_eligible(parent, candidate, def, sitting).then_some(())?;
        let (family, tracing) = (self.families.get(&parent.id)?, sitting.out.tracing);
        let roles = Roles { owner: candidate, patron: parent.roles.owner, ..parent.roles.clone() };
        let (mut bids, mut sheet) = (SmallVec::<[Bid; 4]>::new(), Vec::new());
        sitting.consider(candidate, Some(&roles), |situation| {
            for target in def.targets(&situation) {
                let mut bid = Bid { candidate, address: def.address.clone(), target, score: 0.0 };
                if !family.has_spent(&bid) {
                    let roles = &Roles { target, ..roles.clone() };
                    let situation = Situation { inside: Inside::Afar(Some(roles)), ..situation.with_target(target) };
                    bid.score = def.score(&situation, roles, tracing.then_some(&mut sheet));
                }
                bids.push(bid);
            }
        });
        sitting.spend(bids.len().saturating_sub(1));
        // Where no target can be full and only one is taken, the others could never be handed out.
        if def.max_each == u32::MAX && matches!(self.tier(sitting), Tier::Event | Tier::Objective) {
            bids = bids
                .into_iter()
                .reduce(|best, bid| if bid.score > best.score { bid } else { best })
                .into_iter()
                .collect();
        }
        let round = self.round(parent.id)?;
        round.bids.extend(bids.into_iter().filter(|bid| bid.score > 0.0));
        if tracing {
            round.sheets.entry(candidate).or_default().append(&mut sheet);
        }
        Some(())
    }

    /// Sorts the bids, and drops those that can't be handed out whatever the others do.
    fn rank(&mut self, parent: &Brief, sitting: &mut Sitting) -> Option<()> {
        let (tier, purposes) = (self.tier(sitting), sitting.rules.purposes());
        let family = &mut **self.families.get_mut(&parent.id)?;
        let running = family.children.first().and_then(|(_, id)| self.instances.get(id));
        let running = running.filter(|_| tier == Tier::Behaviour);
        let round = family.round.as_mut()?;
        let merit = |bid: &Bid| match running.is_some_and(|running| running.is(bid)) {
            true => (bid.score * purposes.settings.commitment, true),
            false => (bid.score, false),
        };
        // Of equals the first wins, and it is the last that is taken.
        round.bids.reverse();
        round.bids.sort_by(|a, b| merit(a).partial_cmp(&merit(b)).unwrap_or(std::cmp::Ordering::Equal));
        round.is_sorted = true;

        match tier {
            Tier::Event | Tier::Behaviour => drop(round.bids.drain(..round.bids.len().saturating_sub(1))),
            Tier::Goal => {
                let mut offered: Vec<_> = round.bids.iter().map(|bid| bid.address.clone()).collect();
                offered.sort();
                offered.dedup();
                let is_next = |def: &Definition| !def.after.iter().any(|earlier| offered.contains(earlier));
                round.bids.retain(|bid| purposes.get(&bid.address).is_some_and(is_next));
            }
            Tier::Objective => {}
        }
        if round.bids.is_empty() && family.children.is_empty() && family.last_end.is_none() {
            let (occurrence, sheets) = (&parent.roles.occurrence, std::mem::take(&mut round.sheets));
            sitting.note(Some(parent.cause), [occurrence.instigator, occurrence.target], |_, actor| {
                Detail::Unanswered {
                    actor,
                    occurrence: occurrence.kind.clone(),
                    parent: (tier != Tier::Event).then(|| parent.address.clone()),
                    candidates: sheets.into_values().flatten().take(MAX_LISTED).collect(),
                }
            });
        }
        if let Some(running) = running {
            // A behaviour isn't lost to a panic in its own scoring.
            if round.unfinished > 0 || round.bids.first().is_some_and(|best| running.is(best)) {
                round.bids.clear();
            } else {
                self.cut_short(running.brief.id, Outcome::Cancelled, None, sitting);
            }
        }
        Some(())
    }

    /// Starts a purpose. `None` when what has been handed out since its scoring rules it out.
    fn hand_out(&mut self, parent: &Brief, bid: Bid, sitting: &mut Sitting) -> Option<()> {
        if let Some(id) = self.running_event(&parent.roles.occurrence, &bid) {
            self.reoccur(id, parent, sitting);
            return Some(());
        }
        let (purposes, family) = (sitting.rules.purposes(), self.families.get(&parent.id)?);
        let current = bid.candidate.and_then(|npc| self.instances.get(self.serving.get(&npc)?));
        let is_open = |def: &Definition| {
            let taken = self.places.get(&(parent.event, bid.address.clone())).into_iter().flatten();
            self.is_eligible(parent, bid.candidate, def, sitting)
                && taken.filter(|target| **target == bid.target).count() < def.max_each as usize
        };
        if !purposes.get(&bid.address).is_some_and(is_open)
            || current.is_some_and(|current| bid.score <= current.score * purposes.settings.commitment)
            || family.has_spent(&bid)
            || family.children_of(bid.candidate).any(|id| self.instances[&id].is(&bid))
        {
            return None;
        }
        let current = current.map(|current| current.brief.id);
        if let Some(left) = current.and_then(|id| self.cut_short(id, Outcome::Cancelled, Some(parent.cause), sitting)) {
            self.bereave(&left, Outcome::Cancelled, sitting);
        }
        let rivals = self.round(parent.id)?.sheets.get(&bid.candidate).cloned().unwrap_or_default();
        let def = purposes.get(&bid.address)?;
        self.begin(parent, bid, rivals, sitting);
        if !self.has_room(parent, def) {
            self.round(parent.id)?.bids.retain(|bid| bid.address != def.address);
        }
        Some(())
    }

    fn has_room(&self, parent: &Brief, def: &Definition) -> bool {
        self.taking_part(parent, &def.address) < def.max as usize
    }

    fn taking_part(&self, parent: &Brief, address: &greenroom_world::Name) -> usize {
        self.places.get(&(parent.event, address.clone())).map_or(0, Vec::len)
    }

    /// Whether a candidate may take a purpose, whatever it scores.
    fn is_eligible(&self, parent: &Brief, candidate: Option<EntityId>, def: &Definition, sitting: &Sitting) -> bool {
        let Some(family) = self.families.get(&parent.id) else { return false };
        let mut held = family.children_of(candidate).map(|id| &self.instances[&id].brief.address);
        let is_free = match (self.tier(sitting), candidate) {
            (Tier::Goal, _) => {
                let takes_all = sitting.rules.purposes().get(&parent.address).is_some_and(|it| it.candidates.is_none());
                held.all(|other| {
                    if takes_all { *other != def.address || def.for_each.is_some() } else { def.allied.contains(other) }
                }) && def.after.iter().all(|earlier| self.taking_part(parent, earlier) == 0)
            }
            (Tier::Objective, Some(npc)) => {
                let current = self.serving.get(&npc).map(|id| &self.instances[id].brief);
                let mut served = self.sides.get(&parent.event).and_then(|sides| sides.get(&npc)).into_iter().flatten();
                held.all(|other| *other != def.address)
                    && !current.is_some_and(|it| it.event == parent.event && is_among(&it.address, &def.allied))
                    && !served.any(|address| is_among(address, &def.opposed))
            }
            _ => true,
        };
        is_free && self.has_room(parent, def) && candidate.is_none_or(|id| sitting.is_alive(id))
    }
}
