//! Says why an observer doesn't see someone, or doesn't take them for an enemy.

use super::glimpse::{Effort, Observer, cosine};
use super::light::light_on;
use super::line_of_sight::RayCache;
use super::state::Perception;
use super::suspicion::Interest;
use crate::protocol::Awareness;
use crate::protocol::trace::{Blocker, BlockerKind};
use greenroom_world::{Attitude, Body, BodyKind, FactKey, FactionId, Wakefulness, facts};

impl Observer<'_> {
    /// The first thing that keeps the observer from seeing a target now.
    pub fn sight_blocker(&self, target: &Body) -> Option<Blocker> {
        let world = self.turn.world;
        let me = self.turn.body;
        if !me.is_dormant && self.glimpse(target, Effort::AllParts, &mut RayCache::default()).is_some() {
            return None;
        }
        let name = world.name_or_id(target.id);
        let sight = &self.settings.sight;
        let distance = me.position.distance(target.position);
        let cosine = cosine(me, target.eye());
        let visibility = world.fact(target.id, facts::VISIBILITY) * world.fact((me.id, target.id), facts::VISIBILITY);
        let text = if me.is_dormant {
            "it is dormant, and so perceives nothing".to_owned()
        } else if me.wakefulness != Wakefulness::Awake {
            "it isn't awake".to_owned()
        } else if distance > self.range() {
            format!("{name} is {distance:.1} m away, and its sight reaches {:.1} m", self.range())
        } else if cosine < sight.periphery {
            let [angle, limit] = [cosine, sight.periphery].map(|it| libm::acosf(it.clamp(-1.0, 1.0)).to_degrees());
            format!("{name} is {angle:.0} degrees off the way that it faces, and it sees up to {limit:.0}")
        } else if visibility <= 0.0 {
            format!("the `visibility` of {name} is 0")
        } else if let Some(obstruction) = world.terrain().sight_obstruction(me.eye(), target.eye()) {
            format!("its ray to {name} hits {obstruction}")
        } else if light_on(self.turn, target.position) <= 0.0 {
            format!("no light falls on {name}")
        } else {
            format!("its `sight.scale` is 0 for {name}")
        };
        Some(Blocker::new(BlockerKind::Sight, text))
    }

    /// Why the observer wouldn't take a target for an enemy, even in plain sight.
    pub fn hostility_blocker(&self, target: &Body) -> Option<Blocker> {
        if self.enemy == Some(target.id) || self.interest(target) == Interest::Threat {
            return None;
        }
        let world = self.turn.world;
        let name = world.name_or_id(target.id);
        let disguise = self.disguise_of(target);
        let faction = disguise.unwrap_or(target.faction);
        let attitude = world.factions().attitude(self.turn.body.faction, faction);
        let describe = |faction: FactionId| match world.factions().name(faction).filter(|name| !name.is_empty()) {
            Some(faction) if *faction != "none" => format!("the faction `{faction}`"),
            _ => "no faction".to_owned(),
        };
        let text = if target.kind == BodyKind::Corpse || target.wakefulness == Wakefulness::Unconscious {
            format!("{name} is down")
        } else if attitude == Attitude::Hostile {
            format!("{name} is hostile, but its `sight.fears_hostiles` is off")
        } else {
            let is_threat = |name: &&str| self.settings.sight.threats.contains(&FactKey::new(name));
            let threats: Vec<&str> =
                self.turn.content.fact_defaults().map(|(name, _)| &**name).filter(is_threat).collect();
            format!(
                "{name} is no enemy, as the NPC has {} and is {} to {} {}{}",
                describe(self.turn.body.faction),
                format!("{attitude:?}").to_lowercase(),
                if disguise.is_some() { "one disguised as of" } else { "those of" },
                describe(faction),
                if threats.is_empty() {
                    String::new()
                } else {
                    format!(", and {name} shows none of `{}`", threats.join("`, `"))
                },
            )
        };
        Some(Blocker::new(BlockerKind::Target, text))
    }
}

impl Perception {
    /// What keeps the NPC from having noticed a target and having it in sight.
    pub fn noticing_blocker(&self, observer: &Observer, target: &Body) -> Option<Blocker> {
        observer.sight_blocker(target).or_else(|| {
            let name = observer.turn.world.name_or_id(target.id);
            let text = match self.suspicions.iter().find(|suspicion| suspicion.target == target.id) {
                Some(suspicion) if suspicion.awareness != Awareness::Unaware => return None,
                Some(suspicion) => {
                    format!("its suspicion of {name} is {:.2}, and has yet to reach 0.5", suspicion.level)
                }
                None if self.memories.has_noticed(target.id) => return None,
                None => format!("{name} is in sight, but it has yet to look that way or has no attention to spare"),
            };
            Some(Blocker::new(BlockerKind::Sight, text))
        })
    }
}
