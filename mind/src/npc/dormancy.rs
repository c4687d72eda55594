//! A mind that is far from every player, or whose time is being skipped.
//!
//! It runs the same tasks as ever, but only when a timer or a letter calls for that. It perceives nothing, and a walk is a
//! route with a time of arrival.

use super::mind::{ActiveMind, Mind};
use crate::base::{NEVER, TIME_EPSILON, next_shared_beat};
use crate::definitions::Behaviour;
use crate::lod::UpdateSchedule;
use crate::protocol::trace::Detail;
use crate::protocol::{Event, TalkEnding, Travel, Turn};
use crate::state::NpcState;
use greenroom_world::glam::Vec3;
use greenroom_world::{Body, BodyKind, Snapshot, facts};

/// A dormant NPC has a tick at most this often, unless a letter calls for one. Seconds.
const TICK_EVERY: u32 = 1;
/// The most timers that one tick catches up with.
const MAX_STEPS: usize = 12;
/// A timer that is older than this counts as that old. Seconds.
const MAX_DELAY: f64 = 2.0;
/// The time from one step to the next, where an active NPC would go on in the next frame. Seconds.
const FRAME: f64 = 1.0 / 60.0;

/// Whether an NPC has to be dormant whatever it is doing.
#[inline]
fn must_be_dormant(body: &Body, world: &Snapshot) -> bool {
    world.is_skipping() || world.terrain().is_unloaded(body.position)
}

/// Whether an NPC is so far away that it is dormant unless its mind needs to be active.
#[inline]
fn is_far(body: &Body, content: &Behaviour) -> bool {
    body.detail > 0 && !body.moved_by_game && content.detail().level(body.detail).dormant
}

/// Whether an NPC could become dormant in its next tick, as far as that can be told without its mind.
/// The content is asked for only if that depends on it.
pub fn may_become_dormant(body: &Body, world: &Snapshot, content: impl FnOnce() -> Behaviour) -> bool {
    must_be_dormant(body, world) || (body.detail > 0 && is_far(body, &content()))
}

impl Mind {
    /// Has a mind that hasn't had a turn yet begin as dormant at time `now`, so that it never needs an actor. Returns whether
    /// it can.
    pub fn start_dormant(&mut self, body: &Body, now: f64) -> bool {
        let can_be = body.kind == BodyKind::Npc && !self.state.is_suspended && self.state.locomotion.link().is_none();
        if can_be && !self.state.locomotion.is_dormant() {
            self.state.locomotion.start_dormant(body, now, next_shared_beat(now, TICK_EVERY, self.me.id));
        }
        can_be
    }

    /// Where a dormant NPC has got to along its route, which may be farther than its body shows.
    pub fn dormant_position(&self, world: &Snapshot) -> Option<Vec3> {
        self.state.locomotion.dormant.as_ref()?.position_now(world, world.body(self.me.id)?)
    }
}

