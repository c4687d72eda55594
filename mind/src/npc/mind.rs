//! The mind that the stage gives to each NPC.

use super::arbiter::Arbiter;
use super::archetype::Archetype;
use crate::base::{LazyPart, NEVER, TIME_EPSILON};
use crate::blackboard::Blackboard;
use crate::definitions::Behaviour;
use crate::locomotion::Locomotion;
use crate::lod::UpdateSchedule;
use crate::perception::Perception;
use crate::protocol::{Event, Identity, Outbox, Outcome, Turn};
use crate::speech::Speech;
use crate::state::{Faults, NpcState, TaskState};
use greenroom_world::internal::clone_in_place;
use greenroom_world::{Body, BodyKind, EntityId, Name, Rng, Snapshot, UnknownName};
use std::fmt;
use std::sync::Arc;

/// One NPC's perception, reflexes, tactics, speech, locomotion and running task.
///
/// In each frame, give it its letters with [`receive`](Self::receive), and then [`tick`](Self::tick) it.
/// A call does nothing when the snapshot doesn't hold the NPC's body.
// The fields are kept in this order, with those that most ticks read first, for `Mind::prefetch_hints`.
#[repr(C)]
pub struct Mind {
    pub(super) content: Behaviour,
    pub(super) archetype: Arc<Archetype>,
    /// This is fixed when the NPC is spawned, whatever a reload says.
    pub(super) has_body: bool,
    pub(super) me: Identity,
    pub(super) arbiter: Arbiter,
    pub(super) state: NpcState,
}

clone_in_place!(Mind { content, archetype, has_body, me, state, arbiter });

/// A mind while it has its turn, with the world that it reads and the outbox that it writes to.
pub(super) struct ActiveMind<'a> {
    pub turn: Turn<'a>,
    pub archetype: &'a Archetype,
    pub state: &'a mut NpcState,
    pub arbiter: &'a mut Arbiter,
}

/// When a mind next has work to do. Until then, and until it gets a letter or a threat, it needn't be ticked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Due {
    /// The simulated time from which a tick has anything to do.
    pub wake_at: f64,
    /// The time from which the mind has deciding to do. A threat never changes this.
    pub think_at: f64,
    /// The time before which its detail level lets it decide nothing, whatever happens.
    pub rests_until: f64,
    /// For how many frames in a row the budget has put off its deciding.
    pub deferred: u32,
    /// Whether the NPC is dormant, and so needs no actor and no share of the budget.
    pub is_dormant: bool,
}

impl Mind {
    /// A mind for a new NPC at time `now`. Its random streams come from `seed` and its name.
    ///
    /// # Errors
    /// When the content has no such archetype.
    pub fn new(
        content: &Behaviour,
        archetype: &str,
        body: &Body,
        name: Name,
        seed: u64,
        now: f64,
    ) -> Result<Self, UnknownName> {
        let archetype = content.archetype(archetype)?.clone();
        let stream = |purpose| Rng::new(seed, &name, purpose);
        let state = NpcState {
            settings: archetype.settings.clone(),
            perception: Perception::new(now, &archetype.settings.perception.sight, stream("senses")),
            reflexes: LazyPart::new(stream("reflexes")),
            threat_response: LazyPart::new(stream("tactics")),
            speech: Speech::new(stream("voice")),
            locomotion: Locomotion::default(),
            task_state: TaskState::default(),
            blackboard: Blackboard::default(),
            home: body.position,
            next_drift: now + 1.0,
            reported_at: NEVER,
            schedule: UpdateSchedule::default(),
            rng: stream("actions"),
            faults: Faults::default(),
            is_suspended: false,
        };
        let mut mind = Self {
            content: content.clone(),
            archetype,
            has_body: body.kind != BodyKind::Controller,
            me: Identity::new(body.id, name),
            state,
            arbiter: Arbiter::default(),
        };
        mind.apply_archetype();
        Ok(mind)
    }

    /// Makes room for all that perceiving and a reflex need, so that neither allocates. A dormant NPC does without.
    pub fn reserve(&mut self) {
        if self.has_body && !self.state.locomotion.is_dormant() {
            self.state.reserve();
        }
    }

    /// The NPC's id.
    pub fn id(&self) -> EntityId {
        self.me.id
    }

    /// The NPC's name.
    pub fn name(&self) -> &Name {
        &self.me.name
    }

