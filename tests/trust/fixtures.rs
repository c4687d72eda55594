//! What users have stored opens whole. `tests/stored/README.md` tells of the files.

use crate::hamlet::*;
use crate::{census::census, inn};
use greenroom::inspector::TraceFile;
use greenroom::llm::{Backend, Failure, Request, Sink, Usage};
use greenroom::*;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, sync::Once};

const LINE: &str = "Keep that thing away from me!";

/// A model that never answers.
struct Model;

impl Backend for Model {
    fn model(&self) -> &str {
        "fixture"
    }
    async fn complete(&self, _: &Request, _: &mut Sink<'_>) -> std::result::Result<Usage, Failure> {
        std::future::pending().await
    }
}

/// The first generated line that a worker with this cache offers.
fn first_line(cache: &Path) -> String {
    let content = "personas.p.barks.t = [\"Hey!\"]\narchetypes.a = { persona = \"p\", brain = { action = \"say\", tag = \"t\" } }";
    let mut stage = builder(&Sources::default().text("a.toml", content), &registry()).build().unwrap();
    stage.plug_in(LlmWorker::new(Model).cache(cache)).and(stage.spawn(Npc::new("a"))).unwrap();
    let deadline = Instant::now() + Duration::from_secs(60);
    let events = std::iter::repeat_with(|| run(&mut stage, 1)).take_while(|_| Instant::now() < deadline).flatten();
    events
        .filter_map(|it| if let Event::Bark(bark) = it { Some(bark) } else { None })
        .find(|it| it.generated)
        .unwrap()
        .text
        .to_string()
}

/// The folders of saves, single NPCs and recordings, with the latest format last.
const FORMATS: [&str; 2] = ["v1", "v2"];

fn write(folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    let mut stage = busy_on(stored_builder());
    run(&mut stage, 12);
    stage.take_out(stage.find("peasant-1").unwrap()).unwrap().write(folder.join("peasant.npc")).unwrap();
    let (away, ann) = inn::one_away();
    ann.write(folder.join("away.npc")).unwrap();
    inn::every_command().unwrap().write(folder.join("commands.rec")).unwrap();
    let scenes = [busy_on(stored_builder()), inn::at_a_menu(), inn::on_links(), away, inn::with_own_types()];
    for (name, mut stage) in SCENES.into_iter().zip(scenes) {
        stage.save().unwrap().write(folder.join(format!("{name}.sav"))).unwrap();
        fs::write(folder.join(format!("{name}.txt")), census(&mut stage).join("\n") + "\n").unwrap();
    }
}

const SCENES: [&str; 5] = ["hamlet", "talk", "links", "away", "types"];

fn stored(format: &str, name: &str) -> PathBuf {
    static WRITTEN: Once = Once::new();
    let latest = path("stored").join(FORMATS[FORMATS.len() - 1]);
    WRITTEN.call_once(|| env::var_os("GREENROOM_WRITE_FIXTURES").into_iter().for_each(|_| write(&latest)));
    path("stored").join(format).join(name)
}

fn fixture(name: &str) -> PathBuf {
    path("stored").join("v1").join(name)
}

/// What `greenroom run` attaches to a save.
#[derive(serde::Deserialize)]
struct Scene {
    level: Level,
    sources: Sources,
}

fn load(format: &str, name: &str) -> Stage {
    let save = Save::read(stored(format, &format!("{name}.sav"))).unwrap();
    let builder = match save.attachment() {
        Ok(Scene { level, sources }) => {
            Stage::builder(level, Content::new(&sources, &greenroom_scenarios::registry()).unwrap())
        }
        Err(_) if name == "hamlet" => stored_builder(),
        Err(_) => inn::builder(),
    };
    builder.load(&save).unwrap()
}

fn find<const N: usize>(stage: &Stage, names: [&str; N]) -> [EntityId; N] {
    names.map(|name| stage.find(name).unwrap())
}

const COINS: FactKey = FactKey::new("coins");

fn stored_builder() -> StageBuilder {
    Stage::builder(Level::load(fixture("room.nav")).unwrap(), Content::load(fixture("content"), &registry()).unwrap())
}

