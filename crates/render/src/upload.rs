use crate::materials::Materials;
use crate::resources::Buffer;
use crate::{Gpu, Images};
use std::rc::Rc;
use vitrine_core::Draw;
use vitrine_geometry::{Mesh, Vertex};
use wgpu::BufferUsages;

/// A mesh on the GPU.
pub(crate) struct Upload {
    pub mesh: Rc<Mesh>,
    vertices: Buffer,
    indices: Buffer,
    /// Made only for the wireframe view.
    edges: Option<Buffer>,
    materials: Option<Materials>,
}

impl Upload {
    pub fn new(
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        uniforms: &Buffer,
        mesh: &Rc<Mesh>,
        images: &Images,
    ) -> Upload {
        Upload {
            mesh: mesh.clone(),
            vertices: Buffer::new(gpu, "vertices", BufferUsages::VERTEX, bytemuck::cast_slice(&mesh.vertices)),
            indices: Buffer::new(gpu, "indices", BufferUsages::INDEX, bytemuck::cast_slice(&mesh.indices)),
            edges: None,
            materials: mesh.is_imported().then(|| Materials::new(gpu, encoder, uniforms, &mesh.materials, images)),
        }
    }

    pub fn add_edges(&mut self, gpu: &Gpu) {
        self.edges.get_or_insert_with(|| {
            let mut ends = Vec::with_capacity(self.mesh.indices.len() * 2);
            for corners in self.mesh.indices.chunks_exact(3) {
                ends.extend_from_slice(&[corners[0], corners[1], corners[1], corners[2], corners[2], corners[0]]);
            }
            Buffer::new(gpu, "edges", BufferUsages::INDEX, bytemuck::cast_slice(&ends))
        });
    }

    pub fn replace_vertices(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, first: usize, vertices: &[Vertex]) {
        self.vertices.write(gpu, encoder, (first * size_of::<Vertex>()) as u64, bytemuck::cast_slice(vertices));
    }

    /// Draws it as triangles or as their edges.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, draw: &Draw) {
        let edges = self.edges.as_ref().filter(|_| draw.pipeline.state.lines);
        let (indices, factor) = edges.map_or((&self.indices, 1), |edges| (edges, 2));
        pass.set_vertex_buffer(0, self.vertices.0.slice(..));
        pass.set_index_buffer(indices.0.slice(..), wgpu::IndexFormat::Uint32);
        let Some(materials) = &self.materials else {
            return pass.draw_indexed(0..self.mesh.indices.len() as u32 * factor, 0, 0..1);
        };
        for part in &self.mesh.parts[draw.parts.clone()] {
            pass.set_bind_group(1, &materials.groups[part.material as usize], &[]);
            pass.draw_indexed(part.start * factor..part.end * factor, 0, 0..1);
        }
    }
}
