//! Draws a navmesh from above as an SVG picture, with X to the right and Z down.

use anyhow::{Context, Result};
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use greenroom_world::internal::envelope;
use greenroom_world::{Area, NavMesh};
use std::path::Path;

/// The picture's longer side, without its margin.
const PIXELS: f32 = 1200.0;
const MARGIN: f32 = 12.0;
const LINE_COLOURS: [&str; 6] = ["#d1182b", "#1446a0", "#0b7a3e", "#8a2be2", "#d96c00", "#00838f"];
/// The colours of areas 0 to 2, and then those that the game's own areas take in turn.
const AREA_COLOURS: [&str; 7] = ["#e4e0d2", "#8ec5ee", "#f2a08c", "#f3d77b", "#a9d8a0", "#cdb4e6", "#f4b6d2"];

/// Draws the mesh, coloured by area, and on it any number of lines, each with a dot at its start.
pub fn write<'a>(file: &Path, mesh: &NavMesh, lines: impl IntoIterator<Item = &'a [Vec3]>) -> Result<()> {
    envelope::write(file, draw(mesh, lines).as_bytes()).with_context(|| format!("{}: can't be written", file.display()))
}

fn draw<'a>(mesh: &NavMesh, lines: impl IntoIterator<Item = &'a [Vec3]>) -> String {
    let corners = mesh.polygons().flatten().map(|corner| corner.xz());
    let (min, max) = corners.fold((Vec2::MAX, Vec2::MIN), |(min, max), corner| (min.min(corner), max.max(corner)));
    let scale = PIXELS / (max - min).max_element();
    let pixel = |point: &Vec3| (point.xz() - min) * scale + MARGIN;
    let list = |points: &[Vec3]| {
        points.iter().map(pixel).map(|Vec2 { x, y }| format!("{x:.2},{y:.2}")).collect::<Vec<_>>().join(" ")
    };
    let Vec2 { x: width, y: height } = ((max - min) * scale + 2.0 * MARGIN).ceil();
    let mut svg = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        ),
        format!(r##"<rect width="{width}" height="{height}" fill="#33363d"/>"##),
        r##"<g stroke="#8d8a80" stroke-width="0.4" stroke-linejoin="round">"##.to_owned(),
    ];
    // Upper storeys are drawn over lower ones.
    let top = |corners: &[Vec3]| corners.iter().map(|corner| corner.y).fold(f32::MIN, f32::max);
    let mut polygons: Vec<(&[Vec3], Area)> = mesh.polygons().zip(mesh.areas()).collect();
    polygons.sort_by(|a, b| top(a.0).total_cmp(&top(b.0)));
    for (corners, area) in polygons {
        let number = usize::from(area.number());
        let fill = AREA_COLOURS[if number < 3 { number } else { 3 + (number - 3) % 4 }];
        svg.push(format!(r#"<polygon points="{}" fill="{fill}"/>"#, list(corners)));
    }
    svg.push(r#"</g><g fill="none" stroke-width="2" stroke-linejoin="round" opacity="0.85">"#.to_owned());
    for (line, colour) in lines.into_iter().zip(LINE_COLOURS.iter().cycle()) {
        let Some(Vec2 { x, y }) = line.first().map(pixel) else { continue };
        svg.push(format!(r#"<polyline points="{}" stroke="{colour}"/>"#, list(line)));
        svg.push(format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="3.5" fill="{colour}"/>"#));
    }
    svg.join("\n") + "\n</g></svg>\n"
}
