// Runs a pass: the VERTEX_SHADER and the FRAGMENT_SHADER that its own file names.

varying vec3 pass_world;
varying vec3 pass_normal;
varying vec2 pass_uv;
varying vec4 pass_paint;

void vertex() {
	mat4 unproject = inverse(PROJECTION_MATRIX);
	camera = to_effect * INV_VIEW_MATRIX;
	frame_lens = 1.0 / abs(vec2(PROJECTION_MATRIX[0][0], PROJECTION_MATRIX[1][1]));
	frame_pixel = 1.0 / VIEWPORT_SIZE;
	depth_terms = vec4(unproject[2][2], unproject[3][2], unproject[2][3], unproject[3][3]);

	vec3 pass_place = (to_effect * vec4(VERTEX, 1.0)).xyz;
	Fragment pass_out = VERTEX_SHADER(mesh_vertex(pass_place, (to_effect * vec4(NORMAL, 0.0)).xyz, UV, COLOR));
	pass_world = pass_out.world;
	pass_normal = pass_out.normal;
	pass_uv = pass_out.uv;
	pass_paint = vec4(pass_out.color, pass_out.material);
	VERTEX = (from_effect * vec4(pass_out.world, 1.0)).xyz;
#ifdef AT_FAR_PLANE
	POSITION = PROJECTION_MATRIX * VIEW_MATRIX * vec4(VERTEX, 1.0);
	POSITION.z = mix(CLIP_SPACE_FAR, 1.0, 1e-6) * POSITION.w;
#endif
}

void fragment() {
	Fragment frag = fragment_at(vec4(SCREEN_UV / frame_pixel, 0.0, 1.0), pass_world, pass_normal, pass_uv, pass_paint);
#ifdef LIT
	Surface pass_surface = FRAGMENT_SHADER;
	ALBEDO = to_godot(pass_surface.albedo);
	EMISSION = to_godot(pass_surface.emission);
	NORMAL = normalize((VIEW_MATRIX * from_effect * vec4(pass_surface.normal, 0.0)).xyz);
	ROUGHNESS = 1.0 - pass_surface.glossiness;
	SPECULAR = pass_surface.glossiness > 0.0 ? 0.5 : 0.0;
	float pass_opacity = pass_surface.opacity;
#else
	vec4 pass_pixel = FRAGMENT_SHADER;
	ALBEDO = to_godot(pass_pixel.rgb);
	float pass_opacity = pass_pixel.a;
#endif
#if defined(ADDS) && CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// It adds in sRGB, where faint light would be far too strong. So add only the difference that the light makes.
	vec3 pass_under = scene_light(SCREEN_UV);
	vec3 pass_step = pow(pass_under + pass_pixel.rgb, vec3(0.4167)) - pow(pass_under, vec3(0.4167));
	ALBEDO = to_godot(from_screen(pass_step * 1.055));
#endif
#ifdef OPACITY
	ALPHA = OPACITY;
#endif
}
