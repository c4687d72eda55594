//! The state machine.

use super::choices::{Offers, Words};
use super::{Act, trail::Trail};
use crate::{Choices, ConversationId, Database, Error, Game, NodeKind, NodeRef, Program, Result};
use serde::{Deserialize, Serialize};
use std::mem;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// One run through a conversation. It is a plain value: [`poll`](Self::poll) it, and drop it to stop.
#[derive(Clone, Debug)]
pub struct Conversation {
    pub(super) database: Database,
    /// A position in the database.
    pub(super) node: usize,
    pub(super) phase: Phase<usize>,
    pub(super) speech: Words,
    pub(super) offers: Offers,
    pub(super) rng: u64,
    pub(super) trail: Trail,
    pub(super) cue: Cue,
}

/// What comes next at a node. `N` names a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase<N> {
    /// Its line is to be resolved.
    Arriving,
    /// Its action is to start.
    Starting,
    Speaking,
    /// The ways on are to be weighed.
    Leaving,
    Choosing,
    Picked(Option<N>),
    Ended,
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
    /// Nothing: it is over.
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

impl Conversation {
    /// Goes on as far as it can, and says what it is waiting for. Polling again before that has come changes nothing.
    ///
    /// With a program for another locale or a newer export, it changes over to that. The line and the choices are worded
    /// again under the same cue, and none of the game's code is called for it.
    ///
    /// # Errors
    /// When it passes the step limit, the game picks a choice that isn't there, its node is gone from a newer export, or
    /// it comes to an async action. It has then ended.
    pub fn poll<G: Game>(&mut self, program: &Program<G>, game: &mut G) -> Result<Wait> {
        self.run(program, game).inspect_err(|_| self.phase = Phase::Ended)
    }

    /// Ends a line. Returns `false`, and does nothing, when `cue` isn't for the line that is being shown.
    pub fn advance(&mut self, cue: Cue) -> bool {
        let is_due = (self.phase, self.cue) == (Phase::Speaking, cue);
        if is_due {
            self.phase = Phase::Leaving;
        }
        is_due
    }

    /// Answers a menu. Returns `false`, and does nothing, when `cue` isn't for the menu that is open.
    ///
    /// # Errors
    /// When there is no such choice. The menu stays open.
    pub fn choose(&mut self, cue: Cue, index: usize) -> Result<bool> {
        if (self.phase, self.cue) != (Phase::Choosing, cue) {
            return Ok(false);
        }
        self.pick(index)?;
        self.trail = Trail::new(0);
        Ok(true)
    }

