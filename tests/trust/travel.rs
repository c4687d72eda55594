//! One NPC leaving, and coming back.

use crate::hamlet::*;
use crate::inn;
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
    assert_eq!(
        stage.cancel_order(ann).unwrap_err().to_string(),
        "`ann` is away: it has been taken out, or is on another stage or in another zone"
    );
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
    // The action had counted to 31.
    events.extend(run(&mut stage, 68));
    assert!(stage.view(ann).unwrap().actions.iter().any(|it| it.action == "count"));
    events.extend(run(&mut stage, 1));
    assert!(stage.view(ann).unwrap().actions.iter().all(|it| it.action != "count"));
    events.extend(run(&mut stage, 120));
    let mut log = action_log(&events, ann);
    log[8..].sort();
    assert_eq!(
        log.join(", "),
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
    assert_eq!(action_log(&run(&mut stage, 2), ann), ["-ring_bell Succeeded"]);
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
    let heard = |of| view.memories.iter().find(|it| matches!(it.kind, MemoryKind::Sensed(_)) && it.subject == Some(of));
    assert!(heard(new_bob).unwrap().time > 9.9);

    // Someone who isn't here is still known of, and is the same one when they come.
    let [Value::Entity(Some(carried))] = *world.value(here, facts::CARRYING).unwrap().items() else { panic!() };
    assert!(heard(carried).is_some() && world.body(carried).is_none() && new.find("cat").is_err());
    assert_eq!(idle(&new, "cat", 5.0), carried);
}

const FRIEND: FactKey = FactKey::new("friend");

fn porter(stage: &Stage, name: Option<&str>, z: f32) -> EntityId {
    let npc = Npc::new("porter").at([5.0, 0.0, z]);
    stage.spawn(name.iter().fold(npc, |npc, name| npc.named(*name))).unwrap()
}

/// Takes an NPC from one stage to another, through a file.
fn travel(npc: EntityId, from: &mut Stage, to: &mut Stage) -> EntityId {
    let id = to.bring_back(&SavedNpc::from_bytes(&from.take_out(npc).unwrap().to_bytes().unwrap()).unwrap()).unwrap();
    run(from, 2);
    run(to, 2);
    id
}

#[test]
fn it_goes_to_an_inn_and_home_again_and_again_and_no_reference_changes_its_meaning() {
    // With the same id on both stages or another, and with given names or with made-up ones, which both stages have.
    for (extras, [hers, his, keepers]) in
        [0, 1].into_iter().flat_map(|it| [(it, [Some("ann"), Some("bob"), Some("keeper")]), (it, [None; 3])])
    {
        let [mut town, mut inn] = [(); 2].map(|()| inn::builder().build().unwrap());
        let (bob, ann, keeper) = (porter(&town, his, 0.0), porter(&town, hers, 2.0), porter(&inn, keepers, 4.0));
        (0..extras).for_each(|_| _ = porter(&inn, None, 6.0));
        town.set_fact((bob, ann), "grudge", 3.0).and(town.set_fact((ann, bob), "grudge", 1.0)).unwrap();
        town.set_blackboard(ann, RIVAL, bob).and(town.set_blackboard(bob, RIVAL, ann)).unwrap();
        run(&mut town, 2);

        let guest = travel(ann, &mut town, &mut inn);
        inn.set_fact(guest, "friend", keeper).and(inn.set_fact((keeper, guest), "grudge", 5.0)).unwrap();
        inn.set_blackboard(guest, inn::TAB, inn::tab(keeper)).unwrap();
        for _ in 0..3 {
            assert_eq!(travel(guest, &mut inn, &mut town), ann);
            town = inn::builder().load(&town.save().unwrap()).unwrap();
            let (world, view) = (town.snapshot(), town.view(ann).unwrap());
            assert_eq!([(bob, ann), (ann, bob)].map(|pair| world.fact(pair, GRUDGE)), [3.0, 1.0]);
            assert_eq!([view.get(RIVAL), town.view(bob).unwrap().get(RIVAL)], [Some(bob), Some(ann)]);
            let Some(&Value::Entity(Some(friend))) = world.value(ann, FRIEND) else { panic!() };
            assert_eq!((world.body(friend), world.name(friend)), (None, inn.snapshot().name(keeper)));
            assert_eq!(view.get(inn::TAB), Some(inn::tab(friend)));

            assert_eq!(travel(ann, &mut town, &mut inn), guest);
            let (world, view) = (inn.snapshot(), inn.view(guest).unwrap());
            assert_eq!((world.value(guest, FRIEND), world.fact((keeper, guest), GRUDGE)), (Some(&keeper.into()), 5.0));
            assert_eq!(view.get(inn::TAB), Some(inn::tab(keeper)));
            assert!(world.body(view.get(RIVAL).unwrap()).is_none());
        }
        let rival = inn.view(guest).unwrap().get(RIVAL);
        assert_eq!(Some(travel(bob, &mut town, &mut inn)), rival);
        assert_eq!(inn.view(rival.unwrap()).unwrap().get(RIVAL), Some(guest));
    }
}

