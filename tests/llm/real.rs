//! A real model, on a real Ollama and a real llama-server. `.ci/models` installs them, and prints the variables that
//! are read here.

use crate::deeds::{after_a_theft, ask};
use crate::game::*;
use crate::mock::vacant;
use greenroom::llm::{ChatMessage, Ollama, OpenAi, Prompts, StandardPrompts, Verdict};
use greenroom::trace::LlmHealth;
use greenroom::*;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, net::TcpStream, thread};

const KEY: &str = "a-test-key";

struct Server {
    process: Child,
    address: String,
    home: tempfile::TempDir,
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("{name} isn't set"))
}

impl Server {
    fn start(command: &mut Command, address: String) -> Self {
        let home = tempfile::tempdir().unwrap();
        let process = command
            .env("HOME", home.path())
            .stdout(Stdio::null())
            .stderr(std::fs::File::create(home.path().join("log")).unwrap())
            .spawn()
            .unwrap();
        let (server, deadline) = (Self { process, address, home }, Instant::now() + PATIENCE);
        while TcpStream::connect(&server.address).is_err() {
            assert!(Instant::now() < deadline, "the server didn't start");
            thread::sleep(Duration::from_millis(50));
        }
        server
    }

    fn ollama() -> Self {
        let (mut command, address) = (Command::new(variable("GREENROOM_OLLAMA")), vacant());
        // Without OLLAMA_NO_CLOUD the server calls out.
        command
            .arg("serve")
            .env("OLLAMA_HOST", &address)
            .env("OLLAMA_NO_CLOUD", "1")
            .env("OLLAMA_CONTEXT_LENGTH", "1024");
        Self::start(&mut command, address)
    }

    fn llama() -> Self {
        let (mut command, address) = (Command::new(variable("GREENROOM_LLAMA_SERVER")), vacant());
        command.args([
            "-m",
            &variable("GREENROOM_GGUF"),
            "--host",
            "127.0.0.1",
            "--port",
            address.split_once(':').unwrap().1,
        ]);
        Self::start(command.args(["--offline", "-t", "1", "-c", "2048", "--api-key", KEY]), address)
    }
}

