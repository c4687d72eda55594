//! The schema of a behaviour tree's nodes, which the tree compiler reads by hand.

use crate::actions::{action_schemas, register_actions, register_yielding_actions};
use crate::base::schema::reference;
use crate::brains::tree::{BODIES, MAX_PARALLEL, MODIFIERS};
use crate::task::ActionRegistry;
use schemars::SchemaGenerator;
use serde_json::{Map, Value, json};

/// The keys that go with only some kinds of node, each with the keys of those kinds.
const OPTIONS: [(&str, &[&str]); 7] = [
    ("succeed", &["parallel"]),
    ("fail", &["parallel"]),
    ("with", &["tree"]),
    ("commitment", &["utility", "plan"]),
    ("every", &["utility", "plan"]),
    ("objects", &["utility", "plan"]),
    ("max_states", &["plan"]),
];

/// The keys that say what a node does, apart from `action` and the game's own brains.
fn kinds() -> impl Iterator<Item = &'static str> {
    BODIES.into_iter().filter(|key| *key != "action").chain(["utility", "plan", "states"])
}

/// The keys that a node of any kind may have.
fn common_keys() -> impl Iterator<Item = &'static str> {
    MODIFIERS.into_iter().chain(["weight"])
}

/// Adds `Node`, `Tree` and the definitions that those refer to.
pub(super) fn define_nodes(generator: &mut SchemaGenerator) {
    let options = OPTIONS.map(|(option, _)| option);
    let any_of =
        |kinds: &[&str]| json!({ "anyOf": Vec::from_iter(kinds.iter().map(|kind| json!({ "required": [kind] }))) });
    let needed = Map::from_iter(OPTIONS.map(|(option, kinds)| (option.to_owned(), any_of(kinds))));
    // A node of no standard kind may be one of the game's brains, so only its common keys are checked here.
    let other_node = json!({
        "properties": properties(kinds()),
        "if": reference("HasStandardKind"),
        "then": {
            "properties": properties(options),
            "propertyNames": only_keys(kinds().chain(options)),
            "dependentSchemas": needed,
        },
    });
    let (actions, arguments) = standard_actions(generator);
    let mut common = properties(common_keys());
    common["action"] = json!({
        "description": "A standard action, or one of the game's. The node's other keys are its arguments.",
        "anyOf": [{ "enum": actions }, { "type": "string" }],
    });
    let definitions = [
        ("Parameter", json!({ "description": "One of the tree's `params`.", "type": "string", "pattern": "^\\$" })),
        ("CommonKey", json!({ "enum": Vec::from_iter(common_keys().chain(["params"])) })),
        ("HasStandardKind", json!({ "anyOf": Vec::from_iter(kinds().map(|kind| json!({ "required": [kind] }))) })),
        ("StandardNode", standard_node()),
        ("States", states()),
        (
            "AnyNode",
            json!({
                "type": ["string", "object"],
                "minProperties": 1,
                "properties": common,
                "if": { "required": ["action"] },
                "then": { "allOf": arguments },
                "else": other_node,
            }),
        ),
        (
            "Node",
            json!({
                "description": "A behaviour tree's node: a table, or an action's name.",
                "$ref": "#/$defs/AnyNode",
                "properties": { "params": false },
            }),
        ),
        ("Tree", json!({ "$ref": "#/$defs/AnyNode", "properties": properties(["params"]) })),
    ];
    for (name, schema) in definitions {
        generator.definitions_mut().insert(name.into(), schema);
    }
}

/// The schema of a state machine's list of states.
fn states() -> Value {
    let transition = json!({
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "if": reference("Conditions"),
            "on": { "description": "`succeeded`, `failed`, `ended` or a kind of stimulus.", "type": "string" },
            "after": { "description": "How long the state must have been active. Seconds.", "type": ["number", "string"], "minimum": 0 },
            "to": { "description": "The state to go to.", "type": "string" },
            "end": { "description": "How the whole machine ends.", "enum": ["success", "failure"] },
        },
    });
    let state = json!({
        "type": "object",
        "required": ["name"],
        "additionalProperties": false,
        "properties": {
            "name": { "type": "string" },
            "do": reference("Node"),
            "transitions": { "type": "array", "items": transition, "minItems": 1 },
            "states": reference("States"),
        },
    });
    json!({ "type": "array", "items": state, "minItems": 1 })
}

/// The rule that a file has only nodes of the standard kinds, unless it has `declare.brains`. A schema can't tell the
/// key of a game's brain from a misspelt `sequence`, so it has to go by that.
pub(super) fn no_unknown_brains() -> Value {
    let node = reference("StandardNode");
    let node_in_do = json!({ "properties": { "do": node } });
    json!({
        "if": { "required": ["declare"], "properties": { "declare": { "required": ["brains"] } } },
        "else": {
            "properties": {
                "action_sets": { "additionalProperties": { "items": node_in_do } },
                "archetypes": { "additionalProperties": { "properties": { "brain": node } } },
                "purposes": { "additionalProperties": node_in_do },
                "tactics": { "additionalProperties": { "additionalProperties": node_in_do } },
                "trees": { "additionalProperties": node },
            },
        },
    })
}

/// The rule that a node and all its descendants are actions, are of a standard kind, or are only conditions.
fn standard_node() -> Value {
    let node = reference("StandardNode");
    let mut children = Value::from_iter(kinds().map(|kind| (kind, json!({ "items": node }))));
    children["do"] = node.into();
    children["states"] = true.into();
    json!({
        "if": { "required": ["action"] },
        "else": {
            "properties": children,
            "if": reference("HasStandardKind"),
            "else": { "propertyNames": reference("CommonKey") },
        },
    })
}

