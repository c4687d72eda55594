//! A conversation's place in its script.

use super::ending::TalkEnd;
use crate::api::{Error, Result};
use crate::content::{DialogueLibrary, ScriptHost};
use crate::records::ScriptRecord;
use greenroom_dialogue::{ChoiceRef, Conversation, LocalizationRef, NodeId, Saved, Wait};
use greenroom_mind::internal::{DialogueContext, talk_rules};
use greenroom_mind::{Cue, Event, TalkEnding};
use greenroom_world::Name;
use std::collections::VecDeque;
use std::mem;

#[derive(Clone, Debug)]
pub(super) struct DialogueCursor {
    serial: u64,
    place: Place,
    /// The actions of the current node that have yet to begin.
    queue: VecDeque<Name>,
    /// Whether the NPC is running one of the node's actions.
    is_performing: bool,
}

#[derive(Clone, Debug)]
enum Place {
    Live(Box<Conversation>),
    /// A place out of a save or a checkpoint. It is resumed in the next frame, which is when the game can be told if
    /// that fails.
    Stored(Saved),
}

impl DialogueCursor {
    pub fn start(library: &DialogueLibrary, name: &str, serial: u64, seed: u64) -> Result<Self, TalkEnd> {
        let program = library.program(None);
        let started = program.database().find_conversation(name).and_then(|it| program.start(it.id(), seed));
        let place = Place::Live(Box::new(started.map_err(TalkEnd::failed)?));
        Ok(Self { serial, place, queue: VecDeque::new(), is_performing: false })
    }

    /// Runs the script as far as it can. An `answer` is how many choices the game was shown, and the one that it took.
    /// Returns how many choices now wait for an answer, with 0 for a line, or `None` while an action takes its time.
    pub fn run(
        &mut self,
        library: &DialogueLibrary,
        locale: Option<&str>,
        dialogue: &mut DialogueContext,
        mut answer: Option<(usize, Option<usize>)>,
    ) -> Result<Option<usize>, TalkEnd> {
        let program = library.program(locale);
        if let Place::Stored(saved) = &self.place {
            self.place = Place::Live(Box::new(program.resume(saved).map_err(TalkEnd::failed)?));
        }
        let Place::Live(conversation) = &mut self.place else { return Ok(None) };
        let host = &mut ScriptHost {
            dialogue: dialogue.clone(),
            code: library.code.clone(),
            queue: mem::take(&mut self.queue),
            is_performing: self.is_performing,
        };
        let waiting = loop {
            let wait = conversation.poll(program, host).map_err(TalkEnd::failed)?;
            let has_acted = host.run_queued_actions(self.serial);
            match (wait, answer.take()) {
                (Wait::Line(cue), Some((0, _))) => {
                    conversation.advance(cue);
                }
                (Wait::Menu(cue), Some((shown, Some(index)))) if shown == conversation.choices().len() => {
                    conversation.choose(cue, index).map_err(TalkEnd::failed)?;
                }
                // Whether a line is silent must not depend on the locale, or the game would.
                (Wait::Line(cue), _)
                    if primary_text(library, conversation.node().id()).is_none()
                        || conversation
                            .node()
                            .actor()
                            .is_some_and(|actor| dialogue.player_of(actor.name()).is_none()) =>
                {
                    conversation.advance(cue);
                }
                (Wait::Line(_) | Wait::Menu(_), _) => break Some(conversation.choices().len()),
                (Wait::Action, _) if has_acted => {}
                (Wait::Action, _) => break None,
                _ => return Err(TalkEnding::Finished.into()),
            }
        };
        self.queue = mem::take(&mut host.queue);
        self.is_performing = host.is_performing;
        Ok(waiting)
    }

    /// A copy that doesn't hold on to the dialogue.
    pub fn detached(&self) -> Self {
        let Place::Live(conversation) = &self.place else { return self.clone() };
        Self { place: Place::Stored(conversation.save()), queue: self.queue.clone(), ..*self }
    }

    pub fn record(&self) -> Result<ScriptRecord> {
        let place = match &self.place {
            Place::Live(conversation) => serde_json::to_value(conversation.save()),
            Place::Stored(saved) => serde_json::to_value(saved),
        };
        let mut place = place.map_err(Error::unserialisable)?;
        // serde_json's `preserve_order` feature must not reach the state hash.
        place.sort_all_objects();
        Ok(ScriptRecord { place, queue: self.queue.clone().into(), is_performing: self.is_performing })
    }

    pub fn restore(record: ScriptRecord, serial: u64) -> Result<Self> {
        let saved = serde_json::from_value(record.place)
            .map_err(|error| Error::Save(format!("it is damaged: a conversation's place can't be read: {error}")))?;
        Ok(Self {
            serial,
            place: Place::Stored(saved),
            queue: record.queue.into(),
            is_performing: record.is_performing,
        })
    }

    /// Notes that the NPC has finished the action that it was running.
    pub fn end_performance(&mut self) {
        self.is_performing = false;
    }

    /// The line or the menu that [`run`](Self::run) has stopped at.
    pub fn line_or_menu(&self, library: &DialogueLibrary, dialogue: &DialogueContext, cue: Cue) -> Event {
        let Place::Live(conversation) = &self.place else { return Event::Menu(dialogue.menu(cue, "", [].into_iter())) };
        if cue.choices() > 0 {
            return Event::Menu(dialogue.menu(
                cue,
                conversation.line(),
                conversation.choices().iter().map(|it| (it.node.id().0, label(it))),
            ));
        }
        let node = conversation.node();
        let duration = talk_rules::line_duration(primary_text(library, node.id()).unwrap_or_default());
        let actor = node.actor().map_or(["", ""], |actor| [actor.name(), actor.display_name()]);
        Event::Line(dialogue.line(cue, node.id().0, actor, conversation.line(), duration))
    }
}

/// One of a line's wordings in the primary locale.
fn primary_text(library: &DialogueLibrary, node: NodeId) -> Option<&str> {
    let speech = library.primary().node(node)?.speech()?;
    speech.text().or_else(|| Some(speech.variants().last()?.text))
}

/// What a menu shows for a choice. A choice in an export may have only a line, and no label.
fn label(choice: ChoiceRef<'_>) -> &str {
    if choice.label.is_empty() {
        choice.node.speech().and_then(LocalizationRef::text).unwrap_or_default()
    } else {
        choice.label
    }
}
