// @param layer 0 0.6 0.2
// @param syrup #ffb020

// A back face may be far below the plane, but it stands for the top.
@fragment
fn fs_liquid(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let height = above_plane(in.world);
    var surface = liquid(foam(height, params.foam_width), front);
    surface.emission = mix(surface.emission, params.syrup.rgb, ease(0.03, -0.03, height + params.layer) * f32(front));
    surface.emission += rim_light(in.world, in.normal, front);
    return covering(shade(surface), under(height));
}
