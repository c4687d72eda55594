//! Commands that add, change and remove entities.

use super::Handle;
use crate::api::{Command, Entity, Error, Npc, Result, SavedNpc};
use greenroom_world::glam::Vec3;
use greenroom_world::internal::PlaceFinder;
use greenroom_world::{Attitude, EntityId, Name, Size, Subject, Value};

impl Handle {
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
    /// On a stage where it has been before, it has its old id, so all that others know of it holds. If it has been on
    /// no other stage since, it goes on with what it was doing. Otherwise it chooses afresh.
    pub fn bring_back(&self, npc: &SavedNpc) -> Result<EntityId> {
        let terrain = self.shared.snapshot.load().terrain().clone();
        let body = &npc.0.body;
        let mut npc = npc.clone();
        if npc.0.avoids_solids && terrain.encloses(body.position) {
            let place = PlaceFinder::new(&terrain).nearest(body.position, body.size.radius, false);
            npc = npc.at(place.ok_or(Error::OffMesh(body.position))?);
        }
        self.create(Command::BringBack(npc))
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
}
