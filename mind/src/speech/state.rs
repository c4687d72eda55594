//! Picks and emits an NPC's barks, one at a time.

use super::persona::NamedPersona;
use crate::base::{NEVER, TraceId};
use crate::protocol::trace::Detail;
use crate::protocol::{Bark, Event, Placeholders, Turn};
use crate::records::SpeechRecord;
use greenroom_world::{Name, Rng};
use std::sync::Arc;

/// What an NPC remembers of its barks, so that it neither talks over itself nor repeats a line.
#[derive(Clone, Debug)]
pub(crate) struct Speech {
    /// The persona of the NPC's archetype. Without one, the NPC says nothing.
    pub persona: Option<Arc<NamedPersona>>,
    speaking_until: f64,
    last_line: Option<Name>,
    rng: Rng,
}

impl Speech {
    pub fn new(rng: Rng) -> Self {
        Self { persona: None, speaking_until: NEVER, last_line: None, rng }
    }

    pub fn record(&self) -> SpeechRecord {
        let Self { persona: _, speaking_until, last_line, rng } = self.clone();
        SpeechRecord { speaking_until, last_line, rng }
    }

    pub fn restore(record: SpeechRecord) -> Self {
        let SpeechRecord { speaking_until, last_line, rng } = record;
        Self { persona: None, speaking_until, last_line, rng }
    }

    /// Barks one of the persona's lines for `tag`, and returns how many seconds it takes. Returns `None` while the NPC
    /// is still speaking, or if it has no line for the tag.
    pub fn say(&mut self, turn: &mut Turn, tag: &str, cause: Option<TraceId>) -> Option<f32> {
        self.say_about(turn, tag, None, cause)
    }

    /// Like [`say`](Self::say). With the names of a deed to say it `about`, only the lines that they fit are drawn from.
    pub fn say_about(
        &mut self,
        turn: &mut Turn,
        tag: &str,
        about: Option<Placeholders>,
        cause: Option<TraceId>,
    ) -> Option<f32> {
        const SECONDS_PER_CHARACTER: f32 = 0.05;
        let speaker = self.persona.as_deref()?;
        if !turn.is_past(self.speaking_until) {
            return None;
        }
        let (tag, lines) = speaker.persona.barks.get_key_value(tag)?;
        let no_names = Placeholders::default();
        let mut lines = lines.iter().filter(|line| about.as_ref().unwrap_or(&no_names).fit(line));
        let fresh = lines.clone().filter(|&line| Some(line) != self.last_line.as_ref());
        let line = self.rng.weighted(fresh.map(|line| (line, 1.0))).or_else(|| lines.next())?;
        let text = about.as_ref().map_or_else(|| line.clone(), |names| names.fill(line).into());
        let duration = 0.5 + SECONDS_PER_CHARACTER * text.chars().count() as f32;
        self.speaking_until = turn.now() + f64::from(duration);
        self.last_line = Some(line.clone());

        let id = turn.trace(cause, None, |names| Detail::Bark {
            npc: names.me(),
            tag: tag.clone(),
            text: text.clone(),
            generated: false,
        });
        let persona = speaker.name.clone();
        let tag = tag.clone();
        let about = about.map(Box::new);
        turn.emit(Event::Bark(Bark { id, npc: turn.me.id, persona, tag, text, duration, generated: false, about }));
        Some(duration)
    }
}
