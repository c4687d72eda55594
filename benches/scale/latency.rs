//! How long the game's own thread waits.

use crate::Target::{AtLeast, AtMost};
use crate::{row, timed, town::Game};
use greenroom::glam::Vec3;
use greenroom::trace::percentile;
use greenroom::{BodyKind, Content, Ray, Rng, Snapshot, Threat};
use greenroom_mind::internal::{Mind, Outbox};
use greenroom_scenarios::{DT, Town, registry};
use std::time::{Duration, Instant};

/// One core runs the frame. The other is the game's, which aims at someone at a random moment of it.
pub fn in_flight() {
    let (mut game, mut rng) = (Game::full(10_000, 1), Rng::new(0, "bench", "aims"));
    let (player, reactions) = (game.stage.find("player").unwrap(), game.stage.reactions());
    let (mut begins, mut waits, mut last) = (Vec::new(), Vec::new(), 1.0);
    for _ in 0..900 {
        let world = game.stage.snapshot();
        let target = world.bodies().skip(rng.index(10_000)).find(|body| body.kind == BodyKind::Npc).unwrap().eye();
        drop(world);
        let started = Instant::now();
        begins.push(timed(|| game.stage.begin(DT).unwrap()).1);
        let moment = Duration::from_secs_f64(f64::from(rng.unit()) * 0.9 * last / 1e3);
        while started.elapsed() < moment {}
        reactions.try_iter().for_each(drop);
        let (has_reacted, wait) = timed(|| {
            let Some(npc) = game.stage.aim(player, Ray::new(target + Vec3::Y, Vec3::NEG_Y)).unwrap() else {
                return false;
            };
            // A guard has no reflex, and nor has someone who has only just had one.
            std::iter::repeat_with(|| reactions.try_iter().any(|it| it.npc == npc))
                .take_while(|_| started.elapsed() < 3 * moment + Duration::from_millis(20))
                .any(|it| it)
        });
        waits.extend(has_reacted.then_some(wait));
        let frame = game.stage.finish().unwrap();
        last = frame.stats().millis.into();
        game.tally(&frame, last);
    }
    let [wait, begin] = [&mut waits, &mut begins].map(|times| percentile(times, 0.99));
    let from = format!("{:.0} µs over {} threats; {game}", wait * 1e3, waits.len());
    row("Threat to reaction in mid-frame at p99, against the frame", wait / game.mean(), AtMost(0.02), &from);
    row("`begin` at p99, against the frame", begin / game.mean(), AtMost(0.05), &format!("{:.0} µs", begin * 1e3));
}

/// One look and one reflex, of minds that do nothing else, among the town's people.
pub fn budgets() {
    let game = Game::full(10_000, 1);
    let content =
        Content::new(&Town::sources().text("bench.toml", "archetypes.onlooker.persona = \"civilian\""), &registry())
            .unwrap();
    let (mut world, out) = (Snapshot::clone(&game.stage.snapshot()), &mut Outbox::default());
    let npcs = world.bodies().filter(|body| body.kind == BodyKind::Npc);
    let mind =
        |body| Mind::new(content.behaviour(), "onlooker", body, world.name_or_id(body.id), 0, world.time()).unwrap();
    let mut minds: Vec<Mind> = npcs.map(mind).collect();
    let mut looks: Vec<f64> = (0..48)
        .map(|_| {
            world.advance(1.0 / 12.0);
            out.events.clear();
            out.motions.clear();
            timed(|| minds.iter_mut().for_each(|mind| mind.tick(&world, out))).1
        })
        .collect();
    let threat = Threat::new(game.stage.find("player").unwrap(), Town::ENTRANCE);
    let ((), reflexes) = timed(|| minds.iter_mut().for_each(|mind| mind.threaten(threat, &world, out)));
    assert_eq!(out.reactions.len(), minds.len());
    for (what, budget, total) in [("A perception tick", 0.2, percentile(&mut looks, 0.5)), ("A reflex", 1.0, reflexes)]
    {
        let each = total / minds.len() as f64;
        row(
            &format!("{what}: times as fast as {budget} ms"),
            budget / each,
            AtLeast(100.0),
            &format!("{:.2} µs", each * 1e3),
        );
    }
}
