// The water's dressed scene: a sandy cove, from above the surface and below it.

// The depth that the ground map's red channel stands for at 1.
const DEEPEST = 4.0;

// r: the sand's nearness to the surface. g: rock that breaks the surface.
@fragment
fn fs_plan_heights(in: Fragment) -> @location(0) vec4f {
    return vec4f(saturate(0.95 + in.world.y / DEEPEST) * (1.0 - in.paint.w), step(0.0, in.world.y) * in.paint.w, 0.0,
        1.0);
}

// r: depth. g: nearness to a rock's waterline. b: the same, wider.
@fragment
fn fs_depth_map(in: Fragment) -> @location(0) vec4f {
    let near = blurred_plan(in.uv, 0.2);
    let around = blurred_plan(in.uv, 0.75).g;
    let beyond = ease(0.46, 0.5, max(abs(in.uv.x - 0.5), abs(in.uv.y - 0.5)));
    return vec4f(mix(vec3f(0.95 - near.r, near.g * 0.35 + around * 0.75, around), vec3f(1.0, 0.0, 0.0), beyond), 1.0);
}

// r: a net of caustics. g: foam, which shows where it is lowest. b: broad noise.
@fragment
fn bake_lace(in: Fragment) -> @location(0) vec4f {
    let rough = noise(in.uv);
    let warp = vec2f(gradient_noise(in.uv, vec2f(7.0)).x, gradient_noise(in.uv + 0.43, vec2f(7.0)).x);
    let net = cells(in.uv + warp * 0.075, 7.0);
    let caustic = square(ease(0.4, 0.0, net.y)) * (0.25 + net.x * net.x * 1.6);
    let holes = 1.0 - cells(in.uv + warp * 0.05, 17.0).x * 1.25;
    return vec4f(caustic, net.y * 0.4 + holes * 0.62 + (rough.g - 0.45) * 0.8, rough.r, 1.0);
}

@vertex
fn vs_mirror(vertex: Vertex) -> Fragment {
    return mirrored(vertex);
}

fn mirrored(vertex: Vertex) -> Fragment {
    var out = project(vertex);
    out.clip = frame.view_projection * vec4f(vertex.position * vec3f(1.0, -1.0, 1.0), 1.0);
    return out;
}

const SAND = vec3f(0.56, 0.43, 0.26);

// Wet sand, dry sand, and scrub up the dunes.
fn beach(in: Fragment) -> vec3f {
    let smooth_normal = normalize(in.normal);
    let broad = noise(in.world.xz * 0.07);
    let fine = noise(in.world.xz * 0.55);
    let scrub = ease(-0.3, 0.35, in.world.y - 1.0 + (broad.r - 0.5) * 1.2 + (fine.g - 0.5) * 0.9);
    let green = mix(vec3f(0.24, 0.22, 0.07),
        mix(vec3f(0.04, 0.08, 0.02), vec3f(0.11, 0.16, 0.04), ease(0.2, 0.8, broad.r * 0.5 + fine.g * 0.5)), scrub);
    let wet = ease(0.17, 0.11, in.world.y + (broad.r - 0.5) * 0.2);
    let albedo = mix(SAND * (0.66 + broad.r * 0.3 + fine.g * 0.36) * (1.0 - wet * vec3f(0.42, 0.4, 0.45)), green,
        scrub);
    let slope = (fine.ba - 0.5) * (0.55 + scrub * 0.7 - wet * 0.45)
        + (broad.ba - 0.5) * (0.5 + scrub * 1.2) * (1.0 - wet);
    let normal = normalize(smooth_normal - vec3f(slope.x, 0.0, slope.y));
    let open = 1.0 - ground_at(in.world.xz).b * 0.9;
    return in_air(in.world, Surface(albedo, normal, 0.1 + wet * 0.55, sunlit(in.from_sun), open));
}

// Layered stone, dark and weedy where the sea reaches it; or, where paint's w is 0, a bush.
fn rock(in: Fragment) -> Surface {
    let smooth_normal = normalize(in.normal);
    let rough = grain(in.world * mix(vec3f(0.7), vec3f(0.2, 0.34, 0.2), in.paint.w), smooth_normal, 4.0
        - 1.8 * in.paint.w);
    let weed = ease(0.34, 0.1, in.world.y + (rough.tone.x - 0.5) * 0.7);
    let stain = 0.2 + ease(0.3, 0.7, rough.tone.x) * 0.55 + rough.tone.y * 0.9;
    let albedo = in.paint.rgb * stain * mix(vec3f(1.0), vec3f(0.36, 0.42, 0.3), weed);
    return Surface(albedo, rough.normal, 0.2 + weed * 0.4, sunlit(in.from_sun), 0.5 + rough.tone.y);
}