#[test]
fn a_baked_level_of_version_1_opens() {
    let level = Level::load(fixture("room.nav")).unwrap();
    assert!((1400.0..1600.0).contains(&level.navmesh().area()) && !level.is_clear([5.0, 1.0, 0.0], [5.0, 1.0, 9.0]));
}

#[test]
fn each_save_has_the_entities_facts_memories_actions_purposes_and_talks_that_its_release_saw() {
    let saves = FORMATS.into_iter().flat_map(|format| SCENES.map(|name| (format, name)));
    for (format, name) in saves.chain([("v1", "town"), ("v1", "horde")]) {
        let mut stage = load(format, name);
        assert_eq!(stage.misfits(), [], "{format} {name}");
        let expected = fs::read_to_string(stored(format, &format!("{name}.txt"))).unwrap();
        // Once migrated, it has to last in today's format too.
        let migrated = Save::from_bytes(&stage.save().unwrap().to_bytes().unwrap()).unwrap();
        let mut again = Stage::builder(stage.level().clone(), stage.content()).load(&migrated).unwrap();
        for stage in [&mut stage, &mut again] {
            let found = census(stage);
            found.iter().zip(expected.lines()).for_each(|(found, line)| assert_eq!(found, line, "{format} {name}"));
            assert_eq!(found.len(), expected.lines().count(), "{format} {name}");
        }
        let events = run(&mut stage, 300);
        assert!(!events.iter().any(|it| matches!(it, Event::ActionEnded { outcome: Outcome::Reloaded, .. })));
    }
}

#[test]
fn a_stored_talk_goes_on_from_its_menu() {
    for format in FORMATS {
        let mut stage = load(format, "talk");
        run(&mut stage, 1);
        stage.choose(stage.talks()[0].menu.as_ref().unwrap().cue, 0).unwrap();
        run(&mut stage, 2);
        stage.advance(stage.talks()[0].line.as_ref().unwrap().cue).unwrap();
        run(&mut stage, 2);
        assert_eq!(stage.talks()[0].line.as_ref().unwrap().text, "That makes 6.", "{format}");
    }
}

#[test]
fn stored_npcs_on_links_get_across() {
    for format in FORMATS {
        let mut stage = load(format, "links");
        let [bob, cat] = find(&stage, ["bob", "cat"]);
        let asked: Vec<_> =
            run(&mut stage, 60).into_iter().filter(|it| matches!(it, Event::LinkEntered { .. })).collect();
        assert!(matches!(&asked[..], [Event::LinkEntered { npc, link, .. }] if *npc == bob && *link == "ferry"));
        stage.finish_link(bob).unwrap();
        run(&mut stage, 400);
        assert_eq!([bob, cat].map(|npc| stage.snapshot().body(npc).unwrap().position.x), [8.0; 2], "{format}");
    }
}

#[test]
fn a_stored_npc_that_is_away_comes_back_to_its_stored_stage() {
    for format in FORMATS {
        let mut stage = load(format, "away");
        let [keeper, ann] = find(&stage, ["keeper", "ann"]);
        assert_eq!(stage.bring_back(&SavedNpc::read(stored(format, "away.npc")).unwrap()).unwrap(), ann);
        // She had filled 20 of her 50 casks.
        run(&mut stage, 31);
        let (world, grudge) = (stage.snapshot(), FactKey::new("grudge"));
        assert_eq!(
            [world.fact((keeper, ann), grudge), world.fact((ann, keeper), grudge), world.fact(ann, COINS)],
            [3.0, 1.0, 50.0]
        );
        assert_eq!(stage.view(ann).unwrap().get(inn::TAB), Some(inn::tab(keeper)), "{format}");
    }
}

#[test]
fn the_games_own_stored_actions_and_messages_go_on() {
    for format in FORMATS {
        let mut stage = load(format, "types");
        let [player, keeper, bob, cat] = find(&stage, ["player", "keeper", "bob", "cat"]);
        let events = run(&mut stage, 31);
        assert!(matches!(&events[0], Event::GameAction(it) if it.npc == cat && it.arguments["drink"] == "ale"));
        assert_eq!(stage.snapshot().fact(bob, COINS), 50.0, "{format}");
        assert_eq!(stage.view(keeper).unwrap().get(inn::TAB), Some(inn::tab(player)), "{format}");
    }
}

