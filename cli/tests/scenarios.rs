//! Scenario files, and the commands that a designer uses on them.

use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{fs, path::PathBuf};
use tempfile::TempDir;

struct Shell(TempDir);

impl Shell {
    /// Starts in a folder where `greenroom new camp` has been run.
    fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        assert!(shell.run("new camp", 0).0.contains("greenroom run camp\n"));
        shell
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_greenroom"));
        command.args(line.split_whitespace()).current_dir(&self.0).env_remove("RUST_LOG");
        command
    }

    /// Runs a command, and returns its standard output and standard error.
    fn run(&self, line: &str, status: i32) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}: {errors}");
        (out, errors)
    }

    fn report(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), 0).0).unwrap()
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn edit(&self, old: &str, new: &str) {
        let file = self.path("camp/scenario.toml");
        fs::write(&file, fs::read_to_string(&file).unwrap().replace(old, new)).unwrap();
    }
}

#[test]
fn a_new_scenario_is_sound_tells_its_story_and_is_never_overwritten() {
    let shell = Shell::new();
    assert!(shell.run("check camp", 0).0.contains("1 NPC, 0 objects and 1 player"));
    let story = shell.run("run camp", 0).0;
    let beats =
        ["starts patrol", "player makes a sound", "hears a sound", "starts investigate", "sees a threat in player"];
    assert!(beats.map(|beat| story.find(beat).expect(beat)).is_sorted(), "{story}");
    assert_eq!(shell.run("schema", 0).0, fs::read_to_string(shell.path("camp/greenroom.schema.json")).unwrap());

    shell.edit("1800", "77");
    assert!(shell.run("new camp", 1).1.contains("already exists"));
    assert_eq!(shell.report("run camp")["frames"], 77);
}

#[test]
fn check_gives_each_mistake_its_own_error_with_a_place() {
    let shell = Shell::new();
    let text =
        "[scenario]\nnpcs = [{ archetype = \"\\u001b[2J\", name = \"ann\" }]\n[archetypes.cook]\nbrain = \"wandr\"\n";
    fs::write(shell.path("bad.toml"), text).unwrap();
    let errors = shell.run("check bad.toml", 1).1;
    assert_eq!(errors.lines().filter(|line| line.starts_with("error: ")).count(), 2, "{errors}");
    assert!(
        errors.contains("bad.toml:2:23") && errors.contains("bad.toml:4:9") && !errors.contains('\u{1b}'),
        "{errors}"
    );
}

#[test]
fn plain_content_can_be_checked_with_stand_ins_but_not_run() {
    let shell = Shell::new();
    let text = r#"{"declare": {"conditions": ["is_rich"]}, "trees": {"shop": {"if": "is_rich", "wait": 1}}}"#;
    fs::write(shell.path("plain.json"), text).unwrap();
    let (summary, notes) = shell.run("check plain.json", 0);
    assert!(summary.contains("1 tree; no scenario") && notes.contains("`is_rich`"), "{summary}{notes}");
    assert!(shell.run("run plain.json", 1).1.contains("no [scenario]"));
}

#[test]
fn saves_and_recordings_need_no_other_file() {
    let shell = Shell::new();
    let whole = shell.report("run camp --frames 900 --npcs 5 --seed 4 --record all.rec");
    shell.report("run camp --frames 400 --npcs 5 --seed 4 --save half.sav");
    fs::remove_dir_all(shell.path("camp")).unwrap();
    assert_eq!(whole["npcs"], 5);
    assert_eq!(shell.report("run camp --load half.sav --frames 500")["state_hash"], whole["state_hash"]);
    assert_eq!(shell.report("replay all.rec --threads 3")["state_hash"], whole["state_hash"]);
}

#[test]
fn a_level_is_found_beside_its_scenario_and_can_be_replaced() {
    let shell = Shell::new();
    fs::write(shell.path("camp/far.obj"), "v 50 0 50\nv 50 0 70\nv 70 0 70\nv 70 0 50\nf 1 2 3 4\n").unwrap();
    assert!(shell.run("run camp --level camp/far.obj", 0).1.contains("2 of the scenario's places"));
    let text = "[scenario]\nlevel.file = 'far.obj'\nnpcs = [{ archetype = 'civilian', at = [60, 0, 60] }]";
    fs::write(shell.path("camp/scenario.toml"), text).unwrap();
    assert!(shell.report("run camp")["level"].as_str().unwrap().contains("far"));
    assert!(shell.run("run camp --save camp/scenario.toml", 1).1.contains("overwrite"));
}

