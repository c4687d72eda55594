//! How a utility choice came out.

use greenroom_world::Name;
use serde::{Deserialize, Serialize};
use std::fmt;

/// One action or purpose for one target, and how it fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The action set that it came from, or a purpose's parent.
    pub set: Name,
    /// Its name there.
    pub action: Name,
    /// An entity's name, or a position.
    pub target: Option<Name>,
    /// What its score is multiplied by.
    pub priority: f32,
    /// How far it got.
    pub verdict: Verdict,
    /// Its score. When pruned, the most that it could have got.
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
    /// What it came to. `None` when it had no value.
    pub reading: Option<f32>,
    /// That, put through the range and the curve.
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
    /// Its score is known.
    Scored,
    /// It was dropped once it could no longer win.
    Pruned,
    /// Its `if`, its range of detail levels or the action itself ruled it out.
    Unfit,
    /// It is cooling down, or has just failed for this target.
    Cooling,
    /// Its smart object has no free slot.
    Full,
    /// The running action yields only to a higher priority.
    Outranked,
}

/// As in `sleep (bed-2) 0.84 [tiredness 0.90 -> 0.81]`.
impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.action)?;
        self.target.iter().try_for_each(|target| write!(f, " ({target})"))?;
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
