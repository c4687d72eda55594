//! The interface through which actions and message handlers read the world and act on their NPC.

use crate::base::{AgentState, Key, Payload, PayloadError, Storable};
use crate::deeds::learn;
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::locomotion::Goal;
use crate::objects::{Claim, ClaimSet, SetStatus};
use crate::perception::Memory;
use crate::protocol::trace::Detail;
use crate::protocol::{
    Address, Control, Event, Gait, Letter, Mail, Message, Occurrence, Query, Stimulus, Travel, Turn,
};
use crate::state::{NpcState, Progress};
use greenroom_world::glam::Vec3;
use greenroom_world::{
    Body, BodyKind, Destination, EntityId, FactKey, KnownDeed, NavMesh, PathOptions, Rng, Snapshot, Stance, Subject,
    Value,
};

/// The NPC, as an action or a message handler sees it and acts through it.
///
/// It reads the world as it was when the frame began. What it does, others see in the next frame.
pub struct Context<'a> {
    pub(crate) turn: Turn<'a>,
    pub(crate) state: &'a mut NpcState,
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

    /// The NPC's position, facing and size.
    pub fn body(&self) -> &'a Body {
        self.turn.body
    }

    /// Where the NPC was spawned.
    pub fn home(&self) -> Vec3 {
        self.state.home
    }

    /// Everyone's bodies and facts, and the level.
    pub fn world(&self) -> &'a Snapshot {
        self.turn.world
    }

    /// The content that the NPC runs on.
    pub fn content(&self) -> &'a Behaviour {
        self.turn.content
    }

    /// The navmesh that fits the NPC, with the obstacles cut out.
    pub fn navmesh(&self) -> &'a NavMesh {
        self.turn.navmesh()
    }

    /// Whether the NPC is far from every player, or time is being skipped. It then perceives nothing, avoids nobody, and its
    /// actions tick when their timers run out, and otherwise about once a second.
    #[inline]
    pub fn is_dormant(&self) -> bool {
        self.state.locomotion.is_dormant()
    }

    /// Seconds since the action started, not counting pauses.
    #[inline]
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

    /// Sets a fact of any entity or of the world. If several NPCs set it in one frame, the one with the highest id wins.
    /// A value that isn't finite, or isn't of the fact's kind, is ignored.
    pub fn set_fact_of(&mut self, subject: impl Into<Subject>, key: FactKey, value: impl Into<Value>) {
        let subject = subject.into();
        self.turn.set_fact(subject, key, value.into(), self.progress.scope.cause);
        self.note_own_change(subject, key);
    }

    /// Has the NPC believe the value that it has just given to another entity's fact, even if it can't see them.
    pub(crate) fn note_own_change(&mut self, subject: Subject, key: FactKey) {
        if let Subject::Entity(other) = subject
            && other != self.id()
            && let Some(value) = self.turn.value(subject, key)
        {
            self.state.perception.memories.note_fact(other, key, value);
        }
    }

    /// One of the NPC's blackboard entries. The standard ones are in [`keys`](crate::keys).
    pub fn get<T: Storable>(&self, key: Key<T>) -> Option<T> {
        self.situation().get(key)
    }

    /// Sets a blackboard entry at once. `None` or NaN clears it. A value with no JSON form is a [fault](crate::Event::Fault).
    pub fn set<T: Storable>(&mut self, key: Key<T>, value: impl Into<Option<T>>) {
        match value.into().map_or(Ok(None), T::into_entry) {
            Ok(entry) => self.state.blackboard.set(&greenroom_world::Name::literal(key.name()), entry),
            Err(error) => self.state.fault(format!("the blackboard's `{}` can't be set: {error}", key.name())),
        }
    }

    /// The NPC and the action's target, as a condition would see them. It resolves [`Reference`](crate::Reference)s.
    pub fn situation(&self) -> Situation<'_> {
        Situation::new(&self.turn, self.state, Some(&self.progress.scope))
    }

    /// Declares the NPC's state, such as patrolling, until the action stops. What the NPC perceives may still outrank that.
    pub fn declare(&mut self, state: AgentState) {
        if self.progress.serial != 0 && state != AgentState::Dead {
            self.state.task_state.declared_states.retain(|(task, _)| *task != self.progress.serial);
            self.state.task_state.declared_states.push((self.progress.serial, state));
        }
    }

    /// What the NPC remembers.
    pub fn memories(&self) -> &[Memory] {
        &self.state.perception.memories
    }

    /// Where a frightened NPC believes its threat's eyes to be, and otherwise its enemy's.
    pub fn threat(&self) -> Option<Vec3> {
        self.situation().threat().map(|spot| spot.eye)
    }

    /// Sets off for `goal`. If that can't be stood on, the NPC goes to the nearest place, by walking, from which it is in
    /// reach. There must be ground within 2 m of it.
    /// [`travel`](Self::travel) tells how that goes. It takes over the NPC's locomotion from any other action.
    pub fn move_to(&mut self, goal: impl Into<Vec3>, gait: Gait) {
        self.move_within(goal, 0.0, gait);
    }

    /// As [`move_to`](Self::move_to), but arrives as soon as `goal` [is in reach](Self::is_within) within `reach` metres.
    pub fn move_within(&mut self, goal: impl Into<Vec3>, reach: f32, gait: Gait) {
        self.go(
            Goal { destination: Destination::new(goal.into(), reach.clamp(0.0, 1e6).max(0.0)), ..Goal::default() },
            gait,
        );
    }

    /// Whether a place is within `reach` metres of the NPC as seen from above, on its storey, and on its side of every
    /// wall and obstacle.
    pub fn is_within(&self, place: impl Into<Vec3>, reach: f32) -> bool {
        self.is_in_reach(&Destination::new(place.into(), reach))
    }

    /// Keeps the action's move to a speed below its gait's, until the action next gives a goal. Metres a second.
    pub fn limit_speed(&mut self, speed: f32) {
        if speed >= 0.0 && self.may_control(self.state.task_state.mover) {
            self.state.locomotion.limit_speed(speed.min(f32::MAX));
        }
    }

    /// Walks at a velocity, such as a [`steering`](greenroom_world::steering) function gives, and no faster than it runs.
    /// It goes round others and along walls, and stops after a second unless this is called again.
    /// The velocity is in metres a second.
    pub fn steer(&mut self, velocity: impl Into<Vec3>) {
        let mesh = self.navmesh();
        let velocity = velocity.into().with_y(0.0).clamp_length_max(self.speed(Gait::Run));
        let start = mesh.nearest(self.body().position, 2.0).filter(|_| velocity.length() > 0.01);
        match start {
            Some(start) if self.acquire_locomotion() => self.state.locomotion.steer(mesh, start, velocity),
            _ => self.halt(),
        }
    }

    /// How fast the NPC goes on dry ground, with its `speed_scale`. Metres a second.
    pub fn speed(&self, gait: Gait) -> f32 {
        self.state.locomotion.movement.speed(&self.turn, gait)
    }

    /// Sets which areas the NPC may enter and what they cost it. That outlasts the action.
    pub fn set_path_options(&mut self, options: PathOptions) {
        self.state.locomotion.set_options(options);
    }

    /// Cancels the action's own move. In a message handler, it cancels any move.
    pub fn halt(&mut self) {
        if self.may_control(self.state.task_state.mover) {
            self.state.task_state.must_wake |= self.state.locomotion.travel == Travel::Moving;
            self.state.locomotion.halt();
        }
    }

    /// How the action's last move is going. It is `Idle` once another action has taken over the NPC's locomotion.
    pub fn travel(&self) -> Travel {
        let ended = self.state.task_state.last_move.filter(|(task, _)| *task == self.progress.serial);
        if self.may_control(self.state.task_state.mover) {
            self.state.locomotion.travel
        } else {
            ended.map_or(Travel::Idle, |(_, travel)| travel)
        }
    }

    /// Keeps facing a point, even while walking. `None` faces the way that the NPC walks.
    pub fn face(&mut self, point: Option<Vec3>) {
        if point.is_some() || self.may_control(self.state.task_state.facer) {
            self.state.task_state.facer = self.progress.serial;
            self.state.locomotion.face(point);
        }
    }

    /// Calls out a line with this tag, and returns how many seconds it takes.
    /// `None` while the NPC is still speaking, or when its persona has no such line.
    pub fn say(&mut self, tag: &str) -> Option<f32> {
        self.state.speech.say(&mut self.turn, tag, self.progress.scope.cause)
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

    /// Claims the nearest free slot of a smart object that can be walked to, or says how the claim stands.
    /// The slot is the action's until it stops. A message handler can't claim one.
    pub fn claim(&mut self, object: EntityId) -> Claim {
        self.state.task_state.claims.claim(&mut self.turn, self.progress.serial, object)
    }

    /// Claims the set that `wanted` gives, or says how this action's claim to one stands. After a lost race it asks anew.
    pub(crate) fn claim_all(&mut self, wanted: impl FnOnce(&Situation) -> Option<ClaimSet>) -> SetStatus {
        let task = self.progress.serial;
        match self.state.task_state.claims.status_of_set(&self.turn, task) {
            Some(SetStatus::Refused) => self.release_claims(),
            Some(status) => return status,
            None => {}
        }
        match wanted(&self.situation()) {
            Some(set) if set.is_empty() => SetStatus::Held,
            Some(set) => {
                self.state.task_state.claims.ask_for_all(&mut self.turn, task, set);
                SetStatus::Pending
            }
            None => SetStatus::Refused,
        }
    }

    /// Has the NPC stand, crouch or lean until the stance is set again. An action that does so should stand up in its `stop`.
    pub fn set_stance(&mut self, stance: Stance) {
        let npc = self.id();
        let latest = self.turn.out.stances.last().filter(|(other, _)| *other == npc);
        if latest.map_or(self.body().stance, |(_, stance)| *stance) != stance {
            self.turn.out.stances.push((npc, stance));
            self.turn.emit(Event::Stance { npc, stance });
        }
    }

    pub(crate) fn release_claims(&mut self) {
        self.state.task_state.claims.release(&mut self.turn, self.progress.serial);
    }

    /// Does one frame's share of a query, and returns whether it has finished. An unknown one finds nothing.
    pub fn advance(&mut self, query: &mut Query) -> bool {
        if !query.is_done && query.step(&self.situation()) {
            query.is_done = true;
            self.turn.trace(self.progress.scope.cause, None, |names| Detail::Query {
                npc: names.me(),
                query: query.name.clone(),
                generated: query.generated,
                passed: query.passed,
                top: query.top().collect(),
                points: std::mem::take(&mut query.tried),
            });
        }
        query.is_done
    }

    /// Raises an occurrence, which the selectors and the director get in the next frame. If it is a deed, the NPC knows of
    /// it. Others can witness it unless it has another instigator, which makes it only the NPC's report.
    ///
    /// # Errors
    /// When its kind or one of its facts isn't declared, or a value doesn't fit.
    pub fn raise(&mut self, occurrence: Occurrence) -> Result<(), PayloadError> {
        self.turn.content.check_occurrence(&occurrence)?;
        let purpose =
            self.state.task_state.purpose.as_ref().filter(|_| self.progress.scope.control == Control::Purpose);
        let depth = purpose.map_or(0, |purpose| purpose.roles.occurrence.depth.saturating_add(1));
        let cause = self.progress.scope.cause;
        let Turn { world, content, .. } = self.turn;
        if let Some(deed) = occurrence.as_deed(world, content) {
            learn(&mut self.turn, self.state.settings.perception.retention.deeds, KnownDeed::witnessed(deed), cause);
            if occurrence.instigator.is_none_or(|instigator| instigator == self.id()) {
                for letter in Letter::for_witnesses(&occurrence, world, content, (None, &Letter::GAME), cause) {
                    self.turn.send(letter.to, letter.message, cause);
                }
            }
        }
        self.state.task_state.has_raised = true;
        self.turn.raise(Occurrence { depth, ..occurrence }, cause);
        Ok(())
    }

    /// The address of everyone within `radius` metres of the NPC.
    pub fn within(&self, radius: f32) -> Address {
        Address::within(self.body().position, radius)
    }

    /// Starts a move, or redirects the current one.
    pub(crate) fn go(&mut self, goal: Goal, gait: Gait) {
        if self.acquire_locomotion() {
            self.state.locomotion.go(goal, gait);
        }
    }

    pub(crate) fn is_in_reach(&self, destination: &Destination) -> bool {
        self.world().terrain().is_in_reach(self.body().position, self.body().size, destination)
    }

    /// The time on the clock of the NPC's tasks, which doesn't count pauses. Seconds.
    #[inline]
    pub(crate) fn now(&self) -> f64 {
        self.state.task_state.now(&self.turn)
    }

    /// The time at which watched conditions are next worth checking, which is the next perception update, when the NPC is awake
    /// anyway.
    #[inline]
    pub(crate) fn next_check(&self) -> f64 {
        self.state.perception.next_look(&self.turn, &self.state.settings.perception) - self.state.task_state.lag
    }

    /// Releases all that the action held: its move, its facing, its declared state and its claims.
    pub(super) fn release_resources(&mut self) {
        let serial = self.progress.serial;
        let NpcState { task_state, locomotion, .. } = &mut *self.state;
        if task_state.mover == serial {
            task_state.must_wake |= locomotion.travel == Travel::Moving;
            locomotion.halt();
        }
        if task_state.facer == serial {
            locomotion.face(None);
        }
        task_state.declared_states.retain(|(task, _)| *task != serial);
        task_state.claims.release(&mut self.turn, serial);
    }

    /// Makes this action the one that moves the NPC. Returns `false` for a controller, which has no body to move.
    fn acquire_locomotion(&mut self) -> bool {
        let can_move = self.body().kind != BodyKind::Controller;
        if can_move {
            self.state.task_state.mover = self.progress.serial;
            if let Some(notes) = self.turn.notes().filter(|notes| notes.mover != self.progress.scope.cause) {
                notes.mover = self.progress.scope.cause;
                notes.blocked = None;
            }
            self.state.task_state.last_move.take_if(|(task, _)| *task == self.progress.serial);
        }
        can_move
    }

    /// Whether this action may change the move or the facing that the task with the serial `holder` set. A message handler has the
    /// serial 0, and neither blocks an action nor is blocked by one.
    fn may_control(&self, holder: u32) -> bool {
        holder == self.progress.serial || holder == 0 || self.progress.serial == 0
    }
}
