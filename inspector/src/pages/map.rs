//! All that moves, as far as it is in view.

use super::still::{Rect, Still};
use super::{Desk, matches, place, round};
use greenroom_agents::film::{Figure, Focus, Footage, Portrait};
use greenroom_agents::trace::Detail;
use greenroom_mind::Awareness;
use greenroom_world::{BodyKind, Name, Ray, Size, Terrain, glam::Vec3, text::printable};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// With more bodies in view, they are only dots.
const MOST_FIGURES: usize = 400;
/// How many dots fit across the view.
const DOTS_ACROSS: f32 = 150.0;
const MOST_CONES: usize = 40;
const MOST_MARKS: usize = 48;
/// How long speech, a sound and a query's points stay on the map. Seconds.
const SPEECH_TIME: f64 = 3.0;
const SOUND_TIME: f64 = 1.0;
const QUERY_TIME: f64 = 3.0;

#[derive(Deserialize)]
pub(super) struct Look {
    at: Option<f64>,
    rect: Rect,
    selected: Option<Name>,
    /// Everyone's cones, and not only the selected NPC's.
    #[serde(default)]
    cones: bool,
}

#[derive(Deserialize)]
pub(super) struct Search {
    at: Option<f64>,
    words: String,
}

impl Desk {
    pub(super) fn map(&mut self, look: Look) -> Value {
        self.point_camera(&look);
        let (still, rect) = (self.still(look.at), look.rect);
        let Still { frame, time, moment, .. } = &still;
        let is_selected = |figure: &Figure| Some(&figure.0) == look.selected.as_ref();
        let is_star = |figure: &Figure| is_selected(figure) || figure.1 == BodyKind::Player;
        let bodies = moment.figures.iter().filter(|it| it.1 != BodyKind::Controller);
        let mut shown: Vec<&Figure> = bodies.filter(|it| is_star(it) || rect.meets([it.2], 2.0)).collect();
        let crowd = if shown.len() > MOST_FIGURES { dots(&shown, rect) } else { Vec::new() };
        shown.retain(|figure| crowd.is_empty() || is_star(figure));
        shown.sort_by_key(|figure| (!is_star(figure), figure.2.distance(rect.centre()) as u32));
        shown.truncate(MOST_FIGURES);

        let (terrain, portraits) = (self.terrain(&still), self.portraits(*time));
        let players: Vec<&Name> = shown.iter().filter(|it| it.1 == BodyKind::Player).map(|it| &it.0).collect();
        let figures = shown.iter().enumerate().map(|(rank, figure)| {
            let Figure(name, kind, position, heading, radius) = figure;
            let has_cones = is_selected(figure) || (look.cones && rank < MOST_CONES);
            let mind = portraits.get(name).filter(|_| kind.has_mind());
            let mind = mind.map(|it| glance(it, figure, &players, terrain.as_ref().filter(|_| has_cones)));
            json!({ "name": name, "kind": kind, "at": place(*position), "heading": heading, "radius": round(*radius), "mind": mind })
        });
        let obstacles = moment.obstacles.iter().filter(|(_, it)| rect.meets([it.position], 30.0)).take(MOST_FIGURES);
        let links = moment.links.values().filter(|it| rect.meets([it.from, it.to], 0.0)).take(MOST_FIGURES);
        json!({
            "frame": frame,
            "time": time,
            "hours": moment.hours,
            "range": [self.archive.start(), self.time(None)],
            "clock": self.remote().map(|remote| remote.clock()),
            "stats": moment.stats,
            "npcs": moment.figures.iter().filter(|it| it.1.has_mind()).count(),
            "figures": figures.collect::<Vec<_>>(),
            "crowd": crowd,
            "obstacles": obstacles.map(|(_, obstacle)| obstacle).collect::<Vec<_>>(),
            "links": links.collect::<Vec<_>>(),
            "marks": self.marks(*time, rect, &shown.iter().map(|figure| &figure.0).collect()),
            "screen": self.game().map(|game| game.screen.lock().clone()),
        })
    }

    pub(super) fn find(&self, Search { at, words }: Search) -> Value {
        let moment = self.still(at).moment;
        let mut found: Vec<&Figure> = moment.figures.iter().filter(|it| matches(&it.0, &words)).collect();
        found.sort_by_key(|figure| (figure.0.len(), !figure.1.has_mind()));
        found.iter().take(8).map(|it| json!({ "name": it.0, "kind": it.1, "at": place(it.2) })).collect()
    }

