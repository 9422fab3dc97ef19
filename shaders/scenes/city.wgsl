// The sweep's dressed scene: a city at night.

// 32 by 32 windows. r: glass. g: lit. b: lit, and cool in colour. a: dark, but wakes for the band.
@fragment
fn bake_windows(in: Fragment) -> @location(0) vec4f {
    let cell = floor(in.uv * 32.0);
    let within = abs(fract(in.uv * 32.0) - 0.5);
    let glass = step(within.x, 0.36) * step(within.y, 0.25);
    let own = hash(cell);
    let office = hash(vec2f(floor(cell.x / 5.0), cell.y + 40.0));
    let on = step(own.x * 0.45 + office.x * 0.55, 0.4);
    let brightness = on * (0.15 + 0.85 * own.y * own.y);
    return vec4f(1.0, brightness, brightness * step(0.72, office.y), (1.0 - on) * own.z * own.z) * glass;
}

// Reflections and lamps change slowly across a building, so they join the light that the air adds.
@vertex
fn vs_city(vertex: Vertex) -> Fragment {
    var out = project(vertex);
    if EXTRAS {
        let view = to_eye(vertex.position);
        let mirrored = sky(reflect(-view, vertex.normal)) * (0.2 + reflectance(dot(vertex.normal, view)) * 1.3);
        let blink = ease(-0.3, 0.8, wave(0.4, vertex.paint.x * 20.0));
        let beacon = vec3f(9.0, 0.25, 0.15) * max(vertex.paint.w, 0.0) * blink;
        let flooded = max(-vertex.paint.w, 0.0) * params.windows * (0.7 - vertex.normal.x * 0.3);
        out.air += vec4f(mirrored + beacon + vec3f(1.0, 0.8, 0.55) * flooded, 0.0);
    }
    return out;
}

// Windows, a tower's lit crown and the street's glow.
fn city_lights(in: Fragment, awake: f32) -> vec3f {
    let along = select(in.world.x, in.world.z, abs(in.normal.x) > abs(in.normal.z));
    let uv = vec2f(along * (0.42 + in.paint.y * 0.6), in.world.y * (0.6 + in.paint.x * 0.25))
        + floor(in.paint.xy * 32.0) / 32.0;
    // What stands above a building's own height is plant and masts.
    let below_top = in.paint.z - in.world.y;
    let wall = f32(abs(in.normal.y) < 0.4 && below_top > 0.0);
    let windows = textureSampleBias(window_map, repeating, uv, -0.3) * wall;
    let warm = mix(vec3f(1.0, 0.45, 0.13), vec3f(1.0, 0.72, 0.4), in.paint.x);
    let lamps = (warm * (windows.g - windows.b) + vec3f(0.5, 0.8, 1.0) * windows.b) * (1.1 + in.paint.y * 2.0);
    let crown = select(warm, vec3f(0.3, 0.5, 1.0), in.paint.y > 0.5) * square(saturate(1.0 - below_top * 6.0))
        * f32(in.paint.z > 1.2) * wall * 0.7;
    let street = vec3f(0.26, 0.09, 0.025) * params.roads * frame.dressed * wall / square(1.0 + in.world.y * 14.0);
    var light = (lamps + crown) * params.windows + frame.horizon.rgb * windows.r * 0.2 * frame.dressed + street;
    if awake * windows.a > 0.0 {
        light += (band_tint(0.5) * 0.8 + 0.2) * windows.a * square(awake) * params.wake * 2.2;
    }
    return light;
}

// Paint is a random number and the brightness. Each road has a lane of headlamps and a lane of tail lamps.
@fragment
fn fs_road(@location(2) uv: vec2f, @location(3) paint: vec4f, @location(5) air: vec4f) -> @location(0) vec4f {
    // A lane that is thinner than a pixel dims instead of breaking up.
    let width = 0.006 + fwidth(uv.x);
    let lane = saturate(1.0 - abs(abs(uv.x) - 0.023) / width) * 0.009 / width;
    let traffic = fract(uv.y * 1.6 * sign(uv.x) + paint.x + drift(0.45) + 0.3 * sin(uv.y * 2.5 + paint.x * 5.0));
    let cars = lane * square(square(traffic)) * saturate((1.0 - traffic) * 12.0);
    let lamps = square(1.0 - abs(uv.x) / 0.07) * (0.11 + square(fract(uv.y * 7.5) - 0.5) * 0.9);
    let light = vec3f(1.3, 0.3, 0.02) * lamps + select(vec3f(2.4, 0.04, 0.01), vec3f(2.2, 1.4, 0.6), uv.x > 0.0) * cars;
    return pack(light * (paint.y * params.roads * air.a * air.a));
}

