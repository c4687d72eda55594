//! What each part of a `[scenario]` does.

use crate::run::{Run, sources};
use greenroom_agents::Event;
use greenroom_mind::Outcome;
use greenroom_scenarios::{Loaded, Overrides};
use greenroom_world::{BodyKind, FactKey, Subject, Value, glam::vec3};

const ROOM: &str = "[scenario]\nlevel.floors = [{ from = [-10, 0, -10], to = [10, 0, 10] }]\n";

/// The frames, out of the next `frames`, that bring such an event.
fn when(run: &mut Run, frames: u64, is_wanted: impl Fn(&Event) -> bool) -> Vec<u64> {
    (0..frames).map(|_| run.step()).filter(|it| it.events().iter().any(&is_wanted)).map(|it| it.number()).collect()
}

#[test]
fn facts_point_at_entities_and_groups_in_any_order() {
    let mut run = Run::of(&format!(
        r#"{ROOM}
        facts.leader = "@ann"
        npcs = [
            {{ archetype = "civilian", name = "ann", facts = {{ leader = "@civilian-2", carrying = ["@key", "@prop"] }} }},
            {{ archetype = "civilian", count = 3, at = [4, 0, 4], radius = 2, facts.carrying = "@key" }},
        ]
        objects = [{{ name = "key", at = [0, 7, 0] }}, {{ count = 2 }}]
        [facts]
        leader = {{}}"#
    ));
    run.step();
    let list = |names: &[&str]| Value::List(names.iter().map(|name| run.id(name).into()).collect());
    assert_eq!(run.fact("ann", "leader"), run.id("civilian-2").into());
    assert_eq!(run.fact("ann", "carrying"), list(&["key", "prop-1", "prop-2"]));
    assert_eq!(run.fact("civilian-3", "carrying"), list(&["key"]));
    assert_eq!(run.stage.snapshot().value(Subject::World, FactKey::new("leader")), Some(&run.id("ann").into()));
    assert_eq!(run.position(run.id("key")), vec3(0.0, 7.0, 0.0));
    assert!(run.position(run.id("civilian-1")).distance(vec3(4.0, 0.0, 4.0)) < 2.1);
}

#[test]
fn a_player_walks_at_its_speed_keeps_to_its_times_and_repeats() {
    let mut run = Run::of(&format!(
        r#"{ROOM}
        npcs = [{{ archetype = "post", at = [0, 0, 5] }}]
        players = [{{ at = [-4, 0, 0], repeat = true, script = [
            {{ walk = [4, 0, 0], speed = 2 }}, {{ time = 5, emit = "sound" }}, {{ run = [-4, 0, 0] }}, {{ time = 8 }},
        ] }}]
        [archetypes.post]"#
    ));
    run.skip(121);
    assert!(run.position(run.id("player")).x.abs() < 0.3);
    let heard = when(&mut run, 780, |event| matches!(event, Event::Sensed { .. }));
    assert!(heard.len() == 2 && heard[0].abs_diff(300) <= 3 && heard[1].abs_diff(780) <= 3, "{heard:?}");
}

#[test]
fn a_player_sets_facts_and_aims() {
    let mut run = Run::of(&format!(
        r#"{ROOM}
        npcs = [{{ archetype = "civilian", name = "ann", at = [0, 0, 5] }}]
        players = [{{ at = [0, 0, 0], script = [
            {{ set.visibility = 0.5 }}, {{ set.health = 0.25, of = "ann" }}, {{ wait = 1 }}, {{ aim = "ann", seconds = 0.2 }},
        ] }}]"#
    ));
    let flinches = when(&mut run, 120, |event| matches!(event, Event::Reflex(_)));
    assert!(flinches.len() == 1 && flinches[0].abs_diff(60) <= 3, "{flinches:?}");
    assert_eq!((run.fact("player", "visibility"), run.fact("ann", "health")), (0.5.into(), 0.25.into()));
}

#[test]
fn a_game_action_ends_after_its_time_even_through_a_save() {
    let mut run = Run::of(&format!(
        r#"{ROOM}
        game.action_seconds = 2
        npcs = [{{ archetype = "smith" }}]
        [declare]
        game_actions = ["hammer"]
        [archetypes.smith]
        brain = "hammer""#
    ));
    run.skip(60);
    run.save_and_load();
    let ends = when(&mut run, 100, |event| matches!(event, Event::ActionEnded { outcome: Outcome::Succeeded, .. }));
    assert!(ends.len() == 1 && ends[0].abs_diff(120) <= 3, "{ends:?}");
}

#[test]
fn ten_hits_of_a_tenth_kill_even_when_they_land_in_pairs() {
    let mut run = Run::of(&format!(
        r#"{ROOM}
        npcs = [
            {{ archetype = "dummy", name = "dummy", at = [0, 0, 3] }},
            {{ archetype = "brute", at = [-1, 0, 0], facts.victim = "@dummy" }},
            {{ archetype = "brute", at = [1, 0, 0], facts.victim = "@dummy" }},
        ]
        [facts]
        victim = {{}}
        [archetypes]
        dummy = {{ reflexes = [], tactics = "none" }}
        brute = {{ extends = "dummy", brain = {{ action = "attack", target = "victim", accuracy = 1 }} }}"#
    ));
    assert_eq!(when(&mut run, 600, |event| matches!(event, Event::Attack { hit: true, .. })).len(), 5);
    assert_eq!(run.stage.snapshot().body(run.id("dummy")).unwrap().kind, BodyKind::Corpse);
    assert_eq!(run.fact("dummy", "health"), 0.0.into());
}

#[test]
fn a_wanted_number_of_npcs_is_shared_among_the_groups() {
    let text = sources(&format!(
        r#"{ROOM}npcs = [
            {{ archetype = "civilian" }},
            {{ archetype = "civilian", name = "few", count = 1 }},
            {{ archetype = "civilian", name = "many", count = 3 }},
        ]"#
    ));
    let overrides = |npcs| Overrides { npcs: Some(npcs), level: None };
    let run = Run::new(&text, &overrides(21), 0, 1);
    assert_eq!(
        ["few-5", "few-6", "many-15", "many-16"].map(|it| run.stage.find(it).is_ok()),
        [true, false, true, false]
    );
    assert!(Loaded::new(&text, &overrides(0)).unwrap_err().to_string().contains("0 NPCs are too few"));
}
