//! Servers that are missing, zones that don't fit, and messages that are damaged.

use crate::cluster::*;
use crate::server::{Server, free_port};
use crate::wire::{self, DamagingProxy};
use greenroom::actions::MoveTo;
use greenroom::*;
use greenroom_zones::{Zone, ZoneBuilder};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};

fn join_error(builder: ZoneBuilder, url: &str, content: Content) -> String {
    let error = builder.join(url, Stage::builder(FIELD.clone(), content)).unwrap_err();
    format!("{error} {error:?}")
}

fn send_across(world: &mut Cluster, name: &str) {
    let npc = world.spawn(1, "person", name, -1.0, 0.0);
    world.stage(1).order(npc, MoveTo::new([9.0, 0.0, 0.0]).running()).unwrap();
    world.until_in(name, 2);
}

#[test]
fn no_server_is_an_error_that_has_its_address_and_no_password() {
    let port = free_port();
    let error = join_error(Zone::builder(map(2), 1), &format!("nats://ann:hunter2@127.0.0.1:{port}"), content(""));
    assert!(error.contains(&format!("the NATS server at 127.0.0.1:{port} can't be connected to")), "{error}");
    assert!(!error.contains("hunter2"), "{error}");
    for url in
        ["nats://ann:hunter2/x@127.0.0.1", "nats://127.0.0.1:1/hunter2@127.0.0.1", "http://ann:hunter2@127.0.0.1"]
    {
        let error = join_error(Zone::builder(map(2), 1), url, content(""));
        assert!(error.contains("must be like nats://") && !error.contains("hunter2"), "{error}");
    }
    assert!(join_error(Zone::builder(map(2), 3), "", content("")).contains("there is no zone 3"));
    assert!(join_error(Zone::builder(map(2), 1).world("a.>"), "", content("")).contains("letters, digits"));
}

