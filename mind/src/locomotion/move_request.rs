//! One move: getting a path, keeping it up to date, and following it among others.

use super::barred::Barred;
use super::neighbours::{neighbour, step_aside};
use super::queueing::Queueing;
use super::settings::Movement;
use super::state::{REACH, velocity_to};
use crate::protocol::trace::Detail;
use crate::protocol::{Event, Gait, PathReply, PathRequest, Travel, Turn};
use greenroom_world::glam::Vec3;
use greenroom_world::internal::clone_in_place;
use greenroom_world::internal::{LinkPhase, TerrainInternals};
use greenroom_world::{Area, Crossing, LinkCosts, Mover, NavMesh, Path, PathOptions, Progress, Unreachable, Walker};
use serde::{Deserialize, Serialize};

/// How many search steps an NPC may take in its own tick, which is enough for most short paths. Longer searches go to
/// the planner.
const INLINE_SEARCH_STEPS: u32 = 32;
/// A move fails once its setbacks in one place weigh this much. Being stuck weighs 3, and being lost or held in a queue
/// weighs 1.
const MAX_SETBACK_WEIGHT: u8 = 9;
/// Setbacks within this distance of each other are in one place. Metres.
const SETBACK_RADIUS: f32 = 2.0;
/// How far from a link's start an NPC may get on when someone stands there, in its own radii.
const BOARDING_RADII: f32 = 3.5;
/// An NPC that has less room than this ahead of it in a queue stays where it is. Metres.
const LEAST_STEP: f32 = 0.05;

/// A move towards one goal, with its path. Exact saves store this struct, so its field names are fixed.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct MoveRequest {
    pub goal: Vec3,
    pub gait: Gait,
    /// The top speed of a steered move. Metres a second.
    pub speed_limit: Option<f32>,
    plan: PathState,
    /// The NPC's place on the navmesh, and its path. The walker keeps to its old path while a new one is searched for.
    pub walker: Option<Walker>,
    /// The terrain's version that the walker's place belongs to.
    version: u64,
    /// The agent radius of the navmesh that the walker is on. An NPC whose size changes may need another navmesh.
    mesh_radius: f32,
    end: PathEnd,
    /// Where the latest run of setbacks began, and their total weight.
    setbacks: (Vec3, u8),
    pub queueing: Queueing,
}

clone_in_place!(MoveRequest { goal, gait, speed_limit, plan, walker, version, mesh_radius, end, setbacks, queueing });

/// How far the search for a move's path has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PathState {
    Needed,
    Requested,
    Made,
    Impossible,
}

/// What lies at the end of the walker's path.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PathEnd {
    Goal,
    Link(Box<Crossing>),
    /// The nearest reachable place to the goal, in this version of the terrain.
    Short(u64),
}

/// What a move uses of the NPC's locomotion, which outlasts it.
pub(super) struct Traveller<'a> {
    pub movement: &'a Movement,
    pub options: &'a PathOptions,
    pub barred: &'a mut Barred,
    /// The number of the latest request to the planner.
    pub tickets: &'a mut u32,
}

/// The result of following a path for one frame.
pub(super) struct MoveStep {
    pub position: Vec3,
    pub velocity: Vec3,
    pub travel: Travel,
    /// The link that the NPC has just reached, if any.
    pub link: Option<Crossing>,
}

impl MoveRequest {
    pub fn new(goal: Vec3, gait: Gait) -> Self {
        Self {
            goal,
            gait,
            speed_limit: None,
            plan: PathState::Needed,
            walker: None,
            version: 0,
            mesh_radius: 0.0,
            end: PathEnd::Goal,
            setbacks: (Vec3::ZERO, 0),
            queueing: Queueing::default(),
        }
    }

    /// Changes the goal and the gait, and lifts any speed limit. Only a new goal needs a new path.
    pub fn redirect(&mut self, goal: Vec3, gait: Gait) {
        if self.goal != goal {
            self.plan_again();
        }
        self.goal = goal;
        self.gait = gait;
        self.speed_limit = None;
    }

    pub fn plan_again(&mut self) {
        self.plan = PathState::Needed;
    }

    /// Whether a move that was loaded from a save is safe to continue. A walker from another navmesh or an earlier
    /// version of the terrain isn't checked against `mesh`, because it is placed again before its next step.
    pub fn is_sound(&self, mesh: &NavMesh, version: u64) -> bool {
        let is_current = self.version == version && self.mesh_radius == mesh.agent_radius();
        self.version <= version && self.walker.as_ref().is_none_or(|walker| walker.is_valid(is_current.then_some(mesh)))
    }

    pub fn path(&self) -> &[Vec3] {
        self.walker.as_ref().and_then(Walker::path).map_or(&[], Path::points)
    }

    /// Takes the planner's answer, if the move is still waiting for one.
    pub fn receive(&mut self, turn: &mut Turn, reply: &PathReply, barred: &mut Barred) {
        if self.plan == PathState::Requested {
            self.resync(turn);
        }
        // The resync may have shown that the path is for another place or another navmesh.
        if self.plan == PathState::Requested {
            self.adopt_path(turn, reply.path.clone(), reply.version, barred);
        }
    }

