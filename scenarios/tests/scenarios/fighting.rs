//! Cover, lines of fire and flanking, in small scenarios and in the built-in `firefight`.

use crate::cases::{play, play_text, text_of};
use crate::run::Run;
use greenroom_agents::Event;
use greenroom_world::glam::{Vec3, Vec3Swizzles, vec3};
use greenroom_world::{EntityId, Stance};
use std::collections::BTreeSet;

fn is_in_sight(run: &Run, one: EntityId, other: EntityId) -> bool {
    let world = run.stage.snapshot();
    world.terrain().is_clear(world.body(one).unwrap().eye(), world.body(other).unwrap().eye())
}

#[test]
fn four_soldiers_take_a_crate_each() {
    let crates = [vec3(0.0, 0.0, 2.5), vec3(4.8, 0.0, 3.5), vec3(-4.8, 0.0, 3.5), vec3(2.8, 0.0, 9.5)];
    for seed in 0..4 {
        let mut run = Run::new(&crate::run::sources(&text_of("fighting/four-crates")), &Default::default(), seed, 1);
        run.skip(360);
        let crate_of = |name| crates.iter().position(|middle| middle.distance(run.position(run.id(name))) < 2.0);
        assert_eq!(BTreeSet::from(["a", "b", "c", "d"].map(crate_of)), [0, 1, 2, 3].map(Some).into(), "seed {seed}");
        assert!(["a", "b", "c", "d"].iter().all(|name| !is_in_sight(&run, run.id(name), run.id("player"))));
    }
}

#[test]
fn a_soldier_crouches_behind_a_low_wall() {
    let (mut run, _) = play("fighting/low-wall", 0);
    run.save_and_load();
    let soldier = run.id("a");
    assert_eq!(run.stage.snapshot().body(soldier).unwrap().stance, Stance::Crouching);
    assert!((3.0..4.2).contains(&run.position(soldier).z) && !is_in_sight(&run, soldier, run.id("player")));
}

#[test]
fn a_soldier_leans_round_a_corner_to_shoot() {
    let text = text_of("fighting/in-file")
        .replace("frames = 120", "frames = 120\nlevel.floors = [{ from = [-9, 0, -12], to = [9, 0, 9] }]\nlevel.blocks = [{ from = [-5, 0, -1], to = [0.2, 3, -0.6] }]")
        .replace(r#"if = ["enemy", "in_line"], action = "attack""#, r#"action = "attack", target = "foe""#)
        .replace(r#"name = "front","#, r#"name = "front", facts.foe = "@player","#);
    let (_, events) = play_text(&format!("facts.foe = {{}}\n{text}"), 0);
    let lean = events.iter().position(|(_, it)| matches!(it, Event::Stance { stance: Stance::LeaningRight, .. }));
    let shot = events.iter().position(|(_, it)| matches!(it, Event::Attack { .. }));
    assert!(lean.is_some() && lean < shot, "{lean:?} {shot:?}");
}

#[test]
fn soldiers_in_a_file_shift_and_never_shoot_through_each_other() {
    let mut run = Run::of(&text_of("fighting/in-file"));
    let squad = ["front", "mid", "rear"].map(|name| run.id(name));
    let mut shooters = BTreeSet::new();
    for _ in 0..240 {
        let places = squad.map(|npc| run.stage.snapshot().body(npc).map_or(Vec3::ZERO, |body| body.position).xz());
        for event in run.step().events() {
            let Event::Attack { npc, target, .. } = *event else { continue };
            let from = places[squad.iter().position(|it| *it == npc).unwrap()];
            let line = (run.position(target).xz() - from).normalize();
            let ahead = places.iter().filter(|place| (**place - from).dot(line) > 0.1);
            assert!(ahead.map(|place| line.perp_dot(*place - from).abs()).all(|gap| gap > 0.35), "{places:?}");
            shooters.insert(npc);
        }
    }
    assert_eq!(shooters.len(), 3);
}

#[test]
fn a_soldier_fires_at_where_the_enemy_was_last_seen() {
    let (run, events) = play("fighting/suppress", 0);
    assert!(!is_in_sight(&run, run.id("s"), run.id("player")));
    let late =
        events.iter().filter_map(|(time, it)| if let Event::Fired { at, .. } = it { Some((*time, *at)) } else { None });
    let late: Vec<Vec3> = late.filter(|(time, _)| *time > 3.0).map(|(_, at)| at).collect();
    assert!(late.len() >= 3 && late.iter().all(|at| at.xz().distance([1.0, -9.0].into()) < 1.5), "{late:?}");
}

#[test]
fn a_flanker_keeps_behind_the_hedge_where_a_walker_crosses_open_ground() {
    let share_in_sight = |action: &str| {
        let mut run = Run::of(&format!(
            r#"facts.foe = {{}}
            archetypes.s.brain.sequence = [{{ {action}, to = [8, 0, -22], gait = "run" }}, {{ wait = 99 }}]
            [scenario]
            level.floors = [{{ from = [-20, 0, -30], to = [20, 0, 10] }}]
            level.blocks = [{{ from = [-3, 0, 0], to = [11, 3, 0.4] }}, {{ from = [11, 0, -20], to = [11.5, 3, 0.4] }}]
            npcs = [{{ archetype = "s", name = "s", at = [0, 0, 2], facts.foe = "@player" }}]
            players = [{{ at = [0, 0, -15] }}]"#
        ));
        let (soldier, player) = (run.id("s"), run.id("player"));
        let mut seen = 0;
        for _ in 0..900 {
            run.step();
            let is_on_the_way = run.position(soldier).z > -19.0;
            seen += usize::from(is_on_the_way && is_in_sight(&run, soldier, player));
        }
        assert!(run.position(soldier).distance(vec3(8.0, 0.0, -22.0)) < 0.5, "{}", run.position(soldier));
        seen
    };
    assert!(share_in_sight("action = 'move_to'") > 200);
    assert_eq!(share_in_sight("action = 'sneak_to', from = 'foe'"), 0);
}

#[test]
fn the_squad_takes_cover_suppresses_flanks_and_runs_from_the_grenade() {
    for seed in 0..5 {
        let mut run = Run::built_in("firefight", seed);
        let [gunner, scout, player] = ["gunner", "scout", "player"].map(|name| run.id(name));
        let (mut crouchers, mut suppressed, mut has_flanked, mut has_fled) = (BTreeSet::new(), 0, false, false);
        for _ in 0..run.scenario.frames().unwrap() {
            for event in run.step().events() {
                match *event {
                    Event::Stance { npc, stance: Stance::Crouching, .. } => _ = crouchers.insert(npc),
                    Event::Fired { npc, .. } => suppressed += usize::from(npc == gunner),
                    Event::Attack { npc, .. } if npc == scout => {
                        has_flanked |= run.position(scout).distance(run.position(player)) < 10.0
                    }
                    Event::ActionStarted { ref action, .. } => has_fled |= *action == "leave_danger",
                    _ => {}
                }
            }
        }
        assert!(
            !crouchers.is_empty() && suppressed >= 10 && has_flanked && has_fled,
            "seed {seed}: {crouchers:?} {suppressed} {has_flanked} {has_fled}"
        );
    }
}
