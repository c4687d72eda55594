//! The `attack` action.

use super::arguments::check_not_negative;
use super::pursuit::{Pursuit, goal_for};
use super::waiting::until_elapsed;
use crate::base::{AgentState, Reference, is_facing};
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::protocol::trace::Detail;
use crate::protocol::{Event, Gait, Outcome, Status, Travel};
use crate::task::{Action, Context};
use greenroom_world::glam::Vec3;
use greenroom_world::{Body, BodyKind, facts};
use serde::{Deserialize, Serialize};

/// An attack with a range up to this is a blow, which an NPC that comes running deals on the move. Metres.
const MELEE_RANGE: f32 = 3.0;
/// An NPC that is faster than this is on the move. Metres a second.
const MOVING_SPEED: f32 = 0.5;
/// A target that has left the place where it was last seen by more than this is no longer struck at. Metres.
const WITHIN_SWING: f32 = 1.5;
/// On the move, a target is faced well enough within the angle of this cosine.
const SWING: f32 = 0.7;

/// `attack`: turns to a target, strikes once, and recovers. The game deals the damage.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Attack {
    /// Whom or what to strike.
    target: Reference,
    /// How far the attack reaches. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    range: f32,
    /// The chance of a hit, from 0 to 1.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    accuracy: f32,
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
            accuracy: 0.7,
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

    /// The target, if it is alive, in range, in a clear line, and about where the NPC believes it to be.
    fn reachable_target<'a>(&self, situation: &Situation<'a>) -> Option<&'a Body> {
        let world = situation.world();
        let me = situation.body();
        let about = situation.about(&self.target)?;
        let believed = about.target_position()?;
        world.body(about.target()?).filter(|body| {
            !matches!(body.kind, BodyKind::Corpse | BodyKind::Controller)
                && body.position.distance(believed) <= WITHIN_SWING
                && body.position.distance(me.position) <= self.range
                && world.terrain().is_clear(me.eye(), body.eye())
        })
    }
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
        if !(0.0..=1.0).contains(&self.accuracy) {
            return Err(format!("`accuracy` is {}, and must be from 0 to 1", self.accuracy));
        }
        content
            .check_entity(&self.target)
            .and(check_not_negative("range", self.range))
            .and(check_not_negative("seconds", self.seconds))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        self.reachable_target(situation).is_some()
    }

    fn start(&mut self, npc: &mut Context) {
        npc.declare(AgentState::Combat);
        npc.set_fact(facts::ATTACKING, true);
        let speed = npc.body().velocity.length();
        let is_moving_off = |target: &Body| target.velocity.dot(npc.body().velocity) > MOVING_SPEED * speed;
        let is_chasing = self.range <= MELEE_RANGE
            && speed > MOVING_SPEED
            && npc.state.locomotion.travel != Travel::Moving
            && self.reachable_target(&npc.situation()).is_some_and(is_moving_off);
        self.chasing = is_chasing.then(|| if speed > npc.speed(Gait::Walk) + 0.01 { Gait::Run } else { Gait::Walk });
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        /// A target that circles is never faced exactly, so the turn is given only this long. Seconds.
        const MAX_AIM_TIME: f32 = 0.7;
        self.keep_up(npc);
        if self.struck_at.is_none() {
            let Some((target, place)) = self.reachable_target(&npc.situation()).map(|body| (body.id, body.position))
            else {
                return Status::Failed;
            };
            npc.face(Some(place));
            if !is_aimed(npc.body(), place) && npc.elapsed() < MAX_AIM_TIME {
                return Status::Running;
            }
            let hit = npc.rng().unit() < self.accuracy;
            let cause = npc.progress.scope.cause;
            npc.turn.trace(cause, Some(target), |names| Detail::Attack {
                npc: names.me(),
                target: names.of(target),
                hit,
            });
            npc.turn.emit(Event::Attack { npc: npc.id(), target, hit });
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
    }
}
