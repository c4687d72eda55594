//! The names of a stage's obstacles, links, navmeshes and focus points, so that a command about one can be checked at once.

use crate::{Command, Error, Result};
use greenroom_world::{Layout, Name, UnknownName};
use std::{collections::BTreeMap, sync::Arc};

/// Of obstacles, and of links.
const MAX_FIXTURES: usize = 1 << 16;
/// Each NPC's distance from each focus is worked out, and each navmesh is carved.
const MAX_FOCI: usize = 1024;
const MAX_NAVMESHES: usize = 64;

/// Checkpoints share each set until it changes.
type Names = Arc<BTreeMap<Name, ()>>;

/// As they will be once the waiting commands have been applied.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fixtures {
    obstacles: Names,
    links: Names,
    navmeshes: Names,
    foci: Names,
}

impl Fixtures {
    pub fn new(layout: &Layout, foci: impl Iterator<Item = Name>) -> Self {
        Self {
            obstacles: names(layout.obstacles.keys().cloned()),
            links: names(layout.links.keys().cloned()),
            navmeshes: names(layout.meshes.keys().cloned()),
            foci: names(foci),
        }
    }

    /// Takes note of a command, or refuses one for a name that isn't there or for one too many.
    pub fn admit(&mut self, command: &Command) -> Result<()> {
        match command {
            Command::SetObstacle { name, .. } => add(&mut self.obstacles, name, MAX_FIXTURES, "obstacles"),
            Command::SetLink { name, .. } => add(&mut self.links, name, MAX_FIXTURES, "links"),
            Command::SetNavMesh { name, .. } => add(&mut self.navmeshes, name, MAX_NAVMESHES, "navmeshes"),
            Command::SetFocus { name, .. } => add(&mut self.foci, name, MAX_FOCI, "focus points"),
            Command::RemoveObstacle(name) => remove(&mut self.obstacles, name, "obstacle"),
            Command::RemoveLink(name) => remove(&mut self.links, name, "link"),
            Command::RemoveNavMesh(name) => remove(&mut self.navmeshes, name, "navmesh"),
            Command::RemoveFocus(name) => remove(&mut self.foci, name, "focus"),
            Command::SwitchLink { name, .. } => check(&self.links, name, "link"),
            _ => Ok(()),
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
