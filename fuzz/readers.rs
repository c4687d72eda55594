//! Each takes any bytes, gives them to every reader of one family, and uses what comes of that. None may panic.
//! Each returns whether any reader took them. `tests/trust/mutation.rs` runs the same functions.

use greenroom::dialogue::{Manifest, Params};
use greenroom::inspector::TraceFile;
use greenroom::llm::{Ollama, OpenAi};
use greenroom::trace::{TraceId, TraceReader};
use greenroom::*;
use greenroom_scenarios::{Loaded, Overrides, registry};
use std::io::{BufRead, BufReader, Read, Write};
use std::sync::{LazyLock, Mutex};
use std::{fs, net::TcpListener, path::PathBuf, thread};

pub const TALK: &str = "locale en: English\nlocale ru: Русский\nactor a: A\nvalue n: count\n=== c #id:1\na: {n} things #id:2\n    | one: a thing\n";

static ROOM: LazyLock<Level> = LazyLock::new(|| {
    Level::bake(Geometry::new("room").floor([-20.0, 0.0, -20.0], 40.0, 40.0), &BakeSettings::default()).unwrap()
});

thread_local!(static FOLDER: tempfile::TempDir = tempfile::tempdir().unwrap());

fn file(name: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.with(|folder| folder.path().join(name));
    fs::write(&path, bytes).unwrap();
    path
}

fn stage(content: Content) -> Stage {
    Stage::builder(ROOM.clone(), content).threads(1).watchdog(None).budget(Budget::off()).build().unwrap()
}

fn step(stage: &mut Stage) {
    check(&stage.step(0.2).unwrap());
}

/// The stage contains panics, so they have to be looked for.
fn check(frame: &Frame) {
    let fault = frame.events().iter().find(|it| matches!(it, Event::Fault { .. } | Event::ActorFault { .. }));
    assert!(fault.is_none(), "{fault:?}");
}

/// OBJ, glTF, heightmaps, grids, Moving AI's maps, meshes and scenarios, and baked levels.
pub fn level(bytes: &[u8]) -> bool {
    let triangles = ["a.obj", "a.gltf", "a.png"].map(|name| Geometry::load(file(name, bytes)).is_ok());
    let meshes =
        [("a.grid", bytes), ("a.map", bytes), ("a.mesh", bytes), ("a.nav", &resealed(bytes))].map(|(name, bytes)| {
            let Ok(level) = Level::load(file(name, bytes)) else { return false };
            let (mesh, rng) = (level.navmesh(), &mut Rng::new(0, "", ""));
            let ends = mesh.random_point(rng).zip(mesh.random_point(rng));
            ends.into_iter().for_each(|(from, to)| drop(PathFinder::default().find(mesh, from, to)));
            true
        });
    greenroom_world::ScenRow::read(file("a.scen", bytes)).is_ok() || triangles.contains(&true) || meshes.contains(&true)
}

/// With its checksum made right, so that the damage gets further.
fn resealed(bytes: &[u8]) -> Vec<u8> {
    let Some(body) = bytes.get(28..) else { return bytes.to_owned() };
    [&bytes[..20], &greenroom_world::internal::envelope::checksum(body), body].concat()
}

/// TOML and JSON, with the conditions, the trees and the scenario in them.
pub fn content(bytes: &[u8]) -> bool {
    let Ok(sources) = Sources::read(file("a.toml", bytes)) else { return false };
    let _ =
        Loaded::new(&sources, &Overrides { level: Some(ROOM.clone()), npcs: None }).map_err(|error| error.to_string());
    let Ok(content) = Content::new(&sources, &registry()).inspect_err(|error| drop(error.to_string())) else {
        return false;
    };
    let mut stage = stage(content.clone());
    let player = stage.add(Entity::player().at([0.0, 0.0, 3.0]).fact("weapon_drawn", true));
    for entry in greenroom_mind::internal::content_entries(content.behaviour()) {
        let _ = stage.spawn(Npc::new(&entry.name)).or_else(|_| stage.add(Entity::object(&entry.name)));
        let _ = player.iter().try_for_each(|&player| stage.raise(Occurrence::new(&entry.name).instigator(player)));
    }
    (0..4).for_each(|_| step(&mut stage));
    true
}

/// `.talk` sources, sheets of translations, manifests and snapshots.
pub fn dialogue(bytes: &[u8]) -> bool {
    let _ = greenroom::dialogue::dump(file("a.gsb", bytes));
    let folders =
        [&[("a.talk", bytes)][..], &[("a.talk", TALK.as_bytes()), ("ru.csv", bytes)], &[("manifest.json", bytes)]];
    let taken = folders.map(|files| {
        let Ok(manifest) = Manifest::from_files(files.iter().copied()).inspect_err(|error| drop(error.to_string()))
        else {
            return false;
        };
        for database in manifest.locales().iter().flat_map(|locale| manifest.database(&locale.name)) {
            let _ = database.check();
            database.localizations().for_each(|text| drop(text.resolve(&Params::default())));
        }
        true
    });
    taken.contains(&true)
}

