//! What users have stored opens whole. `tests/stored/README.md` tells of the files.

use crate::hamlet::*;
use greenroom::inspector::TraceFile;
use greenroom::llm::{Backend, Failure, Request, Sink, Usage};
use greenroom::*;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, sync::Once};

const LINE: &str = "Keep that thing away from me!";

struct Model(Option<&'static str>);

impl Backend for Model {
    fn model(&self) -> &str {
        "fixture"
    }
    async fn complete(&self, _: &Request, sink: &mut Sink<'_>) -> std::result::Result<Usage, Failure> {
        let Some(line) = self.0 else { return std::future::pending().await };
        sink.push(line).map(|()| Usage::default())
    }
}

/// The first generated line that a worker with this cache offers.
fn first_line(model: Model, cache: &Path) -> String {
    let content = "personas.p.barks.t = [\"Hey!\"]\narchetypes.a = { persona = \"p\", brain = { action = \"say\", tag = \"t\" } }";
    let mut stage = builder(&Sources::default().text("a.toml", content), &registry()).build().unwrap();
    stage.plug_in(LlmWorker::new(model).cache(cache)).and(stage.spawn(Npc::new("a"))).unwrap();
    let deadline = Instant::now() + Duration::from_secs(60);
    let events = std::iter::repeat_with(|| run(&mut stage, 1)).take_while(|_| Instant::now() < deadline).flatten();
    events
        .filter_map(|it| if let Event::Bark(bark) = it { Some(bark) } else { None })
        .find(|it| it.generated)
        .unwrap()
        .text
        .to_string()
}

fn write(folder: &Path) {
    let mut stage = busy();
    ROOM.save(folder.join("room.nav")).unwrap();
    stage.save().unwrap().write(folder.join("hamlet.sav")).unwrap();
    stage.trace().write_to(folder.join("hamlet.jsonl"), trace::Pace::Lossless).unwrap();
    stage.start_recording().unwrap();
    stage.threaten(stage.find("peasant-1").unwrap(), Threat::new(stage.find("player").unwrap(), [0.0; 3])).unwrap();
    run(&mut stage, 12);
    stage.take_out(stage.find("peasant-1").unwrap()).unwrap().write(folder.join("peasant.npc")).unwrap();
    run(&mut stage, 3);
    stage.finish_recording().unwrap().write(folder.join("hamlet.rec")).unwrap();
    first_line(Model(Some(LINE)), &folder.join("lines"));
}

fn fixture(name: &str) -> PathBuf {
    static WRITTEN: Once = Once::new();
    WRITTEN.call_once(|| env::var_os("GREENROOM_WRITE_FIXTURES").into_iter().for_each(|_| write(&path("stored/v1"))));
    path("stored/v1").join(name)
}

fn stored_builder() -> StageBuilder {
    Stage::builder(Level::load(fixture("room.nav")).unwrap(), Content::load(fixture("content"), &registry()).unwrap())
}

#[test]
fn a_baked_level_of_version_1_opens() {
    let level = Level::load(fixture("room.nav")).unwrap();
    assert!((1400.0..1600.0).contains(&level.navmesh().area()) && !level.is_clear([5.0, 1.0, 0.0], [5.0, 1.0, 9.0]));
}

#[test]
fn a_save_of_version_1_opens_whole_and_goes_on() {
    let mut stage = stored_builder().load(&Save::read(fixture("hamlet.sav")).unwrap()).unwrap();
    let [first, last] = ["peasant-1", "peasant-8"].map(|name| stage.find(name).unwrap());
    assert_eq!((stage.misfits(), stage.snapshot().frame(), stage.snapshot().bodies().count()), (&[][..], 260, 11));
    assert_eq!(stage.talks()[0].line.as_ref().map_or("Fine day.", |line| &line.text), "Fine day.");
    assert!(stage.purposes().iter().any(|it| it.address == "brawl/watch/gawp/stare") && stage.director().is_some());
    assert!(stage.view(last).unwrap().alarmed && stage.snapshot().terrain().layout().obstacles.len() == 1);
    run(&mut stage, 600);
    assert_eq!(stage.snapshot().fact((first, last), FactKey::new("grudge")), 2.0);
}

#[test]
fn a_recording_of_version_1_opens_and_plays_exactly() {
    let replay = stored_builder().replay(Recording::read(fixture("hamlet.rec")).unwrap()).unwrap();
    assert_eq!(replay.finish().unwrap().snapshot().frame(), 275);
}

#[test]
fn a_saved_npc_of_version_1_opens() {
    let mut stage = populate(stored_builder().build().unwrap());
    stage.despawn(stage.find("peasant-1").unwrap()).unwrap();
    let npc = stage.bring_back(&SavedNpc::read(fixture("peasant.npc")).unwrap()).unwrap();
    run(&mut stage, 1);
    assert_eq!(stage.snapshot().fact((npc, stage.find("peasant-8").unwrap()), FactKey::new("grudge")), 2.0);
    assert!(stage.view(npc).unwrap().memories.iter().any(|it| it.kind == MemoryKind::Threatened));
}

#[test]
fn a_trace_of_version_1_opens_with_its_film() {
    let (file, records) =
        (TraceFile::open(fixture("hamlet.jsonl")).unwrap(), trace::TraceReader::open(fixture("hamlet.jsonl")).unwrap());
    assert!(records.map(Result::unwrap).all(|record| record.detail != trace::Detail::Unknown) && file.is_complete());
    let told = file.why("peasant-1", 265).unwrap().to_string();
    assert!(told.contains(", by reflex") && told.contains("player aims at peasant-1"), "{told}");
}

#[test]
fn a_line_cache_of_version_1_is_used_with_no_model() {
    let (stored, copy) = (fixture("lines"), tempfile::tempdir().unwrap());
    fs::read_dir(stored)
        .unwrap()
        .flatten()
        .for_each(|it| _ = fs::copy(it.path(), copy.path().join(it.file_name())).unwrap());
    assert_eq!(first_line(Model(None), copy.path()), LINE);
}
