//! The answers to queries for which the Rust library has no one type that can be serialised.

use greenroom::glam::Vec3;
use greenroom::nav::Crossing;
use greenroom::{BodyKind, EntityId, Name, Size, Stance, Unreachable, Wakefulness};
use serde::Serialize;

/// An entity as NPCs saw it in the latest frame.
#[derive(Serialize)]
pub(super) struct BodyInfo {
    /// The entity's id.
    pub id: EntityId,
    /// The entity's name.
    pub name: Name,
    /// What the entity is.
    pub kind: BodyKind,
    /// Where its feet are.
    pub position: Vec3,
    /// The way that it faces, as a horizontal unit vector.
    pub facing: Vec3,
    /// Its velocity. Metres a second.
    pub velocity: Vec3,
    /// Its size and eye height.
    pub size: Size,
    /// Its faction, if it has one.
    pub faction: Option<Name>,
    /// Whether it stands, crouches or leans.
    pub stance: Stance,
    /// Whether it is awake.
    pub wakefulness: Wakefulness,
    /// Whether it is a dormant NPC.
    pub is_dormant: bool,
}

/// How far a stage has come.
#[derive(Serialize)]
pub(super) struct ClockInfo {
    /// How many frames the stage has run.
    pub frame: u64,
    /// Simulated time. Seconds.
    pub time: f64,
    /// The game clock, in hours since the midnight that began day 0.
    pub hours: f64,
}

/// The shortest way between two places.
#[derive(Serialize)]
pub(super) struct PathInfo {
    /// The start, each corner, and the end.
    pub points: Vec<Vec3>,
    /// The links and doors on the way.
    pub crossings: Vec<Crossing>,
    /// The path's length. Metres.
    pub length: f32,
    /// Why the goal can't be reached, if it can't. The path then ends as near as it can.
    pub unreachable: Option<Unreachable>,
}

/// An NPC that a load has found no place for, or that was set aside.
#[derive(Serialize)]
pub(super) struct StrandedNpc {
    /// The id with which to bring it back.
    pub id: EntityId,
    /// The NPC's name.
    pub name: Name,
    /// Where it stood.
    pub position: Vec3,
}