fn in_air(world: vec3f, surface: Surface) -> vec3f {
    return mix(lit(surface, to_eye(world)), frame.horizon.rgb, haziness(world * vec3f(2.5, 1.0, 2.5)));
}

// The colour of the water itself, which is all that shows where it is deep.
fn murk(depth: f32) -> vec3f {
    return mix(params.color.rgb * 0.42, params.deep_color.rgb, ease(0.0, 3.4, depth)) * frame.on_level.rgb;
}

// A surface under the water: lit by caustics, then dimmed by the water between it and the eye.
fn in_water(world: vec3f, surface: Surface) -> vec3f {
    let depth = max(-world.y, 0.0);
    let entry = world.xz + frame.sun.xz * depth * 0.7;
    let first = textureSample(lace_map, repeating, entry * 0.27 + drift2(0.021, 0.013));
    let second = textureSample(lace_map, repeating, entry.yx * 0.35 + first.b * 0.12 - drift2(0.017, 0.026)).r;
    let focus = (first.r + second + first.r * second * 6.0) * 1.4 - 0.4;
    // Water scatters sunlight into shadows, the more the deeper they lie.
    let reached = mix(surface.sun, 1.0, min(depth * 0.3, 0.55)) * saturate(dot(surface.normal, frame.sun) * 0.8 + 0.25);
    let sun = reached * max(1.0 + focus * params.caustics * ease(0.0, 0.6, depth), 0.0);
    let color = surface.albedo * (frame.sunlight.rgb * sun + ambient(surface.normal)) * 0.6;

    let submerged = frame.eye.y < 0.0;
    let path = select(depth * (2.0 - to_eye(world).y), distance(world, frame.eye) * 0.4, submerged);
    let tint = params.color.rgb / max(max(params.color.r, params.color.g), max(params.color.b, 1e-3));
    let cloudiness = mix(1.5, 0.1, sqrt(params.clarity));
    let passed = exp(-(path + depth) * (1.03 - tint) * (0.42 + cloudiness * 0.4));
    let far = select(murk(depth), deep(-to_eye(world)), submerged);
    return mix(far, color * passed, exp(-path * cloudiness * (1.0 + square(depth * 0.4))));
}

fn deep(direction: vec3f) -> vec3f {
    return murk(select(DEEPEST, 1.9 - direction.y * 3.0, frame.eye.y < 0.0));
}

@fragment
fn fs_beach(in: Fragment) -> @location(0) vec4f {
    return pack(beach(in));
}

@fragment
fn fs_rock(in: Fragment) -> @location(0) vec4f {
    return pack(in_air(in.world, rock(in)));
}

// The half-size views keep to their own side of the surface, with a margin for the swell.
fn only_if(shown: bool, color: vec3f) -> vec4f {
    if !shown {
        discard;
    }
    return pack(color);
}

@fragment
fn fs_mirrored_beach(in: Fragment) -> @location(0) vec4f {
    return only_if(in.world.y > -0.02, beach(in));
}

@fragment
fn fs_mirrored_rock(in: Fragment) -> @location(0) vec4f {
    return only_if(in.world.y > -0.02, in_air(in.world, rock(in)));
}

// Rippled sand.
@fragment
fn fs_bed(in: Fragment) -> @location(0) vec4f {
    let broad = noise(in.world.xz * 0.09);
    let ridges = cos(dot(in.world.xz, vec2f(13.0, 7.0)) + broad.r * 30.0)
        * saturate(1.0 - fwidth(in.world.x + in.world.z) * 5.0);
    let normal = normalize(in.normal + vec3f(0.16, 0.0, 0.09) * ridges * saturate(-in.world.y * 3.0));
    let surface = Surface(SAND * (0.55 + broad.r * 0.5 + broad.g * 0.3), normal, 0.0, sunlit(in.from_sun), 1.0);
    return only_if(in.world.y < 0.16, in_water(in.world, surface));
}

@fragment
fn fs_sunken_rock(in: Fragment) -> @location(0) vec4f {
    var surface = rock(in);
    surface.albedo *= 3.0;
    // Light under water comes from all round, and dances on a rock's sides too.
    surface.normal = normalize(surface.normal + vec3f(0.0, 0.9, 0.0));
    surface.sun = max(surface.sun, 0.5);
    return only_if(in.world.y < 0.16, in_water(in.world, surface));
}

