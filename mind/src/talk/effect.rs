//! What follows `do` in a conversation.

use crate::action::Plan;
use crate::content::Literal;
use crate::score::Reading;
use crate::{Behaviour, Payload, Problem, content::Site};
use greenroom_world::{Name, Value};
use serde::Deserialize;
use serde_json::json;

const FORMS: &str = "an action is `FACT = VALUE`, `FACT += NUMBER`, `FACT -= NUMBER`, `raise OCCURRENCE`, the name of an \
    action or a tree, or a node such as `{ action = \"move_to\", to = \"home\" }`";

/// A conversation's action, checked.
#[derive(Clone)]
pub struct Effect(pub(super) Deed);

#[derive(Clone)]
pub(super) enum Deed {
    Set(Reading, Operand),
    /// With the sign.
    Add(Reading, Operand, f32),
    Raise(Name),
    /// The NPC runs it.
    Perform,
}

#[derive(Clone)]
pub(super) enum Operand {
    Given(Value),
    Read(Reading),
}

impl Effect {
    /// Reads `coins -= 5`, `raise theft`, `wave` and the like.
    ///
    /// # Errors
    /// Says what is wrong, at no place.
    pub fn parse(text: &str, rules: &Behaviour) -> Result<Self, Problem> {
        rules.check_loose(|site| Deed::parse(text.trim(), site)).map(Self)
    }

    /// Whether it is over at once. If not, the NPC has to [perform](super::Prompt::Perform) it.
    pub fn is_instant(&self) -> bool {
        !matches!(self.0, Deed::Perform)
    }
}

impl Deed {
    fn parse(text: &str, site: &Site) -> Option<Self> {
        if let Some(kind) = text.strip_prefix("raise ").map(str::trim) {
            return site.known(site.known.occurrence(kind)).map(|_| Self::Raise(kind.into()));
        }
        let Some((left, right)) = text.split_once('=').filter(|_| !text.starts_with('{')) else {
            if !text.starts_with('{') && text.contains(char::is_whitespace) {
                return site.refuse(FORMS);
            }
            return site
                .known
                .plan_talk(Some(text))
                .map_err(|complaint| site.report(complaint))
                .ok()
                .map(|_| Self::Perform);
        };
        let sign = [('+', 1.0), ('-', -1.0)].into_iter().find(|(sign, _)| left.ends_with(*sign));
        let left = left.trim_end_matches(['+', '-']).trim();
        site.known(site.known.fact_default(left.split_once('.').map_or(left, |(_, fact)| fact)))?;
        let fact = site.public_reading(left)?;
        if !fact.is_fact() {
            return site.refuse(format!("`{left}` is no fact that can be set"));
        }
        let (operand, kind) = Operand::parse(right.trim(), site)?;
        match sign {
            _ if kind != fact.kind => {
                site.refuse(format!("`{left}` is {}, and `{}` is {kind}", fact.kind, right.trim()))
            }
            None => Some(Self::Set(fact, operand)),
            Some((_, sign)) if kind == "a number" => Some(Self::Add(fact, operand, sign)),
            Some(_) => site.refuse(format!("`{left}` is {kind}, and only a number can be added to")),
        }
    }
}

impl Operand {
    /// Returns its kind too. A name needs its quotes, since a bare word is read as a fact.
    fn parse(text: &str, site: &Site) -> Option<(Self, &'static str)> {
        match text.parse::<toml::Value>().ok().and_then(|it| Literal::deserialize(it).ok()).map(|it| it.value()) {
            Some(value) if !value.is_finite() => site.refuse("a fact can't be NaN or infinite"),
            Some(value) => Some((Self::Given(value.clone()), value.kind())),
            None if text.is_empty() || text.contains(char::is_whitespace) || text.starts_with('=') => {
                site.refuse(FORMS)
            }
            None => site.public_reading(text).map(|reading| (Self::Read(reading.clone()), reading.kind)),
        }
    }
}

impl Behaviour {
    /// What an NPC in a conversation runs. It turns to its partner, and then performs `act` or else goes on facing.
    pub(crate) fn plan_talk(&self, act: Option<&str>) -> Result<Plan, String> {
        let node = match act {
            Some(node) if node.starts_with('{') => {
                json!(node.parse::<toml::Value>().map_err(|it| it.message().to_owned())?)
            }
            Some(name) if self.tree(name).is_ok() => json!({ "tree": name }),
            Some(name) => json!({ "action": name }),
            None => json!({ "wait": 1e6 }),
        };
        // A controller can't turn.
        let face = json!({ "selector": [{ "action": "face", "keep": act.is_none() }, { "wait": 0 }] });
        let whole = Payload::from_json(Name::literal(Payload::NODE), json!({ "sequence": [face, node] }));
        self.plan_order(&whole).map_err(|error| match error {
            crate::PayloadError::Invalid { cause, .. } => cause,
            other => other.to_string(),
        })
    }
}
