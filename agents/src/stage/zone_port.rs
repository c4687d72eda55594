//! All that the crate `greenroom-zones` does with a stage.

use super::builder::StageBuilder;
use super::stage::Stage;
use crate::api::{
    BodyRecord, Command, Identity, MirroredClaim, Pose, Requirement, Result, Transfer, TransferContent, ZoneChange,
    ZoneInput,
};
use crate::content::Content;
use crate::persist::PendingSave;
use crate::sim::send_command;
use crate::trace::Envelope;
use greenroom_mind::internal::Letter;
use greenroom_world::glam::Vec3;
use greenroom_world::internal::WorldInternals;
use greenroom_world::{BodyKind, EntityId, Name, World};
use std::mem;
use std::sync::Arc;

/// The name that the trace gives to the sender of a zone's commands.
const ZONE: Name = Name::literal("zone");

/// A stage as its zone uses it, between two frames. Each change that it makes is recorded.
///
/// # Errors
/// Every method fails when a frame is in flight, and a change fails as a command does.
#[derive(Clone, Copy)]
pub struct ZonePort<'a>(pub &'a Stage);

/// What an NPC beyond the border is doing.
pub struct Traveller {
    /// Whether it could go on in another zone.
    pub can_leave: bool,
    /// Where it is going, if anywhere.
    pub destination: Option<Vec3>,
}

/// The content that a builder will give its stage.
pub fn content_of(builder: &StageBuilder) -> &Content {
    &builder.content
}

