//! Building the tiles that a change touches again.
//!
//! Each tile depends only on the ground and the obstacles in its square, and never on what was there before. So a mesh
//! that has been through any number of changes is the very same as one that is built afresh, as it is after a load.

use super::carve::{AgentSize, carve};
use super::ground::Ground;
use super::join::{CutTile, find_portals};
use super::tree::{Leaf, Node, NodeContent, TileTree};
use crate::buckets::{Rect, grown, touches};
use crate::navmesh::tile::{Portal, Tile};
use crate::navmesh::tile_id::TileId;
use crate::obstacle::Obstacle;
use glam::IVec2;
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A square with more obstacles than this is split, down to [`MIN_SIDE`].
const MAX_OBSTACLES: usize = 4;
const MIN_SIDE: f32 = 1.0;
/// A square with any obstacle is split if its ground has more polygons than this, down to [`DETAILED_SIDE`].
const MAX_POLYGONS: usize = 128;
const DETAILED_SIDE: f32 = 4.0;

/// What the tiles of a mesh are made from.
pub(crate) trait TileSource {
    /// Adds the ground that lies in a square.
    fn add_ground(&self, ground: &mut Ground);
    /// The obstacles that block movement and whose bounds touch an area, in any order, each with those bounds.
    fn obstacles(&self, area: Rect) -> Vec<(Rect, &Obstacle)>;
}

/// An obstacle with the box that it takes out of a mesh.
type Cutter<'a> = (Rect, &'a Obstacle);

/// The tiles that an update has dropped and made so far.
struct Update {
    clearance: AgentSize,
    dropped: Vec<Arc<Tile>>,
    made: Vec<Arc<CutTile>>,
}

impl TileTree {
    /// Brings the tree up to date after the ground has changed in some areas, and these obstacles have come or gone.
    /// Returns the squares of the tiles that have changed.
    pub fn update(
        &mut self,
        source: &impl TileSource,
        clearance: AgentSize,
        new_ground: &[Rect],
        obstacles: &[Obstacle],
    ) -> Vec<Rect> {
        let refilled: BTreeSet<TileId> = new_ground.iter().flat_map(|&area| roots_under(self.scale, area)).collect();
        let mut dirty: BTreeMap<TileId, Vec<Rect>> = refilled.iter().map(|&id| (id, Vec::new())).collect();
        for obstacle in obstacles {
            let area = obstacle.footprint_bounds(clearance.radius);
            self.for_each_root(area, |id, _| dirty.entry(id).or_default().push(area));
        }

        let mut update = Update { clearance, dropped: Vec::new(), made: Vec::new() };
        for (id, areas) in dirty {
            let old = self.root(id).cloned();
            let node = if refilled.contains(&id) {
                old.inspect(|old| update.drop(old));
                let mut ground = Ground::new(id.square());
                source.add_ground(&mut ground);
                ground
                    .finish(id)
                    .map(|ground| update.build(Arc::new(ground), &cutters_near(source, id.square(), clearance)))
            } else {
                let near = areas.last().map_or_else(Vec::new, |&area| cutters_near(source, area, clearance));
                old.map(|old| update.rebuild(source, &old, &near, &areas))
            };
            self.set_root(id, node);
        }

        for tile in &update.dropped {
            self.count(tile, -1);
        }
        for cut in &update.made {
            self.count(&cut.tile, 1);
        }
        self.join(&update);
        let ids = update.dropped.iter().map(|tile| tile.id).chain(update.made.iter().map(|cut| cut.tile.id));
        ids.collect::<BTreeSet<_>>().into_iter().map(TileId::square).collect()
    }

    /// Joins the new tiles to each other and to their neighbours, and parts those from the tiles that have gone.
    fn join(&mut self, update: &Update) {
        let dropped: BTreeSet<TileId> = update.dropped.iter().map(|tile| tile.id).collect();
        let made: BTreeSet<TileId> = update.made.iter().map(|cut| cut.tile.id).collect();
        let mut portals: BTreeMap<TileId, Vec<Portal>> = made.iter().map(|&id| (id, Vec::new())).collect();
        for portal in update.dropped.iter().flat_map(|tile| &tile.portals) {
            portals.entry(portal.other).or_default();
        }
        for cut in &update.made {
            let id = cut.tile.id;
            self.for_each_leaf(id.square(), |neighbour| {
                let other = neighbour.tile.id;
                if other > id || !made.contains(&other) {
                    find_portals(cut, &neighbour.cut, update.clearance.height, |own, theirs| {
                        portals.entry(id).or_default().push(own);
                        portals.entry(other).or_default().push(theirs);
                    });
                }
            });
        }

        for (id, mut portals) in portals {
            let Some(leaf) = self.leaf(id) else { continue };
            let old = &leaf.tile.portals;
            portals.extend(old.iter().filter(|portal| !dropped.contains(&portal.other)));
            portals.sort_unstable_by_key(|portal| (portal.other, portal.rank));
            let is_same = |(new, old): (&Portal, &Portal)| Portal { side: old.side, ..*new } == *old;
            if made.contains(&id) || portals.len() != old.len() || !portals.iter().zip(old).all(is_same) {
                let tile = leaf.cut.joined(portals);
                self.set_joined(tile);
            }
        }
    }
}

