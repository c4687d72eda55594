//! The LLM worker against a real Ollama, and against servers that misbehave.
//!
//! `.ci/ollama` installs what the `real_ollama` tests need, and prints the variables that they read.

use greenroom::trace::{Detail, Filter, Subscription};
use greenroom::{Bark, Content, Event, LlmWorker, Registry, Stage};
use greenroom_scenarios::{DT, Standoff, yard};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

const PATIENCE: Duration = Duration::from_secs(240);

struct Game {
    stage: Stage,
    script: Standoff,
    answers: Subscription,
}

impl Game {
    fn new(worker: Option<LlmWorker>) -> Self {
        let mut stage = Stage::builder(yard(20).unwrap(), Content::standard(&Registry::standard()).unwrap())
            .budget(greenroom::Budget::units(2000))
            .build()
            .unwrap();
        let (script, answers) =
            (Standoff::cast(&stage, 20, 0).unwrap(), stage.trace().subscribe(Filter::all().kinds(["message"])));
        worker.into_iter().for_each(|worker| stage.plug_in(worker).unwrap());
        Self { stage, script, answers }
    }

    fn play(&mut self, frames: u64) -> Vec<Bark> {
        let mut barks = Vec::new();
        for _ in 0..frames {
            self.script.play(&self.stage).unwrap();
            let frame = self.stage.step(DT).unwrap();
            barks.extend(
                frame
                    .events()
                    .iter()
                    .filter_map(|event| if let Event::Bark(bark) = event { Some(bark.clone()) } else { None }),
            );
        }
        barks
    }

    /// Plays on, at about the game's own pace, until the worker has answered `count` times. Returns its lines.
    fn await_answers(&mut self, count: usize) -> Vec<String> {
        let (deadline, mut answers) = (Instant::now() + PATIENCE, Vec::new());
        while answers.len() < count {
            assert!(Instant::now() < deadline, "the worker didn't answer");
            match self.answers.recv_timeout(Duration::from_millis(50)).map(|record| record.detail) {
                Some(Detail::Message { from, data, .. }) if from == "llm" => answers.push(data["lines"].clone()),
                Some(_) => {}
                None => drop(self.play(1)),
            }
        }
        answers.into_iter().flat_map(|lines| serde_json::from_value::<Vec<String>>(lines).unwrap()).collect()
    }

    fn assert_same_as_with_no_model(&self) {
        let mut plain = Self::new(None);
        plain.play(self.stage.snapshot().frame());
        assert_eq!(self.stage.state_hash().unwrap(), plain.stage.state_hash().unwrap());
    }

    fn assert_canned_lines_take_over(&mut self) {
        let barks = self.play(600);
        assert!(barks.len() > 10 && barks.iter().all(|bark| !bark.generated));
        self.assert_same_as_with_no_model();
    }
}

fn free_address() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (listener, address)
}

fn game_at(model: &str, address: &str) -> Game {
    Game::new(Some(LlmWorker::ollama(model).at(address).unwrap()))
}

#[test]
fn with_no_server_canned_lines_are_spoken_and_the_hash_is_the_same() {
    let mut game = game_at("any", &free_address().1);
    assert_eq!(game.await_answers(1), [""; 0]);
    game.assert_canned_lines_take_over();
}

#[test]
fn a_server_that_never_answers_holds_up_neither_frames_nor_quitting() {
    let (listener, address) = free_address();
    let mut game = game_at("any", &address);
    game.play(1);
    let (mut connection, _) = listener.accept().unwrap();
    game.assert_canned_lines_take_over();
    drop(game);
    connection.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let hung_up = connection.read_to_end(&mut Vec::new());
    assert!(hung_up.is_ok() || hung_up.is_err_and(|error| error.kind() == std::io::ErrorKind::ConnectionReset));
}

