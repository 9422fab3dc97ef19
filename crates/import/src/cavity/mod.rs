//! Finds what a model would hold, standing upright, up to its lowest spill point.
//!
//! Water is raised through a grid, and stays in some regions: a cup's bowl, but also its solid wall, and the saucer.
//! The cavity is the one with the most room in it. A model that is no vessel is filled inside its skin.

mod choice;
mod grid;
mod regions;
mod surface;

use crate::normals;
use choice::{choose, is_solid_at};
use glam::{Vec3, vec3};
use grid::{Grid, POINTS};
use regions::{between_walls, clearances, regions};
use rustc_hash::FxHashSet;
use vitrine_geometry::model::{Cavity, Model, Part};
use vitrine_geometry::{Mesh, Vertex};

/// Distances are shares of the model's longest side. With less room than this, a space holds nothing.
const LEAST_ROOM: f32 = 0.004;
/// With less of a cavity's wall see-through than this, the liquid would not show, so the whole model is made glass.
const LEAST_GLASS: f32 = 0.15;
/// The liquid is drawn this far inside the walls, so that it never shows through a label.
const INSET: f32 = 0.0015;

type Triangle = [Vec3; 3];

pub struct Surveyed {
    pub cavity: Cavity,
    /// In the file's units. `None` if it holds nothing.
    pub capacity: Option<f64>,
}

/// Some of a grid's points, and the most room that there is among them.
struct Space<'a> {
    grid: Grid<'a>,
    is_in: Vec<bool>,
    room: f32,
}

pub fn survey_cavity(model: &Model, z_up: bool) -> Surveyed {
    let upright = |point: Vec3| if z_up { vec3(point.x, point.z, -point.y) } else { point };
    let own = |point: Vec3| if z_up { vec3(point.x, -point.z, point.y) } else { point };
    let mesh = &*model.mesh;
    let [glass, solid] = [true, false].map(|is_see_through| triangles_of(mesh, is_see_through, upright));
    let glass_count = if is_backed(&glass, &solid) { 0 } else { glass.len() };
    let all = if glass.is_empty() { solid } else { [glass, solid].concat() };
    let (space, is_in_glass) = best_space(&all, glass_count);
    let mut cavity = Cavity { hull: hull(mesh), is_in_glass, ..Cavity::default() };
    let Some(Space { grid, is_in, .. }) = space else { return Surveyed { cavity, capacity: None } };

    let (positions, indices) = surface::around(&grid, &is_in);
    let capacity = surface::volume(&positions, &indices) * f64::from(model.extent.longest).powi(3);
    let mut indices = surface::simplified(&positions, indices);
    let kept = crate::compact(&mut indices, positions.len());
    let vertices = kept.iter().map(|index| Vertex { position: own(positions[*index as usize]), ..Vertex::default() });
    cavity.mesh = Mesh { vertices: vertices.collect(), indices, ..Mesh::default() };
    inset(&mut cavity.mesh);
    normals::fill_in(&mut cavity.mesh);
    Surveyed { cavity, capacity: Some(capacity) }
}

/// SketchUp gives each face of a glass an opaque back, which would hide the liquid. A sample of faces is enough to tell.
fn is_backed(glass: &[Triangle], solid: &[Triangle]) -> bool {
    let place =
        |[a, b, c]: &Triangle| [a.min(*b).min(*c), a.max(*b).max(*c)].map(|end| end.to_array().map(f32::to_bits));
    let mut unbacked: FxHashSet<_> = glass.iter().step_by(glass.len() / 64 + 1).map(place).collect();
    let sampled = unbacked.len();
    solid.iter().filter(|_| sampled > 0).for_each(|triangle| _ = unbacked.remove(&place(triangle)));
    unbacked.len() * 4 < sampled
}

/// Returns the space, and whether it is in glass. The first `glass_count` triangles are the see-through ones.
///
/// The glass alone is the vessel, whatever stands in it or by it, unless it needs the rest: a label may be a part of its wall.
fn best_space(all: &[Triangle], glass_count: usize) -> (Option<Space<'_>>, bool) {
    let whole = space_in(all);
    let glass = (1..all.len()).contains(&glass_count).then(|| space_in(&all[..glass_count])).flatten();
    let is_in_glass = whole.as_ref().is_some_and(|whole| whole.share_walled_by(glass_count) >= LEAST_GLASS);
    let is_enough = |glass: &Space, whole: &Space| {
        if is_in_glass { glass.volume() > whole.volume() * 0.9 } else { glass.room > whole.room * 0.25 }
    };
    match glass.filter(|glass| whole.as_ref().is_none_or(|whole| is_enough(glass, whole))) {
        Some(glass) => (Some(glass), true),
        None => (whole, is_in_glass),
    }
}

impl Space<'_> {
    fn volume(&self) -> f32 {
        self.is_in.iter().filter(|is_in| **is_in).count() as f32 * self.grid.step.element_product()
    }

    /// The share of its wall that is among the first `count` triangles.
    fn share_walled_by(&self, count: usize) -> f32 {
        let cuts = surface::exits(&self.is_in).filter_map(|exit| self.grid.cut(exit.link, exit.axis, !exit.is_forward));
        let (own, all) = cuts.fold((0, 0), |(own, all), cut| (own + u32::from(cut.triangle() < count), all + 1));
        own as f32 / all.max(1) as f32
    }
}

