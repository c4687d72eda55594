//! Fits a save to a level that has changed.

use crate::api::{Command, Error, Lifecycle, Misfit, Requirement, Result, SNAP_DISTANCE};
use crate::content::Content;
use crate::records::{CommandRecord, PresentRecord};
use crate::sim::{CommandQueueState, Simulation};
use greenroom_mind::Motion;
use greenroom_mind::internal::motion_at_rest;
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::internal::{Occupancy, PlaceFinder, wall_crosses_mesh};
use greenroom_world::{Body, BodyKind, EntityId, Layout, Level, Name, Terrain, World};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Baking again shifts the ground's edge a little, so an NPC that moves sideways by less than this isn't listed.
/// Metres.
const UNNOTICED_SIDEWAYS: f32 = 0.05;
/// Baking again shifts the ground's height too, so an NPC that moves up or down by less than this isn't listed. Metres.
const UNNOTICED_UPWARDS: f32 = 0.3;

/// What became of the NPCs on a changed level.
#[derive(Default)]
pub(super) struct Refitted {
    moved: Vec<Motion>,
    /// The NPCs that have no ground near.
    stranded: Vec<EntityId>,
}

/// Drops each navmesh that the game added for the old level and that would lead through a new wall.
pub(super) fn drop_crossed_meshes(layout: &mut Layout, level: &Level, misfits: &mut Vec<Misfit>) {
    for (name, _) in
        layout.meshes.clone().iter().filter(|(_, mesh)| level.cells().is_none() && wall_crosses_mesh(level, mesh))
    {
        layout.meshes.remove(name);
        misfits.push(Misfit::general(format!(
            "the navmesh `{name}` runs through a wall now, so it is dropped. Set it again"
        )));
    }
}

/// Says how many of a save's changed cells the level has no place for.
pub(super) fn cells_outside(saved: &Layout, terrain: &Terrain) -> Option<Misfit> {
    let count = saved.cells().keys().filter(|&&place| terrain.cells().is_none_or(|grid| !grid.contains(place))).count();
    (count > 0)
        .then(|| Misfit::general(format!("changed cells that are outside the level's grid now are dropped: {count}")))
}

/// Puts NPCs onto the ground of a changed level: those who are on the stage, and those whom a waiting command places.
pub(super) struct Refitter<'a> {
    terrain: &'a Terrain,
    footing: PlaceFinder<'a>,
    spacing: Occupancy,
    /// The name and the body of each NPC that a waiting command brings onto the stage.
    newcomers: BTreeMap<EntityId, (Name, Body)>,
    /// The NPCs whose last waiting placement has no ground near, each with that place.
    groundless: BTreeMap<EntityId, Vec3>,
}

impl<'a> Refitter<'a> {
    pub fn new(terrain: &'a Terrain, world: &World) -> Self {
        let mut spacing = Occupancy::default();
        for body in world.bodies().filter(|body| matches!(body.kind, BodyKind::Npc | BodyKind::Player)) {
            spacing.occupy(body.position, body.size.radius);
        }
        Self {
            terrain,
            footing: PlaceFinder::new(terrain),
            spacing,
            newcomers: BTreeMap::new(),
            groundless: BTreeMap::new(),
        }
    }

    /// Changes a waiting command's place if an NPC can no longer stand there. Returns the place if it has no ground
    /// near.
    pub fn fit_command(
        &mut self,
        record: &mut CommandRecord,
        was_enclosed: bool,
        content: &Content,
        world: &World,
        misfits: &mut Vec<Misfit>,
    ) -> Option<Vec3> {
        let (name, body) = self.subject(record, content, world)?;
        if body.kind != BodyKind::Npc || body.moved_by_game {
            return None;
        }
        self.groundless.remove(&body.id);
        let wanted = record.command.info().placement?;
        let radius = body.size.radius;
        let mesh = self.terrain.navmesh_for(radius);
        let snapped = mesh.nearest(wanted, SNAP_DISTANCE).map(|place| place.position());
        if self.terrain.is_unloaded(wanted)
            || snapped.is_some_and(|place| was_enclosed || !self.terrain.encloses(place))
        {
            return None;
        }
        let Some(place) = self.footing.nearest(snapped.unwrap_or(wanted), radius, was_enclosed) else {
            self.groundless.insert(body.id, wanted);
            return Some(wanted);
        };
        if snapped.is_none_or(|old| old.distance(place) > UNNOTICED_SIDEWAYS) {
            let place = self.spacing.occupy_near(mesh, place, radius);
            misfits.push(Misfit::of(body.id, &name, format!("can't be put at {wanted:.1}, and goes to {place:.1}")));
            record.command.set_placement(place);
        }
        None
    }

