//! Entering and leaving the stage.

use crate::poses::{NpcMotion, Pose};
use crate::{Greenroom, errors::Complaints};
use bevy_ecs::{entity_disabling::Disabled, prelude::*, query::Allow};
use bevy_transform::prelude::*;
use greenroom::{EntityId, Error, Name, SavedNpc};
use std::collections::HashMap;

/// Spawns an NPC with its feet at the entity's transform, facing its forward, which is -Z. The transform then follows
/// the NPC, and changing it teleports the NPC. Removing or replacing the component despawns the NPC. While
/// the entity is `Disabled`, the NPC is [set aside](greenroom::Stage::set_aside).
///
/// For a name, a faction, facts or a size, convert a [`greenroom::Npc`], whose own position and facing are ignored.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform, NpcMotion)]
pub struct Npc(greenroom::Npc);

impl Npc {
    /// An NPC of one of the content's archetypes, such as `civilian`.
    pub fn new(archetype: impl Into<Name>) -> Self {
        Self(greenroom::Npc::new(archetype))
    }
}

impl From<greenroom::Npc> for Npc {
    fn from(npc: greenroom::Npc) -> Self {
        Self(npc)
    }
}

/// A player, a prop or a corpse, which NPCs perceive with its feet at the entity's transform.
///
/// For a smart object, a name, a faction, facts or a size, convert a [`greenroom::Entity`].
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform)]
pub struct Perceivable(greenroom::Entity);

impl Perceivable {
    /// A player, standing.
    pub fn player() -> Self {
        Self(greenroom::Entity::player())
    }

    /// A thing on the ground.
    pub fn prop() -> Self {
        Self(greenroom::Entity::prop())
    }
}

impl From<greenroom::Entity> for Perceivable {
    fn from(entity: greenroom::Entity) -> Self {
        Self(entity)
    }
}

/// The stage's id for an entity, for as long as it is on the stage.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable, clone_behavior = Ignore)]
pub struct StageId(EntityId);

impl StageId {
    /// The id, for the stage's methods.
    pub fn get(self) -> EntityId {
        self.0
    }
}

/// The name that it had on a stage, by which it finds itself in a save.
#[derive(Component)]
pub(crate) struct StageName(pub Name);

/// This stage has taken it or refused it. A refusal stands until the component is inserted again.
#[derive(Component)]
pub(crate) struct Tried;

/// It is `Disabled`, and the stage has been told.
#[derive(Component)]
pub(crate) struct SetAside;

type Newcomer<'a> =
    (Entity, AnyOf<(&'a Npc, &'a Perceivable)>, &'a GlobalTransform, Option<&'a StageName>, Has<Disabled>);

pub(crate) fn enter(
    mut greenroom: ResMut<Greenroom>,
    newcomers: Query<Newcomer, Without<Tried>>,
    mut complaints: Complaints,
    mut commands: Commands,
) {
    let mut kept: Option<HashMap<EntityId, SavedNpc>> = None;
    for (entity, role, transform, old_name, is_disabled) in &newcomers {
        let pose @ Pose { position, facing } = Pose::of(transform);
        let (position, facing) = (position.to_array(), facing.to_array());
        let (given_name, create): (_, &dyn Fn(&Greenroom) -> _) = match role {
            (Some(Npc(npc)), _) => (npc.name(), &move |stage| stage.spawn(npc.clone().at(position).facing(facing))),
            (_, Some(Perceivable(it))) => (it.name(), &move |stage| stage.add(it.clone().at(position).facing(facing))),
            (None, None) => continue,
        };
        commands.entity(entity).try_insert(Tried);
        let name = given_name.or(old_name.map(|name| &name.0));
        let unclaimed = || name.and_then(|name| greenroom.find(name).ok()).filter(|&id| greenroom.entity(id).is_none());
        let known = greenroom.id(entity).ok().or_else(unclaimed);
        let mut take_kept = |id| {
            kept.get_or_insert_with(|| greenroom.stranded().into_iter().map(|npc| (npc.id(), npc)).collect())
                .remove(&id)
        };
        let result = match known {
            // It only claims what a save or a checkpoint has of it, so that that is set aside.
            Some(id) if is_disabled => Ok(id),
            None if is_disabled => continue,
            Some(id) => match take_kept(id) {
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
        if let Some(id) = complaints.check(entity, result) {
            greenroom.bind(entity, id);
            commands.entity(entity).try_insert((StageId(id), pose));
        }
    }
}

type NewlyDisabled = (With<Disabled>, With<Tried>, Without<SetAside>);

/// An NPC is away while its entity is disabled. Anything else has no mind to keep, and is added afresh.
pub(crate) fn set_aside(
    mut greenroom: ResMut<Greenroom>,
    disabled: Query<(Entity, Has<Npc>), NewlyDisabled>,
    mut complaints: Complaints,
    mut commands: Commands,
) {
    for (entity, is_npc) in &disabled {
        match greenroom.id(entity) {
            Ok(id) if is_npc => match greenroom.set_aside(id) {
                // It is away already, is dead, or has been despawned through the stage.
                Err(Error::Away(_) | Error::NotAnNpc(_) | Error::Stale(_)) => {}
                Err(Error::FrameInFlight) => continue,
                other => _ = complaints.check(entity, other),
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

pub(crate) fn readmit(enabled: Query<Entity, With<SetAside>>, mut commands: Commands) {
    for entity in &enabled {
        commands.entity(entity).try_remove::<(SetAside, Tried)>();
    }
}

pub(crate) fn leave<C: Component>(gone: On<Discard, C>, greenroom: Option<ResMut<Greenroom>>, mut commands: Commands) {
    if let Some(mut greenroom) = greenroom
        && let Some(id) = greenroom.unbind(gone.entity)
    {
        // The game may have despawned it through the stage already.
        let _ = greenroom.despawn(id);
    }
    commands.entity(gone.entity).try_remove::<(Tried, SetAside, StageId, StageName, Pose)>();
}

type Cast<'w, 's> = Query<'w, 's, Entity, (With<Tried>, Allow<Disabled>)>;

pub(crate) fn release_all(_: On<Discard, Greenroom>, cast: Cast, commands: Commands) {
    release(cast, commands);
}

pub(crate) fn release_if_restored(mut greenroom: ResMut<Greenroom>, cast: Cast, commands: Commands) {
    if std::mem::take(&mut greenroom.is_restored) {
        release(cast, commands);
    }
}

fn release(cast: Cast, mut commands: Commands) {
    for entity in &cast {
        commands.entity(entity).try_remove::<(Tried, SetAside, StageId, Pose)>();
    }
}
