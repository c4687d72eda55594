//! The navmesh: its tiles, the way from one to the next, and plain facts about the whole.

use super::area::Area;
use super::connectivity::Connectivity;
use super::landmarks::Landmarks;
use super::placed_links::PlacedLinks;
use super::planar::is_past_half_turn;
use super::point::NavPoint;
use super::regions::{MeshRegions, RootRegions};
use super::tile::{PORTAL, Tile, Vertex};
use super::tile_id::TileId;
use super::tiles::TileTree;
use crate::buckets::Rect;
use crate::solids::Solids;
use glam::Vec3;
use std::sync::{Arc, OnceLock};
use std::{fmt, ops::Range};

/// The walkable surface, as convex polygons. It is immutable, so any thread may query it, and it is cheap to clone.
#[derive(Clone)]
pub struct NavMesh {
    pub(super) tiles: Tiles,
    pub(super) links: Arc<PlacedLinks>,
    /// A carved mesh shares these with the mesh that it was cut from, because carving makes no distance shorter.
    pub(super) landmarks: Arc<Landmarks>,
    /// The polygons as they were baked, once the mesh has been cut up. Their corners are the ones that have distances
    /// to the landmarks.
    pub(super) baked: Option<Arc<Tile>>,
    pub(super) derived: Arc<Derived>,
    /// The flags of all areas that occur.
    pub(super) area_flags: u16,
    pub(super) agent_radius: f32,
    pub(super) agent_height: Option<f32>,
    /// The border of a mesh that was baked as a chunk. Its edges there join other chunks.
    pub(crate) rim: Option<Rect>,
    /// The triangles of the level that it belongs to, if it belongs to one.
    pub(crate) solids: Option<Arc<Solids>>,
}

#[derive(Clone)]
pub(super) enum Tiles {
    /// A mesh as it was baked or read is one tile, which is the quickest to search. It keeps itself in squares as well,
    /// from when something first changes it.
    Whole(Arc<Tile>, Arc<OnceLock<TileTree>>),
    Squares(TileTree),
}

/// What is worked out from all of a mesh when it is first asked for.
#[derive(Default)]
pub(super) struct Derived {
    connectivity: OnceLock<Connectivity>,
    /// Each polygon, with the area of all polygons up to and including it.
    running_area: OnceLock<Vec<(TileId, u32, f32)>>,
}

impl NavMesh {
    /// A mesh of one tile, with no landmarks.
    pub(super) fn of_tile(tile: Tile, agent_radius: f32) -> Self {
        Self {
            area_flags: tile.area_flags(),
            tiles: Tiles::Whole(Arc::new(tile), Arc::default()),
            links: Arc::default(),
            landmarks: Arc::default(),
            baked: None,
            derived: Arc::default(),
            agent_radius,
            agent_height: None,
            rim: None,
            solids: None,
        }
    }

