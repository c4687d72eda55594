//! Who may use the inspector, and for how long.

use crate::client::*;
use greenroom::*;
use serde_json::json;
use std::net::TcpListener;

#[test]
fn it_listens_on_loopback_with_a_new_token_each_time() {
    let stage = bakery();
    let [one, other] = [(); 2].map(|()| Client::attached_to(&stage));
    assert!(one.host.starts_with("127.0.0.1:") && one.token.len() == 32 && one.token != other.token);
}

#[test]
fn another_page_cannot_drive_it() {
    let mut stage = bakery();
    let client = Client::attached_to(&stage);
    let (host, token) = (format!("host: {}\r\n", client.host), format!("x-greenroom-token: {}\r\n", client.token));
    for headers in [
        host.clone(),
        token.clone(),
        format!("{host}x-greenroom-token: {}\r\n", &client.token[1..]),
        format!("{host}x-greenroom-token:\r\n"),
        format!("{host}{token}origin: http://elsewhere.test\r\n"),
        format!("{host}{token}origin: http://127.0.0.1:1\r\n"),
        format!("{host}{token}origin: null\r\n"),
        format!("{token}host: rebound.test\r\norigin: http://rebound.test\r\n"),
        format!("{token}host: localhost.rebound.test\r\n"),
    ] {
        for page in ["clock", "console"] {
            assert_eq!(client.send(&format!("POST /api/{page}"), &headers, r#"{"paused":true}"#).0, 403, "{headers}");
        }
    }
    assert_eq!(stage.step(DT).unwrap().dt(), DT);
    let page = |path: &str| client.send(&format!("GET {path}"), &host, "").0;
    let opened = format!("/?token={}", client.token);
    assert_eq!(
        ["/", "/?token=", "/index.html", "/../Cargo.toml", "/main.js", &opened].map(page),
        [403, 403, 404, 404, 200, 200]
    );
    let own = format!("{token}host: localhost:8\r\norigin: http://localhost:8\r\n");
    assert_eq!(client.send("POST /api/hello", &own, "").0, 200);
}

#[test]
fn a_busy_port_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let error = Inspector::builder().port(port).attach(&bakery()).unwrap_err().to_string();
    assert!(error.starts_with(&format!("port {port} is in use")), "{error}");
}

#[test]
fn it_ends_with_its_stage_and_stopping_it_ends_a_pause() {
    let mut stage = bakery();
    let inspector = Inspector::attach(&stage).unwrap();
    Client::of(&inspector).ask("clock", json!({ "paused": true, "speed": 4 }));
    inspector.stop();
    assert_eq!(stage.step(DT).unwrap().dt(), DT);

    let inspector = Inspector::attach(&stage).unwrap();
    drop(stage);
    inspector.wait();
}

#[test]
fn a_senseless_question_gets_an_error_or_an_empty_answer() {
    let mut stage = bakery();
    let client = Client::attached_to(&stage);
    run(&mut stage, 30);
    for (page, body) in [("map", "{"), ("map", "{}"), ("why", r#"{"id":"x"}"#), ("play", "{}"), ("nothing", "{}")] {
        assert_eq!(client.send(&format!("POST /api/{page}"), &client.headers(), body).0, 400, "{page} {body}");
    }
    for (at, rect) in [(-1e300, [0.0; 4]), (1e300, [1e30, 1e30, -1e30, -1e30]), (0.2, [-1e38, -1e38, 1e38, 1e38])] {
        assert_eq!(
            client.ask("map", json!({ "at": at, "rect": rect, "selected": "nobody", "cones": true }))["npcs"].as_u64(),
            Some(u64::from(at > 0.0))
        );
        assert!(
            client.ask("scenery", json!({ "at": at, "rect": rect, "floor": -1e30, "navmesh": true }))["layers"]
                == json!([])
        );
        assert!(client.ask("npc", json!({ "at": at, "name": "" }))["portrait"].is_null());
    }
}
