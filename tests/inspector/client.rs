//! What the inspector's tests share: a client for its server, and small stages to inspect.

use greenroom::*;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;

pub const DT: f32 = 1.0 / 60.0;

pub struct Client {
    pub host: String,
    pub token: String,
}

impl Client {
    pub fn of(inspector: &Inspector) -> Self {
        let (host, token) = inspector.url().strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        Self { host: host.to_owned(), token: token.to_owned() }
    }

    pub fn attached_to(stage: &Stage) -> Self {
        Self::of(&Inspector::attach(stage).unwrap())
    }

    /// Sends a request, and reads nothing.
    pub fn begin(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut connection = TcpStream::connect(&self.host).unwrap();
        write!(
            connection,
            "{line} HTTP/1.1\r\n{headers}connection: close\r\ncontent-length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        connection
    }

    pub fn headers(&self) -> String {
        format!("host: {}\r\nx-greenroom-token: {}\r\n", self.host, self.token)
    }

    pub fn send(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut answer = String::new();
        self.begin(line, headers, body).read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub fn ask(&self, page: &str, question: Value) -> Value {
        let body = question.as_str().map_or(question.to_string(), str::to_owned);
        let (status, text) = self.send(&format!("POST /api/{page}"), &self.headers(), &body);
        assert_eq!(status, 200, "{text}");
        serde_json::from_str(&text).unwrap()
    }

    pub fn map(&self, at: Option<f64>) -> Value {
        self.ask("map", json!({ "at": at, "rect": [-20, -20, 20, 20] }))
    }
}

/// A stage whose level is a square with a wall in it.
pub fn stage(content: &str, registry: &Registry) -> Stage {
    let ground = Geometry::new("square").floor([-20.0, 0.0, -20.0], 40.0, 40.0).block([2.0, 0.0, 6.0], [6.0, 2.5, 6.5]);
    let level = Level::bake(ground, &BakeSettings::default()).unwrap();
    let content = Content::parse("test.toml", content, registry).unwrap_or_else(|error| panic!("{error}"));
    Stage::builder(level, content).budget(Budget::off()).build().unwrap()
}

/// A stage with `baker` 3 m in front of `player`.
pub fn bakery() -> Stage {
    let stage = stage("", &Registry::standard());
    stage.add(Entity::player().named("player")).unwrap();
    stage.spawn(Npc::new("civilian").named("baker").at([0.0, 0.0, 3.0])).unwrap();
    stage
}

pub fn run(stage: &mut Stage, frames: u32) {
    (0..frames).for_each(|_| drop(stage.step(DT).unwrap()));
}

pub fn threaten(stage: &Stage) {
    stage.threaten(stage.find("baker").unwrap(), Threat::new(stage.find("player").unwrap(), [0.0, 1.6, 0.0])).unwrap();
}

pub fn each<'a>(list: &'a Value, pointer: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().as_str().unwrap()).collect()
}
