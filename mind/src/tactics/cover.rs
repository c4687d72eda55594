//! Keeps up the search for a place to hide.

use super::set::TacticSet;
use crate::eval::Situation;
use crate::protocol::{Query, Tactic};
use crate::query::CompiledQuery;
use crate::threat_response::Cover;
use greenroom_world::glam::Vec3;

/// A new spot must score this much more than the current one, or the NPC would dither between near-equals.
const MIN_IMPROVEMENT: f32 = 0.2;

impl Cover {
    /// Checks that the current spot still gives cover, and does a slice of the search for a better one.
    pub fn update(&mut self, situation: &Situation, set: &TacticSet) {
        let body = situation.body();
        self.hidden =
            situation.threat().is_some_and(|threat| !situation.world().terrain().is_clear(threat.eye, body.eye()));
        let definition = situation.turn.content.find::<CompiledQuery>(&set.def.cover_query).ok();
        let score_of = |spot: Vec3| definition?.score_point(situation, spot);
        let current_score = self.spot.and_then(score_of);
        if current_score.is_none() {
            self.spot = self.hidden.then_some(body.position);
        }
        if self.hidden || set.plan(Tactic::SeekCover).is_none() {
            self.search = None;
            return;
        }
        let search = self.search.get_or_insert_with(|| Query::new(&set.def.cover_query));
        let is_done = search.step(situation);
        // Score the best point again, because the threat may have moved since the slice that found it.
        let found = search.best().and_then(|best| Some((best.position, score_of(best.position)?)));
        if let Some((spot, score)) = found
            && current_score.is_none_or(|current| score > current + MIN_IMPROVEMENT)
        {
            self.spot = Some(spot);
        }
        if is_done {
            self.search = None;
        }
    }
}
