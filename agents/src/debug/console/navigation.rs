//! The `nav_` commands. They tell of the meshes as they are now, with obstacles cut out.

use super::format::{or_else, point, row};
use crate::api::Result;
use crate::stage::Stage;
use greenroom_world::{Obstacle, UnknownName, glam::Vec3};
use std::collections::BTreeSet;

pub(super) fn list(stage: &Stage, _: &str) -> Result<Vec<String>> {
    let world = stage.snapshot();
    let lines = world.terrain().navmeshes().map(|(name, mesh)| {
        format!("{name}: {} polygons, for agents up to {} m in radius", mesh.polygons().len(), mesh.agent_radius())
    });
    Ok(lines.collect())
}

pub(super) fn info(stage: &Stage, name: &str) -> Result<Vec<String>> {
    let world = stage.snapshot();
    let names = world.terrain().navmeshes().map(|(name, _)| name);
    let mesh = world.terrain().navmesh(name).ok_or_else(|| UnknownName::new("navmesh", name, names))?;
    let corners = || mesh.polygons().flatten().copied();
    let min = corners().reduce(Vec3::min).unwrap_or_default();
    let max = corners().reduce(Vec3::max).unwrap_or_default();
    Ok(vec![
        name.to_owned(),
        row("vertices", corners().map(|it| it.to_array().map(f32::to_bits)).collect::<BTreeSet<_>>().len()),
        row("polygons", mesh.polygons().len()),
        row("triangles", mesh.polygons().map(|corners| corners.len() - 2).sum::<usize>()),
        row("bounds", format!("{} to {}", point(min), point(max))),
        row("walkable", format!("{:.1} square metres", mesh.area())),
        row("agent radius", format!("{} m", mesh.agent_radius())),
        row("links", world.terrain().layout().links.len()),
    ])
}

pub(super) fn obstacles(stage: &Stage, _: &str) -> Result<Vec<String>> {
    let world = stage.snapshot();
    let lines = world.terrain().layout().obstacles.iter().map(|(name, obstacle)| {
        let Obstacle { shape, position, blocks_movement, blocks_sight, blocks_sound, .. } = *obstacle;
        let kinds = [(blocks_movement, "movement"), (blocks_sight, "sight"), (blocks_sound, "sound")];
        let blocked = kinds.into_iter().filter(|(blocks, _)| *blocks).map(|(_, kind)| kind.to_owned()).collect();
        format!("{name}: {shape:?} at {}, blocks {}", point(position), or_else(blocked, "nothing").join(", "))
    });
    Ok(or_else(lines.collect(), "no obstacles"))
}
