//! The outbox, which collects what actors do in a frame until the frame commits.

use super::changes::{Addition, ChangedFact, ClaimChange, FactChange};
use super::dialogue_message::DialogueReply;
use super::event::Event;
use super::letter::Letter;
use super::motion::Motion;
use super::path::PathRequest;
use super::reaction::Reaction;
use super::system_message::SystemMessage;
use super::trace::Record;
use crate::base::{BoxPools, Heartbeat, TraceId};
use greenroom_world::glam::Vec3Swizzles;
use greenroom_world::internal::{LinkUse, WorldInternals};
use greenroom_world::{EntityId, KnownDeed, PathFinder, Stance, World};
use std::cell::RefCell;
use std::sync::Arc;

/// Where minds put all that they do. One outbox serves many minds, and its buffers are reused.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Outbox {
    /// Whether to build [`records`](Self::records).
    pub tracing: bool,
    /// The new poses of the NPCs that have moved or turned.
    pub motions: Vec<Motion>,
    /// Events for the game. They come only during a turn, so their order is deterministic.
    pub events: Vec<Event>,
    /// Reflexes at the moment when they are chosen. Each is also an event in the NPC's next tick.
    pub reactions: Vec<Reaction>,
    /// Mail for the next frame.
    pub letters: Vec<Letter>,
    /// Messages for the selectors and the director.
    pub system_messages: Vec<SystemMessage>,
    /// Answers for conversations, each with its conversation's serial number.
    pub replies: Vec<(u64, DialogueReply)>,
    /// Requests for long paths, to be handed to a [`Planner`](crate::internal::Planner).
    pub path_requests: Vec<PathRequest>,
    /// The NPCs that have become active. The stage finds each a place where nobody else stands.
    pub activated: Vec<EntityId>,
    /// Trace records, if `tracing` is on.
    pub records: Vec<Record>,
    /// The changes to facts that [`apply`](Self::apply) has made and that are to be traced, if `tracing` is on.
    pub changed_facts: Vec<ChangedFact>,
    /// How many messages minds took in.
    pub messages: u64,
    /// How many messages minds refused to send or to take in.
    pub dead_letters: u64,
    /// How many minds had deciding to do, and did it.
    pub thoughts: u32,
    /// A clock that counts nanoseconds, with which to time decisions. That never changes what a mind does.
    pub clock: Option<fn() -> u64>,
    /// The time that minds have spent deciding, if there is a `clock`. Nanoseconds.
    pub thinking_nanos: u64,
    /// How many minds had deciding to do, and had to put it off.
    pub deferrals: u32,
    /// Shows the watchdog whose code is running.
    pub heartbeat: Arc<Heartbeat>,
    /// Scratch space for path searches. It grows as large as the navmesh, so outboxes that take turns should pass one
    /// around.
    pub paths: RefCell<Box<PathFinder>>,
    /// How many units of planning the minds have done in this frame.
    pub(crate) planning_work: usize,
    pub(crate) facts: Vec<FactChange>,
    /// All the deeds that an NPC knows of, for each time that one has learnt or forgotten something.
    pub(crate) deeds: Vec<(EntityId, Arc<[KnownDeed]>)>,
    pub(crate) claims: Vec<ClaimChange>,
    pub(crate) deactivated: Vec<EntityId>,
    pub(crate) stances: Vec<(EntityId, Stance)>,
    /// What NPCs say of their use of links, where that has changed.
    pub(crate) link_uses: Vec<(EntityId, Option<LinkUse>)>,
    pub(crate) pools: BoxPools,
}

impl Outbox {
    /// The facts that NPCs have written.
    pub fn fact_changes(&self) -> impl Iterator<Item = &FactChange> {
        // The director and conversations write under ids that no entity has.
        self.facts.iter().filter(|change| change.writer.index() < u32::MAX as usize)
    }

    /// The smart objects of which NPCs ask for slots.
    pub fn wanted_objects(&self) -> impl Iterator<Item = EntityId> {
        self.claims.iter().flat_map(ClaimChange::wanted_slots).map(|(object, _)| *object)
    }

    /// Frees the buffers of an outbox that has been emptied, and won't be used for a while.
    pub fn free_buffers(&mut self) {
        self.motions = Vec::new();
        self.events = Vec::new();
        self.letters = Vec::new();
        self.records = Vec::new();
        self.facts = Vec::new();
        self.claims = Vec::new();
        self.system_messages = Vec::new();
        self.pools = BoxPools::default();
    }

    /// Writes the motions, the changed facts and deeds, the claims and the places in queues into the world. The motions stay in the outbox.
    /// Of rival claims the first wins, so apply outboxes in id order.
    pub fn apply(&mut self, world: &mut World) {
        for motion in &self.motions {
            if let Some(body) = world.body_mut(motion.npc) {
                body.position = motion.position;
                body.facing = motion.facing;
                body.velocity = motion.velocity;
                body.desired_velocity = motion.desired_velocity.xz();
                body.is_making_room = motion.is_making_room;
            }
        }
        for FactChange { writer, subject, key, value, addition, cause } in self.facts.drain(..) {
            if let Some(Addition::Within(amount @ ..0.0, _)) = addition {
                world.reservations_mut().spend(writer, subject, key, -amount);
            }
            let value = match addition {
                Some(addition) => addition.apply_to(world.fact(subject, key)),
                None => value,
            };
            if self.tracing && cause.is_some() && world.value(subject, key) != Some(&value) {
                let by = TraceId::system_name(writer).unwrap_or_else(|| world.name_or_id(writer));
                self.changed_facts.push(ChangedFact { by, subject, key, value: value.clone(), cause });
            }
            world.set_fact(subject, key, value);
        }
        for (npc, deeds) in self.deeds.drain(..) {
            world.set_known_deeds(npc, deeds);
        }
        for (npc, stance) in self.stances.drain(..) {
            if let Some(body) = world.body_mut(npc).filter(|body| body.kind.has_mind()) {
                body.stance = stance;
            }
        }
        for npc in self.deactivated.drain(..) {
            world.set_dormant(npc, true);
        }
        for &npc in &self.activated {
            world.set_dormant(npc, false);
        }

        for change in self.claims.drain(..) {
            change.apply(world);
        }
        self.planning_work = 0;
        for (npc, usage) in self.link_uses.drain(..) {
            world.traffic_mut().set(npc, usage);
        }
    }
}
