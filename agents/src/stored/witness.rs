//! Finding where a replay parts from its recording.
//!
//! Hashing all of the state in each frame would cost more than the frame. So each actor has a running hash of what it
//! has done, and a recording keeps two sums of those and two bits of each. The sums tell the frame, and if only one
//! actor differs they tell which. If several do, the bits give some away.

use crate::records::Checksums;
use greenroom_mind::{Event, Outbox};
use greenroom_world::{EntityId, Name, World};
use serde::Serialize;
use std::collections::VecDeque;
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Default)]
pub(crate) struct Witness {
    /// While recording, those so far. While replaying, those to come.
    pub checksums: VecDeque<Checksums>,
    /// The first frame that differs, and who, once that is known.
    pub divergence: Option<(u64, Option<Name>)>,
    is_replaying: bool,
    /// First for all that is no NPC, and then for each slot.
    hashes: Vec<u64>,
    bytes: Vec<u8>,
}

impl Witness {
    pub fn of_replay(checksums: VecDeque<Checksums>) -> Self {
        Self { checksums, is_replaying: true, ..Self::default() }
    }

    /// Before the outbox is emptied.
    pub fn see(&mut self, out: &Outbox) {
        out.motions.iter().for_each(|motion| self.add(Some(motion.npc), motion));
        // Their words are in the player's language, which is no part of the game.
        let events = out.events.iter().filter(|event| !matches!(event, Event::Line(_) | Event::Menu(_)));
        events.for_each(|event| self.add(event.npc(), event));
        out.letters.iter().for_each(|letter| self.add(letter.from, letter));
        out.fact_changes().for_each(|change| self.add(Some(change.0), &change));
    }

    pub fn end_frame(&mut self, world: &World) {
        let slots = world.bodies().last().map_or(0, |body| body.id.index() + 1);
        self.hashes.resize(self.hashes.len().max(slots + 1), 0);
        let (mut sums, mut bits) = ([0u64; 2], vec![0; self.hashes.len().div_ceil(4)]);
        for (at, &hash) in self.hashes.iter().enumerate() {
            sums = [sums[0].wrapping_add(hash), sums[1].wrapping_add(hash.wrapping_mul(at as u64 + 1))];
            // Two others in each frame, so that a difference which they miss now shows soon.
            bits[at / 4] |= (hash.rotate_right(2 * world.frame() as u32 % 64) as u8 & 3) << (at % 4 * 2);
        }
        let own = Checksums { sums, bits };
        if !self.is_replaying {
            return self.checksums.push_back(own);
        }
        let Some(recorded) = self.checksums.pop_front().filter(|recorded| recorded.sums != sums) else { return };
        let name = |at: usize| match at.checked_sub(1) {
            Some(slot) => world.bodies().find(|body| body.id.index() == slot).map(|body| world.name_or_id(body.id)),
            None => Some(Name::literal("a selector or the director")),
        };
        let (_, culprit) = self.divergence.get_or_insert((world.frame(), None));
        if culprit.is_none() {
            *culprit = own.differences(&recorded).find_map(name);
        }
    }

    fn add(&mut self, actor: Option<EntityId>, deed: &impl Serialize) {
        let at = actor.map_or(0, |id| id.index() + 1);
        self.hashes.resize(self.hashes.len().max(at + 1), 0);
        self.bytes.clear();
        // None of these holds anything that MessagePack can't.
        let _ = rmp_serde::encode::write(&mut self.bytes, deed);
        self.hashes[at] = xxh3_64_with_seed(&self.bytes, self.hashes[at]);
    }
}

impl Checksums {
    /// Actors that are sure to differ, with NPCs first.
    fn differences(&self, other: &Self) -> impl Iterator<Item = usize> {
        let [plain, weighted] = [0, 1].map(|sum| self.sums[sum].wrapping_sub(other.sums[sum]));
        let count = 4 * self.bits.len().min(other.bits.len());
        let only = (0..count).filter(move |&at| plain.wrapping_mul(at as u64 + 1) == weighted);
        only.chain(
            (1..count)
                .chain([0])
                .filter(move |at| at < &count && (self.bits[at / 4] ^ other.bits[at / 4]) >> (at % 4 * 2) & 3 != 0),
        )
    }
}
