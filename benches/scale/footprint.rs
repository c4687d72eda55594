//! Memory and allocations. The counter sees only the calling thread, so the stage has only that.

use crate::{Target::AtMost, row, town, town::Game};
use allocation_counter::measure as count;
use greenroom::trace::{Detail, Filter};
use greenroom_scenarios::DT;
use kameo::actor::{Actor, ActorRef, Spawn};
use kameo::{error::Infallible, message::Context, message::Message};
use std::task::Waker;

const NPCS: usize = 10_000;
const FRAMES: usize = 300;

struct Empty;

impl Actor for Empty {
    type Args = Self;
    type Error = Infallible;

    async fn on_start(actor: Self, _: ActorRef<Self>) -> Result<Self, Infallible> {
        Ok(actor)
    }
}

impl Message<()> for Empty {
    type Reply = ();

    async fn handle(&mut self, (): (), _: &mut Context<Self, ()>) {}
}

/// An actor with no state that is running and has had a message. Bytes.
fn kameos_own() -> i64 {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let (_inside, mut kept) = (runtime.enter(), None);
    let counted = count(|| {
        let prepared = Empty::prepare();
        let (actor, mut life) = (prepared.actor_ref().clone(), Box::pin(prepared.run(Empty)));
        for _ in 0..2 {
            assert!(life.as_mut().poll(&mut std::task::Context::from_waker(Waker::noop())).is_pending());
            actor.tell(()).try_send().unwrap();
        }
        assert!(life.as_mut().poll(&mut std::task::Context::from_waker(Waker::noop())).is_pending());
        kept = Some((actor, life));
    });
    counted.bytes_current
}

pub fn measure() {
    let (_baked, mut game) = (town::level(NPCS), None);
    let whole = count(|| {
        let game = game.insert(Game::full(NPCS, 1));
        (0..FRAMES).for_each(|_| drop(game.stage.step(DT)));
    });
    let (each, own) = (whole.bytes_current / NPCS as i64, kameos_own());
    row(
        "KB for each awake NPC",
        each as f64 / 1e3,
        AtMost(9.0),
        &format!("of which {own} bytes are kameo's own; with the whole stage but its level"),
    );

    // Tracing allocates, so a twin counts the messages and the paths.
    let (mut game, mut twin) = (game.unwrap(), Game::full(NPCS, 1));
    (0..FRAMES).for_each(|_| drop(twin.stage.step(DT)));
    let (records, mut tallies) = (twin.stage.trace().subscribe(Filter::all().kinds(["message", "path"])), [0.0; 2]);
    let allocations = count(|| (0..FRAMES).for_each(|_| drop(game.stage.step(DT)))).count_total as f64 / FRAMES as f64;
    for _ in 0..FRAMES {
        twin.step();
        records
            .try_iter()
            .for_each(|it| tallies[usize::from(matches!(it.detail, Detail::Path { .. }))] += 1.0 / FRAMES as f64);
    }
    let from =
        format!("{allocations:.0} a frame, which has {:.0} messages and {:.0} new paths", tallies[0], tallies[1]);
    row("Allocations for each NPC and frame", allocations / NPCS as f64, AtMost(0.0), &from);
}
