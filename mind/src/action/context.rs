use super::Progress;
use crate::{
    Address, AgentState, Gait, Key, Mail, Memory, Message, Payload, PayloadError, Situation, Stimulus, Storable, Travel,
};
use crate::{mind::State, turn::Turn};
use greenroom_world::{
    Body, BodyKind, EntityId, FactKey, NavMesh, PathOptions, Rng, Snapshot, Subject, Value, glam::Vec3,
};

/// The NPC, as an action or a message handler sees it and acts through it.
///
/// It reads the world as it was when the frame began. What it does, others see in the next frame.
pub struct Context<'a> {
    pub(crate) turn: Turn<'a>,
    pub(crate) state: &'a mut State,
    pub(crate) progress: &'a mut Progress,
}

impl std::fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Context").field("npc", &self.id()).finish_non_exhaustive()
    }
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
        (self.now() - self.progress.started_at) as f32
    }

    /// Seconds since the action's last tick, not counting pauses.
    pub fn dt(&self) -> f32 {
        (self.now() - self.progress.ticked_at) as f32
    }

    /// Skips the action's ticks for `seconds`. An idle NPC then costs nothing. Any move's end or finished
    /// ticket wakes all of an NPC's actions early, so keep time by [`elapsed`](Self::elapsed).
    pub fn sleep(&mut self, seconds: f32) {
        self.progress.wake_at = self.now() + f64::from(seconds.max(0.0));
    }

    /// The NPC's own random stream. Any other source of chance breaks replays.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.state.rng
    }

    /// One of the NPC's facts, as a number. A flag is 1 or 0.
    pub fn fact(&self, key: FactKey) -> f32 {
        self.turn.fact(key)
    }

    /// Sets one of the NPC's facts. It reads the new value at once, and others do from the next frame on.
    pub fn set_fact(&mut self, key: FactKey, value: impl Into<Value>) {
        self.set_fact_of(self.id(), key, value);
    }

    /// Sets anyone's fact, or the world's, likewise. Of rivals in one frame, the highest id wins.
    /// A value that isn't finite, or isn't of the fact's kind, is ignored.
    pub fn set_fact_of(&mut self, subject: impl Into<Subject>, key: FactKey, value: impl Into<Value>) {
        self.turn.set_fact(subject.into(), key, value.into());
    }

    /// One of the NPC's blackboard entries. The standard ones are in [`keys`](crate::keys).
    pub fn get<T: Storable>(&self, key: Key<T>) -> Option<T> {
        self.situation().get(key)
    }

    /// Sets a blackboard entry at once. `None` or NaN clears it. A value with no JSON form is a [fault](crate::Event::Fault).
    pub fn set<T: Storable>(&mut self, key: Key<T>, value: impl Into<Option<T>>) {
        match value.into().map_or(Ok(None), T::into_entry) {
            Ok(entry) => self.state.board.set(&greenroom_world::Name::literal(key.name()), entry),
            Err(error) => self.state.fault(format!("the blackboard's `{}` can't be set: {error}", key.name())),
        }
    }

    /// The NPC and the action's target, as a condition would see them. It resolves [`Reference`](crate::Reference)s.
    pub fn situation(&self) -> Situation<'_> {
        Situation::new(&self.turn, self.state, Some(&self.progress.scope))
    }

    /// Says what the NPC is about until the action stops. What it perceives may still outrank that.
    pub fn declare(&mut self, state: AgentState) {
        if self.progress.serial != 0 && state != AgentState::Dead {
            self.state.agenda.stances.retain(|(task, _)| *task != self.progress.serial);
            self.state.agenda.stances.push((self.progress.serial, state));
        }
    }

    /// What the NPC remembers.
    pub fn memories(&self) -> &[Memory] {
        &self.state.senses.memories
    }

    /// Where a frightened NPC believes its threat's eyes to be, and otherwise its enemy's.
    pub fn threat(&self) -> Option<Vec3> {
        self.situation().threat().map(|spot| spot.eye)
    }

    /// Sets off for the place on the navmesh nearest to `goal`, which must be within 2 m of it.
    /// [`travel`](Self::travel) tells how that goes. It takes the legs from any other action that has them.
    pub fn move_to(&mut self, goal: impl Into<Vec3>, gait: Gait) {
        if self.take_legs() {
            self.state.legs.go(goal.into(), gait);
        }
    }

    /// Walks at a velocity, such as a [`steering`](greenroom_world::steering) function gives, and no faster than it runs.
    /// It goes round others and along walls, and stops after a second unless this is called again. Metres a second.
    pub fn steer(&mut self, velocity: impl Into<Vec3>) {
        let (mesh, velocity) = (self.navmesh(), velocity.into().with_y(0.0).clamp_length_max(self.speed(Gait::Run)));
        let start = mesh.nearest(self.body().position, 2.0).filter(|_| velocity.length() > 0.01);
        match start {
            Some(start) if self.take_legs() => self.state.legs.steer(mesh, start, velocity),
            _ => self.halt(),
        }
    }

    /// How fast the NPC goes on dry ground, with its `speed_scale`. Metres a second.
    pub fn speed(&self, gait: Gait) -> f32 {
        self.turn.speed(gait)
    }

    /// Sets which areas the NPC may enter and what they cost it. That outlasts the action.
    pub fn set_path_options(&mut self, options: PathOptions) {
        self.state.legs.set_options(options);
    }

    /// Calls off the action's own move. In a message handler, any move.
    pub fn halt(&mut self) {
        if self.has(self.state.agenda.mover) {
            self.state.agenda.stirred |= self.state.legs.travel == Travel::Moving;
            self.state.legs.halt();
        }
    }

    /// How the action's last move is going. It is `Idle` once another action has taken the legs.
    pub fn travel(&self) -> Travel {
        let ended = self.state.agenda.last_move.filter(|(task, _)| *task == self.progress.serial);
        if self.has(self.state.agenda.mover) {
            self.state.legs.travel
        } else {
            ended.map_or(Travel::Idle, |(_, how)| how)
        }
    }

    /// Keeps facing a point, even while walking. `None` faces the way that the NPC walks.
    pub fn face(&mut self, point: Option<Vec3>) {
        if point.is_some() || self.has(self.state.agenda.facer) {
            self.state.agenda.facer = self.progress.serial;
            self.state.legs.face(point);
        }
    }

    /// Calls out a line with this tag, and returns how many seconds it takes.
    /// `None` while the NPC is still speaking, or when its persona has no such line.
    pub fn say(&mut self, tag: &str) -> Option<f32> {
        self.state.voice.say(&mut self.turn, tag, self.progress.scope.cause)
    }

    /// Sends a message, which arrives in the next frame or is traced as a dead letter.
    ///
    /// # Errors
    /// When the message has no JSON form.
    pub fn tell<M: Message>(&mut self, to: impl Into<Address>, message: &M) -> Result<(), PayloadError> {
        self.turn.send(to.into(), Mail::Custom(Payload::new(M::NAME, message)?), self.progress.scope.cause);
        Ok(())
    }

    /// Makes a sound, deals a blow or the like. It arrives in the next frame.
    pub fn stimulate(&mut self, to: impl Into<Address>, stimulus: Stimulus) {
        self.turn.send(to.into(), Mail::Stimulus(stimulus), self.progress.scope.cause);
    }

    /// Everyone within `radius` metres of the NPC.
    pub fn within(&self, radius: f32) -> Address {
        Address::within(self.body().position, radius)
    }

    #[inline]
    pub(crate) fn now(&self) -> f64 {
        self.state.agenda.now(&self.turn)
    }

    /// When conditions that are being watched are next worth checking: at the next look, when the NPC is awake anyway.
    #[inline]
    pub(crate) fn next_check(&self) -> f64 {
        self.state.senses.next_look(&self.turn) - self.state.agenda.lag
    }

    /// Gives up all that the action held.
    pub(super) fn let_go(&mut self) {
        let (serial, State { agenda, legs, .. }) = (self.progress.serial, &mut *self.state);
        if agenda.mover == serial {
            agenda.stirred |= legs.travel == Travel::Moving;
            legs.halt();
        }
        if agenda.facer == serial {
            legs.face(None);
        }
        agenda.stances.retain(|(task, _)| *task != serial);
        agenda.claims.release(&mut self.turn, serial);
    }

    /// `false` for a controller, which has none.
    fn take_legs(&mut self) -> bool {
        let has_legs = self.body().kind != BodyKind::Controller;
        if has_legs {
            self.state.agenda.mover = self.progress.serial;
            self.state.agenda.last_move.take_if(|(task, _)| *task == self.progress.serial);
        }
        has_legs
    }

    /// A message handler is nobody's rival.
    fn has(&self, holder: u32) -> bool {
        holder == self.progress.serial || holder == 0 || self.progress.serial == 0
    }
}
