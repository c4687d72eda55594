//! A conversation's place in its dialogue, and the game as that dialogue sees it.

use super::library::{Code, GENDERS};
use super::{Library, Over, exchange::failed};
use crate::{Error, records::ScriptRecord};
use greenroom_dialogue::{
    Arg, ChoiceRef, Conversation, Game, Gender, LocalizationRef, NodeId, NodeRef, Params, Saved, Wait,
};
use greenroom_mind::{Cue, Event, Parley, TalkEnding};
use greenroom_world::{Name, Value};
use std::{collections::VecDeque, mem, sync::Arc};

/// How long a line takes: at the least, and for each character. Seconds.
const PACE: (f32, f32) = (1.0, 0.05);

#[derive(Clone, Debug)]
pub(crate) struct Thread {
    serial: u64,
    place: Place,
    /// The actions of its node that have yet to begin.
    queue: VecDeque<Name>,
    /// The NPC is running one.
    is_performing: bool,
}

#[derive(Clone, Debug)]
enum Place {
    Live(Box<Conversation>),
    /// It is resumed in its next frame, which is when the game can be told if that fails.
    Stored(Saved),
}

pub(crate) struct Host {
    parley: Parley,
    code: Arc<Code>,
    pub(super) queue: VecDeque<Name>,
    is_performing: bool,
}

impl Thread {
    pub fn start(library: &Library, name: &str, serial: u64, seed: u64) -> Result<Self, String> {
        let program = library.program(None);
        let started = program.database().find_conversation(name).and_then(|it| program.start(it.id(), seed));
        let place = Place::Live(Box::new(started.map_err(|error| error.to_string())?));
        Ok(Self { serial, place, queue: VecDeque::new(), is_performing: false })
    }

    /// Goes on as far as it can. An `answer` is how many choices the game was shown, and the one that it took.
    /// Returns how many choices it now waits for an answer to, with 0 for a line.
    pub fn run(
        &mut self,
        library: &Library,
        locale: Option<&str>,
        parley: &mut Parley,
        answer: Option<(usize, Option<usize>)>,
    ) -> Result<Option<usize>, Over> {
        let (program, error) = (library.program(locale), |error: greenroom_dialogue::Error| failed(error.to_string()));
        if let Place::Stored(saved) = &self.place {
            self.place = Place::Live(Box::new(program.resume(saved).map_err(error)?));
        }
        let Place::Live(conversation) = &mut self.place else { return Ok(None) };
        let (code, queue, is_performing) = (library.code.clone(), mem::take(&mut self.queue), self.is_performing);
        let (mut answer, host) = (answer, &mut Host { parley: parley.clone(), code, queue, is_performing });
        let waiting = loop {
            let wait = conversation.poll(program, host).map_err(error)?;
            let has_acted = host.act(self.serial);
            match (wait, answer.take()) {
                (Wait::Line(cue), Some((0, _))) => _ = conversation.advance(cue),
                (Wait::Menu(cue), Some((shown, Some(index)))) if shown == conversation.choices().len() => {
                    conversation.choose(cue, index).map_err(error)?;
                }
                // Whether a line is silent must not depend on the locale, or the game would.
                (Wait::Line(cue), _) if original(library, conversation.node().id()).is_none() => {
                    _ = conversation.advance(cue)
                }
                (Wait::Line(_) | Wait::Menu(_), _) => break Some(conversation.choices().len()),
                (Wait::Action, _) if has_acted => {}
                (Wait::Action, _) => break None,
                _ => return Err((TalkEnding::Finished, None)),
            }
        };
        (self.queue, self.is_performing) = (mem::take(&mut host.queue), host.is_performing);
        Ok(waiting)
    }

    /// A copy that doesn't hold on to the dialogue.
    pub fn stored(&self) -> Self {
        let Place::Live(conversation) = &self.place else { return self.clone() };
        Self { place: Place::Stored(conversation.save()), queue: self.queue.clone(), ..*self }
    }

