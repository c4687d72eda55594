//! How a utility choice came out.

use greenroom_world::Name;
use serde::{Deserialize, Serialize};
use std::fmt;

/// One action or purpose for one target, and how it fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The action set that the candidate came from, or a purpose's parent.
    pub set: Name,
    /// The candidate's name in that set, or under that parent.
    pub action: Name,
    /// The target that it was scored for: an entity's name, or a position.
    pub target: Option<Name>,
    /// The factor that the candidate's score is multiplied by.
    pub priority: f32,
    /// How far the candidate got.
    pub verdict: Verdict,
    /// The candidate's score, or if it was pruned the most that it could have got.
    pub score: Option<f32>,
    /// Whether it was running, so that rivals had to beat it by the node's commitment.
    pub running: bool,
    /// Its considerations, as far as they were read.
    pub factors: Vec<Factor>,
}

/// One consideration's part in a score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Factor {
    /// What was read.
    pub input: Name,
    /// The value that was read, or `None` if the input had none.
    pub reading: Option<f32>,
    /// The reading, put through the range and the curve.
    pub value: f32,
}

impl Factor {
    pub(crate) fn new(input: &Name, reading: f32, value: f32) -> Self {
        Self { input: input.clone(), reading: reading.is_finite().then_some(reading), value }
    }
}

/// How far a [`Candidate`] got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The candidate was scored in full.
    Scored,
    /// The candidate was dropped once it could no longer win.
    Pruned,
    /// The candidate's `if`, its range of detail levels or the action itself ruled it out.
    Unfit,
    /// The candidate is cooling down, or has just failed for this target.
    Cooling,
    /// The candidate's smart object has no free slot.
    Full,
    /// The running action yields only to a higher priority.
    Outranked,
}

/// Writes a candidate as in `sleep (bed-2) 0.84 [tiredness 0.90 -> 0.81]`.
impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.action)?;
        if let Some(target) = &self.target {
            write!(f, " ({target})")?;
        }
        match (self.verdict, self.score) {
            (Verdict::Scored, Some(score)) => write!(f, " {score:.2}")?,
            (Verdict::Pruned, Some(score)) => write!(f, " pruned at {score:.2}")?,
            (verdict, _) => write!(f, " {}", format!("{verdict:?}").to_lowercase())?,
        }
        let factor = |Factor { input, reading, value }: &Factor| {
            format!("{input} {} -> {value:.2}", reading.map_or("none".to_owned(), |reading| format!("{reading:.2}")))
        };
        let factors: Vec<String> = self.factors.iter().map(factor).collect();
        if factors.is_empty() { Ok(()) } else { write!(f, " [{}]", factors.join(", ")) }
    }
}
