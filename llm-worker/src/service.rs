//! The task that works through the queue, one request at a time.

use crate::breaker::Breaker;
use crate::cache::{Cache, Shelf};
use crate::meter;
use crate::queue::{Job, Queue};
use crate::writer::{Attempt, Writer};
use futures_util::FutureExt;
use greenroom_agents::{Handle, LinesWanted, NudgeWanted, ReplyWanted};
use greenroom_mind::panic_message;
use greenroom_mind::trace::{LlmRequest, LlmStatus};
use parking_lot::Mutex;
use std::time::{Duration, Instant};
use std::{panic::AssertUnwindSafe, path::PathBuf, sync::Arc};
use tokio::{sync::Notify, time};

/// Small models often copy an example, so a line gets a few tries. So does a reply, while nothing of it has been said.
const TRIES: usize = 3;
/// This many accepted lines are remembered, so as not to accept them again.
const RECENT: usize = 64;
/// How often a request that is under way is checked for having gone stale.
const RECHECK: Duration = Duration::from_millis(50);

/// The stage refuses a command only once it is closing, or when a reload or a despawn has overtaken it. So those errors are dropped.
pub(crate) struct Service {
    writer: Writer,
    stage: Handle,
    cache: Option<Arc<Mutex<Cache>>>,
    state: Mutex<State>,
    arrival: Notify,
}

#[derive(Default)]
struct State {
    queue: Queue,
    breaker: Breaker,
    status: LlmStatus,
    recent: Vec<String>,
}

impl Service {
    pub fn new(writer: Writer, cache: Option<PathBuf>, stage: Handle) -> Self {
        let mut state = State::default();
        state.status.model = writer.backend.name().into();
        let cache = cache.map(|folder| Arc::new(Mutex::new(Cache::new(folder, writer.backend.name()))));
        Self { writer, stage, cache, state: Mutex::new(state), arrival: Notify::new() }
    }

    /// The cache answers at once, whether or not the server does.
    pub async fn submit(&self, job: Job) {
        match &job {
            Job::Lines(wanted) if self.offer_cached(wanted).await => {}
            _ => self.enqueue(job, Queue::push),
        }
        self.report(None);
    }

    pub async fn run(&self) {
        self.report(None);
        self.writer.backend.prepare();
        loop {
            let job = self.next().await;
            let work = AssertUnwindSafe(self.work(&job)).catch_unwind();
            let is_done = tokio::select! {
                biased;
                outcome = work => outcome.unwrap_or_else(|panic| self.give_up(&job, &panic_message(&*panic))),
                // Dropping the request hangs up, which stops the server's work on it.
                () = self.until(|| job.is_stale() || (!job.is_reply() && self.state.lock().queue.has_reply())) => false,
            };
            if !is_done {
                self.enqueue(job, Queue::put_back);
            }
        }
    }

    async fn next(&self) -> Job {
        loop {
            let now = Instant::now();
            let (job, pause, is_open) = {
                let State { queue, breaker, .. } = &mut *self.state.lock();
                (queue.pop(now, breaker.paused_until(now).is_some()), breaker.paused_until(now), breaker.is_open(now))
            };
            match (job, pause) {
                (Some(job), _) if is_open => self.decline(&job),
                (Some(job), _) => return job,
                (None, Some(until)) => _ = time::timeout_at(until.into(), self.arrival.notified()).await,
                (None, None) => self.arrival.notified().await,
            }
        }
    }

    async fn until(&self, holds: impl Fn() -> bool) {
        while !holds() {
            let _ = time::timeout(RECHECK, self.arrival.notified()).await;
        }
    }

    /// Returns whether the job is over. A pool's request outlasts a failure, and is what finds a server that has come back.
    async fn work(&self, job: &Job) -> bool {
        match job {
            Job::Lines(wanted) => return self.write_line(wanted).await,
            Job::Reply(wanted) => self.reply(wanted).await,
            Job::Outcome(wanted) => self.conclude(wanted).await,
            Job::Nudge(wanted) => self.nudge(wanted).await,
        }
        true
    }

    async fn write_line(&self, wanted: &LinesWanted) -> bool {
        let mut said = self.with_shelf(wanted, |shelf| shelf.lines().to_vec()).await.unwrap_or_default();
        said.extend_from_slice(&self.state.lock().recent);
        let mut lines = Vec::new();
        for _ in 0..TRIES {
            let Some(accepted) = self.settle(self.writer.line(wanted, &said).await) else { return false };
            lines = accepted;
            if !lines.is_empty() {
                break;
            }
        }
        if let Some(line) = lines.first().cloned() {
            self.remember(line.clone());
            self.with_shelf(wanted, |shelf| shelf.add(line)).await;
        }
        let _ = self.stage.offer_lines(wanted, lines);
        true
    }

