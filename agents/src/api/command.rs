//! The commands through which every input reaches a stage.
//!
//! To add a command, add its variant here and a method to `Handle`. The compiler then asks for three more arms: in
//! `api/command_info.rs`, in `sim/commands/validate.rs` and in `sim/apply.rs`. One that changes the terrain does so
//! in `sim/commands/named_things.rs`.

use super::budget::Budget;
use super::entity::{Entity, Npc};
use super::remote::ZoneInput;
use super::saved_npc::SavedNpc;
use super::talk::Talk;
use super::text_requests::ReplyId;
use greenroom_mind::{Address, Cue, Mail, Metric, Occurrence, Phase, Sources, Threat};
use greenroom_world::{
    Attitude, Cell, CellPos, Chunk, Door, DoorState, EntityId, Level, Link, Name, NavMesh, Obstacle, Ray, Size,
    Subject, Value, glam::Vec3,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The most simulated time that can wait to be skipped, which is about eleven days. Seconds.
pub(crate) const MAX_SKIP: f64 = 1e6;

/// An input to a stage. [`Handle`](crate::Handle) has a method for each, which documents it.
///
/// Commands take effect, in order, when the next frame begins, with all changes to the terrain first. The last four here don't wait.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the arguments of the method that each variant links to")]
pub enum Command {
    /// See [`Handle::spawn`](crate::Handle::spawn).
    Spawn(Npc),
    /// See [`Handle::add`](crate::Handle::add).
    Add(Entity),
    /// See [`Handle::despawn`](crate::Handle::despawn).
    Despawn(EntityId),
    /// See [`Handle::kill`](crate::Handle::kill).
    Kill(EntityId),
    /// Like [`Stage::take_out`](crate::Stage::take_out), but it waits for the next frame, and nothing is saved.
    TakeOut(EntityId),
    /// See [`Handle::bring_back`](crate::Handle::bring_back).
    BringBack(SavedNpc),
    /// See [`Handle::set_pose`](crate::Handle::set_pose).
    SetPose { entity: EntityId, position: Vec3, facing: Vec3 },
    /// See [`Handle::set_size`](crate::Handle::set_size).
    SetSize { entity: EntityId, size: Size },
    /// See [`Handle::set_faction`](crate::Handle::set_faction).
    SetFaction { entity: EntityId, faction: Name },
    /// See [`Handle::set_attitude`](crate::Handle::set_attitude).
    SetAttitude { of: Name, towards: Name, attitude: Attitude },
    /// See [`Handle::set_fact`](crate::Handle::set_fact).
    SetFact { subject: Subject, name: Name, value: Value },
    /// See [`tell`](crate::Handle::tell), [`stimulate`](crate::Handle::stimulate) and [`order`](crate::Handle::order).
    Post { to: Address, mail: Mail },
    /// See [`Handle::set_obstacle`](crate::Handle::set_obstacle).
    SetObstacle { name: Name, obstacle: Obstacle },
    /// See [`Handle::remove_obstacle`](crate::Handle::remove_obstacle).
    RemoveObstacle(Name),
    /// See [`Handle::set_link`](crate::Handle::set_link).
    SetLink { name: Name, link: Link },
    /// See [`Handle::switch_link`](crate::Handle::switch_link).
    SwitchLink { name: Name, enabled: bool },
    /// See [`Handle::remove_link`](crate::Handle::remove_link).
    RemoveLink(Name),
    /// See [`Handle::set_door`](crate::Handle::set_door).
    SetDoor { name: Name, door: Box<Door> },
    /// See [`Handle::set_door_state`](crate::Handle::set_door_state).
    SetDoorState { name: Name, state: DoorState },
    /// See [`Handle::remove_door`](crate::Handle::remove_door).
    RemoveDoor(Name),
    /// See [`Handle::set_chunk`](crate::Handle::set_chunk).
    SetChunk { name: Name, chunk: Chunk },
    /// See [`Handle::remove_chunk`](crate::Handle::remove_chunk).
    RemoveChunk(Name),
    /// See [`Handle::unload_chunk`](crate::Handle::unload_chunk).
    UnloadChunk(Name),
    /// See [`Handle::set_cell`](crate::Handle::set_cell).
    SetCell { place: CellPos, cell: Cell },
    /// See [`Handle::set_level`](crate::Handle::set_level).
    SetLevel(Level),
    /// See [`Handle::set_navmesh`](crate::Handle::set_navmesh).
    SetNavMesh { name: Name, navmesh: Arc<NavMesh> },
    /// See [`Handle::remove_navmesh`](crate::Handle::remove_navmesh).
    RemoveNavMesh(Name),
    /// See [`Handle::raise`](crate::Handle::raise).
    Raise(Occurrence),
    /// See [`Handle::report`](crate::Handle::report).
    Report { player: EntityId, metric: Metric },
    /// See [`Handle::force_phase`](crate::Handle::force_phase).
    ForcePhase(Phase),
    /// See [`Handle::force_intensity`](crate::Handle::force_intensity).
    ForceIntensity(Option<f32>),
    /// See [`Handle::set_clock`](crate::Handle::set_clock).
    SetClock(f64),
    /// See [`Handle::skip_time`](crate::Handle::skip_time).
    SkipTime { hours: f64, frames: u32 },
    /// See [`Handle::set_budget`](crate::Handle::set_budget).
    SetBudget(Budget),
    /// See [`Handle::set_focus`](crate::Handle::set_focus).
    SetFocus { name: Name, position: Vec3 },
    /// See [`Handle::remove_focus`](crate::Handle::remove_focus).
    RemoveFocus(Name),
    /// See [`Handle::talk`](crate::Handle::talk).
    Talk(Talk),
    /// See [`advance`](crate::Handle::advance) and [`choose`](crate::Handle::choose).
    Answer { cue: Cue, choice: Option<usize> },
    /// See [`Handle::end_talk`](crate::Handle::end_talk).
    EndTalk(EntityId),
    /// See [`Handle::say`](crate::Handle::say).
    Say { speaker: EntityId, npc: EntityId, words: String },
    /// See [`Handle::conclude`](crate::Handle::conclude).
    Conclude { reply: ReplyId, outcome: Name },
    /// See [`Handle::set_locale`](crate::Handle::set_locale).
    SetLocale(Name),
    /// See [`Handle::reload`](crate::Handle::reload).
    Reload(Sources),
    /// What has come from another zone, or is decided by this one.
    Zone(ZoneInput),
    /// See [`Handle::aim`](crate::Handle::aim).
    Aim { by: EntityId, ray: Ray },
    /// See [`Handle::threaten`](crate::Handle::threaten).
    Threaten { npc: EntityId, threat: Threat },
    /// See [`Handle::offer_lines`](crate::Handle::offer_lines).
    OfferLines { persona: Name, tag: Name, locale: Option<Name>, lines: Vec<String> },
    /// See [`offer_sentence`](crate::Handle::offer_sentence) and [`end_reply`](crate::Handle::end_reply).
    OfferSentence { reply: ReplyId, sentence: Option<String> },
}
