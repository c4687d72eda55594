//! The state machine that runs one conversation.
//!
//! [`Conversation::poll`] calls the step for each [`Phase`] in turn. The async runner calls the same steps itself, so
//! that it can wait for its listener between them.

use super::bindings::BoundAction;
use super::choices::{Candidates, Choices};
use super::game::Game;
use super::loop_guard::LoopGuard;
use super::phase::Phase;
use super::program::Program;
use super::resolved_text::ResolvedText;
use crate::database::{Database, LocalizationRef, NodeKind, NodeRef};
use crate::error::{Error, Result};
use crate::ids::ConversationId;
use std::mem;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// One run through a conversation. It is a plain value: [`poll`](Self::poll) it, and drop it to stop.
#[derive(Clone, Debug)]
pub struct Conversation {
    pub(super) database: Database,
    /// The index in the database of the node that the conversation is at.
    pub(super) node: usize,
    pub(super) phase: Phase<usize>,
    /// The line of that node.
    pub(super) speech: ResolvedText,
    /// The nodes that can come next, once the conversation has begun to leave its node.
    pub(super) candidates: Candidates,
    /// The state of the random numbers that pick among equal candidates.
    pub(super) rng: u64,
    pub(super) loop_guard: LoopGuard,
    /// Names the line or the menu that is being shown.
    pub(super) cue: Cue,
}

/// What a conversation is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wait {
    /// Show the [line](Conversation::line), and then [advance](Conversation::advance). A silent choice has an empty one.
    Line(Cue),
    /// Show the [choices](Conversation::choices), and then [choose](Conversation::choose).
    Menu(Cue),
    /// The game says that it [is acting](Game::is_acting).
    Action,
    /// The conversation is over, and waits for nothing.
    Ended,
}

/// Names one showing of a line or a menu. No two are equal, even from different conversations, so a timer or a button
/// that outlives its line can't skip another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cue(u64);

impl Cue {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

impl<G> Program<G> {
    /// Makes a conversation that is at its start. All its chance comes from `seed`.
    ///
    /// # Errors
    /// When there is no such conversation, or it has no root.
    pub fn start(&self, conversation: ConversationId, seed: u64) -> Result<Conversation> {
        Conversation::idle(self.database()).restarted(self.database(), conversation, seed)
    }
}

impl Conversation {
    /// Goes on as far as it can, and says what it is waiting for. Polling again before that has come changes nothing.
    ///
    /// Given a program for another locale or a newer export, the conversation changes over to that. The line and the
    /// choices are worded again under the same cue, and none of the game's code is called for it.
    ///
    /// # Errors
    /// When the conversation passes the step limit, the game picks a choice that isn't there, the node is gone from a
    /// newer export, or the node has an async action. The conversation has then ended.
    pub fn poll<G: Game>(&mut self, program: &Program<G>, game: &mut G) -> Result<Wait> {
        let result = self.run_until_wait(program, game);
        if result.is_err() {
            self.phase = Phase::Ended;
        }
        result
    }

    /// Ends a line. Returns `false`, and does nothing, when `cue` isn't for the line that is being shown.
    pub fn advance(&mut self, cue: Cue) -> bool {
        if self.phase != Phase::Speaking || self.cue != cue {
            return false;
        }
        self.phase = Phase::Leaving;
        true
    }

    /// Answers a menu. Returns `false`, and does nothing, when `cue` isn't for the menu that is open.
    ///
    /// # Errors
    /// When there is no such choice. The menu stays open.
    pub fn choose(&mut self, cue: Cue, index: usize) -> Result<bool> {
        if self.phase != Phase::Choosing || self.cue != cue {
            return Ok(false);
        }
        self.pick(index)?;
        self.loop_guard = LoopGuard::new(0);
        Ok(true)
    }

    /// The node that the conversation is at. During a menu, that is the one before the choices.
    pub fn node(&self) -> NodeRef<'_> {
        node_at(&self.database, self.node)
    }

    /// The line of the [node](Self::node), with its placeholders filled in.
    pub fn line(&self) -> &str {
        self.speech.as_str(&self.database)
    }

