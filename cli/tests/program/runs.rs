//! `run`, `replay` and `trace summary`.

use crate::shell::Shell;
use serde_json::Value;
use std::collections::HashSet;
use std::{env, fs};

impl Shell {
    /// Checks that a trace has the records and keys that outside readers rely on, and agrees with the report.
    fn check_trace(&self, file: &str, report: &Value) {
        let records: Vec<Value> = self.read(file).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let of_kind = |kind: &'static str| records.iter().filter(move |record| record["t"] == kind);
        for (kind, keys) in [
            ("session_start", &["unity"][..]),
            ("scene_loaded", &["name"]),
            ("threat_event", &["npcId", "source", "distance_m"]),
            ("suspicion", &["npcId", "angleDeg", "time_in_suspicious_ms"]),
            ("reflex_latency", &["npcId", "lat_ms", "lat_us", "variant", "params"]),
            ("message", &["from", "to"]),
            ("summary", &["reflex"]),
        ] {
            let whole = |record: &Value| keys.iter().chain(&["ts", "id"]).all(|key| !record[key].is_null());
            assert!(of_kind(kind).count() > 0 && of_kind(kind).all(whole), "{kind}");
        }
        assert_eq!(report["messages"], of_kind("message").count());
        assert_eq!(report["reflex"]["count"], of_kind("reflex_latency").count());
        assert_eq!(report["reflex"], records.last().unwrap()["reflex"]);
        assert_eq!(report["reflex"], self.json(&format!("trace summary {file}"))["reflex"]);
        let mut seen = HashSet::new();
        for record in &records {
            assert!(record["cause"].as_str().is_none_or(|cause| seen.contains(cause)), "{record} precedes its cause");
            assert!(seen.insert(record["id"].as_str().unwrap()), "{record} repeats an id");
        }
    }
}

#[test]
fn standoff_tells_of_aims_from_three_sides_and_ends_with_a_summary() {
    let account = Shell::new().text("run standoff --frames 2400");
    for phrase in
        ["from the front.", "from the side.", "from behind.", "reacts with", "warns", "been spared", "state hash"]
    {
        assert!(account.contains(phrase), "{phrase}");
    }
}

#[test]
fn the_report_and_the_trace_agree() {
    let shell = Shell::new();
    let report = shell.json("run standoff --npcs 30 --frames 600 --trace t.jsonl --full-detail");
    assert!(report["frames"] == 600 && report["npcs"] == 30 && report["dead_letters"] == 0);
    assert!(report["step_ms"]["p50"].as_f64() <= report["step_ms"]["max"].as_f64());
    assert!(report["barks"]["canned"].as_u64() > Some(0) && report["barks"]["generated"] == 0);
    shell.check_trace("t.jsonl", &report);
}

#[test]
fn threads_saves_replays_and_realtime_all_reach_the_same_hash() {
    let shell = Shell::new();
    let hash = |line: &str| shell.json(line)["state_hash"].clone();
    let expected = hash("run standoff --npcs 150 --seed 5 --frames 400 --threads 1 --record whole.rec");
    hash("run standoff --npcs 150 --seed 5 --frames 130 --threads 2 --save a.sav");
    hash("run standoff --load a.sav --frames 240 --threads 4 --save a.sav");
    assert_eq!(hash("run standoff --load a.sav --frames 30 --realtime --record end.rec"), expected);
    assert_eq!([hash("replay whole.rec --threads 4"), hash("replay end.rec")], [expected.clone(), expected.clone()]);
    assert_ne!(hash("run standoff --npcs 150 --seed 6 --frames 400"), expected);
}

#[test]
fn a_crowd_arrives_the_same_through_a_save_and_a_replay() {
    let shell = Shell::new();
    let whole = shell.json("run crowd --npcs 100 --frames 1800 --record a.rec");
    assert!(whole["arrivals"].as_u64() > Some(40) && whole["failed_moves"] == 0, "{whole}");
    let replayed = shell.json("replay a.rec --threads 4");
    assert_eq!((&replayed["state_hash"], &replayed["arrivals"]), (&whole["state_hash"], &whole["arrivals"]));
    shell.json("run crowd --npcs 100 --frames 1000 --save a.sav");
    assert_eq!(shell.json("run crowd --load a.sav --frames 800")["state_hash"], whole["state_hash"]);
    assert_eq!(shell.output("run standoff --load a.sav").status.code(), Some(1));
}

