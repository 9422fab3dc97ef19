struct Light { float3 direction; float3 color; float shadowAttenuation; };

Light GetMainLight() { return (Light)0; }
Light GetMainLight(float4 shadow) { return (Light)0; }
float4 TransformWorldToShadowCoord(float3 world) { return float4(world, 1.0); }
float3 ApplyShadowBias(float3 world, float3 normal, float3 direction) { return world; }
float3 SampleSH(float3 direction) { return stub_ambient; }
