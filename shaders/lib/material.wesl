// The material of the part of the reader's model that is being drawn, as glTF 2.0 defines it.

// From a vertex's UVs to a map's: each row is dotted with (u, v, 1).
struct MapPlace {
    across: vec3f,
    has_second_uvs: f32,
    down: vec3f,
    is_present: f32,
}

// `Factors` in the geometry crate. The base colour's factor is in the vertices.
struct Material {
    base_place: MapPlace,
    metal_roughness_place: MapPlace,
    normal_place: MapPlace,
    occlusion_place: MapPlace,
    emission_place: MapPlace,
    emission: vec3f,
    metal: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion: f32,
    // Below 0 if alpha cuts nothing.
    cutoff: f32,
    is_unlit: f32,
    is_blended: f32,
    transmission: f32,
    has_uvs: f32,
}

@group(1) @binding(0) var<uniform> own: Material;
@group(1) @binding(1) var base_map: texture_2d<f32>;
@group(1) @binding(2) var base_sampler: sampler;
@group(1) @binding(3) var metal_roughness_map: texture_2d<f32>;
@group(1) @binding(4) var metal_roughness_sampler: sampler;
@group(1) @binding(5) var bump_map: texture_2d<f32>;
@group(1) @binding(6) var bump_sampler: sampler;
@group(1) @binding(7) var occlusion_map: texture_2d<f32>;
@group(1) @binding(8) var occlusion_sampler: sampler;
@group(1) @binding(9) var emission_map: texture_2d<f32>;
@group(1) @binding(10) var emission_sampler: sampler;

// `uvs` has both of a vertex's sets.
fn uv_on(place: MapPlace, uvs: vec4f) -> vec2f {
    let uv = vec3f(select(uvs.xy, uvs.zw, place.has_second_uvs > 0.0), 1.0);
    return vec2f(dot(place.across, uv), dot(place.down, uv));
}

// White where the material has no such map.
fn texel_of(map: texture_2d<f32>, filtering: sampler, place: MapPlace, uv: vec2f) -> vec4f {
    var texel = vec4f(1.0);
    if place.is_present > 0.0 {
        texel = textureSample(map, filtering, uv);
    }
    return texel;
}

fn base_texel(uv: vec2f) -> vec4f {
    return texel_of(base_map, base_sampler, own.base_place, uv);
}

// How much of this pixel the material covers. Where that is none, it discards the pixel.
fn presence(uv: vec2f, opacity: f32) -> f32 {
    var share = 1.0;
    if own.is_blended > 0.0 || own.cutoff >= 0.0 {
        let alpha = opacity * base_texel(uv).a;
        // A cut edge is one pixel wide.
        let kept = saturate((alpha - own.cutoff + 2e-4) / max(fwidth(alpha), 1e-4) + 0.5);
        share = select(kept, alpha, own.is_blended > 0.0);
    }
    if share < 0.004 {
        discard;
    }
    return share;
}
