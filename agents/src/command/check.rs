//! All that can be wrong with a command, apart from its ids, so that applying it can't fail.

use super::{Command, Placement, SNAP};
use crate::{Content, Error, Result, SavedNpc};
use greenroom_mind::{Address, Behaviour, Entry, Mail};
use greenroom_world::{EntityId, Level, MAX_COORDINATE, Size, Subject, UnknownName, Value, glam::Vec3};

/// Of a name, of what a player types, and of a line or a sentence that is offered. Characters.
const MAX_TEXT: usize = 500;

impl Command {
    pub(crate) fn check(&self, content: &Content, level: &Level) -> Result<()> {
        let (rules, library) = (content.behaviour(), || content.library().ok_or(Error::NoDialogue));
        match self {
            Self::Spawn(npc) => {
                rules.check_archetype(&npc.archetype)?;
                npc.placement.check(rules)?;
                can_stand(npc.placement.position, npc.moved_by_game || rules.is_controller(&npc.archetype), level)
            }
            Self::BringBack(SavedNpc(npc)) => {
                rules.check_archetype(&npc.mind.archetype)?;
                place("position", npc.body.position).and(can_stand(npc.body.position, npc.body.moved_by_game, level))
            }
            Self::Add(entity) => {
                require(!entity.kind.has_mind(), || "an NPC is spawned, not added".to_owned())?;
                entity.placement.check(rules)
            }
            Self::Despawn(_) | Self::TakeOut(_) | Self::Kill(_) | Self::EndTalk(_) | Self::Reload(_) => Ok(()),
            Self::RemoveObstacle(_) | Self::SwitchLink { .. } | Self::RemoveLink(_) | Self::RemoveNavMesh(_) => Ok(()),
            Self::SetObstacle { name, obstacle } => {
                plain_text("name", name).and(obstacle.check().map_err(Error::Invalid))
            }
            Self::SetLink { name, link } => {
                plain_text("name", name)?;
                place("link's start", link.from).and(place("link's end", link.to))?;
                amount("extra cost", link.extra_cost).and(amount("duration", link.duration.unwrap_or(0.0)))
            }
            Self::SetNavMesh { name, .. } => plain_text("name", name),
            Self::SetPose { position, facing, .. } => place("position", *position).and(direction("facing", *facing)),
            Self::SetSize { size, .. } => check_size(*size),
            Self::SetFaction { faction, .. } => Ok(rules.check_faction(faction)?),
            Self::SetAttitude { of, towards, .. } => Ok(rules.check_faction(of).and(rules.check_faction(towards))?),
            Self::SetFact { name, value, .. } => Ok(rules.check_fact(name, value)?),
            Self::Post { to, mail } => check_post(*to, mail, rules),
            Self::Raise(occurrence) => {
                occurrence.place.map_or(Ok(()), |it| place("occurrence's place", it))?;
                Ok(rules.check_occurrence(occurrence)?)
            }
            Self::Report { metric, .. } => metric.check().map_err(Error::Invalid),
            Self::ForcePhase(_) | Self::ForceIntensity(_) if !rules.has_director() => Err(Error::NoDirector),
            Self::ForcePhase(_) | Self::ForceIntensity(None) | Self::RemoveFocus(_) => Ok(()),
            Self::ForceIntensity(Some(intensity)) => {
                require((0.0..=1.0).contains(intensity), || format!("the intensity {intensity} must be from 0 to 1"))
            }
            Self::SetClock(hours) => {
                require((0.0..=1e9).contains(hours), || format!("the clock's {hours} hours must be from 0 to 1e9"))
            }
            Self::SetBudget(budget) => budget.check(),
            Self::SetFocus { name, position } => plain_text("name", name).and(place("position", *position)),
            Self::Talk(talk) => {
                require(talk.npc != talk.with, || "an NPC can't talk with itself".to_owned())?;
                amount("range", talk.range.unwrap_or(0.0))?;
                let library = library()?;
                talk.conversation.iter().try_for_each(|name| library.check_conversation(name))
            }
            Self::Answer { cue, choice } => match (cue.choices(), *choice) {
                (0, choice) => require(choice.is_none(), || "that cue is a line's: advance it".to_owned()),
                (count, choice) => require(choice.is_some_and(|index| index < count), || {
                    format!("that cue is a menu's: choose from 0 to {}", count - 1)
                }),
            },
            Self::SetLocale(name) => {
                content.library().map_or_else(|| plain_text("locale", name), |it| it.check_locale(name))
            }
            Self::Say { speaker, npc, words } => {
                require(speaker != npc, || "an NPC can't talk with itself".to_owned()).and(speech(words))
            }
            Self::Conclude { outcome, .. } => plain_text("outcome", outcome),
            Self::OfferSentence { sentence, .. } => sentence.as_deref().map_or(Ok(()), speech),
            Self::Aim { ray, .. } => {
                place("ray's origin", ray.origin)?;
                let direction = ray.direction;
                require(direction.try_normalize().is_some(), || {
                    format!("the ray's direction {direction} points nowhere")
                })
            }
            Self::Threaten { threat, .. } => place("threat's position", threat.position),
            Self::OfferLines { persona, tag, lines, .. } => {
                let barks = &rules.persona(persona)?.barks;
                barks.get(tag).ok_or_else(|| UnknownName::new("bark tag", tag, barks.keys()))?;
                lines.iter().try_for_each(|line| speech(line))
            }
        }
    }

