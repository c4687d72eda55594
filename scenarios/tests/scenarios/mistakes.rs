//! Each mistake in a `[scenario]` table is reported on its own line.

use crate::run::sources;
use greenroom_scenarios::{Loaded, Overrides};

/// Checks that the mistakes are exactly those that the text's `#!` comments give, each on its own line.
fn assert_mistakes(text: &str) {
    let problems = Loaded::new(&sources(text), &Overrides::default()).unwrap_err().problems;
    let expected: Vec<_> =
        (1..).zip(text.lines()).filter_map(|(at, line)| Some((at, line.split_once("#! ")?.1))).collect();
    for &(line, words) in &expected {
        let is_found = problems.iter().any(|it| it.place.unwrap().0 == line && it.to_string().contains(words));
        assert!(is_found, "no `{words}` on line {line}: {problems:#?}");
    }
    assert_eq!(problems.len(), expected.len(), "{problems:#?}");
}

#[test]
fn every_mistake_in_a_cast_comes_out_in_one_pass_with_the_contents_own() {
    assert_mistakes(
        r#"[scenario]
        frames = 0 #! `frames` is 0
        game.damage = nan #! `damage` is NaN
        facts.helth = 1 #! did you mean `health`?
        level.floors = [{ from = [-10, 0, -10], to = [10, 0, 10] }, { from = [20, 0, -10], to = [40, 0, 10] }]
        npcs = [
            { archetype = "civilain" }, #! did you mean `civilian`?
            { name = "nobody" }, #! needs an `archetype`
            { archetype = "civilian", name = "ann" },
            { archetype = "civilian", name = "ann" }, #! used twice
            { archetype = "civilian", name = "game" }, #! reserved
            { archetype = "civilian", name = " " }, #! blank
            { archetype = "civilian", count = 99999999999 }, #! over 100000 entities
            { archetype = "civilian", count = -1 }, #! -1
            { archetype = "civilian", at = [0, 0, 50] }, #! from the navmesh
            { archetype = "civilian", at = [nan, 0, 0] }, #! finite
            { archetype = "civilian", at = [0, 0] }, #! length 2
            { archetype = "civilian", radius = 3 }, #! needs `at`
            { archetype = "civilian", facing = [0, 1, 0] }, #! direction
            { archetype = "civilian", faction = "elves" }, #! unknown faction
            { archetype = "civilian", cuont = 2 }, #! did you mean `count`?
            { archetype = "civilian", facts.health = "good" }, #! is a number
            { archetype = "civilian", facts.health = inf }, #! infinite
            { archetype = "civilian", facts.leader = "@an" }, #! did you mean `ann`?
            { archetype = "civilian", facts.leader = "ann" }, #! write "@ann"
            { archetype = "civilian", facts.leader = "@mob" }, #! stands for 2000 entities
            { archetype = "civilian", name = "mob", count = 2000, facts.carrying = "@mob" }, #! values
        ]
        objects = [{ kind = "bed" }] #! unknown smart object
        [[scenario.players]]
        at = [0, 0, 0]
        script = [
            { walk = [30, 0, 0] }, #! no way to
            { run = [0, 9, 0] }, #! from the navmesh
            { walk = [1, 0, 1], speed = 0 }, #! `speed` is 0
            { wait = -1 }, #! `wait` is -1
            { wait = 1, emit = "sound" }, #! two steps
            { wait = 1, radius = 3 }, #! goes only with
            { emit = "smell" }, #! unknown stimulus
            { aim = "bob" }, #! unknown entity
            { wait_for = "bob" }, #! unknown entity
            { set.luck = 1 }, #! unknown fact
            { set.health = 1, of = "bob" }, #! unknown entity
            { wlak = [0, 0, 0] }, #! did you mean `walk`?
        ]
        [facts]
        leader = {}
        [archetypes.cook]
        brain = "wandr" #! did you mean `wander`?"#,
    );
}

#[test]
fn a_bad_level_is_blamed_and_not_those_who_stand_on_it() {
    for level in [
        "level.file = 'missing.obj' #! missing.obj",
        "level = 'town.glb' #! { file = ",
        "level = {} #! needs either",
        "level.floors = [{ from = [0, 0, 0], to = [9, 1, 9] }] #! same y",
        "level.floors = [{ from = [0, 0, 0], to = [inf, 0, 9] }] #! finite",
        "level.floors = [{ from = [0, 0, 0], to = [0.1, 0, 0.1] }] #! block-out",
        "level.floors = [{ from = [-1e6, 0, -1e6], to = [1e6, 0, 1e6] }] #! block-out",
    ] {
        assert_mistakes(&format!("[scenario]\n{level}\nnpcs = [{{ archetype = 'civilian', at = [5, 0, 5] }}]"));
    }
}
