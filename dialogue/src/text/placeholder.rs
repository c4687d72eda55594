//! What a writer says of a placeholder: `price: currency EUR from room_price`.

use super::{Arg, Params, Plural, money};
use std::fmt;

/// More decimals than a game's numbers have.
const MAX_DECIMALS: u8 = 9;

/// A declared placeholder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placeholder {
    /// What stands between the braces.
    pub name: String,
    /// How its value is written.
    pub format: Format,
    /// What the game reads for its value. By default the same as the name.
    pub from: String,
}

/// How a placeholder's value is written. A number is how many decimals to show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `text`. A number is written as an `int`.
    Text,
    /// `int`
    Int,
    /// `raw`
    Raw,
    /// `decimal 2`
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
    /// Gives it a number, rounded to its format. Of several counts in one text, the first picks the form.
    pub fn fill(&self, number: f64, params: &mut Params) {
        let scaled = |decimals: u8| (number * 10_f64.powi(decimals.into())).round() as i64;
        let plural = match self.format {
            Format::Count(decimals) => Some(Plural::Cardinal(scaled(decimals), decimals)),
            Format::Ordinal => Some(Plural::Ordinal(scaled(0))),
            _ => None,
        };
        let arg = match (plural, &self.format) {
            (Some(plural), _) if params.plural.is_none() => {
                params.plural(&self.name, plural);
                return;
            }
            (Some(plural), _) => plural.number(),
            (_, Format::Raw) => Arg::RawInt(scaled(0)),
            (_, &Format::Decimal(decimals)) => Arg::Decimal(scaled(decimals), decimals),
            (_, &Format::Percent(decimals)) => Arg::Percent(scaled(decimals), decimals),
            (_, Format::Currency(code)) => Arg::Currency(scaled(money::minor_digits(code)), code.clone()),
            _ => Arg::Int(scaled(0)),
        };
        params.arg(&self.name, arg);
    }

    pub(crate) fn new(name: &str, format: Format) -> Self {
        Self { name: name.to_owned(), format, from: name.to_owned() }
    }

    pub(crate) fn is_count(&self) -> bool {
        matches!(self.format, Format::Count(_) | Format::Ordinal)
    }

    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        const FORMATS: &str = "text, int, raw, decimal 2, percent, percent 1, currency EUR, count, count 1 or ordinal";
        let (name, rest) = text.split_once(':').ok_or("a value is declared as `value NAME: FORMAT`")?;
        let (format, from) = rest.split_once(" from ").unwrap_or((rest, name));
        let decimals = |word: &str| word.parse().ok().filter(|&it| it <= MAX_DECIMALS);
        let parsed = match format.split_whitespace().collect::<Vec<_>>()[..] {
            ["text"] => Some(Format::Text),
            ["int"] => Some(Format::Int),
            ["raw"] => Some(Format::Raw),
            ["decimal", digits] => decimals(digits).map(Format::Decimal),
            ["percent"] => Some(Format::Percent(0)),
            ["percent", digits] => decimals(digits).map(Format::Percent),
            ["currency", code] if code.len() == 3 && code.bytes().all(|it| it.is_ascii_alphabetic()) => {
                Some(Format::Currency(code.to_uppercase()))
            }
            ["count"] => Some(Format::Count(0)),
            ["count", digits] => decimals(digits).map(Format::Count),
            ["ordinal"] => Some(Format::Ordinal),
            _ => None,
        };
        let format = parsed.ok_or_else(|| format!("`{}` is no format. There is {FORMATS}", format.trim()))?;
        match name.trim() {
            name if name.is_empty() || name.contains(['{', '}']) => Err(format!("`{name}` can't name a value")),
            name => Ok(Self { name: name.to_owned(), format, from: from.trim().to_owned() }),
        }
    }
}

/// As it is declared.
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
