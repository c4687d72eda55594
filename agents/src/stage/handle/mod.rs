//! The handle through which a game sends commands. Each file adds the methods for one subject.

mod directing;
mod entities;
mod generated_text;
mod npcs;
mod talking;
mod terrain;

use super::controls::Controls;
use crate::api::{Command, Hang, Result};
use crate::content::Content;
use crate::sim::{SharedState, send_command};
use greenroom_mind::internal::Letter;
use greenroom_mind::{Address, Mail, Sources};
use greenroom_world::{EntityId, Name, Snapshot};
use parking_lot::Mutex;
use std::fmt;
use std::sync::Arc;

/// Sends commands to a stage from any thread, at any time. Cheap to clone. A [`Stage`](crate::Stage) derefs to one.
///
/// # Errors
/// Every method checks its arguments at once. An unknown name, a stale id, a NaN or a closed stage
/// gives an [`Error`](crate::Error), and the command is dropped.
#[derive(Clone)]
pub struct Handle {
    pub(crate) shared: Arc<SharedState>,
    pub(crate) controls: Arc<Mutex<Controls>>,
    /// The name that the trace gives as the sender of this handle's messages.
    pub(crate) sender: Name,
}

impl Handle {
    /// Sends any command. Returns the entity that it creates, or the NPC that an aim hits.
    pub fn send(&self, command: Command) -> Result<Option<EntityId>> {
        send_command(&self.shared, &self.sender, command)
    }

    /// The game's code that has run for longer than the [watchdog](crate::StageBuilder::watchdog) allows, for as long
    /// as it does.
    pub fn hang(&self) -> Option<Hang> {
        self.shared.hangs.hang()
    }

    /// Replaces the content under the running NPCs. One whose tree or action has changed stops it and chooses
    /// afresh, and the rest go on undisturbed. Content with a mistake, or without an archetype that is in use,
    /// is an error and changes nothing. [`watch`](Self::watch) calls this when files change.
    pub fn reload(&self, sources: Sources) -> Result<()> {
        self.submit(Command::Reload(sources))
    }

    /// The content that the next frame will run on.
    pub fn content(&self) -> Content {
        self.shared.content()
    }

    /// The entity with a name, as after a load.
    pub fn find(&self, name: &str) -> Result<EntityId> {
        self.shared.commands.lock().entities.find(name)
    }

    /// The world as NPCs saw it in the latest frame: with that frame's commands, and before its motions.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.shared.snapshot.load_full()
    }

    pub(super) fn for_game(shared: Arc<SharedState>) -> Self {
        Self { shared, controls: Arc::default(), sender: Letter::GAME }
    }

    fn submit(&self, command: Command) -> Result<()> {
        self.send(command).map(drop)
    }

    fn post(&self, to: impl Into<Address>, mail: Mail) -> Result<()> {
        self.submit(Command::Post { to: to.into(), mail })
    }

    fn create(&self, command: Command) -> Result<EntityId> {
        Ok(self.send(command)?.expect("the queue gives an id to each entity that a command creates"))
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle").field("sender", &self.sender).finish_non_exhaustive()
    }
}
