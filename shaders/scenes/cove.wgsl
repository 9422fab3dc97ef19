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

// Ripples hide the detail of a reflection, so land, rocks and plants are all lit at their vertices there.
@vertex
fn vs_mirrored_shore(vertex: Vertex) -> Fragment {
    var out = mirrored(vertex);
    let land = mix(SAND, vec3f(0.03, 0.06, 0.02), ease(0.8, 1.2, vertex.position.y));
    let stone = vertex.paint.rgb * mix(0.3, 0.85, ease(0.0, 0.5, vertex.position.y));
    let solid = select(land, stone, vertex.paint.w > 0.0) * lambert(vertex.normal);
    out.paint = vec4f(select(solid, leaf_color(vertex), vertex.paint.g > 0.0 && vertex.paint.w == 0.0), 1.0);
    return out;
}

fn mirrored(vertex: Vertex) -> Fragment {
    var out = project(vertex);
    out.clip = frame.view_projection * vec4f(vertex.position * vec3f(1.0, -1.0, 1.0), 1.0);
    return out;
}

const SAND = vec3f(0.58, 0.43, 0.24);

// Wet sand, dry sand, and scrub up the dunes.
fn beach(in: Fragment) -> vec3f {
    let broad = noise(in.world.xz * 0.07);
    let fine = noise(in.world.xz * 0.55);
    let scrub = ease(-0.2, 0.2, in.world.y - 1.0 + (broad.r - 0.5) * 1.2 + (fine.g - 0.5) * 0.9);
    let green = mix(vec3f(0.16, 0.15, 0.06),
        vec3f(0.075, 0.115, 0.04) * square(broad.g + fine.g * 0.5), scrub);
    let wet = ease(0.17, 0.1, in.world.y + (broad.r - 0.5) * 0.2 + (fine.r - 0.5) * 0.06);
    let albedo = mix(SAND * (0.56 + broad.r * 0.3 + fine.g * 0.56) * (1.0 - wet * vec3f(0.4, 0.43, 0.48)), green,
        scrub);
    let ridges = sin(dot(in.world.xz, vec2f(15.0, 6.0)) + broad.r * 40.0 + fine.r * 3.0)
        * saturate(0.09 - fwidth(in.world.z) * 0.9);
    let slope = ridges * (1.0 - wet) + (fine.ba - 0.5) * (0.55 + scrub * 0.7 - wet * 0.3)
        + (broad.ba - 0.5) * (0.5 + scrub * 1.2) * (1.0 - wet);
    let normal = normalize(in.normal - vec3f(slope.x, 0.0, slope.y));
    let open = 1.0 - ground_at(in.world.xz).b * 0.9;
    let sheen = frame.horizon.rgb * wet * wet * 0.05;
    return hazed(matt(Surface(albedo, normal, 0.0, sunlit(in.from_sun), open)) + sheen, in.air);
}

struct Grain {
    // The noise map's r and g.
    tone: vec2f,
    normal: vec3f,
}

// The noise map projected along all three axes, for shapes without useful UVs.
fn grain(at: vec3f, normal: vec3f, bumpiness: f32) -> Grain {
    let sharp = normal * normal * normal * normal;
    let weight = sharp / (sharp.x + sharp.y + sharp.z);
    let x = (noise(at.zy) - 0.5) * weight.x;
    let y = (noise(at.xz) - 0.5) * weight.y;
    let z = (noise(at.xy) - 0.5) * weight.z;
    let slope = vec3f(y.b + z.b, x.a + z.a, x.b + y.a);
    return Grain(x.rg + y.rg + z.rg + 0.5, normalize(normal - slope * bumpiness));
}

// Layered stone, dark and weedy where the sea reaches it.
fn rock(in: Fragment) -> Surface {
    let rough = grain(in.world * vec3f(0.21, 0.3, 0.21), normalize(in.normal), 2.4);
    let height = in.world.y + (rough.tone.x - 0.5) * 0.7;
    let weed = ease(0.22, 0.02, height);
    let seam = saturate(abs(fract(height * 0.9 + in.world.x * 0.25) - 0.5) * 22.0 + rough.tone.y * 3.0 - 1.2);
    let stain = mix(vec3f(0.5, 0.55, 0.62), vec3f(1.35, 1.2, 1.0), saturate(rough.tone.x * 2.4 - 0.7))
        * (rough.tone.y * 1.3 + seam * 0.45);
    let albedo = in.paint.rgb * stain * mix(vec3f(1.0), vec3f(0.4, 0.44, 0.33), weed);
    return Surface(albedo, rough.normal, 0.0, 1.0, 0.65 + rough.tone.y);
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
    var surface = rock(in);
    surface.sun = unshadowed(f32(dot(surface.normal, frame.sun) > 0.0), in.from_sun);
    return pack(hazed(matt(surface), in.air));
}

// The half-size views keep to their own side of the surface, with a margin for the swell.
fn only_if(shown: bool, color: vec3f) -> vec4f {
    if !shown {
        discard;
    }
    return pack(color);
}

