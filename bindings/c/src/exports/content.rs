//! Content, from a folder and from memory.

use crate::boundary::{Handles, Text, call, produce, slice};
use crate::failure::{Failure, Result, Status};
use greenroom::{Registry, Sources};
use greenroom_world::internal::text;
use std::ffi::c_void;
use std::mem::MaybeUninit;

/// Archetypes, trees, conversations and the rest, checked and ready for any number of stages. It can be freed while they run.
pub struct Content(pub(super) greenroom::Content);

pub(super) static CONTENTS: Handles<Content> = Handles::new("content");

/// A file that is in memory.
#[repr(C)]
pub struct File {
    /// The name that errors use. One that ends in `.talk`, `.csv`, `.tsv`, `.gsb` or `manifest.json` is dialogue, and any other is
    /// TOML or JSON.
    name: Text,
    data: *const c_void,
    size: usize,
}

impl File {
    fn add_to(&self, sources: Sources) -> Result<Sources> {
        let name = self.name.read("name")?;
        // SAFETY: Only C makes a `File`, and the caller vouches for its bytes.
        let bytes = unsafe { slice::<u8>("data", self.data.cast(), self.size)? };
        if Sources::is_dialogue(name) {
            return Ok(sources.dialogue(name, bytes));
        }
        let text = text::decode(bytes).map_err(|error| {
            let help = if bytes.ends_with(&[0]) { ", or leave its last zero byte out of its `size`" } else { "" };
            Failure::new(Status::BadUtf8, format!("{name}: {error}{help}"))
        })?;
        Ok(sources.text(name, &text))
    }
}

fn hand_over(sources: &Sources) -> Result<*mut Content> {
    Ok(CONTENTS.insert(Content(greenroom::Content::new(sources, &Registry::standard())?)))
}

/// Reads a TOML or JSON file, or all of them under a folder, with the conversations in its `dialogue` folder.
#[unsafe(no_mangle)]
pub extern "C" fn gr_content_load(path: Text, content: Option<&mut MaybeUninit<*mut Content>>) -> Status {
    produce(content, || hand_over(&Sources::read(path.read("path")?)?))
}

/// Reads files that are in memory. With none, there is only the standard content, whose archetype is `civilian`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gr_content_from_files(
    files: *const File,
    count: usize,
    content: Option<&mut MaybeUninit<*mut Content>>,
) -> Status {
    produce(content, || {
        // SAFETY: The caller vouches for the array.
        let files = unsafe { slice("files", files, count)? };
        hand_over(&files.iter().try_fold(Sources::default(), |sources, file| file.add_to(sources))?)
    })
}

/// Frees content.
#[unsafe(no_mangle)]
pub extern "C" fn gr_content_free(content: *mut Content) -> Status {
    call(|| CONTENTS.remove(content).map(drop))
}
