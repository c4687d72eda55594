use serde_json::{Value, json};

/// What a [`Backend`](crate::Backend) is asked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// The conversation so far.
    pub messages: Vec<ChatMessage>,
    /// The most tokens to write.
    pub max_tokens: u16,
    /// From 0 to 1.
    pub temperature: f32,
    /// Whether to penalise words that have come before. That keeps a line from copying its examples. But it would
    /// steer a choice away from those that are listed, and a reply away from what the NPC knows.
    pub avoids_repeats: bool,
    /// A new one each time, because a fixed seed repeats the line.
    pub seed: i32,
    /// Unless it is empty, the answer must be one of these: bare, or as JSON that fits [`schema`](Self::schema).
    pub choices: Vec<String>,
}

/// One turn of a prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChatMessage {
    /// Who says it.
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
    /// How many tokens were written. Without it, each piece counts as one.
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

    /// A JSON Schema for `{"choice": ...}`, when there are choices.
    ///
    /// It is only ever an enum: small models ignore bounds on numbers, and a pattern can crash a server.
    pub fn schema(&self) -> Option<Value> {
        let properties = json!({ "choice": { "type": "string", "enum": self.choices } });
        let schema = json!({ "type": "object", "properties": properties, "required": ["choice"], "additionalProperties": false });
        (!self.choices.is_empty()).then_some(schema)
    }
}

impl ChatMessage {
    /// Instructions.
    pub fn system(text: impl Into<String>) -> Self {
        Self { role: Role::System, text: text.into() }
    }

    /// What the model is to answer.
    pub fn user(text: impl Into<String>) -> Self {
        Self { role: Role::User, text: text.into() }
    }

    /// What the model answered before, or is to think that it did.
    pub fn assistant(text: impl Into<String>) -> Self {
        Self { role: Role::Assistant, text: text.into() }
    }
}

impl Role {
    /// As chat servers spell it.
    pub fn name(self) -> &'static str {
        ["system", "user", "assistant"][self as usize]
    }
}
