//! What the actor of a system does. The systems are the director and the purpose selectors.

use greenroom_mind::Behaviour;
use greenroom_mind::internal::{Backlog, Director, Outbox, Selector, System, SystemInput, SystemMessage};
use greenroom_world::Snapshot;
use parking_lot::Mutex;
use std::sync::Arc;

/// A system's own state.
#[derive(Clone)]
pub(crate) enum AnySystem {
    Director(Director),
    Selector(Selector),
}

/// A message to a system's actor.
pub(crate) enum SystemRequest {
    Deliver(SystemMessage),
    Tick,
    /// Have a selector work off one of its backlogs.
    Work(Backlog),
    /// Have a selector take on the content that is in the context.
    Reload,
    /// Leave a copy of the system's state in the context.
    Copy,
}

/// What a system has to do, so that one with nothing to do needn't be polled.
#[derive(Clone, Copy, Default)]
pub(crate) struct SystemStatus {
    pub wake_at: f64,
    pub has_new: bool,
    pub has_upkeep: bool,
}

/// All that passes between the scheduler and the systems. Only the thread that runs the frame takes its lock.
pub(crate) struct SystemLaneContext {
    pub world: Arc<Snapshot>,
    pub behaviour: Behaviour,
    pub out: Outbox,
    /// How much work the selector that is running may still do.
    pub budget: u32,
    /// The status of the system that was polled last.
    pub status: SystemStatus,
    /// The answer to [`SystemRequest::Copy`].
    pub copy: Option<AnySystem>,
}

/// The state of one system's actor.
pub(crate) struct SystemActor {
    pub system: AnySystem,
    pub context: Arc<Mutex<SystemLaneContext>>,
}

impl SystemLaneContext {
    pub fn new(world: Arc<Snapshot>, behaviour: Behaviour) -> Self {
        Self { world, behaviour, out: Outbox::default(), budget: 0, status: SystemStatus::default(), copy: None }
    }

    fn input(&mut self) -> SystemInput<'_> {
        SystemInput { world: &self.world, content: &self.behaviour, out: &mut self.out, budget: &mut self.budget }
    }
}

impl AnySystem {
    pub fn status(&self) -> SystemStatus {
        match self {
            Self::Director(director) => SystemStatus { wake_at: director.wake_at(), ..SystemStatus::default() },
            Self::Selector(selector) => SystemStatus {
                wake_at: selector.wake_at(),
                has_new: selector.has(Backlog::New),
                has_upkeep: selector.has(Backlog::Upkeep),
            },
        }
    }
}

impl SystemActor {
    pub(super) fn serve(&mut self, request: SystemRequest) {
        let context = &mut *self.context.lock();
        match (request, &mut self.system) {
            (SystemRequest::Deliver(message), AnySystem::Director(director)) => {
                director.receive(message, context.input())
            }
            (SystemRequest::Deliver(message), AnySystem::Selector(selector)) => {
                selector.receive(message, context.input())
            }
            (SystemRequest::Tick, AnySystem::Director(director)) => director.tick(context.input()),
            (SystemRequest::Tick, AnySystem::Selector(selector)) => selector.tick(context.input()),
            (SystemRequest::Work(backlog), AnySystem::Selector(selector)) => selector.work(backlog, context.input()),
            (SystemRequest::Reload, AnySystem::Selector(selector)) => selector.reload(&context.behaviour),
            (SystemRequest::Work(_) | SystemRequest::Reload, AnySystem::Director(_)) => {}
            (SystemRequest::Copy, system) => context.copy = Some(system.clone()),
        }
        context.status = self.system.status();
    }

    /// Tells the system that its code has panicked.
    pub(super) fn fault(&mut self, message: String) {
        let context = &mut *self.context.lock();
        match &mut self.system {
            AnySystem::Director(director) => director.fault(message, context.input()),
            AnySystem::Selector(selector) => selector.fault(message, context.input()),
        }
        context.status = self.system.status();
    }
}
