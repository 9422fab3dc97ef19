// A glowing fissure in ground that has no hole.
//
// The pit is an outline extruded downwards. One draw flattens it onto the ground and marks the stencil,
// one resets the depth inside that mark, and one draws the pit's inside there.

@vertex
fn vs_mask(vertex: Vertex) -> Fragment {
    return project(flattened(vertex));
}

@vertex
fn vs_depth_reset(vertex: Vertex) -> Fragment {
    return sent_far(project(flattened(vertex)));
}

fn flattened(vertex: Vertex) -> Vertex {
    var flat = vertex;
    flat.position.y = 0.0;
    return flat;
}

// The light at height y: none at the lip, the full colour at `depth`, and more below.
fn glow(light: vec3f, y: f32, depth: f32, breath_amount: f32, breath_angle: f32) -> vec3f {
    return light * (1.0 - breath_amount + breath_amount * sin(breath_angle)) * abs(y) / depth;
}

fn glow_at(y: f32) -> vec3f {
    return glow(params.color.rgb * params.intensity, y, params.depth, params.breath_amount, live.breath_angle);
}

@vertex
fn vs_pit(vertex: Vertex) -> Fragment {
    var deep = vertex;
    if EXTRAS {
        // Ledges only ever cut into the rock, so thin cracks stay open, and the lip and floor stay put.
        let share = -vertex.position.y;
        let random = hash(floor(vertex.position.xz * 3.0) + floor(share * 5.5) * 31.0);
        let ledge = params.rock * step(0.01, share) * step(share, 0.99);
        deep.position += vec3f(vertex.uv.x, (random.y - 0.5) * 0.6, vertex.uv.y) * (0.01 + random.x * 0.11) * ledge;
    }
    deep.position.y *= params.pit_depth;
    return project(deep);
}

@fragment
fn fs_pit(in: Fragment) -> @location(0) vec4f {
    var light = glow_at(in.world.y);
    if EXTRAS {
        let on_floor = in.paint.w;
        light = mix(mix(light, rock_wall(in), params.rock), mix(light, lava(in.world.xz), params.lava), on_floor);
    }
    return pack(light);
}

// The extras.

// The glow at a share of its heat. Cooler light is a deeper shade of the same colour, as with fire.
fn heat(share: f32) -> vec3f {
    let color = params.color.rgb;
    let cooled = color / max(max(color.r, color.g), max(color.b, 1e-3));
    return glow_at(params.depth) * share * mix(cooled * 0.75 + 0.25 * cooled * cooled, vec3f(1.0) + (1.0 - cooled) * share * 0.9, saturate(share * 1.6 + 0.15));
}

fn rock_wall(in: Fragment) -> vec3f {
    let facet = normalize(cross(dpdy(in.world), dpdx(in.world)) + 1e-12);
    let along = in.world.x * 0.8 + in.world.z * 0.6 * sign(in.normal.x * in.normal.z + 0.5);
    let layers = noise(vec2f(along * 0.12, in.world.y * 1.1));
    let rough = noise(vec2f(along, in.world.y) * 0.7);
    let downward = saturate(0.5 - facet.y * 0.9 + (layers.a - 0.5) * 2.4 + (rough.a - 0.5) * 1.8);
    let albedo = 0.25 + 1.1 * ease(0.3, 0.7, layers.r * 0.6 + rough.g * 0.4);
    let depth = -in.world.y / params.depth;
    let molten = params.lava * square(square(ease(0.22, 0.0, in.world.y + params.pit_depth + (rough.r - 0.5) * 0.2)));
    return heat((0.012 + depth * 0.05 + depth * depth * 0.3) * albedo * (0.15 + downward * 1.3) + molten * 0.3) + ambient(in.normal) * 0.05 * albedo;
}

// Plates of crust drift on molten rock, which shows in the seams between them and where they have melted.
fn lava(at: vec2f) -> vec3f {
    let current = noise(at * 0.13 + drift2(0.004, -0.011));
    let crust = textureSample(crust_map, repeating, at * 0.42 + (current.rg - 0.5) * 0.16 + drift2(0.011, -0.019));
    let melt = ease(0.36, 0.68, current.r + (crust.b - 0.5) * 0.22);
    let seam = ease(0.1 + melt * 0.75, 0.0, crust.r);
    return heat(0.012 + melt * 0.08 + square(seam) * (0.3 + melt * 0.55) * (0.5 + crust.a) + crust.g * (0.03 + melt * 0.14));
}

