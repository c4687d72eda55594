//! What it costs to make every NPC an actor: a stage beside the same minds in a plain loop.
//!
//! They take turns frame by frame, so that noise falls on all alike, and must end in the same state.

use crate::{Target::AtMost, row, timed};
use greenroom::{BodyKind, Budget, Content, Entity, Level, Npc, Registry, Rng, Snapshot, Stage, World};
use greenroom_mind::internal::{Letter, Mind, Outbox, Planner};
use greenroom_scenarios::{DT, scatter, yard};

const NPCS: usize = 10_000;
const WARM_UP: usize = 300;
const FRAMES: usize = 400;
const PATH_BUDGET: u32 = 20_000;
/// One armed player among this many NPCs keeps reflexes, tactics and mail in the mix.
const NPCS_PER_PLAYER: usize = 250;

/// The least that can run these minds: no actors, no threads, no locks.
struct PlainLoop {
    world: World,
    snapshot: Snapshot,
    minds: Vec<Option<(f64, Mind)>>,
    out: Outbox,
    letters: Vec<Letter>,
    planner: Planner,
}

impl PlainLoop {
    /// Starts from a stage that has had one frame of no length.
    fn like(stage: &Stage, content: &Content) -> Self {
        let snapshot = Snapshot::clone(&stage.snapshot());
        let minds = snapshot.bodies().map(|body| {
            let mind =
                || Mind::new(content.behaviour(), "civilian", body, snapshot.name_or_id(body.id), 0, 0.0).unwrap();
            (body.kind == BodyKind::Npc).then(mind).map(|mind| (mind.due().wake_at, mind))
        });
        let (world, minds) = (World::clone(&snapshot), minds.collect());
        let mut plain =
            Self { world, snapshot, minds, out: Outbox::default(), letters: Vec::new(), planner: Planner::default() };
        plain.take_turns();
        plain
    }

    fn step(&mut self) {
        self.world.advance(DT);
        self.snapshot.refresh(self.snapshot.terrain().clone(), &self.world);
        self.take_turns();
    }

    fn take_turns(&mut self) {
        let Self { world, snapshot, minds, out, letters, planner } = self;
        planner.work(snapshot, PATH_BUDGET, letters);
        for letter in letters.drain(..) {
            letter.for_each_addressee(snapshot, |to| {
                let (wake_at, mind) = minds[to.index()].as_mut().unwrap();
                mind.receive(&letter, snapshot, out);
                *wake_at = mind.due().wake_at;
            });
        }
        for (wake_at, mind) in minds.iter_mut().flatten().filter(|(wake_at, _)| *wake_at <= snapshot.time()) {
            mind.tick(snapshot, out);
            *wake_at = mind.due().wake_at;
        }
        out.apply(world);
        letters.append(&mut out.letters);
        out.path_requests.drain(..).for_each(|request| planner.request(request));
        out.motions.clear();
        out.events.clear();
        out.reactions.clear();
    }
}

fn crowd(level: &Level, content: &Content) -> Stage {
    let mut stage = Stage::builder(level.clone(), content.clone())
        .budget(Budget::off())
        .threads(1)
        .path_budget(PATH_BUDGET)
        .build()
        .unwrap();
    for (number, place) in
        scatter(level.navmesh(), &mut Rng::new(0, "bench", "places")).unwrap().1.take(NPCS).enumerate()
    {
        stage.spawn(Npc::new("civilian").at(place.position())).unwrap();
        if number % NPCS_PER_PLAYER == 0 {
            let player = stage.add(Entity::player().at(place.position() + greenroom::glam::Vec3::Z)).unwrap();
            stage.set_fact(player, "weapon_drawn", true).unwrap();
        }
    }
    stage.step(0.0).unwrap();
    stage
}

pub fn compare() {
    let (content, level) = (Content::standard(&Registry::standard()).unwrap(), yard(NPCS).unwrap());
    let mut stage = crowd(&level, &content);
    let (mut plain, mut totals, mut motions) = (PlainLoop::like(&stage, &content), [0.0; 2], 0);
    for frame in 0..WARM_UP + FRAMES {
        let times = [timed(|| plain.step()).1, timed(|| motions = stage.step(DT).unwrap().motions().len()).1];
        totals
            .iter_mut()
            .zip(times)
            .filter(|_| frame >= WARM_UP)
            .for_each(|(total, time)| *total += time / FRAMES as f64);
    }
    assert!(stage.snapshot().bodies().eq(plain.snapshot.bodies()), "the stage and the loop did different work");
    let from =
        format!("{:.2} against {:.2} ms for the same moves; {}% move", totals[1], totals[0], 100 * motions / NPCS);
    row("CPU of the stage against a plain loop, 10,000 NPCs", totals[1] / totals[0], AtMost(1.25), &from);
}
