//! Reporting what the stage refused, as messages and in the log.

use bevy_ecs::{prelude::*, system::SystemParam};
use greenroom::Error;
use std::collections::HashSet;

/// Something that the plugin couldn't do, such as spawning an unknown archetype. It is logged too, and the app goes on.
#[derive(Message, Debug)]
#[non_exhaustive]
pub struct StageError {
    /// The entity at fault, if there is one.
    pub entity: Option<Entity>,
    /// What went wrong.
    pub error: Error,
}

/// Lets a system turn errors into [`StageError`] messages, and go on.
#[derive(SystemParam)]
pub(crate) struct ErrorReporter<'w>(MessageWriter<'w, StageError>);

impl ErrorReporter<'_> {
    /// Returns a result's value, or reports its error.
    pub fn check<T>(&mut self, entity: impl Into<Option<Entity>>, result: greenroom::Result<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.0.write(StageError { entity: entity.into(), error });
                None
            }
        }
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