#[test]
fn a_stored_recording_plays_every_kind_of_command() {
    for format in FORMATS {
        let recording = Recording::read(stored(format, "commands.rec")).unwrap();
        // If today's recording diverges, the simulation has changed, and `SIMULATION` has to rise.
        let stage = inn::builder().replay(recording).unwrap().finish().unwrap();
        let (world, [ann, bob, dan]) = (stage.snapshot(), find(&stage, ["ann", "bob", "dan"]));
        assert_eq!(
            (stage.misfits(), world.frame(), world.fact((ann, bob), FactKey::new("grudge"))),
            (&[][..], 47, 2.0)
        );
        assert_eq!((world.body(dan).unwrap().kind, world.body(bob).unwrap().position.x), (BodyKind::Corpse, 6.0));
        assert_eq!(world.terrain().layout().obstacles.keys().collect::<Vec<_>>(), [&"barrel"]);
    }
}

#[test]
fn a_recording_of_version_1_says_that_it_is_not_exact_and_plays_to_its_end_on_a_level_baked_otherwise() {
    let recording = Recording::read(fixture("hamlet.rec")).unwrap();
    assert!(!recording.is_exact());
    let mut settings = BakeSettings::default();
    settings.cell_size = 0.24;
    let level = Level::bake(ROOM.geometry().clone(), &settings).unwrap();
    let builder = Stage::builder(level, Content::load(fixture("content"), &registry()).unwrap());
    let stage = builder.replay(recording).unwrap().finish().unwrap();
    assert_eq!(stage.snapshot().frame(), 275);
    assert!(matches!(stage.view(stage.find("peasant-1").unwrap()), Err(Error::Away(_))));
}

#[test]
fn a_stored_npc_opens_on_another_stage() {
    for format in FORMATS {
        let mut stage = populate(stored_builder().build().unwrap());
        stage.despawn(stage.find("peasant-1").unwrap()).unwrap();
        let npc = stage.bring_back(&SavedNpc::read(stored(format, "peasant.npc")).unwrap()).unwrap();
        run(&mut stage, 1);
        assert_eq!(stage.snapshot().fact((npc, stage.find("peasant-8").unwrap()), FactKey::new("grudge")), 2.0);
        assert!(!stage.view(npc).unwrap().memories.is_empty());
    }
}

#[test]
fn an_npc_or_a_save_inside_the_games_own_data_opens_in_each_format() {
    // Format 1 wrote a value inside another just as it wrote the body of its file.
    let body = |name| fs::read(fixture(name)).unwrap().split_off(28);
    let npc: SavedNpc = rmp_serde::from_slice(&body("away.npc")).unwrap();
    let save: Save = rmp_serde::from_slice(&body("town.sav")).unwrap();
    assert_eq!((&npc, save.frame()), (&SavedNpc::read(fixture("away.npc")).unwrap(), 1100));

    let mut outer = busy().save().unwrap();
    outer.attach(&(&npc, &save)).unwrap();
    let (same_npc, same_save): (SavedNpc, Save) = outer.attachment().unwrap();
    assert_eq!((same_npc, same_save.state_hash().unwrap()), (npc, save.state_hash().unwrap()));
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
    assert_eq!(first_line(copy.path()), LINE);
}

#[test]
fn stored_dialogue_in_a_code_page_still_opens_though_such_a_file_no_longer_loads() {
    let script = "actor a\n=== c\na: Café crème, s'il vous plaît";
    let utf_16 = script.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [script.chars().map(|c| c as u8).collect::<Vec<u8>>(), utf_16] {
        let sources = Sources::default().dialogue("a.talk", bytes);
        assert!(Content::new(&sources, &registry()).unwrap_err().to_string().contains("UTF-8"));
        // A reload in a save or a recording holds its sources in this form.
        let stored: Sources = rmp_serde::from_slice(&rmp_serde::to_vec_named(&sources).unwrap()).unwrap();
        assert!(
            stored.dialogue_files().eq([("a.talk", script.as_bytes())]) && Content::new(&stored, &registry()).is_ok()
        );
    }
}
