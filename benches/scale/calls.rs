//! Calls that are made once for each NPC, fact or name, at 1,000 and at ten times that.

use crate::{Target, row, timed};
use greenroom::actions::Wait;
use greenroom::trace::percentile;
use greenroom::*;
use std::sync::LazyLock;

/// Square growth gives 10, and larger tables in slower caches up to about 2.
const LIMIT: f64 = 2.5;

static FIELD: LazyLock<Level> = LazyLock::new(|| {
    Level::bake(Geometry::new("field").floor([0.0; 3], 400.0, 400.0), &BakeSettings::default()).unwrap()
});

struct Crowd {
    stage: Stage,
    player: EntityId,
    npcs: Vec<EntityId>,
    facts: Vec<Name>,
}

type Call = fn(&Crowd, usize);

const CALLS: [(&str, Call); 16] = [
    ("`spawn`", |it, at| _ = it.stage.spawn(Npc::new("post").at(place(at))).unwrap()),
    ("`add`", |it, at| _ = it.stage.add(Entity::prop().at(place(at))).unwrap()),
    ("`despawn`", |it, at| it.stage.despawn(it.npcs[at]).unwrap()),
    ("`kill`", |it, at| it.stage.kill(it.npcs[at]).unwrap()),
    ("`set_pose`", |it, at| it.stage.set_pose(it.npcs[at], place(at), [1.0, 0.0, 0.0]).unwrap()),
    ("`order`", |it, at| it.stage.order(it.npcs[at], Wait::new(1.0)).unwrap()),
    ("`view`", |it, at| _ = it.stage.view(it.npcs[at]).unwrap()),
    ("`set_aside`", |it, at| it.stage.set_aside(it.npcs[at]).unwrap()),
    ("`threaten`", |it, at| it.stage.threaten(it.npcs[at], Threat::new(it.player, [0.0; 3])).unwrap()),
    ("`find`, for a name that isn't there", |it, at| _ = it.stage.find(&format!("ghost-{at}")).unwrap_err()),
    ("A pair fact from the player to each", |it, at| it.stage.set_fact((it.player, it.npcs[at]), "f0", 1.0).unwrap()),
    ("A pair fact from each to the player", |it, at| it.stage.set_fact((it.npcs[at], it.player), "f0", 1.0).unwrap()),
    ("Another fact of the world", |it, at| it.stage.set_fact(Subject::World, it.facts[at].clone(), 1.0).unwrap()),
    ("Another fact of one NPC", |it, at| it.stage.set_fact(it.npcs[0], it.facts[at].clone(), 1.0).unwrap()),
    ("`set_link`", |it, at| it.stage.set_link(format!("link-{at}"), Link::two_way(place(at), place(at + 1))).unwrap()),
    ("`remove_obstacle`, for a name that isn't there", |it, at| {
        let smoke = Obstacle::cylinder(place(at), 0.5, 1.0).blocks_movement(false);
        it.stage.set_obstacle(format!("smoke-{at}"), smoke).unwrap();
        it.stage.remove_obstacle(format!("ghost-{at}")).unwrap_err();
    }),
];

type Text = fn(usize) -> String;

/// The first line, and then one for each number.
const FILES: [(&str, &str, &str, Text); 8] = [
    ("A chain of `extends`", "a.toml", "archetypes.a0 = {}", |at| format!("archetypes.a{}.extends = 'a{at}'", at + 1)),
    ("Unknown archetypes", "a.toml", "", |at| format!("archetypes.a{at}.extends = 'b{at}'")),
    ("Unknown facts in trees", "a.toml", "", |at| {
        format!("facts.f{at} = 0\ntrees.t{at} = {{ if = 'g{at}', wait = 1 }}")
    }),
    ("Trees", "a.toml", "", |at| format!("facts.f{at} = 0\ntrees.t{at} = {{ if = 'f{at}', wait = 1 }}")),
    ("Personas", "a.toml", "", |at| {
        format!("personas.p{at}.barks.t{at} = ['Hi.']\ntrees.t{at} = {{ action = 'say', tag = 't{at}' }}")
    }),
    ("Unknown keys in one table", "a.toml", "[archetypes.a]", |at| format!("key{at} = 1")),
    ("Unknown actors in dialogue", "a.talk", "", |at| format!("actor a{at}\n=== c{at}\nb{at}: Hi.")),
    ("Conversations", "a.talk", "", |at| format!("actor a{at}\n=== c{at}\na{at}: Hi.")),
];

fn place(at: usize) -> [f32; 3] {
    [2.0 + (at % 130) as f32 * 3.0, 0.0, 2.0 + (at / 130) as f32 * 3.0]
}

impl Crowd {
    fn new(count: usize) -> Self {
        let declared: String = (0..count).map(|at| format!("facts.f{at} = 0\n")).collect();
        let content =
            Content::parse("a.toml", &(declared + "archetypes.post.sight.range = 1"), &Registry::standard()).unwrap();
        let mut stage = Stage::builder(FIELD.clone(), content).threads(1).budget(Budget::off()).build().unwrap();
        let npcs = (0..count).map(|at| stage.spawn(Npc::new("post").at(place(at))).unwrap()).collect();
        let player = stage.add(Entity::player()).unwrap();
        (0..3).for_each(|_| drop(stage.step(0.01).unwrap()));
        Self { stage, player, npcs, facts: (0..count).map(|at| format!("f{at}").into()).collect() }
    }
}

pub fn growth() {
    for (what, call) in CALLS {
        compare(what, |count| {
            let mut crowd = Crowd::new(count);
            timed(|| {
                (0..count).for_each(|at| call(&crowd, at));
                crowd.stage.step(0.01).unwrap()
            })
            .1
        });
    }
    for (what, name, first, line) in FILES {
        compare(&format!("Loading: {what}"), |count| {
            let text = (0..count).map(line).fold(first.to_owned(), |text, line| text + "\n" + &line);
            let sources = Sources::default();
            let sources =
                if name.ends_with(".talk") { sources.dialogue(name, text) } else { sources.text(name, &text) };
            timed(|| Content::new(&sources, &Registry::standard()).is_ok()).1
        });
    }
}

fn compare(what: &str, millis: impl Fn(usize) -> f64) {
    let [few, many] = [1000, 10_000].map(|count| percentile(&mut [(); 3].map(|()| millis(count)), 0.5));
    let measure = format!("{what}: time for each, 10,000 against 1,000");
    row(&measure, many / few / 10.0, Target::AtMost(LIMIT), &format!("{many:.1} against {few:.2} ms"));
}
