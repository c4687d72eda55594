//! Point patterns. Each point follows from its number, so a query that is under way needn't keep them.

use crate::{Reference, content::Site};
use greenroom_world::glam::Vec2;
use serde::Deserialize;

const MAX_POINTS: u32 = 100_000;
/// Steps of this share of a turn never line up, so any run of points is spread evenly.
const GOLDEN: f64 = 0.618_033_988_749_895;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Generator {
    Grid { radius: f32, spacing: f32 },
    Ring { radius: [f32; 2], points: u32 },
    Cone { radius: f32, angle: f32, points: u32, towards: Option<Reference> },
}

impl Generator {
    pub fn check(&self, site: &Site) {
        let site = &site.key(match self {
            Self::Grid { .. } => "grid",
            Self::Ring { .. } => "ring",
            Self::Cone { .. } => "cone",
        });
        site.check_range("radius", self.reach(), 0.0, 10_000.0);
        match self {
            Self::Grid { spacing, .. } => site.check_range("spacing", *spacing, 0.01, 10_000.0),
            Self::Ring { radius: [inner, outer], .. } if !(0.0..=*outer).contains(inner) => {
                site.key("radius").report(format!("the range from {inner} to {outer} is empty"));
            }
            Self::Ring { .. } => {}
            Self::Cone { angle, towards, .. } => {
                site.check_range("angle", *angle, 0.0, 360.0);
                towards.iter().for_each(|towards| site.key("towards").check_reference(towards));
            }
        }
        if !(1..=MAX_POINTS).contains(&self.count()) {
            site.report(format!("a query needs from 1 to {MAX_POINTS} points"));
        }
    }

    pub fn reach(&self) -> f32 {
        let (Self::Grid { radius, .. } | Self::Ring { radius: [_, radius], .. } | Self::Cone { radius, .. }) = self;
        *radius
    }

    pub fn towards(&self) -> Option<&Reference> {
        if let Self::Cone { towards, .. } = self { towards.as_ref() } else { None }
    }

    /// For a grid, this counts the corners of its square, which are left out.
    pub fn count(&self) -> u32 {
        match *self {
            Self::Grid { radius, spacing } => {
                ((radius / spacing) as u32).saturating_mul(2).saturating_add(1).saturating_pow(2)
            }
            Self::Ring { points, .. } | Self::Cone { points, .. } => points,
        }
    }

    /// A point's offset from the centre. A ring or a cone goes outwards, and is turned to `ahead`.
    pub fn offset(&self, number: u32, ahead: Vec2) -> Option<Vec2> {
        let (share, turn) =
            ((number as f32 + 0.5) / self.count() as f32, (f64::from(number) * GOLDEN + 0.5).fract() as f32 - 0.5);
        let polar = |degrees: f32, distance: f32| Some(ahead.rotate(Vec2::from_angle(degrees.to_radians())) * distance);
        match *self {
            Self::Grid { radius, spacing } => {
                let side = self.count().isqrt();
                let cell = Vec2::new((number % side) as f32, (number / side) as f32) - (side / 2) as f32;
                Some(cell * spacing).filter(|offset| offset.length() <= radius * 1.000_001)
            }
            Self::Ring { radius: [inner, outer], points } if inner == outer => {
                polar(360.0 * number as f32 / points as f32, outer)
            }
            Self::Ring { radius: [inner, outer], .. } => {
                polar(360.0 * turn, (inner * inner + (outer * outer - inner * inner) * share).sqrt())
            }
            Self::Cone { radius, angle, .. } => polar(angle * turn, radius * share.sqrt()),
        }
    }
}
