//! `[declare]`: names that the game registers, listed so that content can be checked without the game.

use super::registry::Registry;
use crate::base::look_up;
use crate::definitions::SourceCursor;
use crate::protocol::Status;
use crate::task::{BrainDef, ClosureAction, Handler, Plan, erase};
use greenroom_world::Name;
use std::sync::Arc;

/// The keys of `[declare]`.
pub(super) const LISTS: [&str; 8] =
    ["game_actions", "actions", "brains", "conditions", "inputs", "fetchers", "curves", "messages"];

/// Handles one declared name. A game action needs no code, so declaring it is enough. Anything else must be registered,
/// unless stand-ins are allowed. It gets a stand-in either way, so that its uses aren't reported too.
pub(super) fn declare(registry: &mut Registry, list: &str, name: &Name, cursor: &SourceCursor) {
    let registered = match list {
        "game_actions" | "actions" => look_up(&registry.actions.factories, "action", name).map(drop),
        "conditions" | "inputs" => look_up(&registry.functions.inputs, "condition or input", name).map(drop),
        "brains" => look_up(&registry.actions.brains, "brain", name).map(drop),
        "fetchers" => look_up(&registry.functions.fetchers, "fetcher", name).map(drop),
        "curves" => look_up(&registry.functions.curves, "curve", name).map(drop),
        _ => look_up(&registry.actions.handlers, "message", name).map(drop),
    };
    if registered.is_ok() {
        return;
    }
    if list != "game_actions" && !registry.allows_stand_ins {
        cursor.report(format!("`{name}` is declared, but the game hasn't registered it"));
    }
    match list {
        "game_actions" => _ = registry.game_action(name),
        "actions" => {
            let stand_in = ClosureAction { name: name.clone(), tick: Arc::new(|_| Status::Succeeded) };
            registry.actions.factories.insert(name.clone(), Arc::new(move |_| Ok(erase(stand_in.clone()))));
        }
        "conditions" | "inputs" => _ = registry.input(name, |_| 0.0),
        "brains" => {
            let stand_in = ClosureAction { name: name.clone(), tick: Arc::new(|_| Status::Succeeded) };
            let load = move |def: &mut BrainDef| {
                def.keys.clear();
                Some(Plan::action(erase(stand_in.clone())))
            };
            registry.actions.brains.insert(name.clone(), Arc::new(load));
        }
        "fetchers" => _ = registry.fetcher(name, |_, _| {}),
        "curves" => _ = registry.curve(name, |x| x),
        _ => {
            let handler = Handler { check: |_| Ok(()), handle: Arc::new(|_, _, _| {}) };
            registry.actions.handlers.insert(name.clone(), handler);
        }
    }
}
