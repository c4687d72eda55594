//! Fitting a save to a level that has changed.

use super::Engine;
use crate::{Command, Error, Misfit, Result, intake::IntakeState, records::PresentRecord};
use greenroom_mind::Motion;
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::{Body, BodyKind, EntityId, Footing, Layout, Level, Terrain, World};
use std::{collections::BTreeSet, sync::Arc};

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
                let what = format!("has no ground near {:.1}, and is kept as away", body.position);
                misfits.push(Misfit::of(npc.id, &npc.name, what));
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
            let npc = self.take_out(id)?;
            Arc::make_mut(&mut self.away).entry(id).and_modify(|away| away.stranded = Some(npc.0));
        }
        if !refitted.stranded.is_empty() {
            self.republish();
        }
        Ok(())
    }
}
