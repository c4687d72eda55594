//! One request at a time: asking, with a time-out, and judging what comes back.

use crate::backend::DynBackend;
use crate::filter::{Filter, Setting};
use crate::{ChatMessage, Failure, FailureKind, Prompts, Request, Role, Sink, sentences, word_lists};
use futures_util::FutureExt;
use greenroom_agents::{LinesWanted, ReplyWanted};
use greenroom_mind::{Persona, panic_message, trace::LlmRequest};
use greenroom_world::Name;
use std::time::{Duration, Instant};
use std::{panic::AssertUnwindSafe, sync::Arc};

/// A longer line wouldn't fit the time that the canned line set. Characters, and then tokens, of which a letter that isn't
/// Latin can take a whole one.
const LINE: (usize, u16) = (70, 64);
const SENTENCE: (usize, u16) = (200, 160);
const MAX_SENTENCES: usize = 3;

#[derive(Clone)]
pub(crate) struct Writer {
    pub backend: Arc<dyn DynBackend>,
    pub prompts: Arc<dyn Prompts>,
    pub filter: Filter,
    pub timeout: Duration,
}

/// A request that has ended.
pub(crate) struct Attempt {
    pub record: LlmRequest,
    pub failure: Option<Failure>,
    /// The line, the sentences or the choice.
    pub accepted: Vec<String>,
    /// Tokens a second, if there were enough to tell.
    pub speed: Option<f32>,
    is_whole: bool,
}

impl Writer {
    pub async fn line(&self, wanted: &LinesWanted, said: &[String]) -> Attempt {
        let request = Request { avoids_repeats: true, ..Request::new(self.prompts.line(wanted), LINE.1, 0.9) };
        let about = format!("{}/{}", wanted.persona, wanted.tag).into();
        let mut attempt =
            self.ask("line", about, &request, &mut |text| text.trim().chars().count() <= LINE.0 + 2).await;
        if attempt.failure.is_none() {
            let judged = self.judge_line(&attempt.record.answer, wanted, &request.messages, said);
            attempt.take(if attempt.is_whole { judged } else { Err("it is cut off, or too long".to_owned()) });
        }
        attempt
    }

    /// Like [`line`](Self::line), but for as long as the time-out it waits for a server that is loading its model or
    /// says when to come back.
    pub async fn patient_line(&self, wanted: &LinesWanted, said: &[String]) -> Attempt {
        const PAUSE: Duration = Duration::from_millis(500);
        let started = Instant::now();
        loop {
            let waited = started.elapsed();
            let mut attempt = self.line(wanted, said).await;
            let busy = attempt.failure.as_ref().filter(|failure| failure.kind == FailureKind::Busy);
            let pause =
                busy.and_then(|it| it.retry_after.or(it.message.to_lowercase().contains("loading").then_some(PAUSE)));
            match pause.map(|pause| pause.max(PAUSE)).filter(|pause| started.elapsed() + *pause < self.timeout) {
                Some(pause) => tokio::time::sleep(pause).await,
                None => {
                    attempt.record.latency_ms += waited.as_secs_f32() * 1e3;
                    return attempt;
                }
            }
        }
    }

    pub fn judge_line(
        &self,
        text: &str,
        wanted: &LinesWanted,
        prompt: &[ChatMessage],
        said: &[String],
    ) -> Result<String, String> {
        let profile = &wanted.profile;
        let canned = profile.barks.values().chain(profile.translations.values().flat_map(|it| it.values())).flatten();
        let given = canned.map(Name::as_str).chain(prompt.iter().map(|it| it.text.as_str())).collect();
        let (locale, said) = (wanted.locale.as_deref(), said.iter().map(String::as_str).collect());
        let seems_english = seems_english(profile);
        self.filter
            .accept(text, &Setting { max_characters: LINE.0, locale, seems_english, given, said, ..Setting::default() })
    }

    /// Accepts one of `choices`, or nothing when the model picks `none`.
    pub async fn choice(
        &self,
        purpose: &'static str,
        about: Name,
        messages: Vec<ChatMessage>,
        choices: Vec<String>,
    ) -> Attempt {
        let choices = [vec![Persona::NONE.to_owned()], choices].concat();
        let request = Request { choices, ..Request::new(messages, 48, 0.2) };
        let mut attempt = self.ask(purpose, about, &request, &mut |_| true).await;
        let answer = attempt.record.answer.trim();
        let json = serde_json::from_str::<serde_json::Value>(answer).unwrap_or_default();
        let picked = json["choice"].as_str().unwrap_or(answer.trim_matches(['"', '.']));
        match request.choices.iter().position(|choice| choice == picked) {
            _ if attempt.failure.is_some() => {}
            Some(0) => {}
            Some(at) => attempt.accepted.push(request.choices[at].clone()),
            None => attempt.record.rejected = Some("it is none of the choices".to_owned()),
        }
        attempt
    }