@fragment
fn fs_deep(in: Fragment) -> @location(0) vec4f {
    return pack(deep(normalize(in.normal)));
}

// From below, the sky shows only within Snell's window. Outside it the surface is a perfect mirror.
@fragment
fn fs_underside(in: Fragment) -> @location(0) vec4f {
    let normal = normalize(surface_normal(in.world) * vec3f(1.8, 1.0, 1.8));
    let ray = -to_eye(in.world);
    let facing = dot(normal, ray);
    let window = ease(0.6, 0.66, facing);
    let out = normalize(ray - normal * facing * 0.75);
    let above = day(out) * 1.3 + frame.sunlight.rgb * 9.0 * power_of(dot(out, frame.sun), 150.0);
    let mirror = unpack(textureSampleLevel(mirror_map, clamped, in.clip.xy * frame.pixel + normal.xz * 0.22, 0.0).rgb);
    let sheen = murk(0.0) * square(saturate(facing * 1.9)) * 1.2
        + (params.color.rgb + 0.25) * square(saturate(dot(normal.xz, ray.xz) * 3.5)) * 0.55;
    let color = mix(mix(deep(ray), mirror, params.reflection * 0.6)
        + sheen, above * mix(vec3f(1.0), params.color.rgb * 2.0, 0.35), window);
    return pack(mix(deep(ray), color, exp(-distance(in.world, frame.eye) * 0.11)));
}

@vertex
fn vs_palm(vertex: Vertex) -> Fragment {
    return project(swayed(vertex, square(vertex.paint.w)));
}

@fragment
fn fs_palm(in: Fragment) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    let leaf = step(in.paint.r, in.paint.g);
    let rings = 1.0 - (1.0 - leaf) * 0.25 * sin(in.world.y * 36.0) * saturate(1.0 - fwidth(in.world.y) * 16.0);
    // Leaves let the sun through.
    let through = frame.sunlight.rgb * vec3f(0.6, 0.5, 0.1) * leaf * saturate(dot(to_eye(in.world), -frame.sun));
    return pack(mix(in.paint.rgb * rings * (lambert(normal) * 0.8 + through), frame.horizon.rgb, haziness(in.world)));
}

fn day(direction: vec3f) -> vec3f {
    let cloud = clouds(direction, vec2f(0.63, 0.12));
    let clear = mix(sky_gradient(direction), sky(direction), ease(0.0, 0.5, direction.y));
    let color = mix(clear, mix(vec3f(1.5, 1.42, 1.32), vec3f(0.62, 0.7, 0.84), cloud.y), cloud.x);
    return mix(color, frame.horizon.rgb * mix(vec3f(1.0), vec3f(0.6, 0.7, 0.8), ease(-0.004, 0.01, direction.y)),
        hills(direction + vec3f(0.0, 0.03, 0.0), 0.13, 0.2));
}

@fragment
fn fs_day(in: Fragment) -> @location(0) vec4f {
    return pack(day(normalize(in.normal)));
}

@fragment
fn fs_mirrored_sky(in: Fragment) -> @location(0) vec4f {
    // Ripples that face the eye show most, and they mirror a higher, bluer sky than calm water would.
    let direction = normalize(in.normal);
    return pack(day(normalize(vec3f(direction.x, abs(direction.y) + 0.1, direction.z))));
}

// The reader's model.

// Its sides are splayed out flat, so that even an upright one leaves a band along the waterline.
@vertex
fn vs_waterline(vertex: Vertex) -> Fragment {
    var splayed = placed_model(vertex);
    splayed.position += splayed.normal * vec3f(1.0, 0.0, 1.0) * splayed.position.y;
    return from_above(splayed);
}

@fragment
fn fs_waterline(in: Fragment) -> @location(0) vec4f {
    return vec4f(0.0, step(abs(in.world.y), 0.22), 0.0, 1.0);
}

@vertex
fn vs_model_mirror(vertex: Vertex) -> Fragment {
    return mirrored(placed_model(vertex));
}

@fragment
fn fs_own_model(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return pack(in_air(in.world, model_surface(in, front)));
}

@fragment
fn fs_mirrored_model(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return only_if(in.world.y > -0.02, in_air(in.world, model_surface(in, !front)));
}

@fragment
fn fs_sunken_model(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return only_if(in.world.y < 0.16, in_water(in.world, model_surface(in, front)));
}
