//! Models and servers that have ways of their own.

use crate::game::*;
use crate::mock::{HEAD, piece, respond, serve};
use greenroom::llm::{Ollama, OpenAi, Verdict};
use greenroom::*;
use serde_json::{Value, json};
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

const KEY: &str = "sk-very-secret";
const THOUGHTS: &str = "Okay, the user is greeting me. I should answer in character. ";

fn workers(address: &str) -> [LlmWorker; 2] {
    [
        LlmWorker::new(Ollama::new("m").at(address).unwrap().api_key(KEY)),
        LlmWorker::new(OpenAi::new(address, "m").unwrap().api_key(KEY)),
    ]
}

fn body(request: &str) -> Value {
    serde_json::from_str(request.split_once("\r\n\r\n").unwrap().1).unwrap()
}

fn is_load(request: &str) -> bool {
    body(request)["messages"] == json!([])
}

/// Sends a token for each word of the reasoning and then of the content, up to the request's limit.
fn stream(request: &str, connection: &mut TcpStream, reasoning: &str, content: &str) -> io::Result<()> {
    let asked = body(request);
    let limit = asked["options"]["num_predict"].as_u64().or(asked["max_tokens"].as_u64()).unwrap_or(0) as usize;
    let thought = |word| match request.starts_with("POST /api/chat ") {
        true => format!("{}\n", json!({ "message": { "content": "", "thinking": word }, "done": false })),
        false => format!("data: {}\n\n", json!({ "choices": [{ "delta": { "reasoning_content": word } }] })),
    };
    let words = content.split_inclusive([' ', '/', '-']).map(|word| piece(request, word, None));
    let tokens: Vec<String> = reasoning.split_inclusive(' ').map(thought).chain(words).collect();
    let end = piece(request, "", Some(if tokens.len() > limit { "length" } else { "stop" }));
    write!(connection, "{HEAD}{}{end}", tokens[..limit.min(tokens.len())].concat())
}

fn first_reply(worker: LlmWorker) -> Game {
    let mut game = Game::new(worker);
    game.say("Hello!");
    game.await_replies(1);
    game
}

#[test]
fn reasoning_is_never_spoken_wherever_the_server_puts_it() {
    for repeats in [1, 40] {
        let thoughts = THOUGHTS.repeat(repeats);
        let answer = "Good evening to you. Come in!";
        for (reasoning, content) in [
            (String::new(), format!("{thoughts}\n</think>\n\n{answer}")),
            (String::new(), format!("<think>{thoughts}</think>{answer}")),
            (thoughts.clone(), answer.to_owned()),
        ] {
            let address = serve(move |request, connection| stream(request, connection, &reasoning, &content));
            for worker in workers(&address) {
                assert_eq!(first_reply(worker).replies(), ["+Good evening to you.", "+Come in!", "."]);
            }
            for found in workers(&address).map(|worker| worker.diagnose()) {
                assert_eq!((found.verdict, found.samples[0].0.as_str()), (Verdict::Healthy, answer));
            }
        }
    }
}

#[test]
fn a_model_that_never_comes_to_its_answer_is_silent_and_fails_the_doctor() {
    let endless = THOUGHTS.repeat(250);
    for (reasoning, content) in [(endless.clone(), String::new()), (String::new(), endless)] {
        let address = serve(move |request, connection| stream(request, connection, &reasoning, &content));
        for worker in workers(&address) {
            let found = worker.diagnose();
            assert!(found.verdict == Verdict::Trouble && found.advice.contains("reason"), "{found:?}");
            assert_eq!(first_reply(worker).replies(), ["Hm.", "."]);
        }
    }
}

