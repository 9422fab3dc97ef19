import vitrine::noise::noise;

// @param dissolve 0 4 1.2
// @param edge-color #ff8800

const EDGE_WIDTH = 0.08;

// The first draw has laid down the depth of what is cut away, so the background shows there and not the far buildings.
fn banded(in: Fragment, normal: vec3f) -> vec4f {
    let above = in.world.y + noise(in.world.xz * 0.4).r - 0.5 - params.dissolve;
    var surface = swept(band_color(ahead_of_band(in.world)), line_mask(in), normal);
    surface.emission += params.edge_color.rgb * 4.0 * saturate(1.0 + above / EDGE_WIDTH);
    surface.opacity *= step(above, 0.0);
    return mesh_pixel(in, shade_over(surface, in.clip));
}
