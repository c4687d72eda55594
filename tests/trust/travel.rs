//! One NPC leaving, and coming back.

use crate::hamlet::*;
use greenroom::*;

const RIVAL: Key<EntityId> = Key::new("rival");
const GRUDGE: FactKey = FactKey::new("grudge");

fn idle(stage: &Stage, name: &str, x: f32) -> EntityId {
    stage.spawn(Npc::new("idler").named(name).at([x, 0.0, 0.0])).unwrap()
}

fn quiet() -> Stage {
    let idler = "[archetypes.idler]\nmemory.decay_rate = 0.001\ntactics = \"none\"\n[archetypes.rat]";
    builder(&sources(&[("[archetypes.rat]", idler)]), &registry()).build().unwrap()
}

#[test]
fn it_comes_back_under_its_old_id_and_what_others_know_of_it_holds() {
    let mut stage = quiet();
    let (ann, bob) = (idle(&stage, "ann", 0.0), idle(&stage, "bob", 3.0));
    stage.stimulate(bob, Stimulus::new("sound").from(ann)).unwrap();
    stage.set_blackboard(bob, RIVAL, ann).unwrap();
    stage.set_fact((bob, ann), "grudge", 3.0).unwrap();
    run(&mut stage, 2);
    stage.set_fact((ann, bob), "grudge", 1.0).unwrap();

    let bytes = stage.take_out(ann).unwrap().to_bytes().unwrap();
    let cat = idle(&stage, "cat", 5.0);
    stage.set_fact((bob, cat), "grudge", 9.0).unwrap();
    run(&mut stage, 60);
    assert!(stage.snapshot().body(ann).is_none() && cat.index() != ann.index());
    assert_eq!(stage.cancel_order(ann).unwrap_err().to_string(), "`ann` is away");
    assert!(stage.spawn(Npc::new("idler").named("ann")).is_err());

    let mut stage = Stage::builder(ROOM.clone(), stage.content()).load(&stage.save().unwrap()).unwrap();
    let saved = SavedNpc::from_bytes(&bytes).unwrap().at([-9.0, 0.0, 0.0]);
    assert_eq!(stage.bring_back(&saved).unwrap(), ann);
    assert!(stage.bring_back(&saved).unwrap_err().to_string().contains("`ann` is taken"));
    run(&mut stage, 1);
    let (world, view) = (stage.snapshot(), stage.view(bob).unwrap());
    assert_eq!([(bob, ann), (ann, bob)].map(|pair| world.fact(pair, GRUDGE)), [3.0, 1.0]);
    assert!(view.get(RIVAL) == Some(ann) && view.memories.iter().any(|memory| memory.subject == Some(ann)));
    assert_eq!(world.body(ann).unwrap().position.x, -9.0);
}

#[test]
fn its_tree_goes_on_where_it_was_and_each_start_has_its_stop() {
    let mut stage = quiet();
    let ann = idle(&stage, "ann", 0.0);
    let count = |to: u32| Node::action("count").with("to", to);
    let both = Node::parallel([count(100), Node::action("move_to").with("to", [2, 0, 0])]);
    stage.order(ann, Node::sequence([count(10), both])).unwrap();
    let mut events = run(&mut stage, 40);
    let saved = stage.take_out(ann).unwrap();
    events.extend(run(&mut stage, 500));
    stage.bring_back(&saved).unwrap();
    // It had counted to 31.
    events.extend(run(&mut stage, 68));
    assert!(stage.view(ann).unwrap().actions.iter().any(|it| it.action == "count"));
    events.extend(run(&mut stage, 1));
    assert!(stage.view(ann).unwrap().actions.iter().all(|it| it.action != "count"));
    events.extend(run(&mut stage, 120));
    let mut deeds = deeds(&events, ann);
    deeds[8..].sort();
    assert_eq!(
        deeds.join(", "),
        "+count, -count Succeeded, +count, +move_to, -count Despawned, -move_to Despawned, +count, +move_to, \
         -count Succeeded, -move_to Succeeded"
    );
}

#[test]
fn a_game_action_is_asked_for_again_with_its_arguments() {
    let mut stage = quiet();
    let ann = idle(&stage, "ann", 0.0);
    stage.order(ann, Node::action("ring_bell").with("loud", true)).unwrap();
    let asked = |events: Vec<Event>| {
        events.into_iter().find_map(|it| if let Event::GameAction(it) = it { Some(it) } else { None })
    };
    let first = asked(run(&mut stage, 2)).unwrap();
    stage.bring_back(&stage.take_out(ann).unwrap()).unwrap();
    let again = asked(run(&mut stage, 1)).unwrap();
    assert!(first.arguments["loud"] == true && again.arguments == first.arguments);
    stage.finish_action(again.ticket, true).unwrap();
    assert_eq!(deeds(&run(&mut stage, 2), ann), ["-ring_bell Succeeded"]);
}

#[test]
fn on_another_stage_it_knows_people_by_their_names() {
    let (mut old, mut new) = (quiet(), quiet());
    let [ann, bob, cat] = [("ann", 0.0), ("bob", 3.0), ("cat", 6.0)].map(|(name, x)| idle(&old, name, x));
    let [_, _, new_bob] = ["x", "y", "bob"].map(|name| idle(&new, name, 15.0));
    [bob, cat].iter().for_each(|&other| old.stimulate(ann, Stimulus::new("sound").from(other)).unwrap());
    old.set_blackboard(ann, RIVAL, bob).unwrap();
    old.set_fact((ann, bob), "grudge", 4.0).and(old.set_fact(ann, "carrying", vec![cat])).unwrap();
    run(&mut old, 2);
    run(&mut new, 600);

    let here = new.bring_back(&old.take_out(ann).unwrap()).unwrap();
    old.despawn(ann).unwrap();
    assert!(old.spawn(Npc::new("idler").named("ann")).is_ok());
    run(&mut new, 1);
    let (world, view) = (new.snapshot(), new.view(here).unwrap());
    assert_eq!((view.get(RIVAL), world.fact((here, new_bob), GRUDGE)), (Some(new_bob), 4.0));
    assert_eq!(world.value(here, facts::CARRYING).unwrap().items(), [Value::Entity(None)]);
    let heard: Vec<_> = view.memories.iter().filter(|it| matches!(it.kind, MemoryKind::Sensed(_))).collect();
    assert!(heard.len() == 1 && heard[0].subject == Some(new_bob) && heard[0].time > 9.9);
}