    /// Gives each sentence to `say` as soon as it has passed. One that doesn't ends the reply, since the rest may lean on it.
    pub async fn reply(&self, wanted: &ReplyWanted, say: impl Fn(&str) + Send + Sync) -> Attempt {
        let request = Request::new(self.prompts.reply(wanted), SENTENCE.1, 0.7);
        let (mut accepted, mut rejected, mut read) = (Vec::<String>::new(), None, 0);
        // A small model that has given the same reply twice never gives another.
        let last_reply =
            wanted.history.last().filter(|(words, _)| *words != wanted.words).map_or("", |(_, reply)| reply);
        let mut judge = |sentence: &str| {
            // "Good day." may well answer "Good day.", and "Yes." two questions running.
            let is_stock = sentence.split_whitespace().count() <= 3 && sentence.chars().count() <= 20;
            let setting = Setting {
                max_characters: SENTENCE.0,
                locale: wanted.locale.as_deref(),
                seems_english: seems_english(&wanted.profile),
                given: request
                    .messages
                    .iter()
                    .filter(|it| it.role != Role::Assistant && !is_stock)
                    .map(|it| it.text.as_str())
                    .collect(),
                quotable: wanted.profile.talk.knows.iter().map(String::as_str).collect(),
                said: accepted
                    .iter()
                    .map(String::as_str)
                    .chain(sentences::all(last_reply).filter(|_| !is_stock))
                    .collect(),
            };
            match self.filter.accept(sentence, &setting) {
                Ok(sentence) => say(accepted.push_mut(sentence)),
                Err(reason) => rejected = Some(reason),
            }
            rejected.is_none() && accepted.len() < MAX_SENTENCES
        };
        let mut reader = |text: &str| {
            while let Some(length) = text.get(read..).and_then(sentences::first) {
                read += length;
                if !judge(&text[read - length..read]) {
                    return false;
                }
            }
            true
        };
        let mut attempt = self.ask("reply", wanted.name.clone(), &request, &mut reader).await;
        let rest = attempt.record.answer.get(read..).unwrap_or_default();
        if attempt.is_whole && (read == 0 || !rest.trim().is_empty()) {
            judge(rest);
        }
        let is_unfinished = attempt.failure.is_none() && accepted.is_empty();
        (attempt.accepted, attempt.record.rejected) =
            (accepted, rejected.or(is_unfinished.then(|| "it is cut off".to_owned())));
        attempt
    }

    async fn ask(
        &self,
        purpose: &'static str,
        about: Name,
        request: &Request,
        reader: &mut (dyn FnMut(&str) -> bool + Send),
    ) -> Attempt {
        let (started, mut sink) = (Instant::now(), Sink::new(reader));
        let answered =
            tokio::time::timeout(self.timeout, AssertUnwindSafe(self.backend.run(request, &mut sink)).catch_unwind())
                .await;
        let (usage, failure) = match answered {
            _ if sink.has_enough => (None, None),
            Ok(Ok(answered)) => (answered.as_ref().ok().copied(), answered.err()),
            Ok(Err(panic)) => (
                None,
                Some(Failure::new(FailureKind::Broken, format!("the back end panicked: {}", panic_message(&*panic)))),
            ),
            Err(_) => {
                let (model, seconds) = (self.backend.name(), self.timeout.as_secs_f32());
                (
                    None,
                    Some(Failure::new(
                        FailureKind::TimedOut,
                        format!("`{model}` took over {seconds} s for one answer"),
                    )),
                )
            }
        };
        let mut record = LlmRequest::default();
        (record.purpose, record.about, record.answer) = (Name::literal(purpose), about, sink.text().to_owned());
        record.prompt = request.messages.iter().map(|it| (Name::literal(it.role.name()), it.text.clone())).collect();
        (record.latency_ms, record.error) =
            (started.elapsed().as_secs_f32() * 1e3, failure.as_ref().map(Failure::to_string));
        record.tokens = usage.and_then(|usage| usage.tokens).unwrap_or(sink.pieces);
        let writing = sink.span.map(|(first, last)| (last - first).as_secs_f32()).filter(|&seconds| seconds > 0.0);
        let speed = writing.filter(|_| sink.pieces > 2).map(|seconds| (sink.pieces - 1) as f32 / seconds);
        Attempt { record, failure, accepted: Vec::new(), speed, is_whole: usage.is_some_and(|usage| !usage.is_cut_off) }
    }
}

/// The content's own language has no locale, so its canned lines have to show what it is.
fn seems_english(profile: &Persona) -> bool {
    profile.barks.values().flatten().any(|line| word_lists::seems_english(line))
}

impl Attempt {
    fn take(&mut self, judged: Result<String, String>) {
        match judged {
            Ok(line) => self.accepted.push(line),
            Err(reason) => self.record.rejected = Some(reason),
        }
    }
}
