use super::item;
use crate::Result;
use glam::{Mat4, Quat, Vec3};
use gltf::json::{Index, Node, Root};

/// A node's place in its parent. Animation replaces its parts one by one.
#[derive(Clone, Copy)]
pub struct Pose {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    /// Given instead of the parts, by nodes that are never animated.
    matrix: Mat4,
}

pub struct Tree {
    parents: Vec<Option<usize>>,
    /// Every node, each after its parent.
    order: Vec<usize>,
    pub stored: Vec<Pose>,
    /// Each node in the world, in the stored pose.
    pub rest: Vec<Mat4>,
    /// The nodes of the default scene.
    pub shown: Vec<usize>,
}

fn pose_of(node: &Node) -> Pose {
    Pose {
        translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)),
        scale: node.scale.map_or(Vec3::ONE, Vec3::from),
        matrix: node.matrix.map_or(Mat4::IDENTITY, |matrix| Mat4::from_cols_array(&matrix)),
    }
}

impl Tree {
    pub fn new(root: &Root) -> Result<Tree> {
        const TANGLED: &str = "its nodes form a cycle, or one has two parents";
        let children = |node: usize| root.nodes[node].children.iter().flatten().map(Index::value);
        let mut parents = vec![None; root.nodes.len()];
        for node in 0..root.nodes.len() {
            for child in children(node) {
                if parents
                    .get_mut(child)
                    .ok_or(format!("it refers to node {child}, which is out of range"))?
                    .replace(node)
                    .is_some()
                {
                    return Err(TANGLED.into());
                }
            }
        }
        let mut order: Vec<usize> = (0..parents.len()).filter(|node| parents[*node].is_none()).collect();
        let mut next = 0;
        while let Some(&node) = order.get(next) {
            order.extend(children(node));
            next += 1;
        }
        if order.len() < parents.len() {
            return Err(TANGLED.into());
        }

        // A file with no scenes at all is a library of nodes, and shows them all.
        let mut is_shown = vec![root.scenes.is_empty(); parents.len()];
        if !root.scenes.is_empty() {
            for node in &item(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?.nodes {
                item(&root.nodes, *node, "node")?;
                is_shown[node.value()] = true;
            }
        }
        for &node in &order {
            is_shown[node] |= parents[node].is_some_and(|parent| is_shown[parent]);
        }
        let shown = order.iter().copied().filter(|node| is_shown[*node]).collect();
        let tree = Tree { parents, order, stored: root.nodes.iter().map(pose_of).collect(), rest: Vec::new(), shown };
        Ok(Tree { rest: tree.place(&tree.stored), ..tree })
    }

    /// Every node in the world.
    pub fn place(&self, poses: &[Pose]) -> Vec<Mat4> {
        let mut world = vec![Mat4::IDENTITY; poses.len()];
        for &node in &self.order {
            let Pose { translation, rotation, scale, matrix } = poses[node];
            let rotation = Quat::from_vec4(glam::Vec4::from(rotation).normalize_or(glam::Vec4::W));
            let local = matrix * Mat4::from_scale_rotation_translation(scale, rotation, translation);
            world[node] = self.parents[node].map_or(local, |parent| world[parent] * local);
        }
        world
    }

    /// For each node, the nearest of itself and its ancestors that is `moved`.
    pub fn carriers(&self, moved: &[bool]) -> Vec<Option<usize>> {
        let mut carriers = vec![None; moved.len()];
        for &node in &self.order {
            carriers[node] =
                if moved[node] { Some(node) } else { self.parents[node].and_then(|parent| carriers[parent]) };
        }
        carriers
    }
}
