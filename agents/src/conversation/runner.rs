//! The conversations' turn in a frame.

use super::active_talk::TalkInputs;
use super::open_talks::{OpenTalks, TalkCommand};
use crate::content::Content;
use crate::generated_text::Utterance;
use crate::trace::Tracer;
use greenroom_mind::internal::{DialogueContext, DialogueReply, Outbox};
use greenroom_world::{Name, Snapshot};
use std::mem;
use std::sync::Arc;

/// Runs a stage's conversations, on the thread that runs the frame.
#[derive(Default)]
pub(crate) struct TalkRunner {
    pub open: OpenTalks,
    /// This frame's commands, each with its sender.
    pub commands: Vec<(Name, TalkCommand)>,
    /// What NPCs have told their conversations in this frame, each with its conversation's serial.
    pub replies: Vec<(u64, DialogueReply)>,
    pub out: Outbox,
    /// What NPCs have heard players say in this frame.
    pub heard: Vec<Utterance>,
    /// The locale of lines and menus. `None` is the dialogue's primary one.
    locale: Option<Name>,
}

impl TalkRunner {
    pub fn set_locale(&mut self, locale: Name) {
        self.locale = Some(locale);
        self.open.show_again();
    }

    /// Ends the conversations that can't go on, applies the commands, and advances the rest.
    pub fn run(&mut self, world: &Arc<Snapshot>, content: &Content, seed: u64, tracer: &Tracer) {
        if self.open.is_empty() && self.commands.is_empty() && self.replies.is_empty() {
            return;
        }
        self.out.tracing = tracer.is_listening();
        let mut dialogue = DialogueContext::new(world.clone(), content.behaviour().clone(), mem::take(&mut self.out));
        self.open.end_broken(&mut dialogue, &self.replies);
        for (sender, command) in self.commands.drain(..) {
            self.open.apply(&sender, command, &mut dialogue, content.behaviour());
        }
        for (_, reply) in &self.replies {
            self.open.start_scene(reply, &mut dialogue);
        }
        let inputs = TalkInputs { content, locale: self.locale.as_deref(), seed, replies: &self.replies };
        self.open.advance(&mut dialogue, &inputs, &mut self.heard);
        self.replies.clear();
        self.out = dialogue.finish();
        for record in &mut self.out.records {
            record.ts = tracer.ts();
        }
    }
}
