//! What a back end is asked, and what it reports of its answer.

use serde_json::{Value, json};

/// What a [`Backend`](crate::Backend) is asked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// The conversation so far.
    pub messages: Vec<ChatMessage>,
    /// The most tokens to write.
    pub max_tokens: u16,
    /// How much chance there is in the choice of words. From 0 to 1.
    pub temperature: f32,
    /// Whether to penalise words that have come before. That keeps a line from copying its examples. But it would
    /// steer a choice away from those that are listed, and a reply away from what the NPC knows.
    pub avoids_repeats: bool,
    /// The seed for the sampling. It is new each time, because a fixed seed repeats the line.
    pub seed: i32,
    /// Unless this list is empty, the answer must be one of these: bare, or as JSON that fits [`schema`](Self::schema).
    pub choices: Vec<String>,
}

/// One turn of a prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChatMessage {
    /// Who says the message.
    pub role: Role,
    /// What is said.
    pub text: String,
}

/// Who says a [`ChatMessage`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The instructions.
    System,
    /// Whoever the model answers.
    User,
    /// The model.
    Assistant,
}

/// What a back end knows of an answer that is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// How many tokens were written. Without this, each piece counts as one.
    pub tokens: Option<u32>,
    /// Whether the answer was stopped before the model had finished.
    pub is_cut_off: bool,
}

impl Request {
    pub(crate) fn new(messages: Vec<ChatMessage>, max_tokens: u16, temperature: f32) -> Self {
        Self {
            messages,
            max_tokens,
            temperature,
            avoids_repeats: false,
            seed: fastrand::i32(0..i32::MAX),
            choices: Vec::new(),
        }
    }

    /// Returns a JSON Schema for `{"choice": ...}`, when there are choices.
    ///
    /// The schema is only ever an enum: small models ignore bounds on numbers, and a pattern can crash a server.
    pub fn schema(&self) -> Option<Value> {
        if self.choices.is_empty() {
            return None;
        }
        let properties = json!({ "choice": { "type": "string", "enum": self.choices } });
        Some(json!({
            "type": "object",
            "properties": properties,
            "required": ["choice"],
            "additionalProperties": false,
        }))
    }
}

impl ChatMessage {
    /// Makes a message with instructions.
    pub fn system(text: impl Into<String>) -> Self {
        Self { role: Role::System, text: text.into() }
    }

    /// Makes a message for the model to answer.
    pub fn user(text: impl Into<String>) -> Self {
        Self { role: Role::User, text: text.into() }
    }

    /// Makes a message that the model gave as an answer before, or is to think that it did.
    pub fn assistant(text: impl Into<String>) -> Self {
        Self { role: Role::Assistant, text: text.into() }
    }
}

impl Role {
    /// The role's name, as chat servers spell it.
    pub fn name(self) -> &'static str {
        ["system", "user", "assistant"][self as usize]
    }
}
