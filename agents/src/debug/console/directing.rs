//! The commands for the stage as a whole, and for the director.

use super::format::{not_a, or_else, row};
use crate::api::{BudgetLimit, Error, FrameStats, Result};
use crate::stage::Stage;
use greenroom_mind::{Difficulty, DirectorView, Phase, PlayerMetrics};
use greenroom_world::{BodyKind, Snapshot};
use std::collections::BTreeMap;

pub(super) fn status(stage: &Stage, _: &str) -> Result<Vec<String>> {
    let world = stage.snapshot();
    let summary = stage.summary();
    let budget = stage.sim.lock().budget.setting;
    let stats = *stage.shared.budget.last_stats.lock();
    let npcs = world.bodies().filter(|body| body.has_mind());
    let mut levels = BTreeMap::<u8, u32>::new();
    for body in npcs.clone() {
        *levels.entry(body.detail).or_default() += 1;
    }
    let levels = levels.iter().map(|(level, count)| format!("{count} at level {level}"));
    let content = stage.content();
    let purposes = stage.purposes();
    let layers =
        content.behaviour().layers().iter().zip(0..).map(|(name, layer)| {
            format!("{name} {}", purposes.iter().filter(|purpose| purpose.layer == layer).count())
        });
    let budget = match budget.limit {
        BudgetLimit::Millis(millis) => format!("{millis} ms, {:.0}% used", stats.utilisation()),
        BudgetLimit::Units(units) => format!("{units} units, {:.0}% used", stats.utilisation()),
        BudgetLimit::Off => "off".to_owned(),
    };
    let minutes = (world.hours() * 60.0) as u64;
    let clock = format!("day {} at {:02}:{:02}", minutes / 1440, minutes / 60 % 24, minutes % 60);
    let FrameStats { thought, deferred, forced, .. } = stats;
    Ok(vec![
        format!("frame {}, {:.2} s, {clock}", world.frame(), world.time()),
        row("NPCs", npcs.count()),
        row("players", world.bodies().filter(|body| body.kind == BodyKind::Player).count()),
        row("detail", or_else(levels.collect(), "none").join(", ")),
        row("purposes", layers.collect::<Vec<_>>().join(", ")),
        row("director", stage.director().map_or("none".to_owned(), |it| format!("{}, {:.2}", it.phase, it.intensity))),
        row("obstacles", world.terrain().layout().obstacles.len()),
        row("budget", format!("{budget}; overrun in {} frames so far", summary.overruns)),
        row("last frame", format!("{:.2} ms; {thought} thought, {deferred} deferred, {forced} forced", stats.millis)),
        row("messages", format!("{} delivered, {} dead letters", summary.messages, summary.dead_letters)),
    ])
}

pub(super) fn director(stage: &Stage, _: &str) -> Result<Vec<String>> {
    let DirectorView { phase, time_in_phase, intensity, target, is_forced, difficulty, enemies, players, .. } =
        stage.director().ok_or(Error::NoDirector)?;
    let Difficulty { spawn_rate, health, damage, accuracy, resources, max_enemies, special_chance, .. } = difficulty;
    let course = if is_forced { "held".to_owned() } else { format!("heading for {target:.2}") };
    let mut lines = vec![
        format!("{phase}, for {time_in_phase:.1} s"),
        row("intensity", format!("{intensity:.2}, {course}")),
        row(
            "enemies",
            format!("{enemies} of {max_enemies}, {spawn_rate:.2} a second, {:.0}% special", special_chance * 100.0),
        ),
        row(
            "multipliers",
            format!("health {health:.2}, damage {damage:.2}, accuracy {accuracy:.2}, resources {resources:.2}"),
        ),
    ];
    lines.extend(players.iter().flat_map(|player| metrics(player, &stage.snapshot())));
    Ok(lines)
}

fn metrics(player: &PlayerMetrics, world: &Snapshot) -> [String; 3] {
    let PlayerMetrics { health, ammo, kills, deaths, damage_dealt, damage_taken, time_since_combat, stress, .. } =
        player;
    [
        format!("{}: skill {:.2}, stress {stress:.2}", world.name_or_id(player.player), player.skill()),
        row("now", format!("health {health:.2}, ammo {ammo:.2}, {time_since_combat:.0} s out of combat")),
        row(
            "lately",
            format!(
                "accuracy {:.2}, {kills:.1} kills, {deaths:.1} deaths, dealt {damage_dealt:.2}, took {damage_taken:.2}",
                player.accuracy()
            ),
        ),
    ]
}

pub(super) fn force_phase(stage: &Stage, phase: &str) -> Result<Vec<String>> {
    let phase: Phase = phase.parse()?;
    stage.force_phase(phase).map(|()| vec![format!("{phase} begins in the next frame")])
}

pub(super) fn set_intensity(stage: &Stage, value: &str) -> Result<Vec<String>> {
    if value.eq_ignore_ascii_case("auto") {
        return stage.force_intensity(None).map(|()| vec!["the director sets the intensity again".to_owned()]);
    }
    let intensity: f32 = value.parse().map_err(|_| not_a("a number from 0 to 1, or `auto`", value))?;
    stage.force_intensity(intensity).map(|()| vec![format!("the intensity is held at {intensity}")])
}
