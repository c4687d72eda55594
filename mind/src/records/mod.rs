//! What a save holds of minds, selectors and the director, as plain structs.
//!
//! These structs are the stored format, so their names and meanings never change within one version of it. The
//! runtime's own structs convert to and from them, and are free to change. A new field needs a serde default.
//!
//! A record holds meaning only: no polygon numbers, indexes or caches. Times are the stage's simulated seconds, with
//! minus infinity for "never".

mod convert;
mod counters;
mod director;
mod mail;
mod mind;
mod perception;
mod purposes;
mod tasks;
mod translation;

pub use counters::CountersRecord;
pub use director::DirectorRecord;
pub use mail::{DialogueRequestRecord, LetterRecord, MailRecord, SystemMessageBodyRecord, SystemMessageRecord};
pub use mind::{
    AimRecord, AlarmRecord, BarredRecord, DangerRecord, FaultsRecord, LinkManner, LinkTraversalRecord,
    LocomotionRecord, MindRecord, MoveRecord, PoseRecord, ReflexesRecord, SpeechRecord, StandingPlaceRecord,
    TacticsRecord,
};
pub use perception::{
    EnemyRecord, InterestRecord, MemoryRecord, PerceptionRecord, StartleRecord, StartleThreatRecord, SuspicionRecord,
};
pub use purposes::{
    ParentRecord, ProposalRecord, PurposeCooldownRecord, PurposeRecord, RolesRecord, RoundRecord, RunningPurposeRecord,
    SelectorRecord, TimerRecord,
};
pub use tasks::{
    ActivityRecord, AssignmentRecord, AttentionRecord, BrainRecord, ChoiceRecord, ClaimRecord, ClaimSetRecord,
    ControlRecord, CooldownRecord, EngagementRecord, HolderRecord, ProgressRecord, ScopeRecord, SlotRecord, TaskRecord,
    TicketRecord, TreeRecord, UtilityRecord, WorkRecord,
};
pub(crate) use translation::ANY_FINGERPRINT;
pub use translation::Translation;
