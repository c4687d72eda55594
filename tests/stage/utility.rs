//! Utility scoring: how an NPC chooses among its actions.

use crate::scene::*;
use greenroom::trace::{Candidate, Detail, Filter, Verdict};
use greenroom::*;

/// An NPC that chooses from `set`, with the facts `x` and `y`, and the endless actions `a` and `b`.
fn chooser(set: &str) -> (Scene, EntityId) {
    let mut registry = Registry::standard();
    registry.verb("a", |_| Status::Running).verb("b", |_| Status::Running).verb("bad", |_| Status::Failed);
    registry.input("nan", |_| f32::NAN).curve("halve", |x| x / 2.0);
    let brain = "[archetypes.it]\nextends = 'statue'\nbrain.utility = 'set'";
    let scene = Scene::with(&registry, &format!("[facts]\nx = 0.5\ny = 0.5\n[action_sets]\nset = [{set}]\n{brain}"));
    let npc = scene.npc("it", 0.0, 0.0);
    (scene, npc)
}

fn next_choice(scene: &mut Scene) -> (Option<Name>, Option<Name>, Vec<Candidate>) {
    let trace = scene.trace().subscribe(Filter::all().kinds(["choice"]));
    scene.run(0.5);
    match trace.try_iter().next().map(|record| record.detail) {
        Some(Detail::Choice { action, target, candidates, .. }) => (action, target, candidates),
        _ => (None, None, Vec::new()),
    }
}

/// The score of one action, beside an idle one that makes sure of a choice.
fn score(priority: f32, considerations: &[&str], x: f32) -> f32 {
    let considerations = considerations.join(", ");
    let (mut scene, npc) = chooser(&format!(
        "{{ do = 'a', priority = {priority}, considerations = [{considerations}] }}, {{ do = 'b', priority = 1e-9 }}"
    ));
    scene.set_fact(npc, "x", x).unwrap();
    next_choice(&mut scene).2[0].score.unwrap()
}

#[test]
fn scores_are_the_published_ones() {
    let (half, one) = ("{ input = 'x' }", "{ input = 'health' }");
    assert_eq!(score(10.0, &[half, half], 0.5), 3.4375);
    assert_eq!(score(7.0, &[], 0.0), 7.0);
    for (count, product, expected) in [(5, 0.9, 0.972), (5, 0.5, 0.7), (10, 0.9, 0.981), (10, 0.5, 0.725)] {
        let considerations: Vec<&str> = [half].into_iter().chain([one; 9]).take(count).collect();
        assert!((score(1.0, &considerations, product) - expected).abs() < 1e-6, "{count} of {product}");
    }
    assert_eq!(score(1.0, &["{ input = 'nan', output = [1, 1] }"], 0.5), 0.0);
    assert_eq!(score(1.0, &["{ input = 'target.health', invert = true }"], 0.5), 0.0, "there is no target");
}

#[test]
fn each_curve_has_its_shape_and_its_inverse() {
    for (curve, expected) in [
        ("'linear'", [0.0, 0.25, 0.5, 1.0]),
        ("'square'", [0.0, 0.0625, 0.25, 1.0]),
        ("'step'", [0.0, 0.0, 1.0, 1.0]),
        ("'leaky'", [0.25, 0.4375, 0.625, 1.0]),
        ("'exponential'", [0.0, 0.03206, 0.1192, 1.0]),
        ("'logistic'", [0.0, 0.0701, 0.5, 1.0]),
        ("'triangle'", [0.0, 0.5, 1.0, 0.0]),
        ("'bell'", [0.0, 0.31707, 1.0, 0.0]),
        ("'halve'", [0.0, 0.125, 0.25, 0.5]),
        ("{ constant = 0.3 }", [0.3; 4]),
        ("{ at_least = 0.25 }", [0.0, 1.0, 1.0, 1.0]),
        ("{ less_than = 0.5 }", [1.0, 1.0, 0.0, 0.0]),
        ("{ equal = 0.5 }", [0.0, 0.0, 1.0, 0.0]),
        ("{ not_equal = 0.5 }", [1.0, 1.0, 0.0, 1.0]),
        ("{ leaky = 0.5 }", [0.5, 0.625, 0.75, 1.0]),
        ("{ power = 0.5 }", [0.0, 0.5, std::f32::consts::FRAC_1_SQRT_2, 1.0]),
        ("{ points = [[0.2, 1], [0.3, 0], [0.7, 0.8]] }", [1.0, 0.5, 0.4, 0.8]),
    ] {
        for (x, expected) in [-3.0, 12.5, 15.0, 99.0].into_iter().zip(expected) {
            let is_inverted = x == 12.5;
            let got = score(
                1.0,
                &[&format!("{{ input = 'x', range = [10, 20], curve = {curve}, invert = {is_inverted} }}")],
                x,
            );
            assert!((got - if is_inverted { 1.0 - expected } else { expected }).abs() < 1e-4, "{curve} at {x}: {got}");
        }
    }
}

