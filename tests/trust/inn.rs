//! A game with its own action, message and blackboard types, and the scenes of it that are stored as fixtures.

use crate::hamlet::{path, run};
use greenroom::glam::Vec3;
use greenroom::*;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// The inn has two floors 4 m apart, which only links join.
pub static LEVEL: LazyLock<Level> = LazyLock::new(|| Level::load(path("stored/v1/inn.nav")).unwrap());

pub const RIVAL: Key<EntityId> = Key::new("rival");
pub const TAB: Key<Tab> = Key::new("tab");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tab {
    pub owed_to: EntityId,
    /// A pair of numbers that is serialised just as an id is, and must not be taken for one.
    pub table: (u32, u32),
    pub drinks: Vec<String>,
}

impl Datum for Tab {
    const NAME: &str = "tab";
}

/// A message whose reader puts its tab on the blackboard.
#[derive(Serialize, Deserialize)]
pub struct Bill(pub Tab);

impl Message for Bill {
    const NAME: &str = "bill";
}

/// Fills a cask in each tick, and is paid a coin for each at the end.
#[derive(Clone, Serialize, Deserialize)]
pub struct Brew {
    pub casks: u32,
    #[serde(default)]
    pub filled: u32,
}

impl Action for Brew {
    const NAME: &str = "brew";
    const STATE: &[&str] = &["filled"];

    fn tick(&mut self, npc: &mut Context) -> Status {
        self.filled += 1;
        if self.filled < self.casks {
            return Status::Running;
        }
        let coins = FactKey::new("coins");
        npc.set_fact(coins, npc.fact(coins) + self.filled as f32);
        Status::Succeeded
    }
}

pub fn registry() -> Registry {
    let mut registry = Registry::standard();
    registry.action::<Brew>().key(TAB).on_message(|npc, _, Bill(tab)| npc.set(TAB, tab));
    registry
}

pub fn sources() -> Sources {
    let read = |file: &str| std::fs::read_to_string(path("stored/v1/inn").join(file)).unwrap();
    Sources::default().text("inn.toml", &read("inn.toml")).dialogue("room.talk", read("dialogue/room.talk"))
}

pub fn builder() -> StageBuilder {
    let content = Content::new(&sources(), &registry()).unwrap();
    Stage::builder(LEVEL.clone(), content).budget(Budget::units(2000)).threads(1)
}

pub fn tab(owed_to: EntityId) -> Tab {
    Tab { owed_to, table: (1, 0), drinks: vec!["ale".to_owned(), "квас".to_owned()] }
}

/// The inn with `player`, the guests `keeper` and `ann`, and the porters `bob` and `cat`, after their first frame.
pub fn open() -> (Stage, [EntityId; 5]) {
    let mut stage = builder().build().unwrap();
    let player = stage.add(Entity::player().named("player").at([-6.0, 0.0, 0.0])).unwrap();
    let cast = [("guest", "keeper", -2.0), ("guest", "ann", 2.0), ("porter", "bob", -6.0), ("porter", "cat", 6.0)];
    let [keeper, ann, bob, cat] =
        cast.map(|(archetype, name, z)| stage.spawn(Npc::new(archetype).named(name).at([-4.0, 0.0, z])).unwrap());
    run(&mut stage, 1);
    (stage, [player, keeper, ann, bob, cat])
}

/// The player has paid the keeper once, and has the menu before them again.
pub fn at_a_menu() -> Stage {
    let (mut stage, [player, keeper, ..]) = open();
    stage.talk(Talk::new(player, keeper)).unwrap();
    let mut has_paid = false;
    loop {
        for event in run(&mut stage, 1) {
            match event {
                Event::Line(line) => stage.advance(line.cue).unwrap(),
                Event::Menu(_) if has_paid => return stage,
                Event::Menu(menu) => {
                    has_paid = true;
                    stage.choose(menu.cue, 0).unwrap();
                }
                _ => {}
            }
        }
    }
}

/// `bob` waits for the game to take him over the ferry, and `cat` is part of the way along the rope.
pub fn on_links() -> Stage {
    let (mut stage, [.., bob, cat]) = open();
    stage.set_link("ferry", Link::two_way([-3.0, 0.0, -6.0], [3.0, 0.0, -6.0])).unwrap();
    stage.set_link("rope", Link::two_way([-3.0, 0.0, 6.0], [3.0, 0.0, 6.0]).duration(4.0)).unwrap();
    stage.order(bob, actions::MoveTo::new([8.0, 0.0, -6.0])).unwrap();
    stage.order(cat, actions::MoveTo::new([8.0, 0.0, 6.0])).unwrap();
    run(&mut stage, 150);
    stage
}

/// `ann` has left in the middle of an order. She and the keeper each have a grudge against the other.
pub fn one_away() -> (Stage, SavedNpc) {
    let (mut stage, [_, keeper, ann, ..]) = open();
    stage.set_fact((keeper, ann), "grudge", 3.0).unwrap();
    stage.set_fact((ann, keeper), "grudge", 1.0).unwrap();
    stage.set_fact(ann, "friend", keeper).unwrap();
    stage.set_blackboard(keeper, RIVAL, ann).unwrap();
    stage.set_blackboard(ann, TAB, tab(keeper)).unwrap();
    stage.stimulate(ann, Stimulus::new("sound").from(keeper)).unwrap();
    stage.order(ann, Brew { casks: 50, filled: 0 }).unwrap();
    run(&mut stage, 20);
    let saved = stage.take_out(ann).unwrap();
    run(&mut stage, 5);
    (stage, saved)
}

