//! The start of a frame: a new snapshot, each lane's mail, and the choice of who may think.

use super::simulation::Simulation;
use crate::trace::phase_span;
use greenroom_world::Snapshot;
use greenroom_world::internal::WorldInternals;
use std::sync::Arc;

impl Simulation {
    pub(super) fn publish(&mut self, dt: f32, allowed: Option<u32>) -> Arc<Snapshot> {
        let _span = phase_span!("publish");
        self.world.current.advance(dt);
        self.trace_commanded_facts();
        let shared = &*self.shared;
        let behaviour = self.content.behaviour();
        let world = &mut self.world.current;
        world.set_hours(world.hours() + behaviour.hours_in(dt));
        self.detail.update(
            world,
            &shared.snapshot.load(),
            behaviour,
            self.budget.has_detail_levels(),
            &self.world.terrain,
        );
        self.detail.apply(world, &mut self.npcs, behaviour);
        self.settle_traffic();
        let shared = &*self.shared;
        let snapshot = self.world.publish(shared);

        let paths_span = phase_span!("paths");
        self.planner.work(&snapshot, shared.settings.path_budget, &mut self.mail.paths_found);
        drop(paths_span);
        if shared.commands.lock().entities.zone.is_some() {
            let is_in_other_zone = |id| snapshot.is_away(id) && !self.away.contains_key(&id);
            self.mail.exchange(&mut self.border, is_in_other_zone);
        }
        self.mail.route(&snapshot, &mut self.npcs, &mut self.away, &shared.tracer);
        while let Some(threat) = self.recorded_threats.pop_front_if(|threat| threat.frame <= snapshot.frame()) {
            if let Some(inbox) = self.npcs.inbox_of(threat.npc) {
                inbox.recorded_threats.push(threat);
            }
        }
        self.npcs.pick_lanes(snapshot.time());
        self.budget.choose_thinkers(allowed, &snapshot, &self.detail, &mut self.npcs);
        self.npcs.hand_out_inboxes();
        snapshot
    }

    /// Has the snapshot show the world as it is now, without running a frame.
    pub fn republish(&mut self) {
        let snapshot = Arc::new(Snapshot::new(self.world.terrain.clone(), &self.world.current));
        self.shared.lanes.for_each(&mut |lane| lane.set_world(&snapshot));
        self.shared.set_snapshot(snapshot);
        self.world.forget_snapshots();
    }
}
