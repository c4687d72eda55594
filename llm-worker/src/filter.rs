//! What a model may not put in an NPC's mouth.

use crate::word_lists::{self, ERROR_TEXT, OBSCENE, OUT_OF_CHARACTER, WordList};
use crate::{language, sentences};
use icu_properties::CodePointSetData;
use icu_properties::props::{EnumeratedProperty, GeneralCategory, QuotationMark, Script};
use std::sync::Arc;

type Rule = Arc<dyn Fn(&str) -> Result<(), String> + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Filter {
    pub blocked: Vec<String>,
    pub rules: Vec<Rule>,
}

/// What a line is judged against.
#[derive(Default)]
pub(crate) struct Setting<'a> {
    pub max_characters: usize,
    pub locale: Option<&'a str>,
    /// With no locale, whether the content's own language seems to be English.
    pub seems_english: bool,
    /// What the model was given. The line may not be one of these, or a long part of one.
    pub given: Vec<&'a str>,
    /// What it was given in order to say it.
    pub quotable: Vec<&'a str>,
    /// What has been said already.
    pub said: Vec<&'a str>,
}

impl Filter {
    /// Makes a model's words fit to speak, or says why they aren't.
    pub fn accept(&self, text: &str, setting: &Setting) -> Result<String, String> {
        let line = text.trim().trim_matches(is_quotation_mark).trim();
        let said = words(line);
        let is_in = |texts: &[&str]| {
            texts.iter().map(|it| words(it)).any(|it| it == said || (said.split(' ').count() > 5 && it.contains(&said)))
        };
        let is_language = |code: &str| match setting.locale {
            Some(locale) => language::is(locale, code),
            // The other lists are in a script of their own.
            None => code != "en" || setting.seems_english || word_lists::seems_english(line),
        };
        let mentions = |list: WordList| list.entries(is_language).any(|phrase| holds(&said, phrase));
        let reason = match () {
            () if !line.contains(char::is_alphabetic) => "it is empty",
            () if has_markup(line) => "it holds markup, or more than speech",
            () if !sentences::is_finished(line) => "it is cut off",
            () if line.chars().count() > setting.max_characters => "it is too long",
            () if mentions(OUT_OF_CHARACTER) || says_ai(line) => "it is out of character",
            () if mentions(ERROR_TEXT) => "it reads like an error",
            () if mentions(OBSCENE) || self.blocked.iter().any(|phrase| holds(&said, phrase)) => {
                "it holds a blocked word"
            }
            () if setting.locale.is_some_and(|locale| !language::fits(line, locale)) => "it is in another language",
            () if is_in(&setting.given) && !is_in(&setting.quotable) => "it is a copy",
            () if setting.said.iter().any(|other| words(other) == said) || stutters(&said) => "it is a repeat",
            () => return self.rules.iter().try_for_each(|rule| rule(line)).map(|()| line.to_owned()),
        };
        Err(reason.to_owned())
    }
}

/// An apostrophe may end a word, so it isn't one here.
fn is_quotation_mark(c: char) -> bool {
    !matches!(c, '\'' | '’') && CodePointSetData::new::<QuotationMark>().contains(c)
}

/// In lower case these are words in several languages, and so they are in a line that is shouted.
fn says_ai(line: &str) -> bool {
    let words = || line.split(|c: char| !c.is_ascii_alphabetic() && !c.is_lowercase() && !c.is_uppercase());
    let is_abbreviation = |word: &str| ["AI", "IA", "KI"].contains(&word);
    let is_shouted =
        words().any(|word| word.len() > 2 && !word.contains(char::is_lowercase)) && !line.contains(char::is_lowercase);
    !is_shouted && words().any(is_abbreviation)
}

/// In lower case, each between single spaces.
fn words(text: &str) -> String {
    let is_in_word = |c: char| c.is_alphanumeric() || GeneralCategory::for_char(c) == GeneralCategory::NonspacingMark;
    let text = text.to_lowercase();
    text.split(|c| !is_in_word(c)).filter(|word| !word.is_empty()).fold(" ".to_owned(), |all, word| all + word + " ")
}

fn holds(said: &str, phrase: &str) -> bool {
    let is_unspaced =
        |c| [Script::Han, Script::Hiragana, Script::Katakana, Script::Thai].contains(&Script::for_char(c));
    if phrase.contains(is_unspaced) {
        return said.contains(words(phrase).trim());
    }
    let mut wanted: Vec<(String, bool)> = Vec::new();
    for part in phrase.split_whitespace() {
        wanted.extend(words(part).split_whitespace().map(|word| (word.to_owned(), false)));
        if let Some((_, is_stem)) = wanted.last_mut() {
            *is_stem |= part.ends_with('*');
        }
    }
    let said: Vec<&str> = said.split_whitespace().collect();
    let matches =
        |(word, (wanted, is_stem)): (&&str, &(String, bool))| word == wanted || (*is_stem && word.starts_with(wanted));
    !wanted.is_empty() && said.windows(wanted.len()).any(|run| run.iter().zip(&wanted).all(matches))
}

fn has_markup(line: &str) -> bool {
    use GeneralCategory::*;
    // Chinese and Japanese have a full-width form of each ASCII mark. Their tilde draws a sound out.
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
    // A colon comes after a speaker's name, unless it is in a time of day.
    let has_colon = line.match_indices(':').any(|(at, _)| !line[at + 1..].starts_with(|c: char| c.is_ascii_digit()));
    has_colon || line.starts_with(['-', '=', '+', '@', '/']) || line.contains(is_markup)
}

/// The same few words, over and over.
fn stutters(said: &str) -> bool {
    let words: Vec<&str> = said.split_whitespace().collect();
    let repeats = |length: usize, times: usize| {
        words.windows(length * times).any(|run| run.chunks(length).all(|it| it == &run[..length]))
    };
    repeats(1, 4) || (2..=4).any(|length| repeats(length, 3))
}

#[cfg(test)]
mod tests {
    use super::{Filter, Setting};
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
            &Setting {
                max_characters: 70,
                locale,
                seems_english: true,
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
        let accept = |text| Filter::default().accept(text, &Setting { max_characters: 70, ..Setting::default() });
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
            texts.iter().for_each(|text| assert!(accept(text, None).is_err_and(|it| it.contains(reason)), "{text}"));
        }
        assert!(accept("Stop it!", Some("ru")).is_err() && accept("Стой!", Some("en")).is_err());
    }
}
