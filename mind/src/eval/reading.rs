//! A value that content names: `health`, `target.health`, `enemy_visible` or `distance(home)`.

use super::deed_reading::{DeedReading, Question};
use super::functions::InputFn;
use super::situation::{MindAccess, Situation};
use crate::base::{EntryKind, Reference, StandardEntry, TraceId, look_up};
use crate::definitions::{OCCURRENCE, Prefixed, SceneName, SourceCursor};
use crate::perception::Memory;
use greenroom_world::internal::FactOrigin;
use greenroom_world::{FactKey, Name, Subject, UnknownName, Value};
use std::borrow::Cow;
use std::sync::Arc;

/// A name from content, resolved to where its value comes from.
#[derive(Clone)]
pub(crate) struct Reading {
    /// The name as content spelled it.
    pub text: Name,
    pub kind: EntryKind,
    source: ReadingSource,
}

#[derive(Clone)]
enum ReadingSource {
    /// A registered input, with what content named in brackets after it.
    Input(InputFn, Option<Reference>),
    StandardEntry(StandardEntry),
    /// A stored blackboard entry, or a name with a prefix, such as `noise.gunshot`.
    Key(Name),
    Deed(DeedReading),
    Fact(Owner, FactKey),
    /// A fact in the data of the occurrence that the purpose answers.
    Datum(FactKey),
}

/// Whose fact a reading is.
#[derive(Clone)]
enum Owner {
    Npc,
    World,
    /// The NPC with regard to its target.
    Pair,
    Other(Reference),
}

impl Reading {
    /// Resolves a name, or reports why it can't be.
    pub fn parse(text: &str, cursor: &SourceCursor) -> Option<Self> {
        let text = text.trim();
        let functions = cursor.content.functions();
        let values = cursor.content.values();
        let reading = |kind, source| Some(Self { text: text.into(), kind, source });
        if let Some((name, reference)) = text.strip_suffix(')').and_then(|call| call.split_once('(')) {
            if !functions.inputs.contains_key(name.trim())
                && let Some((_, question)) = Question::ALL.into_iter().find(|(known, _)| *known == name.trim())
            {
                return reading(
                    EntryKind::NUMBER,
                    ReadingSource::Deed(DeedReading::parse(question, reference, cursor)?),
                );
            }
            if name.trim() == "is_present" && !functions.inputs.contains_key("is_present") {
                return reading(EntryKind::FLAG, ReadingSource::Input(is_present(reference.trim(), cursor)?, None));
            }
            let input = cursor.or_report(look_up(&functions.inputs, "input", name.trim()))?.clone();
            return reading(EntryKind::NUMBER, ReadingSource::Input(input, Some(cursor.reference(reference.trim())?)));
        }
        if let Some(input) = functions.inputs.get(text) {
            reading(EntryKind::NUMBER, ReadingSource::Input(input.clone(), None))
        } else if let Some(standard) = StandardEntry::find(text) {
            reading(standard.kind(), ReadingSource::StandardEntry(standard))
        } else if let Some(kind) = values.keys.get(text) {
            reading(*kind, ReadingSource::Key(text.into()))
        } else if let Some(default) = values.facts.get(text) {
            reading(EntryKind::of(default), ReadingSource::Fact(Owner::Npc, FactKey::new(text)))
        } else if let Some(fact) = text.strip_prefix(OCCURRENCE) {
            reading(
                EntryKind::of(cursor.or_report(cursor.content.fact_default(fact))?),
                ReadingSource::Datum(FactKey::new(fact)),
            )
        } else if let Some(kind) = cursor.or_report(values.check_prefixed(text).map(|()| values.kind_of(text)))?
            && !matches!(values.prefixed(text), Some(Prefixed::Fact { .. }))
        {
            reading(kind, ReadingSource::Key(text.into()))
        } else if let Some((owner, fact)) = match values.prefixed(text) {
            Some(Prefixed::Truth(_)) => text.rsplit_once('.'),
            _ => text.split_once('.'),
        } {
            let owner = match owner {
                "world" => Owner::World,
                "pair" => Owner::Pair,
                other => Owner::Other(cursor.entity(other)?),
            };
            reading(
                EntryKind::of(cursor.or_report(cursor.content.fact_default(fact))?),
                ReadingSource::Fact(owner, FactKey::new(fact)),
            )
        } else {
            let names = functions.inputs.keys().map(Name::as_str).chain(values.names());
            cursor.or_report(Err(UnknownName::new("condition or input", text, names)))
        }
    }

