// The X-ray's dressed scene: a cloistered courtyard in the evening sun.

@vertex
fn vs_set_plan(vertex: Vertex) -> Fragment {
    return from_above(placed(vertex));
}

@vertex
fn vs_set_shadow(vertex: Vertex) -> @builtin(position) vec4f {
    return seen_from_sun(placed(vertex));
}

@fragment
fn bake_paving(in: Fragment) -> @location(0) vec4f {
    return masonry_texel(in.uv, vec2f(6.0, 9.0), 0.6);
}

// r: how enclosed the ground is. g: nearness to a lantern. b: 1 under the cloister's roof.
@fragment
fn fs_courtyard_map(in: Fragment) -> @location(0) vec4f {
    let at = abs(in.uv - 0.5) * 2.0 * frame.reach;
    let out = max(at.x, at.y);
    // The lanterns hang every four metres along the walls.
    let away = vec2f((fract(min(at.x, at.y) / 4.0) - 0.5) * 4.0, out - 8.45);
    let indoors = ease(9.0, 8.85, out);
    let enclosed = blurred_plan(in.uv, 0.3).r * 0.6 + blurred_plan(in.uv, 1.5).r * 0.6;
    return vec4f(enclosed, indoors / (1.0 + dot(away, away) * 2.0), ease(6.75, 7.6, out) * indoors, 1.0);
}

// The sky's light and the lanterns', at a height above the ground map's texel.
fn soft_light(skylight: vec3f, nearby: vec3f, height: f32) -> vec3f {
    let roofed = nearby.b * f32(height < 3.1);
    let lantern = square(nearby.g) / (0.3 + nearby.g * square(height - 1.85) * 1.6);
    return skylight * openness(nearby.r, height) * (1.0 - roofed * 0.6) + vec3f(1.1, 0.46, 0.12) * lantern * roofed;
}

fn foot_shade(world: vec3f, ankle: vec3f) -> f32 {
    let away = ankle - world;
    return 1.0 - 0.75 / (1.0 + square(dot(away, away) * 20.0));
}

@fragment
fn fs_paving(@location(0) world: vec3f, @location(4) from_sun: vec3f) -> @location(0) vec4f {
    let stone = masonry(mat2x2f(0.707, 0.707, -0.707, 0.707) * world.xz / 3.0);
    let weather = noise(world.xz * 0.17);
    let surface = paving(stone, weather, vec3f(0.24, 0.215, 0.19), vec3f(0.44, 0.35, 0.26));
    let moss = saturate((weather.r - 0.36 - stone.b * 0.75) * 6.0);
    let feet = foot_shade(world, live.joints[6][3].xyz) * foot_shade(world, live.joints[11][3].xyz);
    let direct = frame.sunlight.rgb * sunlit(from_sun) * saturate(dot(surface.normal, frame.sun));
    let soft = soft_light(frame.skylight.rgb * max(feet, frame.model[3].w), ground_at(world.xz), 0.0);
    return pack(mix(surface.albedo, vec3f(0.1, 0.14, 0.04) * (0.4 + weather.g), moss) * (direct + soft));
}

@fragment
fn fs_fields(in: Fragment) -> @location(0) vec4f {
    let crop = noise(in.world.xz * 0.04);
    let albedo = mix(vec3f(0.05, 0.09, 0.025), vec3f(0.26, 0.22, 0.07), square(crop.r + crop.g * 0.6 - 0.2));
    return pack(hazed(matt(Surface(albedo, in.normal, 0.0, sunlit(in.from_sun), 1.0)), in.air));
}

// The set's faces are flat, so their light is worked out at the vertices.
struct Face {
    @builtin(position) @invariant clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    // Metres along the face and up it.
    @location(2) uv: vec2f,
    // In w, the material: plaster, stone, wood, leaves, roof tiles or a lantern.
    @location(3) paint: vec4f,
    @location(4) from_sun: vec3f,
    // The sun's direction along the face, up it and out of it.
    @location(5) sun: vec3f,
    @location(6) skylight: vec3f,
}

