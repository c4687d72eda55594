//! Scenarios as tests, and asking why not.

use crate::shell::Shell;

const INN: &str = include_str!("inn.toml");

fn inn_with(right: &str, wrong: &str) -> Shell {
    assert!(INN.contains(right), "{right}");
    let shell = Shell::new();
    shell.write("inn.toml", INN.replacen(right, wrong, 1));
    shell
}

#[test]
fn a_scenario_that_meets_its_expectations_passes() {
    let text = inn_with("", "").text("run inn.toml");
    assert_eq!(text.lines().filter(|line| line.starts_with("met ")).count(), 12, "{text}");
}

#[test]
fn why_not_names_each_of_ten_ordinary_mistakes() {
    for (right, wrong, broken, reason) in [
        ("hunger > 0.5", "hunger > 0.9", "cook", "`hunger > 0.9` doesn't hold (hunger is 0.6)"),
        ("faction = \"watch\"", "", "guard", "the NPC has no faction"),
        ("[-37, 0.5, 5.3]", "[-37, 2.5, 5.3]", "sentry", "its ray to thief hits a wall at [-40, 1.7, 5]"),
        ("sight.range = 25", "sight.range = 15", "lookout", "thief is 18.0 m away, and its sight reaches 15.0 m"),
        ("to = [59, 3, 4.3]", "to = [60.7, 3, 4.3]", "sleeper", "cut off by a wall"),
        ("slots = 2", "slots = 1", "each drinker", "every slot of stool is taken, by drinker-"),
        ("priority = 0.8", "priority = 0.4", "bard", "it scores 0.40, and `tune_up` runs with 0.50"),
        ("coins >= 3", "coins >= 30", "woodcutter", "nothing can meet `coins >= 30`, which `buy_axe` needs"),
        ("is_open = true", "is_open = false", "baker", "`is_open` doesn't hold"),
        (
            r#"[{ tree = "carry" }, { wait = 60 }]"#,
            r#"[{ wait = 60 }, { tree = "carry" }]"#,
            "porter",
            "`wait 60 s` comes first",
        ),
    ] {
        let report = inn_with(right, wrong).error("run inn.toml --json");
        let (_, answer) = report.split_once(&format!("BROKEN  {broken} must")).unwrap_or_else(|| panic!("{report}"));
        assert!(answer.contains(reason) && report.contains("has broken 1 of its 12"), "{report}");
    }
}

