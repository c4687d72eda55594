//! Generated barks: their pools, prompts, filters and cache.

use crate::game::*;
use crate::puppet::{Puppet, prompt};
use greenroom::llm::{ChatMessage, Prompts};
use greenroom::trace::Detail;
use greenroom::*;
use std::fs;

fn counting() -> Puppet {
    Puppet::new(|request, before| {
        if prompt(request).contains("Russian") { format!("Стой, {before}!") } else { format!("Line {before}!") }
    })
}

#[test]
fn npcs_of_one_persona_share_a_pool_whose_lines_replace_canned_ones_and_change_no_hash() {
    let puppet = counting();
    let mut game = Game::new(LlmWorker::new(puppet.clone()));
    (0..20).for_each(|at| game.send(Command::Spawn(Npc::new("host").at([10.0 + at as f32, 0.0, 0.0]))));
    game.until("a full pool", |game| game.lines().len() == 3);
    game.run(1.0);
    assert_eq!(puppet.asked().len(), 3);
    let bark = game.frighten();
    assert_eq!((&*bark.text, bark.generated), ("Line 0!", true));
    assert!(puppet.asked()[0].seed != puppet.asked()[1].seed);
    game.assert_same_as_with_no_model();
}

#[test]
fn a_locale_has_its_own_pool_and_its_own_canned_lines() {
    let mut plain = Game::new(None);
    plain.send(Command::SetLocale("ru_RU".into()));
    assert_eq!(plain.frighten().text, "Эй!");

    let mut game = Game::new(LlmWorker::new(counting()));
    game.until("a full pool", |game| game.lines().len() == 3);
    game.send(Command::SetLocale("ru".into()));
    game.until("a Russian line", |game| game.lines().len() > 3);
    assert_eq!(game.frighten().text, "Стой, 3!");
}

#[test]
fn a_waiting_player_goes_first_and_then_the_pools_near_a_player() {
    let content = format!("{CONTENT}\n[personas.afar]\nbarks.x = ['Hey!']\n[archetypes.afar]\npersona = 'afar'")
        .replace("archetypes.host =", "[archetypes]\nhost =");
    let content = content.replace("lines.\"host/ru\".startled = [\"Эй!\"]", "");
    let puppet = Puppet::new(|_, before| format!("~Line {before}!"));
    let mut game = Game::with(LlmWorker::new(puppet.clone()), &content);
    game.send(Command::Spawn(Npc::new("afar").at([28.0, 0.0, 0.0])));
    game.until("both pools", |game| game.status().queue + puppet.asked().len() >= 2 && !puppet.asked().is_empty());
    game.say("Hello.");
    game.until("the reply to break in", |game| puppet.asked().len() == 2 && game.status().queue == 2);
    (0..3).for_each(|_| puppet.go_on());
    game.until("three answers", |game| game.requests().len() >= 3);
    let order: Vec<String> = game.requests().iter().map(|it| format!("{} {}", it.purpose, it.about)).collect();
    assert_eq!(order[..3], ["reply host-1", "outcome host-1", "line host/startled"]);
}

#[test]
fn the_game_can_replace_the_prompt_and_add_to_the_filter_and_the_trace_says_what_was_rejected() {
    struct Terse;
    impl Prompts for Terse {
        fn line(&self, wanted: &LinesWanted) -> Vec<ChatMessage> {
            vec![ChatMessage::user(format!("Say {}", wanted.tag))]
        }
    }
    let puppet = Puppet::new(|_, before| {
        ["Don't shoot!", "Dragons!", "Please.", "Mercy!", "Mercy!"].get(before).unwrap_or(&"~").to_string()
    });
    let worker = LlmWorker::new(puppet.clone()).prompts(Terse).block(["dragon*"]);
    let mut game =
        Game::new(worker.filter(|line| if line.ends_with('!') { Ok(()) } else { Err("it is too calm".into()) }));
    game.until("five answers", |game| game.requests().len() == 5);
    let verdicts: Vec<_> = game.requests().iter().map(|it| it.rejected.as_deref().unwrap_or("")).collect();
    assert_eq!(verdicts, ["it is a copy", "it holds a blocked word", "it is too calm", "", "it is a repeat"]);
    assert_eq!((prompt(&puppet.asked()[0]), game.lines()), ("user: Say startled\n".to_owned(), vec!["Mercy!"]));

    let console = game.stage.console("llm_status").unwrap();
    assert!(console.starts_with("puppet is healthy") && console.contains("1 accepted (20%), 4 rejected"), "{console}");
    let status = game.details.iter().rfind(|it| matches!(it, Detail::LlmStatus(_))).unwrap();
    assert_eq!(&serde_json::from_str::<Detail>(&serde_json::to_string(status).unwrap()).unwrap(), status);
    assert!(game.status().tokens_per_second > 0.0 && game.status().latency_ms > 0.0);
}

