// The sweep's dressed scene: a city at night.

// 32 by 32 windows. r: glass. g: lit. b: lit, and cool in colour. a: dark, but wakes for the band.
@fragment
fn bake_windows(in: Fragment) -> @location(0) vec4f {
    let cell = floor(in.uv * 32.0);
    let within = abs(fract(in.uv * 32.0) - 0.5);
    let glass = step(within.x, 0.36) * step(within.y, 0.25);
    let own = hash(cell);
    let office = hash(vec2f(floor(cell.x / 5.0), cell.y + 40.0));
    let on = step(own.x * 0.45 + office.x * 0.55, 0.39);
    let brightness = on * (0.15 + 0.85 * own.y * own.y);
    return vec4f(1.0, brightness, brightness * step(0.72, office.y), (1.0 - on) * own.z) * glass;
}

// Windows, reflections, beacons and the street's glow on a building.
fn city_lights(in: Fragment, normal: vec3f, energy: vec3f) -> vec3f {
    let along = select(in.world.x, in.world.z, abs(in.normal.x) > abs(in.normal.z));
    let uv = vec2f(along * (0.5 + in.paint.y * 0.35), in.world.y * 0.6) + floor(in.paint.xy * 32.0) / 32.0;
    let wall = ease(0.5, 0.3, abs(normal.y));
    let windows = textureSampleBias(window_map, repeating, uv, -0.3) * wall;
    let warm = mix(vec3f(1.0, 0.5, 0.16), vec3f(1.0, 0.72, 0.4), in.paint.x);
    var light = (warm * (windows.g - windows.b) + vec3f(0.5, 0.8, 1.0) * windows.b) * params.windows * (0.7 + in.paint.y * 1.5);
    light += mix(params.color.rgb, vec3f(1.0), 0.2) * windows.a * square(energy.z) * params.wake * 1.9;

    let view = to_eye(in.world);
    let mirrored = sky(reflect(-view, normal)) * (0.25 + reflectance(dot(normal, view)) * 2.0) * (0.3 + windows.r);
    let street = vec3f(0.3, 0.12, 0.035) * params.roads * wall / square(1.0 + in.world.y * 9.0);
    let beacon = vec3f(9.0, 0.25, 0.15) * in.paint.w * ease(-0.3, 0.8, wave(0.4, in.paint.x * 20.0));
    return light + (mirrored + street + beacon) * frame.dressed;
}

@fragment
fn fs_footprint() -> @location(0) vec4f {
    return vec4f(1.0, 0.0, 0.0, 1.0);
}

// A line of half-width `width` round zero that dims, instead of breaking up, when thinner than a pixel.
fn thin_line(away: vec2f, width: f32, pixel: vec2f) -> vec2f {
    let drawn = max(vec2f(width), pixel);
    return saturate((drawn - abs(away)) / pixel + 0.3) * width / drawn;
}

// Street light, with a lane of headlamps and a lane of tail lamps on every road.
fn roads(at: vec2f) -> vec3f {
    let grid = at / live.streets.x;
    let street = round(grid);
    let away = grid - street;
    let pixel = max(fwidth(grid), vec2f(1e-4));
    let lanes = thin_line(abs(away) - 0.032, 0.013, pixel);
    let traffic = fract(grid.yx * 1.3 + street * 0.37 + sign(away) * drift(0.45) + 0.3 * sin(grid.yx * 2.0 + street * 5.0));
    let cars = lanes * traffic * traffic * saturate((1.0 - traffic) * 12.0);
    let oncoming = step(vec2f(), away);
    let lamps = saturate(1.0 - abs(away) * 7.0);
    let avenue = 0.45 + 0.55 * step(fract(street / 3.0 + 0.1), vec2f(0.2));
    return vec3f(1.0, 0.36, 0.07) * dot(lamps * lamps, avenue) * 0.55
        + vec3f(2.6, 2.1, 1.4) * dot(cars, oncoming) + vec3f(2.6, 0.16, 0.06) * dot(cars, 1.0 - oncoming);
}

@fragment
fn fs_relief(in: Fragment) -> @location(0) vec4f {
    let at = in.world.xz;
    let rough = noise(at * 0.06);
    let built = ground_at(at).r;
    let town = ease(0.02, 0.2, built) * ease(live.streets.y + 0.3, live.streets.y - 0.5, length(at));
    let wet = ease(-0.03, -0.045, in.world.y);
    let hilly = ease(0.0, 0.3, in.world.y);
    let normal = normalize(in.normal - vec3f(rough.b - 0.5, 0.0, rough.a - 0.5) * hilly * 1.3);
    var color = mix(vec3f(0.03, 0.05, 0.07), vec3f(0.05, 0.085, 0.13), hilly) * (0.4 + rough.r * 1.2) * lambert(normal) * openness(built * 0.6, 0.0);

    // The river mirrors the city as streaks that point at the eye. Every third street bridges it.
    let view = to_eye(in.world);
    let ripple = noise(vec2f(dot(at, frame.right.xz) * 1.1, dot(at, frame.forward.xz) * 0.06) + drift2(0.0, 0.02));
    let glimmer = mix(vec3f(0.03, 0.16, 0.3), vec3f(0.9, 0.42, 0.12), ease(0.4, 0.6, ripple.r)) * square(ease(0.4, 0.75, ripple.g));
    color = mix(color, vec3f(0.004, 0.018, 0.045) + glimmer * ground_at(at - view.xz * 0.9).r * params.windows, wet);
    let bridge = step(abs(fract(at.x / live.streets.x / 3.0 + 0.5) - 0.5), 0.05) * ease(5.5, 4.5, length(at));
    color += roads(at) * max(town * (1.0 - wet), bridge) * params.roads;

    let level = (in.world.y + (rough.r - 0.5) * 0.35 * hilly) * vec2f(7.0, 1.4) - 0.3;
    let contours = thin_line(level - round(level), 0.012, max(fwidth(level), vec2f(1e-4))) * vec2f(1.0, 1.6);
    let shore = ease(0.012, 0.0, abs(in.world.y + 0.035)) * (1.0 - bridge);
    let lines = (contours.x + contours.y) * 1.6 * ease(0.0, 0.05, in.world.y) + shore * 0.35;
    color += params.line_color.rgb * lines * params.contours * ease(40.0, 6.0, length(at));

    let energy = energy_at(in.world);
    let swept = band_light(band_color(ahead_of_band(in.world)).rgb * on_course(along_flow(in.world)), energy);
    color += swept * (0.14 + lines) * ease(13.0, 6.0, length(at)) * f32(params.flow_shape != FLOW_SHAPE_SCAN || in.world.y > 0.02);
    return pack(mix(color, frame.horizon.rgb, haziness(in.world)));
}

@fragment
fn fs_night(in: Fragment) -> @location(0) vec4f {
    let direction = normalize(in.normal);
    let cloud = clouds(direction, drift2(0.001, 0.001));
    return pack(sky_gradient(direction) + frame.horizon.rgb * cloud.x * (1.0 - cloud.y * 0.7));
}
