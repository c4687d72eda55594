//! What a save holds of minds, selectors and the director, as plain structs.
//!
//! These structs are the stored format, so their names and meanings never change within one version of it. The
//! runtime's own structs convert to and from them, and are free to change. A new field needs a serde default.
//!
//! A record holds meaning only: no polygon numbers, indexes or caches. Times are the stage's simulated seconds, with
//! minus infinity for "never".

mod director;
mod mail;
mod mind;
mod purposes;
mod tasks;

pub use director::DirectorRecord;
pub use mail::{LetterRecord, MailRecord, MemoRecord, PromptRecord, SubjectRecord};
pub use mind::*;
pub use purposes::*;
pub use tasks::*;

use serde::{Deserialize, Serialize};

/// What an actor has counted in the last frame in which it did anything.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct CountersRecord {
    pub frame: u64,
    /// The trace ids that it has given out.
    pub sequence: u32,
    pub letters: u32,
}
