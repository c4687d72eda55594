//! The goal-oriented planner, and claims on counts.

use crate::scene::*;
use greenroom::trace::{Detail, Filter, Subscription};
use greenroom::*;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

const SMITHY: &str = r#"
    facts = { iron = 0, coins = 0, has_sword = false, is_fed = true, stock = 0 }
    archetypes.smith.brain.plan = "work"
    objects.anvil = { steps = ["forging"], slots = [[0, 0, 1]] }
    objects.heap.steps = ["taking"]
    planners.work.goals = [{ name = "armed", wants = "has_sword" }, { name = "fed", wants = "is_fed", priority = 3 }]
    planners.work.steps = [
        { name = "buy", needs = "coins >= 5", effects = ["coins -= 5", "has_sword = true"], cost = 20, do.wait = 1 },
        { name = "eat", effects = "is_fed = true", do.wait = 1 },
    ]
    planners.forging.steps = [{ name = "forge", needs = "iron >= 2", effects = ["has_sword = true", "iron -= 2"], cost = 3, do = "use_object" }]
    planners.taking.steps = [{ name = "take", needs = "target.stock >= 1", effects = ["target.stock -= 1", "iron += 1"], do = "use_object" }]
"#;

fn plans(scene: &Scene) -> Subscription {
    scene.trace().subscribe(Filter::all().kinds(["plan"]))
}

fn told(plans: &Subscription) -> Vec<String> {
    let without_reasons = |text: String| text.split(", because").next().unwrap().to_owned();
    plans.try_iter().map(|record| without_reasons(record.detail.to_string())).collect()
}

fn smithy(stock: f32) -> (Scene, EntityId, Subscription) {
    let scene = Scene::on(FIELD.clone(), SMITHY);
    scene.add(Entity::object("anvil").named("anvil").at([0.0, 0.0, 5.0])).unwrap();
    let heap = scene.add(Entity::object("heap").named("heap").at([5.0, 0.0, 0.0]).fact("stock", stock)).unwrap();
    let plans = plans(&scene);
    (scene, heap, plans)
}

fn fact(scene: &Scene, id: EntityId, name: &str) -> f32 {
    scene.snapshot().fact(id, FactKey::new(name))
}

#[test]
fn a_smith_carries_out_the_cheapest_plan_with_the_steps_that_objects_offer() {
    let (mut scene, heap, plans) = smithy(3.0);
    let smith = scene.spawn(Npc::new("smith").named("smith").fact("coins", 5.0)).unwrap();
    scene.run(4.0);
    assert_eq!(told(&plans), ["smith plans for armed: take (heap) 2 times, forge (anvil)"]);
    scene.save_and_load();
    scene.run(12.0);
    assert_eq!(["has_sword", "iron", "coins"].map(|name| fact(&scene, smith, name)), [1.0, 0.0, 5.0]);
    assert_eq!(fact(&scene, heap, "stock"), 1.0);
}

#[test]
fn he_plans_again_when_the_world_changes_and_when_a_better_goal_comes_up() {
    let (mut scene, heap, plans) = smithy(3.0);
    let smith = scene.spawn(Npc::new("smith").named("smith").fact("coins", 5.0)).unwrap();
    scene.run(0.5);
    scene.set_fact(smith, "is_fed", false).unwrap();
    scene.run(3.0);
    scene.set_fact(heap, "stock", 1.0).unwrap();
    scene.run(4.0);
    let with_iron = "smith plans for armed: take (heap) 2 times, forge (anvil)";
    assert_eq!(told(&plans), [with_iron, "smith plans for fed: eat", with_iron, "smith plans for armed: buy"]);
    assert_eq!(fact(&scene, smith, "has_sword"), 1.0);
}

#[test]
fn after_a_step_fails_he_takes_another_way() {
    let (mut scene, _, plans) = smithy(3.0);
    scene.set_obstacle("rubble", Obstacle::cuboid([0.0, 0.0, 6.0], [9.0, 2.0, 9.0])).unwrap();
    let smith = scene.spawn(Npc::new("smith").at([0.0, 0.0, -3.0]).fact("coins", 5.0).fact("iron", 2.0)).unwrap();
    scene.run(15.0);
    assert!(told(&plans).last().unwrap().ends_with("buy") && fact(&scene, smith, "has_sword") == 1.0);
}

