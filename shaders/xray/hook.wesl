// All that a set may know of the character: where its feet darken the floor.

import effect::live;
import vitrine::maths::square;

// The share of the sky that reaches a point on the floor.
fn clear_of_feet(world: vec3f) -> f32 {
    return clear_of(live.left_ankle - world) * clear_of(live.right_ankle - world);
}

fn clear_of(ankle: vec3f) -> f32 {
    return 1.0 - 0.75 / (1.0 + square(dot(ankle, ankle) * 20.0));
}
