//! Servers that misbehave, through both kinds of back end.

use crate::game::*;
use crate::mock::{HEAD, listen, piece, respond, serve, vacant};
use greenroom::llm::{Ollama, OpenAi, Verdict};
use greenroom::trace::LlmHealth;
use greenroom::*;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::{thread, time::Duration};

const KEY: &str = "sk-very-secret";
const SHORT: Duration = Duration::from_millis(300);

type Fault = fn(&str, &mut TcpStream) -> io::Result<()>;

fn workers(address: &str) -> [LlmWorker; 2] {
    [
        LlmWorker::new(Ollama::new("m").at(address).unwrap().api_key(KEY)).nudges(),
        LlmWorker::new(OpenAi::new(address, "m").unwrap().api_key(KEY)).nudges(),
    ]
}

fn hang(_: &str, connection: &mut TcpStream) -> io::Result<()> {
    connection.read(&mut [0]).map(drop)
}

/// Through a bark, a reply and a nudge, only canned lines are spoken and the game is as it would be with no model.
fn assert_harmless(worker: LlmWorker, trouble: &str) {
    let mut game = Game::new(worker);
    game.until("a request", |game| !game.requests().is_empty());
    let first = game.requests()[0].clone();
    assert!(
        first.error.as_ref().or(first.rejected.as_ref()).is_some_and(|it| it.contains(trouble)),
        "{trouble}: {first}"
    );
    game.say("You oaf!");
    assert_eq!(game.await_replies(1), ["Hm.", "."]);
    let bark = game.frighten();
    game.run(8.0);
    assert!(!bark.generated && CANNED.contains(&&*bark.text) && game.lines().is_empty(), "{trouble}: {bark:?}");
    game.assert_same_as_with_no_model();
    assert!(!format!("{:?}{}", game.details, game.stage.console("llm_status").unwrap()).contains(KEY));
}

