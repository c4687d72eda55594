//! Converts the types of the `protocol` layer to and from their records. Those of later layers convert in their own `save.rs`.

use super::counters::CountersRecord;
use super::mail::{DialogueRequestRecord, LetterRecord, MailRecord, SystemMessageBodyRecord, SystemMessageRecord};
use super::purposes::{PurposeRecord, RolesRecord};
use crate::base::SystemId;
use crate::protocol::{
    ActivePurpose, DialogueRequest, Identity, Letter, Mail, NpcMessage, Roles, SystemMessage, SystemMessageBody,
};
use greenroom_world::{EntityId, Name};

impl Identity {
    pub fn restore(id: EntityId, name: Name, counters: CountersRecord) -> Self {
        let CountersRecord { frame, sequence, letters } = counters;
        Self { frame, sequence, letters, ..Self::new(id, name) }
    }

    pub fn counters(&self) -> CountersRecord {
        CountersRecord { frame: self.frame, sequence: self.sequence, letters: self.letters }
    }
}

impl ActivePurpose {
    pub(crate) fn record(&self) -> PurposeRecord {
        let Self { id, event, address, roles: Roles { occurrence, owner, patron, target, started_at }, cause } =
            self.clone();
        PurposeRecord {
            id,
            event,
            address,
            roles: RolesRecord { occurrence, owner, patron, target, started_at },
            cause,
        }
    }

    pub(crate) fn restore(record: PurposeRecord) -> Self {
        let PurposeRecord { id, event, address, roles, cause } = record;
        let RolesRecord { occurrence, owner, patron, target, started_at } = roles;
        Self { id, event, address, roles: Roles { occurrence, owner, patron, target, started_at }, cause }
    }
}

impl SystemMessage {
    /// Converts the message to what a save holds of it.
    pub fn record(&self) -> SystemMessageRecord {
        let Self { from, to, cause, body } = self.clone();
        let layer = match to {
            SystemId::Director => None,
            SystemId::Selector(layer) => Some(layer),
        };
        let subject = match body {
            SystemMessageBody::Occurrence(occurrence) => SystemMessageBodyRecord::Occurrence(occurrence),
            SystemMessageBody::Chosen(purpose) => SystemMessageBodyRecord::Chosen(Box::new(purpose.record())),
            SystemMessageBody::Renewed(purpose) => SystemMessageBodyRecord::Renewed(Box::new(purpose.record())),
            SystemMessageBody::Withdrawn(id) => SystemMessageBodyRecord::Withdrawn(id),
            SystemMessageBody::Completed(id, outcome) => SystemMessageBodyRecord::Completed(id, outcome),
            SystemMessageBody::Closed(id) => SystemMessageBodyRecord::Closed(id),
            SystemMessageBody::Metric(player, metric) => SystemMessageBodyRecord::Metric(player, metric),
            SystemMessageBody::ForcePhase(phase) => SystemMessageBodyRecord::ForcePhase(phase),
            SystemMessageBody::ForceIntensity(intensity) => SystemMessageBodyRecord::ForceIntensity(intensity),
        };
        SystemMessageRecord { from, layer, cause, subject }
    }

    /// Rebuilds the message that a save holds.
    pub fn restore(record: SystemMessageRecord) -> Self {
        let SystemMessageRecord { from, layer, cause, subject } = record;
        let body = match subject {
            SystemMessageBodyRecord::Occurrence(occurrence) => SystemMessageBody::Occurrence(occurrence),
            SystemMessageBodyRecord::Chosen(purpose) => {
                SystemMessageBody::Chosen(Box::new(ActivePurpose::restore(*purpose)))
            }
            SystemMessageBodyRecord::Renewed(purpose) => {
                SystemMessageBody::Renewed(Box::new(ActivePurpose::restore(*purpose)))
            }
            SystemMessageBodyRecord::Withdrawn(id) => SystemMessageBody::Withdrawn(id),
            SystemMessageBodyRecord::Completed(id, outcome) => SystemMessageBody::Completed(id, outcome),
            SystemMessageBodyRecord::Closed(id) => SystemMessageBody::Closed(id),
            SystemMessageBodyRecord::Metric(player, metric) => SystemMessageBody::Metric(player, metric),
            SystemMessageBodyRecord::ForcePhase(phase) => SystemMessageBody::ForcePhase(phase),
            SystemMessageBodyRecord::ForceIntensity(intensity) => SystemMessageBody::ForceIntensity(intensity),
        };
        Self { from, to: layer.map_or(SystemId::Director, SystemId::Selector), cause, body }
    }
}

