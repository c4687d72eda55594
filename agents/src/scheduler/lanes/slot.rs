//! One NPC's place in its lane, through which the lane polls its actor.

use crate::api::{Error, Result};
use crate::scheduler::actors::{
    ActorState, LaneContext, NpcActor, NpcRequest, NpcResponse, PolledActor, Prefetch, SharedMind, enter_runtime,
};
use greenroom_mind::Threat;
use greenroom_mind::internal::{Due, Letter, Mind, PrefetchHints, address_range};
use greenroom_world::EntityId;
use std::sync::Arc;

/// One NPC's actor, with what the lane knows of it between polls. Every method needs the lane's context to be
/// installed.
pub(super) struct Slot {
    pub id: EntityId,
    pub due: Due,
    /// `None` only while it is being replaced.
    host: Option<MindHost>,
}

/// What runs an NPC's mind.
enum MindHost {
    Active(Box<ActiveHost>),
    /// A dormant NPC has no kameo actor, which would be most of its memory. The lane calls its handlers itself.
    Dormant(NpcActor),
}

struct ActiveHost {
    actor: PolledActor,
    prefetch: Prefetch,
}

/// What a checkpoint keeps of one NPC's mind. The id and the due times are copied out, so that a restore needn't read
/// the mind.
pub(crate) struct MindCheckpoint {
    pub id: EntityId,
    due: Due,
    pub mind: SharedMind,
}

impl Slot {
    pub fn start(mut mind: Mind) -> Self {
        mind.reserve();
        Self::resume(&MindCheckpoint { id: mind.id(), due: mind.due(), mind: SharedMind::new(mind) })
    }

    /// Goes on from a copy of a mind.
    pub fn resume(copy: &MindCheckpoint) -> Self {
        let mut slot =
            Self { id: copy.id, due: copy.due, host: Some(MindHost::Dormant(NpcActor::new(copy.mind.clone()))) };
        slot.fit_host();
        slot
    }

    /// Has the NPC serve `request`, or else read its mailbox.
    #[inline]
    pub fn poll(&mut self, request: Option<NpcRequest>) {
        self.run(request, |npc| _ = npc.serve_request());
        self.fit_host();
    }

    /// Polls the actor once, or does `work` for a dormant NPC. The heartbeat shows meanwhile that the NPC runs.
    #[inline]
    fn run(&mut self, request: Option<NpcRequest>, work: impl FnOnce(&mut NpcActor)) {
        LaneContext::with(|context| {
            context.request = request;
            context.due = self.due;
            context.out.heartbeat.enter(Some(self.id));
        });
        match &mut self.host {
            Some(MindHost::Active(host)) => host.actor.poll(),
            Some(MindHost::Dormant(npc)) => npc.run_alone(work),
            None => {}
        }
        LaneContext::with(|context| {
            context.out.heartbeat.leave();
            self.due = context.due;
            if let (Some(prefetch), Some(MindHost::Active(host))) = (context.prefetch.take(), &mut self.host) {
                host.prefetch = prefetch;
            }
        });
    }

    /// Starts an actor for an NPC that has become active, and ends that of one that has become dormant. An actor whose mailbox is
    /// used up is replaced by a new one.
    #[inline]
    fn fit_host(&mut self) {
        if matches!(&self.host, Some(MindHost::Active(host)) if self.due.is_dormant || host.actor.is_mailbox_used_up())
        {
            self.end_actor();
        }
        if !self.due.is_dormant && matches!(self.host, Some(MindHost::Dormant(_))) {
            self.start_actor();
        }
    }

    #[cold]
    fn start_actor(&mut self) {
        if let Some(MindHost::Dormant(npc)) = self.host.take() {
            let actor = PolledActor::new(ActorState::Npc(NpcActor::new(npc.into_mind())));
            self.host = Some(MindHost::Active(Box::new(ActiveHost { actor, prefetch: Prefetch::default() })));
            self.run(None, |_| {});
        }
    }

    #[cold]
    fn end_actor(&mut self) {
        self.run(Some(NpcRequest::Release), |_| {});
        if let Some(NpcResponse::Shared(mind)) = LaneContext::with(|context| context.response.take()) {
            let _runtime = enter_runtime();
            self.end();
            self.host = Some(MindHost::Dormant(NpcActor::new(mind)));
        }
    }

    /// Starts loading into the cache what the NPC's next tick will read.
    #[inline]
    pub fn prefetch(&self) {
        self.prefetch_actor();
        match &self.host {
            Some(MindHost::Active(host)) => host.prefetch.mind.prefetch(),
            Some(MindHost::Dormant(npc)) => npc.prefetch_dormant(),
            None => {}
        }
    }

    /// Starts loading what [`prefetch`](Self::prefetch) itself reads. Call it one NPC earlier than that.
    #[inline]
    pub fn prefetch_host(&self) {
        match &self.host {
            Some(MindHost::Active(host)) => PrefetchHints::fetch(&address_range(&**host)),
            Some(MindHost::Dormant(npc)) => npc.prefetch_mind(),
            None => {}
        }
    }

    /// Starts loading the actor into the cache, without its mind.
    #[inline]
    pub fn prefetch_actor(&self) {
        if let Some(MindHost::Active(host)) = &self.host {
            host.actor.prefetch(host.prefetch.actor_address);
        }
    }

    /// Has the NPC answer a request that changes nothing.
    pub fn ask(&mut self, request: NpcRequest) -> Option<NpcResponse> {
        self.run(Some(request), |npc| _ = npc.serve_request());
        LaneContext::with(|context| context.response.take())
    }

    /// Has the NPC read one letter at once, so that its mailbox never fills. Returns whether it took the letter.
    pub fn deliver(&mut self, letter: &Arc<Letter>) -> bool {
        let accepted =
            if let Some(MindHost::Active(host)) = &mut self.host { host.actor.tell(letter.clone()) } else { true };
        self.run(None, |npc| npc.receive(letter));
        accepted
    }

    /// Has the NPC answer a threat at once. Returns whether it took the threat, which a dormant one doesn't.
    pub fn threaten(&mut self, threat: Threat) -> bool {
        let accepted = if let Some(MindHost::Active(host)) = &mut self.host { host.actor.tell(threat) } else { false };
        self.run(None, |_| {});
        accepted
    }

    pub fn copy(&mut self, spare: Option<MindCheckpoint>) -> Result<MindCheckpoint> {
        if let Some(NpcResponse::Shared(mind)) = self.ask(NpcRequest::Share(spare.map(|spare| spare.mind))) {
            return Ok(MindCheckpoint { id: self.id, due: self.due, mind });
        }
        let name = LaneContext::with(|context| context.world.name_or_id(self.id));
        Err(Error::Save(format!("`{name}` can't be saved: its actor has ended")))
    }

    /// Has the actor take on the mind in the copy, which may be another NPC's. Its running actions aren't stopped.
    pub fn restore(&mut self, copy: &MindCheckpoint) {
        self.id = copy.id;
        self.due = copy.due;
        self.poll(Some(NpcRequest::Restore(copy.mind.clone())));
    }

    /// Ends the actor without stopping any action or ending any order.
    pub fn abandon(mut self) {
        self.poll(Some(NpcRequest::Abandon));
        self.stop();
    }

    /// Ends the actor, which stops the NPC's actions.
    pub fn stop(mut self) {
        self.end();
    }

    fn end(&mut self) {
        if let Some(MindHost::Active(host)) = &self.host {
            host.actor.kill();
        }
        self.run(None, NpcActor::stop);
    }
}
