//! The trait that every kind of model implements.

use super::failure::Failure;
use super::request::{Request, Usage};
use super::sink::Sink;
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

    /// Pushes the answer into `sink`, ideally piece by piece. It must not block: all plug-ins share one thread.
    ///
    /// # Cancel safety
    /// The future is dropped at a time-out, when its answer is no longer wanted, and when the stage is.
    fn complete(&self, request: &Request, sink: &mut Sink<'_>) -> impl Future<Output = Result<Usage, Failure>> + Send;
}

/// A [`Backend`] as a trait object, which that trait can't be because it returns an `impl Future`.
pub(crate) trait DynBackend: Send + Sync {
    fn model(&self) -> &str;
    fn warm_up(&self);
    fn complete<'a>(&'a self, request: &'a Request, sink: &'a mut Sink<'_>) -> BoxFuture<'a, Result<Usage, Failure>>;
}

impl<B: Backend> DynBackend for B {
    fn model(&self) -> &str {
        Backend::model(self)
    }

    fn warm_up(&self) {
        Backend::warm_up(self);
    }

    fn complete<'a>(&'a self, request: &'a Request, sink: &'a mut Sink<'_>) -> BoxFuture<'a, Result<Usage, Failure>> {
        // The call is inside the future, so that a panic in it is caught where the future is polled.
        Box::pin(async move { Backend::complete(self, request, sink).await })
    }
}