impl ActiveMind<'_> {
    /// Whether the NPC has to be dormant, or is far away and has nothing to be active for.
    #[inline]
    pub(super) fn should_be_dormant(&self) -> bool {
        let Turn { world, body, content, .. } = self.turn;
        body.kind == BodyKind::Npc
            && ((is_far(body, content) && !self.needs_to_be_active()) || must_be_dormant(body, world))
            && !self.state.faults.parked
    }

    /// Whether the NPC is in the middle of something that takes its senses or the game's help.
    fn needs_to_be_active(&self) -> bool {
        let NpcState { perception, reflexes, threat_response, locomotion, task_state, .. } = &*self.state;
        let turn = &self.turn;
        // An action may have set this just now, and the stage reads it only of active NPCs.
        let has_nearer_level = || {
            let level = turn.fact(facts::DETAIL_OVERRIDE);
            level >= 0.0 && !turn.content.detail().level(level as u8).dormant
        };
        threat_response.alarm.is_some()
            || perception.enemy.is_some()
            || perception.is_startled()
            || reflexes.is_busy()
            || task_state.talk.is_some()
            || locomotion.link().is_some()
            || turn.body.waits_at_border
            || locomotion.dangers.current(turn.now()).next().is_some()
            || (turn.body.has_override && has_nearer_level())
    }

    /// One tick of an NPC that is dormant, or is about to be.
    pub(super) fn tick_dormant(&mut self) {
        if !self.state.locomotion.is_dormant() {
            self.deactivate();
        }
        if !self.should_be_dormant() && self.at_present_place(|mind| !mind.should_be_dormant()) {
            return self.reactivate();
        }

        // Each timer that has run out since the last tick gets a step at its own time. Otherwise every wait and walk would
        // be rounded up, and a dormant NPC would get less done than an active one.
        let now = self.turn.world.time();
        let mut time = self.next_step().unwrap_or(now);
        for _ in 0..MAX_STEPS {
            self.turn.time = time.max(now - MAX_DELAY);
            self.at_present_place(|mind| mind.live_dormant());
            match self.next_step() {
                Some(next) if self.turn.time < now => time = next,
                _ => break,
            }
        }
        self.turn.time = now;
        if let Some(dormant) = &mut self.state.locomotion.dormant {
            dormant.next_tick = f64::INFINITY;
        }
        self.set_timer(false);
    }

    /// Has a dormant NPC read a letter. If that gives it something to decide, it has a tick in this frame.
    pub(super) fn receive_dormant(&mut self, read: impl FnOnce(&mut ActiveMind)) {
        // The first decisions of a crowd that has just been spawned keep to their beats, which spreads them over a second.
        let is_new = self.state.task_state.serial == 0 && self.arbiter.is_unsettled();
        self.at_present_place(read);
        let has_started = self.state.task_state.serial != 0;
        self.set_timer((has_started || !is_new) && self.turn.is_past(self.arbiter.think_at(self.state)));
    }

    /// The time of the NPC's next step, if that is due by the snapshot's time.
    fn next_step(&self) -> Option<f64> {
        let dormant = self.state.locomotion.dormant.as_ref()?;
        let now = self.turn.world.time();
        match self.arbiter.think_at(self.state).min(dormant.arrival()) {
            NEVER => Some(now.min(dormant.time + FRAME)),
            // A task that wants a tick in every frame gets one that covers all the time since its last.
            due if due <= dormant.time + TIME_EPSILON => Some(now),
            due if due <= now + TIME_EPSILON => Some(now.min(due)),
            _ => None,
        }
    }

    /// Takes the NPC along its route up to the turn's time, and has it do some `work` there.
    fn at_present_place<R>(&mut self, work: impl FnOnce(&mut ActiveMind) -> R) -> R {
        let body = self.travel_until_now();
        let turn = Turn { body: &body, ..self.turn.reborrow() };
        let mut mind = ActiveMind { turn, archetype: self.archetype, state: self.state, arbiter: self.arbiter };
        mind.drift();
        let result = work(&mut mind);

        // This plans any move that the work has begun.
        self.travel_until_now();
        self.state.locomotion.report_dormant_pose(&mut self.turn);
        result
    }

    /// Returns the NPC's body as it is by now.
    fn travel_until_now(&mut self) -> Body {
        let NpcState { locomotion, task_state, .. } = &mut *self.state;
        let was_moving = locomotion.travel == Travel::Moving;
        let body = locomotion.advance_dormant(&mut self.turn);
        if was_moving && locomotion.travel != Travel::Moving {
            task_state.must_wake = true;
            task_state.last_move = Some((task_state.mover, locomotion.travel));
        }
        body
    }

    fn live_dormant(&mut self) {
        self.arbiter.end_if_reloaded(&mut self.turn, self.state);
        self.leave_conversation(TalkEnding::Busy);
        let previous_check = self.state.perception.update_dormant(&self.turn, &self.state.settings.perception);
        self.act_on_senses(Some(previous_check), false);
        if self.arbiter.should_be_inert(&self.turn) {
            return self.lie_inert();
        }

        self.react();
        if self.state.reflexes.pose.is_some() {
            self.state.reflexes.pose = None;
        }
        self.arbiter.watch(&self.turn, self.state, self.archetype);
        if self.turn.is_past(self.arbiter.think_at(self.state)) {
            self.arbiter.decide(&mut self.turn, self.state, self.archetype);
        }
    }

    /// Brings the next tick forward to the first of the NPC's timers, or to this frame if it `needs_tick` or is to become active.
    fn set_timer(&mut self, needs_tick: bool) {
        let needs_tick = needs_tick || !self.should_be_dormant();
        let think_at = self.arbiter.think_at(self.state);
        let NpcState { perception, threat_response, locomotion, .. } = &mut *self.state;
        let Some(dormant) = &mut locomotion.dormant else { return };
        let first = think_at.min(perception.wake_at()).min(threat_response.wake_at()).min(dormant.wake_at());
        let first = first.max(self.turn.now() + 3.0 * TIME_EPSILON);
        let next_tick = match self.turn.world.is_skipping() {
            _ if needs_tick => NEVER,
            // The frames of a skip round the time up by themselves.
            true => first,
            false => next_shared_beat(first, TICK_EVERY, self.turn.me.id),
        };
        dormant.next_tick = dormant.next_tick.min(next_tick);
    }

    fn deactivate(&mut self) {
        let Self { turn, state, .. } = self;
        state.locomotion.deactivate(turn);
        state.perception.stop_reacting();
        state.shrink();
        state.perception.restart_looks(turn, 0.0);
        state.schedule = UpdateSchedule::default();
        state.task_state.must_wake = true;
        turn.out.deactivated.push(turn.me.id);
        turn.trace(None, None, |names| Detail::Dormancy { npc: names.me(), dormant: true });
        turn.emit(Event::Deactivated { npc: turn.me.id });
    }

    /// The NPC goes on as an active one in the next frame, when its body is where its route has led.
    fn reactivate(&mut self) {
        let Self { turn, state, .. } = self;
        state.locomotion.reactivate();
        state.reserve();
        state.perception.restart_looks(turn, state.settings.perception.sight.def.rate.recip());
        state.task_state.must_wake = true;
        turn.out.activated.push(turn.me.id);
        turn.trace(None, None, |names| Detail::Dormancy { npc: names.me(), dormant: false });
    }
}
