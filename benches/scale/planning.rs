//! The planner's search beside the `goap` crate's, and the frames of a colony in which everyone plans at once.

use crate::Target::{AtLeast, AtMost};
use crate::{row, timed};
use greenroom::trace::{Filter, percentile};
use greenroom::{BakeSettings, Content, Entity, Geometry, Level, Npc, Registry, Rng, Stage};
use greenroom_mind::internal::planning::{Effect, Need, Problem, Progress, Search, Step, Test};
use greenroom_scenarios::DT;

/// A step that takes some of up to two goods and makes one of another. The goods are numbered.
struct Recipe {
    takes: Vec<(usize, i64)>,
    makes: usize,
    cost: f64,
}

/// Each good has two recipes from the goods before it, apart from the first three, which are gathered.
fn recipes(goods: usize, seed: u64) -> Vec<Recipe> {
    let mut rng = Rng::new(seed, "bench", "recipes");
    let recipe = |number: usize| {
        let makes = number / 2;
        let mut takes = Vec::new();
        if makes >= 3 {
            takes = (0..2).map(|_| (rng.index(makes), 1 + rng.index(2) as i64)).collect();
            takes.dedup_by_key(|(good, _)| *good);
        }
        Recipe { takes, makes, cost: 1.0 + rng.index(5) as f64 }
    };
    (0..2 * goods).map(recipe).collect()
}

fn own_problem(recipes: &[Recipe]) -> Problem {
    let goods = recipes.len() / 2;
    let need = |good, least: i64| Need { text: "".into(), test: Test::Within(good, least as f32, f32::MAX) };
    let step = |recipe: &Recipe| Step {
        name: "".into(),
        cost: recipe.cost as f32,
        needs: recipe.takes.iter().map(|&(good, count)| need(good, count)).collect(),
        effects: recipe
            .takes
            .iter()
            .map(|&(good, count)| Effect::Add(good, -count as f32))
            .chain([Effect::Add(recipe.makes, 1.0)])
            .collect(),
    };
    Problem { start: vec![0.0; goods], goal: vec![need(goods - 1, 1)], steps: recipes.iter().map(step).collect() }
}

fn peer_problem(recipes: &[Recipe]) -> (goap::prelude::State, goap::prelude::Goal, Vec<goap::prelude::Action>) {
    use goap::prelude::{Action, Goal, State};
    let goods = recipes.len() / 2;
    let name = |good: usize| format!("good{good}");
    let action = |recipe: &Recipe| {
        let action = Action::new("step").cost(recipe.cost).adds(&name(recipe.makes), 1);
        recipe
            .takes
            .iter()
            .fold(action, |it, &(good, count)| it.requires(&name(good), count).subtracts(&name(good), count))
            .build()
    };
    let start = (0..goods).fold(State::new(), |state, good| state.set(&name(good), 0)).build();
    (start, Goal::new("goal").requires(&name(goods - 1), 1).build(), recipes.iter().map(action).collect())
}

pub fn search() {
    for goods in [4, 6] {
        let mut ratios = Vec::new();
        let mut totals = [0.0; 2];
        for seed in 0..20 {
            let recipes = recipes(goods, seed);
            let problem = own_problem(&recipes);
            let (start, goal, actions) = peer_problem(&recipes);
            let mut best = [f64::MAX; 2];
            for _ in 0..5 {
                let (own, own_time) = timed(|| Search::new(&problem, 1_000_000).resume(&problem, usize::MAX));
                let (peer, peer_time) =
                    timed(|| goap::prelude::Planner::new().plan(start.clone(), &goal, &actions).unwrap());
                assert!(
                    matches!(own, Progress::Found(_, cost) if f64::from(cost) <= peer.cost),
                    "{own:?} against {}",
                    peer.cost
                );
                best = [best[0].min(own_time), best[1].min(peer_time)];
            }
            ratios.push(best[1] / best[0]);
            totals = [totals[0] + best[0], totals[1] + best[1]];
        }
        let from = format!(
            "the least of 20 problems, whose median is {:.0}; {:.3} against {:.1} ms in all",
            percentile(&mut ratios, 0.5),
            totals[0],
            totals[1]
        );
        row(
            &format!("Speed of a search against `goap`'s, {} steps", 2 * goods),
            ratios.into_iter().fold(f64::MAX, f64::min),
            AtLeast(3.0),
            &from,
        );
    }
}

const COLONY: &str = r#"
    facts = { has_axe = false, wood = 0, planks = 0, is_wanted = false, has_wall = false }
    archetypes.colonist = { faction = "townsfolk", facts.pass_through = true, brain.reactive_selector = [{ plan = "work" }, "wander"] }
    objects.tree = { steps = ["felling"], range = 15 }
    planners.felling.steps = [{ name = "chop", needs = "has_axe", effects = "wood += 1", cost = "2 + distance / 5", do = "use_object" }]
    planners.work.goals = [{ name = "wall", wants = "has_wall", if = "world.is_wanted" }]
    planners.work.steps = [
        { name = "take_axe", effects = "has_axe = true", do = { action = "wander", timeout = 9, optional = true } },
        { name = "gather", effects = "wood += 1", cost = 9, do.wait = 5 },
        { name = "saw", needs = "wood >= 2", effects = ["wood -= 2", "planks += 1"], do.wait = 2 },
        { name = "build", needs = "planks >= 3", effects = ["planks -= 3", "has_wall = true"], do.wait = 2 },
    ]
"#;

pub fn all_at_once() {
    const NPCS: usize = 1000;
    const FRAMES: usize = 600;
    let level =
        Level::bake(Geometry::new("plain").floor([-100.0, 0.0, -100.0], 200.0, 200.0), &BakeSettings::default())
            .unwrap();
    let content = Content::parse("colony.toml", COLONY, &Registry::standard()).unwrap();
    let mut times = [f64::MAX; FRAMES];
    let mut last_plan = 0;
    // Each frame counts with its least time in three runs, and a fourth run is traced.
    for run in 0..4 {
        let mut stage = Stage::builder(level.clone(), content.clone()).threads(1).build().unwrap();
        let mut rng = Rng::new(0, "bench", "colony");
        let mut place = || [rng.between(-95.0, 95.0), 0.0, rng.between(-95.0, 95.0)];
        for _ in 0..NPCS {
            stage.spawn(Npc::new("colonist").at(place())).and(stage.add(Entity::object("tree").at(place()))).unwrap();
        }
        (0..300).for_each(|_| drop(stage.step(DT).unwrap()));
        let plans = (run == 3).then(|| stage.trace().subscribe(Filter::all().kinds(["plan"])));
        stage.set_fact(greenroom::Subject::World, "is_wanted", true).unwrap();
        for time in &mut times {
            *time = time.min(timed(|| drop(stage.step(DT).unwrap())).1);
        }
        if let Some(plans) = plans {
            last_plan = plans.try_iter().nth(NPCS - 1).expect("everyone has planned").frame - 300;
        }
    }
    let [p50, p99] = [0.5, 0.99].map(|share| percentile(&mut times.clone(), share));
    let from = format!("{p99:.2} against {p50:.2} ms over 10 s; the last has its plan after {last_plan} frames");
    row("A frame's p99 against its p50, when 1,000 plan at once", p99 / p50, AtMost(2.0), &from);
}
