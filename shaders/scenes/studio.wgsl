// The liquid's dressed scene: a wooden table under softboxes, before a room that is out of focus.

// How much of a rectangular lamp shows in a direction. `size` is in tangents of its half-angles.
fn softbox(direction: vec3f, axis: vec3f, size: vec2f, blur: f32) -> vec3f {
    let across = normalize(vec3f(axis.z, 0.0, -axis.x));
    let at = vec2f(dot(direction, across), dot(direction, cross(axis, across))) / max(dot(direction, axis), 0.02);
    let inside = saturate((size - abs(at)) / blur + 0.5);
    return vec3f(inside.x * inside.y * f32(dot(direction, axis) > 0.0), at / size);
}

fn key_lamp(direction: vec3f, blur: f32) -> vec3f {
    let key = softbox(direction, vec3f(-0.66, 0.75, -0.04), vec2f(0.36, 0.26), blur);
    return vec3f(21.0, 19.0, 16.5) * key.x * square(saturate(0.95 + 0.25 * key.z - 0.3 * dot(key.yz, key.yz)));
}

// What a polished surface mirrors.
fn studio(direction: vec3f, blur: f32) -> vec3f {
    let strip = softbox(vec3f(abs(direction.x), direction.yz), vec3f(0.99, -0.05, -0.12), vec2f(0.07, 1.25), blur);
    let room = mix(frame.bounce.rgb * 0.8, frame.zenith.rgb * 0.6, saturate(direction.y * 2.0 + 0.6));
    let strip_color = select(vec3f(2.6, 2.0, 1.4), vec3f(10.0, 13.0, 16.0), direction.x > 0.0);
    return room + key_lamp(direction, blur) + strip_color * strip.x * square(saturate(1.0 - strip.z * strip.z));
}

@vertex
fn vs_cork(vertex: Vertex) -> Fragment {
    var pushed = vertex;
    pushed.position.y -= 0.2 * (1.0 - params.cork);
    pushed.paint = vec4f(vertex.position, 0.0);
    return project(transformed(pushed, live.model));
}

@fragment
fn fs_cork(in: Fragment) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    let pores = noise(select(vec2f(in.uv.x, in.paint.y * 1.3), in.paint.xz, in.uv.y > 0.8)).rg;
    let albedo = vec3f(0.5, 0.3, 0.15) * (0.55 + pores.x * 0.9) * (0.35 + 0.65 * ease(0.33, 0.45, pores.y));
    let key = saturate(dot(normal, vec3f(-0.8, 0.42, 0.43)) * 0.8 + 0.2);
    return pack(albedo * (lambert(normal) * 0.6 + key * 0.8 + 0.15) * (0.55 + 0.45 * ease(0.9, 1.08, in.paint.y)));
}

// The bottle, flattened along the light onto the table and seen from above.
@vertex
fn vs_cast(vertex: Vertex) -> Fragment {
    var out = project(transformed(thickened(vertex), live.model));
    let landing = out.world.xz - frame.sun.xz * out.world.y / frame.sun.y;
    out.clip = vec4f(landing * vec2f(1.0, -1.0) / frame.reach, 0.5, 1.0);
    return out;
}

// r: light turned away by glass. g: light that crosses liquid. b: light that the liquid focuses.
@fragment
fn fs_cast(in: Fragment) -> @location(0) vec4f {
    let facing = abs(dot(normalize(in.normal), frame.sun));
    let wet = ease(0.03, -0.03, above_plane(in.world));
    return vec4f(0.3 + 0.6 * square(1.0 - facing), wet, wet * power_of(facing, 24.0), 1.0);
}

@fragment
fn fs_soften(in: Fragment) -> @location(0) vec4f {
    let at = (in.uv - 0.5) * 2.0 * frame.reach;
    let radius = (0.07 + 0.07 * distance(at, live.centre.xz)) / (2.0 * frame.reach);
    var total = vec4f();
    for (var tap = 0.5; tap < 8.0; tap += 1.0) {
        total += textureSampleLevel(plan_map, clamped, in.uv
            + vec2f(cos(tap * 2.4), sin(tap * 2.4)) * radius * sqrt(tap / 8.0), 0.0);
    }
    return total / 8.0 * ease(0.5, 0.42, max(abs(in.uv.x - 0.5), abs(in.uv.y - 0.5)));
}

// Planks along x. r: grain. g: the plank's tone. b: 0 in the gaps. a: the bevel's slope.
@fragment
fn bake_wood(in: Fragment) -> @location(0) vec4f {
    let plank = hash(vec2f(floor(in.uv.y * 4.0), 3.0));
    let across = fract(in.uv.y * 4.0) - 0.5;
    let uv = in.uv + plank.xy;
    let figure = gradient_noise(uv, vec2f(2.0, 7.0)).x * 9.0 + in.uv.y * 55.0;
    let rings = square(abs(fract(figure) * 2.0 - 1.0));
    let fibres = gradient_noise(uv, vec2f(9.0, 210.0)).x + gradient_noise(uv, vec2f(3.0, 40.0)).x;
    let gap = ease(0.47, 0.495, abs(across));
    return vec4f(0.6 - rings * 0.3 + fibres * 0.35, plank.z, 1.0 - gap, 0.5 + gap * across);
}

