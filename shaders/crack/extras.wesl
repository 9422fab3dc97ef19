// Rock, lava and embers, and a map of where the crack's light falls.

import common::ground::{blurred_plan, ground_at, towards_edge};
import effect::{crust_map, params};
import package::technique::{deepened, pit};
import vitrine::frame::frame;
import vitrine::maths::{brightest, ease, square};
import vitrine::noise::{cells, hash, noise};
import vitrine::surface::{glowing, shade};
import vitrine::textures::repeating;
import vitrine::time::{drift, drift2};
import vitrine::vertex::{Fragment, MeshVertex, in_world, project};

// The glow at a share of its heat. Cooler light is a deeper shade of the same colour, as with fire.
fn heat(share: f32) -> vec3f {
    let hue = params.color.rgb / max(brightest(params.color.rgb), 1e-3);
    return pit(-params.depth).emission * share * mix(hue * 0.5 + 0.5, 2.0 - hue, saturate(share * 1.3));
}

struct Nearby {
    // How much stands round this place.
    enclosed: f32,
    // The share of the ground that is open, close by and, as a square root, farther off.
    close: f32,
    far: f32,
}

fn nearby_at(at: vec2f) -> Nearby {
    let texel = ground_at(at);
    return Nearby(texel.r, texel.g, texel.b);
}

@fragment
fn fs_plan_opening() -> @location(0) vec4f {
    return vec4f(0.0, 1.0, 0.0, 1.0);
}

// `Nearby`, as a texel.
@fragment
fn fs_ground_map(in: Fragment) -> @location(0) vec4f {
    let near = blurred_plan(in.uv, 0.3);
    let far = blurred_plan(in.uv, 1.5);
    return vec4f(vec3f(near.r * 0.6 + far.r * 0.6, near.g, sqrt(far.g)) * ease(0.5, 0.44, towards_edge(in.uv)), 1.0);
}

struct Crust {
    to_edge: f32,
    hairline: f32,
    random: f32,
    grain: f32,
}

fn crust_at(uv: vec2f) -> Crust {
    let texel = textureSample(crust_map, repeating, uv);
    return Crust(texel.r, texel.g, texel.b, texel.a);
}

@fragment
fn bake_crust(in: Fragment) -> @location(0) vec4f {
    let rough = noise(in.uv);
    let uv = in.uv + (rough.rg - 0.5) * 0.07;
    let plates = cells(uv, 8.0);
    return vec4f(plates.y, ease(0.2, 0.0, cells(uv, 23.0).y), plates.z, rough.g);
}

// Ledges only ever cut into the rock, so thin cracks stay open, and the lip and floor stay put.
@vertex
fn vs_rock(mesh: MeshVertex) -> Fragment {
    var vertex = in_world(mesh);
    let into_rock = vertex.uv;
    let share = -vertex.position.y;
    let random = hash(floor(vertex.position.xz * 3.0) + floor(share * 4.5) * 31.0);
    let ledge = params.rock * step(0.01, share) * step(share, 0.99);
    vertex.position += vec3f(into_rock.x, random.y - 0.5, into_rock.y) * (0.01 + random.x * 0.14) * ledge;
    return project(deepened(vertex));
}

@fragment
fn fs_rock(in: Fragment) -> @location(0) vec4f {
    var surface = pit(in.world.y);
    // Nothing of a thin crack's lava can be seen, so its heat is brought up to the lip.
    let narrow = ease(0.5, 0.1, nearby_at(in.world.xz).close) * params.lava;
    let smooth_wall = surface.emission + heat(narrow * ease(0.0, -0.25, in.world.y) * 0.2);
    surface.emission = mix(smooth_wall, rock_wall(in, narrow), params.rock);
    return shade(surface);
}

