use crate::resources::{Buffer, Texture};
use crate::{Gpu, Images, maps, post};
use std::rc::Rc;
use vitrine_core::{Map, MapFormat, MapSize};
use vitrine_geometry::Mesh;
use wgpu::BufferUsages;

const MODEL_MAP: Map = Map { name: "model", size: MapSize::Mipmapped(1), format: MapFormat::Color, slot: 0 };

/// A mesh on the GPU.
pub(crate) struct Upload {
    pub mesh: Rc<Mesh>,
    vertices: Buffer,
    indices: Buffer,
    /// Made only for the wireframe view.
    edges: Option<Buffer>,
    /// An imported model's textures.
    pub textures: Vec<Option<Texture>>,
}

impl Upload {
    pub fn new(
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        uniforms: &Buffer,
        mesh: &Rc<Mesh>,
        images: &Images,
    ) -> Upload {
        let mut textures = Vec::new();
        for image in images.model.iter().filter(|_| mesh.is_imported()) {
            textures.push(image.as_ref().map(|image| {
                let texture = maps::allocate(gpu, &MODEL_MAP, [0, 0], Some(image.size()));
                image.upload(&gpu.queue, &texture.raw);
                post::fill_mipmaps(gpu, encoder, uniforms, &texture);
                texture
            }));
        }
        Upload {
            mesh: mesh.clone(),
            vertices: Buffer::new(gpu, "vertices", BufferUsages::VERTEX, bytemuck::cast_slice(&mesh.vertices)),
            indices: Buffer::new(gpu, "indices", BufferUsages::INDEX, bytemuck::cast_slice(&mesh.indices)),
            edges: None,
            textures,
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

    /// Draws a run of its indices, as triangles or as their edges.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, run: std::ops::Range<u32>, lines: bool) {
        let (indices, factor) = self.edges.as_ref().filter(|_| lines).map_or((&self.indices, 1), |edges| (edges, 2));
        pass.set_vertex_buffer(0, self.vertices.0.slice(..));
        pass.set_index_buffer(indices.0.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(run.start * factor..run.end * factor, 0, 0..1);
    }
}
