//! Draws a navmesh from above as an SVG picture, with X to the right and Z down. Each storey has a panel of its own.

mod storeys;

use anyhow::{Context, Result, bail};
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use greenroom_world::internal::envelope;
use greenroom_world::{Area, DoorState, NavMesh, Terrain};
use std::path::{Path, PathBuf};
use storeys::Storeys;

/// A panel's longer side, without its margin.
const PIXELS: f32 = 1200.0;
const MARGIN: f32 = 12.0;
/// The height of a panel's title, which it has only if the mesh has several storeys.
const TITLE: f32 = 24.0;
/// The background's colour, by which the program knows its own pictures.
pub const BACKGROUND: &str = "#33363d";
const LINE_COLOURS: [&str; 6] = ["#d1182b", "#1446a0", "#0b7a3e", "#8a2be2", "#d96c00", "#00838f"];
/// The colours of areas 0 to 2, and then those that the game's own areas take in turn.
const AREA_COLOURS: [&str; 7] = ["#e4e0d2", "#8ec5ee", "#f2a08c", "#f3d77b", "#a9d8a0", "#cdb4e6", "#f4b6d2"];
const LINK_STYLE: &str = r##"stroke="#00a5a5" stroke-dasharray="4 2""##;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Draw the navmesh from above, with any paths or tracks on it
    #[arg(long = "svg", id = "svg", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Draw only this storey, counted from 0 [default: each, one below the other]
    #[arg(long, value_name = "N", requires = "svg")]
    storey: Option<usize>,
}

/// What is drawn, and where on a panel.
struct Picture<'a> {
    terrain: &'a Terrain,
    mesh: &'a NavMesh,
    storeys: Storeys<'a>,
    lines: Vec<&'a [Vec3]>,
    origin: Vec2,
    scale: f32,
}

impl Args {
    /// Draws a terrain's mesh, coloured by area, with its doors and links, and on it any number of lines, each with a dot
    /// at its start. It does nothing unless a file is given.
    pub fn write<'a>(&self, terrain: &'a Terrain, lines: impl IntoIterator<Item = &'a [Vec3]>) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let svg = draw(terrain, lines.into_iter().collect(), self.storey, file)?;
        envelope::write(file, svg.as_bytes()).with_context(|| format!("{}: can't be written", file.display()))
    }
}

