//! Scenarios that place and change obstacles, doors, links, corpses and cells, and set the clock.

use crate::run::{Run, sources};
use greenroom_agents::Event;
use greenroom_mind::actions::MoveTo;
use greenroom_scenarios::{Loaded, Overrides};
use greenroom_world::{BodyKind, Cell, DoorState, glam::vec3};

const PRISON: &str = r#"
    [scenario]
    hour = 22
    level.cells = """
        .....#.....
        .....+.....
        .....#.....
        .....#.....
        .....#.....
    """
    obstacles.cart = { at = [8.5, 0, 3.5], size = [1, 1.5, 2], blocks_sound = true }
    doors."door 5,1" = { state = "locked", allow = ["ann"] }
    corpses = [{ name = "victim", at = [1.5, 0, 4.5] }]
    npcs = [{ archetype = "still", name = "ann", at = [1.5, 0, 1.5] }, { archetype = "still", name = "bob", at = [1.5, 0, 2.5] }]
    players = [{ at = [0.5, 0, 0.5], script = [{ walk = [10.5, 0, 0.5] }, { time = 11, walk = [10.5, 0, 0.5] }] }]

    [[scenario.changes]]
    time = 20
    remove = ["cart"]
    kill = ["bob"]
    despawn = ["victim"]
    hour = 6
    links.rope = { from = [4.5, 0, 0.5], to = [6.5, 0, 0.5], capacity = 2 }

    [[scenario.changes]]
    time = 10
    obstacles.cart.at = [9.5, 0, 3.5]
    cells = [{ at = [5, 3], to = [5, 4], set = "floor" }]

    [archetypes.still]
    tactics = "none"
"#;

#[test]
fn things_are_there_from_the_start_and_change_at_their_times_even_through_a_save() {
    let mut run = Run::of(PRISON);
    let [ann, bob, victim, player] = ["ann", "bob", "victim", "player"].map(|name| run.id(name));
    for npc in [ann, bob] {
        run.stage.order(npc, MoveTo::new([7.5, 0.0, 1.5])).unwrap();
    }
    let events: Vec<Event> = (0..590).flat_map(|_| run.step().events().to_vec()).collect();
    assert!(events.iter().any(|event| matches!(event, Event::DoorLocked { npc, .. } if *npc == bob)));
    assert_eq!([ann, bob, player].map(|id| run.position(id).x > 5.5), [true, false, false]);
    let world = run.stage.snapshot();
    assert!((22.0..23.0).contains(&world.hours()) && world.body(victim).unwrap().kind == BodyKind::Corpse);
    assert_eq!(world.terrain().door("door 5,1").unwrap().state, DoorState::Locked);

    run.save_and_load();
    run.skip(600);
    let world = run.stage.snapshot();
    let cart = world.terrain().layout().obstacles["cart"];
    assert_eq!(
        (cart.position.x, cart.blocks_sound, world.terrain().cells().unwrap().get([5, 4])),
        (9.5, true, Cell::Floor)
    );
    assert!(run.position(player).distance(vec3(10.5, 0.0, 0.5)) < 0.1, "{}", run.position(player));

    run.skip(20);
    let world = run.stage.snapshot();
    assert_eq!((world.body(bob).unwrap().kind, world.body(victim).is_none()), (BodyKind::Corpse, true));
    assert!(world.hours() < 6.1 && world.terrain().layout().obstacles.is_empty());
    assert_eq!(world.terrain().link("rope").map(|link| (link.capacity, link.duration)), Some((2, Some(2.0))));
}

#[test]
fn a_player_goes_through_a_shut_door() {
    let mut run = Run::of(&PRISON.replace("\"locked\"", "\"shut\""));
    run.skip(540);
    assert!(run.position(run.id("player")).distance(vec3(10.5, 0.0, 0.5)) < 0.1);
}

#[test]
fn each_mistake_in_a_change_is_reported_at_its_line() {
    for (right, wrong, line, cause) in [
        ("remove = [\"cart\"]", "remove = [\"crat\"]", 19, "did you mean `cart`?"),
        ("to = [5, 4]", "to = [5, 40]", 28, "(5, 40)"),
        ("to = [6.5, 0, 0.5]", "to = [476.5, 0, 0.5]", 23, "no ground within 2 m of its end"),
        (
            "obstacles.cart.at",
            "obstacles.wagon.yaw = 3\nobstacles.cart.at",
            27,
            "no place is given for the unknown obstacle `wagon`",
        ),
        ("allow = [\"ann\"]", "allow = [\"anne\"]", 12, "`allow` takes factions and the names of single NPCs"),
        ("kill = [\"bob\"]", "kill = [\"rob\"]", 20, "did you mean `bob`?"),
        ("time = 10", "time = -1", 26, "`time` is -1"),
        (".....+.....", ".....?.....", 4, "column 6"),
    ] {
        let error =
            Loaded::new(&sources(&PRISON.replace(right, wrong)), &Overrides::default()).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains(&format!("test.toml:{line}:")), "{error}");
    }
}
