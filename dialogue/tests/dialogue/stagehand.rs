//! What the tests share: sources, and a game that writes down all that happens.

use greenroom_dialogue::*;
use std::path::PathBuf;

/// A test's source is indented by eight, and begins with the actor `a` and the conversation `c` unless it has its own.
pub fn source(text: &str) -> String {
    let lines = text
        .lines()
        .skip(usize::from(text.starts_with('\n')))
        .map(|line| line.strip_prefix("        ").unwrap_or(line));
    let text = lines.collect::<Vec<_>>().join("\n");
    if text.contains("===") { text } else { format!("actor a\n=== c\n{text}") }
}

pub fn compile(text: &str) -> Database {
    let manifest = Manifest::from_files([("test.talk", source(text))]).unwrap_or_else(|error| panic!("{error}"));
    manifest.database(&manifest.primary().name).unwrap()
}

pub fn first(database: &Database) -> ConversationId {
    database.conversations().next().unwrap().id()
}

/// The node whose line is `words`.
pub fn saying<'a>(database: &'a Database, words: &str) -> NodeRef<'a> {
    database.nodes().find(|node| node.speech().and_then(LocalizationRef::text) == Some(words)).unwrap()
}

pub fn data(path: &str) -> PathBuf {
    let default = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../shared/data");
    let path = std::env::var_os("GREENROOM_DATA").map_or_else(default, PathBuf::from).join(path);
    assert!(path.exists(), "{} is missing: set GREENROOM_DATA", path.display());
    path
}

#[derive(Default)]
pub struct Log {
    pub told: Vec<String>,
    pub params: Params,
    pub pick: Option<usize>,
    pub is_acting: bool,
    /// How many candidates each automatic pick had.
    pub candidates: Vec<usize>,
    pub asked: usize,
}

impl Game for Log {
    fn speech_params(&mut self, _: NodeRef, _: LocalizationRef, params: &mut Params) {
        (*params, self.asked) = (self.params.clone(), self.asked + 1);
    }

    fn decision_params(&mut self, node: NodeRef, text: LocalizationRef, params: &mut Params) {
        self.speech_params(node, text, params);
    }

    fn auto_decision(&mut self, choices: Choices) -> Option<usize> {
        self.candidates.push(choices.len());
        self.pick
    }

    fn is_acting(&self) -> bool {
        self.is_acting
    }
}

/// `yes` holds, `no` doesn't, and `act` is written down.
pub fn bindings() -> Bindings<Log> {
    let mut bindings = Bindings::<Log>::new();
    bindings
        .condition("yes", |_, _| true)
        .condition("no", |_, _| false)
        .action("act", |log, _| log.told.push("act".into()));
    bindings
}

pub fn labels(conversation: &Conversation) -> String {
    format!("[{}]", conversation.choices().iter().map(|it| it.label).collect::<Vec<_>>().join("|"))
}

impl Log {
    /// Plays until the end, or a menu that has no answer. Returns each line, action and menu.
    pub fn play(
        &mut self,
        program: &Program<Log>,
        conversation: &mut Conversation,
        answers: &[usize],
    ) -> Result<String> {
        let mut answers = answers.iter();
        loop {
            match conversation.poll(program, self)? {
                Wait::Line(cue) => {
                    self.told.push(conversation.line().to_owned());
                    assert!(conversation.advance(cue));
                }
                Wait::Menu(cue) => {
                    self.told.push(labels(conversation));
                    let Some(&answer) = answers.next() else { break };
                    assert!(conversation.choose(cue, answer)?);
                }
                _ => break,
            }
        }
        Ok(std::mem::take(&mut self.told).join(" "))
    }
}

pub fn play_with(bindings: &Bindings<Log>, database: &Database, seed: u64, answers: &[usize]) -> String {
    let program = bindings.bind(database);
    Log::default().play(&program, &mut program.start(first(database), seed).unwrap(), answers).unwrap()
}

pub fn play(database: &Database, answers: &[usize]) -> String {
    play_with(&bindings(), database, 0, answers)
}

/// Each as `line: message`.
pub fn brief(problems: &[Problem]) -> Vec<String> {
    problems.iter().map(|it| format!("{}: {}", it.place.map_or(0, |(line, _)| line), it.message)).collect()
}