    pub fn record(&self) -> crate::Result<ScriptRecord> {
        let place = match &self.place {
            Place::Live(conversation) => serde_json::to_value(conversation.save()),
            Place::Stored(saved) => serde_json::to_value(saved),
        };
        let mut place = place.map_err(Error::unserialisable)?;
        // serde_json's `preserve_order` feature must not reach the state hash.
        place.sort_all_objects();
        Ok(ScriptRecord { place, queue: self.queue.clone().into(), is_performing: self.is_performing })
    }

    pub fn restore(record: ScriptRecord, serial: u64) -> crate::Result<Self> {
        let saved = serde_json::from_value(record.place)
            .map_err(|error| Error::Save(format!("it is damaged: a conversation's place can't be read: {error}")))?;
        Ok(Self {
            serial,
            place: Place::Stored(saved),
            queue: record.queue.into(),
            is_performing: record.is_performing,
        })
    }

    pub fn end_performance(&mut self) {
        self.is_performing = false;
    }

    /// The line or the menu that [`run`](Self::run) has stopped at.
    pub fn words(&self, library: &Library, parley: &Parley, cue: Cue) -> Event {
        let Place::Live(conversation) = &self.place else { return Event::Menu(parley.menu(cue, [].into_iter())) };
        if cue.choices() > 0 {
            return Event::Menu(parley.menu(cue, conversation.choices().iter().map(|it| (it.node.id().0, label(it)))));
        }
        let node = conversation.node();
        let duration = PACE.0 + PACE.1 * original(library, node.id()).map_or(0, |text| text.chars().count()) as f32;
        let actor = node.actor().map_or(["", ""], |actor| [actor.name(), actor.display_name()]);
        Event::Line(parley.line(cue, node.id().0, actor, conversation.line(), duration))
    }
}

/// One of a line's wordings in the primary locale.
fn original(library: &Library, node: NodeId) -> Option<&str> {
    let speech = library.primary().node(node)?.speech()?;
    speech.text().or_else(|| Some(speech.variants().last()?.text))
}

/// An export's choice may have only a line.
fn label(choice: ChoiceRef<'_>) -> &str {
    if choice.label.is_empty() {
        choice.node.speech().and_then(LocalizationRef::text).unwrap_or_default()
    } else {
        choice.label
    }
}

impl Host {
    pub(super) fn parley(&self) -> &Parley {
        &self.parley
    }

    /// Runs what is queued, up to and with the first action that takes time. Returns whether it ran any.
    fn act(&mut self, serial: u64) -> bool {
        let waiting = self.queue.len();
        while let Some(text) = self.queue.pop_front_if(|_| !self.is_performing) {
            // A reload may have taken it away.
            if let Some(effect) = self.code.effects.get(&text) {
                self.parley.apply(serial, &text, effect);
                self.is_performing = !effect.is_instant();
            }
        }
        self.queue.len() < waiting
    }

    fn read(&self, text: &str) -> Option<Value> {
        self.parley.read(self.code.probes.get(text)?)
    }
}

impl Game for Host {
    fn speech_params(&mut self, node: NodeRef, text: LocalizationRef, params: &mut Params) {
        if let Some(subject) = text.subject().filter(|it| it.gender().is_none())
            && let Some(Value::Name(gender)) = self.read(GENDERS[usize::from(Parley::is_player(subject.name()))])
        {
            params.gender(Gender::from_name(&gender).unwrap_or_default());
        }
        for value in node.placeholders(text) {
            match self.read(&value.from) {
                Some(Value::Number(number)) if number.is_finite() => value.fill(number.into(), params),
                Some(Value::List(items)) => value.fill(items.len() as f64, params),
                Some(Value::Name(name)) => _ = params.arg(&value.name, Arg::String(name.to_string())),
                Some(Value::Entity(Some(id))) => {
                    _ = params.arg(&value.name, Arg::String(self.parley.world().name_or_id(id).to_string()))
                }
                _ => {}
            }
        }
    }

    fn decision_params(&mut self, node: NodeRef, text: LocalizationRef, params: &mut Params) {
        self.speech_params(node, text, params);
    }

    fn is_acting(&self) -> bool {
        self.is_performing || !self.queue.is_empty()
    }
}