#[test]
fn errors_nonsense_and_cut_off_replies_never_become_lines() {
    let reply = |content: &str, tokens: u32| {
        let message = serde_json::json!({ "role": "assistant", "content": content });
        let counts =
            r#""total_duration":1,"load_duration":1,"prompt_eval_count":1,"prompt_eval_duration":1,"eval_duration":1"#;
        format!(r#"{{"model":"m","created_at":"","done":true,"message":{message},{counts},"eval_count":{tokens}}}"#)
    };
    for (status, body, expected) in [
        (500, r#"{"error":"out of memory"}"#.to_owned(), None),
        (200, "<html>Sign in</html>".to_owned(), None),
        (200, reply("Please, I have", 32), None),
        (200, reply("Don't shoot!", 5), None),
        (200, reply("Please, no!", 5), Some("Please, no!")),
    ] {
        let (listener, address) = free_address();
        thread::spawn(move || {
            for mut connection in listener.incoming().flatten() {
                let mut request = Vec::new();
                while !request.ends_with(b"}") {
                    let mut chunk = [0; 8192];
                    let Ok(count @ 1..) = connection.read(&mut chunk) else { break };
                    request.extend(&chunk[..count]);
                }
                let _ = write!(
                    connection,
                    "HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}",
                    body.len()
                );
            }
        });
        assert_eq!(game_at("any", &address).await_answers(1).first().map(String::as_str), expected);
    }
}

struct Ollama {
    process: Child,
    address: String,
    _home: tempfile::TempDir,
}

impl Ollama {
    fn start() -> Self {
        let (home, address) = (tempfile::tempdir().unwrap(), free_address().1);
        let mut command = Command::new(env::var("GREENROOM_OLLAMA").expect("GREENROOM_OLLAMA should name the program"));
        command
            .arg("serve")
            .env("HOME", home.path())
            .env("OLLAMA_HOST", &address)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        // Without OLLAMA_NO_CLOUD the server calls out.
        let process = command.env("OLLAMA_NO_CLOUD", "1").env("OLLAMA_CONTEXT_LENGTH", "1024").spawn().unwrap();
        let (server, deadline) = (Self { process, address, _home: home }, Instant::now() + PATIENCE);
        while TcpStream::connect(&server.address).is_err() {
            assert!(Instant::now() < deadline, "Ollama didn't start");
            thread::sleep(Duration::from_millis(50));
        }
        server
    }
}

impl Drop for Ollama {
    /// Kills it outright. Where it can, it takes the model's runner along, which would be left behind.
    fn drop(&mut self) {
        let _ = Command::new("pkill").args(["-KILL", "-P", &self.process.id().to_string()]).status();
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
#[ignore = "needs GREENROOM_OLLAMA and GREENROOM_MODEL"]
fn real_ollama_writes_lines_and_killing_it_in_mid_run_changes_nothing_else() {
    let server = Ollama::start();
    let mut game = game_at(&env::var("GREENROOM_MODEL").expect("GREENROOM_MODEL should name a model"), &server.address);
    let (deadline, mut written) = (Instant::now() + PATIENCE, Vec::new());
    while written.len() < 6 {
        assert!(Instant::now() < deadline, "the model wrote only {written:?}");
        written.extend(game.await_answers(1));
    }
    let spoken: Vec<Bark> = game.play(900).into_iter().filter(|bark| bark.generated).collect();
    println!("{:#?}", spoken.iter().map(|bark| format!("{}: {}", bark.tag, bark.text)).collect::<Vec<_>>());
    assert!(spoken.iter().any(|bark| written.contains(&bark.text.to_string())), "{written:?}");

    drop(server);
    // Whatever was written before the kill is used up first.
    game.play(7200);
    game.assert_canned_lines_take_over();
}

#[test]
#[ignore = "needs GREENROOM_OLLAMA"]
fn real_ollama_without_the_model_leaves_canned_lines() {
    let server = Ollama::start();
    let mut game = game_at("no-such-model", &server.address);
    assert_eq!(game.await_answers(1), [""; 0]);
    game.assert_canned_lines_take_over();
}
