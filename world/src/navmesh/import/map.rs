//! A Moving AI `.map` file: a grid of open and blocked cells.

use super::rectangles::cover;
use crate::error::LevelError;
use crate::navmesh::area::Area;
use crate::navmesh::assemble::Outline;
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::stitch::{OpenEdge, stitch};
use crate::text::excerpt;
use glam::{IVec2, Vec3};

impl NavMesh {
    /// Reads a `.map` file's text. `scale` is the width of a cell in metres.
    pub(crate) fn parse_map(name: &str, text: &str, scale: f32) -> Result<Self, LevelError> {
        let (open, width) = cells(name, text)?;
        let mut outlines = Vec::new();
        let mut open_edges = Vec::new();
        for ([min, max], polygon) in cover(&open, width).into_iter().zip(0..) {
            let ring = [min, IVec2::new(max.x, min.y), max, IVec2::new(min.x, max.y)];
            open_edges.extend((0..4).map(|edge| OpenEdge {
                polygon,
                edge,
                ends: [ring[edge], ring[(edge + 1) % 4]],
                tag: (),
            }));
            let [a, b, c, d] = ring.map(|corner| Vec3::new(corner.x as f32, 0.0, corner.y as f32) * scale);
            let corners = vec![a, b, c, d];
            let surface = vec![[a, b, c], [a, c, d]];
            outlines.push(Outline { area: Area::GROUND, corners, neighbours: vec![None; 4], surface });
        }
        if outlines.is_empty() {
            return Err(LevelError::new(name, "it has no cell that can be walked on".to_owned()));
        }
        stitch(&mut outlines, &open_edges, |_| true);
        Ok(Self::new(outlines.into_iter(), 0.0))
    }
}

/// Whether each cell is open, row by row, and the length of a row.
fn cells(name: &str, text: &str) -> Result<(Vec<bool>, usize), LevelError> {
    let blame = |cause| LevelError::new(name, cause);
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let mut width = None;
    let mut height = None;
    for (line, number) in lines.by_ref() {
        let size = |word: &str| {
            let size = word.parse::<usize>().ok().filter(|&size| size > 0);
            size.ok_or_else(|| blame(format!("`{}` is not a number of cells", excerpt(word))).at(number))
        };
        match line.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["map"] => break,
            ["type", _] => {}
            ["width", word] => width = Some(size(word)?),
            ["height", word] => height = Some(size(word)?),
            _ => {
                let cause =
                    format!("`{}` is not `type`, `height`, `width` or `map`. Is it a Moving AI map?", excerpt(line));
                return Err(blame(cause).at(number));
            }
        }
    }
    let (width, height) = width.zip(height).ok_or_else(|| blame("it lacks its `height` or `width` line".to_owned()))?;
    let mut open = Vec::new();
    for row in 0..height {
        let (line, number) =
            lines.next().ok_or_else(|| blame(format!("it is cut short after {row} of {height} rows")))?;
        for (cell, column) in line.chars().zip(1..) {
            open.push(match cell {
                '.' | 'G' | 'S' => true,
                '@' | 'O' | 'T' | 'W' => false,
                _ => return Err(blame(format!("{cell:?} in column {column} is not one of `.GS@OTW`")).at(number)),
            });
        }
        if line.len() != width {
            return Err(blame(format!("the row has {} cells, but the width is {width}", line.len())).at(number));
        }
    }
    match lines.next() {
        Some((_, number)) => Err(blame(format!("it has more rows than its height of {height}")).at(number)),
        None => Ok((open, width)),
    }
}
