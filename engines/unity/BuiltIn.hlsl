// What differs in the built-in pipeline.

#include "UnityCG.cginc"
#include "UnityLightingCommon.cginc"

// The GrabPass's copy of the scene.
Texture2D _VitrineScene;
SamplerState sampler_VitrineScene;
Texture2D _CameraDepthTexture;
SamplerState sampler_CameraDepthTexture;

float3 pipeline_world(float3 position) {
    return mul(unity_ObjectToWorld, float4(position, 1.0)).xyz;
}

float3 pipeline_normal(float3 normal) {
    return UnityObjectToWorldNormal(normal);
}

float4 pipeline_shadow_clip(float3 position, float3 normal) {
    return UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(float4(position, 1.0), normal));
}

float3 pipeline_sun() {
    return _WorldSpaceLightPos0.xyz;
}

float3 pipeline_sunlight() {
    return _LightColor0.rgb;
}

// Nothing that is drawn after the opaque scene receives shadows in this pipeline.
float pipeline_sunlit(float3 world) {
    return 1.0;
}

float3 pipeline_ambient(float3 direction) {
    return ShadeSH9(float4(direction, 1.0));
}

float3 pipeline_scene_light(float2 uv) {
    float4 grab = ComputeGrabScreenPos(float4((uv * 2.0 - 1.0) * float2(1.0, _ProjectionParams.x), 0.0, 1.0));
    return _VitrineScene.SampleLevel(sampler_VitrineScene, grab.xy, 0.0).rgb;
}

float pipeline_scene_depth(float2 uv) {
    return LinearEyeDepth(_CameraDepthTexture.SampleLevel(sampler_CameraDepthTexture, uv, 0.0).r);
}
