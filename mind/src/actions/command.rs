//! Driving other NPCs.

use super::{nap, not_negative};
use crate::utility::Fetch;
use crate::{Action, Behaviour, Context, Mail, Outcome, Reference, Status};
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};

/// All their reports have to fit in one frame's mail.
const MAX_PAWNS: usize = 1000;

/// `command`: has each pawn run a tree, and lasts until all have ended. It succeeds if any of them did.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Command {
    pawns: Name,
    tree: Name,
    #[serde(default)]
    target: Reference,
    range: Option<f32>,
    #[serde(default)]
    busy: Vec<EntityId>,
    #[serde(default)]
    has_success: bool,
}

impl Command {
    fn write_to_all(&self, npc: &mut Context, mail: &Mail) {
        self.busy.iter().for_each(|&pawn| npc.turn.post(pawn.into(), mail.clone(), npc.progress.scope.cause));
    }
}

fn has_mind(npc: &Context, id: EntityId) -> bool {
    npc.world().body(id).is_some_and(|body| body.kind.has_mind())
}

impl Action for Command {
    const NAME: &str = "command";
    const STATE: &[&str] = &["busy", "has_success"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        let known = Fetch::find(&self.pawns, content.registry()).and(content.tree_source(&self.tree));
        known.map_err(|unknown| unknown.to_string())?;
        if !content.registry().fetchers.contains_key(&self.pawns) {
            content.check_kind(&self.pawns, &["a list", "an entity"])?;
        }
        content.check_reference(&self.target).and(not_negative("range", self.range.unwrap_or(0.0)))
    }

    fn start(&mut self, npc: &mut Context) {
        if let Ok(fetch) = Fetch::find(&self.pawns, npc.turn.rules.registry()) {
            fetch.for_each(&npc.situation(), self.range.unwrap_or(30.0), |pawn| self.busy.extend(pawn.entity()));
        }
        self.busy.retain(|&pawn| pawn != npc.id() && has_mind(npc, pawn));
        self.busy.sort();
        self.busy.dedup();
        self.busy.truncate(MAX_PAWNS);
        let (serial, target) = (npc.progress.serial, npc.situation().resolve(&self.target));
        npc.state.agenda.reports.push((serial, Vec::new()));
        self.write_to_all(npc, &Mail::Assign { serial, tree: Some(self.tree.clone()), target });
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let inbox = npc.state.agenda.reports.iter_mut().filter(|(serial, _)| *serial == npc.progress.serial);
        for (pawn, succeeded) in inbox.flat_map(|(_, reports)| reports.drain(..)) {
            self.busy.retain(|&other| other != pawn);
            self.has_success |= succeeded;
        }
        // The dead send no report.
        self.busy.retain(|&pawn| has_mind(npc, pawn));
        if self.busy.is_empty() { self.has_success.into() } else { nap(npc, 0.5) }
    }

    fn stop(&mut self, npc: &mut Context, _: Outcome) {
        let serial = npc.progress.serial;
        npc.state.agenda.reports.retain(|(other, _)| *other != serial);
        self.busy.retain(|&pawn| has_mind(npc, pawn));
        self.write_to_all(npc, &Mail::Assign { serial, tree: None, target: None });
    }
}
