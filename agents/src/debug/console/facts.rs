//! The command that lists facts.

use super::format::row;
use crate::api::Result;
use crate::stage::Stage;
use greenroom_world::{FactKey, Subject};

pub(super) fn list(stage: &Stage, name: &str) -> Result<Vec<String>> {
    let world = stage.snapshot();
    let subject = if name == "world" { Subject::World } else { stage.find(name)?.into() };
    let mut lines = Vec::new();
    for (fact, default) in stage.content().behaviour().fact_defaults() {
        if let Some(value) = world.value(subject, FactKey::new(fact)).filter(|value| *value != default) {
            lines.push(row(&format!("{fact} "), value.label(&world)));
        }
    }
    if lines.is_empty() {
        lines.push(format!("every fact of {name} is at its default"));
    }
    Ok(lines)
}
