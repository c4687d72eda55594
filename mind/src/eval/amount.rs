//! The arguments of actions that content can give as expressions.

use super::expression::Expression;
use super::situation::Situation;
use crate::base::EntryKind;
use crate::definitions::Behaviour;
use greenroom_world::Name;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// An expression that is saved as its text. It is read when it is checked or first used, and its clones share that.
#[derive(Clone, Deserialize)]
#[serde(from = "Name")]
pub(crate) struct Formula(Arc<(Name, OnceLock<Option<Expression>>)>);

/// An action's argument that content gives as a number, or as an expression such as `"2 * skill"`.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Amount(AmountSource);

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum AmountSource {
    Number(f32),
    Formula(Formula),
}

impl Formula {
    pub fn text(&self) -> &Name {
        &self.0.0
    }

    /// Checks that the expression can be read, and is of one of these `kinds`.
    pub fn check(&self, content: &Behaviour, kinds: &[EntryKind]) -> Result<(), String> {
        let text = self.text();
        let expression = content.check_without_file(|cursor| Expression::parse(text, cursor)).map_err(|problem| {
            let help = problem.help.map(|help| format!(": {help}")).unwrap_or_default();
            format!("in `{text}`, {}{help}", problem.message)
        })?;
        let kind = expression.kind();
        if !kinds.contains(&kind) {
            let wanted: Vec<String> = kinds.iter().map(EntryKind::to_string).collect();
            return Err(format!("`{text}` is {kind}, and {} is needed", wanted.join(" or ")));
        }
        self.0.1.get_or_init(|| Some(expression));
        Ok(())
    }

    /// The expression, unless it is from a save and no longer fits the content.
    #[inline]
    pub fn expression(&self, content: &Behaviour) -> Option<&Expression> {
        self.0
            .1
            .get_or_init(|| content.check_without_file(|cursor| Expression::parse(self.text(), cursor)).ok())
            .as_ref()
    }
}

impl Amount {
    /// Checks the argument called `name`. Call it from [`Action::check`](crate::Action::check).
    ///
    /// # Errors
    /// When it is a number outside `range`, or an expression that can't be read or gives no number.
    pub fn check(&self, content: &Behaviour, name: &str, [least, most]: [f32; 2]) -> Result<(), String> {
        match &self.0 {
            AmountSource::Formula(formula) => formula.check(content, &[EntryKind::NUMBER]),
            AmountSource::Number(number) if (least..=most).contains(number) => Ok(()),
            AmountSource::Number(number) if most == f32::MAX => {
                Err(format!("`{name}` is {number}, and must be {least} or more"))
            }
            AmountSource::Number(number) => Err(format!("`{name}` is {number}, and must be from {least} to {most}")),
        }
    }

    /// The amount now. An expression that has no value gives 0.
    #[inline]
    pub fn get(&self, situation: &Situation) -> f32 {
        match &self.0 {
            AmountSource::Number(number) => *number,
            AmountSource::Formula(formula) => {
                let number = formula.expression(situation.turn.content).map(|expression| expression.number(situation));
                number.filter(|number| number.is_finite()).unwrap_or(0.0)
            }
        }
    }
}

impl From<f32> for Amount {
    fn from(number: f32) -> Self {
        Self(AmountSource::Number(number))
    }
}

impl From<Name> for Formula {
    fn from(text: Name) -> Self {
        Self(Arc::new((text, OnceLock::new())))
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.text().serialize(serializer)
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(text) => Ok(Self(AmountSource::Formula(Name::from(text).into()))),
            other => match other.as_f64() {
                Some(number) => Ok((number as f32).into()),
                None => Err(de::Error::custom(format!("`{other}` is neither a number nor an expression"))),
            },
        }
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Amount {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Amount".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": ["number", "string"] })
    }
}
