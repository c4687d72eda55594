//! The language of values, in each place that takes it.

use crate::scene::*;
use greenroom::*;

const FACTS: &str = "
    clock = { start = 6, day_seconds = 0 }
    facts = { gold = 7, price = 2.5, hit-points = 3, result = 0, holds = false, stock = 0, job = 'cook', leader = {}, rival = {}, bag = [1, 2], camp = [0, 0, 0] }
    blackboard.seen_stock = 'number'
";

/// Runs a node once for an NPC whose leader is a smith 5 m away.
fn run(node: &str) -> (Scene, EntityId) {
    let mut scene =
        Scene::on(FIELD.clone(), &format!("{FACTS}archetypes.a.brain.sequence = [{node}, {{ wait = 99 }}]"));
    let leader = scene.add(Entity::player().at([3.0, 0.0, 4.0]).fact("job", "smith").fact("gold", 20.0)).unwrap();
    scene
        .set_fact(Subject::World, "stock", 5.0)
        .and(scene.set_fact(Subject::World, "camp", glam::vec3(2.0, 0.0, -3.0)))
        .unwrap();
    let npc = scene.spawn(Npc::new("a").fact("leader", leader)).unwrap();
    scene.run(0.1);
    (scene, npc)
}

fn fact((scene, npc): (Scene, EntityId), name: &str) -> f32 {
    scene.snapshot().fact(npc, FactKey::new(name))
}

#[test]
fn arithmetic_follows_the_usual_order() {
    for (text, expected) in [
        ("1 + 2 * 3", 7.0),
        ("(1 + 2) * 3", 9.0),
        ("gold-2-1", 4.0),
        ("-gold + 12 / 2 / 3", -5.0),
        ("floor(gold / price) * price", 5.0),
        ("max(gold, leader.gold) - min(1, abs(-3))", 19.0),
        ("hit-points-1", 2.0),
        ("day * 100 + hour", 6.0),
        ("world.stock + bag + (gold > 1)", 8.0),
        ("distance_to(leader) + walking_distance(leader)", 10.0),
        ("1e-1 * 10", 1.0),
    ] {
        let node = format!("{{ action = 'set_fact', fact = 'result', from = '{text}' }}");
        assert!((fact(run(&node), "result") - expected).abs() < 1e-4, "{text}");
    }
}

#[test]
fn conditions_join_and_compare_any_two_of_a_kind() {
    for (text, expected) in [
        ("gold > 9 or price < 3", true),
        ("gold > 9 or price < 3 and job == smith", false),
        ("(gold < 9 or price > 3) and not job == smith", true),
        ("not (gold > 1 and price > 1)", false),
        ("leader == leader and leader != self and leader != rival", true),
        ("rival == rival", false),
        ("leader.job != self.job and leader.job == \"smith\"", true),
        ("gold >= 2 * price + 2", true),
        ("rival.gold + 1 > 0 or gold / 0 > 0", false),
    ] {
        let node = format!("{{ if = '{text}', action = 'set_fact', fact = 'holds', value = true }}");
        assert_eq!(fact(run(&node), "holds") > 0.0, expected, "{text}");
    }
}

#[test]
fn arguments_and_considerations_take_expressions() {
    let node = "{ action = 'remember', key = 'seen_stock', from = 'world.stock' }, { action = 'set_fact', fact = 'result', add = 'seen_stock * 2' }";
    assert_eq!(fact(run(node), "result"), 10.0);

    let (mut scene, npc) = run("{ wait = 'gold - 6' }, { action = 'move_to', to = 'world.camp' }");
    scene.run(0.8);
    scene.save_and_load();
    assert_eq!(scene.body(npc).position, glam::Vec3::ZERO);
    scene.run(5.0);
    assert!(scene.body(npc).position.distance([2.0, 0.0, -3.0].into()) < 0.3);

    let sets = "archetypes.a.brain.utility = 's'
        action_sets.s = [
            { do = 'wander', considerations = [{ input = 'price / gold' }] },
            { do = 'flock', considerations = [{ input = '1 - price / gold' }] },
        ]";
    let mut scene = Scene::on(FIELD.clone(), &format!("{FACTS}{sets}"));
    scene.npc("a", 0.0, 0.0);
    assert_eq!(action_log(&scene.run(0.1)), ["+flock"]);
}

#[test]
fn an_expression_of_the_wrong_type_or_form_is_reported_with_its_line() {
    let deep = format!("if = '{}1{}', wait = 1", "(".repeat(5000), ")".repeat(5000));
    for (node, message) in [
        ("if = 'job + 1 > 2', wait = 1", "`job` is a name, and arithmetic needs a number"),
        (
            "if = 'leader == gold', wait = 1",
            "`leader` is an entity, and can't be compared with `gold`, which is a number",
        ),
        ("if = 'leader < rival', wait = 1", "only `==` and `!=` fit"),
        ("if = 'gold > 1 && holds', wait = 1", "write `and`"),
        ("if = '1 < gold < 9', wait = 1", "join two comparisons"),
        ("if = '(gold > 1', wait = 1", "`)` is missing"),
        ("if = 'gold +', wait = 1", "a value is missing"),
        ("if = 'job == \"é', wait = 1", "isn't closed"),
        ("if = 'gold * prise > 1', wait = 1", "did you mean `price`?"),
        ("action = 'set_fact', fact = 'gold', from = 'gold > 1'", "is a flag, and a number is needed"),
        ("wait = 'leader'", "is an entity, and a number is needed"),
        (&deep, "at most 100 parts"),
    ] {
        let content = format!("{FACTS}archetypes.a.brain = {{ {node} }}");
        let error = Content::parse("test.toml", &content, &Registry::standard()).unwrap_err().to_string();
        assert!(error.contains("test.toml:5") && error.contains(message), "{error}");
    }
}
