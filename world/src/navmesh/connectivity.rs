//! Which regions of a mesh can be reached from which: on foot, through doors, and by links.

use super::placed_links::PlacedLinks;
use super::point::NavPoint;
use super::regions::{MeshRegions, Sets};

#[derive(Debug)]
pub(super) struct Connectivity {
    pub regions: MeshRegions,
    /// Each region's island. Regions of one island are joined on foot, with no door between them.
    pub islands: Vec<u32>,
    /// The same where doors count as open.
    pub islands_through_doors: Vec<u32>,
    /// The links between two regions, in order: where each starts, its number, and where it ends.
    links: Vec<[u32; 3]>,
}

impl Connectivity {
    pub fn new(regions: MeshRegions, links: &PlacedLinks, region_at: impl Fn(&MeshRegions, NavPoint) -> u32) -> Self {
        let mut sets = Sets::new(regions.regions.len());
        for (region, number) in regions.regions.iter().zip(0..) {
            for &neighbour in &region.neighbours {
                sets.merge(number, neighbour);
            }
        }
        let islands = sets.labels();

        let mut between = Vec::new();
        for (link, number) in links.all().iter().zip(0..) {
            let [from, to] = [link.from, link.to].map(|end| region_at(&regions, end));
            if from != to {
                between.push([from, number, to]);
            }
            if link.is_door {
                sets.merge(from, to);
            }
        }
        between.sort_unstable();
        Self { regions, islands, islands_through_doors: sets.labels(), links: between }
    }

    /// The number of each link that leaves a region, with the region where it ends.
    pub fn links_from(&self, region: u32) -> impl Iterator<Item = (u32, u32)> {
        let first = self.links.partition_point(|[from, ..]| *from < region);
        self.links[first..].iter().take_while(move |[from, ..]| *from == region).map(|&[_, link, to]| (link, to))
    }
}
