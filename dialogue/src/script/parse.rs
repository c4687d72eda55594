//! From a source's lines to entries.

use super::entry::{Entry, Form, Head, Literal, Place, Spot};
use super::{Report, ids::MAX_ID, names::PLAYER};
use crate::error::excerpt;
use std::collections::BTreeMap;

pub(super) const TAG: &str = "#id:";
const TAB: usize = 4;
/// `else if` comes before `else`, which begins it.
const KEYWORDS: [(&str, Head); 10] = [
    ("locale", Head::Locale),
    ("actor", Head::Actor),
    ("value", Head::Value),
    ("text", Head::Text),
    ("if", Head::If),
    ("else if", Head::ElseIf),
    ("else", Head::Else),
    ("either", Head::Either),
    ("or", Head::Or),
    ("do", Head::Do),
];
const SIGNS: [(&str, Head); 4] =
    [("===", Head::Conversation), ("*", Head::Choice), ("@", Head::Label), ("->", Head::Jump)];
const LINES: &str = "a line is `ACTOR: words`, `* a choice`, `if`, `else`, `either`, `or`, `do`, `@ label`, `-> label`, \
    `=== conversation`, `| a detail` or `// a comment`, or declares a `locale`, an `actor`, a `value` or a `text`";
const DETAILS: &str = "after `|` comes `if`, `do`, `about`, `count`, `gender`, `color`, `note:`, `tag KIND: TAG`, \
    `NAME = VALUE`, or a form such as `one:`, `feminine:` or `label few:`";

/// A mistake, and what may mend it.
type Parsed<T = ()> = Result<T, (String, &'static str)>;

/// With their ends, of any kind.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = text.find(['\r', '\n']).map_or(text.len(), |at| at + 1 + usize::from(text[at..].starts_with("\r\n")));
        let (line, rest) = text.split_at(end);
        text = rest;
        (!line.is_empty()).then_some(line)
    })
}

pub(super) fn parse(file: usize, text: &str, entries: &mut Vec<Entry>, report: &mut Report) {
    let first = entries.len();
    for (at, whole) in lines(text).enumerate() {
        let (line, margin) = (whole.trim(), whole.chars().take_while(|c| c.is_whitespace()));
        if line.is_empty() || line.starts_with("//") {
            continue;
        }
        let place = Place { file, line: at + 1, column: margin.clone().count() + 1 };
        let parsed = match (line.strip_prefix('|'), entries[first..].last_mut()) {
            (Some(detail), Some(entry)) => entry.add_detail(detail.trim(), place),
            (Some(_), None) => Err(("there is no line above for this to say more about".to_owned(), "")),
            (None, _) => {
                let indent = margin.fold(0, |width, c| if c == '\t' { (width / TAB + 1) * TAB } else { width + 1 });
                // One that is wrong stays too, so that the lines under it aren't blamed.
                entries.push_mut(Entry { place, indent, ..Entry::default() }).read(line)
            }
        };
        match parsed {
            Ok(()) => {}
            Err((message, "")) => report.add(place, message),
            Err((message, help)) => report.advise(place, message, help),
        }
    }
}

impl Entry {
    fn read(&mut self, line: &str) -> Parsed {
        let line = self.take_id(line)?;
        let sign = SIGNS.iter().find_map(|&(sign, head)| Some((head, line.strip_prefix(sign)?.trim())));
        let keyword = || KEYWORDS.iter().find_map(|&(word, head)| Some((head, after(word, line)?)));
        let (head, rest) = sign.or_else(keyword).unwrap_or((Head::Line, line));
        let (name, words) = rest.split_once(':').map_or((rest, ""), |(name, words)| (name.trim(), words.trim()));
        self.head = head;
        match head {
            Head::Line if !rest.contains(':') => return Err((format!("`{}` has no speaker", excerpt(line)), LINES)),
            Head::Line | Head::Text if words.is_empty() => return Err(("the words are missing".to_owned(), "")),
            Head::Else | Head::Either | Head::Or if rest.is_empty() => return Ok(()),
            Head::Else | Head::Either | Head::Or => {
                return Err((format!("`{}` can't follow on this line", excerpt(rest)), "indent it on the next"));
            }
            _ if rest.trim_matches('=').trim().is_empty() || (name.is_empty() && head != Head::Choice) => {
                return Err((
                    format!("something is missing after `{}`", line.strip_suffix(rest).unwrap_or(line).trim()),
                    "",
                ));
            }
            Head::Locale | Head::Actor | Head::Text | Head::Line => {
                self.name = name.to_owned();
                add_form(&mut self.speech, Form::default(), if words.is_empty() { name } else { words }, self.place)?;
            }
            Head::Choice => self.read_choice(rest)?,
            Head::If | Head::ElseIf => self.add_conditions(rest, self.place),
            Head::Do => self.details.actions.push((rest.to_owned(), self.place)),
            Head::Conversation => self.name = rest.trim_matches('=').trim().to_owned(),
            Head::Value | Head::Label | Head::Jump => self.name = rest.to_owned(),
        }
        Ok(())
    }

