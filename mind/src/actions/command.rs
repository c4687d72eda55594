//! The `command` action, with which one NPC has others, its pawns, run a tree.

use super::arguments::check_not_negative;
use super::waiting::sleep_for;
use crate::base::{EntryKind, Reference};
use crate::definitions::{Behaviour, TreeName};
use crate::eval::Fetch;
use crate::protocol::{NpcMessage, Outcome, Status};
use crate::task::{Action, Context};
use greenroom_world::internal::WorldInternals;
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};

/// The most pawns that one command drives. All their reports have to fit in one frame's mail.
const MAX_PAWNS: usize = 1000;

/// `command`: has each pawn run a tree, and lasts until all have ended. It succeeds if any of them did.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct CommandPawns {
    /// The fetcher, fact or blackboard entry that gives the pawns.
    pawns: Name,
    /// The tree that each pawn runs.
    tree: Name,
    /// The pawns' target.
    #[serde(default)]
    target: Reference,
    /// How far a fetcher looks for pawns. Metres, 30 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    range: Option<f32>,
    /// The pawns that haven't yet reported the end of their tree.
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    busy: Vec<EntityId>,
    #[serde(default)]
    has_success: bool,
}

impl CommandPawns {
    fn send_to_pawns(&self, npc: &mut Context, message: &NpcMessage) {
        for &pawn in &self.busy {
            npc.turn.post(pawn.into(), message.clone(), npc.progress.scope.cause);
        }
    }

    /// Stops waiting for the pawns that have reported, and for those that won't.
    fn drop_finished_pawns(&mut self, npc: &mut Context) {
        let serial = npc.progress.serial;
        let inbox = npc.state.task_state.reports.iter_mut().filter(|(task, _)| *task == serial);
        for (pawn, succeeded) in inbox.flat_map(|(_, reports)| reports.drain(..)) {
            self.busy.retain(|&other| other != pawn);
            self.has_success |= succeeded;
        }
        // A pawn that has died or been despawned sends no report. Nor can that be seen of one that is deep in another zone, so it is let go.
        let lost: Vec<EntityId> = self.busy.extract_if(.., |pawn| !has_mind(npc, *pawn)).collect();
        for pawn in lost {
            if npc.world().is_away(pawn) {
                npc.turn.post(pawn.into(), take_back(serial), npc.progress.scope.cause);
            }
        }
    }
}

fn take_back(serial: u32) -> NpcMessage {
    NpcMessage::Assign { serial, tree: None, target: None }
}

fn has_mind(npc: &Context, id: EntityId) -> bool {
    npc.world().body(id).is_some_and(|body| body.kind.has_mind())
}

impl Action for CommandPawns {
    const NAME: &str = "command";
    const STATE: &[&str] = &["busy", "has_success"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        let found = Fetch::find(&self.pawns, content).and(content.find::<TreeName>(&self.tree));
        found.map_err(|unknown| unknown.to_string())?;
        if !content.functions().fetchers.contains_key(&self.pawns) {
            content.check_kind(&self.pawns, &[EntryKind::LIST, EntryKind::ENTITY])?;
        }
        content.check_reference(&self.target).and(check_not_negative("range", self.range.unwrap_or(0.0)))
    }

    fn start(&mut self, npc: &mut Context) {
        if let Ok(fetch) = Fetch::find(&self.pawns, npc.turn.content) {
            fetch.for_each(&npc.situation(), self.range.unwrap_or(30.0), |pawn| self.busy.extend(pawn.entity()));
        }
        self.busy.retain(|&pawn| pawn != npc.id() && has_mind(npc, pawn));
        self.busy.sort();
        self.busy.dedup();
        self.busy.truncate(MAX_PAWNS);
        let serial = npc.progress.serial;
        let target = npc.situation().resolve(&self.target);
        npc.state.task_state.reports.push((serial, Vec::new()));
        self.send_to_pawns(npc, &NpcMessage::Assign { serial, tree: Some(self.tree.clone()), target });
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        self.drop_finished_pawns(npc);
        if self.busy.is_empty() { self.has_success.into() } else { sleep_for(npc, 0.5) }
    }

    fn stop(&mut self, npc: &mut Context, _: Outcome) {
        let serial = npc.progress.serial;
        self.drop_finished_pawns(npc);
        npc.state.task_state.reports.retain(|(other, _)| *other != serial);
        self.send_to_pawns(npc, &take_back(serial));
    }
}
