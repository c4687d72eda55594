//! The lasting memory of deeds: learning of one, how it fades, the opinions that follow, and telling others.
//!
//! What each NPC knows is kept in the world, and only that NPC changes it. Purposes and conversations can then read it.

mod gossip;
mod knowledge;
mod wording;

pub(crate) use gossip::{Gossip, gossip_with_neighbour, news_for, tell};
pub(crate) use knowledge::{Recalled, forget_deeds, learn, opinion, recall, recall_of};
pub(crate) use wording::spoken_name;
