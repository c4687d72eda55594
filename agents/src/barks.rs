//! Generated lines. They wait here, outside the simulation, and replace canned words after a frame is committed.

use crate::trace::Journal;
use greenroom_mind::trace::Detail;
use greenroom_mind::{Bark, Behaviour, Letter, Persona};
use greenroom_world::Name;
use serde_json::json;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A pool with fewer lines asks for more.
const STOCK: usize = 3;
const CAPACITY: usize = 64;
/// After this many empty answers in a row, a pool asks again only once it has been drawn on.
const MAX_MISSES: u8 = 3;
/// An unanswered request was probably lost in a plug-in's restart.
const PATIENCE: Duration = Duration::from_secs(120);

/// A pool of generated lines is low. Answer with [`Handle::offer_lines`](crate::Handle::offer_lines),
/// even with no lines: the pool doesn't ask again until then.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LinesWanted {
    /// The persona's name.
    pub persona: Name,
    /// The occasion.
    pub tag: Name,
    /// The persona's description and canned lines.
    pub profile: Arc<Persona>,
}

#[derive(Default)]
pub(crate) struct Pools(BTreeMap<Name, BTreeMap<Name, Pool>>);

#[derive(Default)]
struct Pool {
    lines: VecDeque<Name>,
    asked_at: Option<Instant>,
    misses: u8,
}

impl Pools {
    /// Opens a pool for each of a persona's tags, so that lines are ready before they are needed.
    pub fn introduce(&mut self, persona: &Name, rules: &Behaviour) {
        if let Ok(profile) = rules.persona(persona) {
            let pools = self.0.entry(persona.clone()).or_default();
            for tag in profile.barks.keys() {
                pools.entry(tag.clone()).or_default();
            }
        }
    }

    pub fn offer(&mut self, persona: Name, tag: Name, lines: Vec<String>, sender: &Name, journal: &Journal) {
        journal.count(|totals| totals.messages += 1);
        journal.note(None, [None; 2], |_| Detail::Message {
            from: sender.clone(),
            to: Letter::GAME,
            kind: Name::literal("lines"),
            data: json!({ "persona": persona, "tag": tag, "lines": lines }),
        });
        let pool = self.0.entry(persona).or_default().entry(tag).or_default();
        (pool.asked_at, pool.misses) = (None, if lines.is_empty() { pool.misses.saturating_add(1) } else { 0 });
        pool.lines.extend(lines.into_iter().map(Name::from));
        pool.lines.drain(..pool.lines.len().saturating_sub(CAPACITY));
    }

    /// Swaps in a generated line, if there is one.
    pub fn reword(&mut self, bark: &mut Bark) {
        // A reload can bring a persona or a tag that was never introduced.
        let pool = self.0.entry(bark.persona.clone()).or_default().entry(bark.tag.clone()).or_default();
        pool.misses = pool.misses.min(MAX_MISSES - 1);
        if let Some(line) = pool.lines.pop_front() {
            (bark.text, bark.generated) = (line, true);
        }
    }

    /// The pools that should ask for lines now.
    pub fn take_requests(&mut self, rules: &Behaviour) -> Vec<LinesWanted> {
        let (mut requests, now) = (Vec::new(), Instant::now());
        for (persona, pools) in &mut self.0 {
            for (tag, pool) in pools {
                let waiting = pool.asked_at.is_some_and(|asked_at| now - asked_at < PATIENCE);
                if pool.lines.len() < STOCK
                    && pool.misses < MAX_MISSES
                    && !waiting
                    && let Ok(profile) = rules.persona(persona)
                {
                    pool.asked_at = Some(now);
                    requests.push(LinesWanted { persona: persona.clone(), tag: tag.clone(), profile: profile.clone() });
                }
            }
        }
        requests
    }
}
