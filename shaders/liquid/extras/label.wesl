// The reader's image, wrapped round the container's widest part. It keeps its proportions, and faces +z.

import effect::{label_map, live};
import vitrine::maths::{TAU, ease};
import vitrine::picture::{covering, unlit};
import vitrine::surface::{glossy, new_surface};
import vitrine::textures::clamped;
import vitrine::vertex::Fragment;
import vitrine::view::to_eye;

const PAPER = vec3f(0.5, 0.47, 0.42);

// The image's colour here, and how much of the pixel it covers.
fn label_at(in: Fragment) -> vec4f {
    let to_world = mat3x3f(live.pose[0].xyz, live.pose[1].xyz, live.pose[2].xyz);
    let at = (in.world - live.pose[3].xyz) * to_world;
    let texels = vec2f(textureDimensions(label_map));
    let size = texels * min(live.label_height / texels.y, TAU * live.label_radius / texels.x);
    let uv = vec2f(atan2(at.x, at.z) * live.label_radius, live.label_middle - at.y) / size + 0.5;
    // The angle leaps at the back, so its rate of change is worked out from the position.
    let round = vec3f(at.z, 0.0, -at.x) * live.label_radius / (dot(at.xz, at.xz) + 1e-6);
    let across = vec2f(dot(round, dpdx(at)), dpdx(at.y)) / size;
    let down = vec2f(dot(round, dpdy(at)), dpdy(at.y)) / size;
    let texel = textureSampleGrad(label_map, clamped, uv, across, down);
    let inside = saturate((0.5 - abs(uv - 0.5)) / (abs(across) + abs(down) + 1e-6) + vec2f(1.0, 0.5));
    // It keeps off a base, a handle's sides and a cup's inner wall.
    let outward = dot(normalize(in.normal) * to_world, normalize(vec3f(at.x, 0.0, at.z) + 1e-6));
    return vec4f(texel.rgb, texel.a * inside.x * inside.y * ease(0.3, 0.4, outward));
}

@fragment
fn fs_label(in: Fragment) -> @location(0) vec4f {
    let label = label_at(in);
    let view = to_eye(in.world);
    var surface = new_surface(label.rgb * 0.7, normalize(in.normal));
    surface.glossiness = 0.45;
    // A lamp by the eye keeps it legible in a dark room.
    let facing = dot(surface.normal, view);
    surface.emission = label.rgb * (0.1 + 0.4 * saturate(facing));
    return covering(unlit(glossy(surface, view)), label.a * f32(facing > -0.05));
}

// Seen through the glass, the print shows faintly on the back of the paper.
@fragment
fn fs_label_back(in: Fragment) -> @location(0) vec4f {
    let label = label_at(in);
    return covering(unlit(PAPER * (0.5 + label.rgb * 0.3)), label.a * f32(dot(in.normal, to_eye(in.world)) < 0.0));
}
