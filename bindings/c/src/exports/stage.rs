//! Making a stage, and freeing it.

use super::content::{CONTENTS, Content};
use super::frame::FrameStore;
use super::level::{LEVELS, Level};
use crate::boundary::{Handles, Text, call, produce};
use crate::failure::{Result, Status};
use crate::json::{StageSettings, parse_settings};
use greenroom::{Handle, Inspector, StageBuilder, Watcher};
use parking_lot::Mutex;
use std::mem::MaybeUninit;

/// A level with NPCs on it.
pub struct Stage {
    /// Commands go through this, and so never wait for a frame.
    commands: Handle,
    /// `None` once it is freed, for a call on another thread that had already looked it up.
    open: Mutex<Option<OpenStage>>,
}

pub(super) struct OpenStage {
    pub stage: greenroom::Stage,
    pub frame: FrameStore,
    pub inspector: Option<Inspector>,
    pub watcher: Option<Watcher>,
}

static STAGES: Handles<Stage> = Handles::new("stage");

pub(super) fn builder(level: *const Level, content: *const Content, settings: Text) -> Result<StageBuilder> {
    let builder = greenroom::Stage::builder(LEVELS.get(level)?.0.clone(), CONTENTS.get(content)?.0.clone());
    Ok(parse_settings::<StageSettings>(settings.read_optional("settings")?)?.apply(builder))
}

pub(super) fn hand_over(stage: greenroom::Stage) -> *mut Stage {
    let commands = stage.handle();
    let open = OpenStage { stage, frame: FrameStore::default(), inspector: None, watcher: None };
    STAGES.insert(Stage { commands, open: Mutex::new(Some(open)) })
}

/// Does some work that only sends commands.
pub(super) fn with_handle<T>(stage: *const Stage, work: impl FnOnce(&Handle) -> Result<T>) -> Result<T> {
    work(&STAGES.get(stage)?.commands)
}

/// Does some work on the stage itself, once no other thread does.
pub(super) fn with_stage<T>(stage: *const Stage, work: impl FnOnce(&mut OpenStage) -> Result<T>) -> Result<T> {
    work(STAGES.get(stage)?.open.lock().as_mut().ok_or_else(|| STAGES.stale())?)
}

/// Makes an empty stage. `settings` is null, or JSON with any of `seed`, `threads`, `budget`, `aim_range` and `path_budget`.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_new(
    level: *const Level,
    content: *const Content,
    settings: Text,
    stage: Option<&mut MaybeUninit<*mut Stage>>,
) -> Status {
    produce(stage, || Ok(hand_over(builder(level, content, settings)?.build()?)))
}

/// Stops every NPC, ends the stage's threads and frees it. It is freed even if this fails, as when a trace couldn't be written in full.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_free(stage: *mut Stage) -> Status {
    call(|| {
        let Some(open) = STAGES.remove(stage)?.and_then(|stage| stage.open.lock().take()) else { return Ok(()) };
        drop(open.watcher);
        let closed = open.stage.close();
        if let Some(inspector) = open.inspector {
            inspector.stop();
        }
        Ok(closed.map(drop)?)
    })
}