    /// The name and the body of the entity that a command places, as they will be by then.
    fn subject(&mut self, record: &CommandRecord, content: &Content, world: &World) -> Option<(Name, Body)> {
        if let Command::SetPose { entity, .. } = record.command {
            let present = || Some((world.name(entity)?.clone(), *world.body(entity)?));
            return self.newcomers.get(&entity).cloned().or_else(present);
        }
        let (id, name) = record.created.clone()?;
        let body = match record.command.info().lifecycle? {
            Lifecycle::Spawn(npc) => {
                let mut body = content.behaviour().body(&npc.archetype, id, npc.placement.position, world).ok()?;
                body.size = npc.placement.size.unwrap_or(body.size);
                body.moved_by_game |= npc.moved_by_game;
                body
            }
            Lifecycle::BringBack(npc) => {
                let saved = &npc.0.body;
                let mut body = Body::new(id, saved.kind, saved.position);
                body.size = saved.size;
                body.moved_by_game = saved.moved_by_game;
                body
            }
            // One from another zone that has no ground is stranded when its command is checked.
            Lifecycle::Arrive => return None,
            Lifecycle::Add(_) | Lifecycle::TakeOut(_) | Lifecycle::Despawn(_) | Lifecycle::Kill(_) => return None,
        };
        self.newcomers.insert(body.id, (name.clone(), body));
        Some((name, body))
    }

    /// Puts each NPC that is on the stage at the nearest sensible place on its own storey. The waiting commands come
    /// first.
    pub fn fit_present(
        mut self,
        npcs: &mut [PresentRecord],
        world: &mut World,
        commands: &CommandQueueState,
        misfits: &mut Vec<Misfit>,
    ) -> Result<Refitted> {
        let will_be_here = |npc: EntityId| commands.entities.check(npc, Requirement::LivingNpc).is_ok();
        let mut refitted = Refitted::default();
        for (&npc, &place) in self.groundless.iter().filter(|(npc, _)| will_be_here(**npc)) {
            misfits.extend(commands.entities.owner(npc).map(|owner| no_ground(npc, owner.name(), place)));
            refitted.stranded.push(npc);
        }

        let mut posed = BTreeSet::new();
        for waiting in &commands.waiting {
            if let Command::SetPose { entity, .. } = waiting.record.command {
                posed.insert(entity);
            }
        }
        let mut has_any_ground = false;
        let mut has_any_stranded = false;
        for npc in npcs {
            let Some(body) = world.body_mut(npc.id).filter(|body| body.kind == BodyKind::Npc) else { continue };
            if self.terrain.is_unloaded(body.position) {
                has_any_ground = true;
            } else if let Some(place) = find_place(npc, body, &mut self.footing, self.terrain) {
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
        let old = body.position;
        let radius = body.size.radius;
        let sideways = place.xz().distance(old.xz());
        let upwards = (place.y - old.y).abs();
        // The game's physics may hold an NPC off the ground, or nearer to a wall than the navmesh goes.
        if place == old || (body.moved_by_game && sideways < radius) {
            return None;
        }
        if sideways > UNNOTICED_SIDEWAYS || upwards > UNNOTICED_UPWARDS {
            self.spacing.vacate(old, radius);
            place = self.spacing.occupy_near(self.terrain.navmesh_for(radius), place, radius);
            let what = format!("can't stand at {old:.1}, and has moved {:.2} m to {place:.1}", place.distance(old));
            misfits.push(Misfit::of(body.id, name, what));
        }
        body.position = place;
        Some(motion_at_rest(body))
    }
}

fn no_ground(npc: EntityId, name: &Name, place: Vec3) -> Misfit {
    Misfit::of(npc, name, format!("has no ground near {place:.1}, and is kept as away"))
}

/// Where an NPC is to stand. Its home, and the end of a link that it is on, move onto the new ground too.
fn find_place(npc: &mut PresentRecord, body: &Body, footing: &mut PlaceFinder, terrain: &Terrain) -> Option<Vec3> {
    let is_home_unloaded = terrain.is_unloaded(npc.mind.home);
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
    if !is_home_unloaded {
        npc.mind.home = ground_near(npc.mind.home).unwrap_or(place);
    }
    Some(place)
}

impl Refitted {
    /// Sets aside the NPCs that have no ground, and has the next frame tell the game of those that were moved.
    pub fn apply(self, sim: &mut Simulation) -> Result<()> {
        sim.pending.displaced = self.moved;
        for &id in &self.stranded {
            sim.set_aside(id)?;
            // The NPC may stand in a solid already, which would otherwise be taken for the game's choice.
            if let Some(npc) = Arc::make_mut(&mut sim.away).get_mut(&id).and_then(|away| away.stranded.as_mut()) {
                Arc::make_mut(npc).avoids_solids = true;
            }
        }
        if !self.stranded.is_empty() {
            sim.republish();
        }
        Ok(())
    }
}
