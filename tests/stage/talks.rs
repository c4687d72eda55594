//! Conversations on the stage.

use crate::scene::*;
use greenroom::glam::Vec3;
use greenroom::trace::Filter;
use greenroom::*;

const CONTENT: &str = r#"
    facts = { coins = 0, price = 3, has_met = false }
    declare.game_actions = ["pour"]
    occurrences.sale = {}

    [archetypes.host]
    extends = "person"
    facts.conversation = "inn"
    brain = { action = "move_to", to = [0, 0, 60] }

    [archetypes.stoic]
    extends = "host"
    tactics = "none"
    reflexes = []
"#;
const INN: &str = "locale en\nlocale ru\nactor host: Marta #id:1\nvalue coins: count from target.coins\n=== inn\n\
    host: You have {coins} coins. #id:2\n| one: You have a coin.\n| about player\n\
    * Buy. #id:3\n  | if target.coins >= price\n  do target.coins -= price\n  do pair.has_met = true\n  do raise sale\n\
    \x20 host: That leaves {coins}. #id:4\n\
    * [Drink]\n  do pour\n  host: Poured.\n\
    * [Leave]\n  -> end";
const RUSSIAN: &str = "id,form,ru\nline-1,,Марта\nline-2,many,У тебя {coins} монет.\nline-2,many feminine,\"Подруга, {coins} монет.\"\nline-3,,Купить.";

struct Inn {
    scene: Scene,
    npc: EntityId,
    player: EntityId,
}

fn sources(talk: &str) -> Sources {
    Sources::default()
        .text("cast.toml", CAST)
        .text("inn.toml", CONTENT)
        .dialogue("inn.talk", talk)
        .dialogue("ru.csv", RUSSIAN)
}

fn told(events: &[Event]) -> Vec<String> {
    let tell = |event: &Event| match event {
        Event::TalkStarted { conversation, .. } => Some(format!("start {conversation}")),
        Event::Line(line) => Some(format!("{}: {}", line.name, line.text)),
        Event::Menu(menu) => Some(menu.choices.iter().map(|it| &*it.label).collect::<Vec<_>>().join("|")),
        Event::TalkEnded { ending, error, .. } => Some(error.clone().unwrap_or(format!("{ending:?}"))),
        _ => None,
    };
    events.iter().filter_map(tell).collect()
}

impl Inn {
    /// The host walks along +Z, and the player stands behind it.
    fn with(archetype: &str, talk: &str, registry: &Registry) -> Self {
        let mut scene = Scene::of(Content::new(&sources(talk), registry).unwrap_or_else(|error| panic!("{error}")));
        let (npc, player) = (
            scene.npc(archetype, 0.0, 0.0),
            scene.add(Entity::player().at([0.0, 0.0, -2.0]).fact("coins", 5.0)).unwrap(),
        );
        scene.run(0.5);
        Self { scene, npc, player }
    }

    fn new() -> Self {
        Self::with("host", INN, &Registry::standard())
    }

    fn talk(&self) -> Talk {
        Talk::new(self.player, self.npc)
    }

    fn begin(&mut self) -> Vec<String> {
        self.scene.talk(self.talk()).unwrap();
        self.next()
    }

    fn next(&mut self) -> Vec<String> {
        told(&self.scene.run(0.1))
    }

    fn cue(&self) -> Cue {
        let view = self.scene.talks().remove(0);
        view.line.map(|it| it.cue).or(view.menu.map(|it| it.cue)).unwrap()
    }

    /// Ends the line, or else takes a choice.
    fn answer(&mut self, choice: Option<usize>) -> Vec<String> {
        self.scene.send(Command::Answer { cue: self.cue(), choice }).unwrap();
        self.next()
    }

    fn coins(&self) -> f32 {
        self.scene.snapshot().fact(self.player, FactKey::new("coins"))
    }

    fn control(&self) -> Option<Control> {
        self.scene.view(self.npc).unwrap().control
    }
}