    /// The name of its archetype.
    pub fn archetype(&self) -> &Name {
        &self.archetype.name
    }

    /// The persona that it speaks in.
    pub fn persona(&self) -> Option<&Name> {
        self.archetype.settings.persona.as_ref().map(|persona| &persona.name)
    }

    /// When it next has work to do.
    #[inline]
    pub fn due(&self) -> Due {
        if let Some(dormant) = &self.state.locomotion.dormant {
            let is_urgent = self.state.faults.is_pending() || self.state.is_suspended;
            let wake_at = if is_urgent { NEVER } else { dormant.next_tick - TIME_EPSILON };
            return Due { wake_at, think_at: f64::INFINITY, rests_until: f64::INFINITY, deferred: 0, is_dormant: true };
        }

        let NpcState { perception, reflexes, threat_response, locomotion, task_state, faults, schedule, .. } =
            &self.state;
        let think_at = if faults.parked { f64::INFINITY } else { self.arbiter.think_at(&self.state) - TIME_EPSILON };
        let drift_at = if self.archetype.drift.is_empty() { f64::INFINITY } else { self.state.next_drift };
        let move_at = || {
            if locomotion.is_busy() || perception.is_turning() {
                schedule.stride.map_or(NEVER, |(_, next)| next)
            } else {
                f64::INFINITY
            }
        };
        let needs_every_frame = faults.is_pending()
            || self.state.is_suspended
            || task_state.talk.is_some()
            || (self.has_body && reflexes.is_busy());
        let wake_at = if faults.parked {
            f64::INFINITY
        } else if needs_every_frame {
            NEVER
        } else if self.arbiter.is_inert() {
            drift_at.min(move_at()).min(perception.wake_at()) - TIME_EPSILON
        } else if self.has_body {
            think_at
                .min(drift_at.min(move_at()).min(perception.wake_at()).min(threat_response.wake_at()) - TIME_EPSILON)
        } else {
            think_at.min(drift_at - TIME_EPSILON)
        };
        Due {
            wake_at,
            think_at,
            rests_until: schedule.next_thought - TIME_EPSILON,
            deferred: schedule.deferred,
            is_dormant: false,
        }
    }

    /// Takes on new content. If what the NPC is doing has changed, that is stopped in its next tick and it chooses afresh.
    /// An NPC whose archetype is gone keeps the old one.
    pub fn reload(&mut self, content: &Behaviour) {
        if let Ok(archetype) = content.archetype(&self.archetype.name) {
            self.archetype = archetype.clone();
        }
        self.content = content.clone();
        self.apply_archetype();
        self.reserve();
        self.arbiter.review(content, &self.archetype);
        self.arbiter.reconsider();
    }

    /// Stops the running task, for an NPC that is despawned or killed. `world` must still hold its body.
    pub fn stop(&mut self, world: &Snapshot, out: &mut Outbox) {
        // An NPC that leaves again before it has had a turn has started nothing, but its order still needs an ending.
        if self.state.is_suspended {
            if self.arbiter.has_order() {
                out.events.push(Event::OrderEnded { npc: self.me.id, outcome: Outcome::Despawned });
            }
            return;
        }
        if let Some(mut mind) = self.activate(world, out) {
            mind.state.reflexes.announce(&mut mind.turn);
            mind.end_task_safely(Outcome::Despawned);
        }
    }

    /// Hands the archetype's settings to the parts.
    pub(super) fn apply_archetype(&mut self) {
        self.state.apply_settings(&self.archetype.settings);
    }

    /// Begins a turn. `None` when the snapshot doesn't hold the NPC's body.
    #[inline]
    pub(super) fn activate<'a>(&'a mut self, world: &'a Snapshot, out: &'a mut Outbox) -> Option<ActiveMind<'a>> {
        let body = world.body(self.me.id)?;
        self.me.begin_frame(world.frame());
        let turn =
            Turn { world, content: &self.content, body, me: &mut self.me, out, dt: world.dt(), time: world.time() };
        Some(ActiveMind { turn, archetype: &self.archetype, state: &mut self.state, arbiter: &mut self.arbiter })
    }
}

impl fmt::Debug for Mind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mind")
            .field("name", &self.me.name)
            .field("archetype", &self.archetype.name)
            .finish_non_exhaustive()
    }
}
