//! Making one request: building it from a prompt, sending it with a time-out, and filtering what comes back.

use crate::backend::{ChatMessage, DynBackend, Failure, FailureKind, Reader, Request, Role, Sink, Usage};
use crate::filter::{Filter, FilterContext};
use crate::prompts::Prompts;
use crate::stand_ins::StandIns;
use crate::{sentences, word_lists};
use futures_util::FutureExt;
use greenroom_agents::{LinesWanted, ReplyWanted};
use greenroom_mind::Persona;
use greenroom_mind::internal::panic_message;
use greenroom_mind::trace::LlmRequest;
use greenroom_world::Name;
use std::time::{Duration, Instant};
use std::{panic::AssertUnwindSafe, sync::Arc};
use tracing::Instrument;

/// A longer bark wouldn't fit the time that the canned line set.
const MAX_LINE_CHARACTERS: usize = 70;
/// This is nearly a token for each character, because a letter that isn't Latin can take a whole token.
const MAX_LINE_TOKENS: u16 = 64;
const LINE_TEMPERATURE: f32 = 0.9;

const MAX_SENTENCE_CHARACTERS: usize = 200;
const MAX_REPLY_SENTENCES: usize = 3;
const MAX_REPLY_TOKENS: u16 = 160;
const REPLY_TEMPERATURE: f32 = 0.7;

const MAX_CHOICE_TOKENS: u16 = 48;
const CHOICE_TEMPERATURE: f32 = 0.2;

/// A back end, with the prompts that it is given and the filter that its answers must pass.
#[derive(Clone)]
pub(crate) struct Generator {
    pub backend: Arc<dyn DynBackend>,
    pub prompts: Arc<dyn Prompts>,
    pub filter: Filter,
    pub timeout: Duration,
}

/// A request that has ended.
pub(crate) struct Attempt {
    /// The request and its answer, as the trace shows them.
    pub record: LlmRequest,
    pub failure: Option<Failure>,
    /// What passed the filter: the line, the sentences or the choice.
    pub accepted: Vec<String>,
    /// How fast the answer came, if it was long enough to tell.
    pub tokens_per_second: Option<f32>,
    /// Whether the model came to the end of its answer by itself.
    is_complete: bool,
}

/// Filters a reply sentence by sentence as it arrives.
struct ReplyReader<'a, F> {
    filter: &'a Filter,
    wanted: &'a ReplyWanted,
    prompt: &'a [ChatMessage],
    /// This is given each sentence that passes.
    say: F,
    /// How many bytes of the answer have been judged.
    judged: usize,
    accepted: Vec<String>,
    /// Why a sentence was rejected, if one was.
    rejection: Option<String>,
}

impl Generator {
    /// Asks for one bark, which may not repeat any that has been `said`.
    pub async fn line(&self, wanted: &LinesWanted, said: &[String]) -> Attempt {
        let mut messages = self.prompts.line(wanted);
        for message in &mut messages {
            message.text = StandIns::new(wanted).put_in(&message.text);
        }
        let mut request = Request::new(messages, MAX_LINE_TOKENS, LINE_TEMPERATURE);
        request.avoids_repeats = true;
        let about = format!("{}/{}", wanted.persona, wanted.tag).into();
        // The two extra characters are for quotation marks, which the filter takes off.
        let mut is_short_enough = |text: &str| text.trim().chars().count() <= MAX_LINE_CHARACTERS + 2;
        let mut attempt = self.ask("line", about, &request, &mut is_short_enough).await;
        if attempt.failure.is_none() {
            match self.filter_line(&attempt.record.answer, wanted, &request.messages, said) {
                _ if !attempt.is_complete => attempt.record.rejected = Some("it is cut off, or too long".to_owned()),
                Ok(line) => attempt.accepted.push(line),
                Err(reason) => attempt.record.rejected = Some(reason),
            }
        }
        attempt
    }

    /// Like [`line`](Self::line), but tries again while the server is loading its model or says when to come back, for
    /// as long as the time-out.
    pub async fn line_retrying_while_busy(&self, wanted: &LinesWanted, said: &[String]) -> Attempt {
        let started = Instant::now();
        loop {
            let waited = started.elapsed();
            let mut attempt = self.line(wanted, said).await;
            match attempt.failure.as_ref().and_then(pause_before_retry) {
                Some(pause) if started.elapsed() + pause < self.timeout => tokio::time::sleep(pause).await,
                _ => {
                    attempt.record.latency_ms += waited.as_secs_f32() * 1e3;
                    return attempt;
                }
            }
        }
    }

