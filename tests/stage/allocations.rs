//! What a frame allocates. The counter sees only the calling thread, so these stages have one thread.

use crate::scene::*;
use allocation_counter::measure;
use greenroom::*;
use greenroom_mind::internal::{Mind, Outbox};

#[test]
fn reflex_selection_does_not_allocate() {
    let mut scene = Scene::new();
    let (npc, player) = (scene.npc("civilian", 0.0, 0.0), scene.player([0.0, 0.0, 3.0]));
    scene.tick();
    let (world, mut out) = (scene.snapshot(), Outbox::default());
    out.reactions.reserve(1);
    for seed in 0..50 {
        let mut mind =
            Mind::new(scene.content.behaviour(), "civilian", &scene.body(npc), "a".into(), seed, 0.0).unwrap();
        mind.reserve();
        let counted = measure(|| mind.threaten(Threat::new(player, scene.body(player).eye()), &world, &mut out));
        assert_eq!((counted.count_total, out.reactions.drain(..).count()), (0, 1));
    }
    assert!(
        measure(|| drop(scene.view(npc))).count_total + measure(|| drop(scene.save())).count_total > 0,
        "it can count"
    );
}

#[test]
fn a_quiet_npcs_tick_does_not_allocate() {
    let allocations = |npcs: usize| {
        let mut scene = Scene::new();
        scene.stage = scene.builder().threads(1).build().unwrap();
        scene.player([0.0, 0.0, 5.0]);
        // All the NPCs look about, and every other file of them is walking too.
        for at in 0..npcs {
            let (x, z) = ((at % 25) as f32 - 12.0, -((at / 25) as f32));
            let npc = scene.npc("person", x, z);
            if at % 25 % 2 == 0 {
                scene.order(npc, actions::MoveTo::new([x, 0.0, -69.0])).unwrap();
            }
        }
        scene.run(4.0);
        let mut motions = 0;
        let counted = measure(|| (0..120).for_each(|_| motions += scene.step(DT).unwrap().motions().len()));
        assert!(motions >= 120 * npcs / 2);
        counted.count_total
    };
    // The stage itself allocates once in each frame, for the job that it hands to its threads.
    assert_eq!([allocations(2), allocations(500)], [120, 120]);
}

#[test]
fn evaluating_an_expression_does_not_allocate() {
    let allocations = |test: &str| {
        let content = format!(
            "facts = {{ gold = 1, job = 'cook', total = 0 }}
            archetypes.a.brain = {{ while = '{test}', action = 'remember', key = 'sum', from = 'gold * 2 + world.gold', repeat = 'forever' }}
            blackboard.sum = 'number'"
        );
        let mut scene = Scene::with(&Registry::standard(), &content);
        scene.stage = scene.builder().threads(1).build().unwrap();
        let npc = scene.npc("a", 0.0, 0.0);
        scene.run(1.0);
        assert_eq!(scene.view(npc).unwrap().get(Key::<f32>::new("sum")), Some(3.0));
        measure(|| (0..600).for_each(|_| drop(scene.step(DT).unwrap()))).count_total
    };
    let long =
        allocations("(gold < 0 or job == self.job) and self == self and min(hour, time) / 2 >= -distance_to(home)");
    // Each frame allocates its list of events.
    assert_eq!([long, allocations("gold")], [600; 2]);
}

/// A stage with one thread and 500 NPCs who stand 5 m apart, and the notes that they read.
fn rows_of_statues() -> (Scene, Vec<EntityId>, flume::Receiver<(EntityId, u32)>) {
    let (mut scene, read) = post_office(|_, _| {});
    scene.stage = scene.builder().threads(1).build().unwrap();
    let npcs = (0..500).map(|at| scene.npc("statue", (at % 25) as f32 * 5.0 - 60.0, -5.0 - (at / 25) as f32 * 3.0));
    let npcs = npcs.collect();
    scene.run(1.0);
    (scene, npcs, read)
}

#[test]
fn npcs_that_have_read_a_hundred_messages_take_no_more_memory_and_have_lost_none() {
    let (mut scene, npcs, read) = rows_of_statues();
    let mut send = |number| {
        for &npc in &npcs {
            scene.tell(npc, &Note(number)).unwrap();
        }
        scene.tick();
        assert!(read.try_iter().eq(npcs.iter().map(|&npc| (npc, number))));
    };
    (0..5).for_each(&mut send);
    let grown = measure(|| (5..100).for_each(&mut send)).bytes_current;
    assert!(grown < 200 * 500, "{grown} bytes");
}

#[test]
fn hashing_a_stage_takes_a_small_part_of_the_memory_of_saving_it() {
    let (scene, ..) = rows_of_statues();
    let (mut hash, mut save) = (0, None);
    let hashing = measure(|| hash = scene.state_hash().unwrap()).bytes_max;
    let saving = measure(|| save = scene.save().ok()).bytes_max;
    assert_eq!(hash, save.unwrap().state_hash().unwrap());
    assert!(10 * hashing < saving, "{hashing} against {saving} bytes");
}