/// The names of the standard actions, and for each the rule that checks its arguments.
fn standard_actions(generator: &mut SchemaGenerator) -> (Vec<&'static str>, Vec<Value>) {
    let mut registry = ActionRegistry::default();
    register_actions(&mut registry);
    register_yielding_actions(&mut registry);
    let mut names = Vec::new();
    let mut rules = Vec::new();
    for (name, mut schema) in action_schemas(generator) {
        let mut arguments = Map::new();
        if let Some(Value::Object(fields)) = schema.remove("properties") {
            for (field, value) in fields {
                if !registry.state_fields[name].contains(&field.as_str()) {
                    arguments.insert(field, or_parameter(value));
                }
            }
        }
        arguments.sort_keys();
        // The struct knows only its own fields, but its node also has the common keys, or is just the action's name.
        schema.remove("additionalProperties");
        schema.remove("type");
        schema.insert("propertyNames".into(), only_keys(arguments.keys().map(String::as_str).chain(["action"])));
        schema.insert("properties".into(), arguments.into());
        names.push(name);
        rules.push(json!({ "if": { "properties": { "action": { "const": name } } }, "then": schema }));
    }
    (names, rules)
}

/// The schema of a key that is one of `keys` or a common key.
fn only_keys<'a>(keys: impl Iterator<Item = &'a str>) -> Value {
    json!({ "anyOf": [reference("CommonKey"), { "enum": Vec::from_iter(keys) }] })
}

/// Lets a value be a `$parameter` too. Its description and its default stay outermost, where editors look for them.
fn or_parameter(mut value: Value) -> Value {
    let mut either = json!({});
    for key in ["description", "default"] {
        if let Some(annotation) = value.as_object_mut().and_then(|object| object.remove(key)) {
            either[key] = annotation;
        }
    }
    either["anyOf"] = json!([value, reference("Parameter")]);
    either
}

/// The schemas of some of a node's keys, as a table.
fn properties(keys: impl IntoIterator<Item = &'static str>) -> Value {
    keys.into_iter().map(|key| (key, or_parameter(property(key)))).collect()
}

/// The schema of one of a node's keys.
fn property(key: &str) -> Value {
    let flag = |default: bool| json!({ "type": "boolean", "default": default });
    let number = |default: f32, least: f32, most: f32| json!({ "type": "number", "default": default, "minimum": least, "maximum": most });
    let amount = json!({ "type": "number", "minimum": 0 });
    let interval = json!({ "type": "array", "items": or_parameter(amount.clone()), "minItems": 2, "maxItems": 2 });
    let name = json!({ "type": "string" });
    let table = json!({ "type": "object" });
    let conditions = reference("Conditions").into();
    let nodes = json!({ "type": "array", "items": reference("Node"), "minItems": 1 });
    let times = json!({ "anyOf": [{ "type": "integer", "minimum": 1 }, { "const": "forever" }] });
    let policy =
        json!({ "anyOf": [{ "type": "integer", "minimum": 1, "maximum": MAX_PARALLEL }, { "enum": ["all", "any"] }] });
    let (description, mut schema) = match key {
        "optional" => ("Whether the node succeeds even if it fails.", flag(false)),
        "invert" => ("Whether success and failure are swapped.", flag(false)),
        "if" => ("These conditions are checked once, before the node starts.", conditions),
        "cooldown" => ("How long it takes before the node can run again. Seconds.", amount),
        "while" => ("These conditions are checked for as long as the node runs.", conditions),
        "timeout" => ("The node fails after this long. Seconds.", amount),
        "claim" => (
            "The smart objects' slots and the counts that are held while the node runs.",
            json!({ "type": ["string", "object", "array"] }),
        ),
        "interruptible" => ("Whether anything may interrupt the node.", flag(true)),
        "repeat" => ("The node runs again after each success, up to this many times.", times),
        "retry" => ("The node runs again after each failure, up to this many times.", times),
        "weight" => ("The node's chance as a child of `random`, 1 by default.", amount),
        "params" => ("Each parameter of the tree, with its default. \"$name\" stands for one.", table),
        "sequence" => ("Runs each child in turn, until one fails.", nodes),
        "selector" => ("Tries each child in turn, until one succeeds.", nodes),
        "reactive_sequence" => ("A sequence that checks its earlier children again.", nodes),
        "reactive_selector" => ("A selector in which an earlier child interrupts a later one.", nodes),
        "parallel" => ("Runs all its children at once.", nodes),
        "succeed" => ("How many children of a parallel node must succeed. By default all must.", policy),
        "fail" => ("How many children of a parallel node must fail. By default one must.", policy),
        "random" => ("Picks one child, by weight.", nodes),
        "wait" => {
            ("Waits for a number of seconds, or for [least, most].", json!({ "anyOf": [amount, interval, name] }))
        }
        "tree" => ("Runs a named tree.", name),
        "with" => ("The values for that tree's `params`.", table),
        "do" => ("Runs one node, so that more modifiers can be put round it.", reference("Node").into()),
        "utility" => ("Runs the best action of these action sets.", reference("Names").into()),
        "plan" => ("Plans for the best goal of these planners.", reference("Names").into()),
        "max_states" => ("The most states that one search may reach.", number(10_000.0, 1.0, 1e6)),
        "states" => ("Runs a state machine, which begins in the first state.", reference("States").into()),
        "commitment" => ("The factor by which a rival must beat the running action.", number(1.25, 1.0, 1000.0)),
        "every" => ("The time between two rounds of scoring. Seconds.", number(0.25, 0.0, 3600.0)),
        "objects" => ("Whether the actions that smart objects offer are scored too.", flag(true)),
        _ => unreachable!("the node key `{key}` has no schema"),
    };
    schema["description"] = description.into();
    schema
}
