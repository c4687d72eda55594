//! The kameo actors behind plug-ins. They are private, so that kameo's version is no part of the API.

use super::{Notice, Plugin};
use crate::Handle;
use greenroom_mind::trace::Detail;
use kameo::actor::{Actor, ActorId, ActorRef, WeakActorRef};
use kameo::error::{ActorStopReason, Infallible, PanicError};
use kameo::message::{Context, Message};
use std::ops::ControlFlow;

type Flow = Result<ControlFlow<ActorStopReason>, Infallible>;

#[derive(Clone)]
pub(super) struct Host<P> {
    pub plugin: P,
    pub stage: Handle,
}

impl<P: Plugin> Actor for Host<P> {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(mut host: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        host.plugin.start(&host.stage).await;
        Ok(host)
    }

    async fn on_panic(&mut self, _: WeakActorRef<Self>, error: PanicError) -> Flow {
        let (actor, message) = (self.stage.sender.clone(), crate::lanes::text_of(&error));
        tracing::error!(target: "greenroom", "the plug-in `{actor}` panicked: {message}");
        self.stage.shared.journal.note(None, [None; 2], |_| Detail::Fault { actor, message });
        Ok(ControlFlow::Break(ActorStopReason::Panicked(error)))
    }
}

impl<P: Plugin> Message<Notice> for Host<P> {
    type Reply = ();

    async fn handle(&mut self, notice: Notice, _: &mut Context<Self, ()>) {
        self.plugin.notice(notice, &self.stage).await;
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
