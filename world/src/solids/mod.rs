//! What stops sight in a level: its triangles, or the walls and floors of its cells.

mod occluders;
mod simd;

use crate::cells::CellGrid;
use crate::error::LevelError;
use crate::geometry::Geometry;
use crate::ray::Ray;
use glam::Vec3;
use occluders::Occluders;
use std::sync::Arc;

/// A level's checked triangles, ready for rays. Levels that differ only in their navmesh share them.
pub(crate) struct Solids {
    pub geometry: Geometry,
    pub bounds: [Vec3; 2],
    /// The cells of a level that is made of them. Its triangles are then only for drawing.
    pub cells: Option<CellGrid>,
    occluders: Occluders,
}

impl Solids {
    pub fn new(geometry: Geometry) -> Result<Arc<Self>, LevelError> {
        let bounds = geometry.checked_bounds().map_err(|cause| LevelError::new(geometry.name(), cause))?;
        Ok(Arc::new(Self { occluders: Occluders::new(&geometry), geometry, bounds, cells: None }))
    }

    pub fn empty(name: &str) -> Arc<Self> {
        let geometry = Geometry::new(name);
        Arc::new(Self { geometry, bounds: [Vec3::ZERO; 2], cells: None, occluders: Occluders::none() })
    }

    pub fn of_cells(name: &str, cells: CellGrid) -> Result<Arc<Self>, LevelError> {
        cells.check().map_err(|cause| LevelError::new(name, cause))?;
        let geometry = cells.geometry(name);
        Ok(Arc::new(Self { geometry, bounds: cells.bounds(), cells: Some(cells), occluders: Occluders::none() }))
    }

    #[inline]
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        match &self.cells {
            Some(cells) => cells.is_clear(from, to),
            None => self.occluders.is_clear(from, to),
        }
    }

    pub fn cast(&self, ray: Ray, range: f32) -> Option<f32> {
        match &self.cells {
            Some(cells) => cells.cast(ray, range),
            None => self.occluders.cast(ray, range),
        }
    }

    /// Whether the first triangle along `ray` within `range` is met from behind.
    pub fn meets_back(&self, ray: Ray, range: f32) -> bool {
        self.occluders.meets_back(ray, range)
    }

    /// Whether someone whose feet are here is inside a solid of triangles.
    pub fn encloses(&self, feet: Vec3) -> bool {
        /// The directions of the rays. None runs along a wall that follows an axis or a diagonal.
        const BEARINGS: [[f32; 2]; 8] =
            [[5.0, 2.0], [-5.0, -2.0], [-2.0, 5.0], [2.0, -5.0], [2.0, 5.0], [-2.0, -5.0], [-5.0, 2.0], [5.0, -2.0]];
        const RANGE: f32 = 200.0;
        let is_open = |[x, z]: &[f32; 2]| !self.meets_back(Ray::new(feet + Vec3::Y, [*x, 0.0, *z]), RANGE);
        // The place is enclosed if fewer than half of the rays find open space or the front of a face.
        BEARINGS.into_iter().filter(is_open).nth(3).is_none()
    }
}
