//! The commands that pause the stage on a record.

use super::arguments::{find, first_word, required};
use super::format::{not_a, or_else};
use crate::api::{Error, Result};
use crate::stage::Stage;
use crate::trace::Filter;
use crate::trace::kinds::{RECORD_KINDS, check_record_pattern};
use greenroom_mind::internal::activity_names;
use greenroom_world::{Name, UnknownName};

const MAX_BREAKPOINTS: usize = 64;

pub(super) fn add(stage: &Stage, argument: &str) -> Result<Vec<String>> {
    let (npc, rest) = first_word(argument);
    let (what, mut rest) = first_word(required(rest, "an action, a tree or a kind of record")?);
    let mut keys = Vec::new();
    while !rest.is_empty() {
        let word;
        (word, rest) = first_word(rest);
        let (key, value) = word.split_once('=').ok_or_else(|| not_a("KEY=VALUE", &word))?;
        keys.push((key.to_owned(), value.to_owned()));
    }

    let activities = activity_names(stage.content().behaviour());
    let kind = what.strip_prefix("t=").unwrap_or(&what);
    let mut filter = if activities.contains(&*what) && keys.is_empty() {
        Filter::all().begins(&*what)
    } else if RECORD_KINDS.iter().any(|(name, _)| *name == kind) || !keys.is_empty() {
        check_record_pattern(kind, keys.iter().map(|(key, value)| (&**key, &**value)))?;
        keys.into_iter().fold(Filter::all().kinds([kind]), |filter, (key, value)| filter.with(key, value))
    } else {
        let known = activities.iter().map(Name::as_str).chain(RECORD_KINDS.iter().map(|(name, _)| *name));
        return Err(UnknownName::new("action, tree or kind of record", kind, known).into());
    };
    if npc != "*" {
        // An NPC that is spawned in this frame has no name in the snapshot yet.
        let id = find(stage, &npc)?;
        filter = filter.npc(stage.snapshot().name(id).cloned().unwrap_or(npc.into()));
    }
    stage.shared.tracer.with_breakpoints(|breakpoints| {
        breakpoints.retain(|(words, _)| words != argument);
        if breakpoints.len() >= MAX_BREAKPOINTS {
            return Err(Error::Invalid(format!("there are {MAX_BREAKPOINTS} breakpoints already")));
        }
        breakpoints.push((argument.to_owned(), filter));
        Ok(vec![format!("breakpoint {}: {argument}", breakpoints.len())])
    })
}

pub(super) fn list(stage: &Stage, _: &str) -> Result<Vec<String>> {
    let lines = stage
        .shared
        .tracer
        .with_breakpoints(|all| all.iter().zip(1..).map(|((words, _), number)| format!("{number}: {words}")).collect());
    let mut lines = or_else(lines, "no breakpoints");
    lines
        .extend(stage.controls.lock().hit.as_ref().map(|hit| format!("paused at frame {}: {}", hit.frame, hit.detail)));
    Ok(lines)
}

pub(super) fn remove(stage: &Stage, number: &str) -> Result<Vec<String>> {
    stage.shared.tracer.with_breakpoints(|breakpoints| {
        let range = match number.parse::<usize>() {
            Ok(number) if (1..=breakpoints.len()).contains(&number) => number - 1..number,
            _ if number == "all" => 0..breakpoints.len(),
            _ => return Err(not_a("a breakpoint's number", number)),
        };
        Ok(or_else(breakpoints.drain(range).map(|(words, _)| format!("removed: {words}")).collect(), "no breakpoints"))
    })
}

pub(super) fn resume(stage: &Stage, _: &str) -> Result<Vec<String>> {
    let was_paused = std::mem::take(&mut stage.controls.lock().time.paused);
    Ok(vec![if was_paused { "the stage goes on" } else { "the stage isn't paused" }.to_owned()])
}
