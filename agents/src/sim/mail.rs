//! Carries the letters of one frame to the lanes of their addressees in the next.

use super::border::BorderTraffic;
use crate::buffers::EntityQueue;
use crate::records::AwayRecord;
use crate::scheduler::NpcScheduler;
use crate::trace::{Envelope, Tracer};
use greenroom_mind::internal::Letter;
use greenroom_mind::internal::NpcMessage;
use greenroom_mind::trace::Detail;
use greenroom_mind::{Address, Mail};
use greenroom_world::{EntityId, Name, Snapshot};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Letters to everyone near can multiply without end. Past this many copies in a frame, each further one is a single
/// dead letter.
const MAX_DELIVERIES: usize = 1 << 21;
/// How many letters are kept for an NPC that is away. With those that it took along, they fit in one frame's mailbox.
const MAX_HELD: usize = 512;

/// What the stage keeps for each NPC that has been taken out. Checkpoints share it until it changes.
pub(crate) type AwayNpcs = Arc<BTreeMap<EntityId, AwayRecord>>;

#[derive(Default)]
pub(crate) struct MailRouter {
    /// The letters that were sent in the last frame, in order of sender.
    pub in_flight: EntityQueue<Letter>,
    /// The planner's answers in this frame, which are delivered after the others.
    pub(super) paths_found: Vec<Letter>,
}

impl MailRouter {
    /// Sorts every letter into the inboxes of its addressees. Personal mail for an NPC that is away is kept for it.
    pub(super) fn route(&mut self, world: &Snapshot, npcs: &mut NpcScheduler, away: &mut AwayNpcs, tracer: &Tracer) {
        let mut deliveries = 0;
        for letter in self.in_flight.drain().chain(self.paths_found.drain(..)) {
            if let Address::Npc(to) = letter.to
                && away.get(&to).is_some_and(|away| away.mail.len() < MAX_HELD)
                && letter.message.is_personal()
            {
                Arc::make_mut(away).entry(to).and_modify(|away| away.mail.extend(letter.record()));
                continue;
            }
            if deliveries >= MAX_DELIVERIES && matches!(letter.to, Address::Within { .. }) {
                let envelope = || Envelope {
                    from: letter.from_name.clone(),
                    to: Name::literal("everyone near"),
                    kind: letter.message.kind(),
                };
                tracer.dead_letter(letter.cause, [letter.from, None], &envelope, "the frame has too much mail");
                continue;
            }
            trace_emission(&letter, tracer);
            let letter = Arc::new(letter);
            letter.for_each_addressee(world, |to| {
                if letter.message.is_personal() && away.contains_key(&to) {
                    tracer.dead_letter_to_npc(world, &letter, to, "it is away, and its mailbox is full");
                } else if let Some(inbox) = npcs.inbox_of(to) {
                    deliveries += 1;
                    inbox.letters.push((to, letter.clone()));
                } else {
                    tracer.dead_letter_to_npc(world, &letter, to, "no such NPC");
                }
            });
        }
    }

    /// Passes on the letters that are for other zones, and adds those to everyone near that have come from there.
    pub(super) fn exchange(&mut self, border: &mut BorderTraffic, is_in_other_zone: impl Fn(EntityId) -> bool) {
        let is_for_here = |letter: &Letter| !border.send_letter(letter, &is_in_other_zone);
        let letters: Vec<Letter> = self.in_flight.drain().filter(is_for_here).collect();
        self.in_flight.extend(letters.into_iter().chain(border.incoming.drain(..)));
    }

    /// Takes out the letters that are addressed to one NPC alone.
    pub(super) fn extract(&mut self, npc: EntityId) -> Vec<Letter> {
        self.in_flight.extract(npc, |letter| if let Address::Npc(to) = letter.to { Some(to) } else { None })
    }
}

/// Traces a stimulus that spreads to everyone near, such as a sound.
fn trace_emission(letter: &Letter, tracer: &Tracer) {
    if let (NpcMessage::Mail(Mail::Stimulus(stimulus)), Address::Within { centre, radius }) =
        (&letter.message, letter.to)
    {
        tracer.note(letter.cause, [None, stimulus.source], |world| Detail::Emission {
            kind: stimulus.kind.clone(),
            source: stimulus.source.or(letter.from).map(|id| world.name_or_id(id)),
            position: centre,
            radius,
        });
    }
}
