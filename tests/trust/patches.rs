//! A save outlives its content.

use crate::hamlet::*;
use greenroom::*;

/// Loads the busy hamlet into other content, and plays on.
fn patched(sources: &Sources, registry: &Registry) -> (Stage, String, Vec<Event>) {
    let mut stage = builder(sources, registry).load(&busy().save().unwrap()).unwrap();
    let told: Vec<String> = stage.misfits().iter().map(ToString::to_string).collect();
    let events = run(&mut stage, 420);
    stage.save().unwrap();
    (stage, told.join("\n"), events)
}

fn reloaded(events: &[Event], name: &str) -> usize {
    events
        .iter()
        .filter(|it| matches!(it, Event::ActionEnded { action, outcome: Outcome::Reloaded, .. } if *action == name))
        .count()
}

#[test]
fn a_patch_that_touches_nothing_that_runs_is_not_reported() {
    let (_, told, events) = patched(&sources(&[("range = 15", "range = 16")]), &registry());
    assert_eq!((&*told, reloaded(&events, "move_to")), ("", 0));
}

#[test]
fn a_tree_that_has_changed_starts_again() {
    let (_, told, events) = patched(&sources(&[("timeout = 1,", "timeout = 2,")]), &registry());
    assert!(
        told.contains("was doing something that has changed") && reloaded(&events, "move_to") == told.lines().count(),
        "{told}"
    );
}

#[test]
fn an_action_that_is_gone_or_has_other_state_still_gets_its_end() {
    #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
    #[serde(default)]
    struct NewCount {
        to: u32,
        so_far: String,
    }
    impl Action for NewCount {
        const NAME: &str = "count";
        fn tick(&mut self, _: &mut Context) -> Status {
            Status::Succeeded
        }
    }
    let without =
        sources(&[("{ action = \"count\" }", "{ wait = 1 }"), ("{ action = \"count\", to = 500 }", "{ wait = 9 }")]);
    let changed = Registry::standard().action::<NewCount>().clone();
    for (sources, registry, cause) in
        [(without, Registry::standard(), "unknown action"), (sources(&[]), changed, "expected a string")]
    {
        let (_, told, events) = patched(&sources, &registry);
        assert!(
            told.contains(cause) && reloaded(&events, "count") == told.matches("can't go on with `count`").count(),
            "{told}"
        );
    }
}

#[test]
fn an_npc_whose_archetype_is_gone_is_kept_and_wakes_when_that_is_back() {
    let (mut stage, told, _) = patched(&sources(&[("archetypes.peasant", "archetypes.serf")]), &registry());
    assert_eq!(told.matches("has the archetype `peasant`, which is gone").count(), 8);
    let npc = stage.find("peasant-2").unwrap();
    assert!(stage.misfits().iter().any(|misfit| misfit.npc == Some(npc)));
    stage.reload(sources(&[("archetypes.peasant", "archetypes.churl")])).unwrap();
    stage.reload(sources(&[])).unwrap();
    let is_own = |event: &Event| {
        matches!(event, Event::ActionStarted { control: Control::Brain, .. }) && event.npc() == Some(npc)
    };
    assert!(run(&mut stage, 600).iter().any(is_own));
}

#[test]
fn purposes_that_are_gone_or_have_other_layers_end() {
    let more = "selectors.layers = [\"a\", \"b\", \"c\", \"d\", \"e\"]\noccurrences.brawl";
    let layers = [
        ("occurrences.brawl", more),
        ("brawl/watch", "brawl/x/watch"),
        ("timeout = 4", "timeout = 4\n[purposes.\"brawl/x\"]"),
    ];
    for (changes, words) in
        [(&layers[..], "4 layers of purposes and the content 5"), (&[("gawp", "gape")], "`brawl/watch/gawp` is gone")]
    {
        let (stage, told, _) = patched(&sources(changes), &registry());
        assert!(told.contains(words), "{told}");
        assert!(stage.purposes().iter().all(|it| !it.address.contains("gawp")));
        let world = stage.snapshot();
        assert!(
            world.bodies().flat_map(|it| stage.view(it.id)).all(|it| it.purpose.is_none_or(|it| !it.contains("gawp")))
        );
    }
}

#[test]
fn a_fact_of_another_kind_a_waiting_command_and_a_conversation_are_reported() {
    let text = sources(&[
        ("grudge = 0", "grudge = false"),
        ("hunger = 0.5,", "hunger = 0.5, spare = 0,"),
        ("facts.conversation = \"chat\"", ""),
    ]);
    let without_talk = text.iter().fold(Sources::default(), |sources, (name, text)| sources.text(name, text));
    let (_, told, events) = patched(&without_talk, &registry());
    assert!(told.contains("a command that was waiting is dropped") && told.contains("`chat` is gone"), "{told}");
    assert!(events.iter().any(|it| matches!(it, Event::TalkEnded { ending: TalkEnding::Failed, .. })));

    let mut old = busy();
    run(&mut old, 1);
    let unborn = old.spawn(Npc::new("rat").named("late")).unwrap();
    old.cancel_order(unborn).and(old.kill(unborn)).unwrap();
    let patch =
        sources(&[("grudge = 0", "grudge = false"), ("archetypes.rat", "archetypes.mouse"), ("\"rat\"", "\"mouse\"")]);
    let mut new = builder(&patch, &registry()).load(&old.save().unwrap()).unwrap();
    assert!(
        new.misfits().iter().any(|it| it.what.contains("of another kind have their defaults again: 1")),
        "{:?}",
        new.misfits()
    );
    run(&mut new, 5);
    assert!(new.find("late").is_err() && new.view(unborn).is_err());
}
