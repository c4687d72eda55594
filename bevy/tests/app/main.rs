//! The plugin in a headless app.

mod actions;
mod cast;
mod game;
mod level;
mod minds;
mod prelude;
