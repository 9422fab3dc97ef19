use super::item;
use crate::Result;
use crate::soup::origin_near;
use glam::{Mat4, Vec3, Vec4};
use gltf::json::{self, Index, Root};
use serde_json::Value;
use vitrine_geometry::model::Node;

/// The file's nodes, each after its parent, under a first one of our own. Elsewhere a node is known by its place here.
pub struct Tree<'a> {
    /// The first has none.
    pub sources: Vec<Option<&'a json::Node>>,
    /// For each of the file's nodes, its place.
    pub places: Vec<usize>,
    pub stored: Vec<Node>,
    /// Each node in the world, less `origin`, in the stored pose.
    pub rest: Vec<Mat4>,
    /// The same, but with no moving node shrunk to nothing, so that a clip can grow it.
    pub bind: Vec<Mat4>,
    /// For each node, the nearest of itself and its ancestors that a clip moves, or else the first.
    pub carriers: Vec<usize>,
    /// The nodes of the default scene that are visible.
    pub shown: Vec<usize>,
    pub origin: [f64; 3],
}

pub fn extension<'a>(node: &'a json::Node, name: &str) -> &'a Value {
    node.extensions.as_ref().and_then(|extensions| extensions.others.get(name)).unwrap_or(&Value::Null)
}

const UNMOVED: Node =
    Node { translation: Vec3::ZERO, rotation: Vec4::W, scale: Vec3::ONE, matrix: Mat4::IDENTITY, parent: u32::MAX };

fn node_of(node: &json::Node, parent: usize) -> Node {
    Node {
        translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: node.rotation.map_or(Vec4::W, |rotation| Vec4::from(rotation.0)),
        scale: node.scale.map_or(Vec3::ONE, Vec3::from),
        matrix: node.matrix.map_or(Mat4::IDENTITY, |matrix| Mat4::from_cols_array(&matrix)),
        parent: parent as u32,
    }
}

/// The file's nodes, each after its parent, and each with its parent.
fn in_order(root: &Root) -> Result<Vec<(usize, Option<usize>)>> {
    const TANGLED: &str = "its nodes form a cycle, or one has two parents";
    let children = |node: usize| root.nodes[node].children.iter().flatten().map(Index::value);
    let mut has_parent = vec![false; root.nodes.len()];
    for child in (0..root.nodes.len()).flat_map(children) {
        let has_parent =
            has_parent.get_mut(child).ok_or_else(|| format!("it refers to node {child}, which is out of range"))?;
        if std::mem::replace(has_parent, true) {
            return Err(TANGLED.into());
        }
    }
    let mut order: Vec<_> = (0..has_parent.len()).filter(|node| !has_parent[*node]).map(|node| (node, None)).collect();
    let mut next = 0;
    while let Some(&(node, _)) = order.get(next) {
        order.extend(children(node).map(|child| (child, Some(node))));
        next += 1;
    }
    if order.len() < has_parent.len() { Err(TANGLED.into()) } else { Ok(order) }
}

impl Tree<'_> {
    pub fn new(root: &Root) -> Result<Tree<'_>> {
        let (mut places, mut sources, mut stored) = (vec![0; root.nodes.len()], vec![None], vec![UNMOVED]);
        for (node, parent) in in_order(root)? {
            places[node] = stored.len();
            sources.push(Some(&root.nodes[node]));
            stored.push(node_of(&root.nodes[node], parent.map_or(0, |parent| places[parent])));
        }

        // A file with no scenes at all is a library of nodes, and shows them all.
        let mut is_shown = vec![root.scenes.is_empty(); stored.len()];
        if !root.scenes.is_empty() {
            for node in &item(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?.nodes {
                item(&root.nodes, *node, "node")?;
                is_shown[places[node.value()]] = true;
            }
        }
        let mut carriers = vec![0; stored.len()];
        for channel in root.animations.iter().flat_map(|animation| &animation.channels) {
            let is_weights =
                channel.target.path == json::validation::Checked::Valid(json::animation::Property::MorphTargetWeights);
            if let Some(&place) = places.get(channel.target.node.value()).filter(|_| !is_weights) {
                carriers[place] = place;
            }
        }
        let (mut is_hidden, mut grown) = (vec![false; stored.len()], stored.clone());
        for (place, source) in sources.iter().enumerate().filter_map(|(place, source)| Some((place, (*source)?))) {
            let parent = stored[place].parent as usize;
            is_shown[place] |= is_shown[parent];
            is_hidden[place] = is_hidden[parent] || extension(source, "KHR_node_visibility")["visible"] == false;
            if carriers[place] == 0 {
                carriers[place] = carriers[parent];
            } else {
                grown[place].scale = stored[place].scale.map(|scale| if scale == 0.0 { 1.0 } else { scale });
            }
        }
        let shown: Vec<usize> = (1..stored.len()).filter(|place| is_shown[*place] && !is_hidden[*place]).collect();

        let first_mesh = shown.iter().find(|place| sources[**place].is_some_and(|node| node.mesh.is_some()));
        let origin =
            origin_near(Node::place(&stored)[*first_mesh.unwrap_or(&0)].w_axis.truncate().to_array().map(f64::from));
        stored[0].translation = -Vec3::from(origin.map(|axis| axis as f32));
        grown[0] = stored[0];
        let (rest, bind) = (Node::place(&stored), Node::place(&grown));
        Ok(Tree { sources, places, stored, rest, bind, carriers, shown, origin })
    }
}
