//! What Greenroom's other crates need from this one and games don't. It is no part of the public API, and may change in
//! any release.

pub use crate::clone_in_place;
pub use crate::cloning::CopyOnWrite;
pub use crate::growth::reserve_slots;
pub use crate::navmesh::{
    GOAL_CROWD, JAM_CHECK_EVERY, JAM_RANGE, MAKING_ROOM, NavMeshInternals, Reversals, goal_state, is_in_passage,
    is_worth_switching, jams_among, should_ask_for_room,
};
pub use crate::snapshot::{EVERYWHERE, SnapshotInternals};
pub use crate::terrain::{
    Border, LayoutDraft, Leg, LegEnd, LegPlanner, Obstruction, Occupancy, PlaceFinder, TerrainHistory,
    TerrainInternals, wall_crosses_mesh,
};
pub use crate::traffic::{LinkPhase, LinkRules, LinkUse, QueuePlace, Traffic};
pub use crate::world::{FactOrigin, TimeSkip, WorldInternals};

/// The container of every stored file.
pub mod envelope {
    pub use crate::envelope::*;
}

/// Reading and showing text that other people wrote.
pub mod text {
    pub use crate::text::*;
}
pub use crate::reservations::{Holder, Reservable, Reservations};
