//! The sky, and the haze between things and the eye.

@if(panorama)
import effect::panorama_map;
import vitrine::frame::frame;
import vitrine::maths::{TAU, ease, square};
import vitrine::noise::noise;
import vitrine::picture::light_in;
import vitrine::scene::lights;
import vitrine::textures::repeating;
import vitrine::view::to_eye;

/// From the horizon's colour to the zenith's.
fn sky_gradient(direction: vec3f) -> vec3f {
    return mix(lights.horizon, lights.zenith, sqrt(saturate(direction.y)));
}

/// The gradient, with the air glowing towards the sun.
fn sky(direction: vec3f) -> vec3f {
    let towards = square(square(square(dot(direction, lights.sun) * 0.5 + 0.5)));
    return sky_gradient(direction) + lights.sunlight * towards * 0.22 * square(1.0 - saturate(direction.y));
}

/// What a mirror shows in a direction: the scene's room, its clouds or its plain sky.
fn surroundings(direction: vec3f) -> vec3f {
    @if(panorama) {
        return panorama_at(panorama_uv(direction), 0.0);
    }
    @elif(fair_weather) {
        return fair_sky(direction);
    }
    @else {
        return sky_gradient(direction);
    }
}

/// The share of a point's colour that haze takes.
fn haziness(world: vec3f) -> f32 {
    let squared = dot(world - frame.eye, world - frame.eye);
    return squared / (squared + square(lights.visibility));
}

/// Air of that `thickness`: in rgb the light that it adds, and in a the share that it lets through.
fn air_before(world: vec3f, thickness: f32) -> vec4f {
    return vec4f(sky(-to_eye(world) * vec3f(1.0, 0.0, 1.0)) * thickness, 1.0 - thickness);
}

/// Light as it is seen through such air.
fn hazed(light: vec3f, air: vec4f) -> vec3f {
    return light * air.a + air.rgb;
}

struct Cloud {
    cover: f32,
    // How much more cloud lies between it and the sun.
    shade: f32,
}

fn clouds(direction: vec3f, shift: vec2f) -> Cloud {
    let uv = direction.xz / (abs(direction.y) + 0.16) * 0.075 + shift;
    let density = noise(uv).r;
    let sunward = noise(uv + lights.sun.xz * 0.012).r;
    return Cloud(ease(0.5, 0.72, density) * ease(0.0, 0.09, direction.y), saturate(0.5 + (sunward - density) * 6.0));
}

fn fair_sky(direction: vec3f) -> vec3f {
    let cloud = clouds(direction, vec2f(0.63, 0.12));
    let clear = mix(lights.horizon, lights.zenith, direction.y / (abs(direction.y) + 0.13));
    let sunward = square(square(square(square(square(saturate(dot(direction, lights.sun)))))));
    let cloudy = mix(lights.horizon * 0.6 + lights.sunlight * 0.64, lights.skylight + lights.sunlight * 0.14,
        cloud.shade);
    return mix(clear, cloudy, cloud.cover) + lights.sunlight * sunward * 0.3;
}

// A panorama goes round six times.
fn panorama_uv(direction: vec3f) -> vec2f {
    return vec2f(atan2(direction.x, 1e-6 - direction.z) * 6.0 / TAU, clamp(0.45 - direction.y * 0.95, 0.01, 0.99));
}

@if(panorama)
fn panorama_at(uv: vec2f, blur: f32) -> vec3f {
    return light_in(textureSampleLevel(panorama_map, repeating, uv, blur));
}