    /// The node that it is at. During a menu, that is the one before the choices.
    pub fn node(&self) -> NodeRef<'_> {
        node_at(&self.database, self.node)
    }

    /// That node's line, resolved.
    pub fn line(&self) -> &str {
        self.speech.get(&self.database)
    }

    /// The choices of the menu that is open.
    pub fn choices(&self) -> Choices<'_> {
        let offers = if self.phase == Phase::Choosing { self.offers.as_slice() } else { &[] };
        Choices { database: &self.database, offers }
    }

    fn run<G: Game>(&mut self, program: &Program<G>, game: &mut G) -> Result<Wait> {
        self.follow(program.database())?;
        loop {
            match self.phase {
                Phase::Arriving => self.arrive(program, game)?,
                Phase::Starting => {
                    let node = self.start_body(program);
                    for action in program.actions(node) {
                        let Act::Now(act) = action else {
                            return Err(node.problem(None, "its action is async, which takes a `Runner`").into());
                        };
                        act(game, node);
                    }
                }
                Phase::Speaking => return Ok(Wait::Line(self.cue)),
                Phase::Leaving if game.is_acting() => return Ok(Wait::Action),
                Phase::Leaving => self.weigh(program, game)?,
                Phase::Choosing => return Ok(Wait::Menu(self.cue)),
                Phase::Picked(_) => self.move_on(),
                Phase::Ended => return Ok(Wait::Ended),
            }
        }
    }

    /// One that is at no node, and so must be started or restored before anything else.
    pub(crate) fn idle(database: &Database) -> Self {
        let (speech, offers) = (Words::default(), Offers::new());
        let (trail, cue) = (Trail::new(0), Cue::fresh());
        Self { database: database.clone(), node: 0, phase: Phase::Ended, speech, offers, rng: 0, trail, cue }
    }

    /// Moves its buffers into one that has ended.
    pub(crate) fn take(&mut self) -> Self {
        let (speech, offers) = (mem::take(&mut self.speech), self.offers.take());
        Self { database: self.database.clone(), phase: Phase::Ended, speech, offers, trail: Trail::new(0), ..*self }
    }

    /// Keeps only its buffers.
    pub(crate) fn started(self, database: &Database, id: ConversationId, seed: u64) -> Result<Self> {
        let conversation = database.conversation(id).ok_or_else(|| {
            Error::unknown("conversation", &id.to_string(), database.conversations().map(|it| it.id().to_string()))
        })?;
        let root =
            conversation.root().ok_or_else(|| Error::Invalid(format!("`{}` has no root node", conversation.name())))?;
        let (node, phase, trail) = (root.index(), Phase::Arriving, Trail::new(0));
        Ok(Self { database: database.clone(), node, phase, rng: seed, trail, ..self })
    }

    pub(crate) fn state(&self) -> (Phase<usize>, Cue) {
        (self.phase, self.cue)
    }

    pub(crate) fn arrive<G: Game>(&mut self, program: &Program<G>, game: &mut G) -> Result<()> {
        let node = node_at(program.database(), self.node);
        self.trail.enter(node, program.settings().step_limit, program.database())?;
        let speech = node.speech().filter(|_| node.kind() != NodeKind::Root);
        self.speech.ask(program.database(), speech, |text, params| game.speech_params(node, text, params));
        self.phase = Phase::Starting;
        Ok(())
    }

    /// Returns the node, whose actions the caller must now start.
    pub(crate) fn start_body<'a, G>(&mut self, program: &'a Program<G>) -> NodeRef<'a> {
        let node = node_at(program.database(), self.node);
        (self.phase, self.cue) =
            (if node.kind() == NodeKind::Dialogue { Phase::Speaking } else { Phase::Leaving }, Cue::fresh());
        node
    }

    /// Collects the ways on, and opens a menu or picks one.
    pub(crate) fn weigh<G: Game>(&mut self, program: &Program<G>, game: &mut G) -> Result<()> {
        let (node, mut first, mut is_one_actor) = (node_at(program.database(), self.node), None, true);
        self.offers.clear();
        for edge in node.outgoing() {
            let target = edge.target();
            if program.admits(game, target) {
                is_one_actor &= first.get_or_insert(target).actor_index() == target.actor_index();
                let label = self.offers.push(target, edge.priority());
                label
                    .ask(program.database(), target.label(), |text, params| game.decision_params(target, text, params));
            }
        }
        let is_menu = match (first, self.offers.as_slice().len()) {
            (None, _) => {
                self.phase = Phase::Picked(None);
                return Ok(());
            }
            _ if node.is_prevent_response() => false,
            (Some(only), 1) => !program.settings().prevent_single_node_choices && only.label().is_some(),
            _ => is_one_actor,
        };
        if is_menu {
            (self.phase, self.cue) = (Phase::Choosing, Cue::fresh());
            return Ok(());
        }
        self.offers.keep_highest();
        let picked = game.auto_decision(Choices { database: program.database(), offers: self.offers.as_slice() });
        let index = picked.unwrap_or_else(|| self.draw(self.offers.as_slice().len()));
        self.pick(index)
    }

    pub(crate) fn move_on(&mut self) {
        (self.node, self.phase) = match self.phase {
            Phase::Picked(Some(next)) => (next, Phase::Arriving),
            _ => (self.node, Phase::Ended),
        };
    }

    fn pick(&mut self, index: usize) -> Result<()> {
        let offers = self.offers.as_slice();
        let out_of_range =
            || Error::Invalid(format!("choice {index} was picked, and they run from 0 to {}", offers.len() - 1));
        self.phase = Phase::Picked(Some(offers.get(index).ok_or_else(out_of_range)?.node));
        Ok(())
    }

    /// A lone candidate takes no draw, so that adding a line doesn't change what chance picks after it.
    fn draw(&mut self, count: usize) -> usize {
        if count > 1 {
            self.rng = xxh3_64_with_seed(b"draw", self.rng);
        }
        ((u128::from(self.rng) * count as u128) >> 64) as usize
    }
}

pub(super) fn node_at(database: &Database, index: usize) -> NodeRef<'_> {
    NodeRef::at(database, index as i32).expect("a conversation's positions are from its own database")
}
