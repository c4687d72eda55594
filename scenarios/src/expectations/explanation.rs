//! The words that tell why an expectation is broken.

use super::expectation::{Expectation, Expected};
use greenroom_agents::Stage;
use greenroom_agents::internal::test_condition;
use greenroom_agents::trace::Record;
use greenroom_mind::internal::parse_condition;
use greenroom_world::Name;
use std::collections::BTreeSet;

/// For how many of a group's NPCs a reason is given.
const MAX_EXPLAINED: usize = 3;

/// Returns whether a condition holds for an NPC, and that in words. The content may have been reloaded, so it is parsed anew.
pub(super) fn test(stage: &Stage, npc: &str, condition: &str) -> (bool, String) {
    let parsed = match parse_condition(condition, stage.content().behaviour()) {
        Ok(parsed) => parsed,
        Err(problem) => return (false, problem.message),
    };
    let tested = stage.find(npc).ok().and_then(|id| test_condition(stage, id, &parsed));
    tested.unwrap_or((false, "it is not on the stage".to_owned()))
}

/// The chain of causes that ends in a record.
pub(super) fn why(stage: &Stage, record: &Record) -> Vec<String> {
    let mut chain = stage.trace().why(record.id);
    if chain.is_empty() {
        chain.push(record.clone());
    }
    chain.iter().map(|record| format!("{:7.2}s  {}", record.time, record.detail)).collect()
}

/// What keeps those NPCs from it for whom it hasn't `happened`.
pub(super) fn why_not(stage: &Stage, expectation: &Expectation, happened: &BTreeSet<Name>) -> Vec<String> {
    let world = stage.snapshot();
    let mut missing: Vec<Name> = match &expectation.npcs {
        Some(npcs) => npcs.iter().cloned().collect(),
        None => world.bodies().filter(|body| body.kind.has_mind()).map(|body| world.name_or_id(body.id)).collect(),
    };
    missing.retain(|npc| !happened.contains(npc));
    let mut lines = Vec::new();
    if expectation.needed > 1 {
        lines.push(format!("It has happened for {} of the {} that it takes.", happened.len(), expectation.needed));
    }
    for npc in missing.iter().take(MAX_EXPLAINED) {
        lines.extend(why_not_for(stage, npc, &expectation.expected).lines().map(str::to_owned));
    }
    if missing.len() > MAX_EXPLAINED {
        lines.push(format!("{} more aren't explained.", missing.len() - MAX_EXPLAINED));
    }
    lines
}

fn why_not_for(stage: &Stage, npc: &str, expected: &Expected) -> String {
    let Ok(id) = stage.find(npc) else { return format!("{npc} is not on the stage.") };
    let answer = match expected {
        Expected::Holds(condition) => Ok(format!("For {npc}, {}", test(stage, npc, condition).1)),
        Expected::Record { .. } => stage.console(&format!("why {id}")),
        Expected::Does(question) | Expected::Notices(question) | Expected::Says(question) => {
            stage.why_not(id, question).map(|answer| match answer.alternatives.first() {
                Some(first) if first.is_running => {
                    format!("{answer}\nBut {npc} has not begun that within the times that count.")
                }
                _ => answer.to_string(),
            })
        }
    };
    answer.unwrap_or_else(|error| format!("For {npc}: {error}"))
}
