//! Changing a mesh: its ground and its obstacles.

use super::mesh::{NavMesh, Tiles};
use super::tile::Tile;
use super::tile_id::TileId;
use super::tiles::{AgentSize, Ground, Placement, TileSource, TileTree};
use crate::buckets::{Rect, SpatialMap, grown};
use crate::obstacle::Obstacle;
use glam::{Vec3, Vec3Swizzles};
use std::sync::Arc;

/// On a mesh that was baked for no particular height, an obstacle this far above the floor is walked under. Metres.
const HEADROOM: f32 = 1.8;
/// A mesh is cut into squares with a side of two to this power, unless it is too large for that. Metres.
const ROOT_SCALE: i32 = 5;
/// The same for a mesh with so many walls that it has landmarks. Its searches are long, and each seam slows them.
const MAZE_ROOT_SCALE: i32 = 7;
/// Cutting a mesh into squares may add about this many polygons, besides three for each that it has.
const MAX_ADDED_POLYGONS: f64 = 16_384.0;

/// One mesh and some obstacles.
struct Carving<'a> {
    mesh: &'a NavMesh,
    obstacles: SpatialMap<Obstacle>,
}

impl TileSource for Carving<'_> {
    fn add_ground(&self, ground: &mut Ground) {
        self.mesh.add_to(ground, Placement::default());
    }

    fn obstacles(&self, area: Rect) -> Vec<(Rect, &Obstacle)> {
        self.obstacles.entries_within(area).map(|(bounds, obstacle)| (*bounds, obstacle)).collect()
    }
}

impl NavMesh {
    /// This mesh without the ground that obstacles stand on, each grown by its margin and the
    /// [agent radius](Self::agent_radius). Those that don't block movement are skipped. Links aren't kept.
    #[must_use]
    pub fn carved<'a>(&self, obstacles: impl IntoIterator<Item = &'a Obstacle>) -> Self {
        let obstacles: Vec<Obstacle> =
            obstacles.into_iter().filter(|it| it.blocks_movement && it.check().is_ok()).copied().collect();
        self.carved_from(&self.as_one_tile(), &obstacles, &obstacles)
    }

    /// What [`carved`](Self::carved) gives for these obstacles. It is made from an `earlier` result, by building again only the
    /// tiles where the `changed` ones have come or gone.
    pub(crate) fn carved_from(&self, earlier: &Self, obstacles: &[Obstacle], changed: &[Obstacle]) -> Self {
        let whole = self.as_one_tile();
        let mut source = Carving { mesh: &whole, obstacles: SpatialMap::new(8.0) };
        for obstacle in obstacles {
            source.obstacles.insert(obstacle.bounds(), *obstacle);
        }
        let mut carved = earlier.clone();
        if !changed.is_empty() {
            carved.update(&source, &[], changed);
        }
        carved
    }

    /// A mesh with no ground yet, whose squares have a side of at least `side` metres.
    pub(crate) fn in_squares(side: f32, agent_radius: f32, agent_height: f32) -> Self {
        let scale = (0..20).find(|&scale| (1 << scale) as f32 >= side).unwrap_or(20);
        let empty = Self::of_tile(Tile::default(), agent_radius);
        Self { tiles: Tiles::Squares(TileTree::new(scale)), agent_height: Some(agent_height), ..empty }
    }

    /// Builds the tiles again where the ground has changed, or where these obstacles have come or gone. Returns their
    /// squares. The caller must then place the links that end near those again.
    pub(crate) fn update(
        &mut self,
        source: &impl TileSource,
        new_ground: &[Rect],
        obstacles: &[Obstacle],
    ) -> Vec<Rect> {
        let mut tree = match &self.tiles {
            Tiles::Whole(tile, squares) => {
                self.baked = Some(tile.clone());
                squares.get_or_init(|| self.cut_into_squares(tile)).clone()
            }
            Tiles::Squares(tree) => tree.clone(),
        };
        let changed = tree.update(source, self.agent_size(), new_ground, obstacles);
        if !changed.is_empty() || self.is_one_tile() {
            self.area_flags = tree.area_flags();
            self.tiles = Tiles::Squares(tree);
            self.derived = Arc::default();
        }
        changed
    }

    pub(crate) fn is_one_tile(&self) -> bool {
        matches!(self.tiles, Tiles::Whole(..))
    }

    /// Has searches use the landmarks of `base`, or none if other ground may have made its distances shorter.
    pub(crate) fn set_landmarks(&mut self, base: Option<&Self>) {
        self.landmarks = base.map_or_else(Arc::default, |base| base.landmarks.clone());
    }

    /// Adds its ground to a square's. The mesh must be one tile, and only a chunk's can be placed elsewhere.
    pub(crate) fn add_to(&self, ground: &mut Ground, placement: Placement) {
        ground.add_tile(self.tile(TileId::WHOLE), self.rim.map(|rim| (rim, placement)));
    }

    /// How high an obstacle must hang for agents to walk under it. Metres.
    pub(crate) fn headroom(&self) -> f32 {
        self.agent_height.unwrap_or(HEADROOM)
    }

    fn agent_size(&self) -> AgentSize {
        AgentSize { radius: self.agent_radius, height: self.headroom() }
    }

    fn cut_into_squares(&self, tile: &Tile) -> TileTree {
        let place = |bounds: Rect| if self.rim.is_some() { grown(bounds, 0.01) } else { bounds };
        let boxes: Vec<Rect> = tile.polygons.iter().map(|polygon| place(polygon.bounds.map(Vec3::xz))).collect();
        let fits = |scale: &i32| {
            let pieces = |[min, max]: &Rect| ((max - min).as_dvec2() / f64::from(1 << scale) + 1.0).element_product();
            boxes.iter().map(pieces).sum::<f64>() <= 4.0 * boxes.len() as f64 + MAX_ADDED_POLYGONS
        };
        let least = if self.landmarks.0.is_empty() { ROOT_SCALE } else { MAZE_ROOT_SCALE };
        let mut tree = TileTree::new((least..21).find(fits).unwrap_or(21));
        tree.update(&Carving { mesh: self, obstacles: SpatialMap::new(8.0) }, self.agent_size(), &boxes, &[]);
        tree
    }
}