/// The squares of a scale that an area reaches into.
fn roots_under(scale: i32, area: Rect) -> impl Iterator<Item = TileId> {
    let [low, high] = area.map(|corner| TileId::cell_at(scale, corner));
    let cells = (low.y..=high.y).flat_map(move |z| (low.x..=high.x).map(move |x| IVec2::new(x, z)));
    cells.map(move |cell| TileId::new(scale, cell)).filter(move |id| id.square()[0].cmplt(area[1]).all())
}

/// Whether a square is to be split in four, so that moving one of its obstacles has less to carve.
fn should_split(ground: &Tile, cutters: &[Cutter]) -> bool {
    let id = ground.id;
    // Splitting a square that is small beside an obstacle would only make more tiles for that obstacle to touch.
    let square = id.square();
    let is_small = |[min, max]: Rect| (max - min).max_element() <= id.side();
    let small = cutters.iter().filter(|(bounds, _)| is_small(*bounds) && touches(*bounds, square)).count();
    let is_detailed = ground.polygons.len() > MAX_POLYGONS && id.side() > DETAILED_SIDE;
    (small > 0 && is_detailed) || (small > MAX_OBSTACLES && id.side() > MIN_SIDE)
}

/// The obstacles that cut into an area, and some others near it.
fn cutters_near(source: &impl TileSource, area: Rect, clearance: AgentSize) -> Vec<Cutter<'_>> {
    let mut cutters = source.obstacles(grown(area, 2.0 * clearance.radius + 0.1));
    for (bounds, _) in &mut cutters {
        *bounds = Obstacle::grown_for(*bounds, clearance.radius);
    }
    cutters
}

fn cutters_in<'a>(id: TileId, cutters: &[Cutter<'a>]) -> Vec<Cutter<'a>> {
    let square = id.square();
    cutters.iter().filter(|(bounds, _)| touches(*bounds, square)).copied().collect()
}

impl Update {
    fn drop(&mut self, node: &Node) {
        self.dropped.extend(node.leaves().into_iter().map(|leaf| leaf.tile.clone()));
    }

    /// Builds a square afresh from its ground.
    fn build(&mut self, ground: Arc<Tile>, cutters: &[Cutter]) -> Arc<Node> {
        let id = ground.id;
        let cutters = cutters_in(id, cutters);
        let content = if should_split(&ground, &cutters) {
            NodeContent::Split(std::array::from_fn(|number| {
                let id = id.quarter(number);
                let mut quarter = Ground::new(id.square());
                quarter.add_tile(&ground, None);
                Some(self.build(Arc::new(quarter.finish(id)?), &cutters))
            }))
        } else {
            let mut obstacles: Vec<&Obstacle> = cutters.iter().map(|(_, obstacle)| *obstacle).collect();
            obstacles.sort_unstable_by_key(|obstacle| obstacle.sort_key());
            let tile = carve(&ground, &obstacles, self.clearance).map_or_else(|| ground.clone(), Arc::new);
            let cut = Arc::new(CutTile::new(tile.clone()));
            self.made.push(cut.clone());
            NodeContent::Leaf(Leaf { cut, tile })
        };
        Arc::new(Node { ground, content })
    }

    /// Builds the parts of a square that touch the `dirty` areas again, and keeps the rest. `near` has some of the
    /// obstacles. They are mostly enough to show that a large square stays split, which saves looking up all in it.
    fn rebuild(&mut self, source: &impl TileSource, old: &Arc<Node>, near: &[Cutter], dirty: &[Rect]) -> Arc<Node> {
        let id = old.ground.id;
        if !dirty.iter().any(|area| touches(*area, id.square())) {
            return old.clone();
        }
        let clearance = self.clearance;
        let all = LazyCell::new(|| cutters_near(source, id.square(), clearance));
        match &old.content {
            NodeContent::Split(quarters) if should_split(&old.ground, near) || should_split(&old.ground, &all) => {
                let quarters = quarters.each_ref().map(|it| Some(self.rebuild(source, it.as_ref()?, near, dirty)));
                Arc::new(Node { ground: old.ground.clone(), content: NodeContent::Split(quarters) })
            }
            _ => {
                self.drop(old);
                self.build(old.ground.clone(), &all)
            }
        }
    }
}
