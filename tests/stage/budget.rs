//! Detail levels, the budget and the clock.

use crate::scene::*;
use greenroom::stage::FrameStats;
use greenroom::trace::{Detail, Filter};
use greenroom::*;
use std::collections::BTreeMap;

/// `thinker`s would think in every frame, and each thought is logged.
struct Load {
    scene: Scene,
    log: flume::Receiver<(EntityId, u64)>,
}

impl Load {
    fn new(budget: Budget, threads: usize) -> Self {
        let (mut registry, (sender, log)) = (Registry::standard(), flume::unbounded());
        registry.verb("think", move |npc| {
            sender.send((npc.id(), npc.world().frame())).unwrap();
            Status::Running
        });
        registry.verb("ponder", |_| {
            std::thread::sleep(std::time::Duration::from_micros(50));
            Status::Running
        });
        let content = "archetypes.thinker.brain = 'think'\narchetypes.ponderer.brain = 'ponder'";
        let mut scene = Scene::with(&registry, content);
        scene.stage = scene.builder().budget(budget).threads(threads).build().unwrap();
        scene.player([-65.0, 0.0, -30.0]);
        Self { scene, log }
    }

    /// Spawns a group of NPCs that begins about this many metres from the player, and reaches outwards.
    fn group(&self, count: usize, distance: f32) -> Vec<EntityId> {
        (0..count)
            .map(|at| self.scene.npc("thinker", distance - 65.0 + (at / 20) as f32, (at % 20) as f32 - 40.0))
            .collect()
    }

    /// Like [`group`](Self::group), for NPCs whose thoughts take most of a frame.
    fn slow(&self, count: usize, distance: f32) {
        (0..count)
            .for_each(|at| _ = self.scene.npc("ponderer", distance - 65.0 + (at / 20) as f32, (at % 20) as f32 - 40.0));
    }

    /// Runs some frames. Returns each frame's figures, and the frames in which each NPC thought.
    fn run(&mut self, frames: usize) -> (Vec<FrameStats>, BTreeMap<EntityId, Vec<u64>>) {
        let (stats, mut thoughts) =
            ((0..frames).map(|_| self.scene.step(DT).unwrap().stats()).collect(), BTreeMap::new());
        self.log.try_iter().for_each(|(npc, frame)| thoughts.entry(npc).or_insert_with(Vec::new).push(frame));
        (stats, thoughts)
    }
}

#[test]
fn under_load_near_npcs_think_more_often_than_far_ones_and_the_budget_holds() {
    // The three groups would take 60 + 5 + 2 units a frame.
    let mut load = Load::new(Budget::units(50), 2);
    let groups = [10.0, 70.0, 120.0].map(|distance| load.group(60, distance));
    let (stats, thoughts) = load.run(600);
    let [near, middle, far] = groups.map(|group| group.iter().map(|npc| thoughts[npc].len()).sum::<usize>() / 60);
    assert!(near > 400 && (49..=51).contains(&middle) && (20..=21).contains(&far), "{near} {middle} {far}");
    assert!(stats.iter().all(|it| it.thought <= 50 && it.forced == 0 && it.utilisation() <= 100.0));
    assert!(stats.iter().all(|it| it.deferred >= 10 && it.allowed == Some(50)));
    assert_eq!(
        stats.iter().map(|it| it.thought as usize).sum::<usize>(),
        thoughts.values().map(Vec::len).sum::<usize>()
    );
    assert_eq!(load.scene.summary().overruns, 0);
}

#[test]
fn far_npcs_that_were_spawned_together_think_in_different_frames() {
    let mut load = Load::new(Budget::units(2000), 1);
    load.group(240, 115.0);
    let (stats, _) = load.run(120);
    // If each NPC thinks once in 30 frames, 8 think in a frame.
    assert!(stats[1..].iter().all(|it| (6..=10).contains(&it.thought)), "{stats:?}");
}

#[test]
fn within_one_detail_level_and_with_no_starvation_bonus_the_nearest_come_first() {
    let mut load = Load::new(Budget::units(30).starvation_bonus(0.0).max_stale_frames(59), 1);
    let [far, near] = [40.0, 10.0].map(|distance| load.group(20, distance));
    let (_, thoughts) = load.run(120);
    assert!(near.iter().all(|npc| thoughts[npc].len() == 120));
    assert_eq!(far.iter().filter(|npc| thoughts[*npc].len() == 2).count(), 10);
}

