//! The built-in town, with and without its incident.

use greenroom_agents::{Content, Event, Frame, Save, Stage};
use greenroom_mind::{Control, Purpose};
use greenroom_scenarios::{DT, Script, Town, registry};
use greenroom_world::{Area, BodyKind, EntityId, FactKey, Value, facts, glam::Vec3};
use std::collections::{BTreeMap, BTreeSet};

const SECOND: u64 = 60;

struct Visit {
    stage: Stage,
    script: Script,
    /// The purposes that have started and not ended, going by events alone.
    running: Vec<Purpose>,
}

impl Visit {
    fn new(npcs: usize, seed: u64, threads: usize) -> Self {
        let (town, content) = (Town::new(npcs), Content::new(&Town::sources(), &registry()).unwrap());
        let stage = Stage::builder(town.level().unwrap(), content).seed(seed).threads(threads).build().unwrap();
        town.cast(&stage, seed).unwrap();
        let mut visit = Self { script: town.incident(&stage).unwrap(), stage, running: Vec::new() };
        visit.step();
        visit
    }

    fn step(&mut self) -> Frame {
        self.script.before_frame(&self.stage).unwrap();
        let frame = self.stage.step(DT).unwrap();
        self.script.after_frame(&self.stage, &frame).unwrap();
        for event in frame.events() {
            match event {
                Event::PurposeStarted(purpose) => self.running.push(purpose.clone()),
                Event::PurposeEnded { purpose, .. } => {
                    self.running.remove(self.running.iter().position(|it| it.id == purpose.id).unwrap());
                }
                Event::Fault { .. } | Event::ActorFault { .. } => panic!("{event:?}"),
                _ => {}
            }
        }
        frame
    }

    fn skip(&mut self, frames: u64) {
        (0..frames).for_each(|_| drop(self.step()));
    }

    /// Steps until something holds, and returns the events on the way.
    fn until(&mut self, what: &str, seconds: u64, holds: impl Fn(&Self) -> bool) -> Vec<Event> {
        let mut events = Vec::new();
        for _ in 0..seconds * SECOND {
            if holds(self) {
                return events;
            }
            events.extend_from_slice(self.step().events());
        }
        panic!("not within {seconds} s: {what}");
    }

    fn id(&self, name: &str) -> EntityId {
        self.stage.find(name).unwrap()
    }

    fn at(&self, id: EntityId) -> Vec3 {
        self.stage.snapshot().body(id).unwrap().position
    }

    fn gap(&self, one: EntityId, other: EntityId) -> f32 {
        self.at(one).distance(self.at(other))
    }

    fn npcs(&self) -> Vec<EntityId> {
        self.stage.snapshot().bodies().filter(|body| body.kind == BodyKind::Npc).map(|body| body.id).collect()
    }

    fn has_job(&self, npc: EntityId, job: &str) -> bool {
        self.stage.snapshot().value(npc, FactKey::new("job")) == Some(&job.into())
    }

    fn with_job(&self, job: &str) -> Vec<EntityId> {
        self.npcs().into_iter().filter(|&npc| self.has_job(npc, job)).collect()
    }

    fn is_at_its(&self, npc: EntityId, place: &str) -> bool {
        let world = self.stage.snapshot();
        matches!(world.value(npc, FactKey::new(place)), Some(Value::Position(it)) if it.distance(self.at(npc)) < 1.5)
    }

    fn is_running(&self, address: &str) -> bool {
        self.running.iter().any(|it| it.address == address)
    }

    fn is_armed(&self) -> bool {
        self.stage.snapshot().fact(self.id("player"), facts::WEAPON_DRAWN) > 0.0
    }

    fn health(&self, name: &str) -> f32 {
        self.stage.snapshot().fact(self.id(name), facts::HEALTH)
    }
}