fn endings(events: &[Event]) -> Vec<Outcome> {
    events
        .iter()
        .filter_map(|it| if let Event::OrderEnded { outcome, .. } = it { Some(*outcome) } else { None })
        .collect()
}

#[test]
fn mail_from_just_before_it_leaves_takes_effect_wherever_it_goes_and_each_order_ends_once() {
    for (is_home, is_busy) in [(true, false), (true, true), (false, false), (false, true)] {
        let ((mut town, [player, _, ann, ..]), mut inn) = (inn::open(), inn::builder().build().unwrap());
        let players = [player, inn.add(Entity::player().named("player")).unwrap()];
        if is_busy {
            town.order_uninterrupted(ann, actions::Wait::new(99.0)).unwrap();
        }
        run(&mut town, 2);
        town.set_blackboard(ann, RIVAL, player).and(town.stimulate(ann, Stimulus::new("damage").from(player))).unwrap();
        town.order(ann, inn::Brew { casks: 5, filled: 0 }).unwrap();
        let saved = town.take_out(ann).unwrap();
        let mut events = run(&mut town, 5);

        let (stage, player) = if is_home { (&mut town, players[0]) } else { (&mut inn, players[1]) };
        let here = stage.bring_back(&saved).unwrap();
        events.extend(run(stage, 120));
        assert_eq!(stage.view(here).unwrap().get(RIVAL), Some(player));
        assert!(events.iter().any(
            |it| matches!(it, Event::Sensed { kind, source, .. } if *kind == "damage" && *source == Some(player))
        ));
        if !is_home {
            travel(here, &mut inn, &mut town);
            town.order(ann, actions::Wait::new(0.0)).unwrap();
            assert_eq!(endings(&run(&mut town, 200)), [Outcome::Succeeded]);
        }
        let expected =
            if is_busy && is_home { &[Outcome::Cancelled, Outcome::Succeeded][..] } else { &[Outcome::Succeeded] };
        assert_eq!((&endings(&events)[..], town.summary().dead_letters + inn.summary().dead_letters), (expected, 0));
    }
}

#[test]
fn a_running_order_ends_once_on_its_own_stage_whatever_becomes_of_the_npc() {
    for (way, outcome) in
        [Outcome::Succeeded, Outcome::Cancelled, Outcome::Despawned, Outcome::Despawned].into_iter().enumerate()
    {
        let ((mut town, [.., bob, _]), inn) = (inn::open(), inn::builder().build().unwrap());
        town.order(bob, actions::Wait::new(1.0)).unwrap();
        let mut events = run(&mut town, 5);
        let saved = town.take_out(bob).unwrap();
        events.extend(run(&mut town, 5));
        match way {
            0 => _ = town.bring_back(&saved).unwrap(),
            1 => _ = town.bring_back(&inn.take_out(inn.bring_back(&saved).unwrap()).unwrap()).unwrap(),
            2 => town.despawn(bob).unwrap(),
            _ => town.despawn(town.bring_back(&saved).unwrap()).unwrap(),
        }
        events.extend(run(&mut town, 120));
        assert_eq!(endings(&events), [outcome], "way {way}");
    }
}

#[test]
fn mail_that_others_send_while_it_is_away_waits_for_it() {
    let mut registry = inn::registry();
    registry.verb("send_bill", |npc| npc.tell(EntityId::new(0, 0), &inn::Bill(inn::tab(npc.id()))).is_ok().into());
    let builder = Stage::builder(inn::LEVEL.clone(), Content::new(&inn::sources(), &registry).unwrap());
    let mut stage = builder.clone().build().unwrap();
    let (ann, bob) = (porter(&stage, None, 0.0), porter(&stage, None, 2.0));
    run(&mut stage, 1);
    let saved = stage.take_out(ann).unwrap();
    stage.order(bob, Node::action("send_bill")).unwrap();
    run(&mut stage, 30);

    let [mut back, mut gone] = [(); 2].map(|()| builder.clone().load(&stage.save().unwrap()).unwrap());
    back.bring_back(&saved).and(gone.despawn(ann)).unwrap();
    run(&mut back, 1);
    run(&mut gone, 1);
    assert_eq!(back.view(ann).unwrap().get(inn::TAB), Some(inn::tab(bob)));
    assert_eq!([&stage, &back, &gone].map(|it| it.summary().dead_letters), [0, 0, 1]);
}