// Paint is the moonlit land's colour, and in w how much of the band shows on it.
@vertex
fn vs_hills(vertex: Vertex) -> Fragment {
    var out = project(vertex);
    let facing_moon = square(saturate(dot(vertex.normal, frame.sun) * 1.3 - 0.25));
    let moonlit = vec3f(0.1, 0.15, 0.21) * frame.sunlight.rgb * facing_moon;
    let out_of_town = length(vertex.position.xz);
    let glow = vec3f(0.014, 0.008, 0.006) * params.roads * ease(7.0, 3.0, out_of_town);
    let level_with_scan = params.flow_shape == FLOW_SHAPE_SCAN && vertex.position.y < 0.02;
    let band = ease(13.0, 6.0, out_of_town) * f32(!level_with_scan);
    out.paint = vec4f(vec3f(0.002, 0.005, 0.014) + moonlit + glow, band);
    return out;
}

@fragment
fn fs_hills(in: Fragment) -> @location(0) vec4f {
    let rough = noise(in.world.xz * 0.045);
    let hilly = in.world.y / (abs(in.world.y) + 0.25);
    let level = (in.world.y + (rough.r - 0.5) * 0.5 * hilly) * 7.0 - 0.5;
    let pixel = fwidth(level) + 1e-4;
    let is_major = fract(level / 4.0 + 0.125) < 0.25;
    let contour = saturate(1.15 - abs(fract(level + 0.5) - 0.5) / pixel) * select(0.25, 0.75, is_major)
        * saturate(1.0 - pixel * 1.8) * square(in.air.a);
    // Villages lie on the low ground.
    let houses = textureSampleBias(window_map, repeating, mat2x2f(0.3, 0.2, -0.2, 0.3) * in.world.xz, -0.5).g;
    let settled = saturate((rough.g - 0.4 - hilly * 0.22) * 5.0) * saturate(hilly * 30.0 + 0.6 - in.paint.w);
    let color = in.paint.rgb * (1.0 + (rough.b - 0.5) * 4.0 * hilly)
        + vec3f(1.3, 0.6, 0.2) * square(houses) * square(settled) * params.windows;
    return swept_land(in, color, contour);
}

@fragment
fn fs_town(in: Fragment) -> @location(0) vec4f {
    return swept_land(in, in.paint.rgb, 0.0);
}

// Each of the far bank's lights lies on the water as a streak that points at the eye.
@fragment
fn fs_river(in: Fragment) -> @location(0) vec4f {
    let seen = vec2f(dot(in.world, frame.right), dot(in.world.xz, frame.forward.xz));
    let ripple = noise(seen * vec2f(0.3, 1.6) + drift2(0.0, 0.05));
    let away = normalize(in.world.xz - frame.eye.xz);
    let crossing = dot(away, vec2f(0.27, 0.96));
    let to_bank = (0.6 - in.uv.x * sign(crossing)) / (abs(crossing) + 0.25);
    let source = dot(away, frame.right.xz) * 6.0 + (ripple.g - 0.5) * 0.25;
    let lights = textureSampleLevel(window_map, repeating, vec2f(source * 0.42, 0.2), 2.6);
    let glimmer = (vec3f(1.0, 0.42, 0.12) * (lights.g - lights.b) + vec3f(0.3, 0.6, 1.0) * lights.b)
        * square(saturate(ripple.a * 2.6 - 0.7)) * square(square(in.air.a)) * 4.0 / (0.3 + to_bank * to_bank * 3.0);
    let bank = saturate(1.3 - (0.36 - abs(in.uv.x)) / (fwidth(in.uv.x) + 0.006)) * 0.3;
    return swept_land(in, vec3f(0.005, 0.03, 0.075) * (ripple.a * 2.0) + glimmer * params.windows, bank);
}

// Adds the map's lines and the band to the land's colour.
fn swept_land(in: Fragment, color: vec3f, lines: f32) -> vec4f {
    let swept = band_light(vec3f(), energy_at(in.world) * in.paint.w) * (0.2 + lines * 2.0);
    return pack(hazed(color + params.line_color.rgb * lines * params.contours + swept, in.air));
}

@fragment
fn fs_night(@location(1) ray: vec3f) -> @location(0) vec4f {
    let direction = normalize(ray);
    let cloud = clouds(direction, drift2(0.001, 0.001));
    let afterglow = mix(vec3f(0.02, 0.13, 0.22), vec3f(0.2, 0.06, 0.19), direction.x * 0.5 + 0.5)
        * square(square(saturate(1.0 - direction.y * 3.6)));
    return pack(sky(direction) + afterglow + (frame.horizon.rgb + afterglow) * cloud.x * (0.8 - cloud.y));
}
