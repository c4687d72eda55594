//! The content that a stage runs on: the behaviour that minds read, joined with the dialogue.

#[cfg(feature = "dialogue")]
mod dialogue_library;
#[cfg(not(feature = "dialogue"))]
mod no_dialogue;
#[cfg(feature = "dialogue")]
mod script_host;

#[cfg(not(feature = "dialogue"))]
pub(crate) use no_dialogue::DialogueLibrary;
#[cfg(feature = "dialogue")]
pub(crate) use {dialogue_library::DialogueLibrary, script_host::ScriptHost};

use crate::api::Result;
use greenroom_mind::{Behaviour, ContentError, Registry, Sources};
use std::path::Path;

/// All that designers and writers make, checked and ready for a stage. Cheap to clone.
///
/// The standard content, with its `civilian` archetype, is always underneath.
#[derive(Clone, Debug)]
pub struct Content {
    behaviour: Behaviour,
    library: Option<DialogueLibrary>,
}

/// Adds the dialogue that is among the behaviour's sources.
impl TryFrom<Behaviour> for Content {
    type Error = ContentError;

    fn try_from(behaviour: Behaviour) -> Result<Self, ContentError> {
        Ok(Self { library: DialogueLibrary::new(&behaviour)?, behaviour })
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
        Ok(Behaviour::new(sources, registry)?.try_into()?)
    }

    /// Reads a TOML or JSON file, or every one under a folder along with the dialogue in its `dialogue` folder.
    ///
    /// # Errors
    /// Lists each mistake with its file and line.
    pub fn load(path: impl AsRef<Path>, registry: &Registry) -> Result<Self> {
        Self::new(&Sources::read(path)?, registry)
    }

    /// Reads TOML or JSON text, which errors call `name`.
    ///
    /// # Errors
    /// Lists each mistake with its line.
    pub fn parse(name: &str, text: &str, registry: &Registry) -> Result<Self> {
        Self::new(&Sources::default().text(name, text), registry)
    }

    /// The part of the content that minds read.
    pub fn behaviour(&self) -> &Behaviour {
        &self.behaviour
    }

    /// The conversations and texts, in the primary locale, if there are any.
    #[cfg(feature = "dialogue")]
    pub fn dialogue(&self) -> Option<&greenroom_dialogue::Database> {
        self.library.as_ref().map(DialogueLibrary::primary)
    }

    pub(crate) fn library(&self) -> Option<&DialogueLibrary> {
        self.library.as_ref()
    }

    /// Other content that is resolved with the same registry, for a reload.
    pub(crate) fn with_sources(&self, sources: &Sources) -> Result<Self> {
        Ok(self.behaviour.with_sources(sources)?.try_into()?)
    }
}
