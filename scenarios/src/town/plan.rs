//! Where things are in a ward, in metres from the middle of its market. East is +X and south is +Z.
//!
//! ```text
//!   +-----------  -----------+
//!   | houses         tavern, |
//!   | den            loft    |
//!   | houses                 |
//!            market
//!   | house           houses |
//!   |~~~~=~~~~~~==~~~~~~=~~~~|
//!   | field            field |
//!   +-----------  -----------+
//! ```

use greenroom_world::glam::{Vec3, vec3};

/// The distance from one ward's centre to the next.
pub(super) const PLOT: f32 = 68.0;
/// The distance from the centre to the inner face of the wall.
pub(super) const WALL: f32 = 30.0;
/// Half the width of a gate, a road or a bridge.
pub(super) const ROAD: f32 = 2.5;
/// Each gate's name and the direction out through it, clockwise.
pub(super) const GATES: [(&str, Vec3); 4] =
    [("north", Vec3::NEG_Z), ("east", Vec3::X), ("south", Vec3::Z), ("west", Vec3::NEG_X)];

/// The Z of each bank of the stream.
pub(super) const STREAM: [f32; 2] = [14.0, 18.0];
/// The X of each bridge.
pub(super) const BRIDGES: [f32; 3] = [-17.0, 0.0, 12.0];
pub(super) const FIELDS: [Vec3; 4] =
    [vec3(-22.0, 0.0, 24.0), vec3(-10.0, 0.0, 24.0), vec3(10.0, 0.0, 24.0), vec3(22.0, 0.0, 24.0)];

/// The market's stalls. Each faces the road from the east gate to the west one, as the houses do.
pub(super) const STALLS: [Vec3; 3] = [vec3(-6.0, 0.0, -6.0), vec3(7.0, 0.0, -6.0), vec3(-7.0, 0.0, 6.0)];
pub(super) const WELL: Vec3 = vec3(7.0, 0.0, 6.0);
/// Where the bandits gather.
pub(super) const DEN: Vec3 = vec3(-25.0, 0.0, -17.0);

pub(super) const HOUSES: [Vec3; 8] = [
    vec3(-26.5, 0.0, -27.0),
    vec3(19.5, 0.0, 8.0),
    vec3(-19.5, 0.0, -8.0),
    vec3(-12.5, 0.0, -27.0),
    vec3(-26.5, 0.0, 8.0),
    vec3(-19.5, 0.0, -27.0),
    vec3(26.5, 0.0, 8.0),
    vec3(-26.5, 0.0, -8.0),
];
/// The offset from a house's middle to a corner.
pub(super) const HOUSE: Vec3 = vec3(3.5, 0.0, 3.0);

/// The tavern's south-west corner. It reaches to the wall's north-east one.
pub(super) const TAVERN: Vec3 = vec3(13.0, 0.0, -11.0);
/// The south-west corner of the tavern's upper storey.
pub(super) const LOFT: Vec3 = vec3(13.0, 3.25, -23.0);
pub(super) const BAR: Vec3 = vec3(19.0, 0.0, -27.0);
pub(super) const TABLE: Vec3 = vec3(20.5, 0.0, -19.5);
pub(super) const DICE: Vec3 = vec3(18.0, LOFT.y, -26.5);
pub(super) const STORE: Vec3 = vec3(24.0, LOFT.y, -28.0);

/// Returns the direction in which a house or a stall at `place` faces.
pub(super) fn front(place: Vec3) -> Vec3 {
    Vec3::NEG_Z * place.z.signum()
}
