//! Material libraries.

use super::parse::{split, unquoted};
use crate::soup::{CLAY, Image, Soup};
use crate::{lines, number, portable, without_mark, words};
use glam::{Vec2, Vec3, vec3};
use vitrine_geometry::model::{Layer, MapPlace, Material};

/// A material's statements, and the library that they are in.
pub struct Entry<'a> {
    pub name: &'a [u8],
    library: &'a str,
    statements: Vec<(&'a [u8], &'a [u8])>,
}

pub struct Look {
    pub color: Vec3,
    pub opacity: f32,
    pub material: Material,
}

pub const UNPAINTED: Look = Look { color: CLAY, opacity: 1.0, material: Material::PLAIN };

pub fn entries<'a>(library: &'a str, bytes: &'a [u8]) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry> = Vec::new();
    for (keyword, rest) in lines(without_mark(bytes)).map(split) {
        match entries.last_mut() {
            _ if keyword == b"newmtl" => entries.push(Entry { name: unquoted(rest), library, statements: Vec::new() }),
            Some(entry) if !rest.is_empty() && keyword[0] != b'#' => entry.statements.push((keyword, rest)),
            _ => {}
        }
    }
    entries
}

/// A map statement: its options, and then its file.
struct Texture {
    path: String,
    scale: Vec2,
    offset: Vec2,
    is_clamped: bool,
    strength: f32,
}

impl Entry<'_> {
    fn rest_of(&self, keywords: &[&str]) -> Option<&[u8]> {
        let is_wanted = |keyword: &[u8]| keywords.iter().any(|wanted| keyword.eq_ignore_ascii_case(wanted.as_bytes()));
        self.statements.iter().rfind(|(keyword, _)| is_wanted(keyword)).map(|(_, rest)| *rest)
    }

    /// One number stands for all three.
    fn numbers(&self, keyword: &str, soup: &mut Soup) -> Option<Vec3> {
        let mut numbers = words(self.rest_of(&[keyword])?).map_while(number).map(|number| number as f32);
        let found =
            numbers.next().map(|first| vec3(first, numbers.next().unwrap_or(first), numbers.next().unwrap_or(first)));
        if found.is_none() {
            soup.notice(format!("A {keyword} in {} is left out: it takes numbers like 0.5.", self.library));
        }
        found.filter(|found| found.is_finite()).map(|found| found.max(Vec3::ZERO))
    }

    fn texture(&self, keywords: &[&str]) -> Option<Texture> {
        let mut rest = self.rest_of(keywords)?;
        let mut texture =
            Texture { path: String::new(), scale: Vec2::ONE, offset: Vec2::ZERO, is_clamped: false, strength: 1.0 };
        while let (option @ [b'-', ..], after @ [_, ..]) = split(rest) {
            let (first, mut values) = (split(after).0, Vec::new());
            rest = after;
            // The last word is the file's name, even if it looks like a number.
            while let (word, after @ [_, ..]) = split(rest) {
                let Some(value) = number(word).filter(|value| value.is_finite() && values.len() < 3) else { break };
                values.push(value as f32);
                rest = after;
            }
            if values.is_empty() && !split(rest).1.is_empty() {
                rest = split(rest).1;
            }
            let pair = |usual: f32| Vec2::from([0, 1].map(|axis| values.get(axis).copied().unwrap_or(usual)));
            match option {
                b"-s" => texture.scale = pair(1.0),
                b"-o" => texture.offset = pair(0.0),
                b"-bm" => texture.strength = pair(1.0).x,
                b"-clamp" => texture.is_clamped = first == b"on",
                _ => {}
            }
        }
        // It is relative to the library, and is wanted relative to the model.
        let folder = self.library.rfind(['/', '\\']).map_or("", |slash| &self.library[..=slash]);
        Some(Texture { path: [folder, portable(&String::from_utf8_lossy(unquoted(rest)))].concat(), ..texture })
    }

    pub fn look(&self, soup: &mut Soup) -> Look {
        let mut material = Material::PLAIN;
        let [diffuse, emission, dissolve, clear, shininess, roughness, metal] =
            ["Kd", "Ke", "d", "Tr", "Ns", "Pr", "Pm"].map(|keyword| self.numbers(keyword, soup));
        let [base, glow, mask] = ["map_Kd", "map_Ke", "map_d"].map(|keyword| self.texture(&[keyword]));
        // A bump map may hold heights or normals, and only its name tells which.
        let is_normal_map =
            |bump: &Texture| ["norm", "nrm", "_nor", "_n."].iter().any(|mark| bump.path.to_lowercase().contains(mark));
        let (normal, bump) = match (self.texture(&["norm"]), self.texture(&["map_bump", "bump"])) {
            (None, Some(bump)) if is_normal_map(&bump) => (Some(bump), None),
            both => both,
        };
        let is_cut = mask.as_ref().zip(base.as_ref()).is_some_and(|(mask, base)| mask.path == base.path);
        let others = ["map_Ks", "map_Ns", "map_Pr", "map_Pm", "disp"].map(|keyword| self.texture(&[keyword]));
        for left_out in others.iter().chain([&bump, &mask.filter(|_| !is_cut)]).flatten() {
            soup.notice(format!(
                "{} is left out: only colour, emission and normal maps are read from MTL.",
                left_out.path
            ));
        }

        // Exporters disagree on which way these run, and none means a material to be invisible.
        let opacity = dissolve.or(clear.map(|clear| 1.0 - clear)).map(|is| is.x).filter(|is| *is > 0.0 && *is < 1.0);
        if opacity.is_some() || is_cut {
            (material.layer, material.factors.is_blended) = (Layer::SEE_THROUGH, 1.0);
        }
        let from_shininess = shininess.map(|is| (2.0 / (is.x + 2.0)).powf(0.25).max(0.3));
        material.factors.roughness = roughness.map(|is| is.x.min(1.0)).or(from_shininess).unwrap_or(0.55);
        material.factors.metal = metal.map_or(0.0, |is| is.x.min(1.0));
        material.factors.emission =
            emission.filter(|is| *is != Vec3::ZERO).unwrap_or(Vec3::splat(glow.is_some().into()));
        material.factors.normal_scale = normal.as_ref().map_or(1.0, |normal| normal.strength);
        let color = if base.is_some() { Vec3::ONE } else { diffuse.unwrap_or(CLAY) };
        for (map, texture) in [(Material::BASE, base), (Material::EMISSION, glow), (Material::NORMAL, normal)] {
            let Some(Texture { path, scale, offset, is_clamped, .. }) = texture else { continue };
            material.maps[map].image = soup.image(Image::Named(path), map);
            material.maps[map].wrap = [is_clamped.into(); 2];
            // Our v runs down the image, and the file's up it.
            let (across, down) = (vec3(scale.x, 0.0, offset.x), vec3(0.0, scale.y, 1.0 - scale.y - offset.y));
            material.factors.places[map] = MapPlace { across, down, ..material.factors.places[map] };
        }
        Look { color, opacity: opacity.unwrap_or(1.0), material }
    }
}
