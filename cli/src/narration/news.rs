//! Tells who has learnt of a deed, with one line for all who learn of it together.

use super::wording::{list, words};
use greenroom_agents::trace::{Detail, Record};

/// A line names at most this many.
const MAX_NAMES: usize = 3;

pub fn tell_news(records: &[&Record]) -> Vec<String> {
    let mut groups: Vec<(String, Vec<String>)> = Vec::new();
    for record in records {
        let Detail::Learned { npc, deed, doer, victim, told_by, .. } = &record.detail else { continue };
        let victim = victim.as_ref().map(|victim| format!(", to {victim}")).unwrap_or_default();
        let source = told_by.as_ref().map_or("at first hand".to_owned(), |teller| format!("from {teller}"));
        let news = format!("{source} of {} (by {}{victim})", words(deed), doer.as_deref().unwrap_or("someone"));
        match groups.iter_mut().find(|(known, _)| *known == news) {
            Some((_, learners)) => learners.push(npc.to_string()),
            None => groups.push((news, vec![npc.to_string()])),
        }
    }
    groups.into_iter().map(|(news, learners)| sentence(learners, &news)).collect()
}

fn sentence(mut learners: Vec<String>, news: &str) -> String {
    let verb = if learners.len() == 1 { "learns" } else { "learn" };
    if learners.len() > MAX_NAMES {
        let others = learners.split_off(MAX_NAMES - 1);
        learners.push(format!("{} others", others.len()));
    }
    format!("{} {verb} {news}", list(learners))
}
