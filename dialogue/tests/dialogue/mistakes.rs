//! What a writer is told of a mistake in a source.

use crate::stagehand::*;
use greenroom_dialogue::*;

fn mistakes(files: &[(&str, String)]) -> Vec<Problem> {
    let Err(Error::Files(problems)) = Manifest::from_files(files.to_vec()) else { panic!("{files:?} has no mistake") };
    problems
}

#[test]
fn each_mistake_is_reported_once_at_its_line() {
    for (text, expected) in [
        ("Hello there", "3: `Hello there` has no speaker"),
        ("b: Hi", "3: unknown actor `b`"),
        ("a:", "3: the words are missing"),
        ("*", "3: something is missing after `*`"),
        ("* [Ask", "3: the label's `[` is never closed"),
        ("a: {gold}", "3: unknown placeholder `{gold}`"),
        ("a: {gold", "3: `{gold` is never closed"),
        ("a: Hi\n| one: Ho", "4: there is no number to pick the form `one` by"),
        ("a: Hi\n| other: Ho", "4: the form `other` is given twice"),
        ("a: Hi\n| if yes", "4: `| if` doesn't fit the line above"),
        ("a: Hi\n| shout", "4: `shout` is no detail"),
        ("a: Hi\n| about b", "4: unknown actor `b`"),
        ("a: Hi\n| action = x", "4: the property name `action` is reserved"),
        ("a: 1\n| x = 1\na: 2\n| x = y", "6: `x` is text here, and a number where it first stands"),
        ("a: Hi\n  a: Ho", "4: this line's indent matches no line above"),
        ("a: Hi\nelse\n  a: Ho", "4: this `else` follows no `if` with the same indent"),
        ("-> nowhere", "3: unknown label `nowhere`"),
        ("@ x\n-> x", "3: this jumps round in a circle, with no line on the way"),
        ("@ x\n@ x", "4: the label `x` is taken"),
        ("a: 1 #id:5\na: 2 #id:5", "4: the id 5 is already used at test.talk:3"),
        ("a: 1 #id:5 more", "3: `#id:5 more` is no id"),
        ("actor a", "3: `a` is already defined at test.talk:1"),
        ("actor b\n| gender female", "4: unknown gender `female`"),
        ("locale pt_BR\nlocale pt-br", "4: `pt-br` is the same locale as `pt_BR`"),
        ("actor a\na: Hi\na: Ho\n=== c", "2: this is outside any conversation"),
    ] {
        assert_eq!(brief(&mistakes(&[("test.talk", source(text))])), [expected], "{text}");
    }
}

#[test]
fn a_new_file_cannot_change_the_primary_locale() {
    let found = brief(&mistakes(&[("german.talk", "locale de".into()), ("main.talk", "locale en".into())]));
    assert_eq!(found, ["1: locales are all declared in one file, and there is one at german.talk:1"]);
}

#[test]
fn mistakes_in_several_files_come_together_with_advice() {
    let files = [
        ("one.talk", source("value gold: int\n@ menu\na: {glod}\n-> mneu")),
        ("two.talk", "=== d\n  aa: \u{1b}[2J{\u{1b}".into()),
    ];
    let shown: Vec<String> = mistakes(&files).iter().map(Problem::to_string).collect();
    let expected = [
        "unknown placeholder `{glod}`
  --> one.talk:5:5
  |
5 | a: {glod}
  |     ^^^^ did you mean `gold`? To declare it, write `value glod: text`",
        "unknown label `mneu`
  --> one.talk:6:4
  |
6 | -> mneu
  |    ^^^^ did you mean `menu`? A jump stays within its conversation",
        r"`{\u{1b}` is never closed
  --> two.talk:2:3
  |
2 |   aa: \u{1b}[2J{\u{1b}
  |   ^^ for a brace, write `{{`",
        r"unknown actor `aa`
  --> two.talk:2:3
  |
2 |   aa: \u{1b}[2J{\u{1b}
  |   ^^ did you mean `a`? To add one, write `actor aa`",
    ];
    assert_eq!(shown, expected);
}

#[test]
fn a_mistake_shows_its_own_line_with_any_kind_of_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["actor a", "", "=== c", "b: Hi", "a: Ho"].join(end);
        let shown = mistakes(&[("test.talk", text)])[0].to_string();
        assert!(shown.contains("\n4 | b: Hi\n  | ^ "), "{shown}");
    }
}

#[test]
fn a_mistake_in_a_sheet_shows_its_row() {
    let files = [
        ("test.talk", "locale en\nlocale de\nactor a\n=== c\na: Hi #id:1".to_owned()),
        ("de.csv", "id,de\r\n\r\nline-1,Hallo {du\r\n".to_owned()),
    ];
    let expected = "`{du` is never closed
  --> de.csv:3:1
  |
3 | line-1,Hallo {du
  | ^^^^^^ for a brace, write `{{`";
    assert_eq!(mistakes(&files)[0].to_string(), expected);
}
