//! The declaration of a placeholder, such as `price: currency EUR from room_price`.

use super::money;
use super::params::{Arg, Params, Plural};
use std::fmt;

/// The most decimals that a format may ask for, which is more than a game's numbers have.
const MAX_DECIMALS: u8 = 9;

/// A declared placeholder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placeholder {
    /// The name that stands between the braces.
    pub name: String,
    /// How the value is written.
    pub format: Format,
    /// What the game reads for the value. By default this is the same as the name.
    pub from: String,
}

/// How a placeholder's value is written. The number in a variant is how many decimals to show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `text`. A number is written as an `int`.
    Text,
    /// `int`. The digits are grouped as the locale groups them.
    Int,
    /// `raw`. The digits are written alike in every locale.
    Raw,
    /// `decimal 2`. The value 2.5 is 2.50.
    Decimal(u8),
    /// `percent`, `percent 1`. The value 15.5 is 15.5%.
    Percent(u8),
    /// `currency EUR`. The value 2.5 is €2.50.
    Currency(String),
    /// `count`, `count 1`. It picks the plural form.
    Count(u8),
    /// `ordinal`. It picks the plural form.
    Ordinal,
}

impl Placeholder {
    /// Adds a number to `params` as this placeholder's value, rounded to its format.
    ///
    /// Of several counts in one text, the first picks the form.
    pub fn fill(&self, number: f64, params: &mut Params) {
        let scaled = |decimals: u8| (number * 10_f64.powi(decimals.into())).round() as i64;
        let arg = match self.format {
            Format::Count(decimals) => return self.fill_count(Plural::Cardinal(scaled(decimals), decimals), params),
            Format::Ordinal => return self.fill_count(Plural::Ordinal(scaled(0)), params),
            Format::Text | Format::Int => Arg::Int(scaled(0)),
            Format::Raw => Arg::RawInt(scaled(0)),
            Format::Decimal(decimals) => Arg::Decimal(scaled(decimals), decimals),
            Format::Percent(decimals) => Arg::Percent(scaled(decimals), decimals),
            Format::Currency(ref code) => Arg::Currency(scaled(money::minor_digits(code)), code.clone()),
        };
        params.arg(&self.name, arg);
    }

    fn fill_count(&self, count: Plural, params: &mut Params) {
        if params.plural.is_none() {
            params.plural(&self.name, count);
        } else {
            params.arg(&self.name, count.number());
        }
    }

    pub(crate) fn new(name: &str, format: Format) -> Self {
        Self { name: name.to_owned(), format, from: name.to_owned() }
    }

    /// Whether the placeholder can pick a plural form.
    pub(crate) fn is_count(&self) -> bool {
        matches!(self.format, Format::Count(_) | Format::Ordinal)
    }

    /// Parses `NAME: FORMAT` or `NAME: FORMAT from SOURCE`. The error is a message for the writer.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        const FORMATS: &str = "text, int, raw, decimal 2, percent, percent 1, currency EUR, count, count 1 or ordinal";
        let (name, rest) = text.split_once(':').ok_or("a value is declared as `value NAME: FORMAT`")?;
        let (format, from) = rest.split_once(" from ").unwrap_or((rest, name));
        let format =
            Format::parse(format).ok_or_else(|| format!("`{}` is no format. There is {FORMATS}", format.trim()))?;
        let name = name.trim();
        if name.is_empty() || name.contains(['{', '}']) {
            return Err(format!("`{name}` can't name a value"));
        }
        Ok(Self { name: name.to_owned(), format, from: from.trim().to_owned() })
    }
}

impl Format {
    fn parse(text: &str) -> Option<Self> {
        let decimals = |word: &str| word.parse().ok().filter(|&decimals| decimals <= MAX_DECIMALS);
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["text"] => Some(Self::Text),
            ["int"] => Some(Self::Int),
            ["raw"] => Some(Self::Raw),
            ["decimal", digits] => decimals(digits).map(Self::Decimal),
            ["percent"] => Some(Self::Percent(0)),
            ["percent", digits] => decimals(digits).map(Self::Percent),
            ["currency", code] if code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
                Some(Self::Currency(code.to_uppercase()))
            }
            ["count"] => Some(Self::Count(0)),
            ["count", digits] => decimals(digits).map(Self::Count),
            ["ordinal"] => Some(Self::Ordinal),
            _ => None,
        }
    }
}

/// Writes the declaration, in a form that can be parsed again.
impl fmt::Display for Placeholder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let format = match &self.format {
            Format::Text => "text".to_owned(),
            Format::Int => "int".to_owned(),
            Format::Raw => "raw".to_owned(),
            Format::Decimal(decimals) => format!("decimal {decimals}"),
            Format::Percent(decimals) => format!("percent {decimals}"),
            Format::Currency(code) => format!("currency {code}"),
            Format::Count(decimals) => format!("count {decimals}"),
            Format::Ordinal => "ordinal".to_owned(),
        };
        write!(f, "{}: {format} from {}", self.name, self.from)
    }
}
