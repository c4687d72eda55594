//! The doors that an NPC has found locked and the links that the game has refused it, which its paths then avoid.

use super::link_traversal::may_unlock;
use crate::protocol::Turn;
use crate::records::BarredRecord;
use greenroom_world::{DoorState, LinkCosts, Name};
use thin_vec::ThinVec;

/// How long an NPC remembers. Seconds.
const MEMORY: f64 = 120.0;
/// With no other way, a later move tries a link again once this long has passed. Seconds.
const RETRY_AFTER: f64 = 3.0;
/// The most that it remembers. Past that it forgets the oldest.
const MAX_BARRED: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Barred(pub ThinVec<BarredRecord>);

impl Barred {
    pub fn add(&mut self, link: Name, now: f64) {
        self.0.retain(|old| old.link != link);
        if self.0.len() >= MAX_BARRED {
            self.0.remove(0);
        }
        self.0.push(BarredRecord { link, at: now, is_from_this_move: true });
    }

    pub fn begin_move(&mut self) {
        for barred in &mut self.0 {
            barred.is_from_this_move = false;
        }
    }

    /// Forgets what earlier moves have found, for a move that has no other way. Returns whether there was any.
    pub fn try_again(&mut self, now: f64) -> bool {
        let count = self.0.len();
        self.0.retain(|barred| barred.is_from_this_move || now - barred.at < RETRY_AFTER);
        self.0.len() < count
    }

    /// Keeps a search off them, but for those that are forgotten by now, and doors that the NPC has since got the key to.
    pub fn apply(&mut self, turn: &Turn, costs: &mut LinkCosts) {
        let has_key = |name: &Name| {
            turn.world
                .terrain()
                .door(name)
                .is_some_and(|door| door.state == DoorState::Locked && may_unlock(turn, door))
        };
        self.0.retain(|it| turn.now() - it.at < RETRY_AFTER || (turn.now() - it.at < MEMORY && !has_key(&it.link)));
        for barred in &self.0 {
            costs.bar(&barred.link);
        }
    }
}
