//! Game actions as components, for plain systems to perform.

use crate::components::StageId;
use crate::errors::ErrorReporter;
use crate::schedule::InternalSystems;
use crate::stage::{Greenroom, StageEvent};
use bevy_app::{App, PostUpdate, PreUpdate};
use bevy_ecs::{entity::EntityHashSet, prelude::*};
use bevy_math::Vec3;
use greenroom::{Error, Event, GameAction, Handle, Name, Target, Ticket};
use serde::de::DeserializeOwned;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Weak};

/// Marks an NPC that waits for the game to perform the action that was [added](crate::GreenroomApp::add_game_action)
/// with `A`. The component derefs to `A`, which holds the arguments and may hold the game's own progress.
///
/// The plugin removes the component once the action is [finished](Self::finish), or when the NPC calls the action off.
/// Removing it unfinished fails the action. If an NPC runs the same action twice at once, the second waits for the
/// first.
#[derive(Component, Debug)]
pub struct Doing<A: Send + Sync + 'static> {
    arguments: A,
    target: Option<Entity>,
    place: Option<Vec3>,
    ticket: Ticket,
    /// How the action went, or `None` until the game finishes it.
    succeeded: Option<bool>,
    /// The stage that gave the ticket, which may no longer be the app's.
    stage: Handle,
    /// This dangles once the stage has been restored to a checkpoint, and then the ticket must not be answered.
    timeline: Weak<()>,
}

impl<A: Send + Sync + 'static> Doing<A> {
    /// Whom or what the action is done to, if that is an entity.
    pub fn target(&self) -> Option<Entity> {
        self.target
    }

    /// The target's place, or where the target stood when the action began.
    pub fn place(&self) -> Option<Vec3> {
        self.place
    }

    /// Ends the action, and the NPC goes on.
    pub fn finish(&mut self, succeeded: bool) {
        self.succeeded = Some(succeeded);
    }
}

impl<A: DeserializeOwned + Send + Sync + 'static> Doing<A> {
    fn new(request: &GameAction, greenroom: &Greenroom) -> greenroom::Result<Self> {
        let has_none = request.arguments.as_object().is_some_and(serde_json::Map::is_empty);
        let arguments = A::deserialize(&*request.arguments)
            // A unit struct is read from nothing, and not from an empty table.
            .or_else(|error| A::deserialize(serde_json::Value::Null).ok().filter(|_| has_none).ok_or(error))
            .map_err(|error| {
                let action = &request.action;
                let into = std::any::type_name::<A>();
                Error::Invalid(format!("the arguments {} of `{action}` don't fit `{into}`: {error}", request.arguments))
            })?;
        let place = match request.target {
            Some(Target::Position(position)) => Some(position),
            Some(Target::Entity(id)) => greenroom.snapshot().body(id).map(|body| body.position),
            _ => None,
        };
        Ok(Self {
            arguments,
            target: request.target.and_then(Target::entity).and_then(|id| greenroom.entity(id)),
            place: place.map(|place| place.to_array().into()),
            ticket: request.ticket,
            succeeded: None,
            stage: greenroom.handle(),
            timeline: Arc::downgrade(&greenroom.timeline),
        })
    }
}

impl<A: Send + Sync + 'static> Deref for Doing<A> {
    type Target = A;
    fn deref(&self) -> &A {
        &self.arguments
    }
}

impl<A: Send + Sync + 'static> DerefMut for Doing<A> {
    fn deref_mut(&mut self) -> &mut A {
        &mut self.arguments
    }
}

/// The requests for one action that have no component yet, oldest first.
#[derive(Resource)]
struct PendingActions<A: Send + Sync + 'static> {
    action: Name,
    requests: Vec<(Entity, Doing<A>)>,
}

