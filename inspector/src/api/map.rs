//! The `map` request, for all that moves as far as it is in view, and the `find` request, for a body by its name.

use super::json::{round, rounded_position};
use super::rect::Rect;
use super::scenery::has_changed_ground;
use super::session::Session;
use super::text_search::matches_words;
use super::world_view::WorldView;
use greenroom_agents::internal::{BodySample, NpcDebugInfo, SampleData, SampleFocus};
use greenroom_agents::trace::Detail;
use greenroom_mind::Awareness;
use greenroom_world::internal::text::printable;
use greenroom_world::{BodyKind, Name, Ray, Size, Terrain, glam::Vec3};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// When more bodies than this are in view, they are drawn only as dots.
const MAX_BODIES: usize = 400;
/// How many dots fit across the view.
const DOTS_ACROSS: f32 = 150.0;
const MAX_FOUND: usize = 8;
const MAX_CONES: usize = 40;
const MAX_MARKS: usize = 48;
/// How long speech, a sound and a query's points stay on the map. Seconds.
const SPEECH_TIME: f64 = 3.0;
const SOUND_TIME: f64 = 1.0;
const QUERY_TIME: f64 = 3.0;

#[derive(Deserialize)]
pub(super) struct MapRequest {
    at: Option<f64>,
    rect: Rect,
    selected: Option<Name>,
    /// Whether everyone's cones of sight are wanted, and not only the selected NPC's.
    #[serde(default)]
    cones: bool,
}

#[derive(Deserialize)]
pub(super) struct FindRequest {
    at: Option<f64>,
    words: String,
}

impl Session {
    pub(super) fn map(&mut self, request: MapRequest) -> Value {
        self.focus_sampling(&request);
        let world_view = self.world_view(request.at);
        let rect = request.rect;
        let WorldView { frame, time, sample, .. } = &world_view;
        let is_selected = |body: &BodySample| Some(&body.0) == request.selected.as_ref();
        let is_always_shown = |body: &BodySample| is_selected(body) || body.1 == BodyKind::Player;
        let bodies = sample.bodies.iter().filter(|it| it.1 != BodyKind::Controller);
        let mut shown: Vec<&BodySample> = bodies.filter(|it| is_always_shown(it) || rect.meets([it.2], 2.0)).collect();
        let crowd = if shown.len() > MAX_BODIES { dots(&shown, rect) } else { Vec::new() };
        shown.retain(|body| crowd.is_empty() || is_always_shown(body));
        shown.sort_by_key(|body| (!is_always_shown(body), body.2.distance(rect.centre()) as u32));
        shown.truncate(MAX_BODIES);

        let terrain = self.terrain(&world_view);
        let mut debug_infos = self.debug_infos(*time);
        if let Some(name) = request.selected.as_ref().filter(|name| !debug_infos.contains_key(*name)) {
            debug_infos.extend(self.archive.mind(name, *frame, *time).map(|mind| (name.clone(), mind)));
        }
        let selected_mind = request.selected.as_ref().and_then(|name| debug_infos.get(name));
        let players: Vec<&Name> = shown.iter().filter(|it| it.1 == BodyKind::Player).map(|it| &it.0).collect();
        let bodies = shown.iter().enumerate().map(|(rank, body)| {
            let BodySample(name, kind, position, heading, radius) = body;
            let has_cones = is_selected(body) || (request.cones && rank < MAX_CONES);
            let mind = debug_infos.get(name).filter(|_| kind.has_mind());
            let mind = mind.map(|it| mind_summary(it, body, &players, terrain.as_ref().filter(|_| has_cones)));
            json!({ "name": name, "kind": kind, "at": rounded_position(*position), "heading": heading, "radius": round(*radius), "mind": mind })
        });
        let obstacles = sample.obstacles.iter().filter(|(_, it)| rect.meets([it.position], 30.0)).take(MAX_BODIES);
        let doors = sample.doors.iter().filter(|(door, _)| rect.meets([door.leaf().position], 5.0)).take(MAX_BODIES);
        let lights = sample.lights.iter().filter(|it| rect.meets([it.position], 30.0)).take(MAX_BODIES);
        let links = sample.links.values().filter(|it| rect.meets([it.from, it.to], 0.0)).take(MAX_BODIES);
        json!({
            "frame": frame,
            "time": time,
            "hours": sample.hours,
            "range": [self.archive.start(), self.time(None)],
            "clock": self.remote().map(|remote| remote.clock()),
            "stats": sample.stats,
            "npcs": sample.bodies.iter().filter(|it| it.1.has_mind()).count(),
            "figures": bodies.collect::<Vec<_>>(),
            "crowd": crowd,
            "beliefs": selected_mind.map(|mind| &mind.memories),
            "plan": selected_mind.map(|mind| &mind.plan),
            "obstacles": obstacles.map(|(_, obstacle)| obstacle).collect::<Vec<_>>(),
            "ground": world_view.live_terrain().filter(|it| has_changed_ground(it)).map(Terrain::version),
            "rewind": self.remote().and_then(|remote| remote.rewind_status()),
            "doors": doors.map(|(door, is_open)| json!({ "leaf": door.leaf(), "open": is_open })).collect::<Vec<_>>(),
            "ambient": sample.ambient,
            "lights": lights.collect::<Vec<_>>(),
            "links": links.collect::<Vec<_>>(),
            "marks": self.marks(*time, rect, &shown.iter().map(|body| &body.0).collect()),
            "screen": self.game().map(|game| game.screen.lock().clone()),
        })
    }