#[test]
fn priority_counts_in_pruning_and_a_pruned_rival_is_shown_as_pruned() {
    let action = |name, priority, value| {
        let constant = format!("{{ input = 'x', curve.constant = {value} }}");
        format!(
            "{{ name = '{name}', do = 'a', priority = {priority}, considerations = [{constant}, {{ input = 'health' }}] }}"
        )
    };
    let set = [
        action("nap", 1, 0.9),
        action("heal", 5, 0.8),
        action("twin", 5, 0.8),
        action("poor", 5, 0.2),
        action("low", 2, 1.0),
    ];
    let (winner, _, candidates) = next_choice(&mut chooser(&set.join(", ")).0);
    assert_eq!(winner.unwrap(), "heal", "ties go to the first");
    assert_eq!(
        candidates.iter().map(Candidate::to_string).collect::<Vec<_>>(),
        [
            "nap 0.94 [x 0.50 -> 0.90, health 1.00 -> 1.00]",
            "heal 4.40 [x 0.50 -> 0.80, health 1.00 -> 1.00]",
            "twin pruned at 4.40 [x 0.50 -> 0.80]",
            "poor pruned at 1.40 [x 0.50 -> 0.20]",
            "low pruned at 2.00",
        ]
    );
}

#[test]
fn pruned_equals_exhaustive() {
    let (mut rng, mut pruned) = (Rng::new(1, "test", "pruning"), 0);
    for case in 0..300 {
        // Eighths are exact in floating point, and make ties common.
        let draw = |_| (1 + rng.index(3), (0..rng.index(5)).map(|_| rng.index(9) as f64 / 8.0).collect::<Vec<_>>());
        let actions: Vec<_> = (0..8).map(draw).collect();
        let spell = |(name, (priority, values)): (usize, &(usize, Vec<f64>))| {
            let values: Vec<_> =
                values.iter().map(|value| format!("{{ input = 'x', curve.constant = {value} }}")).collect();
            format!("{{ name = '{name}', do = 'a', priority = {priority}, considerations = [{}] }}", values.join(", "))
        };
        let scores = actions.iter().map(|(priority, values)| {
            let (s, n) = (values.iter().product::<f64>(), values.len().max(1) as f64);
            (*priority as f64 * (s + s * (1.0 - s) * (1.0 - 1.0 / n))) as f32
        });
        let best = scores.clone().fold(0.0, f32::max);
        let expected =
            scores.clone().position(|score| score > 0.0 && score == best).map(|at| Name::from(at.to_string()));
        let (winner, _, sheet) =
            next_choice(&mut chooser(&actions.iter().enumerate().map(spell).collect::<Vec<_>>().join(", ")).0);
        assert_eq!(winner, expected, "case {case}: {actions:?}");
        assert!(
            sheet.iter().zip(scores).all(|(shown, score)| shown.score.unwrap() >= score - 1e-6),
            "a bound is never too low"
        );
        pruned += sheet.iter().filter(|candidate| candidate.verdict == Verdict::Pruned).count();
    }
    assert!(pruned > 600, "{pruned}");
}

