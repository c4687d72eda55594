//! What concerns the whole library: its version, its errors and its warnings.

use super::values::Buffer;
use crate::boundary::{last_error, produce};
use crate::failure::Status;
use crate::json::{Query, command_names, variant_names};
use crate::warnings;
use serde_json::json;
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// The library's version, which must be the header's `GR_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn gr_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Why the last call that failed on this thread did. The text lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn gr_last_error() -> *const c_char {
    last_error()
}

/// The warnings of all stages and levels since the last call, as lines of text. The latest 256 are kept.
#[unsafe(no_mangle)]
pub extern "C" fn gr_take_warnings(text: Option<&mut MaybeUninit<Buffer>>) -> Status {
    produce(text, || Ok(Buffer::new(warnings::take())))
}

/// The names of all `commands`, `events` and `queries`, as a JSON object with those three lists.
#[unsafe(no_mangle)]
pub extern "C" fn gr_names(json: Option<&mut MaybeUninit<Buffer>>) -> Status {
    produce(json, || {
        let events = variant_names::<greenroom::Event>();
        let names = json!({ "commands": command_names(), "events": events, "queries": variant_names::<Query>() });
        Ok(Buffer::new(names.to_string()))
    })
}
