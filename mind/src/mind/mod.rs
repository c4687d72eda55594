//! One NPC's whole mind, and the order in which its parts run.

mod drift;
mod fault;
mod haunts;
mod inbox;
mod portray;
mod reload;
mod save;
mod travel;
mod view;

pub use fault::panic_message;
pub use haunts::Haunts;
pub use save::ExactMind;
pub use view::View;

use crate::action::{Agenda, Controller};
use crate::blackboard::Blackboard;
use crate::content::Blueprint;
use crate::legs::{Legs, is_facing};
use crate::reflex::{Fright, Reflexes};
use crate::tactics;
use crate::trace::Detail;
use crate::turn::{Identity, NEVER, SLACK, Turn};
use crate::{Behaviour, Event, Outbox, Outcome, Travel, senses::Senses, tactics::Tactics, voice::Voice};
use crate::{Occurrence, detail::Pace};
use fault::Faults;
use greenroom_world::{Body, BodyKind, EntityId, Name, Rng, Snapshot, UnknownName, glam::Vec3};
use std::{fmt, sync::Arc};

/// One NPC's senses, reflexes, tactics, voice, legs and running action.
///
/// In each frame, give it its mail with [`receive`](Self::receive), then [`tick`](Self::tick) it.
/// A call does nothing when the snapshot doesn't hold the NPC's body.
pub struct Mind {
    rules: Behaviour,
    kind: Arc<Blueprint>,
    /// It is fixed at the spawn, whatever a reload says.
    has_body: bool,
    me: Identity,
    state: State,
    controller: Controller,
}

greenroom_world::clone_in_place!(Mind { rules, kind, has_body, me, state, controller });

#[derive(Debug)]
pub(crate) struct State {
    pub senses: Senses,
    pub reflexes: Reflexes,
    pub tactics: Tactics,
    pub voice: Voice,
    pub legs: Legs,
    pub agenda: Agenda,
    pub board: Blackboard,
    pub home: Vec3,
    next_drift: f64,
    /// When it last raised its archetype's `on_threat`.
    reported_at: f64,
    pace: Pace,
    /// The stream that actions draw from.
    pub rng: Rng,
    faults: Faults,
    /// Its actions were stopped when it was taken out, and start again in its next turn.
    is_suspended: bool,
}

greenroom_world::clone_in_place!(State {
    senses,
    reflexes,
    tactics,
    voice,
    legs,
    agenda,
    board,
    home,
    next_drift,
    reported_at,
    pace,
    rng,
    faults,
    is_suspended
});

/// When a mind next has work to do. Until then, and until it gets mail or a threat, it needn't be ticked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Due {
    /// The simulated time from which a tick has anything to do.
    pub wake_at: f64,
    /// The time from which it has deciding to do. A threat never changes this.
    pub think_at: f64,
    /// The time before which its detail level lets it decide nothing, whatever happens.
    pub rests_until: f64,
    /// For how many frames in a row that has been put off.
    pub deferred: u32,
}

impl Mind {
    /// A mind for a new NPC at time `now`. Its random streams come from `seed` and its name.
    ///
    /// # Errors
    /// When the content has no such archetype.
    pub fn new(
        rules: &Behaviour,
        archetype: &str,
        body: &Body,
        name: Name,
        seed: u64,
        now: f64,
    ) -> Result<Self, UnknownName> {
        let kind = rules.blueprint(archetype)?.clone();
        let stream = |purpose| Rng::new(seed, &name, purpose);
        let state = State {
            senses: Senses::new(now, &kind.sight, stream("senses")),
            reflexes: Reflexes::new(stream("reflexes")),
            tactics: Tactics::new(stream("tactics")),
            voice: Voice::new(stream("voice")),
            legs: Legs::default(),
            agenda: Agenda::default(),
            board: Blackboard::default(),
            home: body.position,
            next_drift: now + 1.0,
            reported_at: NEVER,
            pace: Pace::default(),
            rng: stream("actions"),
            faults: Faults::default(),
            is_suspended: false,
        };
        let (has_body, me) = (body.kind != BodyKind::Controller, Identity::new(body.id, name));
        let mut mind = Self { rules: rules.clone(), kind, has_body, me, state, controller: Controller::default() };
        mind.reserve();
        Ok(mind)
    }