fn draw(terrain: &Terrain, lines: Vec<&[Vec3]>, only: Option<usize>, file: &Path) -> Result<String> {
    let mesh = terrain.navmesh_for(0.0);
    let corners = mesh.polygons().flatten().map(|corner| [corner.xz(); 2]);
    let [min, max] =
        corners.reduce(|[min, max], [low, high]| [min.min(low), max.max(high)]).unwrap_or([Vec2::ZERO, Vec2::ONE]);
    let scale = PIXELS / (max - min).max_element();
    let picture =
        Picture { terrain, mesh, storeys: Storeys::new(mesh.polygons().collect()), lines, origin: min, scale };
    let count = picture.storeys.count();
    let shown = match only {
        Some(storey) if storey >= count => {
            bail!("{}: there is no storey {storey} to draw, since the top one is {}", file.display(), count - 1)
        }
        Some(storey) => storey..storey + 1,
        None => 0..count,
    };

    let title = if count > 1 { TITLE } else { 0.0 };
    let panel = ((max - min) * scale + 2.0 * MARGIN).ceil() + Vec2::Y * title;
    let width = panel.x;
    let height = panel.y * shown.len() as f32;
    let mut svg = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        ),
        format!(r#"<rect width="{width}" height="{height}" fill="{BACKGROUND}"/>"#),
    ];
    for (row, storey) in shown.enumerate() {
        svg.push(format!(r#"<g transform="translate(0 {})">"#, row as f32 * panel.y + title));
        if count > 1 {
            svg.push(format!(r#"<text x="{MARGIN}" y="0" fill="white" font-family="sans-serif" font-size="16">Storey {storey}</text>"#));
        }
        picture.draw_polygons(storey, &mut svg);
        svg.push(r#"<g fill="none" stroke-width="2" stroke-linejoin="round" opacity="0.85">"#.to_owned());
        picture.draw_doors_and_links(storey, &mut svg);
        picture.draw_lines(storey, &mut svg);
        svg.push("</g></g>".to_owned());
    }
    Ok(svg.join("\n") + "\n</svg>\n")
}

impl Picture<'_> {
    fn pixel(&self, point: &Vec3) -> Vec2 {
        (point.xz() - self.origin) * self.scale + MARGIN
    }

    fn list(&self, points: &[Vec3]) -> String {
        points
            .iter()
            .map(|it| self.pixel(it))
            .map(|Vec2 { x, y }| format!("{x:.2},{y:.2}"))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The storey of a point. One that is beside the mesh, as in a doorway, is on that of the nearest ground.
    fn storey_at(&self, point: Vec3) -> usize {
        let ground = self.mesh.nearest(point, 3.0).map_or(point, |place| place.position());
        if self.storeys.count() == 1 { 0 } else { self.storeys.at(ground).unwrap_or(0) }
    }

    fn draw_polygons(&self, storey: usize, svg: &mut Vec<String>) {
        svg.push(r##"<g stroke="#8d8a80" stroke-width="0.4" stroke-linejoin="round">"##.to_owned());
        let all = self.mesh.polygons().zip(self.mesh.areas()).zip(&self.storeys.of_polygon);
        let mut polygons: Vec<(&[Vec3], Area)> =
            all.filter(|(_, own)| **own == storey).map(|(polygon, _)| polygon).collect();
        let top = |corners: &[Vec3]| corners.iter().map(|corner| corner.y).fold(f32::MIN, f32::max);
        polygons.sort_by(|a, b| top(a.0).total_cmp(&top(b.0)));
        for (corners, area) in polygons {
            let number = usize::from(area.number());
            let fill = AREA_COLOURS[if number < 3 { number } else { 3 + (number - 3) % 4 }];
            svg.push(format!(r#"<polygon points="{}" fill="{fill}"/>"#, self.list(corners)));
        }
        svg.push("</g>".to_owned());
    }

    fn draw_doors_and_links(&self, storey: usize, svg: &mut Vec<String>) {
        let mut draw = |ends: [Vec3; 2], style: &str| {
            if ends.iter().any(|&end| self.storey_at(end) == storey) {
                let [from, to] = ends.map(|end| self.pixel(&end));
                svg.push(format!(
                    r#"<line x1="{:.2}" y1="{:.2}" x2="{:.2}" y2="{:.2}" {style}/>"#,
                    from.x, from.y, to.x, to.y
                ));
            }
        };
        for (_, link) in self.terrain.links().filter(|(_, link)| link.enabled) {
            draw([link.from, link.to], LINK_STYLE);
        }
        for door in self.terrain.layout().doors.values() {
            let half = (Vec2::from_angle(-door.yaw.to_radians()) * door.width / 2.0).extend(0.0).xzy();
            let colour = if door.state == DoorState::Locked { "#ff2d2d" } else { "#e0a030" };
            draw([door.position - half, door.position + half], &format!(r#"stroke="{colour}" stroke-width="3""#));
        }
        // A link that goes straight up has no length from above, so each end gets a ring.
        let ends = self.terrain.links().filter(|(_, link)| link.enabled).flat_map(|(_, link)| [link.from, link.to]);
        for end in ends.filter(|&end| self.storey_at(end) == storey).map(|end| self.pixel(&end)) {
            svg.push(format!(r#"<circle cx="{:.2}" cy="{:.2}" r="6" fill="none" {LINK_STYLE}/>"#, end.x, end.y));
        }
    }

    /// Draws the stretches of each line that are on a storey, each as far as its first point on the next.
    fn draw_lines(&self, storey: usize, svg: &mut Vec<String>) {
        for (line, colour) in self.lines.iter().zip(LINE_COLOURS.iter().cycle()) {
            let is_here: Vec<bool> = line.iter().map(|&point| self.storey_at(point) == storey).collect();
            let mut start = 0;
            for run in is_here.chunk_by(|a, b| a == b) {
                if run[0] {
                    let points = &line[start.max(1) - 1..(start + run.len() + 1).min(line.len())];
                    svg.push(format!(r#"<polyline points="{}" stroke="{colour}"/>"#, self.list(points)));
                }
                start += run.len();
            }
            if is_here.first() == Some(&true) {
                let Vec2 { x, y } = self.pixel(&line[0]);
                svg.push(format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="3.5" fill="{colour}"/>"#));
            }
        }
    }
}
