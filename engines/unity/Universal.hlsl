// What differs in the Universal Render Pipeline.

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl"

float3 _LightDirection;

float3 pipeline_world(float3 position) {
    return TransformObjectToWorld(position);
}

float3 pipeline_normal(float3 normal) {
    return TransformObjectToWorldNormal(normal);
}

float4 pipeline_shadow_clip(float3 position, float3 normal) {
    return TransformWorldToHClip(ApplyShadowBias(pipeline_world(position), pipeline_normal(normal), _LightDirection));
}

float3 pipeline_sun() {
    return GetMainLight().direction;
}

float3 pipeline_sunlight() {
    return GetMainLight().color;
}

// The share of the sun that reaches a point.
float pipeline_sunlit(float3 world) {
    return GetMainLight(TransformWorldToShadowCoord(world)).shadowAttenuation;
}

float3 pipeline_ambient(float3 direction) {
    return SampleSH(direction);
}

float3 pipeline_scene_light(float2 uv) {
    return SampleSceneColor(uv);
}

float pipeline_scene_depth(float2 uv) {
    return LinearEyeDepth(SampleSceneDepth(uv), _ZBufferParams);
}
