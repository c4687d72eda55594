//! One running purpose, from its start to its end.

use super::catalogue::Tier;
use super::selector::{Books, Timer};
use super::{Brief, Duty, Occurrence, Purpose, PurposeId, Roles};
use crate::office::{Office, Sitting, Subject};
use crate::trace::{Candidate, Detail, TraceId};
use crate::{Event, Mail, Outcome, Target, turn::NEVER};
use greenroom_world::{EntityId, Name};
use std::sync::Arc;

/// How often an instance's owner, `until` and time-out are looked at. Seconds.
const CHECK_EVERY: f64 = 0.25;
/// A crowd of witnesses raises the same thing many times a second, and each renewal reaches every participant.
const RENEW_EVERY: f64 = 1.0;

#[derive(Clone, Debug)]
pub(super) struct Instance {
    pub brief: Brief,
    pub parent: PurposeId,
    pub score: f32,
    /// A re-occurrence that the layer below hasn't been told of.
    pub news: Option<TraceId>,
    pub renewed_at: f64,
    /// All that was done for it has failed. It ends with its next check at the latest.
    pub has_failed: bool,
}

/// A purpose that a candidate would take.
#[derive(Clone, Debug)]
pub(super) struct Bid {
    pub candidate: Option<EntityId>,
    pub address: Name,
    pub target: Option<Target>,
    pub score: f32,
}

/// What makes two occurrences the same one. The place counts only when nobody is involved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Subjects([Option<EntityId>; 3], Option<[u32; 3]>);

impl Subjects {
    pub fn of(occurrence: &Occurrence) -> Self {
        let entities = [occurrence.instigator, occurrence.target, occurrence.owner];
        Self(entities, occurrence.place.filter(|_| entities == [None; 3]).map(|it| it.to_array().map(f32::to_bits)))
    }
}

impl Instance {
    pub fn purpose(&self, layer: u8) -> Purpose {
        let Brief { id, ref address, roles: Roles { ref occurrence, owner, target, started_at, .. }, .. } = self.brief;
        let (parent, instigator) = ((layer > 0).then_some(self.parent), occurrence.instigator);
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

    pub fn is(&self, bid: &Bid) -> bool {
        self.brief.address == bid.address && self.brief.roles.target == bid.target
    }

    fn about(&self) -> [Option<EntityId>; 2] {
        let roles = &self.brief.roles;
        [roles.owner, roles.target.and_then(Target::entity).or(roles.occurrence.instigator)]
    }
}

impl Books {
    pub fn begin(&mut self, parent: &Brief, bid: Bid, rivals: Vec<Candidate>, sitting: &mut Sitting) {
        let (id, tier, Bid { candidate: owner, address, target, score }) = (self.next_id(), self.tier(sitting), bid);
        let event = if tier == Tier::Event { id } else { parent.event };
        let patron = parent.roles.owner.filter(|_| tier != Tier::Event);
        let roles = Roles { owner, patron, target, started_at: sitting.now(), ..parent.roles.clone() };
        let brief = Brief { id, event, address: address.clone(), roles, cause: parent.cause };
        let mut instance =
            Instance { brief, parent: parent.id, score, news: None, renewed_at: NEVER, has_failed: false };
        let cause = sitting.note(Some(parent.cause), instance.about(), |world, actor| Detail::PurposeStarted {
            actor,
            address: address.clone(),
            instance: id,
            owner: owner.map(|owner| world.name_or_id(owner)),
            target: target.map(|target| target.label(world)),
            score,
            candidates: rivals,
        });
        instance.brief.cause = cause;
        sitting.out.events.push(Event::PurposeStarted(instance.purpose(self.layer)));
        self.tell_below(&instance.brief, Subject::Chosen, cause, sitting);

        if let Some(npc) = owner.filter(|_| tier == Tier::Objective)
            && sitting.rules.purposes().get(&address).is_some_and(|def| !def.opposed.is_empty())
        {
            let served = self.sides.entry(event).or_default().entry(npc).or_default();
            served.extend((!served.contains(&address)).then_some(address));
        }
        self.insert(instance, tier);
        self.set_timer(sitting.now() + CHECK_EVERY, Timer::Check(id));
    }

