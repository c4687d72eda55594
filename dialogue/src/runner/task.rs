//! The future that runs one conversation, from its listener's first callback to its last.

use super::listener::Listener;
use super::pool::ActiveConversation;
use super::shared::RunnerState;
use crate::database::{ConversationRef, Database, NodeKind};
use crate::error::{Error, Failure, Result};
use crate::ids::ConversationId;
use crate::run::{BoundAction, Cancel, Conversation, Phase, Program, Saved};
use futures_util::FutureExt;
use futures_util::future::{Either, select, try_join, try_join_all};
use std::panic::AssertUnwindSafe;
use std::{any::Any, pin::pin, sync::Arc};
use tokio::sync::watch;

/// How a conversation ended.
#[derive(Debug)]
#[non_exhaustive]
pub enum Ending {
    /// The conversation came to its end.
    Finished,
    /// The conversation was stopped.
    Cancelled,
    /// The conversation couldn't go on. The listener has been told.
    Failed(Error),
}

pub(super) struct ConversationTask<L: Listener> {
    runner: Arc<RunnerState<L>>,
    handle: ActiveConversation,
    cancel: Cancel,
    conversation: Conversation,
    /// The database that the conversation started in. Unlike a later one, it is sure to have the conversation's `id`.
    first_database: Database,
    id: ConversationId,
    listener: L,
    /// These two say which of the last callbacks have begun, so that dropping the task makes only the others.
    has_reported_ending: bool,
    has_cleaned_up: bool,
}

/// Why a conversation didn't come to its end.
enum Interruption {
    Stopped,
    Failed(Error),
}

impl From<Error> for Interruption {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Failure> for Interruption {
    fn from(failure: Failure) -> Self {
        Self::Failed(Error::Game(failure))
    }
}

impl<L: Listener> ConversationTask<L> {
    pub fn new(
        runner: Arc<RunnerState<L>>,
        handle: ActiveConversation,
        cancel: Cancel,
        conversation: Conversation,
        database: Database,
        listener: L,
    ) -> Self {
        Self {
            id: conversation.node().conversation().id(),
            runner,
            handle,
            cancel,
            conversation,
            first_database: database,
            listener,
            has_reported_ending: false,
            has_cleaned_up: false,
        }
    }

    /// Plays the conversation until it ends, fails, panics or is stopped, and then makes the last callbacks.
    pub async fn run(mut self) -> Ending {
        let cancel = self.cancel.clone();
        let ending = match select(pin!(cancel.cancelled()), pin!(AssertUnwindSafe(self.play()).catch_unwind())).await {
            Either::Left(_) => Ending::Cancelled,
            Either::Right((outcome, _)) => match outcome {
                Ok(Ok(())) => Ending::Finished,
                Ok(Err(Interruption::Stopped)) => Ending::Cancelled,
                Ok(Err(Interruption::Failed(error))) => Ending::Failed(error),
                Err(panic) => Ending::Failed(panic_error(&*panic)),
            },
        };
        self.report_ending(&ending).await;
        self.clean_up().await;
        ending
    }

    /// Takes the conversation's steps, and waits for the listener between them.
    async fn play(&mut self) -> Result<(), Interruption> {
        let mut programs = self.runner.program.subscribe();
        let cancel = &self.cancel.clone();
        self.listener.on_conversation_enter(find_conversation(&self.first_database, self.id), cancel).await?;
        // This is true between `on_node_enter` and `on_node_exit`.
        let mut is_in_node = false;
        loop {
            let program = &self.before_step(&mut programs)?;
            let is_at_root = self.conversation.node().kind() == NodeKind::Root;
            match self.conversation.phase() {
                Phase::Arriving => self.conversation.enter_node(program, &mut self.listener)?,
                Phase::Ended => break,
                // A conversation that was resumed can be in any phase, and the listener must first enter its node.
                _ if !is_at_root && !is_in_node => {
                    is_in_node = true;
                    self.listener.on_node_enter(self.conversation.node(), cancel).await?;
                }
                Phase::Starting => self.act_and_speak(program, &mut programs).await?,
                Phase::Speaking => self.speak(&mut programs).await?,
                Phase::Leaving => self.conversation.decide_next(program, &mut self.listener)?,
                Phase::Choosing => {
                    let decision = self.listener.on_decision(self.conversation.choices(), cancel);
                    if let Some(index) = unless_program_changes(&mut programs, decision).await {
                        self.conversation.choose(self.conversation.cue(), index?)?;
                    }
                }
                Phase::Picked(_) => {
                    if is_in_node {
                        is_in_node = false;
                        self.listener.on_node_exit(self.conversation.node(), cancel).await?;
                    }
                    self.conversation.move_to_picked();
                }
            }
        }
        self.listener.on_conversation_exit(find_conversation(&self.first_database, self.id), cancel).await?;
        Ok(())
    }

