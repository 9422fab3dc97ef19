use super::accessors::{Data, data_uri};
use super::{external, index_in};
use crate::Result;
use crate::soup::{CLAY, Image, Soup};
use glam::{Affine2, Vec2, Vec3, Vec4, vec3};
use serde_json::Value;
use vitrine_geometry::model::{Layer, MapPlace, MapUse, Material};

#[derive(Clone, Copy)]
pub struct Look {
    /// The base colour's factor. A primitive with no material has none.
    pub color: Option<Vec4>,
    pub material: Material,
    /// The sets of texture coordinates that a vertex's first and second UVs come from.
    pub uv_sets: [Option<u32>; 2],
}

pub const UNPAINTED: Look = Look { color: None, material: Material::PLAIN, uv_sets: [None; 2] };

impl Look {
    pub fn color_of(&self, vertex: Option<Vec4>) -> Vec4 {
        self.color.or(vertex.map(|_| Vec4::ONE)).unwrap_or(CLAY.extend(1.0)) * vertex.unwrap_or(Vec4::ONE)
    }

    pub fn opacity(&self) -> f32 {
        self.color_of(None).w
    }
}

fn float(value: &Value, usual: f32) -> f32 {
    value.as_f64().map_or(usual, |number| number.clamp(-1e6, 1e6) as f32)
}

fn floats<const N: usize>(value: &Value, usual: f32) -> [f32; N] {
    std::array::from_fn(|at| float(&value[at], usual))
}

fn share(value: &Value, usual: f32) -> f32 {
    float(value, usual).clamp(0.0, 1.0)
}

/// The entry that `index` refers to, or null.
fn entry<'a>(list: &'a Value, index: &Value) -> &'a Value {
    &list[index_in::<()>(index).map_or(usize::MAX, |index| index.value())]
}

/// A material or a map that cannot be read costs a notice, not the model.
pub fn look(soup: &mut Soup, data: &Data, looks: &Value, index: usize) -> Look {
    let json = &looks["materials"][index];
    if !json.is_object() {
        soup.notice(format!("A material is left out: there is no material {index}."));
        return UNPAINTED;
    }
    let (pbr, extensions) = (&json["pbrMetallicRoughness"], &json["extensions"]);
    let older = &extensions["KHR_materials_pbrSpecularGlossiness"];
    let mut look = UNPAINTED;
    let factors = &mut look.material.factors;
    let (color, base_map) = if older.is_object() {
        // Where a map gives the gloss, the factor says little.
        let is_mapped = older["specularGlossinessTexture"].is_object();
        factors.roughness = (1.0 - share(&older["glossinessFactor"], 1.0)).max(if is_mapped { 0.55 } else { 0.0 });
        (&older["diffuseFactor"], &older["diffuseTexture"])
    } else {
        (factors.metal, factors.roughness) = (share(&pbr["metallicFactor"], 1.0), share(&pbr["roughnessFactor"], 1.0));
        (&pbr["baseColorFactor"], &pbr["baseColorTexture"])
    };
    let mut color = Vec4::from(floats(color, 1.0)).clamp(Vec4::ZERO, Vec4::ONE);
    let strength = float(&extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0);
    factors.emission = (Vec3::from(floats(&json["emissiveFactor"], 0.0)) * strength).max(Vec3::ZERO);
    factors.normal_scale = float(&json["normalTexture"]["scale"], 1.0);
    factors.occlusion = share(&json["occlusionTexture"]["strength"], 1.0);
    factors.is_unlit = extensions["KHR_materials_unlit"].is_object().into();
    look.material.is_double_sided = (json["doubleSided"] == true).into();

    match json["alphaMode"].as_str() {
        Some("MASK") => (look.material.layer, factors.cutoff) = (Layer::CUT, float(&json["alphaCutoff"], 0.5).max(0.0)),
        Some("BLEND") => (look.material.layer, factors.is_blended) = (Layer::SEE_THROUGH, 1.0),
        _ => color.w = 1.0,
    }
    let glass = &extensions["KHR_materials_transmission"];
    let has_metal_map = pbr["metallicRoughnessTexture"].is_object();
    // Metal transmits nothing.
    factors.transmission = share(&glass["transmissionFactor"], 0.0) * f32::from(factors.metal < 1.0 || has_metal_map);
    if factors.transmission > 0.0 {
        // Sketchfab writes glass with only a trace of transmission, so any at all counts for much.
        let clearness = 0.5 + 0.38 * factors.transmission * (0.4 + 0.6 * color.truncate().min_element());
        (look.material.layer, factors.is_blended, color.w) = (Layer::SEE_THROUGH, 1.0, color.w * (1.0 - clearness));
    }
    for (map, what) in
        [(&glass["transmissionTexture"], "transmission"), (&older["specularGlossinessTexture"], "specular")]
    {
        if map.is_object() {
            soup.notice(format!("Its {what} maps are left out."));
        }
    }

    let maps = [
        base_map,
        &pbr["metallicRoughnessTexture"],
        &json["normalTexture"],
        &json["occlusionTexture"],
        &json["emissiveTexture"],
    ];
    for (map, info) in maps.into_iter().enumerate().filter(|(_, info)| info.is_object()) {
        if let Err(cause) = add_map(&mut look, soup, data, looks, map, info) {
            soup.notice(format!("A texture is left out: {cause}."));
        }
    }
    Look { color: Some(color), ..look }
}

