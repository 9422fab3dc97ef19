float SampleSceneDepth(float2 uv) { return 1.0; }
