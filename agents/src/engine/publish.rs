//! The start of a frame: a new snapshot, and each lane's mail.

use super::Engine;
use crate::budget::Limit;
use crate::lanes::{Door, LANE_SIZE, Lane, Post};
use greenroom_mind::{Address, Mail, trace::Detail};
use greenroom_world::{EntityId, Name, Snapshot};
use std::{mem, sync::Arc};

/// Letters to everyone near can multiply without end. Past this many copies in a frame, each further one is a single dead letter.
const MAX_DELIVERIES: usize = 1 << 21;
/// How many letters are kept for an NPC that is away. With those that it took along, they fit in one frame's mailbox.
const MAX_HELD: usize = 512;

impl Engine {
    pub(super) fn publish(&mut self, dt: f32, allowed: Option<u32>) -> Arc<Snapshot> {
        self.world.advance(dt);
        self.world.set_hours(self.world.hours() + self.content.behaviour().hours_in(dt));
        let has_levels = self.budget.limit != Limit::Off;
        self.watchers.review(&mut self.world, &self.shared.snapshot.load(), self.content.behaviour(), has_levels);
        // A game may well set every obstacle in every frame, whether or not it has moved.
        if let Some(layout) = self.new_layout.take().filter(|layout| layout != self.terrain.layout()) {
            self.planner.finish_current(&self.shared.snapshot.load(), &mut self.paths_found);
            self.terrain = self.terrain.with_layout(layout);
        }
        match Arc::get_mut(&mut self.spare) {
            Some(spare) => spare.refresh(self.terrain.clone(), &self.world),
            None => self.spare = Arc::new(Snapshot::new(self.terrain.clone(), &self.world)),
        }
        let snapshot = self.spare.clone();
        self.spare = self.shared.snapshot.swap(snapshot.clone());
        self.shared.journal.follow(snapshot.clone());

        self.planner.work(&snapshot, self.shared.settings.path_budget, &mut self.paths_found);
        let mut deliveries = 0;
        for letter in self.in_flight.drain().chain(self.paths_found.drain(..)) {
            if let Address::Npc(to) = letter.to
                && self.away.get(&to).is_some_and(|away| away.mail.len() < MAX_HELD)
                && letter.mail.is_personal()
            {
                Arc::make_mut(&mut self.away).entry(to).and_modify(|away| away.mail.extend(letter.record()));
                continue;
            }
            let letter = Arc::new(letter);
            if deliveries >= MAX_DELIVERIES && matches!(letter.to, Address::Within { .. }) {
                let names = || [letter.from_name.clone(), Name::literal("everyone near"), letter.mail.kind()];
                self.shared.journal.undelivered(
                    letter.cause,
                    [letter.from, None],
                    names,
                    "the frame has too much mail",
                );
                continue;
            }
            if let (Mail::Stimulus(stimulus), Address::Within { centre, radius }) = (&letter.mail, letter.to) {
                self.shared.journal.note(letter.cause, [None, stimulus.source], |world| Detail::Emission {
                    kind: stimulus.kind.clone(),
                    source: stimulus.source.or(letter.from).map(|id| world.name_or_id(id)),
                    position: centre,
                    radius,
                });
            }
            letter.for_each_addressee(&snapshot, |to| match self.posts.get_mut(to.index() / LANE_SIZE) {
                _ if letter.mail.is_personal() && self.away.contains_key(&to) => {
                    self.shared.journal.undelivered_letter(
                        &snapshot,
                        &letter,
                        to,
                        "it is away, and its mailbox is full",
                    );
                }
                Some(post) => {
                    deliveries += 1;
                    post.letters.push((to, letter.clone()));
                }
                None => self.shared.journal.undelivered_letter(&snapshot, &letter, to, "no such NPC"),
            });
        }
        while let Some(landed) = self.script.pop_front_if(|landed| landed.frame <= snapshot.frame()) {
            if let Some(post) = self.posts.get_mut(landed.npc.index() / LANE_SIZE) {
                post.script.push(landed);
            }
        }
        self.allot(&snapshot, allowed);
        self.hand_out_posts();
        snapshot
    }

    /// Has the snapshot show the world as it is now, with no frame.
    pub(super) fn republish(&mut self) {
        let snapshot = Arc::new(Snapshot::new(self.terrain.clone(), &self.world));
        for door in self.shared.lanes.load().iter() {
            door.with(|lane| lane.set_world(&snapshot));
        }
        self.shared.journal.follow(snapshot.clone());
        self.shared.snapshot.store(snapshot);
        self.departure_view = None;
    }

    pub(super) fn hand_out_posts(&mut self) {
        for (door, post) in self.shared.lanes.load().iter().zip(&mut self.posts) {
            if !post.is_empty() {
                door.with(|lane| mem::swap(&mut lane.post, post));
            }
        }
    }

    /// The post for an entity's lane, which is opened if it is the first there.
    pub(super) fn post(&mut self, id: EntityId) -> &mut Post {
        let (shared, lane) = (&*self.shared, id.index() / LANE_SIZE);
        if lane >= self.posts.len() {
            let mut doors = Vec::clone(&shared.lanes.load());
            doors.resize_with(lane + 1, || {
                let (journal, stopwatch) = (shared.journal.clone(), shared.stopwatch.clone());
                let mut lane = Lane::new(
                    shared.snapshot.load_full(),
                    shared.kennel.watch(Name::default(), true),
                    journal,
                    stopwatch,
                    self.runtime.clone(),
                );
                lane.landed = self.tape.is_some().then(Vec::new);
                Arc::new(Door::new(lane))
            });
            shared.lanes.store(Arc::new(doors));
            self.posts.resize_with(lane + 1, Post::default);
        }
        &mut self.posts[lane]
    }
}
