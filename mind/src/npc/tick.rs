//! One frame of one NPC: it perceives, reacts, decides and moves.

use super::archetype::Archetype;
use super::mind::{ActiveMind, Mind};
use crate::base::is_facing;
use crate::deeds::{gossip_with_neighbour, learn};
use crate::eval::{Situation, product};
use crate::perception::SightScale;
use crate::protocol::{Addition, Occurrence, Outbox, TalkEnding, Travel, Turn};
use crate::state::NpcState;
use crate::tactics::update_tactics;
use crate::threat_response::ThreatInputs;
use greenroom_world::{Body, BodyKind, KnownDeed, Snapshot, Wakefulness};

/// How often facts drift. Each change to a fact costs the next snapshot a copy of its page. Seconds.
const DRIFT_EVERY: f64 = 1.0;
/// How often a witness tells the selectors of an enemy that it can see. Seconds.
const REPORT_EVERY: f32 = 2.0;

impl Mind {
    /// Perceives, reacts, decides and moves.
    pub fn tick(&mut self, world: &Snapshot, out: &mut Outbox) {
        self.tick_on_budget(true, world, out);
    }

    /// Like [`tick`](Self::tick), but without `may_think` it puts off any deciding that is due.
    pub fn tick_on_budget(&mut self, may_think: bool, world: &Snapshot, out: &mut Outbox) {
        self.recover(world, out);
        let Some(mut mind) = self.activate(world, out) else { return };
        if mind.state.locomotion.is_dormant() || mind.should_be_dormant() {
            mind.tick_dormant();
        } else if !mind.state.faults.parked {
            mind.tick(may_think);
        }
    }
}

/// Lends `look` the function by which an archetype's `sight.scale` scales how fast a target is noticed.
#[inline]
pub(super) fn with_sight_scale<R>(
    archetype: &Archetype,
    threat_inputs: &dyn Fn(&Turn) -> ThreatInputs,
    look: impl FnOnce(&SightScale) -> R,
) -> R {
    let considerations = &archetype.sight_scale;
    look(&|turn: &Turn, target: &Body| {
        if considerations.is_empty() {
            return 1.0;
        }
        product(considerations, &Situation::looking_at(turn, &threat_inputs(turn), target))
    })
}

