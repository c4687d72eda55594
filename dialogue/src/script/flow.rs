//! What comes after what.

use super::entry::{Entry, Head};
use super::{Report, names::sentence};
use std::collections::BTreeMap;

const END: &str = "end";

/// Positions of entries are the ones in the script, and `None` for a step is the conversation's end.
#[derive(Default)]
pub(super) struct Flow {
    steps: Vec<Step>,
    links: Vec<Link>,
}

/// A statement, or several that are alternatives: a menu's choices, or the branches of an `if` or an `either`.
struct Step {
    members: Vec<usize>,
    next: Option<usize>,
    /// The entry that it is indented under, or the conversation.
    parent: usize,
}

#[derive(Clone, Copy, Default)]
struct Link {
    conversation: usize,
    step: Option<usize>,
    /// The first step under it.
    body: Option<usize>,
    /// For a label or a jump, the step with nodes that it comes to.
    landing: Option<Option<usize>>,
}

/// A run of steps with one indent.
struct Block {
    parent: usize,
    indent: Option<usize>,
    last: Option<usize>,
}

impl Flow {
    /// Gives each `if` that lacks one an `else`, so that the conversation goes on when no branch holds.
    pub fn link(entries: &mut Vec<Entry>, report: &mut Report) -> Self {
        let (mut flow, mut blocks) =
            (Self { links: vec![Link::default(); entries.len()], ..Self::default() }, Vec::new());
        for (at, entry) in entries.iter().enumerate().filter(|(_, it)| !it.head.is_declaration()) {
            if entry.head == Head::Conversation {
                (blocks, flow.links[at].conversation) = (vec![Block { parent: at, indent: None, last: None }], at);
            } else if blocks.first().is_some_and(|it| entries[it.parent].place.file == entry.place.file) {
                flow.place(at, entries, &mut blocks, report);
            } else if !entry.name.is_empty() || entry.head != Head::Line {
                report.advise(entry.place, "this is outside any conversation", "begin one with `=== NAME`");
                blocks = vec![Block { parent: at, indent: None, last: None }];
            }
        }
        for (at, step) in flow.steps.iter_mut().enumerate() {
            let last = step.members[step.members.len() - 1];
            if matches!(entries[last].head, Head::If | Head::ElseIf) {
                step.members.push(entries.len());
                entries.push(Entry { head: Head::Else, place: entries[step.members[0]].place, ..Entry::default() });
                flow.links.push(Link {
                    conversation: flow.links[last].conversation,
                    step: Some(at),
                    ..Link::default()
                });
            }
        }
        flow.land(entries, report);
        flow
    }

    /// The conversation that an entry is in.
    pub fn conversation(&self, entry: usize) -> usize {
        self.links[entry].conversation
    }

    /// The entries that can come right after one, in the order in which they are written.
    pub fn successors(&self, entry: usize) -> &[usize] {
        let step = self.links[entry].body.or_else(|| self.after(entry));
        let step = step.and_then(|step| self.links[self.steps[step].members[0]].landing.unwrap_or(Some(step)));
        step.map_or(&[], |step| &self.steps[step].members)
    }

    /// Finds what usually means a forgotten indent, or a branch that its writer has yet to fill in.
    pub fn doubt(&self, entries: &[Entry], report: &mut Report) {
        for step in &self.steps {
            let (at, first) = (step.members[0], &entries[step.members[0]]);
            if first.head == Head::Choice && step.members.len() == 1 {
                let help = "indent what follows a choice under it, and give one a condition with `| if`. For no choice, write `player: ...`";
                report.advise(first.place, "lone choice: it is taken with no menu", help);
            } else if first.head == Head::If && step.members.iter().all(|&it| self.links[it].body.is_none())
                || first.head == Head::Either && step.members.len() == 1
            {
                report.advise(
                    entries[at].place,
                    "idle branch: the conversation goes on alike either way",
                    "indent its lines under it",
                );
            }
        }
        for (at, entry) in entries.iter().enumerate().filter(|(_, it)| it.head == Head::Choice) {
            if self.links[at].body.or_else(|| self.after(at)).is_none() {
                report.advise(
                    entry.place,
                    "dead end: nothing follows this choice",
                    "if that is meant, put `-> end` under it",
                );
            }
        }
    }

