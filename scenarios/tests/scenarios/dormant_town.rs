//! The town while its player is away, and while time is skipped.

use greenroom_agents::{Content, Entity, Event, Frame, Save, Stage};
use greenroom_mind::Occurrence;
use greenroom_scenarios::{DT, Town, registry};
use greenroom_world::glam::Vec3;
use greenroom_world::{BodyKind, EntityId, FactKey, Value};
use std::collections::{BTreeMap, BTreeSet};

fn open(town: Town, threads: usize) -> (Stage, EntityId) {
    let content = Content::new(&Town::sources(), &registry()).unwrap();
    let mut stage = Stage::builder(town.level().unwrap(), content).threads(threads).build().unwrap();
    town.cast_in_parts(&mut stage, 3).unwrap();
    let player = stage.add(Entity::player().at(Town::ENTRANCE)).unwrap();
    (stage, player)
}

fn npcs(stage: &Stage) -> Vec<EntityId> {
    stage.snapshot().bodies().filter(|body| body.kind == BodyKind::Npc).map(|body| body.id).collect()
}

/// Counts the actions that have started and not ended, and looks for slots that are held by someone who isn't using them.
#[derive(Default)]
struct Books {
    running: BTreeMap<EntityId, usize>,
    idle_holders: BTreeSet<EntityId>,
    used_while_dormant: usize,
}

impl Books {
    fn add(&mut self, stage: &Stage, frame: &Frame) {
        let world = stage.snapshot();
        for event in frame.events() {
            match *event {
                Event::ActionStarted { npc, .. } => *self.running.entry(npc).or_default() += 1,
                Event::ActionEnded { npc, .. } => *self.running.get_mut(&npc).unwrap() -= 1,
                Event::Using { npc, .. } => self.used_while_dormant += usize::from(world.body(npc).unwrap().is_dormant),
                Event::Fault { .. } | Event::GroundLost { .. } => panic!("{event:?}"),
                _ => {}
            }
        }
        if frame.number().is_multiple_of(120) {
            for npc in npcs(stage) {
                assert_eq!(stage.view(npc).unwrap().actions.len(), self.running.get(&npc).copied().unwrap_or(0));
            }
            let holders = world.objects().flat_map(|object| (0..4).filter_map(|slot| world.holder(object.id, slot)));
            let idle: BTreeSet<_> =
                holders.filter(|&npc| stage.view(npc).unwrap().action.is_none_or(|it| it != "use_object")).collect();
            assert!(idle.is_disjoint(&self.idle_holders), "{idle:?} in frame {}", frame.number());
            self.idle_holders = idle;
        }
    }
}

/// The player rides 600 m off at 20 m/s, stays there for a minute, and rides back.
fn away_and_back(threads: usize, saves_every: u64) -> u64 {
    let (mut stage, player) = open(Town::new(160), threads);
    let mut books = Books::default();
    for number in 1..=7500 {
        let seconds = number as f32 * DT;
        let distance = (20.0 * seconds.min(120.0 - seconds)).clamp(0.0, 600.0);
        stage.set_pose(player, Town::ENTRANCE - Vec3::Z * distance, Vec3::Z).unwrap();
        let frame = stage.step(DT).unwrap();
        books.add(&stage, &frame);
        if [3600, 7500].contains(&number) {
            assert!(stage.snapshot().bodies().all(|body| body.id == player || body.is_dormant == (number == 3600)));
        }
        if number % saves_every == 0 {
            let save = Save::from_bytes(&stage.save().unwrap().to_bytes().unwrap()).unwrap();
            stage = Stage::builder(stage.level().clone(), stage.content()).threads(threads).load(&save).unwrap();
        }
    }
    assert!(books.used_while_dormant > 20, "{}", books.used_while_dormant);
    stage.state_hash().unwrap()
}

#[test]
fn a_player_who_leaves_and_comes_back_loses_no_stop_leaks_no_claim_and_gets_one_hash_on_threads_and_through_saves() {
    assert_eq!(away_and_back(1, u64::MAX), away_and_back(3, 311));
}

/// The share of the villagers who are at their beds.
fn share_in_bed(stage: &Stage) -> f32 {
    let world = stage.snapshot();
    let is_villager = |npc: &EntityId| world.value(*npc, FactKey::new("job")) == Some(&Value::from("villager"));
    let villagers: Vec<_> = npcs(stage).into_iter().filter(is_villager).collect();
    let is_in_bed = |npc: &&EntityId| matches!(world.value(**npc, FactKey::new("bed")), Some(Value::Position(bed)) if bed.distance(world.body(**npc).unwrap().position) < 1.0);
    villagers.iter().filter(is_in_bed).count() as f32 / villagers.len() as f32
}

#[test]
fn a_large_town_of_mostly_unloaded_wards_is_in_bed_after_a_skip_to_the_night_and_up_again_by_day() {
    let (mut stage, _) = open(Town::new(10_400), 2);
    stage.set_clock(21.0).unwrap();
    stage.skip_time(4.0, 1).unwrap();
    stage.step(DT).unwrap();
    assert!(stage.snapshot().terrain().layout().unloaded_chunks.len() > 200);
    assert!(share_in_bed(&stage) > 0.99, "{}", share_in_bed(&stage));

    stage.set_clock(6.0).unwrap();
    stage.skip_time(2.0, 1).unwrap();
    let frame = stage.step(DT).unwrap();
    assert!(share_in_bed(&stage) < 0.1, "{}", share_in_bed(&stage));
    let blocked = frame.events().iter().filter(|event| matches!(event, Event::Blocked { .. })).count();
    assert!(blocked < 100, "{blocked}");
}

#[test]
fn news_of_a_crime_spreads_while_time_is_skipped() {
    let (mut stage, player) = open(Town::default(), 1);
    stage.step(DT).unwrap();
    let victim = stage.find("merchant-1").unwrap();
    stage.set_pose(player, stage.position(victim).unwrap() + Vec3::X, Vec3::Z).unwrap();
    stage.raise(Occurrence::new("assault").instigator(player).target(victim)).unwrap();
    stage.step(0.5).unwrap();
    let informed = |stage: &Stage| {
        let world = stage.snapshot();
        npcs(stage).into_iter().filter(|&npc| world.known_deeds(npc).iter().any(|it| it.deed.kind == "assault")).count()
    };
    let before = informed(&stage);
    stage.skip_time(8.0, 1).unwrap();
    stage.step(DT).unwrap();
    assert!(before < 15 && informed(&stage) > 25, "{before} and then {}", informed(&stage));
}
