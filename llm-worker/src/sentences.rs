//! Cutting a stream of text into sentences.

pub(crate) const STOPS: [char; 9] = ['.', '!', '?', '…', '。', '！', '？', '؟', '।'];
/// These need no space after them.
const WIDE: [char; 3] = ['。', '！', '？'];
const CLOSERS: [char; 4] = ['"', '”', '»', '」'];
const TITLES: [&str; 6] = ["Mr", "Mrs", "Ms", "Dr", "St", "No"];

/// The length of the first sentence, once what follows shows that it is over: "12." may yet become "12.50".
pub(crate) fn first(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let stop = from + text[from..].find(STOPS)?;
        let rest = text[stop..].trim_start_matches(STOPS).trim_start_matches(CLOSERS);
        let (next, word) = (rest.chars().next()?, text[..stop].rsplit(' ').next().unwrap_or_default());
        // "No." is an answer, and "No. 5" isn't.
        let is_title = text[stop..].starts_with('.')
            && TITLES.contains(&word)
            && (word != "No" || rest.trim_start().chars().next()?.is_numeric());
        let is_pause = (text[stop..].starts_with("..") || text[stop..].starts_with('…'))
            && text[..stop].contains(char::is_alphanumeric)
            && rest.trim_start().chars().next()?.is_lowercase();
        from = text.len() - rest.len();
        if (next.is_whitespace() || text[stop..].starts_with(WIDE))
            && !is_title
            && !is_pause
            && text[..stop].contains(char::is_alphanumeric)
        {
            return Some(from);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_sentence_ends_only_when_the_next_character_says_so() {
        for (text, expected) in [
            ("It is 12.", None),
            ("It is 12.50 a night. And", Some("It is 12.50 a night.")),
            ("\"What?!\" he", Some("\"What?!\"")),
            ("Ask Mr. Finch. Now", Some("Ask Mr. Finch.")),
            ("No. I", Some("No.")),
            ("The bridge... it fell. So", Some("The bridge... it fell.")),
            ("Well... I", Some("Well...")),
            ("... well. ", Some("... well.")),
            ("はい。そう", Some("はい。")),
        ] {
            assert_eq!(super::first(text).map(|end| &text[..end]), expected);
        }
    }
}
