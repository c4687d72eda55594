//! The commands that wait for the next frame, and the stage as it will be once they have been applied.

use super::entities::{Arrival, EntityAllocator, NewEntity};
use super::named_things::NamedThings;
use crate::api::{Command, Error, Lifecycle, NpcRecord, Result, SavedNpc};
use crate::buffers::EntityQueue;
use crate::clock::Timestamp;
use crate::content::Content;
use crate::records::{CommandRecord, RecordedInput};
use greenroom_mind::internal::Letter;
use greenroom_world::glam::Vec3;
use greenroom_world::{BodyKind, EntityId, Layout, Name, Terrain};
use std::{mem, sync::Arc};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const MAX_WAITING: usize = 1 << 20;

/// The commands that are waiting. Each is checked against the effects of those before it, so that a mistake is an error
/// for its sender.
#[derive(Debug)]
pub(crate) struct CommandQueue {
    /// The content as it will be once the waiting commands have been applied.
    pub content: Content,
    /// The entities as they will be then. Checkpoints share them until they change.
    pub entities: Arc<EntityAllocator>,
    pub names: NamedThings,
    pub waiting: EntityQueue<QueuedCommand>,
    /// While a recording is made, every input since it began or since its last checkpoint.
    pub log: Option<Vec<RecordedInput>>,
    pub closed: bool,
    /// The locale from the next frame on. It is no part of the game, so it doesn't wait among the commands that are
    /// saved.
    locale: Option<Name>,
    /// A hash of the stage's level and seed, which goes into the origin of each entity whose name is made up.
    origin_seed: u64,
    /// When the oldest of the waiting commands was sent.
    oldest: Option<Timestamp>,
}

/// A copy of the part of a [`CommandQueue`] that belongs to the game's state.
#[derive(Clone)]
pub(crate) struct CommandQueueState {
    pub content: Content,
    pub entities: Arc<EntityAllocator>,
    pub names: NamedThings,
    pub waiting: Vec<QueuedCommand>,
}

#[derive(Clone, Debug)]
pub(crate) struct QueuedCommand {
    pub record: CommandRecord,
    /// For a reload, the content that its sources come to.
    pub content: Option<Content>,
}

/// All that one step takes in.
pub(crate) struct StepInput {
    pub dt: f32,
    /// What a budget in milliseconds has come to.
    pub measured_units: u32,
    pub commands: EntityQueue<QueuedCommand>,
    /// The terrain's layout with the commands' changes, if they have made any.
    pub layout: Option<Layout>,
    pub locale: Option<Name>,
    /// When the oldest command was sent, or else when the step began.
    pub since: Timestamp,
}

impl CommandQueue {
    pub fn new(content: Content, terrain: &Terrain, origin_seed: u64) -> Self {
        Self {
            content,
            entities: Arc::default(),
            names: NamedThings::new(terrain, std::iter::empty()),
            waiting: EntityQueue::default(),
            log: None,
            closed: false,
            locale: None,
            origin_seed,
            oldest: None,
        }
    }

    pub fn state(&self) -> CommandQueueState {
        CommandQueueState {
            content: self.content.clone(),
            entities: self.entities.clone(),
            names: self.names.clone(),
            waiting: self.waiting.iter().cloned().collect(),
        }
    }

    pub fn set_state(&mut self, state: CommandQueueState) {
        self.content = state.content;
        self.entities = state.entities;
        self.names = state.names;
        self.waiting = EntityQueue::default();
        self.waiting.extend(state.waiting);
    }

    /// Starts logging inputs for a recording. A locale that is waiting is the first entry, because a save doesn't hold
    /// it.
    pub fn start_log(&mut self) {
        let locale = self.locale.clone().map(|locale| RecordedInput::Command(Letter::GAME, Command::SetLocale(locale)));
        self.log = Some(locale.into_iter().collect());
    }

    /// Checks that the stage is open, and that each entity which the command names is what it has to be.
    pub fn check_ids(&self, command: &Command) -> Result<()> {
        if self.closed {
            return Err(Error::Closed);
        }
        command.info().entities().try_for_each(|(id, requirement)| self.entities.check(id, requirement))
    }

    /// Queues a command that has passed [`Command::validate`], and returns the entity that it creates. A reload comes
    /// with its `content`.
    pub fn push(&mut self, sender: &Name, command: Command, content: Option<Content>) -> Result<Option<EntityId>> {
        match self.check_ids(&command) {
            // An NPC that has been taken out can be despawned, but another zone's can't.
            Err(Error::Away(_)) if matches!(command, Command::Despawn(id) if !self.entities.is_in_other_zone(id)) => {}
            checked => checked?,
        }
        if self.waiting.len() >= MAX_WAITING {
            return Err(Error::TooManyCommands(MAX_WAITING));
        }
        if let Some(content) = &content {
            self.entities.check_archetypes(self.content.behaviour(), content.behaviour())?;
            self.content = content.clone();
        }
        self.names.apply(&command)?;
        let input = self.log.is_some().then(|| RecordedInput::Command(sender.clone(), command.clone()));
        let record = self.update_entities(sender, command)?;
        if let (Some(log), Some(input)) = (&mut self.log, input) {
            log.push(input);
        }
        self.oldest.get_or_insert_with(Timestamp::now);

        let id = record.created.as_ref().map(|(id, _)| *id);
        if let Command::SetLocale(locale) = record.command {
            self.locale = Some(locale);
        } else {
            self.waiting.push(QueuedCommand { record, content });
        }
        Ok(id)
    }