    /// Adds a running purpose, and enters it in each index.
    pub fn insert(&mut self, instance: Instance, tier: Tier) {
        let Brief { id, event, ref address, roles: Roles { ref occurrence, owner, target, .. }, .. } = instance.brief;
        match tier {
            Tier::Event => self.events.entry(Subjects::of(occurrence)).or_default().push(id),
            Tier::Goal | Tier::Objective => self.places.entry((event, address.clone())).or_default().push(target),
            Tier::Behaviour => {}
        }
        if let Some(npc) = owner.filter(|_| tier == Tier::Objective) {
            self.serving.insert(npc, id);
        }
        self.families.entry(instance.parent).and_modify(|family| _ = family.children.insert((owner, id)));
        self.instances.insert(id, instance.into());
    }

    /// The running event that a bid would only repeat.
    pub fn running_event(&self, occurrence: &Occurrence, bid: &Bid) -> Option<PurposeId> {
        self.events.get(&Subjects::of(occurrence))?.iter().copied().find(|id| self.instances[id].is(bid))
    }

    pub fn reoccur(&mut self, id: PurposeId, again: &Brief, sitting: &mut Sitting) {
        let Some(instance) = self.instances.get_mut(&id).map(|it| &mut **it) else { return };
        instance.brief.roles.occurrence = again.roles.occurrence.clone();
        instance.news = Some(sitting.note(Some(again.cause), instance.about(), |_, actor| Detail::Reoccurrence {
            actor,
            address: instance.brief.address.clone(),
            instance: id,
        }));
    }

    pub fn renew(&mut self, id: PurposeId, occurrence: &Arc<Occurrence>, cause: TraceId, sitting: &mut Sitting) {
        let Some(instance) = self.instances.get_mut(&id).map(|it| &mut **it) else { return };
        (instance.brief.roles.occurrence, instance.news, instance.renewed_at) =
            (occurrence.clone(), None, sitting.now());
        self.tell_below(&self.instances[&id].brief, Subject::Renewed, cause, sitting);
    }

    pub fn check(&mut self, id: PurposeId, sitting: &mut Sitting) -> Option<()> {
        let Instance { brief: Brief { address, roles, .. }, news, renewed_at, has_failed, .. } =
            Instance::clone(self.instances.get(&id)?);
        self.set_timer(sitting.now() + CHECK_EVERY, Timer::Check(id));
        if let Some(cause) = news.filter(|_| sitting.now() >= renewed_at + RENEW_EVERY) {
            self.renew(id, &roles.occurrence, cause, sitting);
        }
        let outcome = match sitting.rules.purposes().get(&address) {
            None => Outcome::Reloaded,
            Some(_) if has_failed => Outcome::Failed,
            Some(_) if roles.owner.is_some_and(|owner| !sitting.is_alive(owner)) => Outcome::Despawned,
            Some(def) if sitting.now() - roles.started_at >= f64::from(def.timeout) => Outcome::TimedOut,
            Some(def) => {
                let is_complete =
                    sitting.consider(roles.owner, Some(&roles), |situation| def.is_complete(&situation))?;
                is_complete.then_some(Outcome::Succeeded)?
            }
        };
        let instance = self.cut_short(id, outcome, None, sitting)?;
        self.bereave(&instance, outcome, sitting);
        Some(())
    }

