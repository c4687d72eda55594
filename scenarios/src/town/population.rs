//! Spawns the people of each ward, and the objects that they use. All that an NPC knows of is in its own ward or the
//! next.

use super::Town;
use super::level::ward_chunk;
use super::plan::{self, BAR, DEN, DICE, FIELDS, GATES, HOUSES, STALLS, STORE, TABLE, WALL, WELL};
use greenroom_agents::{Entity, Npc, Result, Stage};
use greenroom_world::glam::{Vec3, vec3};
use greenroom_world::{Area, Chunk, EntityId, Level, NavMesh, PathOptions, Rng, Value};
use std::ops::Range;

/// The path cost of a metre of the stream. At the usual 2, hardly a bridge would be worth the detour.
const WATER_COST: f32 = 10.0;

/// The jobs of a ward's first people, in an order that gives even a handful of them a story. The rest are villagers.
#[rustfmt::skip]
const JOBS: [Job; 22] = {
    use Job::{Bandit, Guard, Healer, Innkeeper, Merchant, Villager};
    [
        Innkeeper, Guard(0), Merchant(0), Healer, Villager, Guard(1), Villager, Guard(2), Bandit, Villager, Merchant(1),
        Villager, Guard(3), Villager, Bandit, Villager, Guard(4), Villager, Merchant(2), Villager, Guard(5), Bandit,
    ]
};

/// What a resident does. The numbers tell a ward's merchants and guards apart.
#[derive(Clone, Copy)]
enum Job {
    Innkeeper,
    Healer,
    Merchant(usize),
    Guard(usize),
    Bandit,
    Villager,
}

/// A ward that is being populated.
struct Ward<'a> {
    stage: &'a Stage,
    /// A navmesh that has the ward's ground, and where its origin lies in the town.
    mesh: (&'a NavMesh, Vec3),
    number: usize,
    centre: Vec3,
    /// The centre of a ward that a road leads to, or this ward's own centre if there is none.
    neighbour: Vec3,
    gates: Vec<EntityId>,
    rng: Rng,
}

impl Town {
    /// Puts the town's people and objects on an empty stage that has its [level](Self::level) and
    /// [content](Self::sources). It adds no player.
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn cast(&self, stage: &Stage, seed: u64) -> Result<()> {
        let chunk = self.place_wards(stage)?;
        self.populate(stage, 0..self.grid.wards, chunk.as_ref(), seed)
    }

    /// Like [`cast`](Self::cast), but a large town is filled a part at a time, with a frame of no length after each. Its
    /// commands then needn't all wait at once. Add a player or a focus before the next frame, or everyone becomes active.
    ///
    /// # Errors
    /// When the stage refuses a command.
    pub fn cast_in_parts(&self, stage: &mut Stage, seed: u64) -> Result<()> {
        const WARDS_AT_ONCE: usize = 250;
        let Some(chunk) = self.place_wards(stage)? else { return self.populate(stage, 0..self.grid.wards, None, seed) };
        stage.set_focus("entrance", Self::ENTRANCE)?;
        for first in (0..self.grid.wards).step_by(WARDS_AT_ONCE) {
            self.populate(stage, first..self.grid.wards.min(first + WARDS_AT_ONCE), Some(&chunk), seed)?;
            stage.step(0.0)?;
        }
        stage.remove_focus("entrance")
    }

    /// Places the wards of a large town, and returns the level that they share.
    fn place_wards(&self, stage: &Stage) -> Result<Option<Level>> {
        let Some(level) = self.is_large().then(ward_chunk).transpose()? else { return Ok(None) };
        for (number, centre) in self.markets().enumerate() {
            let name = format!("ward-{}", number + 1);
            stage.set_chunk(&*name, Chunk::new(level.clone()).at(centre))?;
            if centre.distance(Self::ENTRANCE) > self.loaded_range {
                stage.unload_chunk(name)?;
            }
        }
        Ok(Some(level))
    }

    fn populate(&self, stage: &Stage, wards: Range<usize>, chunk: Option<&Level>, seed: u64) -> Result<()> {
        let grid = self.grid;
        let options = PathOptions::default().cost(Area::WATER, WATER_COST);
        for number in wards {
            let centre = grid.centre(number);
            let mesh = chunk.map_or((stage.level().navmesh(), Vec3::ZERO), |chunk| (chunk.navmesh(), centre));
            let neighbour = grid.centre(grid.east_of(number).or(grid.south_of(number)).unwrap_or(number));
            let rng = Rng::new(seed, "town", &format!("ward {number}"));
            let mut ward = Ward { stage, mesh, number, centre, neighbour, gates: Vec::new(), rng };
            ward.add_objects()?;
            for resident in 0..(self.npcs + grid.wards - 1 - number) / grid.wards {
                let is_villager = matches!(JOBS.get(resident), None | Some(Job::Villager));
                let npc = match grid.next_to(number) {
                    Some(next) if self.has_travellers && is_villager && resident.is_multiple_of(4) => {
                        ward.traveller(resident, grid.centre(next))
                    }
                    _ => ward.resident(resident),
                };
                let npc = stage.spawn(npc)?;
                stage.set_path_options(npc, options)?;
            }
        }
        Ok(())
    }
}

