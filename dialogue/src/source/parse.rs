//! Parsing the lines of a `.talk` file into entries. Each line is parsed by itself, whatever its indentation means.

use super::declarations::PLAYER;
use super::entry::{Entry, EntryKind, Literal, Property, Variants};
use super::form::Form;
use super::ids::MAX_ID;
use super::place::{Located, Place};
use super::report::Report;
use crate::lines::lines;
use greenroom_diagnostics::excerpt;

/// What comes before an id at the end of a line.
pub(crate) const ID_PREFIX: &str = "#id:";
const TAB_WIDTH: usize = 4;
/// These are tried in order, so `else if` must come before `else`.
const KEYWORDS: [(&str, EntryKind); 10] = [
    ("locale", EntryKind::Locale),
    ("actor", EntryKind::Actor),
    ("value", EntryKind::Value),
    ("text", EntryKind::Text),
    ("if", EntryKind::If),
    ("else if", EntryKind::ElseIf),
    ("else", EntryKind::Else),
    ("either", EntryKind::Either),
    ("or", EntryKind::Or),
    ("do", EntryKind::Do),
];
/// Unlike a keyword, a sign needs no space after it.
const SIGNS: [(&str, EntryKind); 4] =
    [("===", EntryKind::Conversation), ("*", EntryKind::Choice), ("@", EntryKind::Label), ("->", EntryKind::Jump)];
const LINE_HELP: &str = "a line is `ACTOR: words`, `* a choice`, `if`, `else`, `either`, `or`, `do`, `@ label`, \
    `-> label`, `=== conversation`, `| a detail` or `// a comment`, or declares a `locale`, an `actor`, a `value` or a \
    `text`";
const DETAIL_HELP: &str = "after `|` comes `if`, `do`, `about`, `count`, `gender`, `color`, `note:`, `tag KIND: TAG`, \
    `NAME = VALUE`, or a form such as `one:`, `feminine:` or `label few:`";

/// A mistake in the line that is being parsed.
struct SyntaxError {
    message: String,
    help: Option<&'static str>,
}

type Parsed<T = ()> = Result<T, SyntaxError>;

impl SyntaxError {
    fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None }
    }

    fn with_help(message: impl Into<String>, help: &'static str) -> Self {
        Self { message: message.into(), help: Some(help) }
    }
}

/// Appends the entries of one file to those of the files before it.
pub(super) fn parse(file: usize, text: &str, entries: &mut Vec<Entry>, report: &mut Report) {
    let first_in_file = entries.len();
    for (untrimmed, number) in lines(text).zip(1..) {
        let line = untrimmed.trim();
        if line.is_empty() || line.starts_with("//") {
            continue;
        }
        let margin = &untrimmed[..untrimmed.len() - untrimmed.trim_start().len()];
        let place = Place { file, line: number, column: margin.chars().count() + 1 };
        let parsed = match (line.strip_prefix('|'), entries[first_in_file..].last_mut()) {
            (Some(detail), Some(entry)) => entry.parse_detail(detail.trim(), place),
            (Some(_), None) => Err(SyntaxError::new("there is no line above for this to say more about")),
            (None, _) => {
                // An entry with a mistake is kept too, so that the lines under it aren't blamed.
                let entry = entries.push_mut(Entry { place, indent: indent_width(margin), ..Entry::default() });
                entry.parse_line(line)
            }
        };
        match parsed {
            Ok(()) => {}
            Err(SyntaxError { message, help: None }) => report.add(place, message),
            Err(SyntaxError { message, help: Some(help) }) => report.add_with_help(place, message, help),
        }
    }
}

