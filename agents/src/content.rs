use crate::Result;
use greenroom_mind::{Behaviour, Registry, Sources};
use std::path::Path;

/// All that designers and writers make, checked and ready for a stage. Cheap to clone.
///
/// The standard content, with its `civilian` archetype, is always underneath.
#[derive(Clone, Debug)]
pub struct Content {
    behaviour: Behaviour,
}

impl From<Behaviour> for Content {
    fn from(behaviour: Behaviour) -> Self {
        Self { behaviour }
    }
}

impl Content {
    /// Only the standard content.
    ///
    /// # Errors
    /// When the registry has replaced a standard action or fact with one that doesn't fit it.
    pub fn standard(registry: &Registry) -> Result<Self> {
        Self::parse("", "", registry)
    }

    /// Checks and resolves files and definitions made in Rust.
    ///
    /// # Errors
    /// Lists each mistake with its file and line.
    pub fn new(sources: &Sources, registry: &Registry) -> Result<Self> {
        Ok(Behaviour::new(sources, registry)?.into())
    }

    /// Reads a TOML or JSON file, or every one under a folder.
    ///
    /// # Errors
    /// Lists each mistake with its file and line.
    pub fn load(path: impl AsRef<Path>, registry: &Registry) -> Result<Self> {
        Ok(Self { behaviour: Behaviour::load(path, registry)? })
    }

    /// Reads TOML or JSON text, which errors call `name`.
    ///
    /// # Errors
    /// Lists each mistake with its line.
    pub fn parse(name: &str, text: &str, registry: &Registry) -> Result<Self> {
        Ok(Self { behaviour: Behaviour::parse(name, text, registry)? })
    }

    /// The part that minds read.
    pub fn behaviour(&self) -> &Behaviour {
        &self.behaviour
    }
}
