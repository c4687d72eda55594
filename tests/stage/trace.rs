//! The trace: its records, their causes, and its readers.

use crate::scene::*;
use greenroom::trace::{Detail, Filter, Pace, Record, TraceReader};
use greenroom::*;
use std::collections::HashMap;

#[test]
fn causes_lead_from_a_neighbours_flight_back_to_the_aim() {
    let mut scene = Scene::new();
    let [victim, neighbour] = [0.0, 7.0].map(|x| scene.npc("person", x, 0.0));
    let player = scene.player([0.0, 0.0, -3.0]);
    scene.trace().keep(1000);
    scene.tick();
    scene.hold_aim(player, victim, 0.9);

    let records = scene.trace().recent();
    let by_id: HashMap<_, _> = records.iter().map(|record| (record.id, record)).collect();
    assert_eq!(by_id.len(), records.len(), "ids are unique");
    let flight = records.iter().find(|r| r.about[0] == Some(neighbour) && r.detail.kind() == "action_started");
    let why = std::iter::successors(flight, |record| Some(by_id[&record.cause?]));
    let why: Vec<String> = why.map(|record| record.detail.to_string()).collect();
    assert!(why[0] == "person-2 starts flee (Tactics)" && why[1].starts_with("person-2 chooses to flee"), "{why:?}");
    assert_eq!(
        why[2..],
        ["person-1 -> person-2: warning", "person-1 is aimed at by player-1, 3.0 m away", "game -> person-1: aim"]
    );
}

#[test]
fn a_file_holds_what_a_subscriber_got_between_its_opening_and_its_summary() {
    let (mut scene, folder) = (Scene::new(), tempfile::tempdir().unwrap());
    let (file, subscription) = (folder.path().join("t.jsonl"), scene.trace().subscribe(Filter::all()));
    scene.trace().write_to(&file, Pace::Lossless).unwrap();
    [0.0, 3.0].iter().for_each(|&x| _ = scene.npc("civilian", x, 0.0));
    scene.gunman([0.0, 0.0, 6.0]);
    scene.run(2.0);
    let summary = scene.stage.close().unwrap();

    let read: Vec<Record> = TraceReader::open(&file).unwrap().map(Result::unwrap).collect();
    assert_eq!([0, 1].map(|at| read[at].detail.kind()), ["session_start", "scene_loaded"]);
    assert_eq!(read.last().unwrap().detail, Detail::Summary(summary));
    let essence = |record: &Record| (record.id, record.cause, record.detail.clone());
    assert!(
        read.len() > 20 && read[2..].iter().map(essence).eq(subscription.try_iter().map(|record| essence(&record)))
    );
}

#[test]
fn a_slow_subscriber_is_told_how_many_records_it_lost() {
    let (mut scene, _) = post_office(|_, _| {});
    let slow = scene.trace().subscribe(Filter::all().kinds(["message"]));
    (0..100).for_each(|_| _ = scene.npc("statue", 0.0, 0.0));
    (0..700).for_each(|_| scene.tell(Address::within([0.0; 3], 1.0), &Note(0)).unwrap());
    scene.tick();
    assert_eq!((slow.try_iter().count(), slow.lost()), (65_536, 70_000 - 65_536));
}

#[test]
fn a_filter_and_the_ring_keep_only_what_was_asked_for() {
    let mut scene = Scene::new();
    let [first, _, _] = [0.0, 5.0, 10.0].map(|x| scene.npc("civilian", x, 0.0));
    let about = scene.trace().subscribe(Filter::about(first));
    scene.trace().keep(2);
    scene.tick();
    let tell = |record: Record| record.detail.to_string();
    let first_acts = |npc: &str| {
        [
            format!("{npc}'s brain starts, because it has been spawned with the archetype `civilian`"),
            format!("{npc} starts wander (Brain)"),
        ]
    };
    assert_eq!(about.try_iter().map(tell).collect::<Vec<_>>(), first_acts("civilian-1"));
    let kept: Vec<String> = scene.trace().recent().into_iter().map(tell).collect();
    assert_eq!(kept, first_acts("civilian-3"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported_and_the_game_goes_on() {
    let mut scene = Scene::new();
    scene.trace().write_to("/dev/full", Pace::Lossless).unwrap();
    scene.npc("civilian", 0.0, 0.0);
    assert_eq!(scene.run(1.0).len(), 1);
    assert!(scene.stage.close().unwrap_err().to_string().starts_with("/dev/full: can't be written"));
}
