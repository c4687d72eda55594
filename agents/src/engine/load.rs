//! Filling a new engine from a save, with content and a level that may have changed since.

use super::refit::{self, Refitted, Refitter};
use super::{Engine, state::State};
use crate::intake::{Admitted, Fixtures, IntakeState, Ledger};
use crate::records::{AwayRecord, ExactPart, PresentRecord, SIMULATION, SaveRecord, StageRecord};
use crate::{Command, Error, Misfit, Result, offices::OfficesState, talks::OpenTalks};
use greenroom_mind::{Letter, Mail, Mind, PathQueue};
use greenroom_world::{EntityId, Layout, Snapshot, Terrain, World};
use std::{collections::BTreeMap, sync::Arc};

/// How a load went.
pub(crate) struct Loaded {
    pub misfits: Vec<Misfit>,
    pub is_same_level: bool,
}

impl Engine {
    pub fn load(&mut self, save: &SaveRecord) -> Result<Loaded> {
        let (record, level, rules) = (&save.stage, self.shared.level.clone(), &self.content.behaviour().clone());
        let is_same_level = record.level == level.fingerprint();
        let exact = if is_same_level && save.simulation == SIMULATION { Some(read_exact(save)?) } else { None };
        let mut misfits = Vec::new();

        let mut layout = record.layout.clone();
        if !is_same_level {
            refit::drop_crossed_meshes(&mut layout, &level, &mut misfits);
        }
        let mut away: BTreeMap<EntityId, AwayRecord> = record.away.iter().map(|it| (it.id, it.clone())).collect();
        let terrain = match &exact {
            Some(exact) => Terrain::with_arrivals(level, layout, exact.terrain_version, &exact.new_obstacles),
            None => Terrain::new(level, layout, 0),
        };

        let mut world = record.world.to_world();
        rules.furnish(&mut world);
        if let count @ 1.. = world.fit_facts() {
            misfits.push(Misfit::general(format!(
                "facts that are now of another kind have their defaults again: {count}"
            )));
        }
        let mut refitter = (!is_same_level).then(|| Refitter::new(&terrain, &world));
        let intake = self.readmit(record, (terrain.layout(), &world), refitter.as_mut(), &mut away, &mut misfits);
        let offices = OfficesState::restore(record, rules, &mut misfits);
        let has_new_selectors = offices.selectors.len() != record.selectors.len();
        let mut letters: Vec<Letter> = record.letters.iter().cloned().map(Letter::restore).collect();
        letters
            .retain(|it| !has_new_selectors || !matches!(it.mail, Mail::Serve(_) | Mail::Renew(_) | Mail::Dismiss(_)));
        let talks = OpenTalks::restore(&record.talks)?;
        misfits.extend(talks.misfits(&self.content).map(Misfit::general));

        let mut npcs = record.npcs.clone();
        let refitted = match refitter {
            Some(refitter) => refitter.fit_present(&mut npcs, &mut world, &intake, &mut misfits)?,
            None => Refitted::default(),
        };
        let (mut published, paths, exact_minds) = match exact {
            Some(exact) => (exact.published.to_world(), exact.paths, exact.minds),
            None => (world.clone(), PathQueue::default(), Vec::new()),
        };
        rules.furnish(&mut published);
        published.fit_facts();

        let (mut minds, mut exact_minds) = (Vec::with_capacity(npcs.len()), exact_minds.into_iter());
        for PresentRecord { id, name, mind, .. } in npcs {
            let (mut mind, found) = Mind::restore(id, name.clone(), mind, rules);
            misfits.extend(found.into_iter().map(|what| Misfit::of(id, &name, what)));
            let mesh = terrain.navmesh_for(world.body(id).map_or(0.0, |body| body.size.radius));
            if let Some(exact) = exact_minds.next().filter(|exact| exact.is_sound(mesh, terrain.version())) {
                mind.restore_exact(exact);
            }
            if has_new_selectors {
                mind.forget_purpose();
            }
            minds.push(mind);
        }

        let state = State {
            content: self.content.clone(),
            intake,
            world,
            published: Arc::new(Snapshot::new(terrain, &published)),
            paths,
            letters,
            events: record.events.clone(),
            away: Arc::new(away),
            offices,
            talks,
            replies: save.replies.clone(),
            budget: record.budget,
            foci: record.foci.iter().cloned().collect(),
        };
        self.install(state, minds.iter().flat_map(Mind::awaited).collect());
        minds.into_iter().for_each(|mind| self.start(mind));
        self.hand_out_posts();
        self.shared.lanes.load().iter().for_each(|door| door.with(|lane| lane.apply_changes()));
        self.settle(refitted)?;
        Ok(Loaded { misfits, is_same_level })
    }

