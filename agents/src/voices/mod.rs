//! Generated words. They wait here, outside the simulation, and reach the game only after a frame is committed.

mod knowledge;
mod pools;
mod replies;
mod wanted;

pub(crate) use knowledge::knowledge;
pub(crate) use pools::Pools;
pub(crate) use replies::{Replies, Utterance};
pub use wanted::{LinesWanted, NudgeWanted, ReplyId, ReplyWanted};

use greenroom_mind::{Persona, trace::LlmStatus};
use greenroom_world::Name;

#[derive(Default)]
pub(crate) struct Voices {
    /// `None` is the language that the content is written in.
    pub locale: Option<Name>,
    pub pools: Pools,
    pub replies: Replies,
    pub status: Option<LlmStatus>,
}

/// One of a tag's canned lines in a locale. `draw` picks it, since no random stream of the simulation's may be used.
fn translation<'a>(profile: &'a Persona, tag: &str, locale: Option<&Name>, draw: u64) -> Option<&'a Name> {
    pick(profile.translated(tag, locale?)?, draw)
}

fn pick(lines: &[Name], draw: u64) -> Option<&Name> {
    lines.get(draw.checked_rem(lines.len() as u64)? as usize)
}
