//! The standard names that a game may have for things of its own, and that then give way.

use super::registry::Registry;
use crate::actions::register_yielding_actions;
use crate::eval::{Functions, register_knowledge_inputs};
use crate::task::ActionRegistry;
use greenroom_world::Wakefulness;

/// Adds each of those names that neither the registry nor the content has. `is_value` says whether the content has a fact
/// or a blackboard entry of some name.
pub(super) fn add_yielding_names(registry: &mut Registry, is_value: impl Fn(&str) -> bool) {
    let is_taken = |registry: &Registry, name: &str| {
        is_value(name) || registry.values.kind_of(name).is_some() || registry.functions.inputs.contains_key(name)
    };
    if !is_taken(registry, "wakefulness") {
        registry.fact("wakefulness", Wakefulness::Awake);
    }
    if !is_taken(registry, "waits_at_border") {
        registry.fact("waits_at_border", false);
    }

    let mut functions = Functions::default();
    register_knowledge_inputs(&mut functions);
    for (name, input) in functions.inputs {
        if !is_taken(registry, &name) {
            registry.functions.private_inputs.extend(functions.private_inputs.take(&name));
            registry.functions.inputs.insert(name, input);
        }
    }
    for (name, fetcher) in functions.fetchers {
        if !is_taken(registry, &name) {
            registry.functions.fetchers.entry(name).or_insert(fetcher);
        }
    }

    let mut actions = ActionRegistry::default();
    register_yielding_actions(&mut actions);
    for (name, factory) in actions.factories {
        if !registry.actions.factories.contains_key(&name) {
            registry.actions.state_fields.extend(actions.state_fields.remove_entry(&name));
            registry.actions.factories.insert(name, factory);
        }
    }
}
