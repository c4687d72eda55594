//! Saving, loading and restoring at any moment change nothing. `GREENROOM_SEEDS` says how many seeds to try.

use crate::hamlet::{self, DT};
use greenroom::actions::MoveTo;
use greenroom::glam::{Vec3, vec3};
use greenroom::*;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

const FRAMES: u64 = 360;

/// A road of 420 m from the player, which passes through every detail level. A ditch splits it all along.
static ROAD: LazyLock<Level> = LazyLock::new(|| {
    let sides = Geometry::new("road").floor([-20.0, 0.0, -14.0], 440.0, 12.0).floor([-20.0, 0.0, 2.0], 440.0, 12.0);
    let posts = (0..44).map(|at| at as f32 * 10.0 - 15.0);
    let ground = posts.fold(sides, |ground, x| ground.block([x, 0.0, -9.0], [x + 1.0, 3.0, -6.0]));
    Level::bake(ground, &BakeSettings::default()).unwrap()
});

/// Where the NPCs gather along the road.
const CAMPS: [f32; 4] = [0.0, 70.0, 200.0, 380.0];

/// The game's own state, which it saves and rolls back beside the stages'.
#[derive(Clone, Default)]
struct Game {
    frame: u64,
    /// The NPCs of the road, and those of the inn.
    npcs: [Vec<EntityId>; 2],
    away: Vec<SavedNpc>,
    /// The frame in which the game will answer each ticket.
    tickets: BTreeMap<Ticket, u64>,
    crossings: BTreeMap<EntityId, u64>,
}

struct Run {
    seed: u64,
    stages: [Stage; 2],
    game: Game,
}

fn builder(stage: usize) -> StageBuilder {
    static CONTENT: LazyLock<Content> =
        LazyLock::new(|| Content::new(&hamlet::sources(&[]), &hamlet::registry()).unwrap());
    // A small budget for paths leaves searches half done between frames.
    Stage::builder(Level::clone([&ROAD, &hamlet::ROOM][stage]), CONTENT.clone())
        .budget(Budget::units(12))
        .path_budget(40)
        .threads(1)
}

fn place(camp: f32, rng: &mut Rng) -> Vec3 {
    vec3(camp + rng.between(-15.0, 15.0), 0.0, rng.between(3.0, 12.0) * [-1.0, 1.0][rng.index(2)])
}

impl Run {
    fn new(seed: u64) -> Self {
        let (stages, mut game) = ([0, 1].map(|stage| builder(stage).seed(seed).build().unwrap()), Game::default());
        let (road, rng) = (&stages[0], &mut Rng::new(seed, "cast", ""));
        for camp in CAMPS {
            road.add(Entity::object("table").at(place(camp, rng))).unwrap();
            road.set_link(format!("ferry-{camp}"), Link::two_way([camp - 3.0, 0.0, -3.0], [camp - 3.0, 0.0, 3.0]))
                .unwrap();
            road.set_link(
                format!("rope-{camp}"),
                Link::two_way([camp + 9.0, 0.0, -3.0], [camp + 9.0, 0.0, 3.0]).duration(1.0),
            )
            .unwrap();
            game.npcs[0].extend((0..6).map(|_| road.spawn(Npc::new("peasant").at(place(camp, rng))).unwrap()));
        }
        road.spawn(Npc::new("foreman")).unwrap();
        game.npcs[1].extend((0..3).map(|_| stages[1].spawn(Npc::new("peasant").at(place(0.0, rng))).unwrap()));
        stages.iter().for_each(|stage| _ = stage.add(Entity::player().named("player").at([0.0, 0.0, 8.0])).unwrap());
        Self { seed, stages, game }
    }

    /// Sends commands, which depend only on the frame and the state.
    fn send_random_commands(&mut self) {
        let rng = &mut Rng::new(self.seed, "meddling", &self.game.frame.to_string());
        // An NPC may be away or gone by now. That is an error, and changes nothing.
        (0..rng.index(4)).for_each(|_| drop(self.send(usize::from(rng.index(5) == 0), rng)));
    }

