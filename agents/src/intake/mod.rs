//! Where commands wait for the next frame, and where ids and names are given out.

mod fixtures;
mod ledger;
mod left_behind;

pub(crate) use fixtures::Fixtures;
pub(crate) use ledger::Ledger;

use crate::records::{CommandRecord, Input};
use crate::{Command, Content, Error, Result, SavedNpc, backlog::Backlog};
use greenroom_mind::{Address, Letter};
use greenroom_world::{BodyKind, EntityId, Name, Subject, glam::Vec3};
use ledger::Newcomer;
use std::{mem, sync::Arc, time::Instant};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const MAX_WAITING: usize = 1 << 20;

#[derive(Debug)]
pub(crate) struct Intake {
    /// The content as it will be once the waiting commands have been applied.
    pub content: Content,
    /// Checkpoints share it until it changes.
    pub ledger: Arc<Ledger>,
    pub fixtures: Fixtures,
    pub waiting: Backlog<Admitted>,
    /// Everything admitted since a recording began, or since its last checkpoint.
    pub log: Option<Vec<Input>>,
    pub closed: bool,
    /// The locale from the next frame on. It is no part of the game, so it doesn't wait among the commands that are saved.
    locale: Option<Name>,
    /// A hash of the stage's level and seed, which goes into the origin of each entity whose name is made up.
    birthplace: u64,
    oldest: Option<Instant>,
}

/// A copy of the part of an [`Intake`] that belongs to the game's state.
#[derive(Clone)]
pub(crate) struct IntakeState {
    pub content: Content,
    pub ledger: Arc<Ledger>,
    pub fixtures: Fixtures,
    pub waiting: Vec<Admitted>,
}

#[derive(Clone, Debug)]
pub(crate) struct Admitted {
    pub record: CommandRecord,
    /// What a reload's sources come to.
    pub content: Option<Content>,
}

/// All that one step takes in.
pub(crate) struct Batch {
    pub dt: f32,
    pub measured_units: u32,
    pub commands: Backlog<Admitted>,
    pub locale: Option<Name>,
    /// When the oldest command was sent, or else when the step began.
    pub since: Instant,
}

impl Intake {
    pub fn new(content: Content, birthplace: u64) -> Self {
        Self {
            content,
            ledger: Arc::default(),
            fixtures: Fixtures::default(),
            waiting: Backlog::default(),
            log: None,
            closed: false,
            locale: None,
            birthplace,
            oldest: None,
        }
    }

    pub fn state(&self) -> IntakeState {
        IntakeState {
            content: self.content.clone(),
            ledger: self.ledger.clone(),
            fixtures: self.fixtures.clone(),
            waiting: self.waiting.iter().cloned().collect(),
        }
    }

    pub fn set_state(&mut self, state: IntakeState) {
        self.content = state.content;
        self.ledger = state.ledger;
        self.fixtures = state.fixtures;
        self.waiting = Backlog::default();
        self.waiting.extend(state.waiting);
    }

    /// A locale that is waiting is its first entry.
    pub fn start_log(&mut self) {
        let locale = self.locale.clone().map(|locale| Input::Command(Letter::GAME, Command::SetLocale(locale)));
        self.log = Some(locale.into_iter().collect());
    }

    pub fn check_ids(&self, command: &Command) -> Result<()> {
        if self.closed {
            return Err(Error::Closed);
        }
        command.entities().try_for_each(|(id, needs_mind)| self.ledger.check(id, needs_mind))
    }

    /// Queues a command that has passed [`Command::check`]. A reload comes with its `content`.
    pub fn admit(&mut self, sender: &Name, command: Command, content: Option<Content>) -> Result<Option<EntityId>> {
        match self.check_ids(&command) {
            Err(Error::Away(_)) if matches!(command, Command::Despawn(_)) => {}
            checked => checked?,
        }
        if self.waiting.len() >= MAX_WAITING {
            return Err(Error::TooManyCommands(MAX_WAITING));
        }
        if let Some(content) = &content {
            self.ledger.check_archetypes(self.content.behaviour(), content.behaviour())?;
            self.content = content.clone();
        }
        self.fixtures.admit(&command)?;
        let input = self.log.is_some().then(|| Input::Command(sender.clone(), command.clone()));
        let record = self.enter(sender, command)?;
        self.log.iter_mut().zip(input).for_each(|(log, input)| log.push(input));
        self.oldest.get_or_insert_with(Instant::now);

        let id = record.born.as_ref().map(|(id, _)| *id);
        match record.command {
            Command::SetLocale(locale) => self.locale = Some(locale),
            _ => self.waiting.push(Admitted { record, content }),
        }
        Ok(id)
    }

