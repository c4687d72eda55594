//! Shortest paths among convex shapes, by Dijkstra over all their corners. It knows nothing of navmeshes.

use glam::DVec2;

pub struct Oracle {
    shapes: Vec<Vec<DVec2>>,
    corners: Vec<DVec2>,
    sees: Vec<Vec<usize>>,
    tolerance: f64,
}

impl Oracle {
    /// Paths stay within the box from `min` to `max`, and may cut `tolerance` metres into a shape.
    pub fn new(min: DVec2, max: DVec2, shapes: Vec<Vec<DVec2>>, tolerance: f64) -> Self {
        let mut oracle = Self { corners: Vec::new(), shapes, sees: Vec::new(), tolerance };
        let is_free =
            |corner: &DVec2| corner.cmpgt(min).all() && corner.cmplt(max).all() && oracle.is_clear(*corner, *corner);
        oracle.corners = oracle.shapes.iter().flatten().copied().filter(is_free).collect();
        oracle.sees = oracle.corners.iter().map(|&corner| oracle.visible_from(corner)).collect();
        oracle
    }

    pub fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        self.shapes.iter().all(|shape| {
            let mut enter = 0.0_f64;
            let mut leave = 1.0_f64;
            for (a, b) in shape.iter().zip(shape.iter().cycle().skip(1)) {
                let [before, after] = [from, to].map(|point| (b - a).normalize().perp_dot(point - a) - self.tolerance);
                match (before > 0.0, after > 0.0) {
                    (false, false) => return true,
                    (false, true) => enter = enter.max(before / (before - after)),
                    (true, false) => leave = leave.min(before / (before - after)),
                    (true, true) => {}
                }
            }
            enter >= leave
        })
    }

    pub fn distance(&self, from: DVec2, to: DVec2) -> f64 {
        let mut costs = vec![f64::INFINITY; self.corners.len()];
        let mut open: Vec<usize> = (0..self.corners.len()).collect();
        for at in self.visible_from(from) {
            costs[at] = from.distance(self.corners[at]);
        }
        while let Some(nearest) = (0..open.len()).min_by(|&a, &b| costs[open[a]].total_cmp(&costs[open[b]])) {
            let at = open.swap_remove(nearest);
            for &other in &self.sees[at] {
                costs[other] = costs[other].min(costs[at] + self.corners[at].distance(self.corners[other]));
            }
        }
        let direct = if self.is_clear(from, to) { from.distance(to) } else { f64::INFINITY };
        self.visible_from(to).into_iter().map(|at| costs[at] + self.corners[at].distance(to)).fold(direct, f64::min)
    }

    fn visible_from(&self, point: DVec2) -> Vec<usize> {
        (0..self.corners.len()).filter(|&at| self.is_clear(point, self.corners[at])).collect()
    }
}
