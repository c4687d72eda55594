//! The data of a level that is a grid of tiles, as in 2D and colony games: a [`CellGrid`] of [`Cell`]s.
//!
//! A grid casts its own sight rays, makes triangles for drawing, and is read from and written to `.grid` text files.

mod cell;
mod coordinates;
mod grid;
mod limits;
mod pages;
mod sight;
mod span;
mod stored;
mod text_file;
mod triangles;

#[cfg(test)]
mod tests;

pub use cell::{Cell, CellPos};
pub use grid::CellGrid;
