//! One move: getting a path, keeping it up to date, and following it among others.

use super::{Gait, PathReply, PathRequest, REACH, Travel, velocity_to};
use crate::{Event, trace::Detail, turn::Turn};
use greenroom_world::glam::Vec3;
use greenroom_world::{Area, Body, BodyKind, Crossing, Mover, NavMesh, Neighbour, Path, PathOptions, Progress, Walker};
use serde::{Deserialize, Serialize};

/// Each NPC may search this much in its own tick, which is enough for most short paths. Longer ones go to the planner.
const OWN_STEPS: u32 = 32;
/// A move fails after setbacks of this much weight in one place: being stuck three times, or lost or held in a queue nine.
const GIVE_UP: u8 = 9;
/// Setbacks within this distance of each other are in one place. Metres.
const SAME_PLACE: f32 = 2.0;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Journey {
    pub goal: Vec3,
    pub gait: Gait,
    /// For a steered move. Metres a second.
    pub speed_limit: Option<f32>,
    plan: Plan,
    /// It keeps to its old path, if it has one, while it waits for a new one.
    pub walker: Option<Walker>,
    /// The terrain's version that the walker's place belongs to.
    version: u64,
    /// The agent radius of the navmesh that it is on. An NPC whose size changes may need another navmesh.
    mesh_radius: f32,
    end: End,
    setbacks: (Vec3, u8),
}

greenroom_world::clone_in_place!(Journey {
    goal,
    gait,
    speed_limit,
    plan,
    walker,
    version,
    mesh_radius,
    end,
    setbacks
});

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Plan {
    Needed,
    Requested,
    Made,
    Impossible,
}

/// What lies at the end of the walker's path.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum End {
    Goal,
    Link(Box<Crossing>),
    /// The nearest place to the goal, as the terrain was in this version.
    Short(u64),
}

pub(super) struct Step {
    pub position: Vec3,
    pub velocity: Vec3,
    pub travel: Travel,
    /// The NPC has come to this link.
    pub link: Option<Crossing>,
}

impl Journey {
    pub fn new(goal: Vec3, gait: Gait) -> Self {
        Self {
            goal,
            gait,
            speed_limit: None,
            plan: Plan::Needed,
            walker: None,
            version: 0,
            mesh_radius: 0.0,
            end: End::Goal,
            setbacks: (Vec3::ZERO, 0),
        }
    }

    pub fn redirect(&mut self, goal: Vec3, gait: Gait) {
        if self.goal != goal {
            self.plan_again();
        }
        (self.goal, self.gait, self.speed_limit) = (goal, gait, None);
    }

    pub fn plan_again(&mut self) {
        self.plan = Plan::Needed;
    }

    /// A walker from another navmesh, or an earlier version of the terrain, finds its feet again before it takes a step.
    pub fn is_sound(&self, mesh: &NavMesh, version: u64) -> bool {
        let is_current = self.version == version && self.mesh_radius == mesh.agent_radius();
        self.version <= version && self.walker.as_ref().is_none_or(|it| it.is_sound(is_current.then_some(mesh)))
    }

    pub fn path(&self) -> &[Vec3] {
        self.walker.as_ref().and_then(Walker::path).map_or(&[], Path::points)
    }

    pub fn receive(&mut self, turn: &mut Turn, reply: &PathReply) {
        if self.plan == Plan::Requested {
            self.keep_up(turn);
        }
        // Keeping up may have shown that the path is for another place or another navmesh.
        if self.plan == Plan::Requested {
            self.adopt(turn, reply.path.clone(), reply.version);
        }
    }

    /// Finds its feet again after the terrain or the NPC's size has changed, or after something else has moved the NPC.
    pub fn keep_up(&mut self, turn: &Turn) {
        let mesh_radius = turn.navmesh().agent_radius();
        if std::mem::replace(&mut self.mesh_radius, mesh_radius) != mesh_radius {
            (self.walker, self.plan) = (None, Plan::Needed);
        }
        let (body, version) = (turn.body, turn.world.terrain().version());
        let displaced = self.walker.as_ref().is_none_or(|walker| walker.at().position() != body.position);
        if !displaced && version == self.version {
            return;
        }
        if displaced || !self.walker.as_ref().is_some_and(|walker| walker.stands_on(turn.navmesh())) {
            let Some(place) = turn.navmesh().nearest(body.position, REACH) else {
                (self.walker, self.plan) = (None, Plan::Impossible);
                return;
            };
            let walker = self.walker.get_or_insert_with(|| Walker::new(place));
            // The game's physics always leaves an NPC a little off its course. Anything else is a teleport.
            if walker.at().position().distance(body.position) > if body.moved_by_game { REACH } else { 0.01 } {
                walker.stop();
                self.plan = Plan::Needed;
            }
            walker.place(place);
        }
        let since = std::mem::replace(&mut self.version, version);
        self.check_path(turn, since);
    }