/// `bob` has filled 20 of 50 casks, `cat` waits for the game to pour, `ann` has a tab, and the keeper's is on its way.
pub fn with_own_types() -> Stage {
    let (mut stage, [player, keeper, ann, bob, cat]) = open();
    stage.order(bob, Brew { casks: 50, filled: 0 }).unwrap();
    stage.order(cat, Node::action("pour").with("drink", "ale")).unwrap();
    stage.tell(ann, &Bill(tab(keeper))).unwrap();
    run(&mut stage, 20);
    stage.tell(keeper, &Bill(tab(player))).unwrap();
    stage
}

/// Sends each kind of command that a recording can hold, over 46 frames.
pub fn every_command() -> Result<Recording> {
    let (mut stage, [player, keeper, ann, bob, cat]) = open();
    stage.start_recording()?;
    let size = Size::new(0.3, 1.2, 1.0);
    let dan = Npc::new("guest").named("dan").at([6.0, 0.0, 0.0]).facing(Vec3::X).faction("thieves").size(size);
    let dan = stage.spawn(dan.fact("mood", "sly").moved_by_game())?;
    let mug = stage.add(Entity::prop().at([5.0, 0.0, 1.0]))?;
    stage.set_pose(dan, [7.0, 0.0, 1.0], Vec3::Z)?;
    stage.set_size(player, Size::CROUCHING)?;
    stage.set_faction(bob, "watch")?;
    stage.set_attitude("watch", "thieves", Attitude::Neutral)?;
    stage.set_fact(Subject::World, "alarm", true)?;
    stage.set_fact(ann, "bed", [1.0, 2.0, 3.0])?;
    stage.set_fact(ann, "carrying", vec![mug])?;
    stage.set_fact((ann, bob), "grudge", 2.0)?;
    stage.set_obstacle("barrel", Obstacle::cylinder([8.0, 0.0, 8.0], 0.5, 1.0))?;
    stage.set_obstacle("crate", Obstacle::cuboid([8.0, 0.0, -8.0], [1.0; 3]))?;
    stage.set_link("ferry", Link::two_way([-3.0, 0.0, -6.0], [3.0, 0.0, -6.0]))?;
    stage.set_link("rope", Link::one_way([-3.0, 0.0, 6.0], [3.0, 0.0, 6.0]).duration(4.0))?;
    stage.set_navmesh("spare", LEVEL.navmesh().clone())?;
    stage.set_focus("camera", [0.0; 3])?;
    stage.set_clock(30.5)?;
    stage.set_budget(Budget::units(100))?;
    stage.set_locale("en")?;
    stage.order(cat, Node::action("pour"))?;
    stage.talk(Talk::new(player, keeper).conversation("room").within(20.0))?;
    for _ in 0..20 {
        for event in run(&mut stage, 1) {
            match event {
                Event::Line(line) => stage.advance(line.cue)?,
                Event::Menu(menu) => stage.choose(menu.cue, 1)?,
                Event::GameAction(action) => stage.finish_action(action.ticket, true)?,
                _ => {}
            }
        }
    }
    stage.say(player, ann, "Good evening.")?;
    stage.tell(bob, &Bill(tab(keeper)))?;
    stage.stimulate(Address::within([-4.0, 0.0, 0.0], 5.0), Stimulus::new("sound").from(player))?;
    stage.set_blackboard(cat, RIVAL, bob)?;
    stage.order_uninterrupted(cat, Brew { casks: 500, filled: 0 })?;
    stage.set_path_options(cat, PathOptions::default().cost(Area::WATER, 3.0))?;
    stage.nudge(ann, Tactic::Flee)?;
    stage.forget(keeper)?;
    stage.finish_link(bob)?;
    stage.raise(Occurrence::new("toast").instigator(ann).at([0.0; 3]).with("coins", 1.0))?;
    stage.report(player, Metric::Ammo(0.5))?;
    stage.force_phase(Phase::Relax)?;
    stage.force_intensity(0.25)?;
    run(&mut stage, 5);
    stage.send(Command::Conclude { reply: serde_json::from_str("1").unwrap(), outcome: "none".into() })?;
    stage.threaten(keeper, Threat::new(player, [-6.0, 1.0, 0.0]))?;
    stage.end_talk(ann)?;
    stage.cancel_order(cat)?;
    stage.switch_link("ferry", false)?;
    stage.remove_link("rope")?;
    stage.remove_obstacle("crate")?;
    stage.remove_navmesh("spare")?;
    stage.remove_focus("camera")?;
    stage.reload(sources())?;
    stage.despawn(mug)?;
    stage.kill(dan)?;
    run(&mut stage, 1);
    let saved = stage.take_out(bob)?;
    run(&mut stage, 10);
    stage.bring_back(&saved.at([6.0, 0.0, -4.0]))?;
    run(&mut stage, 10);
    stage.finish_recording()
}
