// @param floor-color #2060ff

fn pit(height: f32) -> Surface {
    let share = saturate(abs(height) / params.pit_depth);
    let light = mix(params.color.rgb, params.floor_color.rgb, share) * params.intensity;
    return glowing(glow(light, height - GROUND_LEVEL, params.depth, params.breath_amount, live.breath_angle));
}
