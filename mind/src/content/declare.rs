//! `[declare]`: names that the game registers, listed so that content can be checked without the game.

use super::Site;
use crate::action::{Verb, erase};
use crate::registry::{Handler, look_up};
use crate::{Registry, Status};
use greenroom_world::Name;
use std::sync::Arc;

pub(super) const LISTS: [&str; 7] =
    ["game_actions", "actions", "conditions", "inputs", "fetchers", "curves", "messages"];

/// A game action needs no code, so declaring it is enough. Anything else must be registered, unless stand-ins are allowed.
pub(super) fn declare(registry: &mut Registry, list: &str, name: &Name, site: &Site) {
    let registered = match list {
        "game_actions" | "actions" => look_up(&registry.actions, "action", name).map(drop),
        "conditions" | "inputs" => look_up(&registry.inputs, "condition or input", name).map(drop),
        "fetchers" => look_up(&registry.fetchers, "fetcher", name).map(drop),
        "curves" => look_up(&registry.curves, "curve", name).map(drop),
        _ => look_up(&registry.handlers, "message", name).map(drop),
    };
    if registered.is_ok() {
        return;
    }
    if list != "game_actions" && !registry.allows_stand_ins {
        site.report(format!("`{name}` is declared, but the game hasn't registered it"));
    }
    match list {
        "game_actions" => _ = registry.game_action(name),
        "actions" => {
            let verb = Verb { name: name.clone(), tick: Arc::new(|_| Status::Succeeded) };
            registry.actions.insert(name.clone(), Arc::new(move |_| Ok(erase(verb.clone()))));
        }
        "conditions" | "inputs" => _ = registry.input(name, |_| 0.0),
        "fetchers" => _ = registry.fetcher(name, |_, _| {}),
        "curves" => _ = registry.curve(name, |x| x),
        _ => _ = registry.handlers.insert(name.clone(), Handler { check: |_| Ok(()), handle: Arc::new(|_, _, _| {}) }),
    }
}
