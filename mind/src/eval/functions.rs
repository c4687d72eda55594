//! The registered code that conditions and considerations call.

use super::fetch::{PRIVATE_FETCHERS, Targets};
use super::inputs::PRIVATE_INPUTS;
use super::situation::Situation;
use crate::base::StandardEntry;
use crate::definitions::{Behaviour, Prefixed};
use greenroom_world::Name;
use std::any::{Any, TypeId};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(crate) type InputFn = Arc<dyn Fn(&Situation) -> f32 + Send + Sync>;
pub(crate) type FetcherFn = Arc<dyn Fn(&Situation, &mut Targets) + Send + Sync>;
pub(crate) type CurveFn = Arc<dyn Fn(f32) -> f32 + Send + Sync>;

/// The part of a [`Registry`](crate::Registry) that conditions and considerations use.
#[derive(Clone, Default)]
pub(crate) struct Functions {
    pub inputs: BTreeMap<Name, InputFn>,
    pub fetchers: BTreeMap<Name, FetcherFn>,
    /// The inputs, beside the [`PRIVATE_INPUTS`], that read what only the NPC itself knows.
    pub private_inputs: BTreeSet<Name>,
    /// The fetchers whose targets the NPC knows only as it believes them to be.
    pub belief_fetchers: BTreeSet<Name>,
    pub curves: BTreeMap<Name, CurveFn>,
    /// The game's own values that those functions can read, one of each type.
    pub resources: BTreeMap<TypeId, Arc<dyn Any + Send + Sync>>,
}

impl Functions {
    pub fn input(&mut self, name: &str, input: impl Fn(&Situation) -> f32 + Send + Sync + 'static) -> &mut Self {
        self.inputs.insert(name.into(), Arc::new(input));
        self
    }

    /// Adds an input that is 1 when `test` holds, and otherwise 0.
    pub fn condition(&mut self, name: &str, test: impl Fn(&Situation) -> bool + Send + Sync + 'static) -> &mut Self {
        self.input(name, move |situation| u8::from(test(situation)).into())
    }

    pub fn fetcher(
        &mut self,
        name: &str,
        fetch: impl Fn(&Situation, &mut Targets) + Send + Sync + 'static,
    ) -> &mut Self {
        self.belief_fetchers.remove(name);
        self.fetchers.insert(name.into(), Arc::new(fetch));
        self
    }
}

impl Behaviour {
    pub(crate) fn functions(&self) -> &Functions {
        self.table().expect("the loader adds the functions before anything else")
    }

    /// Whether a name is that of an input, a blackboard entry or a fact.
    pub(crate) fn has_reading(&self, name: &str) -> bool {
        self.functions().inputs.contains_key(name) || self.values().kind_of(name).is_some()
    }

    /// Whether a standard input, a standard fetcher or a value's name reads what only the NPC itself knows.
    pub(crate) fn is_private(&self, name: &str) -> bool {
        match self.values().prefixed(name) {
            Some(Prefixed::Noise(_)) => return true,
            Some(Prefixed::Truth(name)) => return self.is_private(name),
            Some(Prefixed::Fact { owner, .. }) => return self.is_private(owner),
            Some(Prefixed::Deed(_)) | None => {}
        }
        PRIVATE_INPUTS.contains(&name)
            || self.functions().private_inputs.contains(name)
            || PRIVATE_FETCHERS.contains(&name)
            || StandardEntry::find(name).is_some_and(StandardEntry::is_private)
            || self.values().keys.contains_key(name)
    }
}
