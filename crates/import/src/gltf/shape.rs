//! A primitive's vertices, and how a node, an instance, a skin and morph targets place them.

use super::animations::Morphs;
use super::attributes::Attributes;
use super::materials::Look;
use super::skins::{Influences, Joints};
use crate::soup::{Soup, painted};
use crate::{ErrorKind, Result, compact};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use gltf::json::mesh::Semantic;
use rustc_hash::FxHashMap;
use vitrine_geometry::model::Shift;
use vitrine_geometry::{ModelPaint, Paint, Vertex};

/// Vertices times the morph targets that have to be read for them.
const MOST_MORPH_WORK: usize = 30_000_000;

/// A morph target, for each of a primitive's vertices.
pub struct Target {
    number: usize,
    weight: f32,
    is_moving: bool,
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
}

/// Those that have a weight, or may be given one by a clip.
pub fn read_targets(
    attributes: &Attributes,
    weights: &[f32],
    is_moving: bool,
    work: &mut usize,
) -> Result<Vec<Target>> {
    let mut targets = Vec::new();
    for (number, target) in attributes.primitive.targets.iter().flatten().enumerate() {
        let weight = weights.get(number).copied().filter(|weight| weight.is_finite()).unwrap_or(0.0);
        if weight != 0.0 || is_moving {
            let [positions, normals] = [target.positions, target.normals]
                .map(|index| index.map_or(Ok(Vec::new()), |index| attributes.data.floats(index)));
            let target = Target { number, weight, is_moving, positions: positions?, normals: normals? };
            *work += target.positions.len() + target.normals.len();
            if *work > MOST_MORPH_WORK {
                return Err(ErrorKind::OverLimit.because("its morph targets are over the limit of 30 million values"));
            }
            targets.push(target);
        }
    }
    Ok(targets)
}

impl Target {
    fn of(&self, vertex: usize) -> [Vec3; 2] {
        [&self.positions, &self.normals].map(|list| list.get(vertex).map_or(Vec3::ZERO, |shift| Vec3::from(*shift)))
    }
}

/// A primitive in its own space.
pub struct Shape {
    vertices: Vec<Vertex>,
    /// Each vertex's number in the file.
    sources: Vec<u32>,
    pub triangles: Vec<u32>,
    /// By the file's numbers, in up to two sets of four: joints, and weights.
    skinning: [[Vec<[f32; 4]>; 2]; 2],
}

/// A matrix for points, and the one that goes with it for normals.
fn with_normals(matrix: Mat4) -> (Mat4, Mat3) {
    let inverse = Mat3::from_mat4(matrix).inverse().transpose();
    (matrix, if inverse.is_finite() { inverse } else { Mat3::ZERO })
}

fn moved((points, normals): (Mat4, Mat3), position: Vec3, normal: Vec3) -> (Vec3, Vec3) {
    ((points * position.extend(1.0)).truncate(), (normals * normal).normalize_or_zero())
}

impl Shape {
    pub fn read(attributes: &Attributes, look: &Look, soup: &mut Soup) -> Result<Shape> {
        let (positions, normals) = (attributes.get::<3>(Semantic::Positions)?, attributes.get::<3>(Semantic::Normals)?);
        if normals.iter().any(|normal| !(0.98..1.02).contains(&Vec3::from(*normal).length_squared())) {
            soup.notice("Some of its normals are not of unit length. They have been mended.".into());
        }
        let (colors, uvs) =
            (attributes.colors()?, attributes.get::<2>(Semantic::TexCoords(look.uv_sets[0].unwrap_or(0)))?);
        let second_uvs = look.uv_sets[1].map_or(Ok(Vec::new()), |set| attributes.get::<2>(Semantic::TexCoords(set)))?;
        let skin_set =
            |set| Result::<_>::Ok([attributes.get(Semantic::Joints(set))?, attributes.get(Semantic::Weights(set))?]);
        let mut triangles = attributes.triangles(positions.len())?;
        let sources = compact(&mut triangles, positions.len());
        let paint_of = |color: Vec4| painted(color.truncate(), color.w);
        let plain = paint_of(look.color_of(None));
        let vertex = |index: usize| {
            let mut paint = colors.get(index).map_or(plain, |color| paint_of(look.color_of(Some(Vec4::from(*color)))));
            paint.second_uv =
                second_uvs.get(index).map_or([0; 2], |uv| uv.map(|axis| half::f16::from_f32(axis).to_bits()));
            let (normal, uv) = (
                normals.get(index).map_or(Vec3::ZERO, |is| Vec3::from(*is)),
                uvs.get(index).map_or(Vec2::ZERO, |is| Vec2::from(*is)),
            );
            Vertex { position: Vec3::from(positions[index]), normal, uv, paint: Paint::data(paint) }
        };
        let vertices = sources.iter().map(|index| vertex(*index as usize)).collect();
        Ok(Shape { vertices, sources, triangles, skinning: [skin_set(0)?, skin_set(1)?] })
    }

