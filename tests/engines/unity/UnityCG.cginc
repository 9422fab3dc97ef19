#include "Stub.hlsl"

float4 _WorldSpaceLightPos0;

float3 UnityObjectToWorldNormal(float3 normal) { return normalize(mul((float3x3)unity_ObjectToWorld, normal)); }
float4 UnityClipSpaceShadowCasterPos(float4 position, float3 normal) { return position; }
float4 UnityApplyLinearShadowBias(float4 position) { return position; }
float3 ShadeSH9(float4 direction) { return stub_ambient; }
float4 ComputeGrabScreenPos(float4 position) { return float4((position.xy + position.w) / 2.0, position.zw); }
float LinearEyeDepth(float depth) { return 1.0 / (_ZBufferParams.z * depth + _ZBufferParams.w); }
