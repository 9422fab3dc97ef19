use crate::Paint;
use crate::model::{Material, Part};
use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3, vec2};
use std::f32::consts::TAU;

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub paint: Paint,
}

impl Vertex {
    /// The point of the land above `at`, with its normal measured over `step`.
    pub fn on_land(at: Vec2, step: f32, height: &dyn Fn(Vec2) -> f32) -> Vertex {
        let fall = |along: Vec2| height(at - along * step) - height(at + along * step);
        let normal = Vec3::new(fall(Vec2::X), 2.0 * step, fall(Vec2::Y)).normalize();
        Vertex { position: Vec3::new(at.x, height(at), at.y), normal, ..Vertex::default() }
    }
}

/// Indexed triangles, anticlockwise from outside.
#[derive(Clone, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// These are empty, but for an imported model.
    pub parts: Vec<Part>,
    pub materials: Vec<Material>,
}

impl Mesh {
    pub fn is_imported(&self) -> bool {
        !self.parts.is_empty()
    }

    pub fn material_of(&self, part: &Part) -> &Material {
        &self.materials[part.material as usize]
    }

    /// Adds a sheet of quads. Seen from its front, columns run to the right and rows upward.
    pub fn add_grid(&mut self, columns: usize, rows: usize, vertex: &mut dyn FnMut(usize, usize) -> Vertex) {
        let stride = columns as u32 + 1;
        for row in 0..=rows {
            for column in 0..=columns {
                let at = self.vertices.len() as u32;
                self.vertices.push(vertex(column, row));
                if row > 0 && column > 0 {
                    self.indices.extend_from_slice(&[at - stride - 1, at - stride, at, at - stride - 1, at, at - 1]);
                }
            }
        }
    }

    /// Adds a painted copy of `part`, scaled, then turned, then moved.
    pub fn add_posed(&mut self, part: &Mesh, at: Vec3, turn: Quat, scale: Vec3, paint: Paint) {
        let first = self.vertices.len() as u32;
        for vertex in &part.vertices {
            let position = turn * (vertex.position * scale) + at;
            let normal = turn * (vertex.normal / scale).normalize_or_zero();
            self.vertices.push(Vertex { position, normal, uv: vertex.uv, paint });
        }
        for index in &part.indices {
            self.indices.push(first + index);
        }
    }

    /// Adds a painted copy of `part`, turned about the vertical by `yaw` radians.
    pub fn add(&mut self, part: &Mesh, at: Vec3, yaw: f32, paint: Paint) {
        self.add_posed(part, at, Quat::from_rotation_y(yaw), Vec3::ONE, paint);
    }

    /// The same, for a part that is painted already.
    pub fn place(&mut self, part: &Mesh, at: Vec3, yaw: f32) {
        let first = self.vertices.len();
        self.add(part, at, yaw, Paint::NONE);
        for (copy, original) in self.vertices[first..].iter_mut().zip(&part.vertices) {
            copy.paint = original.paint;
        }
    }

    /// Land out to `reach` on every side, in `cells` by `cells` quads: finest within `near`, ever coarser beyond.
    pub fn terrain(cells: usize, near: f32, reach: f32, height: &dyn Fn(Vec2) -> f32) -> Mesh {
        let spread = |index: usize| {
            let t = index as f32 / cells as f32 * 2.0 - 1.0;
            let cube = t * t * t;
            t * near + cube * cube * cube * (reach - near)
        };
        let mut mesh = Mesh::default();
        mesh.add_grid(cells, cells, &mut |column, row| {
            Vertex::on_land(vec2(spread(column), -spread(row)), near / cells as f32, height)
        });
        mesh
    }

    /// Land in `count` rings round the origin, at the distances that `radius` gives for 0, 1, 2 and so on.
    pub fn rings(sides: usize, count: usize, radius: &dyn Fn(f32) -> f32, height: &dyn Fn(Vec2) -> f32) -> Mesh {
        let mut mesh = Mesh::default();
        mesh.add_grid(sides, count, &mut |side, ring| {
            let at = Vec2::from_angle((side % sides) as f32 / sides as f32 * TAU) * radius(ring as f32);
            Vertex::on_land(at, 0.1 + at.length() * 0.02, height)
        });
        mesh
    }

    /// Only the triangles that have a corner which is `wanted`, so that what cannot show is never shaded.
    pub fn trimmed(&self, wanted: &dyn Fn(&Vertex) -> bool) -> Mesh {
        let wanted: Vec<bool> = self.vertices.iter().map(wanted).collect();
        let mut mesh = Mesh { vertices: self.vertices.clone(), ..Mesh::default() };
        for corners in self.indices.chunks_exact(3) {
            if corners.iter().any(|corner| wanted[*corner as usize]) {
                mesh.indices.extend_from_slice(corners);
            }
        }
        mesh
    }

    /// The least and greatest extent of the vertices along `direction`.
    pub fn extent(&self, direction: Vec3) -> (f32, f32) {
        self.vertices.iter().fold((f32::MAX, f32::MIN), |(low, high), vertex| {
            let along = vertex.position.dot(direction);
            (low.min(along), high.max(along))
        })
    }
}
