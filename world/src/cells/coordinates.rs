//! Converting between cells, the world's metres and the game's own units.

use super::cell::CellPos;
use super::grid::CellGrid;
use glam::{UVec3, Vec2, Vec3, Vec3Swizzles};

/// How far feet may be under a floor's ground and still be on that floor. Metres.
const MAX_SINK: f32 = 0.1;

impl CellGrid {
    /// The lowest and highest corner of the space that the cells fill.
    pub(crate) fn bounds(&self) -> [Vec3; 2] {
        [Vec3::ZERO, UVec3::from(self.size).xzy().as_vec3() * self.cell_extent()]
    }

    /// The middle of a cell's ground, in the world.
    pub fn centre(&self, place: impl Into<CellPos>) -> Vec3 {
        let CellPos { x, y, floor } = place.into();
        Vec3::new(x as f32 + 0.5, floor as f32, y as f32 + 0.5) * self.cell_extent()
    }

    /// The cell that holds a point of the world, which may be outside the grid. Feet that are up to 10 cm under a
    /// floor's ground count as on that floor.
    pub fn cell_at(&self, point: Vec3) -> CellPos {
        let sink = MAX_SINK.min(self.storey_height() / 4.0);
        let place = (point + Vec3::Y * sink) / self.cell_extent();
        // A plain cast would turn a NaN into 0, which is inside the grid.
        let whole = |value: f32| if value.is_nan() { i32::MIN } else { value.floor() as i32 };
        CellPos { x: whole(place.x), y: whole(place.z), floor: whole(place.y) }
    }

    /// The point on a floor's ground for a place in the [game's units](Self::game_units).
    pub fn to_world(&self, game: impl Into<Vec2>, floor: i32) -> Vec3 {
        let flat = (game.into() - self.settings.game_origin) / self.game_units_per_metre();
        Vec3::new(flat.x, floor as f32 * self.storey_height(), flat.y)
    }

    /// A point of the world in the [game's units](Self::game_units). Its height is dropped.
    pub fn to_game(&self, point: Vec3) -> Vec2 {
        self.settings.game_origin + self.direction_to_game(point)
    }

    /// A velocity or a facing in the [game's units](Self::game_units). Its length is scaled too, so a facing needs to
    /// be normalised afterwards.
    pub fn direction_to_game(&self, direction: Vec3) -> Vec2 {
        direction.xz() * self.game_units_per_metre()
    }

    /// A cell's size along each of the world's axes. Metres.
    pub(super) fn cell_extent(&self) -> Vec3 {
        Vec3::new(self.metres_per_cell(), self.storey_height(), self.metres_per_cell())
    }

    fn game_units_per_metre(&self) -> Vec2 {
        self.settings.game_cell.map_or(Vec2::ONE, |cell| cell / self.metres_per_cell())
    }
}
