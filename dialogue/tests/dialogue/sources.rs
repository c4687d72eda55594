//! What `.talk` files mean, and what `check` finds in them.

use crate::stagehand::*;
use greenroom_dialogue::*;

#[test]
fn choices_keep_their_order_nest_and_fall_through() {
    let database = compile(
        "
        a: Hello: you.
        @ menu
        * Zebra
            * [Deep] Deeper
                a: Down.
            * [Silent]
        * Hidden
            | if yes and no
        * Apple
            | do act
            -> menu
        * Quit
            -> end
        a: Bye.",
    );
    assert_eq!(play(&database, &[0, 0]), "Hello: you. [Zebra|Apple|Quit] Zebra [Deep|Silent] Deeper Down. Bye.");
    assert_eq!(play(&database, &[0, 1]), "Hello: you. [Zebra|Apple|Quit] Zebra [Deep|Silent]  Bye.");
    assert_eq!(play(&database, &[1, 2]), "Hello: you. [Zebra|Apple|Quit] act Apple [Zebra|Apple|Quit] Quit");
    assert_eq!(database.check().unwrap(), []);
}

#[test]
fn the_first_branch_that_holds_is_taken_and_with_none_the_talk_goes_on() {
    for (one, two, expected) in [("yes", "yes", "1 end"), ("no", "not no", "2 end"), ("no", "no", "end")] {
        assert_eq!(play(&compile(&format!("if {one}\n  a: 1\nelse if {two}\n\ta: 2\na: end")), &[]), expected);
    }
    assert_eq!(play(&compile("if no\n  a: 1\nelse\n  * x\n  * y\nif yes\n  a: 2"), &[1]), "[x|y] y 2");
}

#[test]
fn either_draws_among_the_branches_that_hold() {
    let database = compile("either\n  a: 1\nor\n| if no\n  a: 2\nor\n  a: 3");
    let seen: std::collections::BTreeSet<_> =
        (0..40).map(|seed| play_with(&bindings(), &database, seed, &[])).collect();
    assert_eq!(Vec::from_iter(seen), ["1", "3"]);
}

#[test]
fn words_stay_as_they_were_typed() {
    let database = compile("a: Room #12 // see http://x, {{sic}} [b]\\nC:\\\\new\n* \\[aside] *sigh*\n* -> \"no\"");
    assert_eq!(play(&database, &[]), "Room #12 // see http://x, {sic} [b]\nC:\\new [[aside] *sigh*|-> \"no\"]");
}

#[test]
fn forms_and_declared_values_give_the_right_words() {
    let database = compile(
        "
        actor Old Woman: Granny
            | gender feminine
        value n: count from eggs
        value price: currency eur
        value odds: percent 1
        === c
        Old Woman: {price} for {n} eggs, {odds} fresh
            | one: {price} for an egg
            | one feminine: She sells one",
    );
    let node = database.nodes().find(|it| it.kind() == NodeKind::Dialogue).unwrap();
    let (text, actor) = (node.speech().unwrap(), node.actor().unwrap());
    assert_eq!((actor.name(), actor.display_name(), actor.gender()), ("Old Woman", "Granny", Some(Gender::Feminine)));
    let say = |number| {
        let mut params = Params::default();
        node.placeholders(text)
            .iter()
            .for_each(|it| it.fill(if it.from == "eggs" { number } else { 2.5 }, &mut params));
        text.resolve(&params).unwrap()
    };
    assert_eq!([say(1200.0), say(1.0)], ["€2.50 for 1,200 eggs, 2.5% fresh", "She sells one"]);
}

#[test]
fn properties_tags_and_search_reach_the_database() {
    let database = compile(
        "
        actor a
        text sign: No Dogs
            | tag ui: street
        === first
            | tag act: one
            | tag place: inn
            | note: About ale
            | weight = 2
        a: Привет
            | mood = \"7\"
            | weight = 0.5
            | take = 3
            | loud = true
        === second
            | tag act: two
        a: Bye",
    );
    use PropertyValue::*;
    let (node, first) = (saying(&database, "Привет"), database.find_conversation("first").unwrap());
    let values: Vec<_> = node.properties().map(|it| (it.name(), it.value().unwrap())).collect();
    assert_eq!(
        values,
        [("mood", String("7")), ("weight", Decimal(0.5)), ("take", Integer(3)), ("loud", Boolean(true))]
    );
    assert_eq!((first.property("weight"), node.conversation()), (Some(Decimal(2.0)), first));
    assert_eq!(first.tags().collect::<Vec<_>>(), [("act", "one"), ("place", "inn")]);
    assert_eq!(database.conversation_tags().next().unwrap().values().collect::<Vec<_>>(), ["one", "two"]);

    let found =
        |filter: Filter| database.search_conversations(&filter).into_iter().map(|it| it.name()).collect::<Vec<_>>();
    assert_eq!(found(Filter::default().tag("act", "two")), ["second"]);
    assert_eq!(found(Filter::default().words("ALE привет").tag("place", "inn")), ["first"]);
    assert!(found(Filter::default().words("ale").tag("act", "two")).is_empty());
    let sign = database.find_localization("sign").unwrap();
    assert_eq!(database.search_localizations(&Filter::default().tag("ui", "street").words("dogs")), [sign]);
    assert_eq!(
        database.find_conversation("frist").unwrap_err().to_string(),
        "unknown conversation `frist`: did you mean `first`?"
    );
}

