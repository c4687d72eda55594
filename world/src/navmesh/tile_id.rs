//! The names of tiles, which say where each one is.

use crate::buckets::Rect;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// The bits of an id that hold each of its two coordinates.
const BITS: u32 = 29;
/// This is added to a coordinate and to a scale, to make it positive.
const COORDINATE_OFFSET: i32 = 1 << (BITS - 1);
const SCALE_OFFSET: i32 = 8;

/// A square of the ground plane whose side is a power of two, on the grid of all such squares.
///
/// An id depends only on the place, and so is the same however the mesh has come to be as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct TileId(u64);

impl TileId {
    /// The one tile of a mesh that hasn't been cut into squares.
    pub const WHOLE: Self = Self(0);

    /// The square with a side of `2^scale` metres in this cell of their grid.
    pub fn new(scale: i32, cell: IVec2) -> Self {
        let [x, z] = (cell + COORDINATE_OFFSET).to_array().map(|part| part as u64);
        Self(((scale + SCALE_OFFSET) as u64) << (2 * BITS) | z << BITS | x)
    }

    /// The cell that holds a point, in the grid of squares with a side of `2^scale` metres.
    #[inline]
    pub fn cell_at(scale: i32, point: Vec2) -> IVec2 {
        let limit = f64::from(COORDINATE_OFFSET);
        let cells = point.as_dvec2() / f64::from(side_of(scale));
        cells.map(|part| part.clamp(-limit, limit - 1.0) + limit).as_ivec2() - COORDINATE_OFFSET
    }

    #[inline]
    pub fn scale(self) -> i32 {
        (self.0 >> (2 * BITS)) as i32 - SCALE_OFFSET
    }

    #[inline]
    pub fn cell(self) -> IVec2 {
        let part = |shift: u32| (self.0 >> shift & ((1 << BITS) - 1)) as i32;
        IVec2::new(part(0), part(BITS)) - COORDINATE_OFFSET
    }

    /// The length of its side. Metres.
    pub fn side(self) -> f32 {
        side_of(self.scale())
    }

    #[inline]
    pub fn square(self) -> Rect {
        [self.cell(), self.cell() + 1].map(|corner| corner.as_vec2() * self.side())
    }

    /// One of its four quarters. Bit 0 of the number picks the half along X, and bit 1 the half along Z.
    pub fn quarter(self, number: usize) -> Self {
        Self::new(self.scale() - 1, self.cell() * 2 + IVec2::new(number as i32 & 1, number as i32 >> 1))
    }

    /// The square of a larger `scale` that holds it.
    #[inline]
    pub fn ancestor(self, scale: i32) -> Self {
        Self::new(scale, self.cell() >> (scale - self.scale()).clamp(0, 31))
    }

    /// Which quarter of its ancestor of this `scale` it lies in.
    #[inline]
    pub fn quarter_of(self, scale: i32) -> usize {
        let cell = self.cell() >> (scale - 1 - self.scale()).clamp(0, 31) & 1;
        (cell.y * 2 + cell.x) as usize
    }

    /// Its bits, spread for use as a hash.
    #[inline]
    pub fn mixed_with(self, number: u32) -> u64 {
        mix(self.0.rotate_left(20) ^ u64::from(number))
    }
}

#[inline]
fn side_of(scale: i32) -> f32 {
    f32::from_bits(((scale + 127) as u32) << 23)
}

#[inline]
fn mix(bits: u64) -> u64 {
    let product = u128::from(bits) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

/// A map by tile. Searches look tiles up too often for the standard hasher.
pub(super) type TileMap<T> = HashMap<TileId, T, BuildHasherDefault<TileHasher>>;

#[derive(Default)]
pub(super) struct TileHasher(u64);

impl Hasher for TileHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    fn write_u64(&mut self, bits: u64) {
        self.0 = mix(self.0 ^ bits);
    }
}