#[test]
fn a_drawn_sword_clears_the_market_splits_the_guards_and_brings_the_healer_and_then_life_resumes() {
    for seed in 0..5 {
        println!("seed {seed}");
        let mut town = Visit::new(Town::WARD, seed, 1);
        let [player, victim, healer] = ["player", "merchant-1", "healer"].map(|name| town.id(name));
        let (villagers, guards) = (town.with_job("villager"), town.with_job("guard"));
        let near_player = |town: &Visit, group: &[EntityId], radius| {
            group.iter().filter(|&&npc| town.gap(npc, player) < radius).count()
        };

        town.until("the sword is drawn", 30, Visit::is_armed);
        assert!(near_player(&town, &villagers, 15.0) >= 4 && !town.is_running("alarm"));
        let mut events = town.until("the merchant is wounded", 2, |town| town.health("merchant-1") < 0.5);
        events.extend(town.until("the merchant is healed", 25, |town| town.health("merchant-1") == 1.0));
        assert!(town.gap(healer, victim) < 2.0);

        let gates = ["north", "east", "south", "west"].map(|side| town.id(&format!("{side}-gate")));
        let is_held = |town: &Visit, gate| guards.iter().any(|&guard| town.gap(guard, gate) < 1.0);
        events.extend(town.until("the sword is put away", 25, |town| !town.is_armed()));
        assert!(gates.iter().all(|&gate| is_held(&town, gate)));
        assert_eq!(near_player(&town, &guards, 4.0), 2);
        // One who has only just come by may still be running home across the market.
        let is_running = |npc: &EntityId| town.stage.snapshot().body(*npc).unwrap().velocity.length() > 2.0;
        let at_ease: Vec<EntityId> = villagers.iter().copied().filter(|npc| !is_running(npc)).collect();
        assert_eq!(near_player(&town, &at_ease, 12.0), 0);
        assert!(villagers.iter().filter(|&&npc| town.is_at_its(npc, "bed")).count() >= 6);
        let calls = events.iter().filter(|event| matches!(event, Event::Bark(bark) if bark.tag == "help")).count();
        assert!(calls >= 1);
        assert_eq!(town.running.iter().filter(|it| it.address == "alarm").count(), 1);

        town.until("the alarm ends", 1, |town| town.running.iter().all(|it| !it.address.starts_with("alarm")));
        town.until("the gates are open", 10, |town| gates.iter().all(|&gate| !is_held(town, gate)));
        town.until("the merchant is back, and someone is buying", 50, |town| {
            let in_market = villagers.iter().filter(|&&npc| town.at(npc).length() < 13.0).count();
            in_market >= 4 && town.is_at_its(victim, "workplace") && town.is_running("trade/sell/buy")
        });
        assert!(town.stage.snapshot().frame() < Town::FRAMES);
    }
}

#[test]
fn the_alarm_spreads_by_sight_and_word_of_mouth_and_the_assault_is_talked_of_the_next_day() {
    let mut town = Visit::new(Town::WARD, 0, 1);
    town.skip(17 * SECOND);
    assert!(!town.is_armed());
    let (mut knowers, mut told, mut most_in_a_frame) = (BTreeSet::new(), 0, 0);
    let mut answered = BTreeSet::new();
    for _ in 0..10 * SECOND {
        let before = answered.len();
        for event in town.step().events() {
            match event {
                Event::Learned { npc, kind, told_by, .. } if *kind == "weapon_seen" => {
                    told += usize::from(knowers.insert(*npc) && told_by.is_some());
                }
                Event::ActionStarted { npc, control: Control::Purpose, .. }
                    if town.running.iter().any(|it| it.owner == Some(*npc) && it.address.starts_with("alarm/")) =>
                {
                    assert!(knowers.contains(npc), "{npc:?} answers an alarm that it doesn't know of");
                    answered.insert(*npc);
                }
                _ => {}
            }
        }
        most_in_a_frame = most_in_a_frame.max(answered.len() - before);
    }
    println!("{} answered, {most_in_a_frame} at most in a frame, and {told} had to be told", answered.len());
    assert!(answered.len() >= 15 && most_in_a_frame <= 4 && told >= 5);

    // The town's day takes 900 s.
    town.skip(900 * SECOND);
    let is_rumour = |event: &Event| matches!(event, Event::Bark(bark) if bark.tag == "rumour");
    assert!((0..200 * SECOND).any(|_| town.step().events().iter().any(is_rumour)));
}

#[test]
fn a_companion_joins_the_talk_with_the_innkeeper() {
    for seed in 0..3 {
        let mut town = Visit::new(Town::WARD, seed, 1);
        let [companion, innkeeper] = ["villager-1", "innkeeper"].map(|name| town.id(name));
        town.until("the companion speaks", 110, |town| {
            town.stage.talks().iter().any(|talk| talk.line.as_ref().is_some_and(|line| line.speaker == companion))
        });
        assert!(town.gap(companion, innkeeper) < 4.0, "seed {seed}");
    }
}

