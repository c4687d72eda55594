//! Loaded content, as a store with a table for each subject.

use super::names::ValueNames;
use super::source::{Attachment, Source, Sources};
use crate::base::{DetailDef, SystemId, look_up};
use greenroom_world::{Name, UnknownName};
use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// Archetypes, trees, action sets, queries and all else that minds read, checked against a [`Registry`](crate::Registry).
/// The standard content is always underneath. Cloning it is cheap.
#[derive(Clone)]
pub struct Behaviour(pub(crate) Arc<Definitions>);

/// What a [`Behaviour`] holds. The loader fills it in, a table at a time.
#[derive(Clone, Default)]
pub(crate) struct Definitions {
    /// The files that it was loaded from, with the standard content first.
    pub files: Arc<[Source]>,
    /// The dialogue files, which are only carried along for the crate that runs conversations.
    pub dialogue: Vec<Arc<Attachment>>,
    pub values: Arc<ValueNames>,
    pub detail: DetailDef,
    /// The names of the layers of purposes, from the top down.
    pub layers: Vec<Name>,
    pub has_director: bool,
    /// How far from its object the farthest light reaches, or 0 if no object gives any. Metres.
    pub light_reach: f32,
    /// The tables that the crate's later layers define, one of each type, sorted by that type.
    tables: Vec<(TypeId, Arc<dyn Any + Send + Sync>)>,
}

/// A kind of thing that content defines by name. All things of one kind make a table.
pub(crate) trait NamedDefinition: Send + Sync + 'static {
    /// What an error message calls one, such as "smart object".
    const NOUN: &'static str;
}

impl Definitions {
    /// Adds a table, in place of any other of its type.
    pub fn insert<T: Any + Send + Sync>(&mut self, table: T) {
        let key = TypeId::of::<T>();
        match self.tables.binary_search_by_key(&key, |(key, _)| *key) {
            Ok(at) => self.tables[at].1 = Arc::new(table),
            Err(at) => self.tables.insert(at, (key, Arc::new(table))),
        }
    }
}

impl Behaviour {
    /// The table of this type, unless the content has none.
    #[inline]
    pub(crate) fn table<T: Any>(&self) -> Option<&T> {
        let at = self.0.tables.binary_search_by_key(&TypeId::of::<T>(), |(key, _)| *key).ok()?;
        self.0.tables[at].1.downcast_ref()
    }

    /// Every definition of one kind, by name.
    #[inline]
    pub(crate) fn all<T: NamedDefinition>(&self) -> &BTreeMap<Name, T> {
        self.table().unwrap_or(const { &BTreeMap::new() })
    }

    /// The definition of one kind that has this name.
    pub(crate) fn find<T: NamedDefinition>(&self, name: &str) -> Result<&T, UnknownName> {
        look_up(self.all(), T::NOUN, name)
    }

    pub(crate) fn values(&self) -> &ValueNames {
        &self.0.values
    }

    #[inline]
    pub(crate) fn detail(&self) -> &DetailDef {
        &self.0.detail
    }

    #[inline]
    pub(crate) fn light_reach(&self) -> f32 {
        self.0.light_reach
    }

    /// A content file by its place in the order of loading. File 0 is the standard content.
    pub(crate) fn file(&self, number: usize) -> &Source {
        &self.0.files[number]
    }

    /// The name that the trace gives to a system.
    pub(crate) fn system_name(&self, system: SystemId) -> Name {
        match system {
            SystemId::Director => SystemId::DIRECTOR_NAME,
            SystemId::Selector(layer) => format!("selector/{}", self.0.layers[usize::from(layer)]).into(),
        }
    }

    /// Whether the content has a `[director]`.
    pub fn has_director(&self) -> bool {
        self.0.has_director
    }

    /// The names of the layers of purposes, from the top down.
    pub fn layers(&self) -> &[Name] {
        &self.0.layers
    }

    /// The files that the content was loaded from, without the standard content.
    pub fn sources(&self) -> Sources {
        Sources { texts: self.0.files[1..].to_vec(), dialogue: self.0.dialogue.clone() }
    }
}

impl fmt::Debug for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files: Vec<&str> = self.0.files.iter().map(|file| file.name.short()).collect();
        f.debug_struct("Behaviour").field("files", &files).finish_non_exhaustive()
    }
}