@fragment
fn fs_mirrored_shore(@location(0) world: vec3f, @location(3) color: vec4f) -> @location(0) vec4f {
    return only_if(world.y > -0.02, color.rgb);
}

// Rippled sand, with beds of sea grass.
@fragment
fn fs_bed(in: Fragment) -> @location(0) vec4f {
    let broad = noise(in.world.xz * 0.09);
    let ridges = cos(dot(in.world.xz, vec2f(13.0, 7.0)) + broad.r * 30.0)
        * saturate(1.0 - fwidth(in.world.x + in.world.z) * 5.0);
    let normal = normalize(in.normal + vec3f(0.16, 0.0, 0.09) * ridges * saturate(-in.world.y * 3.0));
    let weed = saturate((broad.r + broad.g * 0.5 - 0.8) * 9.0) * saturate(-in.world.y * 2.0 - 1.0);
    let albedo = mix(SAND * (0.55 + broad.r * 0.5 + broad.g * 0.3), vec3f(0.1, 0.15, 0.07), weed);
    let surface = Surface(albedo, normal, 0.0, sunlit(in.from_sun), 1.0);
    return only_if(in.world.y < 0.16, in_water(in.world, surface));
}

@fragment
fn fs_sunken_rock(in: Fragment) -> @location(0) vec4f {
    var surface = rock(in);
    surface.albedo *= 3.0;
    // Light under water comes from all round, and dances on a rock's sides too.
    surface.normal = normalize(surface.normal + vec3f(0.0, 0.9, 0.0));
    surface.sun = max(sunlit(in.from_sun), 0.5);
    return only_if(in.world.y < 0.16, in_water(in.world, surface));
}

@fragment
fn fs_deep(in: Fragment) -> @location(0) vec4f {
    return pack(deep(normalize(in.normal)));
}

// From below, the sky shows only within Snell's window. Outside it the surface is a perfect mirror.
@fragment
fn fs_underside(in: Fragment) -> @location(0) vec4f {
    let normal = normalize(surface_normal(in) * vec3f(1.8, 1.0, 1.8));
    let ray = -to_eye(in.world);
    let facing = dot(normal, ray);
    let window = ease(0.6, 0.66, facing);
    let out = normalize(ray - normal * facing * 0.75);
    let above = day(out) * 1.5 + frame.sunlight.rgb * 5.0 * power_of(dot(out, frame.sun), 260.0);
    let mirror = unpack(textureSampleLevel(mirror_map, clamped, in.clip.xy * frame.pixel + normal.xz * 0.22, 0.0).rgb);
    let sheen = murk(0.0) * square(saturate(facing * 1.7)) * 0.35
        + (params.color.rgb + 0.25) * square(saturate(dot(normal.xz, ray.xz) * 3.5)) * 0.55;
    let color = mix(mix(deep(ray * 0.3), mirror * 0.8, params.reflection * 0.7)
        + sheen, above * mix(vec3f(1.0), params.color.rgb * 2.0, 0.3 + 0.6 * ease(0.8, 0.62, facing)), window);
    return pack(mix(deep(ray), color, exp(-distance(in.world, frame.eye) * 0.11)));
}

// How much of the island on the horizon covers a direction.
fn island(direction: vec3f) -> f32 {
    let round = direction.xz * inverseSqrt(dot(direction.xz, direction.xz) + 1e-6);
    let ridge = textureSampleLevel(noise_map, repeating, round * 0.33 + 0.33, 0.0).r * 0.17 - 0.0765;
    return saturate((ridge - direction.y) / frame.pixel_angle * 0.7 + 0.5);
}

fn day(direction: vec3f) -> vec3f {
    let cloud = clouds(direction, vec2f(0.63, 0.12));
    let clear = mix(frame.horizon.rgb, frame.zenith.rgb, direction.y / (abs(direction.y) + 0.13));
    let color = mix(clear, mix(vec3f(1.7, 1.6, 1.45), vec3f(0.62, 0.72, 0.9), cloud.y), cloud.x);
    let distant = mix(vec3f(0.5, 0.62, 0.74), vec3f(0.36, 0.48, 0.55), saturate(direction.y * 30.0));
    return mix(color, frame.horizon.rgb * distant, island(direction));
}

@fragment
fn fs_day(@location(1) ray: vec3f) -> @location(0) vec4f {
    return pack(day(normalize(ray)));
}

@fragment
fn fs_mirrored_sky(in: Fragment) -> @location(0) vec4f {
    // Ripples that face the eye show most, and they mirror a higher, bluer sky than calm water would.
    let direction = normalize(in.normal);
    return pack(day(normalize(vec3f(direction.x, abs(direction.y) + 0.16, direction.z))) * vec3f(0.8, 0.9, 1.0));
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
    return pack(lit(model_surface(in, front), to_eye(in.world)));
}

@fragment
fn fs_mirrored_model(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return only_if(in.world.y > -0.02, lit(model_surface(in, !front), to_eye(in.world)));
}

@fragment
fn fs_sunken_model(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return only_if(in.world.y < 0.16, in_water(in.world, model_surface(in, front)));
}
