//! Where commands wait for the next frame, and where ids and names are given out.

use crate::{Command, Content, Error, Result, SavedNpc};
use greenroom_mind::Behaviour;
use greenroom_world::{BodyKind, EntityId, Name, UnknownName};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Instant;

const MAX_WAITING: usize = 1 << 20;
const MAX_ENTITIES: usize = 1 << 20;
/// Of obstacles, and of links.
const MAX_FIXTURES: usize = 1 << 16;
/// Each NPC's distance from each focus is worked out, and each navmesh is carved.
const MAX_FOCI: usize = 1024;
const MAX_NAVMESHES: usize = 64;
/// Actors other than entities go by these in the trace, and by `selector/` and a layer.
const RESERVED: [&str; 5] = ["game", "dialogue", "director", "llm", "planner"];

#[derive(Debug)]
pub(crate) struct Intake {
    /// The content as it will be once the waiting commands have been applied.
    pub content: Content,
    pub ledger: Ledger,
    /// Everything admitted since a recording began.
    pub log: Option<Vec<Input>>,
    pub closed: bool,
    oldest: Option<Instant>,
}

/// Who exists once the waiting commands have been applied, and those commands.
///
/// Ids depend only on the order of commands, so a replay gets the same ones.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    seats: Vec<Seat>,
    free: VecDeque<u32>,
    names: BTreeMap<Name, EntityId>,
    /// The last number that was used in a made-up name, for each stem.
    serials: BTreeMap<Name, u64>,
    obstacles: BTreeSet<Name>,
    links: BTreeSet<Name>,
    navmeshes: BTreeSet<Name>,
    foci: BTreeSet<Name>,
    pub waiting: Vec<Admitted>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Seat {
    generation: u32,
    name: Option<Name>,
    has_mind: bool,
    /// What it was spawned as, if it is or was an NPC.
    archetype: Option<Name>,
    /// Its id and its name are kept for it.
    is_away: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Admitted {
    pub sender: Name,
    pub command: Command,
    /// The entity that the command creates.
    pub born: Option<(EntityId, Name)>,
    /// What a reload's sources come to.
    #[serde(skip)]
    pub content: Option<Content>,
}

/// One entry of a recording.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Input {
    Command(Name, Command),
    /// With the units that a budget in milliseconds came to.
    Step(f32, u32),
}

/// All that one step takes in.
pub(crate) struct Batch {
    pub dt: f32,
    pub measured_units: u32,
    pub commands: Vec<Admitted>,
    /// When the oldest command was sent, or else when the step began.
    pub since: Instant,
}

impl Intake {
    pub fn new(content: Content) -> Self {
        Self { content, ledger: Ledger::default(), log: None, closed: false, oldest: None }
    }

    pub fn check_ids(&self, command: &Command) -> Result<()> {
        if self.closed {
            return Err(Error::Closed);
        }
        command.entities().try_for_each(|(id, needs_mind)| self.ledger.check(id, needs_mind))
    }

