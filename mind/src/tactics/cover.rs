use crate::{Query, Situation, Tactic};
use greenroom_world::glam::Vec3;

/// A new place must score this much more than the one in hand, or the NPC would dither between near-equals.
const BETTER: f32 = 0.2;

/// What an NPC knows about hiding from its threat.
#[derive(Debug, Default)]
pub(crate) struct Cover {
    /// The threat has no line to where the NPC stands.
    pub hidden: bool,
    /// The best place that the cover query has found.
    pub spot: Option<Vec3>,
    pub search: Option<Query>,
}

greenroom_world::clone_in_place!(Cover { hidden, spot, search });

impl Cover {
    /// Checks the place in hand, and does a slice of the search for a better one.
    pub fn update(&mut self, situation: &Situation) {
        let (book, body) = (&situation.turn.kind.tactics, situation.body());
        self.hidden =
            situation.threat().is_some_and(|threat| !situation.world().terrain().is_clear(threat.eye, body.eye()));
        let recipe = situation.turn.rules.query(&book.def.cover_query).ok();
        let worth = |spot: Vec3| recipe?.judge(situation, spot);
        let held = self.spot.and_then(worth);
        self.spot = self.spot.filter(|_| held.is_some()).or(self.hidden.then_some(body.position));
        if self.hidden || book.play(Tactic::SeekCover).is_none() {
            self.search = None;
            return;
        }
        let search = self.search.get_or_insert_with(|| Query::new(&book.def.cover_query));
        let is_done = search.step(situation);
        // The threat may have moved since the slice that found it.
        let found = search.best().and_then(|best| Some((best.position, worth(best.position)?)));
        if let Some((spot, _)) = found.filter(|&(_, score)| held.is_none_or(|held| score > held + BETTER)) {
            self.spot = Some(spot);
        }
        self.search.take_if(|_| is_done);
    }

    /// 1 in cover, 0.5 with cover at the edge of the search, and 0 with none.
    pub(super) fn nearness(&self, turn: &crate::turn::Turn) -> f32 {
        self.spot.map_or(0.0, |spot| {
            let reach = turn.rules.query(&turn.kind.tactics.def.cover_query).map_or(0.0, |recipe| recipe.reach());
            (1.0 - 0.5 * spot.distance(turn.body.position) / reach.max(f32::MIN_POSITIVE)).max(0.0)
        })
    }
}
