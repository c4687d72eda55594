use super::held::SharedMind;
use greenroom_mind::records::MindRecord;
use greenroom_mind::{Behaviour, Due, ExactMind, Haunts, Outbox, View, portrait::Portrait};
use greenroom_world::{Name, Snapshot};
use std::{cell::RefCell, sync::Arc};

/// What a lane asks of the actor that it is about to poll. Unlike a message, it isn't boxed.
pub(super) enum Cue {
    Reload(Behaviour),
    Tick {
        may_think: bool,
    },
    Save,
    /// Give the mind to a checkpoint, and take this spare one to copy it into later.
    Share(Option<SharedMind>),
    Restore(SharedMind),
    /// Stop its actions, because it is being taken out.
    Suspend,
    /// It is about to be dropped, and is to end nothing.
    Abandon,
    View,
    Portray,
}

pub(super) enum Answer {
    Saved(Box<(Name, MindRecord, ExactMind)>),
    Shared(SharedMind),
    /// Why it can't be saved.
    Failed(String),
    View(Box<View>),
    Portrait(Box<Portrait>),
}

/// All that passes between a lane and its actors. A future can't be handed arguments when it is
/// polled, so the lane leaves its desk in a thread-local while it works.
pub(crate) struct Desk {
    pub world: Arc<Snapshot>,
    pub out: Outbox,
    pub(super) cue: Option<Cue>,
    pub(super) answer: Option<Answer>,
    pub(super) due: Due,
    /// What the actor that has just ticked will read in its next tick, and where it lies in its own future.
    pub(super) haunts: Option<(Haunts, usize)>,
    /// How many of the outbox's records have their wall-clock time.
    pub(super) stamped: usize,
    /// A threat comes between turns, when nothing that others could see may be done.
    pub(super) in_turn: bool,
}

thread_local!(static DESK: RefCell<Option<Box<Desk>>> = const { RefCell::new(None) });

impl Desk {
    pub(super) fn new(world: Arc<Snapshot>) -> Box<Self> {
        let out = Outbox::default();
        Box::new(Self {
            world,
            out,
            cue: None,
            answer: None,
            due: Due::default(),
            haunts: None,
            stamped: 0,
            in_turn: true,
        })
    }

    /// Puts a desk where this thread's actors find it, and returns the one that was there.
    pub(super) fn swap(desk: Option<Box<Self>>) -> Option<Box<Self>> {
        DESK.replace(desk)
    }

    /// Whether this thread is running a mind just now.
    pub(super) fn is_in_use() -> bool {
        DESK.try_with(|desk| desk.try_borrow_mut().is_err()).unwrap_or(true)
    }

    #[inline]
    pub fn with<R>(work: impl FnOnce(&mut Self) -> R) -> R {
        DESK.with_borrow_mut(|desk| work(desk.as_mut().expect("a lane lays out its desk before it does any work")))
    }
}
