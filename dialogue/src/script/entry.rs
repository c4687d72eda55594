//! One line of a source, with the `|` lines that say more about it.

use crate::{Gender, PluralCategory, Problem};
use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub file: usize,
    pub line: usize,
    pub column: usize,
}

/// Something that was written, and where.
pub(crate) type Spot<T = String> = (T, Place);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Head {
    Locale,
    Actor,
    Value,
    Text,
    Conversation,
    #[default]
    Line,
    Choice,
    If,
    ElseIf,
    Else,
    Either,
    Or,
    Do,
    Label,
    Jump,
}

/// Which variant of a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Form {
    pub plural: PluralCategory,
    pub gender: Gender,
}

#[derive(Debug, Default)]
pub(crate) struct Entry {
    pub head: Head,
    pub place: Place,
    pub indent: usize,
    /// 0 until it is given one.
    pub id: i32,
    /// Its id is written in the source.
    pub is_tagged: bool,
    /// Of what it declares, of its speaker, or of a label. For a value, the whole declaration.
    pub name: String,
    pub speech: BTreeMap<Form, Spot>,
    /// For a choice that has none, the speech serves.
    pub label: BTreeMap<Form, Spot>,
    pub details: Details,
}

/// Most lines have none of these.
#[derive(Debug, Default)]
pub(crate) struct Details {
    pub conditions: Vec<Spot>,
    pub actions: Vec<Spot>,
    pub properties: Vec<Spot<(String, Literal)>>,
    pub tags: BTreeMap<String, String>,
    /// `about`, `count`, `gender`, `color` and `note`.
    pub settings: BTreeMap<&'static str, Spot>,
}

#[derive(Clone, Debug)]
pub(crate) enum Literal {
    String(String),
    Integer(i32),
    Decimal(f32),
    Boolean(bool),
}

impl Place {
    pub fn problem(self, sources: &[String], message: impl Into<String>) -> Problem {
        Problem::new(&sources[self.file], message).at(self.line, self.column)
    }
}

impl Head {
    /// It belongs to no conversation, wherever it stands.
    pub fn is_declaration(self) -> bool {
        self < Self::Conversation
    }

    /// It becomes a node. A conversation's is its root.
    pub fn is_node(self) -> bool {
        (Self::Conversation..=Self::Do).contains(&self)
    }

    pub fn is_spoken(self) -> bool {
        matches!(self, Self::Line | Self::Choice)
    }

    /// It takes indented lines under it.
    pub fn has_body(self) -> bool {
        (Self::Choice..=Self::Or).contains(&self)
    }
}

impl Entry {
    pub fn setting(&self, key: &str) -> Option<&str> {
        self.details.settings.get(key).map(|(value, _)| value.as_str())
    }

    /// The plainest of its wordings.
    pub fn words(&self) -> &str {
        let plain = [&self.speech, &self.label].into_iter().find_map(|forms| forms.get(&Form::default()));
        plain.map_or("", |(words, _)| words)
    }
}

impl Form {
    /// From words such as `few feminine`. No word at all is the plain form.
    pub fn parse(words: &str) -> Option<Self> {
        let (mut plural, mut gender) = (None, None);
        for word in words.split([' ', ',', '/']).filter(|word| !word.is_empty()) {
            match PluralCategory::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(word)) {
                Some(found) if plural.is_none() => plural = Some(found),
                _ if gender.is_none() => gender = Some(Gender::from_name(word)?),
                _ => return None,
            }
        }
        Some(Self { plural: plural.unwrap_or_default(), gender: gender.unwrap_or_default() })
    }

    pub const HELP: &str =
        "a form is zero, one, two, few, many or other, or masculine, feminine or neuter, or one of each";
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.plural, self.gender) {
            (plural, Gender::Other) => f.write_str(plural.name()),
            (PluralCategory::Other, gender) => f.write_str(gender.name()),
            (plural, gender) => write!(f, "{} {}", plural.name(), gender.name()),
        }
    }
}

impl Literal {
    /// Anything that isn't a number or a flag is a string, with or without quotes.
    pub fn parse(text: &str) -> Self {
        let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let decimal = || text.parse::<f32>().ok().filter(|it| it.is_finite() && text.contains('.'));
        let typed = text.parse().ok().map(Self::Boolean).or(text.parse().ok().map(Self::Integer));
        typed.or(decimal().map(Self::Decimal)).unwrap_or_else(|| Self::String(quoted.unwrap_or(text).to_owned()))
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::String(_) => "text",
            Self::Integer(_) | Self::Decimal(_) => "a number",
            Self::Boolean(_) => "true or false",
        }
    }
}
