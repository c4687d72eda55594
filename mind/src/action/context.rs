use crate::mind::State;
use crate::{Address, Gait, Mail, Memory, Message, Payload, PayloadError, Stimulus, Travel};
use crate::{trace::TraceId, turn::Turn};
use greenroom_world::{Body, EntityId, FactKey, NavMesh, PathOptions, Rng, Snapshot, Value, glam::Vec3};
use serde::{Deserialize, Serialize};

/// An action's own clock, which stands still while a reflex has paused it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub started_at: f64,
    pub ticked_at: f64,
    pub wake_at: f64,
}

impl Timing {
    pub fn starting(now: f64) -> Self {
        Self { started_at: now, ticked_at: now, wake_at: now }
    }
}

/// The NPC, as an action or a message handler sees it and acts through it.
///
/// It reads the world as it was when the frame began. What it does, others see in the next frame.
pub struct Context<'a> {
    pub(crate) turn: Turn<'a>,
    pub(crate) state: &'a mut State,
    pub(crate) timing: &'a mut Timing,
    pub(crate) cause: TraceId,
}

impl<'a> Context<'a> {
    /// The NPC's id.
    pub fn id(&self) -> EntityId {
        self.turn.me.id
    }

    /// Its position, facing and size.
    pub fn body(&self) -> &'a Body {
        self.turn.body
    }

    /// Where it was spawned.
    pub fn home(&self) -> Vec3 {
        self.state.home
    }

    /// Everyone's bodies and facts, and the level.
    pub fn world(&self) -> &'a Snapshot {
        self.turn.world
    }

    /// The navmesh that fits the NPC, with the obstacles cut out.
    pub fn navmesh(&self) -> &'a NavMesh {
        self.turn.navmesh()
    }

    /// Seconds since the action started, not counting pauses.
    pub fn elapsed(&self) -> f32 {
        (self.turn.now() - self.timing.started_at) as f32
    }

    /// Seconds since the action's last tick, not counting pauses.
    pub fn dt(&self) -> f32 {
        (self.turn.now() - self.timing.ticked_at) as f32
    }

    /// Skips the action's ticks for `seconds`, or until a move ends. An idle NPC then costs nothing.
    pub fn sleep(&mut self, seconds: f32) {
        self.timing.wake_at = self.turn.now() + f64::from(seconds.max(0.0));
    }

    /// The NPC's own random stream. Any other source of chance breaks replays.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.state.rng
    }

    /// One of the NPC's facts, as a number. A flag is 1 or 0.
    pub fn fact(&self, key: FactKey) -> f32 {
        self.turn.world.fact(self.id(), key)
    }

    /// Sets one of the NPC's facts from the next frame on.
    pub fn set_fact(&mut self, key: FactKey, value: impl Into<Value>) {
        self.turn.out.facts.push((self.turn.me.id, key, value.into()));
    }

    /// What the NPC remembers.
    pub fn memories(&self) -> &[Memory] {
        &self.state.senses.memories
    }

    /// Where a frightened NPC believes its threat to be.
    pub fn threat(&self) -> Option<Vec3> {
        self.state.tactics.alarm.map(|alarm| alarm.position)
    }

    /// The nearest place that it has found to hide from that threat.
    pub fn cover(&self) -> Option<Vec3> {
        self.state.tactics.cover.spot
    }

    /// Sets off for the place on the navmesh nearest to `goal`, which must be within 2 m of it.
    /// [`travel`](Self::travel) tells how that goes.
    pub fn move_to(&mut self, goal: impl Into<Vec3>, gait: Gait) {
        self.state.legs.go(goal.into(), gait);
    }

    /// Sets which areas the NPC may enter and what they cost it. That outlasts the action.
    pub fn set_path_options(&mut self, options: PathOptions) {
        self.state.legs.set_options(options);
    }

    /// Stops walking.
    pub fn halt(&mut self) {
        self.state.legs.halt();
    }

    /// How the last move is going.
    pub fn travel(&self) -> Travel {
        self.state.legs.travel
    }

    /// Keeps facing a point, even while walking. `None` faces the way that the NPC walks.
    pub fn face(&mut self, point: Option<Vec3>) {
        self.state.legs.face(point);
    }

    /// Calls out a line with this tag, and returns how many seconds it takes.
    /// `None` while the NPC is still speaking, or when its persona has no such line.
    pub fn say(&mut self, tag: &str) -> Option<f32> {
        self.state.voice.say(&mut self.turn, tag, Some(self.cause))
    }

    /// Sends a message, which arrives in the next frame or is traced as a dead letter.
    ///
    /// # Errors
    /// When the message has no JSON form.
    pub fn tell<M: Message>(&mut self, to: impl Into<Address>, message: &M) -> Result<(), PayloadError> {
        self.turn.send(to.into(), Mail::Custom(Payload::new(M::NAME, message)?), Some(self.cause));
        Ok(())
    }

    /// Makes a sound, deals a blow or the like. It arrives in the next frame.
    pub fn stimulate(&mut self, to: impl Into<Address>, stimulus: Stimulus) {
        self.turn.send(to.into(), Mail::Stimulus(stimulus), Some(self.cause));
    }

    /// Everyone within `radius` metres of the NPC.
    pub fn within(&self, radius: f32) -> Address {
        Address::within(self.body().position, radius)
    }
}
