//! More threads, and more NPCs.

use crate::Target::{AtLeast, AtMost};
use crate::{plot, row, town::Game};
use greenroom::Budget;

const COUNTS: [usize; 5] = [1_000, 3_000, 10_000, 30_000, 100_000];

pub fn threads() {
    let mut games = [1, 2].map(|threads| Game::full(10_000, threads));
    (0..600).for_each(|_| games.iter_mut().for_each(Game::step));
    let [one, two] = &games;
    assert_eq!(one.stage.state_hash().unwrap(), two.stage.state_hash().unwrap());
    row(
        "Speed on two threads against one, 10,000 NPCs",
        one.mean() / two.mean(),
        AtLeast(1.8),
        &format!("{one} against {two}"),
    );
    let serial = one.serial_time / one.times.len() as f64;
    row("The serial part of that frame on one thread", serial / one.mean(), AtMost(0.05), &format!("{serial:.2} ms"));
    row(
        "Frames a second, 10,000 NPCs on two threads",
        1e3 / two.mean(),
        AtLeast(60.0),
        &format!("p99 {:.2} ms", two.at(0.99)),
    );
}

/// With units for all, the budget only switches the detail levels on.
fn with_levels(npcs: usize) -> Game {
    Game::new(npcs, 1, Budget::units(u32::MAX))
}

/// Ten frames at a time, or the largest would drive the smallest out of the cache in every frame.
fn take_turns(games: &mut [Game], turns: usize) {
    (0..turns).for_each(|_| games.iter_mut().for_each(|game| (0..10).for_each(|_| game.step())));
}

pub fn levels() {
    let mut games = [Game::full(10_000, 1), with_levels(100_000)];
    take_turns(&mut games, 60);
    let [small, large] = &games;
    let from = format!("{large} against {small}");
    row("100,000 with detail levels against 10,000 without", large.mean() / small.mean(), AtMost(1.0), &from);
}

pub fn counts() {
    let mut games = [COUNTS.map(|npcs| Game::full(npcs, 1)), COUNTS.map(with_levels)];
    take_turns(games.as_flattened_mut(), 12);
    let [[_, _, small, _, large], _] = &games;
    let from = format!("{large} against {small}");
    row("CPU for each NPC at 100,000 against 10,000", large.mean() / small.mean() / 10.0, AtMost(1.3), &from);

    let lines = games.each_ref().map(|games| games.each_ref().map(|game| (game.npcs as f64, game.mean())));
    let svg = plot::frame_times([("full detail", &lines[0]), ("detail levels", &lines[1])]);
    std::fs::write(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("frame-times.svg"), svg).unwrap();
}
