//! Cutting a stream of text into sentences.

use icu_locale::langid;
use icu_properties::props::{EnumeratedProperty, Script, SentenceBreak};
use icu_segmenter::SentenceSegmenter;
use icu_segmenter::options::SentenceBreakOptions;
use std::sync::LazyLock;

/// The segmenters for Unicode's rules and for their Greek variant, where a semicolon is the question mark.
static SEGMENTERS: LazyLock<[SentenceSegmenter; 2]> = LazyLock::new(|| {
    [langid!("und"), langid!("el")].map(|language| {
        let mut options = SentenceBreakOptions::default();
        options.content_locale = Some(&language);
        SentenceSegmenter::try_new(options).expect("ICU4X's built-in data falls back to the root locale")
    })
});

/// Returns the length of the first sentence, once what follows shows that it is over: "12." may yet become "12.50".
pub(crate) fn first_length(text: &str) -> Option<usize> {
    let segmenter = SEGMENTERS[usize::from(has_script(text, &[Script::Greek]))].as_borrowed();
    let mut candidates = segmenter.segment_str(text).map(|end| text[..end].trim_end());
    let is_over = |sentence: &&str| {
        sentence.len() < text.len()
            && is_finished(sentence)
            && sentence.contains(char::is_alphanumeric)
            && !may_be_abbreviation(sentence)
    };
    candidates.find(is_over).map(str::len)
}

/// Splits a text that has arrived in full into its sentences.
pub(crate) fn split(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (sentence, rest) = text.split_at(first_length(text).unwrap_or(text.len()));
        text = rest;
        (!sentence.is_empty()).then_some(sentence)
    })
}

/// Whether a text ends as a sentence does.
pub(crate) fn is_finished(text: &str) -> bool {
    let is_end = |mark: char| match mark {
        '…' | '།' => true,
        ';' | '\u{37e}' => has_script(text, &[Script::Greek]),
        _ => matches!(SentenceBreak::for_char(mark), SentenceBreak::ATerm | SentenceBreak::STerm),
    };
    // Thai and Lao end a sentence with no mark.
    last_mark(text).is_some_and(is_end) || has_script(text, &[Script::Thai, Script::Lao])
}

/// Returns the last character before any closing quotation marks and brackets.
fn last_mark(text: &str) -> Option<char> {
    text.chars().rfind(|c| !c.is_whitespace() && SentenceBreak::for_char(*c) != SentenceBreak::Close)
}

/// Unicode's rules end a sentence at "Capt." and "z. B." too, and ICU4X doesn't ship the exceptions. Taking two sentences
/// for one does no harm, so whatever has the shape of an abbreviation counts as one.
fn may_be_abbreviation(sentence: &str) -> bool {
    /// At the start of a sentence, nothing else tells these from a word such as "Yes".
    const TITLES: &str =
        "Adm Capt Col Dott Dra Gen Gov Hon Ing Lieut Maj Messrs Mlle Mme Prof Rev Sen Sig Sra Srta Проф";
    let Some(before) = sentence.strip_suffix('.') else { return false };
    let word = before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let is_first = !before[..before.len() - word.len()].contains(char::is_alphanumeric);
    let has_no_vowel = word.is_ascii() && !word.contains(|c: char| "aeiouy".contains(c.to_ascii_lowercase()));
    match (word.chars().count(), word.starts_with(char::is_uppercase)) {
        (0, _) => false,
        // An initial, as in "z. B.".
        (1, _) => true,
        // A contraction, as in "Mr.".
        (2..=4, _) if has_no_vowel => true,
        // Two small letters of another alphabet, as in "ул.".
        (2, false) => !word.is_ascii(),
        // A short word with a capital in mid-sentence, as in "ask Capt.".
        (2..=5, true) if !is_first => true,
        _ => TITLES.split(' ').any(|title| title == word),
    }
}

fn has_script(text: &str, scripts: &[Script]) -> bool {
    text.chars().any(|c| scripts.contains(&Script::for_char(c)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sentence_ends_only_when_the_next_character_says_so() {
        for (text, expected) in [
            ("It is 12.", None),
            ("It is 12.50 a night. And", Some("It is 12.50 a night.")),
            ("\"What?!\" he", Some("\"What?!\"")),
            ("Ask Mr. Fincham. Now", Some("Ask Mr. Fincham.")),
            ("Go and ask Capt. Rowe about the bridge. He", Some("Go and ask Capt. Rowe about the bridge.")),
            ("No. I", Some("No.")),
            ("Capt. Rowe knows. He", Some("Capt. Rowe knows.")),
            ("Frag z. B. den Schmied. Er", Some("Frag z. B. den Schmied.")),
            ("Это на ул. Ленина! Там", Some("Это на ул. Ленина!")),
            ("Ποιος είναι εκεί; Έλα", Some("Ποιος είναι εκεί;")),
            ("Come in; sit", None),
            ("Bread, cheese etc. and", None),
            ("Who? ", Some("Who?")),
            ("The bridge... it fell. So", Some("The bridge... it fell.")),
            ("Well... I", Some("Well...")),
            ("... well. So", Some("... well.")),
            ("はい。そう", Some("はい。")),
        ] {
            assert_eq!(super::first_length(text).map(|end| &text[..end]), expected);
        }
    }
}
