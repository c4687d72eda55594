//! Words trace records as plain sentences. A record's own `Display` is terser, and lists every score.

use greenroom_agents::internal::NpcDebugInfo;
use greenroom_agents::trace::{Candidate, Detail, Verdict};
use greenroom_mind::Control;
use greenroom_world::internal::text::printable;
use serde_json::Value;
use std::collections::BTreeSet;

/// The actor of the fault that stands for a damaged line of a trace file.
pub(crate) const FILE_ACTOR: &str = "the file";

/// Words a record as a sentence, which has no control characters.
pub fn sentence(detail: &Detail) -> String {
    printable(&match detail {
        Detail::Message { from, to, kind, data } => message(from, to, kind, data),
        Detail::DeadLetter { from, to, kind, reason } => format!("{from}'s {kind} doesn't reach {to}: {reason}"),
        Detail::ActionStarted { npc, action, control, tree, .. } => {
            let tree = tree.as_ref().map_or(String::new(), |tree| format!(", in the tree {tree}"));
            format!(
                "{npc} starts {action}{}{tree}",
                motive(*control).map_or(String::new(), |motive| format!(" {motive}"))
            )
        }
        Detail::Choice { npc, action: Some(action), target, candidates, reasons, .. } => {
            let target = target.as_ref().map_or(String::new(), |target| format!(" ({target})"));
            let grounds = [reasons.clone(), scores(action, candidates)].concat();
            let grounds = if grounds.is_empty() { String::new() } else { format!(", because {}", grounds.join("; ")) };
            format!("{npc} chooses {action}{target}, the best of {}{grounds}", candidates.len())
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
        Detail::Fault { actor, message, .. } if *actor == FILE_ACTOR => format!("the file is damaged: {message}"),
        other => other.to_string(),
    })
}

/// Words the chosen action's readings, and how the best candidate of each of a few other actions has fared.
fn scores(chosen: &str, candidates: &[Candidate]) -> Vec<String> {
    const MAX_RIVALS: usize = 3;
    let mut ranked: Vec<&Candidate> = candidates.iter().collect();
    ranked.sort_by(|a, b| b.score.unwrap_or(-1.0).total_cmp(&a.score.unwrap_or(-1.0)));
    let mut actions = BTreeSet::new();
    ranked.retain(|candidate| actions.insert(&candidate.action));
    let (own, rivals): (Vec<&Candidate>, Vec<&Candidate>) = ranked.into_iter().partition(|it| it.action == chosen);
    let factors = own.iter().flat_map(|own| &own.factors);
    let readings = factors.filter_map(|factor| Some(format!("{} is {:.2}", factor.input, factor.reading?)));
    let own_score =
        own.iter().filter(|_| !rivals.is_empty()).filter_map(|own| Some(format!("it scores {:.2}", own.score?)));
    let fates = rivals.iter().take(MAX_RIVALS).map(|Candidate { action, verdict, score, .. }| match (verdict, score) {
        (Verdict::Unfit, _) => format!("{action}'s conditions don't hold"),
        (Verdict::Cooling, _) => format!("{action} is cooling down"),
        (Verdict::Full, _) => format!("{action} has no free slot"),
        (Verdict::Scored, Some(score)) => format!("{action} scores {score:.2}"),
        _ => format!("{action} couldn't beat it"),
    });
    readings.chain(own_score).chain(fates).collect()
}

/// Says in a few words what an NPC is doing.
pub(crate) fn describe_activity(debug_info: &NpcDebugInfo) -> String {
    let actions: Vec<&str> = debug_info.actions.iter().map(|action| &**action).collect();
    match (&debug_info.reflex, debug_info.control) {
        _ if debug_info.parked => "parked, after panicking again and again".to_owned(),
        (Some(reflex), _) => format!("{reflex}, by reflex"),
        (None, None) => "nothing to do".to_owned(),
        (None, Some(control)) => {
            let doing = if actions.is_empty() { "waiting".to_owned() } else { actions.join(" and ") };
            format!("{doing}, {}", motive(control).unwrap_or("by its own brain"))
        }
    }
}

/// `None` for the NPC's own brain.
fn motive(control: Control) -> Option<&'static str> {
    match control {
        Control::Reflex => Some("by reflex"),
        Control::Order => Some("on the game's order"),
        Control::Tactics => Some("to cope with a threat"),
        Control::Conversation => Some("for a conversation"),
        Control::Assignment => Some("on an assignment"),
        Control::Purpose => Some("for a purpose"),
        _ => None,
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
/// down, because a purpose's start follows from the one above, and of a tree's move that has no reason of its own.
pub(crate) fn is_implied(detail: &Detail) -> bool {
    match detail {
        Detail::Message { from, kind, .. } => *kind == "chosen" && from.starts_with("selector/"),
        Detail::TreeTransition { reasons, .. } => reasons.is_empty(),
        _ => false,
    }
}

/// Returns how a sentence refers to a message's sender or addressee.
fn party(name: &str) -> String {
    match name.strip_prefix("selector/") {
        Some(layer) => format!("the {layer} selector"),
        None if ["game", "director", "planner", "dialogue"].contains(&name) => format!("the {name}"),
        None => name.to_owned(),
    }
}
