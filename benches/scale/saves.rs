//! Checkpoints, saves, and taking NPCs out.

use crate::town::{Game, level};
use crate::{Target, row, timed};
use greenroom::trace::percentile;
use greenroom::{BodyKind, Budget, EntityId, Save, Stage};
use greenroom_scenarios::DT;

fn median(mut times: Vec<f64>) -> f64 {
    percentile(&mut times, 0.5)
}

/// A game that goes back three frames after every three, beside one that plays the same frames with no checkpoint.
///
/// A mind is copied in its first turn after a checkpoint or a restore, so the time that those add to the frames counts too.
pub fn checkpoints() {
    for (budget, words) in [(Budget::off(), "at full detail"), (Budget::default(), "with detail levels")] {
        let [mut plain, mut rolling] = [(); 2].map(|()| Game::new(300, 1, budget).stage);
        let (mut frames, mut costs, mut calls) = (Vec::new(), Vec::new(), Vec::new());
        let step = |stage: &mut Stage| timed(|| drop(stage.step(DT).unwrap())).1;
        for _ in 0..500 {
            let usual: f64 = (0..3).map(|_| step(&mut plain)).sum();
            let (checkpoint, taking) = timed(|| rolling.checkpoint().unwrap());
            let first: f64 = (0..3).map(|_| step(&mut rolling)).sum();
            let restoring = timed(|| rolling.restore(&checkpoint).unwrap()).1;
            let again: f64 = (0..3).map(|_| step(&mut rolling)).sum();
            let restoring = restoring + timed(|| drop(checkpoint)).1;
            frames.push(usual / 3.0);
            calls.push(taking + restoring);
            costs.push(taking + restoring + first + again - 2.0 * usual);
        }
        assert!(budget != Budget::off() || plain.state_hash().unwrap() == rolling.state_hash().unwrap());
        let (frame, calls, cost) = (median(frames), median(calls), median(costs));
        for (what, time) in
            [("A checkpoint and a restore", calls), ("With the copying that they leave to later frames", cost)]
        {
            let measure = format!("{what}, against a frame of 300 NPCs {words}");
            row(&measure, time / frame, Target::AtMost(1.0), &format!("{time:.3} against {frame:.3} ms"));
        }
    }
}

pub fn growth() {
    let games = [1000, 10_000].map(|npcs| Game::full(npcs, 1));
    let (mut saving, mut loading, mut sizes) = ([vec![], vec![]], [vec![], vec![]], [0.0; 2]);
    for _ in 0..7 {
        for (at, Game { stage, npcs, .. }) in games.iter().enumerate() {
            let (bytes, took) = timed(|| stage.save().unwrap().to_bytes().unwrap());
            saving[at].push(took);
            sizes[at] = bytes.len() as f64 / 1e3 / *npcs as f64;
            let builder = Stage::builder(level(*npcs), stage.content()).threads(1);
            loading[at].push(timed(|| builder.load(&Save::from_bytes(&bytes).unwrap()).unwrap()).1);
        }
    }
    for (what, times) in [("Saving", saving), ("Loading", loading)] {
        compare(what, times);
    }
    let from = format!("{:.2} KB at 1,000 NPCs, and {:.2} at 10,000", sizes[0], sizes[1]);
    row("A save's size for each NPC, in KB", sizes[0].max(sizes[1]), Target::AtMost(2.6), &from);
}

/// Every NPC of a town leaves at once, each with a command waiting, and then all come back.
pub fn trips() {
    let mut games = [1000, 10_000].map(|npcs| Game::full(npcs, 1));
    let (mut leaving, mut returning) = ([vec![], vec![]], [vec![], vec![]]);
    for _ in 0..7 {
        for (at, Game { stage, .. }) in games.iter_mut().enumerate() {
            let npcs: Vec<EntityId> =
                stage.snapshot().bodies().filter(|it| it.kind == BodyKind::Npc).map(|it| it.id).collect();
            npcs.iter().for_each(|&npc| stage.cancel_order(npc).unwrap());
            let (saved, took) = timed(|| npcs.iter().map(|&npc| stage.take_out(npc).unwrap()).collect::<Vec<_>>());
            leaving[at].push(took + timed(|| stage.step(DT).unwrap()).1);
            let took = timed(|| saved.iter().for_each(|npc| _ = stage.bring_back(npc).unwrap())).1;
            returning[at].push(took + timed(|| stage.step(DT).unwrap()).1);
        }
    }
    for (what, times) in [("Taking out", leaving), ("Bringing back", returning)] {
        compare(what, times);
    }
}

fn compare(what: &str, times: [Vec<f64>; 2]) {
    let [few, many] = times.map(median);
    let measure = format!("{what}: time for each NPC, 10,000 against 1,000");
    row(&measure, many / few / 10.0, Target::AtMost(1.3), &format!("{many:.0} against {few:.1} ms"));
}