#[test]
fn the_npc_stops_and_faces_the_speaker_and_goes_on_afterwards() {
    let mut inn = Inn::new();
    assert_eq!(inn.begin(), ["start inn", "Marta: You have 5 coins."]);
    assert!(told(&inn.scene.run(3.0)).is_empty());
    let body = inn.scene.body(inn.npc);
    assert!(body.velocity == Vec3::ZERO && body.facing.z < -0.99 && body.position.z < 1.5, "{body:?}");
    assert_eq!(
        (inn.control(), inn.scene.talks()[0].line.as_ref().unwrap().speaker),
        (Some(Control::Conversation), inn.npc)
    );
    assert_eq!(inn.answer(None), ["Buy.|Drink|Leave"]);
    assert_eq!(inn.answer(Some(2)), ["Finished"]);
    inn.scene.run(3.0);
    assert!(
        inn.control() == Some(Control::Brain)
            && inn.scene.body(inn.npc).position.z > 3.0
            && inn.scene.talks().is_empty()
    );
}

#[test]
fn conditions_read_facts_and_actions_set_them_and_raise_occurrences_with_a_traced_cause() {
    let mut inn = Inn::new();
    inn.scene.trace().keep(10_000);
    inn.begin();
    inn.answer(None);
    assert_eq!(inn.answer(Some(0)), ["You: Buy."]);
    assert_eq!(inn.scene.talks()[0].line.as_ref().unwrap().speaker, inn.player);
    assert_eq!(inn.answer(None), ["Marta: That leaves 2."]);
    assert_eq!((inn.coins(), inn.scene.snapshot().fact((inn.npc, inn.player), FactKey::new("has_met"))), (2.0, 1.0));

    let trace = inn.scene.trace();
    let sale = trace
        .recent()
        .into_iter()
        .find(|it| it.detail.to_string() == "dialogue -> selector/event: occurrence (sale)")
        .unwrap();
    let why: Vec<String> = trace.why(sale.id).iter().map(|it| it.detail.to_string()).collect();
    assert!(
        why.contains(&"host-1's conversation does raise sale".to_owned())
            && why.contains(&"game -> dialogue: choose".to_owned()),
        "{why:?}"
    );
    assert_eq!(why[0], "game -> dialogue: talk");

    inn.answer(None);
    inn.scene.set_fact(inn.player, "coins", 1.0).unwrap();
    assert_eq!([inn.begin(), inn.answer(None)].concat(), ["start inn", "Marta: You have a coin.", "Drink|Leave"]);
}

#[test]
fn a_threat_ends_the_talk_in_its_own_frame_before_an_answer_can_spend_anything() {
    for archetype in ["host", "stoic"] {
        let mut inn = Inn::with(archetype, INN, &Registry::standard());
        let records = inn.scene.trace().subscribe(Filter::all());
        inn.begin();
        [None, Some(0)].into_iter().for_each(|choice| drop(inn.answer(choice)));
        inn.scene.advance(inn.cue()).unwrap();
        inn.scene.aim_at(inn.player, inn.npc).unwrap();
        assert_eq!(told(&inn.scene.tick()), ["Threatened"]);
        assert_eq!((inn.begin(), inn.coins()), (vec!["Threatened".to_owned()], 5.0));
        inn.scene.run(2.0);
        assert_ne!(inn.control(), Some(Control::Conversation));

        let records: Vec<_> = records.try_iter().collect();
        let cause = records.iter().find(|it| it.detail.kind() == "talk_ended").unwrap().cause;
        assert_eq!(records.iter().find(|it| Some(it.id) == cause).unwrap().detail.kind(), "threat_event");
    }
}

