//! Paths, baking, obstacles and crowds beside Recast and Detour, on one thread and in one run.
//!
//! `cargo bench --bench detour [-- paths|groups|bake|carve|crowd|town]` needs a C++ compiler (`CXX`, or `c++`), Debian's
//! `librecast-dev`, and the test levels in `GREENROOM_DATA`. The two sides take turns, so that both meet the same noise.

mod bake;
mod carve;
mod crowd;
#[path = "../scale/town.rs"]
mod game;
mod groups;
mod paths;
mod peer;
mod scene;
mod town;

use peer::Program;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Suite = fn(&Program) -> Result<()>;

const SUITES: [(&str, Suite); 6] = [
    ("paths", paths::compare),
    ("groups", groups::compare),
    ("bake", bake::compare),
    ("carve", carve::compare),
    ("crowd", crowd::compare),
    ("town", town::compare),
];

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let (flags, wanted): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    // `cargo test --all-targets` runs this too, without the flag, and must not need the peer.
    if !flags.iter().any(|flag| flag == "--bench") {
        return Ok(());
    }
    let chosen = SUITES.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name));
    if chosen.clone().count() == 0 {
        eprintln!("nothing to run: the suites are paths, groups, bake, carve, crowd and town");
        return Ok(());
    }
    let program = Program::compile()?;
    chosen.into_iter().try_for_each(|(_, suite)| suite(&program))
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values[values.len() / 2]
}

/// What `work` gives, and the seconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f32) {
    let start = std::time::Instant::now();
    (std::hint::black_box(work()), start.elapsed().as_secs_f32())
}
