//! `greenroom llm doctor`, which finds out whether a model can be reached and is fast enough.

use super::model::Model;
use crate::messages::note;
use anyhow::{Result, bail};
use greenroom_llm::Verdict;
use greenroom_world::internal::text::printable;
use std::io::Write;

pub fn doctor(model: &Model, out: &mut impl Write) -> Result<()> {
    let worker = model.worker()?;
    note(format!("asking `{}` for two lines. Loading it may take a minute", model.name()))?;
    let diagnosis = worker.diagnose();
    let figures = [
        ("first line", diagnosis.first_seconds, "s, with loading"),
        ("next line", diagnosis.line_seconds, "s"),
        ("speed", diagnosis.tokens_per_second, "tokens a second"),
    ];
    for (label, figure, unit) in figures {
        if let Some(figure) = figure {
            writeln!(out, "  {label:12}{figure:.1} {unit}")?;
        }
    }
    for (text, rejected) in &diagnosis.samples {
        let verdict = rejected.as_ref().map_or(String::new(), |reason| format!(" (rejected, because {reason})"));
        writeln!(out, "  {:12}\"{}\"{verdict}", "sample", printable(text))?;
    }
    let heading = match diagnosis.verdict {
        Verdict::Healthy => return Ok(writeln!(out, "healthy: {}", diagnosis.advice)?),
        Verdict::NoServer => "no server",
        Verdict::NoModel => "missing model",
        Verdict::TooSlow => "too slow",
        _ => "trouble",
    };
    bail!("{heading}: {}", diagnosis.advice)
}
