//! Builds the triangles of one ward: its ground, stream, wall, market, tavern and houses.

use super::plan::{self, BRIDGES, GATES, HOUSE, HOUSES, LOFT, PLOT, ROAD, STALLS, STREAM, TAVERN, WALL, WELL};
use greenroom_world::Geometry;
use greenroom_world::glam::{Vec3, vec3};

/// The thickness of a building's walls. Metres.
const THICKNESS: f32 = 0.5;
/// The width of a house's door. Metres.
const DOOR: f32 = 1.0;
/// The width of the tavern's double doors. Metres.
const DOUBLE_DOOR: f32 = 1.8;
/// The height of every door. Metres.
const LINTEL: f32 = 2.1;

/// Adds a ward round `centre`. Each face has a material, which a renderer can colour it by.
pub(super) fn ward(geometry: Geometry, centre: Vec3) -> Geometry {
    let builder = WardBuilder { geometry, centre }.ground().stream().wall().market().tavern();
    HOUSES.into_iter().fold(builder, WardBuilder::house).geometry
}

/// Adds shapes to a geometry, with their coordinates taken from the ward's centre.
struct WardBuilder {
    geometry: Geometry,
    centre: Vec3,
}

impl WardBuilder {
    fn ground(self) -> Self {
        let banks = self.floor("ground", [-WALL, 0.0, -WALL], [WALL, 0.0, STREAM[0]]).floor(
            "ground",
            [-WALL, 0.0, STREAM[1]],
            [WALL, 0.0, WALL],
        );
        GATES.into_iter().fold(banks, |builder, (_, out)| {
            let side = out.cross(Vec3::Y) * ROAD;
            builder.floor("ground", out * WALL - side, out * PLOT / 2.0 + side)
        })
    }

    fn stream(mut self) -> Self {
        let [north, south] = STREAM;
        let mut from = -WALL;
        for x in BRIDGES {
            self = self
                .floor("water", [from, 0.0, north], [x - ROAD, 0.0, south])
                .floor("bridge", [x - ROAD, 0.0, north], [x + ROAD, 0.0, south])
                .block("wood", [x - ROAD, 0.0, north], [x - ROAD + 0.25, 1.0, south])
                .block("wood", [x + ROAD - 0.25, 0.0, north], [x + ROAD, 1.0, south]);
            from = x + ROAD;
        }
        self.floor("water", [from, 0.0, north], [WALL, 0.0, south])
    }

    fn wall(self) -> Self {
        let halves = GATES.into_iter().flat_map(|(_, out)| [1.0, -1.0].map(|way| (out, out.cross(Vec3::Y) * way)));
        halves.fold(self, |builder, (out, along)| {
            builder.block("stone", out * WALL + along * ROAD, ((out + along) * (WALL + 1.0)).with_y(6.0))
        })
    }

    /// Adds the well and the stalls, which are all low enough to see over.
    fn market(self) -> Self {
        let around = |builder: Self, material, place: Vec3, reach: Vec3| {
            builder.block(material, place - reach, (place + reach).with_y(1.0))
        };
        let builder = around(self, "stone", WELL, vec3(0.5, 0.0, 0.5));
        STALLS.into_iter().fold(builder, |builder, stall| around(builder, "wood", stall, vec3(1.5, 0.0, 0.25)))
    }

    fn house(self, middle: Vec3) -> Self {
        let ahead = plan::front(middle).z;
        let corner = |x: f32, y: f32, z: f32| middle + vec3(x, y, z * ahead);
        let width = HOUSE.x;
        let depth = HOUSE.z;
        let height = 3.0;
        let back = self.block("plaster", corner(-width, 0.0, -depth), corner(width, height, THICKNESS - depth));
        let lintel =
            back.block("plaster", corner(-DOOR / 2.0, LINTEL, depth - THICKNESS), corner(DOOR / 2.0, height, depth));
        [1.0, -1.0].into_iter().fold(lintel, |builder, side| {
            let front = corner(side * width, height, depth);
            builder.block("plaster", corner(side * (width - THICKNESS), 0.0, -depth), front).block(
                "plaster",
                corner(side * DOOR / 2.0, 0.0, depth - THICKNESS),
                front,
            )
        })
    }

    /// Adds a hall with a door to the west and one to the south, and stairs along its east side up to the loft.
    fn tavern(self) -> Self {
        let west = TAVERN.x;
        let south = TAVERN.z;
        let height = 6.0;
        let west_door = -18.0;
        let south_door = 19.0;
        let stairs = WALL - 4.0;
        let foot = -16.0;
        self.block("plaster", [west, 0.0, -WALL], [west + THICKNESS, height, west_door])
            .block("plaster", [west, 0.0, west_door + DOUBLE_DOOR], [west + THICKNESS, height, south])
            .block("plaster", [west, 0.0, south - THICKNESS], [south_door, height, south])
            .block("plaster", [south_door + DOUBLE_DOOR, 0.0, south - THICKNESS], [WALL, height, south])
            .block("plaster", [west, LINTEL, west_door], [west + THICKNESS, height, west_door + DOUBLE_DOOR])
            .block("plaster", [south_door, LINTEL, south - THICKNESS], [south_door + DOUBLE_DOOR, height, south])
            .block("wood", LOFT, [WALL, LOFT.y - 0.25, -WALL])
            .block("wood", LOFT, [stairs, LOFT.y + 1.0, LOFT.z - 0.25])
            // These two blocks close the space under the stairs.
            .block("wood", [stairs - 0.25, 0.0, LOFT.z], [stairs, LOFT.y + 1.0, foot])
            .block("wood", [stairs, 0.0, LOFT.z - 0.25], [WALL, LOFT.y - 0.25, LOFT.z])
            .quad("stairs", [LOFT.with_x(stairs), vec3(stairs, 0.0, foot), vec3(WALL, 0.0, foot), LOFT.with_x(WALL)])
    }

    fn floor(self, material: &str, corner: impl Into<Vec3>, opposite: impl Into<Vec3>) -> Self {
        let corner = corner.into();
        let opposite = opposite.into();
        let min = corner.min(opposite);
        let max = corner.max(opposite);
        self.quad(material, [min, min.with_z(max.z), max, min.with_x(max.x)])
    }

    fn quad(self, material: &str, corners: [Vec3; 4]) -> Self {
        Self { geometry: self.geometry.material(material).quad(corners.map(|it| it + self.centre)), ..self }
    }

    fn block(self, material: &str, corner: impl Into<Vec3>, opposite: impl Into<Vec3>) -> Self {
        let corner = corner.into() + self.centre;
        let opposite = opposite.into() + self.centre;
        Self { geometry: self.geometry.material(material).block(corner, opposite), ..self }
    }
}
