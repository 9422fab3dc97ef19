use super::accessors::{Data, data_uri};
use super::item;
use crate::Result;
use crate::soup::{CLAY, Image, NO_IMAGE, Soup};
use glam::{Affine2, Vec2, Vec3};
use gltf::json::{Index, Material, texture::Info};

/// What the effects use of a material.
#[derive(Clone, Copy)]
pub struct Look {
    pub color: Vec3,
    pub image: u32,
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

pub const UNPAINTED: Look = Look { color: CLAY, image: NO_IMAGE, uv_set: 0, uv_transform: Affine2::IDENTITY };

/// A material that cannot be read costs a notice, not the model.
pub fn look(soup: &mut Soup, data: &Data, index: Index<Material>) -> Look {
    read(soup, data, index).unwrap_or_else(|cause| {
        soup.notice(format!("A material is left out: {cause}."));
        UNPAINTED
    })
}

fn read(soup: &mut Soup, data: &Data, index: Index<Material>) -> Result<Look> {
    let material = item(&data.root.materials, index, "material")?;
    let (factor, texture) =
        match material.extensions.as_ref().and_then(|extensions| extensions.pbr_specular_glossiness.as_ref()) {
            Some(older) => (older.diffuse_factor.0, &older.diffuse_texture),
            None => (
                material.pbr_metallic_roughness.base_color_factor.0,
                &material.pbr_metallic_roughness.base_color_texture,
            ),
        };
    let mut look = Look { color: Vec3::from_slice(&factor), ..UNPAINTED };
    if let Some(info) = texture {
        (look.image, look.uv_set) = (soup.image(image(data, info)?), info.tex_coord);
        if let Some(moved) = info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref()) {
            look.uv_transform = Affine2::from_scale_angle_translation(
                Vec2::from(moved.scale.0),
                -moved.rotation.0,
                Vec2::from(moved.offset.0),
            );
            look.uv_set = moved.tex_coord.unwrap_or(look.uv_set);
        }
    }
    Ok(look)
}

fn image(data: &Data, info: &Info) -> Result<Image> {
    let texture = item(&data.root.textures, info.index, "texture")?;
    let webp = texture
        .extensions
        .as_ref()
        .and_then(|extensions| extensions.others.get("EXT_texture_webp")?["source"].as_u64());
    let image = data.root.images.get(webp.map_or(texture.source.value(), |source| source as usize));
    match image.map(|image| (&image.uri, image.buffer_view)) {
        Some((Some(uri), _)) if uri.starts_with("data:") => Ok(Image::Embedded(data_uri(uri)?)),
        Some((Some(uri), _)) => Ok(Image::Named(uri.clone())),
        Some((_, Some(view))) => Ok(Image::Embedded(data.view(view)?.to_vec())),
        _ => Err("its texture has no PNG, JPEG or WebP image".into()),
    }
}
