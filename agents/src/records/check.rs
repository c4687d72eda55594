//! Range checks on records that have been read. A file's checksum finds accidental damage, and these find a file that
//! was altered or badly written.

use super::stage::StageRecord;
use super::world::WorldRecord;
use crate::api::{
    BodyRecord, Command, FactsRecord, MAX_SKIP, NpcRecord, Pose, Result, Transfer, TransferContent, ZoneChange,
};
use greenroom_world::{EntityId, KnownDeed, MAX_COORDINATE, glam::Vec3};
use std::collections::BTreeSet;

/// No game runs for this many seconds, frames or hours, and below it nothing that counts them overflows.
const MAX_COUNT: f64 = 1e12;

/// The most zones that one world can have.
pub const MAX_ZONES: u32 = 4096;

fn require(holds: bool, message: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(message()) }
}

fn is_place(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()
}

fn are_sound(facts: &FactsRecord) -> bool {
    facts.iter().all(|(_, value)| value.is_finite() && value.is_small())
}

impl StageRecord {
    pub fn check(&self) -> Result<(), String> {
        self.world.check()?;
        self.check_ids()?;
        self.ids.zone.iter().try_for_each(|zone| check_zone(zone.number, zone.count))?;
        self.layout.check()?;
        for (selector, layer) in self.selectors.iter().zip(0..=u8::MAX) {
            require(selector.is_sound(layer), || {
                format!("the purposes of layer {layer} have ids that were never given out")
            })?;
        }
        let is_in_step = self.director.as_ref().is_none_or(|director| director.is_sound(self.world.time));
        require(is_in_step, || "the director's time or intensity is out of range".to_owned())?;
        let mut serials = self.ids.serials.iter().map(|(_, serial)| *serial).chain([self.talks.serial]);
        require(serials.all(|serial| (serial as f64) < MAX_COUNT), || {
            "a count of names or of talks is out of range".to_owned()
        })?;
        self.away.iter().flat_map(|away| &away.stranded).try_for_each(|npc| npc.check())
    }

    /// Every id that the stage makes room for must have been given out, or a single number could ask for all memory.
    fn check_ids(&self) -> Result<(), String> {
        let slots = &self.ids.slots;
        let mut used = BTreeSet::new();
        let given = |id: EntityId| require(id.index() < slots.len(), || format!("the id {id} was never given out"));
        for &index in &self.ids.free {
            let is_free = slots.get(index as usize).is_some_and(|(_, owner)| owner.is_none()) && used.insert(index);
            require(is_free, || format!("the index {index} is listed as free, and isn't"))?;
        }
        let is_in_order = self.npcs.is_sorted_by(|a, b| a.id.index() < b.id.index());
        require(is_in_order, || "the NPCs aren't in order of their ids".to_owned())?;
        self.npcs.iter().try_for_each(|npc| given(npc.id))?;
        for waiting in &self.waiting {
            if let Some((id, _)) = waiting.created {
                given(id)?;
            }
            waiting.command.info().entities().try_for_each(|(id, _)| given(id))?;
            if let Command::Zone(input) = &waiting.command
                && let ZoneChange::Import { transfer, .. } = &*input.0
            {
                transfer.acquaintances.iter().try_for_each(|other| given(other.id))?;
            }
            if let Command::BringBack(npc) = &waiting.command {
                npc.0.acquaintances.iter().filter(|it| it.is_elsewhere).try_for_each(|other| given(other.id))?;
            }
        }
        Ok(())
    }
}