impl Ward<'_> {
    fn add_objects(&mut self) -> Result<()> {
        let place = |entity: Entity, at: Vec3| self.stage.add(entity.at(self.centre + at));
        for (stall, serial) in STALLS.into_iter().zip(self.number * STALLS.len() + 1..) {
            place(Entity::object("stall").named(format!("stall-{serial}")).facing(plan::front(stall)), stall)?;
        }
        for (kind, at) in [("well", WELL), ("table", TABLE), ("dice_table", DICE)] {
            place(Entity::object(kind).named(self.name(kind)), at)?;
        }
        let gate = |(side, out)| place(Entity::object("gate").named(self.name(&format!("{side}-gate"))), out * WALL);
        self.gates = GATES.into_iter().map(gate).collect::<Result<_>>()?;
        Ok(())
    }

    fn resident(&mut self, resident: usize) -> Npc {
        let centre = self.centre;
        let bed = self.centre + bed(resident);
        let npc = match JOBS.get(resident).copied().unwrap_or(Job::Villager) {
            Job::Innkeeper => {
                worker("innkeeper", centre + BAR).named(self.name("innkeeper")).fact("store", centre + STORE)
            }
            Job::Healer => worker("healer", centre + FIELDS[2]).named(self.name("healer")),
            Job::Merchant(stall) => {
                let front = plan::front(STALLS[stall]);
                worker("merchant", centre + STALLS[stall] - front * 1.25).facing(front)
            }
            Job::Guard(rank) => self.guard(rank),
            Job::Bandit => worker("bandit", centre + DEN).at(self.somewhere_near(DEN, 4.0)),
            Job::Villager => {
                let ward = if resident.is_multiple_of(8) { self.neighbour } else { centre };
                let field = ward + FIELDS[resident % FIELDS.len()];
                worker("villager", field).at(self.somewhere_near(Vec3::ZERO, WALL)).facing(self.rng.heading())
            }
        };
        npc.fact("bed", bed).fact("market", centre).fact("tavern", centre + TABLE)
    }

    /// Makes a villager who works, shops and drinks in the ward whose centre is `there`, and who starts near the gate to it.
    fn traveller(&mut self, resident: usize, there: Vec3) -> Npc {
        let gate = (there - self.centre).normalize() * WALL;
        let npc = worker("villager", there + FIELDS[resident % FIELDS.len()]).at(self.somewhere_near(gate * 0.8, 5.0));
        npc.fact("bed", self.centre + bed(resident)).fact("market", there).fact("tavern", there + TABLE)
    }

    /// Makes a guard. Every third one keeps the market, and the others walk from gate to gate, half of them each way
    /// round.
    fn guard(&mut self, rank: usize) -> Npc {
        let mut gates: Vec<Value> = self.gates.iter().map(|&gate| gate.into()).collect();
        if rank.is_multiple_of(2) {
            gates.reverse();
        }
        let guard = Npc::new("guard").fact("gates", gates);
        if rank.is_multiple_of(3) {
            guard.at(self.somewhere_near(Vec3::ZERO, 10.0))
        } else {
            guard.at(self.centre + GATES[rank - rank / 3 - 1].1 * (WALL - 3.0)).fact("on_patrol", true)
        }
    }

    /// Returns a random place near `place` that can be walked to and isn't in the stream.
    fn somewhere_near(&mut self, place: Vec3, radius: f32) -> Vec3 {
        let (mesh, origin) = self.mesh;
        let place = self.centre + place;
        let Some(start) = mesh.nearest(place - origin, 2.0) else { return place };
        let is_dry = |it: &Vec3| !(plan::STREAM[0]..=plan::STREAM[1]).contains(&(it.z - self.centre.z));
        let tries = std::iter::repeat_with(|| mesh.random_point_near(start, radius, &mut self.rng).position() + origin);
        tries.take(16).find(is_dry).unwrap_or(place)
    }

    /// Names something that each ward has one of. The first ward's name goes without a number.
    fn name(&self, stem: &str) -> String {
        if self.number == 0 { stem.to_owned() } else { format!("{stem}-{}", self.number + 1) }
    }
}

fn worker(archetype: &str, workplace: Vec3) -> Npc {
    Npc::new(archetype).at(workplace).fact("workplace", workplace)
}

/// Returns the place of a resident's bed. Beds line a house's walls, so that sleepers never block the way to another
/// bed.
fn bed(resident: usize) -> Vec3 {
    const BEDS: [[f32; 2]; 8] =
        [[-2.2, -1.7], [2.2, -1.7], [-0.75, -1.7], [0.75, -1.7], [-2.2, -0.1], [2.2, -0.1], [-2.2, 1.5], [2.2, 1.5]];
    let house = HOUSES[resident % HOUSES.len()];
    let [x, ahead] = BEDS[resident / HOUSES.len() % BEDS.len()];
    house + vec3(x, 0.0, 0.0) + plan::front(house) * ahead
}
