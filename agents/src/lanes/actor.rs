use super::desk::{Answer, Cue, Desk};
use super::held::HeldMind;
use greenroom_mind::{Haunts, Letter, Mind, Outbox, Threat, panic_message};
use greenroom_world::Snapshot;
use kameo::actor::{Actor, ActorRef, WeakActorRef};
use kameo::error::{ActorStopReason, Infallible, PanicError};
use kameo::mailbox::{MailboxReceiver, Signal};
use kameo::message::{Context, Message};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{future::poll_fn, ops::ControlFlow, sync::Arc, task::Poll};

/// One NPC. The mind is behind a pointer because kameo's future has room for several copies of its actor.
pub(super) struct NpcActor(pub HeldMind);

impl NpcActor {
    fn act(&mut self, desk: &mut Desk, act: impl FnOnce(&mut Mind, &Snapshot, &mut Outbox)) {
        act(self.0.to_mut(), &desk.world, &mut desk.out);
        desk.due = self.0.due();
    }

    fn follow_cue(&mut self, desk: &mut Desk) {
        // The cue is taken first, or a tick that panics would be retried for ever.
        match desk.cue.take() {
            Some(Cue::Tick { may_think }) => {
                self.act(desk, |mind, world, out| mind.tick_on_budget(may_think, world, out));
                desk.haunts = Some((self.0.haunts(&desk.world, desk.due.wake_at), Haunts::of(self).start));
            }
            Some(Cue::Reload(rules)) => self.act(desk, |mind, _, _| mind.reload(&rules)),
            Some(Cue::View) => desk.answer = Some(Answer::View(Box::new(self.0.view()))),
            Some(Cue::Portray) => desk.answer = self.0.portray(&desk.world).map(Box::new).map(Answer::Portrait),
            Some(Cue::Save) => {
                desk.answer = Some(unless_panic(|| match self.0.record() {
                    Ok(record) => Answer::Saved(Box::new((self.0.name().clone(), record, self.0.exact()))),
                    Err(error) => Answer::Failed(error.to_string()),
                }));
            }
            Some(Cue::Share(spare)) => desk.answer = Some(Answer::Shared(self.0.share(spare))),
            Some(Cue::Restore(mind)) => self.0.replace(mind),
            Some(Cue::Suspend) => self.act(desk, Mind::suspend),
            Some(Cue::Abandon) => self.0.to_mut().abandon(),
            None => {}
        }
    }
}

/// A panic is caught here, because reading a mind must not change it, as a restart would.
fn unless_panic(read: impl FnOnce() -> Answer) -> Answer {
    catch_unwind(AssertUnwindSafe(read))
        .unwrap_or_else(|panic| Answer::Failed(format!("its action panicked: {}", panic_message(&*panic))))
}

impl Actor for NpcActor {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(actor: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        Ok(actor)
    }

    /// The actor ticks here, where it would otherwise wait for mail.
    async fn next(
        &mut self,
        _: WeakActorRef<Self>,
        mailbox: &mut MailboxReceiver<Self>,
    ) -> Result<Option<Signal<Self>>, Infallible> {
        poll_fn(|context| {
            // A lane polls after each send, so a poll with a cue never has mail, and needn't look.
            let cued = Desk::with(|desk| {
                let cued = desk.cue.is_some();
                self.follow_cue(desk);
                cued
            });
            if cued { Poll::Pending } else { mailbox.poll_recv(context).map(Ok) }
        })
        .await
    }

    async fn on_panic(
        &mut self,
        _: WeakActorRef<Self>,
        error: PanicError,
    ) -> Result<ControlFlow<ActorStopReason>, Infallible> {
        self.0.to_mut().fault(super::text_of(&error));
        Desk::with(|desk| {
            let in_turn = desk.in_turn;
            self.act(desk, |mind, world, out| {
                if in_turn {
                    mind.recover(world, out);
                }
            });
        });
        Ok(ControlFlow::Continue(()))
    }

    async fn on_stop(&mut self, _: WeakActorRef<Self>, _: ActorStopReason) -> Result<(), Infallible> {
        Desk::with(|desk| self.act(desk, Mind::stop));
        Ok(())
    }
}

impl Message<Arc<Letter>> for NpcActor {
    type Reply = ();

    async fn handle(&mut self, letter: Arc<Letter>, _: &mut Context<Self, ()>) {
        Desk::with(|desk| self.act(desk, |mind, world, out| mind.receive(&letter, world, out)));
    }
}

impl Message<Threat> for NpcActor {
    type Reply = ();

    async fn handle(&mut self, threat: Threat, _: &mut Context<Self, ()>) {
        Desk::with(|desk| self.act(desk, |mind, world, out| mind.threaten(threat, world, out)));
    }
}
