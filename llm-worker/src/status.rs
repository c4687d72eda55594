//! Keeping the worker's status and its log up to date as requests end.

use crate::generator::Attempt;
use greenroom_mind::trace::{LlmHealth, LlmStatus};
use greenroom_world::internal::text::printable;

/// The weight of the latest request in a running mean.
const LATEST_WEIGHT: f32 = 0.2;

/// Adds a request that has ended to `status`. A failure is logged only when it differs from the last one.
pub(crate) fn record_attempt(status: &mut LlmStatus, attempt: &Attempt, health: LlmHealth) {
    let Attempt { record, accepted, tokens_per_second, .. } = attempt;
    tracing::debug!(target: "greenroom::llm", "{}", printable(&record.to_string()));
    match (&status.trouble, &record.error) {
        (before, Some(error)) if before.as_ref() != Some(error) => {
            tracing::warn!(target: "greenroom::llm", "NPCs keep to their canned lines: {error}")
        }
        (Some(_), None) => tracing::info!(target: "greenroom::llm", "the model is answering again"),
        _ => {}
    }
    status.health = health;
    status.trouble = record.error.clone();
    if record.error.is_some() {
        status.failed += 1;
    } else {
        update_mean(&mut status.latency_ms, record.latency_ms);
    }
    if let Some(speed) = *tokens_per_second {
        update_mean(&mut status.tokens_per_second, speed);
    }
    // Only words count as accepted or rejected, and choices don't.
    if matches!(&*record.purpose, "line" | "reply") {
        status.accepted += accepted.len() as u64;
        status.rejected += u64::from(record.rejected.is_some());
    }
}

/// A mean of zero has had no value yet, and takes the first one whole.
fn update_mean(mean: &mut f32, latest: f32) {
    *mean = if *mean == 0.0 { latest } else { *mean + LATEST_WEIGHT * (latest - *mean) };
}
