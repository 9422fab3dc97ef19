use glam::{Vec2, Vec3};
use vitrine_geometry::{Mesh, Random, noise, shapes};

#[test]
fn faces_are_wound_the_way_their_normals_point() {
    let meshes = [
        shapes::capsule(0.5, 2.0, 16),
        shapes::block(Vec3::new(1.0, 2.0, 3.0), 0.2, 2),
        shapes::block(Vec3::ONE, 0.0, 0),
        shapes::rock(&mut Random(1), 6),
        Mesh::terrain(12, 4.0, 8.0, &|at: Vec2| noise(at * 0.2)),
    ];
    for (number, mesh) in meshes.iter().enumerate() {
        for triangle in mesh.indices.chunks(3) {
            let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize]);
            let face = (b.position - a.position).cross(c.position - a.position);
            assert!(a.normal.is_normalized() && face.dot(a.normal + b.normal + c.normal) > -1e-6, "mesh {number}");
        }
    }
}