#[test]
fn scores_are_shown_when_asked_for_and_a_crowd_does_not_flood() {
    let shell = Shell::new();
    assert!(shell.run("run village --frames 600 --scores", 0).0.contains("[tiredness 0.5"));
    let story = shell.run("run village --frames 600 --npcs 200", 0).0;
    assert!(story.lines().count() < 150 && story.contains("and 188 more") && !story.contains("[tiredness"), "{story}");
}

#[test]
fn watching_refuses_a_broken_file_takes_a_mended_one_and_saves_with_it() {
    let shell = Shell::new();
    let mut command = shell.command("run camp --watch --frames 420 --save end.sav --record all.rec");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut expect = |words: &str| assert!(notes.any(|line| line.contains(words)), "no `{words}`");
    expect("watching");
    shell.edit(r#"{ tree = "watchman" }"#, r#""wandr""#);
    expect("not reloaded");
    expect("error: unknown action `wandr`");
    shell.edit("wandr", "wander");
    expect("note: reloaded");
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && String::from_utf8(output.stdout).unwrap().contains("watchman starts wander"));
    shell.run("replay all.rec", 0);
    assert_eq!(shell.run("run camp --load end.sav --frames 1", 0).1, "");
}

#[test]
fn the_town_tells_its_story_and_the_console_says_why() {
    let (story, _) = Shell::new().run("run town --frames 2500 --console ai_status", 0);
    let beats = [
        "draws a sword",
        "the alarm begins",
        "out to confront",
        "to tend the wounded",
        "the alarm is over",
        "NPCs          40",
    ];
    assert!(beats.map(|beat| story.find(beat).unwrap_or_else(|| panic!("no {beat}: {story}"))).is_sorted());
    let shell = Shell::new();
    let why = shell.command("run town --frames 1500 --console").arg("why healer").output().unwrap().stdout;
    assert!(String::from_utf8(why).unwrap().contains("merchant-1 -> selector/event: occurrence (cry_of_pain)"));
}

#[test]
fn the_town_and_the_horde_save_load_and_replay_on_a_tight_budget() {
    let shell = Shell::new();
    for run in ["run town --npcs 120 --budget 3", "run horde --skill 0.3 --budget 1"] {
        let whole = shell.report(&format!("{run} --frames 1400 --record r.rec"));
        assert!(whole["budget"]["deferred"].as_u64().unwrap() > 0);
        assert_eq!(whole["spawns"].as_u64().unwrap() > 0, run.contains("horde"));
        shell.report(&format!("{run} --frames 1100 --save s.sav"));
        let resumed = shell.report(&format!("{run} --frames 300 --load s.sav --threads 2"));
        assert_eq!([&resumed["state_hash"], &shell.report("replay r.rec")["state_hash"]], [&whole["state_hash"]; 2]);
    }
    assert_eq!(shell.report("run town --npcs 120 --frames 60 --full-detail")["budget"]["deferred"], 0);
    assert!(shell.run("run town --budget fast", 2).1.contains("such as 4ms"));
    assert!(shell.run("run horde --skill 7", 1).1.contains("from 0 to 1"));
}

const INN: &str = "locale en\nlocale ru\nactor host: Marta\nvalue n: count from health\n=== inn\nhost: {n} beds.\u{1b}[2J\n\
    * Buy.\n  | if health > 0\n  do health -= 0.5\n  host: Done.\n* Leave.\n  -> end\n* Stay.\n  -> end\n";

#[test]
fn dialogue_is_tagged_translated_checked_compiled_dumped_and_played() {
    let shell = Shell::new();
    fs::create_dir(shell.path("camp/dialogue")).unwrap();
    fs::write(shell.path("camp/dialogue/inn.talk"), INN).unwrap();
    assert!(shell.run("check camp", 1).1.contains("missing translation: `ru` has no \"Done.\""));
    assert_eq!(shell.run("dialogue tag camp", 0).0, "tagged 7 lines in 1 file\n");
    shell.run("dialogue translate camp --locale ru", 0);
    let sheet = fs::read_to_string(shell.path("camp/dialogue/ru.csv")).unwrap();
    fs::write(shell.path("camp/dialogue/ru.csv"), sheet.replace(",\r\n", ",Да\r\n").replace("2J,Да", "2J,{n} мест"))
        .unwrap();
    assert!(shell.run("check camp", 0).0.contains("1 conversation in 2 locales"));

    assert_eq!(shell.run("dialogue compile camp/dialogue -o out", 0).1, "");
    let dump: Value = serde_json::from_str(&shell.run("dialogue dump out/locales/ru.gsb", 0).0).unwrap();
    assert_eq!((&dump["locale_name"], dump["nodes"].as_array().unwrap().len()), (&"ru".into(), 7));
    shell.run("check out", 0);
    for folder in ["camp", "out"] {
        let expected = "Marta: {n} beds.\\u{1b}[2J\n  1. Buy.\n  2. Leave.\n  3. Stay.\n> 1\nYou: Buy.\n  (do health -= 0.5)\nMarta: Done.\n(the end)\n";
        assert_eq!(shell.run(&format!("dialogue play {folder} --choose 1"), 0).0, expected);
        assert!(
            shell
                .run(&format!("dialogue play {folder} --locale ru --set n=1200"), 0)
                .0
                .starts_with("Да: 1\u{a0}200 мест\n")
        );
    }
    assert!(shell.run("dialogue play out --choose 4", 1).1.contains("only 3 choices"));
    assert!(shell.run("dialogue play out --locale ../x", 1).1.contains("unknown locale"));
    assert!(shell.run("dialogue dump out/manifest.json", 1).1.contains("no GameScript snapshot"));
    shell.run("dialogue play out --choose 0", 2);
}

