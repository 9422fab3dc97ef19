// The X-ray's dressed scene: a cloistered courtyard in the evening sun.

@vertex
fn vs_set_plan(vertex: Vertex) -> Fragment {
    return from_above(placed(vertex));
}

@vertex
fn vs_set_shadow(vertex: Vertex) -> Fragment {
    return from_sun(placed(vertex));
}

@fragment
fn bake_paving(in: Fragment) -> @location(0) vec4f {
    return masonry_texel(in.uv, vec2f(6.0, 9.0), 0.6);
}

// Warm light from the lanterns that hang every four metres along the cloister's walls.
fn lanterns(world: vec3f) -> vec3f {
    let out = max(abs(world.x), abs(world.z));
    let along = min(abs(world.x), abs(world.z));
    let away = vec3f((fract(along / 4.0) - 0.5) * 4.0, world.y - 1.85, out - 8.45);
    return vec3f(1.0, 0.46, 0.14) * 1.1 / (0.25 + dot(away, away) * 1.6) * ease(8.95, 8.8, out) * ease(6.6, 7.4, out)
        * ease(3.4, 3.0, world.y);
}

// Under the cloister's roof, little of the sky shows.
fn under_open_sky(world: vec3f) -> f32 {
    let out = max(abs(world.x), abs(world.z));
    return 1.0 - 0.68 * ease(6.75, 7.6, out) * ease(9.05, 8.9, out) * ease(3.3, 3.0, world.y);
}

fn foot_shade(world: vec3f, ankle: vec3f) -> f32 {
    let away = ankle - world;
    return 1.0 - 0.75 / (1.0 + square(dot(away, away) * 20.0));
}

@fragment
fn fs_paving(in: Fragment) -> @location(0) vec4f {
    let at = in.world.xz;
    let stone = masonry(mat2x2f(0.707, 0.707, -0.707, 0.707) * at / 3.3);
    let weather = noise(at * 0.15);
    var surface = paving(stone, weather, vec3f(0.27, 0.22, 0.18), vec3f(0.44, 0.33, 0.23));
    let fields = ease(9.0, 10.0, max(abs(at.x), abs(at.y)));
    let moss = ease(0.0, 0.2, weather.r - 0.4 - stone.b * 0.5 + fields * 1.5);
    surface.albedo = mix(surface.albedo, vec3f(0.1, 0.14, 0.04) * (0.3 + weather.g + weather.r * 0.4), moss);
    surface.normal = normalize(mix(surface.normal, vec3f(0.0, 1.0, 0.0), fields));
    surface.sun = sunlit(in.from_sun);
    let feet = max(foot_shade(in.world, live.joints[6][3].xyz) * foot_shade(in.world, live.joints[11][3].xyz),
        frame.model[3].w);
    surface.sky = openness(ground_at(at).r, 0.0) * under_open_sky(in.world) * feet;
    return pack(hazed(matt(surface) + surface.albedo * lanterns(in.world), in.air));
}

// Paint's w is the material: plaster, stone, wood, leaves, roof tiles or a lantern.
@fragment
fn fs_set(in: Fragment) -> @location(0) vec4f {
    let face = normalize(in.normal);
    let local = in.world - vec3f(in.uv.x, 0.0, in.uv.y);
    let level = abs(face.y) > 0.6;
    let across = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), abs(face.x) > abs(face.z) + 0.01);
    let upward = select(vec3f(0.0, 1.0, 0.0), across.zyx, level);
    let uv = vec2f(dot(local, across), dot(local, upward));
    let material = round(in.paint.w);
    let is = vec4f(vec4f(material) == vec4f(0.0, 2.0, 3.0, 4.0));

    // Wood stretches the noise into grain; leaves use it finer.
    let rough = noise(uv * (0.19 + is.y * vec2f(1.3, -0.1) + is.z * 0.75));
    let brick = masonry(uv * vec2f(0.62, 0.9));
    let flaked = ease(0.0, 0.015, rough.r - 0.54 - local.y * 0.11 + (rough.g - 0.5) * 0.2) * is.x;
    let boards = abs(fract(uv.x * 6.0) - 0.5);
    let course = (fract(in.world.y * 8.0) - 0.5) * saturate(1.2 - fwidth(in.world.y) * 20.0);

    var albedo = in.paint.rgb * (1.0 + ((rough.r - 0.5) * 0.8 + (rough.g - 0.5) * 0.6)
        * (1.0 - is.x * 0.6 + is.y * 0.6 + is.z * 1.6));
    albedo *= 1.0 - is.x * 0.42 * ease(0.9, 0.0, local.y + (rough.r - 0.5) * 1.5)
        - is.y * 0.5 * ease(0.42, 0.5, boards) + is.w * ((brick.a - 0.5) * 0.45 - course * 0.7);
    albedo = mix(albedo, mix(vec3f(0.3, 0.25, 0.2), mix(vec3f(0.3, 0.11, 0.06), vec3f(0.46, 0.24, 0.13), brick.a),
        ease(0.1, 0.5, brick.b)), flaked);
    let slope = (rough.ba - 0.5) * (0.35 + is.z * 2.2) + (brick.rg - 0.5) * flaked * 1.6;
    let normal = normalize(face - across * slope.x - upward * slope.y);

    let open = openness(ground_at(in.world.xz + face.xz * 0.2).r, in.world.y) * under_open_sky(in.world);
    let color = matt(Surface(albedo, normal, 0.0, sunlit(in.from_sun), open));
    return pack(color + albedo * lanterns(in.world) + in.paint.rgb * step(4.5, material) * 5.0);
}

@fragment
fn fs_evening(in: Fragment) -> @location(0) vec4f {
    let direction = normalize(in.normal);
    let cloud = clouds(direction, drift2(0.001, 0.0));
    let color = mix(sky(direction), mix(frame.sunlight.rgb * 0.55, frame.horizon.rgb * 0.8, cloud.y), cloud.x * 0.8);
    return pack(mix(color, sky(direction * vec3f(1.0, 0.0, 1.0)) * mix(1.0, 0.7, ease(0.0, 0.03, direction.y)),
        hills(direction, 0.12, 0.6)));
}
