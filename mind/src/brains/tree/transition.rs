//! Says in the trace why a tree has gone on to another node.
//!
//! A walk down the tree leaves notes of what it tested and of what ended, but only while the trace is on. No decision reads them.

use super::flat::{NodeKind, Tree};
use crate::base::TraceId;
use crate::eval::{Evidence, Situation};
use crate::protocol::Status;
use crate::protocol::trace::{Detail, Interruption, TraceNotes};
use crate::state::Scope;
use crate::task::BrainContext;
use greenroom_world::Name;

/// How many of the branches that were passed over a record lists. They are the nearest to the one that was taken.
const MAX_PASSED_OVER: usize = 3;
/// A node that ended longer ago than this didn't lead to a transition. A loop leaves a frame's gap. Seconds.
const ENDING_TIME: f64 = 0.25;

/// What one run of a tree keeps in order to explain itself.
#[derive(Clone, Default)]
pub(super) struct TreeNotes {
    /// The nodes that the walk has gone down through, each with whether it is entered afresh.
    path: Vec<(usize, bool)>,
    /// What the walk has tested since the last transition.
    tests: Vec<Test>,
    /// The last result of each node that has been tested.
    results: Vec<Option<bool>>,
    ending: Option<Ending>,
    /// For the nodes that have been entered, the record that says why.
    entries: Vec<(usize, Option<TraceId>)>,
}

/// A condition, a cooldown, or whether a leaf can start.
#[derive(Clone, Copy)]
struct Test {
    node: usize,
    has_passed: bool,
    before: Option<bool>,
}

/// A leaf, a wait or a time-out that has ended.
#[derive(Clone, Copy)]
struct Ending {
    node: usize,
    status: Status,
    time: f64,
    /// The record of the end of the action that has made it fail.
    record: Option<TraceId>,
}

impl Test {
    fn has_changed(&self) -> bool {
        self.before == Some(!self.has_passed)
    }
}

impl TreeNotes {
    #[cold]
    pub fn begin_walk(&mut self, tree: &Tree) {
        self.path.clear();
        self.tests.clear();
        self.results.resize(tree.nodes.len(), None);
    }

    /// Notes that the walk goes into a node that has children.
    #[cold]
    pub fn descend(&mut self, tree: &Tree, node: usize, is_fresh: bool) {
        self.path.retain(|&(outer, _)| tree.is_inside(node, outer));
        self.path.push((node, is_fresh));
    }

    #[cold]
    pub fn note_test(&mut self, node: usize, has_passed: bool) {
        let before = self.results[node].replace(has_passed);
        self.tests.push(Test { node, has_passed, before });
    }

    #[cold]
    pub fn note_end(&mut self, node: usize, status: Status, npc: &BrainContext) {
        let has_just_failed =
            |notes: &&TraceNotes| notes.last_failure().is_some_and(|failure| failure.time == npc.time());
        let record = npc.turn.me.notes.as_deref().filter(has_just_failed).and_then(|notes| notes.last_end);
        self.ending = Some(Ending { node, status, time: npc.time(), record });
    }

    /// Traces that the tree goes on to a leaf or a wait.
    #[cold]
    pub fn trace_transition(&mut self, tree: &Tree, node: usize, scope: &Scope, npc: &mut BrainContext) -> TraceId {
        self.descend(tree, node, true);
        let first_fresh = self.path.iter().position(|(_, is_fresh)| *is_fresh).unwrap_or(0);
        let parent = first_fresh.checked_sub(1).map(|at| self.path[at].0);
        let ending = self.ending.take().filter(|ending| npc.time() - ending.time <= ENDING_TIME);
        let tests = self.relevant_tests(tree, parent, self.path[first_fresh].0);
        let situation = npc.situation_in(scope);

        let mut reasons: Vec<String> = ending.iter().map(|ending| describe_ending(tree, ending)).collect();
        reasons.extend(tests.iter().map(|test| describe_test(tree, test, &situation)));
        let draws = self.path[first_fresh..].windows(2).filter_map(|pair| tree.chance(pair[0].0, pair[1].0));
        reasons.extend(draws.map(|chance| format!("it was drawn with a chance of {:.0}%", chance * 100.0)));

        let entry = self.entries.iter().find(|(node, _)| Some(*node) == parent);
        let enclosing = entry.map_or(scope.cause, |(_, cause)| *cause);
        let [changed, guards] = [true, false].map(|has_changed| {
            let mut evidence = Evidence::default();
            for test in tests.iter().filter(|test| if has_changed { test.has_changed() } else { test.has_passed }) {
                if let Some(condition) = tree.condition_at(test.node) {
                    evidence.add(&condition.expression, &situation);
                }
            }
            evidence
        });
        // A retry has the same cause as the try before it, or the chain of a hopeless one would have no end.
        let is_retry = parent.is_some_and(|parent| matches!(tree.nodes[parent].kind, NodeKind::Loop { .. }));
        let failure = ending.filter(|it| it.status == Status::Failed && !is_retry).and_then(|it| it.record);
        let cause =
            changed.of_change().or(guards.percept()).or(failure).or(guards.or_enclosing(enclosing, scope, &situation));

        let trees =
            self.path[first_fresh..].iter().flat_map(|(node, _)| tree.names_at(*node)).map(Name::from).collect();
        let record = npc.turn.trace(cause, None, |names| Detail::TreeTransition {
            npc: names.me(),
            node: tree.caption(node),
            trees,
            reasons,
        });
        self.note_entries(tree, first_fresh, if parent.is_some() { Some(record) } else { enclosing }, record);
        record
    }