    fn place(&mut self, at: usize, entries: &[Entry], blocks: &mut Vec<Block>, report: &mut Report) {
        let entry = &entries[at];
        while blocks.len() > 1 && blocks.last().is_some_and(|it| entry.indent <= entries[it.parent].indent) {
            blocks.pop();
        }
        self.links[at].conversation = blocks[0].parent;
        let Some(block) = blocks.last_mut() else { return };
        if *block.indent.get_or_insert(entry.indent) != entry.indent {
            let help = "only a choice, `if`, `else`, `either` and `or` have lines under them, all indented alike";
            report.advise(entry.place, "this line's indent matches no line above", help);
        }
        let before = block.last.and_then(|step| self.steps[step].members.last()).map(|&it| entries[it].head);
        let joins = match (before, entry.head) {
            (Some(Head::Choice), Head::Choice) | (Some(Head::Either | Head::Or), Head::Or) => true,
            (Some(Head::If | Head::ElseIf), Head::ElseIf | Head::Else) => true,
            (_, Head::ElseIf | Head::Else | Head::Or) => {
                let (this, needed) = if entry.head == Head::Or { ("or", "either") } else { ("else", "if") };
                report.add(entry.place, format!("this `{this}` follows no `{needed}` with the same indent"));
                false
            }
            _ => false,
        };
        match block.last.filter(|_| joins) {
            Some(step) => self.steps[step].members.push(at),
            None => {
                let new = Some(self.steps.len());
                self.steps.push(Step { members: vec![at], next: None, parent: block.parent });
                match std::mem::replace(&mut block.last, new) {
                    Some(last) => self.steps[last].next = new,
                    None => self.links[block.parent].body = new,
                }
            }
        }
        self.links[at].step = block.last;
        if entry.head.has_body() {
            blocks.push(Block { parent: at, indent: None, last: None });
        }
    }

    /// The step that follows an entry and all that is under it.
    fn after(&self, mut entry: usize) -> Option<usize> {
        loop {
            let step = &self.steps[self.links[entry].step?];
            if step.next.is_some() {
                return step.next;
            }
            entry = step.parent;
        }
    }

    /// Follows each label and jump to where it comes out.
    fn land(&mut self, entries: &[Entry], report: &mut Report) {
        let placed = |head| entries.iter().enumerate().filter(move |(_, it)| it.head == head && !it.name.is_empty());
        let mut labels = BTreeMap::new();
        for (at, label) in placed(Head::Label) {
            if label.name == END || labels.insert((self.conversation(at), label.name.as_str()), at).is_some() {
                report.add(label.place, format!("the label `{}` is taken", label.name));
            }
        }
        for (start, _) in placed(Head::Label).chain(placed(Head::Jump)) {
            let (mut way, mut at) = (Vec::new(), start);
            let landing = loop {
                let (entry, conversation) = (&entries[at], self.conversation(at));
                if let Some(landing) = self.links[at].landing {
                    if way.contains(&at) {
                        report.add(entry.place, "this jumps round in a circle, with no line on the way");
                    }
                    break landing;
                }
                self.links[at].landing = Some(None);
                way.push(at);
                let step = match (entry.head, labels.get(&(conversation, entry.name.as_str()))) {
                    (Head::Label, _) => self.after(at),
                    (_, Some(&label)) => self.links[label].step,
                    _ if entry.name == END => None,
                    _ => {
                        let known =
                            labels.range((conversation, "")..(conversation + 1, "")).map(|((_, name), _)| *name);
                        let help = sentence(report.suggest(&entry.name, known.chain([END])));
                        report.advise(
                            entry.place,
                            format!("unknown label `{}`", entry.name),
                            help + " A jump stays within its conversation",
                        );
                        None
                    }
                };
                match step.map(|step| self.steps[step].members[0]) {
                    Some(first) if !entries[first].head.is_node() => at = first,
                    _ => break step,
                }
            };
            way.into_iter().for_each(|at| self.links[at].landing = Some(landing));
        }
    }
}
