use super::actor::NpcActor;
use super::desk::{Answer, Cue, Desk};
use greenroom_mind::Mind;
use greenroom_world::EntityId;
use kameo::actor::{ActorRef, Spawn};
use kameo::message::Message;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// One actor and the future that is its life. Every method needs the lane's desk to be laid out.
pub(super) struct Slot {
    pub id: EntityId,
    pub wake_at: f64,
    actor: ActorRef<NpcActor>,
    /// `None` once the actor has ended: a finished future must not be polled again.
    life: Option<Pin<Box<dyn Future<Output = ()> + Send>>>,
}

impl Slot {
    pub fn start(mind: Box<Mind>) -> Self {
        let (id, wake_at, prepared) = (mind.id(), mind.wake_at(), NpcActor::prepare());
        let actor = prepared.actor_ref().clone();
        // Inside a tokio task, the cooperative budget would otherwise make the mailbox look empty.
        let life = tokio::task::unconstrained(async move { drop(prepared.run(NpcActor(mind)).await) });
        let mut slot = Self { id, wake_at, actor, life: Some(Box::pin(life)) };
        // kameo buffers mail until start-up has ended, and a panic would lose that buffer.
        slot.poll(None);
        slot
    }

    pub fn poll(&mut self, cue: Option<Cue>) {
        let Some(life) = &mut self.life else { return };
        Desk::with(|desk| (desk.cue, desk.wake_at) = (cue, self.wake_at));
        // kameo catches panics in an actor's hooks, but not in dropping it.
        let polled = catch_unwind(AssertUnwindSafe(|| life.as_mut().poll(&mut Context::from_waker(Waker::noop()))));
        if !matches!(polled, Ok(Poll::Pending)) {
            self.life = None;
        }
        self.wake_at = Desk::with(|desk| desk.wake_at);
    }

    pub fn ask(&mut self, cue: Cue) -> Option<Answer> {
        self.poll(Some(cue));
        Desk::with(|desk| desk.answer.take())
    }

    /// Has the actor handle one message at once, so that its mailbox never fills.
    pub fn deliver<M: Send + 'static>(&mut self, message: M) -> bool
    where
        NpcActor: Message<M>,
    {
        let accepted = self.actor.tell(message).try_send().is_ok();
        self.poll(None);
        accepted
    }

    /// Dropping the future instead would skip `on_stop`.
    pub fn stop(mut self) {
        self.actor.kill();
        self.poll(None);
    }
}
