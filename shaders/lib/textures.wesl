//! Samplers for the effect's maps. Use each map with one of them only: WebGL2 allows no more.

/// Repeats, and blends between mipmaps.
@group(0) @binding(5) var repeating: sampler;

/// Stops at the edges.
@group(0) @binding(6) var clamped: sampler;

@group(0) @binding(7) var comparing: sampler_comparison;
@group(0) @binding(8) var shadow_map: texture_depth_2d;
@group(0) @binding(9) var scene_copy: texture_2d<f32>;
@group(0) @binding(10) var noise_map: texture_2d<f32>;
