//! The colony's map, and what is to be dug and built on it: tunnels into a mountain, and houses on the plain beside it.

use greenroom_world::{Cell, CellGrid};

const SIDE: i32 = 256;
/// The mountain fills the columns before this one.
const CLIFF: i32 = 110;
/// How far each tunnel has been dug at first, and the rows from one tunnel to the next.
const FIRST_LENGTH: usize = 3;
const TUNNEL_SPACING: i32 = 4;
/// A tunnel steps one row aside after this many cells.
const STRAIGHT: i32 = 6;
pub(super) const MAX_TUNNELS: usize = 60;
/// The outer side of a house, and the cells from one house to the next.
const HOUSE: i32 = 5;
const HOUSE_SPACING: i32 = 9;
const HOUSES_IN_A_COLUMN: usize = 9;
pub(super) const MAX_HOUSES: usize = 12 * HOUSES_IN_A_COLUMN;

/// One cell to change, and the cell that it is worked on from.
#[derive(Clone, Copy)]
pub(super) struct Work {
    pub cell: [i32; 2],
    pub becomes: Cell,
    pub from: [i32; 2],
}

/// Counts outwards from a middle: 0, 1, -1, 2, -2 and so on.
fn outwards(number: usize) -> i32 {
    let steps = number.div_ceil(2) as i32;
    if number % 2 == 1 { steps } else { -steps }
}

/// The cells of a tunnel, from its door inwards.
fn tunnel(number: usize) -> impl Iterator<Item = [i32; 2]> {
    let row = SIDE / 2 + outwards(number) * TUNNEL_SPACING;
    (0..CLIFF - 2).flat_map(move |depth| {
        let x = CLIFF - 1 - depth;
        let [before, after] = [(depth - 1).max(0), depth].map(|depth| row + depth / STRAIGHT % 2);
        std::iter::once([x, before]).chain((before != after).then_some([x, after]))
    })
}

/// What is to be dug in a tunnel after `done` cells, unless it is finished.
pub(super) fn digging(number: usize, done: usize) -> Option<Work> {
    let mut cells = tunnel(number).skip(FIRST_LENGTH + done - 1);
    Some(Work { from: cells.next()?, cell: cells.next()?, becomes: Cell::Floor })
}

/// What is to be built of a house after `done` cells, unless it is finished. Its walls go up from outside, and its door
/// comes last.
pub(super) fn building(number: usize, done: usize) -> Option<Work> {
    let left = CLIFF + 8 + (number / HOUSES_IN_A_COLUMN) as i32 * HOUSE_SPACING;
    let top = SIDE / 2 - HOUSE / 2 + outwards(number % HOUSES_IN_A_COLUMN) * HOUSE_SPACING;
    let last = HOUSE - 1;
    // Each is a cell of the wall, and the way out from it.
    let side =
        |at: i32| [([at, 0], [0, -1]), ([last, at], [1, 0]), ([last - at, last], [0, 1]), ([0, last - at], [-1, 0])];
    let ring: Vec<_> = (0..4).flat_map(|wall| (0..last).map(move |at| side(at)[wall])).collect();
    let door = ring.len() - (HOUSE / 2) as usize;
    let ([x, y], [out_x, out_y]) = ring[(door + 1 + done) % ring.len()];
    let becomes = if done + 1 == ring.len() { Cell::Door } else { Cell::Wall };
    (done < ring.len()).then_some(Work {
        cell: [left + x, top + y],
        becomes,
        from: [left + x + out_x, top + y + out_y],
    })
}

/// Where a colonist stands at first: in rows between the cliff and the houses.
pub(super) fn camp(number: usize) -> [i32; 2] {
    let column = (number / 120 % 60) as i32;
    [CLIFF + 3 + 2 * column + (number / 7200) as i32 % 2, SIDE / 2 + 2 * outwards(number % 120)]
}

pub(super) const TOOL_RACK: [i32; 2] = [CLIFF + 4, SIDE / 2 + 1];

/// Where some trees stand: in a row before the first houses.
pub(super) fn trees(count: usize) -> impl Iterator<Item = [i32; 2]> {
    (0..count.clamp(1, 60)).map(|number| [CLIFF + 5, SIDE / 2 + 3 + 4 * outwards(number)])
}

/// The map with the first cells of each tunnel dug, and a door at its mouth.
pub(super) fn map(tunnels: usize) -> CellGrid {
    let mut grid = CellGrid::new(SIDE as u32, SIDE as u32, Cell::Floor);
    let all = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| [x, y]));
    let terrain = all.filter_map(|[x, y]| {
        let is_pond = (x - 170).pow(2) + 2 * (y - 60).pow(2) < 500;
        (x < CLIFF || is_pond).then_some(([x, y], if is_pond { Cell::Water } else { Cell::Wall }))
    });
    let mouth =
        |number| tunnel(number).take(FIRST_LENGTH).zip([Cell::Door].into_iter().chain(std::iter::repeat(Cell::Floor)));
    for (place, cell) in terrain.chain((0..tunnels).flat_map(mouth)) {
        grid.set(place, cell).expect("the plan lies within the map");
    }
    grid
}
