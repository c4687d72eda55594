//! Running conversations from async code, on any executor.

mod listener;
mod pool;
mod shared;
mod task;

pub use listener::Listener;
pub use pool::ActiveConversation;
pub use task::Ending;

use crate::database::Database;
use crate::error::Result;
use crate::ids::ConversationId;
use crate::run::{Conversation, Program, Saved};
use parking_lot::Mutex;
use shared::RunnerState;
use std::{fmt, sync::Arc};
use task::ConversationTask;
use tokio::sync::watch;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Runs any number of conversations at once, each with a [`Listener`] of its own. Clones share the conversations.
pub struct Runner<L>(Arc<RunnerState<L>>);

impl<L: Listener> Runner<L> {
    /// Makes a runner with nothing running. All chance comes from `seed` and the order of the starts.
    pub fn new(program: Program<L>, seed: u64) -> Self {
        Self(Arc::new(RunnerState { program: watch::Sender::new(program), pool: Mutex::default(), seed }))
    }

    /// Starts a conversation. Await the future, or spawn it on any executor: nothing happens until it is polled.
    ///
    /// # Errors
    /// As [`Program::start`].
    ///
    /// # Cancel safety
    /// Dropping the future stops the conversation. The listener's `on_conversation_cancelled` and `on_cleanup` are still
    /// called, but each runs only until it first waits. [`stop`](Self::stop) lets them finish.
    pub fn start(
        &self,
        conversation: ConversationId,
        listener: L,
    ) -> Result<(ActiveConversation, impl Future<Output = Ending> + Send + use<L>)> {
        let (handle, task) = self.launch(listener, |spare, database, started_count| {
            let seed = xxh3_64_with_seed(&started_count.to_le_bytes(), self.0.seed);
            spare.restarted(database, conversation, seed)
        })?;
        Ok((handle, task.run()))
    }

    /// Like [`start`](Self::start), from where a conversation was [saved](Self::save). The listener enters the conversation
    /// and the node again, and is given the line or the menu. No action runs again.
    ///
    /// # Errors
    /// As [`Program::resume`].
    pub fn resume(
        &self,
        saved: &Saved,
        listener: L,
    ) -> Result<(ActiveConversation, impl Future<Output = Ending> + Send + use<L>)> {
        let (handle, task) = self.launch(listener, |mut spare, database, _| {
            spare.restore(database, saved)?;
            Ok(spare)
        })?;
        Ok((handle, task.run()))
    }

    /// Whether a conversation has yet to finish its cleanup.
    pub fn is_active(&self, handle: ActiveConversation) -> bool {
        self.0.pool.lock().get_mut(handle).is_some()
    }

    /// Stops a conversation, whatever it is waiting for. One that has ended stays as it is.
    pub fn stop(&self, handle: ActiveConversation) {
        self.0.stop(handle);
    }

    /// Stops every conversation.
    pub fn stop_all(&self) {
        self.0.stop_all();
    }

    /// Saves where a conversation stands, unless it has ended.
    pub fn save(&self, handle: ActiveConversation) -> Option<Saved> {
        self.0.pool.lock().get_mut(handle)?.saved.clone()
    }

    /// The dialogue that is in force.
    pub fn database(&self) -> Database {
        self.0.program.borrow().database().clone()
    }

    /// Changes every conversation over to [another locale](Database::with_locale) or [a new export](Database::reloaded).
    /// A line or a menu that is being shown is dropped, and given to its listener again in the new words. Returns the
    /// program that is now in force, for its warnings.
    pub fn set_database(&self, database: &Database) -> Program<L> {
        let program = self.0.program.borrow().with_database(database);
        self.0.program.send_replace(program.clone());
        program
    }

    /// Waits for the next [`set_database`](Self::set_database), so that other text on the screen can be refreshed.
    pub async fn changed(&self) -> Database {
        let _ = self.0.program.subscribe().changed().await;
        self.database()
    }

    /// Adds a conversation to the pool, and makes its task. `begin` puts a spare conversation at its first step, and is
    /// told how many this runner has started before.
    fn launch(
        &self,
        listener: L,
        begin: impl FnOnce(Conversation, &Database, u64) -> Result<Conversation>,
    ) -> Result<(ActiveConversation, ConversationTask<L>)> {
        let database = self.database();
        let mut pool = self.0.pool.lock();
        let conversation = begin(pool.take_spare(&database), &database, pool.started_count())?;
        let (handle, cancel) = pool.insert(conversation.save());
        drop(pool);
        Ok((handle, ConversationTask::new(self.0.clone(), handle, cancel, conversation, database, listener)))
    }
}

impl<L> Clone for Runner<L> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<L> fmt::Debug for Runner<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("active", &self.0.pool.lock().iter().count()).finish_non_exhaustive()
    }
}
