//! Fitting a save to a level that has changed.

use super::Engine;
use crate::records::{CommandRecord, PresentRecord};
use crate::{Command, Content, Error, Misfit, Result, command::SNAP, intake::IntakeState};
use greenroom_mind::Motion;
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::{Body, BodyKind, EntityId, Footing, Layout, Level, Name, Spacing, Terrain, World};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Baking again shifts the ground's edge and height a little, and an NPC that moves less than this isn't listed. Metres,
/// sideways and up or down.
const UNNOTICED: [f32; 2] = [0.05, 0.3];

#[derive(Default)]
pub(super) struct Refitted {
    moved: Vec<Motion>,
    /// Those who have no ground near.
    stranded: Vec<EntityId>,
}

/// A navmesh that the game has added was made for the old level, and would lead through a new wall.
pub(super) fn drop_crossed_meshes(layout: &mut Layout, level: &Level, misfits: &mut Vec<Misfit>) {
    for (name, _) in layout.meshes.extract_if(.., |_, mesh| Footing::is_crossed(level, mesh)) {
        misfits.push(Misfit::general(format!(
            "the navmesh `{name}` runs through a wall now, so it is dropped. Set it again"
        )));
    }
}

/// Puts NPCs onto the ground of a changed level: those who are on the stage, and those whom a waiting command places.
pub(super) struct Refitter<'a> {
    terrain: &'a Terrain,
    footing: Footing<'a>,
    spacing: Spacing,
    /// The name and the body of each NPC that a waiting command brings onto the stage.
    newcomers: BTreeMap<EntityId, (Name, Body)>,
    /// Those whose last waiting placement has no ground near.
    groundless: BTreeMap<EntityId, Vec3>,
}

impl<'a> Refitter<'a> {
    pub fn new(terrain: &'a Terrain, world: &World) -> Self {
        let mut spacing = Spacing::default();
        for body in world.bodies().filter(|body| matches!(body.kind, BodyKind::Npc | BodyKind::Player)) {
            spacing.occupy(body.position, body.size.radius);
        }
        Self {
            terrain,
            footing: Footing::new(terrain),
            spacing,
            newcomers: BTreeMap::new(),
            groundless: BTreeMap::new(),
        }
    }

    /// Changes a waiting command's place if an NPC can no longer stand there. Returns the place if it has no ground near.
    pub fn fit_command(
        &mut self,
        record: &mut CommandRecord,
        was_enclosed: bool,
        (content, world): (&Content, &World),
        misfits: &mut Vec<Misfit>,
    ) -> Option<Vec3> {
        let (name, body) = self.subject(record, content, world)?;
        if body.kind != BodyKind::Npc || body.moved_by_game {
            return None;
        }
        self.groundless.remove(&body.id);
        let (wanted, radius) = (record.command.placement()?, body.size.radius);
        let mesh = self.terrain.navmesh_for(radius);
        let snapped = mesh.nearest(wanted, SNAP).map(|place| place.position());
        if snapped.is_some_and(|place| was_enclosed || !self.terrain.level().encloses(place)) {
            return None;
        }
        let Some(place) = self.footing.nearest(snapped.unwrap_or(wanted), radius, was_enclosed) else {
            self.groundless.insert(body.id, wanted);
            return Some(wanted);
        };
        if snapped.is_none_or(|old| old.distance(place) > UNNOTICED[0]) {
            let place = self.spacing.occupy_near(mesh, place, radius);
            misfits.push(Misfit::of(body.id, &name, format!("can't be put at {wanted:.1}, and goes to {place:.1}")));
            record.command.set_placement(place);
        }
        None
    }

    /// The one whom a command places, as it will be by then.
    fn subject(&mut self, record: &CommandRecord, content: &Content, world: &World) -> Option<(Name, Body)> {
        let (name, body) = match (&record.command, record.born.clone()) {
            (Command::SetPose { entity, .. }, _) => {
                let present = || Some((world.name(*entity)?.clone(), *world.body(*entity)?));
                return self.newcomers.get(entity).cloned().or_else(present);
            }
            (Command::Spawn(npc), Some((id, name))) => {
                let mut body = content.behaviour().body(&npc.archetype, id, npc.placement.position, world).ok()?;
                body.size = npc.placement.size.unwrap_or(body.size);
                body.moved_by_game |= npc.moved_by_game;
                (name, body)
            }
            (Command::BringBack(npc), Some((id, name))) => {
                let saved = &npc.0.body;
                let mut body = Body::new(id, saved.kind, saved.position);
                body.size = saved.size;
                body.moved_by_game = saved.moved_by_game;
                (name, body)
            }
            _ => return None,
        };
        self.newcomers.insert(body.id, (name.clone(), body));
        Some((name, body))
    }

