//! The answer to why an NPC doesn't do something.

use greenroom_world::internal::text::printable;
use greenroom_world::{Name, UnknownName};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt;

/// How many alternatives an answer lists at most.
const MAX_LISTED: usize = 6;

/// Why an NPC doesn't do something. It displays as a few lines that are safe to print in a terminal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WhyNot {
    /// The NPC that was asked about.
    pub npc: Name,
    /// The frame at whose end it was asked about.
    pub frame: u64,
    /// What was asked.
    pub question: String,
    /// The ways in which the NPC could do it, with those that are nearest to running first. There is at least one, unless the
    /// question was empty.
    pub alternatives: Vec<Alternative>,
}

/// One thing that an NPC could do, and what keeps it from that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alternative {
    /// The named trees, utility actions, states, goals, tactics and purposes that lead to it, and last of all its own node.
    pub path: Vec<Name>,
    /// Whom or what it would be done to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Name>,
    /// Whether the NPC is doing it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_running: bool,
    /// What stops it, in the order in which the NPC comes to each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blockers: Vec<Blocker>,
}

/// One thing that stops an [`Alternative`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Blocker {
    /// What sort of thing it is.
    pub kind: BlockerKind,
    /// The thing in words, with its values.
    pub text: String,
}

/// What sort of thing a [`Blocker`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BlockerKind {
    /// A condition doesn't hold.
    Condition,
    /// A score is 0, or is lower than a rival's.
    Score,
    /// Something stronger controls the NPC.
    Control,
    /// Another node, state or step has its turn, or was drawn.
    Order,
    /// A cooldown hasn't run out.
    Cooldown,
    /// Others have every slot, or too much of a count.
    Slot,
    /// There is no way there.
    Path,
    /// The NPC can't see it, or has no line to it.
    Sight,
    /// There is nothing to do it to, or the NPC doesn't take the target for one.
    Target,
    /// It has just failed, or no plan leads to it.
    Failure,
    /// The content doesn't give it to this NPC.
    Content,
    /// Anything else, as from a later version.
    #[serde(other)]
    Other,
}

impl Blocker {
    /// Makes a blocker. Its text should be a clause that can follow "because".
    pub fn new(kind: BlockerKind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into() }
    }
}

impl Alternative {
    #[doc(hidden)]
    pub fn new(path: Vec<Name>, target: Option<Name>, blockers: Vec<Blocker>) -> Self {
        Self { path, target, is_running: false, blockers }
    }

    /// The names that it can be asked about by: those of its path, its action and that action's arguments, and its target.
    fn names(&self) -> impl Iterator<Item = &str> {
        let node = self.path.last().map_or("", Name::as_str);
        let has_arguments = node.contains('=') || node.starts_with("wait ");
        let action = node.split(' ').take(usize::from(has_arguments));
        let arguments = node.split(' ').filter_map(|word| Some(word.split_once('=')?.1));
        self.path.iter().chain(&self.target).map(Name::as_str).chain(action).chain(arguments)
    }

    fn has_name(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    /// Its path and its target, such as `guard › chase › move_to (thief)`.
    pub fn label(&self) -> String {
        let path: Vec<&str> = self.path.iter().map(Name::as_str).collect();
        format!("{}{}", path.join(" › "), self.target.as_ref().map_or(String::new(), |target| format!(" ({target})")))
    }
}

impl WhyNot {
    /// Picks those of `all` the NPC's alternatives that a question means. The question is one name, or several that all have to
    /// fit, with spaces, `/` or `›` between them. An empty one means every alternative.
    ///
    /// # Errors
    /// When none has such a name.
    #[doc(hidden)]
    pub fn answer(npc: Name, frame: u64, question: &str, all: Vec<Alternative>) -> Result<Self, UnknownName> {
        let question = question.trim();
        let terms: Vec<&str> = if question.is_empty() || all.iter().any(|it| it.has_name(question)) {
            question.split_terminator('\n').collect()
        } else if question.contains('›') {
            question.split('›').map(str::trim).collect()
        } else {
            question.split([' ', '/']).filter(|term| !term.is_empty()).collect()
        };
        let fits = |it: &&Alternative| terms.iter().all(|term| it.has_name(term));
        let mut alternatives: Vec<Alternative> = all.iter().filter(fits).cloned().collect();
        if !question.is_empty() {
            if alternatives.is_empty() {
                let unknown = terms.iter().find(|term| !all.iter().any(|it| it.has_name(term))).unwrap_or(&question);
                let known: BTreeSet<&str> = all.iter().flat_map(Alternative::names).collect();
                return Err(UnknownName::new("thing to do", unknown, known));
            }
            keep_nearest(&mut alternatives, question);
        }
        Ok(Self { npc, frame, question: question.to_owned(), alternatives })
    }

    /// The first thing that stops the alternative that is nearest to running. `None` if nothing does.
    pub fn first(&self) -> Option<&Blocker> {
        self.alternatives.first()?.blockers.first()
    }
}

/// Sorts the alternatives by how near they are to running, and leaves out those that would only repeat another's answer.
fn keep_nearest(alternatives: &mut Vec<Alternative>, question: &str) {
    // The later steps of a branch wait for its first, which is the one to explain.
    let branch = |it: &Alternative| {
        let at = it.path.iter().position(|name| *name == question).filter(|at| at + 1 < it.path.len());
        at.map(|at| it.path[..=at].to_vec())
    };
    let is_noticing = |it: &Alternative| it.path.len() == 1 && it.target.as_deref() == Some(question);
    alternatives.sort_by_key(|it| (!is_noticing(it)).then_some((!it.is_running, it.blockers.len())));
    let mut kept: Vec<Alternative> = Vec::new();
    for alternative in alternatives.drain(..) {
        let is_covered_by = |other: &Alternative| {
            let is_same_branch = branch(other).is_some() && branch(other) == branch(&alternative);
            let only_waits =
                alternative.blockers.iter().all(|it| it.kind == BlockerKind::Order || other.blockers.contains(it));
            let has_same_first =
                other.blockers.first() == alternative.blockers.first() && other.target == alternative.target;
            *other == alternative || (is_same_branch && (other.is_running || only_waits || has_same_first))
        };
        if kept.len() < MAX_LISTED && !kept.iter().any(is_covered_by) {
            kept.push(alternative);
        }
    }
    *alternatives = kept;
}

impl fmt::Display for WhyNot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { npc, frame, question, alternatives } = self;
        let mut lines = vec![match question.as_str() {
            "" => format!("What {npc} could do at frame {frame}:"),
            _ => format!("Why not `{question}`, for {npc} at frame {frame}:"),
        }];
        for alternative in alternatives {
            lines.push(format!("  {}", alternative.label()));
            match &alternative.blockers[..] {
                _ if alternative.is_running => lines.push("      it does".to_owned()),
                [] => lines.push("      nothing stops it now".to_owned()),
                [first, rest @ ..] => {
                    lines.push(format!("      because {}", first.text));
                    let rest = rest.iter().filter(|_| !question.is_empty());
                    lines.extend(rest.map(|blocker| format!("      and {}", blocker.text)));
                }
            }
        }
        let lines: Vec<_> = lines.iter().map(|line| printable(line)).collect();
        f.write_str(&lines.join("\n"))
    }
}
