//! What runs beside a stage: the LLM worker, the trace, the inspector, the console and hot reloading.

use super::stage::{Stage, with_stage};
use super::values::Buffer;
use crate::boundary::{Text, call, produce};
use crate::failure::Status;
use crate::json::{LlmSettings, parse_settings};
use greenroom::Inspector;
use greenroom::trace::Pace;
use std::mem::MaybeUninit;

/// Has a language model write the NPCs' lines. `settings` is JSON with a `model`, and with any of `backend`, `address`, `api_key`,
/// `cache`, `block`, `nudges` and `timeout`.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_plug_in_llm(stage: *mut Stage, settings: Text) -> Status {
    call(|| {
        let worker = parse_settings::<LlmSettings>(Some(settings.read("settings")?))?.into_worker()?;
        with_stage(stage, |open| Ok(open.stage.plug_in(worker)?))
    })
}

/// Keeps the latest `count` records of the trace, for the console's `why` and the queries `records` and `why`.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_keep_trace(stage: *mut Stage, count: usize) -> Status {
    call(|| {
        with_stage(stage, |open| {
            open.stage.trace().keep(count);
            Ok(())
        })
    })
}

/// Writes the trace to a file from now on. If the disk can't keep up, a `lossless` trace has the frames wait, and any other drops records.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_write_trace(stage: *mut Stage, path: Text, lossless: bool) -> Status {
    let pace = if lossless { Pace::Lossless } else { Pace::Live };
    call(|| with_stage(stage, |open| Ok(open.stage.trace().write_to(path.read("path")?, pace)?)))
}

/// Serves the inspector's page on this machine until the stage is freed, and gives its address. With a `port` of 0 any free one is used.
/// A later call gives the same address.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_inspect(
    stage: *mut Stage,
    port: u16,
    open_browser: bool,
    url: Option<&mut MaybeUninit<Buffer>>,
) -> Status {
    produce(url, || {
        with_stage(stage, |open| {
            let inspector = match &mut open.inspector {
                Some(inspector) => inspector,
                none => none.insert(Inspector::builder().port(port).attach(&open.stage)?),
            };
            if open_browser {
                inspector.open_browser();
            }
            Ok(Buffer::new(inspector.url()))
        })
    })
}

/// Runs a line of the debugging console, such as `why baker` or `help`, and gives the text to show.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_console(stage: *mut Stage, line: Text, text: Option<&mut MaybeUninit<Buffer>>) -> Status {
    produce(text, || with_stage(stage, |open| Ok(Buffer::new(open.stage.console(line.read("line")?)?))))
}

/// Reloads the content whenever a file under `path` changes, in place of any path that was watched before. A mistake becomes a warning.
#[unsafe(no_mangle)]
pub extern "C" fn gr_stage_watch(stage: *mut Stage, path: Text) -> Status {
    call(|| {
        with_stage(stage, |open| {
            open.watcher = Some(open.stage.watch(path.read("path")?)?);
            Ok(())
        })
    })
}
