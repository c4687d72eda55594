//! Small scenarios in which an NPC must know what it could know, and nothing else.

use crate::cases::{judge, play, play_text, text_of};
use greenroom_agents::Event;
use greenroom_world::glam::Vec3;

fn first_noticed(events: &[(f32, Event)]) -> Option<f32> {
    events.iter().find(|(_, event)| matches!(event, Event::Noticed { .. })).map(|(time, _)| *time)
}

fn barks(events: &[(f32, Event)]) -> Vec<&str> {
    events
        .iter()
        .filter_map(|(_, event)| if let Event::Bark(bark) = event { Some(&*bark.text) } else { None })
        .collect()
}

#[test]
fn one_behind_a_rail_is_seen_and_the_sooner_the_more_of_him_shows() {
    let noticed_behind = |bottom: &str| {
        first_noticed(&play_text(&text_of("knowing/behind-a-rail").replace("-5, 1.6,", &format!("-5, {bottom},")), 0).1)
    };
    let [rail, board, hoarding] = ["1.6", "1.38", "1.2"].map(|bottom| noticed_behind(bottom).unwrap());
    assert!(rail < 0.3 && rail < board && board < hoarding, "{rail} {board} {hoarding}");
    assert_eq!(noticed_behind("0"), None);
}

#[test]
fn a_footstep_upstairs_is_muffled_by_the_floor() {
    let strength = |text: &str| {
        let sensed = |(_, event)| if let Event::Sensed { strength, .. } = event { Some(strength) } else { None };
        play_text(text, 0).1.into_iter().find_map(sensed).unwrap()
    };
    let text = text_of("knowing/footstep-upstairs");
    let in_the_open = text.replace("at = [1, 3.3, 0]", "at = [4.3, 0, 0]");
    assert!(strength(&text) < 0.3 * strength(&in_the_open));
}

#[test]
fn nobody_knows_of_a_theft_behind_a_wall() {
    for seed in 0..4 {
        let (run, events) = play("knowing/theft-behind-a-wall", seed);
        assert!(first_noticed(&events).is_some() && barks(&events).is_empty());
        assert_eq!(run.position(run.id("witness")), Vec3::ZERO);
    }
}

#[test]
fn twelve_cups_make_nobody_forget_a_pickpocket() {
    for seed in 0..6 {
        assert_eq!(barks(&play("knowing/twelve-cups", seed).1), ["Thief!"], "seed {seed}");
    }
}

#[test]
fn each_case_that_states_its_expectations_meets_them() {
    for name in ["grenade-in-a-fight", "grenade-on-the-floor", "guard-called-to-a-body"] {
        (0..4).for_each(|seed| judge(&format!("knowing/{name}"), seed));
    }
    judge("knowing/bump-from-behind", 0);
    judge("knowing/impostor-attacks", 0);
}

#[test]
fn one_who_hides_is_kept_told_by_his_mate() {
    let (run, _) = play("knowing/hider-forgets", 0);
    let view = run.stage.view(run.id("hider")).unwrap();
    assert_eq!((view.enemy, view.action.as_deref()), (Some(run.id("player")), Some("take_cover")));
    assert!(view.memories.iter().any(|memory| memory.told_by == Some(run.id("shooter"))));
}

#[test]
fn a_body_that_two_reach_together_raises_the_alert_once() {
    let text = text_of("knowing/body-found-twice").replace("if = \"not target.reported\"", "first_only = true");
    // With no time to react, the two choose and arrive in the same frames.
    let in_step = text.replace("[archetypes.guard]\n", "[archetypes.guard]\nreaction_time = [0, 0]\nsight.rate = 60\n");
    for seed in 0..8 {
        for text in [&text, &in_step] {
            assert_eq!(barks(&play_text(text, seed).1), ["alert is 1"; 2], "seed {seed}");
        }
    }
}
