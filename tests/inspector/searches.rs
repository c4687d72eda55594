//! Searches that have to go through the whole of a large trace.

use crate::client::*;
use greenroom::inspector::TraceFile;
use greenroom::*;
use serde_json::{Value, json};
use std::fmt::Write;
use tempfile::NamedTempFile;

/// A trace of 40 MB, in which all that is worth finding is in the first second.
fn large_trace() -> NamedTempFile {
    let mut text = String::new();
    let mut add = |frame: u32, sequence: u32, keys: &str| {
        let time = f64::from(frame) / 60.0;
        writeln!(text, r#"{{{keys},"id":"{frame}:stage:{sequence}","frame":{frame},"time":{time},"ts":0}}"#).unwrap();
    };
    let request = |rejected: &str| {
        format!(
            r#""t":"llm_request","purpose":"line","about":"x","prompt":[],"answer":"Hm.","rejected":{rejected},"error":null,"latency_ms":1,"tokens":1"#
        )
    };
    add(1, 0, r#""t":"action_started","npcId":"pedlar","action":"leave","control":"brain""#);
    add(1, 1, r#""t":"message","from":"game","to":"pedlar","kind":"aim","data":{"by":"player"}"#);
    (2..10).for_each(|frame| add(frame, 0, &request(r#""it is too short""#)));
    (10..50).for_each(|frame| add(frame, 0, &request("null")));
    let filler = format!(
        r#""t":"message","from":"baker","to":"smith","kind":"gossip","data":{{"words":"{}"}}"#,
        "la ".repeat(300)
    );
    (60..40_000).for_each(|frame| add(frame, 0, &filler));
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

/// Asks until the search is whole, as the page does.
fn whole(client: &Client, page: &str, request: Value) -> Value {
    std::iter::repeat_with(|| client.ask(page, request.clone()))
        .take(1000)
        .find(|it| it["searching"].is_null())
        .unwrap()
}

#[test]
fn each_search_finds_what_is_at_the_start_and_an_overwritten_file_is_told_of() {
    let file = large_trace();
    let client = Client::of(&Inspector::builder().view(TraceFile::open(&file).unwrap()).unwrap());
    for filter in
        [json!({ "words": "aims" }), json!({ "words": "", "label": "aim" }), json!({ "words": "", "actor": "player" })]
    {
        let mut request = filter;
        request["everything"] = false.into();
        let answer = whole(&client, "messages", request);
        assert_eq!(each(&answer["rows"], "/entry/text"), ["player aims at pedlar"]);
        assert_eq!(answer["labels"], json!(["aim", "gossip"]));
    }
    assert_eq!(whole(&client, "llm", json!({ "rejected": true }))["requests"].as_array().unwrap().len(), 8);
    let found = client.ask("find", json!({ "words": "pedl" }));
    assert!(found[0]["name"] == "pedlar" && found[0]["time"].as_f64().unwrap() < 1.0, "{found}");
    assert_eq!(client.ask("overview", json!({}))["notices"], json!([]));

    std::fs::write(&file, "").unwrap();
    assert!(client.ask("overview", json!({}))["notices"][0].as_str().unwrap().contains("overwritten"));
    let answer = whole(&client, "messages", json!({ "words": "file", "everything": true }));
    assert_eq!(answer["rows"], json!([]));
}
