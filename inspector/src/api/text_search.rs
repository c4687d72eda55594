//! How the words in the page's search boxes are matched.

/// Returns whether `text` holds each of the words, in upper or lower case.
pub(super) fn matches_words(text: &str, words: &str) -> bool {
    if words.trim().is_empty() {
        return true;
    }
    let text = text.to_lowercase();
    words.to_lowercase().split_whitespace().all(|word| text.contains(word))
}
