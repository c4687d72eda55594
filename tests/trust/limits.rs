//! Going past a limit of `docs/limits.md` gives a refusal that names it. The limits of content and of levels are tested
//! with their readers.

use crate::hamlet::*;
use greenroom::*;
use serde::{Deserialize, Serialize};
use serde_json::json;

#[derive(Serialize, Deserialize)]
struct Parcel(serde_json::Value);

impl Message for Parcel {
    const NAME: &str = "parcel";
}

fn post_office() -> (Stage, EntityId) {
    let stage = builder(&sources(&[]), registry().on_message(|_, _, _: Parcel| {})).build().unwrap();
    let npc = stage.spawn(Npc::new("peasant")).unwrap();
    (stage, npc)
}

fn refusal(outcome: Result<impl Sized>) -> String {
    outcome.err().unwrap().to_string()
}

#[test]
fn what_is_at_a_limit_is_taken_saved_and_traced_and_what_is_past_it_is_refused() {
    let (mut stage, npc) = post_office();
    let file = tempfile::NamedTempFile::new().unwrap();
    stage.trace().write_to(file.path(), trace::Pace::Lossless).unwrap();
    type Attempt = fn(&Stage, EntityId, usize) -> Result<()>;
    let attempts: [(Attempt, usize, &str); 5] = [
        (|stage, _, size| stage.add(Entity::prop().named("é".repeat(size))).map(drop), 500, "the most is 500"),
        (|stage, npc, size| stage.set_fact(npc, "carrying", vec![Value::Flag(true); size]), 65_536, "65536 values"),
        (
            |stage, npc, size| {
                stage.set_fact(npc, "carrying", (0..size).fold(Value::Flag(true), |it, _| vec![it].into()))
            },
            8,
            "8 lists deep",
        ),
        (|stage, npc, size| stage.tell(npc, &Parcel("x".repeat(size).into())), (1 << 20) - 1, "over 1 MB"),
        (|stage, npc, size| stage.tell(npc, &Parcel((1..size).fold(json!(0), |it, _| json!([it])))), 96, "96 deep"),
    ];
    for (attempt, most, words) in attempts {
        attempt(&stage, npc, most).unwrap();
        assert!(refusal(attempt(&stage, npc, most + 1)).contains(words), "{words}");
        Save::from_bytes(&stage.save().unwrap().to_bytes().unwrap()).unwrap();
        run(&mut stage, 1);
    }
    stage.close().unwrap();
    assert!(trace::TraceReader::open(file.path()).unwrap().all(|record| record.is_ok()));
}

#[test]
fn counts_of_things_on_a_stage_are_limited() {
    let (stage, _) = post_office();
    let (mesh, place) = (std::sync::Arc::new(ROOM.navmesh().clone()), [0.0; 3]);
    type Adder<'a> = &'a dyn Fn(String) -> Result<()>;
    let adders: [(Adder, &str); 4] = [
        (&|name| stage.set_obstacle(name, Obstacle::cuboid(place, [1.0; 3])), "65536 obstacles"),
        (&|name| stage.set_link(name, Link::one_way(place, place)), "65536 links"),
        (&|name| stage.set_focus(name, place), "1024 focus points"),
        (&|name| stage.set_navmesh(name, mesh.clone()), "64 navmeshes"),
    ];
    for (add, words) in adders {
        let most: usize = words.split(' ').next().unwrap().parse().unwrap();
        (0..most).chain([0]).for_each(|number| add(number.to_string()).unwrap());
        assert_eq!(refusal(add("one more".to_owned())), format!("a stage holds up to {words}"));
    }
}

#[test]
fn a_storm_of_letters_to_everyone_is_cut_short_and_counted() {
    let (mut stage, _) = post_office();
    (1..1024).for_each(|_| _ = stage.spawn(Npc::new("civilian")).unwrap());
    (0..100_000).for_each(|_| stage.cancel_order(Address::within([0.0; 3], 9.0)).unwrap());
    run(&mut stage, 1);
    // 2,048 letters make the frame's 2,097,152 copies, and each mailbox takes half of them.
    assert_eq!((stage.summary().messages, stage.summary().dead_letters), (1 << 20, (1 << 20) + 100_000 - 2048));
}

#[test]
#[cfg_attr(windows, ignore = "the files would take up their whole length")]
fn a_file_that_is_too_large_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| {
        let path = folder.path().join(name);
        std::fs::File::create(&path).unwrap().set_len(5 << 30).map(|()| path).unwrap()
    };
    let errors = [
        refusal(Content::load(file("a.toml"), &registry())),
        refusal(Level::load(file("a.obj")).map_err(Error::from)),
        refusal(Save::read(file("a.sav"))),
        dialogue::Manifest::load(file("a.talk")).err().unwrap().to_string(),
    ];
    assert!(errors.iter().all(|error| error.contains("is over the limit of") && error.contains("a.")), "{errors:?}");
}
