//! What an NPC knows and has been through, in sentences that a language model's prompt addresses to it.

use crate::npc::View;
use crate::perception::Memory;
use crate::protocol::{Event, MemoryKind};
use greenroom_world::{BodyKind, EntityId, Snapshot, facts};
use std::cmp::Ordering;

/// How many memories are put into words. More would only lengthen a prompt.
const MAX_MEMORIES: usize = 8;

/// An NPC's memories, oldest first, and then whether it is wounded. `speaker` is whoever is talking to it.
///
/// Of the world this reads only the NPC's own health and the names of those it remembers, so that the NPC can't give
/// away what it hasn't perceived.
pub fn knowledge(npc: EntityId, view: &View, speaker: Option<EntityId>, world: &Snapshot) -> Vec<String> {
    // Memories of those who only passed by have no cause, and are the first to be left out.
    let importance = |memory: &Memory| (memory.cause.is_some(), memory.time);
    let mut memories: Vec<&Memory> = view.memories.iter().collect();
    memories.sort_by(|one, other| importance(one).partial_cmp(&importance(other)).unwrap_or(Ordering::Equal));
    let mut kept = memories.split_off(memories.len().saturating_sub(MAX_MEMORIES));
    kept.sort_by(|one, other| one.time.total_cmp(&other.time));

    let mut sentences: Vec<String> = kept.into_iter().map(|memory| describe(memory, speaker, world)).collect();
    if world.fact(npc, facts::HEALTH) < 1.0 {
        sentences.push("You are wounded.".to_owned());
    }
    sentences.dedup();
    sentences
}

/// If an NPC could learn from an event, that NPC and a sentence that tells it what has happened.
pub fn learning_occasion(event: &Event) -> Option<(EntityId, &'static str)> {
    match *event {
        Event::Spared { npc, .. } => Some((npc, "The one who aimed at you has let you go unharmed.")),
        Event::Calmed { npc, .. } => Some((npc, "Now the danger has passed.")),
        _ => None,
    }
}

fn describe(memory: &Memory, speaker: Option<EntityId>, world: &Snapshot) -> String {
    let who = match memory.subject.and_then(|id| world.body(id)) {
        Some(body) if Some(body.id) == speaker => "the stranger who is talking to you".to_owned(),
        Some(body) if body.kind == BodyKind::Player => "a stranger".to_owned(),
        Some(body) => world.name_or_id(body.id).replace(['_', '-'], " "),
        None => "someone".to_owned(),
    };
    match &memory.kind {
        MemoryKind::Sensed(kind) if *kind == "damage" => format!("You were hurt by {who}."),
        // A noise doesn't say who made it.
        MemoryKind::Sensed(kind) => format!("You noticed a {}.", kind.replace('_', " ")),
        MemoryKind::Seen if memory.told_by.is_some() => format!("A friend called out that they had seen {who}."),
        MemoryKind::SeenDead => format!("You saw {who} lying dead."),
        MemoryKind::Told => format!("A neighbour warned you of {who}."),
        MemoryKind::Threatened => format!("You were threatened by {who}."),
        _ => format!("You saw {who}."),
    }
}
