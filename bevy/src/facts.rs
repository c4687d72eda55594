//! Components that are mirrored into facts.

use crate::components::StageId;
use crate::errors::ErrorReporter;
use crate::schedule::InternalSystems;
use crate::stage::Greenroom;
use bevy_app::{App, PostUpdate};
use bevy_ecs::prelude::*;
use greenroom::{FactKey, Name, Value};

/// Matches an entity whose fact has to be set: its component has changed, or it has just come onto a stage.
type Stale<C> = Or<(Changed<C>, Changed<StageId>)>;

/// Adds the system behind [`GreenroomApp::mirror_fact`](crate::GreenroomApp::mirror_fact).
pub(crate) fn mirror<C: Component, V: Into<Value>>(
    app: &mut App,
    fact: Name,
    read: impl Fn(&C) -> V + Send + Sync + 'static,
) {
    let system = move |greenroom: Res<Greenroom>,
                       stale: Query<(Entity, &StageId, &C), Stale<C>>,
                       without_component: Query<&StageId, Without<C>>,
                       mut removed: RemovedComponents<C>,
                       mut reporter: ErrorReporter| {
        for (entity, id, component) in &stale {
            reporter.check(entity, greenroom.set_fact(id.get(), fact.clone(), read(component)));
        }
        for entity in removed.read() {
            if let Ok(id) = without_component.get(entity)
                && let Some(default) = greenroom.snapshot().default_of(FactKey::new(&fact))
            {
                reporter.check(entity, greenroom.set_fact(id.get(), fact.clone(), default.clone()));
            }
        }
    };
    app.add_systems(PostUpdate, system.in_set(InternalSystems::Report));
}