@fragment
fn fs_table(in: Fragment) -> @location(0) vec4f {
    let at = in.world.xz;
    let view = to_eye(in.world);
    // Coarser mipmaps away from the bottle stand in for a shallow depth of field.
    let depth = square(dot(at, frame.forward.xz));
    let wood = textureSampleBias(wood_map, repeating, mat2x2f(0.164, -0.122, 0.08, 0.25) * at + 0.1,
        depth / (depth + 7.0) * 3.4 - 1.0);
    let albedo = mix(vec3f(0.025, 0.011, 0.006), vec3f(0.17, 0.09, 0.046), wood.r * (0.7 + wood.g * 0.5))
        * (0.2 + 0.8 * wood.b);

    var blocked = vec3f();
    if max(abs(at.x), abs(at.y)) < frame.reach {
        blocked = textureSampleLevel(ground_map, clamped, at / (2.0 * frame.reach) + 0.5, 0.0).rgb * params.shadow;
    }
    if blocked.b > 0.0 {
        // The surface's ripples draw the focused light into threads.
        let moving = at * vec2f(0.1, 0.07) + live.slope * 0.2 + drift2(0.02, 0.01);
        let thread = textureSampleLevel(noise_map, repeating, moving, 1.5).r;
        blocked.b *= 0.7 + square(1.0 - abs(fract(thread * 5.0) - 0.5) * 2.0) * 0.6;
    }
    let tint = params.color.rgb;
    let sun = mix(vec3f(1.0 - blocked.r), tint * 0.15, blocked.g);
    let foot = live.model[3].xyz - in.world;
    let lift = max(foot.y - 1.05, 0.0);
    let contact = 1.0 - params.shadow * 0.98 / (1.0 + square(dot(foot.xz, foot.xz) * 1.9) + square(lift * 3.0));
    let out = dot(at, at);
    let pool = 1.0 / (1.0 + square(out * 0.17));
    let focused = warmed(tint, blocked.b * 0.7) * blocked.b * (0.35 + albedo.r * 7.0);
    var color = (albedo * (frame.sunlight.rgb * sun * pool + frame.skylight.rgb * 1.6) + focused) * contact;

    // The varnish mirrors the room's lamps as long streaks, and the liquid as a blur.
    let bounced = vec3f(-view.x, view.y + (wood.r - 0.5) * 0.12 + (wood.a - 0.5) * 0.5, -view.z);
    let to_liquid = live.centre - in.world;
    let missed = cross(to_liquid, bounced);
    let liquid = square(saturate(1.0 - dot(missed, missed) / (square(live.surface_radius) + 0.05)))
        * f32(dot(to_liquid, bounced) > 0.0) * params.shadow;
    let heading = round_room(view);
    let lamps = room_at(vec2f(heading, 0.64 - bounced.y * 0.45), 3.3) * (1.0 - liquid) + 0.014 * pool;
    color += (lamps * reflectance(view.y) * 2.2 + tint * liquid * 0.14) * wood.b * (contact * 0.8 + 0.2 * liquid);
    if out > 24.0 {
        color = mix(color, room_at(vec2f(heading, up_room(view)), 0.0), ease(24.0, 46.0, out));
    }
    return pack(color);
}

// One layer of out-of-focus lamps, a disc to some of the cells.
fn bokeh(uv: vec2f, period: vec2f, seed: f32) -> vec3f {
    let shifted = uv * period + vec2f(0.0, seed);
    let cell = wrapped(floor(shifted + vec2f(floor(shifted.y) * 0.37, 0.0)), period);
    let random = hash(cell + seed * 50.0);
    let radius = 0.16 + 0.14 * random.z;
    let away = length(fract(shifted + vec2f(floor(shifted.y) * 0.37, 0.0)) - 0.5
        - (random.xy - 0.5) * (0.9 - 2.0 * radius)) / radius;
    let pick = hash(cell + 90.0 + seed * 50.0);
    let color = select(mix(vec3f(1.0, 0.36, 0.08), vec3f(1.0, 0.66, 0.3), pick.y), vec3f(0.15, 0.5, 0.65),
        pick.z > 0.8);
    let disc = ease(1.15, 0.75, away) * (0.8 + 0.35 * away * away);
    return color * disc * square(square(pick.x)) * pick.x * (1.2 - random.z * 0.7);
}

@fragment
fn bake_room(in: Fragment) -> @location(0) vec4f {
    let shapes = gradient_noise(in.uv, vec2f(5.0, 2.0)).x + gradient_noise(in.uv, vec2f(11.0, 4.0)).x * 0.4;
    let lit_band = ease(0.67, 0.48, in.uv.y) * ease(0.0, 0.3, in.uv.y);
    let walls = mix(vec3f(0.008, 0.02, 0.028), vec3f(0.075, 0.036, 0.018), ease(-0.25, 0.45, shapes))
        * (0.25 + lit_band);
    let lamps = bokeh(in.uv, vec2f(9.0), 0.3) * 0.35 + bokeh(in.uv, vec2f(13.0), 0.7) * 0.6
        + bokeh(in.uv, vec2f(19.0), 1.1) * 0.5;
    // A tall picture sees far above the lamps, where black would look like a gap.
    let beyond = select(vec3f(0.012, 0.01, 0.01), vec3f(0.016, 0.028, 0.036), in.uv.y < 0.5);
    return pack(mix(beyond, walls + lamps * lit_band, ease(1.0, 0.8, in.uv.y) * ease(0.0, 0.2, in.uv.y)));
}

// Where a line of sight meets the room's map, which goes round six times. `view` points at the eye.
fn round_room(view: vec3f) -> f32 {
    return atan2(-view.x, view.z + 1e-6) * 6.0 / TAU;
}

fn up_room(view: vec3f) -> f32 {
    return clamp(0.45 + view.y * 0.95, 0.01, 0.99);
}

fn room_at(uv: vec2f, blur: f32) -> vec3f {
    return unpack(textureSampleLevel(room_map, repeating, uv, blur).rgb);
}

fn room(direction: vec3f) -> vec3f {
    return room_at(vec2f(round_room(-direction), up_room(-direction)), 0.0);
}

@fragment
fn fs_room(@location(0) world: vec3f) -> @location(0) vec4f {
    return pack(room(-to_eye(world)));
}
