// A sloshing liquid inside a glass bottle.
//
// There is no liquid mesh. The whole container is drawn and cut at a plane, which Rust places so that the volume
// below it is right. The inside of the far wall, seen through the cut, stands in for the surface.

@vertex
fn vs_liquid(vertex: Vertex) -> Fragment {
    return project(transformed(container(vertex), live.model));
}

// A built-in container's paint is its radius at the vertex. The reader's model makes do with that of its surface.
fn container(vertex: Vertex) -> Vertex {
    if frame.model[3].w == 0.0 {
        return vertex;
    }
    var own = placed_model(vertex);
    own.paint = vec4f(live.surface_radius * 0.7 + 0.1);
    own.uv = own.position.xz * 0.2;
    return own;
}

// Metres above the liquid's plane.
fn above_plane(world: vec3f) -> f32 {
    return dot(world, live.plane.xyz) - live.plane.w;
}

fn rim_factor(n_dot_v: f32, power: f32) -> f32 {
    return smoothstep(0.5, 1.0, 1.0 - power_of(saturate(n_dot_v), power));
}

@fragment
fn fs_liquid(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return cut_liquid(in, front);
}

fn cut_liquid(in: Fragment, front: bool) -> vec4f {
    let normal = normalize(in.normal);
    let view = to_eye(in.world);
    var height = above_plane(in.world) / live.height;
    var foam_width = params.foam_width;
    if EXTRAS {
        height -= ripple(in.world).x / live.height;
        foam_width += params.bubbles * square(live.agitation) * 0.16;
    }
    let pixel = max(fwidth(height), 1e-6);
    let below_cut = saturate(0.5 - height / pixel);
    let foam = saturate(0.5 + (height + foam_width) / pixel) * saturate(foam_width / pixel) * step(height, pixel);

    let rim = params.rim_color.rgb * params.rim_intensity * rim_factor(dot(normal, view), params.rim_power);
    var color = select(params.top_color.rgb, mix(params.color.rgb, params.foam_color.rgb, foam), front);
    if EXTRAS {
        let metres = vec2f(height, foam_width) * live.height;
        color = select(real_top(in, color, metres.x, metres.y), real_wall(in, color, metres.x, metres.y, foam), front);
        color = with_meniscus(color, metres.x);
    }
    // Alpha becomes sample coverage, which antialiases the cut.
    return vec4f(pack(color + rim * f32(front)).rgb, below_cut);
}

@vertex
fn vs_glass(vertex: Vertex) -> Fragment {
    return project(transformed(thickened(vertex), live.model));
}

fn thickened(given: Vertex) -> Vertex {
    let vertex = container(given);
    // The lip is thinner than the body, or a thick bottle's neck would close up.
    // So is all of the reader's model, whose faces may part where they are pushed out.
    let thickness = params.glass_thickness * mix(1.0, 0.6,
        ease(0.3, 0.7, vertex.position.y) * f32(params.container > 0.0)) * (1.0 - 0.65 * frame.model[3].w);
    return Vertex(vertex.position + vertex.normal * thickness, vertex.normal, vertex.uv, vertex.paint);
}

fn glint(n_dot_h: f32, gloss: f32) -> f32 {
    return power_of(n_dot_h, gloss);
}

@fragment
fn fs_glass(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let normal = facing_normal(in, front);
    let view = to_eye(in.world);
    let shine = glint(dot(normal, normalize(view + frame.sun)), params.glass_gloss);
    let color = params.glass_color.rgb + frame.sunlight.rgb * params.glass_specular_color.rgb * shine;
    // Glass is more opaque where it shines, and at its edge, where the eye looks through more of it.
    let edge = square(square(1.0 - saturate(dot(normal, view))));
    let opacity = saturate(params.glass_color.a * (1.0 + 6.0 * shine + 3.0 * edge));
    if EXTRAS {
        return pack(real_glass(in, normal, view, color, opacity));
    }
    return pack(mix(behind(in), color, opacity));
}

// The extras.

// The wall and the top have little work in common, so with the extras each is a draw of its own.
@fragment
fn fs_liquid_wall(in: Fragment) -> @location(0) vec4f {
    return cut_liquid(in, true);
}

