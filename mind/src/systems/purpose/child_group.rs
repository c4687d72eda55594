//! The children of one running purpose: their cooldowns, when the next round chooses more, and when the parent is
//! complete.

use super::definitions::Tier;
use super::instance::{Instance, Proposal};
use super::round::Round;
use super::selector::{Backlog, SelectorState, Timer};
use crate::base::{SystemId, Target, TraceId};
use crate::protocol::{ActivePurpose, Outcome, PurposeId, SystemMessageBody};
use crate::systems::SystemContext;
use greenroom_world::{EntityId, Name};
use std::collections::{BTreeMap, BTreeSet};

/// The shortest cooldown, and the shortest time from one behaviour's start to the next choice, so that a purpose which
/// ends at once isn't restarted in every frame. Seconds.
const MIN_DELAY: f64 = 0.2;
/// Witnesses learn of an occurrence a frame or two after the selectors do. A purpose whose candidates are the informed
/// offers its children at short intervals for this long. Seconds.
const WITNESSING_TIME: f64 = 0.5;
/// A group with no children gives up after this many rounds in a row have had a panic.
const MAX_PANICKED_ROUNDS: u8 = 3;

/// The purposes of this layer that run for one parent in the layer above.
#[derive(Clone, Debug)]
pub(super) struct ChildGroup {
    pub parent: ActivePurpose,
    /// The running children, each with its owner.
    pub children: BTreeSet<(Option<EntityId>, PurposeId)>,
    /// For each candidate, the children that it has ended and so isn't offered again yet.
    pub cooldowns: BTreeMap<Option<EntityId>, Vec<Cooldown>>,
    /// The choice of children that is under way, if any.
    pub round: Option<Round>,
    /// When the next round is due. `None` while the group is in a backlog.
    pub next_round: Option<f64>,
    /// A child has ended since the round began, which that round may have missed.
    pub must_choose_again: bool,
    /// Whether any child has succeeded, which makes the parent succeed when no children are left.
    pub has_success: bool,
    /// How many rounds in a row have had a panic.
    pub panicked_rounds: u8,
    /// The record of the last child's end.
    pub last_end: Option<TraceId>,
}

/// Keeps a purpose with one target from being offered to a candidate again until some time.
#[derive(Clone, Debug)]
pub(super) struct Cooldown {
    pub address: Name,
    pub target: Option<Target>,
    pub until: f64,
}

impl ChildGroup {
    pub fn children_of(&self, owner: Option<EntityId>) -> impl Iterator<Item = PurposeId> {
        self.children.range((owner, PurposeId::FIRST)..=(owner, PurposeId::LAST)).map(|&(_, id)| id)
    }

    pub fn is_on_cooldown(&self, proposal: &Proposal) -> bool {
        let matches = |cooldown: &Cooldown| cooldown.address == proposal.address && cooldown.target == proposal.target;
        self.cooldowns.get(&proposal.candidate).is_some_and(|cooldowns| cooldowns.iter().any(matches))
    }

    /// Drops the cooldowns that have run out, and those whose candidate or target has left the world.
    pub fn expire_cooldowns(&mut self, context: &SystemContext) {
        let exists = |id: Option<EntityId>| id.is_none_or(|id| context.world.body(id).is_some());
        self.cooldowns.retain(|&candidate, cooldowns| {
            cooldowns
                .retain(|cooldown| cooldown.until > context.now() && exists(cooldown.target.and_then(Target::entity)));
            exists(candidate) && !cooldowns.is_empty()
        });
    }
}

impl SelectorState {
    /// Makes an empty group for a parent that has just started, and queues its first round.
    pub fn add_group(&mut self, parent: ActivePurpose) {
        self.queues[Backlog::New as usize].push_back(parent.id);

        let group = ChildGroup {
            parent,
            children: BTreeSet::new(),
            cooldowns: BTreeMap::new(),
            round: None,
            next_round: None,
            must_choose_again: false,
            has_success: false,
            panicked_rounds: 0,
            last_end: None,
        };
        self.groups.insert(group.parent.id, group.into());
    }

    /// Passes a re-occurrence on to a parent's children. Goals and objectives that had ended for good can be chosen
    /// again.
    pub fn renew_group(&mut self, parent: &ActivePurpose, cause: TraceId, context: &mut SystemContext) {
        let reopens = self.tier(context) != Tier::Behaviour;
        let Some(group) = self.groups.get_mut(&parent.id) else { return };
        group.parent.roles.occurrence = parent.roles.occurrence.clone();
        if reopens {
            for cooldowns in group.cooldowns.values_mut() {
                cooldowns.retain(|cooldown| cooldown.until.is_finite());
            }
            group.must_choose_again |= group.round.is_some();
        }
        for (_, id) in group.children.clone() {
            self.renew(id, &parent.roles.occurrence, cause, context);
        }
    }

