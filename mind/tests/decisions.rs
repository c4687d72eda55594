//! Mistakes in trees, action sets and queries, and content that builds on other content.

use greenroom_mind::{Behaviour, Problem, Registry, Sources};

fn problems(name: &str, text: &str) -> Vec<Problem> {
    Behaviour::parse(name, text, &Registry::standard()).unwrap_err().problems
}

fn lines(problems: &[Problem]) -> Vec<usize> {
    problems.iter().map(|problem| problem.place.unwrap().0).collect()
}

#[test]
fn each_mistake_is_refused_once_with_its_file_and_line() {
    for (table, line, expected) in [
        ("trees.t", "if = 'enemy_visable'", "did you mean `enemy_visible`?"),
        ("trees.t", "if = 'target.helth < 1'", "did you mean `health`?"),
        ("trees.t", "if = 'state == combta'", "did you mean `combat`?"),
        ("trees.t", "if = 'health = 1'", "compare with `==`"),
        ("trees.t", "if = 'health < low'", "unknown condition or input `low`"),
        ("trees.t", "sequnce = ['wander']", "did you mean `sequence`?"),
        ("trees.t", "if = 'state == idle || health < 1'", "write `or`"),
        ("trees.t", "if = 'home > 3'", "can't be compared"),
        ("trees.t", "if = 'home.health < 1'", "an entity is needed"),
        ("trees.t", "do = { action = 'use_object', object = 'noise' }", "an entity is needed"),
        ("trees.t", "do = { claim = 'home', wait = 1 }", "an entity is needed"),
        ("trees.t", "do = { action = 'set_fact', fact = 'smart_object', value = 'bed' }", "unknown smart object"),
        ("trees.t", "do = { action = 'take_cover', seconds = nan }", "NaN, infinite or too large"),
        ("trees.t", "do = { action = 'patrol', route = [[1e39, 0, 0]] }", "NaN, infinite or too large"),
        ("trees.t", "random = [{ wait = 1, weight = 0 }]", "every weight is 0"),
        ("trees", "t = { params.who = 'a', if = 'smart_object == $woh' }", "did you mean `who`?"),
        ("archetypes.a", "sight.scale = [{ input = 'distance(home)' }]", "sight can't depend on"),
        ("trees.t", "sequence = []", "one or more nodes"),
        ("trees.t", "sequence = [3]", "not integer"),
        ("trees.t", "tree = 'u'", "unknown tree `u`"),
        ("trees.t", "tree = 't'", "a tree can't hold itself: t -> t"),
        ("trees.t", "wait = [3, 1]", "the range from 3 to 1 is empty"),
        ("trees.t", "do = { wait = 1, repeat = 0 }", "a count of 1 or more"),
        ("trees.t", "do = { wait = 1, timeout = nan }", "NaN must be from 0"),
        ("trees.t", "do = { parallel = ['wander'], succeed = 2 }", "a count from 1 to 1"),
        ("trees.t", "do = { action = 'move_to', to = 'noice' }", "did you mean `noise`?"),
        ("trees.t", "do = { action = 'move_to', to = 'health' }", "`health` is a number"),
        ("trees.t", "do = { action = 'wander', timout = 3 }", "did you mean `timeout`?"),
        ("trees.t", "do = { action = 'attack', struck_at = 3 }", "`struck_at` is the action's own state"),
        ("trees.t", "do = { action = 'attack', range = 'far' }", "`attack`: invalid type"),
        ("trees.t", "do = { action = 'set_fact', fact = 'health', value = true }", "a number is needed"),
        ("trees.t", "do = { action = 'find', query = 'covre', into = 'x' }", "did you mean `cover`?"),
        ("trees.t", "utility = 'nope'", "unknown action set `nope`"),
        ("action_sets", "s = [{ do = 'wander', for_each = 'enemeis' }]", "did you mean `enemies`?"),
        (
            "action_sets",
            "s = [{ do = 'wander', considerations = [{ input = 'health', range = [1, 1] }] }]",
            "the range is empty",
        ),
        (
            "action_sets",
            "s = [{ do = 'wander', considerations = [{ input = 'health', curve = 'sqare' }] }]",
            "did you mean `square`?",
        ),
        ("action_sets", "s = [{ do = 'wander', detail = [2, 1] }]", "is empty"),
        ("action_sets", "s = [{ do = 'wander' }, { do = 'wander' }]", "already has a `wander`"),
        ("action_sets", "s = [{ name = 'a', do.utility = 's' }]", "leads back to `s`"),
        ("queries.q", "generate.ring = { radius = [5, 2], points = 3 }", "is empty"),
        ("queries.q", "generate.grid = { radius = 9000, spacing = 0.1 }", "from 1 to 100000 points"),
        ("queries.q", "generate.gird = { radius = 9, spacing = 1 }", "did you mean `grid`?"),
        ("objects.o", "offers = ['nope']", "unknown action set"),
        ("archetypes.a", "extends = 'civilan'", "did you mean `civilian`?"),
        ("archetypes.a", "extends = 'a'", "can't extend itself"),
        ("archetypes.a", "drift.helth = 0.1", "did you mean `health`?"),
        ("archetypes.a", "sight.scale = [{ input = 'alert_level' }]", "sight can't depend on"),
        ("blackboard", "bed = 'entiy'", "did you mean `entity`?"),
        ("facts", "noise = 1", "a standard blackboard entry"),
        ("declare", "conditions = ['is_raining']", "the game hasn't registered it"),
    ] {
        let problems = problems("guard.toml", &format!("[{table}]\n{line}\n"));
        let complaint = problems.iter().map(Problem::to_string).collect::<String>();
        assert!(
            problems.len() == 1 && complaint.contains(expected) && complaint.contains("--> guard.toml:2:"),
            "{line}: {complaint}"
        );
    }
}