    /// Places the walker on the navmesh again after the terrain or the NPC's size has changed, or after something else
    /// has moved the NPC.
    pub fn resync(&mut self, turn: &Turn) {
        let mesh_radius = turn.navmesh().agent_radius();
        if std::mem::replace(&mut self.mesh_radius, mesh_radius) != mesh_radius {
            self.walker = None;
            self.plan = PathState::Needed;
        }
        let body = turn.body;
        let version = turn.world.terrain().version();
        let displaced = self.walker.as_ref().is_none_or(|walker| walker.at().position() != body.position);
        if !displaced && version == self.version {
            return;
        }
        if displaced || !self.walker.as_ref().is_some_and(|walker| walker.stands_on(turn.navmesh())) {
            let Some(place) = turn.standing_place() else {
                self.walker = None;
                self.plan = PathState::Impossible;
                return;
            };
            let walker = self.walker.get_or_insert_with(|| Walker::new(place));
            // The game's physics always leaves an NPC a little off its course. Anything else is a teleport.
            let tolerance = if body.moved_by_game { REACH } else { 0.01 };
            if walker.at().position().distance(body.position) > tolerance {
                walker.stop();
                self.end = PathEnd::Goal;
                self.plan = PathState::Needed;
            }
            walker.place(place);
        }
        let since = std::mem::replace(&mut self.version, version);
        self.check_path(turn, since);
    }

    /// Follows the path for one frame, after searching for one if need be.
    pub fn step(&mut self, turn: &mut Turn, traveller: &mut Traveller) -> MoveStep {
        self.resync(turn);
        if self.plan == PathState::Made && self.queueing.should_reconsider(turn) {
            self.plan_again();
        }
        if self.plan == PathState::Needed {
            self.search(turn, traveller);
        }
        let body = turn.body;
        let mesh = turn.navmesh();
        let standing = MoveStep { position: body.position, velocity: Vec3::ZERO, travel: Travel::Moving, link: None };
        let Some(walker) = self.walker.as_mut().filter(|_| self.plan != PathState::Impossible) else {
            return MoveStep { travel: Travel::Blocked, ..standing };
        };
        let speed = traveller.movement.speed(turn, self.gait).min(self.speed_limit.unwrap_or(f32::MAX));
        let mut speed =
            speed * if mesh.area_at(walker.at()) == Area::WATER { traveller.movement.water_pace } else { 1.0 };
        if let PathEnd::Link(crossing) = &self.end {
            let Some(remaining) = walker.remaining() else { return self.wait_at_link(turn, standing) };
            let room = self.queueing.room_ahead(turn, crossing, remaining, (speed * turn.dt).max(LEAST_STEP));
            if room < LEAST_STEP {
                let step = step_aside(turn) * (speed.min(traveller.movement.speed(turn, Gait::Walk)) * turn.dt);
                if step == Vec3::ZERO {
                    return standing;
                }
                walker.place(mesh.slide(walker.at(), walker.at().position() + step, traveller.options.allowed()));
                let position = walker.at().position();
                return MoveStep { position, velocity: velocity_to(turn, position), ..standing };
            }
            speed = speed.min(room / turn.dt);
        }

        let mover = Mover::new(body.id.index() as u64, body.size.radius, speed).within(traveller.options.allowed());
        let world = turn.world;
        let range = mover.search_radius() + (turn.world.widest_radius() - mover.radius);
        let near = || {
            world
                .near(body.position, range)
                .filter(|_| !body.is_passed_through)
                .filter_map(|other| neighbour(world, other))
        };
        let progress = walker.step(mesh, mover, turn.dt, near());

        let position = walker.at().position();
        let velocity =
            if body.moved_by_game { velocity_to(turn, position).clamp_length_max(speed) } else { walker.velocity() };
        let mut step = MoveStep { position, velocity, ..standing };
        match (progress, &self.end) {
            _ if self.plan != PathState::Made => {}
            (Progress::Arrived, PathEnd::Goal) => step.travel = Travel::Arrived,
            (Progress::Arrived, PathEnd::Short(version)) if *version == self.version => step.travel = Travel::Blocked,
            (Progress::Arrived, PathEnd::Short(_)) => self.plan_again(),
            (Progress::Arrived, PathEnd::Link(_)) => return self.wait_at_link(turn, step),
            (Progress::Stuck, PathEnd::Link(crossing)) if self.queueing.has_to_wait(turn) => {
                self.queueing.reach(crossing, LinkPhase::Waiting);
            }
            (Progress::Stuck, _) => {
                turn.trace(None, None, |names| Detail::Stuck { npc: names.me() });
                turn.emit(Event::Stuck { npc: turn.me.id });
                let is_queueing = near().any(|other| other.id != mover.id && other.velocity != Vec3::ZERO);
                step.travel = self.add_setback(position, if is_queueing { 1 } else { 3 });
            }
            (Progress::Lost | Progress::Idle, _) => step.travel = self.add_setback(step.position, 1),
            _ => {}
        }
        step
    }

