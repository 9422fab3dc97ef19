//! The WESL modules that follow from Rust's tables.

use super::{Field, Layout, Sources};
use crate::inspection::SHOW_MAP;
use crate::{FrameUniforms, Kind, Lights, MapSize, Param, Spec};
use std::fmt::Write;
use vitrine_geometry::model::MOST_JOINTS;

/// The binding of the map in slot 0. `shaders/lib/textures.wesl` has those round the maps.
const FIRST_MAP: usize = 10;

/// `vitrine::frame`.
pub(super) fn frame() -> String {
    format!(
        "//! The camera and the clock.\n\n/// The same for every draw of a frame.\n{}\n\
         /// This frame's.\n@group(0) @binding(0) var<uniform> frame: FrameUniforms;\n\n\
         @group(0) @binding(4) var<uniform> joints: array<mat4x4f, {MOST_JOINTS}>;\n",
        uniform_struct(&FrameUniforms::LAYOUT)
    )
}

/// `vitrine::scene`.
pub(super) fn scene(Sources { plain_light, reach, .. }: &Sources) -> String {
    let plain = plain_light.uniform();
    let floats: &[f32] = bytemuck::cast_slice(bytemuck::bytes_of(&plain));
    let value = |field: &Field| match &floats[field.offset / 4..] {
        [x, y, z, ..] if field.rust_type == "Vec3" => format!("vec3f({x:?}, {y:?}, {z:?})"),
        rest => format!("{:?}", rest[0]),
    };
    format!(
        "//! The scene's light.\n\n/// In linear colour.\n{}\n\
         /// This scene's. The plain one's is a constant, which costs a pixel less than a uniform does.\n\
         @if(dressed)\n@group(0) @binding(3) var<uniform> lights: Lights;\n@else\nconst lights = Lights({});\n\n\
         /// Half the width of the area that has shadows.\n@if(dressed)\nconst REACH = {reach:?};\n@else\nconst REACH = 8.0;\n",
        uniform_struct(&Lights::LAYOUT),
        Lights::LAYOUT.fields.iter().map(value).collect::<Vec<_>>().join(", ")
    )
}

/// `effect`.
pub(super) fn effect(spec: &Spec) -> String {
    let mut wesl = params(spec.params());
    for layout in spec.sources.live_parts.iter().chain([&spec.sources.live]) {
        wesl += &uniform_struct(layout);
    }
    let _ = writeln!(wesl, "@group(0) @binding(2) var<uniform> live: {};", spec.sources.live.name);
    for map in spec.maps {
        let _ = writeln!(
            wesl,
            "@group(0) @binding({}) var {}: texture_2d<f32>;",
            FIRST_MAP + map.slot,
            identifier(map.name)
        );
    }
    wesl
}

/// `common::show_maps`: for the inspector, an entry point that shows each map that a step can draw to.
pub(super) fn show_maps(spec: &Spec) -> String {
    let mut imports = String::from("import common::inspect::{map_uv, shown_square};\n");
    imports += "import vitrine::textures::clamped;\nimport vitrine::vertex::Fragment;\n";
    let mut entries = String::new();
    for map in spec.maps {
        let (name, entry) = (identifier(map.name), SHOW_MAP[map.slot]);
        let shown = match map.size {
            MapSize::HalfView => format!("textureSample({name}, clamped, in.uv)"),
            _ => format!("shown_square(textureSample({name}, clamped, map_uv(in).xy), in)"),
        };
        let _ = writeln!(imports, "import effect::{name};");
        let _ = writeln!(entries, "@fragment\nfn {entry}(in: Fragment) -> @location(0) vec4f {{ return {shown}; }}");
    }
    imports + &entries
}

/// `params`, its struct, and a constant for each option of a choice.
pub(super) fn params<'a>(params: impl Iterator<Item = &'a Param>) -> String {
    let (mut fields, mut options) = (String::new(), String::new());
    let mut floats = 0usize;
    for param in params.filter(|param| param.kind != Kind::Texture) {
        let (name, width) = (identifier(param.name), param.kind.floats());
        floats = floats.next_multiple_of(width) + width;
        let _ = writeln!(fields, "    {name}: {},", ["f32", "vec2f", "", "vec4f"][width - 1]);
        if let Kind::Choice(choices) = param.kind {
            for (index, option) in choices.iter().enumerate() {
                let constant = identifier(&format!("{name}_{option}")).to_uppercase();
                let _ = writeln!(options, "const {constant} = {index}.0;");
            }
        }
    }
    // WebGL2 wants whole multiples of 16 bytes.
    for spare in floats..floats.next_multiple_of(4) {
        let _ = writeln!(fields, "    spare{spare}: f32,");
    }
    format!("struct Params {{\n{fields}}}\n@group(0) @binding(1) var<uniform> params: Params;\n{options}")
}

fn uniform_struct(layout: &Layout) -> String {
    let mut wesl = format!("struct {} {{\n", layout.name);
    for field in layout.fields {
        if !field.note.is_empty() {
            let _ = writeln!(wesl, "    ///{}", field.note);
        }
        let _ = writeln!(wesl, "    {}: {},", field.name, wgsl_type(field));
    }
    wesl + "}\n"
}

fn wgsl_type(field: &Field) -> String {
    let glam = [("Vec2", "vec2f"), ("Vec3", "vec3f"), ("Vec4", "vec4f"), ("Mat4", "mat4x4f")];
    let array = [("[", "array<"), (";", ","), ("]", ">")];
    glam.iter().chain(&array).fold(field.rust_type.to_owned(), |text, (from, to)| text.replace(from, to))
}

fn identifier(name: &str) -> String {
    name.replace('-', "_")
}
