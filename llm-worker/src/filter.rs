//! The filter that decides whether a model's words are fit for an NPC to say.

use crate::word_lists::{self, ERROR_TEXT, OBSCENE, OUT_OF_CHARACTER, SPEAKER_LABELS, WordList};
use crate::{language, sentences};
use icu_properties::CodePointSetData;
use icu_properties::props::{EnumeratedProperty, GeneralCategory, QuotationMark, Script};
use std::sync::Arc;

/// A part of a text counts as a copy of it from this many words on.
const MIN_COPIED_WORDS: usize = 4;

/// A test of the game's own. Its error is the reason for rejecting the line.
type Rule = Arc<dyn Fn(&str) -> Result<(), String> + Send + Sync>;

/// The built-in tests, with what the game has added to them.
#[derive(Clone, Default)]
pub(crate) struct Filter {
    /// The game's own blocked words and phrases.
    pub blocked: Vec<String>,
    pub rules: Vec<Rule>,
}

/// What a line is judged against.
#[derive(Default)]
pub(crate) struct FilterContext<'a> {
    pub max_characters: usize,
    /// The locale that the line should be in, or `None` for the content's own language.
    pub locale: Option<&'a str>,
    /// With no locale, whether the content's own language seems to be English.
    pub seems_english: bool,
    /// The speaker's name and description. A model may put a word of these before its line, as a label.
    pub speaker: Vec<&'a str>,
    /// The texts that the model was given. The line may not be one of these, or a long part of one.
    pub given: Vec<&'a str>,
    /// The texts that the model was given in order to say them, which it may therefore copy.
    pub quotable: Vec<&'a str>,
    /// The lines that have been said already.
    pub said: Vec<&'a str>,
}

impl Filter {
    /// Returns a model's words trimmed to a line that is fit to speak, or else the reason why they aren't.
    pub fn accept(&self, text: &str, context: &FilterContext) -> Result<String, String> {
        let line = text.trim().trim_matches(is_quotation_mark).trim();
        if let Some(reason) = self.built_in_rejection(line, context) {
            return Err(reason.to_owned());
        }
        for rule in &self.rules {
            rule(line)?;
        }
        Ok(line.to_owned())
    }

    /// Returns the reason that the first failing test gives.
    fn built_in_rejection(&self, line: &str, context: &FilterContext) -> Option<&'static str> {
        let words = normalize(line);
        let may_be_in = |code: &str| match context.locale {
            Some(locale) => language::is_language(locale, code),
            // The lists of other languages than English are in scripts of their own, and so can't match by mistake.
            None => code != "en" || context.seems_english || word_lists::seems_english(line),
        };
        let mentions = |list: WordList| list.entries(may_be_in).any(|phrase| contains_phrase(&words, phrase));

        if !line.contains(char::is_alphabetic) {
            Some("it is empty")
        } else if has_markup(line, &context.speaker) {
            Some("it holds markup, or more than speech")
        } else if !sentences::is_finished(line) {
            Some("it is cut off")
        } else if line.chars().count() > context.max_characters {
            Some("it is too long")
        } else if mentions(OUT_OF_CHARACTER) || says_ai(line) {
            Some("it is out of character")
        } else if mentions(ERROR_TEXT) {
            Some("it reads like an error")
        } else if mentions(OBSCENE) || self.blocked.iter().any(|phrase| contains_phrase(&words, phrase)) {
            Some("it holds a blocked word")
        } else if context.locale.is_some_and(|locale| !language::is_in_script_of(line, locale)) {
            Some("it is in another language")
        } else if is_copied_from(&words, &context.given) && !is_copied_from(&words, &context.quotable) {
            Some("it is a copy")
        } else if context.said.iter().any(|other| normalize(other) == words) || repeats_itself(&words) {
            Some("it is a repeat")
        } else {
            None
        }
    }
}

/// An apostrophe may end a word, so it doesn't count as a quotation mark here.
fn is_quotation_mark(c: char) -> bool {
    !matches!(c, '\'' | '’') && CodePointSetData::new::<QuotationMark>().contains(c)
}

/// Whether a line has "AI", or the same abbreviation in another language. Only capitals count, because in lower case
/// these are words in several languages. For the same reason they don't count in a line that is all in capitals.
fn says_ai(line: &str) -> bool {
    let words = || line.split(|c: char| !c.is_lowercase() && !c.is_uppercase());
    let is_shouted = !line.contains(char::is_lowercase) && words().any(|word| word.len() > 2);
    !is_shouted && words().any(|word| ["AI", "IA", "KI"].contains(&word))
}

/// Reduces a text to its words in lower case, with one space before and after each. One such text is then a run of
/// whole words in another if it is a substring of it.
fn normalize(text: &str) -> String {
    let is_in_word = |c: char| c.is_alphanumeric() || GeneralCategory::for_char(c) == GeneralCategory::NonspacingMark;
    let mut normalized = " ".to_owned();
    for word in text.to_lowercase().split(|c| !is_in_word(c)).filter(|word| !word.is_empty()) {
        normalized.push_str(word);
        normalized.push(' ');
    }
    normalized
}