    /// Puts a bark through the filter. It may not copy a canned line or the `prompt`, or repeat what has been `said`.
    pub fn filter_line(
        &self,
        text: &str,
        wanted: &LinesWanted,
        prompt: &[ChatMessage],
        said: &[String],
    ) -> Result<String, String> {
        let profile = &wanted.profile;
        let translated = profile.translations.values().flat_map(|barks| barks.values());
        let canned = profile.barks.values().chain(translated).flatten().map(Name::as_str);
        let stand_ins = StandIns::new(wanted);
        let given = canned.chain(prompt.iter().map(|message| message.text.as_str()));
        let given: Vec<String> = given.map(|line| stand_ins.put_in(line)).collect();
        let said: Vec<String> = said.iter().map(|line| stand_ins.put_in(line)).collect();
        let context = FilterContext {
            max_characters: MAX_LINE_CHARACTERS,
            locale: wanted.locale.as_deref(),
            seems_english: seems_english(profile),
            speaker: vec![wanted.persona.as_str(), &profile.description],
            given: given.iter().map(String::as_str).collect(),
            quotable: Vec::new(),
            said: said.iter().map(String::as_str).collect(),
        };
        self.filter.accept(&stand_ins.put_in(text), &context).map(|line| stand_ins.take_out(&line))
    }

    /// Asks the model to pick one of `choices`, or `none`. When it picks `none`, nothing is accepted.
    pub async fn choice(
        &self,
        purpose: &'static str,
        about: Name,
        messages: Vec<ChatMessage>,
        choices: Vec<String>,
    ) -> Attempt {
        let mut request = Request::new(messages, MAX_CHOICE_TOKENS, CHOICE_TEMPERATURE);
        request.choices = [vec![Persona::NONE.to_owned()], choices].concat();
        let mut attempt = self.ask(purpose, about, &request, &mut |_| true).await;
        if attempt.failure.is_some() {
            return attempt;
        }
        let answer = attempt.record.answer.trim();
        let json = serde_json::from_str::<serde_json::Value>(answer).unwrap_or_default();
        let picked = json["choice"].as_str().unwrap_or(answer.trim_matches(['"', '.']));
        match request.choices.iter().find(|choice| *choice == picked) {
            Some(choice) if choice == Persona::NONE => {}
            Some(choice) => attempt.accepted.push(choice.clone()),
            None => attempt.record.rejected = Some("it is none of the choices".to_owned()),
        }
        attempt
    }

    /// Asks for a reply to a player, and gives each sentence to `say` as soon as it has passed the filter. A sentence
    /// that doesn't pass ends the reply, since the rest may lean on it.
    pub async fn reply(&self, wanted: &ReplyWanted, say: impl Fn(&str) + Send + Sync) -> Attempt {
        let request = Request::new(self.prompts.reply(wanted), MAX_REPLY_TOKENS, REPLY_TEMPERATURE);
        let mut reader = ReplyReader {
            filter: &self.filter,
            wanted,
            prompt: &request.messages,
            say,
            judged: 0,
            accepted: Vec::new(),
            rejection: None,
        };
        let mut attempt = self.ask("reply", wanted.name.clone(), &request, &mut |text| reader.read(text)).await;
        if attempt.is_complete {
            reader.finish(&attempt.record.answer);
        }
        attempt.accepted = reader.accepted;
        attempt.record.rejected = reader.rejection;
        if attempt.failure.is_none() && attempt.accepted.is_empty() {
            attempt.record.rejected.get_or_insert_with(|| "it is cut off".to_owned());
        }
        attempt
    }

    /// Sends a request, and shows its answer to `reader` as it grows. `purpose` and `about` are for the trace.
    async fn ask(&self, purpose: &'static str, about: Name, request: &Request, reader: &mut Reader<'_>) -> Attempt {
        let started = Instant::now();
        let mut sink = Sink::new(reader);
        let span = tracing::info_span!(target: "greenroom::llm", "request", purpose, about = &*about, model = self.backend.model());
        let (usage, failure) = match self.complete(request, &mut sink).instrument(span).await {
            // The back end was stopped on purpose, so whatever it made of that is no failure.
            _ if sink.has_enough => (None, None),
            Ok(usage) => (Some(usage), None),
            Err(failure) => (None, Some(failure)),
        };

        let mut record = LlmRequest::default();
        record.purpose = Name::literal(purpose);
        record.about = about;
        record.prompt =
            request.messages.iter().map(|message| (Name::literal(message.role.name()), message.text.clone())).collect();
        record.answer = sink.text().to_owned();
        record.latency_ms = started.elapsed().as_secs_f32() * 1e3;
        record.error = failure.as_ref().map(Failure::to_string);
        record.tokens = usage.and_then(|usage| usage.tokens).unwrap_or(sink.piece_count);
        Attempt {
            record,
            failure,
            accepted: Vec::new(),
            tokens_per_second: sink.tokens_per_second(),
            is_complete: usage.is_some_and(|usage| !usage.is_cut_off),
        }
    }

