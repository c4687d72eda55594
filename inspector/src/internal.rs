//! What the `greenroom` program needs from this crate. It is no part of the public API, and may change in any release.

pub use crate::game_link::GameLink;
pub use crate::wording::sentence;

use crate::inspector::InspectorBuilder;
use crate::trace_file::TraceFile;
use std::path::Path;

/// Makes the page a game's screen, whose controls reach the game through `link`.
pub fn with_game(mut builder: InspectorBuilder, link: GameLink) -> InspectorBuilder {
    builder.game = Some(link);
    builder
}

/// Makes errors and the page name `source`, for a temporary trace that was made from that file.
pub fn with_source_path(mut trace: TraceFile, source: &Path) -> TraceFile {
    trace.path = source.to_owned();
    trace
}
