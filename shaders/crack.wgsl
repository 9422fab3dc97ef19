// A glowing fissure in ground that has no hole.
//
// The pit is an outline extruded downwards. One draw flattens it onto the ground and marks the stencil,
// one resets the depth inside that mark, and one draws the pit's inside there.

@vertex
fn vs_mask(vertex: Vertex) -> Fragment {
    var flat = vertex;
    flat.position.y = 0.0;
    return project(flat);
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
        let random = hash(floor(vertex.position.xz * 3.0) + floor(share * 4.5) * 31.0);
        let ledge = params.rock * step(0.01, share) * step(share, 0.99);
        deep.position += vec3f(vertex.uv.x, (random.y - 0.5) * 1.0, vertex.uv.y) * (0.01 + random.x * 0.14) * ledge;
    }
    deep.position.y *= params.pit_depth;
    return project(deep);
}

@fragment
fn fs_pit(in: Fragment) -> @location(0) vec4f {
    var light = glow_at(in.world.y);
    if EXTRAS {
        // Nothing of a thin crack's lava can be seen, so its heat is brought up to the lip.
        let narrow = ease(0.5, 0.1, ground_at(in.world.xz).g) * params.lava;
        light = mix(light + heat(narrow * ease(0.0, -0.25, in.world.y) * 0.2), rock_wall(in, narrow), params.rock);
    }
    return pack(light);
}

// The extras.

// The glow at a share of its heat. Cooler light is a deeper shade of the same colour, as with fire.
fn heat(share: f32) -> vec3f {
    let color = params.color.rgb;
    let hue = color / max(max(color.r, color.g), max(color.b, 1e-3));
    return glow_at(params.depth) * share * mix(hue * 0.5 + 0.5, 2.0 - hue, saturate(share * 1.3));
}

@fragment
fn fs_floor(@location(0) world: vec3f) -> @location(0) vec4f {
    return pack(mix(glow_at(world.y), lava(world.xz), params.lava));
}

// Dark beds of rock, which the crust's pattern breaks into stones. Only their undersides catch the light.
fn rock_wall(in: Fragment, narrow: f32) -> vec3f {
    let facet = normalize(cross(dpdy(in.world), dpdx(in.world)) + 1e-12);
    let along = select(in.world.x, in.world.z, abs(in.normal.x) > abs(in.normal.z));
    let blocks = textureSample(crust_map, repeating, vec2f(along * 0.36, in.world.y * 0.55));
    let rough = noise(vec2f(along, in.world.y) * 0.9);
    let bed = in.world.y * 6.0 + blocks.b * 1.3 + rough.r * 0.6;
    let underside = square(1.0 - fract(bed)) * saturate(fract(bed) / (fwidth(bed) + 1e-3));
    let downward = saturate(0.2 + underside * 0.5 - facet.y * 0.4 + (rough.a - 0.5) * 2.0);
    let depth = -in.world.y / params.depth;
    let rising = narrow * square(ease(0.08, -0.35, in.world.y));
    let stone = (0.1 + downward * downward * 1.6) * (0.1 + ease(0.02, 0.16, blocks.r));
    let hairline = square(narrow * narrow) * (0.02 + rising * 0.26) * rough.g * 2.0;
    // A deep pit's floor is out of sight, so its walls have to carry the glow.
    let ramp = depth * mix(depth * 0.24, 0.75, ease(2.5, 6.0, params.pit_depth));
    return heat((0.016 + ramp + rising * 0.34) * stone + hairline);
}