#[test]
fn what_stop_undoes_stays_undone_however_often_and_however_soon_it_leaves() {
    /// An action that slows its NPC down, and counts itself in a fact of the world.
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    struct Sneak;
    const COINS: FactKey = FactKey::new("coins");
    fn scale(npc: &mut Context, factor: f32, count: f32) {
        npc.set_fact(facts::SPEED_SCALE, npc.fact(facts::SPEED_SCALE) * factor);
        npc.set_fact_of(Subject::World, COINS, npc.world().fact(Subject::World, COINS) + count);
    }
    impl Action for Sneak {
        const NAME: &str = "sneak";
        fn start(&mut self, npc: &mut Context) {
            scale(npc, 0.5, 1.0);
        }
        fn tick(&mut self, _: &mut Context) -> Status {
            Status::Running
        }
        fn stop(&mut self, npc: &mut Context, _: Outcome) {
            scale(npc, 2.0, -1.0);
        }
    }
    let builder =
        Stage::builder(inn::LEVEL.clone(), Content::new(&inn::sources(), inn::registry().action::<Sneak>()).unwrap());
    for (frames_here, frames_away) in [(1, 0), (1, 1), (5, 5), (0, 1)] {
        let [mut town, mut inn] = [(); 2].map(|()| builder.clone().build().unwrap());
        let ann = porter(&town, None, 0.0);
        town.order(ann, Sneak).unwrap();
        run(&mut town, 1);
        for _ in 0..3 {
            let saved = town.take_out(ann).unwrap();
            run(&mut town, frames_away);
            town.bring_back(&saved).unwrap();
            run(&mut town, frames_here);
        }
        run(&mut town, 2);
        assert_eq!(
            [town.snapshot().fact(ann, facts::SPEED_SCALE), town.snapshot().fact(Subject::World, COINS)],
            [0.5, 1.0]
        );
        let guest = travel(ann, &mut town, &mut inn);
        assert_eq!(
            [inn.snapshot().fact(guest, facts::SPEED_SCALE), town.snapshot().fact(Subject::World, COINS)],
            [1.0, 0.0]
        );
    }
}

#[test]
fn its_purpose_and_its_talk_end_however_soon_it_is_back() {
    let mut stage = busy();
    let served = |stage: &Stage| stage.purposes().into_iter().filter(|it| it.layer == 3).collect::<Vec<_>>();
    let (behaviours, talker, inn) = (served(&stage), stage.talks()[0].npc, plain().build().unwrap());
    for npc in behaviours.iter().flat_map(|it| it.owner).chain([talker]) {
        let guest = inn.bring_back(&stage.take_out(npc).unwrap()).unwrap();
        stage.bring_back(&inn.take_out(guest).unwrap()).unwrap();
    }
    let events = run(&mut stage, 2);
    assert!(!behaviours.is_empty() && served(&stage).iter().all(|it| behaviours.iter().all(|old| old.id != it.id)));
    assert!(events.iter().any(|it| matches!(it, Event::TalkEnded { ending: TalkEnding::Gone, .. })));
}

#[test]
fn its_home_on_each_stage_is_kept() {
    let mut registry = inn::registry();
    registry.verb("note_home", |npc| {
        npc.set_fact(FactKey::new("coins"), npc.home().z);
        Status::Succeeded
    });
    let builder = Stage::builder(inn::LEVEL.clone(), Content::new(&inn::sources(), &registry).unwrap());
    let [mut town, inn] = [(); 2].map(|()| builder.clone().build().unwrap());
    let ann = porter(&town, None, 7.0);
    let guest = inn.bring_back(&town.take_out(ann).unwrap().at([5.0, 0.0, -3.0])).unwrap();
    town.bring_back(&inn.take_out(guest).unwrap()).and(town.order(ann, Node::action("note_home"))).unwrap();
    run(&mut town, 2);
    assert_eq!(town.snapshot().fact(ann, FactKey::new("coins")), 7.0);
}

