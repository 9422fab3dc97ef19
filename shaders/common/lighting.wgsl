// The lighting model that all five effects share: one sun, a sky, shadows and haze.

struct Surface {
    albedo: vec3f,
    normal: vec3f,
    glossiness: f32,
    // The shares of the sun and of the sky that reach it.
    sun: f32,
    sky: f32,
}

fn sky_gradient(direction: vec3f) -> vec3f {
    return mix(frame.horizon.rgb, frame.zenith.rgb, sqrt(saturate(direction.y)));
}

// The gradient, with the air glowing towards the sun.
fn sky(direction: vec3f) -> vec3f {
    let towards = square(square(square(dot(direction, frame.sun) * 0.5 + 0.5)));
    return sky_gradient(direction) + frame.sunlight.rgb * towards * 0.22 * square(1.0 - saturate(direction.y));
}

fn ambient(normal: vec3f) -> vec3f {
    return mix(frame.bounce.rgb, frame.skylight.rgb, normal.y * 0.5 + 0.5);
}

fn lambert(normal: vec3f) -> vec3f {
    return frame.sunlight.rgb * saturate(dot(normal, frame.sun)) + ambient(normal);
}

// Schlick's reflectance for a dielectric with F0 = 0.04.
fn reflectance(cosine: f32) -> f32 {
    let away = 1.0 - saturate(cosine);
    return 0.04 + 0.96 * away * square(square(away));
}

// The sun's highlight: GGX, with N.L folded in.
fn highlight(normal: vec3f, view: vec3f, glossiness: f32) -> f32 {
    let alpha = max(square(1.0 - glossiness), 0.002);
    let halfway = normalize(view + frame.sun + 1e-6);
    let n_l = saturate(dot(normal, frame.sun));
    let n_v = saturate(dot(normal, view));
    let off_peak = cross(normal, halfway);
    let lobe = square(alpha / (dot(off_peak, off_peak) + square(alpha * dot(normal, halfway))));
    let visibility = 0.5 / max(mix(2.0 * n_l * n_v, n_l + n_v, alpha), 1e-4);
    return lobe * visibility * reflectance(dot(view, halfway)) * n_l;
}

// For surfaces too rough to show a highlight.
fn matt(surface: Surface) -> vec3f {
    let direct = frame.sunlight.rgb * (surface.sun * saturate(dot(surface.normal, frame.sun)));
    return surface.albedo * (direct + ambient(surface.normal) * surface.sky);
}

fn lit(surface: Surface, view: vec3f) -> vec3f {
    let normal = surface.normal;
    let glints = frame.sunlight.rgb * (surface.sun * highlight(normal, view, surface.glossiness));
    let mirrored = sky_gradient(reflect(-view, normal)) * reflectance(dot(normal, view)) * square(surface.glossiness);
    return matt(surface) + glints + mirrored * surface.sky;
}

fn haziness(world: vec3f) -> f32 {
    let squared = dot(world - frame.eye, world - frame.eye);
    return squared / (squared + square(frame.visibility));
}

// The light that haze adds on the way to the eye, and the share of a colour that it lets through.
fn air_before(world: vec3f, thickness: f32) -> vec4f {
    return vec4f(sky(-to_eye(world) * vec3f(1.0, 0.0, 1.0)) * thickness, 1.0 - thickness);
}

fn hazed(color: vec3f, air: vec4f) -> vec3f {
    return color * air.a + air.rgb;
}

fn seen_from_sun(vertex: Vertex) -> vec4f {
    return frame.sun_projection * vec4f(vertex.position, 1.0);
}

@vertex
fn vs_shadow(vertex: Vertex) -> @builtin(position) vec4f {
    return seen_from_sun(vertex);
}

// A point's UV and depth in the shadow map. Past the map's edge it is lifted clear of every shadow.
fn in_shadow_map(world: vec3f, normal: vec3f) -> vec3f {
    let clip = frame.sun_projection * vec4f(world + normal * frame.reach * 0.0036, 1.0);
    return vec3f(clip.xy * vec2f(0.5, -0.5) + 0.5, clip.z - 0.0008 - ease(0.95, 1.6, max(abs(clip.x), abs(clip.y))));
}

// How much of the sun reaches such a point: three filtered comparisons make a soft edge.
fn sunlit(at: vec3f) -> f32 {
    return (textureSampleCompareLevel(shadow_map, comparing, at.xy + vec2f(0.97, 0.26) / 1400.0, at.z)
        + textureSampleCompareLevel(shadow_map, comparing, at.xy + vec2f(-0.71, 0.71) / 1400.0, at.z)
        + textureSampleCompareLevel(shadow_map, comparing, at.xy + vec2f(-0.26, -0.97) / 1400.0, at.z)) / 3.0;
}

// The part of `share` that is not in shadow. What faces away from the sun need not ask the map.
fn unshadowed(share: f32, at: vec3f) -> f32 {
    if share > 0.001 {
        return share * sunlit(at);
    }
    return 0.0;
}

// The cloud cover in a direction, from 0 to 1, and how thick it is towards the sun.
fn clouds(direction: vec3f, shift: vec2f) -> vec2f {
    let uv = direction.xz / (abs(direction.y) + 0.16) * 0.075 + shift;
    let density = noise(uv).r;
    let sunward = noise(uv + frame.sun.xz * 0.012).r;
    return vec2f(ease(0.5, 0.72, density) * ease(0.0, 0.09, direction.y), saturate(0.5 + (sunward - density) * 6.0));
}
