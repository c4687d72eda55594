//! An action and its arguments, as a node spells them.

use super::compile::MODIFIERS;
use crate::base::{Payload, PayloadError};
use crate::definitions::SourceCursor;
use crate::task::DynAction;
use greenroom_world::{Name, UnknownName};
use toml::{Table, Value};

/// Makes and checks the action. An unknown argument is reported and dropped, so that the others are still checked.
pub(super) fn make_action(name: Name, mut arguments: Table, node: &SourceCursor) -> Option<Box<dyn DynAction>> {
    let state = node.content.actions().state_fields.get(&name).copied().unwrap_or_default();
    for field in state {
        if arguments.remove(*field).is_some() {
            node.key(field).report(format!("`{field}` is the action's own state, and not an argument"));
        }
    }
    if let Some((key, _)) = arguments.iter().find(|(_, value)| !is_finite(value)) {
        return node.key(key).refuse(format!("`{key}` holds a number that is NaN, infinite or too large"));
    }
    let mut has_all_arguments = true;
    loop {
        let call = Payload::new(&name, &arguments).map_err(|error| node.report(error.to_string())).ok()?;
        let cause = match node.content.make_checked(&call) {
            Ok(action) => return Some(action),
            Err(PayloadError::Unknown(_)) if node.content.actions().brains.contains_key(&*name) => {
                let advice =
                    format!("`{name}` is a brain and not an action, so it is written as a key: `{{ {name} = ... }}`");
                return node.key("action").refuse(advice);
            }
            Err(PayloadError::Unknown(unknown)) => return node.key("action").or_report(Err(unknown)),
            Err(PayloadError::Invalid { cause, .. }) => cause,
        };
        // Neither serde nor a check says which argument is at fault, other than by quoting it or its value first.
        let mut quoted = cause.split('`').skip(1).step_by(2);
        let first = quoted.next().unwrap_or_default();
        if cause.starts_with("unknown field") && arguments.remove(first).is_some() {
            let known = quoted.filter(|field| !state.contains(field)).chain(MODIFIERS);
            node.key(first).or_report::<()>(Err(UnknownName::new("argument", first, known)));
            has_all_arguments = false;
        } else if has_all_arguments {
            let blamed = arguments.iter().find(|(key, value)| *key == first || value.as_str() == Some(first));
            return blamed.map_or(node.clone(), |(key, _)| node.key(key)).refuse(format!("`{name}`: {cause}"));
        } else {
            // What is wrong now may be only that the misspelt argument is missing.
            return None;
        }
    }
}

fn is_finite(value: &Value) -> bool {
    match value {
        Value::Float(number) => (*number as f32).is_finite(),
        Value::Array(items) => items.iter().all(is_finite),
        Value::Table(table) => table.values().all(is_finite),
        _ => true,
    }
}
