//! The values that the game gives for a text, which pick its variant and fill its placeholders.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// A grammatical gender.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Gender {
    #[default]
    Other,
    Masculine,
    Feminine,
    Neuter,
}

/// CLDR's plural forms. Which numbers take which depends on the language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it")]
pub enum PluralCategory {
    Zero,
    One,
    Two,
    Few,
    Many,
    #[default]
    Other,
}

/// The number that picks a text's plural form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Plural {
    /// A quantity, scaled as in [`Arg::Decimal`]. Decimals count even when they are zeros: "1 mile", but "1.0 miles".
    Cardinal(i64, u8),
    /// A position in an order: "1st", "2nd".
    Ordinal(i64),
}

/// A value for a placeholder. The examples are for English.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Arg {
    /// Text that is shown as it is. Braces in it stay braces.
    String(String),
    /// `Int(1000)` is "1,000".
    Int(i64),
    /// `RawInt(1000)` is "1000" in every locale.
    RawInt(i64),
    /// The digits, and how many of them are decimals: `Decimal(314, 2)` is "3.14".
    Decimal(i64, u8),
    /// `Percent(155, 1)` is "15.5%".
    Percent(i64, u8),
    /// Minor units and an ISO 4217 code: `Currency(1999, "USD".into())` is "$19.99".
    Currency(i64, String),
}

/// How to resolve one text. By default its gender comes from the snapshot, its form is `Other`, and nothing is filled in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Params {
    pub(crate) gender: Option<Gender>,
    /// The number that picks the plural form, with the name of the placeholder that it fills.
    pub(crate) plural: Option<(SmolStr, Plural)>,
    pub(crate) args: Vec<(SmolStr, Arg)>,
}

impl Params {
    /// Overrides the subject's gender. A subject whose gender is dynamic needs this.
    pub fn gender(&mut self, gender: Gender) -> &mut Self {
        self.gender = Some(gender);
        self
    }

    /// Picks the plural form, and fills in `{name}`.
    pub fn plural(&mut self, name: &str, plural: Plural) -> &mut Self {
        self.plural = Some((name.into(), plural));
        self
    }

    /// Fills in `{name}`. If a name is given several times, the plural wins, and then the first argument.
    pub fn arg(&mut self, name: &str, arg: Arg) -> &mut Self {
        self.args.push((name.into(), arg));
        self
    }

    /// Goes back to the default, and keeps the buffer of the arguments.
    pub(crate) fn clear(&mut self) {
        self.gender = None;
        self.plural = None;
        self.args.clear();
    }
}

impl Plural {
    /// Returns the number as a value for its own placeholder.
    pub(crate) fn number(self) -> Arg {
        match self {
            Self::Cardinal(value, precision) => Arg::Decimal(value, precision),
            Self::Ordinal(value) => Arg::Int(value),
        }
    }
}

impl Gender {
    /// Every gender, in the order of their numbers in a snapshot.
    pub(crate) const ALL: [Self; 4] = [Self::Other, Self::Masculine, Self::Feminine, Self::Neuter];

    /// The gender's name, as sources spell it.
    pub fn name(self) -> &'static str {
        ["other", "masculine", "feminine", "neuter"][self as usize]
    }

    /// Finds the gender with this [name](Self::name), in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|gender| gender.name().eq_ignore_ascii_case(name))
    }
}

impl PluralCategory {
    /// Every category, in the order of their numbers in a snapshot.
    pub(crate) const ALL: [Self; 6] = [Self::Zero, Self::One, Self::Two, Self::Few, Self::Many, Self::Other];

    /// The category's name, as CLDR and sources spell it.
    pub fn name(self) -> &'static str {
        ["zero", "one", "two", "few", "many", "other"][self as usize]
    }
}
