//! The `leave_danger` action, which an NPC runs by itself when it finds that it stands in a danger.

use super::waiting::until_arrival;
use crate::base::AgentState;
use crate::protocol::{Gait, Status};
use crate::records::DangerRecord;
use crate::task::{Action, Context};
use greenroom_world::glam::Vec3;
use greenroom_world::{NavPoint, PathOptions};
use serde::{Deserialize, Serialize};

/// How far past a danger's edge the NPC runs. Metres.
const MARGIN: f32 = 1.0;
/// How many places round a danger are tried when the way straight out is blocked.
const BEARINGS: u8 = 16;
/// The most steps that the search for the way to one of them may take.
const SEARCH_STEPS: u32 = 512;

/// `leave_danger`: runs out of the danger that the NPC stands in, by the shortest way. Fails when there is no way out.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct LeaveDanger {}

impl Action for LeaveDanger {
    const NAME: &str = "leave_danger";

    fn start(&mut self, npc: &mut Context) {
        npc.declare(AgentState::Fleeing);
        let danger = npc.state.locomotion.dangers.around(&npc.turn).copied();
        if let Some(exit) = danger.and_then(|danger| way_out(npc, &danger)) {
            npc.move_to(exit, Gait::Run);
        }
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        until_arrival(npc)
    }
}

/// The place outside all dangers that is straight away from this one, or else the nearest by walking.
fn way_out(npc: &Context, danger: &DangerRecord) -> Option<Vec3> {
    let mesh = npc.navmesh();
    let start = npc.turn.standing_place()?;
    let here = start.position();
    let dangers = npc.state.locomotion.dangers.current(npc.turn.now());
    let is_safe = |place: &NavPoint| dangers.clone().all(|danger| danger.clearance(place.position()) >= MARGIN / 2.0);
    let away = (here - danger.centre).with_y(0.0).normalize_or(-npc.body().facing);
    let beyond = |heading: Vec3, margin: f32| danger.centre.with_y(here.y) + heading * (danger.radius + margin);
    let straight = mesh.walk(start, beyond(away, MARGIN));
    if is_safe(&straight) {
        return Some(straight.position());
    }

    let headings = (0..BEARINGS).map(|at| away.rotate_y(std::f32::consts::TAU * f32::from(at) / f32::from(BEARINGS)));
    let points = headings.flat_map(|heading| [beyond(heading, MARGIN), beyond(heading, MARGIN + danger.radius)]);
    let mut finder = npc.turn.out.paths.borrow_mut();
    let ways = points.filter_map(|point| mesh.project(point, 2.0 * MARGIN, 2.0).filter(is_safe)).filter_map(|exit| {
        finder.begin(mesh, start, exit, &PathOptions::default());
        let mut budget = SEARCH_STEPS;
        let path = finder.resume(mesh, &mut budget).filter(|path| path.unreachable().is_none())?;
        Some((path.length(), exit.position()))
    });
    ways.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, exit)| exit)
}