#[test]
fn however_and_whenever_it_is_broken_off_there_is_one_ending_and_every_action_stops() {
    type Break = fn(&Inn) -> Result<()>;
    let breaks: [(Break, &str); 7] = [
        (|inn| inn.scene.despawn(inn.npc), "Gone"),
        (|inn| inn.scene.kill(inn.npc), "Gone"),
        (|inn| inn.scene.despawn(inn.player), "Gone"),
        (|inn| inn.scene.end_talk(inn.player), "Stopped"),
        (|inn| inn.scene.order(inn.npc, actions::Wait::new(0.5)), "Busy"),
        (|inn| inn.scene.set_pose(inn.player, [0.0, 0.0, -9.0], Vec3::Z), "OutOfRange"),
        (|inn| inn.scene.stimulate(inn.npc, Stimulus::new("damage").from(inn.player)), "Threatened"),
    ];
    let talk = "actor host\nlocale en\nlocale ru\n=== inn\nhost: Wait.\n| do pour\n| do target.coins = 0";
    for (frames, (interrupt, ending)) in [0, 1, 2, 3, 120].into_iter().flat_map(|frames| breaks.map(|it| (frames, it)))
    {
        let mut inn = Inn::with("host", talk, &Registry::standard());
        inn.scene.talk(inn.talk().within(5.0)).unwrap();
        let mut events: Vec<Event> = (0..frames).flat_map(|_| inn.scene.tick()).collect();
        interrupt(&inn).unwrap();
        events.extend(inn.scene.run(2.0));
        let count = |fits: fn(&Event) -> bool| events.iter().filter(|it| fits(it)).count();
        assert_eq!(
            (count(|it| matches!(it, Event::TalkEnded { .. })), told(&events).last().unwrap().as_str()),
            (1, ending),
            "{frames}"
        );
        assert_eq!(
            count(|it| matches!(it, Event::ActionStarted { control: Control::Conversation, .. })),
            count(|it| matches!(it, Event::ActionEnded { control: Control::Conversation, .. })),
        );
        assert_eq!(
            count(|it| matches!(it, Event::GameActionCancelled { .. })),
            usize::from(frames == 120),
            "{ending} at {frames}"
        );
        assert!(inn.scene.talks().is_empty(), "{ending} at {frames}");
    }
}

#[test]
fn an_action_that_takes_time_holds_the_talk_and_what_it_sets_is_seen_by_what_follows() {
    let talk = INN.replace(
        "host: Poured.",
        "do { action = \"set_fact\", fact = \"target.coins\", value = 9 }\n  host: Now {coins}.",
    );
    let mut inn = Inn::with("host", &talk, &Registry::standard());
    inn.begin();
    inn.answer(None);
    inn.scene.choose(inn.cue(), 1).unwrap();
    let events = inn.scene.run(3.0);
    let Some(Event::GameAction(pour)) = events.iter().find(|it| matches!(it, Event::GameAction(_))) else {
        panic!("{events:?}")
    };
    assert!(told(&events).is_empty());
    inn.scene.finish_action(pour.ticket, true).unwrap();
    assert_eq!(told(&inn.scene.run(0.5)), ["Marta: Now 9."]);
}

#[test]
fn an_answer_to_an_old_line_skips_nothing_and_a_second_talker_is_turned_away() {
    let mut inn = Inn::new();
    inn.begin();
    let stale = inn.cue();
    inn.scene.end_talk(inn.npc).unwrap();
    assert_eq!(inn.begin(), ["Stopped", "start inn", "Marta: You have 5 coins."]);
    inn.scene.advance(stale).unwrap();
    inn.scene.talk(Talk::new(inn.scene.player([1.0, 0.0, 0.0]), inn.npc)).unwrap();
    assert_eq!((inn.next(), inn.scene.summary().dead_letters), (vec!["Busy".to_owned()], 1));
    assert_eq!(inn.begin(), ["Stopped", "start inn", "Marta: You have 5 coins."]);
    assert!(inn.scene.choose(inn.cue(), 0).is_err());
    inn.scene.advance(inn.cue()).unwrap();
    assert_eq!(inn.answer(None), ["Buy.|Drink|Leave"]);
    assert_eq!(inn.scene.choose(inn.cue(), 3).unwrap_err().to_string(), "that cue is a menu's: choose from 0 to 2");
}

