//! Printing a snapshot as JSON, for people and tools that want to look inside one.

use super::generated::{PropertyRef, PropertyValueRef, SnapshotRef, StringArrayRef};
use super::read::Valid;
use super::validate::validate;
use crate::error::{Error, Result};
use crate::files;
use planus::{Vector, VectorRead};
use serde::{Serialize, Serializer};
use serde_json::Value;
use std::path::Path;

/// A JSON value that, unlike [`Value`], keeps a table's keys in the schema's order.
enum Json {
    /// A field that the snapshot leaves out, and that the JSON leaves out too.
    Absent,
    Plain(Value),
    List(Vec<Json>),
    Table(Vec<(&'static str, Json)>),
}

/// Builds a [`Json::Table`]: `table!(node: id, notes = json)` reads `node.id()`, and takes `json` for `notes`.
macro_rules! table {
    ($table:ident: $($field:ident $(= $json:expr)?),*) => {
        Json::Table(vec![$((stringify!($field).trim_end_matches('_'), table!(@ $table $field $($json)?))),*])
    };
    (@ $table:ident $field:ident) => { plain($table.$field().valid()) };
    (@ $table:ident $field:ident $json:expr) => { $json };
}

/// Decodes a `.gsb` file into the JSON that `flatc --json --strict-json --defaults-json` gives for it.
///
/// # Errors
/// When the file can't be read, is damaged, or is from an older GameScript.
pub fn dump(file: impl AsRef<Path>) -> Result<String> {
    let bytes = files::read(file.as_ref())?;
    let json = snapshot(validate(&file.as_ref().display().to_string(), &bytes)?);
    serde_json::to_string_pretty(&json).map_err(|error| Error::Invalid(error.to_string()))
}

fn snapshot(root: SnapshotRef) -> Json {
    let tag_lists = |lists| tables(lists, |tags: StringArrayRef| table!(tags: values = tables(tags.values(), plain)));
    let conversations = tables(root.conversations(), |conversation| {
        table!(conversation: id, name, notes, is_layout_auto, is_layout_vertical,
            tag_indices = list(conversation.tag_indices(), plain),
            properties = tables(conversation.properties(), property),
            node_indices = list(conversation.node_indices(), plain),
            edge_indices = list(conversation.edge_indices(), plain),
            root_node_idx)
    });
    let nodes = tables(root.nodes(), |node| {
        table!(node: id, conversation_idx, type_, actor_idx, voice_text_idx, ui_response_text_idx,
            has_condition, has_action, is_prevent_response,
            position_x = float(node.position_x()),
            position_y = float(node.position_y()),
            notes,
            properties = tables(node.properties(), property),
            outgoing_edge_indices = list(node.outgoing_edge_indices(), plain),
            incoming_edge_indices = list(node.incoming_edge_indices(), plain))
    });
    let edges =
        tables(root.edges(), |edge| table!(edge: id, conversation_idx, source_idx, target_idx, priority, type_));
    let actors = tables(root.actors(), |actor| table!(actor: id, name, color, grammatical_gender, localized_name_idx));
    let localizations = tables(root.localizations(), |text| {
        table!(text: id, name, subject_actor_idx, subject_gender, is_templated,
            variants = tables(text.variants(), |variant| table!(variant: plural, gender, text)),
            tag_indices = list(text.tag_indices(), plain))
    });
    table!(root: locale_id, locale_name,
        conversation_tag_names = tables(root.conversation_tag_names(), plain),
        conversation_tag_values = tag_lists(root.conversation_tag_values()),
        conversations = conversations,
        nodes = nodes,
        edges = edges,
        actors = actors,
        localization_tag_names = tables(root.localization_tag_names(), plain),
        localization_tag_values = tag_lists(root.localization_tag_values()),
        localizations = localizations,
        property_templates = tables(root.property_templates(), |template| table!(template: id, name, type_)))
}

fn property(property: PropertyRef) -> Json {
    let (kind, value) = match property.value().valid() {
        Some(PropertyValueRef::StringVal(text)) => ("string_val", plain(text)),
        Some(PropertyValueRef::IntVal(integer)) => ("int_val", table!(integer: value)),
        Some(PropertyValueRef::DecimalVal(decimal)) => ("decimal_val", table!(decimal: value = float(decimal.value()))),
        Some(PropertyValueRef::BoolVal(flag)) => ("bool_val", table!(flag: value)),
        None => ("NONE", Json::Absent),
    };
    table!(property: template_idx, value_type = plain(kind), value = value)
}

fn plain(value: impl Serialize) -> Json {
    serde_json::to_value(value).ok().filter(|value| !value.is_null()).map_or(Json::Absent, Json::Plain)
}

/// Writes a number as flatc does: rounded to six decimals, or as a word if it isn't finite.
fn float(number: planus::Result<f32>) -> Json {
    let text = format!("{:.6}", number.valid());
    match text.parse::<f64>() {
        Ok(rounded) if rounded.is_finite() => plain(rounded),
        _ => plain(text.to_lowercase()),
    }
}

/// Converts a vector of numbers.
fn list<'a, T: VectorRead<'a>>(vector: planus::Result<Option<Vector<'a, T>>>, item: impl Fn(T) -> Json) -> Json {
    vector.valid().map_or(Json::Absent, |vector| Json::List(vector.iter().map(item).collect()))
}

/// Converts a vector of tables or strings.
fn tables<'a, T>(vector: planus::Result<Option<Vector<'a, planus::Result<T>>>>, item: impl Fn(T) -> Json) -> Json
where
    planus::Result<T>: VectorRead<'a>,
{
    list(vector, |table| item(table.valid()))
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Absent => serializer.serialize_none(),
            Self::Plain(value) => value.serialize(serializer),
            Self::List(items) => serializer.collect_seq(items),
            Self::Table(fields) => {
                let present = fields.iter().filter(|(_, value)| !matches!(value, Self::Absent));
                serializer.collect_map(present.map(|(key, value)| (key, value)))
            }
        }
    }
}