    /// Calls the back end, and turns a panic or a time-out into a failure.
    async fn complete(&self, request: &Request, sink: &mut Sink<'_>) -> Result<Usage, Failure> {
        let completion = AssertUnwindSafe(self.backend.complete(request, sink)).catch_unwind();
        match tokio::time::timeout(self.timeout, completion).await {
            Ok(Ok(result)) => result,
            Ok(Err(panic)) => {
                Err(Failure::new(FailureKind::Broken, format!("the back end panicked: {}", panic_message(&*panic))))
            }
            Err(_) => {
                let model = self.backend.model();
                let seconds = self.timeout.as_secs_f32();
                Err(Failure::new(FailureKind::TimedOut, format!("`{model}` took over {seconds} s for one answer")))
            }
        }
    }
}

impl<F: Fn(&str)> ReplyReader<'_, F> {
    /// Judges each sentence that has ended in the `answer` so far. Returns whether more is wanted.
    fn read(&mut self, answer: &str) -> bool {
        while let Some(length) = answer.get(self.judged..).and_then(sentences::first_length) {
            let sentence = &answer[self.judged..self.judged + length];
            self.judged += length;
            self.judge(sentence);
            if self.rejection.is_some() || self.accepted.len() >= MAX_REPLY_SENTENCES {
                return false;
            }
        }
        true
    }

    /// Judges the last sentence of a complete `answer`. An answer that is blank is judged too, to give the reason.
    fn finish(&mut self, answer: &str) {
        let rest = answer.get(self.judged..).unwrap_or_default();
        if self.judged == 0 || !rest.trim().is_empty() {
            self.judge(rest);
        }
    }

    fn judge(&mut self, sentence: &str) {
        let wanted = self.wanted;
        let mut context = FilterContext {
            max_characters: MAX_SENTENCE_CHARACTERS,
            locale: wanted.locale.as_deref(),
            seems_english: seems_english(&wanted.profile),
            speaker: vec![wanted.name.as_str(), &wanted.profile.description],
            given: Vec::new(),
            quotable: wanted.profile.talk.knows.iter().map(String::as_str).collect(),
            said: self.accepted.iter().map(String::as_str).collect(),
        };
        // "Good day." may well answer "Good day.", and "Yes." may answer two questions running.
        let is_stock_phrase = sentence.split_whitespace().count() <= 3 && sentence.chars().count() <= 20;
        if !is_stock_phrase {
            let given = self.prompt.iter().filter(|message| message.role != Role::Assistant);
            context.given.extend(given.map(|message| message.text.as_str()));
            // The last reply may be repeated only for the same words, because a small model that has given one reply
            // twice never gives another.
            if let Some((last_words, last_reply)) = wanted.history.last()
                && *last_words != wanted.words
            {
                context.said.extend(sentences::split(last_reply));
            }
        }
        match self.filter.accept(sentence, &context) {
            Ok(sentence) => {
                (self.say)(&sentence);
                self.accepted.push(sentence);
            }
            Err(reason) => self.rejection = Some(reason),
        }
    }
}

/// Returns how long to wait, if the server is only loading its model or has said when to come back.
fn pause_before_retry(failure: &Failure) -> Option<Duration> {
    const SHORTEST: Duration = Duration::from_millis(500);
    if failure.kind != FailureKind::Busy {
        return None;
    }
    match failure.retry_after {
        Some(asked_for) => Some(asked_for.max(SHORTEST)),
        None => failure.message.to_lowercase().contains("loading").then_some(SHORTEST),
    }
}

/// The content's own language has no locale, so its canned lines have to show what it is.
fn seems_english(profile: &Persona) -> bool {
    profile.barks.values().flatten().any(|line| word_lists::seems_english(line))
}
