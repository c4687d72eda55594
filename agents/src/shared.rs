use crate::lanes::{Door, LANE_SIZE};
use crate::{Content, barks::Pools, intake::Intake, reactions::Stopwatch, trace::Journal};
use arc_swap::ArcSwap;
use greenroom_world::{EntityId, Level, Snapshot};
use parking_lot::Mutex;
use std::sync::Arc;

/// What a stage's handles and threads all reach.
pub(crate) struct Shared {
    pub content: Content,
    pub level: Level,
    pub seed: u64,
    pub aim_range: f32,
    pub snapshot: ArcSwap<Snapshot>,
    pub lanes: ArcSwap<Vec<Arc<Door>>>,
    pub intake: Mutex<Intake>,
    pub pools: Mutex<Pools>,
    pub journal: Arc<Journal>,
    pub stopwatch: Arc<Stopwatch>,
}

impl Shared {
    pub fn door(&self, id: EntityId) -> Option<Arc<Door>> {
        self.lanes.load().get(id.index() / LANE_SIZE).cloned()
    }
}
