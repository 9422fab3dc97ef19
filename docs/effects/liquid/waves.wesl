import vitrine::time::wave;

// @param waves 0 0.2 0.05

fn above_plane(world: vec3f) -> f32 {
    let lift = params.waves * wave(0.8, world.x * 9.0);
    return (dot(world, live.plane_normal) - live.plane_offset - lift) / live.height;
}
