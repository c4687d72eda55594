//! What Greenroom's inspector, its zones and its program need from this crate. It is no part of the public API, and may change in
//! any release.

pub use crate::api::{archetype_misfits, file_error};
pub use crate::debug::{RemoteControl, RewindStatus};
pub use crate::stage::{TimeControl, debug_info, serve_inspector, test_condition};
pub use crate::trace::kinds::{RECORD_KINDS, check_record_keys, check_record_pattern};
pub use crate::trace::reader::{MAX_TRACE_LINE, TRACE_FORMAT, check_not_stored};
pub use crate::trace::samples::{
    BodySample, ContentCatalog, MAX_SAMPLE_INTERVAL, Sample, SampleBatch, SampleData, SampleFocus, WorldSample,
};
pub use greenroom_mind::brain::NodeStatus;
pub use greenroom_mind::internal::{ContentEntry, CurvePlot, MemoryInfo, NpcDebugInfo, Row};

/// What `greenroom-zones` needs.
pub mod zones {
    pub use crate::api::{Identity, MirroredClaim, Pose, Transfer};
    pub use crate::persist::{PendingSave, seal, unseal};
    pub use crate::records::{MAX_ZONES, SIMULATION};
    pub use crate::stage::{Traveller, ZonePort, content_of};
}
