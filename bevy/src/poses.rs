//! Sends changed transforms to the stage, and moves NPCs' transforms as the stage says.

use crate::components::{NpcMotion, StageId, StageName};
use crate::errors::ErrorReporter;
use crate::stage::Greenroom;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::*;
use greenroom::{Event, Frame, Motion};

/// Where the stage has an entity, in world space. A transform that differs from it was changed by the game.
#[derive(Component, Clone, Copy)]
pub(crate) struct Pose {
    pub position: Vec3,
    pub facing: Vec3,
}

impl Pose {
    pub fn of(transform: &GlobalTransform) -> Self {
        let forward = transform.affine().transform_vector3(Vec3::NEG_Z);
        Self { position: transform.translation(), facing: forward.with_y(0.0).normalize_or_zero() }
    }

    fn from_stage(position: greenroom::glam::Vec3, facing: greenroom::glam::Vec3) -> Self {
        Self { position: vector(position), facing: vector(facing) }
    }

    /// Compares two poses, allowing for the rounding on the way through a parent's transform and back.
    fn matches(self, other: Self) -> bool {
        self.position.abs_diff_eq(other.position, 1e-3) && self.facing.abs_diff_eq(other.facing, 1e-3)
    }

    fn apply(self, transform: &mut Transform, parent: Option<&GlobalTransform>) {
        let world = Transform::from_translation(self.position).looking_to(self.facing, Vec3::Y);
        let local = parent.map_or(world, |parent| GlobalTransform::from(world).reparented_to(parent));
        transform.translation = local.translation;
        transform.rotation = local.rotation;
    }
}

/// Tells the stage of each transform that the game has changed.
pub(crate) fn send(
    mut greenroom: ResMut<Greenroom>,
    mut moved: Query<(Entity, &StageId, &GlobalTransform, &mut Pose), Changed<GlobalTransform>>,
    mut reporter: ErrorReporter,
) {
    for (entity, id, transform, mut known) in &mut moved {
        let pose = Pose::of(transform);
        if !pose.matches(*known) {
            *known = pose;
            reporter.check(entity, greenroom.set_pose(id.get(), pose.position.to_array(), pose.facing.to_array()));
            greenroom.repositioned.push(id.get());
        }
    }
}

/// Applies a finished frame to the NPCs' transforms and motions, and notes the names that the stage gave new entities.
pub(crate) fn receive(
    In(frame): In<Option<Frame>>,
    mut greenroom: ResMut<Greenroom>,
    mut npcs: Query<(&mut Transform, &mut Pose, &mut NpcMotion, Option<&ChildOf>)>,
    parents: Query<&GlobalTransform>,
    named: Query<(), With<StageName>>,
    mut commands: Commands,
) {
    let Some(frame) = frame else { return };
    let snapshot = greenroom.snapshot();
    // While the inspector has the stage paused, nothing that was sent takes effect.
    let repositioned = if frame.dt() > 0.0 { std::mem::take(&mut greenroom.repositioned) } else { Vec::new() };
    for (entity, name) in repositioned.iter().filter_map(|&id| greenroom.entity(id).zip(snapshot.name(id))) {
        if !named.contains(entity) {
            commands.entity(entity).try_insert(StageName(name.clone()));
        }
    }

    let placed = repositioned.iter().filter_map(|&id| snapshot.body(id));
    let placed = placed.map(|body| {
        let motion = NpcMotion { velocity: vector(body.velocity), facing: vector(body.facing), ..NpcMotion::default() };
        (body.id, Pose::from_stage(body.position, body.facing), motion)
    });
    let moved = frame.motions().iter().map(|it| (it.npc, Pose::from_stage(it.position, it.facing), motion_of(it)));
    // The game's physics moves no NPC while that is dormant.
    let activated = |event: &Event| if let Event::Activated { npc, .. } = event { Some(*npc) } else { None };
    let activated: Vec<_> = frame.events().iter().filter_map(activated).collect();
    for (id, pose, new_motion) in placed.chain(moved) {
        let npc = greenroom.entity(id).and_then(|entity| npcs.get_mut(entity).ok());
        let Some((mut transform, mut known, mut motion, child_of)) = npc else { continue };
        *motion = new_motion;
        if snapshot.body(id).is_some_and(|body| !body.moved_by_game || body.is_dormant || activated.contains(&id)) {
            *known = pose;
            pose.apply(&mut transform, child_of.and_then(|it| parents.get(it.parent()).ok()));
        }
    }
}

fn motion_of(motion: &Motion) -> NpcMotion {
    NpcMotion {
        velocity: vector(motion.velocity),
        facing: vector(motion.facing),
        acceleration: vector(motion.acceleration),
        turn_rate: motion.turn_rate,
        desired_velocity: vector(motion.desired_velocity),
        next_corner: motion.next_corner.map(vector),
        stop_distance: motion.stop_distance,
    }
}

/// Converts a vector from the stage's version of glam, which needn't be Bevy's.
fn vector(vector: greenroom::glam::Vec3) -> Vec3 {
    vector.to_array().into()
}
