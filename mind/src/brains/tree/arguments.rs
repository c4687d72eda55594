//! Reads the numbers that nodes take: amounts, times, counts and a parallel node's policies.

use super::flat::NodeKind;
use crate::definitions::SourceCursor;
use toml::{Table, Value};

/// The most children of a parallel node. Its 64-bit cell has two bits for each child, one for success and one for failure.
pub(crate) const MAX_PARALLEL: usize = 32;
const MAX_SECONDS: f32 = 1e9;

/// Makes a parallel node with this many children, and removes its `succeed` and `fail` policies from `rest`.
pub(super) fn parse_parallel(children: usize, rest: &mut Table, cursor: &SourceCursor) -> NodeKind {
    if children > MAX_PARALLEL {
        cursor.key("parallel").report(format!("at most {MAX_PARALLEL} nodes can run in parallel"));
    }
    let mut policy = |key: &str, default: usize| match rest.remove(key) {
        None => default,
        Some(Value::String(word)) if word == "all" => children,
        Some(Value::String(word)) if word == "any" => 1,
        Some(Value::Integer(count)) if (1..=children as i64).contains(&count) => count as usize,
        Some(_) => {
            cursor.key(key).refuse(format!("`{key}` is \"all\", \"any\" or a count from 1 to {children}")).unwrap_or(1)
        }
    };
    NodeKind::Parallel { succeed: policy("succeed", children) as u8, fail: policy("fail", 1) as u8 }
}

/// Reads a number that isn't negative, such as a time or a weight.
pub(super) fn parse_amount(value: &Value, cursor: &SourceCursor) -> Option<f32> {
    let amount = cursor.parse::<f32>(value)?;
    if !(0.0..=MAX_SECONDS).contains(&amount) {
        return cursor.refuse(format!("{amount} must be from 0 to {MAX_SECONDS}"));
    }
    Some(amount)
}

/// Reads a number of seconds, or a range to draw one from.
pub(super) fn parse_interval(value: &Value, cursor: &SourceCursor) -> Option<[f32; 2]> {
    let [least, most] = match value.as_array().map(Vec::as_slice) {
        Some([least, most]) => [parse_amount(least, cursor)?, parse_amount(most, cursor)?],
        _ => [parse_amount(value, cursor)?; 2],
    };
    if least <= most {
        Some([least, most])
    } else {
        cursor.refuse(format!("the range from {least} to {most} is empty"))
    }
}

/// Reads the count of a `repeat` or a `retry`. `"forever"` gives 0.
pub(super) fn parse_times(value: &Value, cursor: &SourceCursor) -> Option<u32> {
    if value.as_str() == Some("forever") {
        return Some(0);
    }
    let count = value.as_integer().and_then(|count| u32::try_from(count).ok()).filter(|&count| count > 0);
    count.or_else(|| cursor.refuse("this is a count of 1 or more, or \"forever\""))
}
