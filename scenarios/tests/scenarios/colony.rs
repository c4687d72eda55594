//! The colony: digging, hauling and building on a grid that keeps changing.

use greenroom_agents::{Content, Event, Stage};
use greenroom_scenarios::{Colony, DT, registry};
use greenroom_world::{BodyKind, Cell};

#[test]
fn colonists_keep_digging_hauling_and_building_and_never_stand_in_a_wall() {
    let content = Content::new(&Colony::sources(), &registry()).unwrap();
    let mut stage = Stage::builder(Colony::level(Colony::COLONISTS).unwrap(), content).build().unwrap();
    let mut colony = Colony::cast(&stage, Colony::COLONISTS).unwrap();
    let [mut doors, mut stuck, mut built] = [0; 3];
    for number in 1..=Colony::FRAMES {
        let frame = stage.step(DT).unwrap();
        colony.after_frame(&stage, &frame).unwrap();
        for event in frame.events() {
            assert!(!matches!(event, Event::GroundLost { .. } | Event::Fault { .. }), "{event:?}");
            doors += usize::from(matches!(event, Event::DoorOpening { .. }));
            stuck += usize::from(matches!(event, Event::Stuck { .. }));
        }
        let world = stage.snapshot();
        let cells = world.terrain().cells().unwrap();
        for body in world.bodies().filter(|body| body.kind == BodyKind::Npc) {
            assert_ne!(
                cells.get(cells.cell_at(body.position)),
                Cell::Wall,
                "{} is at {}",
                world.name_or_id(body.id),
                body.position
            );
        }
        if number % 3600 == 0 {
            assert!(colony.built > built + 20, "only {} were built in a minute", colony.built - built);
            built = colony.built;
        }
    }
    let seconds = (Colony::FRAMES / 60) as usize;
    println!("{} dug, {} built, {doors} doors opened, {stuck} times stuck", colony.dug, colony.built);
    assert!(colony.dug + colony.built > 2 * seconds && doors > 100 && stuck < 20);
    assert!(stage.snapshot().terrain().layout().cells().len() >= colony.dug + colony.built - 1);
}