    /// The choices of the menu that is open.
    pub fn choices(&self) -> Choices<'_> {
        let candidates = if self.phase == Phase::Choosing { self.candidates.as_slice() } else { &[] };
        Choices { database: &self.database, candidates }
    }

    fn run_until_wait<G: Game>(&mut self, program: &Program<G>, game: &mut G) -> Result<Wait> {
        self.switch_database(program.database())?;
        loop {
            match self.phase {
                Phase::Arriving => self.enter_node(program, game)?,
                Phase::Starting => {
                    let node = self.start_node(program);
                    for action in program.actions(node) {
                        let BoundAction::Immediate(action) = action else {
                            return Err(node.problem(None, "its action is async, which takes a `Runner`").into());
                        };
                        action(game, node);
                    }
                }
                Phase::Speaking => return Ok(Wait::Line(self.cue)),
                Phase::Leaving if game.is_acting() => return Ok(Wait::Action),
                Phase::Leaving => self.decide_next(program, game)?,
                Phase::Choosing => return Ok(Wait::Menu(self.cue)),
                Phase::Picked(_) => self.move_to_picked(),
                Phase::Ended => return Ok(Wait::Ended),
            }
        }
    }

    /// Makes a conversation that is at no node. It must be restarted or restored before anything else.
    pub(crate) fn idle(database: &Database) -> Self {
        Self {
            database: database.clone(),
            node: 0,
            phase: Phase::Ended,
            speech: ResolvedText::default(),
            candidates: Candidates::new(),
            rng: 0,
            loop_guard: LoopGuard::new(0),
            cue: Cue::fresh(),
        }
    }

    /// Moves the buffers into a new conversation that has ended, so that a later run can use them.
    pub(crate) fn take_buffers(&mut self) -> Self {
        Self {
            database: self.database.clone(),
            phase: Phase::Ended,
            speech: mem::take(&mut self.speech),
            candidates: self.candidates.take(),
            loop_guard: LoopGuard::new(0),
            ..*self
        }
    }

    /// Returns the conversation with this `id` at its start. Of `self`, only the buffers are kept.
    pub(crate) fn restarted(self, database: &Database, id: ConversationId, seed: u64) -> Result<Self> {
        let Some(conversation) = database.conversation(id) else {
            let known_ids = database.conversations().map(|known| known.id().to_string());
            return Err(Error::unknown("conversation", &id.to_string(), known_ids));
        };
        let Some(root) = conversation.root() else {
            return Err(Error::Invalid(format!("`{}` has no root node", conversation.name())));
        };
        Ok(Self {
            database: database.clone(),
            node: root.index(),
            phase: Phase::Arriving,
            rng: seed,
            loop_guard: LoopGuard::new(0),
            ..self
        })
    }

    pub(crate) fn phase(&self) -> Phase<usize> {
        self.phase
    }

    pub(crate) fn cue(&self) -> Cue {
        self.cue
    }

    /// Takes the step for [`Phase::Arriving`], which resolves the node's line.
    pub(crate) fn enter_node<G: Game>(&mut self, program: &Program<G>, game: &mut G) -> Result<()> {
        let database = program.database();
        let node = node_at(database, self.node);
        self.loop_guard.enter(node, program.settings().step_limit, database)?;
        self.speech.replace(database, shown_speech(node), |text, params| game.speech_params(node, text, params));
        self.phase = Phase::Starting;
        Ok(())
    }

    /// Takes the step for [`Phase::Starting`]. Returns the node, whose actions the caller must now start.
    pub(crate) fn start_node<'a, G>(&mut self, program: &'a Program<G>) -> NodeRef<'a> {
        let node = node_at(program.database(), self.node);
        self.phase = if node.kind() == NodeKind::Dialogue { Phase::Speaking } else { Phase::Leaving };
        self.cue = Cue::fresh();
        node
    }

    /// Takes the step for [`Phase::Leaving`]: collects the nodes that can come next, and opens a menu or picks one.
    pub(crate) fn decide_next<G: Game>(&mut self, program: &Program<G>, game: &mut G) -> Result<()> {
        let database = program.database();
        let node = node_at(database, self.node);
        let mut first = None;
        let mut have_same_actor = true;
        self.candidates.clear();
        for edge in node.outgoing() {
            let target = edge.target();
            if program.conditions_hold(game, target) {
                have_same_actor &= first.get_or_insert(target).actor_index() == target.actor_index();
                let label = self.candidates.push(target, edge.priority());
                label.replace(database, target.label(), |text, params| game.decision_params(target, text, params));
            }
        }
        let Some(first) = first else {
            self.phase = Phase::Picked(None);
            return Ok(());
        };

        let could_be_menu = match self.candidates.as_slice() {
            [_] => !program.settings().prevent_single_node_choices && first.label().is_some(),
            _ => have_same_actor,
        };
        if could_be_menu && !node.is_prevent_response() {
            self.phase = Phase::Choosing;
            self.cue = Cue::fresh();
            return Ok(());
        }
        self.candidates.keep_highest_priority();
        let picked = game.auto_decision(Choices { database, candidates: self.candidates.as_slice() });
        let index = picked.unwrap_or_else(|| self.random_index(self.candidates.as_slice().len()));
        self.pick(index)
    }

    /// Takes the step for [`Phase::Picked`], which goes to the next node or ends the conversation.
    pub(crate) fn move_to_picked(&mut self) {
        if let Phase::Picked(Some(next)) = self.phase {
            self.node = next;
            self.phase = Phase::Arriving;
        } else {
            self.phase = Phase::Ended;
        }
    }

    fn pick(&mut self, index: usize) -> Result<()> {
        let candidates = self.candidates.as_slice();
        let Some(picked) = candidates.get(index) else {
            let last = candidates.len() - 1;
            return Err(Error::Invalid(format!("choice {index} was picked, and they run from 0 to {last}")));
        };
        self.phase = Phase::Picked(Some(picked.node));
        Ok(())
    }

    /// Draws an index below `count`. A lone candidate takes no draw, so that adding a line to a conversation doesn't
    /// change what chance picks after it.
    fn random_index(&mut self, count: usize) -> usize {
        if count > 1 {
            self.rng = xxh3_64_with_seed(b"draw", self.rng);
        }
        ((u128::from(self.rng) * count as u128) >> 64) as usize
    }
}

pub(super) fn node_at(database: &Database, index: usize) -> NodeRef<'_> {
    NodeRef::at(database, index as i32).expect("a conversation's indices are from its own database")
}

/// Returns the text that is a node's line. A root's text is never shown, even if an export gives it one.
pub(super) fn shown_speech(node: NodeRef<'_>) -> Option<LocalizationRef<'_>> {
    node.speech().filter(|_| node.kind() != NodeKind::Root)
}
