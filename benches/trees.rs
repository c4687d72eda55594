//! 10,000 agents run the same tree in Greenroom and in bonsai-bt, on one thread, taking turns second by second.
//!
//! Greenroom's side is whole minds with no body, through the public API, with their events and trace ids.

use allocation_counter::measure;
use bonsai_bt::{BT, Behavior, UpdateArgs};
use greenroom::trace::percentile;
use greenroom::{Behaviour, EntityId, Node, Registry, Snapshot, Sources, Status, World, glam::Vec3};
use greenroom_mind::internal::{Mind, Outbox, PrefetchHints};
use std::{cell::Cell, time::Instant};

const AGENTS: u32 = 10_000;
const FRAME_RATE: u64 = 60;
const DT: f32 = 1.0 / FRAME_RATE as f32;
const WARM_UP: usize = 20;
const SECONDS: usize = 21;

thread_local!(static FINISHED: Cell<u64> = const { Cell::new(0) });

/// The tree, in terms that both sides can be built from.
enum Shape {
    Selector(Vec<Shape>),
    Sequence(Vec<Shape>),
    /// Holds for one agent in this many, and for other agents every two seconds.
    Chance(u64),
    /// An action that works in every frame for this many quarters of a second.
    Work(u8),
    Wait(u8),
}

fn guard(pause: fn(u8) -> Shape) -> Shape {
    use Shape::{Chance, Selector, Sequence, Work};
    let fight =
        Selector(vec![Sequence(vec![Chance(3), Work(1), pause(4)]), Sequence(vec![Work(2), Work(0), pause(2)])]);
    Selector(vec![
        Sequence(vec![Chance(11), Work(4), pause(8)]),
        Sequence(vec![Chance(5), Work(0), fight]),
        Sequence(vec![Chance(7), Work(0), Work(2), pause(6), Work(0)]),
        Sequence(vec![Work(2), pause(8), Work(1), pause(2)]),
    ])
}

fn holds(one_in: u64, agent: u64, frame: u64) -> bool {
    (agent * 31 + (frame + agent) / (2 * FRAME_RATE)).is_multiple_of(one_in)
}

fn is_done(quarters: u8, elapsed: f32) -> bool {
    let is_done = elapsed >= f32::from(quarters) / 4.0 - 1e-3;
    FINISHED.set(FINISHED.get() + u64::from(is_done));
    is_done
}

impl Shape {
    fn ours(&self, registry: &mut Registry) -> Node {
        match *self {
            Self::Selector(ref children) => Node::selector(children.iter().map(|child| child.ours(registry))),
            Self::Sequence(ref children) => Node::sequence(children.iter().map(|child| child.ours(registry))),
            Self::Chance(one_in) => {
                let name = format!("one_in_{one_in}");
                registry.condition(&name, move |it| holds(one_in, it.npc().index() as u64, it.world().frame()));
                Node::condition(&name)
            }
            Self::Work(quarters) => {
                let name = format!("work_{quarters}");
                registry.verb(&name, move |npc| {
                    if is_done(quarters, npc.elapsed()) { Status::Succeeded } else { Status::Running }
                });
                Node::action(&name)
            }
            Self::Wait(quarters) => Node::wait(f32::from(quarters) / 4.0),
        }
    }

    fn theirs(&self) -> Behavior<Leaf> {
        match *self {
            Self::Selector(ref children) => Behavior::Select(children.iter().map(Self::theirs).collect()),
            Self::Sequence(ref children) => Behavior::Sequence(children.iter().map(Self::theirs).collect()),
            Self::Chance(one_in) => Behavior::Action(Leaf::Chance(one_in as u8)),
            Self::Work(quarters) => Behavior::Action(Leaf::Work(quarters)),
            Self::Wait(quarters) => Behavior::Wait(f64::from(quarters) / 4.0),
        }
    }
}

#[derive(Clone, Copy)]
enum Leaf {
    Chance(u8),
    Work(u8),
}

trait Side {
    fn play_frame(&mut self);
}

struct Bonsai {
    /// Each blackboard holds the frame in which the running action started.
    trees: Vec<BT<Leaf, Option<u64>>>,
    frame: u64,
}

impl Side for Bonsai {
    fn play_frame(&mut self) {
        self.frame += 1;
        let (event, frame) = (bonsai_bt::Event::from(UpdateArgs { dt: DT.into() }), self.frame);
        for (tree, agent) in self.trees.iter_mut().zip(0..) {
            tree.tick(&event, &mut |leaf, started| match *leaf.action {
                Leaf::Chance(one_in) if holds(one_in.into(), agent, frame) => (bonsai_bt::Success, leaf.dt),
                Leaf::Chance(_) => (bonsai_bt::Failure, leaf.dt),
                Leaf::Work(quarters) if is_done(quarters, (frame - *started.get_or_insert(frame)) as f32 * DT) => {
                    *started = None;
                    (bonsai_bt::Success, leaf.dt)
                }
                Leaf::Work(_) => bonsai_bt::RUNNING,
            });
        }
    }
}

