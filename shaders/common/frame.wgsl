// What every step is given. `Frame`, `Params`, `Live` and the effect's maps are generated from the Rust tables.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> params: Params;
@group(0) @binding(2) var<uniform> live: Live;
@group(0) @binding(3) var repeating: sampler;
@group(0) @binding(4) var clamped: sampler;
@group(0) @binding(5) var comparing: sampler_comparison;
@group(0) @binding(6) var shadow_map: texture_depth_2d;
@group(0) @binding(7) var scene_copy: texture_2d<f32>;

const TAU = 6.2831853;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) paint: vec4f,
}

struct Fragment {
    @builtin(position) @invariant clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) paint: vec4f,
    // These two change slowly, so with the extras on they are worked out at the vertices: see lighting.wgsl.
    @location(4) from_sun: vec3f,
    @location(5) air: vec4f,
}

fn at_clip(vertex: Vertex, clip: vec4f) -> Fragment {
    return Fragment(clip, vertex.position, vertex.normal, vertex.uv, vertex.paint, vec3f(), vec4f());
}

// Projects a vertex that is already in the world.
fn project(vertex: Vertex) -> Fragment {
    var out = at_clip(vertex, frame.view_projection * vec4f(vertex.position, 1.0));
    if EXTRAS {
        out.from_sun = in_shadow_map(vertex.position, vertex.normal);
        out.air = air_before(vertex.position, haziness(vertex.position));
    }
    return out;
}

fn transformed(vertex: Vertex, model: mat4x4f) -> Vertex {
    let position = model * vec4f(vertex.position, 1.0);
    return Vertex(position.xyz, (model * vec4f(vertex.normal, 0.0)).xyz, vertex.uv, vertex.paint);
}

// The same pixels, at the far plane.
fn sent_far(fragment: Fragment) -> Fragment {
    var far = fragment;
    far.clip.z = far.clip.w * 0.999999;
    return far;
}

@vertex
fn vs_world(vertex: Vertex) -> Fragment {
    return project(vertex);
}

// One triangle over the whole target, at the far plane. Its normal is the view ray.
@vertex
fn vs_screen(@builtin(vertex_index) index: u32) -> Fragment {
    return far_away(vec2f(f32(index & 1u) * 4.0 - 1.0, 1.0 - f32(index >> 1u) * 4.0));
}

// The same, from the skyline up: the scene has covered the rest.
@vertex
fn vs_sky(@builtin(vertex_index) index: u32) -> Fragment {
    return far_away(vec2f(f32(index & 1u) * 4.0 - 1.0, frame.sky_edge + f32(index >> 1u) * 4.0));
}

fn far_away(at: vec2f) -> Fragment {
    let ray = frame.forward + frame.right * at.x * frame.lens.x + frame.up * at.y * frame.lens.y;
    return Fragment(vec4f(at, 1.0, 1.0), frame.eye, ray, at * vec2f(0.5, -0.5) + 0.5, vec4f(), vec3f(), vec4f());
}

@fragment
fn fs_nothing() -> @location(0) vec4f {
    return vec4f();
}

fn to_eye(world: vec3f) -> vec3f {
    return normalize(frame.eye - world);
}

// The scene so far at this pixel, in linear light.
fn behind(fragment: Fragment) -> vec3f {
    return unpack(textureLoad(scene_copy, vec2i(fragment.clip.xy), 0).rgb);
}

// The same, from `shift` away, as a share of the picture.
fn behind_shifted(fragment: Fragment, shift: vec2f) -> vec3f {
    return unpack(textureSampleLevel(scene_copy, clamped, fragment.clip.xy * frame.pixel + shift, 0.0).rgb);
}

// A ramp from 0 to 1, `rate` times a second. Rates in whole thousandths stay seamless when the clock wraps.
fn drift(rate: f32) -> f32 {
    return fract(frame.seconds * rate);
}

fn drift2(x: f32, y: f32) -> vec2f {
    return fract(frame.seconds * vec2f(x, y));
}

fn wave(rate: f32, phase: f32) -> f32 {
    return sin(TAU * drift(rate) + phase);
}

// 0 at `start` and 1 at `end`, eased. Unlike smoothstep, the ends may come in either order.
fn ease(start: f32, end: f32, x: f32) -> f32 {
    let t = saturate((x - start) / (end - start));
    return t * t * (3.0 - 2.0 * t);
}

// pow() is undefined at zero and below.
fn power_of(base: f32, exponent: f32) -> f32 {
    return pow(max(base, 1e-30), exponent);
}

fn square(x: f32) -> f32 {
    return x * x;
}