/// Whether the [normalized](normalize) `words` are one of `texts`, or a long part of one.
fn is_copied_from(words: &str, texts: &[&str]) -> bool {
    let is_long = words.split_whitespace().count() >= MIN_COPIED_WORDS;
    texts.iter().map(|text| normalize(text)).any(|text| text == words || (is_long && text.contains(words)))
}

/// Whether the [normalized](normalize) `words` hold a phrase from a word list.
fn contains_phrase(words: &str, phrase: &str) -> bool {
    /// One word of the phrase. If it was written with a `*` after it, any word that begins so matches.
    struct Pattern {
        word: String,
        is_prefix: bool,
    }

    // These scripts put no spaces between words, so a phrase in them counts wherever it stands.
    let is_unspaced =
        |c| [Script::Han, Script::Hiragana, Script::Katakana, Script::Thai].contains(&Script::for_char(c));
    if phrase.contains(is_unspaced) {
        return words.contains(normalize(phrase).trim());
    }
    let mut patterns = Vec::new();
    for part in phrase.split_whitespace() {
        for word in normalize(part).split_whitespace() {
            patterns.push(Pattern { word: word.to_owned(), is_prefix: false });
        }
        if let Some(last) = patterns.last_mut() {
            last.is_prefix |= part.ends_with('*');
        }
    }
    let matches = |(word, pattern): (&&str, &Pattern)| {
        if pattern.is_prefix { word.starts_with(&pattern.word) } else { *word == pattern.word }
    };
    let words: Vec<&str> = words.split_whitespace().collect();
    !patterns.is_empty() && words.windows(patterns.len()).any(|run| run.iter().zip(&patterns).all(matches))
}

/// Whether a line has anything but speech: formatting, a stage direction, a speaker's name, an emoji or a line break.
fn has_markup(line: &str, speaker: &[&str]) -> bool {
    use GeneralCategory::*;
    // Chinese and Japanese have a full-width form of each ASCII mark. Their tilde only draws a sound out, and is left.
    let narrow = |c| if matches!(c, '！'..='｝') { char::from((u32::from(c) - 0xfee0) as u8) } else { c };
    let line: String = line.chars().map(narrow).collect();
    let is_markup = |c: char| match GeneralCategory::for_char(c) {
        _ if "*_#<>|~&\\\"“”".contains(c) => true,
        OpenPunctuation | ClosePunctuation => !is_quotation_mark(c),
        // Persian and the scripts of India need the joiners.
        Format => !matches!(c, '\u{200c}' | '\u{200d}'),
        OtherSymbol | MathSymbol => !"+=°№～".contains(c),
        ModifierSymbol | Control | PrivateUse | Unassigned | LineSeparator | ParagraphSeparator => true,
        _ => false,
    };
    let has_label =
        line.match_indices(':').any(|(offset, _)| may_end_label(&line[..offset], &line[offset + 1..], speaker));
    has_label || line.starts_with(['-', '=', '+', '@', '/']) || line.contains(is_markup)
}

/// Whether the colon between `before` and `after` may end a label, such as a speaker's name. It is taken for one unless
/// the text shows otherwise, because a rejected line costs only another attempt.
fn may_end_label(before: &str, after: &str, speaker: &[&str]) -> bool {
    let is_time_of_day = before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric);
    if is_time_of_day {
        return false;
    }
    // Speech after a label begins with a capital, so a small letter shows that one sentence goes on. That holds only in
    // a line that itself begins with a capital, and never in a script that has none.
    let has_capitals = before.chars().find(|c| c.is_alphabetic()).is_some_and(char::is_uppercase);
    if !has_capitals || !after.trim_start().starts_with(char::is_lowercase) {
        return true;
    }
    // A colon inside a word, as in "S:t" or "EU:s", has a capital on its left and no space on its right.
    if before.ends_with(char::is_uppercase) && after.starts_with(char::is_lowercase) {
        return false;
    }
    let words = normalize(before);
    let last_word = words.split_whitespace().next_back().unwrap_or_default();
    let has_last_word = |text: &str| normalize(text).split_whitespace().any(|word| word == last_word);
    has_last_word(SPEAKER_LABELS) || speaker.iter().any(|text| has_last_word(text))
}

/// Whether one word comes four times running, or a run of two to four words comes three times.
fn repeats_itself(words: &str) -> bool {
    let words: Vec<&str> = words.split_whitespace().collect();
    let repeats = |length: usize, times: usize| {
        words.windows(length * times).any(|run| run.chunks(length).all(|chunk| chunk == &run[..length]))
    };
    repeats(1, 4) || (2..=4).any(|length| repeats(length, 3))
}

#[cfg(test)]
mod tests {
    use super::{Filter, FilterContext};
    use std::sync::Arc;