struct Ours {
    minds: Vec<Mind>,
    wake_at: Vec<f64>,
    hints: Vec<PrefetchHints>,
    /// The minds that have a tick in this frame.
    due: Vec<usize>,
    snapshot: Snapshot,
    out: Outbox,
}

impl Side for Ours {
    fn play_frame(&mut self) {
        self.snapshot.advance(DT);
        self.due.clear();
        self.due.extend((0..self.minds.len()).filter(|&agent| self.wake_at[agent] <= self.snapshot.time()));
        for (turn, &agent) in self.due.iter().enumerate() {
            // As on a stage, the next mind's memory loads while this one has its turn.
            if let Some(&next) = self.due.get(turn + 1) {
                self.hints[next].prefetch();
            }
            let mind = &mut self.minds[agent];
            mind.tick(&self.snapshot, &mut self.out);
            self.wake_at[agent] = mind.due().wake_at;
            self.hints[agent] = mind.prefetch_hints(&self.snapshot, self.wake_at[agent]);
        }
        self.out.events.clear();
    }
}

fn ours(shape: &Shape) -> (Behaviour, Snapshot) {
    let (mut registry, mut world) = (Registry::standard(), World::default());
    let brain = shape.ours(&mut registry).with("repeat", "forever");
    let sources =
        Sources::default().define("archetypes", "agent", serde_json::json!({ "body": false, "brain": brain }));
    let rules = Behaviour::new(&sources.unwrap(), &registry).unwrap();
    for id in (0..AGENTS).map(|index| EntityId::new(index, 0)) {
        world.insert(rules.body("agent", id, Vec3::ZERO, &world).unwrap(), format!("agent-{id}").into());
    }
    (rules, Snapshot::new(greenroom_scenarios::yard(1).unwrap(), &world))
}

/// A side that has warmed up, and its bytes for each agent.
fn prepare<S: Side + 'static>(make: impl FnOnce() -> S) -> (Box<dyn Side>, i64) {
    let mut side = None;
    let counted = measure(|| {
        let side = side.insert(make());
        (0..WARM_UP as u64 * FRAME_RATE).for_each(|_| side.play_frame());
    });
    (Box::new(side.unwrap()), counted.bytes_current / i64::from(AGENTS))
}

fn main() {
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("| Tree | | An agent's frame | Speed | Bytes for each agent | Allocations a frame | Actions finished |");
    println!("|---|---|---|---|---|---|---|");
    for (name, shape) in [("With waits", guard(Shape::Wait)), ("Never waiting", guard(Shape::Work))] {
        let ((rules, snapshot), behaviour) =
            (ours(&shape), Behavior::While(Behavior::WaitForever.into(), vec![shape.theirs()]));
        let mut sides = [
            prepare(|| Bonsai { trees: (0..AGENTS).map(|_| BT::new(behaviour.clone(), None)).collect(), frame: 0 }),
            prepare(|| {
                let mind = |body| Mind::new(&rules, "agent", body, snapshot.name_or_id(body.id), 0, 0.0).unwrap();
                let mut minds = Vec::with_capacity(AGENTS as usize);
                minds.extend(snapshot.bodies().map(mind));
                let (hints, due) = (vec![PrefetchHints::default(); minds.len()], Vec::with_capacity(minds.len()));
                Ours { minds, wake_at: vec![0.0; AGENTS as usize], hints, due, snapshot, out: Outbox::default() }
            }),
        ];
        let (mut times, mut counts) = ([Vec::new(), Vec::new()], [[0; 2]; 2]);
        for _ in 0..SECONDS {
            for (at, (side, _)) in sides.iter_mut().enumerate() {
                let (started, before) = (Instant::now(), FINISHED.get());
                counts[at][0] += measure(|| (0..FRAME_RATE).for_each(|_| side.play_frame())).count_total;
                times[at].push(started.elapsed().as_secs_f64());
                counts[at][1] += FINISHED.get() - before;
            }
        }
        for (at, side) in ["bonsai-bt", "Greenroom"].into_iter().enumerate() {
            let speed = percentile(&mut times[0].iter().zip(&times[at]).map(|(a, b)| a / b).collect::<Vec<_>>(), 0.5);
            let nanos = percentile(&mut times[at].clone(), 0.5) * 1e9 / (FRAME_RATE * u64::from(AGENTS)) as f64;
            let ([allocations, finished], bytes) = (counts[at], sides[at].1);
            let allocations = allocations as f64 / (SECONDS as u64 * FRAME_RATE) as f64;
            println!("| {name} | {side} | {nanos:.0} ns | {speed:.2}× | {bytes} | {allocations:.2} | {finished} |");
        }
    }
}
