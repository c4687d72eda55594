//! The stand-in for the dialogue library when the `dialogue` feature is off.

use crate::api::{Error, Result};
use greenroom_mind::{Behaviour, ContentError, Problem};

/// No value of this type exists, so content never has dialogue.
#[derive(Clone, Debug)]
pub(crate) enum DialogueLibrary {}

impl DialogueLibrary {
    pub fn new(behaviour: &Behaviour) -> Result<Option<Self>, ContentError> {
        match behaviour.sources().dialogue_files().next() {
            Some((name, _)) => {
                Err(Problem::in_file(name, "conversations need the `dialogue` feature".to_owned()).into())
            }
            None => Ok(None),
        }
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
