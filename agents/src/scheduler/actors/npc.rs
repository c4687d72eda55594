//! What an NPC's actor does: each of its lane's requests and each message becomes one call on its mind.

use super::cow_mind::{CowMind, SharedMind};
use super::lane_context::{LaneContext, NpcRequest, NpcResponse, Prefetch, SavedMind};
use greenroom_mind::Threat;
use greenroom_mind::internal::{Letter, Mind, Outbox, PrefetchHints, panic_message};
use greenroom_world::Snapshot;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The state of one NPC's actor. The mind is behind a pointer because kameo's future has room for several copies of its
/// actor.
pub(crate) struct NpcActor(CowMind);

impl NpcActor {
    pub fn new(mind: SharedMind) -> Self {
        Self(CowMind::new(mind))
    }

    /// Serves the lane's request, and returns whether there was one.
    #[inline]
    pub(super) fn serve_request(&mut self) -> bool {
        LaneContext::with(|context| {
            // The request is taken first, or a tick that panics would be retried for ever.
            let Some(request) = context.request.take() else { return false };
            self.serve(request, context);
            true
        })
    }

    pub(super) fn receive(&mut self, letter: &Letter) {
        LaneContext::with(|context| self.update(context, |mind, world, out| mind.receive(letter, world, out)));
    }

    pub(super) fn threaten(&mut self, threat: Threat) {
        LaneContext::with(|context| self.update(context, |mind, world, out| mind.threaten(threat, world, out)));
    }

    /// Tells the mind that its code has panicked. Outside its turn, it recovers only in its next one.
    pub(super) fn fault(&mut self, message: String) {
        self.0.to_mut().fault(message);
        LaneContext::with(|context| {
            let in_turn = context.in_turn;
            self.update(context, |mind, world, out| {
                if in_turn {
                    mind.recover(world, out);
                }
            });
        });
    }

    pub(super) fn stop(&mut self) {
        LaneContext::with(|context| self.update(context, Mind::stop));
    }

    #[inline]
    fn serve(&mut self, request: NpcRequest, context: &mut LaneContext) {
        match request {
            NpcRequest::Tick { may_think } => {
                self.update(context, |mind, world, out| mind.tick_on_budget(may_think, world, out));
                let mind = self.0.prefetch_hints(&context.world, context.due.wake_at);
                context.prefetch = Some(Prefetch { mind, actor_address: PrefetchHints::of(self).start });
            }
            NpcRequest::Reload(behaviour) => self.update(context, |mind, _, _| mind.reload(&behaviour)),
            NpcRequest::View => context.response = Some(NpcResponse::View(Box::new(self.0.view()))),
            NpcRequest::DebugInfo => {
                context.response = self.0.debug_info(&context.world).map(Box::new).map(NpcResponse::DebugInfo);
            }
            NpcRequest::Save => context.response = Some(self.save()),
            NpcRequest::Share(spare) => context.response = Some(NpcResponse::Shared(self.0.share(spare))),
            NpcRequest::Restore(mind) => self.0.replace(mind),
            NpcRequest::Suspend => self.update(context, Mind::suspend),
            NpcRequest::Abandon => self.0.to_mut().abandon(),
        }
    }

    /// Changes the mind, and then tells the lane when it next has work to do.
    fn update(&mut self, context: &mut LaneContext, change: impl FnOnce(&mut Mind, &Snapshot, &mut Outbox)) {
        change(self.0.to_mut(), &context.world, &mut context.out);
        context.due = self.0.due();
    }

    /// A panic is caught here and not by kameo, because saving a mind must not change it, as a fault would.
    fn save(&self) -> NpcResponse {
        let mind = &*self.0;
        let save = || match mind.record() {
            Ok(record) => {
                let saved = SavedMind { id: mind.id(), name: mind.name().clone(), record, exact: mind.exact() };
                NpcResponse::Saved(Box::new(saved))
            }
            Err(error) => NpcResponse::Failed(error.to_string()),
        };
        catch_unwind(AssertUnwindSafe(save))
            .unwrap_or_else(|panic| NpcResponse::Failed(format!("its action panicked: {}", panic_message(&*panic))))
    }
}