impl Drop for Server {
    /// Kills the server outright. Where it can, it takes the model's runner along, which would be left behind.
    fn drop(&mut self) {
        let _ = Command::new("pkill").args(["-KILL", "-P", &self.process.id().to_string()]).status();
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// Left to itself, the smallest model nearly always picks `none`. So it is shown earlier turns that didn't.
struct Leading;

impl Prompts for Leading {
    fn nudge(&self, wanted: &NudgeWanted) -> Vec<ChatMessage> {
        let mut messages = StandardPrompts.nudge(wanted);
        let turn = [ChatMessage::assistant(r#"{"choice": "flee"}"#), messages[1].clone()];
        messages.extend([turn.clone(), turn].concat());
        messages
    }
}

/// A small model often writes what the filter rejects, so each part is tried until it comes off.
fn barks_a_reply_and_a_nudge(server: Server, worker: LlmWorker) {
    let content = CONTENT.lines().filter(|line| !line.contains("outcomes")).collect::<Vec<_>>().join("\n");
    let mut game = Game::with(worker.nudges().prompts(Leading), &content);
    game.step(0.0);
    let is_streamed = (1..=30).any(|round| {
        game.say("What does a room cost?");
        let is_generated = game.await_replies(round).iter().any(|sentence| sentence.starts_with('+'));
        is_generated && game.requests().iter().any(|it| it.purpose == "reply" && it.tokens > 2)
    });
    assert!(is_streamed, "{:#?}", game.requests());
    game.assert_same_as_with_no_model();

    let (mut is_spoken, mut is_nudged) = (false, false);
    for round in 1..=40 {
        is_spoken |= game.frighten().generated;
        game.until("a pick", |game| game.requests().iter().filter(|it| it.purpose == "nudge").count() >= round);
        game.run(0.1);
        is_nudged |= !game.sent("nudge").is_empty();
        if is_spoken && is_nudged {
            break;
        }
    }
    game.requests().iter().for_each(|request| println!("{:6.0} ms  {request}", request.latency_ms));
    assert!(is_spoken && is_nudged && game.status().tokens_per_second > 0.0, "{}", game.status());

    drop(server);
    (0..5).for_each(|_| drop(game.frighten()));
    game.until("the loss to be noticed", |game| game.status().health == LlmHealth::Down);
    assert!(CANNED.contains(&&*game.frighten().text));
    game.assert_replays_with_no_model();
}

#[test]
#[ignore = "needs GREENROOM_OLLAMA and GREENROOM_MODEL"]
fn ollama_gives_barks_a_streamed_reply_and_a_nudge_and_its_death_is_survived() {
    let server = Server::ollama();
    let worker = |model: &str| LlmWorker::new(Ollama::new(model).at(&server.address).unwrap());
    assert_eq!(worker("no-such-model").diagnose().verdict, Verdict::NoModel);
    let worker = worker(&variable("GREENROOM_MODEL"));
    barks_a_reply_and_a_nudge(server, worker);
}

/// With `--nocapture` this prints the answers that `docs/models.md` quotes.
#[test]
#[ignore = "needs GREENROOM_OLLAMA and GREENROOM_MODEL"]
fn a_witness_one_who_was_told_and_one_who_knows_nothing_are_asked_about_a_theft() {
    let server = Server::ollama();
    let mut generated = 0;
    for question in [
        "Who stole Ann's purse?",
        "Did you see the theft yourself?",
        "What do you know about the theft?",
        "Has anything happened here today?",
    ] {
        let model = Ollama::new(variable("GREENROOM_MODEL")).at(&server.address).unwrap();
        let (mut game, npcs) = after_a_theft(LlmWorker::new(model));
        for (npc, knowledge) in npcs.into_iter().zip(["saw it", "was told", "knows nothing"]) {
            let answer = ask(&mut game, npc, question).join(" ");
            generated += usize::from(answer.starts_with('+'));
            println!("{question} | {knowledge} | {answer}");
        }
        game.assert_same_as_with_no_model();
    }
    assert!(generated > 0);
}

#[test]
#[ignore = "needs GREENROOM_LLAMA_SERVER and GREENROOM_GGUF"]
fn llama_server_gives_barks_a_streamed_reply_and_a_nudge_and_its_death_is_survived() {
    let server = Server::llama();
    let worker = |key| LlmWorker::new(OpenAi::new(&server.address, "any").unwrap().api_key(key));
    // The server answers 503 until it has loaded the model.
    let mut game = Game::new(worker("wrong"));
    game.until("the key to be refused", |game| game.status().trouble.is_some_and(|it| it.contains("another API key")));
    drop(game);
    let worker = worker(KEY);
    let mut game = Game::new(worker.clone());
    game.until("an answer", |game| game.status().health == LlmHealth::Healthy);
    drop(game);
    barks_a_reply_and_a_nudge(server, worker);
}

#[test]
#[ignore = "needs GREENROOM_OLLAMA and GREENROOM_MODEL"]
fn a_reply_that_is_asked_for_while_ollama_loads_the_model_does_not_restart_the_load() {
    let server = Server::ollama();
    let count = |text: &str| std::fs::read_to_string(server.home.path().join("log")).unwrap().matches(text).count();
    let mut game = Game::new(LlmWorker::new(Ollama::new(variable("GREENROOM_MODEL")).at(&server.address).unwrap()));
    game.until("the load to begin", |_| count("loading model") > 0);
    game.say("What does a room cost?");
    game.step(0.0);
    assert_eq!(count("runner started"), 0, "the load was over before the player spoke");
    game.await_replies(1);
    assert!(game.requests().iter().any(|it| it.purpose == "reply" && it.error.is_none()));
    assert_eq!((count("aborting load"), count("load_tensors: loading model tensors")), (0, 1));
}
