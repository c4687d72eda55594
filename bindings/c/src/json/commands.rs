//! Sends a command by its name: any `Command`, or one of the methods of `Handle` that build one.

use super::parse::{from_value, from_value_loosely};
use super::variants::variant_names;
use crate::failure::{Failure, Result, Status};
use greenroom::content::UnknownName;
use greenroom::glam::Vec3;
use greenroom::nav::{CellPos, Door};
use greenroom::{
    Address, Command, Cue, Entity, EntityId, Entry, Handle, Link, Mail, Name, Node, Obstacle, Occurrence, PathOptions,
    Stimulus, Tactic, Talk, Ticket,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The commands that hold an object which has a handle or is stored as bytes, each with the function that sends it.
const SENT_BY_FUNCTION: [(&str, &str); 5] = [
    ("bring_back", "gr_stage_bring_back"),
    ("reload", "gr_stage_reload"),
    ("set_chunk", "gr_stage_set_chunk"),
    ("set_level", "gr_stage_set_level"),
    ("set_nav_mesh", "gr_stage_set_navmesh"),
];

/// The methods of `Handle` that have no `Command` of their name, or do more than send it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Method {
    Stimulate { to: Address, stimulus: Stimulus },
    Forget(EntityId),
    Order { npc: EntityId, node: Node },
    OrderUninterrupted { npc: EntityId, node: Node },
    CancelOrder(EntityId),
    FinishAction { ticket: Ticket, succeeded: bool },
    SetBlackboard { npc: EntityId, key: Name, value: Option<greenroom::Value> },
    FinishLink(EntityId),
    RefuseLink(EntityId),
    FinishDoor(EntityId),
    SetPathOptions { npc: EntityId, options: PathOptions },
    SetDetail { npc: EntityId, level: Option<u8> },
    Advance(Cue),
    Choose { cue: Cue, index: usize },
    Say { speaker: EntityId, npc: EntityId, words: String },
    Nudge { npc: EntityId, tactic: Tactic },
}

pub(crate) fn command_names() -> Vec<&'static str> {
    let mut names = [variant_names::<Command>(), variant_names::<Method>()].concat();
    names.sort_unstable();
    names.dedup();
    names
}

/// Returns the entity that the command creates, or the NPC that it threatens.
pub(crate) fn send(stage: &Handle, name: &str, mut arguments: Value) -> Result<Option<EntityId>> {
    if let Some((_, function)) = SENT_BY_FUNCTION.iter().find(|(command, _)| *command == name) {
        return Err(Failure::new(Status::Invalid, format!("`{name}` has no JSON: call `{function}`")));
    }
    check_placement(name, &arguments)?;
    add_defaults(name, &mut arguments);
    let json = Value::from_iter([(name, arguments)]);
    if variant_names::<Method>().contains(&name) {
        from_value::<Method>(name, &json)?.call(stage)?;
        Ok(None)
    } else if variant_names::<Command>().contains(&name) {
        Ok(stage.send(from_value(name, &json)?)?)
    } else {
        Err(UnknownName::new("command", name, command_names()).into())
    }
}

impl Method {
    fn call(self, stage: &Handle) -> greenroom::Result<()> {
        match self {
            Self::Stimulate { to, stimulus } => stage.stimulate(to, stimulus),
            Self::Forget(npc) => stage.forget(npc),
            Self::Order { npc, node } => stage.order(npc, node),
            Self::OrderUninterrupted { npc, node } => stage.order_uninterrupted(npc, node),
            Self::CancelOrder(npc) => stage.cancel_order(npc),
            Self::FinishAction { ticket, succeeded } => stage.finish_action(ticket, succeeded),
            Self::SetBlackboard { npc, key, value } => {
                let mail = Mail::Note { key, entry: value.map(Entry::Value) };
                stage.send(Command::Post { to: npc.into(), mail }).map(drop)
            }
            Self::FinishLink(npc) => stage.finish_link(npc),
            Self::RefuseLink(npc) => stage.refuse_link(npc),
            Self::FinishDoor(npc) => stage.finish_door(npc),
            Self::SetPathOptions { npc, options } => stage.set_path_options(npc, options),
            Self::SetDetail { npc, level } => stage.set_detail(npc, level),
            Self::Advance(cue) => stage.advance(cue),
            Self::Choose { cue, index } => stage.choose(cue, index),
            Self::Say { speaker, npc, words } => stage.say(speaker, npc, &words),
            Self::Nudge { npc, tactic } => stage.nudge(npc, tactic),
        }
    }
}

/// The keys of `spawn`, `add` and `set_size` that serde is too lax with. It can't name a key of a flattened struct in its errors, and it
/// would give a size that lacks a measure that of a standing person.
#[derive(Serialize, Deserialize)]
struct PlacementKeys {
    name: Option<Name>,
    position: Option<Vec3>,
    facing: Option<Vec3>,
    faction: Option<Name>,
    size: Option<WholeSize>,
    facts: Option<Vec<(Name, greenroom::Value)>>,
}

#[derive(Serialize, Deserialize)]
struct WholeSize {
    radius: f32,
    height: f32,
    eye_height: f32,
}

fn check_placement(command: &str, arguments: &Value) -> Result<()> {
    if matches!(command, "spawn" | "add" | "set_size") && arguments.is_object() {
        from_value_loosely::<PlacementKeys>(command, arguments)?;
    }
    Ok(())
}

/// Fills in the keys that Rust's constructors have defaults for, by taking them from a value that such a constructor has made.
fn add_defaults(command: &str, arguments: &mut Value) {
    let anywhere = Vec3::ZERO;
    let (pointer, example, required): (&str, Value, &[&str]) = match command {
        "add" if arguments["kind"] == "prop" => ("", json!(Entity::prop()), &[]),
        "add" if arguments["kind"] == "corpse" => ("", json!(Entity::corpse()), &[]),
        "set_obstacle" => ("/obstacle", json!(Obstacle::cuboid(anywhere, anywhere)), &["shape", "position"]),
        "set_link" => ("/link", json!(Link::one_way(anywhere, anywhere)), &["from", "to"]),
        "set_door" => ("/door", json!(Door::new(anywhere)), &["position"]),
        "set_cell" => ("/place", json!(CellPos::from([0, 0])), &["x", "y"]),
        "stimulate" => ("/stimulus", json!(Stimulus::new("")), &["kind"]),
        "raise" => ("", json!(Occurrence::new("")), &["kind"]),
        "talk" => ("", json!(Talk::new(EntityId::NOBODY, EntityId::NOBODY)), &["npc", "with"]),
        _ => return,
    };
    if let (Some(Value::Object(given)), Value::Object(defaults)) = (arguments.pointer_mut(pointer), example) {
        for (key, default) in defaults.into_iter().filter(|(key, _)| !required.contains(&key.as_str())) {
            given.entry(key).or_insert(default);
        }
    }
}
