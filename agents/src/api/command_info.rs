//! What the stage must know about a command before it applies it.
//!
//! One exhaustive match answers all such questions, so the queue, saves and loads need no match of their own.

use super::command::Command;
use super::entity::{Entity, Npc};
use super::remote::ZoneChange;
use super::saved_npc::SavedNpc;
use super::text_requests::ReplyId;
use greenroom_mind::{Address, Threat};
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Name, Ray, Subject};
use std::sync::Arc;

/// What a command refers to and what it changes.
#[derive(Default)]
pub(crate) struct CommandInfo<'a> {
    /// The entities that the command names, which are checked when it is sent.
    entities: [Option<(EntityId, Requirement)>; 3],
    /// The one entity that the command changes, if it changes nothing else. When that NPC is taken out, the command is
    /// applied first.
    pub sole_subject: Option<EntityId>,
    /// Where the command puts an entity that may be an NPC. A load onto a changed level corrects that place with
    /// [`Command::set_placement`].
    pub placement: Option<Vec3>,
    pub lifecycle: Option<Lifecycle<'a>>,
    pub name_change: Option<(NameChange, NamedKind, &'a Name)>,
    pub immediate: Option<Immediate<'a>>,
}

/// What an entity must be for a command or a query to accept its id.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Requirement {
    AnyEntity,
    LivingNpc,
    /// Any entity, or one that is in another zone.
    InAnyZone,
    /// A living NPC, or an entity that is in another zone.
    Addressee,
}

