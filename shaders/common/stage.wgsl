// The plain scene: a gridded ground under a gradient.

fn plain_haze(color: vec3f, world: vec3f) -> vec3f {
    return mix(color, frame.horizon.rgb, haziness(world));
}

fn plain_ground(world: vec3f) -> vec3f {
    let footprint = fwidth(world.xz);
    let lines = saturate(1.0 - abs(fract(world.xz + 0.5) - 0.5) / (footprint + 0.008))
        * saturate(1.0 - footprint * 4.0);
    let pool = 0.55 + 0.6 / (1.0 + dot(world.xz, world.xz) * 0.04);
    return vec3f(0.06, 0.063, 0.072) * (1.0 + 0.3 * max(lines.x, lines.y)) * pool * frame.on_level.rgb;
}

@fragment
fn fs_plain_ground(@location(0) world: vec3f) -> @location(0) vec4f {
    return pack(plain_haze(plain_ground(world), world));
}

@fragment
fn fs_plain_sky(@location(1) ray: vec3f) -> @location(0) vec4f {
    return pack(sky_gradient(normalize(ray)));
}

// A matt prop in its painted colour, darker towards its foot.
fn plain_prop(in: Fragment) -> vec3f {
    return in.paint.rgb * lambert(normalize(in.normal)) * (0.6 + 0.4 * saturate(in.world.y * 1.2));
}

@fragment
fn fs_plain(in: Fragment) -> @location(0) vec4f {
    return pack(plain_prop(in));
}
