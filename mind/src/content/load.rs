//! The ways in which a game loads content.

use super::registry::Registry;
use super::resolve::{GivenRegistry, resolve};
use crate::definitions::{Behaviour, ContentError, Sources};
use greenroom_diagnostics::Problem;
use greenroom_world::Name;
use std::path::Path;

impl Behaviour {
    /// Checks and resolves content.
    ///
    /// # Errors
    /// Lists each mistake with its file and line.
    pub fn new(sources: &Sources, registry: &Registry) -> Result<Self, ContentError> {
        match resolve(sources, registry) {
            (Some(behaviour), problems) if problems.is_empty() => Ok(behaviour),
            (_, problems) => Err(ContentError { problems }),
        }
    }

    /// Reads a TOML or JSON file, or every one under a folder.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn load(path: impl AsRef<Path>, registry: &Registry) -> Result<Self, ContentError> {
        Self::new(&Sources::read(path)?, registry)
    }

    /// Reads TOML or JSON text. Errors call it `name`. Empty text gives the standard content.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn parse(name: &str, text: &str, registry: &Registry) -> Result<Self, ContentError> {
        Self::new(&Sources::default().text(name, text), registry)
    }

    /// Content to take this one's place under running NPCs, checked against the same registry.
    ///
    /// # Errors
    /// As [`new`](Self::new), and when it changes what NPCs already hold: the kind of a fact or of a
    /// blackboard entry, whether an archetype has a body, or the layers of purposes.
    pub fn with_sources(&self, sources: &Sources) -> Result<Self, ContentError> {
        let registry = self.table::<GivenRegistry>().expect("the loader keeps the game's registry");
        let new = Self::new(sources, &registry.0)?;
        match self.first_change_of_kind(&new) {
            Some(name) => {
                let message = format!("`{name}` is now of another kind, which takes a restart");
                Err(Problem::in_file("the new content", message).into())
            }
            None => Ok(new),
        }
    }

    /// The first thing that running NPCs depend on, and that is of another kind in `new`.
    fn first_change_of_kind(&self, new: &Self) -> Option<&str> {
        let has_new_kind =
            |name: &&str| new.values().kind_of(name).is_some_and(|kind| Some(kind) != self.values().kind_of(name));
        let has_new_body =
            |name: &&str| new.archetypes().contains_key(*name) && new.is_controller(name) != self.is_controller(name);
        let value = self.values().names().find(has_new_kind);
        let archetype = self.archetypes().keys().map(Name::as_str).find(has_new_body);
        value.or(archetype).or((self.layers() != new.layers()).then_some("layers"))
    }
}