    /// Deals with an NPC that is as near to its link as others let it come. It gets on when its turn has come.
    fn wait_at_link(&mut self, turn: &Turn, mut step: MoveStep) -> MoveStep {
        let PathEnd::Link(crossing) = &self.end else { return step };
        self.queueing.reach(crossing, LinkPhase::Waiting);
        if self.plan != PathState::Made || !self.queueing.is_admitted(turn) {
            return step;
        }
        let riders = turn.world.terrain().link(&crossing.link).filter(|link| link.is_lift).map(|link| link.capacity);
        let reach = BOARDING_RADII * turn.body.size.radius * (riders.unwrap_or(1) as f32).sqrt();
        if step.position.distance(crossing.from) > reach {
            step.travel = self.add_setback(step.position, 1);
        } else if riders.is_some() && !self.queueing.place(turn).is_some_and(|place| place.may_leave) {
            self.queueing.reach(crossing, LinkPhase::Aboard);
        } else {
            step.link = Some(Crossing::clone(crossing));
            self.end = PathEnd::Goal;
            self.queueing = Queueing::default();
            self.plan_again();
        }
        step
    }

    /// Counts a setback and asks for a new path. Returns `Blocked` after too many in one place.
    fn add_setback(&mut self, place: Vec3, weight: u8) -> Travel {
        if self.setbacks.1 == 0 || place.distance(self.setbacks.0) > SETBACK_RADIUS {
            self.setbacks = (place, 0);
        }
        self.setbacks.1 = self.setbacks.1.saturating_add(weight);
        self.plan_again();
        if self.setbacks.1 >= MAX_SETBACK_WEIGHT { Travel::Blocked } else { Travel::Moving }
    }

    /// Searches for a path within this tick, and hands the search to the planner if it takes too long.
    fn search(&mut self, turn: &mut Turn, traveller: &mut Traveller) {
        let Traveller { movement, options, barred, tickets } = traveller;
        let mesh = turn.navmesh();
        let Some((walker, to)) = self.walker.as_ref().zip(mesh.nearest(self.goal, REACH)) else {
            return self.adopt_path(turn, None, self.version, barred);
        };
        let mut costs = LinkCosts::default();
        barred.apply(turn, &mut costs);
        self.queueing.add_waits(turn, movement.speed(turn, self.gait), &mut costs);
        turn.out.paths.begin_with(mesh, walker.at(), to, options, &costs);
        let mut budget = INLINE_SEARCH_STEPS;
        if let Some(path) = turn.out.paths.resume(mesh, &mut budget) {
            return self.adopt_path(turn, Some(path), self.version, barred);
        }
        **tickets = tickets.wrapping_add(1);
        self.plan = PathState::Requested;
        let request = PathRequest { npc: turn.me.id, ticket: **tickets, goal: self.goal, options: **options, costs };
        turn.out.path_requests.push(request);
    }

    /// Takes a path that was found in a `version` of the terrain.
    fn adopt_path(&mut self, turn: &mut Turn, path: Option<Path>, version: u64, barred: &mut Barred) {
        if path.as_ref().and_then(Path::unreachable) == Some(Unreachable::Barred) && barred.try_again(turn.now()) {
            return self.plan_again();
        }
        turn.trace(None, None, |names| Detail::Path {
            npc: names.me(),
            length_m: path.as_ref().map(Path::length),
            unreachable: path.as_ref().and_then(Path::unreachable),
        });
        let Some((walker, mut path)) = self.walker.as_mut().zip(path) else {
            self.plan = PathState::Impossible;
            return;
        };
        let on_foot = if path.unreachable().is_some() { PathEnd::Short(version) } else { PathEnd::Goal };
        self.plan = PathState::Made;
        self.end = path.stop_at_link().map_or(on_foot, |link| PathEnd::Link(Box::new(link)));
        walker.follow(path);
        if !matches!(self.end, PathEnd::Link(_)) || self.queueing.is_aboard() {
            self.queueing = Queueing::default();
        }
        self.check_path(turn, version);
    }

    /// Asks for a new path if a change to the terrain after version `since` touches the way ahead.
    fn check_path(&mut self, turn: &Turn, since: u64) {
        if self.plan != PathState::Made || since == self.version {
            return;
        }
        let Some(walker) = &self.walker else { return };
        let terrain = turn.world.terrain();
        let ahead = std::iter::once(walker.at().position()).chain(walker.ahead().iter().copied());
        let is_closed = |crossing: &Crossing| {
            turn.navmesh().link_ends(&crossing.link).all(|ends| ends != [crossing.from, crossing.to])
        };
        if terrain.may_block_path(since, ahead, turn.body.size.radius)
            || matches!(&self.end, PathEnd::Link(link) if is_closed(link))
        {
            self.plan_again();
        }
    }
}
