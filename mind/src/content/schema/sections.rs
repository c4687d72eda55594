//! The schema of a whole file: its sections, and the small values that the loader reads by hand.

use super::nodes::{define_nodes, no_unknown_brains};
use super::simplify::simplify;
use crate::base::schema::reference;
use crate::base::{DetailDef, Literal};
use crate::brains::planner::PlannerDef;
use crate::brains::utility::TemplateDef;
use crate::content::clock::ClockDef;
use crate::content::declare::LISTS;
use crate::content::resolve::{KINDS, SECTIONS, SINGLES};
use crate::conversation::SceneDef;
use crate::definitions::{ConsiderationDef, FactionDef};
use crate::eval::{FORMULAS, Tuned};
use crate::npc::ArchetypeDef;
use crate::objects::ObjectKind;
use crate::perception::{DisguiseDef, StimulusKind};
use crate::protocol::OccurrenceDef;
use crate::query::QueryDef;
use crate::reflex::VariantDef;
use crate::speech::Persona;
use crate::systems::director::DirectorDef;
use crate::systems::purpose::{PurposeDef, SelectorsDef};
use crate::threat_response::TacticSetDef;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

/// Generates the JSON Schema of content files, as text. `scenario` gives the schema of the `[scenario]` table, which
/// another crate reads.
pub fn content_schema(scenario: fn(&mut SchemaGenerator) -> Schema) -> String {
    let generator = &mut SchemaSettings::draft2020_12().into_generator();
    let mut sections = json!({
        "$schema": { "description": "The path or the address of this schema.", "type": "string" },
        "declare": declare(),
        "lines": lines(),
    });
    for name in SECTIONS {
        sections[name] = named_definitions(name, generator);
    }
    for name in SINGLES {
        sections[name] = match name {
            "clock" => generator.subschema_for::<ClockDef>(),
            "detail" => generator.subschema_for::<DetailDef>(),
            "director" => generator.subschema_for::<DirectorDef>(),
            "scenario" => scenario(generator),
            "selectors" => generator.subschema_for::<SelectorsDef>(),
            _ => unreachable!("the section `{name}` has no schema"),
        }
        .into();
    }
    define_values(generator);
    define_nodes(generator);

    // The program recognises a schema that it may replace by `$schema` and the title, which a `Schema` writes first.
    let mut root = json_schema!({
        "$schema": generator.settings().meta_schema,
        "title": "Greenroom content",
        "description": "Greenroom content: archetypes, decisions and a scenario.",
        "type": "object",
        "properties": sections,
        "additionalProperties": false,
        "allOf": [no_unknown_brains()],
        "$defs": generator.take_definitions(false),
    });
    RecursiveTransform(simplify).transform(&mut root);
    // Sorting makes the text the same with and without serde_json's `preserve_order` feature.
    let object = root.ensure_object();
    object.sort_keys();
    for value in object.values_mut() {
        value.sort_all_objects();
    }
    serde_json::to_string_pretty(&root).expect("a schema is plain JSON") + "\n"
}

/// The schema of a fact's value, as [`deserialize_literal`](crate::internal::deserialize_literal) reads it.
pub fn literal_schema(generator: &mut SchemaGenerator) -> Schema {
    generator.subschema_for::<Literal>()
}

/// The schema of one of the [`SECTIONS`].
fn named_definitions(section: &str, generator: &mut SchemaGenerator) -> Value {
    let (description, definition) = match section {
        "action_sets" => ("The lists that utility nodes choose from.", generator.subschema_for::<Vec<TemplateDef>>()),
        "archetypes" => ("The kinds of NPC.", generator.subschema_for::<ArchetypeDef>()),
        "blackboard" => ("Each blackboard entry and its kind.", json_schema!({ "enum": KINDS.map(|(word, _)| word) })),
        "disguises" => ("The disguises that entities can wear.", generator.subschema_for::<DisguiseDef>()),
        "factions" => ("The sides that entities can be on.", generator.subschema_for::<FactionDef>()),
        "facts" => ("Each fact and its default.", literal_schema(generator)),
        "objects" => ("The kinds of smart object.", generator.subschema_for::<ObjectKind>()),
        "occurrences" => ("The kinds of occurrence.", generator.subschema_for::<OccurrenceDef>()),
        "planners" => ("The goals and the steps that `plan` nodes have.", generator.subschema_for::<PlannerDef>()),
        "scenes" => ("How each conversation casts its actors.", generator.subschema_for::<SceneDef>()),
        "personas" => ("The ways of speaking.", generator.subschema_for::<Persona>()),
        "purposes" => {
            ("Events, goals, objectives and behaviours, by address.", generator.subschema_for::<PurposeDef>())
        }
        "queries" => ("The queries that find the best places near by.", generator.subschema_for::<QueryDef>()),
        "reflexes" => ("The poses that NPCs strike at a threat.", generator.subschema_for::<VariantDef>()),
        "stimuli" => ("The kinds of stimulus.", generator.subschema_for::<StimulusKind>()),
        "tactics" => ("The sets of tactics for coping with a threat.", generator.subschema_for::<TacticSetDef>()),
        "trees" => ("The named behaviour trees.", reference("Tree")),
        _ => unreachable!("the section `{section}` has no schema"),
    };
    json!({ "description": description, "type": "object", "additionalProperties": definition })
}

/// The schema of `[declare]`.
fn declare() -> Value {
    let mut lists = Map::new();
    for list in LISTS {
        let description = match list {
            "game_actions" => "The actions that the game performs, and finishes by ticket.".to_owned(),
            _ => format!("The {list} that the game registers in Rust."),
        };
        lists
            .insert(list.into(), json!({ "description": description, "type": "array", "items": { "type": "string" } }));
    }
    json!({
        "description": "Names that the game registers, so that content can be checked without the game.",
        "type": "object",
        "properties": lists,
        "additionalProperties": false,
    })
}

/// The schema of `[lines]`.
fn lines() -> Value {
    let lines = json!({ "type": "array", "items": { "type": "string" }, "minItems": 1 });
    json!({
        "description": "More canned lines for each tag, under \"PERSONA\" or \"PERSONA/LOCALE\".",
        "type": "object",
        "additionalProperties": { "type": "object", "additionalProperties": lines },
    })
}

/// Adds the definitions that the types in [`crate::base::schema`] refer to, apart from nodes.
fn define_values(generator: &mut SchemaGenerator) {
    let names = json!({ "type": ["string", "array"], "items": { "type": "string" } });
    let mut conditions = names.clone();
    conditions["description"] =
        "A condition such as `enemy_visible`, `not noise` or `health < 0.3`, or a list that must all hold.".into();
    let curve = json!({
        "description": "A standard curve, one that the game registers, or a curve with a parameter.",
        "anyOf": [{ "type": "string", "examples": FORMULAS.map(|(name, _)| name) }, generator.subschema_for::<Tuned>()],
    });
    let mut criterion = ConsiderationDef::json_schema(generator).to_value();
    criterion["properties"]["required"] =
        json!({ "description": "Whether a score of 0 rules the purpose out.", "type": "boolean", "default": false });
    for (name, schema) in [("Names", names), ("Conditions", conditions), ("Curve", curve), ("Criterion", criterion)] {
        generator.definitions_mut().insert(name.into(), schema);
    }
}
