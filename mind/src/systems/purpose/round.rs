//! Chooses a group's children: finds the candidates, scores each purpose for each, and assigns the best first.

use super::definition::PurposeDefinition;
use super::definitions::{Tier, is_at_or_under};
use super::instance::Proposal;
use super::selector::SelectorState;
use crate::eval::{MindAccess, Situation};
use crate::protocol::trace::{Candidate, Detail};
use crate::protocol::{ActivePurpose, Outcome, PurposeId, Roles};
use crate::systems::SystemContext;
use greenroom_world::{BodyKind, EntityId, Name, Wakefulness};
use smallvec::{SmallVec, smallvec};
use std::collections::BTreeMap;

/// A round considers only this many candidates, the nearest ones.
const MAX_CANDIDATES: usize = 1024;
/// How many candidates are fetched, or proposals turned down, for one unit of work.
const ITEMS_PER_WORK_UNIT: usize = 16;
/// How many scores a record lists when nothing was chosen.
const MAX_LISTED: usize = 32;

/// Most rounds are for one running behaviour, with one candidate and one proposal, and so allocate nothing.
type Candidates = SmallVec<[Option<EntityId>; 4]>;

/// A choice of children that is under way. It can take several frames.
#[derive(Clone, Debug, Default)]
pub(super) struct Round {
    /// The entities that could own a child. `None` stands for a purpose with no owner.
    pub candidates: Candidates,
    /// How many pairs of candidate and purpose have been begun.
    pub scored: usize,
    /// The proposals that scored above 0. Once all are in, they are sorted with the best last.
    pub proposals: SmallVec<[Proposal; 1]>,
    pub is_sorted: bool,
    /// How many steps began and didn't end, because the game's code panicked.
    pub unfinished: u32,
    /// How each candidate's scores came about. It is filled only while tracing is on.
    pub breakdowns: BTreeMap<Option<EntityId>, Vec<Candidate>>,
}

impl SelectorState {
    /// Takes one step in a group's round. Returns `None` when there is no more to do.
    pub fn advance(&mut self, parent: PurposeId, context: &mut SystemContext) -> Option<()> {
        let group = &mut **self.groups.get_mut(&parent)?;
        let purpose = group.parent.clone();
        let purposes = context.content.purposes();
        let children = purposes.children(&purpose);
        let Some(round) = &mut group.round else {
            group.expire_cooldowns(context);
            group.round = Some(Round::default());
            group.must_choose_again = false;
            return self.run_game_code(parent, |state| state.find_candidates(&purpose, context));
        };
        if !round.is_sorted && round.scored < round.candidates.len() * children.len() {
            let candidate = round.candidates[round.scored / children.len()];
            let address = &children[round.scored % children.len()];
            round.scored += 1;
            return self
                .run_game_code(parent, |state| state.propose(&purpose, candidate, purposes.get(address)?, context));
        }
        if !round.is_sorted {
            return self.rank(&purpose, context);
        }
        for _ in 0..ITEMS_PER_WORK_UNIT {
            let Some(proposal) = self.round(parent)?.proposals.pop() else {
                self.finish_round(parent, context);
                return None;
            };
            if self.try_assign(&purpose, proposal, context).is_some() {
                break;
            }
        }
        Some(())
    }

    fn round(&mut self, parent: PurposeId) -> Option<&mut Round> {
        self.groups.get_mut(&parent)?.round.as_mut()
    }

    /// Runs a step that calls the game's code. If that panics, the step stays counted in [`Round::unfinished`].
    fn run_game_code(&mut self, parent: PurposeId, step: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.round(parent)?.unfinished += 1;
        step(self);
        self.round(parent)?.unfinished -= 1;
        Some(())
    }

    /// Lists who could own a child: whoever the parent's `candidates` finds, nearest first, or else the parent's owner.
    fn find_candidates(&mut self, parent: &ActivePurpose, context: &mut SystemContext) -> Option<()> {
        let purposes = context.content.purposes();
        let world = context.world;
        let owner = parent.roles.owner;
        let has_room = |address| purposes.get(address).is_some_and(|def| self.has_room(parent, def));
        if !purposes.children(parent).iter().any(|address| has_room(address)) {
            return None;
        }
        let mut candidates: Candidates = smallvec![owner];
        if let Some((fetch, range)) = purposes.get(&parent.address).and_then(|def| def.candidates.as_ref()) {
            let mut found = SmallVec::<[_; 64]>::new();
            context.consider(owner, Some(&parent.roles), |situation| {
                let distance = |id| Some(world.body(id)?.position.distance(situation.body().position).to_bits());
                fetch.for_each(&situation, *range, |target| {
                    if let Some(id) = target.entity() {
                        found.push((distance(id), id));
                    }
                });
            });
            // These fetchers leave out whoever asks, who is as near as anyone.
            if purposes.get(&parent.address).is_some_and(|def| def.includes_owner) {
                found.extend(
                    owner
                        .filter(|id| world.body(*id).is_some_and(|body| body.kind == BodyKind::Npc))
                        .map(|id| (Some(0), id)),
                );
            }
            context.spend(found.len() / ITEMS_PER_WORK_UNIT);
            found.sort_unstable();
            found.dedup();
            candidates = found.into_iter().map(|(_, id)| Some(id)).collect();
        }
        let can_serve =
            |id| world.body(id).is_some_and(|body| body.has_mind() && body.wakefulness == Wakefulness::Awake);
        match self.tier(context) {
            Tier::Objective => candidates.retain(|candidate| candidate.is_some_and(can_serve)),
            _ => candidates.retain(|candidate| candidate.is_none_or(|id| context.is_alive(id))),
        }
        candidates.truncate(MAX_CANDIDATES);
        self.round(parent.id)?.candidates = candidates;
        Some(())
    }

