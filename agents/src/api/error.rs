//! The one error type that every call on a stage returns.

use greenroom_mind::{ContentError, PayloadError};
use greenroom_world::internal::text::printable;
use greenroom_world::{EntityId, LevelError, Name, UnknownName, glam::Vec3};
use std::fmt;
use std::path::{Path, PathBuf};

/// A result whose error is Greenroom's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. The stage is as it was before the call, and goes on.
///
/// `Debug` prints what `Display` does, so that it reads well from `unwrap` and from a `main` that returns it.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A level couldn't be read or baked.
    #[error(transparent)]
    Level(#[from] LevelError),
    /// Content has mistakes.
    #[error(transparent)]
    Content(#[from] ContentError),
    /// Nothing defines a name.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The entity was despawned, or never belonged to this stage.
    #[error("entity {0} doesn't exist: it was despawned, or is from another stage")]
    Stale(EntityId),
    /// The NPC has been taken out and hasn't been brought back, or the entity is on another stage or in another zone and is
    /// only known of here.
    #[error("`{0}` is away: it has been taken out, or is on another stage or in another zone")]
    Away(Name),
    /// The game's code doesn't return, and the frame waits for it.
    #[error(transparent)]
    Hung(Hang),
    /// Only an NPC will do, and this is a player, a prop or a corpse.
    #[error("`{0}` is not a living NPC")]
    NotAnNpc(Name),
    /// An NPC can't stand there.
    #[error("{0} is more than 2 m from the navmesh, so an NPC can't stand there")]
    OffMesh(Vec3),
    /// An argument is out of range, NaN, or of the wrong kind.
    #[error("{0}")]
    Invalid(String),
    /// Only a director can do that, and the content has none.
    #[error("the content has no [director]")]
    NoDirector,
    /// Only content with dialogue can do that.
    #[error("the content has no dialogue, which goes in its `dialogue` folder")]
    NoDialogue,
    /// More commands are waiting than one frame takes.
    #[error("{0} commands are already waiting: step the stage")]
    TooManyCommands(usize),
    /// This can be done only between frames.
    #[error("a frame is in flight: finish it first")]
    FrameInFlight,
    /// No frame has been begun.
    #[error("no frame is in flight: begin one first")]
    NoFrame,
    /// The stage has been dropped.
    #[error("the stage is closed")]
    Closed,
    /// A save, a recording or a trace couldn't be read or written.
    #[error("{}{}: {}", printable(&path.display().to_string()), line.map_or(String::new(), |line| format!(":{line}")), printable(cause))]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// The line at fault, from 1, in a text file.
        line: Option<usize>,
        /// What is wrong.
        cause: String,
    },
    /// State couldn't be saved, or a save is damaged or doesn't fit this level at all.
    #[error("{0}")]
    Save(String),
    /// A replay has parted from its recording.
    #[error("the replay differs from the recording {}", match actor {
        Some(actor) => format!("from frame {frame} on, first in what {} does", printable(actor)),
        None => format!("by frame {frame}"),
    })]
    #[non_exhaustive]
    Diverged {
        /// The first frame in which anyone moved, acted, wrote or set a fact otherwise. If nobody did, and only
        /// their inner state differs, it is the last.
        frame: u64,
        /// An NPC's name, or words for the selectors and the director.
        actor: Option<Name>,
    },
    /// The operating system refused a thread.
    #[error("a thread can't be started: {0}")]
    Thread(std::io::Error),
}

impl Error {
    pub(crate) fn file(path: &Path, cause: impl Into<String>) -> Self {
        file_error(path, None, cause.into())
    }

    pub(crate) fn unserialisable(cause: impl std::fmt::Display) -> Self {
        Self::Save(format!("it can't be serialised: {cause}"))
    }

    pub(crate) fn unreadable(path: &Path, error: &std::io::Error) -> Self {
        Self::file(path, format!("can't be read: {error}"))
    }

    pub(crate) fn unwritable(path: &Path, error: &std::io::Error) -> Self {
        Self::file(path, format!("can't be written: {error}"))
    }
}

impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

impl From<PayloadError> for Error {
    fn from(error: PayloadError) -> Self {
        match error {
            PayloadError::Unknown(unknown) => Self::Unknown(unknown),
            invalid => Self::Invalid(invalid.to_string()),
        }
    }
}

/// An [`Error::File`]. Other crates can't build that variant themselves, because it is non-exhaustive.
pub fn file_error(path: &Path, line: Option<usize>, cause: String) -> Error {
    Error::File { path: path.to_owned(), line, cause }
}

/// The game's code has been running for longer than the [watchdog](crate::StageBuilder::watchdog) allows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hang {
    /// An NPC's name, a plug-in's, or words for another part of the stage.
    pub actor: Name,
    /// The NPC's id, if the code runs for an NPC.
    pub npc: Option<EntityId>,
    /// The action that hangs. With `None`, the code is a condition, an input, a fetcher, a curve or a handler.
    pub action: Option<Name>,
    /// Whether the frame waits for the code. A frame never waits for a plug-in.
    pub holds_frame: bool,
}

impl fmt::Display for Hang {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let action = self.action.as_ref().map_or(String::new(), |action| format!(" in the action `{action}`"));
        f.write_str(&printable(&format!("{} hangs{action}", self.actor)))
    }
}

impl std::error::Error for Hang {}