#[test]
fn under_overload_nobody_waits_past_the_stale_limit_and_the_overrun_is_reported() {
    for (limit, bonus) in [(5, 10.0), (2, 10.0), (5, 0.0)] {
        let mut load = Load::new(Budget::units(10).max_stale_frames(limit).starvation_bonus(bonus), 2);
        let overruns = load.scene.trace().subscribe(Filter::all().kinds(["overrun"]));
        load.group(300, 31.0);
        let (stats, thoughts) = load.run(120);
        let waits = thoughts
            .values()
            .flat_map(|frames| [&[0], &frames[..], &[121]].concat().windows(2).map(|it| it[1] - it[0] - 1).max());
        assert_eq!((thoughts.len(), waits.max()), (300, Some(limit.into())));
        assert!(stats.iter().all(|it| it.forced == it.thought - 10 && it.forced > 0 && it.utilisation() > 100.0));
        // The overrun is spread evenly, as long as those who have waited longest come first.
        assert!(bonus == 0.0 || stats.iter().all(|it| it.thought == 300 / (limit + 1)));
        assert_eq!(load.scene.summary().overruns, 120);
        let records: Vec<Detail> = overruns.try_iter().map(|record| record.detail).collect();
        assert_eq!(records, [Detail::Overrun { thought: 300 / (limit + 1), allowed: 10 }]);
    }
}

#[test]
fn a_focus_an_override_and_switching_the_budget_off_each_change_the_detail() {
    let mut load = Load::new(Budget::units(2000), 1);
    let npc = load.group(1, 120.0)[0];
    let mut thoughts_after = |act: &dyn Fn(&Scene) -> Result<()>| {
        act(&load.scene).unwrap();
        load.run(40);
        load.run(60).1[&npc].len()
    };
    assert_eq!(thoughts_after(&|_| Ok(())), 2);
    assert_eq!(thoughts_after(&|scene| scene.set_focus("camera", [50.0, 0.0, -30.0])), 60);
    assert_eq!(thoughts_after(&|scene| scene.set_detail(npc, 1)), 5);
    assert_eq!(thoughts_after(&|scene| scene.set_detail(npc, None)), 60);
    assert_eq!(thoughts_after(&|scene| scene.remove_focus("camera")), 2);
    assert_eq!(thoughts_after(&|scene| scene.set_budget(Budget::off())), 60);
}

#[test]
fn a_far_npc_moves_in_strides_and_gets_there_as_soon() {
    let walk = |level: u8| {
        let mut scene = Scene::new();
        let npc = scene.npc("statue", 0.0, -20.0);
        scene.set_detail(npc, level).unwrap();
        scene.order(npc, actions::MoveTo::new([14.0, 0.0, -20.0])).unwrap();
        let moves: Vec<usize> = (0..720).filter(|_| !scene.step(DT).unwrap().motions().is_empty()).collect();
        assert!((scene.body(npc).position.x - 14.0).abs() < 0.1);
        (moves.len(), *moves.last().unwrap())
    };
    let ((near_moves, near_end), (far_moves, far_end)) = (walk(0), walk(2));
    assert!(
        far_moves * 10 < near_moves && far_end.abs_diff(near_end) < 30,
        "{far_moves} {near_moves} {far_end} {near_end}"
    );
}

#[test]
fn a_reflex_is_never_put_off() {
    let mut load = Load::new(Budget::units(0).max_stale_frames(600), 1);
    let npc = load.group(1, 120.0)[0];
    let gunman = load.scene.add(Entity::prop().at([50.0, 0.0, -40.0])).unwrap();
    load.run(2);
    load.scene.aim_at(gunman, npc);
    assert_eq!(reflexes(&load.scene.tick()).len(), 1);
}

#[test]
fn a_binding_budget_gives_one_hash_at_any_thread_count_and_across_a_save() {
    let hash = |threads, saves: bool| {
        let mut load = Load::new(Budget::units(40), threads);
        load.group(200, 45.0);
        load.scene.set_focus("camera", [-10.0, 0.0, -30.0]).unwrap();
        for _ in 0..9 {
            load.run(7);
            if saves {
                load.scene.stage = Stage::builder(FIELD.clone(), load.scene.content.clone())
                    .load(&load.scene.save().unwrap())
                    .unwrap();
            }
        }
        load.scene.state_hash().unwrap()
    };
    assert_eq!([hash(2, false), hash(4, true)], [hash(1, false); 2]);
}

#[test]
fn a_run_on_a_budget_in_milliseconds_replays_exactly() {
    // No machine runs this frame in a microsecond, so the budget binds.
    let mut load = Load::new(Budget::millis(0.001), 2);
    load.slow(200, 10.0);
    load.scene.start_recording().unwrap();
    let (stats, _) = load.run(60);
    assert!(stats[0].deferred == 0 && stats.iter().any(|it| it.deferred > 0) && stats[59].budget_millis == Some(0.001));
    let recording = load.scene.finish_recording().unwrap();
    let mut replay = load.scene.builder().replay(recording).unwrap();
    let deferred: Vec<u32> =
        std::iter::from_fn(|| replay.step().unwrap()).map(|frame| frame.stats().deferred).collect();
    assert_eq!(deferred, stats.iter().map(|it| it.deferred).collect::<Vec<_>>());
    replay.finish().unwrap();
}