#[test]
#[ignore = "needs nats-server"]
fn a_server_without_jetstream_is_named_as_such() {
    let error = join_error(Zone::builder(map(2), 1), &Server::with(&[]).url(), content(""));
    assert!(error.contains("needs JetStream"), "{error}");
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl std::io::Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
#[ignore = "needs nats-server"]
fn a_password_lets_a_zone_in_and_reaches_no_log_and_no_trace() {
    let log = Log::default();
    let writer = log.clone();
    tracing_subscriber::fmt()
        .with_env_filter("async_nats=trace,greenroom_zones=trace,zones=trace")
        .with_writer(move || writer.clone())
        .init();
    tracing::trace!("the log is on");

    let mut world = Cluster::unstarted(2, "");
    world.server = Server::with(&["-js", "--user", "ann", "--pass", "hunter/2"]);
    let port = world.server.port;
    let error = join_error(world.builder(1), &format!("nats://ann:hunter3@127.0.0.1:{port}"), content(""));
    assert!(error.contains("authorization") && !error.contains("hunter"), "{error}");

    world.url = format!("nats://ann:hunter%2F2@127.0.0.1:{port}");
    world.start_all();
    let folder = tempfile::tempdir().unwrap();
    world.stage(1).trace().write_to(folder.path().join("trace.jsonl"), trace::Pace::Lossless).unwrap();
    world.server.kill();
    world.server.start();
    send_across(&mut world, "pedlar");
    let events = format!("{:?}", world.nodes[&1].zone_events);
    drop(world);

    let trace = std::fs::read_to_string(folder.path().join("trace.jsonl")).unwrap();
    let log = String::from_utf8(log.0.lock().unwrap().clone()).unwrap();
    assert!(trace.contains("hand_over") && log.contains("the log is on"));
    assert!([trace, log, events].iter().all(|text| !text.contains("hunter")));
}

#[test]
#[ignore = "needs nats-server"]
fn a_process_with_another_game_is_refused_and_replaces_nobody() {
    let mut world = Cluster::new(2, "");
    let url = world.url.clone();
    let attempts = [
        (world.builder(2), content("facts.more = 1"), "zone 1 has other content"),
        (world.builder(2).game_version("1.1"), content(""), "zone 1 runs the game `unnamed`, and this zone runs `1.1`"),
        (Zone::builder(map(3), 2), content(""), "zone 1 has another map"),
    ];
    for (builder, content, words) in attempts {
        let url = url.clone();
        let joining = std::thread::spawn(move || join_error(builder, &url, content));
        world.until("it is refused", |_| joining.is_finished());
        let error = joining.join().unwrap();
        assert!(error.contains(words), "{error}");
    }
    send_across(&mut world, "pedlar");

    world.nodes.clear();
    let error = join_error(Zone::builder(map(3), 2), &url, content(""));
    assert!(error.contains("saved with another map"), "{error}");
}

#[test]
#[ignore = "needs nats-server"]
fn nobody_is_sent_to_a_zone_whose_content_or_version_differs() {
    let mut world = Cluster::new(2, "");
    let old = world.content.behaviour().sources();
    world.stage(2).reload(old.clone().text("more.toml", "facts.more = 1")).unwrap();
    world.until("zone 1 objects", |world| {
        world.has_told(1, "zone 2 has other content") && world.has_told(1, "zone 2 is away")
    });
    let headers =
        [("Greenroom-Version", "9.0"), ("Greenroom-Game", "a"), ("Greenroom-Content", "b"), ("Greenroom-Map", "c")];
    wire::send_update(&world.server, &headers, b"a form of the future");
    world.until("zone 1 objects again", |world| world.has_told(1, "zone 2 runs Greenroom 9.0, and this zone runs 0."));

    let pedlar = world.spawn(1, "person", "pedlar", -1.0, 0.0);
    world.stage(1).order(pedlar, MoveTo::new([9.0, 0.0, 0.0])).unwrap();
    world.run(5.0);
    assert_eq!(world.zones_with("pedlar"), [1]);
    world.stage(2).reload(old).unwrap();
    world.until_in("pedlar", 2);
}

#[test]
#[ignore = "needs nats-server"]
fn rubbish_and_copies_in_a_log_are_told_of_and_change_nothing() {
    let mut world = Cluster::new(2, "");
    send_across(&mut world, "first");
    let (_, real) = wire::log(&world.server, 1).into_iter().find(|(subject, _)| subject == "to.2").unwrap();
    let mut later = real.clone();
    later[16] = 9;
    for bytes in [b"rubbish", &real[..real.len() / 2], &later, &real, &[]] {
        wire::append(&world.server, 1, "to.2", bytes);
    }
    wire::append(&world.server, 1, "save", b"rubbish");
    wire::send_update(&world.server, &[], b"rubbish");
    send_across(&mut world, "second");
    for words in ["from zone 1 can't be read: it is not a Greenroom hand-over", "damaged or cut short", "has format 9"]
    {
        assert!(world.has_told(2, words), "{words}");
    }
    assert!(world.has_told(1, "is not its own") && world.has_told(1, "an update from zone 2 can't be read"));

    world.start_all();
    world.finish();
    assert!(world.has_told(1, "is passed over"));
    assert_eq!([world.zones_with("first"), world.zones_with("second")], [[2], [2]]);
    assert_eq!(world.nodes[&2].zone.received(), 2);
}

#[test]
#[ignore = "needs nats-server"]
fn a_hand_over_that_is_damaged_on_its_way_still_arrives_once() {
    let mut world = Cluster::unstarted(2, "");
    let proxy = DamagingProxy::new(&world.server);
    world.url = proxy.url.clone();
    world.start_all();
    for (damage, name, times) in [(&proxy.damage[0], "first", 3), (&proxy.damage[1], "second", 1)] {
        damage.store(times, SeqCst);
        send_across(&mut world, name);
        assert_eq!(damage.load(SeqCst), 0);
    }
    world.finish();
    assert!(
        world.has_told(1, "was damaged on its way") && world.has_told(2, "can't be read: the hand-over is damaged")
    );
    assert_eq!(world.nodes[&2].zone.received(), 2);
}

#[test]
#[ignore = "needs nats-server"]
fn a_zone_whose_only_save_is_damaged_doesnt_start_afresh() {
    let world = Cluster::unstarted(2, "");
    wire::append(&world.server, 1, "save", b"greenroom zone\0\0\x01\0\0\0");
    let error = join_error(world.builder(1), &world.url, content(""));
    assert!(error.contains("the log of zone 1 can't be used: the zone's save is damaged"), "{error}");
}

#[test]
#[ignore = "needs nats-server"]
fn a_zone_cant_go_back_to_a_checkpoint() {
    let mut world = Cluster::new(2, "");
    let stage = &mut world.nodes.get_mut(&1).unwrap().stage;
    let checkpoint = stage.checkpoint().unwrap();
    assert!(stage.restore(&checkpoint).unwrap_err().to_string().contains("can't go back"));
}
