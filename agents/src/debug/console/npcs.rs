//! The commands that look into NPCs.

use super::arguments::{find, first_word, required};
use super::format::{not_a, or_else, point, row};
use crate::api::{Error, Result};
use crate::stage::Stage;
use greenroom_mind::{Control, Node, View};
use greenroom_world::glam::Vec3;
use greenroom_world::{BodyKind, EntityId, facts};

pub(super) fn list(stage: &Stage, _: &str) -> Result<Vec<String>> {
    let world = stage.snapshot();
    // An NPC that the game has despawned since the last frame has no view, and is left out.
    let lines = world.bodies().filter(|body| body.has_mind()).filter_map(|body| {
        let view = stage.view(body.id).ok()?;
        let name = world.name_or_id(body.id);
        Some(format!("{:8}{:20} {:12}{}", body.id.to_string(), &*name, format!("{:?}", view.state), doing(&view)))
    });
    Ok(or_else(lines.collect(), "no NPCs"))
}

pub(super) fn info(stage: &Stage, npc: &str) -> Result<Vec<String>> {
    let world = stage.snapshot();
    let id = find(stage, npc)?;
    let view = stage.view(id)?;
    let name = |id: EntityId| world.name_or_id(id);
    let Some(body) = world.body(id) else { return Ok(vec![format!("{npc} appears in the next frame")]) };
    let mut lines = vec![
        format!("{} ({id}): {:?}{}", name(id), view.state, if view.parked { ", and parked" } else { "" }),
        row("at", format!("{}, facing {}", point(stage.position(id)?), point(body.facing))),
        row("health", world.fact(id, facts::HEALTH)),
        row("detail level", format!("{}{}", body.detail, if view.dormant { ", dormant" } else { "" })),
        row("doing", doing(&view)),
    ];
    let targets = view.actions.iter().filter_map(|action| action.target);
    lines.extend(targets.map(|target| row("target", target.label(&world))));
    lines.extend(view.enemy.map(|enemy| row("enemy", name(enemy))));
    lines.extend(view.tactic.map(|tactic| row("tactic", format!("{tactic} ({})", view.weights))));
    lines.extend(view.path.last().map(|end| row("path", format!("{} points, to {}", view.path.len(), point(*end)))));
    for suspicion in &view.suspicions {
        let is_prop = world.body(suspicion.target).is_some_and(|target| target.kind == BodyKind::Prop);
        let label = if is_prop { "looks at" } else { "suspects" };
        lines.push(row(label, format!("{} {:.2}", name(suspicion.target), suspicion.level)));
    }
    lines.extend(view.memories.iter().map(|it| row("remembers", format!("{:?} at {}", it.kind, point(it.position)))));
    for known in stage.snapshot().known_deeds(id) {
        let doer = known.deed.doer.map_or("someone".into(), name);
        let source = known.told_by.map_or("at first hand".to_owned(), |teller| format!("from {}", name(teller)));
        lines.push(row("knows of", format!("{} by {doer}, {source}", known.deed.kind)));
    }
    lines.extend(view.blackboard.iter().map(|(key, entry)| row("blackboard", format!("{key} = {entry:?}"))));
    Ok(lines)
}

pub(super) fn why(stage: &Stage, npc: &str) -> Result<Vec<String>> {
    let id = find(stage, npc)?;
    let trace = stage.trace();
    let view = stage.view(id)?;
    let mut lines = vec![format!("{}: {}", stage.snapshot().name_or_id(id), doing(&view))];
    if stage.snapshot().body(id).is_some_and(|body| body.waits_at_border) {
        lines[0] += ", and waits at the border, because the next zone can't take it";
    }
    let running = view.actions.last().and_then(|action| action.record).filter(|_| view.reflex.is_none());
    let Some(record) = running.or_else(|| trace.latest_of(id)) else { return Ok(lines) };
    let chain = trace.why(record);
    lines.extend(chain.iter().map(|record| record.to_string()));
    if chain.first().is_none_or(|first| first.cause.is_some()) {
        lines.insert(
            1,
            "(earlier causes aren't kept: `trace_keep 100000` keeps that many records from now on)".to_owned(),
        );
    }
    Ok(lines)
}

pub(super) fn why_not(stage: &Stage, argument: &str) -> Result<Vec<String>> {
    let (npc, question) = first_word(argument);
    Ok(stage.why_not(find(stage, &npc)?, question)?.to_string().lines().map(str::to_owned).collect())
}

pub(super) fn order(stage: &Stage, argument: &str) -> Result<Vec<String>> {
    let (name, node) = first_word(argument);
    let npc = find(stage, &name)?;
    if required(node, "an action or a node")? == "cancel" {
        stage.cancel_order(npc)?;
        return Ok(vec![format!("{name}'s order is taken back in the next frame")]);
    }
    stage.order(npc, node.parse::<Node>().map_err(Error::Invalid)?)?;
    Ok(vec![format!("{name} gets the order in the next frame")])
}

pub(super) fn teleport(stage: &Stage, argument: &str) -> Result<Vec<String>> {
    let (name, place) = first_word(argument);
    let entity = find(stage, &name)?;
    let numbers: Option<Vec<f32>> = place.split_whitespace().map(|number| number.parse().ok()).collect();
    let Some(&[x, y, z]) = numbers.as_deref() else { return Err(not_a("three numbers", place)) };
    let position = Vec3::new(x, y, z);
    stage.set_pose(entity, position, Vec3::ZERO)?;
    Ok(vec![format!("{name} is put at {} in the next frame", point(position))])
}

pub(super) fn keep(stage: &Stage, count: &str) -> Result<Vec<String>> {
    stage.trace().keep(count.parse().map_err(|_| not_a("a number of records", count))?);
    Ok(vec![format!("the latest {count} records are kept from now on")])
}

/// A few words on what an NPC is doing, and on whose behalf.
fn doing(view: &View) -> String {
    let actions: Vec<&str> = view.actions.iter().map(|tracker| &*tracker.action).collect();
    let what = view.reflex.as_ref().map_or(actions.join(" and "), ToString::to_string);
    let what = if what.is_empty() { "nothing" } else { &what };
    match (view.control, &view.purpose) {
        (Some(Control::Purpose), Some(purpose)) => format!("{what}, for {purpose}"),
        (Some(control), _) => format!("{what} ({control:?})"),
        (None, _) => what.to_owned(),
    }
}