#[test]
fn a_stage_that_travellers_pass_through_forgets_those_whom_nobody_there_knows_of() {
    let [mut town, mut inn] = [(); 2].map(|()| inn::builder().build().unwrap());
    let (mut ann, keeper) = (porter(&town, Some("ann"), 0.0), porter(&inn, Some("keeper"), 0.0));
    inn.start_recording().unwrap();
    for trip in 0..100 {
        let wares: Vec<EntityId> = (0..100).map(|_| town.add(Entity::prop()).unwrap()).collect();
        town.set_fact(ann, "carrying", wares.clone()).unwrap();
        let guest = travel(ann, &mut town, &mut inn);
        if trip == 0 {
            inn.set_fact(keeper, "friend", inn.snapshot().value(guest, facts::CARRYING).unwrap().items()[7].clone())
                .unwrap();
        }
        ann = travel(guest, &mut inn, &mut town);
        wares.into_iter().for_each(|ware| town.despawn(ware).unwrap());
    }
    let world = inn.snapshot();
    let Some(&Value::Entity(Some(remembered))) = world.value(keeper, FRIEND) else { panic!() };
    assert!(matches!(inn.view(remembered), Err(Error::Away(name)) if name == "prop-8"));
    assert!(plain_body(&inn.save().unwrap().to_bytes().unwrap()).len() < 400_000, "10,000 of them take 2 MB");
    inn::builder().replay(inn.finish_recording().unwrap()).unwrap().finish().unwrap();
}

#[test]
fn a_datum_that_cannot_be_stored_is_an_error_from_the_game_and_a_fault_in_an_action() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Debts(std::collections::BTreeMap<EntityId, u32>);
    impl Datum for Debts {
        const NAME: &str = "debts";
    }
    const DEBTS: Key<Debts> = Key::new("debts");
    let mut registry = Registry::standard();
    registry.key(DEBTS).verb("borrow", |npc| {
        npc.set(DEBTS, Debts([(npc.id(), 1)].into()));
        Status::Succeeded
    });
    let content = Content::parse("a.toml", "archetypes.idler.brain.sequence = ['borrow', { wait = 9 }]", &registry);
    let mut stage = Stage::builder(ROOM.clone(), content.unwrap()).build().unwrap();
    let ann = idle(&stage, "ann", 0.0);
    let error = stage.set_blackboard(ann, DEBTS, Debts([(ann, 5)].into())).unwrap_err();
    assert!(error.to_string().contains("`debts` is not valid: key must be a string"), "{error}");
    let is_fault =
        |event: &Event| matches!(event, Event::Fault { message, .. } if message.contains("`debts` can't be set"));
    assert!((0..5).any(|_| stage.step(DT).unwrap().events().iter().any(is_fault)));
}

#[test]
fn someone_despawned_while_it_was_on_another_stage_is_despawned_to_it_and_an_emigrant_is_not() {
    let (mut town, mut inn) = (quiet(), quiet());
    let ann = idle(&town, "ann", 0.0);
    let [dead, emigrant] = [3.0, 6.0].map(|x| town.spawn(Npc::new("idler").at([x, 0.0, 0.0])).unwrap());
    town.set_blackboard(ann, RIVAL, dead).and(town.set_fact((ann, emigrant), "grudge", 2.0)).unwrap();
    run(&mut town, 2);
    let guest = inn.bring_back(&town.take_out(ann).unwrap()).unwrap();
    let settled = inn.bring_back(&town.take_out(emigrant).unwrap()).unwrap();
    town.despawn(dead).and(town.despawn(emigrant)).unwrap();
    run(&mut inn, 2);
    let mut town = Stage::builder(ROOM.clone(), town.content()).load(&town.save().unwrap()).unwrap();

    town.bring_back(&inn.take_out(guest).unwrap()).unwrap();
    run(&mut town, 2);
    assert_eq!(town.view(ann).unwrap().get(RIVAL), Some(dead));
    inn.bring_back(&town.take_out(ann).unwrap()).unwrap();
    run(&mut inn, 2);
    assert_eq!(inn.snapshot().fact((guest, settled), GRUDGE), 2.0);
}

#[test]
fn one_that_is_set_aside_is_kept_by_saves_and_replays() {
    let mut stage = quiet();
    let ann = idle(&stage, "ann", 0.0);
    run(&mut stage, 2);
    stage.start_recording().and(stage.set_aside(ann)).unwrap();
    run(&mut stage, 2);
    let builder = Stage::builder(ROOM.clone(), stage.content());
    builder.clone().replay(stage.finish_recording().unwrap()).unwrap().finish().unwrap();
    let stage = builder.load(&stage.save().unwrap()).unwrap();
    assert_eq!(stage.bring_back(&stage.stranded()[0]).unwrap(), ann);
}