impl WorldRecord {
    pub fn check(&self) -> Result<(), String> {
        let times = [self.frame as f64, self.time, self.hours];
        let is_in_range = times.iter().all(|time| (0.0..MAX_COUNT).contains(time)) && (0.0..=1.0).contains(&self.dt);
        require(is_in_range, || "its frame, its time or its clock is out of range".to_owned())?;
        let is_skip_sound = self.skip.is_none_or(|skip| skip.frames > 0 && (0.0..=MAX_SKIP).contains(&skip.seconds));
        require(is_skip_sound, || "its skip of time is out of range".to_owned())?;
        require(are_sound(&self.facts), || "a fact of the world isn't finite, or is too large".to_owned())?;
        for entity in &self.entities {
            if let Some(body) = &entity.body {
                body.check(&entity.name)?;
            }
        }
        Ok(())
    }
}

impl BodyRecord {
    fn check(&self, name: &str) -> Result<(), String> {
        let is_sound = is_place(self.position) && self.facing.abs().max_element() <= 2.0 && self.facing.is_finite();
        require(is_sound && self.velocity.is_finite() && self.size.is_valid(), || {
            format!("`{name}` has a position, a facing, a velocity or a size that is out of range")
        })?;
        let is_sound = |known: &KnownDeed| {
            is_place(known.deed.place) && known.deed.hours.is_finite() && (0.0..=1.0).contains(&known.certainty)
        };
        require(self.deeds.iter().all(is_sound), || format!("a deed that `{name}` knows of is out of range"))?;
        let mut facts = self.towards.iter().map(|(_, facts)| facts).chain([&self.facts]);
        require(facts.all(are_sound), || format!("a fact of `{name}` isn't finite, or is too large"))
    }
}

impl NpcRecord {
    pub fn check(&self) -> Result<(), String> {
        let name = &self.identity.name;
        self.body.check(name)?;
        require(self.body.kind.has_mind() && !name.is_empty(), || format!("`{name}` is no living NPC"))?;
        require((0.0..MAX_COUNT).contains(&self.left_at), || format!("the time at which `{name}` left is out of range"))
    }
}

impl ZoneChange {
    pub fn check(&self) -> Result<(), String> {
        match self {
            &Self::Join { number, count } => check_zone(number, count),
            Self::Import { transfer, .. } => transfer.check(),
            Self::MoveMirrors(poses) => {
                let is_sound = |&Pose(position, facing, velocity, desired, _): &Pose| {
                    is_place(position) && is_place(facing) && is_place(velocity) && desired.is_finite()
                };
                require(poses.iter().all(|(_, pose)| is_sound(pose)), || "a mirror's pose is out of range".to_owned())
            }
            Self::RemoveMirrors(_) | Self::Claims { .. } | Self::Release(_) | Self::Wait(..) => Ok(()),
        }
    }
}

impl Transfer {
    fn check(&self) -> Result<(), String> {
        require((0.0..MAX_COUNT).contains(&self.sent_at), || {
            "the time at which it was sent is out of range".to_owned()
        })?;
        require(self.identities().all(|identity| !identity.name.is_empty()), || "a name is empty".to_owned())?;
        let unnamed = || "it doesn't say whom it is about".to_owned();
        match &self.content {
            TransferContent::Npc(npc) => require(self.subject() == Some(&npc.identity), unnamed).and(npc.check()),
            TransferContent::Mirror(_, body) => body.check(&self.subject().ok_or_else(unnamed)?.name),
            TransferContent::Fact(fact) => {
                let is_sound = fact.value.is_finite() && fact.addition.is_none_or(|addition| addition.is_sound());
                require(is_sound && fact.value.is_small(), || "a fact isn't finite, or is too large".to_owned())
            }
            TransferContent::Letter(_) | TransferContent::Kill(_) => {
                let is_sound = self.reach().is_none_or(|(centre, radius)| is_place(centre) && radius >= 0.0);
                require(is_sound, || "a letter's address is out of range".to_owned())
            }
        }
    }
}

fn check_zone(number: u32, count: u32) -> Result<(), String> {
    require((1..=count).contains(&number) && count <= MAX_ZONES, || {
        format!("there is no zone {number} of {count}: zones count from 1, and a world has up to {MAX_ZONES}")
    })
}
