// A band of light travelling through a model.
//
// Each pixel measures its own place in the world against the band's, so the band crosses any number of meshes as one.
//   depth-first  draws only the model's depth, so that one part of it cannot show through another.
//   band         adds the band's colour to the model's, and glowing lines to that, and blends it with the background.

import effect::{flow_map, line_map, live, normal_map, params};
import vitrine::normals::{facing_normal, normal_in_world, unpack_normal};
import vitrine::surface::{Surface, mesh_pixel, new_surface, shade_over};
import vitrine::textures::{clamped, repeating};
import vitrine::vertex::{Fragment, texture_uv};

// Adds no colour, and takes no opacity away.
const NO_BAND = vec4f(0.0, 0.0, 0.0, 1.0);
const BAND_MIDDLE = 0.5;

// How far a point is ahead of the band's middle. The clock moves `live.band` along `live.direction`.
fn ahead_of_band(world: vec3f) -> f32 {
    return dot(world, live.direction) - live.band;
}

// Where across the band such a point is: 0 at its back and 1 at its front.
fn profile_position(ahead: f32, width: f32) -> f32 {
    return BAND_MIDDLE + ahead / width;
}

// The profile inside the band and nothing outside it, with an edge one `pixel` wide.
fn clipped_to_band(profile: vec4f, u: f32, pixel: f32) -> vec4f {
    let to_edge = BAND_MIDDLE - abs(u - BAND_MIDDLE);
    return mix(NO_BAND, profile, saturate(to_edge / max(pixel, 1e-6) + 0.5));
}

// The flow map is a gradient, the band's profile: its colour and opacity from back to front.
fn band_color(ahead: f32) -> vec4f {
    let u = profile_position(ahead, params.flow_width);
    let pixel = fwidth(u);
    var profile = vec4f();
    if abs(u - BAND_MIDDLE) < BAND_MIDDLE + pixel {
        profile = params.color * textureSampleLevel(flow_map, clamped, vec2f(u, 0.0), 0.0);
    }
    return clipped_to_band(profile, u, pixel);
}

// 1 on a line and 0 between the lines: the map's alpha, or a JPEG's brightness.
// Only a map that the reader gave is known to suit a model's own UVs.
fn line_mask(in: Fragment) -> f32 {
    let uv = texture_uv(in, live.has_line_map > 0.0) * params.line_tiling + params.line_offset;
    return dot(textureSample(line_map, repeating, uv), live.line_channels);
}

fn bumped(in: Fragment, normal: vec3f) -> vec3f {
    let uv = texture_uv(in, true);
    let texel = textureSample(normal_map, repeating, uv * params.normal_tiling + params.normal_offset).rg;
    return normal_in_world(unpack_normal(texel, params.normal_strength), normal, in.world, uv);
}

// The band is lit along with the model's own colour. Only the lines give off light.
fn composite(base: vec4f, band: vec4f, lines: vec3f, normal: vec3f) -> Surface {
    var surface = new_surface(base.rgb + band.rgb, normal);
    surface.emission = lines;
    surface.opacity = base.a * band.a;
    return surface;
}

fn swept(band: vec4f, line: f32, normal: vec3f) -> Surface {
    return composite(params.base_color, band, params.line_color.rgb * params.line_intensity * line, normal);
}

fn banded(in: Fragment, normal: vec3f) -> vec4f {
    let surface = swept(band_color(ahead_of_band(in.world)), line_mask(in), normal);
    return mesh_pixel(in, shade_over(surface, in.clip));
}

@fragment
fn fs_band(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return banded(in, facing_normal(in.normal, front));
}

// Takes its place while there is a normal map.
@fragment
fn fs_bumpy_band(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return banded(in, bumped(in, facing_normal(in.normal, front)));
}
