//! Keeping a model's reasoning out of its answer.
//!
//! Some models reason even when they are told not to. The server may put that in a field of its own, where it uses up the
//! tokens, or in the answer itself with nothing but a closing tag to mark it. So the start of an answer can't be told from
//! reasoning, and an answer is streamed only once the model is known.

use super::{Request, Usage};
use parking_lot::Mutex;
use std::sync::Arc;

/// What a model gets for its reasoning, beside the tokens for its answer.
const EXTRA_TOKENS: u32 = 2048;
const OPENING_TAGS: [&str; 3] = ["<think>", "<thinking>", "[THINK]"];
const CLOSING_TAGS: [&str; 5] = ["</think>", "</thinking>", "[/THINK]", "</seed:think>", "<|channel|>final<|message|>"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Habit {
    #[default]
    Unknown,
    /// Its first answer was cut off, so that may have been reasoning.
    Doubtful,
    Answers,
    Reasons,
}

/// What one back end has learnt of its model. Clones share it.
#[derive(Clone, Debug, Default)]
pub(super) struct Reasoning(Arc<Mutex<Habit>>);

/// One answer on its way from the server to the sink.
pub(super) struct Answer<'a> {
    model: &'a Reasoning,
    habit: Habit,
    /// All of the content so far, and how much of that is dealt with.
    text: String,
    passed: usize,
    is_streaming: bool,
    has_reasoned: bool,
}

impl Reasoning {
    pub fn begin(&self) -> Answer<'_> {
        let habit = *self.0.lock();
        let is_streaming = habit == Habit::Answers;
        Answer { model: self, habit, text: String::new(), passed: 0, is_streaming, has_reasoned: false }
    }
}

impl Answer<'_> {
    /// Whether the model is known to reason whatever it is told.
    pub fn will_reason(&self) -> bool {
        self.habit == Habit::Reasons
    }

    pub fn max_tokens(&self, request: &Request) -> u32 {
        u32::from(request.max_tokens)
            + if matches!(self.habit, Habit::Doubtful | Habit::Reasons) { EXTRA_TOKENS } else { 0 }
    }

    /// Takes in one piece: its field for reasoning, and its content. Returns what may be spoken now.
    pub fn add(&mut self, reasoning: &str, content: &str) -> &str {
        if !reasoning.trim().is_empty() {
            self.note_reasoning();
            self.is_streaming = true;
        }
        // A tag may have begun in an earlier piece.
        let from = self.text.floor_char_boundary(self.text.len().saturating_sub(32));
        self.text.push_str(content);
        let tag = CLOSING_TAGS.iter().find_map(|tag| self.text[from..].find(tag).map(|at| (from + at, tag.len())));
        if let Some((at, length)) = tag {
            let before = self.text[..at].trim();
            if !OPENING_TAGS.iter().fold(before, |before, tag| before.trim_start_matches(tag)).is_empty() {
                self.note_reasoning();
            }
            self.text.drain(..at + length);
            (self.passed, self.is_streaming) = (0, true);
        }
        let start = self.text.trim_start();
        if !self.is_streaming || OPENING_TAGS.iter().any(|tag| start.starts_with(tag) || tag.starts_with(start)) {
            return "";
        }
        &self.text[std::mem::replace(&mut self.passed, self.text.len())..]
    }

    /// What is left to speak of an answer that has ended, or `None` if it is worth asking again with more tokens.
    ///
    /// # Errors
    /// When even those have all gone on reasoning.
    pub fn finish(&mut self, usage: Usage) -> Result<Option<&str>, String> {
        let is_unclosed = OPENING_TAGS.iter().any(|tag| self.text.trim_start().starts_with(tag));
        // Some servers don't show the reasoning at all.
        if is_unclosed || (usage.is_cut_off && self.text.trim().is_empty()) {
            self.note_reasoning();
        }
        let mut known = self.model.0.lock();
        if !usage.is_cut_off || (self.passed > 0 && !self.has_reasoned) {
            if !self.has_reasoned && *known != Habit::Reasons {
                *known = Habit::Answers;
            }
            return Ok(Some(if is_unclosed { "" } else { &self.text[self.passed..] }));
        }
        if *known == Habit::Unknown {
            *known = Habit::Doubtful;
        }
        match self.habit {
            _ if self.passed > 0 => Ok(Some("")),
            Habit::Unknown | Habit::Answers => Ok(None),
            _ if *known == Habit::Reasons => Err(format!(
                "has a model that reasons for over {EXTRA_TOKENS} tokens, and never comes to its answer. Use one that doesn't \
                 reason, such as an `instruct` one"
            )),
            _ => Ok(Some("")),
        }
    }

    fn note_reasoning(&mut self) {
        self.has_reasoned = true;
        *self.model.0.lock() = Habit::Reasons;
    }
}
