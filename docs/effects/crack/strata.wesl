// @param bands 0 6 2

fn pit(height: f32) -> Surface {
    let stratum = 0.55 + 0.45 * sin(height * params.bands * radians(360.0));
    let light = params.color.rgb * params.intensity * stratum;
    return glowing(glow(light, height - GROUND_LEVEL, params.depth, params.breath_amount, live.breath_angle));
}
