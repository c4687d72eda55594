//! The shape in a Wavefront OBJ file: its `v`, `f` and `usemtl` lines. Normals and the like are skipped.
//!
//! tobj would do, but its errors carry no line, and it splits concave faces as fans, which covers
//! ground that the face doesn't.

use crate::error::LevelError;
use crate::geometry::{Geometry, MAX_COORDINATE};
use crate::text::excerpt;
use earcut::Earcut;
use glam::Vec3;

/// An `f` statement.
struct Face {
    line: usize,
    /// The material that a `usemtl` statement has named since the face before.
    new_material: Option<String>,
    indices: Vec<u32>,
}

/// Reads an OBJ file's text. The vertices aren't scaled here: `scale` is only for checking their range.
pub(super) fn parse(name: &str, text: &str, scale: f32) -> Result<Geometry, LevelError> {
    let mut vertices = Vec::new();
    let mut faces = Vec::new();
    let mut new_material = None;
    for (line, statement) in statements(text) {
        let blame = |cause| LevelError::new(name, cause).at(line);
        let mut words = statement.split_whitespace();
        match words.next() {
            Some("v") => vertices.push(parse_vertex(words, scale).map_err(blame)?),
            Some("f") => {
                let indices = parse_face(words, vertices.len()).map_err(blame)?;
                faces.push(Face { line, new_material: new_material.take(), indices });
            }
            Some("usemtl") => new_material = Some(statement["usemtl".len()..].trim().to_owned()),
            _ => {}
        }
    }
    if faces.is_empty() {
        return Err(LevelError::new(name, "it has no faces (`f` lines). Is it an OBJ file?".to_owned()));
    }

    // A face may come before its vertices, so faces are resolved last.
    let mut triangles = Vec::with_capacity(faces.len());
    let mut materials = Vec::new();
    for Face { line, new_material, indices } in faces {
        if let Some(material) = new_material {
            materials.push((triangles.len(), material));
        }
        if let Some(missing) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
            let cause = format!("the face uses vertex {}, but the file has only {}", missing + 1, vertices.len());
            return Err(LevelError::new(name, cause).at(line));
        }
        // Exporters write a loose edge or point as a face, which has no surface.
        if indices.len() >= 3 {
            triangulate(&indices, &vertices, &mut triangles);
        }
    }
    Ok(Geometry::from_triangles(name, vertices, triangles).with_materials(materials))
}

/// Each statement with the number of its first line. A final backslash continues a line of numbers.
fn statements(text: &str) -> impl Iterator<Item = (usize, String)> {
    let mut lines = text.lines().map(|line| without_comment(line.trim_start()).trim_end()).zip(1..);
    std::iter::from_fn(move || {
        let (first, number) = lines.next()?;
        let mut statement = first.to_owned();
        while statement.ends_with('\\') && matches!(first.split_whitespace().next(), Some("v" | "f")) {
            statement.pop();
            statement.push(' ');
            statement.push_str(lines.next().map_or("", |(line, _)| line));
        }
        Some((number, statement))
    })
}

/// A line up to its comment. A material's name may hold a `#` that begins none, as in `Material_#25` or `Material #25`.
fn without_comment(line: &str) -> &str {
    let begins_comment = |at: &usize| {
        let before = &line[..*at];
        let after = &line[at + 1..];
        !line.starts_with("usemtl")
            || (before.ends_with([' ', '\t']) && !after.starts_with(|c: char| c.is_ascii_digit()))
    };
    &line[..line.match_indices('#').map(|(at, _)| at).find(begins_comment).unwrap_or(line.len())]
}

fn parse_vertex<'a>(mut words: impl Iterator<Item = &'a str>, scale: f32) -> Result<Vec3, String> {
    let mut coordinate = || {
        let word = words.next().ok_or("a vertex needs three coordinates")?;
        // Exporters that follow the user's locale write a decimal comma.
        match word.replacen(',', ".", 1).parse::<f32>() {
            Ok(number) if (number * scale).abs() <= MAX_COORDINATE => Ok(number),
            Ok(_) => Err(format!(
                "the coordinate `{}` is not a number within {MAX_COORDINATE} m. If the file has other units, scale it",
                excerpt(word)
            )),
            Err(_) => Err(format!("`{}` is not a number", excerpt(word))),
        }
    };
    Ok(Vec3::new(coordinate()?, coordinate()?, coordinate()?))
}

/// A face's vertex indices, from 0. In the file they count from 1, or back from the latest vertex if they are negative.
fn parse_face<'a>(words: impl Iterator<Item = &'a str>, vertices_so_far: usize) -> Result<Vec<u32>, String> {
    let corner = |word: &str| {
        let index = match word.split('/').next().unwrap_or("").parse::<i32>() {
            Ok(0) => return Err("vertices are counted from 1, so there is no vertex 0".to_owned()),
            Ok(back @ ..0) => vertices_so_far as i64 + i64::from(back),
            Ok(number) => i64::from(number) - 1,
            Err(_) => return Err(format!("`{}` is not a vertex number", excerpt(word))),
        };
        u32::try_from(index).map_err(|_| format!("`{}` counts back past the first vertex", excerpt(word)))
    };
    words.map(corner).collect()
}

/// Splits a convex face as a fan, and a concave one by ear clipping. The triangles keep the face's winding.
fn triangulate(face: &[u32], vertices: &[Vec3], triangles: &mut Vec<[u32; 3]>) {
    let corner = |at: usize| vertices[face[at % face.len()] as usize] - vertices[face[0] as usize];
    let normal: Vec3 = (0..face.len()).map(|at| corner(at).cross(corner(at + 1))).sum();
    let turn = |a, b, c| (corner(b) - corner(a)).cross(corner(c) - corner(b)).dot(normal);
    let convex = (0..face.len()).all(|at| turn(at, at + 1, at + 2) >= 0.0);
    match normal.try_normalize() {
        Some(normal) if !convex => {
            let (u, v) = normal.any_orthonormal_pair();
            let flat = (0..face.len()).map(|at| [f64::from(corner(at).dot(u)), f64::from(corner(at).dot(v))]);
            let mut ears: Vec<usize> = Vec::new();
            Earcut::new().earcut(flat, &[], &mut ears);
            for &[a, b, c] in ears.as_chunks().0 {
                triangles.push(if turn(a, b, c) >= 0.0 { [a, b, c] } else { [a, c, b] }.map(|at| face[at]));
            }
        }
        _ => triangles.extend(face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]])),
    }
}
