//! One conversation, from its listener's first callback to its last.

use super::{ActiveConversation, Cancel, Ending, Listener, Runner};
use crate::run::{Act, Phase};
use crate::{Conversation, ConversationId, ConversationRef, Database, Error, NodeKind, Program, Result, Saved};
use futures_util::FutureExt;
use futures_util::future::{Either, select, try_join, try_join_all};
use std::panic::AssertUnwindSafe;
use std::{any::Any, mem, pin::pin};
use tokio::sync::watch;

pub(super) struct Run<L: Listener> {
    runner: Runner<L>,
    handle: ActiveConversation,
    cancel: Cancel,
    conversation: Conversation,
    /// The one that it started in, which is sure to have its conversation.
    database: Database,
    id: ConversationId,
    listener: L,
    has_ending: bool,
    has_cleaned: bool,
}

/// Why a run left its course.
enum Halt {
    Stopped,
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl<L: Listener> Run<L> {
    pub fn new(
        runner: Runner<L>,
        handle: ActiveConversation,
        cancel: Cancel,
        conversation: Conversation,
        database: Database,
        listener: L,
    ) -> Self {
        let id = conversation.node().conversation().id();
        Self { runner, handle, cancel, conversation, database, id, listener, has_ending: false, has_cleaned: false }
    }

    pub async fn drive(mut self) -> Ending {
        let cancel = self.cancel.clone();
        let ending = match select(pin!(cancel.cancelled()), pin!(AssertUnwindSafe(self.play()).catch_unwind())).await {
            Either::Left(_) | Either::Right((Ok(Err(Halt::Stopped)), _)) => Ending::Cancelled,
            Either::Right((Ok(Ok(())), _)) => Ending::Finished,
            Either::Right((Ok(Err(Halt::Failed(error))), _)) => Ending::Failed(error),
            Either::Right((Err(panic), _)) => Ending::Failed(panicked(&*panic)),
        };
        self.announce(&ending).await;
        self.clean_up().await;
        ending
    }

    async fn play(&mut self) -> Result<(), Halt> {
        let (mut programs, cancel) = (self.runner.0.program.subscribe(), &self.cancel.clone());
        self.listener.on_conversation_enter(find(&self.database, self.id), cancel).await.map_err(Error::Game)?;
        let mut is_entered = false;
        loop {
            let program = &self.catch_up(&mut programs)?;
            let (phase, cue) = self.conversation.state();
            let is_root = self.conversation.node().kind() == NodeKind::Root;
            match phase {
                Phase::Arriving => self.conversation.arrive(program, &mut self.listener)?,
                Phase::Ended => break,
                _ if !is_root && !mem::replace(&mut is_entered, true) => {
                    self.listener.on_node_enter(self.conversation.node(), cancel).await.map_err(Error::Game)?;
                }
                Phase::Starting => {
                    let (node, mut lasting) = (self.conversation.start_body(program), Vec::new());
                    self.publish(Some(self.conversation.save()));
                    for action in program.actions(node) {
                        match action {
                            Act::Now(act) => act(&mut self.listener, node),
                            Act::Later(act) => lasting.push(act(&mut self.listener, node, cancel.clone())),
                        }
                    }
                    let acting = async { Ok(try_join_all(lasting).await.map_err(Error::Game)?) };
                    try_join(acting, self.speak(&mut programs)).await?;
                }
                Phase::Speaking => self.speak(&mut programs).await?,
                Phase::Leaving => self.conversation.weigh(program, &mut self.listener)?,
                Phase::Choosing => {
                    let decision = self.listener.on_decision(self.conversation.choices(), cancel);
                    if let Some(index) = unless_changed(&mut programs, decision).await {
                        self.conversation.choose(cue, index.map_err(Error::Game)?)?;
                    }
                }
                Phase::Picked(_) => {
                    if mem::take(&mut is_entered) {
                        self.listener.on_node_exit(self.conversation.node(), cancel).await.map_err(Error::Game)?;
                    }
                    self.conversation.move_on();
                }
            }
        }
        Ok(self.listener.on_conversation_exit(find(&self.database, self.id), cancel).await.map_err(Error::Game)?)
    }

    /// Has the line shown, if the node has one, and again whenever its words change.
    async fn speak(&mut self, programs: &mut watch::Receiver<Program<L>>) -> Result<(), Halt> {
        loop {
            self.catch_up(programs)?;
            let (Phase::Speaking, cue) = self.conversation.state() else { return Ok(()) };
            let speech = self.listener.on_speech(self.conversation.node(), self.conversation.line(), &self.cancel);
            if let Some(heard) = unless_changed(programs, speech).await {
                heard.map_err(Error::Game)?;
                self.conversation.advance(cue);
            }
        }
    }

    /// Comes before each step. A listener that never waits would otherwise never let a stop in.
    fn catch_up(&mut self, programs: &mut watch::Receiver<Program<L>>) -> Result<Program<L>, Halt> {
        if self.cancel.is_cancelled() {
            return Err(Halt::Stopped);
        }
        let program = programs.borrow_and_update().clone();
        self.conversation.follow(program.database())?;
        self.publish(Some(self.conversation.save()));
        Ok(program)
    }

    fn publish(&self, saved: Option<Saved>) {
        self.runner
            .0
            .pool
            .lock()
            .get(self.handle)
            .into_iter()
            .zip([saved])
            .for_each(|(seat, saved)| seat.saved = saved);
    }

    async fn announce(&mut self, ending: &Ending) {
        self.has_ending = true;
        self.publish(None);
        if !matches!(ending, Ending::Finished) {
            self.runner.stop(self.handle);
        }
        let (listener, conversation) = (&mut self.listener, find(&self.database, self.id));
        contain(async {
            match ending {
                Ending::Finished => {}
                Ending::Cancelled => listener.on_conversation_cancelled(conversation).await,
                Ending::Failed(error) => listener.on_error(conversation, error).await,
            }
        })
        .await;
    }

    async fn clean_up(&mut self) {
        self.has_cleaned = true;
        contain(async { self.listener.on_cleanup(find(&self.database, self.id)).await }).await;
    }
}

impl<L: Listener> Drop for Run<L> {
    fn drop(&mut self) {
        if !self.has_ending {
            self.announce(&Ending::Cancelled).now_or_never();
        }
        if !self.has_cleaned {
            self.clean_up().now_or_never();
        }
        self.runner.0.pool.lock().release(self.handle, self.conversation.take());
    }
}

fn find(database: &Database, id: ConversationId) -> ConversationRef<'_> {
    database.conversation(id).expect("the run began in this database")
}

/// `None` if the dialogue was replaced first. An answer that is ready wins.
async fn unless_changed<L, T>(programs: &mut watch::Receiver<Program<L>>, wait: impl Future<Output = T>) -> Option<T> {
    match select(pin!(wait), pin!(programs.changed())).await {
        Either::Left((answer, _)) => Some(answer),
        Either::Right(_) => None,
    }
}

/// A panic this late has nobody left to be told, apart from the panic hook.
async fn contain(callback: impl Future<Output = ()>) {
    let _ = AssertUnwindSafe(callback).catch_unwind().await;
}

fn panicked(panic: &(dyn Any + Send)) -> Error {
    let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    Error::Game(format!("the game's code panicked: {}", message.unwrap_or("no message")).into())
}
