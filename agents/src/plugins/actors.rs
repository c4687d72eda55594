//! The kameo actors behind plug-ins. They are private, so that kameo's version is no part of the API.

use super::plugin::Plugin;
use crate::api::Notice;
use crate::scheduler::panic_text;
use crate::stage::Handle;
use futures_util::FutureExt;
use greenroom_mind::internal::{Heartbeat, panic_message};
use greenroom_mind::trace::Detail;
use kameo::actor::{Actor, ActorId, ActorRef, WeakActorRef};
use kameo::error::{ActorStopReason, Infallible, PanicError};
use kameo::message::{Context, Message};
use std::panic::{AssertUnwindSafe, resume_unwind};
use std::{ops::ControlFlow, sync::Arc};

type Flow = Result<ControlFlow<ActorStopReason>, Infallible>;

/// The actor that runs one plug-in. A restart begins again from a clone of it.
#[derive(Clone)]
pub(super) struct PluginActor<P> {
    pub plugin: P,
    pub stage: Handle,
    pub heartbeat: Arc<Heartbeat>,
}

/// Runs `work` with the heartbeat showing each poll, so that the watchdog sees a plug-in that blocks, and not one that
/// waits.
async fn watched(heartbeat: &Heartbeat, work: impl Future<Output = ()>) {
    /// Ends the heartbeat's call even if the poll panics.
    struct LeaveOnDrop<'a>(&'a Heartbeat);
    impl Drop for LeaveOnDrop<'_> {
        fn drop(&mut self) {
            self.0.leave();
        }
    }
    let mut work = std::pin::pin!(work);
    std::future::poll_fn(|context| {
        let _leave = LeaveOnDrop(heartbeat);
        heartbeat.enter(None);
        work.as_mut().poll(context)
    })
    .await;
}

/// Logs and traces a plug-in's panic.
fn report_panic(stage: &Handle, message: String) {
    let actor = stage.sender.clone();
    tracing::error!(target: "greenroom", "the plug-in `{actor}` panicked: {message}");
    stage.shared.tracer.note(None, [None; 2], |_| Detail::Fault { actor, message });
}

impl<P: Plugin> Actor for PluginActor<P> {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(mut actor: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        let started = AssertUnwindSafe(watched(&actor.heartbeat, async { actor.plugin.start(&actor.stage).await }));
        // kameo tells only the supervisor of a panic here, so it is reported before it is passed on.
        if let Err(panic) = started.catch_unwind().await {
            report_panic(&actor.stage, panic_message(&*panic));
            resume_unwind(panic);
        }
        Ok(actor)
    }

    async fn on_panic(&mut self, _: WeakActorRef<Self>, error: PanicError) -> Flow {
        report_panic(&self.stage, panic_text(&error));
        Ok(ControlFlow::Break(ActorStopReason::Panicked(error)))
    }
}

impl<P: Plugin> Message<Notice> for PluginActor<P> {
    type Reply = ();

    async fn handle(&mut self, notice: Notice, _: &mut Context<Self, ()>) {
        watched(&self.heartbeat, async { self.plugin.notice(notice, &self.stage).await }).await;
    }
}

/// Restarts one plug-in when it panics.
pub(super) struct Supervisor;

impl Actor for Supervisor {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(supervisor: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        Ok(supervisor)
    }

    /// Keeps the supervisor alive. By default, a child that passes its restart limit would take its supervisor with it.
    async fn on_link_died(&mut self, _: WeakActorRef<Self>, _: ActorId, _: ActorStopReason) -> Flow {
        Ok(ControlFlow::Continue(()))
    }
}