    fn take_id<'a>(&mut self, line: &'a str) -> Parsed<&'a str> {
        let Some((before, id)) = line.rsplit_once(TAG) else { return Ok(line) };
        let parsed = id.parse().ok().filter(|id| (1..=MAX_ID).contains(id) && !before.contains(TAG));
        let help = "an id is `#id:` and a number of up to nine digits, at the very end of the line";
        (self.id, self.is_tagged) = (parsed.ok_or_else(|| (format!("`{TAG}{}` is no id", excerpt(id)), help))?, true);
        Ok(before.trim_end())
    }

    fn read_choice(&mut self, text: &str) -> Parsed {
        self.name = PLAYER.to_owned();
        let mut speech = text;
        if let Some(rest) = text.strip_prefix('[') {
            let unclosed = || ("the label's `[` is never closed".to_owned(), "to begin with a bracket, write `\\[`");
            let (label, rest) = rest.split_once(']').ok_or_else(unclosed)?;
            add_form(&mut self.label, Form::default(), label.trim(), self.place)?;
            speech = rest.trim();
        }
        if speech.is_empty() { Ok(()) } else { add_form(&mut self.speech, Form::default(), speech, self.place) }
    }

    fn add_conditions(&mut self, text: &str, place: Place) {
        self.details.conditions.extend(text.split(" and ").map(|it| (it.trim().to_owned(), place)));
    }

    fn add_detail(&mut self, text: &str, place: Place) -> Parsed {
        use Head::{Actor, Choice, Conversation, Either, Line, Or, Text};
        let head = self.head;
        let only = |heads: &[Head], what: &str, help| {
            heads.contains(&head).then_some(()).ok_or_else(|| (format!("`| {what}` doesn't fit the line above"), help))
        };
        let (key, words) = text.split_once(':').map_or((text, None), |(key, words)| (key.trim(), Some(words.trim())));
        let property = text.split_once('=').map(|(name, value)| (name.trim(), value.trim()));
        let setting = ["about", "count", "gender", "color"].into_iter().find_map(|key| Some((key, after(key, text)?)));

        if let Some((name, value)) = property.filter(|(name, _)| is_word(name)) {
            only(
                &[Conversation, Line, Choice, Head::Do],
                name,
                "a property is for a conversation, a line, a choice or `do`",
            )?;
            self.details.properties.push(((name.to_owned(), Literal::parse(value)), place));
        } else if let Some(condition) = after("if", text).filter(|it| !it.is_empty()) {
            only(
                &[Choice, Either, Or],
                "if",
                "it is for a choice, `either` or `or`. Indent a plain line under an `if`",
            )?;
            self.add_conditions(condition, place);
        } else if let Some(action) = after("do", text).filter(|it| !it.is_empty()) {
            only(&[Line, Choice], "do", "it is for a line or a choice. Leave the `|` out")?;
            self.details.actions.push((action.to_owned(), place));
        } else if let Some((key, value)) = setting {
            match key {
                "about" | "count" => only(&[Line, Choice, Text], key, "it is for a line, a choice or a text")?,
                _ => only(&[Actor], key, "it is for an actor")?,
            }
            if self.details.settings.insert(key, (value.to_owned(), place)).is_some() {
                return Err((format!("`{key}` is given twice"), ""));
            }
        } else if let ("note", Some(words)) = (key, words) {
            let (note, _) = self.details.settings.entry("note").or_insert((String::new(), place));
            note.extend([if note.is_empty() { "" } else { "\n" }, words]);
        } else if let (Some(category), Some(tag)) = (after("tag", key), words) {
            only(&[Conversation, Line, Choice, Text], "tag", "it is for a conversation, a line, a choice or a text")?;
            if category.is_empty() || tag.is_empty() || self.details.tags.insert(category.into(), tag.into()).is_some()
            {
                return Err(("a tag is `tag KIND: TAG`, with one of each kind".to_owned(), ""));
            }
        } else if let (Some(form), Some(words)) = (after("label", key), words) {
            only(&[Choice], "label", "it is for a choice")?;
            let form = Form::parse(form).ok_or_else(|| (format!("`{form}` is no form"), Form::HELP))?;
            add_form(&mut self.label, form, words, place)?;
        } else if let (Some(form), Some(words)) = (Form::parse(key), words) {
            only(&[Line, Choice, Text, Actor], key, "a form is for a line, a choice, a text or an actor")?;
            add_form(&mut self.speech, form, words, place)?;
        } else {
            return Err((format!("`{}` is no detail", excerpt(text)), DETAILS));
        }
        Ok(())
    }
}

/// The rest of `text`, if its first word is `word`.
fn after<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    text.strip_prefix(word).filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace)).map(str::trim)
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
}

fn add_form(forms: &mut BTreeMap<Form, Spot>, form: Form, words: &str, place: Place) -> Parsed {
    if words.is_empty() {
        return Err(("the words are missing".to_owned(), ""));
    }
    match forms.insert(form, (unescape(words), place)) {
        Some(_) => Err((format!("the form `{form}` is given twice"), "the line itself is the form `other`")),
        None => Ok(()),
    }
}

/// Any other backslash is just that.
fn unescape(words: &str) -> String {
    words.split("\\\\").map(|part| part.replace("\\n", "\n").replace("\\[", "[")).collect::<Vec<_>>().join("\\")
}
