//! `trace why`, `trace export` and the inspector's options.

use crate::shell::Shell;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

#[test]
fn why_tells_the_chain_of_causes_from_a_trace_or_a_recording() {
    let shell = Shell::new();
    shell.json("run town --frames 1200 --trace t.jsonl --record t.rec");
    let told = shell.text("trace why t.jsonl --npc healer --frame 1190");
    let places = [
        "healer at frame 1190: move_to, for a purpose",
        "cry_of_pain",
        "the event injury begins",
        "healer starts move_to",
        "running",
    ];
    assert!(places.map(|words| told.find(words).unwrap_or_else(|| panic!("{words}: {told}"))).is_sorted(), "{told}");
    assert_eq!(shell.text("trace why t.rec --npc healer --frame 1190"), told);
    assert!(shell.error("trace why t.jsonl --npc heeler").contains("did you mean `healer`?"));
}

#[test]
fn a_name_with_a_terminal_escape_is_spelt_out() {
    let shell = Shell::new();
    shell.json("run standoff --frames 200 --trace t.jsonl");
    shell.write("odd.jsonl", shell.read("t.jsonl").replace("wander", "\\u001b[2J").replace("player", "\\u001b[2J"));
    let told: String =
        (1..=8).map(|npc| shell.text(&format!("trace why odd.jsonl --npc civilian-{npc} --frame 20"))).collect();
    assert!(told.contains("\\u{1b}[2J") && !told.contains('\u{1b}'), "{told}");
}

#[test]
fn an_export_has_an_arrow_forward_in_time_for_each_message_even_when_the_trace_is_cut_off() {
    let shell = Shell::new();
    shell.json("run town --frames 1200 --trace t.jsonl");
    let text = shell.read("t.jsonl");
    shell.write("cut.jsonl", &text.as_bytes()[..text.len() - 3000]);
    shell.text("trace export cut.jsonl -o out.json");
    let export: Value = serde_json::from_str(&shell.read("out.json")).unwrap();
    let of = |phase: &'static str| export["traceEvents"].as_array().unwrap().iter().filter(move |it| it["ph"] == phase);
    let number = |event: &Value, key: &str| event[key].as_u64().unwrap();

    let (mut ends, mut starts) = (BTreeMap::new(), BTreeSet::new());
    for (thread, start, length) in of("X").map(|it| (number(it, "tid"), number(it, "ts"), number(it, "dur"))) {
        assert!(ends.insert(thread, start + length).unwrap_or(0) <= start, "slices overlap");
        starts.insert((thread, start));
    }
    assert_eq!(shell.json("trace summary cut.jsonl")["messages"], of("f").count());
    for (sent, read) in of("s").zip(of("f")) {
        assert!(sent["id"] == read["id"] && number(sent, "ts") < number(read, "ts"));
        assert!([sent, read].iter().all(|end| starts.contains(&(number(end, "tid"), number(end, "ts")))));
    }
    assert!(of("b").count() > 40 && of("b").count() == of("e").count() && of("f").count() > 100);
    assert!(of("M").any(|it| it["args"]["name"] == "selector/goal"));
}

#[test]
fn a_busy_port_is_an_error_that_says_what_to_do() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    for command in ["demo", "run guard --inspect"] {
        let error = Shell::new().error(&format!("{command} --no-open --port {port}"));
        assert!(error.contains(&format!("port {port} is in use by another program. Choose another")), "{error}");
    }
}
