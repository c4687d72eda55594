//! Puts a checked scenario's entities on a stage, and resolves the names in their facts and scripts to ids.

use super::format::{Entry, FactDefs, Role, StepDef};
use super::load::Scenario;
use super::names::without_at_sign;
use crate::game::{RUN_SPEED, ScriptedGame, ScriptedPlayer, Step, StepKind, WALK_SPEED};
use crate::placement::{SNAP_DISTANCE, points_connected_to, scatter, snap_to_navmesh};
use crate::script::Script;
use greenroom_agents::{Entity, Error, Npc, Result, Stage};
use greenroom_world::{EntityId, Name, NavMesh, NavPoint, Rng, Subject, Value, glam::Vec3};

/// The scenario's entities, once they have ids.
struct Spawned<'a> {
    scenario: &'a Scenario,
    ids: Vec<EntityId>,
}

/// An entity that is on the stage, and has yet to be given its facts and its script.
struct Placed<'a> {
    entry: &'a Entry,
    id: EntityId,
    place: NavPoint,
}

impl Scenario {
    /// Puts everyone on an empty stage that has the scenario's [level](Self::level) and content.
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn cast(&self, stage: &Stage, seed: u64) -> Result<Script> {
        let (set_up, later) = self.changes.split_at(self.changes.partition_point(|change| change.frame == 0));
        set_up.iter().try_for_each(|change| change.make(stage))?;
        let mesh = self.terrain.navmesh_for(0.0);
        let mut rng = Rng::new(seed, "scenario", "places");
        let anchor = scatter(mesh, &mut rng)?.0;
        let members = self.entries.iter().flat_map(|entry| std::iter::repeat_n(entry, entry.size()));
        let mut placed = Vec::new();
        for (entry, name) in members.zip(&self.names.by_index) {
            let place = choose_place(entry, mesh, anchor, &mut rng);
            let is_exact = entry.count.is_none() && entry.radius.is_none();
            // An object may lie on a table, where nobody could stand, so it keeps the exact position that it was given.
            let exact_position = entry.at.filter(|&at| match &entry.role {
                Role::Object { kind } => is_exact && (kind.is_none() || mesh.contains(at, SNAP_DISTANCE)),
                _ => is_exact && entry.is_controller(&self.content),
            });
            let facing = entry.facing.unwrap_or_else(|| if is_exact { Vec3::Z } else { rng.heading() });
            let id = spawn_entity(stage, entry, name, exact_position.unwrap_or(place.position()), facing)?;
            placed.push(Placed { entry, id, place });
        }

        // Facts come last, because they can point at anyone.
        let spawned = Spawned { scenario: self, ids: placed.iter().map(|entity| entity.id).collect() };
        spawned.set_facts(stage, Subject::World, &self.facts)?;
        let mut players = Vec::new();
        for Placed { entry, id, place } in placed {
            spawned.set_facts(stage, id.into(), &entry.facts)?;
            if let Role::Player { script, repeat } = &entry.role {
                let steps = script.iter().map(|step| step.resolve(id, &spawned)).collect::<Result<_, _>>();
                players.push(ScriptedPlayer::new(id, place, steps.map_err(Error::Invalid)?, *repeat));
            }
        }
        Ok(Script::File(Box::new(
            ScriptedGame::new(self.settings, players).with_changes(later.iter().cloned().collect()),
        )))
    }
}

/// Picks where one of an entry's entities stands. An entry with no `at` goes anywhere that is connected to `anchor`.
fn choose_place(entry: &Entry, mesh: &NavMesh, anchor: NavPoint, rng: &mut Rng) -> NavPoint {
    let Some(at) = entry.at else { return points_connected_to(mesh, anchor, rng).next().unwrap_or(anchor) };
    let centre = snap_to_navmesh(mesh, at).unwrap_or(anchor);
    // This default leaves each member about three square metres.
    match entry.radius.or(entry.count.map(|count| (count as f32).sqrt())) {
        Some(radius) => mesh.random_point_near(centre, radius, rng),
        None => centre,
    }
}

