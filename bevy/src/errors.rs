//! What the stage refused.

use bevy_ecs::{prelude::*, system::SystemParam};
use greenroom::Error;
use std::collections::HashSet;

/// Something that the plugin couldn't do, such as spawning an unknown archetype. It is logged too, and the app goes on.
#[derive(Message, Debug)]
#[non_exhaustive]
pub struct StageError {
    /// The entity at fault, if there is one.
    pub entity: Option<Entity>,
    /// Why.
    pub error: Error,
}

#[derive(SystemParam)]
pub(crate) struct Complaints<'w>(MessageWriter<'w, StageError>);

impl Complaints<'_> {
    pub fn check<T>(&mut self, entity: impl Into<Option<Entity>>, result: greenroom::Result<T>) -> Option<T> {
        result.map_err(|error| self.0.write(StageError { entity: entity.into(), error })).ok()
    }
}

/// Logs each cause once, since most come again in every frame or for every NPC.
pub(crate) fn log(mut errors: MessageReader<StageError>, mut logged: Local<HashSet<String>>) {
    const REMEMBERED: usize = 1024;
    for StageError { entity, error } in errors.read() {
        if logged.len() == REMEMBERED {
            logged.clear();
        }
        if logged.insert(error.to_string()) {
            tracing::error!(target: "greenroom", entity = entity.map(tracing::field::display), "{error}");
        }
    }
}
