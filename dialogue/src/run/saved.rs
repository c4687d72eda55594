//! A conversation's place, by ids, which outlast edits and are the same in every locale.

use super::conversation::{Phase, node_at};
use super::trail::Trail;
use crate::{Conversation, ConversationId, Cue, Database, Error, NodeId, NodeKind, Params, Result};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

/// Where a conversation stands. Store it in any serde format that names its fields, such as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    format: u32,
    conversation: ConversationId,
    node: NodeId,
    phase: Phase<NodeId>,
    speech: Params,
    /// The menu as it was offered. Its conditions aren't asked again.
    choices: Vec<(NodeId, Params)>,
    rng: u64,
    steps: u32,
}

impl Saved {
    /// Which conversation it is.
    pub fn conversation(&self) -> ConversationId {
        self.conversation
    }
}

impl<N> Phase<N> {
    fn try_map<M>(self, map: impl FnOnce(N) -> Option<M>) -> Option<Phase<M>> {
        Some(match self {
            Self::Arriving => Phase::Arriving,
            Self::Starting => Phase::Starting,
            Self::Speaking => Phase::Speaking,
            Self::Leaving => Phase::Leaving,
            Self::Choosing => Phase::Choosing,
            Self::Picked(Some(next)) => Phase::Picked(Some(map(next)?)),
            Self::Picked(None) => Phase::Picked(None),
            Self::Ended => Phase::Ended,
        })
    }
}

impl Conversation {
    /// Its place, for [`Program::resume`](crate::Program::resume). It holds no text, and is the same in every locale.
    pub fn save(&self) -> Saved {
        let id = |index| node_at(&self.database, index).id();
        Saved {
            format: FORMAT,
            conversation: self.node().conversation().id(),
            node: id(self.node),
            phase: self.phase.try_map(|next| Some(id(next))).unwrap_or(Phase::Ended),
            speech: self.speech.params.clone(),
            choices: self.choices().offers.iter().map(|it| (id(it.node), it.label.params.clone())).collect(),
            rng: self.rng,
            steps: self.trail.steps,
        }
    }

    /// Changes over to another locale or export, unless `database` is its own.
    pub(crate) fn follow(&mut self, database: &Database) -> Result<()> {
        if self.database.is(database) || self.phase == Phase::Ended {
            return Ok(());
        }
        let (saved, cue) = (self.save(), self.cue);
        self.restore(database, &saved)?;
        // With a choice gone, a click on the old menu would land on another.
        if self.choices().len() == saved.choices.len() {
            self.cue = cue;
        }
        Ok(())
    }

    /// On an error it is as it was.
    pub(crate) fn restore(&mut self, database: &Database, saved: &Saved) -> Result<()> {
        if saved.format > FORMAT {
            let format = saved.format;
            return Err(Error::Invalid(format!(
                "the saved conversation has format {format}, and this version reads {FORMAT}"
            )));
        }
        let gone =
            |what: String| Error::Invalid(format!("the conversation can't go on: {what} is no longer in the dialogue"));
        let choices = || saved.choices.iter().filter_map(|(id, params)| Some((database.node(*id)?, params)));
        let phase = saved.phase.try_map(|next| Some(database.node(next)?.index()));
        let phase = phase.ok_or_else(|| gone("the choice that was picked".to_owned()))?;
        let stand_in = match phase {
            Phase::Choosing => {
                Some(choices().next().ok_or_else(|| gone("any choice of its menu".to_owned()))?.0.index())
            }
            Phase::Picked(next) => next,
            _ => None,
        };
        // A menu can do without the line that led to it.
        let node = database.node(saved.node).or_else(|| node_at(database, stand_in?).conversation().root());
        let node = node.ok_or_else(|| gone(format!("node {}", saved.node)))?;

        self.speech.params.clone_from(&saved.speech);
        self.speech.word(database, node.speech().filter(|_| node.kind() != NodeKind::Root));
        self.offers.clear();
        for (choice, params) in choices() {
            let label = self.offers.push(choice, 0);
            label.params.clone_from(params);
            label.word(database, choice.label());
        }
        (self.database, self.node, self.phase) = (database.clone(), node.index(), phase);
        (self.rng, self.trail, self.cue) = (saved.rng, Trail::new(saved.steps), Cue::fresh());
        Ok(())
    }
}