    fn send(&mut self, at: usize, rng: &mut Rng) -> Result<()> {
        let (stage, npcs) = (&self.stages[at], &mut self.game.npcs[at]);
        let (player, npc, other) = (stage.find("player")?, npcs[rng.index(npcs.len())], npcs[rng.index(npcs.len())]);
        let here = stage.snapshot().body(npc).map_or(Vec3::ZERO, |body| body.position);
        let camp = if at == 0 { CAMPS[rng.index(CAMPS.len())] } else { 0.0 };
        match rng.index(24) {
            0..=3 => stage.order(npc, MoveTo::new(here.with_z(-here.z)).running()),
            4 => stage.order(npc, MoveTo::new(place(camp, rng))),
            5..=7 => {
                let ahead = stage.view(npc)?.path.last().map_or(here, |goal| here.midpoint(*goal));
                stage.set_obstacle(format!("cart-{}", rng.index(3)), Obstacle::cuboid(ahead, [2.0; 3]))
            }
            8 => stage.switch_link(format!("rope-{camp}"), rng.index(2) == 0),
            9 | 10 => stage.talk(Talk::new(player, npc).timed()),
            11 => stage.say(player, npc, "Hello."),
            12 => stage.threaten(npc, Threat::new(player, place(camp, rng))),
            13 => stage.raise(Occurrence::new("brawl").instigator(npc)),
            14 => stage.set_fact((npc, other), "grudge", rng.unit()),
            15 => stage.set_blackboard(npc, Key::<EntityId>::new("rival"), other),
            16 => stage.order(npc, Node::action("ring_bell")),
            17 | 18 => stage.take_out(npc).map(|saved| self.game.away.push(saved)),
            19 | 20 if !self.game.away.is_empty() => {
                stage.bring_back(&self.game.away.remove(0).at(place(camp, rng))).map(|id| npcs.push(id))
            }
            21 if rng.index(3) == 0 => stage.despawn(npc),
            21 => stage.spawn(Npc::new("peasant").at(place(camp, rng))).map(|id| npcs.push(id)),
            22 => stage.set_navmesh("spare", stage.level().navmesh().clone()),
            _ => stage.set_locale("en"),
        }
    }

    /// Returns the road's motions and events, but for those that a load brings again.
    fn step(&mut self) -> (Vec<Motion>, Vec<Event>) {
        // Most frames are long, so that a few hundred see walks, talks and purposes through.
        let dt = if self.game.frame.is_multiple_of(3) { DT } else { 0.05 };
        let [frame, _] = self.stages.each_mut().map(|stage| stage.step(dt).unwrap());
        let (road, game) = (&self.stages[0], &mut self.game);
        game.frame += 1;
        let mut events = frame.events().to_vec();
        events.retain(|event| match event {
            Event::GameAction(action) => *game.tickets.entry(action.ticket).or_insert(game.frame + 9) == game.frame + 9,
            Event::LinkEntered { npc, duration: None, .. } => {
                *game.crossings.entry(*npc).or_insert(game.frame + 9) == game.frame + 9
            }
            Event::Fault { message, .. } | Event::ActorFault { message, .. } => panic!("{message}"),
            other => !matches!(other, Event::Line(_) | Event::Menu(_)),
        });
        for (ticket, _) in game.tickets.extract_if(.., |_, due| *due == game.frame) {
            road.finish_action(ticket, true).unwrap();
        }
        game.crossings.extract_if(.., |_, due| *due == game.frame).for_each(|(npc, _)| drop(road.finish_link(npc)));
        (frame.motions().to_vec(), events)
    }

    fn hashes(&self) -> [u64; 2] {
        self.stages.each_ref().map(|stage| stage.state_hash().unwrap())
    }