    /// Starts the node's actions, and waits for the async ones while its line is shown.
    async fn act_and_speak(
        &mut self,
        program: &Program<L>,
        programs: &mut watch::Receiver<Program<L>>,
    ) -> Result<(), Interruption> {
        let node = self.conversation.start_node(program);
        // A save that is made from now on is past the actions, and so won't repeat them.
        self.publish_save(Some(self.conversation.save()));
        let mut async_actions = Vec::new();
        for action in program.actions(node) {
            match action {
                BoundAction::Immediate(action) => action(&mut self.listener, node),
                BoundAction::Async(action) => async_actions.push(action(&mut self.listener, node, self.cancel.clone())),
            }
        }
        let acting = async { try_join_all(async_actions).await.map_err(Interruption::from) };
        try_join(acting, self.speak(programs)).await?;
        Ok(())
    }

    /// Has the listener show the node's line, if it has one, and show it again whenever the dialogue is replaced.
    async fn speak(&mut self, programs: &mut watch::Receiver<Program<L>>) -> Result<(), Interruption> {
        loop {
            self.before_step(programs)?;
            if self.conversation.phase() != Phase::Speaking {
                return Ok(());
            }
            let speech = self.listener.on_speech(self.conversation.node(), self.conversation.line(), &self.cancel);
            if let Some(outcome) = unless_program_changes(programs, speech).await {
                outcome?;
                self.conversation.advance(self.conversation.cue());
            }
        }
    }

    /// Checks for a stop, changes over to the latest program and returns it, and publishes the conversation's place.
    ///
    /// Without this check, a listener that never waits would never let a stop in.
    fn before_step(&mut self, programs: &mut watch::Receiver<Program<L>>) -> Result<Program<L>, Interruption> {
        if self.cancel.is_cancelled() {
            return Err(Interruption::Stopped);
        }
        let program = programs.borrow_and_update().clone();
        self.conversation.switch_database(program.database())?;
        self.publish_save(Some(self.conversation.save()));
        Ok(program)
    }

    /// Sets what `Runner::save` returns for this conversation.
    fn publish_save(&self, saved: Option<Saved>) {
        if let Some(run) = self.runner.pool.lock().get_mut(self.handle) {
            run.saved = saved;
        }
    }

    /// If the conversation didn't finish, this tells the listener why, and cancels the work that it has spawned.
    async fn report_ending(&mut self, ending: &Ending) {
        self.has_reported_ending = true;
        self.publish_save(None);
        if !matches!(ending, Ending::Finished) {
            self.runner.stop(self.handle);
        }
        let conversation = find_conversation(&self.first_database, self.id);
        let callback = async {
            match ending {
                Ending::Finished => {}
                Ending::Cancelled => self.listener.on_conversation_cancelled(conversation).await,
                Ending::Failed(error) => self.listener.on_error(conversation, error).await,
            }
        };
        ignore_panic(callback).await;
    }

    async fn clean_up(&mut self) {
        self.has_cleaned_up = true;
        ignore_panic(async { self.listener.on_cleanup(find_conversation(&self.first_database, self.id)).await }).await;
    }
}

/// A task that is dropped early still makes its last callbacks, but each runs only until it first waits.
impl<L: Listener> Drop for ConversationTask<L> {
    fn drop(&mut self) {
        if !self.has_reported_ending {
            self.report_ending(&Ending::Cancelled).now_or_never();
        }
        if !self.has_cleaned_up {
            self.clean_up().now_or_never();
        }
        self.runner.pool.lock().remove(self.handle, self.conversation.take_buffers());
    }
}

fn find_conversation(database: &Database, id: ConversationId) -> ConversationRef<'_> {
    database.conversation(id).expect("the run began in this database")
}

/// Waits for `answer`, or returns `None` if the dialogue is replaced first. If both are ready, the answer wins.
async fn unless_program_changes<L, T>(
    programs: &mut watch::Receiver<Program<L>>,
    answer: impl Future<Output = T>,
) -> Option<T> {
    match select(pin!(answer), pin!(programs.changed())).await {
        Either::Left((answer, _)) => Some(answer),
        Either::Right(_) => None,
    }
}

/// Runs one of the last callbacks. If it panics, nobody is left to be told, apart from the panic hook.
async fn ignore_panic(callback: impl Future<Output = ()>) {
    let _ = AssertUnwindSafe(callback).catch_unwind().await;
}

fn panic_error(panic: &(dyn Any + Send)) -> Error {
    let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    Error::Game(format!("the game's code panicked: {}", message.unwrap_or("no message")).into())
}