#[test]
fn a_panic_in_the_games_back_end_or_filter_costs_only_that_request() {
    let puppet = Puppet::new(|_, before| if before == 0 { panic!("on purpose") } else { format!("Line {before}!") });
    let mut game =
        Game::new(LlmWorker::new(puppet).filter(|line| if line == "Line 1!" { panic!("on purpose") } else { Ok(()) }));
    game.until("a line", |game| !game.lines().is_empty());
    assert_eq!((game.lines()[0], game.status().failed), ("Line 2!", 1));
}

#[test]
fn cached_lines_come_back_with_no_model_but_only_for_the_same_prompt_and_through_the_filter() {
    let folder = tempfile::tempdir().unwrap();
    let cached = |puppet| LlmWorker::new(puppet).cache(folder.path().join("é lines"));
    Game::new(cached(counting())).until("a full pool", |game| game.lines().len() == 3);

    let silent = Puppet::new(|_, _| "~".to_owned());
    let mut game = Game::new(cached(silent.clone()).block(["1"]));
    game.until("the cache to run out", |game| !silent.asked().is_empty() && game.lines().len() == 2);
    assert_eq!(
        (game.lines().iter().map(|it| &it[5..6]).collect::<std::collections::BTreeSet<_>>(), game.status().cached),
        (["0", "2"].into(), 2)
    );

    let silent = Puppet::new(|_, _| "~".to_owned());
    let mut other = Game::with(cached(silent.clone()), &CONTENT.replace("nervous", "calm"));
    other.until("a request", |_| !silent.asked().is_empty());
    assert_eq!(other.status().cached, 0);
}

#[test]
fn a_cache_file_of_the_first_format_opens_and_a_damaged_or_later_one_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let first_line = || {
        let mut game = Game::new(LlmWorker::new(counting()).cache(folder.path()));
        game.until("a full pool", |game| game.lines().len() == 3);
        game.lines()[0].to_owned()
    };
    first_line();
    let file = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let text =
        "\u{feff}{\"format\": 1, \"model\": \"puppet\", \"prompt\": [[\"user\", \"x\"]], \"lines\": [\"Kept!\"]}";
    fs::write(&file, text).unwrap();
    assert_eq!(first_line(), "Kept!");
    for text in [&text[..30], &text.replace(": 1", ": 2")] {
        fs::write(&file, text).unwrap();
        assert_eq!((first_line(), fs::read_to_string(&file).unwrap()), ("Line 0!".to_owned(), text.to_owned()));
    }
}

#[test]
fn mistakes_in_lines_and_outcomes_surface_at_load() {
    for (old, new, expected) in [
        ("host/ru", "hots/ru", "unknown persona `hots`\n  --> test.toml:5"),
        ("ru\".startled", "ru\".startld", "unknown bark tag `startld`\n  --> test.toml:5"),
        ("raise insult", "raise insutl", "unknown occurrence `insutl`\n  --> test.toml:16"),
        ("raise insult", "flee", "an outcome can only set facts and raise occurrences"),
        ("[\"is_open\"]", "[\"is_opne\"]", "unknown condition or input `is_opne`\n  --> test.toml:17"),
    ] {
        let error =
            Content::parse("test.toml", &CONTENT.replace(old, new), &Registry::standard()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
