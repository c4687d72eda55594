//! Finds where a replay parts from its recording.
//!
//! Hashing all of the state in each frame would cost more than the frame. So each actor has a running hash of what it
//! has done, and a recording keeps two sums of those and two bits of each. The sums tell the frame, and if only one
//! actor differs they tell which. If several do, the bits give some away.

use crate::msgpack::{Structs, encode_into};
use crate::records::Checksums;
use greenroom_mind::Event;
use greenroom_mind::internal::Outbox;
use greenroom_world::{EntityId, Name, World};
use serde::Serialize;
use std::collections::VecDeque;
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Default)]
pub(crate) struct DesyncDetector {
    /// While recording, the checksums so far. While replaying, those of the frames to come.
    pub checksums: VecDeque<Checksums>,
    pub divergence: Option<Divergence>,
    is_replaying: bool,
    /// The running hashes: first one for all that is no NPC, and then one for each entity's index.
    hashes: Vec<u64>,
    /// A buffer for encoding what is hashed.
    bytes: Vec<u8>,
}

/// Where a replay first differs from its recording.
#[derive(Clone)]
pub(crate) struct Divergence {
    pub frame: u64,
    /// Who differs, once that is known.
    pub actor: Option<Name>,
}

impl DesyncDetector {
    pub fn for_replay(checksums: VecDeque<Checksums>) -> Self {
        Self { checksums, is_replaying: true, ..Self::default() }
    }

    /// Adds what is in an outbox to its actors' hashes. Call it before the outbox is emptied.
    pub fn hash_outbox(&mut self, out: &Outbox) {
        for motion in &out.motions {
            self.add(Some(motion.npc), motion);
        }
        // Lines and menus are in the player's language, which is no part of the game.
        for event in out.events.iter().filter(|event| !matches!(event, Event::Line(_) | Event::Menu(_))) {
            self.add(event.npc(), event);
        }
        for letter in &out.letters {
            if let Some(record) = letter.record() {
                self.add(letter.from, &record);
            }
        }
        for change in out.fact_changes() {
            self.add(Some(change.writer), &(change.writer, change.subject, change.key, &change.value));
        }
    }

    /// Keeps this frame's checksums, or in a replay compares them with the recorded ones.
    pub fn end_frame(&mut self, world: &World) {
        let slots = world.bodies().last().map_or(0, |body| body.id.index() + 1);
        self.hashes.resize(self.hashes.len().max(slots + 1), 0);
        let mut sums = [0u64; 2];
        let mut bits = vec![0; self.hashes.len().div_ceil(4)];
        for (at, &hash) in self.hashes.iter().enumerate() {
            sums = [sums[0].wrapping_add(hash), sums[1].wrapping_add(hash.wrapping_mul(at as u64 + 1))];
            // Each frame keeps another two bits, so that a difference which these miss shows soon.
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
        let divergence = self.divergence.get_or_insert(Divergence { frame: world.frame(), actor: None });
        if divergence.actor.is_none() {
            divergence.actor = own.differences(&recorded).find_map(name);
        }
    }

    fn add(&mut self, actor: Option<EntityId>, output: &impl Serialize) {
        let at = actor.map_or(0, |id| id.index() + 1);
        self.hashes.resize(self.hashes.len().max(at + 1), 0);
        self.bytes.clear();
        // No output holds anything that MessagePack can't encode.
        let _ = encode_into(&mut self.bytes, output, Structs::Positional);
        self.hashes[at] = xxh3_64_with_seed(&self.bytes, self.hashes[at]);
    }
}

impl Checksums {
    /// The indexes of the hashes that are sure to differ, with those of NPCs first.
    fn differences(&self, other: &Self) -> impl Iterator<Item = usize> {
        let [plain, weighted] = [0, 1].map(|sum| self.sums[sum].wrapping_sub(other.sums[sum]));
        let count = 4 * self.bits.len().min(other.bits.len());
        let sole_difference = (0..count).filter(move |&at| plain.wrapping_mul(at as u64 + 1) == weighted);
        let bits_differ =
            move |&at: &usize| at < count && (self.bits[at / 4] ^ other.bits[at / 4]) >> (at % 4 * 2) & 3 != 0;
        sole_difference.chain((1..count).chain([0]).filter(bits_differ))
    }
}
