//! Smart objects: entities that offer action sets, and have slots that one NPC at a time can claim.
//!
//! An NPC asks for a slot in one frame. The commit settles rival claims in id order, and the next snapshot says who won.

mod claim_set;
mod claims;
mod kind;
mod light;

pub(crate) use claim_set::{ClaimSet, SetStatus};
pub use claims::Claim;
pub(crate) use claims::Claims;
pub(crate) use kind::ObjectKind;
pub use kind::lights_in;
pub use light::LightInfo;
