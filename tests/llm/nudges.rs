//! The one way in which a model may change how an NPC acts by itself.

use crate::game::*;
use crate::puppet::{Puppet, prompt};
use greenroom::*;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A model whose first pick is `choice`. Later picks aren't, because one fright can ask twice: on being spared, and on
/// calming down.
fn picking(choice: &'static str) -> Puppet {
    let has_picked = AtomicBool::new(false);
    Puppet::new(move |request, before| match request.choices.is_empty() {
        true => format!("Line {before}!"),
        false => if has_picked.swap(true, Relaxed) { "none" } else { choice }.to_owned(),
    })
}

fn flee_weight(game: &mut Game) -> f32 {
    game.frighten();
    game.stage.view(game.npc).unwrap().weights.get(Tactic::Flee)
}

#[test]
fn a_nudge_is_a_fixed_step_that_is_clamped_and_fades() {
    let mut game = Game::new(None);
    let mut after = |nudges, seconds| {
        (0..nudges).for_each(|_| game.stage.nudge(game.npc, Tactic::Flee).unwrap());
        game.run(seconds);
        flee_weight(&mut game)
    };
    // The limit of 0.3 fades in 600 s, and each fright here takes 3.
    for (nudges, seconds, expected) in
        [(0, 0.0, 0.4), (1, 0.0, 0.4985), (9, 0.0, 0.6985), (0, 294.0, 0.55), (0, 300.0, 0.4)]
    {
        let weight = after(nudges, seconds);
        assert!((weight - expected).abs() < 5e-4, "{weight} for {expected}");
    }
    game.stage.nudge(game.npc, Tactic::SeekCover).unwrap();
    game.frighten();
    assert_eq!(game.stage.view(game.npc).unwrap().weights.get(Tactic::SeekCover), 0.0);
}

#[test]
fn pools_that_are_never_full_do_not_starve_a_nudge() {
    let puppet = Puppet::new(
        |request, before| if request.choices.is_empty() { format!("~Line {before}!") } else { "flee".to_owned() },
    );
    let tags: String = (0..30).map(|tag| format!("barks.tag{tag} = [\"Hey!\"]\n")).collect();
    let barks = CONTENT.lines().find(|line| line.contains("barks =")).unwrap();
    let content = CONTENT.replace(barks, &format!("{tags}barks.startled = [\"Whoa, easy!\"]"));
    let mut game = Game::with(LlmWorker::new(puppet.clone()).nudges(), &content);
    game.frighten();
    game.until("the nudge to be queued", |game| game.status().queue > 30);
    (0..5).for_each(|_| puppet.go_on());
    game.until("a nudge", |game| !game.sent("nudge").is_empty());
    assert!(game.status().queue > 20);
}

#[test]
fn the_model_reads_what_happened_and_its_pick_changes_the_next_fright_and_replays_without_it() {
    let puppet = picking("{\"choice\": \"flee\", \"flee\": 3594687038}");
    let mut game = Game::new(LlmWorker::new(puppet.clone()).nudges());
    game.frighten();
    game.until("a nudge", |game| !game.sent("nudge").is_empty());
    let request = puppet.asked().into_iter().find(|it| !it.choices.is_empty()).unwrap();
    assert_eq!(request.choices, ["none", "comply", "flee"]);
    assert!(!request.avoids_repeats, "a penalty would fall on the choices that the prompt lists");
    assert!(
        prompt(&request).contains("You were threatened by a stranger.")
            && prompt(&request).contains("let you go unharmed")
    );
    assert!((0.49..0.5).contains(&flee_weight(&mut game)));
    assert_ne!(game.stage.state_hash().unwrap(), game.hash_with_no_model());
    game.assert_replays_with_no_model();
}

#[test]
fn nothing_is_nudged_unless_the_game_opts_in_and_the_pick_is_on_the_list() {
    let puppet = picking("flee");
    let mut game = Game::new(LlmWorker::new(puppet.clone()));
    game.frighten();
    game.run(8.0);
    game.until("a full pool", |game| game.lines().len() >= 3);
    assert!(puppet.asked().iter().all(|it| it.choices.is_empty()));

    for choice in ["none", "seek_cover", "I would flee", "{\"choice\": 3}"] {
        let mut game = Game::new(LlmWorker::new(picking(choice)).nudges());
        game.frighten();
        game.until("an answer", |game| game.requests().iter().any(|it| it.purpose == "nudge"));
        game.run(1.0);
        game.assert_same_as_with_no_model();
    }
}
