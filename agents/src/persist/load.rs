//! Fills a new simulation from a save, with content and a level that may have changed since.

use super::refit::{Refitted, Refitter, cells_outside, drop_crossed_meshes};
use super::state::SimState;
use crate::api::{Command, Error, Misfit, Result};
use crate::content::Content;
use crate::conversation::OpenTalks;
use crate::msgpack::from_positional;
use crate::records::{AwayRecord, CommandRecord, ExactPart, PresentRecord, SIMULATION, SaveRecord, StageRecord};
use crate::scheduler::{Lane, SystemsState};
use crate::sim::{CommandQueueState, EntityAllocator, NamedThings, QueuedCommand, Simulation};
use greenroom_mind::internal::NpcMessage;
use greenroom_mind::internal::{Letter, Mind, PathQueue};
use greenroom_world::internal::TerrainInternals;
use greenroom_world::internal::WorldInternals;
use greenroom_world::{EntityId, Snapshot, Terrain, World};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How a load went.
pub(crate) struct Loaded {
    pub misfits: Vec<Misfit>,
    pub is_same_level: bool,
}

pub(crate) fn load_into(sim: &mut Simulation, save: &SaveRecord) -> Result<Loaded> {
    let record = &save.stage;
    let level = sim.shared.level.clone();
    let content = sim.content.clone();
    let behaviour = content.behaviour();
    let is_same_level = record.level == level.fingerprint();
    let exact = if is_same_level && save.simulation == SIMULATION { Some(read_exact(save)?) } else { None };
    let mut misfits = Vec::new();

    let mut layout = record.layout.clone();
    if !is_same_level && layout.level.is_none() {
        drop_crossed_meshes(&mut layout, &level, &mut misfits);
    }
    let mut away: BTreeMap<EntityId, AwayRecord> = record.away.iter().map(|away| (away.id, away.clone())).collect();
    let mut terrain = Terrain::new(level, layout, 0).with_ajar(record.world.traffic.ajar().clone());
    if let Some(exact) = &exact {
        terrain = terrain.with_history(exact.terrain.clone());
    }
    misfits.extend(cells_outside(&record.layout, &terrain));

    let mut world = record.world.to_world();
    behaviour.prepare_world(&mut world);
    if let count @ 1.. = world.drop_mistyped_facts() {
        misfits.push(Misfit::general(format!("facts that are now of another kind have their defaults again: {count}")));
    }
    let mut refitter = (!is_same_level).then(|| Refitter::new(&terrain, &world));
    let commands = requeue(record, &content, &terrain, &world, refitter.as_mut(), &mut away, &mut misfits);
    let systems = SystemsState::restore(record, behaviour, &mut misfits);
    let has_new_selectors = systems.selectors.len() != record.selectors.len();
    let mut letters: Vec<Letter> = record.letters.iter().cloned().map(Letter::restore).collect();
    if has_new_selectors {
        letters.retain(|letter| {
            !matches!(
                letter.message,
                NpcMessage::StartPurpose(_) | NpcMessage::RenewPurpose(_) | NpcMessage::EndPurpose(_)
            )
        });
    }
    let talks = OpenTalks::restore(&record.talks)?;
    misfits.extend(talks.misfits(&content).map(Misfit::general));

    let mut npcs = record.npcs.clone();
    let refitted = match refitter {
        Some(refitter) => refitter.fit_present(&mut npcs, &mut world, &commands, &mut misfits)?,
        None => Refitted::default(),
    };
    let (mut published, paths, exact_minds) = match exact {
        Some(exact) => (exact.published.to_world(), exact.paths, exact.minds),
        None => (world.clone(), PathQueue::default(), Vec::new()),
    };
    behaviour.prepare_world(&mut published);
    published.drop_mistyped_facts();

    let mut minds = Vec::with_capacity(npcs.len());
    let mut exact_minds = exact_minds.into_iter();
    for PresentRecord { id, name, mut mind, .. } in npcs {
        mind.perception.fill_in_facts(&world);
        let (mut mind, found) = Mind::restore(id, name.clone(), mind, behaviour);
        misfits.extend(found.into_iter().map(|what| Misfit::of(id, &name, what)));
        let mesh = terrain.navmesh_for(world.body(id).map_or(0.0, |body| body.size.radius));
        if let Some(exact) = exact_minds.next().filter(|exact| exact.is_sound(mesh, terrain.version())) {
            mind.restore_exact(exact);
        }
        if let Some(body) = world.body(id).filter(|body| body.is_dormant) {
            mind.start_dormant(body, world.time());
        }
        world.set_dormant(id, mind.due().is_dormant);
        if has_new_selectors {
            mind.forget_purpose();
        }
        minds.push(mind);
    }

    let state = SimState {
        content,
        commands,
        world,
        published: Arc::new(Snapshot::new(terrain, &published)),
        paths,
        letters,
        events: record.events.clone(),
        away: Arc::new(away),
        systems,
        talks,
        replies: save.replies.clone(),
        budget: record.budget,
        foci: record.foci.iter().cloned().collect(),
    };
    state.install(sim, minds.iter().flat_map(Mind::awaited).collect());
    for mind in minds {
        sim.start_mind(mind);
    }
    sim.npcs.pick_lanes(f64::INFINITY);
    sim.npcs.hand_out_inboxes();
    sim.npcs.for_all_lanes(&mut Lane::apply_changes);
    refitted.apply(sim)?;
    Ok(Loaded { misfits, is_same_level })
}

