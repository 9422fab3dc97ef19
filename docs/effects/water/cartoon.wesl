// @param shades 1 8 2

fn fresnel_tint(normal: vec3f, view: vec3f, power: f32) -> f32 {
    let smooth_tint = power_of(1.0 - saturate(dot(normal, view)), power);
    return round(smooth_tint * params.shades) / params.shades;
}