fn triangles_of(mesh: &Mesh, is_see_through: bool, upright: impl Fn(Vec3) -> Vec3) -> Vec<Triangle> {
    // A blended surface is also listed as a cut-out, and is taken once.
    let is_blended = |part: &Part| {
        mesh.parts.iter().any(|other| other.start == part.start && mesh.material_of(other).is_see_through())
    };
    let mut runs: Vec<_> = mesh
        .parts
        .iter()
        .filter(|part| is_blended(part) == is_see_through)
        .map(|part| (part.start, part.end))
        .collect();
    runs.sort_unstable();
    runs.dedup_by_key(|run| run.0);
    let triangles = runs.into_iter().flat_map(|(start, end)| mesh.indices[start as usize..end as usize].as_chunks().0);
    let corners =
        triangles.map(|triangle: &[u32; 3]| triangle.map(|corner| upright(mesh.vertices[corner as usize].position)));
    corners.filter(|[a, b, c]| a != b || a != c).collect()
}

fn bounds(points: impl Iterator<Item = Vec3>) -> [Vec3; 2] {
    points.fold([Vec3::MAX, Vec3::MIN], |[low, high], point| [low.min(point), high.max(point)])
}

/// Looks over the whole model, and then more closely if the space is only a part of it.
fn space_in(triangles: &[Triangle]) -> Option<Space<'_>> {
    let whole @ [bottom, top] = bounds(triangles.iter().flatten().copied());
    let is_open = !is_closed(triangles);
    let found = (!triangles.is_empty()).then(|| space_within(triangles, whole, is_open))??;
    let [low, high] =
        bounds((0..POINTS).filter(|point| found.is_in[*point]).map(|point| found.grid.position_of(point)));
    let [low, high] = [(low - found.grid.step * 2.5).max(bottom), (high + found.grid.step * 2.5).min(top)];
    let is_small = ((high - low) / (top - bottom)).min_element() < 0.7;
    let closer = is_small.then(|| space_within(triangles, [low, high], is_open)).flatten();
    // A finer grid may find a leak that the first did not.
    Some(closer.filter(|closer| closer.room > found.room * 0.7).unwrap_or(found))
}

fn space_within(triangles: &[Triangle], bounds: [Vec3; 2], is_open: bool) -> Option<Space<'_>> {
    let grid = Grid::new(triangles, bounds);
    let (labels, regions) = regions(&grid, is_open);
    let is_chosen = choose(&regions, |region| is_solid_at(triangles, grid.position_of(region.heart)));
    let mut is_in: Vec<bool> = labels.iter().map(|label| is_chosen.get(*label as usize) == Some(&true)).collect();
    let chosen = regions.iter().zip(&is_chosen).filter(|(_, is_chosen)| **is_chosen);
    let mut room = chosen.map(|(region, _)| region.room).fold(0.0, f32::max);
    if room < (bounds[1] - bounds[0]).min_element() * 0.2 && is_open {
        let shell = between_walls(&grid);
        let shell_room = clearances(&grid, &shell, false).into_iter().fold(0.0, f32::max);
        if shell_room > room * 3.0 {
            (is_in, room) = (shell, shell_room);
        }
    }
    (room > LEAST_ROOM.max(grid.step.min_element())).then_some(Space { grid, is_in, room })
}

/// In a closed mesh each edge is also run along the other way, so a sum that changes sign with the way is zero.
fn is_closed(triangles: &[Triangle]) -> bool {
    // A linear hash would not do: the edges round a symmetrical hole cancel in it.
    let mix = |state: u64, word: u64| {
        let spread = (state.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (spread ^ spread >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    let mark = |corner: Vec3| (corner + 0.0).to_array().map(|axis| axis.to_bits().into()).into_iter().fold(1, mix);
    let edge = |from: u64, to: u64| mix(from, to).wrapping_sub(mix(to, from));
    let around = |[a, b, c]: [u64; 3]| edge(a, b).wrapping_add(edge(b, c)).wrapping_add(edge(c, a));
    triangles.iter().map(|triangle| around(triangle.map(mark))).fold(0, u64::wrapping_add) == 0
}

fn inset(mesh: &mut Mesh) {
    let mut outward = vec![Vec3::ZERO; mesh.vertices.len()];
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|corner| mesh.vertices[corner as usize].position);
        triangle.iter().for_each(|corner| outward[*corner as usize] += (b - a).cross(c - a).normalize_or_zero());
    }
    for (vertex, outward) in mesh.vertices.iter_mut().zip(outward) {
        vertex.position -= outward.normalize_or_zero() * INSET;
    }
}

/// The farthest points in 98 directions.
fn hull(mesh: &Mesh) -> Vec<Vec3> {
    let lattice = (0..62).map(|index| vec3((index % 5) as f32, (index / 5 % 5) as f32, (index / 25) as f32) - 2.0);
    let axes: Vec<Vec3> = lattice.filter(|axis| axis.abs().max_element() == 2.0).collect();
    let mut is_drawn = vec![false; mesh.vertices.len()];
    mesh.indices.iter().for_each(|index| is_drawn[*index as usize] = true);
    let mut farthest = vec![[(f32::MIN, Vec3::ZERO); 2]; axes.len()];
    for (vertex, _) in mesh.vertices.iter().zip(is_drawn).filter(|(_, is_drawn)| *is_drawn) {
        for (ends, axis) in farthest.iter_mut().zip(&axes) {
            let along = vertex.position.dot(*axis);
            for (end, along) in ends.iter_mut().zip([along, -along]).filter(|(end, along)| *along > end.0) {
                *end = (along, vertex.position);
            }
        }
    }
    farthest.into_iter().flatten().map(|(_, point)| point).collect()
}
