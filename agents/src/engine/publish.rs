//! The start of a frame: a new snapshot, and each lane's mail.

use super::Engine;
use crate::budget::Limit;
use crate::lanes::{Door, LANE_SIZE, Lane, Post};
use greenroom_mind::{Address, Mail, trace::Detail};
use greenroom_world::{EntityId, Name, Snapshot};
use std::{mem, sync::Arc};

/// Letters to everyone near can multiply without end. Past this many copies in a frame, each further one is a single dead letter.
const MAX_DELIVERIES: usize = 1 << 21;

impl Engine {
    pub(super) fn publish(&mut self, dt: f32, allowed: Option<u32>) -> Arc<Snapshot> {
        self.world.advance(dt);
        self.world.set_hours(self.world.hours() + self.content.behaviour().hours_in(dt));
        let has_levels = self.budget.limit != Limit::Off;
        self.watchers.review(&mut self.world, &self.shared.snapshot.load(), self.content.behaviour(), has_levels);
        // A game may well set every obstacle in every frame, whether or not it has moved.
        if let Some(layout) = self.new_layout.take().filter(|layout| layout != self.terrain.layout()) {
            self.planner.finish_current(&self.shared.snapshot.load(), &mut self.in_flight);
            self.terrain = self.terrain.with_layout(layout);
        }
        match Arc::get_mut(&mut self.spare) {
            Some(spare) => spare.refresh(self.terrain.clone(), &self.world),
            None => self.spare = Arc::new(Snapshot::new(self.terrain.clone(), &self.world)),
        }
        let snapshot = self.spare.clone();
        self.spare = self.shared.snapshot.swap(snapshot.clone());
        self.shared.journal.follow(snapshot.clone());

        self.planner.work(&snapshot, self.shared.settings.path_budget, &mut self.in_flight);
        let mut deliveries = 0;
        for letter in self.in_flight.drain(..).map(Arc::new) {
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
                Some(post) => {
                    deliveries += 1;
                    post.letters.push((to, letter.clone()));
                }
                None => self.shared.journal.undelivered_letter(&snapshot, &letter, to, "no such NPC"),
            });
        }
        while let Some(landed) = self.script.pop_front_if(|landed| landed.frame <= snapshot.frame()) {
            self.post(landed.npc).script.push(landed);
        }
        self.allot(&snapshot, allowed);
        self.hand_out_posts();
        snapshot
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
                lane.landed = self.recording.then(Vec::new);
                Arc::new(Door::new(lane))
            });
            shared.lanes.store(Arc::new(doors));
            self.posts.resize_with(lane + 1, Post::default);
        }
        &mut self.posts[lane]
    }
}
