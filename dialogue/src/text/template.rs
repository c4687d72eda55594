//! Finding and filling the `{name}` placeholders in a text.

use super::language::Language;
use super::params::Params;

/// The help for a text that has a [`Piece::Unclosed`].
pub(crate) const UNCLOSED_BRACE_HELP: &str = "for a brace, write `{{`";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Piece<'a> {
    /// Words to show as they are. A doubled brace gives a single one.
    Text(&'a str),
    /// The name between a pair of braces.
    Placeholder(&'a str),
    /// The rest of the text, from a `{` that is never closed.
    Unclosed(&'a str),
}

/// Splits a text into its literal words and its placeholders.
pub(crate) fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, length) = match text.as_bytes() {
            [] => return None,
            [b'{', b'{', ..] | [b'}', b'}', ..] => (Piece::Text(&text[..1]), 2),
            [b'}', ..] => (Piece::Text("}"), 1),
            [b'{', ..] => match text.find('}') {
                Some(end) => (Piece::Placeholder(&text[1..end]), end + 1),
                None => (Piece::Unclosed(text), text.len()),
            },
            _ => {
                let end = text.find(['{', '}']).unwrap_or(text.len());
                (Piece::Text(&text[..end]), end)
            }
        };
        text = &text[length..];
        Some(piece)
    })
}

pub(crate) fn placeholder_names(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter_map(|piece| if let Piece::Placeholder(name) = piece { Some(name) } else { None })
}

/// Appends `text` to `out` with its placeholders filled in. This takes one pass, so braces in a value are never taken
/// for a placeholder.
pub(crate) fn fill(text: &str, params: &Params, language: &Language, out: &mut String) {
    for piece in pieces(text) {
        match piece {
            Piece::Text(text) | Piece::Unclosed(text) => out.push_str(text),
            Piece::Placeholder(name) => fill_placeholder(name, params, language, out),
        }
    }
}

/// A placeholder that has no value is written as it stands, so that the mistake shows.
fn fill_placeholder(name: &str, params: &Params, language: &Language, out: &mut String) {
    if let Some((count_name, plural)) = &params.plural
        && name == count_name
    {
        language.write(&plural.number(), out);
    } else if let Some((_, arg)) = params.args.iter().find(|(arg_name, _)| name == arg_name) {
        language.write(arg, out);
    } else {
        out.extend(["{", name, "}"]);
    }
}
