//! Levels that change: obstacles, cells and chunks, and the searches on them.

mod cells;
mod chunks;
mod oracle;
mod random_edits;
mod searches;
mod shapes;
