//! After a commit, generated text goes into the frame, and requests for more go to the plug-ins.

use super::notices::NoticeSender;
use super::shared::SharedState;
use crate::api::{Notice, NudgeWanted, Topic};
use crate::generated_text::Utterance;
use greenroom_mind::internal::deed_prompts::{Question, canned_answer, deeds_bearing_on};
use greenroom_mind::internal::prompts;
use greenroom_mind::trace::{Detail, Record};
use greenroom_mind::{Behaviour, Event};
use greenroom_world::{Name, Snapshot};
use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;

/// A persona with an NPC this near a player gets its lines first. Metres.
const NEAR: f32 = 20.0;
/// How often the stage finds out which personas are near a player. Frames.
const LOOK_EVERY: u64 = 30;

pub(crate) struct TextRequester {
    shared: Arc<SharedState>,
    /// The personas that have an NPC near a player.
    near: BTreeSet<Name>,
    /// The frame in which `near` was worked out.
    looked_at: Option<u64>,
}

impl TextRequester {
    pub fn new(shared: Arc<SharedState>) -> Self {
        Self { shared, near: BTreeSet::new(), looked_at: None }
    }

    /// Has the next step find the personas near a player again, because a load or a restore has changed the world.
    pub fn forget_near_personas(&mut self) {
        self.near.clear();
        self.looked_at = None;
    }

    /// Puts generated or translated words into the barks among `events`, and into their records.
    pub(super) fn reword_barks(&self, events: &mut [Event], records: &mut [Record], behaviour: &Behaviour) {
        let mut canned_count = 0;
        let mut generated_count = 0;
        for event in events {
            let Event::Bark(bark) = event else { continue };
            let all_text = &mut *self.shared.text.lock();
            let is_changed = all_text.pools.reword(bark, all_text.locale.as_ref(), behaviour);
            if bark.generated {
                generated_count += 1;
            } else {
                canned_count += 1;
            }
            if is_changed
                && let Some(record) = records.iter_mut().find(|record| record.id == bark.id)
                && let Detail::Bark { text, generated, .. } = &mut record.detail
            {
                *text = bark.text.clone();
                *generated = bark.generated;
            }
        }
        self.shared.tracer.count(|totals| {
            totals.canned_barks += canned_count;
            totals.generated_barks += generated_count;
        });
    }

    /// Asks for a reply to each thing that an NPC has just heard, and to those that a load or a restore has left open.
    pub(super) fn request_replies(
        &self,
        heard: Vec<Utterance>,
        world: &Snapshot,
        behaviour: &Behaviour,
        notices: &NoticeSender,
    ) {
        let has_worker = notices.is_wanted(Topic::ReplyWanted);
        let unasked = mem::take(&mut self.shared.text.lock().replies.unasked);
        for utterance in unasked.into_iter().chain(heard) {
            let Utterance { npc, with, .. } = utterance;
            let question = Question { npc, speaker: with, words: &utterance.words };
            let deeds = deeds_bearing_on(question, world, behaviour);
            let about = canned_answer(question, world, behaviour);
            let mut text = self.shared.text.lock();
            let locale = text.locale.clone();
            let mut wanted = text.replies.open(utterance, about, world.time(), locale, has_worker);
            drop(text);
            wanted.deeds = deeds;
            wanted.name = world.name_or_id(npc);
            wanted.perceived = prompts::knowledge(npc, &self.shared.lanes.view(npc), Some(with), world);
            notices.send(&Notice::ReplyWanted(wanted));
        }
    }

    /// Adds the sentences that have come to `events`, of which this frame's begin at `first`.
    pub(super) fn add_replies(&self, events: &mut Vec<Event>, first: usize, now: f64) {
        let text = &mut *self.shared.text.lock();
        text.replies.flush(events, first, now, text.locale.as_ref(), &self.shared.tracer);
    }

    /// Asks for lines for the pools that are low, and for a nudge for each NPC that could learn from one of a step's
    /// `events`.
    pub(super) fn request_lines_and_nudges(&mut self, events: &[Event], behaviour: &Behaviour, notices: &NoticeSender) {
        if notices.is_wanted(Topic::LinesWanted) {
            self.find_near_personas(behaviour);
            let mut text = self.shared.text.lock();
            let locale = text.locale.clone();
            let requests = text.pools.take_requests(locale.as_ref(), &self.near, behaviour);
            drop(text);
            for wanted in requests {
                notices.send(&Notice::LinesWanted(wanted));
            }
        }
        if notices.is_wanted(Topic::NudgeWanted) {
            for wanted in events.iter().filter_map(|event| self.nudge_for(event, behaviour)) {
                notices.send(&Notice::NudgeWanted(wanted));
            }
        }
    }

    fn find_near_personas(&mut self, behaviour: &Behaviour) {
        let world = self.shared.snapshot.load();
        if self.looked_at.is_some_and(|frame| world.frame() < frame + LOOK_EVERY) {
            return;
        }
        let queue = self.shared.commands.lock();
        let players = world.players();
        let near = players.flat_map(|player| world.near(player.position, NEAR));
        let archetypes: BTreeSet<&Name> = near.filter_map(|body| queue.entities.archetype(body.id)).collect();
        self.near = archetypes.into_iter().filter_map(|archetype| behaviour.persona_of(archetype)).cloned().collect();
        self.looked_at = Some(world.frame());
    }

    fn nudge_for(&self, event: &Event, behaviour: &Behaviour) -> Option<NudgeWanted> {
        let (npc, occasion) = prompts::learning_occasion(event)?;
        let world = self.shared.snapshot.load();
        let archetype = self.shared.commands.lock().entities.archetype(npc)?.clone();
        let tactics = behaviour.tactics_of(&archetype);
        if tactics.is_empty() {
            return None;
        }
        let profile =
            behaviour.persona_of(&archetype).and_then(|it| behaviour.persona(it).ok()).cloned().unwrap_or_default();
        let mut happened = prompts::knowledge(npc, &self.shared.lanes.view(npc), None, &world);
        happened.push(occasion.to_owned());
        Some(NudgeWanted { npc, name: world.name_or_id(npc), profile, happened, tactics })
    }
}