    /// Marks an NPC as away at once, and returns the waiting commands that are about it alone.
    pub fn take_out(&mut self, npc: EntityId, input: Input) -> Result<Vec<Admitted>> {
        self.check_ids(&Command::TakeOut(npc))?;
        Arc::make_mut(&mut self.ledger).send_away(npc, 1);
        if let Some(log) = &mut self.log {
            log.push(input);
        }
        Ok(self.waiting.extract(npc, Admitted::subject))
    }

    /// Frees the ids of entities that are elsewhere, and that nobody here knows of any more.
    pub fn forget(&mut self, ids: Vec<EntityId>) {
        let ids = Arc::make_mut(&mut self.ledger).forget(ids);
        for &id in &ids {
            let record =
                CommandRecord { sender: Letter::GAME, command: Command::Despawn(id), born: None, resumes: false };
            self.waiting.push(Admitted { record, content: None });
        }
        self.log.iter_mut().for_each(|log| log.push(Input::Forget(ids.clone())));
    }

    pub fn take_batch(&mut self, dt: f32, measured_units: u32) -> Batch {
        if let Some(log) = &mut self.log {
            log.push(Input::Step(dt, measured_units));
        }
        let since = self.oldest.take().unwrap_or_else(Instant::now);
        Batch { dt, measured_units, commands: mem::take(&mut self.waiting), locale: self.locale.take(), since }
    }

    /// Makes a command's changes to who exists.
    fn enter(&mut self, sender: &Name, command: Command) -> Result<CommandRecord> {
        let mut record = CommandRecord { sender: sender.clone(), command, born: None, resumes: false };
        // A controller leaves no corpse.
        if let Command::Kill(id) = record.command
            && self.ledger.archetype(id).is_some_and(|archetype| self.content.behaviour().is_controller(archetype))
        {
            record.command = Command::Despawn(id);
        }
        match &mut record.command {
            Command::Spawn(npc) => {
                let origin = Some(self.origin(npc.placement.position));
                let newcomer = Newcomer { name: npc.name(), stem: &npc.archetype, has_mind: true, origin };
                record.born = Some(Arc::make_mut(&mut self.ledger).add(newcomer)?);
            }
            Command::Add(entity) => {
                let origin = (entity.kind != BodyKind::Player).then(|| self.origin(entity.placement.position));
                let newcomer = Newcomer { name: entity.name(), stem: stem(entity.kind), has_mind: false, origin };
                record.born = Some(Arc::make_mut(&mut self.ledger).add(newcomer)?);
            }
            Command::BringBack(SavedNpc(npc)) => {
                let (id, name, resumes) = Arc::make_mut(&mut self.ledger).receive(Arc::make_mut(npc))?;
                record.born = Some((id, name));
                record.resumes = resumes;
            }
            Command::TakeOut(id) => Arc::make_mut(&mut self.ledger).send_away(*id, 0),
            Command::Despawn(id) => Arc::make_mut(&mut self.ledger).remove(*id),
            Command::Kill(id) => Arc::make_mut(&mut self.ledger).kill(*id),
            _ => {}
        }
        Ok(record)
    }

    fn origin(&self, position: Vec3) -> u64 {
        xxh3_64_with_seed(position.to_array().map(f32::to_le_bytes).as_flattened(), self.birthplace)
    }
}

impl Admitted {
    /// The NPC that it is about, if it changes nothing else.
    fn subject(&self) -> Option<EntityId> {
        match self.record.command {
            Command::Spawn(_) | Command::BringBack(_) => self.record.born.as_ref().map(|(id, _)| *id),
            Command::TakeOut(entity)
            | Command::SetPose { entity, .. }
            | Command::SetSize { entity, .. }
            | Command::SetFaction { entity, .. }
            | Command::SetFact { subject: Subject::Entity(entity) | Subject::Pair(entity, _), .. }
            | Command::Post { to: Address::Npc(entity), .. } => Some(entity),
            _ => None,
        }
    }
}

fn stem(kind: BodyKind) -> &'static str {
    match kind {
        BodyKind::Player => "player",
        BodyKind::Corpse => "corpse",
        _ => "prop",
    }
}
