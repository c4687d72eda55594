use super::Mind;
use crate::Behaviour;

impl Mind {
    /// Takes on new content. If what the NPC is doing has changed, that is stopped in its next tick and it chooses afresh.
    /// With its archetype gone, it keeps the old one.
    pub fn reload(&mut self, rules: &Behaviour) {
        self.kind = rules.blueprint(&self.kind.name).unwrap_or(&self.kind).clone();
        self.rules = rules.clone();
        self.reserve();
        self.controller.review(rules, &self.kind);
        self.controller.unsettle();
    }
}
