// The crack's dressed scene: flagstones and broken columns at dusk.

@fragment
fn bake_flagstones(in: Fragment) -> @location(0) vec4f {
    return masonry_texel(in.uv, vec2f(4.0, 6.0), 1.0);
}

@fragment
fn fs_flagstones(in: Fragment) -> @location(0) vec4f {
    let at = mat2x2f(0.94, 0.34, -0.34, 0.94) * in.world.xz;
    let stone = masonry(at / 3.7);
    let weather = noise(at * 0.13);
    let nearby = ground_at(in.world.xz);
    var surface = paving(stone, weather, vec3f(0.13, 0.15, 0.17), vec3f(0.27, 0.265, 0.24));
    // Moss takes the joints first, and then, away from the temple, everything.
    let wild = ease(7.0, 13.0, length(at));
    let moss = ease(0.0, 0.25, weather.r - 0.36 - stone.b * 0.42 + wild * 0.5) * ease(0.3, 0.0, nearby.b);
    surface.albedo = mix(surface.albedo, vec3f(0.04, 0.065, 0.04) * (0.3 + weather.g * 1.4), moss);
    surface.glossiness *= 1.0 - moss;
    surface.normal = normalize(mix(surface.normal, vec3f(0.5 - weather.b, 0.7, 0.5 - weather.a), moss));
    surface.sun = sunlit(in.world, vec3f(0.0, 1.0, 0.0));
    surface.sky = openness(nearby.r, 0.0);

    let facing_crack = saturate(1.0 - dot(surface.normal.xz, in.world.xz) * 2.2 / (length(in.world.xz) + 0.5));
    let color = burnt(lit(surface, to_eye(in.world)), surface.albedo * facing_crack, nearby, ease(0.45, 0.05, stone.b),
        weather.r * 0.6 + (weather.g + weather.b - 1.0) * 0.7 + 0.2);
    return pack(hazed(color, in.world));
}

// Paint's w is 1 on a column's drum, whose flutes run along its UVs.
@fragment
fn fs_stone(in: Fragment) -> @location(0) vec4f {
    let smooth_normal = normalize(in.normal);
    let flute = in.uv.x * 16.0;
    let fluted = in.paint.w * saturate(1.0 - fwidth(flute) * 2.0) * ease(0.5, 0.2, abs(in.uv.y - 0.36) * 1.5);
    let carved = smooth_normal - cross(vec3f(0.0, 1.0, 0.0), smooth_normal) * sin(flute * TAU) * 0.55 * fluted;
    let rough = grain(in.world * 0.42, normalize(carved), 1.5);
    let stain = ease(0.25, 0.7, rough.tone.x) * 0.6 + rough.tone.y;
    let albedo = in.paint.rgb * stain * (1.0 + 0.22 * cos(flute * TAU) * fluted);
    let open = openness(ground_at(in.world.xz).r * 0.8, in.world.y * 2.0);
    let surface = Surface(albedo, rough.normal, 0.25, sunlit(in.world, smooth_normal), open);
    return pack(hazed(matt(surface) + albedo * spilled_on(in.world, rough.normal) * open, in.world));
}

@fragment
fn fs_dusk(in: Fragment) -> @location(0) vec4f {
    let direction = normalize(in.normal);
    let level = sky(direction * vec3f(1.0, 0.0, 1.0));
    let sunward = square(square(dot(direction, frame.sun) * 0.5 + 0.5));
    let cloud = clouds(direction, drift2(0.001, 0.0));
    var color = sky(direction) + frame.sunlight.rgb * (0.06 + sunward * 0.4) * ease(0.2, 0.0, direction.y);
    color = mix(color, mix(frame.sunlight.rgb * (0.12 + sunward * 0.7), frame.zenith.rgb * 0.8
        + level * 0.25, cloud.y), cloud.x * 0.85);
    color = mix(color, level * mix(1.0, 0.8, ease(0.0, 0.04, direction.y)), hills(direction, 0.17, 0.0));
    color = mix(color, level * mix(1.0, 0.6, ease(-0.005, 0.035, direction.y)), hills(direction, 0.08, 0.4));
    return pack(color);
}
