//! Finds all that can be wrong with a command, apart from its ids and its fit with the terrain, so that applying it can't fail.

use crate::api::{Command, Error, MAX_SKIP, Placement, Result, SNAP_DISTANCE, SavedNpc};
use crate::content::Content;
use greenroom_mind::internal::check_metric;
use greenroom_mind::{Address, Behaviour, Entry, Mail, Threat};
use greenroom_world::internal::LayoutDraft;
use greenroom_world::{MAX_COORDINATE, Size, UnknownName, Value, glam::Vec3};

/// The longest that a name, a player's words, or an offered line or sentence may be. Characters.
const MAX_TEXT: usize = 500;

impl Command {
    pub(crate) fn validate(&self, content: &Content, ground: &LayoutDraft) -> Result<()> {
        let behaviour = content.behaviour();
        match self {
            Self::Spawn(npc) => {
                behaviour.check_archetype(&npc.archetype)?;
                npc.placement.check(behaviour)?;
                can_stand(npc.placement.position, npc.moved_by_game || behaviour.is_controller(&npc.archetype), ground)
            }
            Self::BringBack(SavedNpc(npc)) => {
                behaviour.check_archetype(&npc.mind.archetype)?;
                place("position", npc.body.position).and(can_stand(npc.body.position, npc.body.moved_by_game, ground))
            }
            Self::Zone(input) => {
                input.0.check().map_err(Error::Invalid)?;
                let Some(npc) = input.0.arriving_npc() else { return Ok(()) };
                behaviour.check_archetype(&npc.mind.archetype)?;
                can_stand(npc.body.position, npc.body.moved_by_game, ground)
            }
            Self::Add(entity) => {
                require(!entity.kind.has_mind(), || "an NPC is spawned, not added".to_owned())?;
                entity.placement.check(behaviour)
            }
            Self::Despawn(_) | Self::TakeOut(_) | Self::Kill(_) | Self::EndTalk(_) | Self::Reload(_) => Ok(()),
            Self::RemoveObstacle(_) | Self::SwitchLink { .. } | Self::RemoveLink(_) | Self::RemoveNavMesh(_) => Ok(()),
            Self::SetObstacle { name, obstacle } => {
                plain_text("name", name).and(obstacle.check().map_err(Error::Invalid))
            }
            Self::SetLink { name, link } => plain_text("name", name).and(link.check().map_err(Error::Invalid)),
            Self::SetDoor { name, door } => {
                plain_text("name", name).and(door.check().map_err(Error::Invalid))?;
                door.allowed.iter().try_for_each(|allowed| plain_text("allowed name", allowed))?;
                Ok(door.key.iter().try_for_each(|key| behaviour.check_door_key(key))?)
            }
            Self::SetChunk { name, chunk } => plain_text("name", name).and(chunk.check().map_err(Error::Invalid)),
            Self::SetDoorState { .. } | Self::RemoveDoor(_) | Self::RemoveChunk(_) | Self::UnloadChunk(_) => Ok(()),
            Self::SetCell { .. } | Self::SetLevel(_) => Ok(()),
            Self::SetNavMesh { name, .. } => plain_text("name", name),
            Self::SetPose { position, facing, .. } => place("position", *position).and(direction("facing", *facing)),
            Self::SetSize { size, .. } => check_size(*size),
            Self::SetFaction { faction, .. } => Ok(behaviour.check_faction(faction)?),
            Self::SetAttitude { of, towards, .. } => {
                Ok(behaviour.check_faction(of).and(behaviour.check_faction(towards))?)
            }
            Self::SetFact { name, value, .. } => Ok(behaviour.check_fact(name, value)?),
            Self::Post { to, mail } => check_post(*to, mail, behaviour),
            Self::Raise(occurrence) => {
                occurrence.place.map_or(Ok(()), |it| place("occurrence's place", it))?;
                Ok(behaviour.check_occurrence(occurrence)?)
            }
            Self::Report { metric, .. } => check_metric(*metric).map_err(Error::Invalid),
            Self::ForcePhase(_) | Self::ForceIntensity(_) if !behaviour.has_director() => Err(Error::NoDirector),
            Self::ForcePhase(_) | Self::ForceIntensity(None) | Self::RemoveFocus(_) => Ok(()),
            Self::ForceIntensity(Some(intensity)) => {
                require((0.0..=1.0).contains(intensity), || format!("the intensity {intensity} must be from 0 to 1"))
            }
            Self::SetClock(hours) => {
                require((0.0..=1e9).contains(hours), || format!("the clock's {hours} hours must be from 0 to 1e9"))
            }
            &Self::SkipTime { hours, frames } => check_skip(hours, frames, behaviour),
            Self::SetBudget(budget) => budget.check(),
            Self::SetFocus { name, position } => plain_text("name", name).and(place("position", *position)),
            Self::Talk(talk) => {
                require(talk.npc != talk.with, || "an NPC can't talk with itself".to_owned())?;
                amount("range", talk.range.unwrap_or(0.0))?;
                let library = content.library().ok_or(Error::NoDialogue)?;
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
                let barks = &behaviour.persona(persona)?.barks;
                barks.get(tag).ok_or_else(|| UnknownName::new("bark tag", tag, barks.keys()))?;
                lines.iter().try_for_each(|line| speech(line))
            }
        }
    }
}

impl Placement {
    fn check(&self, behaviour: &Behaviour) -> Result<()> {
        place("position", self.position)?;
        direction("facing", self.facing)?;
        self.size.map_or(Ok(()), check_size)?;
        self.facts.iter().try_for_each(|(name, value)| behaviour.check_fact(name, value))?;
        self.name.iter().try_for_each(|name| plain_text("name", name))?;
        Ok(self.faction.iter().try_for_each(|faction| behaviour.check_faction(faction))?)
    }
}

fn require(holds: bool, message: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Invalid(message())) }
}

fn place(what: &str, point: Vec3) -> Result<()> {
    require(point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all(), || {
        format!("the {what} {point} must be finite and within {MAX_COORDINATE} m of the origin")
    })
}

fn can_stand(position: Vec3, anywhere: bool, ground: &LayoutDraft) -> Result<()> {
    if anywhere || ground.has_ground_near(position, SNAP_DISTANCE) { Ok(()) } else { Err(Error::OffMesh(position)) }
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

fn check_skip(hours: f64, frames: u32, behaviour: &Behaviour) -> Result<()> {
    let most = MAX_SKIP * behaviour.hours_in(1.0);
    require(most > 0.0, || "time can't be skipped, because the content's clock stands still".to_owned())?;
    require((0.0..=most).contains(&hours), || format!("the {hours} hours to skip must be from 0 to {}", most.floor()))?;
    require(frames > 0, || "a skip takes at least 1 frame".to_owned())
}

/// Checks a letter from the game.
fn check_post(to: Address, mail: &Mail, behaviour: &Behaviour) -> Result<()> {
    if let Address::Within { centre, radius } = to {
        place("centre", centre).and(amount("radius", radius))?;
    }
    match mail {
        Mail::Stimulus(stimulus) => amount("strength", stimulus.strength)?,
        Mail::Note { entry: Some(Entry::Value(value)), .. } => {
            require(value.is_small(), || format!("the entry is too large: {}", Value::LIMITS))?;
        }
        Mail::Warning { position, .. } | Mail::Aim(Threat { position, .. }) => place("position", *position)?,
        _ => {}
    }
    Ok(behaviour.check_mail(mail)?)
}
