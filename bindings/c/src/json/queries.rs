//! Answers a question about a stage by its name. No query changes the game.

use super::answers::{BodyInfo, ClockInfo, PathInfo, StrandedNpc};
use super::dialogue;
use super::parse::{from_value, to_text};
use super::variants::variant_names;
use crate::failure::{Failure, Result, Status};
use greenroom::content::UnknownName;
use greenroom::dialogue::Params;
use greenroom::glam::Vec3;
use greenroom::stage::FrameStats;
use greenroom::trace::TraceId;
use greenroom::world::MAX_COORDINATE;
use greenroom::{
    Body, EntityId, Error, FactKey, Name, NavMesh, NavPoint, PathFinder, PathOptions, Ray, Size, Snapshot, Stage,
    Subject,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// How far from the navmesh the ends of a path may be, as for an NPC that is spawned. Metres.
const SNAP_DISTANCE: f32 = 2.0;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Query {
    Find(Name),
    Body(EntityId),
    Position(EntityId),
    Bodies,
    Near { centre: Vec3, radius: f32 },
    Fact { subject: Subject, name: Name },
    View(EntityId),
    KnownDeeds(EntityId),
    Talks,
    Properties(i32),
    Text { name: String, locale: Option<String>, params: Option<Params> },
    Purposes,
    Director,
    Clock,
    IsClear { from: Vec3, to: Vec3 },
    Cast { ray: Ray, range: f32 },
    Ground { position: Vec3, within: f32, agent_radius: Option<f32> },
    Path { from: Vec3, to: Vec3, agent_radius: Option<f32>, options: Option<PathOptions> },
    Polygons(Option<f32>),
    Door(Name),
    Misfits,
    Stranded,
    Stats,
    Summary,
    LlmStatus,
    WhyNot { npc: EntityId, question: String },
    Records,
    Why(TraceId),
}

/// Returns the answer as JSON. `stats` are those of the last frame.
pub(crate) fn answer(stage: &Stage, stats: FrameStats, name: &str, arguments: Value) -> Result<String> {
    if !variant_names::<Query>().contains(&name) {
        return Err(UnknownName::new("query", name, variant_names::<Query>()).into());
    }
    let query: Query = from_value(name, &Value::from_iter([(name, arguments)]))?;
    query.check()?;
    let world = stage.snapshot();
    let mesh_for = |radius: Option<f32>| world.terrain().navmesh_for(radius.unwrap_or(Size::STANDING.radius));
    let body = |id: EntityId| world.body(id).ok_or_else(|| no_body(id));
    let describe = |body: &Body| body_info(stage, &world, body);
    match query {
        Query::Find(name) => to_text(&stage.find(&name)?),
        Query::Body(id) => to_text(&describe(body(id)?)),
        Query::Position(id) => to_text(&stage.position(body(id)?.id)?),
        Query::Bodies => to_text(&world.bodies().map(describe).collect::<Vec<_>>()),
        Query::Near { centre, radius } => to_text(&world.near(centre, radius).map(describe).collect::<Vec<_>>()),
        Query::Fact { subject, name } => {
            match subject {
                Subject::Entity(id) | Subject::Pair(id, _) => _ = body(id)?,
                _ => {}
            }
            let content = stage.content();
            let default = content.behaviour().fact_default(&name)?;
            to_text(world.value(subject, FactKey::new(&name)).unwrap_or(default))
        }
        Query::View(npc) => to_text(&stage.view(npc)?),
        Query::KnownDeeds(npc) => to_text(&world.known_deeds(body(npc)?.id)),
        Query::Talks => to_text(&stage.talks()),
        Query::Properties(node) => to_text(&dialogue::properties(&stage.content(), node)?),
        Query::Text { name, locale, params } => {
            to_text(&dialogue::text(&stage.content(), &name, locale.as_deref(), &params.unwrap_or_default())?)
        }
        Query::Purposes => to_text(&stage.purposes()),
        Query::Director => to_text(&stage.director()),
        Query::Clock => to_text(&ClockInfo { frame: world.frame(), time: world.time(), hours: world.hours() }),
        Query::IsClear { from, to } => to_text(&world.terrain().is_clear(from, to)),
        Query::Cast { ray, range } => to_text(&world.terrain().cast(ray, range)),
        Query::Ground { position, within, agent_radius } => {
            to_text(&mesh_for(agent_radius).nearest(position, within).map(|place| place.position()))
        }
        Query::Path { from, to, agent_radius, options } => {
            to_text(&find_path(mesh_for(agent_radius), from, to, &options.unwrap_or_default())?)
        }
        Query::Polygons(agent_radius) => to_text(&mesh_for(agent_radius).polygons().collect::<Vec<_>>()),
        Query::Door(name) => to_text(&world.terrain().door(&name)),
        Query::Misfits => to_text(&stage.misfits().iter().map(ToString::to_string).collect::<Vec<_>>()),
        Query::Stranded => {
            let describe = |npc: &greenroom::SavedNpc| StrandedNpc {
                id: npc.id(),
                name: npc.name().clone(),
                position: npc.position(),
            };
            to_text(&stage.stranded().iter().map(describe).collect::<Vec<_>>())
        }
        Query::Stats => to_text(&stats),
        Query::Summary => to_text(&stage.summary()),
        Query::LlmStatus => to_text(&stage.llm_status()),
        Query::WhyNot { npc, question } => to_text(&stage.why_not(npc, &question)?),
        Query::Records => to_text(&stage.trace().recent()),
        Query::Why(record) => to_text(&stage.trace().why(record)),
    }
}

impl Query {
    /// Checks the places and the distances, which the methods that answer take on trust.
    fn check(&self) -> Result<()> {
        let (places, distance) = match *self {
            Self::Near { centre, radius } => ([centre; 2], radius),
            Self::IsClear { from, to } | Self::Path { from, to, .. } => ([from, to], 0.0),
            Self::Cast { ray, .. } if ray.direction.try_normalize().is_none() => {
                return Err(Failure::new(
                    Status::Invalid,
                    format!("the ray's direction {} points nowhere", ray.direction),
                ));
            }
            Self::Cast { ray, range } => ([ray.origin; 2], range),
            Self::Ground { position, within, .. } => ([position; 2], within),
            _ => return Ok(()),
        };
        if let Some(place) = places.iter().find(|place| place.abs().max_element() > MAX_COORDINATE) {
            return Err(Failure::new(
                Status::Invalid,
                format!("{place} must be within {MAX_COORDINATE} m of the origin"),
            ));
        }
        if !(0.0..=MAX_COORDINATE).contains(&distance) {
            return Err(Failure::new(
                Status::Invalid,
                format!("the distance {distance} must be from 0 to {MAX_COORDINATE} m"),
            ));
        }
        Ok(())
    }
}

fn no_body(id: EntityId) -> Failure {
    Failure::new(Status::BadEntity, format!("entity {id} wasn't in the last frame: it is new, away or despawned"))
}

fn body_info(stage: &Stage, world: &Snapshot, body: &Body) -> BodyInfo {
    BodyInfo {
        id: body.id,
        name: world.name_or_id(body.id),
        kind: body.kind,
        position: stage.position(body.id).unwrap_or(body.position),
        facing: body.facing,
        velocity: body.velocity,
        size: body.size,
        faction: world.factions().name(body.faction).filter(|name| !name.is_empty()).cloned(),
        stance: body.stance,
        wakefulness: body.wakefulness,
        is_dormant: body.is_dormant,
    }
}

fn find_path(mesh: &NavMesh, from: Vec3, to: Vec3, options: &PathOptions) -> Result<PathInfo> {
    let on_mesh =
        |place: Vec3| -> Result<NavPoint> { Ok(mesh.nearest(place, SNAP_DISTANCE).ok_or(Error::OffMesh(place))?) };
    let path = PathFinder::default().find_with(mesh, on_mesh(from)?, on_mesh(to)?, options);
    Ok(PathInfo {
        points: path.points().to_vec(),
        crossings: path.crossings().to_vec(),
        length: path.length(),
        unreachable: path.unreachable(),
    })
}
