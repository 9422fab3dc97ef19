// Foam that washes up the shore, gathers round what stands in the water, and breaks on crests.

import effect::{lace_map, params};
import package::extras::depths::Chart;
import vitrine::maths::{TAU, ease, square};
import vitrine::scene::lights;
import vitrine::textures::repeating;
import vitrine::time::{drift, drift2};

struct Wash {
    // The share of a place that foam covers.
    foam: f32,
    // 1 under a wave, and less on sand that one has left.
    wet: f32,
}

// One wave at an `age` from 0 to 1: it runs in over the depths, slows, and thins out as it slides back.
// The foam is thickest at its front. `depth` is that of still water, and below zero up the beach.
fn breaker(depth: f32, age: f32) -> Wash {
    let spent = ease(0.55, 1.0, age);
    let behind = depth - mix(-0.13, 0.45, square(saturate(1.0 - age * 1.5))) - spent * 0.1;
    let under = saturate(behind * 70.0);
    let thickness = square(saturate(1.0 - behind * 16.0)) * 0.42 + square(saturate(1.0 - behind * 2.6)) * 0.52;
    return Wash(thickness * under * ease(0.0, 0.25, age) * (1.0 - spent), under * (1.0 - spent * spent));
}

// The sea and the shore both ask this, so the wash crosses the line where their meshes meet.
fn wash_at(at: vec2f, chart: Chart, crest: f32) -> Wash {
    let broad = textureSample(lace_map, repeating, at * 0.11).b - 0.5;
    let lace = textureSample(lace_map, repeating, at * 0.5 + broad * 0.5 + drift2(0.006, 0.011)).g;
    let depth = chart.depth + broad * 0.16;
    let age = drift(0.12) + dot(at, vec2f(0.035, 0.03)) + 0.15;
    let first = breaker(depth, fract(age));
    let second = breaker(depth, fract(age + 0.5));
    // Round a rock it is a loose apron, which swells and shrinks.
    let apron = min(chart.by_obstacle * 2.2, 0.5) * (0.85 + broad * 1.6 + 0.2 * sin(age * TAU * 2.0))
        * saturate(depth * 6.0);
    let thickness = max(max(first.foam, second.foam), max(apron, crest * (1.0 + broad * 2.5))) * params.foam;
    let foam = saturate((thickness * 1.2 - lace) * 1.3 + 0.42) * saturate(thickness * 3.5);
    return Wash(foam * foam, max(max(first.wet, second.wet), ease(-0.165, -0.13, depth) * 0.8));
}

fn foam_light() -> vec3f {
    return lights.daylight * 0.9;
}
