// Water from two drifting normal maps and a Fresnel tint.
//
// The surface is flat. One normal map, sampled twice as it slides in two directions, makes it seem to move.

// `drifted` is t / 20 times the layer's animation, which Rust wraps so that it never loses precision.
fn layer_uv(at: vec2f, tiling: f32, scale: f32, drifted: vec2f) -> vec2f {
    return tiling * at / scale + drifted;
}

fn blended_normal(first: vec2f, second: vec2f, strengths: vec2f, blend: f32) -> vec3f {
    return mix(unpack_normal(first, strengths.x), unpack_normal(second, strengths.y), blend);
}

// Both vectors are in the world, so the tint follows the eye's height and never its heading.
fn fresnel_tint(normal: vec3f, view: vec3f, power: f32) -> f32 {
    return power_of(1.0 - saturate(dot(normal, view)), power);
}

// Paint becomes the two layers' UVs.
@vertex
fn vs_water(vertex: Vertex) -> Fragment {
    var moved = vertex;
    var at = to_pattern() * vertex.position.xz;
    if EXTRAS {
        let long_waves = swell(vertex.position.xz);
        let patches = sin(at.x * 0.21 + 2.0 * wave(0.011, at.y * 0.13)) * sin(at.y * 0.27 + at.x * 0.08 + 1.0);
        at += patches * vec2f(0.9, -0.6) * params.variation;
        moved.position.y += long_waves.x;
        // Its normal carries the swell's slope, and in y how rough this patch is.
        moved.normal = vec3f(-long_waves.y, 1.0 + patches * 0.7 * params.variation, -long_waves.z);
        moved.uv = at;
    }
    moved.paint = vec4f(layer_uv(at, params.uv_tiling_1, params.uv_scale, live.drift.xy),
        layer_uv(at, params.uv_tiling_2, params.uv_scale, live.drift.zw));
    return project(moved);
}

fn to_pattern() -> mat2x2f {
    return mat2x2f(live.turn.x, live.turn.y, -live.turn.y, live.turn.x);
}

fn surface_normal(in: Fragment) -> vec3f {
    var strengths = vec2f(params.normal_strength_1, params.normal_strength_2);
    var extra_slope = vec2f();
    if EXTRAS {
        strengths *= in.normal.y;
        let fine = textureSampleBias(normal_map, repeating, in.uv.yx * 0.55 + drift2(0.052, -0.043), -1.5).gr - 0.5;
        extra_slope = fine * params.glitter * (0.25 + 0.45 * strengths.x) + in.normal.xz + rings_at(in);
    }
    let first = textureSample(normal_map, repeating, in.paint.xy).rg;
    let second = textureSample(normal_map, repeating, in.paint.zw).rg;
    let n = blended_normal(first, second, strengths, params.normal_blend);
    // Green points up the image, which is -Z.
    let level = vec2f(n.x, -n.y) * to_pattern() + extra_slope;
    return normalize(vec3f(level.x, n.z + 1e-6, level.y));
}

fn lit_water(normal: vec3f, view: vec3f) -> vec3f {
    let albedo = mix(params.deep_color.rgb, params.color.rgb, fresnel_tint(normal, view, params.fresnel_power));
    // From below, the light that reaches the eye has come through the surface.
    return albedo * lambert(normal * sign(normal.y));
}

@fragment
fn fs_water(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let normal = surface_normal(in) * select(-1.0, 1.0, front);
    let view = to_eye(in.world);
    let bounced = reflect(-view, normal);
    let glints = frame.sunlight.rgb * highlight(normal, view, params.glossiness);
    var body = lit_water(normal, view);
    var mirrored = select(open_deep(), sky_gradient(bounced), front);
    if EXTRAS {
        return pack(real_water(in, normal, view, body, mirrored, glints));
    }
    let color = mix(body, mirrored, reflectance(dot(normal, view))) + glints;
    return pack(mix(color, select(open_deep(), frame.horizon.rgb, front), haziness(in.world)));
}

fn open_deep() -> vec3f {
    return params.deep_color.rgb * frame.on_level.rgb;
}

// From below, the stones are also lit by the water round them.
@fragment
fn fs_stones(in: Fragment) -> @location(0) vec4f {
    let scattered = params.color.rgb * frame.on_level.rgb * (0.2 + in.normal.y * 0.15);
    return pack(plain_prop(in) + scattered * f32(frame.eye.y < 0.0));
}

@fragment
fn fs_open_sky(in: Fragment) -> @location(0) vec4f {
    let direction = normalize(in.normal);
    return pack(select(sky_gradient(direction), open_deep() / (1.0 - min(direction.y, 0.0) * 2.0), frame.eye.y < 0.0));
}

// Three octaves of waves, each longer across the wind than along it.
@fragment
fn bake_waves(in: Fragment) -> @location(0) vec4f {
    let slanted = vec2f(in.uv.x + in.uv.y, in.uv.y);
    let long = gradient_noise(in.uv, vec2f(9.0, 17.0)).yz * vec2f(0.55, 1.0);
    let middle = gradient_noise(slanted, vec2f(19.0, 31.0)).yz;
    let short = gradient_noise(in.uv + 0.3, vec2f(47.0, 71.0)).yz * vec2f(0.7, 1.0);
    let slope = long * 0.26 + vec2f(middle.x * 0.6, middle.x * 0.6 + middle.y) * 0.17 + short * 0.12;
    return vec4f(0.5 + vec2f(-slope.x, slope.y) * 0.5, 1.0, 1.0);
}

// The extras.