    /// Scores one purpose for one candidate, with each of its targets, and adds the proposals to the round.
    fn propose(
        &mut self,
        parent: &ActivePurpose,
        candidate: Option<EntityId>,
        def: &PurposeDefinition,
        context: &mut SystemContext,
    ) -> Option<()> {
        if !self.is_eligible(parent, candidate, def, context) {
            return None;
        }
        let group = self.groups.get(&parent.id)?;
        let tracing = context.out.tracing;
        let roles = Roles { owner: candidate, patron: parent.roles.owner, ..parent.roles.clone() };
        let mut proposals = SmallVec::<[Proposal; 4]>::new();
        let mut breakdown = Vec::new();
        context.consider(candidate, Some(&roles), |situation| {
            for target in def.targets(&situation) {
                let mut proposal = Proposal { candidate, address: def.address.clone(), target, score: 0.0 };
                if !group.is_on_cooldown(&proposal) {
                    let roles = &Roles { target, ..roles.clone() };
                    let situation =
                        Situation { access: MindAccess::PublicOnly(Some(roles)), ..situation.with_target(target) };
                    proposal.score = def.score(&situation, roles, tracing.then_some(&mut breakdown));
                }
                proposals.push(proposal);
            }
        });
        context.spend(proposals.len().saturating_sub(1));
        // Where no target can be full and only one is taken, the others could never be assigned.
        if def.max_each == u32::MAX && matches!(self.tier(context), Tier::Event | Tier::Objective) {
            proposals = proposals
                .into_iter()
                .reduce(|best, proposal| if proposal.score > best.score { proposal } else { best })
                .into_iter()
                .collect();
        }
        let round = self.round(parent.id)?;
        round.proposals.extend(proposals.into_iter().filter(|proposal| proposal.score > 0.0));
        if tracing {
            round.breakdowns.entry(candidate).or_default().append(&mut breakdown);
        }
        Some(())
    }

    /// Sorts the proposals, and drops those that can't be assigned whatever happens to the others.
    fn rank(&mut self, parent: &ActivePurpose, context: &mut SystemContext) -> Option<()> {
        let tier = self.tier(context);
        let purposes = context.content.purposes();
        let group = &mut **self.groups.get_mut(&parent.id)?;
        let running = group.children.first().and_then(|(_, id)| self.instances.get(id));
        let running = running.filter(|_| tier == Tier::Behaviour);
        let round = group.round.as_mut()?;
        // The running behaviour gets the commitment bonus, and wins a tie.
        let sort_key = |proposal: &Proposal| {
            if running.is_some_and(|running| running.is(proposal)) {
                (proposal.score * purposes.settings.commitment, true)
            } else {
                (proposal.score, false)
            }
        };
        // Proposals are taken from the end and the sort is stable, so reversing lets the first of equals win.
        round.proposals.reverse();
        round.proposals.sort_by(|a, b| sort_key(a).partial_cmp(&sort_key(b)).unwrap_or(std::cmp::Ordering::Equal));
        round.is_sorted = true;

        match tier {
            // An occurrence starts one event, and an objective runs one behaviour.
            Tier::Event | Tier::Behaviour => drop(round.proposals.drain(..round.proposals.len().saturating_sub(1))),
            // A goal waits while any goal in its `after` is proposed too.
            Tier::Goal => {
                let mut offered: Vec<_> = round.proposals.iter().map(|proposal| proposal.address.clone()).collect();
                offered.sort();
                offered.dedup();
                let is_next = |def: &PurposeDefinition| !def.after.iter().any(|earlier| offered.contains(earlier));
                round.proposals.retain(|proposal| purposes.get(&proposal.address).is_some_and(is_next));
            }
            Tier::Objective => {}
        }
        if round.proposals.is_empty() && group.children.is_empty() && group.last_end.is_none() {
            let occurrence = &parent.roles.occurrence;
            let breakdowns = std::mem::take(&mut round.breakdowns);
            context.trace(Some(parent.cause), [occurrence.instigator, occurrence.target], |_, actor| {
                Detail::Unanswered {
                    actor,
                    occurrence: occurrence.kind.clone(),
                    parent: (tier != Tier::Event).then(|| parent.address.clone()),
                    candidates: breakdowns.into_values().flatten().take(MAX_LISTED).collect(),
                }
            });
        }
        if let Some(running) = running {
            // A behaviour isn't lost to a panic in its own scoring.
            if round.unfinished > 0 || round.proposals.first().is_some_and(|best| running.is(best)) {
                round.proposals.clear();
            } else {
                self.abort(running.purpose.id, Outcome::Cancelled, None, context);
            }
        }
        Some(())
    }

