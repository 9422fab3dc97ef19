// A stand-in of our own for what both of Unity's pipelines declare. It follows OpenGL's conventions.

float4x4 unity_ObjectToWorld;
float4x4 UNITY_MATRIX_VP;
float4x4 UNITY_MATRIX_P;
float4x4 UNITY_MATRIX_I_V;
float4 _ProjectionParams;
float4 _ScreenParams;
float4 _ZBufferParams;
float3 stub_ambient;
