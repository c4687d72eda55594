//! What an NPC's actor does: each of its lane's requests and each message becomes one call on its mind.

use super::cow_mind::{CowMind, SharedMind};
use super::lane_context::{LaneContext, NpcRequest, NpcResponse, Prefetch};
use greenroom_mind::Threat;
use greenroom_mind::internal::{Letter, Mind, Outbox, PrefetchHints, address_range, panic_message};
use greenroom_world::Snapshot;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The state of one NPC's actor. The mind is behind a pointer because kameo's future has room for several copies of its
/// actor.
pub(crate) struct NpcActor {
    mind: CowMind,
    /// Whether the mind goes on without this actor, so that the actor's end stops nothing.
    is_released: bool,
}

impl NpcActor {
    pub fn new(mind: SharedMind) -> Self {
        Self { mind: CowMind::new(mind), is_released: false }
    }

    /// Serves the lane's request, and returns whether there was one.
    #[inline]
    pub fn serve_request(&mut self) -> bool {
        LaneContext::with(|context| {
            // The request is taken first, or a tick that panics would be retried for ever.
            let Some(request) = context.request.take() else { return false };
            self.serve(request, context);
            true
        })
    }

    pub fn receive(&mut self, letter: &Letter) {
        LaneContext::with(|context| self.update(context, |mind, world, out| mind.receive(letter, world, out)));
    }

    pub(super) fn threaten(&mut self, threat: Threat) {
        LaneContext::with(|context| self.update(context, |mind, world, out| mind.threaten(threat, world, out)));
    }

    /// Tells the mind that its code has panicked. Outside its turn, it recovers only in its next one.
    pub(super) fn fault(&mut self, message: String) {
        self.mind.to_mut().fault(message);
        LaneContext::with(|context| {
            let in_turn = context.in_turn;
            self.update(context, |mind, world, out| {
                if in_turn {
                    mind.recover(world, out);
                }
            });
        });
    }

    pub fn stop(&mut self) {
        if !self.is_released {
            LaneContext::with(|context| self.update(context, Mind::stop));
        }
    }

    /// Does what a poll would, for a dormant NPC, which has no kameo actor to catch its panics.
    pub fn run_alone(&mut self, work: impl FnOnce(&mut Self)) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(self))) {
            // A mind that panics as it recovers has a fault pending, and tries again in its next tick.
            let _ = catch_unwind(AssertUnwindSafe(|| self.fault(panic_message(&*panic))));
        }
    }

    #[inline]
    pub fn prefetch_mind(&self) {
        PrefetchHints::fetch(&self.mind.memory());
    }

    #[inline]
    pub fn prefetch_dormant(&self) {
        self.mind.prefetch_dormant();
    }

    pub fn into_mind(mut self) -> SharedMind {
        self.mind.share(None)
    }

    #[inline]
    fn serve(&mut self, request: NpcRequest, context: &mut LaneContext) {
        match request {
            NpcRequest::Tick { may_think } => {
                self.update(context, |mind, world, out| mind.tick_on_budget(may_think, world, out));
                if !context.due.is_dormant {
                    let mind = self.mind.prefetch_hints(&context.world, context.due.wake_at);
                    context.prefetch = Some(Prefetch { mind, actor_address: address_range(self).start });
                }
            }
            NpcRequest::Reload(behaviour) => self.update(context, |mind, _, _| mind.reload(&behaviour)),
            NpcRequest::View => context.response = Some(NpcResponse::View(Box::new(self.mind.view()))),
            NpcRequest::DebugInfo => {
                context.response = self.mind.debug_info(&context.world).map(Box::new).map(NpcResponse::DebugInfo);
            }
            NpcRequest::Share(spare) => context.response = Some(NpcResponse::Shared(self.mind.share(spare))),
            NpcRequest::Release => {
                self.is_released = true;
                context.response = Some(NpcResponse::Shared(self.mind.share(None)));
            }
            NpcRequest::Locate => {
                context.response = self.mind.dormant_position(&context.world).map(NpcResponse::Position)
            }
            NpcRequest::Restore(mind) => self.mind.replace(mind),
            NpcRequest::Suspend { keeps_purpose } => {
                self.update(context, |mind, world, out| mind.suspend(keeps_purpose, world, out))
            }
            NpcRequest::Abandon => self.mind.to_mut().abandon(),
        }
    }

    /// Changes the mind, and then tells the lane when it next has work to do.
    fn update(&mut self, context: &mut LaneContext, change: impl FnOnce(&mut Mind, &Snapshot, &mut Outbox)) {
        change(self.mind.to_mut(), &context.world, &mut context.out);
        context.due = self.mind.due();
    }
}
