// A band of light travelling through a model.
//
// Each pixel measures its world position against the band's, so the band crosses every mesh as one.

// How far a point is ahead of the band's centre.
fn ahead_of_band(world: vec3f) -> f32 {
    return along_flow(world) - live.band;
}

// Where across the band's profile a point `ahead` of its centre is. Outside 0 to 1, it is outside the band.
fn profile_position(ahead: f32, width: f32) -> f32 {
    return 0.5 + ahead / width;
}

// The profile's colour inside the band and (0, 0, 0, 1) outside, with an edge one `pixel` wide.
fn clipped_to_band(profile: vec4f, u: f32, pixel: f32) -> vec4f {
    let inside = saturate((0.5 - abs(u - 0.5)) / max(pixel, 1e-6) + 0.5);
    return mix(vec4f(0.0, 0.0, 0.0, 1.0), profile, inside);
}

fn band_color(ahead: f32) -> vec4f {
    let u = profile_position(ahead, params.flow_width);
    let pixel = fwidth(u);
    var profile = vec4f();
    if abs(u - 0.5) < 0.5 + pixel {
        profile = params.color * textureSampleLevel(flow_map, clamped, vec2f(u, 0.0), 0.0);
    }
    return clipped_to_band(profile, u, pixel);
}

fn composite(base: vec4f, band: vec4f, light: vec3f, emitted: vec3f, background: vec3f) -> vec3f {
    return mix(background, (base.rgb + band.rgb) * light + emitted, base.a * band.a);
}

fn swept(in: Fragment, normal: vec3f, line_uv: vec2f, is_city: bool) -> vec4f {
    let band = band_color(ahead_of_band(in.world));
    let line = dot(textureSample(line_map, repeating, line_uv * params.line_tiling + params.line_offset),
        live.line_channels);
    var emitted = params.line_color.rgb * params.line_intensity * line;
    var light = lambert(normal);
    var air = vec4f(0.0, 0.0, 0.0, 1.0);
    if EXTRAS {
        let energy = energy_at(in.world);
        let outline = params.line_color.rgb
            * (line * 0.3 + square(1.0 - saturate(dot(normal, to_eye(in.world)))) * 0.3);
        emitted += band_light(band.rgb, energy) * (0.045 + line * 2.2)
            + select(outline * frame.dressed, city_lights(in, energy.z), is_city);
        light *= mix(1.0, select(2.5, 0.35 + 0.9 * in.paint.x, is_city), frame.dressed);
        air = mix(air, in.air, frame.dressed * params.base_color.a);
    }
    var background = vec3f();
    if params.base_color.a * band.a < 1.0 {
        background = behind(in);
    }
    return pack(hazed(composite(params.base_color, band, light, emitted, background), air));
}

@fragment
fn fs_model(in: Fragment) -> @location(0) vec4f {
    return swept(in, normalize(in.normal), in.uv, true);
}

@fragment
fn fs_bumpy_model(in: Fragment) -> @location(0) vec4f {
    return swept(in, mapped_normal(in, normalize(in.normal), in.uv), in.uv, true);
}

// The reader's model takes a line map by its own UVs, if it has any.
@fragment
fn fs_own_model(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let uv = select(grid_uv(in), in.uv, in.paint.w > 0.5);
    return swept(in, mapped_normal(in, facing_normal(in, front), uv), uv, false);
}

// The default lines would only frame a whole texture atlas, so they are projected instead.
@fragment
fn fs_gridded_model(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let uv = select(grid_uv(in), in.uv, in.paint.w > 0.5);
    return swept(in, mapped_normal(in, facing_normal(in, front), uv), grid_uv(in), false);
}

// The world position, seen along whichever axis the surface faces most.
fn grid_uv(in: Fragment) -> vec2f {
    let facing = abs(in.normal);
    let side = select(in.world.xy, in.world.zy, facing.x > facing.z);
    return select(side, in.world.xz, facing.y > max(facing.x, facing.z)) * 5.0 + 0.31;
}

// The normal map's normal in the world. Its tangents come from the UVs' derivatives, so no mesh needs any.
fn mapped_normal(in: Fragment, normal: vec3f, uv: vec2f) -> vec3f {
    let texel = textureSample(normal_map, repeating, uv * params.normal_tiling + params.normal_offset).rg;
    let bent = unpack_normal(texel, live.bumpiness);
    let across = cross(dpdy(in.world), normal);
    let down = cross(normal, dpdx(in.world));
    let facing = sign(dot(across, dpdx(in.world)));
    let tangent = across * dpdx(uv.x) + down * dpdy(uv.x);
    let bitangent = across * dpdx(uv.y) + down * dpdy(uv.y);
    // V runs down the image and green points up it.
    let leaning = (normalize(tangent + 1e-15) * bent.x - normalize(bitangent + 1e-15) * bent.y) * facing;
    return normalize(leaning + normal * max(bent.z, 1e-3));
}

@fragment
fn bake_lines(in: Fragment) -> @location(0) vec4f {
    let to_edge = 0.5 - abs(in.uv - 0.5);
    return vec4f(1.0, 1.0, 1.0, max(ease(0.035, 0.015, to_edge.x), ease(0.025, 0.008, to_edge.y)));
}

// Brightest just behind its front.
@fragment
fn bake_flow(in: Fragment) -> @location(0) vec4f {
    return vec4f(vec3f(square(in.uv.x) * (0.5 + 0.5 * ease(0.6, 0.9, in.uv.x))), 1.0);
}

// The extras.

