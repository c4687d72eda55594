//! Turns the simulation's state into a save, or into the hash that the save would have.

use super::format::Save;
use super::state::{Logging, SimState};
use crate::api::{Error, Result};
use crate::msgpack::{LazyList, Structs, encode, hash};
use crate::records::{
    EntityRecord, ExactPart, PresentRecord, SIMULATION, SaveRecord, Settings, StageRecord, WorldRecord,
};
use crate::scheduler::SharedMind;
use crate::sim::Simulation;
use greenroom_mind::internal::{Director, Letter, Selector, SystemMessage};
use greenroom_world::internal::TerrainInternals;
use greenroom_world::{BodyKind, World};
use serde::Serialize;
use std::cell::OnceCell;

/// The state that a save is made from. The minds are shared with the stage, so it takes little memory.
pub(super) struct SaveSource<W> {
    /// A reference to the world, once it has been added.
    world: W,
    pub state: SimState<()>,
    /// They are in order of id.
    minds: Vec<SharedMind>,
    settings: Settings,
    /// The level's fingerprint.
    level: u64,
}

pub(crate) fn make_save(sim: &mut Simulation) -> Result<Save> {
    save_with_logging(sim, Logging::Leave)
}

pub(super) fn save_with_logging(sim: &mut Simulation, logging: Logging) -> Result<Save> {
    SaveSource::take(sim, logging)?.with_world(&sim.world.current).into_save()
}

/// The same as [`Save::state_hash`], but each NPC's record is dropped as soon as it has been hashed.
pub(crate) fn state_hash(sim: &mut Simulation) -> Result<u64> {
    let source = SaveSource::take(sim, Logging::Leave)?.with_world(&sim.world.current);
    let world = source.world;
    let first_error = OnceCell::new();
    let npc = |mind| source.npc(mind).map_err(|error| first_error.get_or_init(|| error)).ok();
    let npcs = LazyList(|| source.minds.iter().map(npc));
    let stage = source.stage(WorldRecord::of(world, LazyList(|| EntityRecord::all(world))), npcs)?;
    let state_hash = hash(&source.exact(), 0).and_then(|seed| hash(&stage, seed)).map_err(Error::unserialisable);
    first_error.into_inner().map_or(state_hash, Err)
}

impl SaveSource<()> {
    pub fn take(sim: &mut Simulation, logging: Logging) -> Result<Self> {
        let mut minds = Vec::new();
        let state = SimState::capture(sim, (), logging, &mut |lane| lane.share(&mut minds))?;
        Ok(Self { world: (), state, minds, settings: sim.shared.settings, level: sim.shared.level.fingerprint() })
    }

    pub fn with_world(self, world: &World) -> SaveSource<&World> {
        let Self { state, minds, settings, level, .. } = self;
        SaveSource { world, state, minds, settings, level }
    }
}

impl SaveSource<&World> {
    pub fn into_save(self) -> Result<Save> {
        let mut npcs = Vec::with_capacity(self.minds.len());
        for mind in &self.minds {
            npcs.push(self.npc(mind)?);
        }
        let stage = self.stage(WorldRecord::of(self.world, EntityRecord::all(self.world).collect()), npcs)?;
        let exact = encode(&self.exact(), Structs::Positional).map_err(Error::unserialisable)?;
        Ok(Save(SaveRecord {
            simulation: SIMULATION,
            stage,
            exact,
            replies: self.state.replies,
            attachment: Vec::new(),
        }))
    }

    fn npc(&self, shared: &SharedMind) -> Result<PresentRecord> {
        let mut mind = shared.save()?;
        mind.perception.omit_true_facts(self.world);
        let terrain = self.state.published.terrain();
        let body = self.world.body(shared.id());
        let is_enclosed = body.is_some_and(|body| body.kind == BodyKind::Npc && terrain.encloses(body.position));
        Ok(PresentRecord { id: shared.id(), name: shared.name().clone(), is_enclosed, mind })
    }

    fn exact(&self) -> impl Serialize {
        let published = &self.state.published;
        ExactPart {
            published: WorldRecord::of(published, LazyList(|| EntityRecord::all(published))),
            terrain: published.terrain().history().clone(),
            paths: self.state.paths.clone(),
            minds: LazyList(|| self.minds.iter().map(|mind| mind.exact())),
        }
    }

    fn stage<Entities, Npcs>(&self, world: WorldRecord<Entities>, npcs: Npcs) -> Result<StageRecord<Entities, Npcs>> {
        let state = &self.state;
        let terrain = state.published.terrain();
        let mut enclosed_placements = Vec::new();
        for (waiting, index) in state.commands.waiting.iter().zip(0..) {
            if waiting.record.command.info().placement.is_some_and(|place| terrain.encloses(place)) {
                enclosed_placements.push(index);
            }
        }
        Ok(StageRecord {
            settings: self.settings,
            budget: state.budget,
            level: self.level,
            layout: terrain.layout().clone(),
            foci: state.foci.clone().into_iter().collect(),
            world,
            npcs,
            away: state.away.values().cloned().collect(),
            letters: state.letters.iter().filter_map(Letter::record).collect(),
            memos: state.systems.mail.iter().map(SystemMessage::record).collect(),
            director: state.systems.director.as_ref().map(Director::record),
            selectors: state.systems.selectors.iter().map(Selector::record).collect(),
            talks: state.talks.record()?,
            events: state.events.clone(),
            enclosed_placements,
            ids: state.commands.entities.record(),
            waiting: state.commands.waiting.iter().map(|waiting| waiting.record.clone()).collect(),
        })
    }
}
