// What Unity gives the maths. The maths works in the effect's space, which is right-handed: VitrineEffect.cs ties it
// to its object, and turns z round.
//
// A matrix in the maths holds its columns as HLSL's rows, so m[3] is a translation and products read mul(v, m).

float4x4 to_effect;
float4x4 from_effect;

// The camera's axes and place, the tangents of half its field of view, and a pixel's share of the picture.
static float4x4 camera;
static float2 frame_lens;
static float2 frame_pixel;

// The main light, and ambient light from above, from the side and from below.
static float3 lights_sun;
static float3 lights_sunlight;
static float3 lights_zenith;
static float3 lights_horizon;
static float3 lights_bounce;

// In the maths, v runs down an image and down the picture.
float2 flipped(float2 uv) {
    return float2(uv.x, 1.0 - uv.y);
}

uint2 size_of(Texture2D map) {
    uint width;
    uint height;
    map.GetDimensions(width, height);
    return uint2(width, height);
}

// A texture that is imported as a normal map may hold x in its alpha.
float4 normal_texel(float4 texel) {
    return float4(texel.r * texel.a, texel.gb, 1.0);
}

float3 scene_light(float2 uv) {
    return pipeline_scene_light(flipped(uv));
}

float scene_depth(float2 uv) {
    return pipeline_scene_depth(flipped(uv));
}

void find_camera() {
    camera = transpose(mul(to_effect, UNITY_MATRIX_I_V));
    frame_lens = 1.0 / abs(float2(UNITY_MATRIX_P[0][0], UNITY_MATRIX_P[1][1]));
    frame_pixel = 1.0 / _ScreenParams.xy;
}

void find_lights() {
    lights_sun = normalize(mul((float3x3)to_effect, pipeline_sun()) + 1e-9);
    lights_sunlight = pipeline_sunlight();
    lights_zenith = pipeline_ambient(float3(0.0, 1.0, 0.0));
    lights_horizon = (pipeline_ambient(float3(1.0, 0.0, 0.0)) + pipeline_ambient(float3(-1.0, 0.0, 0.0))) * 0.5;
    lights_bounce = pipeline_ambient(float3(0.0, -1.0, 0.0));
}
