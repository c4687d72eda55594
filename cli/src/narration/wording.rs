//! Turning names from content into parts of sentences.

/// Turns a name from content into words for a sentence.
pub fn words(name: &str) -> String {
    name.replace('_', " ")
}

/// Returns the last part of a purpose's address, as words.
pub fn title(address: &str) -> String {
    words(address.rsplit('/').next().unwrap_or(address))
}

/// Joins items as in "a, b and c".
pub fn list(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
