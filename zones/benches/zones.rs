//! What being a zone costs: a zone's frame against a lone stage's, and the time that a hand-over takes.
//!
//! It needs `nats-server` on the `PATH`. A number after `--` is how many NPCs each stage has.

#[path = "../tests/zones/server.rs"]
mod server;

use futures_util::StreamExt;
use greenroom::glam::vec3;
use greenroom::trace::percentile;
use greenroom::{BakeSettings, Content, Geometry, Level, Name, Npc, Registry, Rng, Stage, Value};
use greenroom_zones::{Zone, ZoneEvent, ZoneMap};
use server::Server;
use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

const DT: f32 = 1.0 / 60.0;
const WARM_UP: u32 = 600;
const FRAMES: u32 = 3600;
/// How far a zone reaches from the border. Metres.
const DEPTH: f32 = 400.0;
/// How far a commuter walks beyond the border on each side. Metres.
const COMMUTE: f32 = 10.0;
/// The share of commuters with which 1% of a zone's NPCs leave it in each second, and as many arrive.
const COMMUTERS: f32 = 0.16;

const CONTENT: &str = "
    facts.route = []
    archetypes.commuter = { extends = 'civilian', brain = { action = 'patrol', route = 'route' } }
";

struct Side {
    zone: Zone,
    stage: Stage,
    step_ms: Vec<f64>,
    sync_ms: Vec<f64>,
}

/// Fills the ground on one `side` of the border, which is -1 or 1. Most NPCs wander, and the commuters walk to and fro across it.
fn populate(stage: &Stage, npcs: usize, side: f32, length: f32) -> greenroom::Result<()> {
    let mut rng = Rng::new(1, "bench", if side < 0.0 { "west" } else { "east" });
    for number in 0..npcs {
        let z = rng.between(2.0, length - 2.0);
        if (number as f32) < COMMUTERS * npcs as f32 {
            let way = if number % 2 == 0 { COMMUTE } else { -COMMUTE };
            let route: Vec<Value> = vec![vec3(way, 0.0, z).into(), vec3(-way, 0.0, z).into()];
            stage.spawn(Npc::new("commuter").at([side * rng.between(0.0, COMMUTE), 0.0, z]).fact("route", route))?;
        } else {
            stage.spawn(Npc::new("civilian").at([side * rng.between(COMMUTE, DEPTH - 2.0), 0.0, z]))?;
        }
    }
    Ok(())
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn millis(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e3
}

/// Counts the bytes that zone 1 sends in ten seconds, by their kind.
fn count_traffic(url: &str) -> Result<BTreeMap<String, usize>, async_nats::Error> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut messages = async_nats::connect(url).await?.subscribe("greenroom.>").await?;
        let mut bytes = BTreeMap::new();
        let count = async {
            while let Some(message) = messages.next().await {
                if ["log.1.save", "log.1.to.2", "update.2.1"].iter().any(|end| message.subject.ends_with(end)) {
                    *bytes.entry(message.subject.to_string()).or_default() += message.length;
                }
            }
        };
        let _ = tokio::time::timeout(Duration::from_secs(10), count).await;
        Ok(bytes)
    })
}