// Long waves: their height, and their slope along x and z. They flatten where the mesh is too coarse for them.
fn swell(at: vec2f) -> vec3f {
    let first = vec2f(0.35, 0.85);
    let second = vec2f(1.05, 0.55);
    let phase = vec2f(dot(at, first), dot(at, second)) - TAU * drift2(0.17, 0.23);
    let size = vec2f(0.085, 0.045) * params.swell * saturate(1.5 - dot(at, at) * 0.002);
    let slope = size * cos(phase);
    return vec3f(dot(size, sin(phase)), first * slope.x + second * slope.y);
}

// The slope of the rings that spread from the reader's clicks, drawn into a map while there are any.
@fragment
fn fs_rings(@location(0) world: vec3f) -> @location(0) vec4f {
    var slope = vec2f();
    for (var index = 0; index < i32(live.pulse_count); index++) {
        let pulse = live.pulses[index];
        let away = world.xz - pulse.xy;
        let radius = length(away) + 1e-3;
        let inside = 0.3 + pulse.z * 1.15 - radius;
        let packet = saturate(inside * 5.0) * saturate(1.0 - inside / (0.7 + pulse.z * 0.7));
        slope += away * (sin(inside * (12.0 + inside * 3.0)) * packet * pulse.w * 0.75 / radius);
    }
    return vec4f(slope * 0.5 + 0.5, 1.0, 1.0);
}

fn rings_at(in: Fragment) -> vec2f {
    var texel = vec3f();
    if live.pulse_count > 0.0 {
        texel = textureSampleLevel(ring_map, clamped, in.clip.xy * frame.pixel, 0.0).rgb;
    }
    return texel.rg * 2.0 - texel.b;
}

fn real_water(in: Fragment, normal: vec3f, view: vec3f, tinted: vec3f, open_sky: vec3f, glints: vec3f) -> vec3f {
    let depth = saturate(ground_at(in.world.xz).r * DEEPEST + in.world.y);
    let screen = in.clip.xy * frame.pixel;
    let sideways = vec2f(dot(normal.xz, frame.right.xz), dot(normal.xz, frame.right.zx * vec2f(-1.0, 1.0)));
    let sway = sideways / (frame.lens * (2.0 + 1.0 / in.clip.w));

    let bed = unpack(textureSampleLevel(bed_map, clamped, screen + sway * depth * params.refraction * 0.9, 0.0).rgb);
    // Less comes up through the surface at a glancing view, and through a wave's near face, where the eye looks deeper.
    let passed = 1.06 - 0.2 * fresnel_tint(normal, view, params.fresnel_power)
        - sideways.y * depth * 1.2 * params.refraction;
    let body = mix(tinted, bed * passed, min(params.clarity * 5.0, 1.0));
    let mirror = unpack(textureSampleLevel(mirror_map, clamped, screen + sway * vec2f(0.6, 1.3), 0.0).rgb);
    let mirrored = mix(open_sky, mirror, params.reflection);
    let afloat = min(depth * 8.0 + 1.0 - frame.dressed, 1.0);
    // Where the water mirrors a rock instead of the sky, it cannot mirror the sun.
    let unshaded = saturate(mirrored.b / frame.zenith.b * 2.0 - 0.6);
    // The cove's sun is strong and dead ahead, so the broad glints of dull water are held down harder than sparks.
    let damping = 0.07 + frame.dressed * saturate(0.92 - params.glossiness) * 8.0;
    // Waves hide their far sides, so a rough sea never quite becomes a mirror.
    let color = mix(body, mirrored, reflectance(dot(normal, view) * 0.78 + 0.04) * afloat)
        + glints / (1.0 + glints.r * damping) * (afloat * unshaded);
    return mix(select(frame.horizon.rgb, open_deep(), frame.eye.y < 0.0), color, in.air.a);
}

// With the bed and the mirror fully in view, nothing is left of the plain water's tint or sky.
@fragment
fn fs_clear_water(in: Fragment) -> @location(0) vec4f {
    let normal = surface_normal(in);
    let view = to_eye(in.world);
    let glints = frame.sunlight.rgb * highlight(normal, view, params.glossiness);
    return pack(real_water(in, normal, view, vec3f(), vec3f(), glints));
}

// A lace that thickens towards the shore, in lines that roll in.
@fragment
fn fs_foam(in: Fragment) -> @location(0) vec4f {
    let chart = ground_at(in.world.xz);
    let broad = textureSample(lace_map, repeating, in.world.xz * 0.13 + drift2(0.003, -0.004)).b - 0.5;
    let lace = textureSample(lace_map, repeating, in.world.xz * 0.6 + broad * 0.35 + drift2(0.006, 0.011)).g;
    // The foam ends on a line of its own, a little short of where the two meshes meet.
    let depth = chart.r * DEEPEST + in.world.y - 0.035 + broad * 0.09;
    let shore = max(1.0 - depth * 1.7, min(chart.g * 2.6 + broad * 0.5, 0.93));
    let rolling = square(0.5 + 0.5 * sin(shore * 11.0 - TAU * drift(0.17) + broad * 7.0));
    let lip = max(square(saturate(shore * 14.0 - 13.0)) * 0.6, saturate(chart.g * 3.5 - 0.55) * 0.23);
    let cover = (saturate(shore) * (0.28 + 0.34 * rolling) + lip) * params.foam;
    let foam = saturate((cover * 1.5 - lace) * 2.2 + 0.15) * saturate(cover * 5.0) * saturate(depth * 90.0);
    return pack(frame.on_level.rgb * vec3f(0.9, 0.92, 0.9) * foam * foam * foam);
}
