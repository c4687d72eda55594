//! From a tree of nodes to triangles in the world.
//!
//! Transforms are in `f64`, for which glam uses no SIMD, so every processor adds in the same order and gets the same
//! level.

use super::deform::{self, Skin};
use super::document::{Document, look_up};
use crate::geometry::Geometry;
use crate::text::excerpt;
use glam::{DMat4, DQuat, DVec3, DVec4, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::{Index, Node, validation::Checked::Valid};

/// The limit on a scene's size, since a small file can ask for any number of instances.
const MAX_VERTICES_AND_TRIANGLES: usize = 100_000_000;
/// The bake takes only faces that point up for floors. So a double-sided face is turned over if the Y of its unit normal
/// is below minus this. Walls keep their sides.
const MIN_DOWNWARD_NORMAL: f32 = 0.1;

/// A node of the scene.
struct Placed {
    index: Index<Node>,
    is_visible: bool,
}

/// The triangles of every visible mesh in the scene, in the world's coordinates.
pub(super) fn flatten(name: &str, document: &Document) -> Result<Geometry, String> {
    let (placed, transforms) = place_nodes(document)?;
    let mut geometry = Geometry::new(name);
    let mut size = 0usize;
    for index in placed.iter().filter(|it| it.is_visible).map(|it| it.index) {
        let node = &document.root.nodes[index.value()];
        let blame = |cause: String| blame(index, node, cause);
        let Some(mesh) = node.mesh else { continue };
        let mesh = look_up(&document.root.meshes, mesh, "mesh").map_err(blame)?;
        let weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        let skin = node.skin.map(|skin| Skin::new(document, skin, &transforms)).transpose().map_err(blame)?;
        let instances = instances(document, node).map_err(blame)?;
        for primitive in &mesh.primitives {
            let (mut vertices, triangles) = triangles(document, primitive).map_err(blame)?;
            size = size.saturating_add((vertices.len() + triangles.len()).saturating_mul(instances.len()));
            if size > MAX_VERTICES_AND_TRIANGLES {
                return Err(format!("it has over {MAX_VERTICES_AND_TRIANGLES} vertices and triangles"));
            }
            deform::morph(document, primitive, weights, &mut vertices).map_err(blame)?;
            let mut transform = transforms[index.value()].unwrap_or(DMat4::IDENTITY);
            let was_skinned = match &skin {
                Some(skin) => skin.pose(document, primitive, &mut vertices).map_err(blame)?,
                None => false,
            };
            // A skinned mesh is placed by its joints alone.
            if was_skinned {
                transform = DMat4::IDENTITY;
            }
            let material = primitive.material.map(|at| look_up(&document.root.materials, at, "material"));
            let material = material.transpose().map_err(blame)?;
            geometry = geometry.material(material.and_then(|it| it.name.as_deref()).unwrap_or(""));
            let is_double_sided = material.is_some_and(|it| it.double_sided);
            for transform in instances.iter().map(|&instance| transform * instance) {
                if !transform.is_finite() {
                    return Err(blame("its transform is not made of numbers".to_owned()));
                }
                append(&mut geometry, &vertices, &triangles, transform, is_double_sided);
            }
        }
    }
    if geometry.triangle_count() == 0 {
        return Err("its scene has no triangles".to_owned());
    }
    Ok(geometry)
}

/// Adds one instance of a primitive. A mirrored instance has its winding reversed, so that its floors still face up.
fn append(
    geometry: &mut Geometry,
    vertices: &[DVec3],
    triangles: &[[u32; 3]],
    transform: DMat4,
    is_double_sided: bool,
) {
    let vertices: Vec<Vec3> = vertices.iter().map(|&vertex| transform.transform_point3(vertex).as_vec3()).collect();
    let is_mirrored = transform.determinant() < 0.0;
    let faces_down = |triangle: [u32; 3]| {
        let [a, b, c] = triangle.map(|index| vertices[index as usize]);
        (b - a).cross(c - a).normalize_or_zero().y < -MIN_DOWNWARD_NORMAL
    };
    let triangles = triangles.iter().map(|&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
    let triangles =
        triangles.map(|[a, b, c]| if is_double_sided && faces_down([a, b, c]) { [a, c, b] } else { [a, b, c] });
    geometry.append(vertices.iter().copied(), triangles);
}

/// The scene's nodes, each before its children, and the transform in the world of every node that is among them.
fn place_nodes(document: &Document) -> Result<(Vec<Placed>, Vec<Option<DMat4>>), String> {
    let nodes = &document.root.nodes;
    let mut placed = Vec::new();
    let mut transforms = vec![None; nodes.len()];
    let mut open: Vec<_> = roots(document)?.into_iter().rev().map(|node| (node, DMat4::IDENTITY, true)).collect();
    while let Some((index, parent, is_parent_visible)) = open.pop() {
        let node = look_up(nodes, index, "node")?;
        let transform = parent * local_transform(node);
        if transforms[index.value()].replace(transform).is_some() {
            return Err(blame(index, node, "it is its own ancestor, or has two parents".to_owned()));
        }
        let visibility = node.extensions.as_ref().and_then(|all| all.others.get("KHR_node_visibility"));
        let is_visible = is_parent_visible && visibility.is_none_or(|it| it["visible"] != false);
        open.extend(node.children.iter().flatten().rev().map(|&child| (child, transform, is_visible)));
        placed.push(Placed { index, is_visible });
    }
    Ok((placed, transforms))
}

/// Puts a node's number and name before the cause of an error.
fn blame(index: Index<Node>, node: &Node, cause: String) -> String {
    match &node.name {
        Some(name) => format!("node {index} (`{}`): {cause}", excerpt(name)),
        None => format!("node {index}: {cause}"),
    }
}

/// The root nodes of the default scene, or else of the first. With no scene, every node that has no parent.
fn roots(Document { root, .. }: &Document) -> Result<Vec<Index<Node>>, String> {
    if !root.scenes.is_empty() {
        return Ok(look_up(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?.nodes.clone());
    }
    let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten());
    let children: std::collections::BTreeSet<usize> = children.map(Index::value).collect();
    Ok((0..root.nodes.len()).filter(|node| !children.contains(node)).map(|node| Index::new(node as u32)).collect())
}

fn local_transform(node: &Node) -> DMat4 {
    if let Some(matrix) = &node.matrix {
        return DMat4::from_cols_array(&matrix.map(f64::from));
    }
    let vector = |given: Option<[f32; 3]>, or| given.map_or(or, |it| DVec3::from(it.map(f64::from)));
    let rotation = node.rotation.map_or(DVec4::W, |rotation| rotation.0.map(f64::from).into());
    compose(vector(node.translation, DVec3::ZERO), rotation, vector(node.scale, DVec3::ONE))
}

fn compose(translation: DVec3, rotation: DVec4, scale: DVec3) -> DMat4 {
    DMat4::from_scale_rotation_translation(scale, DQuat::from_vec4(rotation.normalize_or(DVec4::W)), translation)
}

/// The transforms at which `EXT_mesh_gpu_instancing` repeats a node's mesh. Without that extension there is one, the
/// identity.
fn instances(document: &Document, node: &Node) -> Result<Vec<DMat4>, String> {
    let extension = node.extensions.as_ref().and_then(|all| all.others.get("EXT_mesh_gpu_instancing"));
    let accessor =
        |name| extension?["attributes"][name].as_u64().map(|at| Index::new(at.try_into().unwrap_or(u32::MAX)));
    let translations = accessor("TRANSLATION").map_or(Ok(Vec::new()), |at| document.read::<3>(at))?;
    let rotations = accessor("ROTATION").map_or(Ok(Vec::new()), |at| document.read::<4>(at))?;
    let scales = accessor("SCALE").map_or(Ok(Vec::new()), |at| document.read::<3>(at))?;
    let vector = |all: &[[f64; 3]], at: usize, or| all.get(at).map_or(or, |&vector| DVec3::from(vector));
    let instance = |at| {
        let rotation = rotations.get(at).map_or(DVec4::W, |&rotation: &[f64; 4]| DVec4::from(rotation));
        compose(vector(&translations, at, DVec3::ZERO), rotation, vector(&scales, at, DVec3::ONE))
    };
    Ok((0..translations.len().max(rotations.len()).max(scales.len()).max(1)).map(instance).collect())
}

/// A primitive's vertices and triangles. Points and lines give none.
fn triangles(document: &Document, primitive: &Primitive) -> Result<(Vec<DVec3>, Vec<[u32; 3]>), String> {
    let Valid(mode) = primitive.mode else { return Err("a primitive has an unknown mode".to_owned()) };
    let has_faces = matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)).filter(|_| has_faces) else {
        return Ok(Default::default());
    };
    let vertices: Vec<DVec3> = document.read(positions)?.into_iter().map(DVec3::from).collect();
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
    let triangles = match (mode, indices.as_chunks::<3>()) {
        // Every other triangle of a strip has its winding swapped.
        (Mode::TriangleStrip, _) => {
            threes.enumerate().map(|(at, three)| [three[0], three[1 + at % 2], three[2 - at % 2]]).collect()
        }
        (Mode::TriangleFan, _) => threes.map(|three| [indices[0], three[1], three[2]]).collect(),
        (_, (triangles, [])) => triangles.to_vec(),
        _ => return Err(format!("{} corners are not a whole number of triangles", indices.len())),
    };
    Ok((vertices, triangles))
}
