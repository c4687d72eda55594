//! The names of a stage's obstacles, links, navmeshes and focus points, so that a command about one can be checked at
//! once.

use crate::api::{Command, Error, NameChange, NamedKind, Result};
use greenroom_world::{Layout, Name, UnknownName};
use std::{collections::BTreeMap, sync::Arc};

/// The most obstacles that a stage holds, and the most links.
const MAX_OBSTACLES_OR_LINKS: usize = 1 << 16;
/// Each NPC's distance from each focus is worked out, so there can't be many.
const MAX_FOCI: usize = 1024;
/// Each navmesh is carved when an obstacle changes, so there can't be many.
const MAX_NAVMESHES: usize = 64;

/// A set of names. Checkpoints share each set until it changes.
type Names = Arc<BTreeMap<Name, ()>>;

/// The names as they will be once the waiting commands have been applied.
#[derive(Clone, Debug, Default)]
pub(crate) struct DeclaredNames {
    obstacles: Names,
    links: Names,
    navmeshes: Names,
    foci: Names,
}

impl DeclaredNames {
    pub fn new(layout: &Layout, foci: impl Iterator<Item = Name>) -> Self {
        Self {
            obstacles: names(layout.obstacles.keys().cloned()),
            links: names(layout.links.keys().cloned()),
            navmeshes: names(layout.meshes.keys().cloned()),
            foci: names(foci),
        }
    }

    /// Makes a command's change to the names. It refuses a name that isn't there, or one too many.
    pub fn apply(&mut self, command: &Command) -> Result<()> {
        let Some((change, kind, name)) = command.info().name_change else { return Ok(()) };
        let (names, most, singular, plural) = match kind {
            NamedKind::Obstacle => (&mut self.obstacles, MAX_OBSTACLES_OR_LINKS, "obstacle", "obstacles"),
            NamedKind::Link => (&mut self.links, MAX_OBSTACLES_OR_LINKS, "link", "links"),
            NamedKind::NavMesh => (&mut self.navmeshes, MAX_NAVMESHES, "navmesh", "navmeshes"),
            NamedKind::Focus => (&mut self.foci, MAX_FOCI, "focus", "focus points"),
        };
        match change {
            NameChange::Declare => add(names, name, most, plural),
            NameChange::Use => check(names, name, singular),
            NameChange::Remove => remove(names, name, singular),
        }
    }
}

fn names(names: impl Iterator<Item = Name>) -> Names {
    Arc::new(names.map(|name| (name, ())).collect())
}

fn add(names: &mut Names, name: &Name, most: usize, what: &str) -> Result<()> {
    if names.contains_key(name) {
        return Ok(());
    }
    if names.len() >= most {
        return Err(Error::Invalid(format!("a stage holds up to {most} {what}")));
    }
    Arc::make_mut(names).insert(name.clone(), ());
    Ok(())
}

fn remove(names: &mut Names, name: &Name, what: &'static str) -> Result<()> {
    check(names, name, what)?;
    Arc::make_mut(names).remove(name);
    Ok(())
}

fn check(names: &Names, name: &Name, what: &'static str) -> Result<()> {
    if names.contains_key(name) { Ok(()) } else { Err(UnknownName::among(what, name, names).into()) }
}
