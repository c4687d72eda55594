use crate::film::{Catalogue, Controls, Footage, Moment};
use crate::lanes::{Door, LANE_SIZE};
use crate::{intake::Intake, reactions::Stopwatch, records::Settings, trace::Journal, voices::Voices};
use arc_swap::ArcSwap;
use greenroom_world::{EntityId, Level, Snapshot};
use parking_lot::Mutex;
use std::sync::{Arc, atomic::AtomicU32};

/// What a stage's handles and threads all reach.
pub(crate) struct Shared {
    pub level: Level,
    pub settings: Settings,
    pub snapshot: ArcSwap<Snapshot>,
    pub lanes: ArcSwap<Vec<Arc<Door>>>,
    pub intake: Mutex<Intake>,
    pub voices: Mutex<Voices>,
    /// What a budget in milliseconds comes to for the next step.
    pub measured_units: AtomicU32,
    pub journal: Arc<Journal>,
    pub stopwatch: Arc<Stopwatch>,
    pub controls: Controls,
    pub kennel: crate::watchdog::Kennel,
}

impl Shared {
    /// What a film begins with.
    pub fn opening_footage(&self) -> Vec<Footage> {
        let (content, world) = (self.intake.lock().content.clone(), self.snapshot.load());
        vec![
            Footage::FilmLevel { level: self.level.clone() },
            Footage::FilmContent(Catalogue::of(&content).into()),
            Footage::FilmMoment(Moment::of(&world, Default::default()).into()),
        ]
    }
    pub fn door(&self, id: EntityId) -> Option<Arc<Door>> {
        self.lanes.load().get(id.index() / LANE_SIZE).cloned()
    }
}
