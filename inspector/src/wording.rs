//! Words trace records as plain sentences. A record's own `Display` is terser, and lists every score.

use greenroom_agents::{internal::NpcDebugInfo, trace::Detail};
use greenroom_mind::Control;
use greenroom_world::internal::text::printable;
use serde_json::Value;

/// Words a record as a sentence, which has no control characters.
pub fn sentence(detail: &Detail) -> String {
    printable(&match detail {
        Detail::Message { from, to, kind, data } => message(from, to, kind, data),
        Detail::DeadLetter { from, to, kind, reason } => format!("{from}'s {kind} doesn't reach {to}: {reason}"),
        Detail::ActionStarted { npc, action, control, tree, .. } => {
            let tree = tree.as_ref().map_or(String::new(), |tree| format!(", in the tree {tree}"));
            format!("{npc} starts {action} {}{tree}", motive(*control))
        }
        Detail::Choice { npc, action: Some(action), target, candidates, .. } => {
            let target = target.as_ref().map_or(String::new(), |target| format!(" ({target})"));
            format!("{npc} chooses {action}{target}, the best of {}", candidates.len())
        }
        Detail::Choice { npc, .. } => format!("{npc} finds nothing worth doing"),
        Detail::PurposeStarted { actor, address, owner, score, .. } => {
            let layer = actor.trim_start_matches("selector/");
            let name = address.rsplit('/').next().unwrap_or(address);
            match owner {
                Some(owner) => format!("{owner} gets the {layer} {name}, which scores {score:.2}"),
                None => format!("the {layer} {name} begins"),
            }
        }
        Detail::Unanswered { occurrence, parent, .. } => {
            format!("nothing fits {}", parent.as_ref().unwrap_or(occurrence))
        }
        other => other.to_string(),
    })
}

/// Says in a few words what an NPC is doing.
pub(crate) fn describe_activity(debug_info: &NpcDebugInfo) -> String {
    let actions: Vec<&str> = debug_info.actions.iter().map(|action| &**action).collect();
    match (&debug_info.reflex, debug_info.control) {
        _ if debug_info.parked => "parked, after panicking again and again".to_owned(),
        (Some(reflex), _) => format!("{reflex}, by reflex"),
        (None, None) => "nothing to do".to_owned(),
        (None, Some(control)) if actions.is_empty() => format!("waiting, {}", motive(control)),
        (None, Some(control)) => format!("{}, {}", actions.join(" and "), motive(control)),
    }
}

fn motive(control: Control) -> &'static str {
    match control {
        Control::Reflex => "by reflex",
        Control::Order => "on the game's order",
        Control::Tactics => "to cope with a threat",
        Control::Conversation => "for a conversation",
        Control::Assignment => "on an assignment",
        Control::Purpose => "for a purpose",
        _ => "of its own accord",
    }
}

fn message(from: &str, to: &str, kind: &str, data: &Value) -> String {
    let [from, to] = [from, to].map(party);
    let field = |key: &str| data.get(key).and_then(Value::as_str);
    match (kind, subject(data)) {
        ("aim", _) => format!("{} aims at {to}", field("by").unwrap_or(&from)),
        ("warning", _) => format!("{from} warns {to} of {}", field("threat").unwrap_or("a threat")),
        ("stimulus", Some(kind)) => format!("a {kind} from {} reaches {to}", field("source").unwrap_or(&from)),
        ("occurrence", Some(kind)) if from == to => {
            format!("{} raises {kind}", field("target").unwrap_or("an activity"))
        }
        ("occurrence", Some(kind)) => format!("{from} tells {to} of {kind}"),
        ("order", _) => format!("{from} gives {to} the order {}", field("action").unwrap_or_default()),
        ("serve", Some(address)) => format!("{to} is told to {}", address.rsplit('/').next().unwrap_or(address)),
        ("chosen", Some(address)) => format!("{from} hands {address} down to {to}"),
        ("withdrawn", Some(address)) => format!("{from} takes {address} back from {to}"),
        ("attend", _) => format!("{} wants to talk to {to}", field("with").unwrap_or(&from)),
        (_, Some(subject)) => format!("{from} sends {to} {kind} ({subject})"),
        _ => format!("{from} sends {to} {kind}"),
    }
}

/// Returns the purpose, the occurrence or the stimulus that a message is about.
pub(crate) fn subject(data: &Value) -> Option<&str> {
    ["address", "kind"].into_iter().find_map(|key| data.get(key)?.as_str())
}

/// Returns whether a chain of causes reads as well without this record. That is so of the message that hands a purpose
/// down, because a purpose's start follows from the one above.
pub(crate) fn is_implied(detail: &Detail) -> bool {
    matches!(detail, Detail::Message { from, kind, .. } if *kind == "chosen" && from.starts_with("selector/"))
}

/// Returns how a sentence refers to a message's sender or addressee.
fn party(name: &str) -> String {
    match name.strip_prefix("selector/") {
        Some(layer) => format!("the {layer} selector"),
        None if ["game", "director", "planner", "dialogue"].contains(&name) => format!("the {name}"),
        None => name.to_owned(),
    }
}
