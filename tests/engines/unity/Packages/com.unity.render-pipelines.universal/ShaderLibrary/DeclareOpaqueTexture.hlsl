float3 SampleSceneColor(float2 uv) { return stub_ambient; }
