//! The schema is a file of its own, so these tests tie it to the loader.

use crate::run::sources;
use boon::{Compiler, Schemas};
use greenroom_scenarios::{Horde, Loaded, Overrides, SCHEMA, STARTER, Town, built_in, registry};
use serde_json::Value;
use std::collections::BTreeSet;

/// For each of the schema's tables, content in which `KEY` stands for a key of that table.
const PROBES: [(&str, &str); 49] = [
    ("free_talk", "personas.a.talk.KEY"),
    ("talk_outcome", "personas.a.talk.outcomes.b.KEY"),
    ("purpose", "purposes.a.KEY"),
    ("criterion", "[[purposes.a.criteria]]\ninput = 'health'\nKEY"),
    ("occurrence", "occurrences.a.KEY"),
    ("selectors", "selectors.KEY"),
    ("clock", "clock.KEY"),
    ("detail", "detail.KEY"),
    ("detail_level", "[[detail.levels]]\nKEY"),
    ("director", "director.KEY"),
    ("timed", "director.timed.KEY"),
    ("measured", "director.measured.KEY"),
    ("difficulty", "director.base.KEY"),
    ("spawns", "director.spawns.KEY"),
    ("enemy", "[[director.enemies]]\nKEY"),
    ("archetype", "archetypes.a.KEY"),
    ("size", "archetypes.a.size.KEY"),
    ("sight", "archetypes.a.sight.KEY"),
    ("hearing", "archetypes.a.hearing.KEY"),
    ("memory", "archetypes.a.memory.KEY"),
    ("movement", "archetypes.a.movement.KEY"),
    ("consideration", "[[archetypes.a.sight.scale]]\ninput = 'health'\nKEY"),
    ("curve", "[[archetypes.a.sight.scale]]\ninput = 'health'\ncurve.KEY"),
    ("choice", "[[action_sets.a]]\nKEY"),
    ("object", "objects.a.KEY"),
    ("slot_ring", "objects.a.ring.KEY"),
    ("query", "queries.a.KEY"),
    ("generator", "queries.a.generate.KEY"),
    ("grid", "queries.a.generate.grid.KEY"),
    ("ring", "queries.a.generate.ring.KEY"),
    ("cone", "queries.a.generate.cone.KEY"),
    ("listed", "queries.a.generate.list.KEY"),
    ("faction", "factions.a.KEY"),
    ("persona", "personas.a.KEY"),
    ("stimulus", "stimuli.a.KEY"),
    ("reflex", "reflexes.a.KEY"),
    ("bias", "reflexes.a.bias.KEY"),
    ("jittered", "reflexes.a.params.b.KEY"),
    ("tactics", "tactics.a.KEY"),
    ("tactic", "tactics.a.flee.KEY"),
    ("declare", "declare.KEY"),
    ("scenario", "scenario.KEY"),
    ("level", "scenario.level.KEY"),
    ("corners", "[[scenario.level.floors]]\nKEY"),
    ("game", "scenario.game.KEY"),
    ("npc", "[[scenario.npcs]]\nKEY"),
    ("thing", "[[scenario.objects]]\nKEY"),
    ("player", "[[scenario.players]]\nKEY"),
    ("step", "[[scenario.players]]\n[[scenario.players.script]]\nKEY"),
];

fn schema() -> Value {
    serde_json::from_str(SCHEMA).unwrap()
}

fn validate(text: &str) -> Result<(), String> {
    let (mut schemas, mut compiler) = (Schemas::new(), Compiler::new());
    compiler.add_resource("urn:greenroom", schema()).unwrap();
    let index = compiler.compile("urn:greenroom", &mut schemas).unwrap();
    schemas.validate(&toml::from_str(text).unwrap(), index).map_err(|error| format!("{error:#}"))
}

fn keys(table: &Value) -> BTreeSet<String> {
    table["properties"].as_object().unwrap().keys().cloned().collect()
}

/// What the loader suggests in place of a key, or `None` if it knows the key.
fn complaint(probe: &str, key: &str) -> Option<String> {
    let text = probe.replace("input = 'health'\nKEY", "KEY").replace("KEY", &format!("'{key}' = []"));
    let overrides = Overrides::default();
    let problems = Loaded::new(&sources(&text), &overrides).err()?.problems;
    let is_about_key = |message: &str| message.contains("unknown ") && message.contains(&format!("`{key}`"));
    problems.into_iter().find(|it| is_about_key(&it.message)).map(|it| it.help.unwrap_or_default())
}

