//! The index of the dormant bodies, which lasts from frame to frame and changes only where one of them does.

use crate::body::{Body, BodyKind};
use crate::factions::FactionId;
use glam::{IVec2, Vec2, Vec3Swizzles};
use std::collections::BTreeMap;

/// The width of a cell. Metres.
const CELL: f32 = 32.0;

#[derive(Clone, Debug, Default)]
pub(super) struct DormantIndex {
    pub bodies: SparseGrid,
    pub objects: SparseGrid,
    pub npcs_by_faction: BTreeMap<FactionId, usize>,
}

/// The slots in each cell that has any. All is kept sorted, so the order doesn't depend on how the grid came about.
#[derive(Clone, Debug, Default)]
pub(super) struct SparseGrid {
    rows: Vec<(i32, Row)>,
}

/// Each cell's column and its slots.
type Row = Vec<(i32, Vec<u32>)>;

/// All that the index knows of a body.
#[derive(PartialEq)]
struct IndexKey {
    cell: IVec2,
    slot: u32,
    is_object: bool,
    npc_faction: Option<FactionId>,
}

impl IndexKey {
    #[inline]
    fn of(body: Option<&Body>) -> Option<Self> {
        body.filter(|body| body.is_dormant).map(|body| Self {
            cell: cell_of(body.position.xz()),
            slot: body.id.index() as u32,
            is_object: body.is_object,
            npc_faction: (body.kind == BodyKind::Npc).then_some(body.faction),
        })
    }
}

impl DormantIndex {
    /// Follows a change to what is in one slot.
    #[inline]
    pub fn replace(&mut self, old: Option<&Body>, new: Option<&Body>) {
        let [old, new] = [IndexKey::of(old), IndexKey::of(new)];
        if old != new {
            old.into_iter().for_each(|key| self.remove(&key));
            new.into_iter().for_each(|key| self.insert(&key));
        }
    }

    fn insert(&mut self, key: &IndexKey) {
        self.bodies.insert(key);
        if key.is_object {
            self.objects.insert(key);
        }
        if let Some(faction) = key.npc_faction {
            *self.npcs_by_faction.entry(faction).or_default() += 1;
        }
    }

    fn remove(&mut self, key: &IndexKey) {
        self.bodies.remove(key);
        if key.is_object {
            self.objects.remove(key);
        }
        if let Some(count) = key.npc_faction.and_then(|faction| self.npcs_by_faction.get_mut(&faction)) {
            *count -= 1;
        }
    }
}

impl SparseGrid {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The slots in every cell that a box touches.
    #[inline]
    pub fn within(&self, [min, max]: [Vec2; 2]) -> impl Iterator<Item = u32> {
        let [low, high] = if self.is_empty() { [IVec2::ZERO; 2] } else { [cell_of(min), cell_of(max)] };
        let cells = between(&self.rows, low.y, high.y).flat_map(move |row| between(row, low.x, high.x));
        cells.flatten().copied()
    }

    /// Every slot, from the row that is this `share` of the way through them and round to the one before it.
    pub fn starting_at(&self, share: f32) -> impl Iterator<Item = u32> {
        let first = ((share * self.rows.len() as f32) as usize).min(self.rows.len());
        let rows = self.rows[first..].iter().chain(&self.rows[..first]);
        rows.flat_map(|(_, row)| row).flat_map(|(_, slots)| slots).copied()
    }

    fn insert(&mut self, key: &IndexKey) {
        let slots = entry(entry(&mut self.rows, key.cell.y), key.cell.x);
        slots.insert(slots.partition_point(|&slot| slot < key.slot), key.slot);
    }

    fn remove(&mut self, key: &IndexKey) {
        let Ok(y) = find(&self.rows, key.cell.y) else { return };
        let row = &mut self.rows[y].1;
        let Ok(x) = find(row, key.cell.x) else { return };
        row[x].1.retain(|&slot| slot != key.slot);
        if row[x].1.is_empty() {
            row.remove(x);
        }
        if row.is_empty() {
            self.rows.remove(y);
        }
    }
}

fn cell_of(point: Vec2) -> IVec2 {
    (point / CELL).floor().as_ivec2()
}

fn find<T>(sorted: &[(i32, T)], key: i32) -> Result<usize, usize> {
    sorted.binary_search_by_key(&key, |(key, _)| *key)
}

fn entry<T: Default>(sorted: &mut Vec<(i32, T)>, key: i32) -> &mut T {
    let at = find(sorted, key).unwrap_or_else(|at| {
        sorted.insert(at, (key, T::default()));
        at
    });
    &mut sorted[at].1
}

#[inline]
fn between<T>(sorted: &[(i32, T)], low: i32, high: i32) -> impl Iterator<Item = &T> {
    let rest = &sorted[sorted.partition_point(|(key, _)| *key < low)..];
    rest.iter().take_while(move |(key, _)| *key <= high).map(|(_, value)| value)
}
