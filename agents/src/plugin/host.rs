//! The kameo actors behind plug-ins. They are private, so that kameo's version is no part of the API.

use super::{Notice, Plugin};
use crate::Handle;
use futures_util::FutureExt;
use greenroom_mind::{Beacon, panic_message, trace::Detail};
use kameo::actor::{Actor, ActorId, ActorRef, WeakActorRef};
use kameo::error::{ActorStopReason, Infallible, PanicError};
use kameo::message::{Context, Message};
use std::panic::{AssertUnwindSafe, resume_unwind};
use std::{ops::ControlFlow, sync::Arc};

type Flow = Result<ControlFlow<ActorStopReason>, Infallible>;

#[derive(Clone)]
pub(super) struct Host<P> {
    pub plugin: P,
    pub stage: Handle,
    pub beacon: Arc<Beacon>,
}

/// Shows the watchdog a plug-in that blocks, and not one that waits.
async fn watched(beacon: &Beacon, work: impl Future<Output = ()>) {
    struct Lit<'a>(&'a Beacon);
    impl Drop for Lit<'_> {
        fn drop(&mut self) {
            self.0.leave();
        }
    }
    let mut work = std::pin::pin!(work);
    std::future::poll_fn(|context| {
        let _lit = Lit(beacon);
        beacon.enter(None);
        work.as_mut().poll(context)
    })
    .await;
}

impl<P> Host<P> {
    fn report(&self, message: String) {
        let actor = self.stage.sender.clone();
        tracing::error!(target: "greenroom", "the plug-in `{actor}` panicked: {message}");
        self.stage.shared.journal.note(None, [None; 2], |_| Detail::Fault { actor, message });
    }
}

impl<P: Plugin> Actor for Host<P> {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(mut host: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        let started = AssertUnwindSafe(watched(&host.beacon, async { host.plugin.start(&host.stage).await }));
        // kameo tells only the supervisor of a panic here.
        if let Err(panic) = started.catch_unwind().await {
            host.report(panic_message(&*panic));
            resume_unwind(panic);
        }
        Ok(host)
    }

    async fn on_panic(&mut self, _: WeakActorRef<Self>, error: PanicError) -> Flow {
        self.report(crate::lanes::text_of(&error));
        Ok(ControlFlow::Break(ActorStopReason::Panicked(error)))
    }
}

impl<P: Plugin> Message<Notice> for Host<P> {
    type Reply = ();

    async fn handle(&mut self, notice: Notice, _: &mut Context<Self, ()>) {
        watched(&self.beacon, async { self.plugin.notice(notice, &self.stage).await }).await;
    }
}

pub(super) struct Supervisor;

impl Actor for Supervisor {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(supervisor: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        Ok(supervisor)
    }

    /// By default, a child that passes its restart limit would take its supervisor and its siblings with it.
    async fn on_link_died(&mut self, _: WeakActorRef<Self>, _: ActorId, _: ActorStopReason) -> Flow {
        Ok(ControlFlow::Continue(()))
    }
}
