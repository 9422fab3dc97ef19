//! Puts a model's parts in the order to draw them, and deals with those that were made for another viewer.

use crate::finish::bounds_of;
use crate::soup::Soup;
use glam::{Vec3, Vec3Swizzles};
use vitrine_geometry::Mesh;
use vitrine_geometry::model::Part;

fn indices_of<'a>(mesh: &'a Mesh, part: &Part) -> &'a [u32] {
    &mesh.indices[part.start as usize..part.end as usize]
}

/// Returns whether every part is still there.
pub fn arrange(soup: &mut Soup, bounds: [Vec3; 2]) -> bool {
    let mesh = &mut soup.mesh;
    if mesh.materials.iter().all(|material| material.is_double_sided > 0) && is_inside_out(mesh, bounds) {
        turn_right_side_out(soup);
    }
    let mesh = &soup.mesh;
    if !mesh.materials.iter().any(|material| material.is_see_through()) {
        let materials = &soup.mesh.materials;
        let kind =
            |part: &Part| (materials[part.material as usize].layer, materials[part.material as usize].is_double_sided);
        soup.mesh.parts.sort_by_key(kind);
        return true;
    }
    let mut boxed: Vec<_> = mesh.parts.iter().map(|part| (*part, bounds_of(mesh, indices_of(mesh, part)))).collect();
    let plane = shadow_plane(mesh, &boxed, bounds);
    boxed.retain(|(part, _)| Some(part.start) != plane.map(|plane| plane.start));
    // What is see-through goes from small to large, which is most often from the inside out.
    boxed.sort_by_key(|(part, [low, high])| {
        let material = mesh.material_of(part);
        (
            material.layer,
            if material.is_see_through() { low.distance(*high).to_bits() } else { material.is_double_sided },
        )
    });
    soup.mesh.parts = boxed.into_iter().map(|(part, _)| part).collect();
    if let Some(Part { start, end, .. }) = plane {
        soup.mesh.indices.drain(start as usize..end as usize);
        for part in soup.mesh.parts.iter_mut().filter(|part| part.start >= end) {
            (part.start, part.end) = (part.start - (end - start), part.end - (end - start));
        }
        soup.notice("Its shadow plane is left out, as the scene gives it a real shadow.".into());
    }
    plane.is_none()
}

/// A see-through sheet that lies flat under all of the rest, and is wider.
fn shadow_plane(mesh: &Mesh, boxed: &[(Part, [Vec3; 2])], [bottom, top]: [Vec3; 2]) -> Option<Part> {
    let width = |[low, high]: [Vec3; 2]| (high - low).xz().max_element();
    let lies_under = |high: Vec3| high.y - bottom.y < (top.y - bottom.y) * 0.03;
    let sheets = boxed.iter().filter(|(part, [_, high])| mesh.material_of(part).is_see_through() && lies_under(*high));
    let (sheet, own) = sheets.max_by(|a, b| width(a.1).total_cmp(&width(b.1)))?;
    let others = boxed.iter().filter(|(part, _)| part.start != sheet.start).map(|(_, bounds)| *bounds);
    let rest = others.reduce(|[low, high], [other_low, other_high]| [low.min(other_low), high.max(other_high)])?;
    let is_apart = boxed.iter().all(|(part, _)| {
        (part.start, part.end) == (sheet.start, sheet.end) || part.end <= sheet.start || part.start >= sheet.end
    });
    (is_apart && width(rest) > 0.0 && width(*own) > width(rest) * 1.1).then_some(*sheet)
}

fn face_of(mesh: &Mesh, triangle: &[u32]) -> (Vec3, Vec3) {
    let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize].position);
    (a, (b - a).cross(c - a))
}

/// Whether it encloses a volume that is clearly below zero. A sample of a large mesh's faces is enough to tell.
fn is_inside_out(mesh: &Mesh, [low, high]: [Vec3; 2]) -> bool {
    let step = (mesh.indices.len() / 60_000) | 1;
    let faces = mesh.indices.chunks_exact(3).step_by(step).map(|triangle| face_of(mesh, triangle));
    let volume: f32 = faces.map(|(corner, face)| (corner - low.midpoint(high)).dot(face)).sum();
    volume * (step as f32) / 6.0 < -0.05 * (high - low).element_product()
}

fn turn_right_side_out(soup: &mut Soup) {
    let mesh = &mut soup.mesh;
    let along_normal = |triangle: &[u32]| face_of(mesh, triangle).1.dot(mesh.vertices[triangle[0] as usize].normal);
    // Some files have only their winding wrong.
    if mesh.indices.chunks_exact(3).map(along_normal).sum::<f32>() > 0.0 {
        mesh.vertices.iter_mut().for_each(|vertex| vertex.normal *= -1.0);
        soup.posed.iter_mut().for_each(|(_, _, normal)| *normal *= -1.0);
        soup.rig.shifts.iter_mut().for_each(|shift| shift.normal *= -1.0);
    }
    mesh.indices.chunks_exact_mut(3).for_each(|triangle| triangle.swap(1, 2));
}
