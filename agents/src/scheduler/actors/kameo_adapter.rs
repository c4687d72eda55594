//! The one adapter to kameo, for every actor that is polled by hand.
//!
//! kameo gives an actor its mailbox, catches its panics, and calls its hooks. Whoever owns a [`PolledActor`] is the
//! only one to write to its mailbox, and polls it straight afterwards, so nothing needs waking. For the same reason the
//! `ActorRef` never leaves this file, and no handler awaits.

use super::lane_context::LaneContext;
use super::npc::NpcActor;
use super::system::{SystemActor, SystemRequest};
use greenroom_mind::Threat;
use greenroom_mind::internal::{Letter, PrefetchHints, address_range, panic_message};
use kameo::actor::{Actor, ActorRef, Spawn, WeakActorRef};
use kameo::error::{ActorStopReason, Infallible, PanicError};
use kameo::mailbox::{MailboxReceiver, Signal};
use kameo::message::{Context, Message};
use std::future::poll_fn;
use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::{Arc, LazyLock};
use std::task::{self, Poll, Waker};
use tokio::runtime::{self, EnterGuard};

/// The state of any actor. It is an enum and not a type parameter, so that kameo's large actor loop is compiled once.
pub(crate) enum ActorState {
    Npc(NpcActor),
    System(Box<SystemActor>),
}

type ActorFuture = Pin<Box<dyn Future<Output = Result<(ActorState, ActorStopReason), PanicError>> + Send>>;

/// An actor and the future that runs it, which goes on only while it is polled.
pub(crate) struct PolledActor {
    actor: ActorRef<ActorState>,
    /// `None` once the actor has ended: a finished future must not be polled again.
    future: Option<ActorFuture>,
    /// How many messages it has been sent.
    sent: u32,
}

impl PolledActor {
    /// Makes an actor, which must be polled before its first message: kameo buffers mail until start-up has ended, and
    /// a panic would lose that buffer.
    pub fn new(state: ActorState) -> Self {
        let prepared = ActorState::prepare();
        let actor = prepared.actor_ref().clone();
        // Inside a tokio task, the cooperative budget would otherwise make the mailbox look empty.
        let future = tokio::task::unconstrained(prepared.run(state));
        Self { actor, future: Some(Box::pin(future)), sent: 0 }
    }

    #[inline]
    pub fn poll(&mut self) {
        let Some(future) = &mut self.future else { return };
        // kameo catches panics in an actor's hooks, but not in dropping it.
        let mut context = task::Context::from_waker(Waker::noop());
        let polled = catch_unwind(AssertUnwindSafe(|| future.as_mut().poll(&mut context).is_pending()));
        if !matches!(polled, Ok(true)) {
            self.future = None;
        }
    }

    /// Prefetches what a poll reads: the end of the future, and the part of it round the actor's own state.
    #[inline]
    pub fn prefetch(&self, actor_address: usize) {
        let Some(future) = &self.future else { return };
        let Range { start, end } = address_range(&**future);
        PrefetchHints::fetch(&(end - 16..end));
        PrefetchHints::fetch(&(start.max(actor_address.saturating_sub(128))..end.min(actor_address + 448)));
    }

    /// Sends a message, which the next poll handles. Returns whether the mailbox took it.
    pub fn tell<M: Send + 'static>(&mut self, message: M) -> bool
    where
        ActorState: Message<M>,
    {
        self.sent = self.sent.saturating_add(1);
        self.actor.tell(message).try_send().is_ok()
    }

    /// Whether its mailbox is about to take a second block of memory, which it would never give back. tokio's channel does that
    /// after 32 messages, however soon each was read, and a block takes 3 KB.
    pub fn is_mailbox_used_up(&self) -> bool {
        self.sent >= 28
    }

    /// Has the next poll end the actor and run `on_stop`, which dropping the future would skip. That poll must be
    /// inside [`enter_runtime`].
    pub fn kill(&self) {
        self.actor.kill();
    }
}

/// Enters the tokio context that an actor needs in order to end.
///
/// kameo calls `tokio::spawn` whenever an actor ends, to tell the actors that are linked to it, and that panics outside
/// a runtime. These actors have no links, so the task needn't run. The runtime here has therefore been shut down: it
/// has no thread, and drops each task at once.
pub(crate) fn enter_runtime() -> EnterGuard<'static> {
    static HANDLE: LazyLock<runtime::Handle> = LazyLock::new(|| {
        let runtime = runtime::Builder::new_current_thread().build().expect("a runtime with no drivers needs nothing");
        let handle = runtime.handle().clone();
        runtime.shutdown_background();
        handle
    });
    HANDLE.enter()
}

/// Whether this thread can poll NPCs and end them. It can't from inside a mind, or while its thread-locals are being
/// destroyed.
pub(crate) fn can_run_actors_here() -> bool {
    let is_ending = runtime::Handle::try_current().is_err_and(|error| error.is_thread_local_destroyed());
    !is_ending && !LaneContext::is_unavailable()
}

/// The message of a panic that kameo has caught.
pub(crate) fn panic_text(panic: &PanicError) -> String {
    panic.with_str(str::to_owned).unwrap_or_else(|| panic_message(&()))
}

impl Actor for ActorState {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(state: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        Ok(state)
    }

    /// An NPC ticks here, where it would otherwise wait for mail.
    async fn next(
        &mut self,
        _: WeakActorRef<Self>,
        mailbox: &mut MailboxReceiver<Self>,
    ) -> Result<Option<Signal<Self>>, Infallible> {
        poll_fn(|context| {
            // A lane polls after each send, so a poll with a request never has mail, and needn't look for any.
            if let Self::Npc(npc) = self
                && npc.serve_request()
            {
                return Poll::Pending;
            }
            mailbox.poll_recv(context).map(Ok)
        })
        .await
    }

    /// A panic is reported to the actor, which goes on.
    async fn on_panic(
        &mut self,
        _: WeakActorRef<Self>,
        error: PanicError,
    ) -> Result<ControlFlow<ActorStopReason>, Infallible> {
        match self {
            Self::Npc(npc) => npc.fault(panic_text(&error)),
            Self::System(system) => system.fault(panic_text(&error)),
        }
        Ok(ControlFlow::Continue(()))
    }

    async fn on_stop(&mut self, _: WeakActorRef<Self>, _: ActorStopReason) -> Result<(), Infallible> {
        if let Self::Npc(npc) = self {
            npc.stop();
        }
        Ok(())
    }
}

impl Message<Arc<Letter>> for ActorState {
    type Reply = ();

    async fn handle(&mut self, letter: Arc<Letter>, _: &mut Context<Self, ()>) {
        if let Self::Npc(npc) = self {
            npc.receive(&letter);
        }
    }
}

impl Message<Threat> for ActorState {
    type Reply = ();

    async fn handle(&mut self, threat: Threat, _: &mut Context<Self, ()>) {
        if let Self::Npc(npc) = self {
            npc.threaten(threat);
        }
    }
}

impl Message<SystemRequest> for ActorState {
    type Reply = ();

    async fn handle(&mut self, request: SystemRequest, _: &mut Context<Self, ()>) {
        if let Self::System(system) = self {
            system.serve(request);
        }
    }
}
