//! What a model may not put in an NPC's mouth.

use crate::{language, sentences::STOPS};
use std::sync::Arc;

/// Each list holds words and phrases. One that ends in `*` is any word that begins so.
const OUT_OF_CHARACTER: &str = "an ai,artificial intelligence,an assistant,your assistant,helpful assistant,virtual assistant,chatbot,chatgpt,openai,smollm,hugging face,llm,\
    language model,computer*,not a person,not a real person,not a human,not human,a robot,a bot,programmed,npc,video game*,this game,the player,in character,as a character,role play*,roleplay*,my instructions,\
    system prompt,cannot fulfill,can't assist,cannot assist,i was trained,training data,ии,ассистент*,нейросет*,языковая модель";
const ERROR_TEXT: &str = "error*,unhandled exception,exception occurred,traceback,undefined,null,http*,api,json,server,localhost,rate limit*,timed out,timeout,\
    not found,service unavailable,too many requests,out of memory,please try again later,404,429,502,503,ошибка";
const OBSCENE: &str = "fuck*,motherfuck*,shit*,bullshit*,cunt*,bitch*,asshole*,dickhead*,whore*,slut*,rape*,nigg*,faggot*,retard*,\
    хуй*,хуе*,пизд*,бляд*,блять,ебан*,сука";
const QUOTES: [char; 7] = ['"', '“', '”', '«', '»', '「', '」'];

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
        let line = text.trim().trim_matches(QUOTES).trim();
        let said = words(line);
        let is_in = |texts: &[&str]| {
            texts.iter().map(|it| words(it)).any(|it| it == said || (said.split(' ').count() > 5 && it.contains(&said)))
        };
        let mentions = |list: &str| list.split(',').any(|phrase| holds(&said, phrase));
        let reason = match () {
            () if !line.contains(char::is_alphabetic) => "it is empty",
            () if has_markup(line) => "it holds markup, or more than speech",
            () if !line.ends_with(STOPS) && !setting.locale.is_some_and(language::is_unpunctuated) => "it is cut off",
            () if line.chars().count() > setting.max_characters => "it is too long",
            // In lower case it is a word in French and Italian.
            () if mentions(OUT_OF_CHARACTER) || line.split(|c: char| !c.is_alphabetic()).any(|word| word == "AI") => {
                "it is out of character"
            }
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

/// In lower case, each between single spaces.
fn words(text: &str) -> String {
    let text = text.to_lowercase().replace('’', "'");
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |all, word| all + word + " ")
}

fn holds(said: &str, phrase: &str) -> bool {
    let wanted = words(phrase);
    // Chinese, Japanese and Thai put no spaces between words.
    let is_unspaced = wanted.contains(|c| matches!(c, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{9fff}'));
    let wanted = if is_unspaced {
        wanted.trim()
    } else if phrase.ends_with('*') {
        wanted.trim_end()
    } else {
        &wanted
    };
    !wanted.trim().is_empty() && said.contains(wanted)
}

fn has_markup(line: &str) -> bool {
    let is_hidden =
        |c: char| matches!(c, '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffd}');
    let is_picture = |c: char| matches!(c, '\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}');
    // A colon comes after a speaker's name, unless it is in a time of day.
    let has_colon = line.match_indices(':').any(|(at, _)| !line[at + 1..].starts_with(|c: char| c.is_ascii_digit()));
    has_colon
        || line.starts_with(['-', '=', '+', '@', '/'])
        || line
            .contains(|c: char| c.is_control() || is_hidden(c) || is_picture(c) || "*_#<>[]{}()|`~^&\\\"“”".contains(c))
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
        ] {
            assert!(accept(text, Some(locale)).is_ok(), "{text}");
        }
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