    pub(super) fn find(&self, FindRequest { at, words }: FindRequest) -> Value {
        let sample = self.world_view(at).sample;
        let mut found: Vec<&BodySample> = sample.bodies.iter().filter(|it| matches_words(&it.0, &words)).collect();
        found.sort_by_key(|body| (body.0.len(), !body.1.has_mind()));
        let present: BTreeSet<&Name> = found.iter().map(|it| &it.0).collect();
        let absent =
            self.archive.names.npcs.iter().filter(|(name, _)| !present.contains(name) && matches_words(name, &words));
        let absent = absent.map(|(name, time)| json!({ "name": name, "kind": "npc", "time": time }));
        let here = found.iter().map(|it| json!({ "name": it.0, "kind": it.1, "at": rounded_position(it.2) }));
        let mut all: Vec<Value> = here.take(MAX_FOUND).chain(absent.take(MAX_FOUND)).collect();
        all.sort_by_key(|it| it["name"] != words.trim());
        all.into_iter().take(MAX_FOUND).collect()
    }

    /// Tells a live stage where the view is, because it samples only the minds that are near the view's middle.
    fn focus_sampling(&self, request: &MapRequest) {
        /// The middle is rounded to this grid, so that the stage needn't pick the minds anew for each step that the
        /// view takes. Metres.
        const GRID: f32 = 8.0;
        let Some(remote) = self.remote() else { return };
        let world = remote.stage.snapshot();
        let npc =
            request.selected.as_ref().and_then(|name| world.bodies().find(|body| world.name(body.id) == Some(name)));
        remote.look_at(SampleFocus {
            centre: Some((request.rect.centre() / GRID).round() * GRID),
            npc: npc.map(|body| body.id),
        });
    }

    /// Returns the latest sample of each NPC's mind.
    fn debug_infos(&self, time: f64) -> HashMap<Name, Arc<NpcDebugInfo>> {
        let mut latest = HashMap::new();
        self.archive.find_sample(time, |sample| {
            if let SampleData::Npc(debug_info) = &sample.data {
                latest.entry(debug_info.name.clone()).or_insert_with(|| debug_info.clone());
            }
            None::<()>
        });
        latest
    }

