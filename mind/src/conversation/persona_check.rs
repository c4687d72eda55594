//! Checks a persona, with the conditions and effects of its outcomes in free talk.

use super::context::DialogueCondition;
use super::effect::DialogueEffect;
use crate::base::look_up;
use crate::definitions::SourceCursor;
use crate::speech::{Persona, TalkOutcome, check_lines};

impl Persona {
    pub(crate) fn check(&self, cursor: &SourceCursor) {
        check_lines(&self.barks, &cursor.key("barks"));
        for tag in self.situations.keys() {
            cursor.key("situations").key(tag).or_report(look_up(&self.barks, "bark tag", tag));
        }
        cursor.key("talk").check_range("deadline", self.talk.deadline, 0.1, 600.0);
        for (name, outcome) in &self.talk.outcomes {
            outcome.check(name, &cursor.key("talk").key("outcomes").key(name));
        }
    }
}

impl TalkOutcome {
    fn check(&self, name: &str, cursor: &SourceCursor) {
        if name == Persona::NONE {
            cursor.report("`none` is what a model picks when no outcome fits");
        }
        for (at, text) in self.conditions.iter().enumerate() {
            cursor.key("if").index(at).relay(DialogueCondition::parse(text, cursor.content));
        }
        for (at, text) in self.effects.iter().enumerate() {
            let cursor = cursor.key("do").index(at);
            if cursor.relay(DialogueEffect::parse(text, cursor.content)).is_some_and(|effect| !effect.is_instant()) {
                cursor.report("an outcome can only set facts and raise occurrences");
            }
        }
    }
}
