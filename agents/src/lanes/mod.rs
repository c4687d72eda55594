//! NPC actors, polled by hand.
//!
//! A tokio task and a `Tick` message for each NPC cost eight or nine times a plain loop. So a
//! *lane*, a block of neighbouring ids that any thread may claim, polls its actors' futures itself.
//! Only the lane writes to their mailboxes, and it polls straight afterwards, so nothing needs
//! waking. For the same reason an actor's `ActorRef` never leaves its slot, and its handlers never await.

mod actor;
mod crew;
mod desk;
mod door;
mod held;
mod lane;
mod life;
mod persist;
mod slot;
mod slots;

pub(crate) use crew::Crew;
pub(crate) use desk::Desk;
pub(crate) use door::{Door, Knock};
pub(crate) use lane::{Change, Lane, Post};
pub(crate) use life::{Life, text_of};
pub(crate) use slot::{MindCopy, SavedMind};

/// Small enough that two hundred NPCs keep four threads busy, and one bit for each fits a `u64`.
pub(crate) const LANE_SIZE: usize = 64;
