//! Everything at once, at random. `GREENROOM_SEEDS` says how many seeds to try.

use crate::hamlet::{self, DT};
use greenroom::glam::{Vec3, vec3};
use greenroom::trace::{Detail, Filter, Subscription};
use greenroom::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

/// A message whose reader sends itself `copies` more, or with `is_poison` panics.
#[derive(Serialize, Deserialize)]
struct Rumour {
    copies: u32,
    is_poison: bool,
}

impl Message for Rumour {
    const NAME: &str = "rumour";
}

#[derive(Default)]
struct Books {
    sent: AtomicI64,
    read: AtomicI64,
}

struct Chaos {
    stage: Stage,
    rng: Rng,
    books: Arc<Books>,
    records: Subscription,
    dead_letters: i64,
    /// The number of starts less the number of ends, for each NPC and action.
    running: BTreeMap<(EntityId, Name), i64>,
    purposes: i64,
    npcs: Vec<EntityId>,
    away: Vec<SavedNpc>,
    tables: Vec<EntityId>,
    /// The rumours that were sent to everyone near, which find their readers in the next frame.
    shouts: Vec<(Vec3, f32)>,
    kinds: BTreeMap<String, u32>,
}

fn registry(books: &Arc<Books>) -> Registry {
    let (mut registry, books) = (hamlet::registry(), books.clone());
    // This doesn't run the panic hook, and so prints nothing.
    registry.verb("explode", |_| resume_unwind(Box::new("planned")));
    registry.on_message(move |npc, _, Rumour { copies, is_poison }| {
        books.read.fetch_add(1, Relaxed);
        for _ in 0..copies {
            books.sent.fetch_add(1, Relaxed);
            npc.tell(npc.id(), &Rumour { copies: 0, is_poison: false }).unwrap();
        }
        if is_poison {
            resume_unwind(Box::new("planned"));
        }
    });
    registry
}

impl Chaos {
    fn new(seed: u64, threads: usize) -> Self {
        let books = Arc::default();
        let builder = hamlet::builder(&hamlet::sources(&[]), &registry(&books)).seed(seed).threads(threads);
        let mut stage = hamlet::populate(builder.budget(Budget::units(40)).build().unwrap());
        let (records, tables) =
            (stage.trace().subscribe(Filter::all().kinds(["dead_letter"])), vec![stage.find("table").unwrap()]);
        stage.start_recording().unwrap();
        let (dead_letters, running, purposes, npcs, away, shouts, kinds) = Default::default();
        let rng = Rng::new(seed, "chaos", "");
        Self { stage, rng, books, records, dead_letters, running, purposes, npcs, away, tables, shouts, kinds }
    }

    fn send_random_commands(&mut self) -> Result<()> {
        let Self { stage, rng, npcs, .. } = self;
        let (place, player) = (vec3(rng.between(-19.0, 19.0), 0.0, rng.between(-19.0, 19.0)), stage.find("player")?);
        let npc = npcs.get(rng.index(npcs.len().max(1))).copied().unwrap_or(player);
        match rng.index(24) {
            0..=4 => npcs.push(
                stage.spawn(Npc::new(["peasant", "peasant", "peasant", "rat", "foreman"][rng.index(5)]).at(place))?,
            ),
            5 if npc != player => stage.despawn(npc)?,
            6 if npc != player => stage.kill(npc)?,
            7 => stage.set_pose(npc, place + Vec3::Y * [0.0, 0.0, 50.0][rng.index(3)], rng.heading())?,
            8 => stage.set_pose(player, place, rng.heading())?,
            9 => stage.threaten(npc, Threat::new(player, place))?,
            10 => stage.stimulate(Address::within(place, 6.0), Stimulus::new("gunshot").from(player))?,
            11 => stage
                .set_obstacle(format!("crate-{}", rng.index(6)), Obstacle::cuboid(place, [rng.between(0.5, 9.0); 3]))?,
            12 => stage.remove_obstacle(format!("crate-{}", rng.index(6)))?,
            13 if rng.index(4) == 0 => {
                let changes = [
                    ("seconds = 2", "seconds = 1"),
                    ("slots = 2", "slots = 1"),
                    ("per_frame = 4", "per_frame = 9"),
                    ("stare", "peer"),
                ];
                stage.reload(hamlet::sources(&[changes[rng.index(4)]]))?;
            }
            14 => stage.order(npc, Node::action(["explode", "ring_bell"][rng.index(2)]))?,
            15 => {
                let (rumour, count) = (
                    Rumour { copies: [0, 1, 300][rng.index(3)], is_poison: rng.index(9) == 0 },
                    [1, 5, 1100][rng.index(3)],
                );
                let rumour = Rumour { copies: if count > 5 { 0 } else { rumour.copies }, ..rumour };
                (0..count)
                    .try_for_each(|_| stage.tell(npc, &rumour).map(|()| _ = self.books.sent.fetch_add(1, Relaxed)))?;
            }
            16 => {
                stage.tell(Address::within(place, 12.0), &Rumour { copies: 3, is_poison: false })?;
                self.shouts.push((place, 12.0));
            }
            17 => self.away.push(stage.take_out(npc)?),
            18 if !self.away.is_empty() => npcs.push(stage.bring_back(&self.away.remove(0).at(place))?),
            19 => stage.talk(Talk::new(player, npc).timed())?,
            20 => stage.raise(Occurrence::new("brawl").instigator(npc))?,
            21 => self.tables.push(stage.add(Entity::object("table").at(place))?),
            22 if rng.index(2) == 0 => stage.despawn(self.tables[rng.index(self.tables.len())])?,
            _ => stage.say(player, npc, "Hello.")?,
        }
        Ok(())
    }

