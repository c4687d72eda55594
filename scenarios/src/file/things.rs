//! A scenario's obstacles, doors, links and cells as content spells them.

use greenroom_world::{Cell, CellPos, Door, DoorState, Link, Name, Obstacle, glam::Vec3};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

/// How long a link takes to cross, unless the scenario says. Seconds.
const LINK_SECONDS: f32 = 2.0;

/// What changes at one time in a scenario.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
#[schemars(extend("required" = ["time"]))]
pub(super) struct ChangeDef {
    /// When the change comes, from the scenario's start. Seconds.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub time: Option<f32>,
    /// The time of day that the game clock is set to. Hours.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub hour: Option<f64>,
    /// Cells of the level's grid that change.
    pub cells: Vec<CellsDef>,
    /// Obstacles that come or change, by name. A key that is left out stays as it was.
    pub obstacles: BTreeMap<Name, ObstacleDef>,
    /// Doors that come or change, by name. A key that is left out stays as it was.
    pub doors: BTreeMap<Name, DoorDef>,
    /// Links that come or change, by name. A key that is left out stays as it was.
    pub links: BTreeMap<Name, LinkDef>,
    /// The names of obstacles, doors and links that go.
    pub remove: Vec<Name>,
    /// The names of entities that become corpses.
    pub kill: Vec<Name>,
    /// The names of entities that go, such as corpses.
    pub despawn: Vec<Name>,
}

/// One cell, or a rectangle of them, and what they become.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table, such as { at = [3, 4], set = \"wall\" }")]
pub(super) struct CellsDef {
    /// The cell's x and y.
    at: [i32; 2],
    /// The opposite corner of a rectangle of cells.
    to: Option<[i32; 2]>,
    /// The floor that the cells are on, counted from 0.
    #[serde(default)]
    floor: i32,
    /// What they become.
    set: CellKind,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum CellKind {
    Floor,
    Wall,
    Door,
    Water,
    Nothing,
}

/// A box or a cylinder that is in the way.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct ObstacleDef {
    /// The middle of its underside.
    #[schemars(with = "Option<[f32; 3]>")]
    at: Option<Vec3>,
    /// A box's whole size along X, Y and Z. Metres, 1 each by default.
    #[schemars(with = "Option<[f32; 3]>")]
    size: Option<Vec3>,
    /// With this the obstacle is an upright cylinder. Metres.
    radius: Option<f32>,
    /// A cylinder's height. Metres, 2 by default.
    height: Option<f32>,
    /// Its turn, counter-clockwise from above. Degrees.
    yaw: Option<f32>,
    /// Room that walkers leave round it. Metres.
    margin: Option<f32>,
    /// Whether it has to be walked round. True by default.
    blocks_movement: Option<bool>,
    /// Whether it stops sight. True by default.
    blocks_sight: Option<bool>,
    /// Whether it stops sounds. False by default.
    blocks_sound: Option<bool>,
}

/// A door in a doorway.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct DoorDef {
    /// The middle of its threshold.
    #[schemars(with = "Option<[f32; 3]>")]
    at: Option<Vec3>,
    /// Its turn. With 0 one walks through along Z, and with 90 along X. Degrees.
    yaw: Option<f32>,
    /// The width of its doorway. Metres, 1 by default.
    width: Option<f32>,
    /// Its height. Metres, 2 by default.
    height: Option<f32>,
    /// Whether it is open, shut or locked. It is shut by default.
    state: Option<DoorStateDef>,
    /// The names of the NPCs and the factions that can open it while it is locked.
    pub allow: Option<Vec<Name>>,
    /// A fact that lets an NPC open it while it is locked.
    pub key: Option<Name>,
    /// How long an NPC takes to open it. Seconds, 0.4 by default.
    seconds: Option<f32>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum DoorStateDef {
    Open,
    Shut,
    Locked,
}

/// A way that isn't walked, such as a ladder.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct LinkDef {
    /// Where it starts.
    #[schemars(with = "Option<[f32; 3]>")]
    from: Option<Vec3>,
    /// Where it ends.
    #[schemars(with = "Option<[f32; 3]>")]
    to: Option<Vec3>,
    /// Whether it can be taken backwards too. True by default.
    two_way: Option<bool>,
    /// Whether it can be used. True by default.
    enabled: Option<bool>,
    /// How long it takes to cross. Seconds, 2 by default.
    seconds: Option<f32>,
    /// How many can be on it at once. 1 by default.
    capacity: Option<u32>,
    /// Whether those set off together, as in a lift. False by default.
    lift: Option<bool>,
    /// What is added to its length when paths are compared. Metres.
    extra_cost: Option<f32>,
}