    /// Starts the purpose that is proposed. Returns `None` when what has been assigned since its scoring rules it out.
    fn try_assign(&mut self, parent: &ActivePurpose, proposal: Proposal, context: &mut SystemContext) -> Option<()> {
        if let Some(id) = self.running_event(&parent.roles.occurrence, &proposal) {
            self.reoccur(id, parent, context);
            return Some(());
        }
        let purposes = context.content.purposes();
        let group = self.groups.get(&parent.id)?;
        let current = proposal.candidate.and_then(|npc| self.instances.get(self.objective_of.get(&npc)?));
        let is_open = |def: &PurposeDefinition| {
            let taken = self.participants.get(&(parent.event, proposal.address.clone())).into_iter().flatten();
            self.is_eligible(parent, proposal.candidate, def, context)
                && taken.filter(|target| **target == proposal.target).count() < def.max_each as usize
        };
        if !purposes.get(&proposal.address).is_some_and(is_open)
            || current.is_some_and(|current| proposal.score <= current.score * purposes.settings.commitment)
            || group.is_on_cooldown(&proposal)
            || group.children_of(proposal.candidate).any(|id| self.instances[&id].is(&proposal))
        {
            return None;
        }
        let current = current.map(|current| current.purpose.id);
        if let Some(replaced) = current.and_then(|id| self.abort(id, Outcome::Cancelled, Some(parent.cause), context)) {
            self.on_child_ended(&replaced, Outcome::Cancelled, context);
        }
        let breakdown = self.round(parent.id)?.breakdowns.get(&proposal.candidate).cloned().unwrap_or_default();
        let def = purposes.get(&proposal.address)?;
        self.begin(parent, proposal, breakdown, context);
        if !self.has_room(parent, def) {
            self.round(parent.id)?.proposals.retain(|proposal| proposal.address != def.address);
        }
        Some(())
    }

    /// Whether fewer instances of a purpose run in the parent's event than its `max` allows.
    pub fn has_room(&self, parent: &ActivePurpose, def: &PurposeDefinition) -> bool {
        self.participant_count(parent, &def.address) < def.max as usize
    }

    fn participant_count(&self, parent: &ActivePurpose, address: &Name) -> usize {
        self.participants.get(&(parent.event, address.clone())).map_or(0, Vec::len)
    }

    /// Whether a candidate may take a purpose, whatever it scores.
    pub fn is_eligible(
        &self,
        parent: &ActivePurpose,
        candidate: Option<EntityId>,
        def: &PurposeDefinition,
        context: &SystemContext,
    ) -> bool {
        let Some(group) = self.groups.get(&parent.id) else { return false };
        let mut held = group.children_of(candidate).map(|id| &self.instances[&id].purpose.address);
        let is_free = match (self.tier(context), candidate) {
            (Tier::Goal, _) => {
                // With no `candidates`, the parent's owner takes every goal. Otherwise one owner's goals must be allied.
                let takes_all =
                    context.content.purposes().get(&parent.address).is_some_and(|above| above.candidates.is_none());
                let is_compatible = |other: &Name| {
                    if takes_all { *other != def.address || def.for_each.is_some() } else { def.allied.contains(other) }
                };
                held.all(is_compatible) && def.after.iter().all(|earlier| self.participant_count(parent, earlier) == 0)
            }
            // An NPC doesn't leave an allied objective for this one, and never changes sides within an event.
            (Tier::Objective, Some(npc)) => {
                let current = self.objective_of.get(&npc).map(|id| &self.instances[id].purpose);
                let mut past_objectives =
                    self.sides.get(&parent.event).and_then(|sides| sides.get(&npc)).into_iter().flatten();
                held.all(|other| *other != def.address)
                    && !current.is_some_and(|objective| {
                        objective.event == parent.event && is_at_or_under(&objective.address, &def.allied)
                    })
                    && !past_objectives.any(|address| is_at_or_under(address, &def.opposed))
            }
            _ => true,
        };
        is_free && self.has_room(parent, def) && candidate.is_none_or(|id| context.is_alive(id))
    }
}
