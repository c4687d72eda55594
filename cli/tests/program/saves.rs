//! Saving in one process and going on in another.

use crate::shell::Shell;
use greenroom_agents::{Recording, Save};
use greenroom_scenarios::BUILT_IN;
use greenroom_world::{BakeSettings, Geometry, Level, Rng};
use std::path::PathBuf;

/// `GREENROOM_SEEDS` says how many frames of each scenario to try.
#[test]
fn a_save_at_a_random_frame_of_each_scenario_goes_on_with_other_threads_to_the_same_hash() {
    let (shell, seeds) = (Shell::new(), std::env::var("GREENROOM_SEEDS").map_or(2, |seeds| seeds.parse().unwrap()));
    for (scenario, seed) in BUILT_IN.iter().flat_map(|scenario| (0..seeds).map(move |seed| (scenario, seed))) {
        let mut rng = Rng::new(seed, scenario, "saves");
        // There are over 64 NPCs, so that there are lanes for the threads to share.
        let run = format!("run {scenario} --seed {seed} --npcs 70");
        let (before, after) = (rng.index(1500), 1 + rng.index(400));
        let whole = shell.json(&format!("{run} --threads 2 --frames {}", before + after));
        shell.json(&format!("{run} --threads 1 --frames {before} --save a.sav"));
        let rest = shell.json(&format!("{run} --threads {} --frames {after} --load a.sav", 3 + rng.index(2)));
        assert_eq!(rest["state_hash"], whole["state_hash"], "{run}, saved after {before}");
    }
}

fn stored(name: &str) -> Vec<u8> {
    std::fs::read([env!("CARGO_MANIFEST_DIR"), "..", "tests", "stored", "v1", name].iter().collect::<PathBuf>())
        .unwrap()
}

fn notes(shell: &Shell, line: &str) -> String {
    let output = shell.output(line);
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{line}: {notes}");
    notes
}

#[test]
fn saves_of_format_1_go_on() {
    let shell = Shell::new();
    for (scenario, frame) in [("town", 1100), ("horde", 900)] {
        shell.write("old.sav", stored(&format!("{scenario}.sav")));
        assert_eq!(notes(&shell, &format!("run {scenario} --load old.sav --frames 300 --save new.sav")), "");
        assert_eq!(shell.json(&format!("run {scenario} --load new.sav --frames 1"))["last_frame"], frame + 301);
    }
}

#[test]
fn a_recording_from_another_simulation_version_says_so_and_plays_to_its_end() {
    let shell = Shell::new();
    shell.write("old.rec", stored("guard.rec"));
    let told = notes(&shell, "replay old.rec");
    assert!(told.lines().count() == 1 && told.contains("old.rec is from another simulation version"), "{told}");
    assert_eq!(shell.json("replay old.rec")["last_frame"], 300);
}

#[test]
fn each_scenario_goes_on_from_a_save_on_a_level_with_new_walls_and_less_ground() {
    let shell = Shell::new();
    let walls = Geometry::new("walls").floor([-14.0, 0.0, -14.0], 28.0, 28.0).block([-9.0, 0.0, -4.5], [9.0, 3.0, 0.5]);
    Level::bake(walls, &BakeSettings::default()).unwrap().save(shell.0.path().join("walls.nav")).unwrap();
    let mut told = String::new();
    // The colony needs a grid.
    for scenario in BUILT_IN.into_iter().filter(|name| *name != "colony") {
        shell.json(&format!("run {scenario} --npcs 40 --frames 700 --save a.sav"));
        told += &notes(
            &shell,
            &format!("run {scenario} --load a.sav --level walls.nav --frames 600 --save b.sav --record b.rec"),
        );
        // The new save and the recording hold the new level.
        assert_eq!(notes(&shell, &format!("run {scenario} --load b.sav --frames 1")), "", "{scenario}");
        assert_eq!(shell.json("replay b.rec")["level"], "walls");
    }
    assert!(told.contains("and has moved") && told.contains("is kept as away"), "{told}");
}

#[test]
fn a_save_or_a_recording_of_a_folder_holds_no_folder_above_it() {
    #[derive(serde::Deserialize)]
    struct Scene {
        scenario: String,
        sources: greenroom_mind::Sources,
    }
    let shell = Shell::new();
    std::fs::create_dir_all(shell.0.path().join("secret").join("town")).unwrap();
    shell.write("secret/town/a.toml", greenroom_scenarios::STARTER);
    let folder = shell.0.path().join("secret").join("town");
    let mut run = std::process::Command::new(env!("CARGO_BIN_EXE_greenroom"));
    let outputs = "--frames 9 --save a.sav --record a.rec --trace a.jsonl".split(' ');
    assert!(run.arg("run").arg(folder).args(outputs).current_dir(&shell.0).output().unwrap().status.success());
    let (save, recording) = (Save::read(shell.0.path().join("a.sav")), Recording::read(shell.0.path().join("a.rec")));
    for save in [&save.unwrap(), recording.unwrap().start()] {
        let Scene { scenario, sources } = save.attachment().unwrap();
        assert_eq!((&*scenario, sources.iter().next().unwrap().0), ("./town", "a.toml"));
    }
    assert!(!shell.read("a.jsonl").contains("secret"));
    assert_eq!(notes(&shell, "run secret/town --load a.sav --frames 1"), "");
}
