//! A mind's portrait. Taking one changes nothing.

use super::Mind;
use crate::portrait::{Portrait, Recollection, Sketch};
use crate::{Entry, Memory, MemoryKind, Outbox, turn::Turn};
use greenroom_world::{FactKey, Name, Snapshot};
use std::panic::{AssertUnwindSafe, catch_unwind};

impl Mind {
    /// `None` when the snapshot doesn't hold the NPC's body.
    #[doc(hidden)]
    pub fn portray(&self, world: &Snapshot) -> Option<Portrait> {
        let (view, body, rules) = (self.view(), world.body(self.me.id)?, &self.rules);
        let (me, out) = (&mut self.me.clone(), &mut Outbox::default());
        let turn = &Turn { world, rules, kind: &self.kind, body, me, out, dt: 0.0 };
        let mut sketch = Sketch { turn, state: &self.state, rows: Vec::new(), scores: Vec::new() };
        // Conditions and inputs may be the game's own code, and looking at a mind mustn't restart it.
        if catch_unwind(AssertUnwindSafe(|| self.controller.outline(&mut sketch))).is_err() {
            sketch.running(0, Name::literal("(the rest can't be shown: a condition or an input panics)"));
        }
        let entry = |(key, entry): (Name, Entry)| match entry {
            Entry::Value(value) => (key, value.label(world)),
            Entry::Custom(payload) => (key, payload.data().to_string()),
        };
        let facts = rules.registry().facts.iter().filter_map(|(name, default)| {
            let value = world.value(body.id, FactKey::new(name)).filter(|value| *value != default)?;
            Some((name.clone(), value.label(world)))
        });
        Some(Portrait {
            name: self.me.name.clone(),
            archetype: self.kind.name.clone(),
            control: view.control,
            record: view.actions.last().and_then(|action| action.record),
            actions: view.actions.into_iter().map(|tracker| tracker.action).collect(),
            purpose: view.purpose,
            reflex: view.reflex,
            alarmed: view.alarmed,
            tactic: view.tactic,
            weights: view.weights,
            sight: self.kind.sight.def.cones(),
            suspicions: view
                .suspicions
                .iter()
                .map(|it| (world.name_or_id(it.target), it.level, it.awareness))
                .collect(),
            memories: recollect(view.memories, world),
            blackboard: view.blackboard.into_iter().map(entry).collect(),
            facts: facts.collect(),
            path: view.path,
            tree: sketch.rows,
            scores: sketch.scores,
            parked: view.parked,
        })
    }
}

/// Newest first. Friends who have passed by would crowd out the rest, so only the last few are there.
fn recollect(mut memories: Vec<Memory>, world: &Snapshot) -> Vec<Recollection> {
    const PASSERS_BY: usize = 3;
    memories.sort_by(|a, b| a.cause.is_none().cmp(&b.cause.is_none()).then(b.time.total_cmp(&a.time)));
    memories.truncate(memories.iter().filter(|it| it.cause.is_some()).count() + PASSERS_BY);
    let recollections = memories.into_iter().map(|Memory { kind, subject, position, time, confidence, cause }| {
        let who = subject.map_or(Name::literal("something"), |id| world.name_or_id(id));
        let what = match kind {
            MemoryKind::Seen => format!("saw {who}"),
            MemoryKind::SeenDead => format!("saw {who} dead"),
            MemoryKind::Sensed(kind) => format!("sensed {kind} from {who}"),
            MemoryKind::Told => format!("was warned of {who}"),
            MemoryKind::Threatened => format!("was threatened by {who}"),
        };
        Recollection { what, position, time, confidence, cause }
    });
    recollections.collect()
}
