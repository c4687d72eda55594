//! A move's path: getting one, and keeping it up to date.

use super::barred::Barred;
use super::dangers::Dangers;
use super::queueing::Queueing;
use super::state::REACH;
use crate::protocol::trace::Detail;
use crate::protocol::{PathReply, PathRequest, Turn};
use greenroom_world::glam::Vec3;
use greenroom_world::internal::{TerrainInternals, clone_in_place, is_worth_switching};
use greenroom_world::{Crossing, Destination, Jam, LinkCosts, NavMesh, Path, PathOptions, Unreachable, Walker};
use serde::{Deserialize, Serialize};

/// How many search steps an NPC may take in its own tick, which is enough for most short paths. Longer searches go to
/// the planner.
const INLINE_SEARCH_STEPS: u32 = 32;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Route {
    pub plan: PathState,
    /// The NPC's place on the navmesh, and its path. The walker keeps to its old path while a new one is searched for.
    pub walker: Option<Walker>,
    /// The terrain's version that the walker's place belongs to.
    version: u64,
    /// The agent radius of the navmesh that the walker is on. An NPC whose size changes may need another navmesh.
    mesh_radius: f32,
    pub end: PathEnd,
    /// Whether the place that was searched for has the goal in reach.
    leads_to_goal: bool,
    /// The jams of a search whose path is taken only if it is much better than the present one.
    detour_round: Vec<Jam>,
    /// Whether the next path only follows a goal that has moved, so that getting nowhere goes on counting.
    is_update: bool,
    pub queueing: Queueing,
}

clone_in_place!(Route { plan, walker, version, mesh_radius, end, leads_to_goal, detour_round, is_update, queueing });

/// How far the search for a move's path has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PathState {
    Needed,
    Requested,
    Made,
    Impossible,
}

/// What lies at the end of the walker's path.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PathEnd {
    Goal,
    Link(Box<Crossing>),
    /// The nearest reachable place to the goal, in this version of the terrain.
    Short(u64),
}

/// What a search uses of the NPC's locomotion, which outlasts the move.
pub(super) struct Traveller<'a> {
    pub options: &'a PathOptions,
    pub barred: &'a mut Barred,
    pub dangers: &'a Dangers,
    /// The number of the latest request to the planner.
    pub tickets: &'a mut u32,
}

impl Route {
    pub fn new() -> Self {
        Self {
            plan: PathState::Needed,
            walker: None,
            version: 0,
            mesh_radius: 0.0,
            end: PathEnd::Goal,
            leads_to_goal: true,
            detour_round: Vec::new(),
            is_update: false,
            queueing: Queueing::default(),
        }
    }

    pub fn plan_again(&mut self) {
        self.plan = PathState::Needed;
        self.detour_round.clear();
        self.is_update = false;
    }

    /// Asks for a path to where the goal has moved.
    pub fn plan_update(&mut self) {
        self.plan_again();
        self.is_update = true;
    }

    /// Asks for a path round some jams, if there are any.
    pub fn plan_detour(&mut self, jams: Vec<Jam>) {
        if !jams.is_empty() {
            self.plan_again();
            self.detour_round = jams;
        }
    }

    /// Whether the path ends short of the goal, and nothing has changed since it was found.
    pub fn is_dead_end(&self) -> bool {
        matches!(self.end, PathEnd::Short(version) if version == self.version)
    }

    /// Whether a route that was loaded from a save is safe to continue. A walker from another navmesh or an earlier
    /// version of the terrain isn't checked against `mesh`, because it is placed again before its next step.
    pub fn is_sound(&self, mesh: &NavMesh, version: u64) -> bool {
        let is_current = self.version == version && self.mesh_radius == mesh.agent_radius();
        self.version <= version && self.walker.as_ref().is_none_or(|walker| walker.is_valid(is_current.then_some(mesh)))
    }

    pub fn path(&self) -> &[Vec3] {
        self.walker.as_ref().and_then(Walker::path).map_or(&[], Path::points)
    }

    /// Takes the planner's answer, if the move is still waiting for one.
    pub fn receive(&mut self, turn: &mut Turn, reply: &PathReply, traveller: &mut Traveller) {
        if self.plan == PathState::Requested {
            self.resync(turn);
        }
        // The resync may have shown that the path is for another place or another navmesh.
        if self.plan == PathState::Requested {
            self.adopt_path(turn, reply.path.clone(), reply.version, traveller);
        }
    }

    /// Whether the path is made, and neither the terrain nor the NPC's place has changed under it.
    #[inline]
    pub fn is_current(&self, turn: &Turn) -> bool {
        self.plan == PathState::Made
            && self.version == turn.world.terrain().version()
            && self.mesh_radius == turn.navmesh().agent_radius()
            && self.walker.as_ref().is_some_and(|walker| walker.at().position() == turn.body.position)
    }

    /// Whether something else has put the NPC in another place. The game's physics always leaves it a little off.
    pub fn is_teleported(&self, turn: &Turn) -> bool {
        let tolerance = if turn.body.moved_by_game { REACH } else { 0.01 };
        self.walker.as_ref().is_some_and(|walker| walker.at().position().distance(turn.body.position) > tolerance)
    }