    /// Word from below that all which was done for a purpose has ended.
    pub fn complete(
        &mut self,
        id: PurposeId,
        mut outcome: Outcome,
        cause: TraceId,
        sitting: &mut Sitting,
    ) -> Option<()> {
        let instance = self.instances.get_mut(&id)?;
        if outcome == Outcome::Failed {
            // Its children may have run out just because its end has come. Asking that may panic.
            instance.has_failed = true;
            let (def, roles) = (sitting.rules.purposes().get(&instance.brief.address), &instance.brief.roles);
            if sitting.consider(roles.owner, Some(roles), |it| def.is_some_and(|def| def.is_complete(&it)))
                == Some(true)
            {
                outcome = Outcome::Succeeded;
            }
        }
        let instance = self.end(id, outcome, Some(cause), sitting)?;
        self.bereave(&instance, outcome, sitting);
        // A re-occurrence that came too late for this event gets its own.
        instance.news.map(|news| self.take_up(Occurrence::clone(&instance.brief.roles.occurrence), news, sitting))
    }

    /// Ends an instance, and all that is still being done for it.
    pub fn cut_short(
        &mut self,
        id: PurposeId,
        outcome: Outcome,
        cause: Option<TraceId>,
        sitting: &mut Sitting,
    ) -> Option<Instance> {
        let instance = self.end(id, outcome, cause, sitting)?;
        match instance.brief.roles.owner.filter(|_| self.tier(sitting) == Tier::Behaviour) {
            Some(npc) => sitting.write(npc, Mail::Dismiss(id), instance.brief.cause),
            None => sitting.send(Office::Selector(self.layer + 1), Subject::Withdrawn(id), instance.brief.cause),
        }
        Some(instance)
    }

    /// Strikes an instance from the books. What comes back has the record of its end as its cause.
    pub fn end(
        &mut self,
        id: PurposeId,
        outcome: Outcome,
        cause: Option<TraceId>,
        sitting: &mut Sitting,
    ) -> Option<Instance> {
        let mut instance = self.instances.remove(&id)?.into_inner();
        let (address, &Roles { owner, target, .. }) = (instance.brief.address.clone(), &instance.brief.roles);
        let cause = cause.or(Some(instance.brief.cause));
        instance.brief.cause = sitting.note(cause, instance.about(), |world, actor| Detail::PurposeEnded {
            actor,
            address: address.clone(),
            instance: id,
            owner: owner.map(|owner| world.name_or_id(owner)),
            outcome,
        });
        sitting.out.events.push(Event::PurposeEnded { purpose: instance.purpose(self.layer), outcome });

        if self.layer == 0 && sitting.rules.purposes().has_sides(&address) {
            let objectives = sitting.rules.purposes().settings.layers.len() as u8 - 2;
            sitting.send(Office::Selector(objectives), Subject::Closed(id), instance.brief.cause);
        }
        strike(&mut self.events, Subjects::of(&instance.brief.roles.occurrence), &id);
        strike(&mut self.places, (instance.brief.event, address), &target);
        owner.and_then(|npc| self.serving.remove(&npc));
        self.families.entry(instance.parent).and_modify(|family| _ = family.children.remove(&(owner, id)));
        Some(instance)
    }

    /// Below a behaviour is its NPC.
    fn tell_below(&self, brief: &Brief, subject: fn(Box<Brief>) -> Subject, cause: TraceId, sitting: &mut Sitting) {
        let npc = brief.roles.owner.filter(|_| self.tier(sitting) == Tier::Behaviour);
        match (npc, subject(Box::new(brief.clone()))) {
            (Some(npc), Subject::Chosen(brief)) => sitting.write(npc, Mail::Serve(Duty(brief)), cause),
            (Some(npc), Subject::Renewed(brief)) => sitting.write(npc, Mail::Renew(Duty(brief)), cause),
            (_, subject) => sitting.send(Office::Selector(self.layer + 1), subject, cause),
        }
    }
}

/// Takes one item out of a list in a map, and the list out of the map once it is empty.
fn strike<K: Ord, T: PartialEq>(lists: &mut std::collections::BTreeMap<K, Vec<T>>, key: K, item: &T) {
    let Some(list) = lists.get_mut(&key) else { return };
    list.iter().position(|other| other == item).map(|at| list.swap_remove(at));
    if list.is_empty() {
        lists.remove(&key);
    }
}