    fn accept(text: &str, locale: Option<&str>) -> Result<String, String> {
        let rule = |line: &str| if line.contains("Tuesday") { Err("no weekdays".to_owned()) } else { Ok(()) };
        let filter = Filter {
            blocked: ["gun*", "red herring", "龍", ""].map(String::from).into(),
            rules: vec![Arc::new(rule)],
        };
        let given = vec!["Don't shoot!", "You are a baker. Answer with one new line. The well is dry today."];
        filter.accept(
            text,
            &FilterContext {
                max_characters: 70,
                locale,
                seems_english: true,
                speaker: vec!["marta-1", "a baker's wife"],
                given,
                quotable: vec!["The well is dry today."],
                said: vec!["Said it."],
            },
        )
    }

    #[test]
    fn plain_fresh_speech_passes() {
        assert_eq!(accept(" \"Please, I have children!\"\n", None).unwrap(), "Please, I have children!");
        for (text, locale) in [
            ("The well is dry today.", "en"),
            ("It has begun, at 9:30!", "en"),
            ("No, no, no!", "en"),
            ("Vid S:t Eriks ben!", "sv"),
            ("Lyssna: jag har inget.", "sv"),
            ("Attention : il est armé !", "fr"),
            ("Attention\u{a0}: il est armé\u{a0}!", "fr"),
            ("Слушай: у меня ничего нет.", "ru"),
            ("J'ai peur !", "fr"),
            ("«Не стреляй!»", "ru_RU"),
            ("撃たないで！", "ja"),
            ("Qapla'!", "tlh"),
            ("Sluta!", "sv"),
            ("Det är slut.", "sv_SE.UTF-8"),
            ("Tu es en retard !", "fr"),
            ("J'AI PEUR !", "fr"),
            ("Ada api!", "id"),
            ("¡Es un error!", "es"),
            ("„Null Chancen!“", "de"),
            ("Ποιος είναι εκεί;", "el"),
            ("Ով է այնտեղ։", "hy"),
            ("وہاں کون ہے۔", "ur"),
            ("نمی\u{200c}دانم.", "fa"),
            ("ማን ነው።", "am"),
            ("रुक जाओ।", "hi"),
            ("หยุดนะ", "th"),
            ("그만해!", "ko"),
            ("「站住！」", "zh-TW"),
        ] {
            assert!(accept(text, Some(locale)).is_ok(), "{text}");
        }
    }

    #[test]
    fn with_no_locale_english_words_count_only_in_what_seems_english() {
        let accept =
            |text| Filter::default().accept(text, &FilterContext { max_characters: 70, ..FilterContext::default() });
        for text in ["Sluta!", "Tu es en retard !", "Ada api!", "Ποιος είναι εκεί;"] {
            assert_eq!(accept(text).as_deref(), Ok(text));
        }
        assert!(accept("You slut!").is_err() && accept("Fuck!").is_err() && accept("Who goes;").is_err());
    }

    #[test]
    fn each_kind_of_bad_line_is_rejected_for_its_own_reason() {
        for (texts, reason) in [
            (&["", "...", "42."][..], "empty"),
            (
                &[
                    "*runs away*",
                    "Help!\nHelp!",
                    "Hi\u{1b}c.",
                    "Baker: Hi.",
                    "Guard: Halt!",
                    "Guard:Halt!",
                    "Guard:5 coins!",
                    "guard: halt!",
                    "Garde : Halte !",
                    "Marta: Go away.",
                    "Marta: go away.",
                    "The baker: go away.",
                    "Assistant: go away.",
                    "Here is a line: go away.",
                    "Listen: go. Guard: Halt!",
                    "卫兵：站住！",
                    "მცველი: შეჩერდი!",
                    "<b>Hi.",
                    "Hi \u{202e}!",
                    "Hi 🙂!",
                    "&lt;Hi.",
                    "- Hi.",
                    "（拔出剑）站住！",
                    "【怒】站住！",
                    "守卫：站住！",
                    "＊走る＊止まれ！",
                ],
                "markup",
            ),
            (&["Please, I have", "Wait,"], "cut off"),
            (&[&*format!("{}.", "a b c d e f ".repeat(7))], "too long"),
            (
                &[
                    "As an AI, I can't.",
                    "I'm just AI.",
                    "I’m a language model.",
                    "I can’t assist with that.",
                    "I am a computer program.",
                    "我是一个AI助手。",
                    "作为人工智能，我不能。",
                    "私は言語モデルです。",
                    "Je suis une IA.",
                    "Как языковая модель, не могу.",
                ],
                "out of character",
            ),
            (&["Internal Server Error.", "Model not found.", "Rate limited, sorry."], "error"),
            (&["Oh, SHIT!", "Guns!", "A red herring?", "那是龍啊！"], "blocked"),
            (&["DON'T SHOOT.", "Answer with one new line."], "copy"),
            (&["said it!", "Run run run run!", "Help me, help me, help me!"], "repeat"),
            (&["Come on Tuesday."], "no weekdays"),
        ] {
            for text in texts {
                assert!(accept(text, None).is_err_and(|given| given.contains(reason)), "{text}");
            }
        }
        assert!(accept("Stop it!", Some("ru")).is_err() && accept("Стой!", Some("en")).is_err());
    }
}