// Dark beds of rock, which the crust's pattern breaks into stones. Only their undersides catch the light.
fn rock_wall(in: Fragment, narrow: f32) -> vec3f {
    let facet = normalize(cross(dpdy(in.world), dpdx(in.world)) + 1e-12);
    let along = select(in.world.x, in.world.z, abs(in.normal.x) > abs(in.normal.z));
    let blocks = crust_at(vec2f(along * 0.36, in.world.y * 0.55));
    let rough = noise(vec2f(along, in.world.y) * 0.9);
    let bed = in.world.y * 6.0 + blocks.random * 1.3 + rough.r * 0.6;
    let underside = square(1.0 - fract(bed)) * saturate(fract(bed) / (fwidth(bed) + 1e-3));
    let downward = saturate(0.2 + underside * 0.5 - facet.y * 0.4 + (rough.a - 0.5) * 2.0);
    let depth = -in.world.y / params.depth;
    let rising = narrow * square(ease(0.08, -0.35, in.world.y));
    let stone = (0.1 + downward * downward * 1.6) * (0.1 + ease(0.02, 0.16, blocks.to_edge));
    let hairline = square(narrow * narrow) * (0.02 + rising * 0.26) * rough.g * 2.0;
    // A deep pit's floor is out of sight, so its walls have to carry the glow.
    let ramp = depth * mix(depth * 0.24, 0.75, ease(2.5, 6.0, params.pit_depth));
    return heat((0.016 + ramp + rising * 0.34) * stone + hairline);
}

// Plates of crust drift on molten rock, which shows in the seams between them and where they have melted.
fn lava(at: vec2f) -> vec3f {
    let current = noise(at * 0.13 + drift2(0.004, -0.011));
    let crust = crust_at(at * 0.24 + (current.rg - 0.5) * 0.16 + drift2(0.011, -0.019));
    let melt = ease(0.2, 0.85, 0.27 + current.r * 0.45 + (crust.random - 0.5) * 0.36);
    let seam = ease(0.12 + melt * 0.34, 0.0, crust.to_edge);
    return heat(0.008 + square(melt * melt) * 0.13 + square(seam) * (0.42 + melt * 0.3) * (0.4 + crust.grain)
        + crust.hairline * (0.02 + melt * 0.09));
}

@fragment
fn fs_lava(@location(0) world: vec3f) -> @location(0) vec4f {
    var surface = pit(world.y);
    surface.emission = mix(surface.emission, lava(world.xz), params.lava);
    return shade(surface);
}

// Each is a random number from 0 to 1.
struct Ember {
    @location(5) pace: f32,
    @location(6) start: f32,
    @location(7) vigour: f32,
    // It shows when `embers` is above this.
    @location(8) rarity: f32,
}

@vertex
fn vs_ember(mesh: MeshVertex, ember: Ember) -> Fragment {
    var vertex = in_world(mesh);
    let age = fract(drift(round(130.0 + ember.pace * 190.0) / 1000.0) + ember.start);
    let turn = age * (4.0 + ember.pace * 6.0) + ember.vigour * 40.0;
    let rise = 0.9 + square(ember.vigour) * 2.6;
    let eddy = vec3f(sin(turn), 0.0, cos(turn * 0.8)) * 0.2;
    let centre = vertex.position + vec3f(age * age * 0.7, age * rise - 0.25, 0.0) + eddy * age;
    let heading = normalize(vec3f(age * 1.4 + cos(turn) * age * 1.2, rise, 0.0));

    // A few are not sparks but broad puffs of glowing smoke.
    let is_smoke = ember.pace > 0.955;
    let size = select(0.008 + ember.pace * ember.vigour * 0.016, 0.2 + age * 0.45, is_smoke);
    // Never under a pixel or so wide, and dimmer to match, so that a far ember does not flicker.
    let drawn = max(size, distance(centre, frame.eye) * frame.pixel_angle * 1.4);
    let across = normalize(cross(heading, frame.forward) + frame.right * 0.01);
    let along = cross(frame.forward, across) + heading * select(2.2, 0.6, is_smoke);
    let life = ease(0.0, 0.08, age) * square(1.0 - age) * (0.8 + 0.2 * sin(turn * 4.0))
        * ease(0.0, 0.05, params.embers * 1.05 - ember.rarity);
    vertex.position = centre + (across * vertex.uv.x + along * vertex.uv.y) * drawn;
    vertex.color = select(heat(life * 1.5) * square(size / drawn), heat(0.5) * life * age * 0.075, is_smoke);
    return project(vertex);
}

@fragment
fn fs_ember(in: Fragment) -> @location(0) vec4f {
    return shade(glowing(in.color * square(square(saturate(1.0 - dot(in.uv, in.uv))))));
}