fn spawn_entity(stage: &Stage, entry: &Entry, name: &Name, at: Vec3, facing: Vec3) -> Result<EntityId> {
    let entity = match &entry.role {
        Role::Npc { archetype } => {
            let mut npc = Npc::new(archetype.clone().unwrap_or_default()).named(name).at(at).facing(facing);
            if let Some(faction) = &entry.faction {
                npc = npc.faction(faction);
            }
            return stage.spawn(npc);
        }
        Role::Object { kind } => kind.as_ref().map_or_else(Entity::prop, Entity::object),
        Role::Player { .. } => Entity::player(),
        Role::Corpse => Entity::corpse(),
    };
    let mut entity = entity.named(name).at(at).facing(facing);
    if let Some(faction) = &entry.faction {
        entity = entity.faction(faction);
    }
    stage.add(entity)
}

impl Spawned<'_> {
    fn id_of(&self, name: &str) -> Result<EntityId, String> {
        Ok(self.ids[self.scenario.names.index_of(name)?])
    }

    fn resolve_facts(&self, facts: &FactDefs) -> Result<Vec<(Name, Value)>, String> {
        let Scenario { content, names, .. } = self.scenario;
        let resolved = facts.iter().map(|(name, def)| {
            let is_list = matches!(content.fact_default(name), Ok(Value::List(_)));
            Ok((name.clone(), names.resolve(&def.0, is_list, &|index| self.ids[index])?))
        });
        resolved.collect()
    }

    fn set_facts(&self, stage: &Stage, subject: Subject, facts: &FactDefs) -> Result<()> {
        for (name, value) in self.resolve_facts(facts).map_err(Error::Invalid)? {
            stage.set_fact(subject, name, value)?;
        }
        Ok(())
    }
}

impl StepDef {
    /// Turns a step that has been checked into one that a player can perform. Everyone must be on the stage by then.
    fn resolve(&self, player: EntityId, spawned: &Spawned) -> Result<Step, String> {
        let kind = if let Some(to) = self.walk.or(self.run) {
            let runs = self.run.is_some();
            StepKind::Go { to, speed: self.speed.unwrap_or(if runs { RUN_SPEED } else { WALK_SPEED }), runs }
        } else if let Some(stimulus) = self.emit.clone() {
            StepKind::Emit { stimulus, radius: self.radius.unwrap_or(20.0), at: self.at }
        } else if let Some(name) = &self.wait_for {
            StepKind::WaitFor { other: spawned.id_of(without_at_sign(name))?, radius: self.radius.unwrap_or(5.0) }
        } else if let Some(name) = &self.aim {
            StepKind::Aim { target: spawned.id_of(without_at_sign(name))?, seconds: self.seconds.unwrap_or(1.0) }
        } else if let Some(name) = &self.talk {
            StepKind::Talk {
                npc: spawned.id_of(without_at_sign(name))?,
                choices: self.choose.clone().unwrap_or_default(),
            }
        } else if let Some(crouches) = self.crouch {
            StepKind::Crouch(crouches)
        } else if let Some(kind) = self.raise.clone() {
            let target = self.target.as_ref().map(|name| spawned.id_of(without_at_sign(name))).transpose()?;
            StepKind::Raise { kind, target }
        } else if let Some(facts) = &self.set {
            let subject = match self.of.as_deref() {
                None => player.into(),
                Some("world") => Subject::World,
                Some(name) => spawned.id_of(without_at_sign(name))?.into(),
            };
            StepKind::Set { subject, facts: spawned.resolve_facts(facts)? }
        } else {
            StepKind::Wait(self.wait.unwrap_or(0.0))
        };
        Ok(Step { time: self.time.unwrap_or(0.0), ..Step::new(kind) })
    }
}