#[test]
fn one_action_is_scored_for_many_targets_and_moves_on_to_a_clearly_better_one() {
    let near = "{ input = 'distance', range = [0, 20], invert = true }";
    let (mut scene, npc) = chooser(&format!("{{ do = 'a', for_each = 'players', considerations = [{near}] }}"));
    let [far, near, _out_of_range] = [12.0, 10.0, 40.0].map(|x| scene.player([x, 0.0, 0.0]));
    let (_, target, candidates) = next_choice(&mut scene);
    assert_eq!((target.unwrap().as_str(), candidates.len()), ("player-2", 2));

    scene.set_pose(far, [9.0, 0.0, 0.0], [0.0; 3]).unwrap();
    assert!(action_log(&scene.run(2.0)).is_empty(), "0.55 doesn't beat 0.5 by a quarter");
    scene.set_pose(far, [5.0, 0.0, 0.0], [0.0; 3]).unwrap();
    assert_eq!(action_log(&scene.run(1.0)), ["-a Cancelled", "+a"]);
    assert_eq!(scene.view(npc).unwrap().actions[0].target, Some(far.into()));
    scene.despawn(far).unwrap();
    scene.run(0.5);
    assert_eq!(scene.view(npc).unwrap().actions[0].target, Some(near.into()), "a despawned target is let go");
}

#[test]
fn near_equal_rivals_do_not_dither() {
    let (mut scene, npc) =
        chooser("{ do = 'a', considerations = [{ input = 'x' }] }, { do = 'b', considerations = [{ input = 'y' }] }");
    let mut log = Vec::new();
    for round in 0..20 {
        scene.set_fact(npc, "y", [0.45, 0.55][round % 2]).unwrap();
        log.extend(action_log(&scene.run(0.5)));
    }
    assert_eq!(log, ["+a"]);
}

#[test]
fn neither_a_rival_nor_the_idle_fallback_breaks_into_steps_that_are_committed() {
    for (yields_to, rival_priority, is_broken) in
        [("better", 1, true), ("higher_priority", 1, false), ("higher_priority", 2, true), ("none", 9, false)]
    {
        let steps = "{ sequence = [{ action = 'set_fact', fact = 'x', value = 0 }, 'a'] }";
        let meal = format!(
            "{{ name = 'meal', do = {steps}, yields_to = '{yields_to}', considerations = [{{ input = 'x' }}] }}"
        );
        let (mut scene, _) = chooser(&format!(
            "{meal}, {{ do = 'b', if = 'x == 0', priority = {rival_priority} }}, {{ do = 'wander', priority = 0.1 }}"
        ));
        let log = action_log(&scene.run(2.0));
        assert_eq!(log[3..].join(" "), if is_broken { "-a Cancelled +b" } else { "" }, "{yields_to}");
    }
}

#[test]
fn an_action_is_left_out_while_it_cools_down_after_it_fails_and_outside_its_detail_levels() {
    let starts = |set: &str, level: u8, name: &str| {
        let (mut scene, npc) = chooser(set);
        scene.set_detail(npc, level).unwrap();
        action_log(&scene.run(10.0)).iter().filter(|entry| entry[1..] == *name).count()
    };
    assert_eq!(starts("{ do = { action = 'wait', seconds = 1 }, cooldown = 3 }", 0, "wait"), 3);
    assert_eq!(starts("{ do = 'bad', priority = 2 }, { do = 'a', yields_to = 'none' }", 0, "a"), 1);
    assert_eq!([0, 1, 2].map(|level| starts("{ do = 'a', detail = [1, 1] }", level, "a")), [0, 1, 0]);
}

#[test]
fn deciding_does_not_allocate() {
    let tree = "{ sequence = ['b', { wait = [0.1, 0.3] }], timeout = 0.4 }";
    let near = "considerations = [{ input = 'distance', range = [0, 200], invert = true }]";
    let (mut scene, _) = chooser(&format!(
        "{{ name = 'one', do = {tree}, cooldown = 0.2, for_each = 'neighbours', {near} }}, {{ name = 'two', do = {tree}, priority = 0.1 }}"
    ));
    scene.stage = scene.builder().threads(1).build().unwrap();
    (0..20).for_each(|at| _ = scene.npc("it", at as f32, 0.0));
    scene.run(20.0);
    let mut events = 0;
    let counted =
        allocation_counter::measure(|| (0..120).for_each(|_| events += scene.step(DT).unwrap().events().len()));
    assert_eq!((counted.count_total, events > 100), (120, true), "the stage itself makes one in each frame");
}
