//! A million NPCs of whom most are dormant, and skipping time.

use crate::Target::{AtLeast, AtMost};
use crate::{row, timed, town::Game, town::level};
use greenroom::{BodyKind, Budget, Entity, FactKey, Stage, Value};
use greenroom_scenarios::{DT, Town};

const MILLION: usize = 1_000_000;
/// The NPCs of Kingdom Come: Deliverance II.
const SKIPPERS: usize = 2400;
const SKIPPED_HOURS: f64 = 8.0;
/// The hour at which each seed's skip begins. They end at work, in the evening, on the way to bed, at night and on rising.
const STARTS: [f64; 5] = [9.0, 12.0, 14.5, 20.0, 22.5];

pub fn million() {
    let mut large = None;
    let mut start_up = 0.0;
    let memory = allocation_counter::measure(|| {
        let game = timed(|| large.insert(Game::new(MILLION, 1, Budget::default())));
        start_up = game.1 / 1e3;
        // Everyone sets off at once, and it takes a while until their errands are out of step.
        (0..1200).for_each(|_| drop(game.0.stage.step(0.05)));
        game.0.stage.state_hash().unwrap();
    });
    row("Seconds to start a million NPCs", start_up, AtMost(60.0), "with 3 s of play");
    row(
        "GB for a million NPCs at the peak",
        memory.bytes_max as f64 / 1e9,
        AtMost(3.0),
        "with the level, as allocated",
    );

    let mut games = [Game::full(10_000, 1), large.unwrap()];
    (0..60).for_each(|_| games.iter_mut().for_each(|game| (0..10).for_each(|_| game.step())));
    let [small, large] = &games;
    let active = large.stage.snapshot().active_bodies().filter(|body| body.kind == BodyKind::Npc).count();
    let from = format!("{:.1} against {:.1} ms; {active} are active", large.at(0.5), small.at(0.5));
    row(
        "The median frame of a million, against 10,000 at full detail",
        large.at(0.5) / small.at(0.5),
        AtMost(1.0),
        &from,
    );
    row(
        "A million's p99 against its p50",
        large.at(0.99) / large.at(0.5),
        AtMost(2.0),
        &format!("{:.1} ms", large.at(0.99)),
    );
}

/// The first second of a town whose people are all spawned in one frame, beside a frame of it at full detail.
pub fn spawns() {
    const NPCS: usize = 10_000;
    let mut full = Game::full(NPCS, 1);
    (0..60).for_each(|_| full.step());
    let mut stage = Stage::builder(level(NPCS), full.stage.content()).threads(1).build().unwrap();
    Town::new(NPCS).cast(&stage, 0).and(stage.add(Entity::player().at(Town::ENTRANCE))).unwrap();
    let times: Vec<f64> = (0..60).map(|_| timed(|| stage.step(DT).unwrap()).1).collect();
    let worst = times.iter().copied().fold(0.0, f64::max);
    let from = format!("{worst:.0} against {:.0} ms; the first three take {:.0?}", full.at(0.5), &times[..3]);
    row(
        "The worst frame when 10,000 are spawned at once, against one at full detail",
        worst / full.at(0.5),
        AtMost(1.0),
        &from,
    );
}

/// The percentages of the NPCs who are in bed, at work and on the road.
fn shares(stage: &Stage) -> [f64; 3] {
    let world = stage.snapshot();
    let mut shares = [0.0; 3];
    for npc in world.bodies().filter(|body| body.kind == BodyKind::Npc) {
        let is_near = |fact: &str, range: f32| matches!(world.value(npc.id, FactKey::new(fact)), Some(Value::Position(place)) if place.distance(npc.position) < range);
        let is_on_the_road = stage.view(npc.id).unwrap().action.is_some_and(|it| it == "move_to" || it == "patrol");
        let kinds =
            [is_near("bed", 1.0) && !is_on_the_road, is_near("workplace", 6.0) && !is_on_the_road, is_on_the_road];
        if let Some(kind) = kinds.into_iter().position(|is_so| is_so) {
            shares[kind] += 100.0 / SKIPPERS as f64;
        }
    }
    shares
}

pub fn skip() {
    let mut times = [0.0; 2];
    let mut widest_gap = 0.0;
    let mut details = Vec::new();
    for (seed, start) in (0..).zip(STARTS) {
        let [mut played, mut skipped] =
            [(); 2].map(|()| Game::of(Town::new(SKIPPERS), SKIPPERS, 1, Budget::off(), seed).stage);
        played.set_clock(start).and(skipped.set_clock(start)).unwrap();
        let frames = (SKIPPED_HOURS / played.content().behaviour().hours_in(DT)).round() as u32;
        times[0] += timed(|| (0..frames).for_each(|_| drop(played.step(DT)))).1;
        times[1] += timed(|| skipped.skip_time(SKIPPED_HOURS, 1).and_then(|()| skipped.step(DT)).unwrap()).1;

        let [played, skipped] = [&played, &skipped].map(shares);
        widest_gap = played.iter().zip(skipped).map(|(a, b)| (a - b).abs()).fold(widest_gap, f64::max);
        details.push(format!("from {start} h {skipped:.0?} against {played:.0?}"));
    }
    let from = format!("{:.1} against {:.2} s", times[0] / 5e3, times[1] / 5e3);
    row("Playing 8 hours of 2,400 NPCs, against skipping them", times[0] / times[1], AtLeast(50.0), &from);
    row(
        "The widest gap in who is in bed, at work or on the road, in points",
        widest_gap,
        AtMost(5.0),
        &details.join("; "),
    );
}
