//! An NPC's memories, in words.

use greenroom_mind::{Memory, MemoryKind, View};
use greenroom_world::{BodyKind, EntityId, Snapshot, facts};

/// More would only lengthen a prompt.
const MAX_MEMORIES: usize = 8;

/// Oldest first. Of the world it reads only the NPC's own health, and the names of those it remembers.
pub(crate) fn knowledge(npc: EntityId, view: &View, speaker: Option<EntityId>, world: &Snapshot) -> Vec<String> {
    let name = |id: Option<EntityId>| match id.and_then(|id| world.body(id)) {
        Some(body) if Some(body.id) == speaker => "the stranger who is talking to you".to_owned(),
        Some(body) if body.kind == BodyKind::Player => "a stranger".to_owned(),
        Some(body) => world.name_or_id(body.id).replace(['_', '-'], " "),
        None => "someone".to_owned(),
    };
    let sentence = |memory: &Memory| match (&memory.kind, name(memory.subject)) {
        (MemoryKind::Sensed(kind), who) if *kind == "damage" => format!("You were hurt by {who}."),
        // A noise doesn't say who made it.
        (MemoryKind::Sensed(kind), _) => format!("You noticed a {}.", kind.replace('_', " ")),
        (MemoryKind::Told, who) => format!("A neighbour warned you of {who}."),
        (MemoryKind::Threatened, who) => format!("You were threatened by {who}."),
        (_, who) => format!("You saw {who}."),
    };
    // Those who only passed by are the first to be left out.
    let mut memories: Vec<&Memory> = view.memories.iter().collect();
    memories.sort_by(|one, other| {
        (one.cause.is_some(), one.time)
            .partial_cmp(&(other.cause.is_some(), other.time))
            .unwrap_or(std::cmp::Ordering::Equal)
    });
    let mut kept = memories.split_off(memories.len().saturating_sub(MAX_MEMORIES));
    kept.sort_by(|one, other| one.time.total_cmp(&other.time));

    let mut sentences: Vec<String> = kept.into_iter().map(sentence).collect();
    sentences.extend((world.fact(npc, facts::HEALTH) < 1.0).then(|| "You are wounded.".to_owned()));
    sentences.dedup();
    sentences
}
