//! Letters to and from their records.

use super::{Letter, Mail};
use crate::records::{LetterRecord, MailRecord, PromptRecord};
use crate::{Duty, Prompt, purpose::Brief};

#[doc(hidden)]
impl Letter {
    /// `None` for the planner's answer, which is never on its way between two frames.
    pub fn record(&self) -> Option<LetterRecord> {
        let Self { from, from_name, to, cause, mail } = self.clone();
        let mail = match mail {
            Mail::Warning { threat, position } => MailRecord::Warning { threat, position },
            Mail::Stimulus(stimulus) => MailRecord::Stimulus(stimulus),
            Mail::Order { action, interruptible } => MailRecord::Order { action, interruptible },
            Mail::CancelOrder => MailRecord::CancelOrder,
            Mail::Finish { ticket, succeeded } => MailRecord::Finish { ticket, succeeded },
            Mail::Note { key, entry } => MailRecord::Note { key, entry },
            Mail::Assign { serial, tree, target } => MailRecord::Assign { serial, tree, target },
            Mail::Report { serial, succeeded } => MailRecord::Report { serial, succeeded },
            Mail::Serve(duty) => MailRecord::Serve(Box::new(duty.0.record())),
            Mail::Renew(duty) => MailRecord::Renew(Box::new(duty.0.record())),
            Mail::Dismiss(purpose) => MailRecord::Dismiss(purpose),
            Mail::Nudge(tactic) => MailRecord::Nudge(tactic),
            Mail::Talk { serial, prompt } => {
                let prompt = match prompt {
                    Prompt::Attend(with) => PromptRecord::Attend(with),
                    Prompt::Perform(effect) => PromptRecord::Perform(effect),
                    Prompt::Release => PromptRecord::Release,
                };
                MailRecord::Talk { serial, prompt }
            }
            Mail::Path(_) => return None,
            Mail::PathOptions(options) => MailRecord::PathOptions(options),
            Mail::LinkFinished => MailRecord::LinkFinished,
            Mail::Forget => MailRecord::Forget,
            Mail::Custom(payload) => MailRecord::Custom(payload),
        };
        Some(LetterRecord { from, from_name, to, cause, mail })
    }

    pub fn restore(record: LetterRecord) -> Self {
        let LetterRecord { from, from_name, to, cause, mail } = record;
        let mail = match mail {
            MailRecord::Warning { threat, position } => Mail::Warning { threat, position },
            MailRecord::Stimulus(stimulus) => Mail::Stimulus(stimulus),
            MailRecord::Order { action, interruptible } => Mail::Order { action, interruptible },
            MailRecord::CancelOrder => Mail::CancelOrder,
            MailRecord::Finish { ticket, succeeded } => Mail::Finish { ticket, succeeded },
            MailRecord::Note { key, entry } => Mail::Note { key, entry },
            MailRecord::Assign { serial, tree, target } => Mail::Assign { serial, tree, target },
            MailRecord::Report { serial, succeeded } => Mail::Report { serial, succeeded },
            MailRecord::Serve(purpose) => Mail::Serve(Duty(Box::new(Brief::restore(*purpose)))),
            MailRecord::Renew(purpose) => Mail::Renew(Duty(Box::new(Brief::restore(*purpose)))),
            MailRecord::Dismiss(purpose) => Mail::Dismiss(purpose),
            MailRecord::Nudge(tactic) => Mail::Nudge(tactic),
            MailRecord::Talk { serial, prompt } => {
                let prompt = match prompt {
                    PromptRecord::Attend(with) => Prompt::Attend(with),
                    PromptRecord::Perform(effect) => Prompt::Perform(effect),
                    PromptRecord::Release => Prompt::Release,
                };
                Mail::Talk { serial, prompt }
            }
            MailRecord::PathOptions(options) => Mail::PathOptions(options),
            MailRecord::LinkFinished => Mail::LinkFinished,
            MailRecord::Forget => Mail::Forget,
            MailRecord::Custom(payload) => Mail::Custom(payload),
        };
        Self { from, from_name, to, cause, mail }
    }
}
