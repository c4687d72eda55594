//! Generated barks, by persona, tag and locale.

use super::{LinesWanted, translation};
use greenroom_mind::{Bark, Behaviour};
use greenroom_world::Name;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A pool with fewer lines asks for more.
const STOCK: usize = 3;
const CAPACITY: usize = 64;
/// After this many empty answers in a row, a pool asks again only once it has been drawn on.
const MAX_MISSES: u8 = 3;
/// An unanswered request may have been lost, in a full queue or a plug-in's restart.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Default)]
pub(crate) struct Pools {
    /// By locale, persona and tag.
    all: BTreeMap<(Option<Name>, Name, Name), Pool>,
    /// Those that any NPC has had.
    personas: BTreeSet<Name>,
    /// Some persona may lack its pools.
    is_unsettled: bool,
    draws: u64,
}

#[derive(Default)]
struct Pool {
    lines: VecDeque<Name>,
    asked: Option<Asked>,
    misses: u8,
}

struct Asked {
    at: Instant,
    was_near: bool,
    /// Its requests are stale once this is dropped.
    interest: Arc<()>,
}

impl Pools {
    /// So that a persona's lines are ready before they are needed.
    pub fn introduce(&mut self, persona: &Name) {
        self.is_unsettled |= !self.personas.contains(persona) && self.personas.insert(persona.clone());
    }

    /// Calls off every request, after a change of locale or content.
    pub fn unsettle(&mut self) {
        self.all.values_mut().for_each(|pool| (pool.asked, pool.misses) = (None, 0));
        self.is_unsettled = true;
    }

    /// Lines that were written for a persona as it no longer is.
    pub fn forget(&mut self, is_changed: impl Fn(&Name) -> bool) {
        self.all.retain(|(_, persona, _), _| !is_changed(persona));
        self.unsettle();
    }

    pub fn offer(&mut self, key: (Option<Name>, Name, Name), lines: Vec<String>) {
        let pool = self.all.entry(key).or_default();
        (pool.asked, pool.misses) = (None, if lines.is_empty() { pool.misses.saturating_add(1) } else { 0 });
        pool.lines.extend(lines.into_iter().map(Name::from));
        pool.lines.drain(..pool.lines.len().saturating_sub(CAPACITY));
    }

    /// Swaps in a generated line, or else a translated one. Returns whether there was either.
    pub fn reword(&mut self, bark: &mut Bark, locale: Option<&Name>, rules: &Behaviour) -> bool {
        // A reload can give an NPC a persona that was never introduced.
        self.introduce(&bark.persona);
        let pool = self.all.get_mut(&(locale.cloned(), bark.persona.clone(), bark.tag.clone()));
        let generated = pool.and_then(|pool| {
            pool.misses = pool.misses.min(MAX_MISSES - 1);
            pool.lines.pop_front()
        });
        (bark.generated, self.draws) = (generated.is_some(), self.draws + 1);
        let draw = xxhash_rust::xxh3::xxh3_64(&self.draws.to_le_bytes());
        let translated = || translation(rules.persona(&bark.persona).ok()?, &bark.tag, locale, draw).cloned();
        generated.or_else(translated).map(|text| bark.text = text).is_some()
    }

    /// The pools that should ask for lines now. `near` are the personas that are near a player.
    pub fn take_requests(
        &mut self,
        locale: Option<&Name>,
        near: &BTreeSet<Name>,
        rules: &Behaviour,
    ) -> Vec<LinesWanted> {
        if std::mem::take(&mut self.is_unsettled) {
            for persona in &self.personas {
                for tag in rules.persona(persona).into_iter().flat_map(|profile| profile.tags()) {
                    self.all.entry((locale.cloned(), persona.clone(), tag.clone())).or_default();
                }
            }
        }
        let (mut requests, now) = (Vec::new(), Instant::now());
        for ((own, persona, tag), pool) in &mut self.all {
            if pool.lines.len() >= STOCK || pool.misses >= MAX_MISSES || own.as_ref() != locale {
                continue;
            }
            let is_near = near.contains(persona);
            let is_waiting = pool.asked.as_ref().is_some_and(|it| now - it.at < PATIENCE && (it.was_near || !is_near));
            if !is_waiting && let Ok(profile) = rules.persona(persona) {
                let interest = pool.asked.take().map_or_else(Arc::default, |asked| asked.interest);
                requests.push(LinesWanted {
                    stock: pool.lines.len(),
                    is_near_player: is_near,
                    interest: Some(Arc::downgrade(&interest)),
                    ..LinesWanted::new(persona.clone(), tag.clone(), own.clone(), profile.clone())
                });
                pool.asked = Some(Asked { at: now, was_near: is_near, interest });
            }
        }
        requests
    }
}
