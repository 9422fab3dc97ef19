// What Godot gives the maths, and how light goes back to it.
// The maths works in the effect's space, which effect.gd ties to its node.

#define saturate(x) clamp(x, 0.0, 1.0)

uniform mat4 to_effect;
uniform mat4 from_effect;

// The main light, and ambient light from above, from the side and from below.
uniform vec3 lights_sun;
uniform vec3 lights_sunlight;
uniform vec3 lights_zenith;
uniform vec3 lights_horizon;
uniform vec3 lights_bounce;

// A function of ours cannot read Godot's built-ins, so vertex() puts what is needed here.
varying flat mat4 camera;
varying flat vec2 frame_lens;
varying flat vec2 frame_pixel;
varying flat vec4 depth_terms;

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
// This renderer's colours are sRGB, which it decodes with a cubic.
vec3 from_godot(vec3 color) {
	return color * (color * (color * 0.305306 + 0.682171) + 0.012523);
}

// The cubic's inverse, by Newton's method. The usual curve would be far out above 1.
vec3 to_godot(vec3 linear) {
	vec3 color = sqrt(max(linear, 0.0));
	for (int i = 0; i < 3; i++) {
		color -= (from_godot(color) - linear) / (color * (color * 0.915918 + 1.364342) + 0.012523);
	}
	return color;
}

vec3 from_screen(vec3 color) {
	return pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4)) * step(1e-4, color);
}
#else
#define from_godot(color) (color)
#define to_godot(linear) (linear)
#define from_screen(color) (color)
#endif

vec4 linear_texel(vec4 texel) {
	return vec4(from_godot(texel.rgb), texel.a);
}

// Godot copies the screen for any shader that mentions it, so only a pass that reads it may.
#if defined(READS_SCENE_LIGHT) || (defined(ADDS) && CURRENT_RENDERER == RENDERER_COMPATIBILITY)
uniform sampler2D scene_light_map : hint_screen_texture, filter_linear, repeat_disable;
#define scene_light(uv) from_screen(textureLod(scene_light_map, uv, 0.0).rgb)
#else
#define scene_light(uv) vec3(0.0)
#endif

#ifdef READS_SCENE_DEPTH
uniform sampler2D scene_depth_map : hint_depth_texture, filter_nearest, repeat_disable;

// How far the opaque scene is along the camera's axis.
float scene_depth(vec2 uv) {
	float z = textureLod(scene_depth_map, uv, 0.0).r;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	z = z * 2.0 - 1.0;
#endif
	return -(depth_terms.x * z + depth_terms.y) / (depth_terms.z * z + depth_terms.w);
}
#else
#define scene_depth(uv) 0.0
#endif