@fragment
fn fs_liquid_top(in: Fragment) -> @location(0) vec4f {
    return cut_liquid(in, false);
}

// Small waves on the surface: their height, and their slope along x and z.
fn ripple(world: vec3f) -> vec3f {
    let at = world.xz - live.centre.xz;
    let first = vec2f(9.0, 4.0);
    let second = vec2f(-6.0, 13.0);
    let third = vec2f(17.0, -15.0);
    let phase = vec3f(dot(at, first), dot(at, second), dot(at, third))
        + TAU * vec3f(drift(0.9), drift(1.3), drift(1.9));
    let size = vec3f(1.0, 0.6, 0.25) * params.ripples * (0.011 + live.agitation * 0.03) * f32(params.fill < 1.0);
    let slope = size * cos(phase);
    return vec3f(dot(size, sin(phase)), first * slope.x + second * slope.y + third * slope.z);
}

// A world-space step at a point, as a share of the picture.
fn on_screen(step: vec3f, world: vec3f) -> vec2f {
    return vec2f(dot(step, frame.right), -dot(step, frame.up)) / (2.0 * frame.lens * distance(world, frame.eye));
}

// r: a bubble's shading. g: its random number. b: froth.
@fragment
fn bake_bubbles(in: Fragment) -> @location(0) vec4f {
    let random = hash(floor(in.uv * 8.0));
    let radius = 0.08 + 0.2 * random.z * random.z;
    let from_centre = (fract(in.uv * 8.0) - 0.5 - (random.xy - 0.5) * (0.85 - 2.0 * radius)) / radius;
    let shell = ease(1.1, 0.9, length(from_centre))
        * (0.1 + 0.7 * square(dot(from_centre, from_centre)) * (0.7 + from_centre.y * 0.4));
    let spark = ease(0.4, 0.1, distance(from_centre, vec2f(-0.35, -0.4)));
    return vec4f(shell + spark, fract(random.x * 7.0 + random.y * 13.0), ease(0.0, 0.8, cells(in.uv, 22.0).x), 1.0);
}

// One sheet of rising bubbles, facing the eye, through `at`.
fn bubble_layer(at: vec3f, scale: f32, rise: f32) -> f32 {
    let local = at - live.centre;
    let across = dot(local, frame.right) + sin(local.y * 9.0 + scale * 20.0) * 0.008;
    let bubble = textureSample(bubble_map, repeating, vec2f(across + scale, -local.y) * scale + drift2(0.0, rise));
    return bubble.r * ease(0.0, 0.15, params.bubbles * (0.6 + live.agitation * 2.0) - bubble.g);
}

// A colour under a strong lamp, which turns red towards orange and blue towards cyan.
fn warmed(tint: vec3f, strength: f32) -> vec3f {
    return tint * tint + vec3f(0.0, square(max(tint.r, tint.b)) * 0.15 * strength, 0.0);
}

// The light that leaves the liquid at `entry`, having crossed `path` metres of it.
fn through_liquid(in: Fragment, entry: vec3f, outward: vec3f, path: f32, bend: vec3f) -> vec3f {
    let tint = params.color.rgb + 0.002;
    let passed = pow(tint * 0.5, vec3f(0.42 + path * 0.85));
    let background = behind_shifted(in, on_screen(bend * params.refraction, entry));
    // A round body of liquid is a lens: the lamp's light gathers on the side away from it.
    let from_middle = outward * 0.55 + (entry - live.centre) * 0.36;
    let lampward = (frame.right * dot(frame.sun, frame.right) + frame.up) * 0.62;
    let gathered = square(saturate(0.43 - dot(from_middle, lampward)));
    return passed * (background * 2.6 + frame.sunlight.rgb * (0.04 + square(gathered) * 2.2))
        + warmed(tint, gathered) * gathered * gathered * 1.35;
}

