//! One NPC's place in its lane, through which the lane polls its actor.

use crate::api::{Error, Result};
use crate::scheduler::actors::{
    ActorState, LaneContext, NpcActor, NpcRequest, NpcResponse, PolledActor, Prefetch, SavedMind, SharedMind,
};
use greenroom_mind::internal::{Due, Mind};
use greenroom_world::EntityId;
use kameo::message::Message;

/// One NPC's actor, with what the lane knows of it between polls. Every method needs the lane's context to be
/// installed.
pub(super) struct Slot {
    pub id: EntityId,
    pub due: Due,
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
    pub fn start(mind: Mind) -> Self {
        Self::resume(&MindCheckpoint { id: mind.id(), due: mind.due(), mind: SharedMind::new(mind) })
    }

    /// Starts an actor that goes on from a copy of a mind.
    pub fn resume(copy: &MindCheckpoint) -> Self {
        let actor = PolledActor::new(ActorState::Npc(NpcActor::new(copy.mind.clone())));
        let mut slot = Self { id: copy.id, due: copy.due, actor, prefetch: Prefetch::default() };
        slot.poll(None);
        slot
    }

    /// Polls the actor once, with its heartbeat showing that it runs. It serves `request`, or else reads its mailbox.
    pub fn poll(&mut self, request: Option<NpcRequest>) {
        LaneContext::with(|context| {
            context.request = request;
            context.due = self.due;
            context.out.heartbeat.enter(Some(self.id));
        });
        self.actor.poll();
        LaneContext::with(|context| {
            context.out.heartbeat.leave();
            self.due = context.due;
            if let Some(prefetch) = context.prefetch.take() {
                self.prefetch = prefetch;
            }
        });
    }

    /// Starts loading into the cache what the NPC's next tick will read.
    #[inline]
    pub fn prefetch(&self) {
        self.prefetch_actor();
        self.prefetch.mind.prefetch();
    }

    /// Starts loading the actor into the cache, without its mind.
    #[inline]
    pub fn prefetch_actor(&self) {
        self.actor.prefetch(self.prefetch.actor_address);
    }

    pub fn ask(&mut self, request: NpcRequest) -> Option<NpcResponse> {
        self.poll(Some(request));
        LaneContext::with(|context| context.response.take())
    }

    /// Has the actor handle one message at once, so that its mailbox never fills. Returns whether it took the message.
    pub fn deliver<M: Send + 'static>(&mut self, message: M) -> bool
    where
        ActorState: Message<M>,
    {
        let accepted = self.actor.tell(message);
        self.poll(None);
        accepted
    }

    pub fn save(&mut self) -> Result<SavedMind> {
        match self.ask(NpcRequest::Save) {
            Some(NpcResponse::Saved(saved)) => Ok(*saved),
            other => Err(self.failure(other)),
        }
    }

    pub fn copy(&mut self, spare: Option<MindCheckpoint>) -> Result<MindCheckpoint> {
        match self.ask(NpcRequest::Share(spare.map(|spare| spare.mind))) {
            Some(NpcResponse::Shared(mind)) => Ok(MindCheckpoint { id: self.id, due: self.due, mind }),
            other => Err(self.failure(other)),
        }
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

    fn failure(&self, response: Option<NpcResponse>) -> Error {
        let cause = match response {
            Some(NpcResponse::Failed(cause)) => cause,
            _ => "its actor has ended".to_owned(),
        };
        let name = LaneContext::with(|context| context.world.name_or_id(self.id));
        Error::Save(format!("`{name}` can't be saved: {cause}"))
    }

    /// Ends the actor, which stops the NPC's actions.
    pub fn stop(mut self) {
        self.actor.kill();
        self.poll(None);
    }
}
