//! One parsed line of a `.talk` file, together with the `|` lines that say more about it.

use super::form::Form;
use super::place::{Located, Place};
use std::collections::BTreeMap;

/// What a line begins with. The order matters, because the predicates below test ranges of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EntryKind {
    Locale,
    Actor,
    Value,
    Text,
    /// `=== NAME`
    Conversation,
    /// `ACTOR: words`
    #[default]
    Line,
    /// `* words`
    Choice,
    If,
    ElseIf,
    Else,
    Either,
    Or,
    Do,
    /// `@ NAME`, which is the target of jumps.
    Label,
    /// `-> NAME`
    Jump,
}

/// The words of a text in each form that the source gives.
pub(crate) type Variants = BTreeMap<Form, Located>;

/// A declaration or a statement.
#[derive(Debug, Default)]
pub(crate) struct Entry {
    pub kind: EntryKind,
    pub place: Place,
    /// The width of the line's indentation, in spaces.
    pub indent: usize,
    /// The stable id, which is 0 until one is read or assigned.
    pub id: i32,
    /// Whether the id is written in the source.
    pub is_tagged: bool,
    /// The name of what is declared, of the speaker, or of the jump label. For a value, this is the whole declaration.
    pub name: String,
    pub speech: Variants,
    /// What a menu shows for a choice. Where this is empty, the menu shows the speech.
    pub label: Variants,
    pub details: Details,
}

/// An entry's code and metadata. Most lines have none.
#[derive(Debug, Default)]
pub(crate) struct Details {
    pub conditions: Vec<Located>,
    pub actions: Vec<Located>,
    pub properties: Vec<Located<Property>>,
    /// The tag in each category.
    pub tags: BTreeMap<String, String>,
    /// The values of `about`, `count`, `gender`, `color` and `note`.
    pub settings: BTreeMap<&'static str, Located>,
}

/// Custom data, which is written as `| NAME = VALUE`.
#[derive(Debug)]
pub(crate) struct Property {
    pub name: String,
    pub value: Literal,
}

/// The value of a [`Property`].
#[derive(Clone, Debug)]
pub(crate) enum Literal {
    String(String),
    Integer(i32),
    Decimal(f32),
    Boolean(bool),
}

impl EntryKind {
    /// Whether such an entry belongs to no conversation, wherever it stands.
    pub fn is_declaration(self) -> bool {
        self < Self::Conversation
    }

    /// Whether such an entry becomes a node. A conversation's entry becomes its root.
    pub fn is_node(self) -> bool {
        (Self::Conversation..=Self::Do).contains(&self)
    }

    pub fn is_spoken(self) -> bool {
        matches!(self, Self::Line | Self::Choice)
    }

    /// Whether such an entry takes indented lines under it.
    pub fn has_body(self) -> bool {
        (Self::Choice..=Self::Or).contains(&self)
    }
}

impl Entry {
    pub fn setting(&self, key: &str) -> Option<&str> {
        self.details.settings.get(key).map(|setting| setting.value.as_str())
    }

    /// Whether this declares an actor whose gender the game gives at run time.
    pub fn has_dynamic_gender(&self) -> bool {
        self.setting("gender") == Some("dynamic")
    }

    /// The plain form of the speech, or else that of the label.
    pub fn plain_words(&self) -> &str {
        let plain = self.speech.get(&Form::default()).or_else(|| self.label.get(&Form::default()));
        plain.map_or("", |words| &words.value)
    }

    /// The names of the conditions, and then those of the actions.
    pub fn code(&self) -> impl Iterator<Item = &Located> {
        self.details.conditions.iter().chain(&self.details.actions)
    }
}

impl Literal {
    /// Anything that isn't a flag or a number is a string, with or without quotes.
    pub fn parse(text: &str) -> Self {
        if let Ok(flag) = text.parse() {
            return Self::Boolean(flag);
        }
        if let Ok(integer) = text.parse() {
            return Self::Integer(integer);
        }
        if let Ok(decimal) = text.parse::<f32>()
            && decimal.is_finite()
            && text.contains('.')
        {
            return Self::Decimal(decimal);
        }
        let unquoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        Self::String(unquoted.unwrap_or(text).to_owned())
    }

    /// The literal's type in a message's words. Integers and decimals may be mixed, and so have one name.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::String(_) => "text",
            Self::Integer(_) | Self::Decimal(_) => "a number",
            Self::Boolean(_) => "true or false",
        }
    }
}
