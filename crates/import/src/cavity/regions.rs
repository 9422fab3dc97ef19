//! The spaces from which liquid could not run out, and their shapes.

use super::grid::{Grid, POINTS, SIDES, STRIDES, coordinates};
use glam::Vec3;

/// A point's region, where it has none.
pub const DRAINED: u32 = u32::MAX;

pub struct Region {
    /// No way leads out of it at all. Otherwise it is a pool, open at the top.
    pub is_sealed: bool,
    /// It has a side on the open air, or on a pool.
    pub is_exposed: bool,
    pub bounds: [Vec3; 2],
    /// The point that is farthest from its walls, and how far that is.
    pub heart: usize,
    pub room: f32,
}

/// Sets of points that are joined. Point 0 is outside, and always stands for its set.
struct Sets(Vec<u32>);

impl Sets {
    fn find(&mut self, point: usize) -> u32 {
        let mut at = point;
        while self.0[at] as usize != at {
            self.0[at] = self.0[self.0[at] as usize];
            at = self.0[at] as usize;
        }
        at as u32
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}

fn is_on_side([x, y, z]: [usize; 3]) -> bool {
    x == 0 || z == 0 || x == SIDES[0] - 1 || z == SIDES[2] - 1 || y == SIDES[1] - 1
}

/// Raises the water a layer at a time. Returns which points it stays at, and which it cannot reach from outside at all.
fn flood(grid: &Grid, has_floor: bool) -> (Vec<bool>, Vec<bool>) {
    let (mut sets, mut is_held) = (Sets((0..POINTS as u32).collect()), vec![false; POINTS]);
    for layer in 1..SIDES[1] {
        let points = layer * STRIDES[1]..(layer + 1) * STRIDES[1];
        for point in points.clone() {
            let at = coordinates(point);
            if is_on_side(at) || layer == 1 && !has_floor && !grid.is_cut(point - STRIDES[1], 1) {
                sets.join(point, 0);
            }
            for axis in (0..3).filter(|axis| at[*axis] > usize::from(*axis == 1)) {
                if !grid.is_cut(point - STRIDES[axis], axis) {
                    sets.join(point, point - STRIDES[axis]);
                }
            }
        }
        points.for_each(|point| is_held[point] = sets.find(point) != 0);
    }
    let is_sealed = (0..POINTS).map(|point| is_held[point] && sets.find(point) != 0).collect();
    (is_held, is_sealed)
}

/// For each point that `is_in`, about how far it is from the nearest that is not, or from a wall if `walls` count.
pub fn clearances(grid: &Grid, is_in: &[bool], has_walls: bool) -> Vec<f32> {
    let mut room: Vec<f32> = is_in.iter().map(|is_in| if *is_in { f32::MAX } else { 0.0 }).collect();
    let mut near = |point: usize, other: usize, axis: usize| {
        let is_end = !is_in[other] || has_walls && grid.is_cut(point.min(other), axis);
        room[point] = room[point].min(if is_end { grid.step[axis] / 2.0 } else { room[other] + grid.step[axis] });
    };
    for point in (0..POINTS).filter(|point| is_in[*point]) {
        (0..3).for_each(|axis| near(point, point - STRIDES[axis], axis));
    }
    for point in (0..POINTS).rev().filter(|point| is_in[*point]) {
        (0..3).for_each(|axis| near(point, point + STRIDES[axis], axis));
    }
    room
}

/// Each point's region, and the regions. A floor under the grid closes a base that was left open.
pub fn regions(grid: &Grid, has_floor: bool) -> (Vec<u32>, Vec<Region>) {
    let (is_held, is_sealed) = flood(grid, has_floor);
    let (room, mut sets) = (clearances(grid, &is_held, true), Sets((0..POINTS as u32).collect()));
    let held = || (0..POINTS).filter(|point| is_held[*point]);
    for point in held() {
        for (axis, before) in STRIDES.map(|stride| point - stride).into_iter().enumerate() {
            if is_held[before] && !grid.is_cut(before, axis) {
                sets.join(point, before);
            }
        }
    }
    let (mut labels, mut regions) = (vec![DRAINED; POINTS], Vec::new());
    for point in held() {
        let (first, at) = (sets.find(point) as usize, grid.position_of(point));
        if first == point {
            labels[point] = regions.len() as u32;
            regions.push(Region {
                is_sealed: is_sealed[point],
                is_exposed: false,
                bounds: [at; 2],
                heart: point,
                room: 0.0,
            });
        }
        labels[point] = labels[first];
        let region: &mut Region = &mut regions[labels[point] as usize];
        region.bounds = [region.bounds[0].min(at), region.bounds[1].max(at)];
        region.is_exposed |= STRIDES.iter().any(|stride| !is_sealed[point - stride] || !is_sealed[point + stride]);
        if room[point] > region.room {
            (region.heart, region.room) = (point, room[point]);
        }
    }
    (labels, regions)
}

/// The points that have walls on both sides along two axes: the inside of a shell with holes in it.
pub fn between_walls(grid: &Grid) -> Vec<bool> {
    let mut pairs = vec![0u8; POINTS];
    for (axis, stride) in STRIDES.into_iter().enumerate() {
        for start in (0..POINTS).filter(|point| coordinates(*point)[axis] == 0) {
            let mut cuts = (0..SIDES[axis]).filter(|at| grid.is_cut(start + at * stride, axis));
            let (Some(first), Some(last)) = (cuts.next(), cuts.next_back()) else { continue };
            (first + 1..=last).for_each(|at| pairs[start + at * stride] += 1);
        }
    }
    (0..POINTS).map(|point| pairs[point] >= 2 && point >= STRIDES[1] && !is_on_side(coordinates(point))).collect()
}