    /// The entities that it names, each with whether it has to be a living NPC.
    pub(crate) fn entities(&self) -> impl Iterator<Item = (EntityId, bool)> {
        let (any, npc) = (|id: EntityId| Some((id, false)), |id: EntityId| Some((id, true)));
        let entities = match *self {
            Self::Despawn(entity)
            | Self::Kill(entity)
            | Self::EndTalk(entity)
            | Self::SetPose { entity, .. }
            | Self::SetSize { entity, .. }
            | Self::SetFaction { entity, .. }
            | Self::SetFact { subject: Subject::Entity(entity), .. }
            | Self::Report { player: entity, .. }
            | Self::Aim { by: entity, .. } => [any(entity), None, None],
            Self::SetFact { subject: Subject::Pair(of, towards), .. } => [any(of), any(towards), None],
            Self::Threaten { npc: target, threat } => [npc(target), any(threat.by), None],
            Self::Post { to: Address::Npc(to), .. } | Self::TakeOut(to) => [npc(to), None, None],
            Self::Talk(ref talk) => [npc(talk.npc), any(talk.with), None],
            Self::Say { speaker, npc: hearer, .. } => [npc(hearer), any(speaker), None],
            Self::Raise(ref it) => [it.instigator, it.target, it.owner].map(|id| id.and_then(any)),
            _ => [None; 3],
        };
        entities.into_iter().flatten()
    }
}

impl Placement {
    fn check(&self, rules: &Behaviour) -> Result<()> {
        place("position", self.position)?;
        direction("facing", self.facing)?;
        self.size.map_or(Ok(()), check_size)?;
        self.facts.iter().try_for_each(|(name, value)| rules.check_fact(name, value))?;
        self.name.iter().try_for_each(|name| plain_text("name", name))?;
        Ok(self.faction.iter().try_for_each(|faction| rules.check_faction(faction))?)
    }
}

fn require(holds: bool, complaint: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Invalid(complaint())) }
}

fn place(what: &str, point: Vec3) -> Result<()> {
    require(point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all(), || {
        format!("the {what} {point} must be finite and within {MAX_COORDINATE} m of the origin")
    })
}

fn can_stand(position: Vec3, anywhere: bool, level: &Level) -> Result<()> {
    (anywhere || level.navmesh().nearest(position, SNAP).is_some()).then_some(()).ok_or(Error::OffMesh(position))
}

fn direction(what: &str, vector: Vec3) -> Result<()> {
    require(vector.is_finite(), || format!("the {what} {vector} must be finite"))
}

fn plain_text(what: &str, text: &str) -> Result<()> {
    let length = text.chars().count();
    require(length <= MAX_TEXT, || format!("the {what} has {length} characters, and the most is {MAX_TEXT}"))?;
    require(!text.trim().is_empty() && !text.contains(char::is_control), || {
        format!("the {what} {text:?} must not be blank or hold control characters")
    })
}

fn speech(words: &str) -> Result<()> {
    plain_text("line", words)
}

fn check_size(size: Size) -> Result<()> {
    require(size.is_valid(), || format!("each measure of {size:?} must be above 0 and at most 100 m"))
}

fn amount(what: &str, value: f32) -> Result<()> {
    require(value.is_finite() && value >= 0.0, || format!("the {what} {value} must be finite and not negative"))
}

fn check_post(to: Address, mail: &Mail, rules: &Behaviour) -> Result<()> {
    if let Address::Within { centre, radius } = to {
        place("centre", centre).and(amount("radius", radius))?;
    }
    match mail {
        Mail::Stimulus(stimulus) => amount("strength", stimulus.strength)?,
        Mail::Note { entry: Some(Entry::Value(value)), .. } => {
            require(value.is_small(), || format!("the entry is too large: {}", Value::LIMITS))?;
        }
        Mail::Warning { position, .. } => place("position", *position)?,
        Mail::Path(_)
        | Mail::Assign { .. }
        | Mail::Report { .. }
        | Mail::Serve(_)
        | Mail::Renew(_)
        | Mail::Talk { .. }
        | Mail::Dismiss(_) => {
            return Err(Error::Invalid(format!("the game can't send `{}` mail", mail.kind())));
        }
        _ => {}
    }
    Ok(rules.check_mail(mail)?)
}
