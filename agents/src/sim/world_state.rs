//! The world between frames, and the snapshots that are made of it.

use super::shared::SharedState;
use crate::api::Placement;
use greenroom_world::glam::Vec3;
use greenroom_world::internal::{SnapshotInternals, WorldInternals};
use greenroom_world::{Body, BodyKind, EntityId, FactKey, Name, Snapshot, Terrain, Value, World};
use std::sync::Arc;

/// An NPC that the game puts farther than this from where it was starts there at rest. Metres.
const TELEPORT_DISTANCE: f32 = 0.5;
/// A player who is faster than this has been teleported. Metres a second.
const TELEPORT_SPEED: f32 = 100.0;
/// A player's velocity is a mean over about this time, since a game may not report in every frame. Seconds.
const SMOOTHING_TIME: f32 = 0.1;
/// A player who is slower than this stands. Metres a second.
const STANDING_SPEED: f32 = 0.05;

pub(crate) struct WorldState {
    /// The world after the last commit, with the commands that have been applied since.
    pub current: World,
    pub terrain: Terrain,
    /// A copy of the last snapshot, which lasts from when an NPC is taken out until the next frame. That NPC's actions
    /// stop in it.
    pub departure_view: Option<Arc<Snapshot>>,
    /// The snapshot before last, whose memory the next one reuses.
    spare: Arc<Snapshot>,
    /// How many of the last two snapshots were made of `current` as it has developed since.
    in_step: u8,
}

impl WorldState {
    pub(super) fn new(terrain: Terrain, world: World) -> Self {
        let spare = Arc::new(Snapshot::new(terrain.clone(), &world));
        Self { current: world, terrain, departure_view: None, spare, in_step: 0 }
    }

    /// Copies the world into a snapshot, and makes that the latest.
    pub(super) fn publish(&mut self, shared: &SharedState) -> Arc<Snapshot> {
        match Arc::get_mut(&mut self.spare) {
            Some(spare) if self.in_step == 2 => {
                spare.catch_up(&shared.snapshot.load(), self.terrain.clone(), &self.current)
            }
            Some(spare) => spare.refresh(self.terrain.clone(), &self.current),
            None => self.spare = Arc::new(Snapshot::new(self.terrain.clone(), &self.current)),
        }
        self.current.clear_changes();
        self.in_step = (self.in_step + 1).min(2);
        let snapshot = self.spare.clone();
        self.spare = shared.set_snapshot(snapshot.clone());
        snapshot
    }

    /// Notes that the world or the latest snapshot has been replaced, so that the next two snapshots have to copy all of it.
    pub fn forget_snapshots(&mut self) {
        self.in_step = 0;
        self.departure_view = None;
    }

    /// Works out each player's velocity from how far they have come since the `last` snapshot, `dt` seconds ago.
    pub(super) fn track_players(&mut self, last: &Snapshot, dt: f32) {
        for old in last.players().filter(|old| dt > 0.0 && !old.is_mirror) {
            let Some(body) = self.current.body_mut(old.id).filter(|body| body.kind == BodyKind::Player) else {
                continue;
            };
            let moved = body.position - old.position;
            let is_teleported = moved.length() > (TELEPORT_SPEED * dt).clamp(2.0, 20.0);
            let velocity = body.velocity.lerp(moved / dt, dt / (dt + SMOOTHING_TIME));
            let is_standing = moved == Vec3::ZERO && velocity.length() < STANDING_SPEED;
            body.velocity = if is_teleported || is_standing { Vec3::ZERO } else { velocity };
        }
    }

    /// Adds a body with its archetype's `facts`, and then what its placement says. Returns the body as it ends up.
    pub(super) fn insert(
        &mut self,
        mut body: Body,
        placement: &Placement,
        name: Name,
        facts: &[(FactKey, Value)],
    ) -> Body {
        let faction = placement.faction.as_ref().and_then(|faction| self.current.factions().find(faction));
        body.faction = faction.unwrap_or(body.faction);
        body.size = placement.size.unwrap_or(body.size);
        self.current.insert(body, name);
        let placed = placement.facts.iter().map(|(name, value)| (FactKey::new(name), value.clone()));
        self.current.set_first_facts(body.id, facts.iter().cloned().chain(placed).collect());
        self.set_pose(body.id, placement.position, placement.facing);
        self.current.body(body.id).copied().unwrap_or(body)
    }

    /// Moves a body, and snaps it onto the navmesh unless the game moves it.
    pub(super) fn set_pose(&mut self, id: EntityId, position: Vec3, facing: Vec3) {
        let Some(body) = self.current.body_mut(id) else { return };
        let on_mesh = (!body.moved_by_game).then(|| self.terrain.ground_near(position, body.size.radius)).flatten();
        let position = on_mesh.unwrap_or(position);
        if !body.moved_by_game && position.distance(body.position) > TELEPORT_DISTANCE {
            body.stop();
        }
        body.position = position;
        body.facing = facing.with_y(0.0).normalize_or(body.facing);
    }
}
