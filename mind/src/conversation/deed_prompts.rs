//! The deeds that bear on what a player has said, as sentences for a language model and as a canned line.

use crate::deeds::{Recalled, recall_of, spoken_name};
use crate::definitions::Behaviour;
use crate::protocol::Placeholders;
use greenroom_world::{EntityId, Name, World};

/// How many deeds are put into words. More would only lengthen a prompt.
const MAX_DEEDS: usize = 4;
/// A word of a deed's `words` that is shorter than this, such as "the", says nothing of what a question is about.
const SHORTEST_WORD: usize = 5;

/// What a player has said to an NPC.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// Who is asked.
    pub npc: EntityId,
    /// Who asks.
    pub speaker: EntityId,
    /// What they say.
    pub words: &'a str,
}

/// The deeds that the NPC knows of and that bear most on a question, each with how the NPC knows.
pub fn deeds_bearing_on(question: Question, world: &World, content: &Behaviour) -> Vec<String> {
    let deeds = ranked(question, world, content).into_iter().take(MAX_DEEDS);
    deeds.map(|(_, recalled)| describe(&recalled, question, world)).collect()
}

/// The tag and the names of a canned line about the deed that a question is about, if the NPC knows of one.
pub fn canned_answer(question: Question, world: &World, content: &Behaviour) -> Option<(Name, Placeholders)> {
    let mut deeds = ranked(question, world, content).into_iter().filter(|(matches, _)| *matches > 0);
    deeds.find_map(|(_, recalled)| Some((recalled.bark()?.clone(), recalled.placeholders(question.npc, world))))
}

/// The deeds that the NPC would speak of, each after how many of its terms the question has, with the most fitting first.
fn ranked<'a>(question: Question, world: &'a World, content: &'a Behaviour) -> Vec<(usize, Recalled<'a>)> {
    let asked = question.words.to_lowercase();
    let would_tell = |it: &Recalled| it.known.deed.doer != Some(question.npc) || it.def.opinion >= 0.0;
    let matches = |recalled: &Recalled| {
        terms(recalled, world).iter().filter(|term| !term.is_empty() && asked.contains(&term.to_lowercase())).count()
    };
    let mut deeds: Vec<_> =
        recall_of(question.npc, world, content).filter(would_tell).map(|it| (matches(&it), it)).collect();
    deeds.sort_by(|(one, a), (other, b)| other.cmp(one).then(b.importance().total_cmp(&a.importance())));
    deeds
}

/// The words and names by which a question can refer to a deed.
fn terms(recalled: &Recalled, world: &World) -> Vec<String> {
    let deed = &recalled.known.deed;
    let words = recalled.def.words.iter().flat_map(|words| words.split_whitespace());
    let words = words.filter(|word| word.chars().count() >= SHORTEST_WORD && !word.contains('{'));
    let names = [deed.doer, deed.victim].into_iter().filter_map(|id| Some(spoken_name(id?, world)?.to_string()));
    words
        .map(str::to_owned)
        .chain([deed.kind.replace('_', " ")])
        .chain(recalled.def.keywords.clone())
        .chain(names)
        .collect()
}

fn describe(recalled: &Recalled, question: Question, world: &World) -> String {
    let known = recalled.known;
    let name = |id: Option<EntityId>| match id {
        Some(id) if id == question.npc => Name::literal("you"),
        Some(id) if id == question.speaker => Name::literal("the stranger who is talking to you"),
        id => id.and_then(|id| spoken_name(id, world)).unwrap_or(Name::literal("someone")),
    };
    let names = Placeholders {
        doer: Some(name(known.deed.doer)),
        victim: Some(name(known.deed.victim)),
        teller: Some(name(known.told_by)),
    };
    let what = match &recalled.def.words {
        Some(words) => names.fill(words.trim_end_matches('.')),
        None => {
            let victim = if known.deed.victim.is_some() { ", done to {victim}" } else { "" };
            names.fill(&format!("{} by {{doer}}{victim}", known.deed.kind.replace('_', " ")))
        }
    };
    let when = match ((world.hours() / 24.0).floor() - (known.deed.hours / 24.0).floor()) as i64 {
        ..=0 => "today".to_owned(),
        1 => "yesterday".to_owned(),
        days => format!("{days} days ago"),
    };
    let teller = name(known.told_by);
    match (known.retellings, known.deed.doer) {
        (0, Some(_)) => format!("You saw with your own eyes that {what} {when}."),
        (0, None) => format!("You were there when {what} {when}, but you did not see who did it."),
        (1, _) => format!(
            "{teller} told you that {what} {when}. You did not see it yourself, and only heard it from {teller}."
        ),
        _ => format!("{teller} told you a rumour that {what} {when}. You did not see it yourself, and are not sure."),
    }
}
