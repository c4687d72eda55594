//! The logs that releases have stored must open in every later one. `tests/stored/README.md` says how they are written.

use crate::cluster::*;
use crate::wire;
use greenroom::actions::MoveTo;
use greenroom::*;
use std::fs;
use std::path::PathBuf;

fn folder() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", "tests", "stored", "zones-v1"].iter().collect()
}

/// Writes logs whose saves have the pedlar and the smith in zone 1, and which then have the pedlar and a letter for him go to zone 2.
fn write() {
    let mut world = Cluster::unstarted(2, "");
    world.start(1);
    world.start(2);
    let pedlar =
        world.stage(1).spawn(Npc::new("person").named("pedlar").at([-4.0, 0.0, 0.0]).fact("purse", 7.0)).unwrap();
    let smith = world.spawn(1, "person", "smith", -9.0, 5.0);
    world.stage(1).order(pedlar, MoveTo::new([20.0, 0.0, 0.0])).unwrap();
    world.until_in("pedlar", 2);
    world.stage(1).set_blackboard(pedlar, Key::<EntityId>::new("friend"), smith).unwrap();
    world.until("the letter is stored", |world| wire::log(&world.server, 1).len() == 4);

    fs::create_dir_all(folder()).unwrap();
    for zone in [1, 2] {
        for (number, (subject, bytes)) in wire::log(&world.server, zone).iter().enumerate() {
            fs::write(folder().join(format!("{zone}-{number}-{subject}.bin")), bytes).unwrap();
        }
    }
}

#[test]
#[ignore = "needs nats-server"]
fn the_logs_of_format_1_are_taken_over_whole() {
    if std::env::var_os("GREENROOM_WRITE_FIXTURES").is_some() {
        write();
    }
    let mut world = Cluster::unstarted(2, "");
    let mut files: Vec<PathBuf> = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    for file in files {
        let name: Vec<&str> = file.file_stem().unwrap().to_str().unwrap().split('-').collect();
        wire::append(&world.server, name[0].parse().unwrap(), name[2], &fs::read(&file).unwrap());
    }
    world.start_all();
    world.until("the order ends", |world| !world.order_endings().is_empty());

    assert_eq!(world.order_endings(), [(2, Outcome::Succeeded)]);
    assert_eq!([world.zones_with("smith"), world.zones_with("pedlar")], [[1], [2]]);
    let stage = world.stage(2);
    let pedlar = stage.find("pedlar").unwrap();
    assert_eq!(stage.snapshot().fact(pedlar, FactKey::new("purse")), 7.0);
    assert_eq!(
        stage.view(pedlar).unwrap().get(Key::<EntityId>::new("friend")),
        Some(world.body(2, "smith").unwrap().id)
    );
}
