import vitrine::picture::unlit;
import vitrine::surface::matt;

// Orange ahead of the band and blue behind it, with a line at every half unit.
fn banded(in: Fragment, normal: vec3f) -> vec4f {
    let ahead = ahead_of_band(in.world);
    let side = select(vec3f(0.1, 0.35, 1.0), vec3f(1.0, 0.35, 0.05), ahead > 0.0);
    let line = saturate(1.5 - abs(fract(ahead * 2.0 + 0.5) - 0.5) / max(fwidth(ahead * 2.0), 1e-6));
    let color = mix(mix(vec3f(0.8), side, saturate(abs(ahead) * 0.7)), vec3f(0.01), line * 0.8);
    return unlit(matt(new_surface(color, normal)) + color * 0.15);
}