#[test]
fn whatever_a_server_does_no_error_is_spoken_and_the_hash_is_that_of_no_model() {
    let faults: [(Fault, &str); 13] = [
        (|_, _| Ok(()), "hung up"),
        (
            |request, it| {
                write!(it, "HTTP/1.1 200 OK\r\ncontent-length: 9999\r\n\r\n{}", piece(request, "Hello there!", None))
            },
            "hung up",
        ),
        (|request, it| write!(it, "{HEAD}{}", piece(request, "Hello there!", None)), "stopped in the middle"),
        (|_, it| respond(it, 404, r#"{"error":"model 'm' not found"}"#), "has no model `m`"),
        (|_, it| respond(it, 404, "404 page not found"), "has no such route"),
        (
            |_, it| respond(it, 429, r#"{"error":{"message":"Slow down, please."}}"#),
            "is busy (429 Too Many Requests): Slow down",
        ),
        (|_, it| respond(it, 503, "Loading model."), "is busy (503"),
        (
            |request, it| respond(it, 500, request.lines().find(|line| line.starts_with("authorization")).unwrap()),
            "Bearer [key]",
        ),
        (|_, it| write!(it, "HTTP/1.1 307 X\r\nlocation: /elsewhere\r\ncontent-length: 0\r\n\r\n"), "redirects"),
        (|_, it| respond(it, 200, "{\"message\": {\"content\": \"Hello there!\u{1b}"), "isn't JSON"),
        (|_, it| respond(it, 200, r#"{"error":"Out of memory."}"#), "reports: Out of memory."),
        (|request, it| respond(it, 200, &piece(request, "Please, I have children.", Some("length"))), "cut off"),
        (
            |request, it| respond(it, 200, &piece(request, "Internal server error.", Some("stop"))),
            "reads like an error",
        ),
    ];
    thread::scope(|scope| {
        for (fault, trouble) in faults {
            scope.spawn(move || workers(&serve(fault)).map(|worker| assert_harmless(worker, trouble)));
        }
    });
}

#[test]
fn a_server_that_resets_the_connection_or_is_not_there_is_harmless() {
    let (listener, address) = listen();
    // Closing a socket that has unread bytes resets it.
    thread::spawn(move || listener.incoming().flatten().for_each(|connection| _ = connection.peek(&mut [0])));
    workers(&address).into_iter().for_each(|worker| assert_harmless(worker, "hung up"));
    workers(&vacant()).into_iter().for_each(|worker| assert_harmless(worker, "no server answers"));
}

#[test]
fn a_server_that_hangs_or_drips_is_given_up_on() {
    let drip: Fault = |request, connection| {
        connection.set_read_timeout(Some(Duration::from_millis(20)))?;
        for byte in HEAD.bytes().chain(piece(request, "a", None).bytes().cycle()) {
            connection.write_all(&[byte])?;
            let _ = connection.read(&mut [0]);
        }
        Ok(())
    };
    for fault in [hang, drip] {
        workers(&serve(fault)).into_iter().for_each(|worker| assert_harmless(worker.timeout(SHORT), "took over 0.3 s"));
    }
}

#[test]
fn a_server_that_never_stops_sending_is_hung_up_on_long_before_the_time_out() {
    type Flood = fn(&str) -> String;
    let floods: [(u16, Flood, &str); 4] = [
        (200, |_| "x".to_owned(), "never stops sending"),
        (200, |request| piece(request, "", None), "never stops sending"),
        (200, |request| piece(request, "la ", None), "never stops sending"),
        (500, |_| "x".to_owned(), "has failed"),
    ];
    for (status, flood, trouble) in floods {
        let most = Arc::new(AtomicUsize::new(0));
        let taken = most.clone();
        let address = serve(move |request, connection| {
            let chunk = flood(request).repeat(1 + 4096 / flood(request).len());
            write!(connection, "HTTP/1.1 {status} X\r\nconnection: close\r\n\r\n")?;
            (1..).try_for_each(|count| {
                connection.write_all(chunk.as_bytes()).map(|()| _ = taken.fetch_max(count * chunk.len(), Relaxed))
            })
        });
        workers(&address).into_iter().for_each(|worker| assert_harmless(worker, trouble));
        // The worker reads 1 MB at most. The rest is in the system's buffers.
        assert!((1..32 << 20).contains(&most.load(Relaxed)), "{most:?}");
    }
}

#[test]
fn quitting_hangs_up_on_a_request_and_does_not_wait_for_it() {
    let (listener, address) = listen();
    let mut game =
        Game::new(LlmWorker::new(Ollama::new("m").at(&address).unwrap()).timeout(Duration::from_secs(86_400)));
    game.step(0.0);
    let (mut connection, _) = listener.accept().unwrap();
    game.say("Hello?");
    game.run(8.5);
    assert_eq!(game.replies(), ["Hm.", "."]);
    game.assert_same_as_with_no_model();
    drop(game);
    connection.set_read_timeout(Some(PATIENCE)).unwrap();
    assert!(
        connection
            .read_to_end(&mut Vec::new())
            .err()
            .is_none_or(|error| error.kind() == io::ErrorKind::ConnectionReset)
    );
}

#[test]
fn the_breaker_trips_and_the_worker_recovers_when_the_server_does() {
    for at in 0..2 {
        let is_up = Arc::new(AtomicBool::new(false));
        let up = is_up.clone();
        // The server sends a byte at a time, so that chunks end inside lines and letters.
        let address = serve(move |request, connection| match up.load(Relaxed) {
            true => {
                let answer = HEAD.to_owned()
                    + &piece(request, "<think>\n</think>\nÇa suf", None)
                    + piece(request, "fit !", Some("stop")).trim_end();
                connection
                    .set_nodelay(true)
                    .and_then(|()| answer.bytes().try_for_each(|byte| connection.write_all(&[byte])))
            }
            false => respond(connection, 503, ""),
        });
        let mut game = Game::new(workers(&address)[at].clone());
        game.until("down", |game| game.status().health == LlmHealth::Down);
        assert!(game.stage.console("llm_status").unwrap().contains("is busy"));
        is_up.store(true, Relaxed);
        game.until("a line", |game| !game.lines().is_empty());
        assert_eq!(
            (game.status().health, game.status().trouble, &*game.frighten().text),
            (LlmHealth::Healthy, None, "Ça suffit !")
        );
        game.assert_same_as_with_no_model();
    }
}

#[test]
fn requests_are_bounded_and_thinking_is_off_and_a_strict_server_is_asked_again_plainly() {
    let (log, requests) = flume::unbounded();
    let address = serve(move |request, connection| {
        log.send(request.to_owned()).unwrap();
        let status = if request.contains("chat_template_kwargs") { 400 } else { 200 };
        respond(connection, status, &piece(request, "Good day!", Some("stop")))
    });
    assert_eq!(workers(&address).map(|worker| worker.diagnose().verdict), [Verdict::Healthy; 2]);
    let requests: Vec<String> = requests.drain().collect();
    assert_eq!((requests.len(), requests.iter().filter(|it| it.contains("\"enable_thinking\":false")).count()), (6, 1));
    for part in [
        "\"num_predict\":64",
        "\"num_thread\":1",
        "\"think\":false",
        "\"keep_alive\":\"30m\"",
        &format!("Bearer {KEY}"),
    ] {
        assert!(requests[1].contains(part), "{part}: {}", requests[1]);
    }
    assert!(requests[5].starts_with("POST /v1/chat/completions ") && requests[5].contains("\"max_tokens\":64"));
    assert!(
        !requests.concat().contains("bark")
            && !format!("{:?}", OpenAi::new("me:pw@localhost", "m").unwrap().api_key(KEY)).contains(KEY)
    );
}

#[test]
fn the_doctor_tells_no_server_a_missing_model_and_a_slow_one_apart() {
    let missing = serve(|_, it| respond(it, 404, r#"{"error":{"message":"The model `m` does not exist."}}"#));
    for (address, verdict, advice) in [
        (vacant(), Verdict::NoServer, ["ollama serve", "llama-server"]),
        (missing, Verdict::NoModel, ["ollama pull m", "/v1/models"]),
        (serve(|_, it| respond(it, 401, "")), Verdict::Trouble, ["another API key"; 2]),
        (serve(hang), Verdict::TooSlow, ["smaller model"; 2]),
    ] {
        for (worker, advice) in workers(&address).into_iter().zip(advice) {
            let found = if verdict == Verdict::TooSlow { worker.timeout(SHORT) } else { worker }.diagnose();
            assert!(found.verdict == verdict && found.advice.contains(advice), "{found:?}");
        }
    }
}
