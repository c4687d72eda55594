//! Checks a scenario's changes in the order in which they will come, and turns them into commands.

use super::check::MAX_SECONDS;
use super::location::Location;
use super::names::{EntityNames, without_at_sign};
use super::things::{CellsDef, ChangeDef};
use crate::game::{Change, ChangeKind};
use crate::time::frames;
use greenroom_agents::Command;
use greenroom_mind::Behaviour;
use greenroom_world::internal::LayoutDraft;
use greenroom_world::{Door, DoorState, Layout, Name, SharedMap, Terrain, UnknownName};

/// The most cells that a scenario may set in all, and the most obstacles, doors and links that it may have of each.
const MAX_CELLS: u64 = 500_000;
const MAX_THINGS: usize = 1 << 16;

/// The changes that have been checked so far.
pub(super) struct ChangePlanner<'a> {
    content: &'a Behaviour,
    names: &'a EntityNames,
    /// The ground as those changes leave it.
    draft: LayoutDraft,
    cell_count: u64,
    frame: u64,
    pub changes: Vec<Change>,
}

impl<'a> ChangePlanner<'a> {
    pub fn new(terrain: &Terrain, content: &'a Behaviour, names: &'a EntityNames) -> Self {
        Self { content, names, draft: LayoutDraft::new(terrain), cell_count: 0, frame: 0, changes: Vec::new() }
    }

    pub fn layout(&self) -> &Layout {
        self.draft.layout()
    }

    /// Adds the items of `changes`, which may be written in any order.
    pub fn add_all(&mut self, defs: &[ChangeDef], location: &Location) {
        let mut defs: Vec<(usize, &ChangeDef)> = defs.iter().enumerate().collect();
        defs.sort_by(|(_, a), (_, b)| a.time.unwrap_or(0.0).total_cmp(&b.time.unwrap_or(0.0)));
        for (index, def) in defs {
            let location = location.at(index);
            if def.time.is_none() {
                location.report("a change needs a `time`");
            }
            location.check_range("time", def.time, 0.0, MAX_SECONDS);
            self.frame = frames(def.time.unwrap_or(0.0)).max(1);
            self.add(def, &location);
        }
    }

    /// Adds one change, and reports each mistake in it.
    pub fn add(&mut self, def: &ChangeDef, location: &Location) {
        location.check_range("hour", def.hour, 0.0, 1e6);
        if let Some(hour) = def.hour {
            self.push(Command::SetClock(hour), format!("The clock is set to {hour} hours"));
        }
        for (index, name) in def.remove.iter().enumerate() {
            location.at("remove").at(index).ok_or_report(self.remove(name));
        }
        for (index, cells) in def.cells.iter().enumerate() {
            location.at("cells").at(index).ok_or_report(self.set_cells(cells));
        }
        for (name, def) in &def.obstacles {
            let obstacle = self
                .check_name(name)
                .and_then(|()| def.apply(old_thing("obstacle", name, &self.layout().obstacles, def.is_placed())?));
            if let Some(obstacle) = location.at("obstacles").at(name).ok_or_report(obstacle) {
                self.draft.set_obstacle(name, obstacle);
                self.push(
                    Command::SetObstacle { name: name.clone(), obstacle },
                    format!("{name} is put at {}", obstacle.position),
                );
            }
        }
        for (name, def) in &def.doors {
            let door = self
                .check_name(name)
                .and_then(|()| def.apply(old_thing("door", name, &self.layout().doors, def.is_placed())?));
            location.at("doors").at(name).ok_or_report(door.and_then(|door| self.set_door(name, door)));
        }
        for (name, def) in &def.links {
            let link = self
                .check_name(name)
                .and_then(|()| def.apply(old_thing("link", name, &self.layout().links, def.is_placed())?));
            let link = link.and_then(|link| self.draft.set_link(name, link).map(|()| link));
            if let Some(link) = location.at("links").at(name).ok_or_report(link) {
                let state = if link.enabled { "open" } else { "closed" };
                self.push(Command::SetLink { name: name.clone(), link }, format!("{name} is {state}"));
            }
        }
        self.add_entities(&def.kill, ChangeKind::Kill, "dies", &location.at("kill"));
        self.add_entities(&def.despawn, ChangeKind::Despawn, "is gone", &location.at("despawn"));
    }

