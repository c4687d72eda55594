//! From a tree of nodes to triangles in the world.

use super::document::{Document, look_up};
use crate::{Geometry, text::excerpt};
use glam::{DVec3, DVec4, Mat4, Quat, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::{Index, Node, validation::Checked::Valid};

/// A small file can ask for any number of instances.
const MAX_VERTICES_AND_TRIANGLES: usize = 100_000_000;

pub(super) fn flatten(name: &str, document: &Document) -> Result<Geometry, String> {
    let nodes = &document.root.nodes;
    let (mut geometry, mut seen, mut size) = (Geometry::new(name), vec![false; nodes.len()], 0usize);
    let mut open: Vec<(Index<Node>, Mat4)> =
        roots(document)?.into_iter().rev().map(|node| (node, Mat4::IDENTITY)).collect();
    while let Some((index, parent)) = open.pop() {
        let node = look_up(nodes, index, "node")?;
        let blame = |cause: String| match &node.name {
            Some(name) => format!("node {index} (`{}`): {cause}", excerpt(name)),
            None => format!("node {index}: {cause}"),
        };
        if std::mem::replace(&mut seen[index.value()], true) {
            return Err(blame("it is its own ancestor, or has two parents".to_owned()));
        }
        let transform = parent * local_transform(node);
        open.extend(node.children.iter().flatten().rev().map(|&child| (child, transform)));
        let Some(mesh) = node.mesh else { continue };
        let instances = instances(document, node).map_err(blame)?;
        for primitive in &look_up(&document.root.meshes, mesh, "mesh").map_err(blame)?.primitives {
            let (vertices, triangles) = triangles(document, primitive).map_err(blame)?;
            size = size.saturating_add((vertices.len() + triangles.len()).saturating_mul(instances.len()));
            if size > MAX_VERTICES_AND_TRIANGLES {
                return Err(format!("it has over {MAX_VERTICES_AND_TRIANGLES} vertices and triangles"));
            }
            let material = primitive.material.map(|at| look_up(&document.root.materials, at, "material"));
            let material = material.transpose().map_err(blame)?.and_then(|material| material.name.as_deref());
            geometry = geometry.material(material.unwrap_or(""));
            for transform in instances.iter().map(|&instance| transform * instance) {
                if !transform.is_finite() {
                    return Err(blame("its transform is not made of numbers".to_owned()));
                }
                let mirrored = transform.determinant() < 0.0;
                geometry.append(
                    vertices.iter().map(|&vertex| transform.transform_point3(vertex)),
                    triangles.iter().map(|&[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] }),
                );
            }
        }
    }
    if geometry.triangle_count() == 0 {
        return Err("its scene has no triangles".to_owned());
    }
    Ok(geometry)
}

/// Those of the default scene, or else of the first. With no scene, every node that has no parent.
fn roots(Document { root, .. }: &Document) -> Result<Vec<Index<Node>>, String> {
    if !root.scenes.is_empty() {
        return Ok(look_up(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?.nodes.clone());
    }
    let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten());
    let children: std::collections::BTreeSet<usize> = children.map(Index::value).collect();
    Ok((0..root.nodes.len()).filter(|node| !children.contains(node)).map(|node| Index::new(node as u32)).collect())
}

fn local_transform(node: &Node) -> Mat4 {
    if let Some(matrix) = &node.matrix {
        return Mat4::from_cols_array(matrix);
    }
    let rotation = node.rotation.map_or(Vec4::W, |rotation| rotation.0.into());
    compose(node.translation.map_or(Vec3::ZERO, Vec3::from), rotation, node.scale.map_or(Vec3::ONE, Vec3::from))
}

fn compose(translation: Vec3, rotation: Vec4, scale: Vec3) -> Mat4 {
    Mat4::from_scale_rotation_translation(scale, Quat::from_vec4(rotation.normalize_or(Vec4::W)), translation)
}

/// Where `EXT_mesh_gpu_instancing` puts a node's mesh. Without it, at the node.
fn instances(document: &Document, node: &Node) -> Result<Vec<Mat4>, String> {
    let extension = node.extensions.as_ref().and_then(|all| all.others.get("EXT_mesh_gpu_instancing"));
    let accessor =
        |name| extension?["attributes"][name].as_u64().map(|at| Index::new(at.try_into().unwrap_or(u32::MAX)));
    let translations = accessor("TRANSLATION").map_or(Ok(Vec::new()), |at| document.read::<3>(at))?;
    let rotations = accessor("ROTATION").map_or(Ok(Vec::new()), |at| document.read::<4>(at))?;
    let scales = accessor("SCALE").map_or(Ok(Vec::new()), |at| document.read::<3>(at))?;
    let vector = |all: &[[f64; 3]], at: usize, or| all.get(at).map_or(or, |&vector| DVec3::from(vector).as_vec3());
    let instance = |at| {
        let rotation = rotations.get(at).map_or(Vec4::W, |&rotation: &[f64; 4]| DVec4::from(rotation).as_vec4());
        compose(vector(&translations, at, Vec3::ZERO), rotation, vector(&scales, at, Vec3::ONE))
    };
    Ok((0..translations.len().max(rotations.len()).max(scales.len()).max(1)).map(instance).collect())
}

fn triangles(document: &Document, primitive: &Primitive) -> Result<(Vec<Vec3>, Vec<[u32; 3]>), String> {
    let Valid(mode) = primitive.mode else { return Err("a primitive has an unknown mode".to_owned()) };
    let has_faces = matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)).filter(|_| has_faces) else {
        return Ok(Default::default());
    };
    let vertices: Vec<Vec3> = document.read(positions)?.into_iter().map(|at| DVec3::from(at).as_vec3()).collect();
    if let Some(at) = vertices.iter().position(|vertex| !vertex.is_finite()) {
        return Err(format!("vertex {at} is {}, which is not a place", vertices[at]));
    }
    let indices: Vec<u32> = match primitive.indices {
        Some(indices) => document.read(indices)?.into_iter().map(|[index]| index as u32).collect(),
        None => (0..vertices.len() as u32).collect(),
    };
    if let Some(index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
        return Err(format!("a triangle uses vertex {index}, but there are only {}", vertices.len()));
    }
    let threes = indices.windows(3);
    let triangles = match (mode, indices.as_chunks()) {
        (Mode::TriangleStrip, _) => {
            threes.enumerate().map(|(at, three)| [three[0], three[1 + at % 2], three[2 - at % 2]]).collect()
        }
        (Mode::TriangleFan, _) => threes.map(|three| [indices[0], three[1], three[2]]).collect(),
        (_, (triangles, [])) => triangles.to_vec(),
        _ => return Err(format!("{} corners are not a whole number of triangles", indices.len())),
    };
    Ok((vertices, triangles))
}
