use crate::filter::Filter;
use crate::queue::Job;
use crate::{Backend, Ollama, Prompts, StandardPrompts, service::Service, writer::Writer};
use greenroom_agents::{Handle, Notice, Plugin, Topic};
use std::{fmt, path::PathBuf, sync::Arc, time::Duration};
use tokio::task::AbortHandle;

/// Long enough for a server to load a model from disk.
const TIMEOUT: Duration = Duration::from_secs(90);
const TOPICS: [Topic; 3] = [Topic::LinesWanted, Topic::ReplyWanted, Topic::NudgeWanted];

/// Has a model write barks and replies, and if asked, nudges. Give it to `Stage::plug_in`.
///
/// When the server fails it logs one warning through `tracing`, and tries again after a growing pause.
#[derive(Clone)]
#[must_use]
pub struct LlmWorker {
    pub(crate) writer: Writer,
    cache: Option<PathBuf>,
    nudges: bool,
    running: Option<Arc<Running>>,
}

/// It ends with the plug-in, so that a restart leaves no second one behind.
struct Running(Arc<Service>, AbortHandle);

impl LlmWorker {
    /// A worker for an [`Ollama`], an [`OpenAi`](crate::OpenAi) or a back end of the game's own.
    pub fn new(backend: impl Backend) -> Self {
        let (backend, prompts) = (Arc::new(backend), Arc::new(StandardPrompts));
        let writer = Writer { backend, prompts, filter: Filter::default(), timeout: TIMEOUT };
        Self { writer, cache: None, nudges: false, running: None }
    }

    /// Short for `LlmWorker::new(Ollama::new(model))`.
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

    /// How long one request may take. 90 s by default.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.writer.timeout = timeout;
        self
    }

    /// Replaces the prompts.
    pub fn prompts(mut self, prompts: impl Prompts) -> Self {
        self.writer.prompts = Arc::new(prompts);
        self
    }

    /// Rejects whatever holds one of these words or phrases, in any case. `gun*` is any word that begins so.
    pub fn block(mut self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.writer.filter.blocked.extend(words.into_iter().map(Into::into));
        self
    }

    /// Adds a test for each line and sentence that has passed the others. Its error is the reason that the trace gives.
    pub fn filter(mut self, rule: impl Fn(&str) -> Result<(), String> + Send + Sync + 'static) -> Self {
        self.writer.filter.rules.push(Arc::new(rule));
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
        let service = Arc::new(Service::new(self.writer.clone(), self.cache.clone(), stage.clone()));
        let own = service.clone();
        self.running = Some(Arc::new(Running(service, tokio::spawn(async move { own.run().await }).abort_handle())));
    }

    async fn notice(&mut self, notice: Notice, _: &Handle) {
        let job = match notice {
            Notice::LinesWanted(wanted) => Job::Lines(wanted),
            Notice::ReplyWanted(wanted) => Job::Reply(wanted),
            Notice::NudgeWanted(wanted) => Job::Nudge(wanted),
            _ => return,
        };
        if let Some(running) = &self.running {
            running.0.submit(job).await;
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.1.abort();
    }
}

impl fmt::Debug for LlmWorker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LlmWorker")
            .field("model", &self.writer.backend.name())
            .field("nudges", &self.nudges)
            .finish_non_exhaustive()
    }
}
