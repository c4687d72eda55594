//! A change that a scenario makes to its world at a set time.

use greenroom_agents::{Command, Result, Stage};
use greenroom_world::Name;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Change {
    /// How many frames have run when it is made.
    pub frame: u64,
    pub kind: ChangeKind,
    /// What the narration says of it. It is empty for the further cells of a rectangle.
    pub words: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ChangeKind {
    Command(Box<Command>),
    /// The entity of this name becomes a corpse.
    Kill(Name),
    Despawn(Name),
}

impl Change {
    pub fn make(&self, stage: &Stage) -> Result<()> {
        match &self.kind {
            ChangeKind::Command(command) => stage.send(Command::clone(command)).map(drop),
            ChangeKind::Kill(name) => stage.kill(stage.find(name)?),
            ChangeKind::Despawn(name) => stage.despawn(stage.find(name)?),
        }
    }
}
