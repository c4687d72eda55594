//! The console's commands and their answers.

use crate::director::directed;
use crate::scene::*;
use crate::selectors::{FIRE, smoke};
use greenroom::*;

#[track_caller]
fn assert_answers(scene: &Scene, line: &str, parts: &[&str]) {
    let answer = scene.console(line).unwrap_or_else(|error| error.to_string());
    let words = answer.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(parts.iter().all(|part| words.contains(part)), "{line}:\n{answer}");
    assert!(!answer.contains(|it: char| it.is_control() && it != '\n'), "{answer:?}");
}

#[test]
fn an_npc_suspects_a_stranger_but_only_looks_at_a_prop() {
    let mut scene = Scene::new();
    scene.spawn(Npc::new("statue").named("tom")).unwrap();
    scene.add(Entity::prop().named("crate").at(bearing(10.0, 3.0))).unwrap();
    scene.player(bearing(-10.0, 3.0));
    scene.run(1.0);
    assert_answers(&scene, "ai_agent_info tom", &["looks at crate", "suspects player-1"]);
}

#[test]
fn the_console_lists_npcs_looks_into_one_and_says_why() {
    let mut scene = Scene::with(&Registry::standard(), FIRE);
    assert_answers(&scene, "ai_list_agents", &["no NPCs"]);
    scene.spawn(Npc::new("statue").named("old tom").at([0.0, 0.0, -20.0])).unwrap();
    assert_answers(&scene, "ai_agent_info old tom", &["next frame"]);
    scene.raise(smoke(0.0)).unwrap();
    scene.run(0.8);
    assert_answers(&scene, "  AI_LIST_AGENTS\r\n", &["0v0 old tom", "wait, for fire/douse/carry/pour"]);
    for name in ["old tom", "0v0", "0"] {
        assert_answers(&scene, &format!("ai_agent_info {name}"), &["old tom (0v0)", "0.00, -20.00]", "detail level 0"]);
    }
    assert_answers(
        &scene,
        "ai_status",
        &["frame 48", "NPCs 1", "event 1, goal 1, objective 1, behaviour 1", "2000 units"],
    );
    assert_answers(&scene, "why old tom", &["for fire/douse/carry/pour", "trace_keep"]);

    scene.run(5.0);
    scene.console("trace_keep 1000").unwrap();
    scene.raise(smoke(0.0)).unwrap();
    scene.run(0.8);
    assert_answers(&scene, "why old tom", &["game -> selector/event: occurrence (smoke)", "old tom starts wait"]);
    assert!(!scene.console("why old tom").unwrap().contains("trace_keep"));
}

#[test]
fn the_console_describes_navmeshes_and_obstacles() {
    let mut scene = Scene::new();
    let square = NavPolygon::new([[0.0, 0.0, 0.0], [0.0, 0.0, 8.0], [8.0, 0.0, 8.0], [8.0, 0.0, 0.0]]);
    scene.set_navmesh("giants", NavMesh::from_polygons([square], 2.0).unwrap()).unwrap();
    assert_answers(&scene, "nav_obstacles", &["no obstacles"]);
    scene.set_obstacle("cart", Obstacle::cylinder([40.0, 0.0, 40.0], 1.0, 2.0).blocks_sight(false)).unwrap();
    scene.tick();
    assert_answers(&scene, "nav_list", &["default: ", "giants: 1 polygons"]);
    assert_answers(&scene, "nav_info giants", &["vertices 4", "triangles 2", "to [8.00, 0.00, 8.00]", "64.0 square"]);
    assert_answers(&scene, "nav_obstacles", &["cart: Cylinder", "[40.00, 0.00, 40.00]", "blocks movement"]);
}

#[test]
fn the_console_shows_and_steers_the_director() {
    let (mut scene, _) = directed("");
    scene.console("director_force_phase Relax").unwrap();
    scene.console("director_set_intensity 0.75").unwrap();
    scene.run(1.0);
    assert_answers(&scene, "director_status", &["relax, for 1.0 s", "0.75, held", "player-1: skill"]);
    scene.console("director_set_intensity auto").unwrap();
    scene.run(1.0);
    assert_answers(&scene, "director_status", &["heading for"]);
}

#[test]
fn a_wrong_line_gets_an_error_that_says_what_is_right() {
    let (scene, _) = directed("");
    for (line, complaint) in [
        ("ai_stauts", "did you mean `ai_status`"),
        ("\u{1b}[2J", "unknown command"),
        ("why", "usage: why NPC"),
        ("nav_list all", "usage: nav_list"),
        ("why player-2", "did you mean `player-1`"),
        ("ai_agent_info player-1", "not a living NPC"),
        ("nav_info defualt", "did you mean `default`"),
        ("director_force_phase peek", "did you mean `peak`"),
        ("director_set_intensity 2", "from 0 to 1"),
        ("director_set_intensity NaN", "from 0 to 1"),
        ("director_set_intensity \u{7}", "`auto`"),
        ("trace_keep -1", "not a number of records"),
    ] {
        assert!(scene.console(line).is_err(), "{line}");
        assert_answers(&scene, line, &[complaint]);
    }
    assert_answers(&Scene::new(), "director_status", &["no [director]"]);
    assert_eq!(scene.console(" ").unwrap(), "");
    assert_eq!(scene.console("help").unwrap().lines().count(), 22);
}

#[test]
fn the_console_lists_the_facts_of_the_world_and_of_any_entity() {
    let mut scene = Scene::with(&Registry::standard(), "facts.dishes_on_the_counter = 0");
    scene.add(Entity::prop().named("larder").fact("dishes_on_the_counter", 3.0)).unwrap();
    scene.tick();
    assert_answers(&scene, "ai_facts larder", &["dishes_on_the_counter 3"]);
    assert_answers(&scene, "ai_facts world", &["every fact of world is at its default"]);
    scene.set_fact(Subject::World, "dishes_on_the_counter", 7.0).unwrap();
    scene.tick();
    assert_answers(&scene, "ai_facts world", &["dishes_on_the_counter 7"]);
    assert_answers(&scene, "ai_facts lader", &["larder"]);
}
