//! Pools of generated barks, which replace canned ones and ask the LLM worker for more when they run low.

use crate::api::LinesWanted;
use crate::clock::Timestamp;
use greenroom_mind::internal::talk_rules;
use greenroom_mind::{Bark, Behaviour};
use greenroom_world::Name;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::mem;
use std::sync::Arc;
use std::time::Duration;

/// A pool with fewer lines than this asks for more.
const LOW_STOCK: usize = 3;
/// A pool drops its oldest lines beyond this many.
const CAPACITY: usize = 64;
/// After this many empty answers in a row, a pool asks again only once it has been drawn on.
const MAX_MISSES: u8 = 3;
/// A request is repeated after this long, because it may have been lost in a full queue or a plug-in's restart.
const RETRY_AFTER: Duration = Duration::from_secs(120);

/// Which pool a line belongs in.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PoolKey {
    pub locale: Option<Name>,
    pub persona: Name,
    pub tag: Name,
}

#[derive(Default)]
pub(crate) struct BarkPools {
    all: BTreeMap<PoolKey, Pool>,
    /// The personas that any NPC has had.
    personas: BTreeSet<Name>,
    /// Whether some persona may not have its pools yet.
    may_lack_pools: bool,
    /// How many barks have been reworded. It stands in for a random number when a translation is picked.
    draws: u64,
}

#[derive(Default)]
struct Pool {
    lines: VecDeque<Name>,
    request: Option<OpenRequest>,
    /// How many answers in a row have been empty.
    misses: u8,
}

struct OpenRequest {
    at: Timestamp,
    was_near: bool,
    /// The requests that were sent become stale once this is dropped.
    interest: Arc<()>,
}

impl BarkPools {
    /// Notes that an NPC has this persona, so that its lines are ready before they are needed.
    pub fn add_persona(&mut self, persona: &Name) {
        if !self.personas.contains(persona) {
            self.personas.insert(persona.clone());
            self.may_lack_pools = true;
        }
    }

    /// Cancels every request, after a change of locale or content.
    pub fn cancel_requests(&mut self) {
        for pool in self.all.values_mut() {
            pool.request = None;
            pool.misses = 0;
        }
        self.may_lack_pools = true;
    }

    /// Drops the lines of the personas that a reload has changed.
    pub fn forget(&mut self, is_changed: impl Fn(&Name) -> bool) {
        self.all.retain(|key, _| !is_changed(&key.persona));
        self.cancel_requests();
    }

    /// Adds the lines that the worker has answered with.
    pub fn offer(&mut self, key: PoolKey, lines: &[String]) {
        let pool = self.all.entry(key).or_default();
        pool.request = None;
        pool.misses = if lines.is_empty() { pool.misses.saturating_add(1) } else { 0 };
        pool.lines.extend(lines.iter().map(|line| Name::from(line.as_str())));
        pool.lines.drain(..pool.lines.len().saturating_sub(CAPACITY));
    }

    /// Swaps in a generated line, or else a translated one. Returns whether there was either.
    pub fn reword(&mut self, bark: &mut Bark, locale: Option<&Name>, behaviour: &Behaviour) -> bool {
        // A reload can give an NPC a persona that was never added.
        self.add_persona(&bark.persona);
        let key = PoolKey { locale: locale.cloned(), persona: bark.persona.clone(), tag: bark.tag.clone() };
        let generated = self.all.get_mut(&key).and_then(|pool| {
            pool.misses = pool.misses.min(MAX_MISSES - 1);
            let Some(names) = &bark.about else { return pool.lines.pop_front() };
            let fitting = pool.lines.iter().position(|line| names.fit(line));
            // With none that fits, the oldest is dropped, so that the pool comes to ask for others.
            let line = pool.lines.remove(fitting.unwrap_or(0)).filter(|_| fitting.is_some())?;
            Some(names.fill(&line).into())
        });
        bark.generated = generated.is_some();
        self.draws += 1;
        let draw = xxhash_rust::xxh3::xxh3_64(&self.draws.to_le_bytes());
        let translated = || {
            let persona = behaviour.persona(&bark.persona).ok()?;
            let line = talk_rules::translated_line(persona, &bark.tag, locale, draw)?;
            bark.about
                .as_ref()
                .map_or(Some(line.clone()), |names| talk_rules::line_about(persona, &bark.tag, names, locale, draw))
        };
        let Some(text) = generated.or_else(translated) else { return false };
        bark.text = text;
        true
    }

    /// The requests of the pools that should ask for lines now. `near` are the personas that are near a player.
    pub fn take_requests(
        &mut self,
        locale: Option<&Name>,
        near: &BTreeSet<Name>,
        behaviour: &Behaviour,
    ) -> Vec<LinesWanted> {
        if mem::take(&mut self.may_lack_pools) {
            for persona in &self.personas {
                for tag in behaviour.persona(persona).into_iter().flat_map(|profile| profile.tags()) {
                    let key = PoolKey { locale: locale.cloned(), persona: persona.clone(), tag: tag.clone() };
                    self.all.entry(key).or_default();
                }
            }
        }
        let mut requests = Vec::new();
        let now = Timestamp::now();
        for (PoolKey { locale: own, persona, tag }, pool) in &mut self.all {
            if pool.lines.len() >= LOW_STOCK || pool.misses >= MAX_MISSES || own.as_ref() != locale {
                continue;
            }
            let is_near = near.contains(persona);
            let is_waiting = pool
                .request
                .as_ref()
                .is_some_and(|request| now.since(request.at) < RETRY_AFTER && (request.was_near || !is_near));
            if !is_waiting && let Ok(profile) = behaviour.persona(persona) {
                let interest = pool.request.take().map_or_else(Arc::default, |request| request.interest);
                requests.push(LinesWanted {
                    stock: pool.lines.len(),
                    is_near_player: is_near,
                    interest: Some(Arc::downgrade(&interest)),
                    ..LinesWanted::new(persona.clone(), tag.clone(), own.clone(), profile.clone())
                });
                pool.request = Some(OpenRequest { at: now, was_near: is_near, interest });
            }
        }
        requests
    }
}
