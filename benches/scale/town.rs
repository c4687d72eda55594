//! The town on a stage, with a tally of its time and of the work that it has done.

use greenroom::trace::percentile;
use greenroom::{Budget, Content, Entity, Event, Frame, Level, Outcome, Stage, glam::Vec3};
use greenroom_scenarios::{DT, Town, registry};
use std::{collections::BTreeMap, fmt, sync::Mutex, time::Instant};

/// By then everyone has a path. Frames, at 20 a second.
const WARM_UP: usize = 60;

pub struct Game {
    pub stage: Stage,
    pub town: Town,
    pub npcs: usize,
    /// Milliseconds.
    pub times: Vec<f64>,
    /// The part of all those times in which only one thread could work. Milliseconds.
    pub serial_time: f64,
    /// Arrivals, decisions, percepts and steps taken.
    work: [usize; 4],
}

/// Each size is baked once.
pub fn level(npcs: usize) -> Level {
    static LEVELS: Mutex<BTreeMap<usize, Level>> = Mutex::new(BTreeMap::new());
    LEVELS.lock().unwrap().entry(npcs).or_insert_with(|| Town::new(npcs).level().unwrap()).clone()
}

impl Game {
    /// With one player at the first gate.
    pub fn new(npcs: usize, threads: usize, budget: Budget) -> Self {
        let town = if budget == Budget::off() { Town::new(npcs).all_loaded() } else { Town::new(npcs) };
        Self::of(town, npcs, threads, budget, 0)
    }

    pub fn of(town: Town, npcs: usize, threads: usize, budget: Budget, seed: u64) -> Self {
        let content = Content::new(&Town::sources(), &registry()).unwrap();
        let mut stage =
            Stage::builder(level(npcs), content).threads(threads).budget(budget).seed(seed).build().unwrap();
        town.cast_in_parts(&mut stage, seed).unwrap();
        stage.add(Entity::player().named("player").at(Town::ENTRANCE)).unwrap();
        (0..WARM_UP).for_each(|_| drop(stage.step(0.05).unwrap()));
        Self { stage, town, npcs, times: Vec::new(), serial_time: 0.0, work: [0; 4] }
    }

    pub fn full(npcs: usize, threads: usize) -> Self {
        Self::new(npcs, threads, Budget::off())
    }

    pub fn step(&mut self) {
        let started = Instant::now();
        let frame = self.stage.step(DT).unwrap();
        self.tally(&frame, started.elapsed().as_secs_f64() * 1e3);
    }

    pub fn tally(&mut self, frame: &Frame, millis: f64) {
        let count = |fits: fn(&Event) -> bool| frame.events().iter().filter(|event| fits(event)).count();
        let work = [
            count(
                |it| matches!(it, Event::ActionEnded { action, outcome: Outcome::Succeeded, .. } if *action == "move_to"),
            ),
            frame.stats().thought as usize,
            count(|it| matches!(it, Event::Noticed { .. } | Event::Sensed { .. })),
            frame.motions().iter().filter(|motion| motion.velocity != Vec3::ZERO).count(),
        ];
        self.work.iter_mut().zip(work).for_each(|(total, more)| *total += more);
        self.times.push(millis);
        self.serial_time += f64::from(frame.stats().serial_millis);
    }

    pub fn at(&self, share: f64) -> f64 {
        percentile(&mut self.times.clone(), share)
    }

    pub fn mean(&self) -> f64 {
        self.times.iter().sum::<f64>() / self.times.len() as f64
    }
}

/// Its mean frame, and its work for each simulated second.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [arrivals, decisions, percepts, _] = self.work.map(|count| count as f32 / (self.times.len() as f32 * DT));
        let moved = 100 * self.work[3] / (self.times.len() * self.npcs);
        let work = format!("{arrivals:.0} arrivals, {decisions:.0} decisions and {percepts:.0} percepts a second");
        write!(f, "{:.2} ms ({moved}% move in a frame; {work})", self.mean())
    }
}
