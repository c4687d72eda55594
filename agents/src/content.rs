use crate::Result;
use greenroom_mind::{Behaviour, Registry};
use std::path::Path;

/// All that designers and writers make, checked and ready for a stage. Cheap to clone.
///
/// The standard content, with its `civilian` archetype, is always underneath.
#[derive(Clone, Debug)]
pub struct Content {
    behaviour: Behaviour,
}

impl Content {
    /// Only the standard content.
    ///
    /// # Errors
    /// When the registry has replaced a standard action or fact with one that doesn't fit it.
    pub fn standard(registry: &Registry) -> Result<Self> {
        Self::parse("", "", registry)
    }

    /// Reads a TOML file, or every `.toml` file under a folder.
    ///
    /// # Errors
    /// Lists each mistake with its file and line.
    pub fn load(path: impl AsRef<Path>, registry: &Registry) -> Result<Self> {
        Ok(Self { behaviour: Behaviour::load(path, registry)? })
    }

    /// Reads TOML text, which errors call `name`.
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
