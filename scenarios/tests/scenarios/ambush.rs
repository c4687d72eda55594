//! The built-in `ambush` scenario.

use crate::run::Run;
use greenroom_agents::Event;
use greenroom_mind::Control;
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use std::collections::BTreeMap;

#[test]
fn commanded_bandits_surround_the_moving_traveller_and_strike_in_turn() {
    for seed in 0..5 {
        let mut run = Run::built_in("ambush", seed);
        let (traveller, bandits) =
            (run.id("traveller"), [1, 2, 3, 4].map(|number| run.id(&format!("bandit-{number}"))));
        let (mut strikes, mut surrounded_on_the_move, mut before) = (BTreeMap::new(), 0, Vec3::ZERO);
        let mut last_striker = None;
        for _ in 0..run.scenario.frames().unwrap() {
            for event in run.step().events() {
                if let Event::Attack { npc, target, .. } = *event {
                    assert_eq!((target, run.stage.view(npc).unwrap().control), (traveller, Some(Control::Assignment)));
                    assert_ne!(last_striker.replace(npc), Some(npc), "seed {seed}: two blows in a row");
                    *strikes.entry(npc).or_insert(0) += 1;
                }
            }
            let is_striking = |&npc: &_| run.stage.view(npc).unwrap().actions.iter().any(|it| it.action == "attack");
            assert!(bandits.iter().filter(|npc| is_striking(npc)).count() <= 1, "seed {seed}");

            let centre = run.position(traveller);
            let offsets = bandits.map(|npc| (run.position(npc) - centre).xz());
            // With no gap of half a turn between neighbours, the traveller is inside the ring.
            let is_inside = offsets.iter().all(|a| a.length() < 4.0 && offsets.iter().any(|b| a.perp_dot(*b) > 0.0));
            surrounded_on_the_move += u32::from(is_inside && std::mem::replace(&mut before, centre) != centre);
        }
        assert!(surrounded_on_the_move > 600, "seed {seed}: {surrounded_on_the_move} frames");
        assert!(strikes.len() == 4 && strikes.values().all(|&count| count >= 2), "seed {seed}: {strikes:?}");
    }
}