    /// Whose mind it is.
    pub fn id(&self) -> EntityId {
        self.me.id
    }

    /// The NPC's name.
    pub fn name(&self) -> &Name {
        &self.me.name
    }

    /// The persona that it speaks in.
    pub fn persona(&self) -> Option<&Name> {
        self.kind.persona.as_ref().map(|(name, _)| name)
    }

    /// Perceives, reacts, decides and moves.
    pub fn tick(&mut self, world: &Snapshot, out: &mut Outbox) {
        self.tick_on_budget(true, world, out);
    }

    /// Like [`tick`](Self::tick), but without `may_think` it puts off any deciding that is due.
    #[doc(hidden)]
    pub fn tick_on_budget(&mut self, may_think: bool, world: &Snapshot, out: &mut Outbox) {
        self.recover(world, out);
        self.with_turn(world, out, |turn, state, controller| {
            if state.faults.parked {
                return;
            }
            controller.end_if_reloaded(turn, state);
            state.drift(turn);
            if turn.body.kind == BodyKind::Controller {
                state.mind_the_talk(turn, controller);
                return state.think(turn, controller, may_think);
            }
            let interruptible = controller.is_interruptible();
            state.senses.update(turn, interruptible, |turn| state.tactics.mood(turn));
            while let Some(fright) = state.senses.take_fright() {
                state.frighten(turn, fright, interruptible);
            }
            state.reflexes.update(turn, &mut state.voice);
            tactics::update(turn, state);
            state.report_threat(turn);
            state.mind_the_talk(turn, controller);
            controller.watch_tactics(state);
            if let Some(pose) = &mut state.reflexes.pose {
                state.pace.stride = None;
                state.agenda.lag += f64::from(world.dt());
                state.legs.recoil(turn, pose.step(world.dt()), pose.gaze);
            } else {
                state.think(turn, controller, may_think);
                state.walk(turn, controller);
            }
        });
    }

    /// When it next has work to do.
    #[doc(hidden)]
    pub fn due(&self) -> Due {
        let State { senses, reflexes, tactics, legs, faults, pace, .. } = &self.state;
        let think_at = if faults.parked { f64::INFINITY } else { self.state.think_at(&self.controller) - SLACK };
        let drift = if self.kind.drift.is_empty() { f64::INFINITY } else { self.state.next_drift };
        let stride = if legs.is_busy() || senses.is_turning() {
            pace.stride.map_or(NEVER, |(_, next)| next)
        } else {
            f64::INFINITY
        };
        let wake_at = if faults.parked {
            f64::INFINITY
        } else if faults.is_pending()
            || self.state.is_suspended
            || self.state.agenda.talk.is_some()
            || (self.has_body && reflexes.is_busy())
        {
            NEVER
        } else if self.has_body {
            think_at.min(drift.min(stride).min(senses.wake_at()).min(tactics.wake_at()) - SLACK)
        } else {
            think_at.min(drift - SLACK)
        };
        Due { wake_at, think_at, rests_until: pace.next_thought - SLACK, deferred: pace.deferred }
    }

    /// Stops the running action, for an NPC that is leaving. `world` must still hold its body.
    pub fn stop(&mut self, world: &Snapshot, out: &mut Outbox) {
        // One that leaves again before it has had a turn has started nothing, but its order still needs an ending.
        if self.state.is_suspended {
            let ending = Event::OrderEnded { npc: self.me.id, outcome: Outcome::Despawned };
            return out.events.extend(self.controller.has_order().then_some(ending));
        }
        self.with_turn(world, out, |turn, state, controller| {
            state.reflexes.announce(turn);
            fault::contain(turn, |turn| controller.end(turn, state, Outcome::Despawned));
        });
    }

