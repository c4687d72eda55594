//! Judges a run by what its scenario says must and must not happen.

mod expectation;
mod explanation;

pub(crate) use expectation::{Expectation, Expected};

use greenroom_agents::Stage;
use greenroom_agents::trace::Record;
use greenroom_world::internal::text::printable;
use greenroom_world::{BodyKind, Name};
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

/// A scenario's `must` and `must_not` lists, and how each entry stands. A clone is cheap, so that it can be rewound with the stage.
#[derive(Clone, Debug, Default)]
pub struct Expectations {
    all: Arc<[Expectation]>,
    progress: Arc<Vec<Progress>>,
    /// How many frames have been judged.
    frame: u64,
    /// The last frame for an entry that gives none.
    last_frame: u64,
}

#[derive(Clone, Debug, Default)]
struct Progress {
    /// Those for whom it has happened.
    happened: BTreeSet<Name>,
    verdict: Verdict,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Verdict {
    #[default]
    Open,
    Met,
    /// It has the lines that tell why.
    Broken(Vec<String>),
}

impl Expectations {
    pub(crate) fn new(all: Vec<Expectation>, last_frame: u64) -> Self {
        Self { progress: vec![Progress::default(); all.len()].into(), all: all.into(), frame: 0, last_frame }
    }

    /// How many entries there are.
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Whether the scenario expects nothing.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// How many entries are broken.
    pub fn broken(&self) -> usize {
        self.progress.iter().filter(|progress| matches!(progress.verdict, Verdict::Broken(_))).count()
    }

    /// Has the entries that give no time count for this many frames, if that is more than the scenario's own.
    pub fn extend_to(&mut self, frames: u64) {
        self.last_frame = self.last_frame.max(frames);
    }

    /// Judges the frame that has just ended, by its `records`. A chain of causes is given as far as the stage's trace keeps it.
    pub fn after_frame(&mut self, stage: &Stage, records: &[Record]) {
        self.frame += 1;
        for (index, expectation) in self.all.iter().enumerate() {
            let before = &self.progress[index];
            if before.verdict != Verdict::Open || self.frame < expectation.first_frame {
                continue;
            }
            let news = news(expectation, &before.happened, stage, records);
            let is_last = self.frame >= expectation.last_frame.unwrap_or(self.last_frame);
            if news.is_empty() && !is_last {
                continue;
            }
            let Progress { happened, verdict } = &mut Arc::make_mut(&mut self.progress)[index];
            happened.extend(news.iter().map(|(npc, _)| npc.clone()));
            *verdict = match (happened.len() >= expectation.needed, expectation.is_required) {
                (false, _) if !is_last => Verdict::Open,
                (true, true) | (false, false) => Verdict::Met,
                (false, true) => Verdict::Broken(explanation::why_not(stage, expectation, happened)),
                (true, false) => Verdict::Broken(news.first().map(|(_, sign)| sign.explain(stage)).unwrap_or_default()),
            };
        }
    }
}

/// What shows that something has happened.
enum Sign<'a> {
    Record(&'a Record),
    /// A condition holds, as these words say.
    Condition(String),
}

impl Sign<'_> {
    fn explain(&self, stage: &Stage) -> Vec<String> {
        match self {
            Self::Record(record) => explanation::why(stage, record),
            Self::Condition(words) => vec![format!("{:7.2}s  {words}", stage.snapshot().time())],
        }
    }
}

/// Returns those for whom it has happened in this frame, and hadn't `happened` before.
fn news<'a>(
    expectation: &Expectation,
    happened: &BTreeSet<Name>,
    stage: &Stage,
    records: &'a [Record],
) -> Vec<(Name, Sign<'a>)> {
    if let Expected::Holds(condition) = &expectation.expected {
        let waiting = expectation.npcs.iter().flatten().filter(|npc| !happened.contains(*npc));
        let tested = waiting.map(|npc| (npc, explanation::test(stage, npc, condition)));
        let holding = tested.filter(|(_, (holds, _))| *holds);
        return holding
            .map(|(npc, (_, words))| (npc.clone(), Sign::Condition(format!("for {npc}, {words}"))))
            .collect();
    }
    let shown = records.iter().filter_map(|record| Some((expectation.subject_of(record)?, record)));
    let is_player = |name: &str| {
        stage.find(name).ok().and_then(|id| stage.snapshot().body(id).map(|body| body.kind)) == Some(BodyKind::Player)
    };
    let shown = shown.filter(|(subject, _)| !matches!(expectation.expected, Expected::Says(_)) || !is_player(subject));
    shown.filter(|(npc, _)| !happened.contains(*npc)).map(|(npc, record)| (npc.into(), Sign::Record(record))).collect()
}

/// A line for each entry, and the reasons under each that is broken. It is safe to print in a terminal.
impl fmt::Display for Expectations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (expectation, progress) in self.all.iter().zip(self.progress.iter()) {
            let (word, reasons) = match &progress.verdict {
                Verdict::Open => ("open", &["The run has ended before its time was up.".to_owned()][..]),
                Verdict::Met => ("met", &[][..]),
                Verdict::Broken(reasons) => ("BROKEN", &reasons[..]),
            };
            writeln!(f, "{word:8}{}", printable(&expectation.to_string()))?;
            for reason in reasons {
                writeln!(f, "{:10}{}", "", printable(reason))?;
            }
        }
        Ok(())
    }
}
