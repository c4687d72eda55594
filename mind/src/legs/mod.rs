//! Walking and turning.

mod facing;
mod journey;
mod motion;
mod passage;
mod planner;
mod save;

pub(crate) use facing::is_facing;
pub(crate) use motion::Movement;
pub use motion::{Gait, Motion, Travel};
pub use planner::{PathQueue, PathReply, PathRequest, Planner};
pub(crate) use save::ExactLegs;

use crate::{Event, turn::Turn};
use facing::turned;
use greenroom_world::{EntityId, Name, NavMesh, NavPoint, PathOptions, Walker, glam::Vec3};
use journey::{Journey, Step};
use passage::Passage;

/// How far from the navmesh an NPC or its goal may be. Metres.
const REACH: f32 = 2.0;

#[derive(Debug, Default)]
pub(crate) struct Legs {
    pub travel: Travel,
    /// There is one exactly while `travel` is `Moving`.
    journey: Option<Journey>,
    /// The link that the NPC is on. It is crossed to its end even if the move is called off.
    passage: Option<Passage>,
    options: PathOptions,
    /// Counts requests to the planner, so that the answer to an earlier one is known for what it is.
    tickets: u32,
    /// The point that the running action wants to face.
    pub focus: Option<Vec3>,
    /// The last frame changed the pose, so the next has to be looked at too.
    stirring: bool,
}

greenroom_world::clone_in_place!(Legs { travel, journey, passage, options, tickets, focus, stirring });

impl Legs {
    pub fn go(&mut self, goal: Vec3, gait: Gait) {
        self.travel = Travel::Moving;
        self.journey.get_or_insert_with(|| Journey::new(goal, gait)).redirect(goal, gait);
    }

    /// Heads for where a second at this velocity leads.
    pub fn steer(&mut self, mesh: &NavMesh, start: NavPoint, velocity: Vec3) {
        self.go(mesh.slide(start, start.position() + velocity, self.options.allowed()).position(), Gait::Run);
        self.journey.iter_mut().for_each(|journey| journey.speed_limit = Some(velocity.length()));
    }

    pub fn halt(&mut self) {
        (self.travel, self.journey, self.stirring) = (Travel::Idle, None, true);
    }

    pub fn face(&mut self, point: Option<Vec3>) {
        (self.focus, self.stirring) = (point.filter(|point| point.is_finite()), true);
    }

    pub fn set_options(&mut self, options: PathOptions) {
        self.options = options;
        self.journey.iter_mut().for_each(Journey::plan_again);
    }

    /// The ground may have changed while it was away, and it may be somewhere else.
    pub fn come_back(&mut self) {
        (self.passage, self.stirring) = (None, true);
        self.journey.iter_mut().for_each(Journey::plan_again);
    }

    pub fn receive_path(&mut self, turn: &mut Turn, reply: &PathReply) {
        if let Some(journey) = self.journey.as_mut().filter(|_| reply.ticket == self.tickets) {
            journey.receive(turn, reply);
        }
    }

    pub fn finish_link(&mut self) {
        self.passage.iter_mut().for_each(Passage::finish);
    }

    pub fn link(&self) -> Option<&Name> {
        self.passage.as_ref().map(Passage::link)
    }

    /// The event that asked the game to take the NPC across its link, for as long as the game has yet to do so.
    pub fn awaited_crossing(&self, npc: EntityId) -> Option<Event> {
        let passage = self.passage.as_ref().filter(|passage| !passage.is_moving())?;
        Some(Event::LinkEntered { npc, link: passage.link.clone(), from: passage.from, to: passage.to, duration: None })
    }

    pub fn path(&self) -> &[Vec3] {
        self.journey.as_ref().map_or(&[], Journey::path)
    }

    pub fn walker(&self) -> Option<&Walker> {
        self.journey.as_ref()?.walker.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.stirring || self.journey.is_some() || self.passage.as_ref().is_some_and(Passage::is_moving)
    }

    /// Follows the path for one frame. `gaze` overrides where the NPC would face.
    pub fn advance(&mut self, turn: &mut Turn, gaze: Option<Vec3>) {
        let from = turn.body.position;
        let (to, velocity) = self.cross(turn).or_else(|| self.walk(turn)).unwrap_or((from, Vec3::ZERO));
        let heading =
            gaze.or(self.focus).map_or(if velocity == Vec3::ZERO { to - from } else { velocity }, |point| point - from);
        self.pose(turn, to, velocity, heading);
    }

    /// Steps as a reflex asks, no farther than the navmesh goes.
    pub fn recoil(&mut self, turn: &mut Turn, step: Vec3, gaze: Vec3) {
        let (mesh, from) = (turn.navmesh(), turn.body.position);
        self.journey.iter_mut().for_each(|journey| journey.keep_up(turn));
        let start = (step != Vec3::ZERO && self.passage.is_none()).then(|| mesh.nearest(from, REACH)).flatten();
        let slide =
            |start| mesh.slide(start, start.position() + step, self.options.allowed()).position() - start.position();
        let to = from + start.map_or(Vec3::ZERO, slide);
        self.pose(turn, to, velocity_to(turn, to), gaze - from);
    }

    fn cross(&mut self, turn: &Turn) -> Option<(Vec3, Vec3)> {
        let (to, done) = self.passage.as_mut()?.advance(turn);
        let slides = self.passage.as_ref().is_some_and(Passage::is_timed);
        if done {
            self.passage = None;
        }
        Some((to, if slides { velocity_to(turn, to) } else { Vec3::ZERO }))
    }

    fn walk(&mut self, turn: &mut Turn) -> Option<(Vec3, Vec3)> {
        let Step { position, velocity, travel, link } =
            self.journey.as_mut()?.step(turn, &self.options, &mut self.tickets);
        self.passage = link.and_then(|crossing| Passage::enter(turn, crossing));
        self.travel = travel;
        self.journey.take_if(|_| travel != Travel::Moving);
        Some((position, velocity))
    }

    fn pose(&mut self, turn: &mut Turn, to: Vec3, velocity: Vec3, heading: Vec3) {
        let (body, dt) = (turn.body, turn.dt);
        let facing = turned(body.facing, heading, turn.kind.movement.turn_speed * dt);
        let position = if body.moved_by_game { body.position } else { to };
        let changed = position != body.position || facing != body.facing || velocity != Vec3::ZERO;
        if changed || body.velocity != Vec3::ZERO {
            turn.out.motions.push(Motion { npc: body.id, position, facing, velocity });
        }
        self.stirring = changed || (self.stirring && dt == 0.0);
    }
}

fn velocity_to(turn: &Turn, to: Vec3) -> Vec3 {
    if turn.dt > 0.0 { (to - turn.body.position) / turn.dt } else { Vec3::ZERO }
}
