//! Agents crossing Iron Harvest between random places, with their path planning.

use crate::peer::Program;
use crate::{Result, median, scene, timed};
use greenroom_world::glam::Vec3;
use greenroom_world::{Agility, Crowd};

const AGENTS: usize = 5000;
const RADIUS: f32 = 0.3;
const SPEED: f32 = 3.5;
/// DetourCrowd's agents have the same limit on any change of velocity, and no turning radius. Metres a second squared.
const ACCELERATION: f32 = 8.0;
const SECONDS: usize = 20;
const FRAME_RATE: usize = 30;
/// Whoever has been seen this near to their goal has arrived. Metres.
const ARRIVAL: f32 = 1.0;

/// One side's results, gathered after each second of play.
struct Tally {
    name: &'static str,
    setup: f32,
    times: Vec<f32>,
    arrived: Vec<bool>,
    /// Pairs nearer than 99%, 90% and 70% of the distance at which they touch.
    overlaps: [usize; 3],
}

impl Tally {
    fn new(name: &'static str, setup: f32) -> Self {
        Self { name, setup, times: Vec::new(), arrived: vec![false; AGENTS], overlaps: [0; 3] }
    }

    fn record(&mut self, time: f32, mut places: Vec<Vec3>, pairs: &[[Vec3; 2]]) {
        self.times.push(time);
        for ((arrived, place), [_, goal]) in self.arrived.iter_mut().zip(&places).zip(pairs) {
            *arrived |= place.distance(*goal) < ARRIVAL;
        }
        places.sort_by(|a, b| a.x.total_cmp(&b.x));
        for (i, a) in places.iter().enumerate() {
            for b in places[i + 1..].iter().take_while(|b| b.x - a.x < 2.0 * RADIUS) {
                for (count, share) in self.overlaps.iter_mut().zip([0.99, 0.9, 0.7]) {
                    *count += usize::from(a.distance(*b) < share * 2.0 * RADIUS);
                }
            }
        }
    }

    fn total(&self) -> f32 {
        self.setup + self.times.iter().sum::<f32>()
    }
}

pub fn compare(program: &Program) -> Result<()> {
    let mesh = scene::load("meshes/iron-harvest.mesh")?;
    let (pairs, dt) = (scene::random_pairs(&mesh, AGENTS, 2.5 * RADIUS), 1.0 / FRAME_RATE as f32);

    // DetourCrowd's own queue leaves most of so many waiting, so it also runs with every path found up front.
    let mut peers = Vec::new();
    for (name, planned) in [("DetourCrowd", 0.0), ("DetourCrowd, paths found first", 1.0)] {
        let mut peer = scene::peer_with(program, &mesh, &pairs)?;
        let setup = peer.ask("gather", [RADIUS, SPEED, planned])?[0];
        peers.push((peer, Tally::new(name, setup)));
    }
    let mut crowd = Crowd::default();
    let (placed, setup) = timed(|| {
        pairs.iter().try_for_each(|[from, to]| {
            let id = crowd.add(mesh.nearest(*from, 0.1)?, RADIUS, SPEED);
            crowd.set_agility(id, Agility::new(ACCELERATION, ACCELERATION, 0.0));
            crowd.send(id, mesh.nearest(*to, 0.1)?).then_some(())
        })
    });
    placed.ok_or("an agent is off the mesh")?;
    let mut ours = Tally::new("Greenroom", setup);

    for _ in 0..SECONDS {
        for (peer, tally) in &mut peers {
            let reply = peer.ask("step", [FRAME_RATE as f32, dt])?;
            tally.record(reply[0], reply[1..].chunks(3).map(Vec3::from_slice).collect(), &pairs);
        }
        let ((), time) = timed(|| (0..FRAME_RATE).for_each(|_| crowd.step(&mesh, dt)));
        ours.record(time, crowd.members().map(|(_, walker, _)| walker.at().position()).collect(), &pairs);
    }

    println!("\n## Crowds\n\n{AGENTS} agents for {SECONDS} s. Overlaps are pairs at a time, by depth.\n");
    println!(
        "| | Agent-frame | Time against ours | In the median second | Arrivals | Overlaps over 1% | Over 10% | Over 30% |\n\
         |---|---|---|---|---|---|---|---|"
    );
    for tally in peers.iter().map(|(_, tally)| tally).chain([&ours]) {
        let [slight, clear, deep] = tally.overlaps.map(|count| count as f32 / SECONDS as f32);
        println!(
            "| {} | {:.2} µs | {:.2}× | {:.2}× | {} | {slight:.1} | {clear:.1} | {deep:.1} |",
            tally.name,
            tally.total() * 1e6 / (AGENTS * SECONDS * FRAME_RATE) as f32,
            tally.total() / ours.total(),
            median(tally.times.iter().zip(&ours.times).map(|(theirs, ours)| theirs / ours)),
            tally.arrived.iter().filter(|arrived| **arrived).count(),
        );
    }
    Ok(())
}
