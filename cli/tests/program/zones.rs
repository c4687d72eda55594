//! `greenroom zone`, as several processes with a real `nats-server`.

#[path = "../../../zones/tests/zones/server.rs"]
mod server;

use greenroom_world::Rng;
use serde_json::Value;
use server::{Server, free_port};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

fn greenroom(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_greenroom"));
    command.current_dir(folder).args(line.split_whitespace()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// A zone's process, which is killed if the test fails.
struct Process(Option<Child>);

impl Process {
    /// `N` in the line stands for the zone's number.
    fn start(folder: &Path, server: &Server, line: &str, zone: u32) -> Self {
        let line = format!("zone {} --zone {zone} --nats {}", line.replace('N', &zone.to_string()), server.url());
        Self(Some(greenroom(folder, &line).spawn().unwrap()))
    }

    fn output(mut self) -> Output {
        self.0.take().unwrap().wait_with_output().unwrap()
    }

    fn summary(self) -> Value {
        let output = self.output();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

fn play(folder: &Path, server: &Server, line: &str, zones: u32) -> Vec<Value> {
    let processes: Vec<Process> = (1..=zones).map(|zone| Process::start(folder, server, line, zone)).collect();
    processes.into_iter().map(Process::summary).collect()
}

fn sum(summaries: &[Value], key: &str) -> u64 {
    summaries.iter().map(|summary| summary[key].as_u64().unwrap()).sum()
}

fn text(folder: &Path, line: &str) -> String {
    let output = greenroom(folder, line).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
#[ignore = "needs nats-server"]
fn townsfolk_travel_between_zones_and_each_zone_replays_alone_and_why_follows_them() {
    let (server, folder) = (Server::new(), tempfile::tempdir().unwrap());
    let folder = folder.path();
    let line = "town --of 2 --frames 1800 --json --record N.rec --trace N.jsonl";
    let summaries = play(folder, &server, line, 2);
    assert_eq!(sum(&summaries, "npcs"), 80);
    assert_eq!([&summaries[0]["sent"], &summaries[1]["sent"]], [&summaries[1]["received"], &summaries[0]["received"]]);
    assert!(summaries.iter().all(|summary| summary["sent"].as_u64() > Some(0) && summary["frames"] == 1800));
    for (zone, summary) in (1..).zip(&summaries) {
        let replayed: Value = serde_json::from_str(&text(folder, &format!("replay {zone}.rec --json"))).unwrap();
        assert_eq!(replayed["state_hash"], summary["state_hash"]);
    }

    let trace = fs::read_to_string(folder.join("2.jsonl")).unwrap();
    let arrival: Value =
        serde_json::from_str(trace.lines().find(|line| line.contains("\"t\":\"arrival\"")).unwrap()).unwrap();
    let question =
        format!("--npc {} --frame {}", arrival["npcId"].as_str().unwrap(), arrival["frame"].as_u64().unwrap() + 60);
    for files in ["1.jsonl 2.jsonl", "2.rec 1.rec"] {
        let why = text(folder, &format!("trace why {files} {question}"));
        let zones: Vec<&str> = why.lines().filter_map(|line| line.split("s  zone ").nth(1)?.get(..1)).collect();
        assert!(
            zones.first() == Some(&"1") && zones.last() == Some(&"2") && !why.contains("what led to this"),
            "{why}"
        );
    }
    assert!(text(folder, &format!("trace why 2.jsonl {question}")).contains("what led to this happened in zone 1"));
    assert!(text(folder, &format!("trace why 1.jsonl {question}")).contains("left for zone 2"));

    let again = play(folder, &server, "town --of 2 --frames 600 --json", 2);
    assert!(sum(&again, "npcs") == 80 && again.iter().all(|summary| summary["last_frame"] == 2400));
}

#[test]
#[ignore = "needs nats-server"]
fn every_npc_exists_once_after_zones_and_the_server_have_been_killed_at_random() {
    let (mut server, folder) = (Server::new(), tempfile::tempdir().unwrap());
    let folder = folder.path();
    let line = "crowd --npcs 150 --of 3 --frames 2400 --realtime --save-every 700ms --json";
    let mut zones: Vec<Option<Process>> =
        (1..=3).map(|zone| Some(Process::start(folder, &server, line, zone))).collect();
    let seed = std::env::var("GREENROOM_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut rng = Rng::new(seed, "test", "kills");
    let mut kills = [0; 4];
    for round in 0..16 {
        std::thread::sleep(Duration::from_secs_f32(rng.between(1.0, 2.2)));
        let victim = if round < 4 { round } else { (rng.between(0.0, 4.0) as usize).min(3) };
        kills[victim] += 1;
        match zones.get_mut(victim) {
            Some(zone) => *zone = None,
            None => server.kill(),
        }
        std::thread::sleep(Duration::from_secs_f32(rng.between(0.0, 0.4)));
        server.start();
        // As a service manager would, this also starts a zone again that had no server when it was starting.
        for (zone, process) in (1..).zip(&mut zones) {
            if process.as_mut().is_none_or(|process| process.0.as_mut().unwrap().try_wait().unwrap().is_some()) {
                *process = Some(Process::start(folder, &server, line, zone));
            }
        }
    }
    let summaries: Vec<Value> = zones.into_iter().flatten().map(Process::summary).collect();
    println!(
        "Zones 1 to 3 and the server were killed {kills:?} times, and {} NPCs were handed over.",
        sum(&summaries, "sent")
    );
    assert_eq!(sum(&summaries, "sent"), sum(&summaries, "received"));
    assert!(sum(&summaries, "sent") > 40 && summaries.iter().all(|summary| summary["last_frame"] == 2400));

    // One more frame from the stored saves shows who is where.
    play(folder, &server, "crowd --npcs 150 --of 3 --frames 1 --json --tracks N.jsonl", 3);
    let mut copies = BTreeMap::<String, u32>::new();
    for zone in 1..=3 {
        for line in fs::read_to_string(folder.join(format!("{zone}.jsonl"))).unwrap().lines() {
            *copies
                .entry(serde_json::from_str::<Value>(line).unwrap()["name"].as_str().unwrap().to_owned())
                .or_default() += 1;
        }
    }
    assert_eq!(copies, (1..=150).map(|number| (format!("civilian-{number}"), 1)).collect());
}

#[test]
#[ignore = "needs nats-server"]
fn a_zone_with_another_game_is_refused_while_the_first_plays_on() {
    let (server, folder) = (Server::new(), tempfile::tempdir().unwrap());
    let start = |line: &str, zone| {
        Process::start(folder.path(), &server, &format!("{line} --of 2 --world ours --frames 300 --json"), zone)
    };
    let first = start("town", 1);
    std::thread::sleep(Duration::from_secs(2));
    let output = start("town --seed 4", 2).output();
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && error.contains("zone 1 runs the game `town-npcs80-seed0"), "{error}");
    let summaries = [start("town", 2), first].map(Process::summary);
    assert_eq!(sum(&summaries, "npcs"), 80);
}

#[test]
fn a_zone_that_cant_start_says_why() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.creds"), "hunter2").unwrap();
    let port = free_port();
    for (line, words) in [
        ("town --zone 1 --of 2", &*format!("the NATS server at 127.0.0.1:{port} can't be connected to")),
        ("town --zone 3 --of 2", "there is no zone 3 of 2"),
        ("horde --zone 1 --of 2", "can't be played in zones"),
        ("guard --zone 1 --of 200", "too short for 200 zones"),
        ("town --zone 1 --of 2 --nats-creds bad.creds", "bad.creds: it is no NATS credentials file"),
    ] {
        let said = text(folder.path(), &format!("zone {line} --nats nats://ann:hunter2@127.0.0.1:{port}"));
        assert!(said.contains(words) && !said.contains("hunter2"), "{said}");
    }
}
