//! What the inspector does to a stage, and what it doesn't.

use crate::client::*;
use greenroom::*;
use greenroom_scenarios::{Town, registry};
use serde_json::json;
use std::thread;

fn town(npcs: usize) -> (Stage, Town) {
    let (town, content) = (Town::new(npcs), Content::new(&Town::sources(), &registry()).unwrap());
    let stage = Stage::builder(town.level().unwrap(), content).budget(Budget::units(2000)).build().unwrap();
    town.cast(&stage, 3).unwrap();
    (stage, town)
}

#[test]
fn looking_changes_no_hash() {
    let hashes = [false, true].map(|is_watched| {
        let (mut stage, town) = town(40);
        let (mut script, client) = (town.incident(&stage).unwrap(), is_watched.then(|| Client::attached_to(&stage)));
        for frame in 0..1300 {
            script.before_frame(&stage).unwrap();
            let done = stage.step(DT).unwrap();
            script.after_frame(&stage, &done).unwrap();
            let look = json!({ "rect": [-30, -30, frame % 40, 30], "selected": format!("villager-{}", frame / 50), "cones": true });
            client.iter().filter(|_| frame % 25 == 0).for_each(|client| drop(client.ask("map", look.clone())));
        }
        stage.state_hash().unwrap()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn it_pauses_steps_and_speeds_up_a_game_that_knows_nothing_of_it_and_the_recording_replays() {
    let mut stage = bakery();
    let client = Client::attached_to(&stage);
    stage.start_recording().unwrap();
    run(&mut stage, 10);
    let step =
        |stage: &mut Stage| stage.begin(0.01).and_then(|()| stage.finish()).map(|it| (it.number(), it.dt())).unwrap();

    client.ask("clock", json!({ "paused": true }));
    threaten(&stage);
    assert_eq!([(); 2].map(|()| step(&mut stage)), [(10, 0.0); 2]);
    client.ask("clock", json!({ "step": true }));
    assert_eq!([(); 2].map(|()| step(&mut stage)), [(11, DT), (11, 0.0)]);
    client.ask("clock", json!({ "paused": false, "speed": 4 }));
    assert_eq!(step(&mut stage), (12, 0.04));

    let recording = stage.finish_recording().unwrap();
    Stage::builder(stage.level().clone(), stage.content()).replay(recording).unwrap().finish().unwrap();
}

#[test]
fn commands_that_pile_up_in_a_long_pause_are_taken_in_and_no_time_passes() {
    let mut stage = bakery();
    Client::attached_to(&stage).ask("clock", json!({ "paused": true }));
    let player = stage.find("player").unwrap();
    (0..70_000).for_each(|_| stage.set_pose(player, [1.0, 0.0, 0.0], [0.0; 3]).unwrap());
    let frame = stage.step(DT).unwrap();
    assert_eq!((frame.number(), frame.time()), (1, 0.0));
}

#[test]
fn the_past_is_shown_as_it_was() {
    let mut stage = bakery();
    let (client, player) = (Client::attached_to(&stage), stage.find("player").unwrap());
    for frame in 1..=240 {
        stage.set_pose(player, [frame as f32 / 60.0, 0.0, 0.0], [1.0, 0.0, 0.0]).unwrap();
        match frame {
            61 => threaten(&stage),
            120 => stage.set_obstacle("crate", Obstacle::cuboid([-5.0, 0.0, 0.0], [1.0; 3])).unwrap(),
            180 => stage.stimulate(Address::within([0.0; 3], 9.0), Stimulus::new("sound")).unwrap(),
            _ => {}
        }
        stage.step(DT).unwrap();
    }
    let [calm, startled, loud] = [0.55, 1.25, 3.5].map(|at| client.map(Some(at)));
    // The time lies between two samples of the world, and the body moves at 1 m a second.
    assert_eq!(
        (&calm["frame"], &calm["figures"][0]["at"], &calm["figures"][0]["heading"]),
        (&json!(33), &json!([0.55, 0.0, 0.0]), &json!(90))
    );
    assert_eq!([&calm, &startled].map(|it| it["figures"][1]["mind"]["control"].clone()), ["brain", "reflex"]);
    assert_eq!([&startled, &loud].map(|it| it["obstacles"].as_array().unwrap().len()), [0, 1]);
    assert_eq!((&startled["marks"]["sounds"], &loud["marks"]["sounds"][0]["radius"]), (&json!([]), &json!(9.0)));
    let polygons = |at: f64| {
        let scenery =
            client.ask("scenery", json!({ "at": at, "rect": [-20, -20, 20, 20], "floor": 0, "navmesh": true }));
        scenery["polygons"].as_array().unwrap().len()
    };
    assert!(polygons(1.0) < polygons(3.0));
}

#[test]
fn only_what_is_in_view_is_sent() {
    let (mut stage, _) = town(2000);
    let client = Client::attached_to(&stage);
    run(&mut stage, 20);
    let [near, far] = [35, 2000].map(|reach| client.ask("map", json!({ "rect": [-35, -35, reach, reach] })));
    let people = each(&near["figures"], "/kind").into_iter().filter(|kind| *kind == "npc").count();
    assert!(near["npcs"] == 2000 && (40..60).contains(&people) && near["crowd"] == json!([]), "{people}");
    assert!(far["figures"] == json!([]) && (200..4000).contains(&far["crowd"].as_array().unwrap().len()));
    let size =
        |reach| client.ask("scenery", json!({ "rect": [-35, -35, reach, reach], "navmesh": true })).to_string().len();
    assert!(size(35) * 10 < size(2000));
}

#[test]
fn a_browser_that_has_stalled_holds_up_neither_the_stage_nor_another() {
    let (mut stage, _) = town(400);
    let client = Client::attached_to(&stage);
    let large = json!({ "rect": [-999, -999, 999, 999], "navmesh": true }).to_string();
    let stalled: Vec<_> = (0..20).map(|_| client.begin("POST /api/scenery", &client.headers(), &large)).collect();
    run(&mut stage, 300);
    assert_eq!(client.map(None)["frame"], 300);
    drop(stalled);
}

#[test]
fn a_server_that_has_stalled_loses_records_and_never_holds_up_a_frame() {
    let mut stage = bakery();
    let batches = greenroom_agents::internal::RemoteControl::new(&stage).subscribe();
    for _ in 0..1500 {
        stage.stimulate(Address::within([0.0; 3], 9.0), Stimulus::new("sound")).unwrap();
        stage.step(DT).unwrap();
    }
    assert!(batches.is_full() && batches.drain().count() == 1024);
    run(&mut stage, 10);
    assert!(matches!(batches.recv().unwrap().records[0].detail, trace::Detail::Lost { records: 476.. }));
}

#[test]
fn the_console_runs_between_frames() {
    let mut stage = bakery();
    let client = Client::attached_to(&stage);
    run(&mut stage, 1);
    let asking =
        thread::spawn(move || ["ai_list_agents", "ai_lst_agents"].map(|line| client.ask("console", json!(line))));
    while !asking.is_finished() {
        stage.step(0.0).unwrap();
    }
    let [list, typo] = asking.join().unwrap();
    assert!(list["text"].as_str().unwrap().contains("baker") && list["failed"] == false && typo["failed"] == true);
}

#[test]
fn after_a_restore_it_shows_the_game_that_counts() {
    let mut stage = bakery();
    let client = Client::attached_to(&stage);
    run(&mut stage, 30);
    let checkpoint = stage.checkpoint().unwrap();
    threaten(&stage);
    run(&mut stage, 300);
    let has_reflex = || each(&client.ask("overview", json!({}))["marks"], "/1").contains(&"reflex");
    assert!(has_reflex());

    let later = stage.checkpoint().unwrap();
    stage.restore(&checkpoint).unwrap();
    run(&mut stage, 90);
    assert!(!has_reflex());
    let past = client.map(Some(1.5));
    assert!(
        (84..=90).contains(&past["frame"].as_u64().unwrap()) && past["range"][1].as_f64().unwrap() < 2.01,
        "{past}"
    );
    assert!(!past.to_string().contains("RaiseHands"));

    stage.restore(&later).unwrap();
    run(&mut stage, 30);
    assert!(has_reflex() && client.map(Some(4.0))["frame"].as_u64().unwrap() > 200);
}