#[test]
fn a_cycle_of_subtrees_is_named_in_the_file_that_closes_it() {
    let sources = Sources::default()
        .text("a.toml", "[trees.a]\ntree = 'b'")
        .text("b.toml", "\n[trees.b]\nsequence = [\n{ tree = 'a' }]");
    let complaint = Behaviour::new(&sources, &Registry::standard()).unwrap_err().to_string();
    assert!(complaint.contains("a tree can't hold itself: a -> b -> a\n  --> b.toml:4:10"), "{complaint}");
}

#[test]
fn a_bad_argument_points_at_its_caller_and_a_wrapper_may_wrap_itself() {
    let go = "trees.go = { params.where = 'home', action = 'move_to', to = '$where' }\n";
    assert_eq!(lines(&problems("a", &format!("{go}trees.t = {{ tree = 'go', with.where = 'hom' }}"))), [1, 2]);
    let wrap = "trees.wrap = { params.body = 'wander', timeout = 1, do = '$body' }\ntrees.t = { tree = 'wrap', with.body.tree = 'wrap' }";
    Behaviour::parse("a", wrap, &Registry::standard()).unwrap();
}

#[test]
fn nesting_and_growth_past_the_limits_are_refused() {
    let nested = |depth| format!("[trees]\nt = {}'wander'{}", "{ sequence = [\n".repeat(depth), "] }".repeat(depth));
    assert!(Behaviour::parse("deep.toml", &nested(30), &Registry::standard()).is_ok());
    let too_deep = problems("deep.toml", &nested(35));
    assert!(too_deep[0].message.contains("nested more than 32 deep") && lines(&too_deep) == [33], "{too_deep:?}");
    assert!(problems("deep.toml", &nested(50_000))[0].place.is_some());
    assert!(problems("deep.json", &format!("{{\"trees\": {}", "[".repeat(50_000)))[0].place.is_some());

    let doubling = |level| {
        format!("t{level}.sequence = [{{ tree = 't{0}' }}, {{ tree = 't{0}' }}, {{ tree = 't{0}' }}]\n", level + 1)
    };
    let bomb = problems("wide.toml", &format!("[trees]\n{}t14 = 'wander'", (0..14).map(doubling).collect::<String>()));
    assert!(bomb.iter().all(|problem| problem.message.contains("over 4096 nodes")), "{bomb:?}");
}

#[test]
fn every_mistake_in_a_definition_is_found_in_one_pass_in_toml_and_in_json() {
    let toml = "[archetypes.a]\nsihgt = {}\nhearing.range = 'far'\nreflex_cooldown = -1\nbrain.sequence = [\n'wandr',\n{ if = 'x' }]\n[archetypes.b]\nextends = 'a'\npersona = 'y'";
    assert_eq!(lines(&problems("a.toml", toml)), [2, 3, 4, 6, 7, 10], "`b` isn't blamed for what it inherits");
    let json = "{\"archetypes\": {\"a\": {\n\"sihgt\": {},\n\"hearing\": {\"range\": \"far\"},\n\"brain\": {\"sequence\": [\"wander\",\n\"wandr\"]}}}}";
    assert_eq!(lines(&problems("a.json", json)), [2, 3, 5]);
    for (broken, cause) in [
        ("{\"trees\": {},\n\"trees\": {}}", "duplicate"),
        ("{\n\"trees\": null}", "null has no meaning"),
        ("{\n\"trees\": {", "EOF"),
    ] {
        let found = problems("a.json", broken);
        assert!(found[0].message.contains(cause) && lines(&found) == [2], "{found:?}");
    }
}

#[test]
fn an_archetype_inherits_key_by_key() {
    let text = "archetypes.ogre = { extends = 'civilian', size = { radius = 1, height = 3 } }\narchetypes.chief = { extends = 'ogre', size.height = 4 }";
    let (rules, mut world) = (Behaviour::parse("a", text, &Registry::standard()).unwrap(), Default::default());
    rules.prepare_world(&mut world);
    let chief = rules.body("chief", greenroom_world::EntityId::new(0, 0), Default::default(), &world).unwrap();
    assert_eq!(
        (chief.size.radius, chief.size.height, Some(chief.faction)),
        (1.0, 4.0, world.factions().find("townsfolk"))
    );
}

#[test]
fn declared_names_are_accepted_by_a_tool_and_by_a_game_that_registers_them() {
    let text = "declare = { game_actions = ['wave'], actions = ['dance'], conditions = ['raining'] }\ntrees.t = { if = 'raining', sequence = ['wave', 'dance'] }";
    assert_eq!(problems("a", text).len(), 2);
    assert!(Behaviour::parse("a", text, Registry::standard().allow_stand_ins()).is_ok());
    assert!(
        Behaviour::parse("a", text, Registry::standard().condition("raining", |_| true).verb("dance", |_| true.into()))
            .is_ok()
    );
}