    /// Places the walker on the navmesh again after the terrain or the NPC's size has changed, or after something else
    /// has moved the NPC.
    pub fn resync(&mut self, turn: &Turn) {
        let mesh_radius = turn.navmesh().agent_radius();
        if std::mem::replace(&mut self.mesh_radius, mesh_radius) != mesh_radius {
            self.walker = None;
            self.plan_again();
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
            if self.is_teleported(turn) {
                self.walker = None;
                self.end = PathEnd::Goal;
                self.plan_again();
            }
            self.walker.get_or_insert_with(|| moving_walker(turn, place)).place(place);
        }
        let since = std::mem::replace(&mut self.version, version);
        self.check_path(turn, since);
    }

    /// Searches for a path within this tick, and hands the search to the planner if it takes too long. `costs` holds what
    /// the move itself has learnt, and `speed` is the NPC's.
    pub fn search(
        &mut self,
        turn: &mut Turn,
        traveller: &mut Traveller,
        destination: &Destination,
        mut costs: LinkCosts,
        speed: f32,
    ) {
        let mesh = turn.navmesh();
        let from = self.walker.as_ref().map(Walker::at);
        let approach =
            from.and_then(|from| turn.world.terrain().approach(from.position(), turn.body.size, destination));
        let Some((from, approach)) = from.zip(approach) else {
            return self.adopt_path(turn, None, self.version, traveller);
        };
        self.leads_to_goal = approach.is_in_reach;
        traveller.barred.apply(turn, &mut costs);
        self.queueing.add_waits(turn, speed, &mut costs);
        for &jam in &self.detour_round {
            costs.add_jam(jam);
        }
        let finder = turn.out.paths.get_mut();
        finder.begin_nearest(mesh, from, &approach.places, traveller.options, &costs);
        let mut budget = INLINE_SEARCH_STEPS;
        if let Some(path) = finder.resume(mesh, &mut budget) {
            return self.adopt_path(turn, Some(path), self.version, traveller);
        }
        let Traveller { options, tickets, .. } = traveller;
        **tickets = tickets.wrapping_add(1);
        self.plan = PathState::Requested;
        turn.out.path_requests.push(PathRequest::new(turn.me.id, **tickets, &approach.places, **options, costs));
    }

    /// Takes a path that was found in a `version` of the terrain.
    fn adopt_path(&mut self, turn: &mut Turn, path: Option<Path>, version: u64, traveller: &mut Traveller) {
        let jams = std::mem::take(&mut self.detour_round);
        let is_better = |(walker, path): (&Walker, &Path)| is_worth_switching(walker, path, &jams);
        if !jams.is_empty() && !self.walker.as_ref().zip(path.as_ref()).is_some_and(is_better) {
            self.plan = PathState::Made;
            return self.check_path(turn, version);
        }
        if path.as_ref().and_then(Path::unreachable) == Some(Unreachable::Barred)
            && traveller.barred.try_again(turn.now())
        {
            return self.plan_again();
        }
        let path = path.map(|path| self.avoid_dangers(turn, path, traveller));
        turn.trace_move(None, |names| Detail::Path {
            npc: names.me(),
            length_m: path.as_ref().map(Path::length),
            unreachable: path.as_ref().and_then(Path::unreachable),
        });
        let Some((walker, mut path)) = self.walker.as_mut().zip(path) else {
            self.plan = PathState::Impossible;
            return;
        };
        let is_short = path.unreachable().is_some() || !self.leads_to_goal;
        let on_foot = if is_short { PathEnd::Short(version) } else { PathEnd::Goal };
        self.plan = PathState::Made;
        self.end = path.stop_at_link().map_or(on_foot, |link| PathEnd::Link(Box::new(link)));
        if self.is_update {
            walker.update_path(path)
        } else {
            walker.follow(path)
        }
        if !matches!(self.end, PathEnd::Link(_)) || self.queueing.is_aboard() {
            self.queueing = Queueing::default();
        }
        self.check_path(turn, version);
    }

    /// The path itself, or one that goes round the dangers that it enters.
    fn avoid_dangers(&mut self, turn: &mut Turn, path: Path, traveller: &mut Traveller) -> Path {
        if traveller.dangers.current(turn.now()).next().is_none() {
            return path;
        }
        let mut costs = LinkCosts::default();
        traveller.barred.apply(turn, &mut costs);
        let Some((round, gets_there)) = traveller.dangers.way_round(turn, &path, traveller.options, &costs) else {
            return path;
        };
        self.leads_to_goal &= gets_there && path.unreachable().is_none();
        round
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

/// A walker at a place, that goes on with the NPC's velocity.
pub(super) fn moving_walker(turn: &Turn, place: greenroom_world::NavPoint) -> Walker {
    let mut walker = Walker::new(place);
    walker.set_velocity(turn.body.velocity);
    walker
}
