//! What a conversation can read from the world and do to it. The scripts and their lines aren't here.
//!
//! Whoever runs conversations holds an NPC with a [`DialogueRequest`](crate::protocol::DialogueRequest), hears from it
//! through a [`DialogueReply`](crate::protocol::DialogueReply), and reads and changes facts through a
//! [`DialogueContext`].

mod context;
pub mod deed_prompts;
mod effect;
mod persona_check;
pub mod prompts;
pub mod rules;
mod scene;

pub use context::{DialogueCondition, DialogueContext, DialogueValue};
pub use effect::DialogueEffect;
pub(crate) use scene::SceneDef;
pub use scene::{Interruption, Role, Scene};
