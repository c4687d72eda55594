//! The generated JSON Schema takes what the loader takes, and refuses typos.

use crate::run::sources;
use boon::{Compiler, Schemas};
use greenroom_scenarios::{Horde, Loaded, Overrides, STARTER, Town, built_in};
use serde_json::Value;

fn schema() -> Value {
    serde_json::from_str(&greenroom_scenarios::schema()).unwrap()
}

fn validate(text: &str) -> Result<(), String> {
    let (mut schemas, mut compiler) = (Schemas::new(), Compiler::new());
    compiler.add_resource("urn:greenroom", schema()).unwrap();
    let index = compiler.compile("urn:greenroom", &mut schemas).unwrap();
    schemas.validate(&toml::from_str(text).unwrap(), index).map_err(|error| format!("{error:#}"))
}

#[test]
fn all_shipped_content_is_valid() {
    let scenarios = ["guard", "village", "ambush", "manor", "firefight"].map(|name| built_in(name).unwrap());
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
fn the_schema_and_the_loader_both_refuse_wrong_keys_and_values() {
    for text in [
        "trees.a = { action = 'move_to', is_after_entity = true }",
        "trees.a = { action = 'follow', gait = 'run' }",
        "trees.a = { action = 'move_to', gait = 'crawl' }",
        "trees.a = { action = 'attack', accuracy = 2 }",
        "trees.a = { wait = 1, succeed = 'any' }",
        "trees.a = { if = 'noise', every = 1 }",
        "trees.a.sequence = [{ wait = 1, params = {} }]",
        "action_sets.a = [{ name = 'b' }]",
        "action_sets.a = [{ name = 'b', do.wiat = 1 }]",
        "tactics.a.flee.do.wiat = 1",
        "archetypes.a.sight.core_fov = 400",
        "archetypes.a.sight.scale = [{ input = 'health', curve.at_least = 2 }]",
        "archetypes.a.sight.scale = [{ input = 'health', required = true }]",
        "reflexes.a.bias.flea = 1",
        "director.raises.peek = 'a'",
        "blackboard.a = 'text'",
        "declare.brain = ['a']",
        "scenario.npcs = [{ name = 'a' }]",
    ] {
        assert!(validate(text).is_err(), "{text}");
        assert!(Loaded::new(&sources(text), &Overrides::default()).is_err(), "{text}");
    }
}

/// These keys are read by hand, so no struct ties them to the schema.
#[test]
fn the_schema_and_the_loader_both_take_the_options_of_nodes() {
    let text = "action_sets.a = [{ do = 'flee' }]
        trees.a = { parallel = ['flee', { wait = [1, 2] }], succeed = 'any', fail = 2, repeat = 'forever' }
        trees.b = { utility = 'a', commitment = 2, every = 1, objects = false }";
    validate(text).unwrap();
    Loaded::new(&sources(text), &Overrides::default()).unwrap();
}

#[test]
fn a_file_that_declares_brains_may_have_nodes_of_unknown_kinds() {
    let brain = "archetypes.a.brain.sequence = [{ take_turns = ['flee'], every = 'day', timeout = 5 }]";
    let declared = format!("declare.brains = ['take_turns']\n{brain}");
    assert!(validate(brain).is_err());
    validate(&declared).unwrap();
    assert!(validate(&format!("{declared}\ntrees.a = {{ wait = 1, whlie = 'noise' }}")).is_err());
}

/// The program reads only the start of a file to tell whether it is a schema that may be replaced.
#[test]
fn the_schema_begins_with_its_dialect_and_title() {
    let text = greenroom_scenarios::schema();
    assert!(text[..200].contains("\"$schema\": \"https://json-schema.org"));
    assert!(text[..200].contains("\"Greenroom content\""));
}

#[test]
fn defaults_are_written_as_a_designer_would_write_them() {
    let schema = schema();
    assert_eq!(schema["$defs"]["Size"]["properties"]["radius"]["default"], 0.35);
    assert!(!schema.to_string().contains("null"), "content has no null");
}