/// The two games of the stored fixtures, where the game performs their own actions.
static STORED_GAMES: LazyLock<[StageBuilder; 2]> = LazyLock::new(|| {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    let folder = folder.ancestors().map(|it| it.join("tests/stored/v1")).find(|it| it.exists()).unwrap();
    [("room.nav", "content"), ("inn.nav", "inn")].map(|(level, content)| {
        let mut registry = Registry::standard();
        registry.game_action("count").game_action("brew").key(Key::<Tab>::new("tab")).on_message(|_, _, _: Tab| ());
        let content = Content::load(folder.join(content), &registry).unwrap();
        Stage::builder(Level::load(folder.join(level)).unwrap(), content).threads(1).watchdog(None)
    })
});

/// Stands in for the stored games' own message and blackboard types.
#[derive(serde::Serialize, serde::Deserialize)]
struct Tab(serde_json::Value);

impl Datum for Tab {
    const NAME: &str = "tab";
}

impl Message for Tab {
    const NAME: &str = "bill";
}

/// Saves, recordings and saved NPCs, each played for a few frames in its own game and in one that it doesn't fit.
pub fn stored(bytes: &[u8]) -> bool {
    let bytes = &resealed(bytes);
    let (save, npc, recording) =
        (Save::from_bytes(bytes), SavedNpc::from_bytes(bytes), Recording::read(file("a.rec", bytes)));
    let open = |builder: StageBuilder| match (&save, &npc, &recording) {
        (Ok(save), ..) => builder.load(save).ok(),
        (_, Ok(npc), _) => builder.build().ok().filter(|stage| stage.bring_back(npc).is_ok()),
        (.., Ok(recording)) => {
            let mut replay = builder.clone().replay(recording.clone()).ok()?;
            // With stand-ins for its own actions, even a sound recording diverges. It can be played on from there.
            let steps = std::iter::from_fn(|| replay.step().transpose());
            steps.take(100).flatten().for_each(|frame| check(&frame));
            builder.load(&replay.stage().save().ok()?).ok()
        }
        _ => None,
    };
    let stages: Vec<Stage> = STORED_GAMES.iter().cloned().filter_map(open).collect();
    let is_taken = !stages.is_empty();
    for mut stage in stages {
        (0..3).for_each(|_| step(&mut stage));
        let npcs: Vec<EntityId> = stage.snapshot().bodies().map(|body| body.id).collect();
        npcs.into_iter().flat_map(|npc| stage.take_out(npc)).for_each(|npc| drop(stage.bring_back(&npc)));
        step(&mut stage);
        let _ = stage.state_hash();
    }
    is_taken
}

/// Both readers of traces.
pub fn trace(bytes: &[u8]) -> bool {
    let path = file("a.jsonl", bytes);
    TraceReader::open(&path).unwrap().map_while(Result::ok).for_each(|record| drop(record.to_string()));
    let Ok(trace) = TraceFile::open(&path) else { return false };
    [trace.last_frame(), trace.last_frame() / 2]
        .map(|frame| trace.why("peasant-1", frame).map(|it| it.to_string()).is_ok())
        .contains(&true)
}

/// Console lines, servers' addresses and records' ids.
pub fn typed(bytes: &[u8]) -> bool {
    let mut stage = stage(Content::standard(&Registry::standard()).unwrap());
    stage.spawn(Npc::new("civilian").named("baker")).unwrap();
    step(&mut stage);
    let lines = String::from_utf8_lossy(bytes);
    let taken = lines.lines().filter(|line| {
        stage.console(line).is_ok() | Ollama::new("m").at(line).is_ok() | TraceId::parse(line).is_some()
    });
    taken.count() > 0
}

/// Both kinds of stream from a model's server, with the filter behind them. The server is a thread on loopback.
pub fn answer(bytes: &[u8]) -> bool {
    static BODY: Mutex<Vec<u8>> = Mutex::new(Vec::new());
    static WORKERS: LazyLock<[LlmWorker; 2]> = LazyLock::new(|| {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        thread::spawn(move || listener.incoming().flatten().for_each(|connection| drop(respond(connection))));
        [LlmWorker::new(Ollama::new("m").at(&address).unwrap()), LlmWorker::new(OpenAi::new(&address, "m").unwrap())]
    });
    fn respond(mut connection: std::net::TcpStream) -> std::io::Result<()> {
        let mut request = BufReader::new(&connection);
        let head: Vec<String> =
            (&mut request).lines().map_while(std::io::Result::ok).take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        request.read_exact(&mut vec![0; length.unwrap_or(0)])?;
        connection.write_all(&[b"HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n", &BODY.lock().unwrap()[..]].concat())
    }
    bytes.clone_into(&mut BODY.lock().unwrap());
    let wanted = LinesWanted::new("p".into(), "t".into(), None, Default::default());
    let batches = WORKERS.each_ref().map(|worker| worker.write_lines(&wanted, 1));
    assert!(batches.iter().flat_map(|batch| &batch.failure).all(|failure| !failure.to_string().contains("panicked")));
    batches.iter().any(|batch| !batch.lines.is_empty())
}
