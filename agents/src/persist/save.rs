//! Turns the simulation's state into a save.

use super::format::Save;
use super::state::{Logging, SimState};
use crate::api::{Error, Result};
use crate::msgpack::{Structs, encode};
use crate::records::{ExactPart, PresentRecord, SIMULATION, SaveRecord, StageRecord, WorldRecord};
use crate::scheduler::SavedMind;
use crate::sim::Simulation;
use greenroom_mind::internal::{Director, Letter, Selector, SystemMessage};
use greenroom_world::BodyKind;
use greenroom_world::internal::TerrainInternals;

pub(crate) fn make_save(sim: &mut Simulation) -> Result<Save> {
    save_with_logging(sim, Logging::Leave)
}

pub(super) fn save_with_logging(sim: &mut Simulation, logging: Logging) -> Result<Save> {
    let mut minds = Vec::new();
    let state = SimState::capture(sim, logging, &mut |lane| lane.save(&mut minds))?;
    let level = &sim.shared.level;
    let terrain = state.published.terrain();
    let world = &state.world;
    let mut npcs = Vec::with_capacity(minds.len());
    let mut exact_minds = Vec::with_capacity(minds.len());
    for SavedMind { id, name, record: mut mind, exact } in minds {
        mind.perception.omit_true_facts(world);
        let is_enclosed =
            world.body(id).is_some_and(|body| body.kind == BodyKind::Npc && terrain.encloses(body.position));
        npcs.push(PresentRecord { id, name, is_enclosed, mind });
        exact_minds.push(exact);
    }
    let exact = ExactPart {
        published: WorldRecord::of(&state.published),
        terrain: terrain.history().clone(),
        paths: state.paths,
        minds: exact_minds,
    };
    let mut enclosed_placements = Vec::new();
    for (waiting, index) in state.commands.waiting.iter().zip(0..) {
        if waiting.record.command.info().placement.is_some_and(|place| terrain.encloses(place)) {
            enclosed_placements.push(index);
        }
    }
    let stage = StageRecord {
        settings: sim.shared.settings,
        budget: state.budget,
        level: level.fingerprint(),
        layout: terrain.layout().clone(),
        foci: state.foci.into_iter().collect(),
        world: WorldRecord::of(world),
        npcs,
        away: state.away.values().cloned().collect(),
        letters: state.letters.iter().filter_map(Letter::record).collect(),
        memos: state.systems.mail.iter().map(SystemMessage::record).collect(),
        director: state.systems.director.as_ref().map(Director::record),
        selectors: state.systems.selectors.iter().map(Selector::record).collect(),
        talks: state.talks.record()?,
        events: state.events,
        enclosed_placements,
        ids: state.commands.entities.record(),
        waiting: state.commands.waiting.into_iter().map(|waiting| waiting.record).collect(),
    };
    let exact = encode(&exact, Structs::Positional).map_err(Error::unserialisable)?;
    Ok(Save(SaveRecord { simulation: SIMULATION, stage, exact, replies: state.replies, attachment: Vec::new() }))
}
