use greenroom_mind::{Haunts, panic_message};
use kameo::actor::{Actor, ActorRef, Spawn};
use kameo::{error::PanicError, message::Message};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::task::{Context, Poll, Waker};
use std::{ops::Range, pin::Pin};

/// What a panic that kameo caught had to say.
pub(crate) fn text_of(panic: &PanicError) -> String {
    panic.with_str(str::to_owned).unwrap_or_else(|| panic_message(&()))
}

/// An actor and the future that is its life, which goes on only while it is polled.
pub(crate) struct Life<A: Actor> {
    actor: ActorRef<A>,
    /// `None` once the actor has ended: a finished future must not be polled again.
    future: Option<Pin<Box<dyn Future<Output = ()> + Send>>>,
}

impl<A: Actor> Life<A> {
    /// Poll it before the first message: kameo buffers mail until start-up has ended, and a panic would lose that buffer.
    pub fn new(state: A::Args) -> Self {
        let prepared = A::prepare();
        let actor = prepared.actor_ref().clone();
        // Inside a tokio task, the cooperative budget would otherwise make the mailbox look empty.
        let future = tokio::task::unconstrained(async move { drop(prepared.run(state).await) });
        Self { actor, future: Some(Box::pin(future)) }
    }

    #[inline]
    pub fn poll(&mut self) {
        let Some(future) = &mut self.future else { return };
        // kameo catches panics in an actor's hooks, but not in dropping it.
        let polled = catch_unwind(AssertUnwindSafe(|| future.as_mut().poll(&mut Context::from_waker(Waker::noop()))));
        if !matches!(polled, Ok(Poll::Pending)) {
            self.future = None;
        }
    }

    /// A poll reads the future's first and last states, and those round the actor, which lies at `actor`.
    #[inline]
    pub fn prefetch(&self, actor: usize) {
        let Some(future) = &self.future else { return };
        let Range { start, end } = Haunts::of(&**future);
        Haunts::fetch(&(end - 16..end));
        Haunts::fetch(&(start.max(actor.saturating_sub(128))..end.min(actor + 448)));
    }

    /// Returns whether the mailbox took it. The next poll handles it.
    pub fn tell<M: Send + 'static>(&self, message: M) -> bool
    where
        A: Message<M>,
    {
        self.actor.tell(message).try_send().is_ok()
    }

    /// The next poll runs `on_stop`, which dropping the future would skip.
    pub fn kill(&self) {
        self.actor.kill();
    }
}