// r: distance to a plate's edge. g: hairline cracks. b: the plate's random number. a: grain.
@fragment
fn bake_crust(in: Fragment) -> @location(0) vec4f {
    let rough = noise(in.uv);
    let uv = in.uv + (rough.rg - 0.5) * 0.07;
    let plates = cells(uv, 8.0);
    return vec4f(plates.y, ease(0.2, 0.0, cells(uv, 23.0).y), plates.z, rough.g);
}

@fragment
fn fs_plan_opening() -> @location(0) vec4f {
    return vec4f(0.0, 1.0, 0.0, 1.0);
}

// The crack's light on a surface, from the ground map's view of the opening nearby.
fn spilled(nearby: vec3f) -> vec3f {
    return heat(0.45) * (square(nearby.b) * 1.1 + nearby.b * 0.1) * params.spill;
}

// Ground charred by the crack, lit by it, and smouldering in its `joints`.
fn burnt(color: vec3f, albedo: vec3f, nearby: vec3f, joints: f32, blotches: f32) -> vec3f {
    let closeness = nearby.g * 1.5 + nearby.b * 0.55;
    let char = ease(0.08, 0.7, closeness * (0.2 + blotches * 1.7)) * params.scorch;
    let smoulder = joints * square(saturate(closeness * blotches * 1.9 - 0.15)) * params.scorch;
    return (color + albedo * spilled(nearby)) * (1.0 - char * 0.88) + heat(smoulder * 0.3);
}

@fragment
fn fs_bare_ground(in: Fragment) -> @location(0) vec4f {
    var color = plain_ground(in.world);
    if EXTRAS {
        color = burnt(color, vec3f(0.1), ground_at(in.world.xz), 0.0, noise(in.world.xz * 0.3).r);
    }
    return pack(plain_haze(color, in.world));
}

// Spill on something upright is that of the ground it faces, fading with height.
fn spilled_on(world: vec3f, normal: vec3f) -> vec3f {
    let nearby = ground_at(world.xz + normal.xz * (0.45 + world.y * 0.55));
    let inward = saturate(dot(normal, normalize(vec3f(0.0, 0.3, 0.0) - world)));
    let afar = heat(0.45) * params.spill * params.open * inward * 2.2 / (6.0 + dot(world, world));
    return spilled(nearby) * (1.5 - normal.y) / (1.0 + square(world.y * 0.6)) + afar;
}

@fragment
fn fs_plain_pillar(in: Fragment) -> @location(0) vec4f {
    var color = plain_prop(in) * 0.6;
    if EXTRAS {
        color += in.paint.rgb * spilled_on(in.world, normalize(in.normal));
    }
    return pack(color);
}

@vertex
fn vs_ember(vertex: Vertex) -> Fragment {
    let random = vertex.paint;
    let age = fract(drift(round(130.0 + random.x * 190.0) / 1000.0) + random.y);
    let turn = age * (4.0 + random.x * 6.0) + random.z * 40.0;
    let rise = 0.9 + random.z * random.z * 2.6;
    let eddy = vec3f(sin(turn), 0.0, cos(turn * 0.8)) * 0.2;
    let centre = vertex.position + vec3f(age * age * 0.7, age * rise - 0.25, 0.0) + eddy * age;
    let heading = normalize(vec3f(age * 1.4 + cos(turn) * age * 1.2, rise, 0.0));

    // Never under a pixel or so wide, and dimmer to match, so that a far ember does not flicker.
    let size = 0.006 + random.x * random.z * 0.014;
    let drawn = max(size, distance(centre, frame.eye) * frame.pixel_angle * 1.4);
    let across = normalize(cross(heading, frame.forward) + frame.right * 0.01);
    let corner = centre + (across * vertex.uv.x + (cross(frame.forward, across) + heading * 2.2) * vertex.uv.y) * drawn;
    let life = ease(0.0, 0.08, age) * square(1.0 - age) * (0.8 + 0.2 * sin(turn * 4.0)) * ease(0.0, 0.05, params.embers * 1.05 - random.w);
    return project(Vertex(corner, -frame.forward, vertex.uv, vec4f(heat(life * 0.9) * square(size / drawn), 1.0)));
}

@fragment
fn fs_ember(in: Fragment) -> @location(0) vec4f {
    return pack(in.paint.rgb * square(square(saturate(1.0 - dot(in.uv, in.uv)))));
}
