use super::accessors::{Data, full_scale};
use super::item;
use crate::{MOST_TRIANGLES, Result};
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use gltf::json::Index;
use gltf::json::accessor::Type;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use serde_json::Value;

/// A primitive's attributes, from its accessors or from its Draco data.
pub struct Attributes<'a> {
    pub data: &'a Data<'a>,
    pub primitive: &'a Primitive,
    draco: Option<(draco_core::Mesh, &'a Value)>,
}

impl<'a> Attributes<'a> {
    pub fn open(data: &'a Data<'a>, primitive: &'a Primitive) -> Result<Attributes<'a>> {
        let Some(draco) =
            primitive.extensions.as_ref().and_then(|extensions| extensions.others.get("KHR_draco_mesh_compression"))
        else {
            return Ok(Attributes { data, primitive, draco: None });
        };
        let bytes = data.view(Index::new(draco["bufferView"].as_u64().unwrap_or(u64::MAX) as u32))?;
        // Its header may claim no more than the document did, give or take what an encoder splits.
        let claimed = primitive
            .indices
            .and_then(|index| data.root.get(index))
            .map_or(MOST_TRIANGLES as u64, |indices| indices.count.0 / 3);
        let limits = DecodeLimits::default().with_max_faces(claimed + 64).with_max_points(claimed * 3 + 1024);
        let mut mesh = draco_core::Mesh::new();
        let decoded = MeshDecoder::new().decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh);
        decoded.map_err(|error| format!("its Draco data is damaged ({error})"))?;
        Ok(Attributes { data, primitive, draco: Some((mesh, &draco["attributes"])) })
    }

    /// Empty if the primitive lacks it.
    pub fn get<const N: usize>(&self, semantic: Semantic) -> Result<Vec<[f32; N]>> {
        let name = Valid(semantic);
        let Some(index) = self.primitive.attributes.get(&name) else { return Ok(Vec::new()) };
        let Some((mesh, id)) =
            self.draco.as_ref().and_then(|(mesh, ids)| Some((mesh, ids[name.to_string()].as_u64()?)))
        else {
            return self.data.floats(*index);
        };
        let attribute = mesh.attribute_by_unique_id(id as u32).ok_or("its Draco data lacks an attribute")?;
        let scale = full_scale(item(&self.data.root.accessors, *index, "accessor")?);
        Ok(attribute
            .read_f32s(mesh.num_points(), N)
            .as_chunks::<N>()
            .0
            .iter()
            .map(|element| element.map(|value| value / scale))
            .collect())
    }

    /// Each vertex's colour and alpha. Empty if it has none.
    pub fn colors(&self) -> Result<Vec<[f32; 4]>> {
        let accessor =
            self.primitive.attributes.get(&Valid(Semantic::Colors(0))).and_then(|index| self.data.root.get(*index));
        if accessor.is_some_and(|accessor| accessor.type_ == Valid(Type::Vec4)) {
            return self.get(Semantic::Colors(0));
        }
        Ok(self.get(Semantic::Colors(0))?.into_iter().map(|[red, green, blue]| [red, green, blue, 1.0]).collect())
    }

    /// Three indices to a triangle, all below `vertices`.
    pub fn triangles(&self, vertices: usize) -> Result<Vec<u32>> {
        let corners: Vec<u32> = match (&self.draco, self.primitive.indices) {
            (Some((mesh, _)), _) => mesh.faces().iter().flatten().map(|point| point.0).collect(),
            (None, Some(indices)) => self.data.indices(indices)?,
            (None, None) => (0..vertices as u32).collect(),
        };
        if let Some(index) = corners.iter().max().filter(|index| **index as usize >= vertices) {
            return Err(format!("index {index} is out of range for {vertices} vertices").into());
        }
        let along = |triangle: fn(usize) -> [usize; 3]| {
            (2..corners.len()).flat_map(triangle).map(|corner| corners[corner]).collect()
        };
        Ok(match self.primitive.mode {
            Valid(Mode::TriangleStrip) if self.draco.is_none() => {
                along(|last| [last - 2, last - 1 + last % 2, last - last % 2])
            }
            Valid(Mode::TriangleFan) => along(|last| [0, last - 1, last]),
            _ => corners[..corners.len() / 3 * 3].to_vec(),
        })
    }
}
