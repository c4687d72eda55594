use crate::Event;
use crate::records::SpeechRecord;
use crate::trace::{Detail, TraceId};
use crate::turn::{NEVER, Turn};
use greenroom_world::{EntityId, Name, Rng};
use serde::{Deserialize, Serialize};

/// A short line that an NPC calls out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bark {
    /// Its record in the trace.
    pub id: TraceId,
    /// Who speaks.
    pub npc: EntityId,
    /// In which persona.
    pub persona: Name,
    /// On what occasion, such as `startled`.
    pub tag: Name,
    /// The words.
    pub text: Name,
    /// How long the NPC speaks. Seconds. It comes from the canned line, even when that was replaced.
    pub duration: f32,
    /// Whether a language model wrote the words.
    pub generated: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Voice {
    speaking_until: f64,
    last_line: Option<Name>,
    rng: Rng,
}

impl Voice {
    pub fn new(rng: Rng) -> Self {
        Self { speaking_until: NEVER, last_line: None, rng }
    }

    pub fn record(&self) -> SpeechRecord {
        let Self { speaking_until, last_line, rng } = self.clone();
        SpeechRecord { speaking_until, last_line, rng }
    }

    pub fn restore(record: SpeechRecord) -> Self {
        let SpeechRecord { speaking_until, last_line, rng } = record;
        Self { speaking_until, last_line, rng }
    }

    /// Returns how long the line takes. `None` while still speaking, or with no line for the tag.
    pub fn say(&mut self, turn: &mut Turn, tag: &str, cause: Option<TraceId>) -> Option<f32> {
        const SECONDS_PER_CHARACTER: f32 = 0.05;
        let (persona, lines) = turn.kind.persona.as_ref().filter(|_| turn.is_past(self.speaking_until))?;
        let (tag, lines) = lines.barks.get_key_value(tag)?;
        let fresh = lines.iter().filter(|&line| Some(line) != self.last_line.as_ref());
        let text = self.rng.weighted(fresh.map(|line| (line, 1.0))).or(lines.first())?;
        let duration = 0.5 + SECONDS_PER_CHARACTER * text.chars().count() as f32;
        (self.speaking_until, self.last_line) = (turn.now() + f64::from(duration), Some(text.clone()));

        let id = turn.note(cause, None, |names| Detail::Bark {
            npc: names.me(),
            tag: tag.clone(),
            text: text.clone(),
            generated: false,
        });
        let (persona, tag, text) = (persona.clone(), tag.clone(), text.clone());
        turn.emit(Event::Bark(Bark { id, npc: turn.me.id, persona, tag, text, duration, generated: false }));
        Some(duration)
    }
}
