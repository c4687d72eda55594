//! The queues at links and doors.
//!
//! Each NPC says where it is in its use of a link, and says so again whenever the record differs. So nothing depends on
//! an NPC remembering to leave. Between two frames the stage lets in as many as each link has room for.

use crate::id::EntityId;
use crate::name::Name;
use crate::shared_map::SharedMap;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One who has been let in, and hasn't got to the link after this long, goes to the back of the queue. Seconds.
const MAX_APPROACH: f64 = 8.0;
/// How long a lift that isn't full waits for those who are on their way to it. Seconds.
const BOARDING_TIME: f64 = 4.0;
/// Two who start nearer together than this are at the same end of their link. Metres.
const SAME_END: f32 = 0.1;

/// How far an NPC has come in its use of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LinkPhase {
    /// It is on its way to the link, and near enough to count in others' plans.
    Approaching,
    /// It has come to its place in the queue, or is going on from there because it has been let in.
    Waiting,
    /// It stands in a lift that has yet to leave.
    Aboard,
    /// It is opening a door.
    Opening,
    /// It is on the link, or in the open door.
    Crossing,
}

/// What an NPC says of its use of a link.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkUse {
    /// The name of the link or of the door.
    pub link: Name,
    /// The end at which it gets on.
    pub start: Vec3,
    /// How far it has come.
    pub phase: LinkPhase,
}

/// An NPC's place in a queue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueuePlace {
    /// What the NPC has said.
    pub usage: LinkUse,
    /// The time at which it was let in, if it has been.
    pub admitted_at: Option<f64>,
    /// Whether the lift that it stands in is leaving.
    pub may_leave: bool,
    /// How many come before it, at either end.
    pub ahead: u32,
    /// How many of those wait at its own end.
    pub ahead_here: u32,
}

/// What a queue needs to know of its link or its door.
#[derive(Clone, Copy, Debug)]
pub struct LinkRules {
    /// How many may be on it at once.
    pub capacity: u32,
    /// Whether they set off together.
    pub is_lift: bool,
    /// Whether it is a door.
    pub is_door: bool,
    /// Whether a door is left open for the next in its queue.
    pub stays_open: bool,
}

/// Who uses each link or waits for it. Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredTraffic", into = "StoredTraffic")]
pub struct Traffic {
    places: SharedMap<EntityId, QueuePlace>,
    /// Each link's users: those who have come to it, in the order in which they came, and then the others.
    queues: SharedMap<Name, Arc<Vec<EntityId>>>,
    /// The doors that NPCs hold open.
    ajar: SharedMap<Name, ()>,
}

#[derive(Serialize, Deserialize)]
struct StoredTraffic {
    /// Each queue in turn.
    places: Vec<(EntityId, QueuePlace)>,
    ajar: Vec<Name>,
}

impl LinkUse {
    /// Whether two uses are of the same link, from the same end.
    pub fn is_same_way(&self, other: &Self) -> bool {
        self.link == other.link && self.start.distance(other.start) < SAME_END
    }
}

impl QueuePlace {
    fn has_room(&self) -> bool {
        self.admitted_at.is_some() || self.usage.phase > LinkPhase::Waiting
    }

    fn waits(&self) -> bool {
        self.usage.phase == LinkPhase::Waiting && self.admitted_at.is_none()
    }
}

