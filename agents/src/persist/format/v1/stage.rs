//! A save in format 1.

use super::{mind::Mind, npc::Body, systems::Systems};
use crate::api::{Budget, Command, FactsRecord, Identity, ReplyId, SavedNpc, Talk};
use crate::records::*;
use greenroom_mind::Cue;
use greenroom_mind::internal::records::LetterRecord;
use greenroom_mind::trace::TraceId;
use greenroom_world::internal::Traffic;
use greenroom_world::{Attitude, EntityId, Layout, Name, glam::Vec3};
use serde::Deserialize;
use std::{collections::BTreeMap, sync::Arc};

#[derive(Deserialize)]
pub(in crate::persist::format) struct Save {
    pub(super) state: State,
    #[serde(with = "serde_bytes")]
    attachment: Vec<u8>,
}

#[derive(Deserialize)]
pub(super) struct State {
    settings: Settings,
    level: u64,
    layout: Layout,
    world: World,
    pub ledger: Ids,
    in_flight: Vec<LetterRecord>,
    minds: Vec<Mind>,
    offices: Systems,
    talks: Talks,
    budget: Budget,
    foci: BTreeMap<Name, Vec3>,
}

#[derive(Deserialize)]
struct World {
    frame: u64,
    time: f64,
    dt: f32,
    hours: f64,
    bodies: Vec<Option<Body>>,
    /// The entities, in pages.
    dossiers: Vec<Vec<Entity>>,
    facts: FactsRecord,
    factions: Factions,
}

#[derive(Deserialize)]
struct Entity {
    generation: u32,
    name: Name,
    facts: FactsRecord,
    towards: Vec<(EntityId, FactsRecord)>,
    holders: Vec<(u8, EntityId)>,
    is_away: bool,
}

#[derive(Deserialize)]
struct Factions {
    factions: Vec<Faction>,
}

#[derive(Deserialize)]
struct Faction {
    name: Name,
    exceptions: Vec<(u16, Attitude)>,
}

#[derive(Deserialize)]
pub(super) struct Ids {
    seats: Vec<IdSlot>,
    free: Vec<u32>,
    pub names: BTreeMap<Name, EntityId>,
    serials: BTreeMap<Name, u64>,
    pub waiting: Vec<QueuedCommand>,
}

#[derive(Deserialize)]
struct IdSlot {
    generation: u32,
    name: Option<Name>,
    has_mind: bool,
    archetype: Option<Name>,
    is_away: bool,
}

#[derive(Deserialize)]
pub(super) struct QueuedCommand {
    pub sender: Name,
    pub command: Command,
    born: Option<(EntityId, Name)>,
}

#[derive(Deserialize)]
struct Talks {
    open: Vec<ActiveTalk>,
    serial: u64,
}

#[derive(Deserialize)]
struct ActiveTalk {
    talk: Talk,
    serial: u64,
    cause: Option<TraceId>,
    hearing: FreeTalk,
    is_free: bool,
    has_begun: bool,
    thread: Option<ScriptRecord>,
    asked: Option<(Cue, f64)>,
}

#[derive(Deserialize)]
struct FreeTalk {
    persona: Option<Name>,
    unheard: Vec<(ReplyId, String)>,
    last: Option<ReplyId>,
    heard_at: f64,
}

impl From<Save> for SaveRecord {
    fn from(Save { state, attachment }: Save) -> Self {
        let world = WorldRecord::from(state.world);
        let npcs = state.minds.into_iter().map(|mind| PresentRecord {
            id: mind.me.id,
            name: mind.me.name.clone(),
            is_enclosed: false,
            mind: mind.into(),
        });
        // In format 1 the order of an NPC that was away had ended when it left, and its home went with it.
        let away = world.iter().filter(|(_, entity)| entity.is_away);
        let away = away.map(|(id, _)| AwayRecord::new(id)).collect();
        let Ids { seats, free, names, serials, waiting } = state.ledger;
        let origin = state.level ^ state.settings.seed;
        let slots = Arc::new(seats.into_iter().map(|slot| (slot.generation, slot.owner(&serials, origin))).collect());
        let waiting = waiting.into_iter().filter(|it| !matches!(it.command, Command::SetLocale(_)));
        let stage = StageRecord {
            settings: state.settings,
            budget: state.budget,
            level: state.level,
            layout: state.layout,
            foci: state.foci.into_iter().collect(),
            npcs: npcs.collect(),
            away,
            letters: state.in_flight,
            memos: state.offices.mail.into_iter().map(Into::into).collect(),
            director: state.offices.director.map(Into::into),
            selectors: state.offices.selectors.into_iter().map(Into::into).collect(),
            talks: TalksRecord {
                open: state.talks.open.into_iter().map(Into::into).collect(),
                serial: state.talks.serial,
            },
            events: Vec::new(),
            waiting: waiting.map(|command| command.record(&names, &world)).collect(),
            enclosed_placements: Vec::new(),
            ids: IdsRecord { slots, free, serials: serials.into_iter().collect(), ..IdsRecord::default() },
            world,
        };
        Self { simulation: 1, stage, exact: Vec::new(), replies: RepliesRecord::default(), attachment }
    }
}

