//! A back end of the game's own, whose words a test supplies.

use greenroom::llm::{Backend, Failure, Request, Sink, Usage};
use std::sync::{Arc, Mutex};
use tokio::sync::Semaphore;

type Answer = dyn Fn(&Request, usize) -> String + Send + Sync;

/// A model that answers letter by letter. At each `~` it waits until the test lets it go on.
#[derive(Clone)]
pub struct Puppet {
    answer: Arc<Answer>,
    asked: Arc<Mutex<Vec<Request>>>,
    gate: Arc<Semaphore>,
}

impl Puppet {
    /// `answer` is also told how many requests came before.
    pub fn new(answer: impl Fn(&Request, usize) -> String + Send + Sync + 'static) -> Self {
        Self { answer: Arc::new(answer), asked: Arc::default(), gate: Arc::new(Semaphore::new(0)) }
    }

    /// A model that replies and chooses as it is told, and never finishes a bark.
    pub fn talking(reply: &'static str, choice: &'static str) -> Self {
        Self::new(move |request, _| {
            if !request.choices.is_empty() {
                choice
            } else if is_reply(request) {
                reply
            } else {
                "~"
            }
            .to_owned()
        })
    }

    pub fn asked(&self) -> Vec<Request> {
        self.asked.lock().unwrap().clone()
    }

    pub fn go_on(&self) {
        self.gate.add_permits(1);
    }
}

pub fn is_reply(request: &Request) -> bool {
    request.messages[0].text.contains("A stranger talks to you")
}

pub fn prompt(request: &Request) -> String {
    request.messages.iter().map(|it| format!("{}: {}\n", it.role.name(), it.text)).collect()
}

impl Backend for Puppet {
    fn model(&self) -> &str {
        "puppet"
    }

    async fn complete(&self, request: &Request, sink: &mut Sink<'_>) -> Result<Usage, Failure> {
        let before = self.asked().len();
        self.asked.lock().unwrap().push(request.clone());
        for letter in (self.answer)(request, before).chars() {
            if letter == '~' { self.gate.acquire().await.unwrap().forget() } else { sink.push(&letter.to_string())? }
        }
        Ok(Usage::default())
    }
}
