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
    return vec4f(1.0, brightness, brightness * step(0.72, office.y), (1.0 - on) * own.z * own.z) * glass;
}

// Windows, reflections, beacons and the street's glow on a building.
fn city_lights(in: Fragment, normal: vec3f, energy: vec3f) -> vec3f {
    let along = select(in.world.x, in.world.z, abs(in.normal.x) > abs(in.normal.z));
    let uv = vec2f(along * (0.36 + in.paint.y * 0.6), in.world.y * (0.5 + in.paint.x * 0.25))
        + floor(in.paint.xy * 32.0) / 32.0;
    // What stands above a building's own height is plant and masts.
    let wall = ease(0.5, 0.3, abs(normal.y)) * step(in.world.y, in.paint.z);
    let windows = textureSampleBias(window_map, repeating, uv, -0.3) * wall;
    let warm = mix(vec3f(1.0, 0.5, 0.16), vec3f(1.0, 0.72, 0.4), in.paint.x);
    var light = (warm * (windows.g - windows.b) + vec3f(0.5, 0.8, 1.0) * windows.b) * params.windows
        * (0.9 + in.paint.y * 1.9);
    light += mix(params.color.rgb, vec3f(1.0), 0.2) * windows.a * square(energy.z) * params.wake * 2.2;

    let view = to_eye(in.world);
    let mirrored = sky(reflect(-view, normal)) * (0.25 + reflectance(dot(normal, view)) * 2.0) * (0.3 + windows.r);
    let street = vec3f(0.3, 0.12, 0.035) * params.roads * wall / square(1.0 + in.world.y * 9.0);
    let beacon = vec3f(9.0, 0.25, 0.15) * in.paint.w * ease(-0.3, 0.8, wave(0.4, in.paint.x * 20.0));
    let crown = mix(warm, vec3f(0.3, 0.6, 1.0), step(0.5, in.paint.y)) * ease(0.16, 0.0, abs(in.paint.z - in.world.y))
        * step(1.2, in.paint.z) * (1.0 - abs(normal.y)) * params.windows * 0.6;
    return light + (mirrored + street + beacon + crown) * frame.dressed;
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
fn roads(at: vec2f, present: vec2f) -> vec3f {
    let grid = at / live.block;
    let street = round(grid);
    let away = grid - street;
    let pixel = max(fwidth(grid), vec2f(1e-4));
    let lanes = thin_line(abs(away) - 0.028, 0.009, pixel) * present;
    let traffic = fract(grid.yx * 1.3 + street * 0.37 + sign(away) * drift(0.45)
        + 0.3 * sin(grid.yx * 2.0 + street * 5.0));
    let cars = lanes * traffic * traffic * traffic * saturate((1.0 - traffic) * 12.0);
    let oncoming = step(vec2f(), away);
    let lamps = saturate(1.0 - abs(away) * 9.0) * present;
    let avenue = 0.45 + 0.55 * step(fract(street / 3.0 + 0.1), vec2f(0.2));
    return vec3f(1.0, 0.36, 0.07) * dot(lamps * lamps, avenue) * 0.5
        + vec3f(2.6, 2.1, 1.4) * dot(cars, oncoming) + vec3f(2.6, 0.16, 0.06) * dot(cars, 1.0 - oncoming);
}

@fragment
fn fs_streets(in: Fragment) -> @location(0) vec4f {
    let at = in.world.xz;
    let river = abs(in.paint.x);
    let wet = ease(0.4, 0.385, river);
    // On the water, the city's glow is fetched from farther along the view, as a reflection would be.
    let built = ground_at(at - to_eye(in.world).xz * 0.8 * wet).r;
    let ripple = noise(vec2f(in.clip.x * frame.pixel.x * frame.lens.x * 9.0, dot(at, frame.forward.xz) * 0.22)
        + drift2(0.0, 0.03));
    let glimmer = mix(vec3f(0.02, 0.1, 0.22), vec3f(0.6, 0.26, 0.07), ease(0.45, 0.65, ripple.r))
        * ease(0.45, 0.75, ripple.g);
    var color = mix(LAND * openness(built * 0.6, 0.0), vec3f(0.006, 0.028, 0.075)
        + glimmer * built * params.windows, wet);

    let town = ease(0.02, 0.2, built) * ease(6.2, 5.3, length(at)) * ease(0.42, 0.55, river);
    let bridge = step(abs(fract(at.x / live.block / 3.0 + 0.5) - 0.5), 0.04) * ease(5.5, 4.5, length(at))
        * ease(0.7, 0.5, river);
    color = mix(color, LAND * 1.6, bridge) + roads(at, vec2f(max(town, bridge), town)) * params.roads;
    let graticule = thin_line(at * 2.5 - round(at * 2.5), 0.01, max(fwidth(at * 2.5), vec2f(1e-4))) * (1.0 - town)
        * (1.0 - wet) * ease(6.4, 5.6, length(at));
    return swept_land(in.world, color, bank(river) * (1.0 - bridge) + max(graticule.x, graticule.y) * 0.08);
}

@fragment
fn fs_hills(in: Fragment) -> @location(0) vec4f {
    let rough = noise(in.world.xz * 0.045);
    let hilly = ease(0.0, 0.4, in.world.y);
    let normal = normalize(in.normal - vec3f(rough.b - 0.5, 0.0, rough.a - 0.5) * hilly * 1.2);
    let color = mix(LAND, vec3f(0.09, 0.14, 0.2) * frame.sunlight.rgb
        * square(saturate(dot(normal, frame.sun) + 0.15)), hilly);

    let level = (in.world.y + (rough.r - 0.5) * 0.4 * hilly) * 8.0 - 0.3;
    let pixel = max(fwidth(level), 1e-4);
    let major = step(fract(round(level) / 4.0 + 0.1), 0.2);
    let contour = saturate(1.15 - abs(level - round(level)) / pixel) * (0.16 + major * 0.4) * ease(0.6, 0.1, pixel);
    let river = abs(in.paint.x);
    let lines = (contour * ease(0.0, 0.02, in.world.y) + bank(river)) * ease(32.0, 6.0, length(in.world.xz));
    return swept_land(in.world, mix(color, vec3f(0.006, 0.028, 0.075), ease(0.4, 0.385, river)), lines);
}

const LAND = vec3f(0.012, 0.021, 0.045);

fn bank(from_river: f32) -> f32 {
    return saturate(1.1 - abs(from_river - 0.4) / (fwidth(from_river) + 0.004)) * 0.6;
}

// Adds the map's lines and the band to the land's colour.
fn swept_land(world: vec3f, color: vec3f, lines: f32) -> vec4f {
    let swept = band_light(vec3f(), energy_at(world)) * ease(13.0, 6.0, length(world.xz));
    let level_with_scan = params.flow_shape == FLOW_SHAPE_SCAN && world.y < 0.02;
    let light = params.line_color.rgb * lines * params.contours + swept * (0.22 + lines * 2.0) * f32(!level_with_scan);
    return pack(mix(color + light, frame.horizon.rgb, haziness(world)));
}

@fragment
fn fs_night(in: Fragment) -> @location(0) vec4f {
    let direction = normalize(in.normal);
    let cloud = clouds(direction, drift2(0.001, 0.001));
    return pack(sky_gradient(direction) + frame.horizon.rgb * cloud.x * (1.0 - cloud.y * 0.7));
}
