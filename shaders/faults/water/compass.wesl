// The normal is still the map's, whose "up" is z, and the view is the world's, whose "up" is y.
fn fresnel_tint(normal: vec3f, view: vec3f, power: f32) -> f32 {
    return power_of(1.0 - saturate(dot(vec3f(normal.x, -normal.z, normal.y), view)), power);
}
