//! All of the simulation's state but the minds, taken out and put back between two frames.
//!
//! A checkpoint is this and a copy of each mind. A save is the same, turned into records.

use crate::api::{Budget, Command, Result};
use crate::content::Content;
use crate::conversation::OpenTalks;
use crate::records::{LogRecord, RepliesRecord};
use crate::scheduler::{Lane, Systems, SystemsState};
use crate::sim::{AwayNpcs, CommandQueueState, Simulation};
use greenroom_mind::internal::NpcMessage;
use greenroom_mind::internal::is_same_content;
use greenroom_mind::internal::{Letter, PathQueue};
use greenroom_mind::{Address, Event, Mail};
use greenroom_world::{Name, Snapshot, World, glam::Vec3};
use std::collections::{BTreeMap, BTreeSet};
use std::{mem, sync::Arc};

/// A save reads the world where it is, and so has `()` in place of a copy.
#[derive(Clone)]
pub(super) struct SimState<W = World> {
    pub content: Content,
    pub commands: CommandQueueState,
    pub world: W,
    /// The last frame's snapshot, with the terrain. It is kept as well as the world because an aim before the next
    /// frame casts its ray against it.
    pub published: Arc<Snapshot>,
    pub paths: PathQueue,
    pub letters: Vec<Letter>,
    pub events: Vec<Event>,
    pub away: AwayNpcs,
    pub systems: SystemsState,
    pub talks: OpenTalks,
    pub replies: RepliesRecord,
    pub budget: Budget,
    pub foci: BTreeMap<Name, Vec3>,
}

/// What becomes of a recording's log at the very moment when the state is taken.
pub(super) enum Logging<'a> {
    Leave,
    Start,
    /// What has been logged is moved into this record, and the log goes on.
    Cut(&'a mut LogRecord),
}

impl<W> SimState<W> {
    /// Takes the state, and has `read` take what it wants of each lane's minds.
    ///
    /// Other threads may send commands and threats meanwhile. Each is either in the state or after it, and the log
    /// agrees on which, because both are touched under one lock.
    pub fn capture(
        sim: &mut Simulation,
        world: W,
        mut logging: Logging,
        read: &mut dyn FnMut(&mut Lane) -> Result<()>,
    ) -> Result<Self> {
        let mut queue = sim.shared.commands.lock();
        let commands = queue.state();
        match &mut logging {
            Logging::Leave => {}
            Logging::Start => queue.start_log(),
            Logging::Cut(log) => log.inputs = queue.log.as_mut().map(mem::take).unwrap_or_default(),
        }
        drop(queue);

        let mut first_error = None;
        sim.shared.lanes.for_each(&mut |lane| {
            match (&mut logging, &mut lane.threat_log) {
                (Logging::Start, threats) => *threats = Some(Vec::new()),
                (Logging::Cut(log), Some(threats)) => log.threats.append(threats),
                (Logging::Cut(_) | Logging::Leave, _) => {}
            }
            if let Err(error) = read(lane) {
                first_error.get_or_insert(error);
            }
        });
        if let Some(error) = first_error {
            return Err(error);
        }
        Ok(Self {
            content: sim.content.clone(),
            commands,
            world,
            published: sim.shared.snapshot.load_full(),
            paths: sim.planner.queue().clone(),
            letters: sim.mail.in_flight.iter().cloned().collect(),
            events: sim.pending.events.clone(),
            away: sim.away.clone(),
            systems: sim.systems.state(),
            talks: sim.talks.open.detached(),
            replies: sim.shared.text.lock().replies.record(),
            budget: sim.budget.setting,
            foci: sim.detail.foci.clone(),
        })
    }
}

impl SimState {
    /// Makes this the simulation's state. `awaited` is what its minds have asked of the game and not yet had.
    pub fn install(self, sim: &mut Simulation, awaited: Vec<Event>) {
        sim.pending.reminders = self.unanswered(awaited);
        sim.pending.displaced.clear();
        sim.pending.facts.waiting.clear();
        sim.world.forget_snapshots();
        sim.npcs.wake_all_lanes();
        sim.detail.urgent.clear();
        sim.text_requests.forget_near_personas();
        if !is_same_content(sim.content.behaviour(), self.content.behaviour()) {
            sim.set_content(self.content);
        }
        let shared = &sim.shared;
        let behaviour = sim.content.behaviour();
        sim.world.current = self.world;
        sim.world.terrain = self.published.terrain().clone();
        sim.planner.restore(self.paths);
        sim.mail.in_flight.replace(self.letters);
        sim.pending.events = self.events;
        sim.away = self.away;
        sim.systems = Systems::from_state(self.systems, self.published.clone(), behaviour, shared.settings.seed);
        sim.talks.open = self.talks;
        sim.budget.setting = self.budget;
        sim.detail.foci = self.foci;
        shared.text.lock().replies.restore(&self.replies, behaviour);
        shared.set_snapshot(self.published);
        let mut queue = shared.commands.lock();
        queue.set_state(self.commands);
        if let Some(log) = &mut queue.log {
            log.clear();
        }
    }

    /// Leaves out of `awaited` what the game has answered already, with mail that is still on its way.
    fn unanswered(&self, mut awaited: Vec<Event>) -> Vec<Event> {
        let waiting = self.commands.waiting.iter().filter_map(|waiting| {
            let Command::Post { to, mail } = &waiting.record.command else { return None };
            Some((to, mail))
        });
        let mut tickets = BTreeSet::new();
        let mut crossed = BTreeSet::new();
        let in_flight = self.letters.iter().filter_map(|letter| match &letter.message {
            NpcMessage::Mail(mail) => Some((&letter.to, mail)),
            _ => None,
        });
        for letter in waiting.chain(in_flight) {
            match letter {
                (_, Mail::Finish { ticket, .. }) => {
                    tickets.insert(*ticket);
                }
                (Address::Npc(npc), Mail::LinkFinished | Mail::LinkRefused) => {
                    crossed.insert(*npc);
                }
                _ => {}
            }
        }
        awaited.retain(|event| match event {
            Event::GameAction(action) => !tickets.contains(&action.ticket),
            Event::LinkEntered { npc, .. } | Event::DoorOpening { npc, .. } => !crossed.contains(npc),
            _ => true,
        });
        awaited
    }
}
