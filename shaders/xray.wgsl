// A character that shows through walls.
//
// Occluders mark the stencil. A draw with the depth test Greater finds where the character is behind them,
// and a last draw adds a rim of light there, from the nearest hidden layer only.

fn rim_factor(n_dot_v: f32, power: f32) -> f32 {
    return power_of(1.0 - saturate(n_dot_v), 1.0 / power);
}

@fragment
fn fs_glow(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let rim = rim_factor(dot(facing_normal(in, front), to_eye(in.world)), params.power);
    let color = select(behind(in) + params.color.rgb * rim, styled(in, rim), EXTRAS);
    if in.world.y < 0.0 {
        discard;
    }
    return pack(color);
}

// What has sunk into the floor is not hidden by the wall: it would not show without it either.
@fragment
fn fs_above_floor(in: Fragment) -> @location(0) vec4f {
    if in.world.y < 0.0 {
        discard;
    }
    return vec4f();
}

// Paint's w holds the vertex's joint, plus 16 times its finish: painted, bare or a lamp.
fn posed(vertex: Vertex) -> Vertex {
    var moved = transformed(vertex, live.joints[i32(vertex.paint.w) & 15]);
    moved.paint.w = floor(vertex.paint.w / 16.0);
    return moved;
}

@vertex
fn vs_body(vertex: Vertex) -> Fragment {
    return project(posed(vertex));
}

@vertex
fn vs_depth_reset(vertex: Vertex) -> Fragment {
    return sent_far(project(posed(vertex)));
}

fn body_texel(in: Fragment) -> vec3f {
    return textureSample(body_map, repeating, in.uv * params.body_tiling + params.body_offset).rgb;
}

fn visible_body(in: Fragment, albedo: vec3f, normal: vec3f) -> vec4f {
    var color = albedo * lambert(normal);
    if EXTRAS {
        color = mix(color, polished(in, albedo, normal), params.polish);
    }
    return pack(color);
}

@fragment
fn fs_body(in: Fragment) -> @location(0) vec4f {
    let paint = select(in.paint.rgb, in.paint.rgb * params.body_color.rgb, in.paint.w < 0.5);
    return visible_body(in, body_texel(in) * paint, normalize(in.normal));
}

// A panel with a seam across it and a rivet at each corner.
@fragment
fn bake_panels(in: Fragment) -> @location(0) vec4f {
    let seam = ease(0.016, 0.006, abs(in.uv.y - 0.76));
    let rivet = ease(0.022, 0.012, distance(abs(in.uv - 0.5), vec2f(0.2, 0.19)));
    return vec4f(vec3f(1.0 - 0.6 * seam - 0.45 * rivet), 1.0);
}

// The extras.

@vertex
fn vs_body_shadow(vertex: Vertex) -> @builtin(position) vec4f {
    return seen_from_sun(posed(vertex));
}

fn polished(in: Fragment, albedo: vec3f, normal: vec3f) -> vec3f {
    let view = to_eye(in.world);
    let sun = mix(1.0, sunlit(in.from_sun), frame.dressed);
    let open = 0.6 + 0.6 * saturate(in.world.y * 0.8);
    let edge = (frame.horizon.rgb + frame.zenith.rgb) * square(square(1.0 - saturate(dot(normal, view))))
        * saturate(normal.y + 0.6) * 0.5;
    return lit(Surface(albedo, normal, 0.66, sun, open), view) + edge + in.paint.rgb * step(1.5, in.paint.w) * 3.5;
}

fn xray_light() -> vec3f {
    return params.color.rgb * (1.0 + params.boost);
}

// How much of the wall shows behind the X-ray. Only the classic rim is purely added: light alone is lost on white.
fn wall_share() -> f32 {
    let share = 1.0 - params.shade;
    return select(min(share, 0.045 + share * 0.05), share, params.xray_style == XRAY_STYLE_RIM);
}

