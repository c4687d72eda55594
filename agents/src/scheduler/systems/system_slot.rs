//! One system's place in its lane, through which the scheduler polls its actor.

use crate::scheduler::actors::{
    ActorState, AnySystem, PolledActor, SystemActor, SystemLaneContext, SystemRequest, SystemStatus,
};
use parking_lot::Mutex;
use std::sync::Arc;

pub(super) struct SystemSlot {
    /// What the system had left to do after its last request.
    pub status: SystemStatus,
    actor: PolledActor,
    context: Arc<Mutex<SystemLaneContext>>,
}

impl SystemSlot {
    pub fn new(system: AnySystem, context: &Arc<Mutex<SystemLaneContext>>) -> Self {
        let status = system.status();
        let mut actor =
            PolledActor::new(ActorState::System(Box::new(SystemActor { system, context: context.clone() })));
        actor.poll();
        Self { status, actor, context: context.clone() }
    }

    /// Has the system serve a request at once.
    pub fn send(&mut self, request: SystemRequest) {
        // If the actor ended without setting its status, its lane would otherwise wait for its work for ever.
        self.context.lock().status = SystemStatus { wake_at: f64::INFINITY, ..SystemStatus::default() };
        self.actor.tell(request);
        self.actor.poll();
        self.status = self.context.lock().status;
    }

    /// A copy of the system's state. `None` if its actor has ended.
    pub fn copy(&mut self) -> Option<AnySystem> {
        self.actor.tell(SystemRequest::Copy);
        self.actor.poll();
        self.context.lock().copy.take()
    }
}
