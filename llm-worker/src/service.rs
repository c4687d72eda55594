//! The task that works through the queue, one request at a time, and hands the answers to the stage.
//!
//! The stage refuses a command only once it is closing, or when a reload or a despawn has overtaken the command. Nothing
//! can be done about either, so those errors are dropped.

use crate::cache::{Cache, CacheEntry};
use crate::circuit_breaker::CircuitBreaker;
use crate::generator::{Attempt, Generator};
use crate::queue::{Job, Queue};
use crate::status;
use futures_util::FutureExt;
use greenroom_agents::{Handle, LinesWanted, NudgeWanted, ReplyWanted};
use greenroom_mind::internal::panic_message;
use greenroom_mind::trace::{LlmRequest, LlmStatus};
use parking_lot::Mutex;
use std::time::{Duration, Instant};
use std::{panic::AssertUnwindSafe, path::PathBuf, sync::Arc};
use tokio::{sync::Notify, time};

/// Small models often copy an example, so a line gets a few tries. So does a reply, while nothing of it has been said.
const MAX_TRIES: usize = 3;
/// This many accepted lines are remembered, so as not to accept them again.
const MAX_RECENT_LINES: usize = 64;
/// How often a request that is under way is checked for having gone stale.
const STALENESS_CHECK_INTERVAL: Duration = Duration::from_millis(50);

pub(crate) struct Service {
    generator: Generator,
    stage: Handle,
    cache: Option<Arc<Mutex<Cache>>>,
    state: Mutex<ServiceState>,
    /// This wakes the task when a job is queued.
    job_queued: Notify,
}

#[derive(Default)]
struct ServiceState {
    queue: Queue,
    breaker: CircuitBreaker,
    status: LlmStatus,
    recent_lines: Vec<String>,
}

/// What becomes of a job after the task has worked on it.
#[derive(PartialEq)]
enum JobEnd {
    Done,
    PutBack,
}

impl Service {
    pub fn new(generator: Generator, cache_folder: Option<PathBuf>, stage: Handle) -> Self {
        let model = generator.backend.model();
        let mut state = ServiceState::default();
        state.status.model = model.into();
        let cache = cache_folder.map(|folder| Arc::new(Mutex::new(Cache::new(folder, model))));
        Self { generator, stage, cache, state: Mutex::new(state), job_queued: Notify::new() }
    }

    /// Queues a job, unless the cache can answer it. The cache answers at once, whether or not the server does.
    pub async fn submit(&self, job: Job) {
        match &job {
            Job::Lines(wanted) if self.offer_cached_line(wanted).await => {}
            _ => self.enqueue(job, Queue::push),
        }
        self.report(None);
    }

    /// Works on one job after another, until the task is aborted.
    pub async fn run(&self) {
        self.report(None);
        self.generator.backend.warm_up();
        loop {
            let job = self.next_job().await;
            let end = tokio::select! {
                biased;
                outcome = AssertUnwindSafe(self.work_on(&job)).catch_unwind() => outcome.unwrap_or_else(|panic| {
                    self.report_panic(&job, &panic_message(&*panic));
                    self.decline(&job);
                    JobEnd::Done
                }),
                // Dropping the request hangs up, which stops the server's work on it.
                () = self.wait_for_interruption(&job) => JobEnd::PutBack,
            };
            if end == JobEnd::PutBack {
                self.enqueue(job, Queue::put_back);
            }
        }
    }

    /// Waits for a job that the circuit breaker lets through. While the breaker is open, replies are declined at once,
    /// so that no player waits for a server that is down.
    async fn next_job(&self) -> Job {
        loop {
            let now = Instant::now();
            let (job, pause_end, is_open) = {
                let ServiceState { queue, breaker, .. } = &mut *self.state.lock();
                let pause_end = breaker.paused_until(now);
                (queue.pop(now, pause_end.is_some()), pause_end, breaker.is_open(now))
            };
            match (job, pause_end) {
                (Some(job), _) if is_open => self.decline(&job),
                (Some(job), _) => return job,
                (None, Some(end)) => _ = time::timeout_at(end.into(), self.job_queued.notified()).await,
                (None, None) => self.job_queued.notified().await,
            }
        }
    }

    /// Returns once `job` should be broken off: when it has gone stale, or when a player's reply is waiting behind it.
    async fn wait_for_interruption(&self, job: &Job) {
        let delays_a_reply = || !job.is_reply() && self.state.lock().queue.has_reply();
        while !job.is_stale() && !delays_a_reply() {
            let _ = time::timeout(STALENESS_CHECK_INTERVAL, self.job_queued.notified()).await;
        }
    }

    async fn work_on(&self, job: &Job) -> JobEnd {
        match job {
            Job::Lines(wanted) => return self.write_line(wanted).await,
            Job::Reply(wanted) => self.write_reply(wanted).await,
            Job::Outcome(wanted) => self.choose_outcome(wanted).await,
            Job::Nudge(wanted) => self.choose_nudge(wanted).await,
        }
        JobEnd::Done
    }

    /// Unlike the other jobs, this one is put back after a failure. Its retries are what find a server that has come back.
    async fn write_line(&self, wanted: &LinesWanted) -> JobEnd {
        let mut said = self.with_cache_entry(wanted, |entry| entry.lines().to_vec()).await.unwrap_or_default();
        said.extend_from_slice(&self.state.lock().recent_lines);
        let mut lines = Vec::new();
        for _ in 0..MAX_TRIES {
            let attempt = self.generator.line(wanted, &said).await;
            let Some(accepted) = self.finish_attempt(attempt) else { return JobEnd::PutBack };
            lines = accepted;
            if !lines.is_empty() {
                break;
            }
        }
        if let Some(line) = lines.first().cloned() {
            self.remember_line(line.clone());
            self.with_cache_entry(wanted, |entry| entry.add(line)).await;
        }
        let _ = self.stage.offer_lines(wanted, lines);
        JobEnd::Done
    }

