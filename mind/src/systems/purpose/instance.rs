//! One running purpose, from its start to its end.

use super::definitions::Tier;
use super::selector::{SelectorState, Timer};
use crate::base::{NEVER, SystemId, Target, TraceId};
use crate::protocol::trace::{Candidate, Detail};
use crate::protocol::{
    ActivePurpose, Event, NpcMessage, Occurrence, Outcome, Purpose, PurposeId, Roles, SystemMessageBody,
};
use crate::systems::SystemContext;
use greenroom_world::{EntityId, Name};
use std::sync::Arc;

/// How often an instance's owner, `until` and time-out are looked at. Seconds.
const CHECK_EVERY: f64 = 0.25;
/// The shortest time between two renewals of an event. A crowd of witnesses raises the same occurrence many times a
/// second, and each renewal reaches every participant. Seconds.
const RENEW_EVERY: f64 = 1.0;

/// A running purpose, with what its selector keeps about it.
#[derive(Clone, Debug)]
pub(super) struct Instance {
    pub purpose: ActivePurpose,
    pub parent: PurposeId,
    pub score: f32,
    /// The trace record of a re-occurrence that the layer below hasn't been told of.
    pub reoccurrence: Option<TraceId>,
    pub renewed_at: f64,
    /// Whether its children have all failed. If so, it ends with its next check at the latest.
    pub has_failed: bool,
}

/// A purpose that a candidate could take, with its target and score.
#[derive(Clone, Debug)]
pub(super) struct Proposal {
    pub candidate: Option<EntityId>,
    pub address: Name,
    pub target: Option<Target>,
    pub score: f32,
}

/// What makes two occurrences the same one. The place counts only when nobody is involved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct OccurrenceKey([Option<EntityId>; 3], Option<[u32; 3]>);

impl OccurrenceKey {
    pub fn of(occurrence: &Occurrence) -> Self {
        let entities = [occurrence.instigator, occurrence.target, occurrence.owner];
        Self(
            entities,
            occurrence.place.filter(|_| entities == [None; 3]).map(|place| place.to_array().map(f32::to_bits)),
        )
    }
}

impl Instance {
    /// Describes this instance for the game.
    pub fn purpose(&self, layer: u8) -> Purpose {
        let ActivePurpose { id, ref address, ref roles, .. } = self.purpose;
        let Roles { owner, target, started_at, .. } = *roles;
        let parent = (layer > 0).then_some(self.parent);
        let instigator = roles.occurrence.instigator;
        Purpose {
            id,
            parent,
            address: address.clone(),
            layer,
            owner,
            instigator,
            target,
            score: self.score,
            started_at,
        }
    }

    /// Whether a proposal is for the same purpose and target as this instance.
    pub fn is(&self, proposal: &Proposal) -> bool {
        self.purpose.address == proposal.address && self.purpose.roles.target == proposal.target
    }

    /// The entities that this instance's trace records are about.
    fn about(&self) -> [Option<EntityId>; 2] {
        let roles = &self.purpose.roles;
        [roles.owner, roles.target.and_then(Target::entity).or(roles.occurrence.instigator)]
    }
}

impl SelectorState {
    /// Starts a proposed purpose, and tells the game and the layer below. `breakdown` goes into the trace.
    pub fn begin(
        &mut self,
        parent: &ActivePurpose,
        proposal: Proposal,
        breakdown: Vec<Candidate>,
        context: &mut SystemContext,
    ) {
        let id = self.next_id();
        let tier = self.tier(context);
        let Proposal { candidate: owner, address, target, score } = proposal;
        let event = if tier == Tier::Event { id } else { parent.event };
        let patron = parent.roles.owner.filter(|_| tier != Tier::Event);
        let roles = Roles { owner, patron, target, started_at: context.now(), ..parent.roles.clone() };
        let purpose = ActivePurpose { id, event, address: address.clone(), roles, cause: parent.cause };
        let mut instance =
            Instance { purpose, parent: parent.id, score, reoccurrence: None, renewed_at: NEVER, has_failed: false };
        let cause = context.trace(Some(parent.cause), instance.about(), |world, actor| Detail::PurposeStarted {
            actor,
            address: address.clone(),
            instance: id,
            owner: owner.map(|owner| world.name_or_id(owner)),
            target: target.map(|target| target.label(world)),
            score,
            candidates: breakdown,
        });
        instance.purpose.cause = cause;
        context.out.events.push(Event::PurposeStarted(instance.purpose(self.layer)));
        self.notify_below(&instance.purpose, SystemMessageBody::Chosen, cause, context);

        if let Some(npc) = owner.filter(|_| tier == Tier::Objective)
            && context.content.purposes().get(&address).is_some_and(|def| !def.opposed.is_empty())
        {
            let past_objectives = self.sides.entry(event).or_default().entry(npc).or_default();
            if !past_objectives.contains(&address) {
                past_objectives.push(address);
            }
        }
        self.insert(instance, tier);
        self.set_timer(context.now() + CHECK_EVERY, Timer::Check(id));
    }

