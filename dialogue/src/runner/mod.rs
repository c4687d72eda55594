//! Running conversations from async code, on any executor.

mod drive;
mod listener;
mod pool;

pub use listener::{Cancel, Listener};
pub use pool::ActiveConversation;

use crate::{Conversation, ConversationId, Database, Error, Program, Result, Saved};
use drive::Run;
use parking_lot::Mutex;
use pool::Pool;
use std::{fmt, sync::Arc};
use tokio::sync::watch;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Runs any number of conversations at once, each with a [`Listener`] of its own. Clones share them.
pub struct Runner<L>(Arc<Shared<L>>);

struct Shared<L> {
    program: watch::Sender<Program<L>>,
    pool: Mutex<Pool>,
    seed: u64,
}

/// How a conversation ended.
#[derive(Debug)]
#[non_exhaustive]
pub enum Ending {
    /// It came to its end.
    Finished,
    /// It was stopped.
    Cancelled,
    /// It couldn't go on. The listener has been told.
    Failed(Error),
}

impl<L: Listener> Runner<L> {
    /// A runner with nothing running. All chance comes from `seed` and the order of the starts.
    pub fn new(program: Program<L>, seed: u64) -> Self {
        Self(Arc::new(Shared { program: watch::Sender::new(program), pool: Mutex::default(), seed }))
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
        let (handle, run) = self.launch(listener, |spare, database, sequence| {
            spare.started(database, conversation, xxh3_64_with_seed(&sequence.to_le_bytes(), self.0.seed))
        })?;
        Ok((handle, run.drive()))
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
        let (handle, run) =
            self.launch(listener, |mut spare, database, _| spare.restore(database, saved).map(|()| spare))?;
        Ok((handle, run.drive()))
    }

    /// Whether a conversation has yet to finish its cleanup.
    pub fn is_active(&self, handle: ActiveConversation) -> bool {
        self.0.pool.lock().get(handle).is_some()
    }

    /// Stops a conversation, whatever it is waiting for. One that has ended stays as it is.
    pub fn stop(&self, handle: ActiveConversation) {
        let signal = self.0.pool.lock().get(handle).map(|seat| seat.stop.clone());
        signal.inspect(|signal| _ = signal.send_replace(true));
    }

    /// Stops every conversation.
    pub fn stop_all(&self) {
        let signals: Vec<_> = self.0.pool.lock().seats().map(|seat| seat.stop.clone()).collect();
        signals.iter().for_each(|signal| _ = signal.send_replace(true));
    }

    /// Where a conversation stands, unless it has ended.
    pub fn save(&self, handle: ActiveConversation) -> Option<Saved> {
        self.0.pool.lock().get(handle)?.saved.clone()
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

    fn launch(
        &self,
        listener: L,
        begin: impl FnOnce(Conversation, &Database, u64) -> Result<Conversation>,
    ) -> Result<(ActiveConversation, Run<L>)> {
        let (database, mut pool) = (self.database(), self.0.pool.lock());
        let conversation = begin(pool.spare(&database), &database, pool.started())?;
        let (handle, cancel) = pool.seat(conversation.save());
        drop(pool);
        Ok((handle, Run::new(self.clone(), handle, cancel, conversation, database, listener)))
    }
}

impl<L> Clone for Runner<L> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<L> fmt::Debug for Runner<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("active", &self.0.pool.lock().seats().count()).finish_non_exhaustive()
    }
}