    /// Cancels all the children of a parent that has ended.
    pub fn withdraw_group(&mut self, parent: PurposeId, cause: TraceId, context: &mut SystemContext) {
        let Some(group) = self.remove_group(parent) else { return };
        for (_, id) in group.children {
            self.abort(id, Outcome::Cancelled, Some(cause), context);
        }
    }

    /// Puts a group whose next round has come due in the upkeep backlog.
    pub fn queue_round(&mut self, parent: PurposeId) {
        let Some(group) = self.groups.get_mut(&parent) else { return };
        if group.next_round.take().is_some() {
            self.queues[Backlog::Upkeep as usize].push_back(parent);
        }
    }

    /// Updates a group after a child has ended, other than by the group's own choice. This may start a cooldown, bring
    /// the next round forward, or complete the parent.
    pub fn on_child_ended(&mut self, child: &Instance, outcome: Outcome, context: &mut SystemContext) {
        let tier = self.tier(context);
        let purposes = context.content.purposes();
        let now = context.now();
        let Some(group) = self.groups.get_mut(&child.parent) else { return };
        let ActivePurpose { address, roles, cause, .. } = &child.purpose;
        group.last_end = Some(*cause);
        let mut next_round = now;
        match outcome {
            // The NPC is gone, so its objective ends the same way.
            Outcome::Despawned if tier == Tier::Behaviour => {
                return self.complete_group(child.parent, outcome, context);
            }
            Outcome::Succeeded if tier == Tier::Behaviour => {
                if purposes.get(&group.parent.address).is_none_or(|objective| !objective.has_condition_to_end()) {
                    return self.complete_group(child.parent, outcome, context);
                }
                group.cooldowns.clear();
                next_round = now.max(roles.started_at + MIN_DELAY);
            }
            // An NPC that was taken for another purpose may come back, so there is no cooldown.
            Outcome::Cancelled => {}
            _ => {
                let until = now + purposes.get(address).map_or(0.0, |def| f64::from(def.cooldown)).max(MIN_DELAY);
                group.cooldowns.entry(roles.owner).or_default().push(Cooldown {
                    address: address.clone(),
                    target: roles.target,
                    until,
                });
                group.has_success |= outcome == Outcome::Succeeded;
            }
        }
        match group.next_round {
            Some(planned) if planned > next_round => self.schedule_round(child.parent, next_round),
            Some(_) => {}
            None => group.must_choose_again = true,
        }
    }

    /// Ends a round. The group goes on while it has children, or may yet get some.
    pub fn finish_round(&mut self, parent: PurposeId, context: &mut SystemContext) -> Option<()> {
        let group = &mut **self.groups.get_mut(&parent)?;
        let has_panicked = group.round.take()?.unfinished > 0;
        group.panicked_rounds = if has_panicked { group.panicked_rounds.saturating_add(1) } else { 0 };
        let purposes = context.content.purposes();
        // Without an end of its own, a parent that waited for cooldowns would go on for ever.
        let is_on_cooldown = group.cooldowns.values().flatten().any(|cooldown| cooldown.until.is_finite())
            && purposes.has_own_end(&group.parent.address);
        match purposes.get(&group.parent.address) {
            _ if self.layer == 0 => drop(self.remove_group(parent)),
            Some(_) if group.must_choose_again => self.schedule_round(parent, context.now()),
            Some(def) if def.awaits_news && context.now() < group.parent.roles.started_at + WITNESSING_TIME => {
                self.schedule_round(parent, context.now() + MIN_DELAY);
            }
            Some(def)
                if !group.children.is_empty()
                    || (def.awaits_news && purposes.has_own_end(&group.parent.address))
                    || is_on_cooldown
                    || (1..MAX_PANICKED_ROUNDS).contains(&group.panicked_rounds) =>
            {
                self.schedule_round(parent, context.now() + f64::from(def.every));
            }
            Some(_) => {
                let outcome = if group.has_success { Outcome::Succeeded } else { Outcome::Failed };
                self.complete_group(parent, outcome, context);
            }
            // A reload has removed the parent's definition, so the parent's own check will end it.
            None => {}
        }
        Some(())
    }

    fn schedule_round(&mut self, parent: PurposeId, time: f64) {
        if let Some(old) = self.groups.get_mut(&parent).and_then(|group| group.next_round.replace(time)) {
            self.clear_timer(old, Timer::Round(parent));
        }
        self.set_timer(time, Timer::Round(parent));
    }

    /// Removes a group, and tells the layer above how its parent has turned out.
    fn complete_group(&mut self, parent: PurposeId, outcome: Outcome, context: &mut SystemContext) {
        if let Some(group) = self.remove_group(parent) {
            let cause = group.last_end.unwrap_or(group.parent.cause);
            context.send(SystemId::Selector(self.layer - 1), SystemMessageBody::Completed(parent, outcome), cause);
        }
    }

    fn remove_group(&mut self, parent: PurposeId) -> Option<ChildGroup> {
        let group = self.groups.remove(&parent)?.into_inner();
        if let Some(time) = group.next_round {
            self.clear_timer(time, Timer::Round(parent));
        }
        Some(group)
    }
}
