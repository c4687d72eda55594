//! Shares a scenario's ground out among the zones.

use crate::scene::Scene;
use anyhow::{Result, bail};
use greenroom_scenarios::Town;
use greenroom_world::MAX_COORDINATE;
use greenroom_world::glam::{Vec2, Vec3Swizzles};
use greenroom_zones::ZoneMap;

/// A strip that is narrower than this would have NPCs in the next before they have arrived. Metres.
const NARROWEST: f32 = 4.0;

/// Gives each zone a run of the town's wards. Any other level is cut across its longer side, into strips of the same width.
pub fn share_out(scene: &Scene, zones: u32) -> Result<ZoneMap> {
    let wards = Town::new(scene.npcs).wards();
    let count = wards.len();
    if scene.scenario == "town" && count >= zones as usize {
        let zone_of = |ward: usize| (ward * zones as usize / count) as u32 + 1;
        return Ok(wards.enumerate().fold(ZoneMap::new(), |map, (ward, [min, max])| map.area(zone_of(ward), min, max)));
    }

    let [min, max] = scene.level.bounds().map(|corner| corner.xz());
    let axis = (max - min).max_position();
    let width = (max - min)[axis] / zones as f32;
    if width < NARROWEST && zones > 1 {
        bail!(
            "the level is {:.0} m long, which is too short for {zones} zones of at least {NARROWEST} m",
            (max - min)[axis]
        );
    }
    // The strips reach to the ends of the world, in case the scenario adds ground.
    let corner = |cut: u32, side: f32| {
        let mut corner = Vec2::splat(side * MAX_COORDINATE);
        if cut > 0 && cut < zones {
            corner[axis] = min[axis] + width * cut as f32;
        }
        corner
    };
    Ok((1..=zones).fold(ZoneMap::new(), |map, zone| map.area(zone, corner(zone - 1, -1.0), corner(zone, 1.0))))
}
