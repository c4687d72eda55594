//! Where a back end puts an answer as it arrives.

use super::failure::{Failure, FailureKind};
use std::{fmt, time::Instant};

/// An answer is cut off at this many bytes. None that was asked for is nearly so long.
const MAX_BYTES: usize = 4096;

/// This is shown all the text so far after each piece, and returns whether it wants more.
pub(crate) type Reader<'a> = dyn FnMut(&str) -> bool + Send + 'a;

/// Takes an answer as it comes.
pub struct Sink<'a> {
    text: String,
    reader: &'a mut Reader<'a>,
    first_piece_at: Option<Instant>,
    last_piece_at: Option<Instant>,
    pub(crate) piece_count: u32,
    /// Whether the reader has stopped the answer, or the answer has grown too long.
    pub(crate) has_enough: bool,
}

impl<'a> Sink<'a> {
    pub(crate) fn new(reader: &'a mut Reader<'a>) -> Self {
        Self {
            text: String::new(),
            reader,
            first_piece_at: None,
            last_piece_at: None,
            piece_count: 0,
            has_enough: false,
        }
    }

    /// Adds a piece to the answer.
    ///
    /// # Errors
    /// When the worker has had enough. Pass the error on with `?`: it isn't held against the back end.
    pub fn push(&mut self, piece: &str) -> Result<(), Failure> {
        if !piece.is_empty() && !self.has_enough {
            let now = Instant::now();
            self.first_piece_at.get_or_insert(now);
            self.last_piece_at = Some(now);
            self.piece_count += 1;

            let room = MAX_BYTES - self.text.len();
            self.text.push_str(&piece[..piece.floor_char_boundary(room)]);
            self.has_enough = piece.len() > room || !(self.reader)(without_thoughts(&self.text));
        }
        if self.has_enough {
            return Err(Failure::new(FailureKind::Broken, "no more of the answer is wanted"));
        }
        Ok(())
    }

    /// How fast the answer came, if it had enough pieces to tell. A piece counts as one token.
    pub(crate) fn tokens_per_second(&self) -> Option<f32> {
        let seconds = (self.last_piece_at? - self.first_piece_at?).as_secs_f32();
        (self.piece_count > 2 && seconds > 0.0).then(|| (self.piece_count - 1) as f32 / seconds)
    }

    pub(crate) fn text(&self) -> &str {
        without_thoughts(&self.text)
    }
}

/// Skips a `<think>` block at the start, and the blank space before the answer. A thinking model that is told not to
/// think may still open and close its tags.
fn without_thoughts(text: &str) -> &str {
    let text = text.trim_start();
    match text.strip_prefix("<think>") {
        Some(rest) => rest.split_once("</think>").map_or("", |(_, answer)| answer.trim_start()),
        None => text,
    }
}

impl fmt::Debug for Sink<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sink").field(&self.text).finish()
    }
}
