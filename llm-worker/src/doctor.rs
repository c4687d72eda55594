//! Finding out why a model isn't heard.

use crate::writer::Attempt;
use crate::{Failure, FailureKind, LlmWorker, offline::block_on};
use greenroom_agents::LinesWanted;
use greenroom_mind::{FreeTalk, Persona};
use std::sync::Arc;

const FASTER: &str = "Use a smaller model, or run it on a GPU. With cores to spare, give it more threads. Or write the lines ahead of \
    time, with `greenroom llm barks`";

/// What is the matter with a model, if anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It answers in time.
    Healthy,
    /// Nothing answers at the address.
    NoServer,
    /// The server doesn't have the model.
    NoModel,
    /// A line takes longer than a player waits for a reply by default.
    TooSlow,
    /// Something else, such as a wrong key or another kind of server.
    Trouble,
}

/// What came of trying a model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// In a word.
    pub verdict: Verdict,
    /// In a sentence or two, with what to do.
    pub advice: String,
    /// How long the first line took, which includes loading the model. Seconds.
    pub first_seconds: Option<f32>,
    /// How long the next took, for another persona. Seconds.
    pub line_seconds: Option<f32>,
    /// How fast it wrote, once it had begun.
    pub tokens_per_second: Option<f32>,
    /// What it wrote, each with the filter's reason if it was rejected.
    pub samples: Vec<(String, Option<String>)>,
}

impl LlmWorker {
    /// Asks for two lines, and says what that showed. It blocks, and waits for a server that is loading its model.
    pub fn diagnose(&self) -> Diagnosis {
        let ask = async {
            let first = self
                .writer
                .patient_line(
                    &sample("a tired baker", "A customer comes in.", ["Good morning!", "What will it be?"]),
                    &[],
                )
                .await;
            let wanted = sample("a gruff guard", "A stranger walks up to the gate.", ["Halt!", "State your business."]);
            let second =
                if first.failure.is_none() { Some(self.writer.patient_line(&wanted, &[]).await) } else { None };
            [first].into_iter().chain(second).collect::<Vec<_>>()
        };
        block_on(ask).map_or_else(
            |failure| Diagnosis::new(&[], Some(&failure)),
            |all| Diagnosis::new(&all, all.iter().find_map(|it| it.failure.as_ref())),
        )
    }
}

impl Diagnosis {
    fn new(attempts: &[Attempt], failure: Option<&Failure>) -> Self {
        let answered: Vec<&Attempt> = attempts.iter().filter(|it| it.failure.is_none()).collect();
        let seconds = |at: usize| answered.get(at).map(|it| it.record.latency_ms / 1e3);
        let (line, deadline) = (seconds(1).unwrap_or_default(), FreeTalk::default().deadline);
        let (verdict, advice) = match failure.map(|it| (it.kind, it.to_string())) {
            Some((FailureKind::NoServer, message)) => (Verdict::NoServer, message),
            Some((FailureKind::NoModel, message)) => (Verdict::NoModel, message),
            Some((FailureKind::TimedOut, message)) => (Verdict::TooSlow, format!("{message}. {FASTER}")),
            Some((_, message)) => (Verdict::Trouble, message),
            None if answered.iter().all(|it| it.record.answer.trim().is_empty()) => (
                Verdict::Trouble,
                "the model never came to an answer. If it is one that reasons, use an `instruct` one".to_owned(),
            ),
            None if line > deadline => (
                Verdict::TooSlow,
                format!(
                    "a line takes {line:.1} s, and a player waits {deadline} s for a reply, so most would be canned. {FASTER}"
                ),
            ),
            None => (Verdict::Healthy, format!("a line takes {line:.1} s, which is in time for barks and for replies")),
        };
        let samples = answered.iter().map(|it| (it.record.answer.clone(), it.record.rejected.clone())).collect();
        let tokens_per_second = answered.iter().rev().find_map(|it| it.speed);
        Self { verdict, advice, first_seconds: seconds(0), line_seconds: seconds(1), tokens_per_second, samples }
    }
}

fn sample(description: &str, situation: &str, lines: [&str; 2]) -> LinesWanted {
    let mut profile = Persona::default();
    profile.description = description.to_owned();
    profile.situations.insert("greeting".into(), situation.to_owned());
    profile.barks.insert("greeting".into(), lines.map(Into::into).into());
    LinesWanted::new("sample".into(), "greeting".into(), None, Arc::new(profile))
}