    pub(super) fn from_fn(text: &str, test: fn(&Situation) -> bool) -> Self {
        let input = Arc::new(move |situation: &Situation| f32::from(test(situation)));
        Self { text: text.into(), kind: EntryKind::FLAG, source: ReadingSource::Input(input, None) }
    }

    /// Whether its value may differ from one target to the next.
    pub fn is_about_target(&self) -> bool {
        matches!(self.source, ReadingSource::Input(..)) || self.text.contains("target")
    }

    /// Whether the reading needs the NPC's state, which can't be read in the middle of a look.
    pub fn reads_blackboard(&self, cursor: &SourceCursor) -> bool {
        match &self.source {
            ReadingSource::Fact(Owner::Other(other), _) if *other == Reference::default() => false,
            ReadingSource::Deed(DeedReading { doer: Some(doer), .. }) if *doer == Reference::default() => false,
            ReadingSource::Input(_, Some(Reference::Named(name)))
            | ReadingSource::Deed(DeedReading { doer: Some(Reference::Named(name)), .. })
            | ReadingSource::Fact(Owner::Other(Reference::Named(name)), _) => {
                cursor.content.fact_default(name).is_err()
            }
            source => {
                matches!(source, ReadingSource::StandardEntry(_) | ReadingSource::Key(_) | ReadingSource::Datum(_))
            }
        }
    }

    /// Whether the reading needs what only the NPC knows, which a purpose selector or the director can't read.
    pub fn is_private(&self, cursor: &SourceCursor) -> bool {
        let is_private = |name: &str| cursor.content.is_private(name.trim());
        match &self.source {
            ReadingSource::Input(..) => self.text.split(['(', ')']).any(is_private),
            ReadingSource::Fact(Owner::Other(Reference::Named(owner)), _)
            | ReadingSource::Deed(DeedReading { doer: Some(Reference::Named(owner)), .. }) => is_private(owner),
            ReadingSource::StandardEntry(_) | ReadingSource::Key(_) => is_private(&self.text),
            ReadingSource::Fact(..) | ReadingSource::Datum(_) | ReadingSource::Deed(_) => false,
        }
    }

    pub fn is_state(&self) -> bool {
        matches!(self.source, ReadingSource::StandardEntry(StandardEntry::State))
    }

    /// The trace record of the percept that the value comes from.
    pub fn cause(&self, situation: &Situation) -> Option<TraceId> {
        match &self.source {
            ReadingSource::StandardEntry(standard) => standard.cause(situation.state()?),
            ReadingSource::Deed(reading) => reading.deeds(situation).last()?.cause(),
            ReadingSource::Key(name) => match situation.turn.content.values().prefixed(name)? {
                Prefixed::Noise(kind) => situation.state()?.perception.noise_of_kind(kind)?.cause,
                Prefixed::Deed(_) | Prefixed::Truth(_) | Prefixed::Fact { .. } => None,
            },
            _ => None,
        }
    }

    /// Like [`cause`](Self::cause), but it also knows of beliefs about others' facts, and of what has frightened the NPC.
    pub(super) fn percept(&self, situation: &Situation) -> Option<TraceId> {
        let is_of_alarm =
            matches!(self.source, ReadingSource::Input(..) | ReadingSource::StandardEntry(StandardEntry::Threat))
                && ["aimed_at", "danger", "frightened", "hurt", "threat"].contains(&self.text.as_str());
        if is_of_alarm {
            return situation.state()?.threat_response.alarm?.cause;
        }
        if let ReadingSource::StandardEntry(StandardEntry::AlertLevel | StandardEntry::State) = self.source {
            let state = situation.state()?;
            let sources = [StandardEntry::Enemy, StandardEntry::Noise, StandardEntry::Suspicion];
            return sources.into_iter().find_map(|entry| entry.cause(state));
        }
        self.cause(situation).or_else(|| self.belief(situation)??.cause)
    }

