#include "southpaw/hlsl/srgb.hlsli"
Texture2D layers[2] : register(t3);
Texture2DArray<float> shadows;
TextureCube sky;
SamplerState plain : register(s1);
SamplerComparisonState nearer;
float4 fetch(Texture2D t, float2 uv) { return t.SampleGrad(plain, uv, uv.yx, 0, int2(1, -1)); }
void PS(centroid float3 uv : TEXCOORD, out float4 a : SV_Target0, out float2 b : SV_Target1)
{
    uint width, height;
    layers[0].GetDimensions(width, height);
    a = sky.Sample(plain, uv) + layers[1].Load(int3(width, height, 0)) + layers[0][uint2(1, 2)];
    for (int i = 0; i < 2; i++) a += fetch(layers[i], uv.xy) * layers[i].GatherRed(plain, uv.xy);
    b = shadows.SampleCmpLevelZero(nearer, uv, 0.5) + sky.SampleLevel(plain, uv, 1).rg;
}
