//! The areas that an NPC knows to be dangerous, and the paths that go round them.

use super::state::REACH;
use crate::protocol::Turn;
use crate::records::DangerRecord;
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::{LinkCosts, Obstacle, Path, PathOptions};
use thin_vec::ThinVec;

/// The most dangers that an NPC keeps in mind. Past that it forgets the one that ends first.
const MAX_DANGERS: usize = 8;
/// A danger reaches this far above and below its centre, so that it stays on its storey. Metres.
const HALF_HEIGHT: f32 = 2.0;
/// A danger whose centre is within this of a known one's is that one, perceived again. Metres.
const SAME_PLACE: f32 = 0.5;
/// The most steps that the search for a way round may take.
const SEARCH_STEPS: u32 = 16_384;

#[derive(Clone, Debug, Default)]
pub(crate) struct Dangers(pub(super) ThinVec<DangerRecord>);

impl DangerRecord {
    /// How far outside the area a place is, which is below 0 inside it. Metres.
    pub(crate) fn clearance(&self, feet: Vec3) -> f32 {
        if (feet.y - self.centre.y).abs() > HALF_HEIGHT {
            return f32::INFINITY;
        }
        feet.xz().distance(self.centre.xz()) - self.radius
    }

    fn is_crossed_by(&self, points: &[Vec3]) -> bool {
        points.windows(2).any(|leg| {
            let along = (leg[1] - leg[0]).xz();
            let share = (self.centre - leg[0]).xz().dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
            self.clearance(leg[0].lerp(leg[1], share.clamp(0.0, 1.0))) < 0.0
        })
    }
}

impl Dangers {
    /// Adds or renews a danger, and returns whether it is new.
    pub(super) fn add(&mut self, new: DangerRecord, now: f64) -> bool {
        self.0.retain(|old| old.until > now);
        let is_same =
            |old: &&mut DangerRecord| old.centre.distance(new.centre) < SAME_PLACE && old.radius == new.radius;
        if let Some(old) = self.0.iter_mut().find(is_same) {
            old.until = old.until.max(new.until);
            return false;
        }
        if self.0.len() >= MAX_DANGERS {
            self.0.sort_by(|a, b| b.until.total_cmp(&a.until));
            self.0.pop();
        }
        self.0.push(new);
        true
    }

    /// Forgets the dangers that are over, and returns whether there were any.
    #[inline]
    pub(super) fn remove_ended(&mut self, now: f64) -> bool {
        let count = self.0.len();
        self.0.retain(|danger| danger.until > now);
        self.0.len() < count
    }

    pub fn current(&self, now: f64) -> impl Iterator<Item = &DangerRecord> + Clone {
        self.0.iter().filter(move |danger| danger.until > now)
    }

    /// A danger that the NPC stands in, and has had the time to react to.
    #[inline]
    pub fn around(&self, turn: &Turn) -> Option<&DangerRecord> {
        self.current(turn.now()).find(|it| turn.is_past(it.from) && it.clearance(turn.body.position) < 0.0)
    }

    /// If `path` enters a danger, the shortest path to the same end that enters none, and whether that gets there. The
    /// dangers that the NPC stands in don't count, since any way out has to cross them.
    ///
    /// The search runs on a copy of the terrain with the dangers cut out, which shares all but a few tiles with it.
    pub(super) fn way_round(
        &self,
        turn: &mut Turn,
        path: &Path,
        options: &PathOptions,
        costs: &LinkCosts,
    ) -> Option<(Path, bool)> {
        let [start, .., end] = *path.points() else { return None };
        let ahead = self.current(turn.now()).filter(|danger| danger.clearance(start) >= 0.0);
        if !ahead.clone().any(|danger| danger.is_crossed_by(path.points())) {
            return None;
        }
        // A place inside a danger is approached from the NPC's own side.
        let nearest = ahead.clone().find(|danger| danger.clearance(end) < 0.0).map_or(end, |danger| {
            let outwards = (start - danger.centre).with_y(0.0).normalize_or_zero();
            danger.centre.with_y(end.y) + outwards * (danger.radius + turn.body.size.radius)
        });
        let mut layout = turn.world.terrain().layout().clone();
        for (number, danger) in ahead.enumerate() {
            let area = Obstacle::cylinder(danger.centre - Vec3::Y * HALF_HEIGHT, danger.radius, 2.0 * HALF_HEIGHT);
            // No obstacle of the game's has a control character in its name.
            layout.obstacles.insert(format!("\n{number}").into(), area.blocks_sight(false));
        }
        let terrain = turn.world.terrain().with_layout(layout);
        let radius = turn.body.size.radius;
        let mesh = terrain.navmesh_for(radius);
        let from = terrain.standing_place(start, radius)?;
        let to = terrain.standing_place(nearest, radius).unwrap_or(from);
        let finder = turn.out.paths.get_mut();
        finder.begin_with(mesh, from, to, options, costs);
        let mut budget = SEARCH_STEPS;
        let round = finder.resume(mesh, &mut budget)?;
        let gets_there = round.unreachable().is_none() && to.position().distance(end) < REACH / 2.0;
        Some((round, gets_there))
    }
}
