// Rock, lava and embers, and a map of where the crack's light falls.

import common::ground::{blurred_plan, ground_at, towards_edge};
import effect::{crust_map, params};
import package::technique::{deepened, pit};
import vitrine::frame::frame;
import vitrine::maths::{brightest, ease, square};
import vitrine::noise::{cells, hash, noise};
import vitrine::normals::facet_normal;
import vitrine::surface::{Surface, glowing, matt, new_surface, shade};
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

const BEDS = 5.0;

// Each bed of rock juts out or is cut back, the more the wider the crack, so thin ones stay open. The lip stays put.
// The colour is 1 in a thin crack where it leaves a wide one, and fades towards its tip.
@vertex
fn vs_rock(mesh: MeshVertex) -> Fragment {
    var vertex = in_world(mesh);
    let layer = round(-vertex.position.y * BEDS * 2.0);
    let bed = floor(layer / 2.0);
    let at = vertex.position.xz;
    let random = hash(floor(at * 1.3 + bed * 0.37) + bed * 31.0);
    let nearby = nearby_at(at);
    let wide = ease(0.45, 0.7, nearby.far);
    let into_rock = (random.x * 0.36 + 0.16 * cos(bed * 2.6) - (0.1 + bed * 0.04) * wide) * (0.25 + wide * 0.75);
    let seam = ceil(layer / 2.0) / BEDS;
    let tilted = seam * (0.3 + 0.7 * seam) + sin(at.x * 0.9 + at.y * 0.6 + seam * 9.0) * 0.07 * seam * (1.0 - seam);
    let moved = at + vertex.uv * into_rock * f32(bed > 0.0 && bed < BEDS);
    vertex.position = mix(vertex.position, vec3f(moved.x, -tilted, moved.y), params.rock);
    let across = nearby_at(at - vertex.uv * 0.55);
    vertex.color = vec3f(ease(0.5, 0.3, across.close) * (0.4 + 0.6 * ease(0.15, 0.55, nearby.far)));
    return project(deepened(vertex));
}

// The technique's ramp, eased so that it never passes 1: a short `depth` brings the glow up to the lip.
fn eased_ramp(height: f32) -> f32 {
    let ramp = square(height / params.depth);
    return ramp / (ramp + 1.3);
}

// Lit smoke lies between the eye and all that is far down.
fn smoke(height: f32) -> vec3f {
    return heat(square(eased_ramp(height)) * 0.05);
}

@fragment
fn fs_rock(in: Fragment) -> @location(0) vec4f {
    let smooth_wall = pit(in.world.y).emission;
    return shade(glowing(mix(smooth_wall, matt(rock_wall(in)), params.rock)));
}

// Strata, which the crust's pattern breaks into stones. The sky lights them from above and the lava from below.
fn rock_wall(in: Fragment) -> Surface {
    let facet = facet_normal(in.world);
    let along = select(in.world.x, in.world.z, abs(in.normal.x) > abs(in.normal.z));
    let height = in.world.y + dot(in.world.xz, vec2f(0.05, 0.08));
    let blocks = crust_at(vec2f(along * 0.14, height * 0.13));
    let rough = noise(vec2f(along * 0.3, height * 0.45));
    let stratum = height * 1.5 + blocks.random * 0.12 + rough.r * 0.5;
    let underside = square(1.0 - fract(stratum)) * saturate(fract(stratum) / (fwidth(stratum) + 1e-3));
    let stone = (rough.g * 1.3 + blocks.random * 0.7 - 0.1) * (0.15 + 0.85 * ease(0.0, 0.09, blocks.to_edge));
    let to_lava = saturate(0.36 + underside * 0.45 - facet.y * 0.5 + facet.z * 0.16 + (rough.a - 0.5) * 1.0);

    var surface = new_surface(vec3f(0.23, 0.18, 0.155) * stone * (1.1 - underside), facet);
    surface.sun = 0.0;
    surface.sky = 1.0 / (1.0 - in.world.y * 0.8);
    // Only the top of a thin crack's wall can be seen, so its glow is brought up there.
    let thin = eased_ramp(in.world.y * 22.0) * square(in.color.r) * 0.8 / (1.0 - in.world.y * 0.5);
    let ramp = max(eased_ramp(in.world.y) * eased_ramp(in.world.y * 1.3), thin);
    surface.emission = heat(ramp * stone * (to_lava * to_lava * 0.55 + 0.012)) + smoke(in.world.y);
    return surface;
}

// Plates of crust drift on molten rock, which shows in the seams between them and where they have melted.
fn lava(world: vec3f) -> vec3f {
    let current = noise(world.xz * 0.13 + drift2(0.004, -0.011));
    let crust = crust_at(world.xz * 0.33 + (current.rg - 0.5) * 0.16 + drift2(0.011, -0.019));
    let melt = ease(0.2, 0.85, 0.36 + current.r * 0.45 + (crust.random - 0.5) * 0.36);
    let seam = ease(0.12 + melt * 0.34, 0.0, crust.to_edge);
    let molten = 0.008 + square(melt * melt) * 0.15 + square(seam) * (0.42 + melt * 0.3) * (0.4 + crust.grain)
        + crust.hairline * (0.02 + melt * 0.09);
    return heat(molten * (0.3 + eased_ramp(world.y))) + smoke(world.y);
}

@fragment
fn fs_lava(@location(0) world: vec3f) -> @location(0) vec4f {
    return shade(glowing(mix(pit(world.y).emission, lava(world), params.lava)));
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
    let rise = 0.5 + square(ember.vigour) * 3.0;
    let below = min(params.pit_depth, 2.0);
    let eddy = vec3f(sin(turn), 0.0, cos(turn * 0.8)) * 0.2;
    let centre = vertex.position + vec3f(age * age * 0.4, age * (rise + below) - below, 0.0) + eddy * age;
    let heading = normalize(vec3f(age * 1.4 + cos(turn) * age * 1.2, rise, 0.0));

    // A few are not sparks but broad puffs of glowing smoke.
    let is_smoke = ember.pace > 0.955;
    let size = select(0.008 + ember.pace * ember.vigour * 0.016, 0.2 + age * 0.45, is_smoke);
    // Never under a pixel or so wide, and dimmer to match, so that a far ember does not flicker.
    let drawn = max(size, distance(centre, frame.eye) * frame.pixel_angle * 1.4);
    let across = normalize(cross(heading, frame.forward) + frame.right * 0.01);
    let along = cross(frame.forward, across) + heading * select(2.2, 0.6, is_smoke);
    let life = ease(0.0, 0.08, age) * (1.0 - age) * (0.8 + 0.2 * sin(turn * 4.0))
        * ease(0.0, 0.05, params.embers * 1.05 - ember.rarity);
    vertex.position = centre + (across * vertex.uv.x + along * vertex.uv.y) * drawn;
    vertex.color = select(heat(life * 0.9) * square(size / drawn), heat(0.5) * life * age * 0.03, is_smoke);
    return project(vertex);
}

@fragment
fn fs_ember(in: Fragment) -> @location(0) vec4f {
    return shade(glowing(in.color * square(square(saturate(1.0 - dot(in.uv, in.uv))))));
}
