//! The settings that an archetype gives to the parts of a mind.

use crate::deeds::Gossip;
use crate::locomotion::Movement;
use crate::perception::PerceptionSettings;
use crate::reflex::ReflexSettings;
use crate::speech::NamedPersona;
use crate::threat_response::ResponseSettings;
use std::sync::Arc;

/// The settings for each part of a mind, which all NPCs of an archetype share.
pub(crate) struct NpcSettings {
    pub perception: PerceptionSettings,
    pub reflexes: ReflexSettings,
    pub response: ResponseSettings,
    pub movement: Arc<Movement>,
    pub gossip: Gossip,
    pub persona: Option<Arc<NamedPersona>>,
}
