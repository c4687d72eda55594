//! What stands in for the dialogue when its feature is off. No conversation can begin, and a saved one fails.

use super::Over;
use crate::{Error, Result, records::ScriptRecord};
use greenroom_mind::{Behaviour, ContentError, Cue, Event, Parley, Problem};

const OFF: &str = "conversations need the `dialogue` feature";

#[derive(Clone, Debug)]
pub(crate) enum Library {}

/// Whatever a build with the feature has saved.
#[derive(Clone, Debug)]
pub(crate) struct Thread(ScriptRecord);

impl Library {
    pub fn new(rules: &Behaviour) -> Result<Option<Self>, ContentError> {
        rules
            .sources()
            .dialogue_files()
            .next()
            .map_or(Ok(None), |(name, _)| Err(Problem::in_file(name, OFF.to_owned()).into()))
    }

    pub fn is_primary(&self, _: &str) -> bool {
        match *self {}
    }

    pub fn check_conversation(&self, _: &str) -> Result<()> {
        Err(Error::NoDialogue)
    }

    pub fn check_locale(&self, _: &str) -> Result<()> {
        Err(Error::NoDialogue)
    }
}

impl Thread {
    pub fn start(library: &Library, _: &str, _: u64, _: u64) -> Result<Self, String> {
        match *library {}
    }

    pub fn run(
        &mut self,
        library: &Library,
        _: Option<&str>,
        _: &mut Parley,
        _: Option<(usize, Option<usize>)>,
    ) -> Result<Option<usize>, Over> {
        match *library {}
    }

    pub fn stored(&self) -> Self {
        self.clone()
    }

    pub fn record(&self) -> Result<ScriptRecord> {
        Ok(self.0.clone())
    }

    pub fn restore(record: ScriptRecord, _: u64) -> Result<Self> {
        Ok(Self(record))
    }

    pub fn end_performance(&mut self) {}

    pub fn words(&self, library: &Library, _: &Parley, _: Cue) -> Event {
        match *library {}
    }
}
