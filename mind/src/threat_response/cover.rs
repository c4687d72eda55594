//! Holds the state of an NPC's search for cover. The `tactics` layer runs the search.

use super::settings::ResponseSettings;
use crate::protocol::{Query, Turn};
use greenroom_world::glam::Vec3;
use greenroom_world::internal::clone_in_place;

/// What an NPC knows about hiding from its threat.
#[derive(Debug, Default)]
pub(crate) struct Cover {
    /// Whether the threat has no line of sight to where the NPC stands.
    pub hidden: bool,
    /// The best place that the cover query has found.
    pub spot: Option<Vec3>,
    /// The run of the cover query that is under way.
    pub search: Option<Query>,
}

clone_in_place!(Cover { hidden, spot, search });

impl Cover {
    /// The `cover` input: 1 in cover, 0.5 with cover at the edge of the search, and 0 with none.
    pub(crate) fn proximity(&self, turn: &Turn, settings: &ResponseSettings) -> f32 {
        self.spot.map_or(0.0, |spot| {
            let reach = settings.cover_reach;
            (1.0 - 0.5 * spot.distance(turn.body.position) / reach.max(f32::MIN_POSITIVE)).max(0.0)
        })
    }
}