impl Traffic {
    /// Whether nobody uses a link.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty() && self.ajar.is_empty()
    }

    /// An NPC's place, if it is in a queue or on a link.
    #[inline]
    pub fn place_of(&self, npc: EntityId) -> Option<&QueuePlace> {
        self.places.get(&npc)
    }

    /// Each link that has users, with their number and the end at which the first of them gets on.
    pub fn queues(&self) -> impl Iterator<Item = (&Name, u32, Vec3)> {
        self.queues.iter().map(|(link, queue)| (link, queue.len() as u32, self.places[&queue[0]].usage.start))
    }

    /// The doors that NPCs hold open.
    pub fn ajar(&self) -> &SharedMap<Name, ()> {
        &self.ajar
    }

    /// Takes in what an NPC says. With `None` it uses no link.
    pub fn set(&mut self, npc: EntityId, usage: Option<LinkUse>) {
        let old = self.places.get(&npc).zip(usage.as_ref());
        let has_come = |usage: &LinkUse| usage.phase > LinkPhase::Approaching;
        // One who has crossed a link and turns back to it queues again.
        let keeps_place = old.is_some_and(|(old, new)| {
            old.usage.is_same_way(new) && has_come(&old.usage) && old.usage.phase <= new.phase
        });
        if let Some((place, usage)) = self.places.get_mut(&npc).filter(|_| keeps_place).zip(usage.clone()) {
            place.usage = usage;
            return;
        }
        self.leave(npc);
        let Some(usage) = usage else { return };
        let mut queue = self.queues.get(&usage.link).map_or_else(Vec::new, |queue| queue.to_vec());
        let come = queue.iter().take_while(|other| has_come(&self.places[*other].usage)).count();
        let at = if has_come(&usage) { come } else { queue.len() };
        queue.insert(at, npc);
        self.queues.insert(usage.link.clone(), Arc::new(queue));
        self.places
            .insert(npc, QueuePlace { usage, admitted_at: None, may_leave: false, ahead: at as u32, ahead_here: 0 });
    }

    /// Drops those who are gone, lets in those for whom there is room, and opens and shuts doors. `position` gives
    /// where an NPC is if it still exists. Returns the doors that have been shut.
    pub fn settle(
        &mut self,
        now: f64,
        position: impl Fn(EntityId) -> Option<Vec3>,
        rules: impl Fn(&Name) -> LinkRules,
    ) -> Vec<Name> {
        let gone: Vec<EntityId> = self.places.keys().copied().filter(|&npc| position(npc).is_none()).collect();
        for npc in gone {
            self.leave(npc);
        }
        let mut ajar = Vec::new();
        for link in self.queues.clone().keys() {
            let rules = rules(link);
            self.send_back_latecomer(link, now);
            let queue = self.queues[link].clone();
            self.admit(&queue, rules, now, &position);
            if rules.is_lift {
                self.start_lift(&queue, rules, now);
            }
            self.count_ahead(&queue);

            let has = |phase: LinkPhase| self.places_in(&queue).any(|place| place.usage.phase == phase);
            let is_held = rules.stays_open && self.ajar.contains_key(link) && has(LinkPhase::Waiting);
            if rules.is_door && (has(LinkPhase::Crossing) || is_held) {
                ajar.push(link.clone());
            }
        }
        let shut = self.ajar.keys().filter(|door| ajar.binary_search(door).is_err()).cloned().collect();
        if !self.ajar.keys().eq(&ajar) {
            self.ajar = ajar.into_iter().map(|door| (door, ())).collect();
        }
        shut
    }

    fn places_in(&self, queue: &[EntityId]) -> impl Iterator<Item = &QueuePlace> + Clone {
        queue.iter().map(|npc| &self.places[npc])
    }

    fn leave(&mut self, npc: EntityId) {
        let Some(QueuePlace { usage: LinkUse { link, .. }, .. }) = self.places.remove(&npc) else { return };
        let rest: Vec<EntityId> = self.queues[&link].iter().copied().filter(|&other| other != npc).collect();
        if rest.is_empty() {
            self.queues.remove(&link);
        } else {
            self.queues.insert(link, Arc::new(rest));
        }
    }

    /// Takes the turn from one who has been let in and doesn't come, as when a fright holds it.
    fn send_back_latecomer(&mut self, link: &Name, now: f64) {
        let is_late = |npc: &&EntityId| {
            let place = &self.places[*npc];
            place.usage.phase == LinkPhase::Waiting && place.admitted_at.is_some_and(|at| now - at > MAX_APPROACH)
        };
        if let Some(&npc) = self.queues[link].iter().find(is_late) {
            let usage = self.places[&npc].usage.clone();
            self.leave(npc);
            self.set(npc, Some(usage));
        }
    }

    /// Fills a link from the end of whoever has waited longest. Of the first few there, the nearest goes first, since
    /// it would stand in the others' way.
    fn admit(&mut self, queue: &[EntityId], rules: LinkRules, now: f64, position: &impl Fn(EntityId) -> Option<Vec3>) {
        const FIRST_FEW: usize = 8;
        loop {
            let users = self.places_in(queue).filter(|place| place.has_room());
            let is_under_way = users.clone().any(|place| place.may_leave || place.usage.phase == LinkPhase::Crossing);
            if users.clone().count() >= rules.capacity as usize || (rules.is_lift && is_under_way) {
                return;
            }
            let Some(oldest) = self.places_in(queue).find(|place| place.waits()) else { return };
            let way = &users.clone().next().unwrap_or(oldest).usage;
            // Nobody meets another head on, so the link first has to empty for one who waits at its other end.
            if !rules.is_lift && !oldest.usage.is_same_way(way) {
                return;
            }
            let is_candidate = |npc: &EntityId| self.places[npc].waits() && self.places[npc].usage.is_same_way(way);
            let distance = |npc: &EntityId| position(*npc).map_or(f32::MAX, |at| at.distance_squared(way.start));
            let candidates = queue.iter().copied().filter(is_candidate).take(FIRST_FEW);
            let next = candidates.min_by(|a, b| distance(a).total_cmp(&distance(b)));
            drop(users);
            let Some(place) = next.and_then(|npc| self.places.get_mut(&npc)) else { return };
            place.admitted_at = Some(now);
        }
    }

    /// Lets a lift leave once all its riders are in, and it is full or nobody else is about to come.
    fn start_lift(&mut self, queue: &[EntityId], rules: LinkRules, now: f64) {
        let riders: Vec<EntityId> = queue.iter().copied().filter(|npc| self.places[npc].has_room()).collect();
        let Some(first) = self.places_in(&riders).next() else { return };
        let is_coming = |place: &QueuePlace| !place.has_room() && place.usage.is_same_way(&first.usage);
        let has_waited =
            self.places_in(&riders).any(|place| place.admitted_at.is_none_or(|at| now - at >= BOARDING_TIME));
        let is_ready = riders.len() >= rules.capacity as usize || has_waited || !self.places_in(queue).any(is_coming);
        if is_ready && self.places_in(&riders).all(|place| place.usage.phase == LinkPhase::Aboard && !place.may_leave) {
            for npc in riders {
                self.places.get_mut(&npc).into_iter().for_each(|place| place.may_leave = true);
            }
        }
    }

    fn count_ahead(&mut self, queue: &[EntityId]) {
        let first_way = self.places[&queue[0]].usage.clone();
        let mut waiting = [0; 2];
        for (npc, ahead) in queue.iter().zip(0..) {
            let place = &self.places[npc];
            let end = usize::from(!place.usage.is_same_way(&first_way));
            let counts = (ahead, waiting[end]);
            waiting[end] += u32::from(place.waits());
            if (place.ahead, place.ahead_here) != counts
                && let Some(place) = self.places.get_mut(npc)
            {
                (place.ahead, place.ahead_here) = counts;
            }
        }
    }
}

impl From<Traffic> for StoredTraffic {
    fn from(traffic: Traffic) -> Self {
        let in_order = traffic.queues.values().flat_map(|queue| queue.iter());
        Self {
            places: in_order.map(|npc| (*npc, traffic.places[npc].clone())).collect(),
            ajar: traffic.ajar.keys().cloned().collect(),
        }
    }
}

impl From<StoredTraffic> for Traffic {
    fn from(stored: StoredTraffic) -> Self {
        let mut traffic = Self { ajar: stored.ajar.into_iter().map(|door| (door, ())).collect(), ..Self::default() };
        for (npc, place) in stored.places {
            if traffic.places.contains_key(&npc) {
                continue;
            }
            match traffic.queues.get_mut(&place.usage.link) {
                Some(queue) => Arc::make_mut(queue).push(npc),
                None => traffic.queues.insert(place.usage.link.clone(), Arc::new(vec![npc])),
            }
            traffic.places.insert(npc, place);
        }
        traffic
    }
}