    /// Queues a command that has passed [`Command::check`]. A reload comes with its `content`.
    pub fn admit(&mut self, sender: &Name, command: Command, content: Option<Content>) -> Result<Option<EntityId>> {
        match self.check_ids(&command) {
            Err(Error::Away(_)) if matches!(command, Command::Despawn(_)) => {}
            checked => checked?,
        }
        let ledger = &mut self.ledger;
        if ledger.waiting.len() >= MAX_WAITING {
            return Err(Error::TooManyCommands(MAX_WAITING));
        }
        if let Some(content) = &content {
            ledger.check_archetypes(self.content.behaviour(), content.behaviour())?;
            self.content = content.clone();
        }
        let is_controller = |id: EntityId| {
            ledger.seats[id.index()].archetype.as_ref().is_some_and(|it| self.content.behaviour().is_controller(it))
        };
        let command = match command {
            // A controller leaves no corpse.
            Command::Kill(id) if is_controller(id) => Command::Despawn(id),
            other => other,
        };
        let mut born = None;
        match &command {
            Command::Spawn(npc) => born = Some(ledger.seat(npc.placement.name.as_ref(), &npc.archetype, true)?),
            Command::TakeOut(id) => ledger.seats[id.index()].is_away = true,
            Command::BringBack(npc) => born = Some(ledger.seat_again(npc)?),
            Command::Add(entity) => {
                born = Some(ledger.seat(entity.placement.name.as_ref(), stem(entity.kind), false)?)
            }
            Command::Despawn(id) => ledger.unseat(*id),
            Command::Kill(id) => ledger.seats[id.index()].has_mind = false,
            Command::SetObstacle { name, .. } => add(&mut ledger.obstacles, name, MAX_FIXTURES, "obstacles")?,
            Command::SetLink { name, .. } => add(&mut ledger.links, name, MAX_FIXTURES, "links")?,
            Command::SetNavMesh { name, .. } => add(&mut ledger.navmeshes, name, MAX_NAVMESHES, "navmeshes")?,
            Command::SetFocus { name, .. } => add(&mut ledger.foci, name, MAX_FOCI, "focus points")?,
            Command::RemoveFocus(name) => _ = knowing(&mut ledger.foci, "focus", name)?.remove(name),
            Command::RemoveObstacle(name) => _ = knowing(&mut ledger.obstacles, "obstacle", name)?.remove(name),
            Command::RemoveLink(name) => _ = knowing(&mut ledger.links, "link", name)?.remove(name),
            Command::RemoveNavMesh(name) => _ = knowing(&mut ledger.navmeshes, "navmesh", name)?.remove(name),
            Command::SwitchLink { name, .. } => _ = knowing(&mut ledger.links, "link", name)?,
            _ => {}
        }
        if let Some(log) = &mut self.log {
            log.push(Input::Command(sender.clone(), command.clone()));
        }
        self.oldest.get_or_insert_with(Instant::now);
        let id = born.as_ref().map(|(id, _)| *id);
        ledger.waiting.push(Admitted { sender: sender.clone(), command, born, content });
        Ok(id)
    }

    pub fn take_batch(&mut self, dt: f32, measured_units: u32) -> Batch {
        if let Some(log) = &mut self.log {
            log.push(Input::Step(dt, measured_units));
        }
        let since = self.oldest.take().unwrap_or_else(Instant::now);
        Batch { dt, measured_units, commands: std::mem::take(&mut self.ledger.waiting), since }
    }
}

impl Ledger {
    pub fn names(&self) -> &BTreeMap<Name, EntityId> {
        &self.names
    }

    /// What a living NPC was spawned as.
    pub fn archetype(&self, id: EntityId) -> Option<&Name> {
        self.seats
            .get(id.index())
            .filter(|seat| seat.has_mind && seat.generation == id.generation())?
            .archetype
            .as_ref()
    }

    pub fn check(&self, id: EntityId, needs_mind: bool) -> Result<()> {
        match self.seats.get(id.index()).filter(|seat| seat.generation == id.generation()) {
            Some(Seat { name: Some(name), is_away: true, .. }) => Err(Error::Away(name.clone())),
            Some(Seat { name: Some(name), has_mind: false, .. }) if needs_mind => Err(Error::NotAnNpc(name.clone())),
            Some(Seat { name: Some(_), .. }) => Ok(()),
            _ => Err(Error::Stale(id)),
        }
    }

    /// `false` for one that has been killed. Anything else that isn't a living NPC is an error.
    pub fn is_living_npc(&self, id: EntityId) -> Result<bool> {
        self.check(id, false)?;
        let seat = &self.seats[id.index()];
        if seat.archetype.is_some() { Ok(seat.has_mind) } else { self.check(id, true).map(|()| true) }
    }