#[test]
fn the_towns_stranger_takes_a_room_in_russian_and_a_save_in_mid_talk_changes_nothing() {
    let shell = Shell::new();
    let (account, _) = shell.run("run town --npcs 12 --locale ru", 0);
    assert!(
        account.contains("innkeeper: \"У меня свободны 3 комнаты") && account.contains("stop talking: it is finished"),
        "{account}"
    );
    let line = account.lines().find(|line| line.contains("can say:")).unwrap();
    let frame = (line.split('s').next().unwrap().trim().parse::<f32>().unwrap() * 60.0) as u32 + 20;
    shell.report(&format!("run town --npcs 12 --frames {frame} --save talk.sav"));
    let whole = shell.report(&format!("run town --npcs 12 --frames {}", frame + 600));
    assert_eq!(shell.report("run town --load talk.sav --frames 600")["state_hash"], whole["state_hash"]);
}

/// An OpenAI-compatible server that writes a new line each time, to those who have its key.
fn wordsmith() -> String {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for (mut connection, number) in listener.incoming().flatten().zip(0..) {
            let mut request = Vec::new();
            while !request.ends_with(b"}")
                || serde_json::from_slice::<Value>(request.rsplit(|&it| it == b'\n').next().unwrap()).is_err()
            {
                let mut chunk = [0; 8192];
                let Ok(count @ 1..) = std::io::Read::read(&mut connection, &mut chunk) else { break };
                request.extend(&chunk[..count]);
            }
            let status = if String::from_utf8_lossy(&request).contains("Bearer sesame") { 200 } else { 401 };
            let text =
                if number % 2 == 0 { format!("Стой, д'Артаньян {number}!") } else { "*nods*".to_owned() };
            let body = serde_json::json!({ "choices": [{ "message": { "content": text }, "finish_reason": "stop" }] });
            let _ = std::io::Write::write_all(
                &mut connection,
                format!("HTTP/1.1 {status} X\r\nconnection: close\r\n\r\n{body}").as_bytes(),
            );
        }
    });
    address
}

#[test]
fn generated_lines_become_a_content_file_that_ships_with_no_model() {
    let (shell, address) = (Shell::new(), wordsmith());
    let with_key = |line: String| shell.command(&line).env("GREENROOM_API_KEY", "sesame").output().unwrap();
    let barks = format!("llm barks camp -o camp/ru.toml --count 2 --locale ru --llm {address}/v1");
    assert!(shell.run(&barks, 1).1.contains("wants an API key") && !shell.path("camp/ru.toml").exists());
    assert!(with_key(barks.clone()).status.success());
    assert!(shell.run(&barks, 1).1.contains("already exists"));
    assert!(shell.run("run camp --locale ru", 0).0.contains("Стой, д'Артаньян"));

    let doctor = with_key(format!("llm doctor --api openai --llm {address}"));
    assert!(doctor.status.success() && String::from_utf8_lossy(&doctor.stdout).contains("healthy: "), "{doctor:?}");
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    for (host, expected) in [
        (&*closed, format!("no server: no server answers at http://{closed}")),
        ("two words", "in OLLAMA_HOST".to_owned()),
    ] {
        let doctor = shell.command("llm doctor").env("OLLAMA_HOST", host).output().unwrap();
        assert!(
            doctor.status.code() == Some(1) && String::from_utf8_lossy(&doctor.stderr).contains(&expected),
            "{doctor:?}"
        );
    }
}
