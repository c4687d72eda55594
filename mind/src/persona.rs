//! Ways of speaking, and all that a language model is told of them.

use crate::content::Site;
use crate::{Effect, Test, registry::look_up};
use greenroom_world::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Lines by their tag.
pub(crate) type Lines = BTreeMap<Name, Vec<Name>>;

/// A way of speaking that many NPCs share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Persona {
    /// Who is speaking, for a language model: "a nervous market trader".
    pub description: String,
    /// The canned lines for each tag.
    pub barks: BTreeMap<Name, Vec<Name>>,
    /// What has just happened when a tag is used, for a language model: "A stranger points a gun at you."
    pub situations: BTreeMap<Name, String>,
    /// How it answers what a player types.
    pub talk: FreeTalk,
    /// For each locale, canned lines by tag. They come from `[lines."PERSONA/LOCALE"]`.
    #[serde(skip)]
    pub translations: BTreeMap<Name, BTreeMap<Name, Vec<Name>>>,
}

/// A persona's part in free talk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FreeTalk {
    /// What it knows, beside what it perceives and is told.
    pub knows: Vec<String>,
    /// How long the player waits for each sentence before a canned line takes over. Seconds.
    pub deadline: f32,
    /// All that the player's words can bring about.
    pub outcomes: BTreeMap<Name, TalkOutcome>,
}

/// Something that a player can bring about by talking.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TalkOutcome {
    /// When it applies, for a language model: "The stranger insults you."
    pub when: String,
    /// Conditions, all of which must hold.
    #[serde(default, rename = "if")]
    pub conditions: Vec<String>,
    /// Facts to set and occurrences to raise, as after `do` in a conversation.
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

    /// The tags that a model writes lines for. The two that stand in for a model aren't among them.
    pub fn tags(&self) -> impl Iterator<Item = &Name> {
        self.barks.keys().filter(|tag| ![Self::REPLY, Self::INTERRUPTED].contains(&tag.as_str()))
    }

    /// A tag's canned lines in a locale such as `pt-BR` or `pt_BR.UTF-8`, or else in its language, if there are any.
    /// For a bare language, those of any of its regions will do.
    pub fn translated(&self, tag: &str, locale: &str) -> Option<&[Name]> {
        let spell = |name: &str| name.split(['.', '@']).next().unwrap_or(name).replace('_', "-").to_lowercase();
        let wanted = spell(locale);
        let within = |name: &str, wider: &str| {
            name.strip_prefix(wider).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
        };
        let all = self.translations.iter().filter_map(|(name, lines)| Some((spell(name), lines.get(tag)?.as_slice())));
        let wider = all.clone().filter(|(name, _)| within(&wanted, name)).max_by_key(|(name, _)| name.len());
        wider.or_else(|| all.clone().find(|(name, _)| within(name, &wanted))).map(|(_, lines)| lines)
    }

    pub(crate) fn check(&self, site: &Site) {
        check_lines(&self.barks, &site.key("barks"));
        for tag in self.situations.keys() {
            site.key("situations").key(tag).known(look_up(&self.barks, "bark tag", tag));
        }
        site.key("talk").check_range("deadline", self.talk.deadline, 0.1, 600.0);
        for (name, outcome) in &self.talk.outcomes {
            outcome.check(name, &site.key("talk").key("outcomes").key(name));
        }
    }

    /// Takes in one table of `[lines]`.
    pub(crate) fn add(&mut self, locale: Option<&str>, lines: Lines, site: &Site) {
        check_lines(&lines, site);
        for (tag, lines) in lines {
            if site.key(&tag).known(look_up(&self.barks, "bark tag", &tag)).is_some() {
                let all = locale.map_or(&mut self.barks, |locale| self.translations.entry(locale.into()).or_default());
                all.entry(tag).or_default().extend(lines);
            }
        }
    }
}

impl TalkOutcome {
    fn check(&self, name: &str, site: &Site) {
        if name == Persona::NONE {
            site.report("`none` is what a model picks when no outcome fits");
        }
        for (at, text) in self.conditions.iter().enumerate() {
            site.key("if").index(at).relay(Test::parse(text, site.known));
        }
        for (at, text) in self.effects.iter().enumerate() {
            let site = site.key("do").index(at);
            if site.relay(Effect::parse(text, site.known)).is_some_and(|effect| !effect.is_instant()) {
                site.report("an outcome can only set facts and raise occurrences");
            }
        }
    }
}

fn check_lines(all: &Lines, site: &Site) {
    for (tag, lines) in all {
        if lines.is_empty() || lines.iter().any(|line| line.trim().is_empty()) {
            site.key(tag).report("a tag needs at least one line, and no line may be blank");
        }
    }
}
