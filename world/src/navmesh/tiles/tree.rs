//! The tiles of a mesh, as a quadtree in each square of a grid. Its clones share all that neither has changed.

use super::join::CutTile;
use crate::buckets::{Buckets, Rect, cells_between, touches};
use crate::navmesh::area::Area;
use crate::navmesh::regions::RootRegions;
use crate::navmesh::tile::Tile;
use crate::navmesh::tile_id::TileId;
use std::sync::{Arc, OnceLock};

#[derive(Clone, Debug)]
pub(in crate::navmesh) struct TileTree {
    /// The side of a root's square is two to this power. Metres.
    pub scale: i32,
    /// Each bucket's roots are in order of id.
    roots: Buckets<Root>,
    pub polygon_count: usize,
    /// How many tiles have each area.
    area_counts: [u32; Area::COUNT],
}

#[derive(Clone, Debug)]
struct Root {
    id: TileId,
    node: Arc<Node>,
    /// This is worked out when it is first asked for.
    regions: OnceLock<Arc<RootRegions>>,
}

/// A square that has ground.
#[derive(Clone, Debug)]
pub(super) struct Node {
    /// Its ground with no obstacle cut out.
    pub ground: Arc<Tile>,
    pub content: NodeContent,
}

#[derive(Clone, Debug)]
pub(super) enum NodeContent {
    Leaf(Leaf),
    /// Its four quarters. One with no ground is `None`.
    Split([Option<Arc<Node>>; 4]),
}

#[derive(Clone, Debug)]
pub(super) struct Leaf {
    pub cut: Arc<CutTile>,
    /// The same tile, joined to its neighbours.
    pub tile: Arc<Tile>,
}

impl Node {
    /// Calls `visit` for each leaf whose square touches `area`.
    pub fn for_each_leaf<'a>(&'a self, id: TileId, area: Rect, visit: &mut impl FnMut(&'a Leaf)) {
        match &self.content {
            NodeContent::Leaf(leaf) => visit(leaf),
            NodeContent::Split(quarters) => {
                for (number, quarter) in quarters.iter().enumerate() {
                    let id = id.quarter(number);
                    if let Some(quarter) = quarter.as_ref().filter(|_| touches(id.square(), area)) {
                        quarter.for_each_leaf(id, area, visit);
                    }
                }
            }
        }
    }

    pub fn leaves(&self) -> Vec<&Leaf> {
        let mut leaves = Vec::new();
        self.for_each_leaf(self.ground.id, self.ground.id.square(), &mut |leaf| leaves.push(leaf));
        leaves
    }
}

impl TileTree {
    /// A tree with no ground.
    pub fn new(scale: i32) -> Self {
        Self { scale, roots: Buckets::default(), polygon_count: 0, area_counts: [0; Area::COUNT] }
    }

    #[inline]
    pub fn tile(&self, id: TileId) -> Option<&Tile> {
        Some(&self.leaf(id)?.tile)
    }

    /// Every tile, in an order that depends only on which tiles there are.
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.roots.iter().flat_map(|root| root.node.leaves()).map(|leaf| &*leaf.tile)
    }

    /// Calls `visit` for each tile whose square touches `area`.
    #[inline]
    pub fn for_each_tile<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a Tile)) {
        self.for_each_leaf(area, |leaf| visit(&leaf.tile));
    }

    /// The flags of all areas that occur.
    pub fn area_flags(&self) -> u16 {
        self.area_counts.iter().enumerate().fold(0, |flags, (area, &count)| flags | u16::from(count > 0) << area)
    }

    /// Each root's regions.
    pub fn regions(&self) -> impl Iterator<Item = (TileId, Arc<RootRegions>)> {
        self.roots.iter().map(|root| {
            let work_out =
                || Arc::new(RootRegions::new(root.node.leaves().into_iter().map(|leaf| &*leaf.tile).collect()));
            (root.id, root.regions.get_or_init(work_out).clone())
        })
    }

    #[inline]
    pub(super) fn root(&self, id: TileId) -> Option<&Arc<Node>> {
        self.roots.get(id.cell()).iter().find(|root| root.id == id).map(|root| &root.node)
    }

    #[inline]
    pub(super) fn leaf(&self, id: TileId) -> Option<&Leaf> {
        let mut node = self.root(id.ancestor(self.scale))?;
        for scale in (id.scale() + 1..=self.scale).rev() {
            let NodeContent::Split(quarters) = &node.content else { return None };
            node = quarters[id.quarter_of(scale)].as_ref()?;
        }
        match &node.content {
            NodeContent::Leaf(leaf) if id.scale() <= self.scale => Some(leaf),
            _ => None,
        }
    }

    /// Calls `visit` for each root whose square touches `area`.
    #[inline]
    pub(super) fn for_each_root<'a>(&'a self, area: Rect, mut visit: impl FnMut(TileId, &'a Node)) {
        let low = TileId::cell_at(self.scale, area[0].map(f32::next_down) - 1e-4);
        for cell in cells_between(low, TileId::cell_at(self.scale, area[1])) {
            for root in self.roots.get(cell).iter().filter(|root| touches(root.id.square(), area)) {
                visit(root.id, &root.node);
            }
        }
    }

    #[inline]
    pub(super) fn for_each_leaf<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a Leaf)) {
        self.for_each_root(area, |id, node| node.for_each_leaf(id, area, &mut visit));
    }

    /// Replaces or removes a root. The caller [counts](Self::count) the tiles that come and go.
    pub(super) fn set_root(&mut self, id: TileId, node: Option<Arc<Node>>) {
        if node.is_none() && self.root(id).is_none() {
            return;
        }
        let roots = self.roots.get_mut(id.cell());
        roots.retain(|root| root.id != id);
        if let Some(node) = node {
            roots.insert(roots.partition_point(|root| root.id < id), Root { id, node, regions: OnceLock::new() });
        }
    }

    /// Replaces the joined form of one of its tiles.
    pub(super) fn set_joined(&mut self, tile: Tile) -> Option<()> {
        let id = tile.id;
        let root_id = id.ancestor(self.scale);
        let root = self.roots.get_mut(root_id.cell()).iter_mut().find(|root| root.id == root_id)?;
        root.regions = OnceLock::new();
        let mut node = &mut root.node;
        for scale in (id.scale()..=self.scale).rev() {
            match &mut Arc::make_mut(node).content {
                NodeContent::Split(quarters) => node = quarters[id.quarter_of(scale)].as_mut()?,
                NodeContent::Leaf(leaf) => {
                    leaf.tile = Arc::new(tile);
                    break;
                }
            }
        }
        Some(())
    }

    /// Notes that a tile has come, with a `change` of 1, or has gone, with -1.
    pub(super) fn count(&mut self, tile: &Tile, change: i32) {
        self.polygon_count = self.polygon_count.wrapping_add_signed(tile.polygons.len() as isize * change as isize);
        let flags = tile.area_flags();
        for area in (0..Area::COUNT).filter(|area| flags >> area & 1 == 1) {
            self.area_counts[area] = self.area_counts[area].wrapping_add_signed(change);
        }
    }
}
