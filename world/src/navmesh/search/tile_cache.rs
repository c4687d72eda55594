//! A mesh with the tiles at hand that a search has lately been to, since finding one in the tile tree takes a while.

use crate::navmesh::mesh::NavMesh;
use crate::navmesh::tile::Tile;
use crate::navmesh::tile_id::TileId;
use std::{cell::Cell, ops::Deref};

const SLOTS: usize = 64;

pub(super) struct CachedMesh<'a> {
    mesh: &'a NavMesh,
    /// The mesh's only tile, if it hasn't been cut up.
    whole: Option<&'a Tile>,
    tiles: [Cell<Option<&'a Tile>>; SLOTS],
}

impl<'a> CachedMesh<'a> {
    #[inline]
    pub fn new(mesh: &'a NavMesh) -> Self {
        let whole = mesh.is_one_tile().then(|| mesh.tile(TileId::WHOLE));
        Self { mesh, whole, tiles: [const { Cell::new(None) }; SLOTS] }
    }

    /// A tile that the mesh is known to have.
    #[inline]
    pub fn tile(&self, id: TileId) -> &'a Tile {
        self.whole.unwrap_or_else(|| self.square(id))
    }

    /// The side in another tile that a side's `twin` stands for, if it is a portal.
    pub fn through_portal(&self, tile: &Tile, twin: u32) -> Option<(&'a Tile, u32)> {
        tile.through_portal(twin, |id| self.square(id))
    }

    fn square(&self, id: TileId) -> &'a Tile {
        let slot = &self.tiles[id.mixed_with(0) as usize % SLOTS];
        let tile = slot.get().filter(|tile| tile.id == id).unwrap_or_else(|| self.mesh.tile(id));
        slot.set(Some(tile));
        tile
    }
}

impl Deref for CachedMesh<'_> {
    type Target = NavMesh;

    fn deref(&self) -> &NavMesh {
        self.mesh
    }
}