    /// The tests that have just changed, then those that guard the way that was taken, and then some that ruled out another.
    fn relevant_tests(&self, tree: &Tree, parent: Option<usize>, entered: usize) -> Vec<Test> {
        let is_guard = |test: &Test| {
            let is_on_path = |&(outer, _): &(usize, bool)| {
                matches!(tree.nodes[outer].kind, NodeKind::Sequence { .. })
                    && tree.children(outer).any(|child| {
                        tree.nodes[child].is_pure && (child == test.node || tree.is_inside(test.node, child))
                    })
            };
            let is_new = test.before.is_none() || tree.is_inside(test.node, entered);
            tree.condition_at(test.node).is_some() && is_new && self.path.iter().any(is_on_path)
        };
        let (mut tests, rest): (Vec<Test>, Vec<Test>) = self.tests.iter().partition(|test| test.has_changed());
        let (guards, mut passed_over): (Vec<Test>, Vec<Test>) = rest.into_iter().partition(is_guard);
        passed_over.retain(|test| !test.has_passed && parent.is_none_or(|parent| tree.is_inside(test.node, parent)));
        tests.extend(guards);
        tests.extend(&passed_over[passed_over.len().saturating_sub(MAX_PASSED_OVER)..]);
        tests
    }

    /// Notes why each fresh node of the path was entered. From the first that a test or a draw has let in, that is the `record`.
    fn note_entries(&mut self, tree: &Tree, first_fresh: usize, mut cause: Option<TraceId>, record: TraceId) {
        let entered = self.path[first_fresh].0;
        self.entries.retain(|(node, _)| *node != entered && !tree.is_inside(*node, entered));
        for (node, is_fresh) in &mut self.path[first_fresh..] {
            *is_fresh = false;
            let kind = tree.nodes[*node].kind;
            let is_guarded = matches!(kind, NodeKind::Sequence { .. })
                && tree.nodes.get(*node + 1).is_some_and(|first| first.is_pure);
            cause = if is_guarded { Some(record) } else { cause };
            self.entries.push((*node, cause));
            cause = if matches!(kind, NodeKind::Random | NodeKind::Selector { .. }) { Some(record) } else { cause };
        }
        self.tests.clear();
    }
}

/// Notes that a running branch is stopped for the node that is `entered`.
#[cold]
pub(super) fn note_interruption(tree: &Tree, branch: usize, entered: usize, npc: &mut BrainContext) {
    let interruption = Interruption { branch, label: tree.label(branch), by: tree.caption(entered), time: npc.time() };
    if let Some(notes) = npc.turn.notes() {
        notes.interruption = Some(interruption);
    }
}

fn describe_ending(tree: &Tree, ending: &Ending) -> String {
    let caption = tree.caption(ending.node);
    match (tree.nodes[ending.node].kind, ending.status) {
        (NodeKind::Wait(_), _) => format!("`{caption}` is over"),
        (NodeKind::Timeout(_), _) => format!("`{caption}` has run out"),
        (_, Status::Succeeded) => format!("`{caption}` has succeeded"),
        _ => format!("`{caption}` has failed"),
    }
}

fn describe_test(tree: &Tree, test: &Test, situation: &Situation) -> String {
    if let Some(condition) = tree.condition_at(test.node) {
        let verdict = match (test.has_passed, test.has_changed()) {
            (true, true) => "now holds",
            (true, false) => "holds",
            (false, true) => "no longer holds",
            (false, false) => "doesn't hold",
        };
        return condition.describe_as(verdict, situation);
    }
    let label = tree.label(test.node);
    match (tree.nodes[test.node].kind, test.has_passed) {
        (NodeKind::Leaf(_), true) => format!("`{label}` can start now"),
        (NodeKind::Leaf(leaf), false) => match tree.leaves[usize::from(leaf)].why_not(situation) {
            Some(blocker) => format!("`{label}` can't start, as {}", blocker.text),
            None => format!("`{label}` can't start"),
        },
        (_, true) => format!("`{label}` has cooled down"),
        (_, false) => format!("`{label}` is cooling down"),
    }
}
