//! The control flow of conversations: which entries can come after which, from their indentation, labels and jumps.

use super::entry::{Entry, EntryKind};
use super::report::Report;
use std::collections::BTreeMap;

/// The label that every conversation has at its end.
const END: &str = "end";

/// The statements of all conversations, grouped into steps and linked.
///
/// Entries and steps are named by their indices. Where a step is optional, `None` is the end of the conversation.
pub(crate) struct Flow {
    steps: Vec<Step>,
    /// There is one link for each entry.
    links: Vec<Link>,
}

/// A statement, or several that are alternatives: a menu's choices, or the branches of an `if` or an `either`.
struct Step {
    /// The entries of the statement or the alternatives. There is at least one.
    members: Vec<usize>,
    /// The next step under the same parent.
    next: Option<usize>,
    /// The entry that the step is indented under, or else the conversation's.
    parent: usize,
}

/// Where one entry stands in the flow.
#[derive(Clone, Copy, Default)]
struct Link {
    /// The entry of the conversation that this entry is in.
    conversation: usize,
    /// The step that the entry is a member of.
    step: Option<usize>,
    /// The first step that is indented under the entry.
    body: Option<usize>,
    /// Where a label or a jump leads in the end, once that is resolved.
    destination: Option<Destination>,
}

/// Where a chain of labels and jumps comes out: at a step that has nodes, or with `None` at the conversation's end.
#[derive(Clone, Copy)]
struct Destination(Option<usize>);

/// The steps with one indent under one parent, while they are being linked.
struct Block {
    parent: usize,
    /// The indent of the block's first line, which the others must have too.
    indent: Option<usize>,
    last_step: Option<usize>,
}

/// The entry of each label, by its conversation's entry and its name.
type Labels<'a> = BTreeMap<(usize, &'a str), usize>;

impl Block {
    fn under(parent: usize) -> Self {
        Self { parent, indent: None, last_step: None }
    }
}

