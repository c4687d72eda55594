//! One layer's actor: its state, its mail and its timers.

use super::child_group::ChildGroup;
use super::definitions::Tier;
use super::instance::{Instance, OccurrenceKey};
use crate::base::{SystemId, TIME_EPSILON, Target, TraceId};
use crate::definitions::Behaviour;
use crate::protocol::{
    ActivePurpose, Identity, Occurrence, Purpose, PurposeId, Roles, SystemMessage, SystemMessageBody,
};
use crate::systems::{System, SystemContext, SystemInput};
use greenroom_world::internal::CopyOnWrite;
use greenroom_world::{EntityId, Name};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// An occurrence is refused while this many wait for their event to be chosen.
pub(super) const MAX_WAITING: usize = 1024;
/// An occurrence is refused while this many events are running.
const MAX_EVENTS: usize = 16_384;

/// Chooses and keeps the purposes of one layer.
///
/// In each frame, give it its messages, [`tick`](System::tick) it, and have it [`work`](Self::work) off its backlogs.
#[derive(Clone, Debug)]
pub struct Selector {
    pub(super) me: Identity,
    pub(super) state: SelectorState,
}

/// The two queues of a [`Selector`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backlog {
    /// Occurrences, or purposes of the layer above, that haven't had a child chosen yet.
    New,
    /// Running purposes whose children are due to be offered again.
    Upkeep,
}

type TargetList = Vec<Option<Target>>;

/// A selector's running purposes, and its indexes of them. The game's code runs only between two changes to this state,
/// so a panic leaves it sound.
///
/// Little of it changes from one frame to the next, so checkpoints share the rest.
#[derive(Clone, Debug, Default)]
pub(super) struct SelectorState {
    pub layer: u8,
    /// How many ids this selector has given to purposes.
    pub serial: u64,
    pub instances: CopyOnWrite<BTreeMap<PurposeId, CopyOnWrite<Instance>>>,
    /// The children of each purpose in the layer above, by that parent's id.
    pub groups: CopyOnWrite<BTreeMap<PurposeId, CopyOnWrite<ChildGroup>>>,
    /// For each [`Backlog`], the parents whose groups wait for a round.
    pub queues: [VecDeque<PurposeId>; 2],
    /// The timers, keyed by the bits of their time, which sort as the time does.
    pub timers: BTreeSet<(u64, Timer)>,
    /// The running events, by their occurrence, so that a re-occurrence is recognised.
    pub events: CopyOnWrite<BTreeMap<OccurrenceKey, Vec<PurposeId>>>,
    /// The target of each running goal or objective, by event and address, for `max` and `max_each`.
    pub participants: CopyOnWrite<BTreeMap<(PurposeId, Name), TargetList>>,
    /// The objective that each NPC has now.
    pub objective_of: CopyOnWrite<BTreeMap<EntityId, PurposeId>>,
    /// For each event, who has had which objectives that others are opposed to.
    pub sides: CopyOnWrite<BTreeMap<PurposeId, BTreeMap<EntityId, Vec<Name>>>>,
    pub activities_scanned_at: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Timer {
    /// See whether a running purpose has ended.
    Check(PurposeId),
    /// Offer a parent's children again.
    Round(PurposeId),
    /// Look for smart objects that raise occurrences.
    Activities,
}

impl Selector {
    /// Makes a selector for each of the content's layers, from the top down.
    pub fn for_each_layer(content: &Behaviour) -> impl Iterator<Item = Self> {
        (0..content.purposes().settings.layers.len() as u8).map(|layer| {
            let me = Identity::new(
                TraceId::actor(SystemId::Selector(layer)),
                content.system_name(SystemId::Selector(layer)),
            );
            let mut selector = Self { me, state: SelectorState { layer, ..SelectorState::default() } };
            selector.reload(content);
            selector
        })
    }

    /// Takes note of new content. A purpose that no longer exists ends at its next check.
    pub fn reload(&mut self, content: &Behaviour) {
        let is_scanning = self.state.timers.iter().any(|(_, timer)| *timer == Timer::Activities);
        if self.state.layer == 0 && content.has_activities() && !is_scanning {
            self.state.set_timer(self.state.activities_scanned_at, Timer::Activities);
        }
    }

    /// Whether a backlog holds anything.
    pub fn has(&self, backlog: Backlog) -> bool {
        !self.state.queues[backlog as usize].is_empty()
    }