    pub fn step(&mut self, turn: &mut Turn, options: &PathOptions, tickets: &mut u32) -> Step {
        self.keep_up(turn);
        if self.plan == Plan::Needed {
            self.search(turn, options, tickets);
        }
        let (body, mesh, movement) = (turn.body, turn.navmesh(), turn.kind.movement);
        let Some(walker) = self.walker.as_mut().filter(|_| self.plan != Plan::Impossible) else {
            return Step { position: body.position, velocity: Vec3::ZERO, travel: Travel::Blocked, link: None };
        };
        let speed = turn.speed(self.gait).min(self.speed_limit.unwrap_or(f32::MAX));
        let speed = speed * if mesh.area_at(walker.at()) == Area::WATER { movement.water_pace } else { 1.0 };
        let mover = Mover::new(body.id.index() as u64, body.size.radius, speed).within(options.allowed());
        let (world, range) = (turn.world, mover.search_radius() + (turn.world.widest_radius() - mover.radius));
        let near = || world.near(body.position, range).filter_map(neighbour);
        let progress = walker.step(mesh, mover, turn.dt, near());

        let position = walker.at().position();
        let velocity =
            if body.moved_by_game { velocity_to(turn, position).clamp_length_max(speed) } else { walker.velocity() };
        let mut step = Step { position, velocity, travel: Travel::Moving, link: None };
        match progress {
            _ if self.plan != Plan::Made => {}
            Progress::Arrived => match std::mem::replace(&mut self.end, End::Goal) {
                End::Goal => step.travel = Travel::Arrived,
                End::Short(version) if version == self.version => step.travel = Travel::Blocked,
                End::Short(_) => self.plan_again(),
                End::Link(crossing) => (self.plan, step.link) = (Plan::Needed, Some(*crossing)),
            },
            Progress::Stuck => {
                turn.note(None, None, |names| Detail::Stuck { npc: names.me() });
                turn.emit(Event::Stuck { npc: turn.me.id });
                let queues = near().any(|other| other.id != mover.id && other.velocity != Vec3::ZERO);
                step.travel = self.suffer(position, if queues { 1 } else { 3 });
            }
            Progress::Lost | Progress::Idle => step.travel = self.suffer(step.position, 1),
            _ => {}
        }
        step
    }

    fn suffer(&mut self, place: Vec3, weight: u8) -> Travel {
        if self.setbacks.1 == 0 || place.distance(self.setbacks.0) > SAME_PLACE {
            self.setbacks = (place, 0);
        }
        self.setbacks.1 = self.setbacks.1.saturating_add(weight);
        self.plan_again();
        if self.setbacks.1 >= GIVE_UP { Travel::Blocked } else { Travel::Moving }
    }

    fn search(&mut self, turn: &mut Turn, options: &PathOptions, tickets: &mut u32) {
        let mesh = turn.navmesh();
        let Some((walker, to)) = self.walker.as_ref().zip(mesh.nearest(self.goal, REACH)) else {
            return self.adopt(turn, None, self.version);
        };
        turn.out.paths.begin(mesh, walker.at(), to, options);
        let mut budget = OWN_STEPS;
        if let Some(path) = turn.out.paths.resume(mesh, &mut budget) {
            return self.adopt(turn, Some(path), self.version);
        }
        (*tickets, self.plan) = (tickets.wrapping_add(1), Plan::Requested);
        turn.out.path_requests.push(PathRequest {
            npc: turn.me.id,
            ticket: *tickets,
            goal: self.goal,
            options: *options,
        });
    }

    /// Takes a path that was found in a `version` of the terrain.
    fn adopt(&mut self, turn: &mut Turn, path: Option<Path>, version: u64) {
        turn.note(None, None, |names| Detail::Path {
            npc: names.me(),
            length_m: path.as_ref().map(Path::length),
            unreachable: path.as_ref().and_then(Path::unreachable),
        });
        let Some((walker, mut path)) = self.walker.as_mut().zip(path) else {
            self.plan = Plan::Impossible;
            return;
        };
        let on_foot = if path.unreachable().is_some() { End::Short(version) } else { End::Goal };
        (self.plan, self.end) = (Plan::Made, path.stop_at_link().map_or(on_foot, |link| End::Link(Box::new(link))));
        walker.follow(path);
        self.check_path(turn, version);
    }

    /// Plans again only if what has changed since a version touches the way ahead.
    fn check_path(&mut self, turn: &Turn, since: u64) {
        let Some(walker) = self.walker.as_ref().filter(|_| self.plan == Plan::Made && since != self.version) else {
            return;
        };
        let terrain = turn.world.terrain();
        let ahead = std::iter::once(walker.at().position()).chain(walker.ahead().iter().copied());
        let is_closed =
            |crossing: &Crossing| terrain.layout().links.get(&crossing.link).is_none_or(|link| !link.enabled);
        if terrain.has_cut(since, ahead, turn.body.size.radius)
            || matches!(&self.end, End::Link(link) if is_closed(link))
        {
            self.plan_again();
        }
    }
}

/// NPCs step over props and corpses. To have them go round a thing, make it an obstacle.
fn neighbour(body: &Body) -> Option<Neighbour> {
    matches!(body.kind, BodyKind::Npc | BodyKind::Player)
        .then(|| Neighbour::new(body.id.index() as u64, body.position, body.velocity, body.size.radius))
}
