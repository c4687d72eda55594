//! The built-in `guard` scenario.

use crate::run::Run;
use greenroom_agents::Event;
use greenroom_mind::AgentState;

#[test]
fn the_guard_patrols_investigates_chases_loses_the_thief_searches_and_returns() {
    for seed in 0..6 {
        let mut run = Run::built_in("guard", seed);
        let (guard, thief) = (run.id("guard"), run.id("thief"));
        let (mut story, mut last_seen) = (Vec::new(), None);
        for _ in 0..run.scenario.frames().unwrap() {
            let (frame, view) = (run.step(), run.stage.view(guard).unwrap());
            let (here, is_doing) = (run.position(guard), |name| view.actions.iter().any(|it| it.action == name));
            let speed = frame.motions().first().map_or(0.0, |motion| motion.velocity.length());
            let is_on_route = here.x < -3.5 && ((here.z.abs() - 7.0).abs() < 0.5 || (here.x + 4.0).abs() < 0.5);
            if view.state == AgentState::Combat {
                last_seen = Some(run.position(thief));
            }
            let chapter = match (view.state, view.enemy) {
                _ if frame.events().iter().any(|event| matches!(event, Event::Sensed { .. })) => "hears",
                (AgentState::Patrolling, None) if is_on_route && speed > 1.0 => "patrols",
                // The noise is made at x = 5, east of the route.
                (AgentState::Alert, None) if is_doing("investigate") && here.x > -3.0 => "investigates",
                (AgentState::Combat, Some(enemy)) if enemy == thief && speed > 3.0 => "chases",
                (AgentState::Alert, Some(_)) if !is_doing("investigate") => continue,
                (AgentState::Alert, Some(_)) if speed > 3.0 => "loses",
                (AgentState::Alert, Some(_)) if speed == 0.0 && last_seen.unwrap().distance(here) < 3.5 => "searches",
                _ => continue,
            };
            if story.last() != Some(&chapter) {
                story.push(chapter);
            }
        }
        // The guard walks on for the frame or two that it takes to decide.
        let heard = story.iter().position(|&chapter| chapter == "hears").unwrap();
        if story[heard + 1] == "patrols" {
            story.remove(heard + 1);
        }
        assert_eq!(
            story,
            ["patrols", "hears", "investigates", "chases", "loses", "searches", "patrols"],
            "seed {seed}"
        );
    }
}