    /// Works on a backlog until it is empty, the budget is spent, or there is a system message to deliver.
    pub fn work(&mut self, backlog: Backlog, input: SystemInput) {
        let state = &mut self.state;
        let context = &mut SystemContext::new(input, &mut self.me);
        let sent_before = context.out.system_messages.len();
        while let Some(&parent) = state.queues[backlog as usize].front()
            && *context.budget > 0
            && context.out.system_messages.len() == sent_before
        {
            context.spend(1);
            if state.advance(parent, context).is_none() {
                state.queues[backlog as usize].pop_front();
            }
        }
    }

    /// The running purposes of this layer, oldest first.
    pub fn purposes(&self) -> impl Iterator<Item = Purpose> {
        self.state.instances.values().map(|instance| instance.purpose(self.state.layer))
    }
}

impl System for Selector {
    fn receive(&mut self, message: SystemMessage, input: SystemInput) {
        let state = &mut self.state;
        let context = &mut SystemContext::new(input, &mut self.me);
        if let SystemMessageBody::Occurrence(occurrence) = &message.body
            && let Some(reason) = state.reason_to_refuse(occurrence, context.content)
        {
            return context.refuse(&message, reason);
        }
        let cause = context.accept(&message);
        match message.body {
            SystemMessageBody::Occurrence(occurrence) => state.queue_occurrence(*occurrence, cause, context),
            SystemMessageBody::Chosen(parent) => state.add_group(ActivePurpose { cause, ..*parent }),
            SystemMessageBody::Renewed(parent) => state.renew_group(&parent, cause, context),
            SystemMessageBody::Withdrawn(parent) => state.withdraw_group(parent, cause, context),
            SystemMessageBody::Completed(id, outcome) => state.complete(id, outcome, cause, context),
            SystemMessageBody::Closed(event) => _ = state.sides.remove(&event),
            _ => {}
        }
    }

    fn wake_at(&self) -> f64 {
        self.state.timers.first().map_or(f64::INFINITY, |&(bits, _)| f64::from_bits(bits) - TIME_EPSILON)
    }

    fn tick(&mut self, input: SystemInput) {
        let state = &mut self.state;
        let context = &mut SystemContext::new(input, &mut self.me);
        while let Some(&(bits, timer)) = state.timers.first()
            && f64::from_bits(bits) - TIME_EPSILON <= context.now()
            && *context.budget > 0
        {
            state.timers.pop_first();
            context.spend(1);
            match timer {
                Timer::Check(id) => _ = state.check(id, context),
                Timer::Round(parent) => state.queue_round(parent),
                Timer::Activities => state.scan_activities(context),
            }
        }
    }

    fn fault(&mut self, message: String, input: SystemInput) {
        SystemContext::new(input, &mut self.me).report_fault(message);
    }
}

impl SelectorState {
    pub fn tier(&self, context: &SystemContext) -> Tier {
        context.content.purposes().settings.tier(self.layer.into())
    }

    pub fn next_id(&mut self) -> PurposeId {
        self.serial += 1;
        PurposeId::new(self.serial, self.layer)
    }

    pub fn set_timer(&mut self, time: f64, timer: Timer) {
        self.timers.insert((time.to_bits(), timer));
    }

    pub fn clear_timer(&mut self, time: f64, timer: Timer) {
        self.timers.remove(&(time.to_bits(), timer));
    }

    fn reason_to_refuse(&self, occurrence: &Occurrence, content: &Behaviour) -> Option<&'static str> {
        if occurrence.depth > content.purposes().settings.max_chain {
            Some("the chain of occurrences is too long")
        } else if self.groups.len() >= MAX_WAITING {
            Some("too many occurrences are waiting")
        } else if self.instances.len() >= MAX_EVENTS {
            Some("too many events are running")
        } else {
            None
        }
    }

    /// Queues the choice of an event for an occurrence, which stands in as the parent of a group that lasts for one
    /// round.
    pub fn queue_occurrence(&mut self, mut occurrence: Occurrence, cause: TraceId, context: &SystemContext) {
        let Occurrence { instigator, target, owner, place, .. } = occurrence;
        let mut bodies = [instigator, target, owner].into_iter().filter_map(|id| context.world.body(id?));
        occurrence.place = place.or(bodies.next().map(|body| body.position));
        let target = target.map(Target::from);
        let started_at = context.now();
        let id = self.next_id();
        let roles = Roles { occurrence: occurrence.into(), owner, patron: None, target, started_at };
        self.add_group(ActivePurpose { id, event: id, address: Name::default(), roles, cause });
    }
}
