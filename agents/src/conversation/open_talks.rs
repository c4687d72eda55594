//! The conversations that are under way, and what the game's commands do to them.

use super::active_talk::{ActiveTalk, TalkInputs};
use crate::api::{ReplyId, Result, Talk, TalkView};
use crate::content::Content;
use crate::generated_text::Utterance;
use crate::records::TalksRecord;
use greenroom_mind::internal::{DialogueContext, DialogueReply};
use greenroom_mind::{Behaviour, Cue, TalkEnding};
use greenroom_world::{BodyKind, EntityId, Name};
use serde_json::json;

/// The commands that concern conversations. Each stands for the [`Command`](crate::Command) of the same name.
pub(crate) enum TalkCommand {
    Talk(Talk),
    Say { speaker: EntityId, npc: EntityId, words: String },
    Conclude { reply: ReplyId, outcome: Name },
    Answer { cue: Cue, choice: Option<usize> },
    EndTalk(EntityId),
}

/// The part of the conversations that belongs to the game's state.
#[derive(Clone, Debug, Default)]
pub(crate) struct OpenTalks {
    /// The conversations, oldest first.
    open: Vec<ActiveTalk>,
    /// The last number that was given to a conversation, a cue or a reply.
    serial: u64,
}

impl OpenTalks {
    /// Describes each conversation whose script the content no longer has. It ends in the next frame, with an event
    /// that says why.
    pub fn misfits(&self, content: &Content) -> impl Iterator<Item = String> {
        let names = self.open.iter().filter_map(|it| it.talk.conversation.as_ref()).filter(|name| !name.is_empty());
        let gone = names.filter(|name| content.library().is_none_or(|it| it.check_conversation(name).is_err()));
        gone.map(|name| format!("the conversation `{name}` is gone, so the talk ends"))
    }

    /// A copy that doesn't hold on to the dialogue, and whose lines and menus are shown again in its next frame.
    pub fn detached(&self) -> Self {
        Self { open: self.open.iter().map(ActiveTalk::detached).collect(), ..*self }
    }

    pub fn record(&self) -> Result<TalksRecord> {
        Ok(TalksRecord {
            open: self.open.iter().map(ActiveTalk::record).collect::<Result<_, _>>()?,
            serial: self.serial,
        })
    }