impl Entry {
    /// Fills in a new entry from its own line.
    fn parse_line(&mut self, line: &str) -> Parsed {
        let line = self.parse_id(line)?;
        let (kind, rest) = split_kind(line);
        let (name, words) = split_pair(rest, ':').unwrap_or((rest, ""));
        self.kind = kind;
        match kind {
            EntryKind::Line if !rest.contains(':') => {
                return Err(SyntaxError::with_help(format!("`{}` has no speaker", excerpt(line)), LINE_HELP));
            }
            EntryKind::Line | EntryKind::Text if words.is_empty() => {
                return Err(SyntaxError::new("the words are missing"));
            }
            EntryKind::Else | EntryKind::Either | EntryKind::Or if rest.is_empty() => {}
            EntryKind::Else | EntryKind::Either | EntryKind::Or => {
                let message = format!("`{}` can't follow on this line", excerpt(rest));
                return Err(SyntaxError::with_help(message, "indent it on the next"));
            }
            _ if rest.trim_matches('=').trim().is_empty() || (name.is_empty() && kind != EntryKind::Choice) => {
                let start = line.strip_suffix(rest).unwrap_or(line).trim();
                return Err(SyntaxError::new(format!("something is missing after `{start}`")));
            }
            EntryKind::Locale | EntryKind::Actor | EntryKind::Text | EntryKind::Line => {
                self.name = name.to_owned();
                let words = if words.is_empty() { name } else { words };
                add_variant(&mut self.speech, Form::default(), words, self.place)?;
            }
            EntryKind::Choice => self.parse_choice(rest)?,
            EntryKind::If | EntryKind::ElseIf => self.add_conditions(rest, self.place),
            EntryKind::Do => self.details.actions.push(Located::new(rest.to_owned(), self.place)),
            EntryKind::Conversation => self.name = rest.trim_matches('=').trim().to_owned(),
            EntryKind::Value | EntryKind::Label | EntryKind::Jump => self.name = rest.to_owned(),
        }
        Ok(())
    }

    /// Reads the id at the end of a line, if there is one, and returns the line without it.
    fn parse_id<'a>(&mut self, line: &'a str) -> Parsed<&'a str> {
        let Some((before, digits)) = line.rsplit_once(ID_PREFIX) else { return Ok(line) };
        match digits.parse() {
            Ok(id @ 1..=MAX_ID) if !before.contains(ID_PREFIX) => {
                self.id = id;
                self.is_tagged = true;
                Ok(before.trim_end())
            }
            _ => Err(SyntaxError::with_help(
                format!("`{ID_PREFIX}{}` is no id", excerpt(digits)),
                "an id is `#id:` and a number of up to nine digits, at the very end of the line",
            )),
        }
    }

    /// Parses what follows a `*`: a label in brackets, the player's speech, or both.
    fn parse_choice(&mut self, text: &str) -> Parsed {
        self.name = PLAYER.to_owned();
        let mut speech = text;
        if let Some(rest) = text.strip_prefix('[') {
            let Some((label, rest)) = split_pair(rest, ']') else {
                let help = "to begin with a bracket, write `\\[`";
                return Err(SyntaxError::with_help("the label's `[` is never closed", help));
            };
            add_variant(&mut self.label, Form::default(), label, self.place)?;
            speech = rest;
        }
        if !speech.is_empty() {
            add_variant(&mut self.speech, Form::default(), speech, self.place)?;
        }
        Ok(())
    }

    /// Parses what follows the `|` of a line under this entry.
    fn parse_detail(&mut self, text: &str, place: Place) -> Parsed {
        use EntryKind::{Actor, Choice, Conversation, Do, Either, Line, Or, Text};

        if let Some((name, value)) = split_pair(text, '=')
            && is_property_name(name)
        {
            let help = "a property is for a conversation, a line, a choice or `do`";
            self.require_kind(&[Conversation, Line, Choice, Do], name, help)?;
            let property = Property { name: name.to_owned(), value: Literal::parse(value) };
            self.details.properties.push(Located::new(property, place));
            return Ok(());
        }
        if let Some(conditions) = strip_keyword(text, "if").filter(|rest| !rest.is_empty()) {
            let help = "it is for a choice, `either` or `or`. Indent a plain line under an `if`";
            self.require_kind(&[Choice, Either, Or], "if", help)?;
            self.add_conditions(conditions, place);
            return Ok(());
        }
        if let Some(action) = strip_keyword(text, "do").filter(|rest| !rest.is_empty()) {
            self.require_kind(&[Line, Choice], "do", "it is for a line or a choice. Leave the `|` out")?;
            self.details.actions.push(Located::new(action.to_owned(), place));
            return Ok(());
        }
        for key in ["about", "count"] {
            if let Some(value) = strip_keyword(text, key) {
                self.require_kind(&[Line, Choice, Text], key, "it is for a line, a choice or a text")?;
                return self.add_setting(key, value, place);
            }
        }
        for key in ["gender", "color"] {
            if let Some(value) = strip_keyword(text, key) {
                self.require_kind(&[Actor], key, "it is for an actor")?;
                return self.add_setting(key, value, place);
            }
        }

        // Every other detail has the shape `KEY: WORDS`.
        let unknown = || SyntaxError::with_help(format!("`{}` is no detail", excerpt(text)), DETAIL_HELP);
        let (key, words) = split_pair(text, ':').ok_or_else(unknown)?;
        if key == "note" {
            self.add_note(words, place);
            return Ok(());
        }
        if let Some(category) = strip_keyword(key, "tag") {
            let help = "it is for a conversation, a line, a choice or a text";
            self.require_kind(&[Conversation, Line, Choice, Text], "tag", help)?;
            return self.add_tag(category, words);
        }
        if let Some(form) = strip_keyword(key, "label") {
            self.require_kind(&[Choice], "label", "it is for a choice")?;
            let no_form = || SyntaxError::with_help(format!("`{form}` is no form"), Form::HELP);
            return add_variant(&mut self.label, Form::parse(form).ok_or_else(no_form)?, words, place);
        }
        let form = Form::parse(key).ok_or_else(unknown)?;
        self.require_kind(&[Line, Choice, Text, Actor], key, "a form is for a line, a choice, a text or an actor")?;
        add_variant(&mut self.speech, form, words, place)
    }

    /// Fails unless this entry is of one of the `kinds` that a `detail` can be given to.
    fn require_kind(&self, kinds: &[EntryKind], detail: &str, help: &'static str) -> Parsed {
        if !kinds.contains(&self.kind) {
            return Err(SyntaxError::with_help(format!("`| {detail}` doesn't fit the line above"), help));
        }
        Ok(())
    }

    fn add_conditions(&mut self, text: &str, place: Place) {
        // A game binds each side of an `and` by its name. With an `or` or a group, the sides can't be tested apart.
        let is_grouped = |side: &str| {
            side.matches('(').count() != side.matches(')').count() || side.matches(['"', '\'']).count() % 2 == 1
        };
        let is_whole = text.contains(" or ") || text.split(" and ").any(is_grouped);
        for condition in text.splitn(if is_whole { 1 } else { usize::MAX }, " and ") {
            self.details.conditions.push(Located::new(condition.trim().to_owned(), place));
        }
    }

    fn add_setting(&mut self, key: &'static str, value: &str, place: Place) -> Parsed {
        if self.details.settings.insert(key, Located::new(value.to_owned(), place)).is_some() {
            return Err(SyntaxError::new(format!("`{key}` is given twice")));
        }
        Ok(())
    }

    /// Several notes on one entry become the lines of one note.
    fn add_note(&mut self, words: &str, place: Place) {
        let note = &mut self.details.settings.entry("note").or_insert(Located::new(String::new(), place)).value;
        if !note.is_empty() {
            note.push('\n');
        }
        note.push_str(words);
    }

    fn add_tag(&mut self, category: &str, tag: &str) -> Parsed {
        if category.is_empty() || tag.is_empty() || self.details.tags.insert(category.into(), tag.into()).is_some() {
            return Err(SyntaxError::new("a tag is `tag KIND: TAG`, with one of each kind"));
        }
        Ok(())
    }
}

