//! One layer's actor: its state, its mail and its timers.

use super::catalogue::Tier;
use super::family::Family;
use super::instance::{Instance, Subjects};
use super::{Brief, Occurrence, Purpose, PurposeId, Roles};
use crate::office::{Memo, Office, Officer, Session, Sitting, Subject};
use crate::trace::TraceId;
use crate::turn::{Identity, SLACK};
use crate::{Behaviour, Target};
use greenroom_world::{EntityId, Name, cloning::CopyOnWrite};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub(super) const MAX_WAITING: usize = 1024;
const MAX_EVENTS: usize = 16_384;

/// Chooses and keeps the purposes of one layer.
///
/// In each frame, give it its memos, [`tick`](Officer::tick) it, and have it [`work`](Self::work) off its backlogs.
#[derive(Clone, Debug)]
pub struct Selector {
    pub(super) me: Identity,
    pub(super) books: Books,
}

/// The two queues of a [`Selector`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backlog {
    /// Occurrences, or purposes of the layer above, that haven't had a child chosen yet.
    New,
    /// Running purposes whose children are due to be offered again.
    Upkeep,
}

type Targets = Vec<Option<Target>>;

/// The game's code runs only between two changes to these, so a panic leaves them sound.
///
/// Few of them change from one frame to the next, so checkpoints share the rest.
#[derive(Clone, Debug, Default)]
pub(super) struct Books {
    pub layer: u8,
    pub serial: u64,
    pub instances: CopyOnWrite<BTreeMap<PurposeId, CopyOnWrite<Instance>>>,
    /// By the parent.
    pub families: CopyOnWrite<BTreeMap<PurposeId, CopyOnWrite<Family>>>,
    /// Families, for each [`Backlog`].
    pub queues: [VecDeque<PurposeId>; 2],
    /// By the bits of their time, which sort as it does.
    pub timers: BTreeSet<(u64, Timer)>,
    /// The running events, to know a re-occurrence by.
    pub events: CopyOnWrite<BTreeMap<Subjects, Vec<PurposeId>>>,
    /// The target of each that takes part, by event and address.
    pub places: CopyOnWrite<BTreeMap<(PurposeId, Name), Targets>>,
    /// Each NPC's objective.
    pub serving: CopyOnWrite<BTreeMap<EntityId, PurposeId>>,
    /// For each event, who has had which objectives that others are opposed to.
    pub sides: CopyOnWrite<BTreeMap<PurposeId, BTreeMap<EntityId, Vec<Name>>>>,
    pub activities_scanned_at: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Timer {
    Check(PurposeId),
    Round(PurposeId),
    Activities,
}

impl Selector {
    /// One for each of the content's layers, from the top down.
    pub fn for_each_layer(rules: &Behaviour) -> impl Iterator<Item = Self> {
        (0..rules.purposes().settings.layers.len() as u8).map(|layer| {
            let me = Identity::new(TraceId::actor(Office::Selector(layer)), rules.office_name(Office::Selector(layer)));
            let mut selector = Self { me, books: Books { layer, ..Books::default() } };
            selector.reload(rules);
            selector
        })
    }

    /// Takes note of new content. What no longer exists ends at its next check.
    pub fn reload(&mut self, rules: &Behaviour) {
        let is_scanning = self.books.timers.iter().any(|(_, timer)| *timer == Timer::Activities);
        if self.books.layer == 0 && rules.has_activities() && !is_scanning {
            self.books.set_timer(self.books.activities_scanned_at, Timer::Activities);
        }
    }

    /// Whether a backlog holds anything.
    pub fn has(&self, backlog: Backlog) -> bool {
        !self.books.queues[backlog as usize].is_empty()
    }

    /// Works on a backlog until it is empty, the budget is spent, or there is a memo to deliver.
    pub fn work(&mut self, backlog: Backlog, session: Session) {
        let (books, sitting) = (&mut self.books, &mut Sitting::new(session, &mut self.me));
        let memos = sitting.out.memos.len();
        while let Some(&parent) = books.queues[backlog as usize].front()
            && *sitting.budget > 0
            && sitting.out.memos.len() == memos
        {
            sitting.spend(1);
            if books.advance(parent, sitting).is_none() {
                books.queues[backlog as usize].pop_front();
            }
        }
    }

    /// Those that are running, oldest first.
    pub fn purposes(&self) -> impl Iterator<Item = Purpose> {
        self.books.instances.values().map(|instance| instance.purpose(self.books.layer))
    }
}

impl Officer for Selector {
    fn receive(&mut self, memo: Memo, session: Session) {
        let (books, sitting) = (&mut self.books, &mut Sitting::new(session, &mut self.me));
        if let Subject::Occurrence(occurrence) = &memo.subject
            && let Some(reason) = books.reason_to_refuse(occurrence, sitting.rules)
        {
            return sitting.refuse(&memo, reason);
        }
        let cause = sitting.accept(&memo);
        match memo.subject {
            Subject::Occurrence(occurrence) => books.take_up(*occurrence, cause, sitting),
            Subject::Chosen(parent) => books.found_family(Brief { cause, ..*parent }),
            Subject::Renewed(parent) => books.renew_family(&parent, cause, sitting),
            Subject::Withdrawn(parent) => books.withdraw_family(parent, cause, sitting),
            Subject::Completed(id, outcome) => _ = books.complete(id, outcome, cause, sitting),
            Subject::Closed(event) => _ = books.sides.remove(&event),
            _ => {}
        }
    }

    fn wake_at(&self) -> f64 {
        self.books.timers.first().map_or(f64::INFINITY, |&(bits, _)| f64::from_bits(bits) - SLACK)
    }

    fn tick(&mut self, session: Session) {
        let (books, sitting) = (&mut self.books, &mut Sitting::new(session, &mut self.me));
        while let Some(&(bits, timer)) = books.timers.first()
            && f64::from_bits(bits) - SLACK <= sitting.now()
            && *sitting.budget > 0
        {
            books.timers.pop_first();
            sitting.spend(1);
            match timer {
                Timer::Check(id) => _ = books.check(id, sitting),
                Timer::Round(parent) => books.queue_round(parent),
                Timer::Activities => books.scan_activities(sitting),
            }
        }
    }

    fn fault(&mut self, message: String, session: Session) {
        Sitting::new(session, &mut self.me).report_fault(message);
    }
}

impl Books {
    pub fn tier(&self, sitting: &Sitting) -> Tier {
        sitting.rules.purposes().settings.tier(self.layer.into())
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

    fn reason_to_refuse(&self, occurrence: &Occurrence, rules: &Behaviour) -> Option<&'static str> {
        if occurrence.depth > rules.purposes().settings.max_chain {
            Some("the chain of occurrences is too long")
        } else if self.families.len() >= MAX_WAITING {
            Some("too many occurrences are waiting")
        } else {
            (self.instances.len() >= MAX_EVENTS).then_some("too many events are running")
        }
    }

    /// An occurrence becomes the parent of a family that lasts for one round.
    pub fn take_up(&mut self, mut occurrence: Occurrence, cause: TraceId, sitting: &Sitting) {
        let Occurrence { instigator, target, owner, place, .. } = occurrence;
        let mut bodies = [instigator, target, owner].into_iter().filter_map(|id| sitting.world.body(id?));
        occurrence.place = place.or(bodies.next().map(|body| body.position));
        let (target, started_at, id) = (target.map(Target::from), sitting.now(), self.next_id());
        let roles = Roles { occurrence: occurrence.into(), owner, patron: None, target, started_at };
        self.found_family(Brief { id, event: id, address: Name::default(), roles, cause });
    }
}