/// The loader lists its first twelve keys, so any past those are checked in one direction only.
fn assert_agree(probe: &str, offered: &BTreeSet<String>, unoffered: &[&str]) {
    for key in offered {
        assert_eq!(complaint(probe, key), None, "the loader doesn't know `{key}` in {probe}");
    }
    let help = complaint(probe, "zzzzzzzzzzzz").unwrap_or_else(|| panic!("{probe} takes any key"));
    for key in help.split('`').skip(1).step_by(2) {
        assert!(offered.contains(key) || unoffered.contains(&key), "the schema lacks `{key}` in {probe}");
    }
}

#[test]
fn all_shipped_content_is_valid() {
    let scenarios = ["guard", "village", "ambush"].map(|name| built_in(name).unwrap());
    let in_code = [Town::sources(), Horde::sources(5)];
    let texts = scenarios.iter().chain(&in_code).flat_map(|sources| sources.iter()).map(|(_, text)| text);
    for text in texts.chain([STARTER, include_str!("../../../mind/src/content/standard.toml")]) {
        validate(text).unwrap();
    }
}

#[test]
fn the_schema_and_the_loader_both_refuse_typos() {
    for (right, wrong) in [
        ("[archetypes.", "[archetype."),
        ("sight.range", "sight.rnage"),
        ("reactive_selector", "reactive_selecter"),
        ("{ while =", "{ whlie ="),
        ("pause = [1, 2]", "paws = [1, 2]"),
        ("distance = 2", "distance = 'far'"),
        ("tag = \"challenge\"", "wait = true"),
        ("{ wait = 5 }", "{ wiat = 5 }"),
        ("at = [5, 0, 0]", "at = [5, 0]"),
    ] {
        let text = STARTER.replace(right, wrong);
        assert!(validate(&text).is_err(), "{wrong}");
        assert!(Loaded::new(&sources(&text), &Overrides::default()).is_err(), "{wrong}");
    }
}

#[test]
fn the_schema_and_the_loader_both_take_parameters_and_the_games_own_actions() {
    let text = "declare.game_actions = ['dance']
        trees.a = { params = { far = 3 }, cooldown = '$far', action = 'wander', radius = '$far' }
        trees.b.random = [{ tree = 'a', with.far = 5, weight = 2 }, { action = 'dance', style = 'jig' }, 'flee']";
    validate(text).unwrap();
    Loaded::new(&sources(text), &Overrides::default()).unwrap();
}

#[test]
fn each_table_has_the_keys_that_the_loader_has() {
    let schema = schema();
    assert_agree("KEY", &keys(&schema), &[]);
    for (name, table) in schema["$defs"].as_object().unwrap() {
        if table["additionalProperties"] == false {
            let (_, probe) = PROBES.iter().find(|(it, _)| it == name).unwrap_or_else(|| panic!("no probe for {name}"));
            assert_agree(probe, &keys(table), &[]);
        }
    }
}

#[test]
fn nodes_have_the_keys_that_the_loader_has() {
    let defs = &schema()["$defs"];
    let mut offered = &keys(&defs["composite"]) | &keys(&defs["modifiers"]);
    for (key, needs) in defs["composite"]["dependentRequired"].as_object().unwrap() {
        let body = needs[0].as_str().unwrap();
        let value = if body == "tree" { "'b'" } else { "['flee']" };
        assert_eq!(complaint(&format!("trees.b = 'flee'\ntrees.a.{body} = {value}\ntrees.a.KEY"), key), None);
        offered.remove(key);
    }
    assert_agree("trees.a.KEY", &offered, &["action"]);
}

#[test]
fn each_standard_action_has_the_arguments_that_the_loader_has() {
    let (defs, registry) = (&schema()["$defs"], format!("{:?}", registry()));
    let listed = registry.split_once("actions: [").unwrap().1.split_once(']').unwrap().0;
    let actions: BTreeSet<&str> = listed.split('"').skip(1).step_by(2).collect();
    let described = defs.as_object().unwrap().keys().filter_map(|name| name.strip_prefix("action_"));
    assert_eq!(actions, described.collect());
    for action in actions {
        let probe = format!("trees.a.action = '{action}'\ntrees.a.KEY");
        assert_agree(&probe, &(&keys(&defs[format!("action_{action}")]) | &keys(&defs["modifiers"])), &[]);
        assert!(validate(&probe.replace("KEY", "goal = 1")).is_err(), "{action}");
    }
}
