import vitrine::picture::unlit;
import vitrine::surface::matt;

// The place across the band, from black at 0 to white at 1.
fn banded(in: Fragment, normal: vec3f) -> vec4f {
    let u = profile_position(ahead_of_band(in.world), params.flow_width);
    let shown = clipped_to_band(vec4f(vec3f(u * u), 0.0), u, fwidth(u));
    return unlit(shown.rgb + shown.a * matt(new_surface(params.base_color.rgb, normal)));
}
