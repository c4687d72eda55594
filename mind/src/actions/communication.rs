//! Actions that reach others: `say`, `tell` and `emit`.

use super::arguments::{ValueArgument, check_not_negative};
use super::waiting::until_elapsed;
use crate::base::{Entry, Literal, Payload, Reference};
use crate::deeds::recall;
use crate::definitions::Behaviour;
use crate::eval::{Formula, Situation};
use crate::perception::StimulusKind;
use crate::protocol::trace::{Blocker, BlockerKind};
use crate::protocol::{Address, Mail, Status, Stimulus};
use crate::task::{Action, Context};
use greenroom_world::Name;
use serde::{Deserialize, Serialize};

/// `say`: calls out a line, and lasts as long as the line. Fails when the NPC can't say it now.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Say {
    /// The line to say, as one of the persona's bark tags.
    tag: Name,
    /// A kind of deed. The line's placeholders are filled from the one of that kind that the NPC is surest of.
    #[serde(default)]
    about: Option<Name>,
    /// Whether the action lasts as long as the line. If not, it succeeds at once, even when nothing was said.
    #[serde(default = "waits_by_default")]
    wait: bool,
    /// How many seconds the line takes, or `None` if the NPC couldn't say it.
    #[serde(default)]
    duration: Option<f32>,
}

fn waits_by_default() -> bool {
    true
}

impl Say {
    /// Says a line with this tag.
    pub fn new(tag: impl Into<Name>) -> Self {
        Self { tag: tag.into(), about: None, wait: true, duration: None }
    }
}

impl Action for Say {
    const NAME: &str = "say";
    const STATE: &[&str] = &["duration"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        let checked = match &self.about {
            Some(kind) => content.values().check_deed(kind).and_then(|()| content.check_tag_about_deed(&self.tag)),
            None if content.has_only_lines_about_deeds(&self.tag) => {
                return Err(format!("every `{}` line has a placeholder, so `about` must name a deed", self.tag));
            }
            None => content.check_tag(&self.tag),
        };
        checked.map_err(|unknown| unknown.to_string())
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        let text = match &situation.state()?.speech.persona {
            None => "it has no persona, and so no lines".to_owned(),
            Some(own) if !own.persona.barks.contains_key(&self.tag) => {
                format!("its persona `{}` has no line with the tag `{}`", own.name, self.tag)
            }
            Some(_) => {
                let kind = self.about.as_ref()?;
                if recall(situation.turn).any(|recalled| recalled.known.deed.kind == *kind) {
                    return None;
                }
                format!("it knows of no `{kind}` to speak of")
            }
        };
        Some(Blocker::new(BlockerKind::Content, text))
    }

    fn start(&mut self, npc: &mut Context) {
        let Some(kind) = &self.about else {
            self.duration = npc.say(&self.tag);
            return;
        };
        let deeds = recall(&npc.turn).filter(|recalled| recalled.known.deed.kind == *kind);
        let Some(surest) = deeds.max_by(|a, b| a.strength().total_cmp(&b.strength())) else { return };
        let names = surest.placeholders(npc.id(), npc.world());
        self.duration = npc.state.speech.say_about(&mut npc.turn, &self.tag, Some(names), npc.progress.scope.cause);
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        if self.wait {
            self.duration.map_or(Status::Failed, |duration| until_elapsed(npc, duration))
        } else {
            Status::Succeeded
        }
    }
}

/// `tell`: sends one of the game's messages, or writes on the hearers' blackboards.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Tell {
    /// The one NPC who is told.
    to: Option<Reference>,
    /// Everyone within this distance is told. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    radius: Option<f32>,
    /// The name of one of the game's messages.
    message: Option<Name>,
    /// The message's data.
    data: Option<serde_json::Value>,
    /// The blackboard entry to set.
    key: Option<Name>,
    /// The value to set the entry to.
    value: Option<Literal>,
    /// An expression that gives the value, such as the name of a fact.
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    from: Option<Formula>,
}

impl Tell {
    fn message(&self) -> Option<Payload> {
        let data = || self.data.clone().unwrap_or(serde_json::Map::new().into());
        self.message.clone().map(|kind| Payload::from_json(kind, data()))
    }
}

impl Action for Tell {
    const NAME: &str = "tell";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        match (&self.to, self.radius) {
            (Some(to), None) => content.check_entity(to)?,
            (None, Some(radius)) => check_not_negative("radius", radius)?,
            _ => return Err("it needs either `to` or `radius`".to_owned()),
        }
        match (self.message(), &self.key) {
            (Some(message), None) => content.check_message(&message).map_err(|error| error.to_string()),
            (None, Some(key)) => ValueArgument { value: &self.value, from: &self.from }
                .check(content, content.key_kind(key).map_err(|unknown| unknown.to_string())?),
            _ => Err("it needs either `message` or `key`".to_owned()),
        }
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let situation = npc.situation();
        let note = || {
            let key = self.key.clone()?;
            let value = ValueArgument { value: &self.value, from: &self.from }
                .read(&situation, npc.turn.content.key_kind(&key).ok()?)?;
            Some(Mail::Note { key, entry: Some(Entry::Value(value)) })
        };
        let to = match self.radius {
            Some(radius) => Some(npc.within(radius)),
            None => self.to.as_ref().and_then(|to| situation.resolve(to)?.entity()).map(Address::from),
        };
        let mail = self.message().map(Mail::Custom).or_else(note);
        let (Some(to), Some(mail)) = (to, mail) else { return Status::Failed };
        npc.turn.send(to, mail, npc.progress.scope.cause);
        Status::Succeeded
    }
}

/// `emit`: gives off a sound or another stimulus.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Emit {
    /// The kind of stimulus.
    stimulus: Name,
    /// How far the stimulus reaches. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    radius: f32,
    /// How strong the stimulus is at its centre.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    strength: f32,
}

impl Default for Emit {
    fn default() -> Self {
        Self { stimulus: Name::literal("sound"), radius: 20.0, strength: 1.0 }
    }
}

impl Action for Emit {
    const NAME: &str = "emit";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.find::<StimulusKind>(&self.stimulus).map_err(|unknown| unknown.to_string())?;
        check_not_negative("radius", self.radius).and(check_not_negative("strength", self.strength))
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        npc.stimulate(npc.within(self.radius), Stimulus::new(&self.stimulus).from(npc.id()).strength(self.strength));
        Status::Succeeded
    }
}