    /// Adds a running purpose, and enters it in each index.
    pub fn insert(&mut self, instance: Instance, tier: Tier) {
        let ActivePurpose { id, event, ref address, ref roles, .. } = instance.purpose;
        let Roles { ref occurrence, owner, target, .. } = *roles;
        match tier {
            Tier::Event => self.events.entry(OccurrenceKey::of(occurrence)).or_default().push(id),
            Tier::Goal | Tier::Objective => self.participants.entry((event, address.clone())).or_default().push(target),
            Tier::Behaviour => {}
        }
        if let Some(npc) = owner.filter(|_| tier == Tier::Objective) {
            self.objective_of.insert(npc, id);
        }
        if let Some(group) = self.groups.get_mut(&instance.parent) {
            group.children.insert((owner, id));
        }
        self.instances.insert(id, instance.into());
    }

    /// The running event that a proposal would only repeat.
    pub fn running_event(&self, occurrence: &Occurrence, proposal: &Proposal) -> Option<PurposeId> {
        self.events.get(&OccurrenceKey::of(occurrence))?.iter().copied().find(|id| self.instances[id].is(proposal))
    }

    /// Notes that a running event's occurrence has come again. A later check passes that on to the layer below.
    pub fn reoccur(&mut self, id: PurposeId, again: &ActivePurpose, context: &mut SystemContext) {
        let Some(instance) = self.instances.get_mut(&id).map(|shared| &mut **shared) else { return };
        instance.purpose.roles.occurrence = again.roles.occurrence.clone();
        instance.reoccurrence = Some(context.trace(Some(again.cause), instance.about(), |_, actor| {
            Detail::Reoccurrence { actor, address: instance.purpose.address.clone(), instance: id }
        }));
    }

    /// Gives an instance the latest occurrence, and passes that on to the layer below.
    pub fn renew(&mut self, id: PurposeId, occurrence: &Arc<Occurrence>, cause: TraceId, context: &mut SystemContext) {
        let Some(instance) = self.instances.get_mut(&id).map(|shared| &mut **shared) else { return };
        instance.purpose.roles.occurrence = occurrence.clone();
        instance.reoccurrence = None;
        instance.renewed_at = context.now();
        self.notify_below(&self.instances[&id].purpose, SystemMessageBody::Renewed, cause, context);
    }

    /// The periodic check of an instance: passes on a re-occurrence, and ends the instance if its time has come.
    pub fn check(&mut self, id: PurposeId, context: &mut SystemContext) -> Option<()> {
        let Instance { purpose: ActivePurpose { address, roles, .. }, reoccurrence, renewed_at, has_failed, .. } =
            Instance::clone(self.instances.get(&id)?);
        self.set_timer(context.now() + CHECK_EVERY, Timer::Check(id));
        if let Some(cause) = reoccurrence.filter(|_| context.now() >= renewed_at + RENEW_EVERY) {
            self.renew(id, &roles.occurrence, cause, context);
        }
        let outcome = match context.content.purposes().get(&address) {
            None => Outcome::Reloaded,
            Some(_) if has_failed => Outcome::Failed,
            Some(_) if roles.owner.is_some_and(|owner| !context.is_alive(owner)) => Outcome::Despawned,
            Some(def) if context.now() - roles.started_at >= f64::from(def.ending.timeout) => Outcome::TimedOut,
            Some(def) => {
                let is_complete =
                    context.consider(roles.owner, Some(&roles), |situation| def.ending.is_reached(&situation))?;
                if !is_complete {
                    return None;
                }
                Outcome::Succeeded
            }
        };
        let instance = self.abort(id, outcome, None, context)?;
        self.on_child_ended(&instance, outcome, context);
        Some(())
    }

