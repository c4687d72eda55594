//! Searches that many share, and searches with links on a mesh that has landmarks.

use crate::shapes::flat_length;
use greenroom_world::glam::Vec3;
use greenroom_world::*;

/// A maze of 70 by 70 cells, with enough polygons for landmarks and some parts that are cut off.
fn maze(rng: &mut Rng) -> NavMesh {
    let row = |_| (0..70).map(|_| if rng.unit() < 0.3 { '@' } else { '.' }).collect::<String>() + "\n";
    let text = format!("type octile\nheight 70\nwidth 70\nmap\n{}", (0..70).map(row).collect::<String>());
    let mesh = Level::from_bytes("maze.map", text.as_bytes(), &LoadOptions::default()).unwrap().navmesh().clone();
    assert!(mesh.polygons().len() > 600);
    mesh
}

fn random_links(mesh: &NavMesh, count: usize, rng: &mut Rng) -> Vec<(Name, Link)> {
    let link = |number: usize| {
        let from = mesh.random_point(rng).unwrap().position();
        let to = mesh.nearest(from + rng.heading() * rng.between(2.0, 50.0), 100.0).unwrap().position();
        let link = if number.is_multiple_of(2) { Link::two_way(from, to) } else { Link::one_way(from, to) };
        (format!("link {number}").into(), link)
    };
    (0..count).map(link).collect()
}

fn linked(mesh: &NavMesh, links: &[(Name, Link)]) -> NavMesh {
    mesh.clone().with_links(links.iter().map(|(name, link)| (name, link)))
}

#[test]
fn a_path_with_links_is_the_shortest_chain_of_walks_and_links() {
    for (seed, count) in [1, 2, 5, 9].into_iter().enumerate() {
        let mut rng = Rng::new(seed as u64, "test", "links");
        let bare = maze(&mut rng);
        let links = random_links(&bare, count, &mut rng);
        let mesh = linked(&bare, &links);
        let mut finder = PathFinder::default();
        let mut walk = |from: Vec3, to: Vec3| {
            let path = finder.find(&bare, bare.nearest(from, 0.01).unwrap(), bare.nearest(to, 0.01).unwrap());
            if path.status() == PathStatus::Complete { flat_length(&path) } else { f64::INFINITY }
        };

        let mut places: Vec<Vec3> = links.iter().flat_map(|(_, link)| [link.from, link.to]).collect();
        places.extend((0..10).map(|_| bare.random_point(&mut rng).unwrap().position()));
        let mut costs: Vec<Vec<f64>> =
            places.iter().map(|&from| places.iter().map(|&to| walk(from, to)).collect()).collect();
        for (number, (_, link)) in links.iter().enumerate() {
            costs[2 * number][2 * number + 1] = link.from.distance(link.to).into();
            if link.two_way {
                costs[2 * number + 1][2 * number] = link.from.distance(link.to).into();
            }
        }
        let all = 0..places.len();
        for (via, from) in all.clone().flat_map(|via| all.clone().map(move |from| (via, from))) {
            costs[from] = all.clone().map(|to| costs[from][to].min(costs[from][via] + costs[via][to])).collect();
        }

        for (from, to) in all.clone().flat_map(|from| (2 * count..places.len()).map(move |to| (from, to))) {
            let [start, end] = [from, to].map(|at| mesh.nearest(places[at], 0.01).unwrap());
            let path = finder.find(&mesh, start, end);
            let expected = costs[from][to];
            assert_eq!(path.status() == PathStatus::Complete, expected.is_finite());
            assert!(
                expected.is_infinite() || (flat_length(&path) - expected).abs() < 1e-3,
                "{count} links: {path:?} is not {expected} m"
            );
        }
    }
}

#[test]
fn paths_that_share_a_search_are_as_short_as_those_found_alone() {
    for seed in 0..8 {
        let mut rng = Rng::new(seed, "test", "many");
        let mut mesh = maze(&mut rng);
        if seed % 2 == 1 {
            mesh = mesh.carved(&[Obstacle::cylinder([30.0, 0.0, 33.0], 2.0, 2.0)]);
        }
        let mesh = linked(&mesh, &random_links(&mesh, seed as usize / 2 * 2, &mut rng));
        let mut finder = PathFinder::default();
        for spread in [4.0, 100.0] {
            let [centre, goal] = [(); 2].map(|()| mesh.random_point(&mut rng).unwrap());
            let mut near =
                || mesh.nearest(centre.position() + rng.heading() * rng.between(0.0, spread), 200.0).unwrap();
            let starts: Vec<NavPoint> = (0..60).map(|_| near()).chain([goal]).collect();
            let paths = finder.find_many(&mesh, &starts, goal, &PathOptions::default());
            assert_eq!(paths.len(), starts.len());
            for (path, &start) in paths.iter().zip(&starts) {
                let alone = finder.find(&mesh, start, goal);
                assert_eq!((path.unreachable(), path.points()[0]), (alone.unreachable(), start.position()));
                assert!(
                    path.unreachable().is_some() || (flat_length(path) - flat_length(&alone)).abs() < 1e-3,
                    "{path:?} and {alone:?}"
                );
                assert!(
                    path.crossings().iter().all(|it| mesh.link_ends(&it.link).any(|ends| ends == [it.from, it.to]))
                );
            }
        }
    }
}

#[test]
fn those_who_share_a_search_still_keep_out_of_water() {
    let text = "..~~~..\n..~~~..\n..~~~..\n.......";
    let level = Level::from_bytes("pond.grid", text.as_bytes(), &LoadOptions::default()).unwrap();
    let mesh = level.navmesh();
    let [dry, wet, goal] = [[3.5, 0.0, 3.5], [0.5, 0.0, 0.5], [6.5, 0.0, 0.5]].map(|at| mesh.nearest(at, 0.1).unwrap());
    let options = PathOptions::default().cost(Area::WATER, 20.0);
    let mut finder = PathFinder::default();
    let alone = [dry, wet].map(|from| finder.find_with(mesh, from, goal, &options));
    assert_eq!(finder.find_many(mesh, &[dry, wet], goal, &options), alone);
    assert!(alone[1].length() > 8.0);
}

#[test]
fn a_place_from_before_a_change_is_still_understood() {
    let level = Level::bake(Geometry::new("yard").floor([0.0; 3], 20.0, 20.0), &BakeSettings::default()).unwrap();
    let [from, to] = [2.0, 18.0].map(|x| level.navmesh().nearest([x, 0.0, 10.0], 1.0).unwrap());
    let carved = level.navmesh().carved(&[Obstacle::cuboid([10.0, 0.0, 10.0], [1.0, 1.0, 4.0])]);
    assert!(carved.connects(from, to) && carved.raycast(from, to.position()).is_some());
    assert_eq!(PathFinder::default().find(&carved, from, to).status(), PathStatus::Complete);
    let nothing = level.navmesh().carved(&[Obstacle::cylinder([10.0, 0.0, 10.0], 50.0, 2.0)]);
    assert_eq!(PathFinder::default().find(&nothing, from, to).points(), [from.position()]);
}