fn indent_width(margin: &str) -> usize {
    margin.chars().fold(0, |width, c| if c == '\t' { (width / TAB_WIDTH + 1) * TAB_WIDTH } else { width + 1 })
}

/// Splits a line into its kind and what follows the sign or the keyword. A line with neither is speech.
fn split_kind(line: &str) -> (EntryKind, &str) {
    for (sign, kind) in SIGNS {
        if let Some(rest) = line.strip_prefix(sign) {
            return (kind, rest.trim());
        }
    }
    for (keyword, kind) in KEYWORDS {
        if let Some(rest) = strip_keyword(line, keyword) {
            return (kind, rest);
        }
    }
    (EntryKind::Line, line)
}

/// Returns the rest of `text`, if its first word is `keyword`.
fn strip_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    text.strip_prefix(keyword).filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace)).map(str::trim)
}

/// Splits `text` at the first `separator`, and trims both parts.
fn split_pair(text: &str, separator: char) -> Option<(&str, &str)> {
    text.split_once(separator).map(|(before, after)| (before.trim(), after.trim()))
}

fn is_property_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
}

fn add_variant(variants: &mut Variants, form: Form, words: &str, place: Place) -> Parsed {
    if words.is_empty() {
        return Err(SyntaxError::new("the words are missing"));
    }
    if variants.insert(form, Located::new(unescape(words), place)).is_some() {
        let message = format!("the form `{form}` is given twice");
        return Err(SyntaxError::with_help(message, "the line itself is the form `other`"));
    }
    Ok(())
}

/// Replaces the escapes `\\`, `\n` and `\[`. Any other backslash stands for itself.
fn unescape(words: &str) -> String {
    words.split("\\\\").map(|part| part.replace("\\n", "\n").replace("\\[", "[")).collect::<Vec<_>>().join("\\")
}
