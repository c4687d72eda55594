//! Sends records and a frame's phases to the `tracing` crate.
//!
//! A record is an event with the target `greenroom::SUBJECT::KIND`, and has its keys as fields. An NPC's record is inside a span
//! `npc`, because a filter can pick by a value only in a span.

use super::kinds::with_record_kinds;
use greenroom_mind::trace::Record;
use greenroom_world::internal::text::printable;
use serde_json::Value;
use tracing::level_filters::LevelFilter;
use tracing::{Level, Span, field};

/// Enters the span of one of a frame's phases, until the value that it returns is dropped.
macro_rules! phase_span {
    ($($arguments:tt)*) => {
        tracing::info_span!(target: "greenroom::frame", $($arguments)*).entered()
    };
}
pub(crate) use phase_span;

macro_rules! define_events {
    ($($subject:ident { $($kind:ident [$($key:ident),*])* })*) => {
        fn is_any_kind_wanted() -> bool {
            $($(tracing::event_enabled!(target: concat!("greenroom::", stringify!($subject), "::", stringify!($kind)), Level::DEBUG) ||)*)* false
        }

        fn log_event(record: &Record) {
            // The record is turned into JSON only if its event is wanted.
            let keys = std::cell::LazyCell::new(|| serde_json::to_value(&record.detail).unwrap_or_default());
            match record.detail.kind() {
                $($(stringify!($kind) => tracing::debug!(
                    target: concat!("greenroom::", stringify!($subject), "::", stringify!($kind)),
                    id = %record.id,
                    cause = record.cause.map(field::display),
                    frame = record.frame,
                    $($key = as_field(&keys[stringify!($key)]),)*
                    "{}",
                    record.detail,
                ),)*)*
                _ => {}
            }
        }
    };
}
with_record_kinds!(define_events);

/// Whether a subscriber wants any record.
pub(super) fn is_wanted() -> bool {
    LevelFilter::current() >= Level::DEBUG && (is_any_kind_wanted() || !npc_span("").is_disabled())
}

pub(super) fn log(record: &Record) {
    let name = record.detail.npc();
    let _span = name.map(|name| npc_span(name).entered());
    log_event(record);
}

fn npc_span(name: &str) -> Span {
    tracing::debug_span!(target: "greenroom", "npc", name = %printable(name))
}

/// A number or a flag keeps its type, and a list or a table becomes its JSON. A key with no value is left out.
fn as_field(value: &Value) -> Option<Box<dyn field::Value>> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(flag) => Box::new(*flag),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => Box::new(whole),
            None => Box::new(number.as_f64()?),
        },
        Value::String(text) => Box::new(text.clone()),
        other => Box::new(field::display(printable(&other.to_string()).to_string())),
    })
}
