//! Sending commands.

mod directing;
mod talking;
mod terrain;
mod voicing;

use crate::lanes::Knock;
use crate::{Command, Entity, Error, Hang, Npc, Result, SavedNpc, shared::Shared};
use greenroom_mind::{
    Address, Key, Letter, Mail, Message, Order, Payload, Sources, Stimulus, Storable, Threat, Ticket,
};
use greenroom_world::{Attitude, EntityId, Footing, Name, Ray, Size, Snapshot, Subject, Terrain, Value, glam::Vec3};
use std::{fmt, sync::Arc, time::Instant};

/// Sends commands to a stage from any thread, at any time. Cheap to clone. A [`Stage`](crate::Stage) derefs to one.
///
/// # Errors
/// Every method checks its arguments at once. An unknown name, a stale id, a NaN or a closed stage
/// gives an [`Error`](crate::Error), and the command is dropped.
#[derive(Clone)]
pub struct Handle {
    pub(crate) shared: Arc<Shared>,
    /// Who the trace says that its messages are from.
    pub(crate) sender: Name,
}

impl Handle {
    /// Sends any command. Returns the entity that it creates, or the NPC that an aim hits.
    pub fn send(&self, command: Command) -> Result<Option<EntityId>> {
        let (shared, sent_at) = (&*self.shared, Instant::now());
        // Resolving content takes milliseconds, which no other thread should wait for.
        let content = match &command {
            Command::Reload(sources) => Some(self.content().with_sources(sources)?),
            _ => None,
        };
        let mut intake = shared.intake.lock();
        command.check(&intake.content, &shared.level)?;
        if !matches!(
            command,
            Command::Aim { .. } | Command::Threaten { .. } | Command::OfferLines { .. } | Command::OfferSentence { .. }
        ) {
            return intake.admit(&self.sender, command, content);
        }
        intake.check_ids(&command)?;
        drop(intake);

        let threat = match command {
            Command::Aim { by, ray } => {
                // The snapshot still holds those who were killed or despawned since it was taken.
                let is_target = |npc| npc != by && shared.intake.lock().ledger.check(npc, true).is_ok();
                let hit = shared.snapshot.load().first_npc_along(ray, shared.settings.aim_range, is_target);
                hit.map(|(npc, _)| (npc, Threat::new(by, ray.origin)))
            }
            Command::Threaten { npc, threat } => Some((npc, threat)),
            offer => {
                self.take_offer(offer);
                None
            }
        };
        Ok(threat.map(|(npc, threat)| {
            let refusal = match shared.door(npc) {
                Some(door) => (!door.knock(Knock { npc, threat, sent_at })).then_some("too many threats are waiting"),
                None => Some("no such NPC"),
            };
            refusal.inspect(|reason| shared.journal.undelivered_threat(&shared.snapshot.load(), npc, reason));
            npc
        }))
    }

    /// Spawns an NPC on the nearest place on the navmesh. The id can be used at once.
    pub fn spawn(&self, npc: Npc) -> Result<EntityId> {
        self.create(Command::Spawn(npc))
    }

    /// Adds a player, a prop or a corpse. The id can be used at once.
    pub fn add(&self, entity: Entity) -> Result<EntityId> {
        self.create(Command::Add(entity))
    }

    /// Removes an entity. Its id is stale from this call on.
    pub fn despawn(&self, entity: EntityId) -> Result<()> {
        self.submit(Command::Despawn(entity))
    }

    /// Turns an entity into a corpse that others can see. It keeps its id, and an NPC loses its mind.
    /// A controller is despawned instead.
    pub fn kill(&self, entity: EntityId) -> Result<()> {
        self.submit(Command::Kill(entity))
    }

    /// Puts an NPC that was [taken out](crate::Stage::take_out) on this stage, with its facts, its blackboard, its
    /// memories and its unread mail.
    ///
    /// On a stage where it has been before, it has its old id, so all that others know of it holds. If it has been on no
    /// other stage since, it goes on with what it was doing. Otherwise it chooses afresh.
    pub fn bring_back(&self, npc: &SavedNpc) -> Result<EntityId> {
        let (level, body, mut npc) = (&self.shared.level, &npc.0.body, npc.clone());
        if npc.0.avoids_solids && level.encloses(body.position) {
            let place = Footing::new(&Terrain::from(level.clone())).nearest(body.position, body.size.radius, false);
            npc = npc.at(place.ok_or(Error::OffMesh(body.position))?);
        }
        self.create(Command::BringBack(npc))
    }

    /// The game's code that has run for longer than the [watchdog](crate::StageBuilder::watchdog) allows, for as long as it does.
    pub fn hang(&self) -> Option<Hang> {
        self.shared.kennel.hang()
    }

    /// Moves an entity. Only the horizontal part of `facing` counts, and without one the facing stays.
    pub fn set_pose(&self, entity: EntityId, position: impl Into<Vec3>, facing: impl Into<Vec3>) -> Result<()> {
        self.submit(Command::SetPose { entity, position: position.into(), facing: facing.into() })
    }

    /// Changes an entity's size and eye height, as when it crouches.
    pub fn set_size(&self, entity: EntityId, size: Size) -> Result<()> {
        self.submit(Command::SetSize { entity, size })
    }

    /// Moves an entity to another faction.
    pub fn set_faction(&self, entity: EntityId, faction: impl Into<Name>) -> Result<()> {
        self.submit(Command::SetFaction { entity, faction: faction.into() })
    }

