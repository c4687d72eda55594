//! How loading grows with the dialogue, and what stepping costs. `cargo bench -p greenroom-dialogue`
//!
//! The baseline for each time is the same work at the smallest size, for each node.

use greenroom_dialogue::{Bindings, Manifest, Result, Wait};
use std::{fmt::Write, hint::black_box, time::Instant};

const SIZES: [usize; 4] = [1_000, 10_000, 30_000, 100_000];
/// In each round of the source below.
const NODES: usize = 10;

/// Conversations of 1,000 nodes, with lines, menus, conditions and actions.
fn source(nodes: usize) -> String {
    let mut text = "actor host\n".to_owned();
    for round in 0..nodes / NODES {
        if round % 100 == 0 {
            let _ = writeln!(text, "=== talk {round}");
        }
        let _ = writeln!(
            text,
            "host: This is line {round}, which is about as long as most.\nif is_rich\n  do pay\n  host: Thank you for {round}.\n\
             * Tell me of {round}.\n  host: There is little to tell of {round}.\n* [Skip {round}] Never mind.\n  host: As you like.\nhost: So much for {round}."
        );
    }
    text
}

/// The best of several runs, for each node. Nanoseconds.
fn time<T>(nodes: usize, mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    let mut best = f64::INFINITY;
    for _ in 0..(500_000 / nodes).min(50) {
        let started = Instant::now();
        let made = black_box(work()?);
        best = best.min(started.elapsed().as_secs_f64() * 1e9 / nodes as f64);
        drop(made);
    }
    Ok(best)
}

fn main() -> Result<()> {
    let mut bindings = Bindings::<()>::new();
    bindings.condition("is_rich", |_, _| true).action("pay", |_, _| {});
    let mut baseline = None;
    println!("nodes    export: ms  per node    source: ms  per node    stepping: ns a line or menu  allocations");
    for nodes in SIZES {
        let (text, folder) = (source(nodes), tempfile::tempdir().expect("a temporary folder"));
        let load = |manifest: Result<Manifest>| Ok(bindings.bind(&manifest?.database("en")?));
        let program = load(Manifest::from_files([("bench.talk", &text)]))?;
        program.database().manifest().export(folder.path(), "")?.write()?;
        let export = time(nodes, || load(Manifest::load(folder.path())))?;
        let compiled = time(nodes, || load(Manifest::from_files([("bench.talk", &text)])))?;

        let (mut beats, mut allocations, mut seconds) = (0, 0, 0.0);
        for conversation in program.database().conversations() {
            let mut talk = program.start(conversation.id(), 0)?;
            let mut beat = || match talk.poll(&program, &mut ()) {
                Ok(Wait::Line(cue)) => talk.advance(black_box(cue)),
                Ok(Wait::Menu(cue)) => talk.choose(cue, 0).is_ok(),
                _ => false,
            };

            let started = Instant::now();
            allocations +=
                allocation_counter::measure(|| beats += std::iter::repeat_with(&mut beat).take_while(|&it| it).count())
                    .count_total;
            seconds += started.elapsed().as_secs_f64();
        }
        let (first_export, first_compiled) = *baseline.get_or_insert((export, compiled));
        println!(
            "{:6} {:13.2} {:8.2}x {:13.1} {:8.2}x {:30.0} {allocations:12}",
            program.database().nodes().len(),
            export * nodes as f64 / 1e6,
            export / first_export,
            compiled * nodes as f64 / 1e6,
            compiled / first_compiled,
            seconds * 1e9 / beats as f64,
        );
    }
    Ok(())
}
