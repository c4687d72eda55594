//! Trace files: whole, cut off, damaged, saved otherwise and large.

use crate::client::*;
use greenroom::inspector::TraceFile;
use greenroom::trace::Pace;
use greenroom::*;
use serde_json::{Value, json};
use std::{fs, sync::LazyLock};

/// The text of a trace in which the baker is threatened after frame 30.
fn write(has_samples: bool) -> String {
    let (mut stage, file) = (bakery(), tempfile::NamedTempFile::new().unwrap());
    let (trace, pace) = (stage.trace(), Pace::Lossless);
    if has_samples { trace.write_to(file.path(), pace) } else { trace.write_records_to(file.path(), pace) }.unwrap();
    run(&mut stage, 30);
    threaten(&stage);
    run(&mut stage, 120);
    stage.close().unwrap();
    fs::read_to_string(file).unwrap()
}

static TRACE: LazyLock<String> = LazyLock::new(|| write(true));

fn open(bytes: impl AsRef<[u8]>) -> Result<TraceFile> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("t.jsonl"), bytes).unwrap();
    TraceFile::open(folder.path().join("t.jsonl"))
}

fn kinds(file: &TraceFile, frame: u64) -> Vec<&'static str> {
    file.why("baker", frame).unwrap().causes.iter().map(|record| record.detail.kind()).collect()
}

#[test]
fn why_is_the_same_however_the_file_was_saved_and_with_no_film() {
    let sorted: String =
        TRACE.lines().map(|line| format!("{}\n\n", serde_json::from_str::<Value>(line).unwrap())).collect();
    let utf16: Vec<u8> = format!("\u{feff}{}", *TRACE).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", TRACE.trim_end().replace('\n', "\r\n"));
    for bytes in [TRACE.as_bytes(), sorted.as_bytes(), &utf16, windows.as_bytes(), write(false).as_bytes()] {
        let file = open(bytes).unwrap();
        assert!(file.is_complete() && file.last_frame() == 150);
        assert_eq!(kinds(&file, 29), ["control_taken", "action_started"]);
        assert_eq!(kinds(&file, 35), ["message", "threat_event", "reflex"]);
        assert_eq!(kinds(&file, 130), ["message", "threat_event", "tactic", "action_started"]);
    }
    assert!(!write(false).contains("film_"));
}

#[test]
fn a_file_that_is_cut_off_anywhere_after_its_first_line_opens() {
    let first = TRACE.find('\n').unwrap();
    for end in (first..TRACE.len() - 2).step_by(997) {
        // Some file systems leave zeros where the last writes should be.
        for tail in [&[][..], &[0; 100]] {
            let file = open([&TRACE.as_bytes()[..end + 1], tail].concat()).unwrap();
            assert!(!file.is_complete());
            assert!(file.last_frame() < 36 || kinds(&file, 35).len() == 3);
        }
    }
}

#[test]
fn mistakes_name_the_file_and_the_place() {
    let error = |bytes: &str| open(bytes).unwrap_err().to_string();
    assert!(error("").ends_with("t.jsonl: it holds no trace record"));
    assert!(error("v 0 0 0").contains("t.jsonl:1: not a trace record"));
    assert!(error(&TRACE.replacen('\n', "\n{\"t\":\"bark\",\n", 1)).contains("t.jsonl:2: not a trace record"));
    assert!(error(&TRACE.replacen("\"format\":1", "\"format\":9", 1)).contains("has format 9"));
    let file = open(&*TRACE).unwrap();
    assert!(file.why("bakre", 50).unwrap_err().to_string().contains("did you mean `baker`"));
    assert!(file.why("baker", 151).unwrap_err().to_string().contains("ends at frame 150"));
}

#[test]
fn a_record_that_is_damaged_inside_shows_as_a_fault_and_the_rest_is_there() {
    let file = open(TRACE.replacen("\"t\":\"threat_event\",\"npcId\"", "\"t\":\"threat_event\",\"who\"", 1)).unwrap();
    assert!(file.why("baker", 35).unwrap().to_string().contains("earlier causes aren't in the trace"));
    let client = Client::of(&Inspector::builder().view(file).unwrap());
    let rows = client.ask("messages", json!({ "words": "", "everything": false }))["rows"].to_string();
    assert!(rows.contains("missing field `npcId`") && rows.contains("aims at baker"), "{rows}");
    assert_eq!(client.map(Some(1.0))["frame"], 60);
}

#[test]
fn an_npc_that_has_left_or_has_outrun_its_portrait_is_not_shown_as_it_was() {
    let (mut stage, file) =
        (stage("archetypes.post = {}", &Registry::standard()), tempfile::NamedTempFile::new().unwrap());
    stage.trace().write_to(file.path(), Pace::Lossless).unwrap();
    // There are more NPCs than are sampled in one frame.
    let posts: Vec<EntityId> = (0..60).map(|_| stage.spawn(Npc::new("post")).unwrap()).collect();
    run(&mut stage, 10);
    posts.iter().for_each(|&post| stage.order(post, actions::MoveTo::new([9.0, 0.0, 9.0])).unwrap());
    run(&mut stage, 10);
    stage.despawn(posts[0]).unwrap();
    run(&mut stage, 30);
    stage.close().unwrap();
    let told = |npc, frame| TraceFile::open(&file).unwrap().why(npc, frame).unwrap().to_string();
    assert!(told("post-60", 11).contains("starts move_to") && !told("post-60", 11).contains("nothing to do"));
    assert!(told("post-1", 40).starts_with("post-1 at frame 40: not on the stage"));
}

#[test]
fn a_large_file_is_not_read_into_memory() {
    let (mut text, file) =
        (TRACE.lines().take(2).collect::<Vec<_>>().join("\n") + "\n", tempfile::NamedTempFile::new().unwrap());
    for (frame, npc) in (0..2000).flat_map(|frame| (0..100).map(move |npc| (frame, npc))) {
        let common = format!(r#""id":"{frame}:{npc}v0:0","frame":{frame},"time":{},"ts":0"#, f64::from(frame) / 60.0);
        text += &format!(
            "{{\"t\":\"action_started\",\"npcId\":\"n{npc}\",\"action\":\"a{frame}\",\"control\":\"brain\",{common}}}\n"
        );
    }
    fs::write(&file, &text).unwrap();
    let mut told = String::new();
    let memory =
        allocation_counter::measure(|| told = TraceFile::open(&file).unwrap().why("n7", 40).unwrap().to_string());
    assert!(told.contains("n7 starts a40\n"), "{told}");
    assert!(memory.bytes_max < text.len() as u64 / 3, "{} of {}", memory.bytes_max, text.len());
}
