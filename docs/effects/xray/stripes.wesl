// @param stripes 1 40 14

fn rim(in: Fragment, front: bool) -> f32 {
    let stripe = saturate(0.5 + 2.0 * sin(in.world.y * params.stripes * radians(360.0)));
    return stripe * rim_factor(dot(facing_normal(in.normal, front), to_eye(in.world)), params.power);
}
