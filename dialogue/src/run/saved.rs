//! Saving and restoring a conversation's place. A save holds ids, which outlast edits and are the same in every locale.
//!
//! A running conversation changes over to another locale or export in the same way.

use super::conversation::{Conversation, Cue, node_at, shown_speech};
use super::loop_guard::LoopGuard;
use super::phase::Phase;
use super::program::Program;
use crate::database::Database;
use crate::error::{Error, Result};
use crate::ids::{ConversationId, NodeId};
use crate::text::Params;
use serde::{Deserialize, Serialize};

/// The version of the format of [`Saved`].
const FORMAT: u32 = 1;

/// Where a conversation stands. Store it in any serde format that names its fields, such as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    format: u32,
    conversation: ConversationId,
    node: NodeId,
    phase: Phase<NodeId>,
    /// What the game gave for the node's line.
    speech: Params,
    /// The open menu as it was offered, with what the game gave for each label. Its conditions aren't tested again.
    choices: Vec<(NodeId, Params)>,
    rng: u64,
    /// How many nodes were entered since the last menu.
    steps: u32,
}

impl Saved {
    /// The id of the conversation that was saved.
    pub fn conversation(&self) -> ConversationId {
        self.conversation
    }
}

impl<G> Program<G> {
    /// Makes a conversation that is where one was [saved](Conversation::save), with no action repeated. The dialogue
    /// may have been edited since, or be in another locale.
    ///
    /// # Errors
    /// When the saved line, or every choice of the saved menu, is gone.
    pub fn resume(&self, saved: &Saved) -> Result<Conversation> {
        let mut conversation = Conversation::idle(self.database());
        conversation.restore(self.database(), saved)?;
        Ok(conversation)
    }
}

impl Conversation {
    /// Saves the conversation's place, for [`Program::resume`]. A save holds no text, and is the same in every locale.
    pub fn save(&self) -> Saved {
        let id_at = |index| node_at(&self.database, index).id();
        let choices = self.choices().candidates.iter();
        Saved {
            format: FORMAT,
            conversation: self.node().conversation().id(),
            node: id_at(self.node),
            phase: self.phase.try_map(|next| Some(id_at(next))).unwrap_or(Phase::Ended),
            speech: self.speech.params.clone(),
            choices: choices.map(|choice| (id_at(choice.node), choice.label.params.clone())).collect(),
            rng: self.rng,
            steps: self.loop_guard.steps,
        }
    }

    /// Changes over to another locale or export, unless the conversation is in `database` already.
    pub(crate) fn switch_database(&mut self, database: &Database) -> Result<()> {
        if self.database.ptr_eq(database) || self.phase == Phase::Ended {
            return Ok(());
        }
        let saved = self.save();
        let old_cue = self.cue;
        self.restore(database, &saved)?;
        // If a choice is gone, a click on the old menu would land on another choice, so the old cue mustn't work.
        if self.choices().len() == saved.choices.len() {
            self.cue = old_cue;
        }
        Ok(())
    }

    /// Puts the conversation at a saved place in `database`. On an error, the conversation is left as it was.
    pub(crate) fn restore(&mut self, database: &Database, saved: &Saved) -> Result<()> {
        if saved.format > FORMAT {
            let message =
                format!("the saved conversation has format {}, and this version reads {FORMAT}", saved.format);
            return Err(Error::Invalid(message));
        }
        let remaining_choices = || saved.choices.iter().filter_map(|(id, params)| Some((database.node(*id)?, params)));
        let phase = saved.phase.try_map(|next| Some(database.node(next)?.index()));
        let phase = phase.ok_or_else(|| gone("the choice that was picked"))?;
        let next_node = match phase {
            Phase::Choosing => {
                let (first_choice, _) = remaining_choices().next().ok_or_else(|| gone("any choice of its menu"))?;
                Some(first_choice.index())
            }
            Phase::Picked(next) => next,
            _ => None,
        };
        // A menu or a pick can do without the line that led to it, so the root stands in if that line is gone.
        let node = database.node(saved.node).or_else(|| node_at(database, next_node?).conversation().root());
        let node = node.ok_or_else(|| gone(&format!("node {}", saved.node)))?;

        self.speech.params.clone_from(&saved.speech);
        self.speech.resolve(database, shown_speech(node));
        self.candidates.clear();
        for (choice, params) in remaining_choices() {
            let label = self.candidates.push(choice, 0);
            label.params.clone_from(params);
            label.resolve(database, choice.label());
        }
        self.database = database.clone();
        self.node = node.index();
        self.phase = phase;
        self.rng = saved.rng;
        self.loop_guard = LoopGuard::new(saved.steps);
        self.cue = Cue::fresh();
        Ok(())
    }
}

fn gone(what: &str) -> Error {
    Error::Invalid(format!("the conversation can't go on: {what} is no longer in the dialogue"))
}
