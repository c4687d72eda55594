//! Which enemy comes next, and where.

use super::Difficulty;
use super::config::{Direction, Enemy, Spawns};
use crate::trace::{Detail, TraceId};
use crate::{Event, office::Sitting};
use greenroom_world::{Body, BodyKind, Rng, Size, Snapshot, glam::Vec3};
use std::collections::VecDeque;

/// How long an enemy that was asked for counts towards the cap without appearing. Seconds.
const PATIENCE: f64 = 2.0;
/// Places that are tried for one enemy in one step.
const TRIES: usize = 16;
/// Enemies that are asked for in one step.
const MAX_AT_ONCE: f32 = 32.0;

#[derive(Clone, Debug)]
pub(super) struct Spawner {
    /// How many enemies are owed.
    pub credit: f32,
    /// When each that hasn't appeared yet was asked for.
    pub asked: VecDeque<f64>,
    /// How many were alive at the last count.
    pub alive: u32,
    pub rng: Rng,
}

impl Spawner {
    pub fn new(rng: Rng) -> Self {
        Self { credit: 0.0, asked: VecDeque::new(), alive: 0, rng }
    }

    pub fn earn(&mut self, enemies: f32) {
        // A long wait at the cap must not come back as a burst.
        self.credit = (self.credit.min(1.0) + enemies).min(MAX_AT_ONCE);
    }

    pub fn count(&mut self, direction: &Direction, world: &Snapshot) {
        let factions: Vec<_> = direction.enemies.iter().filter_map(|it| world.factions().find(&it.faction)).collect();
        let alive = world.bodies().filter(|it| it.kind == BodyKind::Npc && factions.contains(&it.faction)).count();
        let arrivals = alive.saturating_sub(self.alive as usize);
        self.asked.drain(..arrivals.min(self.asked.len()));
        self.asked.retain(|asked_at| world.time() - asked_at < PATIENCE);
        self.alive = alive as u32;
    }

    /// Asks for the enemies that are owed, as far as there are room and hidden places for them.
    pub fn spend(
        &mut self,
        direction: &Direction,
        difficulty: Difficulty,
        cause: Option<TraceId>,
        sitting: &mut Sitting,
    ) -> Option<()> {
        let world = sitting.world;
        let players: Vec<&Body> = world.bodies().filter(|body| body.kind == BodyKind::Player).collect();
        while self.credit >= 1.0 && self.alive + (self.asked.len() as u32) < difficulty.max_enemies {
            let player = *players.get(self.rng.index(players.len()))?;
            // An enemy whose `if` panics is forfeited, or that would happen in every step.
            self.credit -= 1.0;
            let enemy = self.pick(direction, difficulty.special_chance, player, sitting)?;
            let size = sitting.rules.blueprint(&enemy.archetype).ok()?.size;
            let Some(position) = self.hidden_place(&direction.def.spawns, size, player, &players, world) else {
                self.credit += 1.0;
                return None;
            };
            self.asked.push_back(world.time());
            let (archetype, player) = (enemy.archetype.clone(), player.id);
            sitting.note(cause, [None, Some(player)], |world, _| Detail::SpawnWanted {
                archetype: archetype.clone(),
                position,
                player: world.name_or_id(player),
            });
            sitting.out.events.push(Event::SpawnWanted {
                archetype,
                position,
                player,
                special: enemy.special,
                difficulty,
            });
        }
        Some(())
    }

    fn pick<'a>(
        &mut self,
        direction: &'a Direction,
        special_chance: f32,
        player: &Body,
        sitting: &mut Sitting,
    ) -> Option<&'a Enemy> {
        let fitting: Vec<&Enemy> = sitting.consider(Some(player.id), None, |situation| {
            direction.enemies.iter().filter(|enemy| enemy.conditions.iter().all(|it| it.holds(&situation))).collect()
        })?;
        let wants_special = self.rng.unit() < special_chance;
        let mut draw =
            |special| self.rng.weighted(fitting.iter().filter(|it| it.special == special).map(|it| (*it, it.weight)));
        wants_special.then(|| draw(true)).flatten().or_else(|| draw(false))
    }

    /// A place that is joined to `player`'s on foot, that no player is near, and that none can see.
    fn hidden_place(
        &mut self,
        def: &Spawns,
        size: Size,
        player: &Body,
        players: &[&Body],
        world: &Snapshot,
    ) -> Option<Vec3> {
        let (mesh, [nearest, farthest]) = (world.terrain().navmesh_for(size.radius), def.distance);
        let goal = mesh.nearest(player.position, 2.0)?;
        (0..TRIES).find_map(|_| {
            let guess = player.position + self.rng.heading() * self.rng.between(nearest, farthest);
            let place = mesh.project(guess, 2.0, farthest).filter(|place| mesh.connects(*place, goal))?.position();
            let is_fair = |player: &&Body| {
                player.position.distance(place) >= nearest && !can_see(def, player, place, size, world)
            };
            (place.distance(player.position) <= farthest && players.iter().all(is_fair)).then_some(place)
        })
    }
}

/// Whether any of the head, the feet and the shoulders of someone at `place` would show.
fn can_see(def: &Spawns, player: &Body, place: Vec3, size: Size, world: &Snapshot) -> bool {
    let heading = (place - player.position).with_y(0.0).normalize_or(player.facing);
    let (side, up) = (heading.cross(Vec3::Y) * size.radius, Vec3::Y * size.height);
    player.position.distance(place) <= def.sight_range
        && heading.dot(player.facing).max(-1.0) >= libm::cosf(def.fov.to_radians() / 2.0)
        && [up, up * 0.1, up * 0.8 + side, up * 0.8 - side]
            .iter()
            .any(|part| world.terrain().is_clear(player.eye(), place + *part))
}