    /// Checks the waiting commands again. One that no longer fits is dropped, but an NPC that it brings back is kept as away.
    fn readmit(
        &self,
        record: &StageRecord,
        (layout, world): (&Layout, &World),
        mut refitter: Option<&mut Refitter>,
        away: &mut BTreeMap<EntityId, AwayRecord>,
        misfits: &mut Vec<Misfit>,
    ) -> IntakeState {
        let (mut content, mut ledger, mut waiting) = (self.content.clone(), Ledger::restore(&record.ids), Vec::new());
        let mut fixtures = Fixtures::new(layout, record.foci.iter().map(|(name, _)| name.clone()));
        let has_reload = record.waiting.iter().any(|it| matches!(it.command, Command::Reload(_)));
        for (mut command, index) in record.waiting.iter().cloned().zip(0..) {
            let was_enclosed = record.enclosed_placements.binary_search(&index).is_ok();
            let lack_of_ground = refitter
                .as_deref_mut()
                .and_then(|refitter| refitter.fit_command(&mut command, was_enclosed, (&content, world), misfits))
                .filter(|_| command.born.is_some());
            let checked = match (&command.command, lack_of_ground) {
                (Command::Reload(sources), _) => self.content.with_sources(sources).map(Some),
                // It is spawned and then stranded, which a waiting reload rules out.
                (spawn @ Command::Spawn(_), Some(_)) if !has_reload => {
                    match spawn.check(&content, &self.shared.level) {
                        Ok(()) | Err(Error::OffMesh(_)) => Ok(None),
                        Err(error) => Err(error),
                    }
                }
                (_, Some(place)) => Err(Error::OffMesh(place)),
                (other, None) => {
                    other.check(&content, &self.shared.level).and_then(|()| fixtures.admit(other)).map(|()| None)
                }
            };
            match (checked, &command.command, &command.born) {
                (Ok(reloaded), ..) => {
                    content = reloaded.clone().unwrap_or(content);
                    waiting.push(Admitted { record: command, content: reloaded });
                }
                (Err(error), Command::BringBack(npc), Some((id, name))) => {
                    ledger.send_away(*id, 0);
                    away.entry(*id).or_insert_with(|| AwayRecord::new(*id)).stranded = Some(npc.0.clone());
                    misfits.push(Misfit::of(*id, name, format!("can't be brought back, and is kept as away: {error}")));
                }
                (Err(error), _, Some((id, name))) => {
                    ledger.remove(*id);
                    misfits.push(Misfit::of(*id, name, format!("was waiting to be made, and is dropped: {error}")));
                }
                (Err(error), ..) => {
                    misfits.push(Misfit::general(format!("a command that was waiting is dropped: {error}")));
                }
            }
        }
        IntakeState { content, ledger: Arc::new(ledger), fixtures, waiting }
    }
}

fn read_exact(save: &SaveRecord) -> Result<ExactPart> {
    let damaged = |cause: String| Error::Save(format!("it is damaged: in its exact part, {cause}"));
    let exact: ExactPart = rmp_serde::from_slice(&save.exact).map_err(|error| damaged(error.to_string()))?;
    exact.published.check().map_err(damaged)?;
    exact.new_obstacles.iter().try_for_each(|obstacle| obstacle.check()).map_err(damaged)?;
    if exact.minds.len() != save.stage.npcs.len() || exact.terrain_version > u64::MAX / 2 {
        return Err(damaged("a count is wrong".to_owned()));
    }
    Ok(exact)
}
