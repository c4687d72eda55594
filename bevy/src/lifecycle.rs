//! Keeps the stage's entities in step with Bevy's as those are spawned, disabled and despawned, and as the stage is
//! replaced or restored.

use crate::components::{Npc, Perceivable, StageId, StageName};
use crate::errors::ErrorReporter;
use crate::poses::Pose;
use crate::stage::Greenroom;
use bevy_ecs::{entity_disabling::Disabled, prelude::*, query::Allow};
use bevy_transform::prelude::*;
use greenroom::{EntityId, Error, SavedNpc};
use std::collections::HashMap;

/// Marks an entity that this stage has accepted or refused. A refusal stands until its component is inserted again.
#[derive(Component)]
pub(crate) struct Submitted;

/// Marks an entity that is `Disabled`, once the stage has been told so.
#[derive(Component)]
pub(crate) struct SetAside;

type NewEntity<'a> =
    (Entity, AnyOf<(&'a Npc, &'a Perceivable)>, &'a GlobalTransform, Option<&'a StageName>, Has<Disabled>);

/// Puts each entity that hasn't been submitted on the stage. If the stage already has an unclaimed entity of its name,
/// as after a load, it takes that one's place.
pub(crate) fn add_new_entities(
    mut greenroom: ResMut<Greenroom>,
    new_entities: Query<NewEntity, Without<Submitted>>,
    mut reporter: ErrorReporter,
    mut commands: Commands,
) {
    let mut stranded: Option<HashMap<EntityId, SavedNpc>> = None;
    for (entity, role, transform, old_name, is_disabled) in &new_entities {
        let pose = Pose::of(transform);
        let position = pose.position.to_array();
        let facing = pose.facing.to_array();
        let (given_name, create): (_, &dyn Fn(&Greenroom) -> _) = match role {
            (Some(Npc(npc)), _) => (npc.name(), &move |stage| stage.spawn(npc.clone().at(position).facing(facing))),
            (_, Some(Perceivable(it))) => (it.name(), &move |stage| stage.add(it.clone().at(position).facing(facing))),
            (None, None) => continue,
        };
        commands.entity(entity).try_insert(Submitted);
        let name = given_name.or(old_name.map(|name| &name.0));
        let unclaimed = || name.and_then(|name| greenroom.find(name).ok()).filter(|&id| greenroom.entity(id).is_none());
        let known = greenroom.id(entity).ok().or_else(unclaimed);
        let mut take_stranded = |id| {
            stranded
                .get_or_insert_with(|| greenroom.stranded().into_iter().map(|npc| (npc.id(), npc)).collect())
                .remove(&id)
        };
        let result = match known {
            // A disabled entity only claims its counterpart in a save or a checkpoint, so that the counterpart is set
            // aside.
            Some(id) if is_disabled => Ok(id),
            None if is_disabled => continue,
            Some(id) => match take_stranded(id) {
                Some(npc) => greenroom
                    .bring_back(&npc.at(position))
                    .and_then(|id| greenroom.set_pose(id, position, facing))
                    .map(|()| id),
                None if greenroom.snapshot().body(id).is_some_and(|body| body.moved_by_game) => {
                    greenroom.set_pose(id, position, facing).map(|()| id)
                }
                None => Ok(id),
            },
            None => create(&greenroom),
        };
        if let Some(id) = reporter.check(entity, result) {
            greenroom.bind(entity, id);
            commands.entity(entity).try_insert((StageId(id), pose));
        }
    }
}

type NewlyDisabled = (With<Disabled>, With<Submitted>, Without<SetAside>);

/// Sets an NPC aside while its entity is disabled. Anything else has no mind to keep, so it is despawned and later
/// added afresh.
pub(crate) fn set_aside(
    mut greenroom: ResMut<Greenroom>,
    disabled: Query<(Entity, Has<Npc>), NewlyDisabled>,
    mut reporter: ErrorReporter,
    mut commands: Commands,
) {
    for (entity, is_npc) in &disabled {
        match greenroom.id(entity) {
            Ok(id) if is_npc => match greenroom.set_aside(id) {
                // The NPC is away already, is dead, or has been despawned through the stage.
                Err(Error::Away(_) | Error::NotAnNpc(_) | Error::Stale(_)) => {}
                Err(Error::FrameInFlight) => continue,
                other => {
                    reporter.check(entity, other);
                }
            },
            Ok(id) => {
                greenroom.unbind(entity);
                let _ = greenroom.despawn(id);
            }
            Err(_) => {}
        }
        commands.entity(entity).try_insert(SetAside).try_remove::<(StageId, Pose)>();
    }
}

/// Has each entity that is enabled again submitted afresh. The query leaves out those that are still `Disabled`.
pub(crate) fn resubmit_enabled(enabled: Query<Entity, With<SetAside>>, mut commands: Commands) {
    for entity in &enabled {
        commands.entity(entity).try_remove::<(SetAside, Submitted)>();
    }
}

/// Despawns an entity from the stage when its [`Npc`] or [`Perceivable`] is removed or replaced.
pub(crate) fn remove_entity<C: Component>(
    gone: On<Discard, C>,
    greenroom: Option<ResMut<Greenroom>>,
    mut commands: Commands,
) {
    if let Some(mut greenroom) = greenroom
        && let Some(id) = greenroom.unbind(gone.entity)
    {
        // The game may have despawned it through the stage already.
        let _ = greenroom.despawn(id);
    }
    commands.entity(gone.entity).try_remove::<(Submitted, SetAside, StageId, StageName, Pose)>();
}

type SubmittedEntities<'w, 's> = Query<'w, 's, Entity, (With<Submitted>, Allow<Disabled>)>;

/// Releases every entity when the stage is removed or replaced.
pub(crate) fn release_all(_: On<Discard, Greenroom>, submitted: SubmittedEntities, commands: Commands) {
    release(submitted, commands);
}

/// Releases every entity when the stage has gone back to a checkpoint.
pub(crate) fn release_if_restored(mut greenroom: ResMut<Greenroom>, submitted: SubmittedEntities, commands: Commands) {
    if std::mem::take(&mut greenroom.is_restored) {
        release(submitted, commands);
    }
}

/// Forgets each entity's tie to the stage but keeps its [`StageName`], so that it is submitted again and finds its
/// counterpart.
fn release(submitted: SubmittedEntities, mut commands: Commands) {
    for entity in &submitted {
        commands.entity(entity).try_remove::<(Submitted, SetAside, StageId, Pose)>();
    }
}