impl From<World> for WorldRecord {
    fn from(old: World) -> Self {
        let factions = &old.factions.factions;
        let name_of = |faction: u16| factions.get(usize::from(faction)).map(|faction| faction.name.clone());
        let entities =
            old.bodies.into_iter().zip(old.dossiers.into_iter().flatten()).map(|(body, entity)| EntityRecord {
                generation: entity.generation,
                name: entity.name,
                is_away: entity.is_away,
                body: body.map(|body| {
                    let faction = name_of(body.faction);
                    body.record(faction, entity.facts, entity.towards)
                }),
                claims: entity.holders,
                stance: Default::default(),
                is_dormant: false,
            });
        let factions = factions.iter().map(|faction| FactionRecord {
            name: faction.name.clone(),
            attitudes: faction
                .exceptions
                .iter()
                .filter_map(|&(other, attitude)| Some((name_of(other)?, attitude)))
                .collect(),
        });
        Self {
            traffic: Traffic::default(),
            reservations: Default::default(),
            frame: old.frame,
            time: old.time,
            dt: old.dt,
            hours: old.hours,
            skip: None,
            facts: old.facts,
            factions: factions.collect(),
            entities: entities.collect(),
        }
    }
}

impl IdSlot {
    /// Format 1 didn't say which names were made up. One counts as such if the stage has got to its number.
    fn owner(self, serials: &BTreeMap<Name, u64>, origin: u64) -> Option<OwnerRecord> {
        let name = self.name?;
        let is_made_up = name.rsplit_once('-').is_some_and(|(stem, number)| {
            stem != "player"
                && number.parse().is_ok_and(|number: u64| serials.get(stem).is_some_and(|last| number <= *last))
        });
        Some(OwnerRecord {
            identity: Identity { name, origin: is_made_up.then_some(origin) },
            alias: None,
            archetype: self.archetype,
            has_mind: self.has_mind,
            presence: if self.is_away { Presence::Away } else { Presence::Here },
            trips: 0,
        })
    }
}

impl QueuedCommand {
    /// An NPC that is on its way in gets this stage's ids, by name.
    fn record(mut self, names: &BTreeMap<Name, EntityId>, world: &WorldRecord) -> CommandRecord {
        let mut resumes = false;
        if let (Command::BringBack(SavedNpc(npc)), Some((id, name))) = (&mut self.command, &self.born) {
            let npc = Arc::make_mut(npc);
            resumes = npc.id == *id
                && world
                    .entities
                    .get(id.index())
                    .is_some_and(|it| it.name == *name && it.generation == id.generation());
            let others = std::mem::take(&mut npc.acquaintances).into_iter();
            let mut ids: BTreeMap<_, _> =
                others.filter_map(|other| Some((other.id, *names.get(&other.identity.name)?))).collect();
            ids.insert(std::mem::replace(&mut npc.id, *id), *id);
            npc.map_entities(&mut |old| if resumes { Some(old) } else { ids.get(&old).copied() });
        }
        CommandRecord { sender: self.sender, command: self.command, created: self.born, resumes }
    }
}

impl From<ActiveTalk> for TalkRecord {
    fn from(old: ActiveTalk) -> Self {
        Self {
            serial: old.serial,
            cast: Default::default(),
            npc: old.talk.npc,
            with: old.talk.with,
            conversation: old.talk.conversation,
            is_timed: old.talk.is_timed,
            range: old.talk.range,
            cause: old.cause,
            is_free: old.is_free,
            has_begun: old.has_begun,
            is_deserted: false,
            script: old.thread,
            asked: old.asked,
            persona: old.hearing.persona,
            unheard: old.hearing.unheard,
            last_heard: old.hearing.last,
            heard_at: old.hearing.heard_at,
        }
    }
}