impl Flow {
    /// Links the entries. This adds an entry for each `else` that is only implied.
    pub(super) fn link(entries: &mut Vec<Entry>, report: &mut Report) -> Self {
        let mut flow = Self { steps: Vec::new(), links: vec![Link::default(); entries.len()] };
        // These are the blocks that are still open, with the conversation's own first.
        let mut blocks = Vec::new();
        for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.kind.is_declaration()) {
            let is_in_this_file = |block: &Block| entries[block.parent].place.file == entry.place.file;
            let failed_to_parse = entry.kind == EntryKind::Line && entry.name.is_empty();
            if entry.kind == EntryKind::Conversation {
                blocks = vec![Block::under(index)];
                flow.links[index].conversation = index;
            } else if blocks.first().is_some_and(is_in_this_file) {
                flow.add_statement(index, entries, &mut blocks, report);
            } else if !failed_to_parse {
                report.add_with_help(entry.place, "this is outside any conversation", "begin one with `=== NAME`");
                // The lines after this one are linked under it, so that the mistake is reported only once.
                blocks = vec![Block::under(index)];
            }
        }
        flow.add_implied_else_branches(entries);
        flow.resolve_jumps(entries, report);
        flow
    }

    /// Returns the entry of the conversation that an entry is in.
    pub fn conversation(&self, entry: usize) -> usize {
        self.links[entry].conversation
    }

    /// Returns the entries that can come right after one, in the order in which they are written.
    pub fn successors(&self, entry: usize) -> &[usize] {
        let Some(step) = self.next_step(entry) else { return &[] };
        let first = self.steps[step].members[0];
        match self.links[first].destination {
            None => &self.steps[step].members,
            Some(Destination(Some(destination))) => &self.steps[destination].members,
            Some(Destination(None)) => &[],
        }
    }

    /// Reports what usually means a forgotten indent, or a branch that its writer has yet to fill in.
    pub(super) fn lint(&self, entries: &[Entry], report: &mut Report) {
        for step in &self.steps {
            let first = &entries[step.members[0]];
            let is_alone = step.members.len() == 1;
            let is_idle_branch = match first.kind {
                EntryKind::If => step.members.iter().all(|&member| self.links[member].body.is_none()),
                EntryKind::Either => is_alone,
                _ => false,
            };
            if first.kind == EntryKind::Choice && is_alone {
                let help = "indent what follows a choice under it, and give one a condition with `| if`. \
                    For no choice, write `player: ...`";
                report.add_with_help(first.place, "lone choice: it is taken with no menu", help);
            } else if is_idle_branch {
                let message = "idle branch: the conversation goes on alike either way";
                report.add_with_help(first.place, message, "indent its lines under it");
            }
        }
        for (index, entry) in entries.iter().enumerate() {
            if entry.kind == EntryKind::Choice && self.next_step(index).is_none() {
                let help = "if that is meant, put `-> end` under it";
                report.add_with_help(entry.place, "dead end: nothing follows this choice", help);
            }
        }
    }

    /// Adds an entry to the block that its indent puts it in, as a new step or as an alternative in the last one.
    fn add_statement(&mut self, index: usize, entries: &[Entry], blocks: &mut Vec<Block>, report: &mut Report) {
        let entry = &entries[index];
        while blocks.len() > 1 && blocks.last().is_some_and(|block| entry.indent <= entries[block.parent].indent) {
            blocks.pop();
        }
        self.links[index].conversation = blocks[0].parent;
        let Some(block) = blocks.last_mut() else { return };
        if *block.indent.get_or_insert(entry.indent) != entry.indent {
            let help = "only a choice, `if`, `else`, `either` and `or` have lines under them, all indented alike";
            report.add_with_help(entry.place, "this line's indent matches no line above", help);
        }

        let previous = block.last_step.and_then(|step| self.steps[step].members.last());
        let joins_last_step = is_alternative(previous.map(|&previous| entries[previous].kind), entry, report);
        match block.last_step {
            Some(step) if joins_last_step => self.steps[step].members.push(index),
            last_step => {
                let new_step = Some(self.steps.len());
                self.steps.push(Step { members: vec![index], next: None, parent: block.parent });
                match last_step {
                    Some(last_step) => self.steps[last_step].next = new_step,
                    None => self.links[block.parent].body = new_step,
                }
                block.last_step = new_step;
            }
        }
        self.links[index].step = block.last_step;
        if entry.kind.has_body() {
            blocks.push(Block::under(index));
        }
    }

    /// Gives an `else` to each `if` that lacks one, so that the conversation goes on when no branch holds.
    fn add_implied_else_branches(&mut self, entries: &mut Vec<Entry>) {
        for (step_index, step) in self.steps.iter_mut().enumerate() {
            let last = step.members[step.members.len() - 1];
            if matches!(entries[last].kind, EntryKind::If | EntryKind::ElseIf) {
                let place = entries[step.members[0]].place;
                let conversation = self.links[last].conversation;
                step.members.push(entries.len());
                entries.push(Entry { kind: EntryKind::Else, place, ..Entry::default() });
                self.links.push(Link { conversation, step: Some(step_index), ..Link::default() });
            }
        }
    }

    /// Returns the step that runs after an entry: the first one under it, or else the one after it.
    fn next_step(&self, entry: usize) -> Option<usize> {
        self.links[entry].body.or_else(|| self.step_after(entry))
    }

    /// Returns the step that follows an entry and all that is indented under it.
    fn step_after(&self, mut entry: usize) -> Option<usize> {
        loop {
            let step = &self.steps[self.links[entry].step?];
            if step.next.is_some() {
                return step.next;
            }
            entry = step.parent;
        }
    }

    /// Finds the destination of every label and jump. These become no nodes, so edges must lead past them.
    fn resolve_jumps(&mut self, entries: &[Entry], report: &mut Report) {
        let named =
            |kind| entries.iter().enumerate().filter(move |(_, entry)| entry.kind == kind && !entry.name.is_empty());
        let mut labels = Labels::new();
        for (index, label) in named(EntryKind::Label) {
            if label.name == END || labels.insert((self.conversation(index), &label.name), index).is_some() {
                report.add(label.place, format!("the label `{}` is taken", label.name));
            }
        }
        for (start, _) in named(EntryKind::Label).chain(named(EntryKind::Jump)) {
            self.resolve_chain(start, entries, &labels, report);
        }
    }

    /// Follows labels and jumps from `start`, and gives each one on the way the destination at which they come out.
    fn resolve_chain(&mut self, start: usize, entries: &[Entry], labels: &Labels, report: &mut Report) {
        let mut chain = Vec::new();
        let mut current = start;
        let destination = loop {
            if let Some(destination) = self.links[current].destination {
                if chain.contains(&current) {
                    report.add(entries[current].place, "this jumps round in a circle, with no line on the way");
                }
                break destination;
            }
            // A provisional destination marks the entry as visited, which ends a circle.
            self.links[current].destination = Some(Destination(None));
            chain.push(current);
            let step = match entries[current].kind {
                EntryKind::Label => self.step_after(current),
                _ => self.jump_target(current, entries, labels, report),
            };
            match step.map(|step| self.steps[step].members[0]) {
                Some(first) if !entries[first].kind.is_node() => current = first,
                _ => break Destination(step),
            }
        };
        for entry in chain {
            self.links[entry].destination = Some(destination);
        }
    }

    /// Returns the step of the label that a jump names. An unknown label is reported, and counts as the end.
    fn jump_target(&self, jump: usize, entries: &[Entry], labels: &Labels, report: &mut Report) -> Option<usize> {
        let Entry { name, place, .. } = &entries[jump];
        let conversation = self.conversation(jump);
        if let Some(&label) = labels.get(&(conversation, name.as_str())) {
            return self.links[label].step;
        }
        if name != END {
            let known = labels.range((conversation, "")..(conversation + 1, "")).map(|((_, name), _)| *name);
            let help = report.suggest(name, known.chain([END])) + " A jump stays within its conversation";
            let place = report.files.place_of_name(*place, name);
            report.add_with_help(place, format!("unknown label `{name}`"), help);
        }
        None
    }
}

/// Whether `entry` is an alternative to the `previous` entry of its block. An `else` or an `or` that isn't is reported.
fn is_alternative(previous: Option<EntryKind>, entry: &Entry, report: &mut Report) -> bool {
    use EntryKind::{Choice, Either, Else, ElseIf, If, Or};
    match (previous, entry.kind) {
        (Some(Choice), Choice) | (Some(Either | Or), Or) | (Some(If | ElseIf), ElseIf | Else) => return true,
        (_, ElseIf | Else) => report.add(entry.place, "this `else` follows no `if` with the same indent"),
        (_, Or) => report.add(entry.place, "this `or` follows no `either` with the same indent"),
        _ => {}
    }
    false
}
