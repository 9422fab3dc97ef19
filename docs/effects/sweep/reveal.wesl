// @param ghost 0 1 0.08

fn banded(in: Fragment, normal: vec3f) -> vec4f {
    let ahead = ahead_of_band(in.world);
    var surface = swept(band_color(ahead), line_mask(in), normal);
    surface.opacity *= select(1.0, params.ghost, profile_position(ahead, params.flow_width) > 1.0);
    return mesh_pixel(in, shade_over(surface, in.clip));
}
