//! Smart objects, formations and commands that reach across a border.

use crate::cluster::*;
use greenroom::*;

const BED: &str = "
    facts.bed = {}
    objects.bed.slots = [[0, 0, 0]]
    [archetypes.sleeper]
    extends = 'person'
    brain.selector = [
        { sequence = [{ action = 'use_object', object = 'bed', seconds = 6 }, { wait = 600 }] },
        { wait = 0.5 },
    ]
";

#[test]
#[ignore = "needs nats-server"]
fn a_bed_at_the_border_holds_one_sleeper_at_a_time() {
    for x in [-0.4, 0.0, 0.4, 6.0] {
        let mut world = Cluster::new(2, BED);
        for (zone, from) in [(1, -3.0), (2, 3.0)] {
            let bed = Entity::prop().named("bed").at([x, 0.0, 0.0]).fact("smart_object", "bed");
            let bed = world.stage(zone).add(bed).unwrap();
            world.stage(zone).spawn(Npc::new("sleeper").at([from, 0.0, 0.0]).fact("bed", bed)).unwrap();
        }
        let uses = |world: &Cluster| {
            world.nodes.values().flat_map(|node| &node.events).filter(|it| matches!(it, Event::Using { .. })).count()
        };
        world.until("one lies down", |world| uses(world) > 0);
        world.run(5.5);
        assert_eq!(uses(&world), 1, "at x = {x}");
        world.until("the other has his turn", |world| uses(world) == 2);
    }
}

#[test]
#[ignore = "needs nats-server"]
fn a_formation_marches_across_and_each_soldier_has_a_slot_of_his_own() {
    let content = "
        facts.leader = {}
        objects.wedge.slots = [[-1.5, 0, -1.5], [1.5, 0, -1.5], [-3, 0, -3], [3, 0, -3]]
        [archetypes.captain]
        extends = 'person'
        facts.smart_object = 'wedge'
        brain.sequence = [{ action = 'move_to', to = [20, 0, 0] }, { wait = 600 }]
        [archetypes.soldier]
        extends = 'person'
        brain = { claim = 'leader', action = 'follow', target = 'slot', distance = 0.1 }
    ";
    let mut world = Cluster::new(2, content);
    let captain = world.spawn(1, "captain", "captain", -10.0, 0.0);
    for z in [-3.0, -1.0, 1.0, 3.0] {
        world.stage(1).spawn(Npc::new("soldier").at([-13.0, 0.0, z]).fact("leader", captain)).unwrap();
    }
    world.until("all are across", |world| world.nodes[&2].zone.npcs(world.stage(2)) == 5);
    world.until("the captain halts", |world| world.place("captain").is_some_and(|place| place.x > 19.4));
    world.run(4.0);

    let snapshot = world.stage(2).snapshot();
    let captain = world.body(2, "captain").unwrap();
    for (slot, behind) in [1.5, 1.5, 3.0, 3.0].into_iter().enumerate() {
        let soldier = snapshot.body(snapshot.holder(captain.id, slot as u8).unwrap()).unwrap();
        assert!((captain.position.x - soldier.position.x - behind).abs() < 0.5, "{soldier:?}");
    }
}

#[test]
#[ignore = "needs nats-server"]
fn a_controller_commands_pawns_that_are_across_or_go_there_and_hears_when_they_are_done() {
    let content = "
        facts.members = []
        trees.errand.sequence = [
            { action = 'move_to', to = [12, 0, 0], within = 2 },
            { action = 'set_fact', fact = 'purse', value = 1 },
        ]
        [archetypes.foreman]
        body = false
        brain.sequence = [
            { action = 'command', pawns = 'members', tree = 'errand' },
            { action = 'set_fact', fact = 'purse', value = 5 },
            { wait = 600 },
        ]
    ";
    let mut world = Cluster::new(2, content);
    let west = world.spawn(1, "person", "west", -6.0, 0.0);
    world.spawn(2, "person", "east", 30.0, 0.0);
    world.until("the one across is mirrored", |world| world.body(1, "east").is_some());
    let members = vec![west, world.body(1, "east").unwrap().id];
    let foreman = world.stage(1).spawn(Npc::new("foreman").at([-20.0, 0.0, 0.0]).fact("members", members)).unwrap();

    let purse = |world: &Cluster, zone, id| world.stage(zone).snapshot().fact(id, FactKey::new("purse"));
    world.until("the command succeeds", |world| purse(world, 1, foreman) == 5.0);
    assert_eq!(["west", "east"].map(|name| purse(&world, 2, world.stage(2).find(name).unwrap())), [1.0; 2]);
}

#[test]
#[ignore = "needs nats-server"]
fn a_pawn_that_goes_beyond_the_mirror_range_is_let_go() {
    let content = "
        facts.members = []
        trees.errand = { action = 'move_to', to = [95, 0, 0], gait = 'run' }
        [archetypes.foreman]
        body = false
        brain.sequence = [
            { selector = [{ action = 'command', pawns = 'members', tree = 'errand' }, { wait = 0 }] },
            { action = 'set_fact', fact = 'purse', value = 5 },
            { wait = 600 },
        ]
    ";
    let mut world = Cluster::new(2, content);
    let members = vec![world.spawn(1, "person", "runner", -3.0, 0.0)];
    let foreman = world.stage(1).spawn(Npc::new("foreman").at([-20.0, 0.0, 0.0]).fact("members", members)).unwrap();
    world.until("the command ends", |world| world.stage(1).snapshot().fact(foreman, FactKey::new("purse")) == 5.0);
    world.run(15.0);
    assert!((40.0..70.0).contains(&world.place("runner").unwrap().x));
}

#[test]
#[ignore = "needs nats-server"]
fn what_npcs_of_two_zones_add_to_one_fact_all_counts() {
    let content = "
        archetypes.donor = { extends = 'person', brain.utility = 'alms' }
        [[action_sets.alms]]
        name = 'give'
        for_each = 'players'
        cooldown = 600
        do = { repeat = 50, sequence = [{ action = 'set_fact', fact = 'target.purse', add = 1 }, { wait = 0.02 }] }
    ";
    let mut world = Cluster::new(2, content);
    let beggar = world.stage(2).add(Entity::player().named("beggar").at([3.0, 0.0, 0.0])).unwrap();
    world.until("he is mirrored", |world| world.body(1, "beggar").is_some());
    let records = world.stage(2).trace().subscribe(trace::Filter::all().kinds(["fact"]));
    world.spawn(1, "donor", "west", -3.0, 0.0);
    world.spawn(2, "donor", "east", 6.0, 0.0);
    let purse = |world: &Cluster| world.stage(2).snapshot().fact(beggar, FactKey::new("purse"));
    world.until("he has it all", |world| purse(world) >= 100.0);
    world.run(1.0);
    assert_eq!(purse(&world), 100.0);
    assert_eq!(records.try_iter().filter(|record| record.detail.to_string().contains("west")).count(), 50);
}
