//! A stage's obstacles, links, doors, chunks, cells, navmeshes and focus points as they will be in the next frame, so
//! that a command about one can be checked at once.

use crate::api::{Command, Error, NameChange, NamedKind, Result};
use greenroom_world::internal::LayoutDraft;
use greenroom_world::{Layout, Name, SharedMap, Terrain, UnknownName};

/// The most obstacles that a stage holds, and the most links, doors and chunks.
const MAX_THINGS: usize = 1 << 16;
/// Each NPC's distance from each focus is worked out, so there can't be many.
const MAX_FOCI: usize = 1024;
/// Each navmesh is carved when an obstacle changes, so there can't be many.
const MAX_NAVMESHES: usize = 64;

/// The things as they will be once the waiting commands have been applied. Cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct NamedThings {
    /// The terrain's layout. The next frame takes it whole, so commands about the terrain need no applying of their own.
    pub ground: LayoutDraft,
    is_ground_edited: bool,
    foci: SharedMap<Name, ()>,
}

impl NamedThings {
    pub fn new(terrain: &Terrain, foci: impl Iterator<Item = Name>) -> Self {
        Self { ground: LayoutDraft::new(terrain), is_ground_edited: false, foci: foci.map(|name| (name, ())).collect() }
    }

    /// Makes a command's change. It refuses a name that isn't there, one too many, and a thing that doesn't fit.
    pub fn apply(&mut self, command: &Command) -> Result<()> {
        if let Some((change, kind, name)) = command.info().name_change {
            self.check_name(change, kind, name)?;
        }
        let ground = &mut self.ground;
        match command {
            Command::SetObstacle { name, obstacle } => ground.set_obstacle(name, *obstacle),
            Command::RemoveObstacle(name) => ground.remove_obstacle(name),
            Command::SetLink { name, link } => ground.set_link(name, *link).map_err(Error::Invalid)?,
            Command::SwitchLink { name, enabled } => ground.switch_link(name, *enabled),
            Command::RemoveLink(name) => ground.remove_link(name).map_err(Error::Invalid)?,
            Command::SetDoor { name, door } => ground.set_door(name, (**door).clone()).map_err(Error::Invalid)?,
            Command::SetDoorState { name, state } => ground.set_door_state(name, *state),
            Command::RemoveDoor(name) => ground.remove_door(name).map_err(Error::Invalid)?,
            Command::SetChunk { name, chunk } => ground.set_chunk(name, chunk.clone()).map_err(Error::Invalid)?,
            Command::RemoveChunk(name) => ground.remove_chunk(name),
            Command::UnloadChunk(name) => ground.unload_chunk(name),
            Command::SetCell { place, cell } => ground.set_cell(*place, *cell).map_err(Error::Invalid)?,
            Command::SetLevel(level) => ground.set_level(level.clone()).map_err(Error::Invalid)?,
            Command::SetNavMesh { name, navmesh } => ground.set_navmesh(name, navmesh),
            Command::RemoveNavMesh(name) => ground.remove_navmesh(name),
            other => {
                self.apply_to_foci(other);
                return Ok(());
            }
        }
        self.is_ground_edited = true;
        Ok(())
    }

    /// The layout for the next frame, if any command has edited it.
    pub fn take_layout(&mut self) -> Option<Layout> {
        std::mem::take(&mut self.is_ground_edited).then(|| self.ground.layout().clone())
    }

    fn apply_to_foci(&mut self, command: &Command) {
        match command {
            Command::SetFocus { name, .. } if !self.foci.contains_key(name) => self.foci.insert(name.clone(), ()),
            Command::RemoveFocus(name) => _ = self.foci.remove(name),
            _ => {}
        }
    }

    fn check_name(&self, change: NameChange, kind: NamedKind, name: &Name) -> Result<()> {
        let layout = self.ground.layout();
        match kind {
            NamedKind::Obstacle => check(&[&layout.obstacles], change, name, MAX_THINGS, ["obstacle", "obstacles"]),
            NamedKind::Link if !matches!(change, NameChange::Declare) && self.ground.baked_link(name).is_some() => {
                Ok(())
            }
            NamedKind::Link => check(&[&layout.links], change, name, MAX_THINGS, ["link", "links"]),
            NamedKind::Door => check(&[&layout.doors], change, name, MAX_THINGS, ["door", "doors"]),
            NamedKind::Chunk => {
                check(&[&layout.chunks, &layout.unloaded_chunks], change, name, MAX_THINGS, ["chunk", "chunks"])
            }
            NamedKind::NavMesh if *name == Layout::DEFAULT_MESH && layout.level.is_some() => Ok(()),
            NamedKind::NavMesh => check(&[&layout.meshes], change, name, MAX_NAVMESHES, ["navmesh", "navmeshes"]),
            NamedKind::Focus => check(&[&self.foci], change, name, MAX_FOCI, ["focus", "focus points"]),
        }
    }
}

/// Checks a name against the maps that hold the things of its kind.
fn check<T>(
    maps: &[&SharedMap<Name, T>],
    change: NameChange,
    name: &Name,
    most: usize,
    [singular, plural]: [&'static str; 2],
) -> Result<()> {
    match change {
        _ if maps.iter().any(|map| map.contains_key(name)) => Ok(()),
        NameChange::Declare if maps.iter().map(|map| map.len()).sum::<usize>() < most => Ok(()),
        NameChange::Declare => Err(Error::Invalid(format!("a stage holds up to {most} {plural}"))),
        NameChange::Use | NameChange::Remove => {
            Err(UnknownName::new(singular, name, maps.iter().flat_map(|map| map.keys_near(name))).into())
        }
    }
}