    fn add_entities(&mut self, names: &[Name], kind: fn(Name) -> ChangeKind, verb: &str, location: &Location) {
        for (index, name) in names.iter().enumerate() {
            if let Some(entity) = location.at(index).ok_or_report(self.names.index_of(without_at_sign(name))) {
                let name = &self.names.by_index[entity];
                self.changes.push(Change {
                    frame: self.frame,
                    kind: kind(name.clone()),
                    words: format!("{name} {verb}"),
                });
            }
        }
    }

    fn push(&mut self, command: Command, words: String) {
        self.changes.push(Change { frame: self.frame, kind: ChangeKind::Command(Box::new(command)), words });
    }

    fn check_name(&self, name: &Name) -> Result<(), String> {
        let Layout { obstacles, doors, links, .. } = self.layout();
        if name.trim().is_empty() || name.contains(char::is_control) || name.chars().count() > 500 {
            Err("a name can't be blank, hold control characters or have over 500 characters".to_owned())
        } else if obstacles.len().max(doors.len()).max(links.len()) >= MAX_THINGS {
            Err(format!("a scenario has fewer than {MAX_THINGS} obstacles, doors and links each"))
        } else {
            Ok(())
        }
    }

    fn set_door(&mut self, name: &Name, door: Door) -> Result<(), String> {
        for allowed in &door.allowed {
            if !self.names.by_index.contains(allowed) {
                self.content
                    .check_faction(allowed)
                    .map_err(|error| format!("`allow` takes factions and the names of single NPCs: {error}"))?;
            }
        }
        if let Some(key) = &door.key {
            self.content.check_door_key(key).map_err(|error| error.to_string())?;
        }
        self.draft.set_door(name, door.clone())?;
        let state = match door.state {
            DoorState::Open => "open",
            DoorState::Locked => "locked",
            _ => "shut",
        };
        self.push(Command::SetDoor { name: name.clone(), door: Box::new(door) }, format!("{name} is {state}"));
        Ok(())
    }

    fn set_cells(&mut self, def: &CellsDef) -> Result<(), String> {
        let [first, last] = def.corners();
        let count = (u64::from(first.x.abs_diff(last.x)) + 1).saturating_mul(u64::from(first.y.abs_diff(last.y)) + 1);
        // The corners come first, so that a rectangle which reaches outside the grid is reported as that.
        self.draft.set_cell(first, def.cell()).and(self.draft.set_cell(last, def.cell()))?;
        self.cell_count = self.cell_count.saturating_add(count);
        if self.cell_count > MAX_CELLS {
            return Err(format!("with these, the scenario sets over {MAX_CELLS} cells"));
        }
        let cells = if count == 1 {
            format!("The cell {first} becomes")
        } else {
            format!("The cells from {first} to {last} become")
        };
        let mut words = format!("{cells} {}", format!("{:?}", def.cell()).to_lowercase());
        for place in def.places() {
            self.draft.set_cell(place, def.cell())?;
            self.push(Command::SetCell { place, cell: def.cell() }, std::mem::take(&mut words));
        }
        Ok(())
    }

    fn remove(&mut self, name: &Name) -> Result<(), String> {
        let Layout { obstacles, doors, links, .. } = self.layout();
        let command = if obstacles.contains_key(name) {
            self.draft.remove_obstacle(name);
            Command::RemoveObstacle(name.clone())
        } else if doors.contains_key(name) {
            self.draft.remove_door(name)?;
            Command::RemoveDoor(name.clone())
        } else if links.contains_key(name) {
            self.draft.remove_link(name)?;
            Command::RemoveLink(name.clone())
        } else {
            let known = obstacles.keys().chain(doors.keys()).chain(links.keys());
            return Err(UnknownName::new("obstacle, door or link", name, known).to_string());
        };
        self.push(command, format!("{name} is removed"));
        Ok(())
    }
}

/// The thing that a table changes, if there is one of that name. A table that gives no place was meant to change one.
fn old_thing<'a, T>(
    kind: &'static str,
    name: &Name,
    things: &'a SharedMap<Name, T>,
    is_placed: bool,
) -> Result<Option<&'a T>, String> {
    let old = things.get(name);
    if old.is_none() && !is_placed && !things.is_empty() {
        return Err(format!("no place is given for the {}", UnknownName::new(kind, name, things.keys_near(name))));
    }
    Ok(old)
}