#[test]
fn a_fallen_guard_is_replaced_and_the_alarm_ends_when_the_stranger_dies_sword_in_hand() {
    let mut town = Visit::new(Town::WARD, 0, 1);
    let confronters = |town: &Visit| -> Vec<EntityId> {
        town.running.iter().filter(|it| it.address == "alarm/keep_order/confront").filter_map(|it| it.owner).collect()
    };
    town.until("two confront", 30, |town| confronters(town).len() == 2);
    let fallen = confronters(&town)[0];
    town.stage.kill(fallen).unwrap();
    town.until("another confronts", 2, |town| confronters(town).len() == 2 && !confronters(town).contains(&fallen));
    town.stage.kill(town.id("player")).unwrap();
    town.until("the alarm ends", 1, |town| !town.is_running("alarm"));
    assert!(town.is_armed());
}

#[test]
fn people_climb_to_the_loft_and_cross_the_stream_by_its_bridges() {
    let mut town = Visit::new(Town::WARD, 1, 1);
    let mesh = town.stage.level().navmesh().clone();
    let (mut upstairs, mut visitors) = (BTreeSet::new(), BTreeMap::<Area, BTreeSet<EntityId>>::new());
    let mut heights = BTreeMap::new();
    for _ in 0..1800 {
        town.skip(SECOND / 10);
        for npc in town.npcs() {
            let at = town.at(npc);
            visitors.entry(mesh.area_at(mesh.nearest(at, 0.1).unwrap())).or_default().insert(npc);
            upstairs.extend((at.y > 3.0).then_some(npc));
            assert!((heights.insert(npc, at.y).unwrap_or(0.0) - at.y).abs() < 0.5, "{npc:?} jumps to {at}");
        }
    }
    assert!(upstairs.len() >= 4 && upstairs.contains(&town.id("innkeeper")), "{upstairs:?}");
    assert!(upstairs.is_subset(&visitors[&Town::STAIRS]));
    let (dry, wet) = (visitors[&Town::BRIDGE].len(), visitors.get(&Area::WATER).map_or(0, BTreeSet::len));
    assert!(dry >= 15 && wet <= dry / 4, "{dry} used a bridge and {wet} waded");
}

#[test]
fn a_bigger_town_is_as_dense_and_all_of_it_can_be_walked_to() {
    let measure = |npcs: usize| {
        let town = Visit::new(npcs, 0, 1);
        let (world, mesh, people) = (town.stage.snapshot(), town.stage.level().navmesh(), town.npcs());
        let entrance = mesh.nearest(Town::ENTRANCE, 0.1).unwrap();
        assert_eq!(people.len(), npcs);
        assert!(people.iter().all(|&npc| mesh.connects(entrance, mesh.nearest(town.at(npc), 0.1).unwrap())));
        let company: usize = people.iter().map(|&npc| world.near(town.at(npc), 10.0).count()).sum();
        [mesh.area() / npcs as f32, company as f32 / npcs as f32]
    };
    let [room, company] = measure(400);
    for npcs in [40, 290, 3001] {
        let [other_room, other_company] = measure(npcs);
        assert!((other_room / room - 1.0).abs() < 0.05, "{npcs}: {other_room} against {room} square metres each");
        assert!((other_company / company - 1.0).abs() < 0.25, "{npcs}: {other_company} against {company} near each");
    }
}

#[test]
fn a_town_of_a_handful_plays_its_incident() {
    Visit::new(0, 0, 1).skip(Town::FRAMES);
    let mut town = Visit::new(2, 0, 1);
    let [_, guard, player] = ["innkeeper", "guard-1", "player"].map(|name| town.id(name));
    town.until("the guard confronts", 40, |town| town.is_running("alarm") && town.gap(guard, player) < 4.0);
    let mut town = Visit::new(4, 0, 1);
    town.until("the merchant is wounded", 30, |town| town.health("merchant-1") < 0.5);
    town.until("the merchant is healed", 25, |town| town.health("merchant-1") == 1.0);
}