    pub fn restore(record: &TalksRecord) -> Result<Self> {
        Ok(Self {
            open: record.open.iter().cloned().map(ActiveTalk::restore).collect::<Result<_, _>>()?,
            serial: record.serial,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    /// Has each open line and menu worded afresh in the next frame.
    pub fn show_again(&mut self) {
        for talk in &mut self.open {
            talk.forget_words();
        }
    }

    /// Has an entity's conversations end in the next frame, even if it is back by then.
    pub fn note_departure(&mut self, entity: EntityId) {
        for talk in self.open.iter_mut().filter(|talk| talk.involves(entity)) {
            talk.is_deserted = true;
        }
    }

    pub fn views(&self) -> Vec<TalkView> {
        self.open.iter().filter_map(ActiveTalk::view).collect()
    }

    /// Ends each conversation in which one of the two is gone, out of range or unwilling.
    pub(super) fn end_broken(&mut self, dialogue: &mut DialogueContext, replies: &[(u64, DialogueReply)]) {
        self.open.retain_mut(|talk| talk.step(dialogue, &mut |talk, dialogue| talk.check_partners(dialogue, replies)));
    }

    /// Has each conversation go on as far as it can.
    pub(super) fn advance(&mut self, dialogue: &mut DialogueContext, inputs: &TalkInputs, heard: &mut Vec<Utterance>) {
        let serial = &mut self.serial;
        self.open.retain_mut(|talk| {
            talk.step(dialogue, &mut |talk, dialogue| talk.advance(dialogue, inputs, serial, heard))
        });
    }

    pub(super) fn apply(
        &mut self,
        sender: &Name,
        command: TalkCommand,
        dialogue: &mut DialogueContext,
        behaviour: &Behaviour,
    ) {
        match command {
            TalkCommand::Talk(talk) => self.begin(talk, false, sender, dialogue),
            TalkCommand::Say { speaker, npc, words } => self.say(speaker, npc, &words, sender, dialogue),
            TalkCommand::Conclude { reply, outcome } => {
                if !self.open.iter().any(|talk| talk.free_talk.awaits(reply)) {
                    return dialogue.refuse(sender, "outcome", "the talk has moved on");
                }
                let mut conclude = |talk: &mut ActiveTalk, dialogue: &mut DialogueContext| {
                    talk.conclude(dialogue, sender, &outcome, behaviour);
                    Ok(())
                };
                self.open.retain_mut(|talk| !talk.free_talk.awaits(reply) || talk.step(dialogue, &mut conclude));
            }
            TalkCommand::Answer { cue, choice } => {
                let kind = if choice.is_some() { "choose" } else { "advance" };
                let Some(talk) = self.open.iter_mut().find(|talk| talk.awaits(cue)) else {
                    return dialogue.refuse(sender, kind, "its line or menu is over");
                };
                talk.step(dialogue, &mut |talk, dialogue| {
                    dialogue.accept(sender, kind, json!({ "choice": choice }));
                    talk.answer(choice);
                    Ok(())
                });
            }
            TalkCommand::EndTalk(entity) => {
                let mut stop = |_: &mut ActiveTalk, dialogue: &mut DialogueContext| {
                    dialogue.accept(sender, "end_talk", json!(null));
                    Err(TalkEnding::Stopped.into())
                };
                self.open.retain_mut(|talk| {
                    !(talk.involves(entity) || talk.holds(entity)) || talk.step(dialogue, &mut stop)
                });
            }
        }
    }

    /// Passes a speaker's words to an NPC, and begins a free talk if the two aren't talking.
    fn say(&mut self, speaker: EntityId, npc: EntityId, words: &str, sender: &Name, dialogue: &mut DialogueContext) {
        if !self.open.iter().any(|talk| talk.is_between(npc, speaker)) {
            self.begin(Talk::new(speaker, npc), true, sender, dialogue);
        }
        for talk in self.open.iter_mut().filter(|talk| talk.is_between(npc, speaker)) {
            talk.step(dialogue, &mut |talk, dialogue| {
                dialogue.accept(sender, "say", json!({ "words": words }));
                self.serial += 1;
                talk.free_talk.unheard.push((ReplyId(self.serial), words.to_owned()));
                Ok(())
            });
        }
    }

    /// Begins a conversation, which replaces any between the same two. If it were refused instead, its ending would
    /// look like the old one's.
    fn begin(&mut self, talk: Talk, is_free: bool, sender: &Name, dialogue: &mut DialogueContext) {
        let Talk { npc, with, .. } = talk;
        self.serial += 1;
        let new = ActiveTalk::new(talk, self.serial, is_free);
        // The game's talk comes before a scene that NPCs play by themselves.
        let gives_way = |old: &ActiveTalk| {
            old.is_between(npc, with) || (old.is_among_npcs() && (old.holds(npc) || old.holds(with)))
        };
        self.open.retain_mut(|old| !gives_way(old) || old.step(dialogue, &mut |_, _| Err(TalkEnding::Stopped.into())));
        self.open_talk(new, sender, dialogue);
    }

    /// Begins the scene that an NPC has asked for, unless one of the two is talking already.
    pub(super) fn start_scene(&mut self, wish: &DialogueReply, dialogue: &mut DialogueContext) {
        let &DialogueReply::StartScene { ref scene, host, with, cause } = wish else { return };
        if self.open.iter().any(|other| other.holds(host) || other.holds(with) || other.talk.with == with) {
            return;
        }
        let is_with_npc = dialogue.world().body(with).is_some_and(|body| body.kind == BodyKind::Npc && !body.is_mirror);
        let talk = Talk { is_timed: is_with_npc, ..Talk::new(with, host).conversation(scene) };
        self.serial += 1;
        let sender = dialogue.world().name_or_id(host);
        self.open_talk(ActiveTalk::new(talk, self.serial, false).caused_by(cause), &sender, dialogue);
    }

    fn open_talk(&mut self, mut new: ActiveTalk, sender: &Name, dialogue: &mut DialogueContext) {
        let is_busy = |npc| self.open.iter().any(|other| other.holds(npc));
        if new.step(dialogue, &mut |new, dialogue| new.open(dialogue, sender, &is_busy, &mut self.serial)) {
            self.open.push(new);
        }
    }
}