/// How a command changes which entities exist.
pub(crate) enum Lifecycle<'a> {
    Spawn(&'a Npc),
    Add(&'a Entity),
    BringBack(&'a SavedNpc),
    /// An NPC comes from another zone.
    Arrive,
    TakeOut(EntityId),
    Despawn(EntityId),
    Kill(EntityId),
}

/// The kinds of thing that a game refers to by name and not by id.
#[derive(Clone, Copy)]
pub(crate) enum NamedKind {
    Obstacle,
    Link,
    Door,
    Chunk,
    NavMesh,
    Focus,
}

/// What a command does with the name of such a thing.
#[derive(Clone, Copy)]
pub(crate) enum NameChange {
    Declare,
    Use,
    Remove,
}

/// A command that takes effect when it is sent, and doesn't wait for a frame.
pub(crate) enum Immediate<'a> {
    Aim { by: EntityId, ray: Ray },
    Threaten { npc: EntityId, threat: Threat },
    OfferLines { persona: &'a Name, tag: &'a Name, locale: Option<&'a Name>, lines: &'a [String] },
    OfferSentence { reply: ReplyId, sentence: Option<&'a str> },
}

impl Command {
    pub(crate) fn info(&self) -> CommandInfo<'_> {
        use {NameChange::*, NamedKind as Kind, Requirement::*};
        let info = CommandInfo::default();
        match *self {
            Self::Spawn(ref npc) => info.lifecycle(Lifecycle::Spawn(npc)).places_at(npc.placement.position),
            Self::Add(ref entity) => info.lifecycle(Lifecycle::Add(entity)),
            Self::BringBack(ref npc) => info.lifecycle(Lifecycle::BringBack(npc)).places_at(npc.position()),
            Self::TakeOut(npc) => info.changes_only(npc, LivingNpc).lifecycle(Lifecycle::TakeOut(npc)),
            Self::Despawn(entity) => info.names(entity, AnyEntity).lifecycle(Lifecycle::Despawn(entity)),
            Self::Kill(entity) => info.names(entity, InAnyZone).lifecycle(Lifecycle::Kill(entity)),

            Self::SetPose { entity, position, .. } => info.changes_only(entity, AnyEntity).places_at(position),
            Self::SetSize { entity, .. } | Self::SetFaction { entity, .. } => info.changes_only(entity, AnyEntity),
            Self::SetFact { subject: Subject::Entity(entity), .. } => info.changes_only(entity, InAnyZone),
            Self::SetFact { subject: Subject::Pair(of, towards), .. } => {
                info.changes_only(of, InAnyZone).names(towards, InAnyZone)
            }
            Self::Post { to: Address::Npc(npc), .. } => info.changes_only(npc, Addressee),
            Self::Zone(ref input) => match *input.0 {
                ZoneChange::Wait(npc, _) => info.changes_only(npc, LivingNpc),
                ZoneChange::Import { ref transfer, .. } if transfer.is_npc() => info.lifecycle(Lifecycle::Arrive),
                _ => info,
            },

            Self::SetObstacle { ref name, .. } => info.named(Declare, Kind::Obstacle, name),
            Self::RemoveObstacle(ref name) => info.named(Remove, Kind::Obstacle, name),
            Self::SetLink { ref name, .. } => info.named(Declare, Kind::Link, name),
            Self::SwitchLink { ref name, .. } => info.named(Use, Kind::Link, name),
            Self::RemoveLink(ref name) => info.named(Remove, Kind::Link, name),
            Self::SetDoor { ref name, .. } => info.named(Declare, Kind::Door, name),
            Self::SetDoorState { ref name, .. } => info.named(Use, Kind::Door, name),
            Self::RemoveDoor(ref name) => info.named(Remove, Kind::Door, name),
            Self::SetChunk { ref name, .. } => info.named(Declare, Kind::Chunk, name),
            Self::RemoveChunk(ref name) => info.named(Remove, Kind::Chunk, name),
            Self::UnloadChunk(ref name) => info.named(Use, Kind::Chunk, name),
            Self::SetNavMesh { ref name, .. } => info.named(Declare, Kind::NavMesh, name),
            Self::RemoveNavMesh(ref name) => info.named(Remove, Kind::NavMesh, name),
            Self::SetFocus { ref name, .. } => info.named(Declare, Kind::Focus, name),
            Self::RemoveFocus(ref name) => info.named(Remove, Kind::Focus, name),

            Self::Raise(ref occurrence) => {
                let involved = [occurrence.instigator, occurrence.target, occurrence.owner];
                CommandInfo { entities: involved.map(|id| Some((id?, InAnyZone))), ..info }
            }
            Self::Report { player: entity, .. } | Self::EndTalk(entity) => info.names(entity, InAnyZone),
            Self::Talk(ref talk) => info.names(talk.npc, LivingNpc).names(talk.with, AnyEntity),
            Self::Say { speaker, npc, .. } => info.names(npc, LivingNpc).names(speaker, AnyEntity),

            Self::Aim { by, ray } => info.names(by, InAnyZone).immediate(Immediate::Aim { by, ray }),
            Self::Threaten { npc, threat } => {
                info.names(npc, Addressee).names(threat.by, InAnyZone).immediate(Immediate::Threaten { npc, threat })
            }
            Self::OfferLines { ref persona, ref tag, ref locale, ref lines } => {
                info.immediate(Immediate::OfferLines { persona, tag, locale: locale.as_ref(), lines })
            }
            Self::OfferSentence { reply, ref sentence } => {
                info.immediate(Immediate::OfferSentence { reply, sentence: sentence.as_deref() })
            }

            Self::SetFact { .. }
            | Self::Post { .. }
            | Self::SetCell { .. }
            | Self::SetLevel(_)
            | Self::SetAttitude { .. }
            | Self::ForcePhase(_)
            | Self::ForceIntensity(_)
            | Self::SetClock(_)
            | Self::SkipTime { .. }
            | Self::SetBudget(_)
            | Self::Answer { .. }
            | Self::Conclude { .. }
            | Self::SetLocale(_)
            | Self::Reload(_) => info,
        }
    }

    /// Changes the [placement](CommandInfo::placement) of a command that has one.
    pub(crate) fn set_placement(&mut self, place: Vec3) {
        if let Self::Spawn(npc) = self {
            npc.placement.position = place;
        } else if let Self::BringBack(npc) = self {
            Arc::make_mut(&mut npc.0).body.position = place;
        } else if let Self::SetPose { position, .. } = self {
            *position = place;
        }
    }
}

impl<'a> CommandInfo<'a> {
    /// The entities that the command names, each with what it has to be.
    pub fn entities(&self) -> impl Iterator<Item = (EntityId, Requirement)> {
        self.entities.into_iter().flatten()
    }

    fn names(mut self, entity: EntityId, requirement: Requirement) -> Self {
        let used = self.entities().count();
        self.entities[used] = Some((entity, requirement));
        self
    }

    fn changes_only(self, entity: EntityId, requirement: Requirement) -> Self {
        Self { sole_subject: Some(entity), ..self.names(entity, requirement) }
    }

    fn places_at(self, position: Vec3) -> Self {
        Self { placement: Some(position), ..self }
    }

    fn lifecycle(self, lifecycle: Lifecycle<'a>) -> Self {
        Self { lifecycle: Some(lifecycle), ..self }
    }

    fn named(self, change: NameChange, kind: NamedKind, name: &'a Name) -> Self {
        Self { name_change: Some((change, kind, name)), ..self }
    }

    fn immediate(self, immediate: Immediate<'a>) -> Self {
        Self { immediate: Some(immediate), ..self }
    }
}
