//! Morph targets and skins, as a viewer shows them before any animation plays.

use super::document::{Document, look_up};
use glam::{DMat4, DVec3};
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::{self, Index, validation::Checked::Valid};

/// Moves the vertices by each morph target's share.
pub(super) fn morph(
    document: &Document,
    primitive: &Primitive,
    weights: &[f32],
    vertices: &mut [DVec3],
) -> Result<(), String> {
    for (target, &weight) in primitive.targets.iter().flatten().zip(weights).filter(|(_, weight)| **weight != 0.0) {
        let offsets = target.positions.map_or(Ok(Vec::new()), |at| document.read::<3>(at))?;
        for (vertex, offset) in vertices.iter_mut().zip(offsets) {
            *vertex += DVec3::from(offset) * f64::from(weight);
        }
    }
    Ok(())
}

/// For each joint, what takes a vertex from the pose in which it was bound into the world.
pub(super) struct Skin(Vec<DMat4>);

impl Skin {
    /// `transforms` are those of the scene's nodes in the world.
    pub fn new(document: &Document, skin: Index<json::Skin>, transforms: &[Option<DMat4>]) -> Result<Self, String> {
        let skin = look_up(&document.root.skins, skin, "skin")?;
        let inverses = skin.inverse_bind_matrices.map_or(Ok(Vec::new()), |at| document.read::<16>(at))?;
        let joints = skin.joints.iter().enumerate().map(|(number, joint)| {
            let transform = transforms.get(joint.value()).copied().flatten();
            let transform = transform.ok_or_else(|| format!("its joint, node {joint}, is not in the scene"))?;
            Ok(transform * inverses.get(number).map_or(DMat4::IDENTITY, DMat4::from_cols_array))
        });
        joints.collect::<Result<_, String>>().map(Self)
    }

    /// Moves the vertices into the world. Returns `false` for a primitive that isn't bound to any joint.
    pub fn pose(&self, document: &Document, primitive: &Primitive, vertices: &mut [DVec3]) -> Result<bool, String> {
        let attribute = |semantic| primitive.attributes.get(&Valid(semantic)).copied();
        let sets = (0..).map_while(|set| attribute(Semantic::Joints(set)).zip(attribute(Semantic::Weights(set))));
        let mut sums = vec![(DVec3::ZERO, 0.0); vertices.len()];
        let mut is_bound = false;
        for (joints, weights) in sets {
            is_bound = true;
            let influences = document.read::<4>(joints)?.into_iter().zip(document.read::<4>(weights)?);
            for ((vertex, (sum, total)), (joints, weights)) in vertices.iter().zip(&mut sums).zip(influences) {
                for (joint, weight) in joints.into_iter().zip(weights).filter(|(_, weight)| *weight != 0.0) {
                    let transform =
                        self.0.get(joint as usize).ok_or_else(|| format!("its skin has no joint {joint}"))?;
                    *sum += transform.transform_point3(*vertex) * weight;
                    *total += weight;
                }
            }
        }
        for (vertex, (sum, total)) in vertices.iter_mut().zip(sums).filter(|(_, (_, total))| *total > 0.0) {
            *vertex = sum / total;
        }
        Ok(is_bound)
    }
}
