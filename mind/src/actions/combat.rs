//! The `attack` action.

use super::arguments::check_not_negative;
use super::line_of_fire::{has_friend_between, side_step, stance_with_line};
use super::pursuit::{Pursuit, goal_for};
use super::waiting::{sleep_for, until_elapsed};
use crate::base::{AgentState, Reference, is_facing};
use crate::definitions::Behaviour;
use crate::eval::{Amount, Situation};
use crate::protocol::trace::{Blocker, BlockerKind, Detail};
use crate::protocol::{Event, Gait, Outcome, Status, Travel};
use crate::task::{Action, Context};
use greenroom_world::glam::Vec3;
use greenroom_world::{Body, BodyKind, Stance, facts};
use serde::{Deserialize, Serialize};

/// An attack with a range up to this is a blow, which an NPC that comes running deals on the move. Metres.
const MELEE_RANGE: f32 = 3.0;
/// An NPC that is faster than this is on the move. Metres a second.
const MOVING_SPEED: f32 = 0.5;
/// A target that has left the place where it was last seen by more than this is no longer struck at. Metres.
const WITHIN_SWING: f32 = 1.5;
/// On the move, a target is faced well enough within the angle of this cosine.
const SWING: f32 = 0.7;
/// Fire at a place needs this share of the way there to be clear.
const CLEAR_SHARE: f32 = 0.6;
/// How long an NPC holds its fire for a friend before the attack fails, and how often it looks again. Seconds.
const MAX_HOLD_TIME: f32 = 2.5;
const HOLD_INTERVAL: f32 = 0.1;

/// `attack`: turns to a target, strikes once, and recovers. The game deals the damage.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Attack {
    /// Whom to strike, or a place to fire at.
    target: Reference,
    /// How far the attack reaches. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    range: f32,
    /// The chance of a hit, from 0 to 1.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    accuracy: Amount,
    /// How long the NPC takes to recover after it strikes. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    seconds: f32,
    struck_at: Option<f32>,
    /// The gait at which the NPC keeps up with a target that it has caught on the move.
    #[cfg_attr(feature = "schema", schemars(skip))]
    chasing: Option<Gait>,
    #[cfg_attr(feature = "schema", schemars(skip))]
    goal: Pursuit,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            target: Reference::default(),
            range: 5.0,
            accuracy: 0.7.into(),
            seconds: 1.0,
            struck_at: None,
            chasing: None,
            goal: Pursuit::default(),
        }
    }
}

impl Attack {
    /// Keeps up with a target that was caught on the move, so that the next blow needs no new chase.
    fn keep_up(&mut self, npc: &mut Context) {
        let Some(gait) = self.chasing else { return };
        let goal = npc.situation().about(&self.target).and_then(|about| goal_for(&about, 0.7 * self.range));
        if let Some(goal) = goal {
            npc.face(Some(goal.position()));
            self.goal.keep_after(npc, goal, gait);
        }
    }

    /// How the NPC would strike now. An entity has to be alive, in range, in a clear line, and about where the NPC believes
    /// it to be.
    fn aim<'a>(&self, situation: &Situation<'a>) -> Option<Aim<'a>> {
        let about = situation.about(&self.target)?;
        let believed = about.target_spot()?;
        let me = situation.body();
        let Some(target) = about.target() else {
            // Fire at a place is meant for whoever hides there, so it may end in their cover.
            let clear_until = me.eye_in(Stance::Standing).lerp(believed.eye, CLEAR_SHARE);
            let stance = stance_with_line(situation, clear_until)
                .filter(|_| believed.feet.distance(me.position) <= self.range)?;
            return Some(Aim { target: None, feet: believed.feet, point: believed.eye, stance });
        };
        let body = situation.world().body(target).filter(|body| {
            !matches!(body.kind, BodyKind::Corpse | BodyKind::Controller)
                && body.position.distance(believed.feet) <= WITHIN_SWING
                && body.position.distance(me.position) <= self.range
        })?;
        let is_shot = body.position.distance(me.position) > MELEE_RANGE;
        let stance = stance_with_line(situation, body.eye()).filter(|stance| is_shot || *stance == Stance::Standing)?;
        Some(Aim { target: Some(body), feet: body.position, point: body.eye(), stance })
    }

    /// Steps aside while a friend is in the line of fire. Returns the action's status meanwhile.
    fn hold_fire(&self, npc: &mut Context, aim: &Aim) -> Option<Status> {
        let target = aim.target.map(|body| body.id);
        let line = [npc.body().eye_in(aim.stance), aim.point];
        if aim.feet.distance(npc.body().position) <= MELEE_RANGE || !has_friend_between(&npc.situation(), line, target)
        {
            return None;
        }
        if npc.elapsed() > MAX_HOLD_TIME {
            return Some(Status::Failed);
        }
        if npc.travel() != Travel::Moving
            && let Some(place) = side_step(&npc.situation(), aim.point, target)
        {
            npc.move_to(place, Gait::Run);
        }
        Some(sleep_for(npc, HOLD_INTERVAL))
    }

    fn strike(&self, npc: &mut Context, aim: &Aim) {
        let cause = npc.progress.scope.cause;
        let Some(target) = aim.target.map(|body| body.id) else {
            npc.turn.trace(cause, None, |names| Detail::Fired { npc: names.me(), at: aim.point });
            return npc.turn.emit(Event::Fired { npc: npc.id(), at: aim.point });
        };
        let hit = npc.rng().unit() < self.accuracy.get(&npc.situation());
        npc.turn.trace(cause, Some(target), |names| Detail::Attack { npc: names.me(), target: names.of(target), hit });
        npc.turn.emit(Event::Attack { npc: npc.id(), target, hit });
    }
}

