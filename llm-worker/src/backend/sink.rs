use super::{Failure, FailureKind};
use std::{fmt, time::Instant};

/// No answer that was asked for is nearly so long. Bytes.
const MAX_TEXT: usize = 4096;

/// Takes an answer as it comes.
pub struct Sink<'a> {
    text: String,
    /// It is shown all the text so far, and says whether it wants more.
    reader: &'a mut (dyn FnMut(&str) -> bool + Send),
    pub(crate) pieces: u32,
    /// When the first piece came, and the last.
    pub(crate) span: Option<(Instant, Instant)>,
    pub(crate) has_enough: bool,
}

impl<'a> Sink<'a> {
    pub(crate) fn new(reader: &'a mut (dyn FnMut(&str) -> bool + Send)) -> Self {
        Self { text: String::new(), reader, pieces: 0, span: None, has_enough: false }
    }

    /// Adds to the answer.
    ///
    /// # Errors
    /// When the worker has had enough. Pass it on with `?`: it isn't held against the back end.
    pub fn push(&mut self, piece: &str) -> Result<(), Failure> {
        if !piece.is_empty() && !self.has_enough {
            let (now, room) = (Instant::now(), MAX_TEXT - self.text.len());
            (self.pieces, self.span) = (self.pieces + 1, Some((self.span.map_or(now, |(first, _)| first), now)));
            self.text.push_str(&piece[..piece.floor_char_boundary(room)]);
            self.has_enough = piece.len() > room || !(self.reader)(without_thoughts(&self.text));
        }
        if self.has_enough { Err(Failure::new(FailureKind::Broken, "no more of the answer is wanted")) } else { Ok(()) }
    }

    pub(crate) fn text(&self) -> &str {
        without_thoughts(&self.text)
    }
}

/// A thinking model that is told not to may still open and close its tags.
fn without_thoughts(text: &str) -> &str {
    text.trim_start()
        .strip_prefix("<think>")
        .map_or(text, |rest| rest.split_once("</think>").map_or("", |(_, after)| after))
}

impl fmt::Debug for Sink<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sink").field(&self.text).finish()
    }
}
