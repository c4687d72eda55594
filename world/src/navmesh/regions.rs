//! Which parts of a mesh are joined, worked out from the regions of its tiles.
//!
//! Each root of the tile tree first merges the regions of its own tiles, and keeps that result until it changes. So
//! after a change, only the roots' few regions have to be merged again.

use super::area::Area;
use super::tile::{Region, Tile};
use super::tile_id::{TileId, TileMap};
use std::sync::Arc;

/// Sets of numbers that can be merged, by union-find.
pub(super) struct Sets(Vec<u32>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    pub fn merge(&mut self, a: u32, b: u32) {
        let [a, b] = [self.find(a), self.find(b)];
        self.0[a.max(b) as usize] = a.min(b);
    }

    /// The number of each member's set. Sets are numbered from 0, in the order of their first members.
    pub fn labels(&mut self) -> Vec<u32> {
        let mut labels: Vec<u32> = Vec::with_capacity(self.0.len());
        let mut count = 0;
        for member in 0..self.0.len() as u32 {
            let first = self.find(member);
            labels.push(if first == member { count } else { labels[first as usize] });
            count += u32::from(first == member);
        }
        labels
    }
}

/// Small regions, and which of them touch.
#[derive(Default)]
struct SmallRegions {
    areas: Vec<Area>,
    touching: Vec<[u32; 2]>,
}

impl SmallRegions {
    /// Adds regions, and returns the number that the first of them gets.
    fn add(&mut self, regions: &[Region]) -> u32 {
        let first = self.areas.len() as u32;
        for (region, number) in regions.iter().zip(first..) {
            self.areas.push(region.area);
            self.touching.extend(region.neighbours.iter().map(|neighbour| [number, first + neighbour]));
        }
        first
    }

    /// Merges those that touch and have the same area. Returns the large regions, and the one that each part is in.
    fn merge(self) -> (Vec<Region>, Vec<u32>) {
        let mut sets = Sets::new(self.areas.len());
        let (alike, unlike): (Vec<_>, Vec<_>) =
            self.touching.into_iter().partition(|&[a, b]| self.areas[a as usize] == self.areas[b as usize]);
        for [a, b] in alike {
            sets.merge(a, b);
        }
        let labels = sets.labels();
        let mut regions = Vec::new();
        for (&label, &area) in labels.iter().zip(&self.areas) {
            if label as usize == regions.len() {
                regions.push(Region { area, neighbours: Vec::new() });
            }
        }
        for [a, b] in unlike.into_iter().map(|pair| pair.map(|part| labels[part as usize])) {
            regions[a as usize].neighbours.push(b);
            regions[b as usize].neighbours.push(a);
        }
        for region in &mut regions {
            region.neighbours.sort_unstable();
            region.neighbours.dedup();
        }
        (regions, labels)
    }
}

/// The regions of one root's tiles, merged.
#[derive(Debug)]
pub(super) struct RootRegions {
    /// Each tile, in order of id, with the place of its first region in `labels`.
    tiles: Vec<(TileId, u32)>,
    /// The merged region that each region of each tile is in.
    labels: Vec<u32>,
    regions: Vec<Region>,
    /// Each merged region with a tile of another root, and a region there that it touches.
    exits: Vec<(u32, TileId, u32)>,
}

impl RootRegions {
    pub fn new(mut tiles: Vec<&Tile>) -> Self {
        tiles.sort_unstable_by_key(|tile| tile.id);
        let mut parts = SmallRegions::default();
        let firsts: Vec<(TileId, u32)> = tiles.iter().map(|tile| (tile.id, parts.add(&tile.regions))).collect();
        let mut exits = Vec::new();
        for (tile, (_, first)) in tiles.iter().zip(&firsts) {
            // A portal is in both of its tiles, and one of them is enough.
            for portal in tile.portals.iter().filter(|portal| portal.other > tile.id) {
                let own = first + tile.polygons[tile.side(portal.side).polygon as usize].region;
                match firsts.binary_search_by_key(&portal.other, |(id, _)| *id) {
                    Ok(other) => parts.touching.push([own, firsts[other].1 + portal.other_region]),
                    Err(_) => exits.push((own, portal.other, portal.other_region)),
                }
            }
        }
        let (regions, labels) = parts.merge();
        for (own, ..) in &mut exits {
            *own = labels[*own as usize];
        }
        exits.sort_unstable();
        exits.dedup();
        Self { tiles: firsts, labels, regions, exits }
    }

    /// The merged region that a region of one of its tiles is in.
    #[inline]
    fn label(&self, tile: TileId, region: u32) -> u32 {
        let at = self.tiles.partition_point(|(id, _)| *id < tile);
        self.labels[(self.tiles[at].1 + region) as usize]
    }
}

/// The regions of a whole mesh.
#[derive(Debug)]
pub(super) struct MeshRegions {
    /// The scale of the roots, or `None` if the mesh is one tile.
    scale: Option<i32>,
    /// Each root's regions, with the place of the first in `labels`.
    roots: TileMap<(u32, Arc<RootRegions>)>,
    labels: Vec<u32>,
    pub regions: Vec<Region>,
}

impl MeshRegions {
    pub fn new(scale: Option<i32>, roots: Vec<(TileId, Arc<RootRegions>)>) -> Self {
        let mut parts = SmallRegions::default();
        let numbered = roots.iter().map(|(id, root)| (*id, (parts.add(&root.regions), root.clone()))).collect();
        let mut all = Self { scale, roots: numbered, labels: Vec::new(), regions: Vec::new() };
        for (id, root) in &roots {
            let first = all.roots[id].0;
            parts.touching.extend(root.exits.iter().map(|&(own, tile, region)| [first + own, all.part(tile, region)]));
        }
        (all.regions, all.labels) = parts.merge();
        all
    }

    /// The region of the whole mesh that a polygon is in.
    #[inline]
    pub fn region_of(&self, tile: &Tile, polygon: u32) -> u32 {
        let region = tile.polygons[polygon as usize].region;
        if self.scale.is_none() { region } else { self.labels[self.part(tile.id, region) as usize] }
    }

    fn part(&self, tile: TileId, region: u32) -> u32 {
        let (first, root) = &self.roots[&self.scale.map_or(tile, |scale| tile.ancestor(scale))];
        first + root.label(tile, region)
    }
}