    fn save_and_load(&mut self) {
        for (at, stage) in self.stages.iter_mut().enumerate() {
            *stage = builder(at).load(&Save::from_bytes(&stage.save().unwrap().to_bytes().unwrap()).unwrap()).unwrap();
            assert_eq!(stage.misfits(), []);
        }
        self.game.away.iter_mut().for_each(|npc| *npc = SavedNpc::from_bytes(&npc.to_bytes().unwrap()).unwrap());
    }
}

type Played = ((Vec<Motion>, Vec<Event>), [u64; 2]);

fn unbroken(seed: u64) -> Vec<Played> {
    let mut run = Run::new(seed);
    let frames = (0..FRAMES).map(|_| {
        run.send_random_commands();
        (run.step(), run.hashes())
    });
    frames.collect()
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("GREENROOM_SEEDS").map_or(2, |seeds| seeds.parse().unwrap())
}

#[test]
fn saving_and_loading_in_every_frame_gives_the_unbroken_runs_frames_and_hashes() {
    let mut kinds = BTreeSet::new();
    for seed in seeds() {
        let (mut run, rng) = (Run::new(seed), &mut Rng::new(seed, "saves", ""));
        for (frame, expected) in unbroken(seed).into_iter().enumerate() {
            let has_commands = rng.index(2) == 0;
            if !has_commands {
                run.save_and_load();
            }
            run.send_random_commands();
            if has_commands {
                run.save_and_load();
            }
            assert_eq!((run.step(), run.hashes()), expected, "seed {seed}, frame {frame}");
            kinds.extend(expected.0.1.iter().map(|it| format!("{it:?}").split([' ', '(']).next().unwrap().to_owned()));
        }
        let world = run.stages[0].snapshot();
        assert_eq!(world.bodies().map(|body| body.detail).collect::<BTreeSet<_>>(), [0, 1, 2, 3].into());
    }
    for kind in ["LinkEntered", "TalkEnded", "Reply", "Reflex", "PurposeEnded", "GameActionCancelled", "OrderEnded"] {
        assert!(kinds.contains(kind), "there was no {kind}");
    }
}

#[test]
fn restoring_checkpoints_at_random_gives_the_unbroken_runs_frames_and_hashes_and_a_recording_of_them() {
    for seed in seeds() {
        let (expected, mut run, rng) = (unbroken(seed), Run::new(seed), &mut Rng::new(seed, "checkpoints", ""));
        run.stages.iter_mut().for_each(|stage| stage.start_recording().unwrap());
        let (mut kept, mut restores) = (Vec::new(), 0);
        while run.game.frame < FRAMES {
            run.send_random_commands();
            if rng.index(3) == 0 {
                kept.push((run.stages.each_ref().map(|stage| stage.checkpoint().unwrap()), run.game.clone()));
            }
            if rng.index(12) == 0 && !kept.is_empty() {
                // First it plays a few frames of another game.
                for _ in 0..rng.index(4) {
                    (0..6).for_each(|_| drop(run.send(rng.index(2), rng)));
                    run.step();
                }
                // Among the latest are some from before an earlier restore, which lie ahead.
                let (checkpoints, game) = &kept[kept.len() - 1 - rng.index(kept.len().min(5))];
                run.stages.iter_mut().zip(checkpoints).for_each(|(stage, it)| stage.restore(it).unwrap());
                run.game = game.clone();
                restores += 1;
            }
            let frame = run.game.frame as usize;
            assert_eq!((run.step(), run.hashes()), expected[frame], "seed {seed}, frame {frame}");
        }
        assert!(restores > 20);
        for (at, stage) in run.stages.iter_mut().enumerate() {
            let replayed = builder(at).replay(stage.finish_recording().unwrap()).unwrap().finish().unwrap();
            assert_eq!(replayed.state_hash().unwrap(), expected[FRAMES as usize - 1].1[at], "seed {seed}");
        }
    }
}
