//! All of the simulation's state, taken out and put back between two frames.

use super::Engine;
use crate::intake::{Input, Ledger};
use crate::lanes::{Knock, Landed};
use crate::offices::{Offices, SavedOffices};
use crate::{Budget, Command, Error, Event, Result, shared::Settings, talks::SavedTalks};
use greenroom_mind::{Letter, Mind, PathQueue, Planner, SavedMind};
use greenroom_world::{Layout, Name, Snapshot, Terrain, World, glam::Vec3};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc, time::Instant};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub settings: Settings,
    level: u64,
    layout: Layout,
    terrain_version: u64,
    paths: PathQueue,
    pub world: World,
    /// The last frame's snapshot, which a threat before the next frame meets.
    published: World,
    ledger: Ledger,
    in_flight: Vec<Letter>,
    minds: Vec<SavedMind>,
    offices: SavedOffices,
    talks: SavedTalks,
    pub budget: Budget,
    foci: BTreeMap<Name, Vec3>,
}

/// What happens to a recording at the very moment when the state is taken.
pub(crate) enum Recorder<'a> {
    Leave,
    Start,
    Finish { inputs: &'a mut Vec<Input>, threats: &'a mut Vec<Landed> },
}

impl Engine {
    /// Other threads may send commands and threats meanwhile. Each is either in the state or after
    /// it, and the recording agrees on which, because both are touched under one lock.
    pub fn capture(&mut self, mut recorder: Recorder) -> Result<State> {
        let mut intake = self.shared.intake.lock();
        let ledger = intake.ledger.clone();
        recorder.switch(&mut intake.log, |inputs, _| inputs);
        drop(intake);
        if !matches!(recorder, Recorder::Leave) {
            self.recording = matches!(recorder, Recorder::Start);
        }

        let (mut minds, mut outcome) = (Vec::new(), Ok(()));
        for door in self.shared.lanes.load().iter() {
            outcome = outcome.and(door.with(|lane| {
                recorder.switch(&mut lane.landed, |_, threats| threats);
                lane.save(&mut minds)
            }));
        }
        outcome.map(|()| State {
            settings: self.shared.settings,
            layout: self.terrain.layout().clone(),
            terrain_version: self.terrain.version(),
            paths: self.planner.queue().clone(),
            level: self.shared.level.fingerprint(),
            world: self.world.clone(),
            published: World::clone(&self.shared.snapshot.load()),
            ledger,
            in_flight: self.in_flight.clone(),
            minds,
            offices: self.offices.save(),
            talks: self.talks.state.stored(),
            budget: self.budget,
            foci: self.watchers.foci.clone(),
        })
    }

    /// Fills a new engine.
    pub fn restore(&mut self, state: State) -> Result<()> {
        let State {
            level,
            layout,
            terrain_version,
            paths,
            mut world,
            mut published,
            mut ledger,
            in_flight,
            minds,
            offices,
            talks,
            foci,
            ..
        } = state;
        let shared = self.shared.clone();
        let (rules, mut latest) = (&self.content.behaviour().clone(), self.content.clone());
        if level != shared.level.fingerprint() {
            return Err(Error::Save(format!("the save was made on another level than {}", shared.level.name())));
        }
        let misfit =
            |what: &str, error: Error| Error::Save(format!("{what} in the save doesn't fit the content: {error}"));
        for waiting in &mut ledger.waiting {
            if let Command::Reload(sources) = &waiting.command {
                latest = self.content.with_sources(sources).map_err(|error| misfit("a reload", error))?;
                waiting.content = Some(latest.clone());
            }
            waiting.command.check(&latest, &shared.level).map_err(|error| misfit("a command", error))?;
        }
        rules.furnish(&mut world);
        rules.furnish(&mut published);
        (self.terrain, self.planner) =
            (Terrain::new(shared.level.clone(), layout, terrain_version), Planner::restore(paths));
        let snapshot = Arc::new(Snapshot::new(self.terrain.clone(), &published));
        shared.journal.follow(snapshot.clone());
        self.offices = Offices::restore(offices, snapshot.clone(), rules, shared.settings.seed)?;
        shared.snapshot.store(snapshot);
        let mut intake = shared.intake.lock();
        (intake.ledger, intake.content) = (ledger, latest);
        drop(intake);
        (self.world, self.in_flight, self.watchers.foci) = (world, in_flight, foci);
        self.talks.state = talks;

        for saved in minds {
            let name = format!("`{}`", saved.name());
            let mind = Mind::restore(saved, rules).map_err(|error| misfit(&name, error.into()))?;
            self.reminders.extend(mind.open_tickets().cloned().map(Event::GameAction));
            self.start(mind);
        }
        self.hand_out_posts();
        shared.lanes.load().iter().for_each(|door| door.with(|lane| lane.apply_changes()));
        Ok(())
    }

    /// Takes on a recording's threats. Those from before its first step land at once.
    pub fn follow_script(&mut self, threats: &[Landed]) {
        self.script = threats.iter().copied().collect();
        while let Some(Landed { npc, threat, .. }) =
            self.script.pop_front_if(|landed| landed.frame <= self.world.frame())
        {
            self.shared
                .door(npc)
                .inspect(|door| door.with(|lane| lane.answer(Knock { npc, threat, sent_at: Instant::now() })));
        }
    }
}

impl Recorder<'_> {
    fn switch<T>(
        &mut self,
        log: &mut Option<Vec<T>>,
        pick: impl for<'v> FnOnce(&'v mut Vec<Input>, &'v mut Vec<Landed>) -> &'v mut Vec<T>,
    ) {
        match self {
            Self::Leave => {}
            Self::Start => *log = Some(Vec::new()),
            Self::Finish { inputs, threats } => pick(inputs, threats).extend(log.take().into_iter().flatten()),
        }
    }
}
