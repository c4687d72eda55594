//! A Moving AI `.mesh` file of version 2 or 3: convex polygons on a plane, with their neighbours.

use super::convex::{check, sides, twice_area};
use super::merge::{compact, merge};
use crate::error::LevelError;
use crate::geometry::MAX_COORDINATE;
use crate::navmesh::area::Area;
use crate::navmesh::assemble::Outline;
use crate::navmesh::mesh::NavMesh;
use crate::text::excerpt;
use glam::Vec3;
use std::str::FromStr;

/// A file's words, each with its line.
struct Words<'a, I> {
    name: &'a str,
    words: I,
    /// The line of the last word that was read.
    line: usize,
}

impl<'a, I: Iterator<Item = (&'a str, usize)>> Words<'a, I> {
    fn blame(&self, cause: String) -> LevelError {
        LevelError::new(self.name, cause).at(self.line)
    }

    /// Parses the next word, for which `fits` must hold. `what` says in an error what was expected.
    fn read<T: FromStr>(&mut self, what: &str, fits: impl Fn(&T) -> bool) -> Result<T, LevelError> {
        let (word, line) = self.words.next().ok_or_else(|| self.blame(format!("it is cut short before {what}")))?;
        self.line = line;
        word.parse().ok().filter(fits).ok_or_else(|| self.blame(format!("`{}` is not {what}", excerpt(word))))
    }
}

impl NavMesh {
    /// Reads a `.mesh` file's text. `scale` is the metres in one of its units.
    pub(crate) fn parse_mesh(
        name: &str,
        text: &str,
        scale: f32,
        warnings: &mut Vec<String>,
    ) -> Result<Self, LevelError> {
        let (mut outlines, lines) = read(name, text, scale)?;
        check_neighbours(&mut outlines).map_err(|(polygon, cause)| LevelError::new(name, cause).at(lines[polygon]))?;
        merge(&mut outlines);
        let is_sliver = |outline: &Outline| !outline.corners.is_empty() && twice_area(&outline.corners) <= 0.0;
        if let Some(polygon) = outlines.iter().position(is_sliver) {
            warnings.push(format!("polygons with no area were left out, the first on line {}", lines[polygon]));
        }
        compact(&mut outlines);
        if outlines.is_empty() {
            return Err(LevelError::new(name, "it has no polygon that can be walked on".to_owned()));
        }
        Ok(Self::new(outlines.into_iter(), 0.0))
    }
}

/// Reads every polygon, and the line that it is on. A polygon that can't be walked on has no corners.
fn read(name: &str, text: &str, scale: f32) -> Result<(Vec<Outline>, Vec<usize>), LevelError> {
    let words =
        text.lines().zip(1..).flat_map(|(line, number)| line.split_whitespace().map(move |word| (word, number)));
    let mut words = Words { name, words, line: 1 };
    words.read("the word `mesh`, which starts a Moving AI mesh", |word: &String| word.eq_ignore_ascii_case("mesh"))?;
    let is_v3 = words.read("version 2 or 3", |version: &u8| matches!(version, 2 | 3))? == 3;
    let vertex_count: u32 = words.read("a number of vertices", |_| true)?;
    let polygon_count: u32 = words.read("a number of polygons", |_| true)?;
    // Version 3 numbers vertices and polygons from 1, and version 2 from 0.
    let first = i64::from(is_v3);
    let last = i64::from(polygon_count) + i64::from(is_v3) - 1;
    let a_coordinate = format!("a coordinate within {MAX_COORDINATE} m");
    let a_vertex = format!("a vertex from {first} to {}", i64::from(vertex_count) + first - 1);
    let a_polygon = format!("a polygon up to {last}");

    let mut vertices = Vec::new();
    for _ in 0..vertex_count {
        let mut coordinate = || words.read(&a_coordinate, |value: &f32| (value * scale).abs() <= MAX_COORDINATE);
        // Adding zero turns -0 into 0, so equal corners have equal bits.
        vertices.push(Vec3::new(coordinate()?, 0.0, coordinate()?) * scale + 0.0);
        // Version 2 lists the polygons that touch each vertex, which aren't needed.
        let touching: u32 = if is_v3 { 0 } else { words.read("a number of polygons", |_| true)? };
        for _ in 0..touching {
            words.read(&a_polygon, |&id: &i64| id <= last)?;
        }
    }
    let mut outlines = Vec::new();
    let mut lines = Vec::new();
    for _ in 0..polygon_count {
        let is_walkable = !is_v3 || words.read("0 or 1", |&flag: &u8| flag <= 1)? == 1;
        let count = words.read("a number of corners from 3 up", |&count: &u32| count >= 3)?;
        let mut corners = Vec::new();
        let mut neighbours = Vec::new();
        for _ in 0..count {
            let id = words.read(&a_vertex, |id: &i64| (first..first + i64::from(vertex_count)).contains(id))?;
            corners.push(vertices[(id - first) as usize]);
        }
        for _ in 0..count {
            let id = words.read(&a_polygon, |&id: &i64| id <= last)?;
            neighbours.push((id >= first).then(|| (id - first) as u32));
        }
        // The file gives the neighbour across the edge that ends at each corner.
        neighbours.rotate_left(1);
        if !is_walkable {
            corners.clear();
            neighbours.clear();
        } else if let Err(fault) = check(&corners) {
            let reversed: Vec<Vec3> = corners.iter().rev().copied().collect();
            let fault = if check(&reversed).is_ok() { "runs clockwise. Is its winding flipped?" } else { &fault };
            return Err(words.blame(format!("the polygon {fault}")));
        }
        outlines.push(Outline { area: Area::GROUND, corners, neighbours, surface: Vec::new() });
        lines.push(words.line);
    }
    match words.words.next() {
        Some((_, line)) => {
            Err(LevelError::new(name, format!("it goes on after its {polygon_count} polygons")).at(line))
        }
        None => Ok((outlines, lines)),
    }
}

/// Makes a wall of each edge that isn't open from both sides. An error comes with the number of its polygon.
fn check_neighbours(outlines: &mut [Outline]) -> Result<(), (usize, String)> {
    for polygon in 0..outlines.len() {
        for (edge, [from, to]) in sides(&outlines[polygon].corners.clone()).enumerate() {
            let Some(other) = outlines[polygon].neighbours[edge].map(|other| &outlines[other as usize]) else {
                continue;
            };
            let back = sides(&other.corners).position(|side| side == [to, from]);
            if back.is_none() && !other.corners.is_empty() {
                let [from, to] = [from, to].map(|end| format!("({}, {})", end.x, end.z));
                return Err((polygon, format!("the polygon's neighbour doesn't share its edge from {from} to {to}")));
            }
            let their_neighbour = back.and_then(|back| other.neighbours[back]);
            if their_neighbour != Some(polygon as u32) || outlines[polygon].neighbours[edge] == Some(polygon as u32) {
                outlines[polygon].neighbours[edge] = None;
            }
        }
    }
    Ok(())
}
