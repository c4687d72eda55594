//! Why a call has failed, as a code and a message.

use greenroom::Error;

/// How a call has ended. After any status but `GR_OK`, `gr_last_error` says more.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The call has succeeded.
    Ok = 0,
    /// A pointer or a handle is null.
    Null = 1,
    /// A handle has been freed, or is of another kind.
    StaleHandle = 2,
    /// A string isn't UTF-8.
    BadUtf8 = 3,
    /// A string isn't JSON, or its JSON has the wrong form.
    BadJson = 4,
    /// An argument is out of range, or doesn't fit the stage.
    Invalid = 5,
    /// Nothing has a name that was given.
    UnknownName = 6,
    /// An entity has been despawned, is away, or isn't the living NPC that the call needs.
    BadEntity = 7,
    /// An NPC can't stand at that position.
    OffMesh = 8,
    /// A level can't be read or baked.
    BadLevel = 9,
    /// Content can't be read, or has mistakes.
    BadContent = 10,
    /// A save, a recording or a trace can't be read or written.
    BadFile = 11,
    /// A frame is in flight and mustn't be, or the other way round.
    WrongTime = 12,
    /// A replay has parted from its recording.
    Diverged = 13,
    /// The operating system has refused something, or the stage hangs.
    System = 14,
    /// Greenroom has a bug. Free the objects that the call was given.
    Panic = 15,
}

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub(crate) struct Failure {
    pub status: Status,
    pub message: String,
}

impl Failure {
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    pub fn null(argument: &str) -> Self {
        Self::new(Status::Null, format!("`{argument}` is null"))
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        let status = match &error {
            Error::Level(_) => Status::BadLevel,
            Error::Content(_) => Status::BadContent,
            Error::Unknown(_) => Status::UnknownName,
            Error::Stale(_) | Error::Away(_) | Error::NotAnNpc(_) => Status::BadEntity,
            Error::OffMesh(_) => Status::OffMesh,
            Error::FrameInFlight | Error::NoFrame | Error::TooManyCommands(_) => Status::WrongTime,
            Error::Closed => Status::StaleHandle,
            Error::File { .. } | Error::Save(_) => Status::BadFile,
            Error::Diverged { .. } => Status::Diverged,
            Error::Thread(_) | Error::Hung(_) => Status::System,
            _ => Status::Invalid,
        };
        Self::new(status, error.to_string())
    }
}
