//! Personas: ways of speaking, with their canned lines and all that a language model is told of them.

use crate::base::look_up;
use crate::definitions::{BarkTag, Behaviour, NamedDefinition, SourceCursor};
use crate::protocol::Placeholders;
use greenroom_world::{Name, UnknownName};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Lines by their tag.
pub(crate) type Lines = BTreeMap<Name, Vec<Name>>;

/// A way of speaking that many NPCs share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Persona {
    /// Who is speaking, for a language model: "a nervous market trader".
    pub description: String,
    /// The canned lines for each tag.
    #[cfg_attr(feature = "schema", schemars(extend("additionalProperties" = { "type": "array", "items": { "type": "string" }, "minItems": 1 })))]
    pub barks: BTreeMap<Name, Vec<Name>>,
    /// What has just happened when a tag is used, for a language model: "A stranger points a gun at you."
    pub situations: BTreeMap<Name, String>,
    /// How the persona answers what a player types.
    pub talk: FreeTalk,
    /// For each locale, canned lines by tag. They come from `[lines."PERSONA/LOCALE"]`.
    #[serde(skip)]
    pub translations: BTreeMap<Name, BTreeMap<Name, Vec<Name>>>,
}

/// A persona's part in free talk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FreeTalk {
    /// What the NPC knows, beside what it perceives and is told.
    pub knows: Vec<String>,
    /// How long the player waits for each sentence before a canned line takes over. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.1, max = 600)))]
    pub deadline: f32,
    /// All that the player's words can bring about.
    pub outcomes: BTreeMap<Name, TalkOutcome>,
}

/// Something that a player can bring about by talking.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TalkOutcome {
    /// When the outcome applies, for a language model: "The stranger insults you."
    pub when: String,
    /// Conditions, all of which must hold.
    #[serde(default, rename = "if")]
    pub conditions: Vec<String>,
    /// Facts to set and occurrences to raise, as after `do` in a conversation: "pair.grudge += 1".
    #[serde(rename = "do")]
    pub effects: Vec<Name>,
}

impl Default for FreeTalk {
    fn default() -> Self {
        Self { knows: Vec::new(), deadline: 8.0, outcomes: BTreeMap::new() }
    }
}

impl Persona {
    /// The tag of the lines that stand in for a reply that doesn't come.
    pub const REPLY: &str = "reply";
    /// The tag of the lines that a threat cuts a reply short with.
    pub const INTERRUPTED: &str = "interrupted";
    /// What a model picks when no outcome or nudge fits.
    pub const NONE: &str = "none";

    /// The tags that a model writes lines for. [`REPLY`](Self::REPLY) and [`INTERRUPTED`](Self::INTERRUPTED) are left
    /// out, because their lines stand in for a model's.
    pub fn tags(&self) -> impl Iterator<Item = &Name> {
        self.barks.keys().filter(|tag| ![Self::REPLY, Self::INTERRUPTED].contains(&tag.as_str()))
    }

    /// A tag's canned lines in a locale such as `pt-BR` or `pt_BR.UTF-8`, or else in its language, if there are any.
    /// For a bare language, those of any of its regions will do.
    pub fn translated(&self, tag: &str, locale: &str) -> Option<&[Name]> {
        let normalise = |name: &str| name.split(['.', '@']).next().unwrap_or(name).replace('_', "-").to_lowercase();
        let wanted = normalise(locale);
        let is_within = |name: &str, wider: &str| {
            name.strip_prefix(wider).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
        };
        let all =
            self.translations.iter().filter_map(|(name, lines)| Some((normalise(name), lines.get(tag)?.as_slice())));
        let wider = all.clone().filter(|(name, _)| is_within(&wanted, name)).max_by_key(|(name, _)| name.len());
        wider.or_else(|| all.clone().find(|(name, _)| is_within(name, &wanted))).map(|(_, lines)| lines)
    }

    /// Adds one table of `[lines]` to the persona's own lines or, given a locale, to that translation.
    pub(crate) fn add(&mut self, locale: Option<&str>, lines: Lines, cursor: &SourceCursor) {
        check_lines(&lines, cursor);
        for (tag, lines) in lines {
            if cursor.key(&tag).or_report(look_up(&self.barks, "bark tag", &tag)).is_some() {
                let all = match locale {
                    Some(locale) => self.translations.entry(locale.into()).or_default(),
                    None => &mut self.barks,
                };
                all.entry(tag).or_default().extend(lines);
            }
        }
    }
}

/// Reports each tag that has no line, or a blank one.
pub(crate) fn check_lines(all: &Lines, cursor: &SourceCursor) {
    for (tag, lines) in all {
        if lines.is_empty() || lines.iter().any(|line| line.trim().is_empty()) {
            cursor.key(tag).report("a tag needs at least one line, and no line may be blank");
        }
    }
}

impl NamedDefinition for Arc<Persona> {
    const NOUN: &str = "persona";
}

impl Behaviour {
    /// The persona with this name.
    ///
    /// # Errors
    /// When there is none.
    pub fn persona(&self, name: &str) -> Result<&Arc<Persona>, UnknownName> {
        self.find(name)
    }

    /// Every persona, by name.
    pub fn personas(&self) -> impl Iterator<Item = (&Name, &Arc<Persona>)> {
        self.all().iter()
    }

    /// Checks that some persona has lines with a tag.
    ///
    /// # Errors
    /// When none has.
    pub fn check_tag(&self, tag: &str) -> Result<(), UnknownName> {
        self.find::<BarkTag>(tag).map(drop)
    }

    pub(crate) fn has_only_lines_about_deeds(&self, tag: &str) -> bool {
        let needs_names = |line: &Name| !Placeholders::default().fit(line);
        self.find::<BarkTag>(tag).is_ok_and(|tag| !tag.lines.is_empty() && tag.lines.iter().all(needs_names))
    }

    pub(crate) fn check_tag_about_deed(&self, tag: &str) -> Result<(), UnknownName> {
        self.find::<BarkTag>(tag)?.lines.iter().try_for_each(|line| Placeholders::check(line))
    }
}

impl SourceCursor<'_> {
    /// Reports a bark tag that no persona has.
    pub fn check_tag(&self, tag: Option<&Name>) {
        if let Some(tag) = tag {
            self.or_report(self.content.check_tag(tag));
        }
    }

    /// Like [`check_tag`](Self::check_tag), and also reports a word in braces in its lines that is no placeholder.
    pub fn check_tag_about_deed(&self, tag: Option<&Name>) {
        if let Some(tag) = tag {
            self.or_report(self.content.check_tag_about_deed(tag));
        }
    }
}

/// A persona, with the name that it has in the content.
#[derive(Debug)]
pub(crate) struct NamedPersona {
    pub name: Name,
    pub persona: Arc<Persona>,
}