    fn reserve(&mut self) {
        if self.has_body {
            self.state.senses.reserve(&self.kind.sight, &self.kind.retention);
        }
    }

    #[inline]
    fn with_turn(
        &mut self,
        world: &Snapshot,
        out: &mut Outbox,
        act: impl FnOnce(&mut Turn, &mut State, &mut Controller),
    ) {
        if let Some(body) = world.body(self.me.id) {
            self.me.enter(world.frame());
            let mut turn =
                Turn { world, rules: &self.rules, kind: &self.kind, body, me: &mut self.me, out, dt: world.dt() };
            act(&mut turn, &mut self.state, &mut self.controller);
        }
    }
}

impl State {
    /// Takes in a threat of any source. This may run between turns, so it changes only the NPC's own state.
    fn frighten(&mut self, turn: &mut Turn, fright: Fright, may_react: bool) {
        let distance_m = turn.body.eye().distance(fright.position);
        let cause = turn.note(fright.cause, fright.by, |names| Detail::ThreatEvent {
            npc: names.me(),
            source: fright.source,
            by: fright.by.map(|by| names.of(by)),
            distance_m,
        });
        let fright = Fright { cause: Some(cause), ..fright };
        self.agenda.talk.iter_mut().for_each(|talk| talk.threat = Some(cause));
        self.senses.register(turn, &fright);
        self.tactics.raise(turn, &fright, true);
        if may_react && self.reflexes.is_ready(turn) {
            let weights = tactics::weigh(turn, self);
            self.reflexes.react(turn, &fright, weights);
        }
    }

    #[inline]
    fn think_at(&self, controller: &Controller) -> f64 {
        controller.wake_at(self).max(self.pace.next_thought)
    }

    #[inline]
    fn think(&mut self, turn: &mut Turn, controller: &mut Controller, may_think: bool) {
        if !turn.is_past(self.think_at(controller)) {
            return;
        }
        if may_think {
            self.pace.has_thought(turn);
            let timer = turn.out.clock.map(|clock| (clock, clock()));
            controller.decide(turn, self);
            if let Some((clock, started)) = timer {
                turn.out.thinking_nanos += clock() - started;
            }
        } else {
            self.pace.deferred = self.pace.deferred.saturating_add(1);
            turn.out.deferrals += 1;
        }
    }

    /// A witness keeps the selectors told of an enemy that it can see.
    #[inline]
    fn report_threat(&mut self, turn: &mut Turn) {
        /// Seconds.
        const EVERY: f32 = 2.0;
        if let Some((kind, enemy)) = turn.kind.on_threat.as_ref().zip(self.senses.enemy)
            && enemy.visible
            && turn.has_been(EVERY, self.reported_at)
        {
            self.reported_at = turn.now();
            turn.raise(Occurrence::new(kind).instigator(enemy.id), enemy.cause);
        }
    }

    fn walk(&mut self, turn: &mut Turn, controller: &Controller) {
        let Some(dt) = self.pace.time_to_cover(turn) else { return };
        turn.dt = dt;
        let was_moving = self.legs.travel == Travel::Moving;
        let occupied = was_moving || self.legs.focus.is_some() || !controller.is_interruptible();
        self.senses.curiosity.take_if(|point| occupied || is_facing(turn.body, *point));
        self.legs.advance(turn, self.senses.glance().or(self.senses.curiosity));
        self.pace.has_moved(turn, self.legs.is_busy());
        if was_moving && self.legs.travel != Travel::Moving {
            (self.agenda.stirred, self.agenda.last_move) = (true, Some((self.agenda.mover, self.legs.travel)));
        }
    }
}

impl fmt::Debug for Mind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mind").field("name", &self.me.name).field("archetype", &self.kind.name).finish_non_exhaustive()
    }
}
