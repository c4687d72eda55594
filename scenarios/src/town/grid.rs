//! The grid on which the town's wards lie.

use super::plan::PLOT;
use greenroom_world::glam::{Vec3, vec3};

/// Wards fill a square row by row, eastwards and then southwards, so the last row may be short.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub wards: usize,
    columns: usize,
}

impl Grid {
    pub fn new(wards: usize) -> Self {
        Self { wards, columns: (wards - 1).isqrt() + 1 }
    }

    pub fn centre(self, ward: usize) -> Vec3 {
        vec3((ward % self.columns) as f32, 0.0, (ward / self.columns) as f32) * PLOT
    }

    pub fn east_of(self, ward: usize) -> Option<usize> {
        Some(ward + 1).filter(|&next| next < self.wards && !next.is_multiple_of(self.columns))
    }

    /// A ward that a road leads to. It is the one before, for the last of a row that has none to its south.
    pub fn next_to(self, ward: usize) -> Option<usize> {
        let before = ward.checked_sub(if ward.is_multiple_of(self.columns) { self.columns } else { 1 });
        self.east_of(ward).or(self.south_of(ward)).or(before)
    }

    pub fn south_of(self, ward: usize) -> Option<usize> {
        Some(ward + self.columns).filter(|&next| next < self.wards)
    }
}
