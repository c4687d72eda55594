//! What it costs to be able to ask why, and to go back.

use crate::town::Game;
use crate::{Target, row, timed};
use greenroom::Budget;
use greenroom::save::Rewinder;
use greenroom_scenarios::DT;

const NPCS: usize = 300;
/// Three minutes, in which the ring fills up and the rewinder begins to drop its oldest frames.
const FRAMES: usize = 10_800;

pub fn overheads() {
    for (budget, words) in [(Budget::off(), "at full detail"), (Budget::default(), "with detail levels")] {
        let [mut plain, mut traced, mut rewound] = [(); 3].map(|()| Game::new(NPCS, 1, budget).stage);
        traced.trace().keep(10_000);
        let mut rewinder = Rewinder::new();
        let mut totals = [0.0; 3];
        for frame in 0..FRAMES {
            // The stages play the same frame, so whichever goes first warms the caches for the others.
            for side in (0..3).map(|turn| (frame + turn) % 3) {
                let ((), time) = timed(|| match side {
                    0 => drop(plain.step(DT).unwrap()),
                    1 => drop(traced.step(DT).unwrap()),
                    _ => {
                        rewinder.update(&mut rewound, &mut ()).unwrap();
                        rewound.step(DT).unwrap();
                    }
                });
                totals[side] += time;
            }
        }
        assert!(
            traced.trace().recent().len() == 10_000 && rewinder.frames().is_some_and(|frames| *frames.start() > 1000)
        );
        let [usual, with_ring, with_rewinder] = totals.map(|total| total / FRAMES as f64);
        for (what, time, limit) in [("A ring of 10,000 records", with_ring, 1.1), ("A rewinder", with_rewinder, 1.15)] {
            let measure = format!("{what}, against none, with {NPCS} NPCs {words}");
            row(&measure, time / usual, Target::AtMost(limit), &format!("{time:.3} against {usual:.3} ms"));
        }
    }
}
