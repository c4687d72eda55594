//! The numbers that nodes take.

use super::template::Kind;
use crate::content::Site;
use toml::{Table, Value};

/// Each child has a bit in one word.
pub(super) const MAX_PARALLEL: usize = 32;
const MAX_SECONDS: f32 = 1e9;

/// Takes its policies from `rest`.
pub(super) fn parallel(children: usize, rest: &mut Table, site: &Site) -> Kind {
    if children > MAX_PARALLEL {
        site.key("parallel").report(format!("at most {MAX_PARALLEL} nodes can run in parallel"));
    }
    let mut policy = |key: &str, default: usize| match rest.remove(key) {
        None => default,
        Some(Value::String(word)) if word == "all" => children,
        Some(Value::String(word)) if word == "any" => 1,
        Some(Value::Integer(count)) if (1..=children as i64).contains(&count) => count as usize,
        Some(_) => {
            site.key(key).refuse(format!("`{key}` is \"all\", \"any\" or a count from 1 to {children}")).unwrap_or(1)
        }
    };
    Kind::Parallel { succeed: policy("succeed", children) as u8, fail: policy("fail", 1) as u8 }
}

pub(super) fn amount(value: &Value, site: &Site) -> Option<f32> {
    let amount = site.parse::<f32>(value)?;
    (0.0..=MAX_SECONDS)
        .contains(&amount)
        .then_some(amount)
        .or_else(|| site.refuse(format!("{amount} must be from 0 to {MAX_SECONDS}")))
}

/// A number of seconds, or a range to draw one from.
pub(super) fn span(value: &Value, site: &Site) -> Option<[f32; 2]> {
    let [least, most] = match value.as_array().map(Vec::as_slice) {
        Some([least, most]) => [amount(least, site)?, amount(most, site)?],
        _ => [amount(value, site)?; 2],
    };
    (least <= most)
        .then_some([least, most])
        .or_else(|| site.refuse(format!("the range from {least} to {most} is empty")))
}

pub(super) fn times(value: &Value, site: &Site) -> Option<u32> {
    let count = value.as_integer().and_then(|count| u32::try_from(count).ok()).filter(|&count| count > 0);
    let forever = (value.as_str() == Some("forever")).then_some(0);
    count.or(forever).or_else(|| site.refuse("this is a count of 1 or more, or \"forever\""))
}
