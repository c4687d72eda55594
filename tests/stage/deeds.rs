//! The lasting memory of deeds, and gossip.

use crate::scene::*;
use greenroom::glam::Vec3;
use greenroom::*;

const VILLAGE: &str = "
    clock = { start = 9, day_seconds = 60 }
    facts.shuns = false
    occurrences.theft.deed = { days = 2, opinion = -0.8, heard_within = 6, bark = 'saw', hearsay_bark = 'heard' }
    occurrences.sneeze.deed = { weight = 0.1 }
    personas.local.barks = { saw = ['{doer} robbed {victim}!'], heard = ['{teller} says it was {doer}.'] }
    archetypes.local = { extends = 'statue', persona = 'local', gossip = { range = 4, every = 1 }, memory.deeds = 3 }
    archetypes.quiet = { extends = 'local', gossip.range = 0 }
    action_sets.manners = [{ name = 'shun', for_each = 'seen', if = 'opinion < -0.2', do = { action = 'set_fact', fact = 'shuns', value = true } }]
    archetypes.judge = { extends = 'quiet', brain.utility = 'manners' }
";

struct Village {
    scene: Scene,
    thief: EntityId,
    victim: EntityId,
}

impl Village {
    /// The thief and the victim are 8 m along +Z from the origin.
    fn new() -> Self {
        let scene = Scene::on(FIELD.clone(), VILLAGE);
        let thief = scene.add(Entity::player().named("Rook").at([0.0, 0.0, 8.0])).unwrap();
        let victim = scene.spawn(Npc::new("quiet").named("Ann").at([0.0, 0.0, 9.5])).unwrap();
        Self { scene, thief, victim }
    }

    fn local(&self, archetype: &str, name: &str, z: f32, facing: Vec3) -> EntityId {
        self.scene.spawn(Npc::new(archetype).named(name).at([1.0, 0.0, z]).facing(facing)).unwrap()
    }

    fn steal(&mut self) {
        self.scene.run(0.5);
        self.scene.raise(Occurrence::new("theft").instigator(self.thief).target(self.victim)).unwrap();
    }

    /// The doer, the teller and the certainty of each deed that an NPC knows of.
    fn known(&self, npc: EntityId) -> Vec<(Option<EntityId>, Option<EntityId>, f32)> {
        let world = self.scene.snapshot();
        let known = world.known_deeds(npc).iter();
        known.map(|it| (it.deed.doer, it.told_by, (it.certainty * 100.0).round() / 100.0)).collect()
    }
}

#[test]
fn those_who_see_a_deed_know_its_doer_and_those_who_only_hear_it_do_not() {
    let mut village = Village::new();
    let [witness, hearer, neither] = [("Wil", 0.0, Vec3::Z), ("Hal", 4.0, -Vec3::Z), ("Ned", -2.0, -Vec3::Z)]
        .map(|(name, z, facing)| village.local("quiet", name, z, facing));
    village.steal();
    village.scene.run(0.1);
    assert_eq!(village.known(witness), [(Some(village.thief), None, 1.0)]);
    assert_eq!([hearer, village.victim].map(|npc| village.known(npc)), [[(None, None, 1.0)]; 2]);
    assert_eq!(village.known(neither), []);
}

#[test]
fn news_passes_from_mouth_to_mouth_less_surely_each_time_and_survives_a_save() {
    let mut village = Village::new();
    let witness = village.local("local", "Wil", 0.0, Vec3::Z);
    let [second, third, apart] =
        [("Sam", -3.0), ("Tom", -6.0), ("Abe", -20.0)].map(|(name, z)| village.local("local", name, z, -Vec3::Z));
    village.steal();
    let bark = |event| if let Event::Bark(bark) = event { Some(bark.text.to_string()) } else { None };
    let lines: Vec<String> = village.scene.run(6.0).into_iter().filter_map(bark).collect();
    assert_eq!(lines, ["Rook robbed Ann!", "Wil says it was Rook."]);
    village.scene.save_and_load();
    let thief = Some(village.thief);
    assert_eq!(village.known(second), [(thief, Some(witness), 0.7)]);
    assert_eq!(village.known(third), [(thief, Some(second), 0.49)]);
    assert_eq!(village.known(apart), []);

    let record = village.scene.take_out(third).unwrap();
    village.scene.tick();
    let back = village.scene.bring_back(&record).unwrap();
    village.scene.tick();
    assert_eq!(village.known(back), [(thief, Some(second), 0.49)]);
}

