//! What is reported of a model, in the file's own units.

use crate::soup::Polygons;
use glam::Vec3;
use rustc_hash::FxHashMap;

#[derive(Debug, PartialEq)]
pub struct Facts {
    pub triangles: usize,
    pub bounds: [[f64; 3]; 2],
    /// After welding, every edge has exactly two faces.
    pub watertight: bool,
    /// Signed, and known only for a watertight mesh whose faces are all wound alike.
    pub volume: Option<f64>,
}

/// The geometry as the file has it.
pub struct Survey {
    pub(crate) triangles: usize,
    pub(crate) origin: [f64; 3],
    /// These and the positions are measured from `origin`.
    pub(crate) bounds: [Vec3; 2],
    pub(crate) positions: Vec<Vec3>,
    pub(crate) indices: Vec<u32>,
    pub(crate) polygons: Option<Polygons>,
}

impl Survey {
    pub fn facts(&self) -> Facts {
        let (watertight, consistent) = self.pair_edges(&self.weld());
        Facts {
            triangles: self.triangles,
            bounds: self.bounds.map(|corner| [0, 1, 2].map(|axis| self.origin[axis] + f64::from(corner[axis]))),
            watertight,
            volume: (watertight && consistent).then(|| self.volume()),
        }
    }

    /// For each vertex, the first that is within a millionth of the diagonal of it; for polygons, in its very place.
    fn weld(&self) -> Vec<u32> {
        const CELL: f32 = 32.0;
        let [low, high] = self.bounds;
        let longest = (high - low).max_element();
        let unit = 1e6 / ((high - low) / longest).length();
        let reach = if self.polygons.is_some() { 0.0 } else { 1.0 };
        let key = |x: u32, y: u32, z: u32| u64::from(x) | u64::from(y) << 20 | u64::from(z) << 40;
        let mut newest = FxHashMap::with_capacity_and_hasher(self.positions.len(), Default::default());
        let mut older = vec![u32::MAX; self.positions.len()];
        let mut weld = |(index, position): (usize, &Vec3)| {
            let at = (position.clamp(low, high) - low) / longest * unit + CELL / 2.0;
            let [from, own, to] =
                [-reach, 0.0, reach].map(|shift| ((at + shift) / CELL).to_array().map(|axis| axis as u32));
            for z in from[2]..=to[2] {
                for y in from[1]..=to[1] {
                    for x in from[0]..=to[0] {
                        let mut other = newest.get(&key(x, y, z)).copied().unwrap_or(u32::MAX);
                        while other != u32::MAX {
                            if ((self.positions[other as usize] - *position) / longest * unit).length_squared() <= reach
                            {
                                return other;
                            }
                            other = older[other as usize];
                        }
                    }
                }
            }
            older[index] = newest.insert(key(own[0], own[1], own[2]), index as u32).unwrap_or(u32::MAX);
            index as u32
        };
        self.positions.iter().enumerate().map(&mut weld).collect()
    }

    /// Calls `visit` with each directed edge of each face that welding has not collapsed.
    fn each_edge(&self, welded: &[u32], mut visit: impl FnMut(u32, u32)) {
        let mut face = |corners: &[u32]| {
            let ends = corners[1..].iter().chain(&corners[..1]);
            let edges = corners
                .iter()
                .zip(ends)
                .map(|(from, to)| (welded[*from as usize], welded[*to as usize]))
                .filter(|(from, to)| from != to);
            if edges.clone().count() >= 3 {
                edges.for_each(|(from, to)| visit(from, to));
            }
        };
        let Some(Polygons { corners, sizes }) = &self.polygons else {
            return self.indices.chunks_exact(3).for_each(face);
        };
        let mut start = 0;
        for size in sizes {
            face(&corners[start..start + *size as usize]);
            start += *size as usize;
        }
    }

    /// Whether every edge has two faces, and whether those two always run along it in opposite directions.
    fn pair_edges(&self, welded: &[u32]) -> (bool, bool) {
        // A counting sort by lower end leaves only a few edges to compare at each vertex.
        let mut ends = vec![0u32; welded.len() + 1];
        self.each_edge(welded, |from, to| ends[from.min(to) as usize + 1] += 1);
        for vertex in 0..welded.len() {
            ends[vertex + 1] += ends[vertex];
        }
        let mut edges = vec![0u32; ends[welded.len()] as usize];
        self.each_edge(welded, |from, to| {
            let next = &mut ends[from.min(to) as usize];
            edges[*next as usize] = from.max(to) << 1 | u32::from(from < to);
            *next += 1;
        });
        let (mut start, mut consistent) = (0, true);
        for end in ends {
            let own = &mut edges[start..end as usize];
            own.sort_unstable();
            for run in own.chunk_by(|a, b| a >> 1 == b >> 1) {
                let [first, second] = run else { return (false, false) };
                consistent &= first != second;
            }
            start = end as usize;
        }
        (!edges.is_empty(), consistent)
    }

    fn volume(&self) -> f64 {
        let centre = self.bounds[0].midpoint(self.bounds[1]);
        let tetrahedron = |triangle: &[u32]| {
            let [a, b, c] =
                [0, 1, 2].map(|corner| (self.positions[triangle[corner] as usize] - centre).to_array().map(f64::from));
            (0..3)
                .map(|axis| a[axis] * (b[(axis + 1) % 3] * c[(axis + 2) % 3] - b[(axis + 2) % 3] * c[(axis + 1) % 3]))
                .sum::<f64>()
        };
        self.indices.chunks_exact(3).map(tetrahedron).sum::<f64>() / 6.0
    }
}
