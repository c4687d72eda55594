use crate::{Tactic, turn::Turn};
use greenroom_world::{Rng, glam::Vec3};
use serde::{Deserialize, Serialize};

/// Places tried at each refresh. The best so far is kept, so the search goes on over time.
const SAMPLES: usize = 6;

/// What an NPC knows about hiding from its threat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Cover {
    /// The threat has no line to where the NPC stands.
    pub hidden: bool,
    /// The nearest place found that the threat has no line to.
    pub spot: Option<Vec3>,
}

impl Cover {
    pub(super) fn update(&mut self, turn: &Turn, threat: Vec3, rng: &mut Rng) {
        let (terrain, here, range) = (turn.world.terrain(), turn.body.position, turn.kind.tactics.def.cover_range);
        let hides = |place: Vec3| !terrain.is_clear(threat, place + Vec3::Y * turn.body.size.eye_height);
        self.hidden = hides(here);
        self.spot = self.spot.filter(|&spot| spot.distance(here) <= range && hides(spot));
        if self.hidden {
            self.spot.get_or_insert(here);
            return;
        }
        let wanted = turn.kind.tactics.play(Tactic::SeekCover).is_some();
        let Some(start) = turn.navmesh().nearest(here, 1.0).filter(|_| wanted) else { return };
        for _ in 0..SAMPLES {
            let reach = self.spot.map_or(range, |spot| spot.distance(here));
            let sample = here + rng.heading() * (reach * rng.unit().sqrt());
            let Some(place) = turn.navmesh().nearest(sample, 1.0) else { continue };
            let spot = place.position();
            let beyond_threat = spot.distance(here) > spot.distance(threat);
            if spot.distance(here) < reach && !beyond_threat && turn.navmesh().connects(start, place) && hides(spot) {
                self.spot = Some(spot);
            }
        }
    }

    /// 1 in cover, 0.5 with cover at the edge of the search, and 0 with none.
    pub(super) fn nearness(&self, turn: &Turn) -> f32 {
        let range = turn.kind.tactics.def.cover_range.max(f32::MIN_POSITIVE);
        self.spot.map_or(0.0, |spot| (1.0 - 0.5 * spot.distance(turn.body.position) / range).max(0.0))
    }
}