fn main() -> Result<(), async_nats::Error> {
    let npcs: usize = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(10_000);
    let length = npcs as f32 / 10.0;
    let level =
        Level::bake(Geometry::new("plain").floor([-DEPTH, 0.0, 0.0], 2.0 * DEPTH, length), &BakeSettings::default())?;
    let content = Content::parse("bench.toml", CONTENT, &Registry::standard())?;
    let builder = || Stage::builder(level.clone(), content.clone()).threads(1);
    let map = ZoneMap::new().area(1, [-DEPTH, 0.0], [0.0, length]).area(2, [0.0, 0.0], [DEPTH, length]);

    let server = Server::new();
    let mut lone = builder().build()?;
    // It has both sides of half the border. So it has as many NPCs as a zone, and each has as many others to see and to avoid.
    for side in [-1.0, 1.0] {
        populate(&lone, npcs / 2, side, length / 2.0)?;
    }
    let mut sides = Vec::new();
    for (number, side) in [(1, -1.0), (2, 1.0)] {
        let (zone, stage) = Zone::builder(map.clone(), number).join(&server.url(), builder())?;
        populate(&stage, npcs, side, length)?;
        sides.push(Side { zone, stage, step_ms: Vec::new(), sync_ms: Vec::new() });
    }

    let mut lone_ms = Vec::new();
    let mut hand_over_ms = Vec::new();
    let mut hand_over_frames = Vec::new();
    let mut on_their_way = HashMap::<Name, (Instant, u32)>::new();
    let mut traffic = None;
    let started = Instant::now();
    let mut number = 0;
    while traffic.as_ref().is_none_or(|counting: &std::thread::JoinHandle<_>| !counting.is_finished()) {
        let is_measured = (WARM_UP..WARM_UP + FRAMES).contains(&number);
        std::thread::sleep(Duration::from_secs_f32(number as f32 * DT).saturating_sub(started.elapsed()));
        if number < WARM_UP + FRAMES {
            let before = Instant::now();
            lone.step(DT)?;
            lone_ms.extend(is_measured.then(|| millis(before)));
        } else {
            let url = server.url();
            traffic.get_or_insert_with(|| std::thread::spawn(move || count_traffic(&url).map(|bytes| (bytes, number))));
        }
        for side in &mut sides {
            let before = Instant::now();
            let frame = side.stage.step(DT)?;
            side.step_ms.extend(is_measured.then(|| millis(before)));
            let before = Instant::now();
            let events = side.zone.sync(&side.stage, &frame)?;
            side.sync_ms.extend(is_measured.then(|| millis(before)));
            for event in events {
                match event {
                    ZoneEvent::Left { name, .. } if is_measured => _ = on_their_way.insert(name, (before, number)),
                    ZoneEvent::Arrived { name, .. } => {
                        if let Some((left_at, left_in)) = on_their_way.remove(&name) {
                            hand_over_ms.push(millis(left_at));
                            hand_over_frames.push(f64::from(number - left_in));
                        }
                    }
                    ZoneEvent::Warning(_) | ZoneEvent::Refused { .. } | ZoneEvent::NeighbourAway(_) => {
                        println!("{event}")
                    }
                    _ => {}
                }
            }
        }
        number += 1;
    }

    let seconds = f64::from(FRAMES as f32 * DT);
    let mirrors = sides[0].stage.snapshot().bodies().filter(|body| body.is_mirror).count();
    let leaving = hand_over_ms.len() as f64 / seconds / 2.0;
    println!(
        "Each stage has {npcs} NPCs. In each second {leaving:.0} leave a zone, and as many arrive. Zone 1 has {mirrors} mirrors."
    );
    println!("lone stage  mean {:.2} ms, p99 {:.2} ms", mean(&lone_ms), percentile(&mut lone_ms, 0.99));
    for side in &sides {
        let mut frame_ms: Vec<f64> = side.step_ms.iter().zip(&side.sync_ms).map(|(step, sync)| step + sync).collect();
        println!(
            "zone {}      mean {:.2} ms, of which sync {:.2}, p99 {:.2} ms, max {:.2} ms: {:.3} times the lone stage",
            side.zone.number(),
            mean(&frame_ms),
            mean(&side.sync_ms),
            percentile(&mut frame_ms, 0.99),
            percentile(&mut frame_ms, 1.0),
            mean(&frame_ms) / mean(&lone_ms),
        );
    }
    let [p50, p99] =
        [0.5, 0.99].map(|share| (percentile(&mut hand_over_ms, share), percentile(&mut hand_over_frames, share)));
    println!("hand-over   p50 {:.1} ms or {} frames, p99 {:.1} ms or {} frames", p50.0, p50.1, p99.0, p99.1);
    if let Some(Ok(counted)) = traffic.map(|counting| counting.join()) {
        let (bytes, from_frame) = counted?;
        for (subject, bytes) in bytes {
            println!(
                "{subject}: {:.0} KB in ten seconds, which were {} frames",
                bytes as f64 / 1e3,
                number - from_frame
            );
        }
    }
    Ok(())
}
