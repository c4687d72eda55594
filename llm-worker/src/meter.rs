//! The worker's figures, and its log.

use crate::writer::Attempt;
use greenroom_mind::trace::{LlmHealth, LlmStatus};
use greenroom_world::text::printable;

/// The weight of the latest request in a running mean.
const RECENCY: f32 = 0.2;

/// Adds a request that has ended. A failure is logged only when it differs from the last.
pub(crate) fn observe(status: &mut LlmStatus, attempt: &Attempt, health: LlmHealth) {
    let Attempt { record, accepted, speed, .. } = attempt;
    tracing::debug!(target: "greenroom::llm", "{}", printable(&record.to_string()));
    match (&status.trouble, &record.error) {
        (before, Some(error)) if before.as_ref() != Some(error) => {
            tracing::warn!(target: "greenroom::llm", "NPCs keep to their canned lines: {error}")
        }
        (Some(_), None) => tracing::info!(target: "greenroom::llm", "the model is answering again"),
        _ => {}
    }
    (status.health, status.trouble) = (health, record.error.clone());
    if record.error.is_some() {
        status.failed += 1;
    } else {
        blend(&mut status.latency_ms, record.latency_ms);
    }
    speed.inspect(|&speed| blend(&mut status.tokens_per_second, speed));
    if matches!(&*record.purpose, "line" | "reply") {
        status.accepted += accepted.len() as u64;
        status.rejected += u64::from(record.rejected.is_some());
    }
}

fn blend(mean: &mut f32, latest: f32) {
    *mean = if *mean == 0.0 { latest } else { *mean + RECENCY * (latest - *mean) };
}
