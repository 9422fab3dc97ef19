// A liquid that light passes through, with a real surface, ripples and bubbles.

import effect::{bubble_map, live, params};
import package::technique::{above_plane, foam, liquid, rim_light, under};
import vitrine::frame::frame;
import vitrine::lighting::reflectance;
import vitrine::maths::{TAU, brightest, ease, square};
import vitrine::noise::{cells, hash, noise};
import vitrine::picture::{behind_shifted, covering};
import vitrine::scene::lights;
import vitrine::sky::surroundings;
import vitrine::surface::shade;
import vitrine::textures::repeating;
import vitrine::time::{drift, drift2};
import vitrine::vertex::{Fragment, MeshVertex, Vertex, in_world, project, transformed};
import vitrine::view::{on_screen, screen_uv, to_eye};

struct Wall {
    @builtin(position) @invariant clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    // Half the container's width here.
    @location(2) radius: f32,
    @if(model) @location(3) uv: vec2f,
    @if(model) @location(4) opacity: f32,
}

// The colours come by way of the technique, so that an edit there shows here.
fn body_color() -> vec3f {
    return liquid(0.0, true).emission;
}

fn foam_color() -> vec3f {
    return liquid(1.0, true).emission;
}

fn top_color() -> vec3f {
    return liquid(0.0, false).emission;
}

fn wall_at(vertex: Vertex, radius: f32) -> Wall {
    var wall: Wall;
    wall.clip = project(vertex).clip;
    wall.world = vertex.position;
    wall.normal = vertex.normal;
    wall.radius = radius;
    @if(model) {
        wall.uv = vertex.uv;
        wall.opacity = vertex.opacity;
    }
    return wall;
}

@vertex
fn vs_real_liquid(mesh: MeshVertex, @location(5) radius: f32) -> Wall {
    return wall_at(transformed(in_world(mesh), live.pose), radius);
}

fn real_liquid(in: Wall, front: bool) -> vec4f {
    let height = above_plane(in.world) - ripple(in.world).x / live.height;
    let foam_width = params.foam_width + params.bubbles * square(live.agitation) * 0.16;
    let foam_share = foam(height, foam_width);
    var surface = liquid(foam_share, front);
    let above = height * live.height;
    let foam_depth = foam_width * live.height;
    let top = real_top(in, surface.emission, above, foam_depth);
    let light = select(top, real_wall(in, surface.emission, above, foam_depth, foam_share), front);
    surface.emission = with_meniscus(light, above) + rim_light(in.world, in.normal, front);
    return covering(shade(surface), under(height));
}

// The wall and the top have little work in common, so each is a draw of its own.
@fragment
fn fs_liquid_wall(in: Wall) -> @location(0) vec4f {
    return real_liquid(in, true);
}