pub(crate) fn add<A: DeserializeOwned + Send + Sync + 'static>(app: &mut App, action: Name) {
    app.insert_resource(PendingActions::<A> { action, requests: Vec::new() })
        .add_systems(
            PreUpdate,
            (check_name::<A>.run_if(resource_added::<Greenroom>), read_requests::<A>, start::<A>)
                .chain()
                .in_set(InternalSystems::ReadEvents),
        )
        .add_systems(PostUpdate, remove_finished::<A>.in_set(InternalSystems::Report))
        .add_observer(report_outcome::<A>)
        .add_observer(drop_requests::<A>);
}

/// Reports an action that isn't declared. With its name misspelt, NPCs would wait for ever for an answer to the real
/// one.
fn check_name<A: Send + Sync + 'static>(
    greenroom: Res<Greenroom>,
    pending: Res<PendingActions<A>>,
    mut reporter: ErrorReporter,
) {
    reporter.check(None, greenroom.content().behaviour().check_action(&pending.action).map_err(Error::from));
}

/// Queues the frame's requests for this action, and drops those that have been called off.
fn read_requests<A: DeserializeOwned + Send + Sync + 'static>(
    greenroom: Res<Greenroom>,
    mut events: MessageReader<StageEvent>,
    mut pending: ResMut<PendingActions<A>>,
    running: Query<&Doing<A>>,
    mut reporter: ErrorReporter,
    mut commands: Commands,
) {
    for (entity, event) in events.read().filter_map(|it| Some((it.entity?, &it.event))) {
        match event {
            Event::GameAction(request) if request.action == pending.action => {
                match reporter.check(entity, Doing::new(request, &greenroom)) {
                    Some(doing) => pending.requests.push((entity, doing)),
                    None => {
                        reporter.check(entity, greenroom.finish_action(request.ticket, false));
                    }
                }
            }
            Event::GameActionCancelled { ticket, .. } => {
                pending.requests.retain(|(_, doing)| doing.ticket != *ticket);
                if running.get(entity).is_ok_and(|doing| doing.ticket == *ticket) {
                    commands.entity(entity).try_remove::<Doing<A>>();
                }
            }
            _ => {}
        }
    }
}

/// Gives its oldest request to each NPC that isn't performing this action already.
fn start<A: Send + Sync + 'static>(
    mut pending: ResMut<PendingActions<A>>,
    running: Query<(), With<Doing<A>>>,
    mut commands: Commands,
) {
    let mut started = EntityHashSet::default();
    let is_free = |(entity, _): &mut (Entity, _)| !running.contains(*entity) && started.insert(*entity);
    for (entity, doing) in pending.requests.extract_if(.., is_free) {
        commands.entity(entity).try_insert(doing);
    }
}

fn remove_finished<A: Send + Sync + 'static>(
    running: Query<(Entity, &Doing<A>), Changed<Doing<A>>>,
    mut commands: Commands,
) {
    for (entity, _) in running.iter().filter(|(_, doing)| doing.succeeded.is_some()) {
        commands.entity(entity).try_remove::<Doing<A>>();
    }
}

/// Tells the stage how an action went when its component is removed, whoever removes it.
fn report_outcome<A: Send + Sync + 'static>(gone: On<Discard, Doing<A>>, running: Query<&Doing<A>>) {
    // After a restore the same ticket may be open again, and is asked for afresh.
    if let Ok(doing) = running.get(gone.entity)
        && doing.timeline.strong_count() > 0
    {
        // A ticket that was called off is ignored, and a stage that has closed needs no answer.
        let _ = doing.stage.finish_action(doing.ticket, doing.succeeded.unwrap_or(false));
    }
}

/// Forgets the actions of an entity that leaves the stage.
fn drop_requests<A: Send + Sync + 'static>(
    gone: On<Discard, StageId>,
    mut pending: ResMut<PendingActions<A>>,
    mut commands: Commands,
) {
    pending.requests.retain(|(entity, _)| *entity != gone.entity);
    commands.entity(gone.entity).try_remove::<Doing<A>>();
}