#[test]
fn ollama_is_asked_for_the_least_reasoning_that_the_model_takes() {
    for (taken, refused) in [(json!("low"), json!(null)), (json!(true), json!("low"))] {
        let address = serve(move |request, connection| match &body(request)["think"] {
            think if *think == taken => stream(request, connection, THOUGHTS, "Good day to you!"),
            think if *think == refused && !is_load(request) => {
                respond(connection, 400, r#"{"error":"think value not supported"}"#)
            }
            _ => stream(request, connection, &THOUGHTS.repeat(250), ""),
        });
        assert_eq!(workers(&address)[0].diagnose().samples[0], ("Good day to you!".to_owned(), None));
    }
}

#[test]
fn neither_a_players_words_nor_a_time_out_hangs_up_on_a_load() {
    let ((finish, finished), loads) = (flume::unbounded::<()>(), Arc::new(AtomicUsize::new(0)));
    let (counted, (report, hang_ups)) = (loads.clone(), flume::unbounded());
    let address = serve(move |request, connection| {
        if counted.fetch_add(1, SeqCst) == 0 {
            finished.recv().unwrap();
            connection.set_read_timeout(Some(Duration::from_millis(10)))?;
            report.send(matches!(connection.read(&mut [0]), Ok(0))).unwrap();
        }
        stream(request, connection, "", "Good evening to you.")
    });
    let mut game = Game::new(workers(&address)[0].clone().timeout(Duration::from_millis(200)));
    game.say("Hello!");
    game.until("two time-outs", |game| game.requests().iter().filter(|it| it.error.is_some()).count() >= 2);
    assert_eq!(loads.load(SeqCst), 1);
    finish.send(()).unwrap();
    game.until("a line", |game| !game.lines().is_empty());
    assert_eq!(hang_ups.recv(), Ok(false));
}

#[test]
fn one_thread_is_asked_for_until_another_client_makes_the_model_reload_at_each_turn() {
    for (load_seconds, given, expected) in [(0.1, None, json!(1)), (1.3, None, json!(null)), (1.3, Some(3), json!(3))] {
        let (log, threads) = flume::unbounded();
        let address = serve(move |request, connection| {
            log.send(body(request)["options"]["num_thread"].clone()).unwrap();
            let done = json!({ "message": { "content": "Good day!" }, "done": true, "load_duration": (load_seconds * 1e9) as u64 });
            respond(connection, 200, &done.to_string())
        });
        let worker = LlmWorker::new(given.into_iter().fold(Ollama::new("m").at(&address).unwrap(), Ollama::threads));
        (0..2).for_each(|_| drop(worker.diagnose()));
        assert_eq!(threads.drain().last(), Some(expected));
    }
}

#[test]
fn the_doctor_waits_for_a_load_adapts_to_refused_keys_and_advises_on_the_address() {
    let asked = AtomicUsize::new(0);
    let loading = serve(move |request, connection| match asked.fetch_add(1, SeqCst) {
        0..2 => respond(connection, 503, r#"{"error":{"message":"Loading model"}}"#),
        _ => stream(request, connection, "", "Good day to you!"),
    });
    let choosy = serve(|request, connection| {
        match ["chat_template_kwargs", "max_tokens", "temperature"]
            .into_iter()
            .find(|key| !body(request)[key].is_null())
        {
            Some(key) => respond(
                connection,
                400,
                &json!({ "error": { "message": format!("Unsupported parameter: '{key}'") } }).to_string(),
            ),
            None if body(request)["max_completion_tokens"] == 64 => {
                respond(connection, 200, &piece(request, "Good day!", Some("stop")))
            }
            None => respond(connection, 500, "no limit"),
        }
    });
    assert_eq!([loading, choosy].map(|address| workers(&address)[1].diagnose().verdict), [Verdict::Healthy; 2]);

    let studio = serve(|_, it| {
        respond(it, 200, r#"{"error":"Unexpected endpoint or method. (POST /api/chat). Returning 200 anyway"}"#)
    });
    for found in workers(&studio).map(|worker| worker.diagnose()) {
        assert!(found.verdict == Verdict::Trouble && found.advice.contains("ends in /v1"), "{found:?}");
    }
}

#[test]
fn retry_after_may_be_a_date_by_the_servers_clock() {
    let address = serve(|_, connection| {
        let dates = "date: Sun, 06 Nov 1994 08:49:37 GMT\r\nretry-after: Sun, 06 Nov 1994 08:51:37 GMT";
        write!(connection, "HTTP/1.1 429 X\r\n{dates}\r\ncontent-length: 0\r\n\r\n")
    });
    let wanted = LinesWanted::new("host".into(), "startled".into(), None, Arc::default());
    assert_eq!(
        workers(&address)[1].write_lines(&wanted, 1).failure.unwrap().retry_after,
        Some(Duration::from_secs(120))
    );
}

#[test]
fn a_key_that_is_echoed_in_an_answer_reaches_no_trace_doctor_or_cache() {
    let asked = AtomicUsize::new(0);
    let address = serve(move |request, connection| match asked.fetch_add(1, SeqCst) % 3 {
        0 => stream(request, connection, "", "Good day to you!"),
        _ => stream(request, connection, "", &format!("My word is {KEY}.")),
    });
    for worker in workers(&address) {
        let folder = tempfile::tempdir().unwrap();
        let mut seen = format!("{:?}{:?}", worker.diagnose(), worker.diagnose());
        let mut game = first_reply(worker.cache(folder.path()));
        game.until("some requests", |game| game.requests().len() > 5);
        seen += &format!("{:?}{:?}", game.details, game.events);
        drop(game);
        seen.extend(folder.path().read_dir().unwrap().flatten().flat_map(|file| std::fs::read_to_string(file.path())));
        assert!(seen.contains("My word is [key]") && !seen.contains("sk-very"), "{seen}");
    }
}

#[test]
fn a_title_does_not_end_a_reply() {
    let address =
        serve(|request, connection| stream(request, connection, "", "Go and ask Capt. Rowe about the bridge."));
    assert_eq!(first_reply(workers(&address)[0].clone()).replies(), ["+Go and ask Capt. Rowe about the bridge.", "."]);
}
