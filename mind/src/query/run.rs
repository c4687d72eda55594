//! Runs a query, a slice of its points at a time.

use super::cover::behind_cover;
use super::definition::CompiledQuery;
use crate::eval::Situation;
use crate::protocol::{Query, Ranked};
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};

/// The most points of a query that its trace record holds.
const MAX_TRACED_POINTS: usize = 512;

impl Query {
    /// Tries the next slice of points, and returns whether that was the last. A query with nothing to centre on finds nothing.
    pub(crate) fn step(&mut self, situation: &Situation) -> bool {
        let definition = situation.turn.content.find::<CompiledQuery>(&self.name).ok();
        self.anchor = self.anchor.or_else(|| anchor(definition?, situation));
        let Some((definition, (centre, ahead))) = definition.zip(self.anchor) else { return true };
        let count = definition.generator.count(situation);
        let threat = definition.cover_from.as_ref().and_then(|threat| situation.spot_named(threat));
        let limit = self.generated.saturating_add(definition.per_frame);
        while self.next < count && self.generated < limit {
            let point = definition.generator.point(self.next, centre, ahead, situation);
            self.next += 1;
            let Some((point, rise)) = point else { continue };
            self.generated += 1;
            let point = threat.and_then(|threat| behind_cover(point, threat.eye, situation)).unwrap_or(point);
            let place = situation.turn.navmesh().project(point, definition.snap, definition.snap + 2.0 + rise);
            let Some(position) = place.map(|place| place.position()) else { continue };
            let score = definition.score_point(situation, position);
            if situation.turn.out.tracing && self.tried.len() < MAX_TRACED_POINTS {
                self.tried.push(((position * 100.0).round() / 100.0, score));
            }
            if let Some(score) = score {
                self.rank(Ranked { position, score });
            }
        }
        self.next >= count
    }

    /// Puts a point that has passed the tests in its place among the best `keep`. Of equals, the earlier comes first.
    fn rank(&mut self, mut point: Ranked) {
        self.passed += 1;
        let Some(best) = &mut self.best else {
            self.best = Some(point);
            return;
        };
        let index = if point.score > best.score {
            // The former best goes to the head of the rest.
            std::mem::swap(best, &mut point);
            0
        } else {
            self.rest.partition_point(|other| other.score >= point.score)
        };
        if index + 1 < self.keep {
            self.rest.truncate(self.keep - 2);
            self.rest.insert(index, point);
        }
    }
}

/// The centre of a query's points and the direction that they are turned to. Both are fixed when the query starts.
fn anchor(definition: &CompiledQuery, situation: &Situation) -> Option<(Vec3, Vec2)> {
    let centre = situation.locate(&definition.around)?;
    let facing = situation.body().facing.xz();
    match definition.generator.towards() {
        Some(towards) => Some((centre, (situation.locate(towards)? - centre).xz().normalize_or(facing))),
        None => Some((centre, facing)),
    }
}