impl ActiveMind<'_> {
    #[inline]
    fn tick(&mut self, may_think: bool) {
        self.arbiter.end_if_reloaded(&mut self.turn, self.state);
        self.drift();
        if self.turn.body.kind == BodyKind::Controller {
            self.check_conversation();
            self.think(may_think);
            return;
        }
        self.perceive();
        if self.arbiter.should_be_inert(&self.turn) {
            self.lie_inert();
            return self.walk();
        }
        self.react();
        self.check_conversation();
        self.arbiter.watch(&self.turn, self.state, self.archetype);
        if self.state.reflexes.pose.is_some() {
            self.hold_pose();
        } else {
            self.think(may_think);
            if self.turn.body.waits_at_border && self.state.locomotion.is_walking() {
                self.wait_at_border();
            } else {
                self.walk();
            }
        }
    }

    /// Moves the facts that creep up or down by themselves, such as hunger. This comes before the NPC's actions, so that a
    /// fact which one of those sets in the same frame stays set.
    #[inline]
    pub(super) fn drift(&mut self) {
        let turn = &mut self.turn;
        if self.archetype.drift.is_empty() || !turn.is_past(self.state.next_drift) {
            return;
        }
        // A dormant NPC makes up for the periods in which it had no tick.
        let missed =
            if self.state.locomotion.is_dormant() { (turn.now() - self.state.next_drift).max(0.0) } else { 0.0 };
        let seconds = DRIFT_EVERY * (1.0 + (missed / DRIFT_EVERY).floor());
        self.state.next_drift = (self.state.next_drift + seconds).max(turn.now());
        for &(key, rate) in &self.archetype.drift {
            let old = turn.fact(key);
            if (rate > 0.0 && old < 1.0) || (rate < 0.0 && old > 0.0) {
                let change = Addition::Within(rate * seconds as f32, [old.min(0.0), old.max(1.0)]);
                turn.add(turn.me.id.into(), key, change, None);
            }
        }
    }

    /// Looks about if that is due, and takes in each threat that sight has made sure of or that it was startled by.
    #[inline]
    fn perceive(&mut self) {
        let is_interruptible = self.arbiter.is_interruptible();
        let NpcState { perception, threat_response, settings, .. } = &mut *self.state;
        let threat_inputs = |turn: &Turn| threat_response.threat_inputs(turn, &settings.response);
        let previous_look = with_sight_scale(self.archetype, &threat_inputs, |scale| {
            perception.update(&mut self.turn, &settings.perception, is_interruptible, scale)
        });
        self.act_on_senses(previous_look, is_interruptible);
    }

    /// Takes in threats, and gossips if the time for that has come since the `previous_look`.
    #[inline]
    pub(super) fn act_on_senses(&mut self, previous_look: Option<f64>, is_interruptible: bool) {
        while let Some(threat_event) = self.state.perception.take_threat_event() {
            self.take_in_threat(threat_event, is_interruptible);
        }
        match self.state.perception.take_startle(&self.turn) {
            Some((threat_event, true)) => self.take_in_threat(threat_event, is_interruptible),
            Some((warning, false)) => self.state.threat_response.raise(&self.turn, &warning, false),
            None => {}
        }
        if previous_look.is_some() {
            self.check_detached_purpose();
        }
        if previous_look.is_some_and(|time| self.state.settings.gossip.is_due(&self.turn, time)) && self.is_at_ease() {
            gossip_with_neighbour(&mut self.turn, &mut self.state.speech, &self.state.settings.gossip);
        }
    }

    fn is_at_ease(&self) -> bool {
        self.turn.wakefulness() == Wakefulness::Awake
            && self.state.alert_level() < 2
            && self.state.task_state.talk.is_none()
    }

    /// Goes on with a reflex, weighs the tactics, and tells allies and the selectors of an enemy in sight.
    #[inline]
    pub(super) fn react(&mut self) {
        let Self { turn, archetype, state, .. } = self;
        if state.reflexes.is_busy() {
            state.reflexes.update(turn, &state.settings.reflexes, &mut state.speech);
        }
        if state.threat_response.alarm.is_some() {
            update_tactics(turn, state, &archetype.tactics);
        }
        let settings = &state.settings.perception;
        if let Some(cause) = state.perception.share_sighting(turn, settings)
            && let Some(tag) = &settings.sharing.bark
        {
            state.speech.say(turn, tag, cause);
        }
        if let Some(kind) = &archetype.on_threat
            && let Some(enemy) = state.perception.enemy
            && enemy.visible
            && turn.has_been(REPORT_EVERY, state.reported_at)
        {
            state.reported_at = turn.now();
            let occurrence = Occurrence::new(kind).instigator(enemy.id);
            if let Some(deed) = occurrence.as_deed(turn.world, turn.content) {
                learn(turn, settings.retention.deeds, KnownDeed::witnessed(deed), enemy.cause);
            }
            turn.raise(occurrence, enemy.cause);
        }
    }

    /// One frame of an NPC that is unconscious or has been put to sleep. It drops all that it was doing.
    #[cold]
    pub(super) fn lie_inert(&mut self) {
        self.leave_conversation(TalkEnding::Busy);
        let Self { turn, state, arbiter, .. } = self;
        state.reflexes.announce(turn);
        state.reflexes.pose = None;
        state.perception.stop_reacting();
        arbiter.make_inert(turn, state);
    }

    /// Holds a reflex's pose for one frame. The clock of the NPC's tasks stands still meanwhile.
    fn hold_pose(&mut self) {
        let Some(pose) = &mut self.state.reflexes.pose else { return };
        let dt = self.turn.world.dt();
        self.state.schedule.stride = None;
        self.state.task_state.lag += f64::from(dt);
        pose.count_step(self.state.locomotion.recoil(&mut self.turn, pose.step_left(), pose.gaze));
    }

    /// Ticks the running task if that is due. Without `may_think` it only counts that as put off.
    #[inline]
    fn think(&mut self, may_think: bool) {
        let Self { turn, archetype, state, arbiter } = self;
        if !turn.is_past(arbiter.think_at(state)) {
            return;
        }
        if !may_think {
            state.schedule.deferred = state.schedule.deferred.saturating_add(1);
            turn.out.deferrals += 1;
            return;
        }
        state.schedule.record_decision(turn);
        let timer = turn.out.clock.map(|clock| (clock, clock()));
        arbiter.decide(turn, state, archetype);
        if let Some((clock, started)) = timer {
            turn.out.thinking_nanos += clock() - started;
        }
    }

    /// Follows the path and turns, if the detail level lets the NPC move in this frame.
    fn walk(&mut self) {
        let turn = &mut self.turn;
        let NpcState { perception, locomotion, task_state, schedule, .. } = &mut *self.state;
        let Some(dt) = schedule.time_to_cover(turn) else { return };
        turn.dt = dt;
        let was_moving = locomotion.travel == Travel::Moving;
        let is_occupied =
            was_moving || locomotion.is_making_room() || locomotion.focus.is_some() || !self.arbiter.is_interruptible();
        perception.curiosity.take_if(|point| is_occupied || is_facing(turn.body, *point));
        locomotion.advance(turn, perception.glance().or(perception.curiosity));
        // The game's physics runs in every frame, and would go on with a stale velocity.
        schedule.record_move(turn, locomotion.is_busy() && !turn.body.moved_by_game);
        if was_moving && locomotion.travel != Travel::Moving {
            task_state.must_wake = true;
            task_state.last_move = Some((task_state.mover, locomotion.travel));
        }
    }
}
