#include "Stub.hlsl"

float3 TransformObjectToWorld(float3 position) { return mul(unity_ObjectToWorld, float4(position, 1.0)).xyz; }
float3 TransformObjectToWorldNormal(float3 normal) { return normal; }
float4 TransformWorldToHClip(float3 world) { return mul(UNITY_MATRIX_VP, float4(world, 1.0)); }
float LinearEyeDepth(float depth, float4 terms) { return 1.0 / (terms.z * depth + terms.w); }
