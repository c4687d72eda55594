//! GameScript's rules for going from node to node. The first seven are the rows of the menu-or-automatic table.

use crate::fixture::{Wire::Int, *};
use crate::stagehand::*;
use greenroom_dialogue::*;

/// Node 1 leads to 2 and to 3, which has the higher priority.
fn fork() -> Wire {
    graph(4, &[(0, 1, 0), (1, 2, 0), (1, 3, 5)])
}

fn with_single_choices() -> Bindings<Log> {
    let (mut bindings, mut settings) = (bindings(), Settings::default());
    settings.prevent_single_node_choices = false;
    bindings.settings(settings);
    bindings
}

#[test]
fn no_candidate_ends_the_conversation() {
    let (mut snapshot, mut bindings) = (graph(3, &[(0, 1, 0), (1, 2, 0)]), bindings());
    *snapshot.at(&[NODES, 2, HAS_CONDITION]) = Int(1);
    bindings.condition(NodeId(2), |_, _| false);
    assert_eq!(play_with(&bindings, &load(&snapshot), 0, &[]), "1");
}

#[test]
fn a_node_that_prevents_responses_picks_by_itself() {
    let mut snapshot = fork();
    *snapshot.at(&[NODES, 1, PREVENTS_RESPONSE]) = Int(1);
    assert_eq!(play(&load(&snapshot), &[]), "1 3");
}

#[test]
fn several_of_one_actor_are_a_menu_of_all_priorities_even_without_labels() {
    let mut snapshot = fork();
    assert_eq!(play(&load(&snapshot), &[0]), "1 [2|3] 2");
    (2..4).for_each(|node| *snapshot.at(&[NODES, node, LABEL]) = Int(-1));
    assert_eq!(play(&load(&snapshot), &[1]), "1 [|] 3");
}

#[test]
fn several_of_different_actors_are_picked_automatically() {
    let mut snapshot = fork();
    *snapshot.at(&[NODES, 2, ACTOR]) = Int(1);
    assert_eq!(play(&load(&snapshot), &[]), "1 3");
}

#[test]
fn a_single_one_is_automatic_by_default() {
    assert_eq!(play(&load(&graph(3, &[(0, 1, 0), (1, 2, 0)])), &[]), "1 2");
}

#[test]
fn a_single_one_with_a_label_is_a_menu_when_the_setting_is_off() {
    assert_eq!(play_with(&with_single_choices(), &load(&graph(2, &[(0, 1, 0)])), 0, &[0]), "[1] 1");
}

#[test]
fn a_single_one_with_no_label_is_automatic_even_when_the_setting_is_off() {
    let mut snapshot = graph(2, &[(0, 1, 0)]);
    *snapshot.at(&[NODES, 1, LABEL]) = Int(-1);
    assert_eq!(play_with(&with_single_choices(), &load(&snapshot), 0, &[]), "1");
}

#[test]
fn hidden_edges_twin_edges_and_logic_nodes_all_make_menus() {
    let mut hidden = fork();
    *hidden.at(&[EDGES, 1, 5]) = Int(1);
    assert!(load(&hidden).edge(EdgeId(1)).unwrap().is_hidden());
    assert_eq!(play(&load(&hidden), &[]), "1 [2|3]");
    assert_eq!(play(&load(&graph(2, &[(0, 1, 0), (0, 1, 0)])), &[]), "[1|1]");
    let mut logic = fork();
    (2..4).for_each(|node| *logic.at(&[NODES, node, KIND]) = Int(2));
    assert_eq!(play(&load(&logic), &[0]), "1 [2|3]");
}

#[test]
fn an_automatic_pick_is_among_the_highest_by_the_seed_or_the_game() {
    let mut snapshot = graph(4, &[(0, 1, 0), (0, 2, 7), (0, 3, 7)]);
    *snapshot.at(&[NODES, 0, PREVENTS_RESPONSE]) = Int(1);
    let database = load(&snapshot);
    let picks = || (0..200).map(|seed| play_with(&bindings(), &database, seed, &[])).collect::<Vec<_>>();
    let count = |line| picks().iter().filter(|it| *it == line).count();
    assert!(count("1") == 0 && (70..130).contains(&count("2")) && picks() == picks());

    let program = bindings().bind(&database);
    let (mut log, start) = (Log { pick: Some(1), ..Log::default() }, || program.start(ConversationId(1), 0).unwrap());
    assert_eq!((log.play(&program, &mut start(), &[]).unwrap(), &log.candidates), ("3".to_owned(), &vec![2]));
    log.pick = Some(2);
    assert_eq!(
        log.play(&program, &mut start(), &[]).unwrap_err().to_string(),
        "choice 2 was picked, and they run from 0 to 1"
    );
}