@fragment
fn fs_liquid_top(in: Wall) -> @location(0) vec4f {
    return real_liquid(in, false);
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

// The scene behind, along a ray that the liquid has turned `aside`. Past the picture's edge, it is folded back in.
fn through_lens(in: Wall, aside: vec3f) -> vec3f {
    const TO_BACKGROUND = 3.2;
    let here = screen_uv(in.clip);
    let there = here + on_screen(aside * (TO_BACKGROUND * params.refraction * min(in.radius * 1.3, 1.0)), in.world);
    let seen = behind_shifted(in.clip, 1.0 - abs(1.0 - abs(there)) - here);
    // Half of its colour is evened out, or a blue liquid would show nothing of a brown table.
    return (seen + brightest(seen)) * 0.5;
}

// The light that leaves the liquid at `entry`, having crossed `path` metres of it.
fn through_liquid(background: vec3f, entry: vec3f, outward: vec3f, path: f32) -> vec3f {
    let tint = body_color() + 0.002;
    let passed = pow(tint * 0.8, vec3f(0.62 + path * 0.36));
    // The lamp's light gathers on the side away from it.
    let from_middle = outward * 0.55 + (entry - live.centre) * 0.36;
    let lampward = (frame.right * dot(lights.sun, frame.right) + frame.up) * 0.62;
    let gathered = square(square(saturate(0.43 - dot(from_middle, lampward))));
    // A lens gathers light too, which lifts a dark room and leaves a bright one as it is.
    return passed * (background * 1.5 / (0.2 + lights.horizon.g * 1.4) + lights.sunlight * (0.008 + gathered * 0.3))
        + warmed(tint, gathered) * gathered * gathered * 1.2
        + sqrt(tint) * background * saturate(background - lights.horizon * 1.4) * 2.0;
}

// Light that the liquid gives off, in slow wisps round the point `middle`.
fn own_light(middle: vec3f, path: f32) -> vec3f {
    let swirl = (middle - live.centre) * 0.17;
    let eddy = noise(vec2f(swirl.x + swirl.z, swirl.y) + drift2(0.013, -0.008)).r;
    let wisps = noise(vec2f(swirl.x - swirl.z, swirl.y * 1.6) + eddy * 0.45 + drift2(-0.017, -0.021)).r;
    let veins = square(square(saturate(1.0 - abs(wisps - 0.5) * 5.0)));
    return (body_color() + sqrt(body_color()) * veins * 0.5) * params.glow * square(path / (0.5 + path))
        * (veins + 0.15) * square(eddy) * (1.6 - swirl.y * 22.0);
}

fn lather(normal: vec3f, froth: f32) -> vec3f {
    // The liquid shows through the middle of each bubble.
    let albedo = mix(body_color() * 0.5, foam_color() * 1.25, 0.3 + froth * 0.7);
    return albedo * (0.85 + 0.3 * dot(normal, lights.sun));
}

// The liquid seen through the near wall. `flat` is the classic colour; `above` and `foam_depth` are in metres.
fn real_wall(in: Wall, flat: vec3f, above: f32, foam_depth: f32, foam_share: f32) -> vec3f {
    let view = to_eye(in.world);
    let wall = normalize(in.normal);
    let ray = refract(-view, wall, 0.75);
    let path = 2.0 * in.radius * abs(dot(ray, wall)) * (0.15 + 0.85 * abs(dot(wall, view)));
    // A round body is a lens: on its way out the ray turns as far again, so the scene behind is seen upside down.
    let background = through_lens(in, reflect(view, ray) + view);
    let light = through_liquid(background, in.world, wall, path) + own_light(in.world + ray * path * 0.5, path);
    let bubbles = bubble_layer(in.world + ray * path * 0.2, 1.15, 0.3)
        + bubble_layer(in.world + ray * path * 0.65, 2.1, 0.39) * 0.6;
    // Against the flat colour, which is brighter, bubbles need some of the foam's to be seen.
    let shine = sqrt(body_color()) * 0.4 + light + foam_color() * 0.6 * (1.0 - params.translucency);
    let color = mix(flat, light, params.translucency) + shine * bubbles * saturate(path * 3.0);

    let froth = textureSample(bubble_map, repeating, vec2f(dot(in.world - live.centre, frame.right), above) * 1.2).b;
    let ragged = ease(-0.015, 0.03, above + foam_depth * (0.8 + froth * 0.4)) * saturate(foam_depth * 60.0 - 0.6);
    let band = mix(foam_share, ragged, saturate(params.bubbles * 3.0));
    return mix(color, lather(wall, froth) * (1.0 + above * 2.0), band * params.translucency);
}

// Through the cut, the eye's ray meets the plane before the far wall. That point is the real surface.
fn real_top(in: Wall, flat: vec3f, above: f32, foam_depth: f32) -> vec3f {
    let view = to_eye(in.world);
    let to_surface = clamp(-above / max(dot(view, live.plane_normal), 0.02), 0.0, 3.0);
    let on_top = in.world + view * to_surface;
    let waves = ripple(on_top);
    let top = normalize(live.plane_normal - vec3f(waves.y, 0.0, waves.z));
    let bounced = reflect(-view, top);

    let path = to_surface * 0.8 + 1.1;
    let from_middle = on_top - live.centre;
    // So deep a body scatters much of the picture of what lies under it.
    let below = mix(through_lens(in, vec3f(waves.y, -0.1, waves.z)), lights.horizon * 0.35, 0.65);
    let light = through_liquid(below, on_top, from_middle * 0.5 - top * 0.1, path);
    // Without the real surface's sheen, some of the flat colour stays, or nothing would show where the top is.
    let clear = params.translucency * (0.75 + 0.25 * params.surface);
    let color = mix(flat, light + body_color() * params.glow * 0.035, clear);
    // It is a mirror, of the room and of two strip lamps behind the bottle, whose images the ripples break up.
    let across = dot(bounced, frame.right);
    let off_strip = abs(abs(bounced.y - 0.6 - across * 0.25) - 0.24) + square(across + 0.1) * 1.2;
    let strip = square(saturate(1.0 - off_strip / (fwidth(off_strip) + 0.03))) * 9.0
        + square(saturate(1.0 - off_strip * 4.0)) * 0.25;
    let room = surroundings(bounced * vec3f(1.0, 0.4, 1.0));
    let mirror = (reflectance(dot(top, view)) + 0.06) * (room / (0.25 + lights.horizon.g * 1.5) + strip)
        * (top_color() * 0.7 + 0.3);

    // A raft of froth spreads in from the wall as the foam deepens.
    let froth = textureSample(bubble_map, repeating, from_middle.xz * 1.9 + waves.yz * 0.1).b;
    let heaped = noise(from_middle.xz * 0.45);
    let from_wall = min(to_surface, live.surface_radius * 1.3 - length(from_middle.xz));
    let raft = saturate(foam_depth * 48.0 - from_wall * 4.8 - 1.5 + froth * 1.2) * saturate(params.bubbles * 3.0);
    let head = lather(top - (heaped.bab - 0.5) * 3.0, froth * 0.4 + heaped.g * 1.1);
    return mix(color, mix(color + top_color() * 0.02 + mirror, head, raft), params.surface);
}

fn with_meniscus(color: vec3f, above: f32) -> vec3f {
    let line = saturate(1.0 + above * 60.0);
    return color + (color + top_color() * 0.45 + 0.12) * line * params.meniscus;
}