#[test]
fn five_smiths_share_out_five_bars_and_none_is_taken_twice() {
    let (mut scene, heap, _) = smithy(5.0);
    let smiths = [0.0, 1.0, 2.0, 3.0, 4.0].map(|z| scene.npc("smith", 0.0, -z));
    for _ in 0..400 {
        scene.run(0.1);
        let held: f32 = smiths.iter().map(|it| fact(&scene, *it, "iron") + 2.0 * fact(&scene, *it, "has_sword")).sum();
        assert!(fact(&scene, heap, "stock") >= 0.0 && held + fact(&scene, heap, "stock") == 5.0);
    }
    assert!(smiths.iter().any(|it| fact(&scene, *it, "has_sword") == 1.0));
}

#[test]
fn with_no_plan_it_says_which_need_nothing_could_meet() {
    let content = SMITHY.replace(r#"{ name = "buy", needs = "coins >= 5", effects = ["coins -= 5", "has_sword = true"], cost = 20, do.wait = 1 },"#, "");
    for (stock, reason) in [
        (
            0.0,
            "nothing can meet `target.stock >= 1`, which `take` needs for `iron >= 2`, which `forge` needs for `has_sword`",
        ),
        (1.0, "nothing can meet `iron >= 2`, which `forge` needs for `has_sword`"),
    ] {
        let mut scene = Scene::on(FIELD.clone(), &content);
        let plans = plans(&scene);
        scene.add(Entity::object("anvil")).and(scene.add(Entity::object("heap").fact("stock", stock))).unwrap();
        scene.spawn(Npc::new("smith").named("smith")).unwrap();
        scene.run(1.0);
        assert_eq!(told(&plans), [format!("smith has no plan for armed: {reason}")]);
    }
}

#[test]
fn a_search_with_too_many_states_is_spread_over_frames_survives_a_save_and_ends_with_the_reason() {
    let content = "facts = { a = 0, b = 0, c = 0 }
        archetypes.counter.brain.plan = 'count'
        planners.count.goals = [{ name = 'never', wants = 'a * a + b * b + c * c < 0' }]
        planners.count.steps = [
            { name = 'a', effects = 'a += 1', do.wait = 0 }, { name = 'b', effects = 'b += 1', do.wait = 0 }, { name = 'c', effects = 'c += 1', do.wait = 0 },
        ]";
    let [plain, saved] = [false, true].map(|saves| {
        let mut scene = Scene::on(FIELD.clone(), content);
        scene.npc("counter", 0.0, 0.0);
        scene.run(0.2);
        if saves {
            scene.save_and_load();
        }
        let plans = plans(&scene);
        scene.run(1.0);
        let record = plans.try_iter().next().unwrap();
        (record.frame, record.detail.to_string(), scene.state_hash().unwrap())
    });
    assert_eq!(plain, saved);
    assert!(plain.1.contains("no plan within 10000 states, in which nothing can meet `a * a"), "{plain:?}");
}

/// A step over four counts from 0 to 4: the least of each that it needs, what it adds to each, and its cost.
type RandomStep = ([i32; 4], [i32; 4], u32);

/// The cost of the cheapest way to `goal`, by Dijkstra's algorithm.
fn cheapest(steps: &[RandomStep], goal: [i32; 4]) -> Option<u32> {
    let (mut open, mut closed) = (BinaryHeap::from([Reverse((0, [0; 4]))]), BTreeSet::new());
    while let Some(Reverse((cost, state))) = open.pop() {
        if (0..4).all(|at| state[at] >= goal[at]) {
            return Some(cost);
        }
        if closed.insert(state) {
            for (needs, adds, price) in steps {
                let next: [i32; 4] = std::array::from_fn(|at| state[at] + adds[at]);
                if (0..4).all(|at| state[at] >= needs[at] && (0..=4).contains(&next[at])) {
                    open.push(Reverse((cost + price, next)));
                }
            }
        }
    }
    None
}

#[test]
fn on_random_problems_a_plan_costs_what_an_independent_search_says_and_reaches_its_goal() {
    let mut solved = 0;
    for seed in 0..150 {
        let mut rng = Rng::new(seed, "planning", "");
        let mut draw = |values: &[i32]| [(); 4].map(|()| values[rng.index(values.len())]);
        let goal = draw(&[0, 1, 2, 3]).map(|it| it.max(i32::from(seed % 2 == 0)));
        let steps: Vec<RandomStep> = (0..8)
            .map(|_| (draw(&[0, 0, 0, 0, 0, 1, 2]), draw(&[0, 0, 0, 1, 1, 2, -1]), draw(&[1, 2, 3, 5, 8])[0] as u32))
            .collect();
        let list =
            |item: &dyn Fn(usize) -> String| (0..4).map(|at| format!("'{}'", item(at))).collect::<Vec<_>>().join(", ");
        let mut content = "facts = { n0 = 0, n1 = 0, n2 = 0, n3 = 0 }\narchetypes.p.brain.plan = 'p'\n".to_owned();
        content += &format!(
            "planners.p.goals = [{{ name = 'g', wants = [{}] }}]\n",
            list(&|at| format!("n{at} >= {}", goal[at]))
        );
        for (number, (needs, adds, cost)) in steps.iter().enumerate() {
            let needs = list(&|at| format!("n{at} >= {} and n{at} + {} <= 4", needs[at].max(-adds[at]), adds[at]));
            let effects = list(&|at| format!("n{at} += {}", adds[at]));
            content += &format!(
                "[[planners.p.steps]]\nname = 's{number}'\nneeds = [{needs}]\neffects = [{effects}]\ncost = {cost}\ndo.wait = 0\n"
            );
        }
        let mut scene = Scene::on(FIELD.clone(), &content);
        let plans = plans(&scene);
        let npc = scene.npc("p", 0.0, 0.0);
        scene.run(1.0);
        let found = plans.try_iter().next().map_or(Some(0.0), |record| match record.detail {
            Detail::Plan { cost, .. } => cost,
            _ => unreachable!(),
        });
        assert_eq!(found, cheapest(&steps, goal).map(|cost| cost as f32), "seed {seed}");
        solved += usize::from(found.is_some());
        assert!(
            found.is_none() || (0..4).all(|at| fact(&scene, npc, &format!("n{at}")) >= goal[at] as f32),
            "seed {seed}"
        );
    }
    assert!((50..145).contains(&solved), "{solved}");
}

#[test]
fn a_slot_and_counts_are_claimed_together_or_not_at_all() {
    let content = "facts = { nails = 0, size = 2, has_begun = false, bench = {} }
        objects.bench.slots = [[0, 0, 1], [0, 0, -1]]
        [archetypes.joiner.brain]
        claim = ['bench', { count = 'world.nails', amount = 'size' }]
        sequence = [{ action = 'set_fact', fact = 'has_begun', value = true }, { wait = 2 }, { action = 'set_fact', fact = 'world.nails', add = '-size' }, { wait = 99 }]";
    for (nails, expected) in [(3.0, 1), (4.0, 2), (9.0, 2), (1.0, 0)] {
        let mut scene = Scene::on(FIELD.clone(), content);
        scene.set_fact(Subject::World, "nails", nails).unwrap();
        let bench = scene.add(Entity::object("bench")).unwrap();
        let joiners =
            [2.0, 3.0, 4.0].map(|x| scene.spawn(Npc::new("joiner").at([x, 0.0, 0.0]).fact("bench", bench)).unwrap());
        scene.run(1.0);
        scene.save_and_load();
        scene.run(2.0);
        assert_eq!(joiners.iter().filter(|it| fact(&scene, **it, "has_begun") > 0.0).count(), expected, "{nails}");
        assert_eq!((0..2).filter_map(|slot| scene.snapshot().holder(bench, slot)).count(), expected, "{nails}");
        assert_eq!(scene.snapshot().fact(Subject::World, FactKey::new("nails")), nails - 2.0 * expected as f32);
    }
}

#[test]
fn a_count_that_the_dead_or_the_despawned_had_claimed_goes_to_the_next() {
    let content = "facts = { nails = 1, has_begun = false }
        archetypes.joiner.brain = { claim = { count = 'world.nails' }, sequence = [{ action = 'set_fact', fact = 'has_begun', value = true }, { wait = 99 }] }";
    let mut scene = Scene::on(FIELD.clone(), content);
    let joiners = [2.0, 3.0, 4.0].map(|x| scene.npc("joiner", x, 0.0));
    let has_begun = |scene: &mut Scene, at: usize| {
        scene.run(1.0);
        fact(scene, joiners[at], "has_begun") > 0.0
    };
    assert!(has_begun(&mut scene, 0) && !has_begun(&mut scene, 1));
    scene.kill(joiners[0]).unwrap();
    assert!(has_begun(&mut scene, 1) && !has_begun(&mut scene, 2));
    scene.despawn(joiners[1]).unwrap();
    assert!(has_begun(&mut scene, 2));
    assert_eq!(greenroom_world::internal::WorldInternals::reservations(&**scene.snapshot()).holders().count(), 1);
}

#[test]
fn mistakes_in_a_planner_are_reported_with_their_line() {
    for (step, message) in [
        ("effects = 'has_sord = true', do.wait = 1", "did you mean `has_sword`?"),
        ("effects = 'has_sword += 1', do.wait = 1", "is a flag"),
        ("effects = 'iron >= 1', do.wait = 1", "an effect is"),
        ("effects = 'smart_object = \"x\"', do.wait = 1", "flags and numbers"),
        ("do.wait = 1", "needs `effects`"),
        ("effects = 'iron += 1', cost = -1, do.wait = 1", "0 or more"),
        ("effects = 'iron += 1', do.plan = 'p'", "leads back to `p`"),
    ] {
        let content =
            format!("facts = {{ iron = 0, has_sword = false }}\nplanners.p.steps = [{{ name = 's', {step} }}]");
        let error = Content::parse("test.toml", &content, &Registry::standard()).unwrap_err().to_string();
        assert!(error.contains("test.toml:2") && error.contains(message), "{error}");
    }
}

#[test]
fn a_goal_with_no_plan_disturbs_neither_a_lower_goal_nor_a_later_branch_until_it_has_one() {
    for rest in [
        "{ plan = 'cook' }",
        "{ reactive_selector = [{ plan = 'wish' }, { action = 'wait', seconds = 20, repeat = 'forever' }] }",
    ] {
        let content = format!(
            "facts = {{ gold = 0, is_rich = false, dishes = 0, job = 'cook' }}
            archetypes.cook.brain = {}
            planners.wish.goals = [{{ name = 'rich', wants = 'is_rich', priority = 5 }}]
            planners.wish.steps = [
                {{ name = 'rob', if = 'job == thief', effects = 'is_rich = true', do.wait = 0 }},
                {{ name = 'count', needs = 'gold >= 1', effects = 'is_rich = true', do.wait = 0 }},
            ]
            planners.cook.goals = [{{ name = 'dish', wants = 'dishes >= 9' }}]
            planners.cook.steps = [{{ name = 'cook', effects = 'dishes += 1', do = {{ action = 'wait', seconds = 20 }} }}]",
            rest.replace("plan = 'cook'", "plan = ['wish', 'cook']")
        );
        let mut scene = Scene::on(FIELD.clone(), &content);
        let cook = scene.npc("cook", 0.0, 0.0);
        assert_eq!(action_log(&scene.run(25.0)), ["+wait", "-wait Succeeded", "+wait"], "{rest}");
        scene.set_fact(cook, "gold", 1.0).unwrap();
        scene.run(5.0);
        assert_eq!(fact(&scene, cook, "is_rich"), 1.0, "{rest}");
    }
}