#[test]
fn a_change_of_locale_shows_the_open_line_again_and_changes_no_hash() {
    let [mut english, mut russian] = [Inn::new(), Inn::new()];
    for inn in [&mut english, &mut russian] {
        inn.scene.set_fact(inn.player, "gender", "feminine").unwrap();
        inn.scene.talk(inn.talk().timed()).unwrap();
        inn.next();
    }
    russian.scene.set_locale("ru").unwrap();
    assert_eq!((russian.next(), english.next()), (vec!["Марта: Подруга, 5 монет.".to_owned()], vec![]));
    assert_eq!(russian.cue(), english.cue());
    assert_eq!(told(&russian.scene.run(3.0)), ["Купить.|Drink|Leave"]);
    english.scene.run(3.0);
    assert_eq!(russian.scene.state_hash().unwrap(), english.scene.state_hash().unwrap());
    assert_eq!(russian.scene.set_locale("ry").unwrap_err().to_string(), "unknown locale `ry`: did you mean `ru`?");
}

#[test]
fn a_save_at_any_frame_goes_on_alike_with_no_action_repeated_and_a_replay_matches() {
    let talk = INN.replace(
        "do raise sale",
        "do { wait = 0.1 }\n  either\n    do target.coins += 10\n  or\n    do target.coins += 20",
    );
    let folder = tempfile::tempdir().unwrap();
    // The game answers from events alone, and passes over what it has been shown already.
    let play = |save_at: Option<usize>| {
        let (mut inn, mut last) = (Inn::with("host", &talk, &Registry::standard()), None);
        inn.scene.start_recording().unwrap();
        inn.scene.talk(inn.talk()).unwrap();
        for frame in 0..70 {
            if save_at == Some(frame) {
                inn.scene.save().unwrap().write(folder.path().join("save")).unwrap();
                inn.scene.stage = inn.scene.builder().load(&Save::read(folder.path().join("save")).unwrap()).unwrap();
            }
            for event in inn.scene.tick() {
                if let Event::Line(Line { cue, .. }) | Event::Menu(Menu { cue, .. }) = event {
                    last = Some(cue);
                }
            }
            if let Some(cue) = last.take_if(|_| frame % 4 == 3) {
                inn.scene.send(Command::Answer { cue, choice: (cue.choices() > 0).then_some(0) }).unwrap();
            }
        }
        inn
    };
    let mut whole = play(None);
    assert!([12.0, 22.0].contains(&whole.coins()) && whole.scene.talks().is_empty());
    for frame in 0..70 {
        assert_eq!(play(Some(frame)).scene.state_hash().unwrap(), whole.scene.state_hash().unwrap(), "{frame}");
    }
    let recording = whole.scene.finish_recording().unwrap();
    let mut replay = whole.scene.builder().replay(recording).unwrap();
    while replay.step().unwrap().is_some() {}
    replay.finish().unwrap();
}

#[test]
fn a_load_or_a_reload_shows_the_line_in_its_new_words_or_ends_the_talk_if_it_is_gone() {
    let mut inn = Inn::new();
    inn.begin();
    let (save, reworded, gone) = (
        inn.scene.save().unwrap(),
        sources(&INN.replace("You have {", "Only {")),
        sources(&INN.replace("id:2", "id:8")),
    );
    for (sources, expected) in [
        (reworded, "Marta: Only 5 coins."),
        (gone, "the conversation can't go on: node 2 is no longer in the dialogue"),
    ] {
        let content = Content::new(&sources, &Registry::standard()).unwrap();
        assert_eq!(
            told(Stage::builder(FIELD.clone(), content).load(&save).unwrap().step(DT).unwrap().events()),
            [expected]
        );
        inn.scene.reload(sources).unwrap();
        assert_eq!(inn.next(), [expected]);
    }
    assert_eq!(inn.control(), Some(Control::Brain));
}

