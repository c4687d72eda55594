//! A number for each link and for each vertex or side that a search has been to, with no need to clear them all.

use crate::navmesh::mesh::NavMesh;
use crate::navmesh::tile::Tile;
use crate::navmesh::tile_id::{TileId, TileMap};

/// The links have the first keys, and each tile gets a run of them when the search first asks.
#[derive(Debug, Default)]
pub(super) struct Marks {
    /// For each key, the search that last set it, and its number in that search.
    marks: Vec<(u32, u32)>,
    /// The number of the current search.
    search: u32,
    first_keys: TileMap<u32>,
    /// The tile that was last asked for, with its first key.
    last: (TileId, u32),
    used: u32,
}

impl Marks {
    /// Forgets the last search. `count` gives the number of keys that a tile needs.
    pub fn restart(&mut self, mesh: &NavMesh, count: impl Fn(&Tile) -> usize) {
        self.search = self.search.wrapping_add(1);
        if self.search == 0 {
            self.marks = Vec::new();
            self.search = 1;
        }
        self.first_keys.clear();
        self.used = 0;
        self.reserve(mesh.links.all().len());
        self.last = (TileId::WHOLE, self.reserve(mesh.find_tile(TileId::WHOLE).map_or(0, count)));
    }

    /// The first key of a tile that needs `count` of them.
    #[inline]
    pub fn first_key(&mut self, tile: TileId, count: usize) -> u32 {
        if self.last.0 != tile {
            self.enter(tile, count);
        }
        self.last.1
    }

    #[inline]
    pub fn get(&self, key: u32) -> Option<u32> {
        let (search, number) = self.marks[key as usize];
        (search == self.search).then_some(number)
    }

    #[inline]
    pub fn set(&mut self, key: u32, number: u32) {
        self.marks[key as usize] = (self.search, number);
    }

    #[inline(never)]
    fn enter(&mut self, tile: TileId, count: usize) {
        let first = *self.first_keys.entry(tile).or_insert(self.used);
        if first == self.used {
            self.reserve(count);
        }
        self.last = (tile, first);
    }

    /// Sets aside a run of keys, and returns the first.
    fn reserve(&mut self, count: usize) -> u32 {
        let first = self.used;
        self.used += count as u32;
        if self.marks.len() < self.used as usize {
            self.marks.resize(self.used as usize, (0, 0));
        }
        first
    }
}
