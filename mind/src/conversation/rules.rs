//! The game rules of conversations: how long things take, which outcomes are possible, and which canned line is said.

use super::context::{DialogueCondition, DialogueContext};
use crate::definitions::Behaviour;
use crate::protocol::Placeholders;
use crate::speech::{Persona, TalkOutcome};
use greenroom_world::Name;

/// A talk with no script ends when nothing has been said for this long. Seconds.
pub const FREE_TALK_TIMEOUT: f64 = 60.0;
/// A reply in free talk ends after this many sentences.
pub const MAX_REPLY_SENTENCES: usize = 8;
/// What an actor's gender is read from when the script leaves it open: first for the NPC, and then for the player.
pub const GENDER_SOURCES: [&str; 2] = ["gender", "target.gender"];

/// The one of the [`GENDER_SOURCES`] that holds for an actor in a script.
pub fn gender_source(actor: &str) -> &'static str {
    GENDER_SOURCES[usize::from(DialogueContext::is_player(actor))]
}

/// How long a line takes to say. Seconds.
pub fn line_duration(text: &str) -> f32 {
    const SHORTEST: f32 = 1.0;
    const PER_CHARACTER: f32 = 0.05;
    SHORTEST + PER_CHARACTER * text.chars().count() as f32
}

/// Whether all the conditions of an outcome of free talk hold now.
pub fn is_possible(outcome: &TalkOutcome, dialogue: &DialogueContext, content: &Behaviour) -> bool {
    outcome
        .conditions
        .iter()
        .all(|text| DialogueCondition::parse(text, content).is_ok_and(|test| dialogue.holds(&test)))
}

/// Why an NPC answers a player with a canned line.
#[derive(Clone, Copy, Debug)]
pub enum CannedReply {
    /// No generated sentence has come in time.
    NoAnswer,
    /// A threat has ended the talk in the middle of a reply.
    Interrupted,
}

impl CannedReply {
    /// A line from the first fitting tag that the persona has, in `locale` if it is translated. `draw` picks the line.
    pub fn line(self, persona: &Persona, locale: Option<&Name>, draw: u64) -> Name {
        const SILENCE: Name = Name::literal("...");
        let tags: &[&str] = match self {
            Self::NoAnswer => &[Persona::REPLY],
            Self::Interrupted => &[Persona::INTERRUPTED, "startled"],
        };
        let line_for =
            |tag: &&str| translated_line(persona, tag, locale, draw).or(pick(persona.barks.get(*tag)?, draw));
        tags.iter().find_map(line_for).cloned().unwrap_or(SILENCE)
    }
}

/// One of a tag's canned lines in a locale. `draw` picks it, because the locale must not touch the simulation's random
/// streams.
pub fn translated_line<'a>(persona: &'a Persona, tag: &str, locale: Option<&Name>, draw: u64) -> Option<&'a Name> {
    pick(persona.translated(tag, locale?)?, draw)
}

/// Like [`translated_line`], for a line about a deed. It is one that the names fit, and has them put in.
pub fn line_about(
    persona: &Persona,
    tag: &str,
    names: &Placeholders,
    locale: Option<&Name>,
    draw: u64,
) -> Option<Name> {
    let lines =
        locale.and_then(|locale| persona.translated(tag, locale)).or(persona.barks.get(tag).map(Vec::as_slice))?;
    let fitting: Vec<Name> = lines.iter().filter(|line| names.fit(line)).cloned().collect();
    Some(names.fill(pick(&fitting, draw)?).into())
}

fn pick(lines: &[Name], draw: u64) -> Option<&Name> {
    lines.get(draw.checked_rem(lines.len() as u64)? as usize)
}
