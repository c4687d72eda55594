//! Paths on public benchmark maps, against their published lengths.

use greenroom_world::glam::{DVec2, Vec3Swizzles};
use greenroom_world::{Level, Path, PathFinder, PathOptions, PathStatus, ScenRow};
use std::path::PathBuf;

fn data(file: &str) -> PathBuf {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../shared/data");
    std::env::var_os("GREENROOM_DATA").map_or_else(beside, PathBuf::from).join(file)
}

/// Each row's published length, and our path. Rows with an end in a wall have none.
fn solve(file: &std::path::Path, options: PathOptions) -> Vec<(f64, Option<Path>)> {
    let (level, mut finder) = (Level::load(file).unwrap(), PathFinder::default());
    let (mesh, rows) = (level.navmesh(), ScenRow::read(format!("{}.scen", file.display())).unwrap());
    let ends = |row: &ScenRow| mesh.nearest(row.from, 1e-3).zip(mesh.nearest(row.to, 1e-3));
    rows.iter()
        .map(|row| (row.length, ends(row).map(|(from, to)| finder.find_with(mesh, from, to, &options))))
        .collect()
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn every_iron_harvest_path_has_its_published_length() {
    for (options, slack) in [(PathOptions::default(), 1e-4), (PathOptions::default().near_shortest(), 0.02)] {
        let rows = solve(&data("meshes/iron-harvest.mesh"), options);
        assert_eq!(rows.len(), 2000);
        for (row, (published, path)) in rows.into_iter().enumerate() {
            let ratio = f64::from(path.unwrap().length()) / published;
            assert!((-1e-4..slack).contains(&(ratio - 1.0)), "row {row}: {ratio} of {published}");
        }
    }
}

/// Whether a stretch passes through the inside of a blocked cell, or between two that touch at a corner.
fn is_blocked(cells: &[Vec<bool>], from: DVec2, to: DVec2) -> bool {
    let wall = |at: DVec2| !cells.get(at.y as usize).and_then(|row| row.get(at.x as usize)).is_some_and(|open| *open);
    let round = |at: DVec2| {
        [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)].map(|(x, y)| wall(at + DVec2::new(x, y) * 1e-4))
    };
    let mut crossings = vec![0.0, 1.0];
    for (from, to) in [(from.x, to.x), (from.y, to.y)].into_iter().filter(|(from, to)| from != to) {
        let lines = from.min(to).ceil() as i32..=from.max(to).floor() as i32;
        crossings.extend(lines.map(|line| (f64::from(line) - from) / (to - from)));
    }
    crossings.sort_by(f64::total_cmp);
    let pinches = |&share: &f64| {
        share > 0.0
            && share < 1.0
            && matches!(round(from.lerp(to, share)), [true, false, true, false] | [false, true, false, true])
    };
    crossings.iter().any(pinches)
        || crossings.windows(2).any(|pair| round(from.lerp(to, (pair[0] + pair[1]) / 2.0)) == [true; 4])
}

#[test]
fn the_cell_check_sees_walls_and_pinches() {
    let cells = [vec![true, false], vec![false, true]];
    let blocked = |to: [f64; 2]| is_blocked(&cells, DVec2::splat(0.5), to.into());
    assert_eq!([[1.0, 0.2], [1.5, 0.5], [1.5, 1.5]].map(blocked), [false, true, true]);
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn no_grid_path_is_longer_than_published_or_crosses_a_blocked_cell() {
    let files = std::fs::read_dir(data("movingai")).unwrap().map(|entry| entry.unwrap().path());
    let maps: Vec<PathBuf> = files.filter(|file| file.extension().is_some_and(|it| it == "map")).collect();
    assert!(maps.len() >= 6);
    for map in maps {
        let text = std::fs::read_to_string(&map).unwrap();
        let cells: Vec<Vec<bool>> =
            text.lines().skip(4).map(|row| row.chars().map(|c| ".GS".contains(c)).collect()).collect();
        let rows = solve(&map, PathOptions::default());
        assert!(rows.iter().filter(|(_, path)| path.is_none()).count() * 100 <= rows.len(), "{map:?}");
        for (row, (published, path)) in rows.into_iter().enumerate() {
            let Some(path) = path else { continue };
            let through_wall =
                path.points().windows(2).any(|leg| is_blocked(&cells, leg[0].xz().into(), leg[1].xz().into()));
            let is_short = f64::from(path.length()) <= published + 0.006;
            assert!(path.status() == PathStatus::Complete && is_short && !through_wall, "{map:?}, row {row}: {path:?}");
        }
    }
}