impl CellsDef {
    /// Its two opposite corners.
    pub fn corners(&self) -> [CellPos; 2] {
        [self.at, self.to.unwrap_or(self.at)].map(|[x, y]| [x, y, self.floor].into())
    }

    pub fn places(&self) -> impl Iterator<Item = CellPos> {
        let [a, b] = self.corners();
        (a.y.min(b.y)..=a.y.max(b.y))
            .flat_map(move |y| (a.x.min(b.x)..=a.x.max(b.x)).map(move |x| [x, y, a.floor].into()))
    }

    pub fn cell(&self) -> Cell {
        match self.set {
            CellKind::Floor => Cell::Floor,
            CellKind::Wall => Cell::Wall,
            CellKind::Door => Cell::Door,
            CellKind::Water => Cell::Water,
            CellKind::Nothing => Cell::Nothing,
        }
    }
}

impl ObstacleDef {
    /// Whether it says where it is.
    pub fn is_placed(&self) -> bool {
        self.at.is_some()
    }

    /// The obstacle with these keys, and the rest as they were in the `old` one.
    pub fn apply(&self, old: Option<&Obstacle>) -> Result<Obstacle, String> {
        let new = self.at.map(|at| Obstacle::cuboid(at, Vec3::ONE));
        let mut obstacle = old.copied().or(new).ok_or("a new obstacle needs `at`")?;
        obstacle.shape = match (self.size, self.radius, self.height) {
            (None, None, None) => obstacle.shape,
            (Some(size), None, None) => Obstacle::cuboid(Vec3::ZERO, size).shape,
            (None, Some(radius), height) => Obstacle::cylinder(Vec3::ZERO, radius, height.unwrap_or(2.0)).shape,
            _ => return Err("an obstacle has either `size`, or `radius` and perhaps `height`".to_owned()),
        };
        obstacle.position = self.at.unwrap_or(obstacle.position);
        obstacle.yaw = self.yaw.unwrap_or(obstacle.yaw);
        obstacle.margin = self.margin.unwrap_or(obstacle.margin);
        obstacle.blocks_movement = self.blocks_movement.unwrap_or(obstacle.blocks_movement);
        obstacle.blocks_sight = self.blocks_sight.unwrap_or(obstacle.blocks_sight);
        obstacle.blocks_sound = self.blocks_sound.unwrap_or(obstacle.blocks_sound);
        obstacle.check().map(|()| obstacle)
    }
}

impl DoorDef {
    /// Whether it says where it is.
    pub fn is_placed(&self) -> bool {
        self.at.is_some()
    }

    /// The door with these keys, and the rest as they were in the `old` one.
    pub fn apply(&self, old: Option<&Door>) -> Result<Door, String> {
        let mut door = old.cloned().or(self.at.map(Door::new)).ok_or("a new door needs `at`")?;
        door.position = self.at.unwrap_or(door.position);
        door.yaw = self.yaw.unwrap_or(door.yaw);
        door.width = self.width.unwrap_or(door.width);
        door.height = self.height.unwrap_or(door.height);
        door.state = match self.state {
            Some(DoorStateDef::Open) => DoorState::Open,
            Some(DoorStateDef::Shut) => DoorState::Shut,
            Some(DoorStateDef::Locked) => DoorState::Locked,
            None => door.state,
        };
        door.allowed = self.allow.clone().unwrap_or(door.allowed);
        door.key = self.key.clone().or(door.key);
        door.opening_time = self.seconds.or(door.opening_time);
        door.check().map(|()| door)
    }
}

impl LinkDef {
    /// Whether it says where it is.
    pub fn is_placed(&self) -> bool {
        self.from.is_some() || self.to.is_some()
    }

    /// The link with these keys, and the rest as they were in the `old` one.
    pub fn apply(&self, old: Option<&Link>) -> Result<Link, String> {
        let new = self.from.zip(self.to).map(|(from, to)| Link::two_way(from, to).duration(LINK_SECONDS));
        let mut link = old.copied().or(new).ok_or("a new link needs `from` and `to`")?;
        link.from = self.from.unwrap_or(link.from);
        link.to = self.to.unwrap_or(link.to);
        link.two_way = self.two_way.unwrap_or(link.two_way);
        link.enabled = self.enabled.unwrap_or(link.enabled);
        link.duration = self.seconds.or(link.duration);
        link.capacity = self.capacity.unwrap_or(link.capacity);
        link.is_lift = self.lift.unwrap_or(link.is_lift);
        link.extra_cost = self.extra_cost.unwrap_or(link.extra_cost);
        link.check().map(|()| link)
    }
}
