//! What passes between a lane and the NPC actor that it is polling.

use super::cow_mind::SharedMind;
use greenroom_mind::internal::NpcDebugInfo;
use greenroom_mind::internal::{Due, Heartbeat, Outbox, PrefetchHints};
use greenroom_mind::{Behaviour, View};
use greenroom_world::{Snapshot, glam::Vec3};
use std::cell::RefCell;
use std::sync::Arc;

/// What a lane asks of the actor that it is about to poll. Unlike a kameo message, a request isn't boxed.
pub(crate) enum NpcRequest {
    Reload(Behaviour),
    Tick {
        may_think: bool,
    },
    /// Share the mind with a checkpoint or a save, and keep this spare mind to copy it into later.
    Share(Option<SharedMind>),
    Restore(SharedMind),
    /// Stop the NPC's actions, because it is being taken out.
    Suspend {
        keeps_purpose: bool,
    },
    /// Forget the NPC's actions and its order, so that ending the actor stops none of them.
    Abandon,
    /// Hand over the mind, which goes on without this actor.
    Release,
    /// Say where a dormant NPC is by now.
    Locate,
    View,
    DebugInfo,
}

/// An actor's answer to a request.
pub(crate) enum NpcResponse {
    Shared(SharedMind),
    Position(Vec3),
    View(Box<View>),
    DebugInfo(Box<NpcDebugInfo>),
}

/// The memory that an NPC's next tick will read.
#[derive(Default)]
pub(crate) struct Prefetch {
    pub mind: PrefetchHints,
    /// The address of the actor, which lies inside its own future.
    pub actor_address: usize,
}

/// All that passes between a lane and its actors. A future can't be handed arguments when it is polled, so the lane
/// installs its context in a thread-local while it works.
pub(crate) struct LaneContext {
    pub world: Arc<Snapshot>,
    pub out: Outbox,
    pub request: Option<NpcRequest>,
    pub response: Option<NpcResponse>,
    /// When the actor that is being polled next has work to do.
    pub due: Due,
    /// The hints that the actor which has just ticked leaves for its next tick.
    pub prefetch: Option<Prefetch>,
    /// How many of the outbox's records have their wall-clock time.
    pub stamped: usize,
    /// False while a threat is answered. That happens between turns, when nothing that others could see may be done.
    pub in_turn: bool,
}

thread_local!(static INSTALLED: RefCell<Option<Box<LaneContext>>> = const { RefCell::new(None) });

impl LaneContext {
    pub fn new(world: Arc<Snapshot>, heartbeat: Arc<Heartbeat>) -> Box<Self> {
        let mut out = Outbox::default();
        out.heartbeat = heartbeat;
        let due = Due::default();
        Box::new(Self { world, out, request: None, response: None, due, prefetch: None, stamped: 0, in_turn: true })
    }

    /// Puts a context where this thread's actors find it, and returns the one that was there.
    pub fn install(context: Option<Box<Self>>) -> Option<Box<Self>> {
        INSTALLED.replace(context)
    }

    /// Whether this thread can't run a mind now, because it is inside one already, or is ending.
    pub fn is_unavailable() -> bool {
        INSTALLED.try_with(|context| context.try_borrow_mut().is_err()).unwrap_or(true)
    }

    /// Works on the context that is installed.
    #[inline]
    pub fn with<R>(work: impl FnOnce(&mut Self) -> R) -> R {
        INSTALLED
            .with_borrow_mut(|context| work(context.as_mut().expect("a lane installs its context before any work")))
    }
}