// Plates of crust drift on molten rock, which shows in the seams between them and where they have melted.
fn lava(at: vec2f) -> vec3f {
    let current = noise(at * 0.13 + drift2(0.004, -0.011));
    let crust = textureSample(crust_map, repeating, at * 0.24 + (current.rg - 0.5) * 0.16 + drift2(0.011, -0.019));
    let melt = ease(0.2, 0.85, 0.27 + current.r * 0.45 + (crust.b - 0.5) * 0.36);
    let seam = ease(0.12 + melt * 0.34, 0.0, crust.r);
    return heat(0.008 + square(melt * melt) * 0.13 + square(seam) * (0.42 + melt * 0.3) * (0.4 + crust.a)
        + crust.g * (0.02 + melt * 0.09));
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

// r: how enclosed the ground is. g: light close by. b: light from farther off, as a square root.
@fragment
fn fs_ground_map(in: Fragment) -> @location(0) vec4f {
    let near = blurred_plan(in.uv, 0.3);
    let far = blurred_plan(in.uv, 1.5);
    let inside = ease(0.5, 0.44, max(abs(in.uv.x - 0.5), abs(in.uv.y - 0.5)));
    return vec4f(vec3f(near.r * 0.6 + far.r * 0.6, near.g, sqrt(far.g)) * inside, 1.0);
}

// The crack's light on a surface that sees this much of the opening.
fn spilled(share: f32) -> vec3f {
    return heat(0.9) * (0.8 * share * params.spill);
}

// Ground charred by the crack, lit by it, and smouldering in its `joints`.
fn burnt(color: vec3f, albedo: vec3f, nearby: vec3f, joints: f32, blotches: f32) -> vec3f {
    let closeness = sqrt(nearby.g) * 1.2 + nearby.b * 0.42;
    let char = ease(0.12, 0.56, closeness * (0.2 + blotches * 1.7)) * params.scorch;
    let smoulder = joints * square(saturate(closeness * blotches * 1.7 - 0.3)) * params.scorch;
    return (color + albedo * spilled(nearby.b * (nearby.b * 1.2 + 0.14))) * (1.0 - char * 0.9) + heat(smoulder * 0.4);
}

@fragment
fn fs_bare_ground(@location(0) world: vec3f) -> @location(0) vec4f {
    var color = plain_ground(world);
    if EXTRAS {
        color = burnt(color, vec3f(0.1), ground_at(world.xz), 0.0, noise(world.xz * 0.3).r);
    }
    return pack(plain_haze(color, world));
}

// Spill on something upright is that of the ground it faces, fading with height, and a glow from the crack's middle.
fn spilled_on(world: vec3f, normal: vec3f) -> vec3f {
    let nearby = ground_at(world.xz + normal.xz * (0.45 + world.y * 0.55));
    let squared = dot(world, world) + 2.0;
    let afar = saturate(0.1 - dot(normal, world) * inverseSqrt(squared)) * params.open * 3.0 / squared;
    return spilled(square(nearby.b) * (1.5 - normal.y) / (1.0 + square(world.y * 0.6)) + afar);
}

@fragment
fn fs_plain_pillar(in: Fragment) -> @location(0) vec4f {
    var color = plain_prop(in) * 0.6;
    if EXTRAS {
        color += in.paint.rgb * spilled_on(in.world, normalize(in.normal));
    }
    return pack(color);
}

@fragment
fn fs_own_model(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let surface = model_surface(in, front);
    var color = lit(surface, to_eye(in.world));
    if EXTRAS {
        color += surface.albedo * (spilled_on(in.world, surface.normal) + ambient(surface.normal) * frame.dressed);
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

    // A few are not sparks but broad puffs of glowing smoke.
    let is_smoke = random.x > 0.955;
    let size = select(0.008 + random.x * random.z * 0.016, 0.2 + age * 0.45, is_smoke);
    // Never under a pixel or so wide, and dimmer to match, so that a far ember does not flicker.
    let drawn = max(size, distance(centre, frame.eye) * frame.pixel_angle * 1.4);
    let across = normalize(cross(heading, frame.forward) + frame.right * 0.01);
    let along = cross(frame.forward, across) + heading * select(2.2, 0.6, is_smoke);
    let corner = centre + (across * vertex.uv.x + along * vertex.uv.y) * drawn;
    let life = ease(0.0, 0.08, age) * square(1.0 - age) * (0.8 + 0.2 * sin(turn * 4.0))
        * ease(0.0, 0.05, params.embers * 1.05 - random.w);
    let light = select(heat(life * 1.5) * square(size / drawn), heat(0.5) * life * age * 0.075, is_smoke);
    return project(Vertex(corner, -frame.forward, vertex.uv, vec4f(light, 1.0)));
}

@fragment
fn fs_ember(in: Fragment) -> @location(0) vec4f {
    return pack(in.paint.rgb * square(square(saturate(1.0 - dot(in.uv, in.uv)))));
}
