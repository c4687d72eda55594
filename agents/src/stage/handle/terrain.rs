//! Commands about the ground: obstacles, links, doors, chunks, cells, further navmeshes, and where an NPC may go.

use super::Handle;
use crate::api::{Command, Result};
use greenroom_mind::{Address, Mail};
use greenroom_world::{
    Cell, CellPos, Chunk, Door, DoorState, EntityId, Layout, Level, Link, Name, NavMesh, Obstacle, PathOptions,
};
use std::sync::Arc;

impl Handle {
    /// Adds an obstacle, or moves or changes the one of that name.
    ///
    /// Only the tiles under it are carved again, and only NPCs whose way it crosses plan again. One that it is put on
    /// steps out on its own side.
    pub fn set_obstacle(&self, name: impl Into<Name>, obstacle: Obstacle) -> Result<()> {
        self.submit(Command::SetObstacle { name: name.into(), obstacle })
    }

    /// Removes an obstacle, and gives its ground back.
    pub fn remove_obstacle(&self, name: impl Into<Name>) -> Result<()> {
        self.submit(Command::RemoveObstacle(name.into()))
    }

    /// Adds a link, or changes the one of that name. An NPC that comes to it raises
    /// [`Event::LinkEntered`](crate::Event::LinkEntered). Both ends must have ground within 2 m.
    pub fn set_link(&self, name: impl Into<Name>, link: Link) -> Result<()> {
        self.submit(Command::SetLink { name: name.into(), link })
    }

    /// Opens or closes a link. An NPC that waits for the game to take it across is called off, and one that the stage
    /// is moving across goes on.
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

    /// Calls an NPC off the link or the door that it has come to. It goes back to where it got on, and looks for
    /// another way.
    pub fn refuse_link(&self, npc: EntityId) -> Result<()> {
        self.post(npc, Mail::LinkRefused)
    }

    /// Adds a door, or changes the one of that name. The door of a grid's cell keeps its place and its size.
    pub fn set_door(&self, name: impl Into<Name>, door: Door) -> Result<()> {
        self.submit(Command::SetDoor { name: name.into(), door: Box::new(door) })
    }

    /// Opens, shuts or locks a door.
    pub fn set_door_state(&self, name: impl Into<Name>, state: DoorState) -> Result<()> {
        self.submit(Command::SetDoorState { name: name.into(), state })
    }

    /// Removes a door, and leaves its doorway open.
    pub fn remove_door(&self, name: impl Into<Name>) -> Result<()> {
        self.submit(Command::RemoveDoor(name.into()))
    }

    /// Says that the game has played the opening of an NPC's [animated](Door::animated) door. The NPC walks through.
    pub fn finish_door(&self, npc: EntityId) -> Result<()> {
        self.finish_link(npc)
    }

    /// Adds a chunk, or replaces or moves the one of that name. It joins the chunks that it touches.
    ///
    /// A chunk that overlaps other ground, or just misses a neighbour, is refused. Saves and recordings hold its level.
    pub fn set_chunk(&self, name: impl Into<Name>, chunk: Chunk) -> Result<()> {
        self.submit(Command::SetChunk { name: name.into(), chunk })
    }

    /// Removes a chunk. An NPC that is left with no ground raises [`Event::GroundLost`](crate::Event::GroundLost).
    pub fn remove_chunk(&self, name: impl Into<Name>) -> Result<()> {
        self.submit(Command::RemoveChunk(name.into()))
    }

    /// Drops a chunk's triangles and takes it out of the navmesh, but keeps its own small navmesh. NPCs there are dormant,
    /// and go on travelling in it and through it. [`set_chunk`](Self::set_chunk) loads it again.
    pub fn unload_chunk(&self, name: impl Into<Name>) -> Result<()> {
        self.submit(Command::UnloadChunk(name.into()))
    }

    /// Changes a cell of a level that was [made from a grid](Level::from_cells).
    pub fn set_cell(&self, place: impl Into<CellPos>, cell: Cell) -> Result<()> {
        self.submit(Command::SetCell { place: place.into(), cell })
    }

    /// Replaces the whole level: its triangles, its own navmesh and its cells. All else stays. Saves and recordings hold
    /// the new level, so for a part that changes, a [chunk](Self::set_chunk) is cheaper.
    pub fn set_level(&self, level: Level) -> Result<()> {
        self.submit(Command::SetLevel(level))
    }

    /// Adds a navmesh, or replaces the one of that name. `default` is the level's own. Each NPC uses
    /// the narrowest mesh that its radius fits. Saves and recordings hold the whole mesh.
    ///
    /// A `default` mesh that was baked from other triangles brings those with it, as [`set_level`](Self::set_level)
    /// does, so that NPCs see as they walk.
    pub fn set_navmesh(&self, name: impl Into<Name>, navmesh: impl Into<Arc<NavMesh>>) -> Result<()> {
        let name = name.into();
        let navmesh = navmesh.into();
        if name == Layout::DEFAULT_MESH
            && let Some(level) = Level::of_navmesh(&navmesh)
        {
            let current = self.shared.commands.lock().names.ground.level().clone();
            if !level.has_same_geometry(&current) {
                return self.set_level(level);
            }
        }
        self.submit(Command::SetNavMesh { name, navmesh })
    }

    /// Removes a navmesh that was set. Removing `default` brings back the level that the stage was built with.
    pub fn remove_navmesh(&self, name: impl Into<Name>) -> Result<()> {
        self.submit(Command::RemoveNavMesh(name.into()))
    }

    /// Sets which areas an NPC may enter and what they cost it, as when it gets a key.
    pub fn set_path_options(&self, npc: impl Into<Address>, options: PathOptions) -> Result<()> {
        self.post(npc, Mail::PathOptions(options))
    }
}
