//! Components that are mirrored into facts.

use crate::{Greenroom, StageId, errors::Complaints, plugin::Step};
use bevy_app::{App, PostUpdate};
use bevy_ecs::prelude::*;
use greenroom::{FactKey, Name, Value};

type Stale<C> = Or<(Changed<C>, Changed<StageId>)>;

pub(crate) fn mirror<C: Component, V: Into<Value>>(
    app: &mut App,
    fact: Name,
    read: impl Fn(&C) -> V + Send + Sync + 'static,
) {
    let system = move |greenroom: Res<Greenroom>,
                       stale: Query<(Entity, &StageId, &C), Stale<C>>,
                       bare: Query<&StageId, Without<C>>,
                       mut removed: RemovedComponents<C>,
                       mut complaints: Complaints| {
        for (entity, id, component) in &stale {
            complaints.check(entity, greenroom.set_fact(id.get(), fact.clone(), read(component)));
        }
        for entity in removed.read() {
            if let Ok(id) = bare.get(entity)
                && let Some(default) = greenroom.snapshot().default_of(FactKey::new(&fact))
            {
                complaints.check(entity, greenroom.set_fact(id.get(), fact.clone(), default.clone()));
            }
        }
    };
    app.add_systems(PostUpdate, system.in_set(Step::Report));
}