    /// Changes how one faction regards another, in that direction only.
    pub fn set_attitude(&self, of: impl Into<Name>, towards: impl Into<Name>, attitude: Attitude) -> Result<()> {
        self.submit(Command::SetAttitude { of: of.into(), towards: towards.into(), attitude })
    }

    /// Sets a declared fact on an entity, on a pair `(of, towards)`, or on [`Subject::World`].
    pub fn set_fact(&self, subject: impl Into<Subject>, name: impl Into<Name>, value: impl Into<Value>) -> Result<()> {
        self.submit(Command::SetFact { subject: subject.into(), name: name.into(), value: value.into() })
    }

    /// Sends one of the game's own messages to an NPC, or to all [within a radius](Address::within).
    pub fn tell<M: Message>(&self, to: impl Into<Address>, message: &M) -> Result<()> {
        self.post(to, Mail::Custom(Payload::new(M::NAME, message)?))
    }

    /// Gives a stimulus to an NPC, such as damage, or to all [within a radius](Address::within), such as a sound.
    pub fn stimulate(&self, to: impl Into<Address>, stimulus: Stimulus) -> Result<()> {
        self.post(to, Mail::Stimulus(stimulus))
    }

    /// Wipes an NPC's memories, suspicions and enemy. What is still in sight is noticed anew, and a fright wears off as usual.
    pub fn forget(&self, npc: impl Into<Address>) -> Result<()> {
        self.post(npc, Mail::Forget)
    }

    /// Takes control of an NPC until an [`Action`](greenroom_mind::Action) or a [`Node`](greenroom_mind::Node) ends.
    /// It replaces an earlier order, and a reflex may pause it.
    pub fn order(&self, npc: impl Into<Address>, order: impl Order) -> Result<()> {
        self.post(npc, Mail::Order { action: order.payload()?, interruptible: true })
    }

    /// Like [`order`](Self::order), but no new reflex starts and the NPC turns to nothing until it ends.
    pub fn order_uninterrupted(&self, npc: impl Into<Address>, order: impl Order) -> Result<()> {
        self.post(npc, Mail::Order { action: order.payload()?, interruptible: false })
    }

    /// Says that the game has performed a [game action](greenroom_mind::GameAction). A ticket whose action
    /// has ended, or whose NPC is gone, is ignored.
    pub fn finish_action(&self, ticket: Ticket, succeeded: bool) -> Result<()> {
        match self.post(ticket.npc(), Mail::Finish { ticket, succeeded }) {
            Err(Error::Stale(_) | Error::Away(_) | Error::NotAnNpc(_)) => Ok(()),
            other => other,
        }
    }

    /// Writes on an NPC's blackboard. `None`, or NaN, clears the entry.
    pub fn set_blackboard<T: Storable>(
        &self,
        npc: impl Into<Address>,
        key: Key<T>,
        value: impl Into<Option<T>>,
    ) -> Result<()> {
        let entry = value.into().map_or(Ok(None), T::into_entry)?;
        self.post(npc, Mail::Note { key: Name::literal(key.name()), entry })
    }

    /// Replaces the content under the running NPCs. One whose tree or action has changed stops it and chooses
    /// afresh, and the rest go on undisturbed. Content with a mistake, or without an archetype that is in use,
    /// is an error and changes nothing. [`watch`](Self::watch) calls this when files change.
    pub fn reload(&self, sources: Sources) -> Result<()> {
        self.submit(Command::Reload(sources))
    }

    /// The content that the next frame will run on.
    pub fn content(&self) -> crate::Content {
        self.shared.intake.lock().content.clone()
    }

    /// Cancels an NPC's order, if it has one, and hands control back.
    pub fn cancel_order(&self, npc: impl Into<Address>) -> Result<()> {
        self.post(npc, Mail::CancelOrder)
    }

    /// Aims along a ray. Call it in each frame that the player aims.
    ///
    /// The nearest NPC on the ray, if no wall is nearer, is threatened and returned. It answers at
    /// once, even in mid-frame: see [`Stage::reactions`](crate::Stage::reactions). The ray meets
    /// NPCs where the [snapshot](Self::snapshot) has them.
    pub fn aim(&self, by: EntityId, ray: Ray) -> Result<Option<EntityId>> {
        self.send(Command::Aim { by, ray })
    }

    /// Like [`aim`](Self::aim), for a game that has cast its own ray. The NPC must have had a frame.
    pub fn threaten(&self, npc: EntityId, threat: Threat) -> Result<()> {
        self.submit(Command::Threaten { npc, threat })
    }

    /// The entity with a name, as after a load.
    pub fn find(&self, name: &str) -> Result<EntityId> {
        self.shared.intake.lock().ledger.find(name)
    }

    /// The world as NPCs saw it in the latest frame: with that frame's commands, and before its motions.
    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.shared.snapshot.load_full()
    }

    pub(crate) fn for_game(shared: Arc<Shared>) -> Self {
        Self { shared, sender: Letter::GAME }
    }

    fn submit(&self, command: Command) -> Result<()> {
        self.send(command).map(drop)
    }

    fn post(&self, to: impl Into<Address>, mail: Mail) -> Result<()> {
        self.submit(Command::Post { to: to.into(), mail })
    }

    fn create(&self, command: Command) -> Result<EntityId> {
        Ok(self.send(command)?.expect("the intake gives an id to each entity that it admits"))
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle").field("sender", &self.sender).finish_non_exhaustive()
    }
}
