//! Tests for leaks. They have a process to themselves, because they count its memory and its threads.

use greenroom::*;
use greenroom_scenarios::{Town, registry};
use std::sync::Mutex;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;
static ALONE: Mutex<()> = Mutex::new(());

fn room() -> Level {
    Level::bake(Geometry::new("room").floor([-9.0, 0.0, -9.0], 18.0, 18.0), &BakeSettings::default()).unwrap()
}

/// The town plays for eight simulated minutes, or for `GREENROOM_SOAK_MINUTES`.
#[test]
fn a_town_of_a_thousand_with_constant_turnover_keeps_its_memory_flat() {
    let (_alone, town) = (ALONE.lock(), Town::new(1000));
    let minutes = std::env::var("GREENROOM_SOAK_MINUTES").map_or(8, |minutes| minutes.parse().unwrap());
    let builder = Stage::builder(town.level().unwrap(), Content::new(&Town::sources(), &registry()).unwrap());
    let mut stage = builder.budget(Budget::units(2000)).build().unwrap();
    town.cast(&stage, 1).unwrap();
    stage.trace().keep(10_000);
    let (player, markets) = (stage.add(Entity::player()).unwrap(), town.markets().collect::<Vec<_>>());
    let (mut rng, mut megabytes) = (Rng::new(0, "soak", ""), Vec::new());
    for second in 1..=60 * minutes {
        stage.step(1.0).unwrap();
        let (world, market) = (stage.snapshot(), markets[second / 20 % markets.len()]);
        let is_villager = |body: &&Body| world.name_or_id(body.id).starts_with("villager");
        let mut villagers: Vec<EntityId> = world.bodies().filter(is_villager).map(|body| body.id).collect();
        // Five NPCs are replaced each second, and one is taken out and brought back.
        for _ in 0..5 {
            let (leaver, home) = (villagers.swap_remove(rng.index(villagers.len())), markets[rng.index(markets.len())]);
            let places = ["bed", "market", "tavern", "workplace"];
            let new = stage
                .spawn(places.iter().fold(Npc::new("villager").at(home), |npc, place| npc.fact(*place, home)))
                .unwrap();
            stage.set_fact((player, new), "mugs", 1.0).and(stage.despawn(leaver)).unwrap();
        }
        stage.bring_back(&stage.take_out(villagers[rng.index(villagers.len())]).unwrap()).unwrap();
        stage
            .set_pose(player, market, rng.heading())
            .and(stage.set_fact(player, "weapon_drawn", second % 20 > 14))
            .unwrap();
        stage.aim(player, Ray::new(market.with_y(1.5), rng.heading())).unwrap();
        if second % 10 == 0 {
            stage.set_obstacle("cart", Obstacle::cuboid(market + rng.heading() * 4.0, [2.0; 3])).unwrap();
        }
        megabytes.extend((second % 60 == 0).then(|| HEAP.current_usage_as_mb()));
    }
    println!("MB by the minute: {megabytes:.1?}");
    let mean = |minutes: &[f32]| minutes.iter().sum::<f32>() / minutes.len() as f32;
    let (third_quarter, last_quarter) = megabytes[minutes / 2..].split_at(minutes / 4);
    assert!(mean(last_quarter) < 1.03 * mean(third_quarter), "{megabytes:.1?}");
}

