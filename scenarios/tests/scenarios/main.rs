//! Scenario files: the built-in ones, the format, and the schema.

mod ambush;
mod built_in;
mod changes;
mod colony;
mod determinism;
mod format;
mod frame_hashes;
mod guard;
mod horde;
mod knowing;
mod manor;
mod mistakes;
mod movement;
mod run;
mod schema;
mod talk;
mod town;
mod village;
