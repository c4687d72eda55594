//! The whole system at scale, against its targets. `cargo bench --bench scale [-- SUITE ...]` runs some or all of the suites.
//!
//! The two sides of each ratio take turns frame by frame, so that noise falls on both alike.

mod calls;
mod debugging;
mod dormant;
mod footprint;
mod growth;
mod latency;
mod plain;
mod planning;
mod plot;
mod saves;
mod senses;
mod steadiness;
mod streaming;
mod town;

use std::time::Instant;

const SUITES: [(&str, fn()); 21] = [
    ("plain", plain::compare),
    ("threads", growth::threads),
    ("tail", steadiness::tail),
    ("gunshot", senses::gunshot),
    ("search", planning::search),
    ("planners", planning::all_at_once),
    ("ring", steadiness::ring),
    ("latency", latency::in_flight),
    ("budgets", latency::budgets),
    ("footprint", footprint::measure),
    ("checkpoints", saves::checkpoints),
    ("debugging", debugging::overheads),
    ("saves", saves::growth),
    ("trips", saves::trips),
    ("calls", calls::growth),
    ("levels", growth::levels),
    ("streaming", streaming::cross),
    ("growth", growth::counts),
    ("million", dormant::million),
    ("spawns", dormant::spawns),
    ("skip", dormant::skip),
];

fn main() {
    let (flags, wanted): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    if flags.iter().any(|flag| flag == "--bench") {
        println!("\n## Scale\n\n| Measure | Result | Target | | From |\n|---|---|---|---|---|");
        SUITES
            .iter()
            .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
            .for_each(|(_, suite)| suite());
    }
}

enum Target {
    AtMost(f64),
    AtLeast(f64),
}

fn row(measure: &str, result: f64, target: Target, from: &str) {
    let (words, limit, is_met) = match target {
        Target::AtMost(limit) => ("at most", limit, result <= limit),
        Target::AtLeast(limit) => ("at least", limit, result >= limit),
    };
    println!("| {measure} | {result:.4} | {words} {limit} | {} | {from} |", if is_met { "met" } else { "MISSED" });
}

/// What `work` gives, and the milliseconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64() * 1e3)
}
