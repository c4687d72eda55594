//! A test that content spells in one string: `enemy_visible`, `not noise`, `health < 0.3` or `state == combat`.

use super::{Situation, reading::Reading};
use crate::{AgentState, content::Site, mind::State, trace::TraceId};
use greenroom_world::{Name, UnknownName, Value};
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// Longer ones come first, so that `<=` isn't taken for `<`.
const OPERATORS: [(&str, [Ordering; 2]); 6] = [
    ("<=", [Less, Equal]),
    (">=", [Greater, Equal]),
    ("==", [Equal; 2]),
    ("!=", [Less, Greater]),
    ("<", [Less; 2]),
    (">", [Greater; 2]),
];

const FORMS: &str = "a condition is `NAME`, `not NAME` or a comparison such as `health < 0.3` or `job == cook`";

fn is_compound(text: &str) -> bool {
    text.contains(['=', '&', '|', '!', '<', '>']) || text.contains(" and ") || text.contains(" or ")
}

#[derive(Clone)]
pub(crate) struct Condition {
    reading: Reading,
    test: Test,
    negated: bool,
}

#[derive(Clone)]
enum Test {
    Compare([Ordering; 2], f32),
    Weigh([Ordering; 2], Box<Reading>),
    Is(Name),
}

impl Condition {
    pub const JOINING: &str = "List several to need them all, or use a selector for any";
    pub fn parse(text: &str, site: &Site) -> Option<Self> {
        let (text, negated) = text.trim().strip_prefix("not ").map_or((text, false), |rest| (rest, true));
        let split =
            OPERATORS.iter().find_map(|&(operator, passes)| Some((text.split_once(operator)?, operator, passes)));
        let Some(((left, right), operator, passes)) = split else {
            if is_compound(text) {
                return site.refuse(format!("{FORMS}. {}", Self::JOINING));
            }
            return Some(Self {
                reading: Reading::parse(text, site)?,
                test: Test::Compare([Less, Greater], 0.0),
                negated,
            });
        };
        if is_compound(left) || (is_compound(right) && !right.trim().starts_with(['"', '\''])) {
            return site.refuse(format!("{FORMS}. {}", Self::JOINING));
        }
        let (reading, right) = (Reading::parse(left, site)?, right.trim().trim_matches(['"', '\'']));
        if reading.kind == "a name" {
            if reading.is_state() && !AgentState::NAMES.contains(&right) {
                return site.known(Err(UnknownName::new("state", right, AgentState::NAMES)));
            }
            return match operator {
                "==" | "!=" => {
                    Some(Self { reading, test: Test::Is(right.into()), negated: negated != (operator == "!=") })
                }
                _ => site.refuse(format!("`{}` is a name, so only `==` and `!=` fit", reading.text)),
            };
        }
        let flag = right.parse::<bool>().ok().map(|flag| f32::from(u8::from(flag)));
        if flag.is_none() && !matches!(reading.kind, "a number" | "a flag" | "a list") {
            return site.refuse(format!("`{}` is {}, and can't be compared", reading.text, reading.kind));
        }
        match flag.or(right.parse().ok()).filter(|number| number.is_finite()) {
            Some(number) => Some(Self { reading, test: Test::Compare(passes, number), negated }),
            None => {
                let other = Some(right).filter(|it| {
                    it.parse::<f32>().is_err() && (it.contains(['.', '(']) || site.registry().has_reading(it))
                });
                match other.map(|other| Reading::parse(other, site)) {
                    Some(None) => None,
                    Some(Some(other)) if other.kind == "a number" => {
                        Some(Self { reading, test: Test::Weigh(passes, Box::new(other)), negated })
                    }
                    _ => site.refuse(format!(
                        "`{}` can be compared only with a number or the name of one, not with `{right}`",
                        reading.text
                    )),
                }
            }
        }
    }

    /// A reading with no value passes no test, and so passes every one with `not`.
    #[inline]
    pub fn holds(&self, situation: &Situation) -> bool {
        self.negated
            != match &self.test {
                Test::Compare(passes, limit) => {
                    self.reading.number(situation).partial_cmp(limit).is_some_and(|order| passes.contains(&order))
                }
                Test::Weigh(passes, other) => {
                    let order = self.reading.number(situation).partial_cmp(&other.number(situation));
                    order.is_some_and(|order| passes.contains(&order))
                }
                Test::Is(name) => {
                    matches!(self.reading.value(situation).as_deref(), Some(Value::Name(it)) if it == name)
                }
            }
    }

    pub fn is_private(&self, site: &Site) -> bool {
        self.readings().any(|reading| reading.is_private(site))
    }

    pub(super) fn readings(&self) -> impl Iterator<Item = &Reading> {
        [&self.reading].into_iter().chain(if let Test::Weigh(_, other) = &self.test { Some(&**other) } else { None })
    }

    /// The percept behind what it reads.
    pub fn cause(&self, state: &State) -> Option<TraceId> {
        self.reading.cause(state)
    }
}
