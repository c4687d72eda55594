//! Putting a scenario on a stage.

use super::check::{ANY_DISTANCE, SNAP};
use super::format::{Entry, FactDefs, Role};
use super::{Play, Scenario, player::Player};
use crate::Script;
use crate::scatter::{joined_to, scatter};
use greenroom_agents::{Entity, Error, Npc, Result, Stage};
use greenroom_world::{EntityId, Name, NavMesh, NavPoint, Rng, Subject, Value, glam::Vec3};

/// The scenario's entities, once they have ids.
pub(super) struct Cast<'a> {
    scenario: &'a Scenario,
    ids: Vec<EntityId>,
}

impl Scenario {
    /// Puts everyone on an empty stage that has the scenario's [level](Self::level) and content.
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn cast(&self, stage: &Stage, seed: u64) -> Result<Script> {
        let (mesh, mut rng) = (stage.level().navmesh(), Rng::new(seed, "scenario", "places"));
        let anchor = scatter(mesh, &mut rng)?.0;
        let members = self.entries.iter().flat_map(|entry| std::iter::repeat_n(entry, entry.size()));
        let mut placed = Vec::new();
        for (entry, name) in members.zip(&self.roster.names) {
            let place = place(entry, mesh, anchor, &mut rng);
            let is_exact = entry.count.is_none() && entry.radius.is_none();
            // A thing may lie on a table, where nobody could stand.
            let raised = entry.at.filter(|&at| match &entry.role {
                Role::Object { kind } => is_exact && (kind.is_none() || mesh.contains(at, SNAP)),
                _ => is_exact && entry.is_controller(&self.content),
            });
            let facing = entry.facing.unwrap_or_else(|| if is_exact { Vec3::Z } else { rng.heading() });
            placed.push((entry, enter(stage, entry, name, raised.unwrap_or(place.position()), facing)?, place));
        }

        // Facts come last, because they can point at anyone.
        let cast = Cast { scenario: self, ids: placed.iter().map(|&(_, id, _)| id).collect() };
        cast.give(stage, Subject::World, &self.facts)?;
        let mut players = Vec::new();
        for (entry, id, place) in placed {
            cast.give(stage, id.into(), &entry.facts)?;
            if let Role::Player { script, repeat } = &entry.role {
                let steps = script.iter().map(|step| step.resolve(id, &cast)).collect::<Result<_, _>>();
                players.push(Player::new(id, place, steps.map_err(Error::Invalid)?, *repeat));
            }
        }
        Ok(Script::File(Box::new(Play::new(self.rules, players))))
    }
}

fn place(entry: &Entry, mesh: &NavMesh, anchor: NavPoint, rng: &mut Rng) -> NavPoint {
    let Some(at) = entry.at else { return joined_to(mesh, anchor, rng).next().unwrap_or(anchor) };
    let centre = mesh.nearest(at, SNAP).or_else(|| mesh.nearest(at, ANY_DISTANCE)).unwrap_or(anchor);
    // This default leaves each member about three square metres.
    match entry.radius.or(entry.count.map(|count| (count as f32).sqrt())) {
        Some(radius) => mesh.random_point_near(centre, radius, rng),
        None => centre,
    }
}

fn enter(stage: &Stage, entry: &Entry, name: &Name, at: Vec3, facing: Vec3) -> Result<EntityId> {
    let entity = match &entry.role {
        Role::Npc { archetype } => {
            let npc = Npc::new(archetype.clone().unwrap_or_default()).named(name).at(at).facing(facing);
            return stage.spawn(entry.faction.iter().fold(npc, Npc::faction));
        }
        Role::Object { kind } => kind.as_ref().map_or_else(Entity::prop, Entity::object),
        Role::Player { .. } => Entity::player(),
    };
    stage.add(entry.faction.iter().fold(entity.named(name).at(at).facing(facing), Entity::faction))
}

impl Cast<'_> {
    pub fn one(&self, name: &str) -> Result<EntityId, String> {
        Ok(self.ids[self.scenario.roster.one(name)?])
    }

    pub fn facts(&self, facts: &FactDefs) -> Result<Vec<(Name, Value)>, String> {
        let Scenario { content, roster, .. } = self.scenario;
        let resolved = facts.iter().map(|(name, def)| {
            let is_list = matches!(content.fact_default(name), Ok(Value::List(_)));
            Ok((name.clone(), roster.resolve(&def.0, is_list, &|number| self.ids[number])?))
        });
        resolved.collect()
    }

    fn give(&self, stage: &Stage, subject: Subject, facts: &FactDefs) -> Result<()> {
        let facts = self.facts(facts).map_err(Error::Invalid)?;
        facts.into_iter().try_for_each(|(name, value)| stage.set_fact(subject, name, value))
    }
}
