use glam::Vec3;
use vitrine_geometry::Mesh;

/// Faces that meet at more than about 35 degrees keep a sharp edge.
const CREASE: f32 = 0.82;
const MOST_SPLITS: usize = 8;

/// Gives a normal to each vertex that has none, splitting vertices along creases.
/// Returns, for each vertex that it adds, the one that that is a copy of.
pub fn fill_in(mesh: &mut Mesh) -> Vec<u32> {
    let Mesh { vertices, indices, .. } = mesh;
    let lacking: Vec<bool> = vertices.iter().map(|vertex| vertex.normal == Vec3::ZERO).collect();
    let mut originals = Vec::new();
    if !lacking.contains(&true) {
        return originals;
    }
    // For each vertex, the first face that it was given, and its next copy.
    let mut groups = vec![(Vec3::ZERO, 0u32); vertices.len()];
    for triangle in indices.chunks_exact_mut(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| vertices[triangle[corner] as usize].position);
        let face = (b - a).cross(c - a);
        let Some(facing) = face.try_normalize() else { continue };
        for index in triangle.iter_mut().filter(|index| lacking[**index as usize]) {
            let mut at = *index as usize;
            for _ in 0..MOST_SPLITS {
                if groups[at].0 == Vec3::ZERO {
                    groups[at].0 = facing;
                }
                if groups[at].0.dot(facing) > CREASE {
                    break;
                }
                if groups[at].1 == 0 {
                    groups[at].1 = vertices.len() as u32;
                    groups.push((Vec3::ZERO, 0));
                    originals.push(*index);
                    vertices.push(vitrine_geometry::Vertex { normal: Vec3::ZERO, ..vertices[at] });
                }
                at = groups[at].1 as usize;
            }
            vertices[at].normal += face;
            *index = at as u32;
        }
    }
    for vertex in vertices {
        vertex.normal = vertex.normal.normalize_or(Vec3::Y);
    }
    originals
}
