//! Memos to and from their records.

use super::{Memo, Office, Subject};
use crate::purpose::Brief;
use crate::records::{MemoRecord, SubjectRecord};

impl Memo {
    /// What a save holds of it.
    pub fn record(&self) -> MemoRecord {
        let Self { from, to, cause, subject } = self.clone();
        let layer = match to {
            Office::Director => None,
            Office::Selector(layer) => Some(layer),
        };
        let subject = match subject {
            Subject::Occurrence(occurrence) => SubjectRecord::Occurrence(occurrence),
            Subject::Chosen(brief) => SubjectRecord::Chosen(Box::new(brief.record())),
            Subject::Renewed(brief) => SubjectRecord::Renewed(Box::new(brief.record())),
            Subject::Withdrawn(id) => SubjectRecord::Withdrawn(id),
            Subject::Completed(id, outcome) => SubjectRecord::Completed(id, outcome),
            Subject::Closed(id) => SubjectRecord::Closed(id),
            Subject::Metric(player, metric) => SubjectRecord::Metric(player, metric),
            Subject::ForcePhase(phase) => SubjectRecord::ForcePhase(phase),
            Subject::ForceIntensity(intensity) => SubjectRecord::ForceIntensity(intensity),
        };
        MemoRecord { from, layer, cause, subject }
    }

    /// The memo that a save holds.
    pub fn restore(record: MemoRecord) -> Self {
        let MemoRecord { from, layer, cause, subject } = record;
        let subject = match subject {
            SubjectRecord::Occurrence(occurrence) => Subject::Occurrence(occurrence),
            SubjectRecord::Chosen(purpose) => Subject::Chosen(Box::new(Brief::restore(*purpose))),
            SubjectRecord::Renewed(purpose) => Subject::Renewed(Box::new(Brief::restore(*purpose))),
            SubjectRecord::Withdrawn(id) => Subject::Withdrawn(id),
            SubjectRecord::Completed(id, outcome) => Subject::Completed(id, outcome),
            SubjectRecord::Closed(id) => Subject::Closed(id),
            SubjectRecord::Metric(player, metric) => Subject::Metric(player, metric),
            SubjectRecord::ForcePhase(phase) => Subject::ForcePhase(phase),
            SubjectRecord::ForceIntensity(intensity) => Subject::ForceIntensity(intensity),
        };
        Self { from, to: layer.map_or(Office::Director, Office::Selector), cause, subject }
    }
}
