//! What Greenroom's other crates need in order to run minds, systems and conversations. Games shouldn't use any of it,
//! because it can change in any release.

use crate::eval::Condition;
use crate::task::ActionRegistry;
use crate::trace::{Detail, Record, TraceId};
use crate::{AgentState, Behaviour, Cue, Event, Metric, Motion, Outcome, Problem, View};
use greenroom_world::{Body, EntityId, Name, glam::Vec3};
use std::sync::Arc;

pub use crate::base::{Heartbeat, SystemId, panic_message};
pub use crate::base::{IDS_IN_STEP, address_range};
pub use crate::content::{
    activity_names, check_starting_facts, content_entries, deserialize_literal, load_with_scenario, update_world,
};
#[cfg(feature = "schema")]
pub use crate::content::{content_schema, literal_schema};
pub use crate::conversation::{
    DialogueCondition, DialogueContext, DialogueEffect, DialogueValue, Interruption, Role, Scene, deed_prompts,
    prompts, rules as talk_rules,
};
pub use crate::locomotion::MAX_DORMANT_STRIDE;
pub use crate::npc::{Due, ExactMind, Mind, PrefetchHints, may_become_dormant, test_without_mind};
pub use crate::objects::{LightInfo, lights_in};
pub use crate::protocol::{
    Addition, ChangedFact, ContentEntry, CurvePlot, DialogueReply, DialogueRequest, FactChange, Letter, MemoryInfo,
    NpcDebugInfo, NpcMessage, Outbox, PathReply, PathRequest, PlanStepInfo, Row, SystemMessage,
};
pub use crate::systems::director::Director;
pub use crate::systems::pathfinding::{PathQueue, Planner};
pub use crate::systems::purpose::{Backlog, Selector, purpose_alternatives};
pub use crate::systems::{System, SystemInput};

/// What a save holds of minds and systems.
pub mod records {
    pub use crate::records::*;
}

/// Whether two values are clones of the same loaded content.
pub fn is_same_content(one: &Behaviour, other: &Behaviour) -> bool {
    Arc::ptr_eq(&one.0, &other.0)
}

/// The units of work that the selectors may do in a frame, for each kind of work.
pub fn selector_budget(content: &Behaviour) -> u32 {
    content.purposes().settings.per_frame
}

/// The detail level for an NPC that is at level `current`, and is `distance` metres from the nearest player or focus.
#[inline]
pub fn detail_level_at(content: &Behaviour, distance: f32, current: u8) -> u8 {
    content.detail().level_at(distance, current)
}

/// The distances inside which a dormant body becomes active, and beyond which an active one becomes dormant. Metres.
pub fn dormant_range(content: &Behaviour) -> Option<[f32; 2]> {
    content.detail().dormant_range()
}

/// Whether the content's detail level with this number is dormant.
pub fn is_dormant_level(content: &Behaviour, level: u8) -> bool {
    content.detail().level(level).dormant
}

/// The name of the action that a heartbeat shows to be running.
pub fn running_action(content: &Behaviour, heartbeat: &Heartbeat) -> Option<Name> {
    let ActionRegistry { factories, .. } = content.actions();
    factories.keys().find(|name| heartbeat.is_in(name)).cloned()
}

/// Reads a condition that stands in no file.
pub fn parse_condition(text: &str, content: &Behaviour) -> Result<Condition, Problem> {
    content.check_without_file(|cursor| Condition::parse(text, cursor))
}

/// Checks the number in a metric, and otherwise says what range it must be in.
pub fn check_metric(metric: Metric) -> Result<(), String> {
    let (value, most) = match metric {
        Metric::Kill(value) | Metric::DamageDealt(value) | Metric::DamageTaken(value) => (value, 1e6),
        Metric::Ammo(share) => (share, 1.0),
        Metric::Hit | Metric::Miss | Metric::Death => return Ok(()),
    };
    if (0.0..=most).contains(&value) {
        Ok(())
    } else {
        Err(format!("the number in {metric:?} must be from 0 to {most}"))
    }
}

// The rest make values of public types that games can read but not make.

pub fn order_ended_event(npc: EntityId, outcome: Outcome) -> Event {
    Event::OrderEnded { npc, outcome }
}

pub fn activated_event(npc: EntityId, position: Vec3) -> Event {
    Event::Activated { npc, position }
}

pub fn door_shut_event(door: Name) -> Event {
    Event::DoorShut { door }
}

/// What the game and the trace are told of an NPC that has lost its ground, and goes `to` a place or has none.
pub fn displaced_event(body: &Body, name: Name, to: Option<Vec3>) -> (Event, Detail) {
    let event = match to {
        Some(to) => Event::Displaced { npc: body.id, from: body.position, to },
        None => Event::GroundLost { npc: body.id, position: body.position },
    };
    (event, Detail::Displaced { npc: name, distance_m: to.map(|to| to.distance(body.position)) })
}

pub fn reply_event(npc: EntityId, with: EntityId, text: Name, generated: bool) -> Event {
    Event::Reply { npc, with, text, generated }
}

pub fn reply_ended_event(npc: EntityId, with: EntityId) -> Event {
    Event::ReplyEnded { npc, with }
}

pub fn new_cue(serial: u64, choices: usize) -> Cue {
    Cue { serial, choices }
}

/// A trace record that is about nobody. Whoever has a clock fills in `ts`.
pub fn new_record(id: TraceId, cause: Option<TraceId>, frame: u64, time: f64, detail: Detail) -> Record {
    Record::new(id, cause, frame, time, detail)
}

/// A body's pose as it is, with no velocity.
pub fn motion_at_rest(body: &Body) -> Motion {
    Motion::at_rest(body)
}

/// The view of an NPC that has been killed.
pub fn view_of_corpse() -> View {
    View { state: AgentState::Dead, ..View::default() }
}

/// The planner's search by itself, for benchmarks.
pub mod planning {
    pub use crate::brains::planner::{Effect, Need, Problem, Progress, Search, Step, Test};
}
