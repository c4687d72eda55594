//! Commands about the ground: obstacles, links, further navmeshes, and where an NPC may go.

use super::Handle;
use crate::api::{Command, Result};
use greenroom_mind::{Address, Mail};
use greenroom_world::{EntityId, Link, Name, NavMesh, Obstacle, PathOptions};
use std::sync::Arc;

impl Handle {
    /// Adds an obstacle, or moves or changes the one of that name.
    ///
    /// All changes between two frames are carved together, and only NPCs whose way an obstacle now
    /// crosses plan again.
    pub fn set_obstacle(&self, name: impl Into<Name>, obstacle: Obstacle) -> Result<()> {
        self.submit(Command::SetObstacle { name: name.into(), obstacle })
    }

    /// Removes an obstacle, and gives its ground back.
    pub fn remove_obstacle(&self, name: impl Into<Name>) -> Result<()> {
        self.submit(Command::RemoveObstacle(name.into()))
    }

    /// Adds a link, or changes the one of that name. An NPC that comes to it raises
    /// [`Event::LinkEntered`](crate::Event::LinkEntered).
    pub fn set_link(&self, name: impl Into<Name>, link: Link) -> Result<()> {
        self.submit(Command::SetLink { name: name.into(), link })
    }

    /// Opens or closes a link. An NPC that is already on it goes on.
    pub fn switch_link(&self, name: impl Into<Name>, enabled: bool) -> Result<()> {
        self.submit(Command::SwitchLink { name: name.into(), enabled })
    }

    /// Removes a link.
    pub fn remove_link(&self, name: impl Into<Name>) -> Result<()> {
        self.submit(Command::RemoveLink(name.into()))
    }

    /// Says that the game has taken an NPC across its link. It goes on from the far end.
    pub fn finish_link(&self, npc: EntityId) -> Result<()> {
        self.post(npc, Mail::LinkFinished)
    }

    /// Adds a navmesh, or replaces the one of that name. `default` is the level's own. Each NPC uses
    /// the narrowest mesh that its radius fits. Saves and recordings hold the whole mesh.
    pub fn set_navmesh(&self, name: impl Into<Name>, navmesh: impl Into<Arc<NavMesh>>) -> Result<()> {
        self.submit(Command::SetNavMesh { name: name.into(), navmesh: navmesh.into() })
    }

    /// Removes a navmesh that was set. Removing `default` brings the level's own back.
    pub fn remove_navmesh(&self, name: impl Into<Name>) -> Result<()> {
        self.submit(Command::RemoveNavMesh(name.into()))
    }

    /// Sets which areas an NPC may enter and what they cost it, as when it gets a key.
    pub fn set_path_options(&self, npc: impl Into<Address>, options: PathOptions) -> Result<()> {
        self.post(npc, Mail::PathOptions(options))
    }
}