@vertex
fn vs_face(vertex: Vertex) -> Face {
    let out = project(placed(vertex));
    let face = vertex.normal;
    let across = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), abs(face.x) > abs(face.z) + 0.01);
    let axes = mat3x3f(across, select(vec3f(0.0, 1.0, 0.0), across.zyx, abs(face.y) > 0.75), face);
    return Face(out.clip, out.world, face, (vertex.position * axes).xy, out.paint, out.from_sun, frame.sun * axes,
        ambient(face));
}

fn lit_face(in: Face, albedo: vec3f, slope: vec2f) -> vec4f {
    let direct = frame.sunlight.rgb * unshadowed(saturate(in.sun.z - dot(slope, in.sun.xy)), in.from_sun);
    return pack(albedo * (direct + soft_light(in.skylight, ground_at(in.world.xz + in.normal.xz * 0.2), in.world.y)));
}

// Plaster, damp at its foot, where it has flaked off the brick.
@fragment
fn fs_plaster(in: Face) -> @location(0) vec4f {
    let rough = noise(in.uv * 0.21);
    let wear = rough.r - 0.52 - in.world.y * 0.12 + (rough.g - 0.5) * 0.2;
    var albedo = in.paint.rgb * (0.8 + rough.g * 0.4 - square(saturate(wear * 3.0 + 0.75)) * 0.6);
    var slope = (rough.ba - 0.5) * 0.45;
    let across = dpdx(in.uv) * 0.5;
    let down = dpdy(in.uv) * 0.5;
    if wear > 0.0 {
        let brick = textureSampleGrad(masonry_map, repeating, in.uv * vec2f(0.7, 1.2), across, down);
        let flaked = min(wear * 70.0, 1.0);
        albedo = mix(albedo, mix(vec3f(0.16, 0.14, 0.12), vec3f(0.3, 0.1, 0.05) + brick.a * 0.13, brick.b), flaked);
        slope += (brick.rg - 0.5) * flaked * 1.6;
    }
    return lit_face(in, albedo, slope);
}

@fragment
fn fs_prop(in: Face) -> @location(0) vec4f {
    let is = vec3f(vec3f(round(in.paint.w)) == vec3f(2.0, 4.0, 5.0));
    // Wood stretches the noise into grain, with a gap between boards. Tiles lie in courses.
    let rough = noise(in.uv * (0.4 + is.x * vec2f(1.1, -0.3)));
    let run = in.uv.x * 6.0 * is.x + in.world.y * 8.0 * is.y + 0.5;
    let gap = square(square(square(fract(run) * 2.0 - 1.0))) * saturate(1.2 - fwidth(run) * 2.0);
    let albedo = in.paint.rgb * (0.25 + rough.r * 0.7 + rough.g * 0.8) * (1.0 - gap * 0.75);
    return select(lit_face(in, albedo, (rough.ba - 0.5) * 0.6), pack(in.paint.rgb * 5.0), is.z > 0.0);
}

// A leaf is too small to show a texture or a shadow's soft edge.
@fragment
fn fs_leaf(in: Face) -> @location(0) vec4f {
    let sun = textureSampleCompareLevel(shadow_map, comparing, in.from_sun.xy, in.from_sun.z);
    return pack(in.paint.rgb * (frame.sunlight.rgb * sun * (0.08 + saturate(in.sun.z)) + in.skylight));
}

@fragment
fn fs_evening(@location(1) ray: vec3f) -> @location(0) vec4f {
    let direction = normalize(ray);
    let cloud = clouds(direction, drift2(0.001, 0.0));
    return pack(mix(sky(direction), mix(frame.sunlight.rgb * 0.55, frame.horizon.rgb * 0.8, cloud.y), cloud.x * 0.8));
}
