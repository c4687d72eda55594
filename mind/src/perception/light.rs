//! How much light falls on a body, from the world, from volumes and from lamps.

use crate::protocol::Turn;
use greenroom_world::glam::Vec3;
use greenroom_world::{Subject, facts};

/// The height above the feet at which light is measured. Metres.
const MEASURED_AT: f32 = 0.5;

/// The light on someone whose feet are here, where 1 is full light.
///
/// It starts as the world's `visibility`, or as the brightness of the smallest volume that holds the place. Each lamp
/// that has a line to the place adds to that, up to full light.
#[inline]
pub(crate) fn light_on(turn: &Turn, feet: Vec3) -> f32 {
    let world = turn.world;
    let ambient = world.fact(Subject::World, facts::VISIBILITY).max(0.0);
    let reach = turn.content.light_reach();
    if reach == 0.0 {
        return ambient;
    }
    let point = feet + Vec3::Y * MEASURED_AT;
    let mut volume = (f32::INFINITY, ambient);
    let mut from_lamps = 0.0;
    for body in world.objects_near(point, reach) {
        let light = turn.object(body.id).and_then(|(_, kind)| kind.light.as_ref());
        let Some(light) = light.filter(|light| light.is_on(world, body.id)) else { continue };
        if let Some(size) = light.volume_holding(body, point).filter(|size| *size < volume.0) {
            volume = (size, light.brightness);
        }
        let shine = light.shine_on(body, point);
        if shine > 0.0 && from_lamps < 1.0 && world.terrain().is_clear(light.origin(body), point) {
            from_lamps += shine;
        }
    }
    let (_, base) = volume;
    base.max((base + from_lamps).min(1.0))
}
