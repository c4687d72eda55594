//! The console's command for the LLM worker.

use super::format::row;
use crate::api::Result;
use crate::stage::Stage;

pub(super) fn status(stage: &Stage, _: &str) -> Result<Vec<String>> {
    let Some(status) = stage.llm_status() else { return Ok(vec!["no LLM worker has reported".to_owned()]) };
    let share = status.acceptance().map_or(String::new(), |share| format!(" ({:.0}%)", share * 100.0));
    let mut lines = vec![
        format!("{} is {}", status.model, status.health),
        row("queue", format!("{} waiting, {} dropped", status.queue, status.dropped)),
        row("latency", format!("{:.0} ms", status.latency_ms)),
        row("speed", format!("{:.1} tokens a second", status.tokens_per_second)),
        row(
            "lines",
            format!(
                "{} accepted{share}, {} rejected, {} from the cache",
                status.accepted, status.rejected, status.cached
            ),
        ),
        row("failures", status.failed),
    ];
    lines.extend(status.trouble.map(|trouble| row("trouble", trouble)));
    Ok(lines)
}
