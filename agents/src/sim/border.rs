//! What a frame has for other zones, and the mail to everyone near that has come from them.
//!
//! None of it is part of the stage's state. What goes out is an output, as an event is, and what comes in is delivered in the same step.

use crate::api::{FactRecord, TransferContent};
use greenroom_mind::internal::{Addition, FactChange, Letter, NpcMessage, Outbox};
use greenroom_mind::{Address, Mail};
use greenroom_world::internal::WorldInternals;
use greenroom_world::{EntityId, FactKey, Name, Subject, Value, World};
use std::collections::BTreeSet;

/// No more than this waits for a zone that has stopped collecting it.
const MAX_OUTGOING: usize = 1 << 16;

#[derive(Default)]
pub(crate) struct BorderTraffic {
    /// `None` unless a zone is running this stage, and collects it after each frame.
    pub outgoing: Option<Vec<TransferContent>>,
    /// They are kept apart from the other letters, so that they aren't sent back.
    pub(super) incoming: Vec<Letter>,
    /// The smart objects of which NPCs may hold slots, so that the zone finds the claims without looking at every object.
    pub claimed: BTreeSet<EntityId>,
}

/// A change to a fact, which may be for another zone.
pub(super) struct FactWrite<'a> {
    pub subject: Subject,
    pub key: FactKey,
    pub value: &'a Value,
    pub addition: Option<Addition>,
}

impl BorderTraffic {
    pub(super) fn send(&mut self, content: impl FnOnce() -> Option<TransferContent>) {
        if let Some(outgoing) = self.outgoing.as_mut().filter(|outgoing| outgoing.len() < MAX_OUTGOING) {
            outgoing.extend(content());
        }
    }

    /// Sends on a change to a fact, if it is of an entity that is away.
    pub(super) fn send_fact(&mut self, write: FactWrite, by: impl FnOnce() -> Name, world: &World) {
        let FactWrite { subject, key, value, addition } = write;
        let (of, towards) = match subject {
            Subject::Entity(of) => (of, None),
            Subject::Pair(of, towards) => (of, Some(towards)),
            _ => return,
        };
        let record = || FactRecord { by: by(), of, towards, key, value: value.clone(), addition };
        self.send(|| world.is_away(of).then(|| TransferContent::Fact(Box::new(record()))));
    }

    /// Sends on what NPCs have changed in the facts of other zones' entities, and notes what they claim.
    pub(super) fn note_outbox(&mut self, out: &Outbox, world: &World) {
        if self.outgoing.is_none() {
            return;
        }
        for &FactChange { writer, subject, key, ref value, addition, .. } in out.fact_changes() {
            if subject != Subject::Entity(writer) {
                self.send_fact(FactWrite { subject, key, value, addition }, || world.name_or_id(writer), world);
            }
        }
        self.claimed.extend(out.wanted_objects());
    }

    /// Sends on a letter that may be for another zone. Returns whether it is for nobody here.
    pub(super) fn send_letter(&mut self, letter: &Letter, is_in_other_zone: impl Fn(EntityId) -> bool) -> bool {
        let is_for_other_zone =
            matches!(letter.to, Address::Npc(to) if is_in_other_zone(to)) && can_cross(&letter.message);
        if is_for_other_zone || matches!(letter.to, Address::Within { .. }) {
            self.send(|| letter.record().map(Box::new).map(TransferContent::Letter));
        }
        is_for_other_zone
    }
}

/// Whether a message means anything in another zone. Tickets, links, purposes, talks and paths belong to one stage.
pub(super) fn can_cross(message: &NpcMessage) -> bool {
    !matches!(
        message,
        NpcMessage::Mail(Mail::Finish { .. } | Mail::LinkFinished | Mail::LinkRefused)
            | NpcMessage::StartPurpose(_)
            | NpcMessage::RenewPurpose(_)
            | NpcMessage::EndPurpose(_)
            | NpcMessage::Talk { .. }
            | NpcMessage::Path(_)
    )
}
