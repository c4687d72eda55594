//! A snapshot as JSON.

use super::{PropertyRef, PropertyValueRef, SnapshotRef, Valid, validate};
use crate::{Error, Result, files};
use planus::{Vector, VectorRead};
use serde::{Serialize, Serializer};
use serde_json::Value;
use std::path::Path;

/// Unlike [`Value`], it keeps its keys in the schema's order.
enum Json {
    Absent,
    Plain(Value),
    List(Vec<Json>),
    Table(Vec<(&'static str, Json)>),
}

/// A table with these of its fields, each read by the method of its name or else as given.
macro_rules! table {
    ($it:ident: $($field:ident $(= $json:expr)?),*) => {
        Json::Table(vec![$((stringify!($field).trim_end_matches('_'), table!(@ $it $field $($json)?))),*])
    };
    (@ $it:ident $field:ident) => { plain($it.$field().valid()) };
    (@ $it:ident $field:ident $json:expr) => { $json };
}

/// A `.gsb` file as `flatc --json --strict-json --defaults-json` decodes it.
///
/// # Errors
/// When it can't be read, is damaged, or is from an older GameScript.
pub fn dump(file: impl AsRef<Path>) -> Result<String> {
    let bytes = files::read(file.as_ref())?;
    let json = snapshot(validate(&file.as_ref().display().to_string(), &bytes)?);
    serde_json::to_string_pretty(&json).map_err(|error| Error::Invalid(error.to_string()))
}

fn snapshot(it: SnapshotRef) -> Json {
    let categories = |lists| tables(lists, |it: super::StringArrayRef| table!(it: values = tables(it.values(), plain)));
    let conversations = tables(it.conversations(), |it| {
        table!(it: id, name, notes, is_layout_auto, is_layout_vertical, tag_indices = list(it.tag_indices(), plain),
            properties = tables(it.properties(), property), node_indices = list(it.node_indices(), plain),
            edge_indices = list(it.edge_indices(), plain), root_node_idx)
    });
    let nodes = tables(it.nodes(), |it| {
        table!(it: id, conversation_idx, type_, actor_idx, voice_text_idx, ui_response_text_idx, has_condition, has_action,
            is_prevent_response, position_x = float(it.position_x()), position_y = float(it.position_y()), notes,
            properties = tables(it.properties(), property),
            outgoing_edge_indices = list(it.outgoing_edge_indices(), plain),
            incoming_edge_indices = list(it.incoming_edge_indices(), plain))
    });
    let texts = tables(it.localizations(), |it| {
        table!(it: id, name, subject_actor_idx, subject_gender, is_templated,
            variants = tables(it.variants(), |it| table!(it: plural, gender, text)),
            tag_indices = list(it.tag_indices(), plain))
    });
    table!(it: locale_id, locale_name,
        conversation_tag_names = tables(it.conversation_tag_names(), plain),
        conversation_tag_values = categories(it.conversation_tag_values()),
        conversations = conversations,
        nodes = nodes,
        edges = tables(it.edges(), |it| table!(it: id, conversation_idx, source_idx, target_idx, priority, type_)),
        actors = tables(it.actors(), |it| table!(it: id, name, color, grammatical_gender, localized_name_idx)),
        localization_tag_names = tables(it.localization_tag_names(), plain),
        localization_tag_values = categories(it.localization_tag_values()),
        localizations = texts,
        property_templates = tables(it.property_templates(), |it| table!(it: id, name, type_)))
}

fn property(it: PropertyRef) -> Json {
    let (kind, value) = match it.value().valid() {
        Some(PropertyValueRef::StringVal(text)) => ("string_val", plain(text)),
        Some(PropertyValueRef::IntVal(it)) => ("int_val", table!(it: value)),
        Some(PropertyValueRef::DecimalVal(it)) => ("decimal_val", table!(it: value = float(it.value()))),
        Some(PropertyValueRef::BoolVal(it)) => ("bool_val", table!(it: value)),
        None => ("NONE", Json::Absent),
    };
    table!(it: template_idx, value_type = plain(kind), value = value)
}

fn plain(value: impl Serialize) -> Json {
    serde_json::to_value(value).ok().filter(|value| !value.is_null()).map_or(Json::Absent, Json::Plain)
}

/// flatc rounds to six decimals.
fn float(number: planus::Result<f32>) -> Json {
    let text = format!("{:.6}", number.valid());
    text.parse::<f64>().ok().filter(|number| number.is_finite()).map_or_else(|| plain(text.to_lowercase()), plain)
}

fn list<'a, T: VectorRead<'a>>(vector: planus::Result<Option<Vector<'a, T>>>, item: impl Fn(T) -> Json) -> Json {
    vector.valid().map_or(Json::Absent, |vector| Json::List(vector.iter().map(item).collect()))
}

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
            Self::Table(fields) => serializer
                .collect_map(fields.iter().filter(|(_, it)| !matches!(it, Self::Absent)).map(|(key, it)| (key, it))),
        }
    }
}