    /// Marks an NPC as away at once, and returns the waiting commands that are about it alone.
    pub fn take_out(&mut self, npc: EntityId, input: RecordedInput) -> Result<Vec<QueuedCommand>> {
        self.check_ids(&Command::TakeOut(npc))?;
        let entities = Arc::make_mut(&mut self.entities);
        match input {
            RecordedInput::HandOver(..) => entities.release(npc),
            _ => entities.send_away(npc, 1),
        }
        if let Some(log) = &mut self.log {
            log.push(input);
        }
        Ok(self.waiting.extract(npc, QueuedCommand::sole_subject))
    }

    /// Frees the ids of entities that are elsewhere, and that nobody here knows of any more.
    pub fn forget(&mut self, ids: Vec<EntityId>) {
        let ids = Arc::make_mut(&mut self.entities).forget(ids);
        for &id in &ids {
            let record =
                CommandRecord { sender: Letter::GAME, command: Command::Despawn(id), created: None, resumes: false };
            self.waiting.push(QueuedCommand { record, content: None });
        }
        if let Some(log) = &mut self.log {
            log.push(RecordedInput::Forget(ids));
        }
    }

    /// Hands all that is waiting to a step.
    pub fn take_step_input(&mut self, dt: f32, measured_units: u32) -> StepInput {
        if let Some(log) = &mut self.log {
            log.push(RecordedInput::Step(dt, measured_units));
        }
        let since = self.oldest.take().unwrap_or_else(Timestamp::now);
        let layout = self.names.take_layout();
        StepInput {
            dt,
            measured_units,
            layout,
            commands: mem::take(&mut self.waiting),
            locale: self.locale.take(),
            since,
        }
    }

    /// Makes a command's changes to which entities exist, and returns it with the id that it has been given.
    fn update_entities(&mut self, sender: &Name, command: Command) -> Result<CommandRecord> {
        let mut record = CommandRecord { sender: sender.clone(), command, created: None, resumes: false };
        // A controller leaves no corpse.
        if let Command::Kill(id) = record.command
            && self.entities.archetype(id).is_some_and(|archetype| self.content.behaviour().is_controller(archetype))
        {
            record.command = Command::Despawn(id);
        }
        if let Command::Zone(input) = &mut record.command {
            record.created = Arc::make_mut(&mut self.entities).change_for_zone(Arc::make_mut(&mut input.0))?;
        }
        match record.command.info().lifecycle {
            Some(Lifecycle::Spawn(npc)) => {
                let origin = Some(self.origin(npc.placement.position));
                let new = NewEntity { name: npc.name(), stem: &npc.archetype, has_mind: true, origin };
                record.created = Some(Arc::make_mut(&mut self.entities).add(new)?);
            }
            Some(Lifecycle::Add(entity)) => {
                let origin = (entity.kind != BodyKind::Player).then(|| self.origin(entity.placement.position));
                let new = NewEntity { name: entity.name(), stem: stem(entity.kind), has_mind: false, origin };
                record.created = Some(Arc::make_mut(&mut self.entities).add(new)?);
            }
            Some(Lifecycle::BringBack(npc)) => {
                let mut npc = NpcRecord::clone(&npc.0);
                let Arrival { id, name, resumes } = Arc::make_mut(&mut self.entities).receive(&mut npc)?;
                record.command = Command::BringBack(SavedNpc::new(npc));
                record.created = Some((id, name));
                record.resumes = resumes;
            }
            Some(Lifecycle::TakeOut(id)) => Arc::make_mut(&mut self.entities).send_away(id, 0),
            Some(Lifecycle::Despawn(id)) => Arc::make_mut(&mut self.entities).remove(id),
            Some(Lifecycle::Kill(id)) => Arc::make_mut(&mut self.entities).kill(id),
            Some(Lifecycle::Arrive) | None => {}
        }
        Ok(record)
    }

    /// The [origin](crate::api::Identity::origin) of an entity that comes into being at this position.
    fn origin(&self, position: Vec3) -> u64 {
        xxh3_64_with_seed(position.to_array().map(f32::to_le_bytes).as_flattened(), self.origin_seed)
    }
}

impl QueuedCommand {
    /// The NPC that the command is about, if it changes nothing else.
    fn sole_subject(&self) -> Option<EntityId> {
        let info = self.record.command.info();
        match info.lifecycle {
            Some(Lifecycle::Spawn(_) | Lifecycle::BringBack(_) | Lifecycle::Arrive) => {
                self.record.created.as_ref().map(|(id, _)| *id)
            }
            _ => info.sole_subject,
        }
    }
}

/// What the made-up name of an entity with no mind begins with.
fn stem(kind: BodyKind) -> &'static str {
    match kind {
        BodyKind::Player => "player",
        BodyKind::Corpse => "corpse",
        _ => "prop",
    }
}
