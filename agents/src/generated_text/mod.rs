//! The barks and replies that an LLM writes. They wait here, outside the simulation, and reach the game only after a
//! frame is committed, so they never change a result.

mod bark_pools;
mod replies;

pub(crate) use bark_pools::PoolKey;
pub(crate) use replies::Utterance;

use bark_pools::BarkPools;
use greenroom_mind::trace::LlmStatus;
use greenroom_world::Name;
use replies::Replies;

/// All of a stage's generated text.
#[derive(Default)]
pub(crate) struct GeneratedText {
    /// The stage's locale. `None` is the language that the content is written in.
    pub locale: Option<Name>,
    pub pools: BarkPools,
    pub replies: Replies,
    /// What the LLM worker last reported.
    pub status: Option<LlmStatus>,
}