impl Letter {
    /// Converts the letter to what a save holds of it. The planner's answer gives `None`, because it is never on its
    /// way between two frames.
    pub fn record(&self) -> Option<LetterRecord> {
        let Self { from, from_name, to, cause, message } = self.clone();
        let mail = match message {
            NpcMessage::Mail(Mail::Warning { threat, position }) => MailRecord::Warning { threat, position },
            NpcMessage::Mail(Mail::Stimulus(stimulus)) => MailRecord::Stimulus(stimulus),
            NpcMessage::Mail(Mail::Order { action, interruptible }) => MailRecord::Order { action, interruptible },
            NpcMessage::Mail(Mail::CancelOrder) => MailRecord::CancelOrder,
            NpcMessage::Mail(Mail::Finish { ticket, succeeded }) => MailRecord::Finish { ticket, succeeded },
            NpcMessage::Mail(Mail::Note { key, entry }) => MailRecord::Note { key, entry },
            NpcMessage::Assign { serial, tree, target } => MailRecord::Assign { serial, tree, target },
            NpcMessage::Report { serial, succeeded } => MailRecord::Report { serial, succeeded },
            NpcMessage::StartPurpose(purpose) => MailRecord::Serve(Box::new(purpose.record())),
            NpcMessage::RenewPurpose(purpose) => MailRecord::Renew(Box::new(purpose.record())),
            NpcMessage::EndPurpose(purpose) => MailRecord::Dismiss(purpose),
            NpcMessage::Mail(Mail::Nudge(tactic)) => MailRecord::Nudge(tactic),
            NpcMessage::Talk { serial, request } => {
                let prompt = match request {
                    DialogueRequest::Attend(with) => DialogueRequestRecord::Attend(with),
                    DialogueRequest::Face(whom) => DialogueRequestRecord::Face(whom),
                    DialogueRequest::Perform(effect) => DialogueRequestRecord::Perform(effect),
                    DialogueRequest::Release => DialogueRequestRecord::Release,
                };
                MailRecord::Talk { serial, prompt }
            }
            NpcMessage::MakeRoom { is_urgent } => MailRecord::MakeRoom { is_urgent },
            NpcMessage::Sighting(sighting) => MailRecord::Sighting(sighting),
            NpcMessage::Deed(deed) => MailRecord::Deed(deed),
            NpcMessage::Gossip(known) => MailRecord::Gossip(known),
            NpcMessage::Path(_) => return None,
            NpcMessage::Mail(Mail::PathOptions(options)) => MailRecord::PathOptions(options),
            NpcMessage::Mail(Mail::LinkFinished) => MailRecord::LinkFinished,
            NpcMessage::Mail(Mail::LinkRefused) => MailRecord::LinkRefused,
            NpcMessage::Mail(Mail::Aim(threat)) => MailRecord::Aim(threat),
            NpcMessage::Mail(Mail::Forget) => MailRecord::Forget,
            NpcMessage::Mail(Mail::Custom(payload)) => MailRecord::Custom(payload),
        };
        Some(LetterRecord { from, from_name, to, cause, mail })
    }

    /// Rebuilds the letter that a save holds.
    pub fn restore(record: LetterRecord) -> Self {
        let LetterRecord { from, from_name, to, cause, mail } = record;
        let message = match mail {
            MailRecord::Warning { threat, position } => NpcMessage::Mail(Mail::Warning { threat, position }),
            MailRecord::Stimulus(stimulus) => NpcMessage::Mail(Mail::Stimulus(stimulus)),
            MailRecord::Order { action, interruptible } => NpcMessage::Mail(Mail::Order { action, interruptible }),
            MailRecord::CancelOrder => NpcMessage::Mail(Mail::CancelOrder),
            MailRecord::Finish { ticket, succeeded } => NpcMessage::Mail(Mail::Finish { ticket, succeeded }),
            MailRecord::Note { key, entry } => NpcMessage::Mail(Mail::Note { key, entry }),
            MailRecord::Assign { serial, tree, target } => NpcMessage::Assign { serial, tree, target },
            MailRecord::Report { serial, succeeded } => NpcMessage::Report { serial, succeeded },
            MailRecord::Serve(purpose) => NpcMessage::StartPurpose(Box::new(ActivePurpose::restore(*purpose))),
            MailRecord::Renew(purpose) => NpcMessage::RenewPurpose(Box::new(ActivePurpose::restore(*purpose))),
            MailRecord::Dismiss(purpose) => NpcMessage::EndPurpose(purpose),
            MailRecord::Nudge(tactic) => NpcMessage::Mail(Mail::Nudge(tactic)),
            MailRecord::Talk { serial, prompt } => {
                let request = match prompt {
                    DialogueRequestRecord::Attend(with) => DialogueRequest::Attend(with),
                    DialogueRequestRecord::Face(whom) => DialogueRequest::Face(whom),
                    DialogueRequestRecord::Perform(effect) => DialogueRequest::Perform(effect),
                    DialogueRequestRecord::Release => DialogueRequest::Release,
                };
                NpcMessage::Talk { serial, request }
            }
            MailRecord::PathOptions(options) => NpcMessage::Mail(Mail::PathOptions(options)),
            MailRecord::MakeRoom { is_urgent } => NpcMessage::MakeRoom { is_urgent },
            MailRecord::Sighting(sighting) => NpcMessage::Sighting(sighting),
            MailRecord::Deed(deed) => NpcMessage::Deed(deed),
            MailRecord::Gossip(known) => NpcMessage::Gossip(known),
            MailRecord::LinkFinished => NpcMessage::Mail(Mail::LinkFinished),
            MailRecord::LinkRefused => NpcMessage::Mail(Mail::LinkRefused),
            MailRecord::Aim(threat) => NpcMessage::Mail(Mail::Aim(threat)),
            MailRecord::Forget => NpcMessage::Mail(Mail::Forget),
            MailRecord::Custom(payload) => NpcMessage::Mail(Mail::Custom(payload)),
        };
        Self { from, from_name, to, cause, message }
    }
}