/// Checks the waiting commands again. One that no longer fits is dropped, but an NPC that it brings back is kept as
/// away.
fn requeue(
    record: &StageRecord,
    saved_content: &Content,
    terrain: &Terrain,
    world: &World,
    mut refitter: Option<&mut Refitter>,
    away: &mut BTreeMap<EntityId, AwayRecord>,
    misfits: &mut Vec<Misfit>,
) -> CommandQueueState {
    let mut content = saved_content.clone();
    let mut entities = EntityAllocator::restore(&record.ids);
    let mut names = NamedThings::new(terrain, record.foci.iter().map(|(name, _)| name.clone()));
    let mut waiting = Vec::new();
    let has_reload = record.waiting.iter().any(|waiting| matches!(waiting.command, Command::Reload(_)));
    for (mut command, index) in record.waiting.iter().cloned().zip(0..) {
        let was_enclosed = record.enclosed_placements.binary_search(&index).is_ok();
        let lack_of_ground = refitter
            .as_deref_mut()
            .and_then(|refitter| refitter.fit_command(&mut command, was_enclosed, &content, world, misfits))
            .filter(|_| command.created.is_some());
        let checked = if let Command::Reload(sources) = &command.command {
            saved_content.with_sources(sources).map(Some)
        } else if let Some(place) = lack_of_ground {
            // An NPC that is to be spawned is spawned and then stranded, unless a waiting reload rules that out.
            if matches!(command.command, Command::Spawn(_)) && !has_reload {
                match command.command.validate(&content, &names.ground) {
                    Ok(()) | Err(Error::OffMesh(_)) => Ok(None),
                    Err(error) => Err(error),
                }
            } else {
                Err(Error::OffMesh(place))
            }
        } else {
            command
                .command
                .validate(&content, &names.ground)
                .and_then(|()| names.apply(&command.command))
                .map(|()| None)
        };
        match checked {
            Ok(reloaded) => {
                content = reloaded.clone().unwrap_or(content);
                waiting.push(QueuedCommand { record: command, content: reloaded });
            }
            Err(error) => misfits.push(drop_command(command, &error, &mut entities, away)),
        }
    }
    CommandQueueState { content, entities: Arc::new(entities), names, waiting }
}

/// Undoes what a waiting command did to the entities, and says why it is dropped.
fn drop_command(
    record: CommandRecord,
    error: &Error,
    entities: &mut EntityAllocator,
    away: &mut BTreeMap<EntityId, AwayRecord>,
) -> Misfit {
    let Some((id, name)) = record.created else {
        return Misfit::general(format!("a command that was waiting is dropped: {error}"));
    };
    let npc = match record.command {
        Command::BringBack(npc) => Some(npc.0),
        Command::Zone(input) => input.0.arriving_npc().cloned().map(Arc::new),
        _ => None,
    };
    if npc.is_some() {
        entities.send_away(id, 0);
        away.entry(id).or_insert_with(|| AwayRecord::new(id)).stranded = npc;
        Misfit::of(id, &name, format!("can't be brought back, and is kept as away: {error}"))
    } else {
        entities.remove(id);
        Misfit::of(id, &name, format!("was waiting to be made, and is dropped: {error}"))
    }
}

fn read_exact(save: &SaveRecord) -> Result<ExactPart> {
    let damaged = |cause: String| Error::Save(format!("it is damaged: in its exact part, {cause}"));
    let exact: ExactPart = from_positional(&save.exact).map_err(|error| damaged(error.to_string()))?;
    exact.published.check().map_err(damaged)?;
    if exact.minds.len() != save.stage.npcs.len() || !exact.terrain.is_sound() {
        return Err(damaged("a count is wrong".to_owned()));
    }
    Ok(exact)
}