impl ZonePort<'_> {
    /// Makes the stage zone `number` of `count`. Returns whether it was one before, as a zone's save is.
    pub fn join(self, number: u32, count: u32) -> Result<bool> {
        let was_zone = self.0.shared.commands.lock().entities.zone.is_some();
        let mut sim = self.0.idle_sim()?;
        sim.border.outgoing = Some(Vec::new());
        sim.border.claimed = sim.world.current.bodies().filter(|body| body.is_object).map(|body| body.id).collect();
        drop(sim);
        self.send(ZoneChange::Join { number, count })?;
        Ok(was_zone)
    }

    /// Lends out the world as the last frame has left it.
    pub fn with_world<R>(self, read: impl FnOnce(&World) -> R) -> Result<R> {
        Ok(read(&self.0.idle_sim()?.world.current))
    }

    /// Each entity with its kind and its place. Those that waiting commands will create are among them.
    pub fn places(self) -> Result<Vec<(EntityId, BodyKind, Vec3)>> {
        let mut places: Vec<_> =
            self.with_world(|world| world.bodies().map(|body| (body.id, body.kind, body.position)).collect())?;
        for waiting in self.0.shared.commands.lock().waiting.iter() {
            let Some((id, _)) = waiting.record.created else { continue };
            match &waiting.record.command {
                Command::Spawn(npc) => places.push((id, BodyKind::Npc, npc.placement.position)),
                Command::BringBack(npc) => places.push((id, BodyKind::Npc, npc.position())),
                Command::Add(entity) => places.push((id, entity.kind, entity.placement.position)),
                _ => {}
            }
        }
        Ok(places)
    }

    /// Who an entity of this zone is.
    pub fn identity(self, id: EntityId) -> Result<Identity> {
        let entities = &self.0.shared.commands.lock().entities;
        entities.check(id, Requirement::AnyEntity)?;
        Ok(entities.owner(id).ok_or(crate::Error::Stale(id))?.identity.clone())
    }

    /// An entity's id, if it belongs to this zone.
    pub fn find(self, identity: &Identity) -> Option<EntityId> {
        let entities = &self.0.shared.commands.lock().entities;
        entities.identify(identity).filter(|id| !entities.is_in_other_zone(*id))
    }

    /// An entity's id, in whichever zone it is.
    pub fn identify(self, identity: &Identity) -> Option<EntityId> {
        self.0.shared.commands.lock().entities.identify(identity)
    }

    /// Whether an entity belongs to another zone, once the waiting commands have been applied.
    pub fn is_in_other_zone(self, id: EntityId) -> bool {
        self.0.shared.commands.lock().entities.is_in_other_zone(id)
    }

    /// The slots that those NPCs hold which are `wanted`, each as its object, its number and its holder.
    pub fn claims(self, wanted: impl Fn(EntityId) -> bool) -> Result<Vec<(Identity, u8, EntityId)>> {
        let sim = &mut *self.0.idle_sim()?;
        let world = &sim.world.current;
        let entities = &self.0.shared.commands.lock().entities;
        let mut claims = Vec::new();
        sim.border.claimed.retain(|&object| {
            for &(slot, holder) in world.claims_on(object).iter().filter(|(_, holder)| wanted(*holder)) {
                claims.extend(entities.owner(object).map(|owner| (owner.identity.clone(), slot, holder)));
            }
            !world.claims_on(object).is_empty()
        });
        Ok(claims)
    }

    /// Has mirrors give up some slots, and take others from whoever has those.
    pub fn mirror_claims(self, freed: Vec<MirroredClaim>, taken: Vec<MirroredClaim>) -> Result<()> {
        if freed.is_empty() && taken.is_empty() {
            return Ok(());
        }
        self.send(ZoneChange::Claims { freed, taken }).map(drop)
    }

    /// How many living NPCs the zone has, with those that have yet to have a frame.
    pub fn npc_count(self) -> usize {
        self.0.shared.commands.lock().entities.npc_count()
    }

    /// What a living NPC of this zone is doing.
    pub fn traveller(self, npc: EntityId) -> Option<Traveller> {
        self.0.shared.commands.lock().entities.check(npc, Requirement::LivingNpc).ok()?;
        let mind = self.0.shared.lanes.mind(npc);
        Some(Traveller {
            can_leave: mind.as_ref().is_some_and(|mind| !mind.is_tied_to_stage()),
            destination: mind.and_then(|mind| mind.destination()),
        })
    }

    /// Takes an NPC out for another zone, and leaves its mirror.
    pub fn hand_over(self, npc: EntityId, zone: u32) -> Result<Transfer> {
        self.0.idle_sim()?.hand_over(npc, zone)
    }

    /// Has an NPC stand at the border, or walk on.
    pub fn set_waiting(self, npc: EntityId, waits: bool) -> Result<()> {
        self.send(ZoneChange::Wait(npc, waits)).map(drop)
    }

    /// Gives up an entity that another zone has. Returns its id, if it has one here. Any body of it becomes a mirror.
    pub fn release(self, identity: Identity) -> Result<Option<EntityId>> {
        self.send(ZoneChange::Release(identity))
    }

    /// Takes the mail and the changes for other zones. Mail to everyone near is left out unless its centre and radius `reach` one.
    pub fn take_outgoing(self, reach: impl Fn(Vec3, f32) -> bool) -> Result<Vec<Transfer>> {
        let mut sim = self.0.idle_sim()?;
        let now = sim.world.current.time();
        let outgoing = sim.border.outgoing.as_mut().map(mem::take).unwrap_or_default();
        let wanted =
            outgoing.into_iter().filter(|content| content.reach().is_none_or(|(centre, radius)| reach(centre, radius)));
        let entities = &self.0.shared.commands.lock().entities;
        Ok(wanted.map(|content| entities.export(content, now)).collect())
    }

    /// Describes entities, so that another zone can show them.
    pub fn describe(self, ids: &[EntityId]) -> Result<Vec<Transfer>> {
        let world = &self.0.idle_sim()?.world.current;
        let entities = &self.0.shared.commands.lock().entities;
        let describe = |&id: &EntityId| {
            let mut body = BodyRecord::of(id, world)?;
            body.towards.clear();
            // Gossips read what a listener knows, but not how it came to.
            for known in &mut body.deeds {
                known.record = None;
            }
            Some(entities.export(TransferContent::Mirror(id, Box::new(body)), world.time()))
        };
        Ok(ids.iter().filter_map(describe).filter(|mirror| mirror.subject().is_some()).collect())
    }

    /// Takes in what another zone has sent. Returns the id of an NPC or of a mirror.
    pub fn import(self, from: u32, transfer: Transfer) -> Result<Option<EntityId>> {
        if let TransferContent::Kill(_) = transfer.content {
            let victim = transfer.subject().and_then(|identity| self.find(identity));
            return victim.map_or(Ok(None), |id| send_command(&self.0.shared, &ZONE, Command::Kill(id)));
        }
        self.send(ZoneChange::Import { from, transfer, serial: 0 })
    }

    /// Moves mirrors. An id that is no mirror's is passed over.
    pub fn move_mirrors(self, poses: Vec<(EntityId, Pose)>) -> Result<()> {
        self.send(ZoneChange::MoveMirrors(poses)).map(drop)
    }

    /// Removes mirrors. An id that is no mirror's is passed over.
    pub fn remove_mirrors(self, ids: Vec<EntityId>) -> Result<()> {
        self.send(ZoneChange::RemoveMirrors(ids)).map(drop)
    }

    /// Counts and traces mail that can't be passed on.
    pub fn dead_letter(self, transfer: &Transfer, reason: &'static str) {
        let envelope = || {
            let to = transfer.subject().map_or(Name::literal("everyone near"), |identity| identity.name.clone());
            match &transfer.content {
                TransferContent::Letter(letter) => Envelope {
                    from: letter.from_name.clone(),
                    to,
                    kind: Letter::restore(*letter.clone()).message.kind(),
                },
                TransferContent::Kill(_) => Envelope { from: ZONE, to, kind: Name::literal("kill") },
                _ => Envelope { from: ZONE, to, kind: Name::literal("set_fact") },
            }
        };
        self.0.shared.tracer.dead_letter(None, [None; 2], &envelope, reason);
    }

    /// Takes the state for a save that another thread will make.
    pub fn begin_save(self) -> Result<PendingSave> {
        PendingSave::begin(&mut *self.0.idle_sim()?)
    }

    /// Frees the ids of these entities of other zones.
    pub fn forget(self, identities: &[Identity]) {
        let mut queue = self.0.shared.commands.lock();
        let ids = identities.iter().filter_map(|identity| queue.entities.identify(identity)).collect();
        queue.forget(ids);
    }

    fn send(self, change: ZoneChange) -> Result<Option<EntityId>> {
        send_command(&self.0.shared, &ZONE, Command::Zone(ZoneInput(Arc::new(change))))
    }
}
