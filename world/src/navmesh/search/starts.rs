//! The many starts of a search that sets out from their one goal.

use crate::navmesh::point::NavPoint;
use crate::navmesh::polygon_table::PolygonTable;

#[derive(Debug)]
pub(super) struct Starts {
    pub places: Vec<NavPoint>,
    pub table: PolygonTable,
    /// The shortest way to each so far.
    pub ways: Vec<Option<Way>>,
    /// How many have no way yet.
    unreached: usize,
    /// A cost that no way is above.
    longest: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Way {
    cost: f64,
    /// The root that sees the start.
    pub root: u32,
    /// The flags of the areas that it goes through.
    pub areas: u16,
}

impl Starts {
    pub fn new(places: &[NavPoint]) -> Self {
        Self {
            places: places.to_vec(),
            table: PolygonTable::new(places.iter().map(NavPoint::polygon_id)),
            ways: vec![None; places.len()],
            unreached: places.len(),
            longest: 0.0,
        }
    }

    /// Keeps a way to a start if it is the shortest so far, and returns whether it is.
    pub fn offer(&mut self, start: usize, cost: f64, root: u32, areas: u16) -> bool {
        match &self.ways[start] {
            Some(way) if way.cost <= cost => return false,
            Some(_) => {}
            None => self.unreached -= 1,
        }
        self.ways[start] = Some(Way { cost, root, areas });
        self.longest = self.longest.max(cost);
        true
    }

    /// Whether every start has its shortest way, given that no other way costs less than `least`.
    pub fn are_settled(&self, least: f64) -> bool {
        // The queue rounds its estimates.
        self.unreached == 0 && least * (1.0 - 1e-6) >= self.longest
    }
}