#[test]
fn an_opinion_follows_from_a_deed_and_fades_with_it_over_days() {
    let mut village = Village::new();
    let judge = village.local("judge", "Jo", 0.0, Vec3::Z);
    let shuns_after = |village: &mut Village, seconds| {
        village.scene.run(seconds);
        village.scene.set_fact(judge, "shuns", false).unwrap();
        village.scene.run(1.5);
        village.scene.snapshot().fact(judge, FactKey::new("shuns")) > 0.0
    };
    assert!(!shuns_after(&mut village, 1.0));
    village.steal();
    // A day takes a minute.
    assert_eq!([1.0, 60.0, 35.0].map(|seconds| shuns_after(&mut village, seconds)), [true, true, false]);
}

#[test]
fn a_full_memory_gives_up_trifles_and_keeps_what_matters() {
    let mut village = Village::new();
    let witness = village.local("quiet", "Wil", 0.0, Vec3::Z);
    village.steal();
    for number in 0..10 {
        let sneezer = village.scene.player([number as f32 - 5.0, 0.0, 12.0]);
        village.scene.tick();
        village.scene.raise(Occurrence::new("sneeze").instigator(sneezer)).unwrap();
        village.scene.run(0.1);
    }
    let known = village.known(witness);
    assert!(known.len() == 3 && known[0].0 == Some(village.thief), "{known:?}");
}

#[test]
fn the_trace_leads_from_a_rumour_back_to_its_deed() {
    let mut village = Village::new();
    village.scene.trace().keep(1000);
    village.local("local", "Wil", 0.0, Vec3::Z);
    village.local("local", "Sam", -3.0, -Vec3::Z);
    village.steal();
    village.scene.run(3.0);
    let records = village.scene.trace().recent();
    let last = records.iter().rfind(|record| record.detail.kind() == "learned");
    let why = std::iter::successors(last, |record| records.iter().find(|it| Some(it.id) == record.cause));
    let kinds: Vec<&str> = why.map(|record| record.detail.kind()).collect();
    assert_eq!(kinds[..4], ["learned", "message", "learned", "message"]);
}

#[test]
fn mistakes_about_deeds_are_named() {
    for (content, message) in [
        ("archetypes.a.brain = { if = 'knows(thef)', wait = 1 }", "thef"),
        ("occurrences.x.deed.words = '{thief} did it'", "{thief}"),
        ("occurrences.x.deed.days = 0", "days"),
        ("occurrences.x.deed.bark = 'nothing'", "nothing"),
        ("occurrences.x = {}\narchetypes.a.brain = { if = 'knows(x)', wait = 1 }", "[occurrences.x.deed]"),
        ("personas.p.barks.hey = ['{doer}!']\narchetypes.a.brain = { action = 'say', tag = 'hey' }", "`about`"),
        ("occurrences.x = {}\npurposes.e = { on = 'x', candidates = 'informed' }", "no deed"),
        ("facts.hat = 3\ndisguises.hat.faction = 'townsfolk'", "everyone would wear"),
        ("disguises.hat = {}", "faction"),
        ("objects.torch.light = {}", "radius"),
        ("archetypes.a.reaction_time = [1, 0]", "reaction_time"),
    ] {
        let error = Content::parse("test.toml", content, &Registry::standard()).unwrap_err().to_string();
        assert!(error.contains("test.toml:") && error.contains(message), "{error}");
    }
}

#[test]
fn when_the_first_to_a_body_is_knocked_out_one_other_takes_over_and_reports_it_once() {
    let content = "occurrences.found = {}
        archetypes.finder = { extends = 'statue', brain.utility = 'bodies' }
        action_sets.bodies = [{ name = 'report', for_each = 'corpses', first_only = true, do.sequence = [
            { action = 'move_to', within = 1.5 }, { action = 'raise', occurrence = 'found' }, { wait = 1 },
        ] }]";
    let mut scene = Scene::on(FIELD.clone(), content);
    let finders = [0.0, 3.0, -3.0].map(|x| scene.npc("finder", x, 0.0));
    scene.add(Entity::corpse().at([0.0, 0.0, 10.0])).unwrap();
    let walkers = |scene: &Scene| finders.into_iter().filter(|npc| scene.body(*npc).velocity != Vec3::ZERO).collect();
    scene.run(2.0);
    let first: Vec<EntityId> = walkers(&scene);
    scene.set_fact(first[0], "wakefulness", Wakefulness::Unconscious).unwrap();
    scene.run(2.0);
    assert_eq!((first.len(), walkers(&scene).len()), (1, 1));
    assert_eq!(action_log(&scene.run(20.0)).iter().filter(|entry| *entry == "+raise").count(), 1);
}