    async fn write_reply(&self, wanted: &ReplyWanted) {
        let say = |sentence: &str| {
            let _ = self.stage.offer_sentence(wanted.id, sentence);
        };
        let mut has_replied = false;
        for _ in 0..MAX_TRIES {
            let attempt = self.generator.reply(wanted, say).await;
            let Some(sentences) = self.finish_attempt(attempt) else { break };
            has_replied = !sentences.is_empty();
            if has_replied {
                break;
            }
        }
        let _ = self.stage.end_reply(wanted.id);
        // A model that failed, or that wrote nothing fit to say, is not trusted to change the game.
        if has_replied && !wanted.outcomes.is_empty() {
            self.enqueue(Job::Outcome(wanted.clone()), Queue::push);
        }
    }

    async fn choose_outcome(&self, wanted: &ReplyWanted) {
        let messages = self.generator.prompts.outcome(wanted);
        let choices = wanted.outcomes.iter().map(ToString::to_string).collect();
        let attempt = self.generator.choice("outcome", wanted.name.clone(), messages, choices).await;
        for outcome in self.finish_attempt(attempt).unwrap_or_default() {
            let _ = self.stage.conclude(wanted.id, outcome);
        }
    }

    async fn choose_nudge(&self, wanted: &NudgeWanted) {
        let messages = self.generator.prompts.nudge(wanted);
        let choices = wanted.tactics.iter().map(|tactic| tactic.key().to_owned()).collect();
        let attempt = self.generator.choice("nudge", wanted.name.clone(), messages, choices).await;
        let picked = self.finish_attempt(attempt).unwrap_or_default();
        for &tactic in wanted.tactics.iter() {
            if picked.iter().any(|key| key == tactic.key()) {
                let _ = self.stage.nudge(wanted.npc, tactic);
            }
        }
    }

    /// Gives the stage a line from the cache, and returns whether it did. Cached lines are filtered again, because the
    /// filter may have changed or the file may have been edited.
    async fn offer_cached_line(&self, wanted: &LinesWanted) -> bool {
        while let Some(line) = self.with_cache_entry(wanted, CacheEntry::take_unused).await.flatten() {
            if let Ok(line) = self.generator.filter_line(&line, wanted, &[], &[]) {
                self.state.lock().status.cached += 1;
                return self.stage.offer_lines(wanted, vec![line]).is_ok();
            }
        }
        false
    }

    /// Runs `work` on the cache's entry for `wanted`, on a thread that may block. Returns `None` if there is no cache.
    async fn with_cache_entry<R: Send + 'static>(
        &self,
        wanted: &LinesWanted,
        work: impl FnOnce(&mut CacheEntry) -> R + Send + 'static,
    ) -> Option<R> {
        let cache = self.cache.clone()?;
        let prompt = self.generator.prompts.line(wanted);
        tokio::task::spawn_blocking(move || work(cache.lock().entry(&prompt))).await.ok()
    }

    fn remember_line(&self, line: String) {
        let recent = &mut self.state.lock().recent_lines;
        recent.push(line);
        recent.drain(..recent.len().saturating_sub(MAX_RECENT_LINES));
    }

    /// Counts and reports a request that has ended. Returns what was accepted of it, or `None` if it failed.
    fn finish_attempt(&self, attempt: Attempt) -> Option<Vec<String>> {
        let mut state = self.state.lock();
        let health = state.breaker.record(attempt.failure.as_ref(), Instant::now());
        status::record_attempt(&mut state.status, &attempt, health);
        drop(state);
        self.report(Some(attempt.record));
        attempt.failure.is_none().then_some(attempt.accepted)
    }

    /// Queues a job with `insert`, which is [`Queue::push`] or [`Queue::put_back`].
    fn enqueue(&self, job: Job, insert: fn(&mut Queue, Job, Instant) -> Option<Job>) {
        let dropped = insert(&mut self.state.lock().queue, job, Instant::now());
        // Only a reply needs declining. A pool whose job is dropped asks again by itself.
        if let Some(reply @ Job::Reply(_)) = dropped {
            self.decline(&reply);
        }
        self.job_queued.notify_one();
    }

    /// Tells the stage that no answer is coming for a job.
    fn decline(&self, job: &Job) {
        match job {
            Job::Reply(wanted) => _ = self.stage.end_reply(wanted.id),
            Job::Lines(wanted) => _ = self.stage.offer_lines(wanted, Vec::new()),
            Job::Outcome(_) | Job::Nudge(_) => {}
        }
    }

    /// Traces and logs a panic in one of the game's own prompts or filters.
    fn report_panic(&self, job: &Job, panic: &str) {
        let mut request = LlmRequest::default();
        (request.purpose, request.about) = job.purpose_and_subject();
        request.error = Some(format!("a prompt or a filter panicked: {panic}"));
        self.report(Some(request));
        tracing::error!(target: "greenroom::llm", "the game's prompt or filter panicked: {panic}");
    }

    /// Sends the stage the worker's status, and a request for the trace if one has ended.
    fn report(&self, request: Option<LlmRequest>) {
        let state = self.state.lock();
        let mut status = state.status.clone();
        status.queue = state.queue.len();
        status.waiting = state.queue.describe_first();
        status.dropped = state.queue.dropped;
        drop(state);
        self.stage.report_llm(status, request);
    }
}
