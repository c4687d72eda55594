//! No output destroys a file, and Ctrl-C loses none.

use crate::shell::Shell;
use std::fs;

const LEVEL: &str = "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n";
const SCENARIO: &str =
    "[scenario]\nframes = 5\nlevel.file = 'a.obj'\nnpcs = [{ archetype = 'civilian', at = [5, 0, 5] }]";

/// Each command that writes a file, with `{}` for that file.
const WRITERS: [&str; 11] = [
    "run a.toml --svg {}",
    "run a.toml --trace {}",
    "run a.toml --save {}",
    "run a.toml --record {}",
    "schema -o {}",
    "nav bake a.obj -o {}",
    "trace export kept.jsonl -o {}",
    "replay kept.rec --trace {}",
    "nav info a.obj --svg {}",
    "nav path a.obj --from 2,0,2 --to 9,0,9 --svg {}",
    "run a.toml --tracks {}",
];
/// For each of those commands, the first one that writes the same kind of file.
const KINDS: [usize; 11] = [0, 1, 2, 3, 4, 5, 6, 1, 0, 0, 7];

fn project() -> Shell {
    let shell = Shell::new();
    shell.write("a.obj", LEVEL);
    shell.write("a.toml", SCENARIO);
    shell
}

#[test]
fn an_output_replaces_a_file_of_its_own_kind_and_no_other() {
    let shell = project();
    shell.text("run a.toml --trace kept.jsonl --record kept.rec");
    shell.write("notes.json", "{ \"$schema\": \"greenroom.schema.json\", \"t\": 1 }");
    for (writer, kind) in WRITERS.iter().zip(KINDS) {
        shell.text(&writer.replace("{}", &format!("out-{kind}")));
        shell.text(&writer.replace("{}", &format!("out-{kind}")));
    }
    for (writer, kind) in WRITERS.iter().zip(KINDS) {
        let others = (0..8).filter(|other| *other != kind).map(|other| format!("out-{other}"));
        for file in others.chain(["a.obj", "a.toml", "notes.json"].map(String::from)) {
            let (read, line) = (|| fs::read(shell.0.path().join(&file)).unwrap(), writer.replace("{}", &file));
            let before = read();
            assert!(shell.error(&line).contains(&file) && read() == before, "{line}");
        }
    }
}

#[test]
fn one_file_under_two_names_is_refused() {
    let shell = project();
    fs::create_dir(shell.0.path().join("c")).unwrap();
    assert!(shell.error("run a.toml --save x --record c/../x").contains("named twice"));
    shell.text("nav bake a.obj -o a.nav");
    fs::hard_link(shell.0.path().join("a.nav"), shell.0.path().join("b.nav")).unwrap();
    assert!(shell.error("nav bake a.nav -o b.nav").contains("named twice"));
}

#[test]
fn an_output_that_would_be_read_as_content_is_refused() {
    let shell = Shell::new();
    for folder in ["c/more", "c/dialogue", "c/.runs"] {
        fs::create_dir_all(shell.0.path().join(folder)).unwrap();
    }
    shell.write("c/a.obj", LEVEL);
    shell.write("c/a.toml", SCENARIO);
    for (flag, file) in [
        ("trace", "c/t.json"),
        ("trace", "c/more/../T.JSON"),
        ("save", "c/more/s.toml"),
        ("record", "c/r.gsb"),
        ("svg", "c/dialogue/p.csv"),
    ] {
        assert!(shell.error(&format!("run c --{flag} {file}")).contains("read as content"), "{file}");
        assert!(!shell.0.path().join(file).exists(), "{file}");
    }
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let cached = format!("run c --llm {} --llm-cache c/cache", server.local_addr().unwrap());
    assert!(shell.error(&cached).contains("read as content"));
    for file in ["c/t.jsonl", "c/t.csv", "c/.runs/t.json", "c/dialogue/t.json", "c/../t.json"] {
        shell.text(&format!("run c --trace {file}"));
    }
    shell.text("check c");
}

#[test]
fn translate_keeps_every_sheet_that_it_converts_from_a_code_page() {
    let shell = Shell::new();
    shell.write("a.talk", "locale en\nlocale sr-Latn\nactor a\n=== c\na: Hi. #id:1");
    let translate = || String::from_utf8(shell.output("dialogue translate . --locale sr-Latn").stderr).unwrap();
    let versions = [
        (&b"id;sr-Latn\r\nline-1;Do\xe6i \xe6u.\r\n"[..], "Doći ću.", "sr.csv.bak"),
        (b"id;sr-Latn\r\nline-1;Dobro ve\xe8e.\r\n", "Dobro veče.", "sr.csv.2.bak"),
    ];
    for (bytes, words, backup) in versions {
        shell.write("sr.csv", bytes);
        let told = translate();
        assert!(told.contains("windows-1250") && told.contains(backup), "{told}");
        assert!(shell.read("sr.csv").contains(words));
    }
    assert!(!translate().contains(".bak"));
    for (bytes, _, backup) in versions {
        assert_eq!(fs::read(shell.0.path().join(backup)).unwrap(), bytes);
    }
}

#[test]
fn compiled_dialogue_replaces_only_an_earlier_export() {
    let shell = Shell::new();
    shell.write("a.talk", "actor a\n=== c\na: Hello.");
    (0..2).for_each(|_| drop(shell.text("dialogue compile a.talk -o out")));
    for file in ["out/manifest.json", "out/locales/en.gsb"] {
        let (ours, theirs) = (fs::read(shell.0.path().join(file)).unwrap(), "{ \"name\": \"My web app\" }");
        shell.write(file, theirs);
        assert!(shell.error("dialogue compile a.talk -o out").contains("isn't replaced") && shell.read(file) == theirs);
        shell.write(file, ours);
    }
}

#[test]
#[cfg(unix)]
fn a_save_through_a_link_stays_whole_when_the_new_one_cannot_be_written() {
    let shell = project();
    shell.text("run a.toml --save real.sav");
    std::os::unix::fs::symlink("real.sav", shell.0.path().join("link.sav")).unwrap();
    let read = || fs::read(shell.0.path().join("real.sav")).unwrap();
    let before = read();
    // A limit on the size of files stands in for a full disk.
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 1; exec \"$0\" run a.toml --frames 9 --save link.sav",
        env!("CARGO_BIN_EXE_greenroom"),
    ]);
    let output = limited.current_dir(&shell.0).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("link.sav: can't be written") && read() == before);
    shell.text("run a.toml --frames 9 --save link.sav");
    assert!(read() != before && shell.0.path().join("link.sav").is_symlink());
}

#[test]
#[cfg(unix)]
fn ctrl_c_finishes_every_output() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::{Command, Stdio};
    let shell = Shell::new();
    let line = "run guard --frames 1000000 --realtime --save a.sav --record a.rec --svg a.svg --trace a.jsonl";
    let mut command = Command::new(env!("CARGO_BIN_EXE_greenroom"));
    let mut child = command.args(line.split(' ')).current_dir(&shell.0).stdout(Stdio::piped()).spawn().unwrap();
    let (mut out, mut told) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    while !told.contains("patrol") {
        assert!(out.read_line(&mut told).unwrap() > 0, "{told}");
    }
    assert!(Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success());
    out.read_to_string(&mut told).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));

    let hash = shell.json("replay a.rec")["state_hash"].clone();
    assert!(
        told.contains(hash.as_str().unwrap()) && shell.json("run guard --load a.sav --frames 0")["state_hash"] == hash
    );
    assert!(
        shell.read("a.svg").ends_with("</svg>\n") && shell.read("a.jsonl").lines().last().unwrap().contains("summary")
    );
}
