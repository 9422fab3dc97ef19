//! Composes each effect's WGSL: its own file first, so that line numbers are the file's, then what it shares,
//! then declarations generated from the Rust tables.

use crate::MapSize;
use crate::inspection::SHOW_MAP;
use crate::params::common;
use crate::{FrameUniforms, Kind, Param, Spec};
use std::fmt::Write;

pub struct Sources {
    pub title: &'static str,
    pub summary: &'static str,
    /// The effect's own WGSL.
    pub shader: &'static str,
    /// The files from `shaders/common` that it uses besides the ones that all do.
    pub includes: &'static [&'static str],
    pub live: Layout,
    /// What each of its steps does, by name.
    pub steps: &'static [(&'static str, &'static str)],
}

pub struct Layout {
    pub size: usize,
    pub fields: &'static [Field],
}

pub struct Field {
    pub name: &'static str,
    pub rust_type: &'static str,
    pub offset: usize,
    pub size: usize,
    pub note: &'static str,
}

impl Field {
    pub fn floats_in<'a>(&self, uniform: &'a [u8]) -> &'a [f32] {
        bytemuck::cast_slice(&uniform[self.offset..][..self.size])
    }
}

macro_rules! wgsl {
    ($path:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../shaders/", $path, ".wgsl"))
    };
}
pub(crate) use wgsl;

const COMMON: [&str; 7] = [
    wgsl!("common/frame"),
    wgsl!("common/packing"),
    wgsl!("common/noise"),
    wgsl!("common/lighting"),
    wgsl!("common/stage"),
    wgsl!("common/model"),
    wgsl!("common/inspect"),
];

const COMMON_STEPS: &[(&str, &str)] = &[
    ("shadow", "Draws the scene's depth as the sun sees it. Surfaces compare themselves with it to find their shade."),
    ("plan", "Draws what stands on the ground from straight above, into a small map."),
    (
        "ground-map",
        "Blurs the plan into contact darkening and spilled light. It is redrawn only when the plan changes.",
    ),
    ("model", "Draws your own model, lit like the rest of the scene."),
    ("ground", "Draws the ground: an ordinary opaque surface that writes colour and depth."),
    ("sky", "Fills what is still empty with the sky. Coming late, it shades no pixel that something covers."),
    ("bloom", "Shrinks the brightest pixels to a quarter size and below, then blurs them back up."),
    ("tone-map", "Adds the bloom, maps the light to the screen's range, encodes it as sRGB and dithers it."),
];

impl Spec {
    /// Everything that follows the effect's own file.
    pub fn shader_library(&self) -> String {
        let mut wgsl = [&COMMON[..], self.sources.includes].concat().join("\n");
        wgsl += &params_struct(self.params());
        wgsl += &uniform_struct("Frame", &FrameUniforms::LAYOUT);
        wgsl += &uniform_struct("Live", &self.sources.live);
        for (index, map) in self.maps.iter().enumerate() {
            let name = identifier(map.name);
            let _ = writeln!(wgsl, "@group(0) @binding({}) var {name}: texture_2d<f32>;", 8 + index);
            let shown = match map.size {
                MapSize::HalfView => format!("textureSample({name}, clamped, in.uv)"),
                _ => format!("shown_square(textureSample({name}, clamped, map_uv(in).xy), in)"),
            };
            let entry = SHOW_MAP[index];
            let _ =
                writeln!(wgsl, "@fragment\nfn {entry}(in: Fragment) -> @location(0) vec4f {{\n    return {shown};\n}}");
        }
        wgsl
    }

    /// The whole module, less the `EXTRAS` and `DRESSED` constants, which the renderer appends.
    /// It has each scene's light as constants, which cost a pixel less than uniforms do.
    pub fn shader(&self) -> String {
        let mut wgsl = [self.sources.shader, &self.shader_library()].join("\n");
        let scenes = [false, true].map(|dressed| self.fixed_uniforms(dressed));
        for field in FrameUniforms::LAYOUT.fields {
            let values = scenes.each_ref().map(|scene| field.floats_in(bytemuck::bytes_of(scene)));
            if values.concat().iter().all(|x| *x == 0.0) {
                continue;
            }
            let constant = format!("FRAME_{}", field.name.to_uppercase());
            let [plain, dressed] =
                values.map(|floats| wgsl_type(field) + &format!("{floats:?}").replace('[', "(").replace(']', ")"));
            wgsl = replace_name(&wgsl, &format!("frame.{}", field.name), &constant);
            let _ = writeln!(wgsl, "const {constant} = array({plain}, {dressed})[u32(DRESSED)];");
        }
        wgsl
    }

    pub fn step_notes(&self) -> impl Iterator<Item = &(&'static str, &'static str)> {
        COMMON_STEPS.iter().chain(self.sources.steps)
    }
}

/// Bloom, tone mapping and mipmaps. It sees only the parameters that every effect starts with.
pub fn post_shader() -> String {
    let files = [wgsl!("post/screen"), wgsl!("post/bloom"), wgsl!("post/tone_map"), wgsl!("common/packing")];
    files.join("\n") + &params_struct(common::PARAMS.iter())
}

/// Replaces `name`, but not where it only begins a longer one.
fn replace_name(wgsl: &str, name: &str, with: &str) -> String {
    let mut pieces = wgsl.split(name);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, rest| {
        let goes_on = rest.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_');
        text + if goes_on { name } else { with } + rest
    })
}

fn wgsl_type(field: &Field) -> String {
    let glam = [("Vec2", "vec2f"), ("Vec3", "vec3f"), ("Vec4", "vec4f"), ("Mat4", "mat4x4f")];
    let array = [("[", "array<"), (";", ","), ("]", ">")];
    glam.iter().chain(&array).fold(field.rust_type.to_owned(), |text, (from, to)| text.replace(from, to))
}

fn identifier(name: &str) -> String {
    name.replace('-', "_")
}

fn params_struct<'a>(params: impl Iterator<Item = &'a Param>) -> String {
    let (mut fields, mut options) = (String::new(), String::new());
    let mut floats = 0usize;
    for param in params.filter(|param| param.kind != Kind::Texture) {
        let (name, width) = (identifier(param.name), param.kind.floats());
        floats = floats.next_multiple_of(width) + width;
        let _ = writeln!(fields, "    {name}: {},", ["f32", "vec2f", "", "vec4f"][width - 1]);
        if let Kind::Choice(choices) = param.kind {
            for (index, option) in choices.iter().enumerate() {
                let _ =
                    writeln!(options, "const {} = {index}.0;", identifier(&format!("{name}_{option}")).to_uppercase());
            }
        }
    }
    // WebGL2 wants whole multiples of 16 bytes.
    for spare in floats..floats.next_multiple_of(4) {
        let _ = writeln!(fields, "    spare{spare}: f32,");
    }
    format!("\nstruct Params {{\n{fields}}}\n{options}")
}

fn uniform_struct(name: &str, layout: &Layout) -> String {
    let mut wgsl = format!("\nstruct {name} {{\n");
    for field in layout.fields {
        let note = if field.note.is_empty() { String::new() } else { format!(" //{}", field.note) };
        let _ = writeln!(wgsl, "    {}: {},{note}", field.name, wgsl_type(field));
    }
    wgsl + "}\n"
}
