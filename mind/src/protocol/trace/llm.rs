//! The trace's records of the LLM worker's health and of its requests.

use greenroom_world::Name;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Whether a model is answering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LlmHealth {
    /// No request has ended yet.
    #[default]
    Starting,
    /// The last request was answered.
    Healthy,
    /// The last request failed.
    Failing,
    /// Several requests in a row have failed, so replies are canned at once while the worker waits to try again.
    Down,
}

/// How an LLM worker is doing. The counts are since it started.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LlmStatus {
    /// The model's name.
    pub model: Name,
    /// Whether the model is answering.
    pub health: LlmHealth,
    /// If the model isn't answering, why that is and what to do.
    pub trouble: Option<String>,
    /// How many requests are waiting.
    pub queue: usize,
    /// What the most pressing of the waiting requests are for, in order.
    pub waiting: Vec<String>,
    /// How long an answer has taken of late. Milliseconds.
    pub latency_ms: f32,
    /// How fast the model has written of late, once it had begun.
    pub tokens_per_second: f32,
    /// Lines and sentences that passed the filter.
    pub accepted: u64,
    /// Lines and sentences that didn't pass the filter.
    pub rejected: u64,
    /// Lines that came from the cache.
    pub cached: u64,
    /// Requests that failed.
    pub failed: u64,
    /// Requests that grew stale, or that there was no room for.
    pub dropped: u64,
}

/// One request to a model, and what came of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct LlmRequest {
    /// What the request was for: `line`, `nudge`, `reply` or `outcome`.
    pub purpose: Name,
    /// Whom the request was for: an NPC's name, or a persona and a tag.
    pub about: Name,
    /// Each message's role and text.
    pub prompt: Vec<(Name, String)>,
    /// All that the model wrote.
    pub answer: String,
    /// Why the answer, or the end of it, wasn't used.
    pub rejected: Option<String>,
    /// Why the request failed.
    pub error: Option<String>,
    /// How long the request took. Milliseconds.
    pub latency_ms: f32,
    /// How many tokens the model wrote.
    pub tokens: u32,
}

impl LlmStatus {
    /// The share of lines and sentences that passed the filter, from 0 to 1, once there has been one.
    pub fn acceptance(&self) -> Option<f32> {
        let all = self.accepted + self.rejected;
        (all > 0).then(|| self.accepted as f32 / all as f32)
    }
}

impl fmt::Display for LlmHealth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl fmt::Display for LlmStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { model, health, queue, latency_ms, tokens_per_second, .. } = self;
        write!(
            f,
            "{model} is {health}: {queue} waiting, {latency_ms:.0} ms an answer, {tokens_per_second:.1} tokens a second"
        )?;
        if let Some(share) = self.acceptance() {
            write!(f, ", {:.0}% of lines accepted", share * 100.0)?;
        }
        Ok(())
    }
}

impl fmt::Display for LlmRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the model's {} for {}", self.purpose, self.about)?;
        match (&self.error, &self.rejected) {
            (Some(error), _) => write!(f, " fails: {error}"),
            (_, Some(reason)) => write!(f, " is rejected, because {reason}: \"{}\"", self.answer),
            _ => write!(f, " is \"{}\"", self.answer),
        }
    }
}