#[test]
fn what_must_not_happen_is_told_with_its_causes_and_only_within_its_times() {
    let forbid = |keys: &str| {
        inn_with(r#"{ record = { t = "stuck" } }"#, &format!(r#"{{ npc = "guard", does = "chase", {keys} }}"#))
    };
    let report = forbid("by = 5").error("run inn.toml --json");
    assert!(
        report.contains("guard must not begin `chase` by 5 s") && report.contains("`enemy_visible` now holds"),
        "{report}"
    );
    forbid("from = 5").text("run inn.toml");
    forbid("by = 0.05").text("run inn.toml");
}

#[test]
fn a_short_run_leaves_expectations_open() {
    let text = inn_with("hunger > 0.5", "hunger > 0.9").text("run inn.toml --frames 30");
    assert!(text.contains("open    cook must begin `eat` by 1 s"), "{text}");
}

#[test]
fn a_mistake_in_an_expectation_is_found_before_the_run() {
    for (wrong, cause) in [
        (r#"{ npc = "cok", does = "eat" }"#, "`cook`"),
        (r#"{ npc = "thief", does = "eat" }"#, "stands for no NPC"),
        (r#"{ does = "eet" }"#, "`eat`"),
        (r#"{ says = "snoer" }"#, "`snore`"),
        (r#"{ record = { t = "action_ended", outcome = "suceeded" } }"#, "`succeeded`"),
        (r#"{ does = "eat", says = "x" }"#, "exactly one"),
        (r#"{ does = "eat", by = 11 }"#, "from 0 to 10"),
        (r#"{ does = "eat", from = 3, by = 2 }"#, "from 0 to 2"),
        (r#"{ holds = "hunger > 0" }"#, "needs `npc`"),
        (r#"{ npc = "cook", holds = "hungr > 0" }"#, "`hunger`"),
        (r#"{ npc = "drinker", does = "sit", at_least = 3 }"#, "from 1 to 2"),
        (r#"{ record = { t = "door", lockd = true } }"#, "`locked`"),
    ] {
        let error = inn_with(r#"{ npc = "cook", does = "eat", by = 1 }"#, wrong).error("check inn.toml");
        assert!(error.contains(cause) && error.contains("inn.toml:"), "{error}");
    }
}

#[test]
fn a_recording_answers_for_an_npc_that_no_sample_has() {
    let shell = Shell::new();
    shell.text("run town --npcs 400 --frames 240 --record t.rec --trace t.jsonl --json");
    let trace = shell.read("t.jsonl");
    let is_sampled = |name: &String| {
        trace.lines().any(|line| line.contains("film_mind") && line.contains(&format!("\"name\":\"{name}\"")))
    };
    let npc = (1..200).rev().map(|number| format!("villager-{number}")).find(|name| !is_sampled(name)).unwrap();

    assert!(shell.error(&format!("trace why-not t.jsonl --npc {npc} --frame 200 sleep")).contains("no sample"));
    let answer = shell.text(&format!("trace why-not t.rec --npc {npc} --frame 200 sleep"));
    assert!(answer.contains("at frame 200") && answer.contains("`night` doesn't hold"), "{answer}");
    assert!(shell.text(&format!("trace why t.rec --npc {npc} --frame 200")).contains("Its tree"));
    assert!(shell.error(&format!("trace why-not t.rec --npc {npc} --frame 999 sleep")).contains("ends at frame 240"));
}

#[test]
fn rust_log_picks_one_kind_or_one_npc() {
    let shell = inn_with("", "");
    let log = |filter: &str| {
        let output = shell.command("run inn.toml --frames 60 --json").env("RUST_LOG", filter).output().unwrap();
        let text = String::from_utf8(output.stderr).unwrap();
        text.lines().filter(|line| line.starts_with("DEBUG")).map(str::to_owned).collect::<Vec<_>>()
    };
    let of_kind = log("greenroom::decision::choice=debug");
    assert!(of_kind.iter().all(|line| line.contains("greenroom::decision::choice")), "{of_kind:?}");
    assert!(of_kind.iter().any(|line| line.contains(r#"npcId="bard" action="sing""#)), "{of_kind:?}");
    let of_npc = log("greenroom[npc{name=woodcutter}]=debug");
    assert!(of_npc.len() > 2 && of_npc.iter().all(|line| line.contains("woodcutter")), "{of_npc:?}");
}

const DYING: &str = r#"
    archetypes.idler = { tactics = "none", reflexes = [], brain = { timeout = 1, sequence = [{ wait = 2 }, "wander"] } }
    [scenario]
    frames = 200
    npcs = [{ archetype = "idler", name = "victim", at = [0, 0, 0] }, { archetype = "idler", name = "idler", at = [3, 0, 0] }]
    changes = [{ time = 1, kill = ["victim"] }]
    must = [{ npc = "victim", holds = "is_dead(self)" }, { npc = "idler", does = "wait" }, { npc = "idler", does = "wander" }]
    must_not = [{ npc = "victim", holds = "state == dead" }]
"#;

#[test]
fn the_dead_and_those_who_only_wait_are_judged_and_explained() {
    let shell = Shell::new();
    shell.write("s.toml", DYING);
    let report = shell.error("run s.toml --json --trace t.jsonl");
    for line in [
        "met     victim must come to `is_dead(self)`",
        "BROKEN  victim must not come to",
        "met     idler must begin `wait`",
        "the waits before it take 2 s, and its `timeout` is 1 s",
    ] {
        assert!(report.contains(line), "{report}");
    }
    assert!(shell.text("trace why t.jsonl --npc idler --frame 30").contains("idler goes on to `wait 2 s`"));
}

#[test]
fn a_trace_answers_for_its_last_frame() {
    let shell = Shell::new();
    shell.text("run guard --frames 300 --trace t.jsonl --json");
    assert!(shell.text("trace why-not t.jsonl --npc guard chase").contains("`enemy_visible` doesn't hold"));
}

#[test]
fn words_that_no_conversation_has_are_a_mistake() {
    let shell = Shell::new();
    shell.write(
        "inn/dialogue/inn.talk",
        "actor keeper: Keeper\nvalue rooms: count\n=== inn\nkeeper: I have {rooms} rooms free.\n",
    );
    for (words, is_known) in [("rooms free", true), ("have 3 rooms", true), ("roms free", false)] {
        let scenario = format!("facts.rooms = 3\nscenario.must_not = [{{ says = \"{words}\" }}]");
        shell.write("inn/inn.toml", scenario);
        if is_known {
            shell.text("check inn");
        } else {
            assert!(shell.error("check inn").contains("no line has those words"));
        }
    }
}
