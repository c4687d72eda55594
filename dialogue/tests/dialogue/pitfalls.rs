//! What users of other runtimes have reported. Stopping in each phase is with the runner's tests.

use crate::stagehand::*;
use greenroom_dialogue::*;

const SHOP: &str = "
        locale en
        locale ru
        value n: count
        actor a
        === c #id:1
        a: {n} left. #id:2
            | do act
        * Buy {n} #id:3
            | do act
        * Leave #id:4";
const SHEET: &str = "id,form,ru\nline-2,few,Осталось {n}.\nline-3,few,Купить {n}";

fn shop(text: &str) -> (Program<Log>, Conversation, Log) {
    let database =
        Manifest::from_files([("a.talk", &*source(text)), ("ru.csv", SHEET)]).unwrap().database("en").unwrap();
    let (program, mut log) = (bindings().bind(&database), Log::default());
    log.params.plural("n", Plural::Cardinal(3, 0));
    (program.clone(), program.start(ConversationId(1), 0).unwrap(), log)
}

fn through_json(conversation: &Conversation) -> Saved {
    serde_json::from_str(&serde_json::to_string(&conversation.save()).unwrap()).unwrap()
}

#[test]
fn a_completion_from_an_old_run_or_an_old_line_is_ignored() {
    let (program, mut old, mut log) = shop(SHOP);
    let Wait::Line(stale) = old.poll(&program, &mut log).unwrap() else { panic!() };
    let mut new = program.start(ConversationId(1), 0).unwrap();
    let Wait::Line(cue) = new.poll(&program, &mut log).unwrap() else { panic!() };
    assert!(!new.advance(stale));
    assert_eq!(new.poll(&program, &mut log).unwrap(), Wait::Line(cue));
    assert!(new.advance(cue) && !new.advance(cue));
    assert!(matches!(new.poll(&program, &mut log).unwrap(), Wait::Menu(_)) && !new.choose(cue, 0).unwrap());
}

#[test]
fn a_save_resumes_at_a_line_or_a_menu_with_no_action_repeated() {
    let (program, mut talk, mut log) = shop(SHOP);
    talk.poll(&program, &mut log).unwrap();
    let at_line = through_json(&talk);
    assert_eq!(log.play(&program, &mut talk, &[]).unwrap(), "act 3 left. [Buy 3|Leave]");
    let mut fresh = Log::default();
    assert_eq!(
        fresh.play(&program, &mut program.resume(&through_json(&talk)).unwrap(), &[1]).unwrap(),
        "[Buy 3|Leave] Leave"
    );
    assert_eq!(
        log.play(&program, &mut program.resume(&at_line).unwrap(), &[0]).unwrap(),
        "3 left. [Buy 3|Leave] act Buy 3"
    );
}

#[test]
fn a_save_outlasts_edits_to_the_story() {
    let (program, mut talk, mut log) = shop(SHOP);
    talk.poll(&program, &mut log).unwrap();
    let at_line = talk.save();
    log.play(&program, &mut talk, &[]).unwrap();
    let resume = |text: String, saved: &Saved| {
        let (program, _, mut log) = shop(&text);
        log.play(&program, &mut program.resume(saved)?, &[])
    };
    let longer = SHOP.replace("a: {n} left.", "a: First. #id:9\n        a: Only {n}!");
    assert_eq!(resume(longer, &at_line).unwrap(), "Only 3! [Buy 3|Leave]");
    assert_eq!(resume(SHOP.replace("#id:2", "#id:8").replace("#id:4", "#id:7"), &talk.save()).unwrap(), "[Buy 3]");
    let error = resume(SHOP.replace("#id:2", "#id:8"), &at_line).unwrap_err().to_string();
    assert_eq!(error, "the conversation can't go on: node 2 is no longer in the dialogue");
}

#[test]
fn the_first_format_of_a_save_opens_and_a_later_one_is_refused() {
    let json = r#"{"format":1,"conversation":1,"node":2,"phase":"choosing","speech":{},"rng":0,"steps":2,
        "choices":[[3,{"gender":null,"plural":["n",{"cardinal":[25,1]}],"args":[]}],[4,{}]]}"#;
    let (program, _, mut log) = shop(SHOP);
    let resume = |json: &str| program.resume(&serde_json::from_str(json).unwrap());
    assert_eq!(log.play(&program, &mut resume(json).unwrap(), &[]).unwrap(), "[Buy 2.5|Leave]");
    assert!(resume(&json.replace("t\":1", "t\":2")).unwrap_err().to_string().contains("has format 2"));
}

#[test]
fn a_change_of_locale_words_the_line_and_the_menu_again_with_no_side_effect() {
    let (english, mut talk, mut log) = shop(SHOP);
    let russian = english.with_database(&english.database().with_locale("ru").unwrap());
    let (line, asked) = (talk.poll(&english, &mut log).unwrap(), log.asked);
    assert_eq!((talk.poll(&russian, &mut log).unwrap(), talk.line()), (line, "Осталось 3."));
    assert_eq!((log.asked, log.told.len()), (asked, 1));

    assert_eq!(log.play(&english, &mut talk, &[]).unwrap(), "act 3 left. [Buy 3|Leave]");
    let (menu, asked) = (talk.poll(&english, &mut log).unwrap(), log.asked);
    assert_eq!((talk.poll(&russian, &mut log).unwrap(), labels(&talk)), (menu, "[Купить 3|Leave]".to_owned()));
    assert_eq!((log.asked, log.told.len()), (asked, 0));
}

#[test]
fn a_loop_is_stopped_with_an_error_that_names_its_cycle() {
    for body in ["do act #id:7", "a: Again. #id:7"] {
        let database = compile(&format!("a: Start.\n@ top\nif yes #id:6\n  {body}\n  -> top"));
        let program = bindings().bind(&database);
        let talk = &mut program.start(first(&database), 0).unwrap();
        let error = Log::default().play(&program, talk, &[]).unwrap_err();
        assert!(
            error.to_string().starts_with("`c` goes round for ever: ")
                && error.to_string().contains("line 5 \"yes\" -> "),
            "{error}"
        );
        let Error::StepLimit { mut cycle, .. } = error else { panic!() };
        cycle.sort();
        assert_eq!(
            (cycle, talk.poll(&program, &mut Log::default()).unwrap()),
            (vec![NodeId(6), NodeId(7)], Wait::Ended)
        );
    }
}

#[test]
fn neither_a_long_conversation_nor_a_loop_through_a_menu_meets_the_limit() {
    let (mut bindings, mut settings) = (bindings(), Settings::default());
    settings.step_limit = 0;
    bindings.settings(settings);
    assert_eq!(play_with(&bindings, &compile(&"a: x\n".repeat(50)), 0, &[]).len(), 99);
    assert!(
        play_with(&bindings, &compile("@ top\n* x\n  -> top\n* y"), 0, &[[0; 50].as_slice(), &[1]].concat())
            .ends_with(" y")
    );
}
