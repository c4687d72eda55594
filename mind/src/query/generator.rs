//! Point patterns. Each point follows from its number, so a query that is under way needn't keep them.

use crate::base::{Reference, Target};
use crate::definitions::SourceCursor;
use crate::eval::Situation;
use greenroom_world::Name;
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use serde::Deserialize;

const MAX_POINTS: u32 = 100_000;
/// Steps of this share of a turn never line up, so any run of points is spread evenly.
const GOLDEN: f64 = 0.618_033_988_749_895;

/// The patterns of a query's points. Points are numbered through the patterns in the order of these fields.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("minProperties" = 1)))]
pub(super) struct Generator {
    /// A square grid of points within a circle.
    grid: Option<Grid>,
    /// Points between two circles.
    ring: Option<Ring>,
    /// Points in a wedge.
    cone: Option<Cone>,
    /// Places or entities that a designer or the game has chosen.
    list: Option<List>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Grid {
    /// The radius of the circle that the grid fills. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10_000)))]
    radius: f32,
    /// The distance between neighbouring points. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.01, max = 10_000)))]
    spacing: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Ring {
    /// The inner and the outer radius. Metres.
    radius: [f32; 2],
    /// How many points the ring has.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 100_000)))]
    points: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Cone {
    /// How far the wedge reaches. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10_000)))]
    radius: f32,
    /// The whole width of the wedge. Degrees.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 360)))]
    angle: f32,
    /// How many points the wedge has.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 100_000)))]
    points: u32,
    /// What the wedge points at. By default it points straight ahead.
    towards: Option<Reference>,
}

/// Places that a designer or the game has chosen.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct List {
    /// The fact or the blackboard entry that lists the places or entities.
    from: Name,
    /// Places that are farther than this from the centre are left out. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10_000)))]
    radius: f32,
}

impl Generator {
    /// A generator whose only point is the centre.
    pub fn single() -> Self {
        Self { ring: Some(Ring { radius: [0.0; 2], points: 1 }), ..Self::default() }
    }

    pub fn check(&self, cursor: &SourceCursor) {
        for (pattern, radius) in self.radii() {
            cursor.key(pattern).check_range("radius", radius, 0.0, 10_000.0);
        }
        if let Some(grid) = self.grid {
            cursor.key("grid").check_range("spacing", grid.spacing, 0.01, 10_000.0);
        }
        if let Some(Ring { radius: [inner, outer], .. }) = self.ring
            && !(0.0..=outer).contains(&inner)
        {
            cursor.key("ring").key("radius").report(format!("the range from {inner} to {outer} is empty"));
        }
        if let Some(cone) = &self.cone {
            cursor.key("cone").check_range("angle", cone.angle, 0.0, 360.0);
            if let Some(towards) = &cone.towards {
                cursor.key("cone").key("towards").check_reference(towards);
            }
        }
        if let Some(list) = &self.list {
            cursor.key("list").key("from").check_list(&list.from);
        }
        let min_points = if self.list.is_some() { 0 } else { 1 };
        if !(min_points..=MAX_POINTS).contains(&self.pattern_count()) {
            cursor.report(format!("a query needs from 1 to {MAX_POINTS} points"));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.radii().next().is_none()
    }

    pub fn reach(&self) -> f32 {
        self.radii().map(|(_, radius)| radius).fold(0.0, f32::max)
    }

    pub fn towards(&self) -> Option<&Reference> {
        self.cone.as_ref()?.towards.as_ref()
    }

    /// How many point numbers there are. That includes those for which [`point`](Self::point) gives nothing: the
    /// corners of a grid's square, and listed places that are too far off.
    pub fn count(&self, situation: &Situation) -> u32 {
        let listed = self.list.as_ref().and_then(|list| situation.named(&list.from));
        self.pattern_count().saturating_add(listed.map_or(0, |list| list.items().len() as u32))
    }

    /// A point, and how far above or below it the floor may be. A ring or a cone goes outwards, and is turned to `ahead`.
    pub fn point(&self, number: u32, centre: Vec3, ahead: Vec2, situation: &Situation) -> Option<(Vec3, f32)> {
        let [grid, ring, cone] = self.counts();
        let offset = if number < grid {
            self.grid?.offset(number)?
        } else if number - grid < ring {
            ahead.rotate(self.ring?.offset(number - grid))
        } else if number - grid - ring < cone {
            ahead.rotate(self.cone.as_ref()?.offset(number - grid - ring))
        } else {
            let list = self.list.as_ref()?;
            let listed = situation.named(&list.from)?;
            let item = Target::from_value(listed.items().get((number - self.pattern_count()) as usize)?)?;
            let place = situation.spot_of(item)?.feet;
            return (place.distance(centre) <= list.radius).then_some((place, 0.0));
        };
        Some((centre + offset.extend(0.0).xzy(), offset.length()))
    }

    /// How many point numbers the grid, the ring and the cone have.
    fn counts(&self) -> [u32; 3] {
        let grid = self.grid.map_or(0, |grid| grid.side().saturating_pow(2));
        [grid, self.ring.map_or(0, |ring| ring.points), self.cone.as_ref().map_or(0, |cone| cone.points)]
    }

    fn pattern_count(&self) -> u32 {
        self.counts().into_iter().fold(0, u32::saturating_add)
    }

    fn radii(&self) -> impl Iterator<Item = (&'static str, f32)> {
        let radii = [
            self.grid.map(|grid| ("grid", grid.radius)),
            self.ring.map(|ring| ("ring", ring.radius[1])),
            self.cone.as_ref().map(|cone| ("cone", cone.radius)),
            self.list.as_ref().map(|list| ("list", list.radius)),
        ];
        radii.into_iter().flatten()
    }
}

impl Grid {
    /// The number of points along one side of the grid's square.
    fn side(self) -> u32 {
        ((self.radius / self.spacing) as u32).saturating_mul(2).saturating_add(1)
    }

    fn offset(self, number: u32) -> Option<Vec2> {
        let side = self.side();
        let cell = Vec2::new((number % side) as f32, (number / side) as f32) - (side / 2) as f32;
        Some(cell * self.spacing).filter(|offset| offset.length() <= self.radius * 1.000_001)
    }
}

impl Ring {
    fn offset(self, number: u32) -> Vec2 {
        let [inner, outer] = self.radius;
        let (share, turn) = spiral(number, self.points);
        if inner == outer {
            polar(360.0 * number as f32 / self.points as f32, outer)
        } else {
            polar(360.0 * turn, (inner * inner + (outer * outer - inner * inner) * share).sqrt())
        }
    }
}

impl Cone {
    fn offset(&self, number: u32) -> Vec2 {
        let (share, turn) = spiral(number, self.points);
        polar(self.angle * turn, self.radius * share.sqrt())
    }
}

/// Places a point on a sunflower spiral. Returns the share of the area that is nearer to the centre, and the point's
/// share of a turn, from -0.5 to 0.5.
fn spiral(number: u32, points: u32) -> (f32, f32) {
    ((number as f32 + 0.5) / points as f32, (f64::from(number) * GOLDEN + 0.5).fract() as f32 - 0.5)
}

fn polar(degrees: f32, distance: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians()) * distance
}