    async fn reply(&self, wanted: &ReplyWanted) {
        let mut heard = None;
        for _ in 0..TRIES {
            heard = self
                .settle(self.writer.reply(wanted, |sentence| _ = self.stage.offer_sentence(wanted.id, sentence)).await);
            if heard.as_ref().is_none_or(|sentences| !sentences.is_empty()) {
                break;
            }
        }
        let _ = self.stage.end_reply(wanted.id);
        // A model that failed, or that wrote nothing fit to say, is not trusted to change the game.
        if heard.is_some_and(|sentences| !sentences.is_empty()) && !wanted.outcomes.is_empty() {
            self.enqueue(Job::Outcome(wanted.clone()), Queue::push);
        }
    }

    async fn conclude(&self, wanted: &ReplyWanted) {
        let (messages, choices) =
            (self.writer.prompts.outcome(wanted), wanted.outcomes.iter().map(ToString::to_string).collect());
        for outcome in
            self.settle(self.writer.choice("outcome", wanted.name.clone(), messages, choices).await).unwrap_or_default()
        {
            let _ = self.stage.conclude(wanted.id, outcome);
        }
    }

    async fn nudge(&self, wanted: &NudgeWanted) {
        let (messages, choices) =
            (self.writer.prompts.nudge(wanted), wanted.tactics.iter().map(|it| it.key().to_owned()).collect());
        let picked =
            self.settle(self.writer.choice("nudge", wanted.name.clone(), messages, choices).await).unwrap_or_default();
        for &tactic in wanted.tactics.iter().filter(|tactic| picked.iter().any(|it| it == tactic.key())) {
            let _ = self.stage.nudge(wanted.npc, tactic);
        }
    }

    /// Cached lines are judged again, because the filter may have changed or the file been edited.
    async fn offer_cached(&self, wanted: &LinesWanted) -> bool {
        while let Some(line) = self.with_shelf(wanted, Shelf::take).await.flatten() {
            if let Ok(line) = self.writer.judge_line(&line, wanted, &[], &[]) {
                self.state.lock().status.cached += 1;
                return self.stage.offer_lines(wanted, vec![line]).is_ok();
            }
        }
        false
    }

    async fn with_shelf<R: Send + 'static>(
        &self,
        wanted: &LinesWanted,
        work: impl FnOnce(&mut Shelf) -> R + Send + 'static,
    ) -> Option<R> {
        let (cache, prompt) = (self.cache.clone()?, self.writer.prompts.line(wanted));
        tokio::task::spawn_blocking(move || work(cache.lock().shelf(&prompt))).await.ok()
    }

    fn remember(&self, line: String) {
        let recent = &mut self.state.lock().recent;
        recent.push(line);
        recent.drain(..recent.len().saturating_sub(RECENT));
    }

    /// Counts and reports a request. Returns what was accepted of it, unless it failed.
    fn settle(&self, attempt: Attempt) -> Option<Vec<String>> {
        let mut state = self.state.lock();
        let health = state.breaker.note(attempt.failure.as_ref(), Instant::now());
        meter::observe(&mut state.status, &attempt, health);
        drop(state);
        self.report(Some(attempt.record));
        attempt.failure.is_none().then_some(attempt.accepted)
    }

    fn enqueue(&self, job: Job, how: fn(&mut Queue, Job, Instant) -> Option<Job>) {
        let dropped = how(&mut self.state.lock().queue, job, Instant::now());
        // A pool that is dropped asks again by itself.
        dropped.iter().filter(|job| job.is_reply()).for_each(|job| self.decline(job));
        self.arrival.notify_one();
    }

    /// Tells the stage that nothing is coming.
    fn decline(&self, job: &Job) {
        match job {
            Job::Reply(wanted) => _ = self.stage.end_reply(wanted.id),
            Job::Lines(wanted) => _ = self.stage.offer_lines(wanted, Vec::new()),
            Job::Outcome(_) | Job::Nudge(_) => {}
        }
    }

    fn give_up(&self, job: &Job, panic: &str) -> bool {
        let mut request = LlmRequest::default();
        (request.purpose, request.about) = job.purpose_and_subject();
        request.error = Some(format!("a prompt or a filter panicked: {panic}"));
        self.report(Some(request));
        tracing::error!(target: "greenroom::llm", "the game's prompt or filter panicked: {panic}");
        self.decline(job);
        true
    }

    fn report(&self, request: Option<LlmRequest>) {
        let state = self.state.lock();
        let mut status = state.status.clone();
        (status.queue, status.waiting, status.dropped) = (state.queue.len(), state.queue.head(), state.queue.dropped);
        drop(state);
        self.stage.report_llm(status, request);
    }
}
