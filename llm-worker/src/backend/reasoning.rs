//! Keeping a model's reasoning out of its answer.
//!
//! Some models reason even when they are told not to. The server may put that in a field of its own, where it uses up the
//! tokens, or in the answer itself with nothing but a closing tag to mark it. So the start of an answer can't be told from
//! reasoning, and an answer is streamed only once the model is known.

use super::request::{Request, Usage};
use parking_lot::Mutex;
use std::sync::Arc;

/// The tokens that a model gets for its reasoning, beside those for its answer.
const REASONING_TOKENS: u32 = 2048;
const OPENING_TAGS: [&str; 3] = ["<think>", "<thinking>", "[THINK]"];
const CLOSING_TAGS: [&str; 5] = ["</think>", "</thinking>", "[/THINK]", "</seed:think>", "<|channel|>final<|message|>"];
/// No closing tag has more bytes than this.
const MAX_TAG_BYTES: usize = 32;

/// What a model's answers have shown of whether it reasons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum ModelKind {
    #[default]
    Unknown,
    /// The model's first answer was cut off, so that may have been reasoning.
    MayReason,
    AnswersDirectly,
    Reasons,
}

/// What one back end has learnt of whether its model reasons. Clones share that knowledge.
#[derive(Clone, Debug, Default)]
pub(super) struct ReasoningDetector(Arc<Mutex<ModelKind>>);

/// One answer on its way from the server to the sink.
pub(super) struct Answer<'a> {
    detector: &'a ReasoningDetector,
    /// What was known of the model when this answer was asked for.
    kind_at_start: ModelKind,
    /// The content so far, from the last closing tag on.
    text: String,
    /// How many bytes of `text` have been released to be spoken.
    released: usize,
    /// Whether content is known not to be reasoning, and so is released as it comes.
    is_streaming: bool,
    has_reasoned: bool,
}

impl ReasoningDetector {
    pub fn begin_answer(&self) -> Answer<'_> {
        let kind = *self.0.lock();
        Answer {
            detector: self,
            kind_at_start: kind,
            text: String::new(),
            released: 0,
            is_streaming: kind == ModelKind::AnswersDirectly,
            has_reasoned: false,
        }
    }
}

impl Answer<'_> {
    /// Whether the model is known to reason whatever it is told.
    pub fn will_reason(&self) -> bool {
        self.kind_at_start == ModelKind::Reasons
    }

    /// The limit to send with `request`, which leaves room for reasoning if the model may need it.
    pub fn max_tokens(&self, request: &Request) -> u32 {
        let for_answer = u32::from(request.max_tokens);
        match self.kind_at_start {
            ModelKind::MayReason | ModelKind::Reasons => for_answer + REASONING_TOKENS,
            ModelKind::Unknown | ModelKind::AnswersDirectly => for_answer,
        }
    }

    /// Takes in one piece from the server: its field for reasoning, and its content. Returns what may be spoken now.
    pub fn add(&mut self, reasoning: &str, content: &str) -> &str {
        // A server that has a field for reasoning keeps it out of the content.
        if !reasoning.trim().is_empty() {
            self.note_reasoning();
            self.is_streaming = true;
        }
        // A tag may have begun in an earlier piece.
        let search_start = self.text.floor_char_boundary(self.text.len().saturating_sub(MAX_TAG_BYTES));
        self.text.push_str(content);
        self.drop_closed_reasoning(search_start);

        let start = self.text.trim_start();
        let may_open_with_tag = OPENING_TAGS.iter().any(|tag| start.starts_with(tag) || tag.starts_with(start));
        if !self.is_streaming || may_open_with_tag {
            return "";
        }
        let unreleased = self.released;
        self.released = self.text.len();
        &self.text[unreleased..]
    }

    /// Returns what is left to speak of an answer that has ended, or `None` if it is worth asking again with more tokens.
    ///
    /// # Errors
    /// When even the extra tokens have all gone on reasoning. The message follows "the server at ADDRESS".
    pub fn finish(&mut self, usage: Usage) -> Result<Option<&str>, String> {
        let is_unclosed = OPENING_TAGS.iter().any(|tag| self.text.trim_start().starts_with(tag));
        // Some servers don't show the reasoning at all, so an empty answer that used up its tokens counts too.
        if is_unclosed || (usage.is_cut_off && self.text.trim().is_empty()) {
            self.note_reasoning();
        }
        let mut kind = self.detector.0.lock();
        let was_streamed_directly = self.released > 0 && !self.has_reasoned;
        if !usage.is_cut_off || was_streamed_directly {
            if !self.has_reasoned && *kind != ModelKind::Reasons {
                *kind = ModelKind::AnswersDirectly;
            }
            return Ok(Some(if is_unclosed { "" } else { &self.text[self.released..] }));
        }

        if *kind == ModelKind::Unknown {
            *kind = ModelKind::MayReason;
        }
        match self.kind_at_start {
            // Some of the answer has been spoken, so it can't be asked for again.
            _ if self.released > 0 => Ok(Some("")),
            ModelKind::Unknown | ModelKind::AnswersDirectly => Ok(None),
            _ if *kind == ModelKind::Reasons => Err(format!(
                "has a model that reasons for over {REASONING_TOKENS} tokens, and never comes to its answer. Use one that \
                 doesn't reason, such as an `instruct` one"
            )),
            _ => Ok(Some("")),
        }
    }

    /// If there is a closing tag after `search_start`, this drops the tag and all that came before it.
    fn drop_closed_reasoning(&mut self, search_start: usize) {
        let find = |tag: &&str| {
            let start = search_start + self.text[search_start..].find(tag)?;
            Some(start..start + tag.len())
        };
        let Some(closing_tag) = CLOSING_TAGS.iter().find_map(find) else { return };
        let before = self.text[..closing_tag.start].trim();
        let reasoning = OPENING_TAGS.iter().fold(before, |rest, tag| rest.trim_start_matches(tag));
        if !reasoning.is_empty() {
            self.note_reasoning();
        }
        self.text.drain(..closing_tag.end);
        self.released = 0;
        self.is_streaming = true;
    }

    fn note_reasoning(&mut self) {
        self.has_reasoned = true;
        *self.detector.0.lock() = ModelKind::Reasons;
    }
}