#[test]
fn money_adds_up_as_it_is_written() {
    let payments = "do target.coins -= 0.1\n".repeat(49);
    let mut inn = Inn::with("host", &format!("locale en\nlocale ru\n=== inn\n{payments}"), &Registry::standard());
    assert_eq!((inn.begin().len(), inn.coins()), (2, 0.1));
    assert!(inn.scene.set_fact(inn.player, "gender", "female").is_err());
}

#[test]
fn a_loop_or_a_panic_ends_only_that_talk() {
    let mut registry = Registry::standard();
    registry.condition("explodes", |_| panic!("on purpose")).verb("explode", |_| panic!("on purpose"));
    for (body, expected) in [
        ("@ top\ndo coins += 1\n-> top", "`inn` goes round for ever: line 5 \"coins += 1\" -> and round again"),
        ("if explodes", "the game's code panicked: on purpose"),
        ("do explode", "code in the NPC has panicked"),
    ] {
        let mut inn = Inn::with("host", &format!("locale en\nlocale ru\n=== inn\n{body}"), &registry);
        assert_eq!([inn.begin(), told(&inn.scene.run(2.0))].concat(), ["start inn", expected]);
        assert_eq!(inn.control(), Some(Control::Brain));
    }
}

#[test]
fn mistakes_in_a_conversations_code_surface_at_load_at_their_line() {
    for (old, new, expected) in [
        (
            "target.coins >= price",
            "target.cions >= 1",
            "unknown fact `cions`\n  --> inn.talk:10:8\n   |\n10 |   | if target.cions >= 1\n   |        ^^^^^^^^^^^^ did you mean `coins`?",
        ),
        (
            "target.coins >= price",
            "enemy_visible",
            "`enemy_visible` needs a look into the NPC's mind\n  --> inn.talk:10:8",
        ),
        ("raise sale", "raise sael", "unknown occurrence `sael`\n  --> inn.talk:13:6"),
        ("has_met = true", "has_met = 3", "`pair.has_met` is a flag, and `3` is a number\n  --> inn.talk:12:6"),
        ("do pour", "do puor", "unknown action `puor`: did you mean `pour`?\n  --> inn.talk:16:6"),
        ("do pour", "do pour ale", "an action is `FACT = VALUE`"),
        (
            "from target.coins",
            "from has_met",
            "`has_met` is a flag, which can't be written as `{coins}` is declared\n  --> inn.talk:4:25",
        ),
        ("=== inn", "=== in", "unknown conversation `inn`\n  --> inn.toml:8:26"),
    ] {
        let error = Content::new(&sources(&INN.replace(old, new)), &Registry::standard()).unwrap_err().to_string();
        assert!(error.starts_with(expected) && error.matches("-->").count() == 1, "{error}");
    }
    let (inn, plain) = (Inn::new(), Scene::new());
    assert!(matches!(inn.scene.talk(inn.talk().conversation("tavern")), Err(Error::Unknown(_))));
    assert!(matches!(
        plain.talk(Talk::new(plain.player(Vec3::X), plain.npc("person", 0.0, 0.0))),
        Err(Error::NoDialogue)
    ));
}

#[test]
fn a_content_folder_takes_an_export_as_well_as_sources() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("inn.toml"), format!("{CONTENT}{CAST}")).unwrap();
    let manifest = dialogue::Manifest::from_files(sources(INN).dialogue_files()).unwrap();
    manifest.export(folder.path().join("Dialogue"), "").unwrap().write().unwrap();
    let mut inn = Inn::new();
    inn.scene.reload(Sources::read(folder.path()).unwrap()).unwrap();
    inn.scene.set_locale("ru").unwrap();
    assert_eq!(
        [inn.begin(), inn.answer(None)].concat(),
        ["start inn", "Марта: У тебя 5 монет.", "Купить.|Drink|Leave"]
    );

    std::fs::write(folder.path().join("stray.talk"), INN).unwrap();
    assert!(
        Sources::read(folder.path()).unwrap_err().to_string().starts_with("dialogue goes in a folder named `dialogue`")
    );
}
