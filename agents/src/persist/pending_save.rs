//! A save that is begun between two frames and finished on another thread, so that the game doesn't wait for it.

use super::forget::keep_unreferenced;
use super::format::Save;
use super::save::SaveSource;
use super::state::Logging;
use crate::api::{Identity, Result};
use crate::sim::Simulation;
use greenroom_world::{EntityId, World};
use std::collections::{BTreeMap, BTreeSet};

/// A stage's state at one moment, which costs what a checkpoint does.
pub struct PendingSave {
    source: SaveSource<()>,
    world: World,
}

impl PendingSave {
    pub(crate) fn begin(sim: &mut Simulation) -> Result<Self> {
        Ok(Self { source: SaveSource::take(sim, Logging::Leave)?, world: sim.world.current.clone() })
    }

    /// Makes the save. It also returns the entities of other zones that nothing in it refers to, among those that `may_be_forgotten`.
    ///
    /// # Errors
    /// When an action's state can't be serialised.
    pub fn finish(self, may_be_forgotten: impl Fn(&Identity) -> bool) -> Result<(Save, Vec<Identity>)> {
        let elsewhere = self.source.state.commands.entities.elsewhere();
        let mut candidates: BTreeMap<EntityId, Identity> = elsewhere
            .filter(|(identity, id)| self.world.body(*id).is_none() && may_be_forgotten(identity))
            .map(|(identity, id)| (id, identity.clone()))
            .collect();
        let save = self.source.with_world(&self.world).into_save()?;
        let mut ids: BTreeSet<EntityId> = candidates.keys().copied().collect();
        if !ids.is_empty() {
            keep_unreferenced(&mut ids, &save);
        }
        Ok((save, ids.iter().filter_map(|id| candidates.remove(id)).collect()))
    }
}
