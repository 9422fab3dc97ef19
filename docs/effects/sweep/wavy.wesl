// @param waviness 0 2 0.7

fn ahead_of_band(world: vec3f) -> f32 {
    return dot(world, live.direction) - live.band + params.waviness * sin(world.z * 2.0);
}