#[test]
fn ids_survive_other_lines_edits_and_once_tagged_their_own() {
    let before = "actor a\r\n=== c\r\na: One\r\n// note\r\n* Two  \r\n  do act\r\n* Three";
    let id = |text: &str, words| saying(&compile(text), words).id();
    assert_eq!(id(before, "Two"), id("a: New\n* Three\n* Two\n| if yes", "Two"));
    // Saves and sheets hold such ids, so this one must never change.
    assert_eq!(id(before, "One"), NodeId(82_479_735));

    let script = Script::new(&[("a.talk", before)].into_iter().collect()).unwrap();
    let tagged = String::from_utf8(script.tagged().iter().next().unwrap().1.to_owned()).unwrap();
    let [one, two, three] = ["One", "Two", "Three"].map(|words| id(before, words));
    let conversation = first(&compile(before));
    let act = compile(before).nodes().find(|it| it.has_action()).unwrap().id();
    assert_eq!(
        tagged,
        format!(
            "actor a\r\n=== c #id:{conversation}\r\na: One #id:{one}\r\n// note\r\n* Two #id:{two}\r\n  do act #id:{act}\r\n* Three #id:{three}"
        )
    );
    assert_eq!(compile(&tagged).manifest().locales(), compile(before).manifest().locales());
    assert_eq!(id(&tagged.replace("One", "Uno").replace("=== c", "=== d"), "Uno"), one);
    assert_eq!(Script::new(&[("a.talk", tagged)].into_iter().collect()).unwrap().tagged(), Files::default());
}

#[test]
fn a_source_is_read_however_it_was_saved() {
    let text = "actor a\n=== c\n* Café crème, s'il vous plaît\n\u{a0}\u{a0}a: Voilà\n* Thé";
    let utf16 = |text: String, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        utf16(format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_be_bytes),
    ] {
        let database = Manifest::from_files([("C:\\A.TALK", bytes)]).unwrap().database("en").unwrap();
        assert_eq!(play(&database, &[0]), "[Café crème, s'il vous plaît|Thé] Café crème, s'il vous plaît Voilà");
    }
    for (bytes, line) in [(utf16(text.to_owned(), u16::to_le_bytes), 1), (text.chars().map(|c| c as u8).collect(), 3)] {
        let error = Manifest::from_files([("a.talk", bytes)]).unwrap_err().to_string();
        assert_eq!(error, format!("it isn't UTF-8 text\n  --> a.talk:{line}:1\n  help: save the file as UTF-8"));
    }
}

#[test]
fn check_finds_forgotten_indents_and_forms_that_do_nothing() {
    let database = compile(
        "value n: count\nif yes\na: {n}\n| zero: none\n| feminine: madam\nplayer: {n}\n| one: a\n| feminine: b",
    );
    let expected = [
        "4: idle branch: the conversation goes on alike either way",
        "6: idle form: no number takes `zero` in `en`",
        "7: idle form: `feminine` goes by the speaker, whose gender never changes",
        "8: missing translation: `en` lacks the form `one feminine` of \"{n}\"",
    ];
    let found = brief(&database.check().unwrap());
    assert_eq!(found.iter().filter(|it| !it.starts_with("5:")).collect::<Vec<_>>(), expected);
}

#[test]
fn check_finds_each_kind_of_dead_end_and_what_cannot_be_reached() {
    let database = compile(
        "
        actor a
        === unanswered
        * Fine
            -> end
        * Forgotten
        === guarded
        a: Well?
        * Yes
            | if yes
        -> end
        a: Never
        === trap
        * Out
            -> end
        * In
        @ again
        a: Round
        -> again
        === empty",
    );
    let expected = [
        "5: dead end: nothing follows this choice",
        "7: dead end: every way on from here has a condition",
        "8: lone choice: it is taken with no menu",
        "11: unreachable: nothing leads here from the start",
        "15: dead end: from here on, the conversation can never end",
        "19: dead end: the conversation `empty` is empty",
    ];
    assert_eq!(brief(&database.check().unwrap()), expected);
}
