//! Scenario files: the built-in ones, the format, and the schema.

mod ambush;
mod built_in;
mod cases;
mod causes;
mod changes;
mod colony;
mod determinism;
mod dormant_town;
mod fighting;
mod format;
mod frame_hashes;
mod guard;
mod horde;
mod knowing;
mod long_runs;
mod manor;
mod mistakes;
mod movement;
mod rewinding;
mod run;
mod schema;
mod talk;
mod town;
mod village;
mod working;
