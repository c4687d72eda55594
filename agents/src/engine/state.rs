//! All of the simulation's state but the minds, taken out and put back between two frames.
//!
//! A checkpoint is this and a copy of each mind. A save is the same, turned into records.

use super::Engine;
use crate::offices::{Offices, OfficesState};
use crate::records::{AwayRecord, LogRecord, RepliesRecord};
use crate::{Budget, Content, Event, Result, intake::IntakeState, lanes::Lane, talks::OpenTalks};
use greenroom_mind::{Address, Letter, Mail, PathQueue};
use greenroom_world::{EntityId, Name, Snapshot, World, glam::Vec3};
use std::collections::{BTreeMap, BTreeSet};
use std::{mem, sync::Arc};

#[derive(Clone)]
pub(super) struct State {
    pub content: Content,
    pub intake: IntakeState,
    pub world: World,
    /// The last frame's snapshot, with the terrain. An aim before the next frame casts its ray against it.
    pub published: Arc<Snapshot>,
    pub paths: PathQueue,
    pub letters: Vec<Letter>,
    pub events: Vec<Event>,
    pub away: Arc<BTreeMap<EntityId, AwayRecord>>,
    pub offices: OfficesState,
    pub talks: OpenTalks,
    pub replies: RepliesRecord,
    pub budget: Budget,
    pub foci: BTreeMap<Name, Vec3>,
}

/// What becomes of a recording's log at the very moment when the state is taken.
pub(super) enum Logging<'a> {
    Leave,
    Start,
    /// What has been logged is moved here, and the log goes on.
    Cut(&'a mut LogRecord),
}

impl Engine {
    /// Takes the state, and has `read` take what it wants of each lane's minds.
    ///
    /// Other threads may send commands and threats meanwhile. Each is either in the state or after it, and the log agrees
    /// on which, because both are touched under one lock.
    pub(super) fn capture(
        &mut self,
        mut logging: Logging,
        mut read: impl FnMut(&mut Lane) -> Result<()>,
    ) -> Result<State> {
        let mut locked = self.shared.intake.lock();
        let intake = locked.state();
        match &mut logging {
            Logging::Leave => {}
            Logging::Start => locked.start_log(),
            Logging::Cut(log) => log.inputs = locked.log.as_mut().map(mem::take).unwrap_or_default(),
        }
        drop(locked);

        let mut outcome = Ok(());
        for door in self.shared.lanes.load().iter() {
            outcome = outcome.and(door.with(|lane| {
                match &mut logging {
                    Logging::Leave => {}
                    Logging::Start => lane.landed = Some(Vec::new()),
                    Logging::Cut(log) => lane.landed.iter_mut().for_each(|landed| log.threats.append(landed)),
                }
                read(lane)
            }));
        }
        outcome?;
        Ok(State {
            content: self.content.clone(),
            intake,
            world: self.world.clone(),
            published: self.shared.snapshot.load_full(),
            paths: self.planner.queue().clone(),
            letters: self.in_flight.iter().cloned().collect(),
            events: self.events.clone(),
            away: self.away.clone(),
            offices: self.offices.state(),
            talks: self.talks.state.stored(),
            replies: self.shared.voices.lock().replies.record(),
            budget: self.budget,
            foci: self.watchers.foci.clone(),
        })
    }

    /// Takes on a state in place of its own. `awaited` is what its minds have asked of the game and not yet had.
    pub(super) fn install(&mut self, state: State, awaited: Vec<Event>) {
        self.reminders = state.unanswered(awaited);
        self.displaced.clear();
        self.departure_view = None;
        self.watchers.urgent.clear();
        self.near = Default::default();
        if !self.content.behaviour().is(state.content.behaviour()) {
            self.set_content(state.content);
        }
        let (shared, rules) = (&self.shared, self.content.behaviour());
        self.world = state.world;
        self.terrain = state.published.terrain().clone();
        self.planner.restore(state.paths);
        self.in_flight.drain().for_each(drop);
        self.in_flight.extend(state.letters);
        self.events = state.events;
        self.away = state.away;
        self.offices = Offices::seat(state.offices, state.published.clone(), rules, shared.settings.seed);
        self.talks.state = state.talks;
        self.budget = state.budget;
        self.watchers.foci = state.foci;
        shared.voices.lock().replies.restore(&state.replies, rules);
        shared.journal.follow(state.published.clone());
        shared.snapshot.store(state.published);
        let mut intake = shared.intake.lock();
        intake.set_state(state.intake);
        intake.log.iter_mut().for_each(Vec::clear);
    }
}

impl State {
    /// Leaves out what the game has answered already, with mail that is still on its way.
    fn unanswered(&self, mut awaited: Vec<Event>) -> Vec<Event> {
        let waiting = self.intake.waiting.iter().filter_map(|waiting| match &waiting.record.command {
            crate::Command::Post { to, mail } => Some((to, mail)),
            _ => None,
        });
        let (mut tickets, mut crossed) = (BTreeSet::new(), BTreeSet::new());
        for letter in waiting.chain(self.letters.iter().map(|letter| (&letter.to, &letter.mail))) {
            match letter {
                (_, Mail::Finish { ticket, .. }) => _ = tickets.insert(*ticket),
                (Address::Npc(npc), Mail::LinkFinished) => _ = crossed.insert(*npc),
                _ => {}
            }
        }
        awaited.retain(|event| match event {
            Event::GameAction(action) => !tickets.contains(&action.ticket),
            Event::LinkEntered { npc, .. } => !crossed.contains(npc),
            _ => true,
        });
        awaited
    }
}
