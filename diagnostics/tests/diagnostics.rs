//! How problems and suggestions read.

use greenroom_diagnostics::{Problem, excerpt, suggest};

fn problem_at(line: usize, column: usize) -> Problem {
    Problem::in_file("a.toml", "wrong".to_owned()).at(line, column)
}

/// The source line and its underline as they are printed, without their margin.
fn drawn(line: &str, column: usize) -> [String; 2] {
    let shown = problem_at(1, column).with_line(line).to_string();
    let rows: Vec<&str> = shown.lines().collect();
    assert_eq!(rows.len(), 5, "{shown}");
    [rows[3][4..].to_owned(), rows[4][4..].to_owned()]
}

#[test]
fn problem_shows_its_line_with_the_help_beside_the_word() {
    let text = "\r\n".repeat(13) + "    while = \"enemy_visable\"\r\nnext = 1\r\n";
    let problem = Problem::in_file("content/guard.toml", "unknown condition `enemy_visable`".to_owned())
        .at(14, 13)
        .with_help(Some(suggest("enemy_visable", ["hurt", "enemy_visible"])))
        .with_source(&text);
    let expected = r#"unknown condition `enemy_visable`
  --> content/guard.toml:14:13
   |
14 |     while = "enemy_visable"
   |             ^^^^^^^^^^^^^^^ did you mean `enemy_visible`?"#;
    assert_eq!(problem.to_string(), expected);
}

#[test]
fn problem_with_no_source_line_ends_with_its_help() {
    let help = || Some("mend it".to_owned());
    let whole_file = Problem::in_file("a.toml", "wrong".to_owned()).with_help(help()).with_source("text");
    assert_eq!(whole_file.to_string(), "wrong\n  --> a.toml\n  help: mend it");
    for line in [0, 2, 9] {
        let shown = problem_at(line, 1).with_help(help()).with_source("text\n\n").to_string();
        assert_eq!(shown, format!("wrong\n  --> a.toml:{line}:1\n  help: mend it"));
    }
}

#[test]
fn underline_covers_a_name_a_number_a_string_or_one_sign() {
    assert_eq!(drawn("run_speed = -1.5", 1)[1], "^^^^^^^^^");
    assert_eq!(drawn("a = -1.5, b", 5)[1], "    ^^^^");
    assert_eq!(drawn(r#"a = "x\"y" # z"#, 5)[1], "    ^^^^^^");
    assert_eq!(drawn("a = [1]", 5)[1], "    ^");
    assert_eq!(drawn("a =", 99)[1], "   ^");
}

#[test]
fn underline_stays_under_its_word_after_tabs_and_wide_characters() {
    assert_eq!(drawn("\t衛兵 = 門番", 7), ["    衛兵 = 門番", "           ^^^^"]);
}

#[test]
fn very_long_line_is_cut_around_the_place() {
    let padding = "1,".repeat(250_000);
    let [line, underline] = drawn(&format!("{padding}oops,{padding}"), 500_001);
    assert_eq!(line, format!("...{}oops{}...", "1,".repeat(30), ",1".repeat(30)));
    assert_eq!(underline, " ".repeat(63) + "^^^^");
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let text = "\u{1b}[2J \u{9b}31m\u{7}\r\0 \"é\\";
    for column in 0..20 {
        let problem = Problem::in_file(text, text.to_owned()).at(1, column).with_help(Some(text.to_owned()));
        let shown = problem.with_line(text).to_string();
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
    }
    assert_eq!(excerpt(&"\n".repeat(41)), "\\n".repeat(40) + "...");
}

#[test]
fn typo_gets_a_suggestion_and_a_strange_name_gets_the_list() {
    assert_eq!(suggest("Gaurd", ["civilian", "guard"]), "did you mean `guard`?");
    assert_eq!(suggest("dragon", ["civilian", "guard"]), "the known ones are `civilian`, `guard`");
    assert_eq!(suggest("dragon", [""; 0]), "none is defined");
}