fn along_flow(world: vec3f) -> f32 {
    let is_ring = EXTRAS && params.flow_shape == FLOW_SHAPE_RING;
    return select(dot(world, live.direction), distance(world.xz, params.flow_origin), is_ring);
}

// The band's hue from back to front, as bright as `color`. A dark part of the profile borrows from its neighbours,
// so one that fades out at its ends still colours the front.
@fragment
fn fs_tints(in: Fragment) -> @location(0) vec4f {
    let wanted = select(in.uv.x, 1.0 - in.uv.x, params.flow_speed < 0.0);
    var profile = vec3f();
    for (var u = 1.0 / 256.0; u < 1.0; u += 1.0 / 128.0) {
        profile += textureSampleLevel(flow_map, clamped, vec2f(u, 0.0), 0.0).rgb / square(0.003 + square(u - wanted));
    }
    let hue = params.color.rgb * profile;
    return vec4f(hue * brightest(params.color.rgb) / (brightest(hue) + brightest(profile) * 0.002 + 1e-6), 1.0);
}

fn brightest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// The colour of the light that the band gives off: 1 is its front and 0 its back. The default profile is grey.
fn band_tint(u: f32) -> vec3f {
    if live.tinted > 0.0 {
        return textureSampleLevel(tint_map, clamped, vec2f(u, 0.0), 0.0).rgb;
    }
    return params.color.rgb;
}

// 1 along the band's course, fading at its ends so that wrapping round is not seen.
fn on_course(along: f32) -> f32 {
    let span = live.course.y - params.flow_width;
    let share = (along - live.course.x - params.flow_width * 0.5) / span;
    let from_start = select(1.0, saturate(share * 16.0), params.flow_shape == FLOW_SHAPE_PLANE);
    return from_start * saturate((1.0 - share) * 16.0);
}

// x: the sharp front. y: the afterglow. z: how lately the band passed, for waking windows.
fn energy_at(world: vec3f) -> vec3f {
    let along = along_flow(world);
    let way = select(1.0, -1.0, params.flow_speed < 0.0);
    let past_front = params.flow_width * 0.5 - ahead_of_band(world) * way;
    let since = past_front - live.course.y * floor(past_front / live.course.y);
    let pixel = max(fwidth(along), 1e-4);
    let passed = saturate(since / pixel);
    let front = ease(0.03 + pixel, 0.0, abs(past_front - 0.03));
    let trail = square(square(saturate(1.0 - since / max(params.trail, 1e-3)))) * passed;
    let awake = ease(live.course.y * 0.3, 0.0, since) * passed;
    return vec3f(front, trail, awake) * on_course(along);
}

// Rings from the reader's clicks, over whatever has been drawn.
@fragment
fn fs_pulses(in: Fragment) -> @location(0) vec4f {
    var energy = vec2f();
    for (var index = 0; index < i32(live.pulse_count); index++) {
        let pulse = live.pulses[index];
        let inside = pulse.z * 3.4 - distance(in.world, vec3f(pulse.x, 0.0, pulse.y));
        let fading = saturate(inside * 30.0) * saturate(1.0 - inside * 0.5);
        energy += vec2f(saturate(1.0 - abs(inside) * 14.0), square(fading)) * pulse.w;
    }
    let upright = 1.0 - abs(in.normal.y);
    let tint = band_tint(energy.y);
    return pack((tint + 0.05) * square(square(energy.x)) * 14.0 + tint * square(energy.y) * (0.04 + upright * 0.2));
}

fn band_light(band: vec3f, energy: vec3f) -> vec3f {
    if all(band + energy.x + energy.y == vec3f()) {
        return vec3f();
    }
    // The trail runs through the profile's hues as it fades.
    let tint = band_tint(energy.y + energy.x * 8.0);
    let white_hot = mix(tint, vec3f(1.0), 0.08);
    // The night is too dark to show a band that only reflects light, so there it always gives off a little.
    let glowing = params.emission + frame.dressed * saturate(1.0 - params.emission * 0.5) * 1.6;
    return band * 0.45 * glowing + white_hot * energy.x * 10.0 * params.emission + tint * energy.y * 0.8;
}

// The strip stands on the band's front: a line for a plane, a circle for a ring.
@vertex
fn vs_curtain(vertex: Vertex) -> Fragment {
    let front = live.band + params.flow_width * select(0.5, -0.5, params.flow_speed < 0.0);
    let across = vertex.uv.x * 2.0 - 1.0;
    let straight = live.direction.xz * front + live.direction.zx * vec2f(1.0, -1.0) * across * 8.0;
    let round = params.flow_origin + vec2f(cos(vertex.uv.x * TAU), sin(vertex.uv.x * TAU)) * max(front, 0.0);
    let at = select(straight, round, params.flow_shape == FLOW_SHAPE_RING);
    // It fades out past the edge of town, which is nearer in the plain scene.
    let strength = on_course(front) * ease(7.5, 3.5, length(at) * mix(1.5, 1.0, frame.dressed)) * params.curtain;
    return project(Vertex(vec3f(at.x, vertex.uv.y * 2.2, at.y), live.direction, vertex.uv, vec4f(strength)));
}

@fragment
fn fs_curtain(in: Fragment) -> @location(0) vec4f {
    let streaks = noise(vec2f(in.uv.x * 3.0, in.uv.y * 0.04 - drift(0.03))).g;
    let height = saturate(1.0 - in.uv.y * (1.9 - streaks * 1.5)) * ease(1.0, 0.7, in.uv.y);
    let amount = square(square(height)) * in.paint.x * in.paint.x * ease(1.0, 3.0, distance(in.world, frame.eye));
    return pack(band_tint(1.0) * amount * 0.6);
}