    fn influences_of(&self, source: usize) -> impl Iterator<Item = (f32, f32)> {
        let sets =
            self.skinning.iter().filter_map(move |[joints, weights]| joints.get(source).zip(weights.get(source)));
        sets.flat_map(|(joints, weights)| joints.iter().copied().zip(*weights))
    }

    pub fn add(
        &self,
        soup: &mut Soup,
        joints: &mut Joints,
        morphs: &mut Morphs,
        node: usize,
        instance: Mat4,
        targets: &[Target],
    ) -> Result<()> {
        let tree = joints.tree;
        let skin = joints.skin_of(node)?.filter(|_| !self.skinning[0][0].is_empty());
        let stored = with_normals(skin.as_ref().map_or(tree.bind[node], |skin| skin.bind) * instance);
        let shrunk =
            (skin.is_none() && tree.rest[node] != tree.bind[node]).then(|| with_normals(tree.rest[node] * instance));
        let (carrier, mut numbers) = (if skin.is_none() { joints.carrier_of(node) } else { 0 }, FxHashMap::default());
        let first = soup.mesh.vertices.len() as u32;
        let weighted: Vec<_> = targets.iter().filter(|target| target.weight != 0.0).collect();
        soup.mesh.vertices.reserve(self.vertices.len());
        for ((index, own), &source) in (first..).zip(&self.vertices).zip(&self.sources) {
            let (mut position, mut normal, mut paint) = (own.position, own.normal, ModelPaint::from(own.paint));
            for target in &weighted {
                let [moves, turns] = target.of(source as usize);
                (position, normal) = (position + moves * target.weight, normal + turns * target.weight);
            }
            let mut posed = shrunk.map(|shrunk| moved(shrunk, position, normal));
            let (position, normal) = moved(stored, position, normal);
            paint.joints[0] = carrier;
            if let Some(skin) = &skin {
                let influences = Influences::strongest(self.influences_of(source as usize), skin);
                joints.bind(skin, &mut numbers, &influences, &mut paint);
                posed =
                    skin.at_rest(&influences).map(|matrix| moved((matrix, Mat3::from_mat4(matrix)), position, normal));
            }
            soup.posed.extend(posed.map(|(position, normal)| (index, position, normal)));
            soup.mesh.vertices.push(Vertex { position, normal, paint: Paint::data(paint), ..*own });
        }
        let linear = Mat3::from_mat4(stored.0);
        for target in targets.iter().filter(|target| target.is_moving) {
            let shift = |(vertex, &source): (u32, &u32)| {
                let [moves, turns] = target.of(source as usize);
                Shift {
                    vertex,
                    position: linear * moves,
                    normal: (stored.1 * turns).normalize_or_zero() * turns.length(),
                }
            };
            morphs.add(node, target.number, target.weight, (first..).zip(&self.sources).map(shift));
        }
        // A mirroring node turns its triangles inside out.
        let order = if linear.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        soup.mesh
            .indices
            .extend(self.triangles.chunks_exact(3).flat_map(|triangle| order.map(|corner| first + triangle[corner])));
        Ok(())
    }
}
