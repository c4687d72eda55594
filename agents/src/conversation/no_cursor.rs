//! The stand-in for a place in a script when the `dialogue` feature is off. No scripted conversation can begin, and a
//! saved one fails.

use super::ending::TalkEnd;
use crate::api::{Result, TalkView};
use crate::content::{Content, DialogueLibrary};
use crate::records::ScriptRecord;
use greenroom_mind::internal::DialogueContext;
use greenroom_mind::trace::Alternative;
use greenroom_mind::{Cue, Event};
use greenroom_world::{EntityId, Snapshot};
use std::sync::Arc;

/// Keeps whatever a build with the feature has saved.
#[derive(Clone, Debug)]
pub(super) struct DialogueCursor(ScriptRecord);

impl DialogueCursor {
    pub fn start(library: &DialogueLibrary, _: &str, _: u64, _: u64) -> Result<Self, TalkEnd> {
        match *library {}
    }

    pub fn run(
        &mut self,
        library: &DialogueLibrary,
        _: Option<&str>,
        _: &mut DialogueContext,
        _: Option<(usize, Option<usize>)>,
    ) -> Result<Option<usize>, TalkEnd> {
        match *library {}
    }

    pub fn detached(&self) -> Self {
        self.clone()
    }

    pub fn record(&self) -> Result<ScriptRecord> {
        Ok(self.0.clone())
    }

    pub fn restore(record: ScriptRecord, _: u64) -> Result<Self> {
        Ok(Self(record))
    }

    pub fn end_performance(&mut self) {}

    pub fn line_or_menu(&self, library: &DialogueLibrary, _: &DialogueContext, _: Cue) -> Event {
        match *library {}
    }
}

/// Without dialogue there is no line to ask about.
pub(crate) fn line_alternatives(
    _: &Content,
    _: &Arc<Snapshot>,
    _: EntityId,
    _: Option<&TalkView>,
    _: &str,
) -> Vec<Alternative> {
    Vec::new()
}
