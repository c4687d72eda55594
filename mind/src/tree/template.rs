use super::outline::Caption;
use crate::{Situation, Status, action::Plan, score::Condition};
use greenroom_world::FactKey;
use std::ops::Range;

/// Nodes in depth-first order, so a node's first child follows it, and each child ends where the next begins.
pub(crate) struct Tree {
    pub(super) nodes: Vec<Flat>,
    pub(super) conditions: Vec<Condition>,
    pub(super) leaves: Vec<Plan>,
    /// For each node. They are kept apart, because no tick reads them.
    pub(super) captions: Vec<Caption>,
    /// How many words of state an NPC needs.
    pub(super) cells: usize,
    /// How many actions can run at once.
    pub(super) slots: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Flat {
    pub kind: Kind,
    /// The node after its last descendant.
    pub end: u16,
    /// Its word of state. Branches that can't run together share theirs, and their slots too.
    pub cell: u16,
    pub slots: [u16; 2],
    /// It holds only conditions, so checking it again does nothing to the NPC.
    pub is_pure: bool,
    /// Its chance under a random node.
    pub weight: f32,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Sequence {
        reactive: bool,
    },
    Selector {
        reactive: bool,
    },
    /// It ends when this many children have succeeded, or this many have failed.
    Parallel {
        succeed: u8,
        fail: u8,
    },
    Random,
    Invert,
    Optional,
    /// Runs its child again after each success, or with `retry` after each failure. 0 times is for ever.
    Loop {
        times: u32,
        retry: bool,
    },
    Cooldown {
        seconds: f32,
        key: FactKey,
    },
    /// Holds unless that cooldown is running.
    Cooled(FactKey),
    Timeout(f32),
    Shield,
    Wait([f32; 2]),
    Condition(u16),
    Leaf(u16),
}

impl Flat {
    pub fn slot_range(&self) -> Range<usize> {
        self.slots[0].into()..self.slots[1].into()
    }
}

impl Tree {
    pub(super) fn new(nodes: Vec<Flat>, conditions: Vec<Condition>, leaves: Vec<Plan>, captions: Vec<Caption>) -> Self {
        let mut tree = Self { nodes, conditions, leaves, captions, cells: 0, slots: 0 };
        let [cells, slots] = tree.lay_out(0, [0, 0]);
        Self { cells: cells.into(), slots: slots.into(), ..tree }
    }

    #[inline]
    pub(super) fn children(&self, at: usize) -> impl Iterator<Item = usize> + Clone {
        let end = usize::from(self.nodes[at].end);
        let within = move |child: usize| (child < end).then_some(child);
        std::iter::successors(within(at + 1), move |&child| within(self.nodes[child].end.into()))
    }

    /// How entering a node now would go, up to the first thing that would run. It changes nothing.
    pub fn foresee(&self, at: usize, situation: &Situation) -> Status {
        let mut outcomes = self.children(at).map(|child| self.foresee(child, situation));
        let mut first_but = |onward| outcomes.find(|status| *status != onward).unwrap_or(onward);
        match self.nodes[at].kind {
            Kind::Condition(condition) => self.conditions[usize::from(condition)].holds(situation).into(),
            Kind::Leaf(leaf) if !self.leaves[usize::from(leaf)].can_start(situation) => Status::Failed,
            Kind::Cooldown { key, .. } | Kind::Cooled(key) if situation.is_cooling(key, None) => Status::Failed,
            Kind::Selector { .. } => first_but(Status::Failed),
            Kind::Leaf(_) | Kind::Wait(_) | Kind::Random | Kind::Parallel { fail: 2.., .. } => Status::Running,
            kind => match (kind, first_but(Status::Succeeded)) {
                (_, Status::Running) => Status::Running,
                (Kind::Invert, ended) => (ended == Status::Failed).into(),
                (Kind::Optional, _) => Status::Succeeded,
                (_, ended) => ended,
            },
        }
    }

    /// Gives a subtree cells and slots from the first free ones on, and returns where its own end.
    fn lay_out(&mut self, at: usize, [cell, slot]: [u16; 2]) -> [u16; 2] {
        let kind = self.nodes[at].kind;
        let is_stateless = matches!(
            kind,
            Kind::Invert
                | Kind::Optional
                | Kind::Shield
                | Kind::Cooldown { .. }
                | Kind::Cooled(_)
                | Kind::Condition(_)
                | Kind::Leaf(_)
        );
        let first = [cell + u16::from(!is_stateless), slot + u16::from(matches!(kind, Kind::Leaf(_)))];
        let (mut last, mut is_pure) = (
            first,
            !matches!(kind, Kind::Leaf(_) | Kind::Wait(_) | Kind::Loop { .. } | Kind::Random | Kind::Cooldown { .. }),
        );
        for child in self.children(at).collect::<Vec<_>>() {
            let end = self.lay_out(child, if matches!(kind, Kind::Parallel { .. }) { last } else { first });
            (last, is_pure) = ([last[0].max(end[0]), last[1].max(end[1])], is_pure && self.nodes[child].is_pure);
        }
        self.nodes[at] = Flat { cell, slots: [slot, last[1]], is_pure, ..self.nodes[at] };
        last
    }
}
