//! Plays the small scenarios in the folders beside this one.

use crate::run::{Run, sources};
use greenroom_agents::Event;
use greenroom_agents::trace::Filter;
use greenroom_scenarios::Overrides;
use std::path::Path;

pub fn text_of(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/{name}.toml"))).unwrap()
}

/// Plays a scenario to its end, and returns it with its events and their times.
pub fn play_text(text: &str, seed: u64) -> (Run, Vec<(f32, Event)>) {
    let mut run = Run::new(&sources(text), &Overrides::default(), seed, 1);
    let mut events = Vec::new();
    for frame in 0..run.scenario.frames().unwrap() {
        events.extend(run.step().events().iter().map(|event| (frame as f32 / 60.0, event.clone())));
    }
    (run, events)
}

pub fn play(name: &str, seed: u64) -> (Run, Vec<(f32, Event)>) {
    play_text(&text_of(name), seed)
}

/// Plays a scenario, and checks that it meets its own expectations.
pub fn judge(name: &str, seed: u64) {
    let mut run = Run::new(&sources(&text_of(name)), &Overrides::default(), seed, 1);
    let mut expectations = run.scenario.expectations();
    let records = run.stage.trace().subscribe(Filter::all());
    for _ in 0..run.scenario.frames().unwrap() {
        run.step();
        expectations.after_frame(&run.stage, &records.try_iter().collect::<Vec<_>>());
    }
    assert!(!expectations.is_empty() && expectations.broken() == 0, "{name}, seed {seed}:\n{expectations}");
}
