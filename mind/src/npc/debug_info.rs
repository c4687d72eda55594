//! Describes a mind for the inspector, without changing it.

use super::mind::Mind;
use crate::base::Entry;
use crate::deeds::{Recalled, recall_of};
use crate::perception::Memory;
use crate::protocol::{MemoryInfo, MemoryKind, NpcDebugInfo, Turn};
use crate::task::TaskOutline;
use greenroom_world::{EntityId, FactKey, Name, Snapshot};
use std::panic::{AssertUnwindSafe, catch_unwind};

impl Mind {
    /// Describes the NPC for the inspector. Returns `None` when the snapshot doesn't hold its body.
    pub fn debug_info(&self, world: &Snapshot) -> Option<NpcDebugInfo> {
        self.read_with(world, |turn| self.describe(turn))
    }

    fn describe(&self, turn: &Turn) -> NpcDebugInfo {
        let Turn { world, content, body, .. } = *turn;
        let view = self.view();
        let mut outline =
            TaskOutline { turn, state: &self.state, rows: Vec::new(), scores: Vec::new(), plan: Vec::new() };
        // Conditions and inputs may be the game's own code, and looking at a mind mustn't restart it.
        if catch_unwind(AssertUnwindSafe(|| self.arbiter.outline(&mut outline))).is_err() {
            outline.running(0, Name::literal("(the rest can't be shown: a condition, an input or a brain panics)"));
        }
        let entry = |(key, entry): (Name, Entry)| match entry {
            Entry::Value(value) => (key, value.label(world)),
            Entry::Custom(payload) => (key, payload.data().to_string()),
        };
        let facts = content.values().facts.iter().filter_map(|(name, default)| {
            let value = world.value(body.id, FactKey::new(name)).filter(|value| *value != default)?;
            Some((name.clone(), value.label(world)))
        });
        NpcDebugInfo {
            name: self.me.name.clone(),
            archetype: self.archetype.name.clone(),
            control: view.control,
            record: view.actions.last().and_then(|action| action.record),
            actions: view.actions.into_iter().map(|tracker| tracker.action).collect(),
            purpose: view.purpose,
            reflex: view.reflex,
            alarmed: view.alarmed,
            tactic: view.tactic,
            weights: view.weights,
            sight: self.archetype.settings.perception.sight.def.cones(),
            suspicions: view
                .suspicions
                .iter()
                .map(|suspicion| (world.name_or_id(suspicion.target), suspicion.level, suspicion.awareness))
                .collect(),
            memories: describe_memories(view.memories, world),
            deeds: recall_of(body.id, world, content).map(|deed| describe_deed(deed, body.id, world)).collect(),
            blackboard: view.blackboard.into_iter().map(entry).collect(),
            facts: facts.collect(),
            path: view.path,
            tree: outline.rows,
            scores: outline.scores,
            plan: outline.plan,
            alternatives: self.sampled_alternatives(turn),
            parked: view.parked,
        }
    }
}

/// Puts a deed into words, with the chain of those who told each other, as far back as they still remember.
fn describe_deed(recalled: Recalled, npc: EntityId, world: &Snapshot) -> MemoryInfo {
    let deed = &recalled.known.deed;
    let doer = deed.doer.map_or(Name::literal("someone"), |id| world.name_or_id(id));
    let victim = deed.victim.map_or(String::new(), |id| format!(" to {}", world.name_or_id(id)));
    let teller_of = |id: &EntityId| world.known_deeds(*id).iter().find(|known| known.deed.is_same(deed))?.told_by;
    let tellers = std::iter::successors(Some(npc), teller_of).skip(1).take(recalled.known.retellings.into());
    let chain: Vec<String> = tellers.map(|id| format!("from {}", world.name_or_id(id))).collect();
    let source = if recalled.known.retellings == 0 { "at first hand".to_owned() } else { chain.join(", who had it ") };
    MemoryInfo {
        what: format!("{} by {doer}{victim}, {:.1} hours ago: {source}", deed.kind, 24.0 * recalled.age),
        position: deed.place,
        time: deed.time,
        confidence: recalled.strength(),
        cause: recalled.cause(),
    }
}

/// Puts memories into words, newest first. Friends who have passed by would crowd out the rest, so only the last few of
/// those are listed, at the end.
fn describe_memories(mut memories: Vec<Memory>, world: &Snapshot) -> Vec<MemoryInfo> {
    const MAX_PASSERS_BY: usize = 3;
    memories.sort_by(|a, b| a.cause.is_none().cmp(&b.cause.is_none()).then(b.time.total_cmp(&a.time)));
    memories.truncate(memories.iter().filter(|memory| memory.cause.is_some()).count() + MAX_PASSERS_BY);
    let descriptions =
        memories.into_iter().map(|Memory { kind, subject, position, time, confidence, cause, told_by, .. }| {
            let who = subject.map_or(Name::literal("something"), |id| world.name_or_id(id));
            let what = match kind {
                MemoryKind::Seen => match told_by {
                    Some(ally) => format!("was told of {who} by {}", world.name_or_id(ally)),
                    None => format!("saw {who}"),
                },
                MemoryKind::SeenDead => format!("saw {who} dead"),
                MemoryKind::Sensed(kind) => format!("sensed {kind} from {who}"),
                MemoryKind::Told => format!("was warned of {who}"),
                MemoryKind::Threatened => format!("was threatened by {who}"),
            };
            MemoryInfo { what, position, time, confidence, cause }
        });
    descriptions.collect()
}