#[test]
fn a_choice_out_of_range_leaves_the_menu_open() {
    let program = bindings().bind(&load(&fork()));
    let (mut talk, log) = (program.start(ConversationId(1), 0).unwrap(), &mut Log::default());
    log.play(&program, &mut talk, &[]).unwrap();
    let Wait::Menu(cue) = talk.poll(&program, log).unwrap() else { panic!() };
    assert!(talk.choose(cue, 2).is_err());
    assert_eq!(log.play(&program, &mut talk, &[1]).unwrap(), "[2|3] 3");
}

#[test]
fn the_roots_code_never_runs_and_an_action_cannot_change_its_own_line() {
    let (mut snapshot, mut bindings) = (graph(3, &[(0, 1, 0), (1, 2, 0)]), bindings());
    (0..2).for_each(|node| *snapshot.at(&[NODES, node, HAS_ACTION]) = Int(1));
    *snapshot.at(&[NODES, 0, HAS_CONDITION]) = Int(1);
    (1..3).for_each(|at| *snapshot.at(&[TEXTS, at]) = text(at.into(), &[(5, 0, "{x}")]));
    bindings.condition(NodeId(0), |_, _| panic!()).action(NodeId(0), |_, _| panic!());
    bindings.action(NodeId(1), |log, _| _ = log.params.arg("x", Arg::Int(7)));
    assert_eq!(play_with(&bindings, &load(&snapshot), 0, &[]), "{x} 7");
}

#[test]
fn unbound_code_is_reported_at_binding_and_then_passes() {
    let (mut snapshot, mut bindings) = (graph(2, &[(0, 1, 0)]), bindings());
    [HAS_CONDITION, HAS_ACTION].into_iter().for_each(|flag| *snapshot.at(&[NODES, 1, flag]) = Int(1));
    bindings.condition(NodeId(99), |_, _| false).action(NodeId(0), |_, _| {});
    let expected = [
        "0: in `test`, at node 1 \"1\": its condition is not bound",
        "0: code is bound to node 99, which doesn't exist",
        "0: in `test`, at node 1 \"1\": its action is not bound",
        "0: code is bound to node 0, which has no action",
    ];
    assert_eq!(brief(bindings.bind(&load(&snapshot)).warnings()), expected);
    assert_eq!(play_with(&bindings, &load(&snapshot), 0, &[]), "1");

    let warnings = crate::stagehand::bindings().bind(&compile("if not no\n  do atc")).warnings().to_vec();
    assert_eq!(
        warnings.iter().map(Problem::to_string).collect::<Vec<_>>(),
        ["the action `atc` is not bound\n  --> test.talk:4:6\n  |\n4 |   do atc\n  |      ^^^ did you mean `act`?"]
    );
}

#[test]
fn the_conversation_stays_at_a_node_until_its_line_and_its_action_have_both_ended() {
    let (database, mut bindings) = (compile("a: 1\n| do slow\ndo slow\na: 2"), bindings());
    bindings.action("slow", |log, _| log.is_acting = true);
    let (program, log) = (bindings.bind(&database), &mut Log::default());
    let talk = &mut program.start(first(&database), 0).unwrap();
    assert_eq!(log.play(&program, talk, &[]).unwrap(), "1");
    for expected in ["", "2"] {
        assert_eq!(talk.poll(&program, log).unwrap(), Wait::Action);
        log.is_acting = false;
        assert_eq!(log.play(&program, talk, &[]).unwrap(), expected);
    }
}

#[test]
fn stepping_through_untemplated_nodes_allocates_nothing() {
    let database = compile(
        "@ top\na: One.\nif yes\n  do count\neither\n  a: Two.\nor\n  a: Three.\n* Again.\n* [Once more]\n-> top",
    );
    let mut bindings = Bindings::<()>::new();
    bindings.condition("yes", |_, _| true).action("count", |_, _| {});
    let program = bindings.bind(&database);
    let mut talk = program.start(first(&database), 0).unwrap();
    let mut run = |polls| {
        (0..polls).for_each(|at| match talk.poll(&program, &mut ()).unwrap() {
            Wait::Line(cue) => assert!(talk.advance(cue)),
            Wait::Menu(cue) => assert!(talk.choose(cue, at / 4 % 2).unwrap()),
            other => panic!("{other:?}"),
        })
    };

    assert_eq!(allocation_counter::measure(|| run(10_000)).count_total, 0);
}