#[test]
fn a_budget_that_is_out_of_range_is_refused() {
    let scene = Scene::new();
    for (budget, key) in [
        (Budget::millis(f32::NAN), "millis"),
        (Budget::millis(0.0), "millis"),
        (Budget::units(1).max_stale_frames(0), "max_stale_frames"),
        (Budget::units(1).far_distance(-1.0), "far_distance"),
        (Budget::units(1).starvation_bonus(f32::INFINITY), "starvation_bonus"),
    ] {
        assert!(scene.set_budget(budget).unwrap_err().to_string().contains(key));
        assert!(scene.builder().budget(budget).build().is_err());
    }
}

#[test]
fn the_clock_gives_an_npc_a_daily_schedule_and_the_game_can_set_it() {
    let content = "[clock]\nstart = 20\nday_seconds = 24\nperiods.night = [22, 6]
        [archetypes.sleeper]\nbrain.reactive_selector = [{ while = 'night', action = 'wait', seconds = 100 }, 'wander']";
    let mut scene = Scene::with(&Registry::standard(), content);
    let npc = scene.npc("sleeper", 0.0, -20.0);
    let mut action_after = |seconds, hours: Option<f64>| {
        hours.into_iter().for_each(|hours| scene.set_clock(hours).unwrap());
        scene.run(seconds);
        scene.view(npc).unwrap().action.unwrap().to_string()
    };
    // The clock is at 21:30, 22:30, 5:30, 6:30, and at 23:30 three days on.
    let steps = [(1.5, None), (1.0, None), (7.0, None), (1.0, None), (0.5, Some(95.0))];
    assert_eq!(
        steps.map(|(seconds, hours)| action_after(seconds, hours)),
        ["wander", "wait", "wait", "wander", "wait"]
    );
}

#[test]
fn one_beside_the_player_is_never_put_off_however_many_others_are() {
    for budget in [Budget::units(1), Budget::units(40), Budget::units(40).starvation_bonus(1e6), Budget::millis(0.001)]
    {
        let mut load = Load::new(budget, 1);
        let fighter = load.scene.npc("thinker", -64.0, -30.0);
        load.slow(300, 5.0);
        let (stats, thoughts) = load.run(30);
        assert!(thoughts[&fighter].len() == 30 && stats[29].deferred > 0, "{budget:?}");
    }
}

#[test]
fn among_3000_walkers_the_default_budget_costs_a_fighter_no_attack() {
    let attacks = |budget: Budget, walkers: usize| {
        let content = "[archetypes.fighter]\nfaction = 'townsfolk'\nbrain = { action = 'attack', target = 'foe', range = 3 }\n[blackboard]\nfoe = 'entity'";
        let mut scene = Scene::with(&Registry::standard(), content);
        scene.stage = scene.builder().budget(budget).build().unwrap();
        let (player, fighter) = (scene.player([-40.0, 0.0, -30.0]), scene.npc("fighter", -41.0, -30.0));
        scene.set_blackboard(fighter, Key::<EntityId>::new("foe"), player).unwrap();
        for at in 0..walkers {
            let (x, z) = (-65.0 + (at % 60) as f32 * 0.8, -45.0 + (at / 60) as f32 * 0.8);
            scene.order(scene.npc("statue", x, z + 18.0), actions::MoveTo::new([x, 0.0, z + 40.0])).unwrap();
        }
        let events = scene.run(3.0);
        events.iter().filter(|it| matches!(it, Event::ActionEnded { npc, .. } if *npc == fighter)).count()
    };
    let alone = attacks(Budget::off(), 0);
    assert!(alone >= 2 && attacks(Budget::default(), 3000) == alone);
}

#[test]
fn the_default_budget_gives_one_game_though_an_action_sleeps_10_ms_in_each_tick() {
    let hash = |millis: u64| {
        let mut registry = Registry::standard();
        registry.verb("dawdle", move |_| {
            std::thread::sleep(std::time::Duration::from_millis(millis));
            Status::Running
        });
        let scene = Scene::with(&registry, "archetypes.dawdler.brain = 'dawdle'");
        let mut stage = Stage::builder(FIELD.clone(), scene.content()).build().unwrap();
        stage.add(Entity::player()).and(stage.spawn(Npc::new("dawdler").at([0.0, 0.0, -9.0]))).unwrap();
        for at in 0..200 {
            let (x, z) = ((at % 20) as f32 * 2.0 - 60.0, (at / 20) as f32 * 2.0 - 40.0);
            stage.set_obstacle(format!("crate-{at}"), Obstacle::cuboid([x, 0.0, z], [0.5; 3])).unwrap();
        }
        (0..40).for_each(|at| _ = stage.spawn(Npc::new("civilian").at([at as f32 - 30.0, 0.0, -15.0])).unwrap());
        for frame in 0..60 {
            stage.set_obstacle("cart", Obstacle::cuboid([frame as f32 * 0.1 - 20.0, 0.0, -12.0], [2.0; 3])).unwrap();
            stage.step(DT).unwrap();
        }
        stage.state_hash().unwrap()
    };
    assert_eq!(hash(10), hash(0));
}