    /// A file that was cut off at the end of a table is sound, and this is what gives it away.
    fn check_archetypes(&self, old: &Behaviour, new: &Behaviour) -> Result<()> {
        for Seat { name, archetype, .. } in self.seats.iter().filter(|seat| seat.has_mind) {
            if let Some((name, kind)) = name
                .as_ref()
                .zip(archetype.as_ref())
                .filter(|(_, it)| new.check_archetype(it).is_err() && old.check_archetype(it).is_ok())
            {
                return Err(Error::Invalid(format!(
                    "the new content has no archetype `{kind}`, which `{name}` still is"
                )));
            }
        }
        Ok(())
    }

    /// For a waiting command that a loaded save has had to drop.
    pub fn unseat_unborn(&mut self, id: EntityId) {
        if self.check(id, false).is_ok() {
            self.unseat(id);
        }
    }

    fn seat_again(&mut self, npc: &SavedNpc) -> Result<(EntityId, Name)> {
        let (id, name) = (npc.0.body.id, npc.name());
        if matches!(self.check(id, true), Err(Error::Away(kept)) if kept == *name) {
            self.seats[id.index()].is_away = false;
            return Ok((id, name.clone()));
        }
        self.seat(Some(name), npc.0.mind.archetype(), true)
    }

    fn seat(&mut self, name: Option<&Name>, stem: &str, has_mind: bool) -> Result<(EntityId, Name)> {
        if self.names.len() >= MAX_ENTITIES {
            return Err(Error::Invalid(format!("a stage holds up to {MAX_ENTITIES} entities")));
        }
        let name = match name {
            Some(name)
                if self.names.contains_key(name)
                    || RESERVED.contains(&name.as_str())
                    || name.starts_with("selector/") =>
            {
                return Err(Error::Invalid(format!("the name `{name}` is taken")));
            }
            Some(name) => name.clone(),
            None => self.make_up_name(stem),
        };
        // Oldest first, so that the names of the departed stay readable for as long as can be.
        let index = self.free.pop_front().unwrap_or_else(|| {
            self.seats.push(Seat::default());
            self.seats.len() as u32 - 1
        });
        let seat = &mut self.seats[index as usize];
        (seat.name, seat.has_mind, seat.archetype) = (Some(name.clone()), has_mind, has_mind.then(|| stem.into()));
        let id = EntityId::new(index, seat.generation);
        self.names.insert(name.clone(), id);
        Ok((id, name))
    }

    fn unseat(&mut self, id: EntityId) {
        let seat = &mut self.seats[id.index()];
        seat.name.take().and_then(|name| self.names.remove(&name));
        (seat.is_away, seat.has_mind) = (false, false);
        // A seat whose generations have run out is retired, so that no id ever comes round again.
        if let Some(generation) = seat.generation.checked_add(1) {
            seat.generation = generation;
            self.free.push_back(id.index() as u32);
        }
    }

    fn make_up_name(&mut self, stem: &str) -> Name {
        let serial = self.serials.entry(stem.into()).or_default();
        loop {
            *serial += 1;
            let name = Name::from(format!("{stem}-{serial}"));
            if !self.names.contains_key(&name) {
                return name;
            }
        }
    }
}

fn add(names: &mut BTreeSet<Name>, name: &Name, most: usize, what: &str) -> Result<()> {
    if names.len() >= most && !names.contains(name) {
        return Err(Error::Invalid(format!("a stage holds up to {most} {what}")));
    }
    names.insert(name.clone());
    Ok(())
}

/// The set, provided that it holds `name`.
fn knowing<'a>(names: &'a mut BTreeSet<Name>, what: &'static str, name: &Name) -> Result<&'a mut BTreeSet<Name>> {
    if names.contains(name) { Ok(names) } else { Err(UnknownName::new(what, name, names.iter()).into()) }
}

fn stem(kind: BodyKind) -> &'static str {
    match kind {
        BodyKind::Player => "player",
        BodyKind::Corpse => "corpse",
        _ => "prop",
    }
}
