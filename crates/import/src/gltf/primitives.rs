//! Which primitives are drawn, how often, and with which materials.

use super::accessors::Data;
use super::animations::Morphs;
use super::attributes::Attributes;
use super::materials::{UNPAINTED, look};
use super::nodes::{Tree, extension};
use super::shape::{Shape, read_targets};
use super::skins::Joints;
use super::{index_in, item};
use crate::soup::Soup;
use crate::{MOST_TRIANGLES, Result, within_limit};
use glam::{Mat4, Quat, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Mesh, Root};
use rustc_hash::FxHashMap;
use serde_json::Value;

/// A primitive, and the nodes that show it.
pub struct Drawn<'a> {
    mesh: &'a Mesh,
    primitive: &'a Primitive,
    nodes: Vec<usize>,
}

fn triangles_in(mode: Mode, corners: u64) -> Option<u64> {
    match mode {
        Mode::Triangles => Some(corners / 3),
        Mode::TriangleStrip | Mode::TriangleFan => Some(corners.saturating_sub(2)),
        _ => None,
    }
}

/// The accessors of a node's instances: their translations, rotations and scales.
fn instancing(tree: &Tree, node: usize) -> [Option<Index<Accessor>>; 3] {
    let given =
        tree.sources[node].map_or(&Value::Null, |node| &extension(node, "EXT_mesh_gpu_instancing")["attributes"]);
    ["TRANSLATION", "ROTATION", "SCALE"].map(|name| index_in(&given[name]))
}

fn instance_count(root: &Root, tree: &Tree, node: usize) -> Result<u64> {
    let first = instancing(tree, node).into_iter().flatten().next();
    first.map_or(Ok(1), |index| Ok(item(&root.accessors, index, "accessor")?.count.0))
}

/// Each in the node's own space.
fn instances(data: &Data, tree: &Tree, node: usize) -> Result<Vec<Mat4>> {
    let [moves, turns, scales] =
        instancing(tree, node).map(|index| index.map_or(Ok(Vec::new()), |index| data.floats::<4>(index)));
    let (moves, turns, scales) = (moves?, turns?, scales?);
    let instance = |at: usize| {
        let part = |list: &[[f32; 4]], usual| list.get(at).map_or(usual, |given| Vec4::from(*given));
        let turn = Quat::from_vec4(part(&turns, Vec4::W).normalize_or(Vec4::W));
        Mat4::from_scale_rotation_translation(
            part(&scales, Vec4::ONE).truncate(),
            turn,
            part(&moves, Vec4::ZERO).truncate(),
        )
    };
    Ok((0..instance_count(data.root, tree, node)? as usize).map(instance).collect())
}

/// What is to be drawn. It counts from the document alone, so a model over the limit is refused before any data is read.
pub fn plan<'a>(root: &'a Root, tree: &Tree, soup: &mut Soup) -> Result<Vec<Drawn<'a>>> {
    let mut users = vec![(Vec::new(), 0u64); root.meshes.len()];
    for (node, mesh) in tree.shown.iter().filter_map(|node| Some((*node, tree.sources[*node]?.mesh?))) {
        item(&root.meshes, mesh, "mesh")?;
        let ((nodes, copies), own) = (&mut users[mesh.value()], instance_count(root, tree, node)?);
        nodes.extend((own > 0).then_some(node));
        *copies = copies.saturating_add(own);
    }
    let (mut drawn, mut triangles) = (Vec::new(), 0u64);
    for (mesh, (nodes, copies)) in root.meshes.iter().zip(&users).filter(|(_, users)| users.1 > 0) {
        for primitive in &mesh.primitives {
            let (Some(positions), Valid(mode)) =
                (primitive.attributes.get(&Valid(Semantic::Positions)), primitive.mode)
            else {
                continue;
            };
            let corners = item(&root.accessors, primitive.indices.unwrap_or(*positions), "accessor")?.count.0;
            let Some(own) = triangles_in(mode, corners) else {
                soup.notice("Its lines and points are left out.".into());
                continue;
            };
            triangles = triangles.saturating_add(own.saturating_mul(*copies));
            if own > 0 && triangles <= MOST_TRIANGLES as u64 {
                drawn.push(Drawn { mesh, primitive, nodes: nodes.clone() });
            }
        }
    }
    within_limit(triangles)?;
    Ok(drawn)
}

pub fn add_all(
    soup: &mut Soup,
    data: &Data,
    looks: &Value,
    joints: &mut Joints,
    morphs: &mut Morphs,
    drawn: Vec<Drawn>,
) -> Result<()> {
    let (mut known, mut coated) = (FxHashMap::default(), Vec::new());
    for drawn in drawn {
        let index = drawn.primitive.material.map(|index| index.value());
        let mut look =
            *known.entry(index).or_insert_with(|| index.map_or(UNPAINTED, |index| look(soup, data, looks, index)));
        let first_uvs = Valid(Semantic::TexCoords(look.uv_sets[0].unwrap_or(0)));
        look.material.factors.has_uvs = drawn.primitive.attributes.contains_key(&first_uvs).into();
        // What is wholly clear is there to be collided with or clicked, and must not decide the framing.
        let is_invisible = look.material.is_see_through() && look.opacity() < 0.004;
        coated.push(((!is_invisible).then(|| soup.coats(look.material, look.opacity())), look, drawn));
    }
    coated.sort_by_key(|(coats, ..)| *coats);
    let (moving, mut morph_work) = (morphs.moving_places(joints.tree), 0);
    for (coats, look, Drawn { mesh, primitive, nodes }) in coated {
        let (attributes, start) = (Attributes::open(data, primitive)?, soup.mesh.indices.len());
        let shape = Shape::read(&attributes, &look, soup)?;
        for node in nodes {
            let instances = instances(data, joints.tree, node)?;
            soup.triangles = soup.triangles.saturating_add((shape.triangles.len() / 3).saturating_mul(instances.len()));
            within_limit(soup.triangles as u64)?;
            let weights = joints.tree.sources[node].and_then(|node| node.weights.as_ref()).or(mesh.weights.as_ref());
            let targets =
                read_targets(&attributes, weights.map_or(&[], Vec::as_slice), moving.contains(&node), &mut morph_work)?;
            for instance in instances.into_iter().filter(|_| coats.is_some()) {
                shape.add(soup, joints, morphs, node, instance, &targets)?;
            }
        }
        soup.end_part(start, coats.unwrap_or_default());
    }
    Ok(())
}
