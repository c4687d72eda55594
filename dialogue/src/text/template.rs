//! `{name}` in a text.

use super::{Language, Params};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Piece<'a> {
    Text(&'a str),
    Name(&'a str),
    /// From a `{` that is never closed to the end.
    Unclosed(&'a str),
}

pub(crate) fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, length) = match text.as_bytes() {
            [] => return None,
            [b'{', b'{', ..] | [b'}', b'}', ..] => (Piece::Text(&text[..1]), 2),
            [b'}', ..] => (Piece::Text("}"), 1),
            [b'{', ..] => {
                text.find('}').map_or((Piece::Unclosed(text), text.len()), |end| (Piece::Name(&text[1..end]), end + 1))
            }
            _ => {
                let end = text.find(['{', '}']).unwrap_or(text.len());
                (Piece::Text(&text[..end]), end)
            }
        };
        text = &text[length..];
        Some(piece)
    })
}

pub(crate) fn names(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter_map(|piece| if let Piece::Name(name) = piece { Some(name) } else { None })
}

/// One pass, so that a value is never taken for a placeholder.
pub(crate) fn fill(text: &str, params: &Params, language: &Language, out: &mut String) {
    for piece in pieces(text) {
        match (piece, &params.plural) {
            (Piece::Text(text) | Piece::Unclosed(text), _) => out.push_str(text),
            (Piece::Name(name), Some((counted, plural))) if name == counted => language.write(&plural.number(), out),
            (Piece::Name(name), _) => match params.args.iter().find(|(given, _)| name == given) {
                Some((_, arg)) => language.write(arg, out),
                None => out.extend(["{", name, "}"]),
            },
        }
    }
}