    fn step(&mut self, dt: f32) {
        let frame = self.stage.step(dt).unwrap();
        for event in frame.events() {
            *self.kinds.entry(format!("{event:?}").split([' ', '(']).next().unwrap().to_owned()).or_default() += 1;
            match event {
                Event::ActionStarted { npc, action, .. } => {
                    *self.running.entry((*npc, action.clone())).or_default() += 1
                }
                Event::ActionEnded { npc, action, .. } => {
                    let count = self.running.entry((*npc, action.clone())).or_default();
                    *count -= 1;
                    assert!(*count >= 0, "{event:?} had no start");
                }
                Event::PurposeStarted(_) => self.purposes += 1,
                Event::PurposeEnded { .. } => self.purposes -= 1,
                Event::Fault { message, .. } | Event::ActorFault { message, .. } => assert_eq!(message, "planned"),
                _ => {}
            }
        }
        let world = self.stage.snapshot();
        for (centre, radius) in self.shouts.drain(..) {
            self.books.sent.fetch_add(
                world.near(centre, radius).filter(|body| body.kind == BodyKind::Npc).count() as i64,
                Relaxed,
            );
        }
        let is_rumour =
            |record: &trace::Record| matches!(&record.detail, Detail::DeadLetter { kind, .. } if *kind == "rumour");
        self.dead_letters += self.records.try_iter().filter(is_rumour).count() as i64;
        assert!(frame.motions().iter().all(|motion| motion.position.is_finite() && motion.velocity.is_finite()));
    }

    fn rage(&mut self) {
        // Nobody eats once the rats are about.
        (0..12).for_each(|_| self.step(1.0));
        for _ in 0..500 {
            // An id may be stale by now. That is an error, and changes nothing.
            (0..self.rng.index(5)).for_each(|_| drop(self.send_random_commands()));
            // The snapshot is that of the last sub-step, so a shout's readers can be counted only with one.
            let dt = [0.0, 0.0, 0.05, 0.3, 60.0].get(self.rng.index(40)).filter(|_| self.shouts.is_empty());
            self.step(*dt.unwrap_or(&DT));
        }
    }

    /// Checks that whoever holds a slot is on the way to it, or is using it.
    fn assert_no_claim_is_leaked(&mut self) {
        let before = self.stage.snapshot();
        let is_using =
            |stage: &Stage, npc| stage.view(npc).is_ok_and(|it| it.actions.iter().any(|it| it.action == "use_object"));
        let holders = |world: &Snapshot| -> Vec<EntityId> {
            self.tables.iter().flat_map(|&table| (0..2).filter_map(move |slot| world.holder(table, slot))).collect()
        };
        let suspects: Vec<EntityId> = holders(&before).into_iter().filter(|&npc| !is_using(&self.stage, npc)).collect();
        // A release shows in the next snapshot.
        self.stage.step(0.0).map(drop).unwrap();
        assert!(holders(&self.stage.snapshot()).iter().all(|npc| !suspects.contains(npc)), "{suspects:?}");
    }
}

#[test]
fn after_chaos_every_start_has_one_stop_no_claim_is_leaked_and_all_mail_is_accounted_for() {
    let mut kinds = BTreeMap::new();
    for seed in 0..std::env::var("GREENROOM_SEEDS").map_or(4, |seeds| seeds.parse().unwrap()) {
        let mut chaos = Chaos::new(seed, 1);
        chaos.rage();
        kinds.append(&mut chaos.kinds);
        // Only mail is still on its way.
        (0..3).for_each(|_| chaos.step(0.0));
        let Books { sent, read } = &*chaos.books;
        assert_eq!(sent.load(Relaxed), read.load(Relaxed) + chaos.dead_letters, "seed {seed}");
        assert!(chaos.dead_letters > 0 && chaos.records.lost() == 0);
        assert_eq!(chaos.purposes, chaos.stage.purposes().len() as i64, "seed {seed}");

        let (save, recording) = (chaos.stage.save().unwrap(), chaos.stage.finish_recording().unwrap());
        let builder = hamlet::builder(&hamlet::sources(&[]), &registry(&Arc::default())).threads(3);
        builder.replay(recording).unwrap().finish().unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        let builder = Stage::builder(chaos.stage.level().clone(), chaos.stage.content());
        let loaded = builder.load(&Save::from_bytes(&save.to_bytes().unwrap()).unwrap()).unwrap();
        // A purpose that a reload has only just taken away has yet to end.
        assert!(
            loaded.misfits().iter().all(|it| it.what.starts_with("the purpose")),
            "seed {seed}: {:?}",
            loaded.misfits()
        );
        assert_eq!(loaded.state_hash().unwrap(), save.state_hash().unwrap(), "seed {seed}");

        let stage = std::mem::replace(&mut chaos.stage, loaded);
        chaos.assert_no_claim_is_leaked();
        chaos.stage = stage;
        chaos
            .stage
            .snapshot()
            .bodies()
            .filter(|it| it.kind.has_mind())
            .for_each(|it| chaos.stage.despawn(it.id).unwrap());
        chaos.step(DT);
        chaos.running.retain(|_, count| *count != 0);
        assert_eq!(chaos.running, BTreeMap::new(), "seed {seed}");
    }
    for kind in ["Fault", "Reflex", "Using", "PurposeEnded", "TalkEnded", "GameActionCancelled", "Attack"] {
        assert!(kinds.contains_key(kind), "there was no {kind}");
    }
}
