//! `greenroom nav`, run as a user runs it.

use serde_json::{Value, json};
use std::{fs, process::Command};
use tempfile::TempDir;

const FLOOR: &str = "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nusemtl mud\nf 1 2 3 4\n";
const MAP: &str = "type octile\nheight 4\nwidth 7\nmap\n.....@.\n.....@.\n.....@.\n.....@.\n";

struct Shell(TempDir);

impl Shell {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    /// Runs a command, and returns its exit status, standard output and standard error.
    fn run(&self, line: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_greenroom"));
        let output = command.args(line.split_whitespace()).current_dir(&self.0).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, errors)
    }

    fn json(&self, line: &str) -> Vec<Value> {
        let (status, out, errors) = self.run(&format!("{line} --json"));
        assert_eq!(status, 0, "{line}: {errors}");
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn a_baked_file_keeps_the_flags_and_answers_paths_between_negative_points() {
    let shell = Shell::with(&[("a.obj", FLOOR)]);
    let flags =
        "--scale 2 --agent-radius 1 --tile-size 32 --threads 2 --material mud=water --volume -20,-1,-20:0,1,0=7";
    let baked = &shell.json(&format!("nav bake a.obj -o a.nav {flags}"))[0];
    assert_eq!(baked, &shell.json("nav info a.nav")[0]);
    assert_eq!((&baked["bounds"][1], &baked["agent_radius"]), (&json!([20.0, 0.0, 20.0]), &json!(1.0)));
    assert_eq!(baked["areas"].as_object().unwrap().keys().collect::<Vec<_>>(), ["1", "7"]);

    let path = &shell.json("nav path a.nav --from -7,0,-8 --to -4,0,-4 --svg a.svg")[0];
    assert!(path["status"] == "complete" && path["micros"].as_f64().unwrap() > 0.0);
    assert!((path["length"].as_f64().unwrap() - 5.0).abs() < 1e-3 && path["points"][0][0] == -7.0, "{path}");
    let svg = fs::read_to_string(shell.0.path().join("a.svg")).unwrap();
    assert!(baked["polygons"] == svg.matches("<polygon").count() && svg.matches("<polyline").count() == 1);
    assert_eq!(shell.json("nav path a.nav --from 0,0,0 --to 99,0,0")[0]["status"], "none");
}

#[test]
fn each_scenario_row_gets_a_line_with_its_status_and_published_length() {
    let scen = "version 1\n0 a 7 4 0 0 4 3 5.24\n0 a 7 4 0 0 5 0 5\n0 a 7 4 0 0 6 0 6\n0 a 7 4 -3 0 0 0 3\n";
    let shell = Shell::with(&[("a.map", MAP), ("a.scen", scen)]);
    let rows = shell.json("nav scen a.map a.scen");
    assert_eq!(rows.iter().map(|row| &row["status"]).collect::<Vec<_>>(), ["complete", "none", "partial", "none"]);
    assert_eq!((&rows[0]["length"], &rows[0]["points"]), (&json!(5.0), &json!([[0.5, 0.0, 0.5], [4.5, 0.0, 3.5]])));
    assert_eq!(
        (&rows[0]["published"], &rows[1]["published"], &rows[1]["points"]),
        (&json!(5.24), &json!(5.0), &json!([]))
    );
    assert!(shell.run("nav scen a.map a.scen").1.starts_with("4 rows: 1 complete, 1 partial, 2 none"));
    assert_eq!(shell.json("nav path a.map --from 0.5,0,0.5 --to 5.5,0,0.5")[0]["status"], "none");
}

#[test]
fn a_save_made_on_a_map_goes_on_without_the_file() {
    let map = format!("type octile\nheight 30\nwidth 30\nmap\n{}", format!("{}\n", ".".repeat(30)).repeat(30));
    let shell = Shell::with(&[("a.map", &map)]);
    let whole = shell.json("run standoff --level a.map --frames 120");
    shell.json("run standoff --level a.map --frames 60 --save a.save");
    fs::remove_file(shell.0.path().join("a.map")).unwrap();
    assert_eq!(shell.json("run standoff --load a.save --frames 60")[0]["state_hash"], whole[0]["state_hash"]);
    assert!(shell.run("nav info a.save").2.contains("it is a save, not a baked level"));
}

#[test]
fn mistakes_are_named_on_standard_error() {
    let shell = Shell::with(&[("a.obj", FLOOR), ("a.map", MAP), ("a.fbx", "x"), ("empty.glb", "")]);
    for (line, status, cause) in [
        ("nav info a.obj --scale 100 --cell-size 10", 0, "centimetres"),
        ("nav info a.map --agent-radius 2", 0, "warning: a.map: the bake settings are ignored"),
        ("nav info empty.glb", 1, "empty.glb: it is empty"),
        ("nav info a.fbx", 1, "a.fbx: it is not a baked level"),
        ("nav info a.obj --cell-size -1", 1, "`cell_size` is -1"),
        ("nav bake a.obj -o a.obj", 1, "named twice"),
        ("nav scen a.map a.obj", 1, "a.obj:1: the row has 4 of its 9 fields"),
        ("nav path a.obj --from 1,2 --to 0,0,0", 2, "three numbers"),
        ("nav info a.obj --material mud=16", 2, "0 to 15"),
    ] {
        let (found, _, errors) = shell.run(line);
        assert!(found == status && errors.contains(cause), "{line}: {found}, {errors}");
    }
}

#[test]
fn a_drawing_has_each_storey_apart_or_only_the_one_that_is_asked_for() {
    let shell = Shell::with(&[("a.grid", "......\n......\n..~~..\nfloor\n..____\n..____\n______\n")]);
    let polygons = |flags: &str| {
        assert_eq!(shell.run(&format!("nav info a.grid --svg a.svg {flags}")).0, 0);
        fs::read_to_string(shell.0.path().join("a.svg")).unwrap().matches("<polygon").count()
    };
    let [all, ground, loft] = ["", "--storey 0", "--storey 1"].map(polygons);
    assert!(ground > 1 && loft == 1 && all == ground + loft, "{all} {ground} {loft}");
    let (status, _, errors) = shell.run("nav info a.grid --svg a.svg --storey 2");
    assert!(status != 0 && errors.contains("storey"), "{errors}");
}
