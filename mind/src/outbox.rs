use crate::{Event, Letter, Memo, Motion, PathRequest, Reaction, Reply, trace::Record};
use crate::{action::Spares, objects::Bid};
use greenroom_world::{EntityId, FactKey, PathFinder, Subject, Value, World};

/// Where minds put all that they do. One outbox serves many minds, and its buffers are reused.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Outbox {
    /// Whether to build [`records`](Self::records).
    pub tracing: bool,
    /// New poses.
    pub motions: Vec<Motion>,
    /// News for the game. They come only during a turn, so their order is deterministic.
    pub events: Vec<Event>,
    /// Reflexes at the moment when they are chosen. Each is also an event in the NPC's next tick.
    pub reactions: Vec<Reaction>,
    /// Mail for the next frame.
    pub letters: Vec<Letter>,
    /// Mail for the selectors and the director.
    #[doc(hidden)]
    pub memos: Vec<Memo>,
    /// Answers for conversations, each with its conversation's serial.
    #[doc(hidden)]
    pub replies: Vec<(u64, Reply)>,
    /// Calls for long paths. Hand them to a [`Planner`](crate::Planner).
    pub path_requests: Vec<PathRequest>,
    /// The trace.
    pub records: Vec<Record>,
    /// How many messages minds took in.
    pub messages: u64,
    /// How many messages minds refused to send or to take in.
    pub dead_letters: u64,
    /// How many minds had deciding to do, and did it.
    pub thoughts: u32,
    /// With a clock that counts nanoseconds, thoughts are timed. That never changes what a mind does.
    #[doc(hidden)]
    pub clock: Option<fn() -> u64>,
    #[doc(hidden)]
    pub thinking_nanos: u64,
    /// How many had to put it off.
    pub deferrals: u32,
    #[doc(hidden)]
    pub beacon: std::sync::Arc<crate::Beacon>,
    /// It grows as large as the navmesh, so outboxes that take turns should pass one around.
    #[doc(hidden)]
    pub paths: Box<PathFinder>,
    pub(crate) facts: Vec<FactChange>,
    pub(crate) bids: Vec<Bid>,
    pub(crate) spares: Spares,
}

#[derive(Debug)]
pub(crate) struct FactChange {
    pub writer: EntityId,
    pub subject: Subject,
    pub key: FactKey,
    /// The new value, as far as its writer knows.
    pub value: Value,
    /// It is added at the commit, so that rivals' amounts all count.
    pub addition: Option<Addition>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Addition {
    /// An amount, and the range to keep to.
    Within(f32, [f32; 2]),
    /// As the two numbers are written, so that a purse of 1 is still worth 0.1 after nine payments of 0.1.
    Decimal(f32),
}

pub(crate) fn sum(old: f32, addition: Addition) -> Value {
    let written = |number: f32| number.to_string().parse::<f64>().unwrap_or(number.into());
    match addition {
        Addition::Within(amount, [low, high]) => (old + amount).max(low).min(high).into(),
        Addition::Decimal(amount) => ((written(old) + written(amount)) as f32).clamp(f32::MIN, f32::MAX).into(),
    }
}

impl Outbox {
    /// Each with its writer.
    #[doc(hidden)]
    pub fn fact_changes(&self) -> impl Iterator<Item = (EntityId, Subject, FactKey, &Value)> {
        // The director and conversations write under ids that no entity has.
        let of_npcs = self.facts.iter().filter(|change| change.writer.index() < u32::MAX as usize);
        of_npcs.map(|change| (change.writer, change.subject, change.key, &change.value))
    }
    /// Writes the motions, the changed facts and the claims into the world. The motions stay in the outbox.
    /// Of rival claims the first wins, so apply outboxes in id order.
    pub fn apply(&mut self, world: &mut World) {
        for motion in &self.motions {
            if let Some(body) = world.body_mut(motion.npc) {
                (body.position, body.facing, body.velocity) = (motion.position, motion.facing, motion.velocity);
            }
        }
        for FactChange { subject, key, value, addition, .. } in self.facts.drain(..) {
            world.set_fact(subject, key, addition.map_or(value, |addition| sum(world.fact(subject, key), addition)));
        }
        for Bid { npc, object, slot, takes } in self.bids.drain(..) {
            if takes { world.claim(object, slot, npc) } else { world.release(object, slot, npc) }
        }
    }
}
