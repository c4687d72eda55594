//! What a gunshot costs in a dense crowd, against the same crowd left in peace.

use crate::{Target::AtMost, row, timed};
use greenroom::{Address, BakeSettings, Budget, Content, Geometry, Level, Npc, Registry, Stage, Stimulus};
use greenroom_scenarios::DT;

const SIDE: usize = 32;
const NPCS: usize = 1000;
const WARM_UP: usize = 120;
/// By then everyone has reacted, and has warned the others.
const FRAMES: usize = 90;
/// Each frame counts with its least time in this many runs of the same game.
const RUNS: usize = 7;

fn crowd(level: &Level, content: &Content) -> Stage {
    let mut stage = Stage::builder(level.clone(), content.clone()).budget(Budget::off()).threads(1).build().unwrap();
    for number in 0..NPCS {
        let [x, z] = [number % SIDE, number / SIDE].map(|cell| cell as f32 - SIDE as f32 / 2.0);
        stage.spawn(Npc::new("civilian").at([x, 0.0, z])).unwrap();
    }
    (0..WARM_UP).for_each(|_| drop(stage.step(DT).unwrap()));
    stage
}

pub fn gunshot() {
    let ground = Geometry::new("square").floor([-60.0, 0.0, -60.0], 120.0, 120.0);
    let level = Level::bake(ground, &BakeSettings::default()).unwrap();
    let content = Content::standard(&Registry::standard()).unwrap();
    let mut times = [[f64::MAX; FRAMES]; 2];
    let mut messages = 0;
    for _ in 0..RUNS {
        let mut stages = [(); 2].map(|()| crowd(&level, &content));
        stages[1].stimulate(Address::within([0.5, 1.5, 0.5], 60.0), Stimulus::new("gunshot")).unwrap();
        for frame in 0..FRAMES {
            for (stage, times) in stages.iter_mut().zip(&mut times) {
                times[frame] = times[frame].min(timed(|| drop(stage.step(DT).unwrap())).1);
            }
        }
        messages = stages[1].summary().messages - stages[0].summary().messages;
    }
    let [calm, alarmed] = times.map(|times| times.iter().sum::<f64>() / FRAMES as f64);
    let (frame, worst) = times[1].into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    let shot = times[1][0];
    let from = format!("{shot:.2} against {calm:.2} ms; {messages} messages in 1.5 s");
    row("The frame of a gunshot among 1,000 NPCs 1 m apart, against a calm one", shot / calm, AtMost(3.0), &from);
    let from = format!("{worst:.2} ms, {frame} frames on; the mean is {alarmed:.2} ms");
    row("The worst frame of the panic that follows, against a calm one", worst / calm, AtMost(3.0), &from);
}