    /// Ends an instance because the layer below reports that all its children have ended.
    pub fn complete(&mut self, id: PurposeId, mut outcome: Outcome, cause: TraceId, context: &mut SystemContext) {
        let Some(instance) = self.instances.get_mut(&id) else { return };
        if outcome == Outcome::Failed {
            // The children may have run out only because the purpose has reached its end, which is a success. The game's
            // conditions may panic, so the failure is noted first, for the next check to act on.
            instance.has_failed = true;
            let def = context.content.purposes().get(&instance.purpose.address);
            let roles = &instance.purpose.roles;
            let is_complete = context.consider(roles.owner, Some(roles), |situation| {
                def.is_some_and(|def| def.ending.is_reached(&situation))
            });
            if is_complete == Some(true) {
                outcome = Outcome::Succeeded;
            }
        }
        let Some(instance) = self.end(id, outcome, Some(cause), context) else { return };
        self.on_child_ended(&instance, outcome, context);
        // A re-occurrence that came too late for this event gets its own.
        if let Some(cause) = instance.reoccurrence {
            self.queue_occurrence(Occurrence::clone(&instance.purpose.roles.occurrence), cause, context);
        }
    }

    /// Ends an instance, and has the layer below cancel whatever still runs for it.
    pub fn abort(
        &mut self,
        id: PurposeId,
        outcome: Outcome,
        cause: Option<TraceId>,
        context: &mut SystemContext,
    ) -> Option<Instance> {
        let instance = self.end(id, outcome, cause, context)?;
        match instance.purpose.roles.owner.filter(|_| self.tier(context) == Tier::Behaviour) {
            Some(npc) => context.write(npc, NpcMessage::EndPurpose(id), instance.purpose.cause),
            None => context.send(
                SystemId::Selector(self.layer + 1),
                SystemMessageBody::Withdrawn(id),
                instance.purpose.cause,
            ),
        }
        Some(instance)
    }

    /// Removes an instance from every index, and reports its end. The returned instance has the trace record of its end
    /// as its cause.
    pub fn end(
        &mut self,
        id: PurposeId,
        outcome: Outcome,
        cause: Option<TraceId>,
        context: &mut SystemContext,
    ) -> Option<Instance> {
        let mut instance = self.instances.remove(&id)?.into_inner();
        let address = instance.purpose.address.clone();
        let Roles { owner, target, .. } = instance.purpose.roles;
        let cause = cause.or(Some(instance.purpose.cause));
        instance.purpose.cause = context.trace(cause, instance.about(), |world, actor| Detail::PurposeEnded {
            actor,
            address: address.clone(),
            instance: id,
            owner: owner.map(|owner| world.name_or_id(owner)),
            outcome,
        });
        context.out.events.push(Event::PurposeEnded { purpose: instance.purpose(self.layer), outcome });

        if self.layer == 0 && context.content.purposes().has_opposed_goals(&address) {
            let objective_layer = context.content.purposes().settings.layers.len() as u8 - 2;
            context.send(SystemId::Selector(objective_layer), SystemMessageBody::Closed(id), instance.purpose.cause);
        }
        remove_from_list(&mut self.events, OccurrenceKey::of(&instance.purpose.roles.occurrence), &id);
        remove_from_list(&mut self.participants, (instance.purpose.event, address), &target);
        if let Some(npc) = owner {
            self.objective_of.remove(&npc);
        }
        if let Some(group) = self.groups.get_mut(&instance.parent) {
            group.children.remove(&(owner, id));
        }
        Some(instance)
    }

    /// Sends a purpose to the selector of the next layer down or, for a behaviour, to its NPC.
    fn notify_below(
        &self,
        purpose: &ActivePurpose,
        body: fn(Box<ActivePurpose>) -> SystemMessageBody,
        cause: TraceId,
        context: &mut SystemContext,
    ) {
        let npc = purpose.roles.owner.filter(|_| self.tier(context) == Tier::Behaviour);
        match (npc, body(Box::new(purpose.clone()))) {
            (Some(npc), SystemMessageBody::Chosen(purpose)) => {
                context.write(npc, NpcMessage::StartPurpose(purpose), cause)
            }
            (Some(npc), SystemMessageBody::Renewed(purpose)) => {
                context.write(npc, NpcMessage::RenewPurpose(purpose), cause)
            }
            (_, body) => context.send(SystemId::Selector(self.layer + 1), body, cause),
        }
    }
}

/// Takes one item out of a list in a map, and the list out of the map once it is empty.
fn remove_from_list<K: Ord, T: PartialEq>(lists: &mut std::collections::BTreeMap<K, Vec<T>>, key: K, item: &T) {
    let Some(list) = lists.get_mut(&key) else { return };
    if let Some(index) = list.iter().position(|other| other == item) {
        list.swap_remove(index);
    }
    if list.is_empty() {
        lists.remove(&key);
    }
}