    /// Each polygon's corners.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = &[Vec3]> {
        self.all_polygons().map(|(tile, polygon)| tile.corners(polygon))
    }

    /// Each polygon's area, in the order of [`polygons`](Self::polygons).
    pub fn areas(&self) -> impl ExactSizeIterator<Item = Area> {
        self.all_polygons().map(|(tile, polygon)| tile.area(polygon))
    }

    /// The mean of each polygon's corners.
    pub(crate) fn centres(&self) -> impl Iterator<Item = Vec3> {
        self.all_polygons().map(|(tile, polygon)| tile.centre(polygon))
    }

    /// The edges that have no neighbour. On the (x, z) plane the mesh is to the left of each.
    pub(crate) fn walls(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.all_polygons().flat_map(|(tile, polygon)| {
            tile.edges(polygon).filter(|edge| tile.side(edge.side).beyond == 0).map(|edge| [edge.from, edge.to])
        })
    }

    /// How far the mesh stays from walls, and so the widest agent that it fits. Metres.
    pub fn agent_radius(&self) -> f32 {
        self.agent_radius
    }

    /// The headroom that it was baked for, if that is known. Metres.
    pub fn agent_height(&self) -> Option<f32> {
        self.agent_height
    }

    /// The walkable area as seen from above. Square metres.
    pub fn area(&self) -> f32 {
        self.running_area().last().map_or(0.0, |&(.., area)| area)
    }

    /// Whether [links](Self::with_links) have been placed on it.
    pub fn has_links(&self) -> bool {
        !self.links.all().is_empty()
    }

    pub(super) fn polygon_count(&self) -> usize {
        match &self.tiles {
            Tiles::Whole(tile, _) => tile.polygons.len(),
            Tiles::Squares(tree) => tree.polygon_count,
        }
    }

    pub(super) fn all_tiles(&self) -> Vec<&Tile> {
        match &self.tiles {
            Tiles::Whole(tile, _) => vec![tile],
            Tiles::Squares(tree) => tree.tiles().collect(),
        }
    }

    pub(super) fn all_polygons(&self) -> impl ExactSizeIterator<Item = (&Tile, u32)> {
        let numbers = |tile: &Tile| 0..tile.polygons.len() as u32;
        let mut all = self.all_tiles().into_iter().flat_map(move |tile| numbers(tile).map(move |it| (tile, it)));
        (0..self.polygon_count()).map(move |_| all.next().expect("a mesh counts its polygons"))
    }

    #[inline]
    pub(super) fn find_tile(&self, id: TileId) -> Option<&Tile> {
        match &self.tiles {
            Tiles::Whole(tile, _) => (id == TileId::WHOLE).then_some(tile),
            Tiles::Squares(tree) => tree.tile(id),
        }
    }

    /// A tile that the mesh is known to have.
    #[inline]
    pub(super) fn tile(&self, id: TileId) -> &Tile {
        match &self.tiles {
            Tiles::Whole(tile, _) => tile,
            Tiles::Squares(tree) => tree.tile(id).expect("the id came from this mesh"),
        }
    }

    /// The tile of a place, if the mesh has the place's polygon.
    #[inline]
    pub(super) fn tile_of(&self, place: NavPoint) -> Option<&Tile> {
        self.find_tile(place.tile).filter(|tile| (place.polygon as usize) < tile.polygons.len())
    }

    /// Calls `visit` for each polygon that touches a box, perhaps more than once, and for some others near it.
    #[inline]
    pub(super) fn for_each_near<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a Tile, u32)) {
        match &self.tiles {
            Tiles::Whole(tile, _) => tile.for_each_near(area, |polygon| visit(tile, polygon)),
            Tiles::Squares(tree) => tree.for_each_tile(area, |tile| tile.for_each_near(area, |it| visit(tile, it))),
        }
    }

    /// The neighbour's half of an edge, with its tile. `None` at a wall.
    #[inline]
    pub(super) fn twin<'a>(&'a self, tile: &'a Tile, side: u32) -> Option<(&'a Tile, u32)> {
        let twin = tile.side(side).twin;
        if twin < PORTAL { Some((tile, twin)) } else { self.through_portal(tile, twin) }
    }

    /// The polygon across an edge, with its tile. `None` at a wall.
    #[inline]
    pub(super) fn neighbour<'a>(&'a self, tile: &'a Tile, side: u32) -> Option<(&'a Tile, u32)> {
        self.twin(tile, side).map(|(tile, twin)| (tile, tile.side(twin).polygon))
    }

    /// The side in another tile that a side's `twin` stands for, if it is a portal.
    pub(super) fn through_portal(&self, tile: &Tile, twin: u32) -> Option<(&Tile, u32)> {
        tile.through_portal(twin, |id| self.tile(id))
    }

    /// The flags of the vertex at the start of a side on a tile's border, from the polygons round it in every tile.
    pub(super) fn flags_across_tiles(&self, start: &Tile, first: u32) -> u32 {
        let mut flags = u32::from(start.area(start.side(first).polygon).flag());
        let mut tile = start;
        let mut at = first;
        while let Some((other, twin)) = self.twin(tile, at) {
            flags |= u32::from(tile.side(at).beyond);
            tile = other;
            at = other.side(twin).next;
            if at == first && tile.id == start.id {
                return flags;
            }
        }

        // The fan starts at this wall, and is followed the other way round to its end.
        let centre = tile.side(at).start.as_dvec2();
        let wall = tile.side(tile.side(at).next).start.as_dvec2() - centre;
        let mut next = Some((tile, at));
        while let Some((tile, at)) = next {
            let arriving = tile.side_before(at);
            flags |= u32::from(tile.side(arriving).beyond);
            if is_past_half_turn(wall, tile.side(arriving).start.as_dvec2() - centre) {
                flags |= Vertex::OUTER_CORNER;
            }
            next = self.twin(tile, arriving);
        }
        flags
    }

    #[inline]
    pub(super) fn connectivity(&self) -> &Connectivity {
        self.derived.connectivity.get_or_init(|| {
            let regions = match &self.tiles {
                Tiles::Whole(tile, _) => {
                    MeshRegions::new(None, vec![(tile.id, Arc::new(RootRegions::new(vec![tile])))])
                }
                Tiles::Squares(tree) => MeshRegions::new(Some(tree.scale), tree.regions().collect()),
            };
            Connectivity::new(regions, &self.links, |regions, at| regions.region_of(self.tile(at.tile), at.polygon))
        })
    }

    /// The region of a place that is on this mesh.
    #[inline]
    pub(super) fn region_at(&self, place: NavPoint) -> u32 {
        self.connectivity().regions.region_of(self.tile(place.tile), place.polygon)
    }

    pub(super) fn running_area(&self) -> &[(TileId, u32, f32)] {
        self.derived.running_area.get_or_init(|| {
            let mut total = 0.0;
            let add = |(tile, polygon): (&Tile, u32)| {
                total += f64::from(tile.size_of(polygon));
                (tile.id, polygon, total as f32)
            };
            self.all_polygons().map(add).collect()
        })
    }
}

/// The methods of [`NavMesh`] that only Greenroom's own crates call.
pub trait NavMeshInternals {
    /// The ranges of memory that a short step from a place reads, for the caller to prefetch.
    fn prefetch_hints(&self, place: NavPoint) -> [Range<usize>; 2];
}

impl NavMeshInternals for NavMesh {
    #[inline]
    fn prefetch_hints(&self, place: NavPoint) -> [Range<usize>; 2] {
        let Some(tile) = self.tile_of(place) else { return [0..0, 0..0] };
        let polygon = std::slice::from_ref(&tile.polygons[place.polygon as usize]).as_ptr_range();
        let corners = tile.corners(place.polygon).as_ptr_range();
        [polygon.start.addr()..polygon.end.addr(), corners.start.addr()..corners.end.addr()]
    }
}

impl PartialEq for NavMesh {
    fn eq(&self, other: &Self) -> bool {
        // Only clones of one mesh share this.
        if Arc::ptr_eq(&self.derived, &other.derived) {
            return true;
        }
        (self.links.all(), self.agent_radius, self.rim) == (other.links.all(), other.agent_radius, other.rim)
            && self.areas().eq(other.areas())
            && self.polygons().eq(other.polygons())
            && self.neighbour_numbers() == other.neighbour_numbers()
    }
}

impl fmt::Debug for NavMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("NavMesh");
        fields
            .field("polygons", &self.polygon_count())
            .field("agent_radius", &self.agent_radius)
            .finish_non_exhaustive()
    }
}