#[test]
fn gossip_among_a_thousand_for_a_week_keeps_memory_flat() {
    const DAY: usize = 120;
    let _alone = ALONE.lock();
    let text = r#"
        clock.day_seconds = 120
        occurrences.insult.deed = { days = 2, opinion = -0.2, seen_within = 8, hearsay = 0.9 }
        archetypes.gossip = { faction = "townsfolk", gossip.every = 2, brain = { action = "wander", radius = 30 } }
    "#;
    let content = Content::parse("gossips.toml", text, &Registry::standard()).unwrap();
    let square = Geometry::new("square").floor([-50.0, 0.0, -50.0], 100.0, 100.0);
    let level = Level::bake(square, &BakeSettings::default()).unwrap();
    let mut stage = Stage::builder(level, content).build().unwrap();
    let mut rng = Rng::new(0, "soak", "gossip");
    let mut place = || [rng.between(-48.0, 48.0), 0.0, rng.between(-48.0, 48.0)];
    let npcs: Vec<EntityId> = (0..1000).map(|_| stage.spawn(Npc::new("gossip").at(place())).unwrap()).collect();
    let days = [(); 7].map(|()| {
        let mut retold = 0;
        for _ in 0..DAY {
            let events = stage.step(1.0).unwrap().events().to_vec();
            retold += events.iter().filter(|it| matches!(it, Event::Learned { told_by: Some(_), .. })).count();
            let [doer, victim] = [(); 2].map(|()| npcs[rng.index(npcs.len())]);
            stage.raise(Occurrence::new("insult").instigator(doer).target(victim)).unwrap();
        }
        (HEAP.current_usage_as_mb(), retold)
    });
    println!("MB and retellings by the day: {days:.2?}");
    assert!(days.iter().all(|(_, retold)| *retold > 5000), "{days:?}");
    assert!(days[6].0 < 1.02 * days[2].0, "{days:?}");
}

#[test]
fn an_npc_that_leaves_and_comes_back_in_mid_action_leaves_no_memory_behind() {
    let _alone = ALONE.lock();
    let text = r#"
        archetypes.waiter.brain.sequence = [{ utility = "waiting" }]
        action_sets.waiting = [{ name = "stand", do = { action = "wait", seconds = 1000 } }]
    "#;
    let content = Content::parse("waiter.toml", text, &Registry::standard()).unwrap();
    let mut stage = Stage::builder(room(), content).build().unwrap();
    let mut waiter = stage.spawn(Npc::new("waiter")).unwrap();
    let bytes = [200, 1000].map(|trips| {
        for _ in 0..trips {
            stage.step(0.05).unwrap();
            waiter = stage.bring_back(&stage.take_out(waiter).unwrap()).unwrap();
        }
        HEAP.current_usage()
    });
    stage.step(0.05).unwrap();
    assert_eq!(stage.view(waiter).unwrap().actions.len(), 1);
    assert!(bytes[1] < bytes[0] + 16_000, "{bytes:?}");
}

#[test]
#[cfg(all(feature = "inspector", feature = "llm"))]
#[cfg_attr(not(target_os = "linux"), ignore = "counts threads in /proc")]
fn two_hundred_stages_leave_no_thread_and_no_memory_behind() {
    use std::time::{Duration, Instant};
    let (_alone, folder) = (ALONE.lock(), tempfile::tempdir().unwrap());
    let threads = || {
        let tasks = std::fs::read_dir("/proc/self/task").unwrap().flatten();
        tasks
            .filter(|task| {
                std::fs::read_to_string(task.path().join("comm")).is_ok_and(|name| name.starts_with("greenroom"))
            })
            .count()
    };
    let level = room();
    let (content, silent) =
        (Content::standard(&Registry::standard()).unwrap(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let worker = LlmWorker::new(llm::Ollama::new("m").at(&silent.local_addr().unwrap().to_string()).unwrap());
    let megabytes = [10, 190].map(|stages| {
        for _ in 0..stages {
            let mut stage = Stage::builder(level.clone(), content.clone()).threads(3).build().unwrap();
            (0..70).for_each(|_| _ = stage.spawn(Npc::new("civilian")).unwrap());
            stage.trace().write_to(folder.path().join("t.jsonl"), trace::Pace::Live).unwrap();
            stage.plug_in(worker.clone()).and(Inspector::attach(&stage)).unwrap();
            stage.step(0.1).and(stage.begin(0.1)).unwrap();
            assert!(threads() >= 4);
        }
        // Dropping a stage doesn't wait for its plug-ins or its inspector.
        let deadline = Instant::now() + Duration::from_secs(60);
        while threads() > 0 {
            assert!(Instant::now() < deadline, "{} threads are left", threads());
            std::thread::yield_now();
        }
        HEAP.current_usage_as_mb()
    });
    assert!(megabytes[1] < megabytes[0] + 0.5, "{megabytes:?}");
}
