//! Many walkers in one loop.

use super::agent::{Mover, Neighbour};
use super::agility::Agility;
use super::member::{Member, Others};
use super::traffic::should_ask_for_room;
use super::walker::{Progress, Walker};
use crate::grid::{Grid, cell_width};
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::path::{Crossing, Unreachable};
use crate::navmesh::point::NavPoint;
use crate::navmesh::search::{PathFinder, PathOptions};
use glam::{Vec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// A member of a [`Crowd`]. Ids are never used again, so a stale one reaches nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(u64);

/// Agents that plan their paths and walk them together on one mesh, for a game that needs no minds.
///
/// ```
/// use greenroom_world::{BakeSettings, Crowd, Geometry, Level, Progress};
///
/// let level = Level::bake(Geometry::new("yard").floor([0.0; 3], 20.0, 20.0), &BakeSettings::default())?;
/// let mesh = level.navmesh();
/// let [west, east] = [[3.0, 0.0, 9.0], [17.0, 0.0, 9.0]].map(|point| mesh.nearest(point, 1.0).unwrap());
///
/// let mut crowd = Crowd::default();
/// let (ann, bob) = (crowd.add(west, 0.35, 1.4), crowd.add(east, 0.35, 1.4));
/// crowd.send(ann, east);
/// crowd.send(bob, west);
/// for _ in 0..400 {
///     crowd.step(mesh, 1.0 / 30.0);
/// }
/// assert_eq!(crowd.progress(ann), Some(Progress::Arrived));
/// # Ok::<(), greenroom_world::LevelError>(())
/// ```
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Crowd {
    /// The members, in order of id.
    members: Vec<Member>,
    next_id: u64,
    /// What others see of each member. Sorting these into the index is quicker than going through the members twice.
    #[serde(skip)]
    shown: Vec<Neighbour>,
    #[serde(skip)]
    index: Grid<Neighbour>,
    #[serde(skip)]
    paths: PathFinder,
    /// The members that are asked for room in this step, each with the asker's priority.
    #[serde(skip)]
    asked: Vec<(u64, i8)>,
}

impl Crowd {
    /// Adds a standing agent. `radius` is in metres, and `max_speed` in metres a second.
    pub fn add(&mut self, at: NavPoint, radius: f32, max_speed: f32) -> MemberId {
        let mover = Mover::new(self.next_id, radius, max_speed);
        let walker = Walker::new(at);
        let progress = Progress::Idle;
        let plan = Box::default();
        self.members.push(Member {
            mover,
            walker,
            goal: at,
            progress,
            needs_path: false,
            post: None,
            until_reconsidering: 0.0,
            plan,
        });
        self.next_id += 1;
        MemberId(mover.id)
    }

    /// Takes a member out. Like the other orders, it returns whether there was such a member.
    pub fn remove(&mut self, id: MemberId) -> bool {
        let Some(at) = self.find(id) else { return false };
        self.members.remove(at);
        true
    }

    /// Sends a member to `goal`, or as near as it can get. The next step plans its path.
    pub fn send(&mut self, id: MemberId, goal: NavPoint) -> bool {
        self.change(id, |member| {
            member.goal = goal;
            member.post = None;
            member.progress = Progress::Moving;
            member.needs_path = true;
        })
    }

    /// Makes a member brake and stand still.
    pub fn stop(&mut self, id: MemberId) -> bool {
        self.change(id, |member| {
            member.walker.brake();
            member.post = None;
            member.progress = Progress::Idle;
            member.needs_path = false;
        })
    }

    /// Puts a member somewhere else. It keeps its goal, and goes on if it was waiting at a link.
    pub fn place(&mut self, id: MemberId, at: NavPoint) -> bool {
        self.change(id, |member| {
            member.walker.place(at);
            if member.post.take().is_some() {
                member.walker.stop();
            }
            if member.progress == Progress::AtLink {
                member.progress = Progress::Moving;
                member.needs_path = true;
            }
        })
    }

    /// Changes where a member may go and what ground it prefers. If it is on its way, it plans again.
    pub fn set_options(&mut self, id: MemberId, options: PathOptions) -> bool {
        self.change(id, |member| {
            member.plan.options = options;
            member.mover.areas = options.allowed();
            member.needs_path = true;
        })
    }

    /// Moves everyone and their goals onto another mesh, such as one with an obstacle carved out, and has them
    /// plan again. Call it before the first step on that mesh.
    pub fn relocate(&mut self, mesh: &NavMesh) {
        let find = |at: NavPoint| [2.0, 30.0, 1e7].into_iter().find_map(|radius| mesh.nearest(at.position, radius));
        for member in &mut self.members {
            if let Some((at, goal)) = find(member.walker.at()).zip(find(member.goal)) {
                member.walker.place(at);
                member.goal = goal;
                member.post = member.post.and_then(find);
                member.needs_path = true;
            }
        }
    }

    /// Changes a member's full speed. Metres a second.
    pub fn set_speed(&mut self, id: MemberId, max_speed: f32) -> bool {
        self.change(id, |member| {
            member.mover.max_speed = max_speed;
            if !member.plan.has_own_agility {
                member.mover.agility = Agility::for_speed(max_speed);
            }
        })
    }

    /// Changes how quickly a member starts, stops and turns.
    pub fn set_agility(&mut self, id: MemberId, agility: Agility) -> bool {
        self.change(id, |member| {
            member.mover.agility = agility;
            member.plan.has_own_agility = true;
        })
    }

    /// Changes a member's priority, from -100 to 100. One that stands makes room only for those whose priority is as high
    /// as its own.
    pub fn set_priority(&mut self, id: MemberId, priority: i8) -> bool {
        self.change(id, |member| member.mover.priority = priority.clamp(-100, 100))
    }

    /// A member's place, velocity and path.
    pub fn walker(&self, id: MemberId) -> Option<&Walker> {
        self.find(id).map(|at| &self.members[at].walker)
    }

    /// How a member's last step went. [`Progress::Arrived`] lasts until its next order.
    pub fn progress(&self, id: MemberId) -> Option<Progress> {
        self.find(id).map(|at| self.members[at].progress)
    }

    /// The link that a member waits at. Take it across as the game likes, then [`place`](Self::place) it.
    pub fn link(&self, id: MemberId) -> Option<&Crossing> {
        let member = &self.members[self.find(id)?];
        member.plan.link.as_ref().filter(|_| member.progress == Progress::AtLink)
    }

    /// Why the last path planned for a member ends short of its goal.
    pub fn unreachable(&self, id: MemberId) -> Option<Unreachable> {
        self.members[self.find(id)?].plan.unreachable
    }

    /// Every member, in the order in which they were added.
    pub fn members(&self) -> impl ExactSizeIterator<Item = (MemberId, &Walker, Progress)> {
        self.members.iter().map(|member| (MemberId(member.mover.id), &member.walker, member.progress))
    }

    /// Moves everyone on by `dt` seconds. Whoever is lost or stuck plans again in the next step.
    pub fn step(&mut self, mesh: &NavMesh, dt: f32) {
        let widest = self.index_members();
        let Self { members, index, paths, asked, .. } = self;
        let others = Others { index, widest };
        for member in members.iter_mut().filter(|member| member.is_active()) {
            member.step(mesh, dt, &others, paths);
            if let Some(blocker) = member.walker.blocker()
                && should_ask_for_room(&member.walker, &member.mover_now())
            {
                asked.push((blocker, member.mover.priority));
            }
        }
        while let Some((id, priority)) = self.asked.pop() {
            self.change(MemberId(id), |member| member.make_room_for(priority));
        }
    }

    /// Freezes everyone's place and velocity for this step, and returns the largest radius.
    fn index_members(&mut self) -> f32 {
        /// Smaller cells would only add rows to a search. Metres.
        const MIN_CELL: f32 = 2.0;
        let mut bounds = [Vec2::MAX, Vec2::MIN];
        let mut widest = 0.0_f32;
        self.shown.clear();
        for member in &self.members {
            let shown = member.walker.as_neighbour(&member.mover_now());
            bounds = [bounds[0].min(shown.position.xz()), bounds[1].max(shown.position.xz())];
            widest = widest.max(shown.radius);
            self.shown.push(shown);
        }
        if !self.members.is_empty() {
            let shape = self.index.lay_out(bounds, cell_width(bounds, self.members.len()).max(MIN_CELL));
            self.index.fill(self.shown.iter().map(|shown| (shape.number(shown.position.xz()), *shown)));
        }
        widest
    }

    /// A member's index in `members`.
    fn find(&self, id: MemberId) -> Option<usize> {
        self.members.binary_search_by_key(&id.0, |member| member.mover.id).ok()
    }

    /// Changes a member, and returns whether there is one with this id.
    fn change(&mut self, id: MemberId, change: impl FnOnce(&mut Member)) -> bool {
        let Some(at) = self.find(id) else { return false };
        change(&mut self.members[at]);
        true
    }
}
