/// A longer line wouldn't fit the time that the canned line set.
const MAX_CHARACTERS: usize = 70;

/// Makes a model's reply fit to speak, or says why it isn't. `known` lines may not be repeated.
pub(crate) fn accept<'a>(reply: &str, mut known: impl Iterator<Item = &'a str>) -> Result<String, &'static str> {
    let line = reply.trim().trim_matches(['"', '“', '”']).trim();
    let said = words(line);
    if !line.contains(char::is_alphabetic) {
        Err("it is empty")
    } else if line.chars().count() > MAX_CHARACTERS {
        Err("it is too long")
    } else if line.contains(|c: char| c.is_control() || "*_#<>[]{}()|`\"\\:".contains(c)) {
        Err("it holds markup or more than speech")
    } else if said.iter().any(|word| ["ai", "assistant", "model", "character", "game"].contains(&word.as_str())) {
        Err("it is out of character")
    } else if known.any(|other| words(other) == said) {
        Err("it repeats a known line")
    } else {
        Ok(line.to_owned())
    }
}

fn words(line: &str) -> Vec<String> {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_fresh_plain_speech_is_accepted() {
        let accept = |reply| super::accept(reply, ["Don't shoot!"].into_iter());
        assert_eq!(accept(" \"Please, I have children!\"\n").unwrap(), "Please, I have children!");
        for (reply, reason) in [
            ("...", "empty"),
            (&*"no ".repeat(30), "too long"),
            ("*runs away*", "markup"),
            ("Help!\nHelp!", "markup"),
            ("Help\u{1b}c", "markup"),
            ("As an AI, I can't.", "out of character"),
            ("DON'T SHOOT.", "repeats"),
        ] {
            assert!(accept(reply).unwrap_err().contains(reason), "{reply}");
        }
    }
}
