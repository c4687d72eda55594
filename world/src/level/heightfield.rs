//! Terrain from a grid of heights.

use super::options::LoadOptions;
use crate::error::LevelError;
use crate::geometry::Geometry;
use glam::Vec3;
use std::io::Cursor;

/// The most heights that a grid may have, which makes 33 million triangles.
const MAX_SAMPLES: u64 = 4097 * 4097;

impl Geometry {
    /// Terrain from heights in metres, in rows of `columns` that run along X and follow each other along Z.
    /// The first sample lies above `origin`, and samples are `spacing` metres apart.
    ///
    /// # Errors
    /// When the heights aren't two or more whole rows of two or more numbers, or the spacing isn't positive.
    pub fn from_heightfield(
        name: impl Into<String>,
        heights: &[f32],
        columns: usize,
        origin: impl Into<Vec3>,
        spacing: f32,
    ) -> Result<Self, LevelError> {
        let name = name.into();
        let origin = origin.into();
        let count = heights.len();
        let refuse = |cause| Err(LevelError::new(&name, cause));
        if columns < 2 || count / columns < 2 || !count.is_multiple_of(columns) {
            return refuse(format!("{count} heights in rows of {columns} are not a grid of at least 2 by 2"));
        }
        if count as u64 > MAX_SAMPLES {
            return refuse(format!("it has {count} heights, and may have {MAX_SAMPLES}"));
        }
        if !(spacing > 0.0 && spacing.is_finite()) {
            return refuse(format!("the spacing is {spacing}, and must be above 0"));
        }
        if let Some(at) = heights.iter().position(|height| !height.is_finite()) {
            return refuse(format!("the height in row {}, column {} is {}", at / columns, at % columns, heights[at]));
        }
        let place =
            |at: usize| Vec3::new((at % columns) as f32 * spacing, heights[at], (at / columns) as f32 * spacing);
        let row = columns as u32;
        let squares = (0..(count - columns) as u32).filter(|at| at % row != row - 1);
        let indices = squares.flat_map(|at| [[at, at + row, at + row + 1], [at, at + row + 1, at + 1]]);
        Ok(Self::from_triangles(name, (0..count).map(|at| origin + place(at)), indices))
    }
}

/// Reads a greyscale PNG image as a heightmap.
pub(super) fn parse_png(name: &str, bytes: &[u8], options: &LoadOptions) -> Result<Geometry, LevelError> {
    let (mut heights, columns) = grey_levels(bytes).map_err(|cause| LevelError::new(name, cause))?;
    for height in &mut heights {
        *height *= options.height_range;
    }
    Geometry::from_heightfield(name, &heights, columns, Vec3::ZERO, options.scale)
}

/// The brightness of each pixel from 0 to 1, and the length of a row.
fn grey_levels(bytes: &[u8]) -> Result<(Vec<f32>, usize), String> {
    let damaged = |error: png::DecodingError| format!("it is not a PNG image, or is damaged or cut short: {error}");
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = reader.info().size();
    let size = reader.output_buffer_size().filter(|_| u64::from(width) * u64::from(height) <= MAX_SAMPLES);
    let Some(size) = size else {
        return Err(format!("it is {width} by {height} pixels, and may have {MAX_SAMPLES}"));
    };
    let mut pixels = vec![0; size];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    let channels = frame.color_type.samples();
    let columns = frame.width as usize;
    let depth = if frame.bit_depth == png::BitDepth::Sixteen { 2 } else { 1 };
    let shade = |(at, pixel): (usize, &[u8])| {
        if channels >= 3 && pixel[..2 * depth] != pixel[depth..3 * depth] {
            return Err(format!("a heightmap must be grey, and pixel ({}, {}) has colour", at % columns, at / columns));
        }
        // An 8-bit shade twice over is the same shade in 16 bits.
        Ok(f32::from(u16::from_be_bytes([pixel[0], pixel[depth - 1]])) / f32::from(u16::MAX))
    };
    let grey_levels = pixels[..frame.buffer_size()].chunks_exact(channels * depth).enumerate().map(shade);
    Ok((grey_levels.collect::<Result<_, String>>()?, columns))
}
