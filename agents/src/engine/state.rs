//! All of the simulation's state, taken out and put back between two frames.

use super::Engine;
use crate::intake::{Input, Ledger};
use crate::lanes::{Knock, Landed};
use crate::offices::{Offices, SavedOffices};
use crate::stored::{Checkpoint, Witness};
use crate::{Budget, Command, Error, Event, Misfit, Result, shared::Settings, talks::SavedTalks};
use greenroom_mind::{Letter, Mail, Mind, PathQueue, Planner, SavedMind};
use greenroom_world::{Layout, Name, Snapshot, Terrain, World, glam::Vec3};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};
use std::{sync::Arc, time::Instant};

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
    Finish(&'a mut Recorded),
}

#[derive(Default)]
pub(crate) struct Recorded {
    pub inputs: Vec<Input>,
    pub threats: Vec<Landed>,
    pub checkpoints: VecDeque<Checkpoint>,
}

impl Engine {
    /// Other threads may send commands and threats meanwhile. Each is either in the state or after
    /// it, and the recording agrees on which, because both are touched under one lock.
    pub fn capture(&mut self, mut recorder: Recorder) -> Result<State> {
        let mut intake = self.shared.intake.lock();
        let ledger = intake.ledger.clone();
        recorder.switch(&mut intake.log, |recorded| &mut recorded.inputs);
        drop(intake);
        if !matches!(recorder, Recorder::Leave) {
            self.recording = matches!(recorder, Recorder::Start);
            let witness = std::mem::replace(&mut self.witness, self.recording.then(Witness::default));
            if let (Recorder::Finish(reel), Some(witness)) = (&mut recorder, witness) {
                reel.checkpoints = witness.checkpoints;
            }
        }

        let (mut minds, mut outcome) = (Vec::new(), Ok(()));
        for door in self.shared.lanes.load().iter() {
            outcome = outcome.and(door.with(|lane| {
                recorder.switch(&mut lane.landed, |recorded| &mut recorded.threats);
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

    /// Fills a new engine, and tells of what no longer fits the content.
    pub fn restore(&mut self, state: State) -> Result<Vec<Misfit>> {
        let State {
            level,
            layout,
            terrain_version,
            paths,
            mut world,
            mut published,
            mut ledger,
            mut in_flight,
            minds,
            mut offices,
            talks,
            foci,
            ..
        } = state;
        let shared = self.shared.clone();
        let (rules, mut latest) = (&self.content.behaviour().clone(), self.content.clone());
        if level != shared.level.fingerprint() {
            return Err(Error::Save(format!("the save was made on another level than {}", shared.level.name())));
        }
        let mut general = Vec::new();
        for mut waiting in std::mem::take(&mut ledger.waiting) {
            let reloaded = match &waiting.command {
                Command::Reload(sources) => self.content.with_sources(sources).map(Some),
                other => other.check(&latest, &shared.level).map(|()| None),
            };
            match reloaded {
                Ok(content) => {
                    latest = content.clone().unwrap_or(latest);
                    waiting.content = content;
                    ledger.waiting.push(waiting);
                }
                Err(error) => {
                    waiting.born.into_iter().for_each(|(id, _)| ledger.unseat_unborn(id));
                    general.push(format!("a command that was waiting is dropped: {error}"));
                }
            }
        }
        rules.furnish(&mut world);
        rules.furnish(&mut published);
        if let (count @ 1.., _) = (world.fit_facts(), published.fit_facts()) {
            general.push(format!("facts that are now of another kind have their defaults again: {count}"));
        }
        let has_restarted = offices.fit(rules, &mut general);
        in_flight.retain(|it| !has_restarted || !matches!(it.mail, Mail::Serve(_) | Mail::Renew(_) | Mail::Dismiss(_)));
        general.extend(talks.misfits(&self.content));
        let mut misfits: Vec<Misfit> = general.into_iter().map(|what| Misfit { npc: None, what }).collect();
        (self.terrain, self.planner) =
            (Terrain::new(shared.level.clone(), layout, terrain_version), Planner::restore(paths));
        let snapshot = Arc::new(Snapshot::new(self.terrain.clone(), &published));
        shared.journal.follow(snapshot.clone());
        self.offices = Offices::seat(offices, snapshot.clone(), rules, shared.settings.seed);
        shared.snapshot.store(snapshot);
        let mut intake = shared.intake.lock();
        (intake.ledger, intake.content) = (ledger, latest);
        drop(intake);
        (self.world, self.in_flight, self.watchers.foci) = (world, in_flight, foci);
        self.talks.state = talks;

        for saved in minds {
            let (name, (mut mind, found)) = (saved.name().clone(), Mind::restore(saved, rules));
            misfits.extend(
                found.into_iter().map(|what| Misfit { npc: Some(mind.id()), what: format!("`{name}` {what}") }),
            );
            if has_restarted {
                mind.forget_purpose();
            }
            self.reminders.extend(mind.open_tickets().cloned().map(Event::GameAction));
            self.start(mind);
        }
        self.hand_out_posts();
        shared.lanes.load().iter().for_each(|door| door.with(|lane| lane.apply_changes()));
        Ok(misfits)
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
    fn switch<T>(&mut self, log: &mut Option<Vec<T>>, pick: impl FnOnce(&mut Recorded) -> &mut Vec<T>) {
        match self {
            Self::Leave => {}
            Self::Start => *log = Some(Vec::new()),
            Self::Finish(recorded) => pick(recorded).extend(log.take().into_iter().flatten()),
        }
    }
}
