//! Mail between the game and NPCs, and among NPCs.

use crate::scene::*;
use greenroom::trace::{Detail, Filter};
use greenroom::*;

#[test]
fn mail_arrives_a_frame_later_in_order_of_sender_and_sequence() {
    let (mut scene, read) = post_office(|npc, number| {
        if number == 0 {
            let (first, me) = (EntityId::new(0, 0), npc.id().index() as u32);
            (0..2).for_each(|sequence| npc.tell(first, &Note(2 * me + sequence)).unwrap());
        }
    });
    let npcs: Vec<EntityId> = (0..200).map(|_| scene.npc("statue", 0.0, 0.0)).collect();
    npcs[1..].iter().rev().for_each(|&npc| scene.tell(npc, &Note(0)).unwrap());
    scene.tick();
    assert_eq!(read.drain().count(), 199);
    scene.tick();
    assert_eq!(read.drain().collect::<Vec<_>>(), (2..400).map(|number| (npcs[0], number)).collect::<Vec<_>>());
}

#[test]
fn a_broadcast_reaches_those_within_its_radius_but_not_its_sender() {
    let (mut scene, read) = post_office(|npc, number| {
        if number == 0 {
            npc.tell(npc.within(5.0), &Note(1)).unwrap();
        }
    });
    let [sender, near, _far] = [0.0, 4.9, 5.1].map(|x| scene.npc("statue", x, 0.0));
    scene.player([1.0, 0.0, 0.0]);
    scene.tell(sender, &Note(0)).unwrap();
    scene.run(0.1);
    assert_eq!(read.drain().collect::<Vec<_>>(), [(sender, 0), (near, 1)]);
    assert_eq!((scene.summary().messages, scene.summary().dead_letters), (2, 0));
}

#[test]
fn mail_for_a_despawned_npc_is_a_dead_letter_and_never_reaches_its_successor() {
    let (mut scene, read) = post_office(|_, _| {});
    let (gone, dead) = (scene.npc("statue", 0.0, 0.0), scene.trace().subscribe(Filter::all().kinds(["dead_letter"])));
    scene.tick();
    scene.tell(gone, &Note(1)).unwrap();
    scene.despawn(gone).unwrap();
    assert_eq!(scene.npc("statue", 0.0, 0.0).index(), gone.index());
    scene.tick();
    assert_eq!((read.len(), scene.summary().dead_letters), (0, 1));
    assert!(
        matches!(dead.try_iter().next().unwrap().detail, Detail::DeadLetter { reason, .. } if reason == "no such NPC")
    );
}

#[test]
fn storms_are_capped_and_every_letter_is_accounted_for() {
    let (mut scene, read) = post_office(|npc, number| {
        if number == 0 {
            (0..300).for_each(|_| npc.tell(EntityId::new(0, 0), &Note(1)).unwrap());
            npc.tell(EntityId::new(99_999, 0), &Note(1)).unwrap();
        }
    });
    let npcs = [(); 6].map(|()| scene.npc("statue", 0.0, 0.0));
    npcs[1..].iter().for_each(|&npc| scene.tell(npc, &Note(0)).unwrap());
    scene.run(0.1);
    let summary = scene.summary();
    assert_eq!(
        (read.len(), summary.messages, summary.messages + summary.dead_letters),
        (5 + 1024, 5 + 1024, 5 + 5 * 301)
    );
}

#[test]
fn a_handler_that_halts_the_npc_ends_its_move() {
    let (mut scene, _) = post_office(|npc, _| npc.halt());
    let npc = scene.npc("statue", 0.0, 0.0);
    scene.order(npc, actions::MoveTo::new([50.0, 0.0, 0.0])).unwrap();
    scene.run(0.5);
    scene.tell(npc, &Note(0)).unwrap();
    assert_eq!(action_log(&scene.tick()), ["-move_to Failed"]);
}

#[test]
fn a_fact_that_an_npc_sets_shows_in_the_next_frame() {
    let (mut scene, _) = post_office(|npc, _| npc.set_fact(facts::HEALTH, npc.fact(facts::HEALTH) / 2.0));
    let npc = scene.npc("statue", 0.0, 0.0);
    scene.tell(npc, &Note(0)).unwrap();
    let health = [(); 2].map(|()| (scene.tick(), scene.snapshot().fact(npc, facts::HEALTH)).1);
    assert_eq!(health, [1.0, 0.5]);
}

#[test]
fn commands_come_from_many_threads_while_frames_run() {
    let (mut scene, read) = post_office(|_, _| {});
    let senders = [(); 4].map(|()| {
        let handle = scene.handle();
        std::thread::spawn(move || {
            for number in 0..100 {
                let npc = handle.spawn(Npc::new("civilian")).unwrap();
                handle.tell(npc, &Note(number)).unwrap();
            }
        })
    });
    while senders.iter().any(|sender| !sender.is_finished()) {
        scene.tick();
    }
    scene.tick();
    assert_eq!((read.len(), scene.snapshot().bodies().count()), (400, 400));
}
