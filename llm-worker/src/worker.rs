//! The [`LlmWorker`] that a game configures and plugs into its stage.

use crate::backend::{Backend, Ollama};
use crate::filter::Filter;
use crate::generator::Generator;
use crate::prompts::{Prompts, StandardPrompts};
use crate::queue::Job;
use crate::service::Service;
use greenroom_agents::{Handle, Notice, Plugin, Topic};
use std::{fmt, path::PathBuf, sync::Arc, time::Duration};
use tokio::task::AbortHandle;

/// This is long enough for a server to load a model from disk.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(90);
/// Nudges come last, so that a worker without them can leave that topic off.
const TOPICS: [Topic; 3] = [Topic::LinesWanted, Topic::ReplyWanted, Topic::NudgeWanted];

/// Has a model write barks and replies, and if asked, nudges. Give it to `Stage::plug_in`.
///
/// When the server fails, the worker logs one warning through `tracing`, and tries again after a growing pause.
#[derive(Clone)]
#[must_use]
pub struct LlmWorker {
    pub(crate) generator: Generator,
    cache: Option<PathBuf>,
    nudges: bool,
    running: Option<Arc<RunningService>>,
}

/// The service and its task. Dropping this ends the task, so that restarting the plug-in leaves no second one behind.
struct RunningService {
    service: Arc<Service>,
    task: AbortHandle,
}

impl LlmWorker {
    /// Makes a worker for an [`Ollama`], an [`OpenAi`](crate::OpenAi) or a back end of the game's own.
    pub fn new(backend: impl Backend) -> Self {
        let generator = Generator {
            backend: Arc::new(backend),
            prompts: Arc::new(StandardPrompts),
            filter: Filter::default(),
            timeout: DEFAULT_TIMEOUT,
        };
        Self { generator, cache: None, nudges: false, running: None }
    }

    /// This is short for `LlmWorker::new(Ollama::new(model))`.
    pub fn ollama(model: impl Into<String>) -> Self {
        Self::new(Ollama::new(model))
    }

    /// Lets the model nudge the tactics of NPCs who have had a fright. The game then depends on the model, though a
    /// recording still replays without it.
    pub fn nudges(self) -> Self {
        Self { nudges: true, ..self }
    }

    /// Keeps good lines in a folder, by model and prompt. Later runs use those first, even with no server.
    pub fn cache(self, folder: impl Into<PathBuf>) -> Self {
        Self { cache: Some(folder.into()), ..self }
    }

    /// Sets how long one request may take. The default is 90 s.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.generator.timeout = timeout;
        self
    }

    /// Replaces the prompts.
    pub fn prompts(mut self, prompts: impl Prompts) -> Self {
        self.generator.prompts = Arc::new(prompts);
        self
    }

    /// Rejects whatever holds one of these words or phrases, in any case. `gun*` is any word that begins so.
    pub fn block(mut self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.generator.filter.blocked.extend(words.into_iter().map(Into::into));
        self
    }

    /// Adds a test for each line and sentence that has passed the others. Its error is the reason that the trace gives.
    pub fn filter(mut self, rule: impl Fn(&str) -> Result<(), String> + Send + Sync + 'static) -> Self {
        self.generator.filter.rules.push(Arc::new(rule));
        self
    }
}

impl Plugin for LlmWorker {
    fn name(&self) -> &str {
        "llm"
    }

    fn topics(&self) -> &[Topic] {
        if self.nudges { &TOPICS } else { &TOPICS[..2] }
    }

    async fn start(&mut self, stage: &Handle) {
        let service = Arc::new(Service::new(self.generator.clone(), self.cache.clone(), stage.clone()));
        let task_service = service.clone();
        let task = tokio::spawn(async move { task_service.run().await }).abort_handle();
        self.running = Some(Arc::new(RunningService { service, task }));
    }

    async fn notice(&mut self, notice: Notice, _: &Handle) {
        let job = match notice {
            Notice::LinesWanted(wanted) => Job::Lines(wanted),
            Notice::ReplyWanted(wanted) => Job::Reply(wanted),
            Notice::NudgeWanted(wanted) => Job::Nudge(wanted),
            _ => return,
        };
        if let Some(running) = &self.running {
            running.service.submit(job).await;
        }
    }
}

impl Drop for RunningService {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl fmt::Debug for LlmWorker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LlmWorker")
            .field("model", &self.generator.backend.model())
            .field("nudges", &self.nudges)
            .finish_non_exhaustive()
    }
}
