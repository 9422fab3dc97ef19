use super::accessors::{Data, full_scale};
use super::item;
use super::materials::{Look, UNPAINTED, look};
use super::nodes::Tree;
use super::rig::Rig;
use crate::soup::{Soup, paint};
use crate::{MOST_TRIANGLES, Result, within_limit};
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use glam::{Mat3, Vec2, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Root};
use serde_json::Value;
use std::collections::HashMap;
use vitrine_geometry::Vertex;

/// A primitive, and the nodes that show it.
pub struct Drawn<'a> {
    primitive: &'a Primitive,
    nodes: Vec<usize>,
}

fn triangles_in(mode: Mode, corners: u64) -> u64 {
    match mode {
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
        _ => 0,
    }
}

/// What is to be drawn. It counts from the document alone, so a model over the limit is refused before any data is read.
pub fn plan<'a>(root: &'a Root, tree: &Tree) -> Result<Vec<Drawn<'a>>> {
    let mut users = vec![Vec::new(); root.meshes.len()];
    for (node, mesh) in tree.shown.iter().filter_map(|node| Some((*node, root.nodes[*node].mesh?))) {
        item(&root.meshes, mesh, "mesh")?;
        users[mesh.value()].push(node);
    }
    let (mut drawn, mut triangles) = (Vec::new(), 0u64);
    for (mesh, nodes) in root.meshes.iter().zip(&users).filter(|(_, nodes)| !nodes.is_empty()) {
        for primitive in &mesh.primitives {
            let (Some(positions), Valid(mode)) =
                (primitive.attributes.get(&Valid(Semantic::Positions)), primitive.mode)
            else {
                continue;
            };
            let own =
                triangles_in(mode, item(&root.accessors, primitive.indices.unwrap_or(*positions), "accessor")?.count.0);
            triangles = triangles.saturating_add(own.saturating_mul(nodes.len() as u64));
            if own > 0 && triangles <= MOST_TRIANGLES as u64 {
                drawn.push(Drawn { primitive, nodes: nodes.clone() });
            }
        }
    }
    within_limit(triangles)?;
    Ok(drawn)
}

/// A primitive's attributes, from its accessors or from its Draco data.
struct Attributes<'a> {
    data: &'a Data<'a>,
    primitive: &'a Primitive,
    draco: Option<(draco_core::Mesh, &'a Value)>,
}

impl<'a> Attributes<'a> {
    fn open(data: &'a Data<'a>, primitive: &'a Primitive) -> Result<Attributes<'a>> {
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
    fn get<const N: usize>(&self, semantic: Semantic) -> Result<Vec<[f32; N]>> {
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

    /// Three indices to a triangle, all below `vertices`.
    fn triangles(&self, vertices: usize) -> Result<Vec<u32>> {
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

pub fn add_all(soup: &mut Soup, data: &Data, rig: &mut Rig, drawn: Vec<Drawn>) -> Result<()> {
    let mut looks = HashMap::new();
    let mut look_of = |drawn: &Drawn| {
        drawn
            .primitive
            .material
            .map_or(UNPAINTED, |index| *looks.entry(index.value()).or_insert_with(|| look(soup, data, index)))
    };
    let mut drawn: Vec<(Look, Drawn)> = drawn.into_iter().map(|drawn| (look_of(&drawn), drawn)).collect();
    drawn.sort_by_key(|(look, _)| look.image);
    for (look, Drawn { primitive, nodes }) in drawn {
        add(soup, &Attributes::open(data, primitive)?, rig, &nodes, look)?;
        soup.end_part(look.image);
    }
    Ok(())
}

/// Renumbers `triangles` to use every vertex, and returns the old numbers. Primitives may share one long list.
fn compact(triangles: &mut [u32], vertices: usize) -> Vec<u32> {
    let (mut renamed, mut used) = (vec![u32::MAX; vertices], Vec::new());
    for index in triangles {
        if renamed[*index as usize] == u32::MAX {
            renamed[*index as usize] = used.len() as u32;
            used.push(*index);
        }
        *index = renamed[*index as usize];
    }
    used
}

fn add(soup: &mut Soup, attributes: &Attributes, rig: &mut Rig, nodes: &[usize], look: Look) -> Result<()> {
    let (positions, normals) = (attributes.get::<3>(Semantic::Positions)?, attributes.get::<3>(Semantic::Normals)?);
    let (uvs, colors) =
        (attributes.get::<2>(Semantic::TexCoords(look.uv_set))?, attributes.get::<3>(Semantic::Colors(0))?);
    let (joints, weights) = (attributes.get::<4>(Semantic::Joints(0))?, attributes.get::<4>(Semantic::Weights(0))?);
    if normals.iter().any(|normal| !(0.98..1.02).contains(&Vec3::from(*normal).length_squared())) {
        soup.notice("Some of its normals are not of unit length. They have been mended.".into());
    }
    let mut triangles = attributes.triangles(positions.len())?;
    let used = compact(&mut triangles, positions.len());
    soup.triangles += triangles.len() / 3 * nodes.len();
    within_limit(soup.triangles as u64)?;
    soup.mesh.vertices.reserve(used.len() * nodes.len());

    for &node in nodes {
        let (world, mut binder) = rig.binder(node, !joints.is_empty())?;
        let linear = Mat3::from_mat4(world);
        let for_normals = linear.inverse().transpose();
        let first = soup.mesh.vertices.len() as u32;
        soup.mesh.vertices.extend(used.iter().map(|index| *index as usize).map(|index| Vertex {
            position: linear * Vec3::from(positions[index]) + world.w_axis.truncate(),
            normal:
                normals.get(index).map_or(Vec3::ZERO, |normal| (for_normals * Vec3::from(*normal)).normalize_or_zero()),
            uv: uvs.get(index).map_or(Vec2::ZERO, |uv| look.uv_transform.transform_point2(Vec2::from(*uv))),
            paint: paint(
                colors.get(index).map_or(look.color, |color| {
                    Vec3::from(*color) * if look.color == UNPAINTED.color { Vec3::ONE } else { look.color }
                }),
                binder.bind(joints.get(index).zip(weights.get(index))),
                !uvs.is_empty(),
            ),
        }));
        // A mirroring node turns its triangles inside out.
        let order = if linear.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        soup.mesh
            .indices
            .extend(triangles.chunks_exact(3).flat_map(|triangle| order.map(|corner| first + triangle[corner])));
    }
    Ok(())
}