    /// Puts each NPC that is on the stage at the nearest sensible place on its own storey. The waiting commands come first.
    pub fn fit_present(
        mut self,
        npcs: &mut [PresentRecord],
        world: &mut World,
        intake: &IntakeState,
        misfits: &mut Vec<Misfit>,
    ) -> Result<Refitted> {
        let will_be_here = |npc: EntityId| intake.ledger.check(npc, true).is_ok();
        let mut refitted = Refitted::default();
        for (&npc, &place) in self.groundless.iter().filter(|(npc, _)| will_be_here(**npc)) {
            misfits.extend(intake.ledger.owner(npc).map(|owner| no_ground(npc, owner.name(), place)));
            refitted.stranded.push(npc);
        }

        let posed = intake.waiting.iter().filter_map(|waiting| match waiting.record.command {
            Command::SetPose { entity, .. } => Some(entity),
            _ => None,
        });
        let posed: BTreeSet<EntityId> = posed.collect();
        let (mut has_any_ground, mut has_any_stranded) = (false, false);
        for npc in npcs {
            let Some(body) = world.body_mut(npc.id).filter(|body| body.kind == BodyKind::Npc) else { continue };
            if let Some(place) = find_place(npc, body, &mut self.footing) {
                has_any_ground = true;
                refitted.moved.extend(self.shift(&npc.name, body, place, misfits));
            } else if !body.moved_by_game && !posed.contains(&npc.id) && will_be_here(npc.id) {
                has_any_stranded = true;
                misfits.push(no_ground(npc.id, &npc.name, body.position));
                refitted.stranded.push(npc.id);
            }
        }
        if has_any_stranded && !has_any_ground {
            let name = self.terrain.level().name();
            return Err(Error::Save(format!(
                "the save was made on another level: on {name}, none of its NPCs has ground near"
            )));
        }
        Ok(refitted)
    }

    /// Moves a body to `place`, or beside whoever is there already.
    fn shift(&mut self, name: &Name, body: &mut Body, mut place: Vec3, misfits: &mut Vec<Misfit>) -> Option<Motion> {
        let (old, radius) = (body.position, body.size.radius);
        let (sideways, upwards) = (place.xz().distance(old.xz()), (place.y - old.y).abs());
        // The game's physics may hold an NPC off the ground, or nearer to a wall than the navmesh goes.
        if place == old || (body.moved_by_game && sideways < radius) {
            return None;
        }
        if sideways > UNNOTICED[0] || upwards > UNNOTICED[1] {
            self.spacing.vacate(old, radius);
            place = self.spacing.occupy_near(self.terrain.navmesh_for(radius), place, radius);
            let what = format!("can't stand at {old:.1}, and has moved {:.2} m to {place:.1}", place.distance(old));
            misfits.push(Misfit::of(body.id, name, what));
        }
        body.position = place;
        Some(Motion::at_rest(body))
    }
}

fn no_ground(npc: EntityId, name: &Name, place: Vec3) -> Misfit {
    Misfit::of(npc, name, format!("has no ground near {place:.1}, and is kept as away"))
}

/// Where an NPC is to stand. Its home, and the end of a link that it is on, move onto the new ground too.
fn find_place(npc: &mut PresentRecord, body: &Body, footing: &mut Footing) -> Option<Vec3> {
    let mut ground_near = |point: Vec3| footing.nearest(point, body.size.radius, npc.is_enclosed);
    let link = &mut npc.mind.locomotion.link;
    let place = match link.take() {
        Some(mut crossing) => match ground_near(crossing.to) {
            Some(end) => {
                crossing.to = end;
                *link = Some(crossing);
                body.position
            }
            None => ground_near(crossing.from)?,
        },
        None => ground_near(body.position)?,
    };
    npc.mind.home = ground_near(npc.mind.home).unwrap_or(place);
    Some(place)
}

impl Engine {
    /// Takes out those who have no ground and keeps them, and has the next frame tell the game of those who were moved.
    pub(super) fn settle(&mut self, refitted: Refitted) -> Result<()> {
        self.displaced = refitted.moved;
        for &id in &refitted.stranded {
            self.set_aside(id)?;
            // It may stand in a solid already, which would otherwise be taken for its own choice.
            if let Some(npc) = Arc::make_mut(&mut self.away).get_mut(&id).and_then(|away| away.stranded.as_mut()) {
                Arc::make_mut(npc).avoids_solids = true;
            }
        }
        if !refitted.stranded.is_empty() {
            self.republish();
        }
        Ok(())
    }
}