#[test]
fn a_trace_is_summed_up_when_cut_off_or_saved_as_utf16() {
    let shell = Shell::new();
    shell.json("run standoff --frames 300 --trace t.jsonl");
    let (text, whole) = (shell.read("t.jsonl"), shell.json("trace summary t.jsonl"));
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    shell.write("utf16.jsonl", windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    assert_eq!(shell.json("trace summary utf16.jsonl"), whole);
    shell.write("cut.jsonl", &text[..text.len() - 20]);
    let cut = shell.json("trace summary cut.jsonl");
    assert!(cut["complete"] == false && whole["complete"] == true && cut["reflex"] == whole["reflex"]);
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    let shell = Shell::new();
    shell.write("broken.obj", "v 0 0 0\nv 1 x 0\n");
    shell.write("bad.jsonl", "\nhello\n");
    shell.write("empty.jsonl", "");
    for (line, status, expected) in [
        ("run standof", 1, "did you mean `standoff`?"),
        ("run standoff --level absent.obj", 1, "absent.obj: can't be read"),
        ("run standoff --level broken.obj", 1, "broken.obj:2: `x` is not a number"),
        ("run standoff --load broken.obj", 1, "broken.obj: it is not a Greenroom save"),
        ("run standoff --level broken.obj --trace broken.obj", 1, "named twice"),
        ("run standoff --save nowhere/a.sav", 1, "can't be written"),
        ("run standoff --llm ftp://localhost", 1, "is not a server's address"),
        ("replay absent.rec", 1, "absent.rec: can't be read"),
        ("trace summary bad.jsonl", 1, "bad.jsonl:2: not a trace record"),
        ("trace summary empty.jsonl", 1, "holds no trace record"),
        ("run standoff --threads 0", 2, "--threads"),
        ("run standoff --model any", 2, "--llm"),
        ("run standoff --nudges", 2, "--llm"),
        ("llm barks town -o x.toml --persona gaurd", 1, "did you mean `guard`?"),
        ("run", 2, "Usage"),
    ] {
        let output = shell.output(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && message.contains(expected) && output.stdout.is_empty(),
            "{line}: {message}"
        );
    }
}

#[test]
fn an_empty_cast_and_no_frames_are_fine() {
    let shell = Shell::new();
    assert_eq!(shell.json("run standoff --npcs 0 --frames 60")["reflex"]["count"], 0);
    assert!(shell.json("run standoff --npcs 1 --frames 3000")["reflex"]["count"].as_u64() > Some(5));
    assert_eq!(shell.json("run standoff --frames 0")["frames"], 0);
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn real_levels_give_at_least_thirty_reflexes() {
    let data = env::var("GREENROOM_DATA").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data").into());
    for level in ["dungeon", "nav_test", "undulating"] {
        let shell = Shell::new();
        shell.write("level.obj", fs::read(format!("{data}/recast/{level}.obj")).unwrap());
        let report = shell.json("run standoff --level level.obj --npcs 200 --frames 3600 --trace t.jsonl");
        println!("{level}: {report}");
        assert!(report["reflex"]["count"].as_u64() >= Some(30));
        shell.check_trace("t.jsonl", &report);
    }
}

#[test]
fn tracks_have_a_line_for_each_npc_and_player_in_each_frame() {
    let shell = Shell::new();
    shell.write(
        "walk.toml",
        r#"
        [scenario]
        frames = 120
        level.floors = [{ from = [-9, 0, -9], to = [9, 0, 9] }]
        players = [{ at = [0, 0, -5], script = [{ walk = [8, 0, -5], speed = 2 }] }]
        npcs = [{ archetype = "walker", name = "ann", at = [0, 0, 0] }]
        [archetypes.walker]
        brain = { action = "move_to", to = [0, 0, 8] }"#,
    );
    shell.text("run walk.toml --tracks walk.jsonl");
    let text = shell.read("walk.jsonl");
    let rows: Vec<serde_json::Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(rows.len(), 240);
    for (name, axis, speed, place) in [("ann", 2, 1.4, 2.55), ("player", 0, 2.0, 4.0)] {
        let row = rows.iter().find(|row| row["name"] == name && row["frame"] == 120).unwrap();
        let is_near = |value: &serde_json::Value, wanted: f64| (value.as_f64().unwrap() - wanted).abs() < 0.06;
        assert!(is_near(&row["time"], 2.0) && is_near(&row["position"][axis], place), "{row}");
        assert!(is_near(&row["velocity"][axis], speed) && is_near(&row["facing"][axis], 1.0), "{row}");
    }
}
