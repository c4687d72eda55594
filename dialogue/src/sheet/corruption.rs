//! Recognising the damage that spreadsheets do to a translator's words.

/// What a spreadsheet leaves of words that it took for a formula.
const FORMULA_ERRORS: [&str; 6] = ["#NAME?", "#REF!", "#VALUE!", "#ERROR!", "#ИМЯ?", "Err:5"];

pub(super) fn is_formula_error(cell: &str) -> bool {
    FORMULA_ERRORS.iter().any(|error| cell.starts_with(error))
}

/// Whether a text seems to have lost letters in saving. A spreadsheet writes `?` for a letter that its code page lacks.
pub(super) fn has_lost_letters(text: &str) -> bool {
    let is_undecoded = |c| matches!(c, char::REPLACEMENT_CHARACTER | '\u{80}'..='\u{9f}');
    let has_mark_inside_word =
        text.match_indices('?').any(|(offset, _)| text[offset + 1..].starts_with(|c: char| c.is_ascii_lowercase()));
    text.contains(is_undecoded) || has_mark_inside_word || has_lost_words(text)
}

/// Whether question marks stand for whole words. Those that only end a word, as in `А??` or `Quoi ??`, don't count.
fn has_lost_words(text: &str) -> bool {
    let is_lost =
        |word: &&str| word.trim_start_matches(|c: char| c != '?' && c.is_ascii_punctuation()).starts_with("??");
    let lost_words = text.split_whitespace().filter(is_lost).count();
    let is_mostly_marks = text.matches('?').count() > text.matches(char::is_alphabetic).count();
    let only_ends_a_word = lost_words == 1 && !text.starts_with('?') && !text.contains("????");
    is_mostly_marks && lost_words > 0 && !only_ends_a_word
}