// Light that the liquid gives off, in slow wisps round the point `middle`.
fn own_light(middle: vec3f, path: f32) -> vec3f {
    let swirl = (middle - live.centre) * 0.17;
    let eddy = noise(vec2f(swirl.x + swirl.z, swirl.y) + drift2(0.013, -0.008)).r;
    let wisps = noise(vec2f(swirl.x - swirl.z, swirl.y * 1.6) + eddy * 0.45 + drift2(-0.017, -0.021)).r;
    let veins = square(square(saturate(1.0 - abs(wisps - 0.5) * 5.0)));
    return (params.color.rgb + sqrt(params.color.rgb) * veins * 0.5) * params.glow * square(path / (0.5 + path))
        * (veins + 0.15) * square(eddy) * (1.6 - swirl.y * 22.0);
}

fn lather(normal: vec3f, froth: f32) -> vec3f {
    // The liquid shows through the middle of each bubble.
    let albedo = mix(params.color.rgb * 0.5, params.foam_color.rgb * 1.25, 0.3 + froth * 0.7);
    return albedo * (0.85 + 0.3 * dot(normal, frame.sun));
}

// The liquid seen through the near wall. `flat` is the classic colour; `above` and `foam_depth` are in metres.
fn real_wall(in: Fragment, flat: vec3f, above: f32, foam_depth: f32, foam: f32) -> vec3f {
    let view = to_eye(in.world);
    let wall = normalize(in.normal);
    let ray = refract(-view, wall, 0.75);
    let path = 2.0 * in.paint.x * abs(dot(ray, wall)) * (0.15 + 0.85 * abs(dot(wall, view)));
    let light = through_liquid(in, in.world, wall, path, -wall * in.paint.x * 1.5)
        + own_light(in.world + ray * path * 0.5, path);
    let bubbles = bubble_layer(in.world + ray * path * 0.2, 1.15, 0.3)
        + bubble_layer(in.world + ray * path * 0.65, 2.1, 0.39) * 0.6;
    // Against the flat colour, which is brighter, bubbles need some of the foam's to be seen.
    let shine = sqrt(params.color.rgb) * 0.4 + light + params.foam_color.rgb * 0.6 * (1.0 - params.translucency);
    let color = mix(flat, light, params.translucency) + shine * bubbles * saturate(path * 3.0);

    let froth = textureSample(bubble_map, repeating, vec2f(dot(in.world - live.centre, frame.right), above) * 1.2).b;
    let ragged = ease(-0.015, 0.03, above + foam_depth * (0.8 + froth * 0.4)) * saturate(foam_depth * 60.0 - 0.6);
    let band = mix(foam, ragged, saturate(params.bubbles * 3.0));
    return mix(color, lather(wall, froth) * (1.0 + above * 2.0), band * params.translucency);
}

// What the surface mirrors. Only the dressed scene has a room.
fn surroundings(direction: vec3f) -> vec3f {
    if frame.dressed > 0.0 {
        return room(direction);
    }
    return sky_gradient(direction);
}

// Through the cut, the eye's ray meets the plane before the far wall. That point is the real surface.
fn real_top(in: Fragment, flat: vec3f, above: f32, foam_depth: f32) -> vec3f {
    let view = to_eye(in.world);
    let to_surface = clamp(-above / max(dot(view, live.plane.xyz), 0.02), 0.0, 3.0);
    let on_top = in.world + view * to_surface;
    let waves = ripple(on_top);
    let climb = square(saturate(1.0 + above * 20.0)) * params.meniscus;
    let top = normalize(live.plane.xyz - vec3f(waves.y, 0.0, waves.z) - in.normal * climb * 0.6);
    let bounced = reflect(-view, top);

    let path = to_surface * 1.1 + 0.3;
    let from_middle = on_top - live.centre;
    let light = through_liquid(in, on_top, from_middle * 0.5 - top * 0.1, path, vec3f(waves.y, -0.3, waves.z) * 3.0);
    // Without the real surface's sheen, some of the flat colour stays, or nothing would show where the top is.
    let clear = params.translucency * (0.75 + 0.25 * params.surface);
    let color = mix(flat, light + params.color.rgb * params.glow * 0.035, clear);
    // A broad lamp behind the bottle lights the ripples that lean towards it, most on the far side.
    let lean = dot(waves.yz, frame.forward.xz + frame.right.xz * 0.4);
    let lit_side = square(saturate(0.52 - lean / (abs(lean) + 0.07) * 0.7 + dot(from_middle, frame.forward) * 0.3));
    let grazing = square(square(1.0 - abs(dot(top, view))));
    let sheen = params.top_color.rgb * (0.01 + grazing * 0.2 + square(lit_side) * 0.35)
        + (params.top_color.rgb + 0.6) * square(square(square(lit_side))) * 0.6;
    let mirror = reflectance(dot(top, view)) * surroundings(bounced * vec3f(1.0, 0.4, 1.0)) * (params.top_color.rgb + 0.3);

    // A raft of froth spreads in from the wall as the foam deepens.
    let froth = textureSample(bubble_map, repeating, from_middle.xz * 0.9).b;
    let from_wall = min(to_surface, live.surface_radius * 1.3 - length(from_middle.xz));
    let raft = saturate(foam_depth * 48.0 - from_wall * 4.8 - 1.5 + froth * 1.2) * saturate(params.bubbles * 3.0);
    return mix(color, mix(color + sheen + mirror, lather(top, froth), raft), params.surface);
}