    /// For another's fact that the NPC knows only from memory, that memory, if it has any.
    pub(super) fn belief<'a>(&self, situation: &Situation<'a>) -> Option<Option<&'a Memory>> {
        let ReadingSource::Fact(Owner::Other(other), _) = &self.source else { return None };
        let about = if *other == Reference::default() { *situation } else { situation.about(other)? };
        about.belief_about(about.world().body(about.target()?)?)
    }

    /// The change that gave a fact the value that the NPC reads, if the trace has it.
    pub(super) fn origin<'a>(&self, situation: &Situation<'a>) -> Option<&'a FactOrigin> {
        let (subject, key) = self.fact(situation)?;
        situation.world().origin_of(subject, key, &*self.value(situation)?)
    }

    /// The situation whose target is what the reading's input is about, as `well` is in `reachable(well)`.
    pub fn subject<'a>(&self, situation: &Situation<'a>) -> Option<Situation<'a>> {
        match &self.source {
            ReadingSource::Input(_, Some(reference)) => situation.about(reference),
            _ => Some(*situation),
        }
    }

    #[inline]
    pub fn value<'a>(&self, situation: &Situation<'a>) -> Option<Cow<'a, Value>> {
        match &self.source {
            ReadingSource::Input(..) | ReadingSource::Deed(_) => Some(Cow::Owned(self.number(situation).into())),
            ReadingSource::StandardEntry(standard) => standard.value(situation).map(Cow::Owned),
            ReadingSource::Key(name) => situation.named(name),
            ReadingSource::Datum(key) => situation.datum(*key).map(Cow::Borrowed),
            ReadingSource::Fact(Owner::Other(other), key) => {
                let about = if *other == Reference::default() { *situation } else { situation.about(other)? };
                about.target_fact(*key).map(Cow::Borrowed)
            }
            ReadingSource::Fact(..) => {
                let (subject, key) = self.fact(situation)?;
                situation.turn.value(subject, key).map(Cow::Borrowed)
            }
        }
    }

    pub fn is_fact(&self) -> bool {
        matches!(self.source, ReadingSource::Fact(..))
    }

    /// The subject and the key, if the reading is of a fact and its owner exists.
    #[inline]
    pub fn fact(&self, situation: &Situation) -> Option<(Subject, FactKey)> {
        let ReadingSource::Fact(owner, key) = &self.source else { return None };
        let subject = match owner {
            Owner::Npc => situation.npc().into(),
            Owner::World => Subject::World,
            Owner::Pair => (situation.npc(), situation.target()?).into(),
            Owner::Other(other) if *other == Reference::default() => situation.target()?.into(),
            Owner::Other(other) => situation.resolve(other)?.entity()?.into(),
        };
        Some((subject, *key))
    }

    /// The value as a number. A list counts as its length, any other value that isn't a number as 1 if it is set, and a
    /// missing value as NaN.
    #[inline]
    pub fn number(&self, situation: &Situation) -> f32 {
        match &self.source {
            ReadingSource::Input(input, None) => input(situation),
            ReadingSource::Input(input, Some(reference)) => {
                let about = situation.about(reference);
                let reference = about.and_then(|about| Some((about.target?, about.target_spot()?, about.knowledge)));
                if reference.is_some() { input(&Situation { reference, ..*situation }) } else { f32::NAN }
            }
            ReadingSource::Deed(reading) => reading.number(situation),
            _ => self.value(situation).map_or(f32::NAN, |value| match &*value {
                Value::List(values) => values.len() as f32,
                Value::Name(name) => u8::from(!name.is_empty()).into(),
                Value::Entity(id) => u8::from(id.is_some_and(|id| situation.exists(id.into()))).into(),
                other => other.number().unwrap_or(1.0),
            }),
        }
    }
}

/// The input that says whether somebody plays one of a scene's roles.
fn is_present(actor: &str, cursor: &SourceCursor) -> Option<InputFn> {
    let roles = || cursor.content.all::<SceneName>().values().flat_map(|scene| &scene.roles);
    let role = cursor
        .or_report(roles().find(|role| **role == actor).ok_or_else(|| UnknownName::new("role", actor, roles())))?
        .clone();
    Some(Arc::new(move |situation: &Situation| {
        let MindAccess::InTalk(actors) = situation.access else { return 0.0 };
        actors.iter().any(|(actor, player)| *actor == role && player.is_some()).into()
    }))
}