    /// Returns the speech, sounds and query points that the last few seconds' records leave on the map.
    fn marks(&self, time: f64, rect: Rect, shown: &BTreeSet<&Name>) -> Value {
        let mut speech = BTreeMap::new();
        let mut sounds = Vec::new();
        let mut queries = BTreeMap::new();
        self.archive.search(time, |record| {
            let age = time - record.time;
            match &record.detail {
                Detail::Bark { npc, text, .. }
                | Detail::Reply { npc, text, .. }
                | Detail::Line { speaker: npc, text, .. }
                    if shown.contains(npc) && speech.len() < MAX_MARKS =>
                {
                    speech.entry(npc.clone()).or_insert_with(|| json!({ "name": npc, "text": printable(text) }));
                }
                Detail::Emission { kind, position, radius, .. }
                    if age < SOUND_TIME && rect.meets([*position], *radius) && sounds.len() < MAX_MARKS =>
                {
                    sounds.push(
                        json!({ "kind": kind, "at": rounded_position(*position), "radius": radius, "age": age / SOUND_TIME }),
                    );
                }
                Detail::Query { npc, points, .. } if shown.contains(npc) && queries.len() < MAX_MARKS / 4 => {
                    let points = points.iter().map(|(at, score)| (rounded_position(*at), score.map(round)));
                    queries
                        .entry(npc.clone())
                        .or_insert_with(|| json!({ "name": npc, "points": points.collect::<Vec<_>>() }));
                }
                _ => {}
            }
            age < SPEECH_TIME.max(QUERY_TIME)
        });
        let [speech, queries] = [speech, queries].map(|marks| marks.into_values().collect::<Vec<_>>());
        json!({ "speech": speech, "sounds": sounds, "queries": queries })
    }
}

/// Thins a crowd to one NPC for each small square of the view, and returns their X and Z in turn.
fn dots(bodies: &[&BodySample], rect: Rect) -> Vec<f64> {
    let size = rect.width() / DOTS_ACROSS;
    let mut taken = BTreeSet::new();
    let npcs = bodies.iter().filter(|it| it.1 == BodyKind::Npc);
    let apart = npcs.filter(|it| taken.insert((it.2.with_y(0.0) / size).floor().as_ivec3().to_array()));
    apart.flat_map(|it| [it.2.x, it.2.z].map(|it| (f64::from(it) * 10.0).round() / 10.0)).collect()
}

/// Returns as much of a mind as the map draws. Its cones of sight are included if `terrain` is given.
fn mind_summary(mind: &NpcDebugInfo, body: &BodySample, players: &[&Name], terrain: Option<&Terrain>) -> Value {
    let relevant = mind
        .suspicions
        .iter()
        .filter(|(of, _, awareness)| players.contains(&of) || *awareness == Awareness::Threatened);
    let [range, core, periphery] = mind.sight;
    json!({
        "control": mind.control,
        "actions": mind.actions,
        "reflex": mind.reflex,
        "alarmed": mind.alarmed,
        "suspicion": round(relevant.map(|(_, level, _)| *level).fold(0.0, f32::max)),
        "path": remaining_path(&mind.path, body.2).iter().copied().map(rounded_position).collect::<Vec<_>>(),
        "cones": terrain.map(|terrain| [periphery, core].map(|width| cone(body, range, width, terrain))),
    })
}

/// Returns the corners of a path that lie ahead of `position`.
fn remaining_path(path: &[Vec3], position: Vec3) -> &[Vec3] {
    let distance = |segment: &[Vec3]| {
        let along = segment[1] - segment[0];
        position.distance(
            segment[0]
                + along * ((position - segment[0]).dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0),
        )
    };
    let nearest = path.windows(2).map(distance).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
    &path[nearest.map_or(0, |(segment, _)| segment + 1)..]
}

/// Returns the far edge of a cone of sight, which walls cut short.
fn cone(&BodySample(_, _, feet, heading, _): &BodySample, range: f32, width: f32, terrain: &Terrain) -> Vec<[f64; 3]> {
    let eye = feet + Vec3::Y * Size::STANDING.eye_height;
    let rays = (width / 1.5).clamp(1.0, 240.0) as u16;
    let edge = (0..=rays).map(|ray| {
        let (x, z) = (f32::from(heading) + width * (f32::from(ray) / f32::from(rays) - 0.5)).to_radians().sin_cos();
        let direction = Vec3::new(x, 0.0, z);
        rounded_position(feet + direction * terrain.cast(Ray::new(eye, direction), range).unwrap_or(range))
    });
    edge.collect()
}