/// What an attack is aimed at, and the stance that gives a line to it.
struct Aim<'a> {
    target: Option<&'a Body>,
    feet: Vec3,
    point: Vec3,
    stance: Stance,
}

/// Whether an NPC faces a point well enough to strike it.
fn is_aimed(body: &Body, point: Vec3) -> bool {
    let is_moving = body.velocity.length() > MOVING_SPEED;
    is_facing(body, point) || (is_moving && (point - body.position).normalize_or_zero().dot(body.facing) > SWING)
}

impl Action for Attack {
    const NAME: &str = "attack";
    const STATE: &[&str] = &["struck_at", "chasing", "goal"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        self.accuracy
            .check(content, "accuracy", [0.0, 1.0])
            .and(content.check_reference(&self.target))
            .and(check_not_negative("range", self.range))
            .and(check_not_negative("seconds", self.seconds))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        self.aim(situation).is_some()
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        if self.can_start(situation) {
            return None;
        }
        let Some(spot) = situation.spot_named(&self.target) else { return situation.missing(&self.target) };
        let me = situation.body();
        let distance = spot.feet.distance(me.position);
        let obstruction = || situation.world().terrain().sight_obstruction(me.eye(), spot.eye);
        Some(if distance > self.range {
            Blocker::new(
                BlockerKind::Target,
                format!("its target is {distance:.1} m away, and its `range` is {} m", self.range),
            )
        } else if let Some(obstruction) = obstruction() {
            Blocker::new(BlockerKind::Sight, format!("its line to the target hits {obstruction}"))
        } else {
            Blocker::new(BlockerKind::Target, "its target is dead, or isn't where it believes")
        })
    }

    fn start(&mut self, npc: &mut Context) {
        npc.declare(AgentState::Combat);
        npc.set_fact(facts::ATTACKING, true);
        let speed = npc.body().velocity.length();
        let is_moving_off = |target: &Body| target.velocity.dot(npc.body().velocity) > MOVING_SPEED * speed;
        let is_chasing = self.range <= MELEE_RANGE
            && speed > MOVING_SPEED
            && npc.state.locomotion.travel != Travel::Moving
            && self.aim(&npc.situation()).and_then(|aim| aim.target).is_some_and(is_moving_off);
        self.chasing = is_chasing.then(|| if speed > npc.speed(Gait::Walk) + 0.01 { Gait::Run } else { Gait::Walk });
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        /// A target that circles is never faced exactly, so the turn is given only this long. Seconds.
        const MAX_AIM_TIME: f32 = 0.7;
        self.keep_up(npc);
        if self.struck_at.is_none() {
            let world = npc.world();
            let Some(Aim { target, feet, point, stance }) = self.aim(&npc.situation()) else { return Status::Failed };
            let aim = Aim { target: target.and_then(|body| world.body(body.id)), feet, point, stance };
            npc.face(Some(feet));
            npc.set_stance(stance);
            if !is_aimed(npc.body(), feet) && npc.elapsed() < MAX_AIM_TIME {
                return Status::Running;
            }
            if let Some(status) = self.hold_fire(npc, &aim) {
                return status;
            }
            self.strike(npc, &aim);
        }
        let struck_at = *self.struck_at.get_or_insert(npc.elapsed());
        let status = until_elapsed(npc, struck_at + self.seconds);
        if self.chasing.is_some() {
            npc.sleep(0.0);
        }
        status
    }

    fn stop(&mut self, npc: &mut Context, _: Outcome) {
        npc.set_fact(facts::ATTACKING, false);
        npc.set_stance(Stance::Standing);
    }
}