fn with_meniscus(color: vec3f, above: f32) -> vec3f {
    let line = saturate(1.0 + above * 60.0);
    return color + (color + params.top_color.rgb * 0.45 + 0.12) * line * params.meniscus;
}

fn real_glass(in: Fragment, normal: vec3f, view: vec3f, classic: vec3f, opacity: f32) -> vec3f {
    let facing = abs(dot(normal, view));
    let edge = 1.0 - facing;
    let dry = saturate(above_plane(in.world) * 6.0);
    // Past the inner wall's outline the ray stays in solid glass, which is darker and bends it hard.
    let inner_outline = sqrt(1.0 - square(in.paint.x / (in.paint.x + params.glass_thickness)));
    let solid = ease(0.06, -0.04, facing - inner_outline);
    let bend = -normal * params.glass_thickness * params.refraction
        * (edge * edge * 1.2 + solid * 0.32 + edge * 2.5 * dry * dry);
    let tint = mix(vec3f(1.0), params.glass_color.rgb,
        saturate(params.glass_color.a * 2.5 + solid * 0.6) * params.reflections);
    let seen = behind_shifted(in, on_screen(bend, in.world)) * tint * (1.0 - solid * 0.5 * params.reflections);

    // Where the glass curves away fast, lamps are blurred over a pixel so that they do not break into dashes.
    let curve = fwidth(normal.x) + fwidth(normal.y) + fwidth(normal.z);
    let blur = 0.4 * inverseSqrt(params.glass_gloss) + curve * 2.2;
    let outer = studio(reflect(-view, normal), blur) * reflectance(facing) * saturate(facing * 3.0 - 0.4);
    // The far wall, where liquid does not hide it, is a concave mirror: the key lamp again, small and upside down.
    let inner = key_lamp(reflect(-view, reflect(normal, view)), blur * 2.0) * 0.012 * dry;
    // Lamps behind the bottle draw its outline, warm on one side and cool on the other, on both walls of the glass.
    let side = dot(normal, frame.right);
    let backlight = select(vec3f(1.0, 0.6, 0.32), vec3f(0.45, 0.72, 1.0), side > 0.0) * (0.08 + square(side * side))
        * (0.7 + 0.5 * normal.y);
    let lines = square(saturate(1.0 - abs(facing - inner_outline - 0.05) / (0.05 + curve))) * 0.3
        + square(saturate(1.0 - facing * 3.0)) * 1.6 + square(edge * edge) * 0.15;
    // The reader's model may have flat faces that catch no lamp, so its glass is a little frosted.
    let frost = params.glass_color.rgb * frame.model[3].w * (0.2 + dry)
        * (0.012 + 0.03 * square(normal.y * 0.4 + 0.6 - side * 0.4));
    let outline = backlight * lines * (params.glass_color.rgb * 0.6 + 0.5);
    let reflected = (outer + inner + frost + outline) * params.glass_specular_color.rgb;
    return mix(seen, classic, opacity * (1.0 - 0.93 * params.reflections)) + reflected * params.reflections;
}
