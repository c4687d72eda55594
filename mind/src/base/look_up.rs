//! Finds a name in a table, or says what may have been meant.

use greenroom_world::{Name, UnknownName};
use std::collections::BTreeMap;

/// Finds `name` in `map`. The error calls the missing thing a `what`, and suggests similar names.
pub(crate) fn look_up<'a, T>(map: &'a BTreeMap<Name, T>, what: &'static str, name: &str) -> Result<&'a T, UnknownName> {
    map.get(name).ok_or_else(|| UnknownName::among(what, name, map))
}