    /// The stage films the minds that are near the middle of the view.
    fn point_camera(&self, look: &Look) {
        /// So that it needn't pick them anew for each step that the view takes. Metres.
        const GRID: f32 = 8.0;
        let Some(remote) = self.remote() else { return };
        let world = remote.stage.snapshot();
        let npc = look.selected.as_ref().and_then(|name| world.bodies().find(|body| world.name(body.id) == Some(name)));
        remote
            .look_at(Focus { centre: Some((look.rect.centre() / GRID).round() * GRID), npc: npc.map(|body| body.id) });
    }

    fn portraits(&self, time: f64) -> HashMap<Name, Arc<Portrait>> {
        let mut latest = HashMap::new();
        self.archive.find_shot(time, |shot| {
            if let Footage::FilmMind(portrait) = &shot.footage {
                latest.entry(portrait.name.clone()).or_insert_with(|| portrait.clone());
            }
            None::<()>
        });
        latest
    }

    /// What the last few seconds' records leave on the map.
    fn marks(&self, time: f64, rect: Rect, shown: &BTreeSet<&Name>) -> Value {
        let (mut speech, mut sounds, mut queries) = (BTreeMap::new(), Vec::new(), BTreeMap::new());
        self.archive.search(time, |record| {
            let age = time - record.time;
            match &record.detail {
                Detail::Bark { npc, text, .. }
                | Detail::Reply { npc, text, .. }
                | Detail::Line { speaker: npc, text, .. }
                    if shown.contains(npc) && speech.len() < MOST_MARKS =>
                {
                    speech.entry(npc.clone()).or_insert_with(|| json!({ "name": npc, "text": printable(text) }));
                }
                Detail::Emission { kind, position, radius, .. }
                    if age < SOUND_TIME && rect.meets([*position], *radius) && sounds.len() < MOST_MARKS =>
                {
                    sounds.push(
                        json!({ "kind": kind, "at": place(*position), "radius": radius, "age": age / SOUND_TIME }),
                    );
                }
                Detail::Query { npc, points, .. } if shown.contains(npc) && queries.len() < MOST_MARKS / 4 => {
                    let points = points.iter().map(|(at, score)| (place(*at), score.map(round)));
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

/// X and Z of one NPC for each small square of the view.
fn dots(figures: &[&Figure], rect: Rect) -> Vec<f64> {
    let (size, mut taken) = (rect.width() / DOTS_ACROSS, BTreeSet::new());
    let npcs = figures.iter().filter(|it| it.1 == BodyKind::Npc);
    let apart = npcs.filter(|it| taken.insert((it.2.with_y(0.0) / size).floor().as_ivec3().to_array()));
    apart.flat_map(|it| [it.2.x, it.2.z].map(|it| (f64::from(it) * 10.0).round() / 10.0)).collect()
}

/// As much of a mind as the map draws.
fn glance(mind: &Portrait, figure: &Figure, players: &[&Name], terrain: Option<&Terrain>) -> Value {
    let telling = mind
        .suspicions
        .iter()
        .filter(|(of, _, awareness)| players.contains(&of) || *awareness == Awareness::Threatened);
    let [range, core, periphery] = mind.sight;
    json!({
        "control": mind.control,
        "actions": mind.actions,
        "reflex": mind.reflex,
        "alarmed": mind.alarmed,
        "suspicion": round(telling.map(|(_, level, _)| *level).fold(0.0, f32::max)),
        "path": ahead(&mind.path, figure.2).iter().copied().map(place).collect::<Vec<_>>(),
        "cones": terrain.map(|terrain| [periphery, core].map(|width| cone(figure, range, width, terrain))),
    })
}

/// The corners that are still to come.
fn ahead(path: &[Vec3], position: Vec3) -> &[Vec3] {
    let distance = |leg: &[Vec3]| {
        let along = leg[1] - leg[0];
        position.distance(
            leg[0] + along * ((position - leg[0]).dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0),
        )
    };
    let nearest = path.windows(2).map(distance).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
    &path[nearest.map_or(0, |(leg, _)| leg + 1)..]
}

/// The far edge of a cone of sight, which walls cut short.
fn cone(&Figure(_, _, feet, heading, _): &Figure, range: f32, width: f32, terrain: &Terrain) -> Vec<[f64; 3]> {
    let (eye, rays) = (feet + Vec3::Y * Size::STANDING.eye_height, (width / 1.5).clamp(1.0, 240.0) as u16);
    let edge = (0..=rays).map(|ray| {
        let (x, z) = (f32::from(heading) + width * (f32::from(ray) / f32::from(rays) - 0.5)).to_radians().sin_cos();
        let direction = Vec3::new(x, 0.0, z);
        place(feet + direction * terrain.cast(Ray::new(eye, direction), range).unwrap_or(range))
    });
    edge.collect()
}
