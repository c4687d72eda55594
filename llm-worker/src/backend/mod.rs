//! Where words come from.

mod address;
mod failure;
mod http;
mod loading;
mod ollama;
mod openai;
mod reasoning;
mod request;
mod sink;

pub use failure::{Failure, FailureKind};
pub use ollama::Ollama;
pub use openai::OpenAi;
pub use request::{ChatMessage, Request, Role, Usage};
pub use sink::Sink;

use futures_util::future::BoxFuture;

/// A language model. The worker does the rest: queueing, time-outs, back-off, filtering and catching panics.
///
/// ```
/// use greenroom_llm::{Backend, Failure, LlmWorker, Request, Sink, Usage};
///
/// struct Parrot;
///
/// impl Backend for Parrot {
///     fn model(&self) -> &str {
///         "parrot"
///     }
///
///     async fn complete(&self, _: &Request, sink: &mut Sink<'_>) -> Result<Usage, Failure> {
///         sink.push("Pieces of eight!")?;
///         Ok(Usage::default())
///     }
/// }
///
/// let worker = LlmWorker::new(Parrot);
/// ```
pub trait Backend: Send + Sync + 'static {
    /// The model's name, for the trace and the cache.
    fn model(&self) -> &str;

    /// Starts to load the model, if that is needed. It is called once, inside the worker's runtime, and must not block.
    fn warm_up(&self) {}

    /// Pushes the answer into `sink`, best piece by piece. It must not block: all plug-ins share one thread.
    ///
    /// # Cancel safety
    /// The future is dropped at a time-out, when its answer is no longer wanted, and when the stage is.
    fn complete(&self, request: &Request, sink: &mut Sink<'_>) -> impl Future<Output = Result<Usage, Failure>> + Send;
}

pub(crate) trait DynBackend: Send + Sync {
    fn name(&self) -> &str;
    fn prepare(&self);
    fn run<'a>(&'a self, request: &'a Request, sink: &'a mut Sink<'_>) -> BoxFuture<'a, Result<Usage, Failure>>;
}

impl<B: Backend> DynBackend for B {
    fn name(&self) -> &str {
        self.model()
    }

    fn prepare(&self) {
        self.warm_up();
    }

    fn run<'a>(&'a self, request: &'a Request, sink: &'a mut Sink<'_>) -> BoxFuture<'a, Result<Usage, Failure>> {
        Box::pin(async move { self.complete(request, sink).await })
    }
}
