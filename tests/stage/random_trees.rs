//! Random trees under random interruptions.

use crate::scene::*;
use greenroom::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Mutex;

/// For each test case and run of an action, its calls in order: `s`tart, `t`ick and `e`nd.
static LIVES: Mutex<BTreeMap<(u32, u32), String>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Serialize, Deserialize)]
struct Probe {
    case: u32,
    #[serde(default)]
    run: u32,
}

impl Probe {
    fn log(&self, call: char, npc: &mut Context) {
        LIVES.lock().unwrap().entry((self.case, self.run)).or_default().push(call);
        if npc.rng().unit() < 0.004 {
            std::panic::resume_unwind(Box::new("planned"));
        }
    }
}

impl Action for Probe {
    const NAME: &str = "probe";

    fn start(&mut self, npc: &mut Context) {
        self.run = npc.rng().index(u32::MAX as usize) as u32;
        self.log('s', npc);
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        self.log('t', npc);
        let luck = npc.rng().unit();
        npc.sleep(luck - 0.7);
        if luck < 0.2 { (luck < 0.12).into() } else { Status::Running }
    }

    fn stop(&mut self, npc: &mut Context, _: Outcome) {
        self.log('e', npc);
    }
}

fn node(rng: &mut Rng, case: u32, depth: u32, may_choose: bool) -> Node {
    let test = |rng: &mut Rng| ["x", "not x", "y", "not y"][rng.index(4)];
    let children =
        |rng: &mut Rng| (0..1 + rng.index(3)).map(|_| node(rng, case, depth - 1, may_choose)).collect::<Vec<_>>();
    let mut node = match rng.index(if depth == 0 { 6 } else { 18 }) {
        0 => return Node::condition(test(rng)),
        1 => Node::wait(rng.unit() * 0.2),
        2 if may_choose => Node::utility(["set"]).with("every", 0.05),
        2..6 => Probe { case, run: 0 }.into(),
        6 | 7 => Node::sequence(children(rng)),
        8 => Node::selector(children(rng)),
        9 | 10 => Node::reactive_sequence(children(rng)),
        11..14 => Node::reactive_selector(children(rng)),
        14 => Node::random(children(rng)),
        _ => Node::parallel(children(rng))
            .with("succeed", ["all", "any"][rng.index(2)])
            .with("fail", ["all", "any"][rng.index(2)]),
    };
    while rng.unit() < 0.45 {
        node = match rng.index(9) {
            0 => node.with("if", test(rng)),
            1 => node.with("while", test(rng)),
            2 => node.with("invert", true),
            3 => node.with("optional", true),
            4 => node.with("repeat", 1 + rng.index(3)),
            5 => node.with("retry", 1 + rng.index(3)),
            6 => node.with("cooldown", rng.unit() * 0.3),
            7 => node.with("timeout", rng.unit() * 0.5),
            _ => node.with("interruptible", false),
        };
    }
    node
}

fn sources(rng: &mut Rng, case: u32) -> Sources {
    let choice = |(name, input): (&str, &str)| serde_json::json!({ "name": name, "do": node(rng, case, 2, false), "considerations": [{ "input": input, "output": [0.2, 1] }] });
    let set = [("one", "x"), ("two", "y")].map(choice);
    let base =
        Sources::default().text("base", "facts = { x = false, y = false }\narchetypes.it = { brain.tree = 'root' }");
    base.define("action_sets", "set", set).unwrap().define("trees", "root", node(rng, case, 4, true)).unwrap()
}

/// Plays one case, through a save and a load in the frames that `reloads` picks. Returns the events and the hash.
fn play(seed: u64, case: u32, reloads: fn(usize) -> bool) -> (Vec<String>, u64) {
    let (mut rng, mut registry) = (Rng::new(seed, "test", "trees"), Registry::standard());
    let mut content = Content::new(&sources(&mut rng, case), registry.action::<Probe>()).unwrap();
    let mut stage = Stage::builder(FIELD.clone(), content.clone())
        .budget(Budget::units(2000))
        .threads(1)
        .seed(seed)
        .build()
        .unwrap();
    let (npc, player) =
        (stage.spawn(Npc::new("it")).unwrap(), stage.add(Entity::player().at([0.0, 0.0, 3.0])).unwrap());
    let mut log = Vec::new();
    for frame in 0..300 {
        if reloads(frame) {
            let save = Save::from_bytes(&stage.save().unwrap().to_bytes().unwrap()).unwrap();
            stage = Stage::builder(FIELD.clone(), content.clone()).threads(1).load(&save).unwrap();
        }
        match rng.index(200) {
            0..30 => stage.set_fact(npc, ["x", "y"][rng.index(2)], rng.unit() < 0.5).unwrap(),
            30 | 31 => stage.order(npc, node(&mut rng, case, 2, true)).unwrap(),
            32..36 => stage.cancel_order(npc).unwrap(),
            36 if frame > 200 => stage.threaten(npc, Threat::new(player, [0.0, 1.6, 3.0])).unwrap(),
            37 => {
                content = Content::new(&sources(&mut rng, case), &registry).unwrap();
                stage.reload(content.behaviour().sources()).unwrap();
            }
            _ => {}
        }
        log.extend(action_log(stage.step(DT).unwrap().events()));
    }
    let hash = stage.state_hash().unwrap();
    stage.despawn(npc).unwrap();
    log.extend(action_log(stage.step(DT).unwrap().events()));
    (log, hash)
}

#[test]
fn every_start_has_exactly_one_stop_and_no_tick_falls_outside_them() {
    let mut outcomes = BTreeMap::<String, usize>::new();
    for case in 0..200 {
        let (log, _) = play(case.into(), case, |_| false);
        assert_eq!(log.iter().filter(|entry| entry.starts_with('+')).count() * 2, log.len(), "case {case}");
        log.iter()
            .filter_map(|entry| entry.split(' ').nth(1))
            .for_each(|it| *outcomes.entry(it.into()).or_default() += 1);
    }
    let lives = LIVES.lock().unwrap().clone();
    for (run, calls) in lives.range(..(200, 0)) {
        assert_eq!(calls.replace('t', "") + &calls[..1] + &calls[calls.len() - 1..], "sese", "{run:?}: {calls}");
    }
    assert!(outcomes.len() == 7 && outcomes.values().all(|&count| count > 10), "every outcome is met: {outcomes:?}");
}

#[test]
fn a_tree_goes_on_through_saves_as_if_there_had_been_none() {
    for seed in 0..30 {
        assert_eq!(play(seed, 1000, |frame| frame % 37 == 20), play(seed, 1000, |_| false), "seed {seed}");
    }
}