/// Looks at the town once a second for ten minutes, from nine in the morning to one at night.
///
/// An NPC is stuck when it stays within a metre of one spot for 20 s with a path to follow, or for 45 s without one,
/// unless it is talking, is a merchant at its stall or lies in its own bed at night. By the end all who sleep must have got to bed.
fn watch_for_ten_minutes(town: &mut Visit) {
    const NIGHTFALL: u64 = 487;
    let (npcs, mut spots, mut idle_claims) = (town.npcs(), BTreeMap::new(), BTreeSet::new());
    let (mut claims_seen, mut addresses) = (0, BTreeSet::new());
    for second in 1..=600 {
        town.skip(SECOND);
        let (world, mut users) = (town.stage.snapshot(), BTreeSet::new());
        for &npc in &npcs {
            let (view, at) = (town.stage.view(npc).unwrap(), town.at(npc));
            let is_at_post = (town.has_job(npc, "merchant") && town.is_at_its(npc, "workplace"))
                || (second > NIGHTFALL && town.is_at_its(npc, "bed"))
                || view.control == Some(Control::Conversation);
            let (spot, standing, trying) = spots.entry(npc).or_insert((at, 0, 0));
            if spot.distance(at) > 1.0 {
                (*spot, *standing, *trying) = (at, 0, 0);
            }
            *standing = if is_at_post { 0 } else { *standing + 1 };
            *trying += u32::from(!view.path.is_empty());
            assert!(*trying < 20 && *standing < 45, "{} is stuck at {at}, {second} s: {view:?}", world.name_or_id(npc));
            users.extend(view.actions.iter().any(|it| it.action == "use_object").then_some(npc));
        }

        let slots = world.bodies().flat_map(|body| (0..4).map(|slot| (body.id, slot)));
        let claims: Vec<_> = slots.filter_map(|(id, slot)| Some((id, slot, world.holder(id, slot)?))).collect();
        claims_seen += claims.len();
        // A release takes a frame to show, so only a claim that is idle twice running has leaked.
        let idle: BTreeSet<_> = claims.into_iter().filter(|(.., holder)| !users.contains(holder)).collect();
        assert!(idle.is_disjoint(&idle_claims), "{idle:?} at {second} s");
        idle_claims = idle;

        // Nothing in the content lasts over a minute.
        assert!(town.running.iter().all(|it| world.time() - it.started_at < 62.0), "{:?} at {second} s", town.running);
        assert_eq!(town.stage.purposes().len(), town.running.len(), "at {second} s");
        addresses.extend(town.running.iter().map(|it| it.address.to_string()));
    }
    assert!(claims_seen > 500, "{claims_seen}");
    for event in ["alarm", "injury", "trade", "round", "dice"] {
        assert!(addresses.contains(event), "no {event}");
    }
    for npc in
        npcs.into_iter().filter(|&npc| !["guard", "bandit", "innkeeper"].iter().any(|job| town.has_job(npc, job)))
    {
        assert!(town.is_at_its(npc, "bed"), "{} is at {}", town.stage.snapshot().name_or_id(npc), town.at(npc));
    }
}

fn ten_minutes(seed: u64) {
    // The town is big enough for more than one lane.
    const NPCS: usize = 2 * Town::WARD;
    let mut watched = Visit::new(NPCS, seed, 1);
    watch_for_ten_minutes(&mut watched);
    assert_eq!(watched.stage.summary().dead_letters, 0);
    for threads in [2, 4] {
        let mut town = Visit::new(NPCS, seed, threads);
        town.skip(70 * SECOND);
        let save = Save::from_bytes(&town.stage.save().unwrap().to_bytes().unwrap()).unwrap();
        town.stage = Stage::builder(town.stage.level().clone(), Content::clone(&town.stage.content()))
            .threads(threads)
            .load(&save)
            .unwrap();
        town.skip(530 * SECOND);
        assert_eq!(town.stage.state_hash().unwrap(), watched.stage.state_hash().unwrap(), "{threads} threads");
    }
}

#[test]
fn ten_minutes_leave_nobody_stuck_leak_nothing_and_hash_alike_at_any_thread_count() {
    std::thread::scope(|scope| {
        for seed in 0..5 {
            let thread = std::thread::Builder::new().name(format!("seed {seed}"));
            thread.spawn_scoped(scope, move || ten_minutes(seed)).unwrap();
        }
    });
}
