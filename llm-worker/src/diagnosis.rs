//! Trying a model out, to tell a game's programmer why NPCs aren't saying its lines.

use crate::backend::{Failure, FailureKind};
use crate::generator::Attempt;
use crate::offline::block_on;
use crate::worker::LlmWorker;
use greenroom_agents::LinesWanted;
use greenroom_mind::{FreeTalk, Persona};
use std::sync::Arc;

const SPEED_ADVICE: &str = "Use a smaller model, or run it on a GPU. With cores to spare, give it more threads. \
    Or write the lines ahead of time, with `greenroom llm barks`";

/// What is the matter with a model, if anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The model answers in time.
    Healthy,
    /// Nothing answers at the address.
    NoServer,
    /// The server doesn't have the model.
    NoModel,
    /// A line takes longer than a player waits for a reply by default.
    TooSlow,
    /// Something else is wrong, such as a wrong key or another kind of server.
    Trouble,
}

/// What came of trying a model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The finding in a word.
    pub verdict: Verdict,
    /// The finding in a sentence or two, with what to do.
    pub advice: String,
    /// How long the first line took, which includes loading the model. Seconds.
    pub first_seconds: Option<f32>,
    /// How long the second line took, for another persona. Seconds.
    pub line_seconds: Option<f32>,
    /// How fast the model wrote, once it had begun.
    pub tokens_per_second: Option<f32>,
    /// The lines that the model wrote, each with the filter's reason if it was rejected.
    pub samples: Vec<(String, Option<String>)>,
}

impl LlmWorker {
    /// Asks for two lines, and says what that showed. This blocks, and waits for a server that is loading its model.
    pub fn diagnose(&self) -> Diagnosis {
        let baker = sample_request("a tired baker", "A customer comes in.", ["Good morning!", "What will it be?"]);
        let guard =
            sample_request("a gruff guard", "A stranger walks up to the gate.", ["Halt!", "State your business."]);
        let ask = async {
            let mut attempts = vec![self.generator.line_retrying_while_busy(&baker, &[]).await];
            if attempts[0].failure.is_none() {
                attempts.push(self.generator.line_retrying_while_busy(&guard, &[]).await);
            }
            attempts
        };
        match block_on(ask) {
            Ok(attempts) => Diagnosis::new(&attempts, attempts.iter().find_map(|attempt| attempt.failure.as_ref())),
            Err(failure) => Diagnosis::new(&[], Some(&failure)),
        }
    }
}

impl Diagnosis {
    fn new(attempts: &[Attempt], failure: Option<&Failure>) -> Self {
        let answered: Vec<&Attempt> = attempts.iter().filter(|attempt| attempt.failure.is_none()).collect();
        let seconds = |index: usize| answered.get(index).map(|attempt| attempt.record.latency_ms / 1e3);
        let line_seconds = seconds(1);
        let (verdict, advice) = match failure {
            Some(failure) => explain_failure(failure),
            None => explain_answers(&answered, line_seconds.unwrap_or_default()),
        };
        let records = answered.iter().map(|attempt| &attempt.record);
        Self {
            verdict,
            advice,
            first_seconds: seconds(0),
            line_seconds,
            tokens_per_second: answered.iter().rev().find_map(|attempt| attempt.tokens_per_second),
            samples: records.map(|record| (record.answer.clone(), record.rejected.clone())).collect(),
        }
    }
}

/// Returns the verdict and the advice for a request that failed.
fn explain_failure(failure: &Failure) -> (Verdict, String) {
    match failure.kind {
        FailureKind::NoServer => (Verdict::NoServer, failure.to_string()),
        FailureKind::NoModel => (Verdict::NoModel, failure.to_string()),
        FailureKind::TimedOut => (Verdict::TooSlow, format!("{failure}. {SPEED_ADVICE}")),
        _ => (Verdict::Trouble, failure.to_string()),
    }
}

/// Returns the verdict and the advice for a model that answered, and took `seconds` for a line once it was loaded.
fn explain_answers(answered: &[&Attempt], seconds: f32) -> (Verdict, String) {
    let deadline = FreeTalk::default().deadline;
    if answered.iter().all(|attempt| attempt.record.answer.trim().is_empty()) {
        let advice = "the model never came to an answer. If it is one that reasons, use an `instruct` one";
        (Verdict::Trouble, advice.to_owned())
    } else if seconds > deadline {
        let advice = format!(
            "a line takes {seconds:.1} s, and a player waits {deadline} s for a reply, so most would be canned. \
             {SPEED_ADVICE}"
        );
        (Verdict::TooSlow, advice)
    } else {
        (Verdict::Healthy, format!("a line takes {seconds:.1} s, which is in time for barks and for replies"))
    }
}

/// Makes a request for a greeting, from a persona that has `lines` as its canned ones.
fn sample_request(description: &str, situation: &str, lines: [&str; 2]) -> LinesWanted {
    let mut profile = Persona::default();
    profile.description = description.to_owned();
    profile.situations.insert("greeting".into(), situation.to_owned());
    profile.barks.insert("greeting".into(), lines.map(Into::into).into());
    LinesWanted::new("sample".into(), "greeting".into(), None, Arc::new(profile))
}
