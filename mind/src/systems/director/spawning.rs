//! Which enemy comes next, and where.

use super::config::{DirectorSettings, EnemyType, Spawns};
use crate::base::TraceId;
use crate::protocol::trace::Detail;
use crate::protocol::{Difficulty, Event};
use crate::systems::SystemContext;
use greenroom_world::glam::Vec3;
use greenroom_world::{Body, Rng, Size, Snapshot};
use std::collections::{BTreeSet, VecDeque};

/// How long an enemy that was asked for counts towards the cap without appearing. Seconds.
const SPAWN_TIMEOUT: f64 = 2.0;
/// How many places are tried for one enemy in one step.
const TRIES: usize = 16;
/// The most enemies that are asked for in one step.
const MAX_AT_ONCE: f32 = 32.0;

#[derive(Clone, Debug)]
pub(super) struct Spawner {
    /// How many enemies are owed.
    pub credit: f32,
    /// When each enemy that hasn't appeared yet was asked for.
    pub asked: VecDeque<f64>,
    /// How many enemies were alive at the last count.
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

    /// Counts the living enemies, and forgets the requests that have been met or have timed out.
    pub fn count(&mut self, settings: &DirectorSettings, world: &Snapshot) {
        let factions: BTreeSet<_> =
            settings.enemies.iter().filter_map(|enemy| world.factions().find(&enemy.faction)).collect();
        let alive: usize = factions.into_iter().map(|faction| world.npc_count(faction)).sum();
        let arrivals = alive.saturating_sub(self.alive as usize);
        self.asked.drain(..arrivals.min(self.asked.len()));
        self.asked.retain(|asked_at| world.time() - asked_at < SPAWN_TIMEOUT);
        self.alive = alive as u32;
    }

    /// Asks for the enemies that are owed, as far as there are room and hidden places for them.
    pub fn spend(
        &mut self,
        settings: &DirectorSettings,
        difficulty: Difficulty,
        cause: Option<TraceId>,
        context: &mut SystemContext,
    ) -> Option<()> {
        let world = context.world;
        let players: Vec<&Body> = world.players().filter(|player| !player.is_mirror).collect();
        while self.credit >= 1.0 && self.alive + (self.asked.len() as u32) < difficulty.max_enemies {
            let player = *players.get(self.rng.index(players.len()))?;
            // An enemy whose `if` panics is paid for first, or the panic would come again in every step.
            self.credit -= 1.0;
            let enemy = self.pick(settings, difficulty.special_chance, player, context)?;
            let size = context.content.archetype(&enemy.archetype).ok()?.size;
            let Some(position) = self.hidden_place(&settings.def.spawns, size, player, &players, world) else {
                self.credit += 1.0;
                return None;
            };
            self.asked.push_back(world.time());
            let archetype = enemy.archetype.clone();
            let player = player.id;
            context.trace(cause, [None, Some(player)], |world, _| Detail::SpawnWanted {
                archetype: archetype.clone(),
                position,
                player: world.name_or_id(player),
            });
            context.out.events.push(Event::SpawnWanted {
                archetype,
                position,
                player,
                special: enemy.special,
                difficulty,
            });
        }
        Some(())
    }

    /// Draws an enemy whose conditions hold for `player`. If no special enemy fits, an ordinary one is drawn.
    fn pick<'a>(
        &mut self,
        settings: &'a DirectorSettings,
        special_chance: f32,
        player: &Body,
        context: &mut SystemContext,
    ) -> Option<&'a EnemyType> {
        let fitting: Vec<&EnemyType> = context.consider(Some(player.id), None, |situation| {
            settings
                .enemies
                .iter()
                .filter(|enemy| enemy.conditions.iter().all(|condition| condition.holds(&situation)))
                .collect()
        })?;
        let wants_special = self.rng.unit() < special_chance;
        let mut draw = |special| {
            self.rng
                .weighted(fitting.iter().filter(|enemy| enemy.special == special).map(|enemy| (*enemy, enemy.weight)))
        };
        if wants_special && let Some(enemy) = draw(true) {
            return Some(enemy);
        }
        draw(false)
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
        let mesh = world.terrain().navmesh_for(size.radius);
        let [nearest, farthest] = def.distance;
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
    let side = heading.cross(Vec3::Y) * size.radius;
    let up = Vec3::Y * size.height;
    player.position.distance(place) <= def.sight_range
        && heading.dot(player.facing).max(-1.0) >= libm::cosf(def.fov.to_radians() / 2.0)
        && [up, up * 0.1, up * 0.8 + side, up * 0.8 - side]
            .iter()
            .any(|part| world.terrain().is_clear(player.eye(), place + *part))
}
