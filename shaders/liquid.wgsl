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
    let normal = normalize(in.normal);
    let view = to_eye(in.world);
    var height = above_plane(in.world) / live.height;
    var foam_width = params.foam_width;
    if EXTRAS {
        height -= ripple(in.world).x / live.height;
        foam_width += params.bubbles * square(live.agitation) * 0.05;
    }
    let pixel = max(fwidth(height), 1e-6);
    let below_cut = saturate(0.5 - height / pixel);
    let foam = saturate(0.5 + (height + foam_width) / pixel) * saturate(foam_width / pixel) * step(height, pixel);

    let rim = params.rim_color.rgb * params.rim_intensity * rim_factor(dot(normal, view), params.rim_power);
    var color = select(params.top_color.rgb, mix(params.color.rgb, params.foam_color.rgb, foam), front);
    if EXTRAS {
        color = real_liquid(in, front, color, height * live.height, foam_width * live.height, foam);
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

// The light that leaves the liquid at `entry`, having crossed `path` metres of it along `ray`.
fn through_liquid(in: Fragment, entry: vec3f, ray: vec3f, path: f32, bend: vec3f) -> vec3f {
    let tint = max(params.color.rgb, vec3f(0.002));
    let passed = pow(tint * 0.62, vec3f(0.25 + path));
    let middle = entry + ray * path * 0.5;
    let background = behind_shifted(in, on_screen(bend * params.refraction, entry));

    // A round body of liquid is a lens: the lamp's light gathers on the side away from it.
    let from_middle = (entry - live.centre) / (live.surface_radius + 0.25);
    let gathered = square(square(saturate(0.36
        + dot(from_middle, normalize(frame.right * dot(-frame.sun, frame.right) - frame.up * 0.75)) * 0.66)));
    var light = passed * (background * 2.2 + frame.sunlight.rgb * (0.01 + gathered * 2.6));

    let swirl = (middle - live.centre) * 0.17;
    let eddy = noise(vec2f(swirl.x + swirl.z, swirl.y) + drift2(0.013, -0.008)).r;
    let wisps = noise(vec2f(swirl.x - swirl.z, swirl.y * 1.6) + eddy * 0.45 + drift2(-0.017, -0.021)).r;
    let veins = square(square(saturate(1.0 - abs(wisps - 0.5) * 5.0)));
    light += mix(tint, sqrt(tint), veins * 0.25) * params.glow * square(path / (0.5 + path))
        * (veins * (0.1 + gathered * 2.0 + eddy) + square(ease(0.3, 0.8, eddy)) * 0.5 + 0.04);

    return light + sqrt(tint) * tint * square(gathered) * 0.7 + tint * passed * 0.2;
}

// `flat` is the classic colour; `above` and `foam_depth` are in metres.
fn real_liquid(in: Fragment, front: bool, flat: vec3f, above: f32, foam_depth: f32, foam: f32) -> vec3f {
    let view = to_eye(in.world);
    let wall = normalize(in.normal);

    // Through the cut, the eye's ray meets the plane before the far wall. That point is the real surface.
    let to_surface = min(-above / max(dot(view, live.plane.xyz), 0.02), 3.0);
    let on_top = in.world + view * to_surface;
    let waves = ripple(on_top);
    let climb = ease(0.05, 0.0, -above) * params.meniscus;
    let top = normalize(live.plane.xyz - vec3f(waves.y, 0.0, waves.z) - wall * climb * 0.6);

    let entry = select(on_top, in.world, front);
    let normal = select(top, wall, front);
    let ray = refract(-view, normal, 0.75);
    let chord = 2.0 * in.paint.x * max(-dot(ray, wall), 0.0);
    let to_underside = max(-above, 0.0) / max(dot(ray, live.plane.xyz), 1e-3);
    let path = select(max(to_surface, 0.0) * 0.6
        + 0.25, min(chord * (0.25 + 0.75 * saturate(dot(wall, view))), to_underside + 0.3), front);
    let bend = select(vec3f(waves.y * 3.0, -0.9, waves.z * 3.0), -wall * in.paint.x * 1.5, front);
    var color = mix(flat, through_liquid(in, entry, ray, path, bend), params.translucency);
    let bubbles = bubble_layer(entry + ray * path * 0.2, 1.15, 0.3)
        + bubble_layer(entry + ray * path * 0.65, 2.1, 0.39) * 0.6;
    color += sqrt(params.color.rgb) * bubbles * saturate(path * 3.0) * 0.6 * f32(front);

    let mirror = reflectance(dot(top, view)) * (studio(reflect(-view, top), 0.12) * 0.12
        + behind_shifted(in, vec2f(waves.y * 0.25, waves.z * 0.4 - 0.3)) * 1.6);
    // A broad lamp behind the bottle gives the surface a sheen that the ripples break up.
    let backlight = square(square(ease(0.9, 1.02,
        dot(reflect(-view, top), normalize(frame.forward + frame.up * 0.75 - frame.right * 0.2)))));
    let surface = color * 0.75 + params.top_color.rgb * (0.01 + 0.14 * backlight) + mirror
        + mix(params.top_color.rgb, vec3f(1.0), 0.5) * ease(0.35, 0.95, backlight) * 0.16;
    color = select(mix(color, surface, params.surface), color, front);

    // Froth: a band on the wall, and on top a raft that spreads in from the wall as the foam deepens.
    let froth = textureSample(bubble_map, repeating,
        select(on_top.xz - live.centre.xz, vec2f(dot(in.world - live.centre, frame.right), above), front) * 1.7).b;
    let raft = ease(0.0, 0.12, foam_depth * 11.0 - min(to_surface, live.surface_radius * 1.3
        - distance(on_top.xz, live.centre.xz)) * 0.8 - 0.25 + froth * 0.2) * params.bubbles;
    let band = mix(foam, ease(-0.015, 0.03, above + foam_depth * (0.9 + froth * 0.2)) * saturate(foam_depth * 60.0),
        saturate(params.bubbles * 3.0));
    let lather = params.foam_color.rgb * (lambert(normalize(normal + live.plane.xyz)) * 0.5 + 0.5)
        * (0.55 + froth * 0.3) * (1.0 + min(above, 0.0) * 2.0 * f32(front));
    color = mix(color, lather, select(saturate(raft * 1.5) * params.surface, band * params.translucency, front));

    let line = ease(0.028, 0.0, -above) - 0.25 * ease(0.05, 0.0, abs(above + 0.02));
    return color * (1.0 + line * params.meniscus)
        + mix(params.top_color.rgb, vec3f(1.0), 0.4) * max(line, 0.0) * params.meniscus * 0.5;
}

fn real_glass(in: Fragment, normal: vec3f, view: vec3f, classic: vec3f, opacity: f32) -> vec3f {
    let facing = clamp(dot(normal, view), 0.12, 1.0);
    // Past the inner wall's outline the ray stays in solid glass, which is darker and bends it hard.
    let inner_outline = sqrt(1.0 - square(in.paint.x / (in.paint.x + params.glass_thickness)));
    let solid = ease(inner_outline + 0.1, inner_outline - 0.06, facing);
    let bend = -normal * params.glass_thickness * (square(1.0 - facing) * 1.2 + solid * 0.25
        + (1.0 - facing) * 2.5 * ease(0.35, 0.7, above_plane(in.world))) * params.refraction;
    let tint = mix(vec3f(1.0), params.glass_color.rgb,
        saturate(params.glass_color.a * 2.5 + solid * 0.6) * params.reflections);
    let seen = behind_shifted(in, on_screen(bend, in.world)) * tint * (1.0 - solid * 0.3 * params.reflections);

    // Where the glass curves away fast, lamps are blurred over a pixel so that they do not break into dashes.
    let blur = 0.55 / sqrt(params.glass_gloss) + length(fwidth(normal)) * 3.0;
    let outer = studio(reflect(-view, normal), blur) * reflectance(facing) * ease(0.12, 0.45, facing)
        + params.glass_color.rgb * square(square(1.0 - facing)) * 0.1;
    // The far wall, where liquid does not hide it, is a concave mirror: the same lamps, small and upside down.
    let far_wall = reflect(normal, view);
    let inner = studio(reflect(-view, -far_wall), blur * 2.0) * 0.014 * ease(-0.05, 0.1, above_plane(in.world) - 0.1);
    let gleam = params.glass_color.rgb * ease(0.07, 0.0, abs(facing - inner_outline))
        * (0.03 + 0.1 * square(saturate(dot(normal, -frame.sun) + 0.4)));
    let reflected = (outer + inner + gleam) * params.glass_specular_color.rgb;
    return mix(seen, classic, opacity * (1.0 - 0.8 * params.reflections)) + reflected * params.reflections;
}
