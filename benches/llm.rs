//! What a hung server costs a frame: the same game with no worker, with one whose server never answers, and with none again.
//!
//! They take turns frame by frame, in a rotating order, so that noise falls on all alike. The third shows how large that is.

use greenroom::llm::Ollama;
use greenroom::trace::percentile;
use greenroom::{Budget, Content, LlmWorker, Registry, Stage};
use greenroom_scenarios::{DT, Standoff, yard};
use std::{net::TcpListener, thread, time::Instant};

const WARM_UP: usize = 300;
const FRAMES: usize = 30_000;
const NPCS: usize = 500;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?.to_string();
    let (accepted, connections) = flume::unbounded();
    thread::spawn(move || listener.incoming().flatten().try_for_each(|connection| accepted.send(connection)));

    let (level, content, mut games) = (yard(NPCS)?, Content::standard(&Registry::standard())?, Vec::new());
    for label in ["no worker", "a hung server", "no worker again"] {
        let mut stage = Stage::builder(level.clone(), content.clone()).threads(1).budget(Budget::off()).build()?;
        if label == "a hung server" {
            stage.plug_in(LlmWorker::new(Ollama::new("any").at(&address)?).nudges())?;
        }
        games.push((label, Standoff::cast(&stage, NPCS, 0)?, stage, Vec::new()));
    }
    for frame in 0..WARM_UP + FRAMES {
        for turn in 0..games.len() {
            let (_, script, stage, times) = &mut games[(frame + turn) % 3];
            script.play(stage)?;
            let started = Instant::now();
            stage.step(DT)?;
            times.extend((frame >= WARM_UP).then(|| started.elapsed().as_secs_f64() * 1e3));
        }
    }
    assert!(!connections.is_empty(), "the server was never asked");
    assert_eq!(games[0].2.state_hash()?, games[1].2.state_hash()?);

    let mut baseline = None;
    println!("{NPCS} NPCs, {FRAMES} frames    p50: ms  ratio    p99: ms  ratio");
    for (label, .., times) in &mut games {
        times.sort_by(f64::total_cmp);
        let [median, tail] = [0.5, 0.99].map(|share| percentile(times, share));
        let [first_median, first_tail] = *baseline.get_or_insert([median, tail]);
        println!("{label:24} {median:9.3} {:6.3} {tail:10.3} {:6.3}", median / first_median, tail / first_tail);
    }
    Ok(())
}