fn add_map(look: &mut Look, soup: &mut Soup, data: &Data, looks: &Value, map: usize, info: &Value) -> Result<()> {
    let (texture, moved) = (entry(&looks["textures"], &info["index"]), &info["extensions"]["KHR_texture_transform"]);
    let set = moved["texCoord"].as_u64().or(info["texCoord"].as_u64()).unwrap_or(0) as u32;
    let slot = look.uv_sets.iter_mut().position(|known| *known.get_or_insert(set) == set);
    let has_second_uvs = slot.ok_or("its material uses more than two sets of UVs")? as f32;
    let [scale, offset] =
        [("scale", 1.0), ("offset", 0.0)].map(|(name, usual)| Vec2::from(floats(&moved[name], usual)));
    let [u, v, shift] =
        Affine2::from_scale_angle_translation(scale, -float(&moved["rotation"], 0.0), offset).to_cols_array_2d();
    let [across, down] = [0, 1].map(|row| vec3(u[row], v[row], shift[row]));

    let image = soup.image(image(data, texture)?, map);
    look.material.factors.places[map] = MapPlace { across, has_second_uvs, down, is_present: 0.0 };
    look.material.maps[map] = sampled(image, entry(&looks["samplers"], &texture["sampler"]));
    Ok(())
}

/// A sampler's numbers are OpenGL's.
fn sampled(image: u32, sampler: &Value) -> MapUse {
    let wrap = ["wrapS", "wrapT"].map(|name| match sampler[name].as_u64() {
        Some(33071) => 1,
        Some(33648) => 2,
        _ => 0,
    });
    let minifies = match sampler["minFilter"].as_u64() {
        Some(9728) => 0b101,
        Some(9729) => 0b100,
        Some(9984) => 0b011,
        Some(9985) => 0b010,
        Some(9986) => 0b001,
        _ => 0,
    };
    MapUse { image, wrap, magnifies_sharply: (sampler["magFilter"] == 9728).into(), minifies }
}

fn image(data: &Data, texture: &Value) -> Result<Image> {
    let extensions = &texture["extensions"];
    // KTX2 comes last, as it alone needs a decoder of its own.
    let offers =
        [&extensions["EXT_texture_webp"], &extensions["EXT_texture_avif"], texture, &extensions["KHR_texture_basisu"]];
    let image = offers.into_iter().find_map(|offer| data.root.get(index_in::<gltf::json::Image>(&offer["source"])?));
    match image.map(|image| (external(&image.uri), &image.uri, image.buffer_view)) {
        Some((Some(path), ..)) => Ok(Image::Named(path)),
        Some((_, Some(uri), _)) => Ok(Image::Embedded(data_uri(uri)?)),
        Some((.., Some(view))) => Ok(Image::Embedded(data.view(view)?.to_vec())),
        _ => Err("it has no PNG, JPEG, WebP, AVIF or KTX2 image".into()),
    }
}