fn styled(in: Fragment, rim: f32) -> vec3f {
    let normal = normalize(in.normal);
    let lamp = step(1.5, in.paint.w) * params.polish;
    let form = 0.5 + 0.5 * dot(normal, frame.up * 0.8 - frame.forward * 0.6);
    var amount = rim + (lamp + form * form * 0.02) * saturate(params.boost);
    if params.xray_style == XRAY_STYLE_SILHOUETTE {
        // Boost goes to its highlights alone, or the whole shape would burn out to one flat colour.
        amount = (0.58 + form * form * 0.3 + square(square(form)) * params.boost * 0.5) / (1.0 + params.boost);
    } else if params.xray_style == XRAY_STYLE_OUTLINE {
        amount = 0.012 + rim * rim * 0.2 + lamp * 0.8;
    }
    let lines = in.world.y * 26.0;
    let scan = 0.5 + 0.5 * sin((lines - drift(1.5)) * TAU) * saturate(1.6 - fwidth(lines) * 3.0);
    let sweep = square(square(square(fract(in.world.y * 0.45 - drift(0.5)))))
        * ease(1.0, 0.97, fract(in.world.y * 0.45 - drift(0.5)));
    let hologram = (0.08 + rim + lamp) * (0.12 + scan * scan) + sweep * 0.5;
    amount = select(amount, hologram, params.xray_style == XRAY_STYLE_HOLOGRAM);
    return behind(in) * mix(params.color.rgb * 0.05, vec3f(1.0), wall_share()) + xray_light() * amount;
}

// The body, a few pixels larger on every side.
fn grown(vertex: Vertex) -> Vertex {
    var larger = vertex;
    larger.position += vertex.normal * distance(vertex.position, frame.eye) * max(0.0042, frame.pixel_angle * 1.5);
    return larger;
}

@vertex
fn vs_outline(vertex: Vertex) -> Fragment {
    return project(grown(posed(vertex)));
}

@fragment
fn fs_outline(in: Fragment) -> @location(0) vec4f {
    return pack(behind(in) * wall_share() + xray_light());
}

// Occluders stand still, but for the wall whose paint has 8 added to its w.
fn placed(vertex: Vertex) -> Vertex {
    let moves = step(8.0, vertex.paint.w);
    let shift = vec3f(params.wall_position.x, 0.0, params.wall_position.y) * moves;
    return Vertex(vertex.position + shift, vertex.normal, vertex.uv, vertex.paint - vec4f(0.0, 0.0, 0.0, 8.0 * moves));
}

@vertex
fn vs_set(vertex: Vertex) -> Fragment {
    return project(placed(vertex));
}

// The reader's model, skinned. It keeps its own colours unless it is given a body map.

fn own_posed(vertex: Vertex) -> Vertex {
    let joints = vec4u(bytes_of(vertex.paint.y), bytes_of(vertex.paint.w).x);
    let weights = vec3f(bytes_of(vertex.paint.z)) / 255.0;
    let blend = live.joints[joints.x] * (1.0 - weights.x - weights.y - weights.z)
        + live.joints[joints.y] * weights.x + live.joints[joints.z] * weights.y + live.joints[joints.w] * weights.z;
    var moved = placed_model(transformed(vertex, blend));
    moved.paint.w = 0.0;
    return moved;
}

@vertex
fn vs_own_body(vertex: Vertex) -> Fragment {
    return project(own_posed(vertex));
}

@vertex
fn vs_own_shadow(vertex: Vertex) -> @builtin(position) vec4f {
    return seen_from_sun(own_posed(vertex));
}

@vertex
fn vs_own_outline(vertex: Vertex) -> Fragment {
    return project(grown(own_posed(vertex)));
}

@vertex
fn vs_own_depth_reset(vertex: Vertex) -> Fragment {
    return sent_far(project(own_posed(vertex)));
}

@fragment
fn fs_own_body(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return visible_body(in, in.paint.rgb * textureSample(model_map, repeating, in.uv).rgb, facing_normal(in, front));
}

@fragment
fn fs_own_mapped_body(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return visible_body(in, body_texel(in) * params.body_color.rgb, facing_normal(in, front));
}
