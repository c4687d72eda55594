//! Fitting a save to a level that has changed.

use super::Engine;
use crate::records::{CommandRecord, PresentRecord};
use crate::{Command, Content, Error, Misfit, Result, command::SNAP, intake::IntakeState};
use greenroom_mind::Motion;
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::{Body, BodyKind, EntityId, Footing, Layout, Level, Name, Size, Terrain, World};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Baking again shifts the ground's edge and height a little, and an NPC that moves less than this isn't listed. Metres,
/// sideways and up or down.
const UNNOTICED: [f32; 2] = [0.05, 0.3];

#[derive(Default)]
pub(super) struct Refitted {
    moved: Vec<Motion>,
    /// Those who have no ground near.
    pub stranded: Vec<EntityId>,
}

/// A navmesh that the game has added was made for the old level, and would lead through a new wall.
pub(super) fn drop_crossed_meshes(layout: &mut Layout, level: &Level, misfits: &mut Vec<Misfit>) {
    for (name, _) in layout.meshes.extract_if(.., |_, mesh| Footing::is_crossed(level, mesh)) {
        misfits.push(Misfit::general(format!(
            "the navmesh `{name}` runs through a wall now, so it is dropped. Set it again"
        )));
    }
}

/// Moves the places to which waiting commands put NPCs onto the new ground.
pub(super) struct Arrivals<'a> {
    terrain: &'a Terrain,
    world: &'a World,
    footing: Footing<'a>,
    /// Those whose last such place has no ground near.
    groundless: BTreeMap<EntityId, Vec3>,
}

impl<'a> Arrivals<'a> {
    pub fn new(terrain: &'a Terrain, world: &'a World) -> Self {
        Self { terrain, world, footing: Footing::new(terrain), groundless: BTreeMap::new() }
    }

    /// Changes the command's place if an NPC can no longer stand there.
    pub fn fit(&mut self, record: &mut CommandRecord, content: &Content, misfits: &mut Vec<Misfit>) -> Option<()> {
        let (id, name) = match record.command {
            Command::SetPose { entity, .. } => (entity, self.world.name(entity)?.clone()),
            _ => record.born.clone()?,
        };
        let (position, size) = match &mut record.command {
            Command::Spawn(npc) if !npc.moved_by_game && !content.behaviour().is_controller(&npc.archetype) => {
                (&mut npc.placement.position, npc.placement.size.unwrap_or(Size::STANDING))
            }
            Command::BringBack(npc) if !npc.0.body.moved_by_game => {
                let body = &mut Arc::make_mut(&mut npc.0).body;
                (&mut body.position, body.size)
            }
            Command::SetPose { position, .. } => {
                (position, self.world.body(id).filter(|it| it.kind == BodyKind::Npc && !it.moved_by_game)?.size)
            }
            _ => return None,
        };
        self.groundless.remove(&id);
        let snapped = self.terrain.navmesh_for(size.radius).nearest(*position, SNAP).map(|place| place.position());
        if snapped.is_some_and(|place| !self.terrain.level().encloses(place)) {
            return None;
        }
        match self.footing.nearest(snapped.unwrap_or(*position), size.radius, false) {
            Some(place) if snapped.is_some_and(|old| old.distance(place) <= UNNOTICED[0]) => {}
            Some(place) => {
                misfits.push(Misfit::of(id, &name, format!("can't be put at {position:.1}, and goes to {place:.1}")));
                *position = place;
            }
            None => _ = self.groundless.insert(id, *position),
        }
        Some(())
    }

    /// Lists those who have no ground and will be on the stage, and returns them.
    pub fn finish(self, intake: &IntakeState, misfits: &mut Vec<Misfit>) -> Vec<EntityId> {
        let mut stranded = Vec::new();
        for (id, place) in self.groundless {
            if let Some(owner) = intake.ledger.owner(id).filter(|_| intake.ledger.check(id, true).is_ok()) {
                misfits.push(no_ground(id, owner.name(), place));
                stranded.push(id);
            }
        }
        stranded
    }

    /// Where a command puts an NPC, if there is no ground near.
    pub fn lack_of_ground(&self, npc: EntityId) -> Option<Vec3> {
        self.groundless.get(&npc).copied()
    }
}

fn no_ground(npc: EntityId, name: &Name, place: Vec3) -> Misfit {
    Misfit::of(npc, name, format!("has no ground near {place:.1}, and is kept as away"))
}

/// Puts each NPC at the nearest sensible place on its own storey.
pub(super) fn find_ground(
    npcs: &mut [PresentRecord],
    world: &mut World,
    terrain: &Terrain,
    intake: &IntakeState,
    misfits: &mut Vec<Misfit>,
) -> Result<Refitted> {
    let posed = intake.waiting.iter().filter_map(|waiting| match waiting.record.command {
        Command::SetPose { entity, .. } => Some(entity),
        _ => None,
    });
    let posed: BTreeSet<EntityId> = posed.collect();
    let (mut footing, mut refitted, mut has_any_ground) = (Footing::new(terrain), Refitted::default(), false);
    for npc in npcs {
        let Some(body) = world.body_mut(npc.id).filter(|body| body.kind == BodyKind::Npc) else { continue };
        let Some(place) = find_place(npc, body, &mut footing) else {
            // The game places these itself, or has sent a command that takes them off the stage.
            if !body.moved_by_game && !posed.contains(&npc.id) && intake.ledger.check(npc.id, true).is_ok() {
                misfits.push(no_ground(npc.id, &npc.name, body.position));
                refitted.stranded.push(npc.id);
            }
            continue;
        };
        has_any_ground = true;
        let (sideways, upwards) = (place.xz().distance(body.position.xz()), (place.y - body.position.y).abs());
        // The game's physics may hold an NPC off the ground, or nearer to a wall than the navmesh goes.
        if place == body.position || (body.moved_by_game && sideways < body.size.radius) {
            continue;
        }
        if sideways > UNNOTICED[0] || upwards > UNNOTICED[1] {
            let what = format!(
                "can't stand at {:.1}, and has moved {:.2} m to {place:.1}",
                body.position,
                place.distance(body.position)
            );
            misfits.push(Misfit::of(npc.id, &npc.name, what));
        }
        body.position = place;
        refitted.moved.push(Motion::at_rest(body));
    }
    if !has_any_ground && !refitted.stranded.is_empty() {
        let name = terrain.level().name();
        return Err(Error::Save(format!(
            "the save was made on another level: on {name}, none of its NPCs has ground near"
        )));
    }
    Ok(refitted)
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
            let mut npc = self.take_out(id)?;
            Arc::make_mut(&mut npc.0).avoids_solids = true;
            Arc::make_mut(&mut self.away).entry(id).and_modify(|away| away.stranded = Some(npc.0));
        }
        if !refitted.stranded.is_empty() {
            self.republish();
        }
        Ok(())
    }
}
