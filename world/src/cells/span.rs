//! Pieces of a `.grid` file that know their line and column, for the sake of errors.

/// A line and a column, both from 1.
#[derive(Clone, Copy)]
pub(super) struct TextPosition {
    pub line: usize,
    pub column: usize,
}

impl TextPosition {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn fault(self, cause: String) -> ParseError {
        ParseError { place: self, cause }
    }
}

/// What is wrong with a file, and where.
pub(super) struct ParseError {
    pub place: TextPosition,
    pub cause: String,
}

/// A part of one line, with the place where it starts.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub text: &'a str,
    pub place: TextPosition,
}

impl Span<'_> {
    /// The text before the first character that `ends` accepts, and the text from that character on.
    pub fn split(self, ends: impl Fn(char) -> bool) -> (Self, Self) {
        let (before, after) = self.text.split_at(self.text.find(ends).unwrap_or(self.text.len()));
        let place = TextPosition { column: self.place.column + before.chars().count(), ..self.place };
        (Self { text: before, ..self }, Self { text: after, place })
    }

    /// The text without the white space at its ends.
    pub fn trim(self) -> Self {
        let (_, rest) = self.split(|character| !character.is_whitespace());
        Self { text: rest.text.trim_end(), ..rest }
    }
}
