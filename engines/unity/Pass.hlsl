// Runs a pass: the VERTEX_SHADER and the FRAGMENT_SHADER that its own file names.

struct PassVertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
    float4 color : COLOR;
};

struct PassFragment {
    float4 position : SV_POSITION;
    float4 on_screen : TEXCOORD0;
    float3 world : TEXCOORD1;
    float3 normal : TEXCOORD2;
    float2 uv : TEXCOORD3;
    float4 paint : TEXCOORD4;
};

PassFragment pass_vertex(PassVertex mesh) {
    find_camera();
    float3 place = mul(to_effect, float4(pipeline_world(mesh.position), 1.0)).xyz;
    float3 facing = mul((float3x3)to_effect, pipeline_normal(mesh.normal));
    Fragment placed = VERTEX_SHADER(mesh_vertex(place, facing, flipped(mesh.uv), mesh.color));

    PassFragment result;
    result.position = mul(UNITY_MATRIX_VP, mul(from_effect, float4(placed.world, 1.0)));
#if defined(AT_FAR_PLANE) && defined(UNITY_REVERSED_Z)
    result.position.z = result.position.w * 1e-6;
#elif defined(AT_FAR_PLANE)
    result.position.z = result.position.w * 0.999999;
#endif
    result.on_screen = result.position * float4(1.0, _ProjectionParams.x, 1.0, 1.0);
    result.world = placed.world;
    result.normal = placed.normal;
    result.uv = placed.uv;
    result.paint = float4(placed.color, placed.material);
    return result;
}

float4 pass_fragment(PassFragment given, bool front : SV_IsFrontFace) : SV_Target {
    find_camera();
    find_lights();
    float2 pixel = flipped(given.on_screen.xy / given.on_screen.w * 0.5 + 0.5) / frame_pixel;
    Fragment frag = fragment_at(float4(pixel, 0.0, 1.0), given.world, given.normal, given.uv, given.paint);
#ifdef LIT
    Surface surface = FRAGMENT_SHADER;
    surface.sun *= pipeline_sunlit(mul(from_effect, float4(given.world, 1.0)).xyz);
    float3 light = surface.glossiness > 0.0 ? glossy(surface, to_eye(given.world)) : matt(surface);
    return float4(light, surface.opacity);
#else
    return FRAGMENT_SHADER;
#endif
}

float4 shadow_vertex(PassVertex mesh) : SV_POSITION {
    return pipeline_shadow_clip(mesh.position, mesh.normal);
}

float4 shadow_fragment() : SV_Target {
    return float4(0.0, 0.0, 0.0, 0.0);
}
