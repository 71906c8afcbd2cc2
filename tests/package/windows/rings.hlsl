// For southpaw shade: elementary functions, a texture and a compute shader.
float time;
float2 resolution;
Texture2D Gem;
SamplerState Smooth;
RWTexture2D<float4> Picture : register(u0);

float3 Rings(float2 uv)
{
    return pow(0.5 + 0.5 * sin(40 * length(uv - 0.5) + time + float3(0, 1, 2)), 1.7);
}

float4 PS(float2 uv : TEXCOORD0) : SV_Target
{
    return float4(Rings(uv) * Gem.Sample(Smooth, uv * 1.3).rgb, 1);
}

[numthreads(8, 8, 1)]
void CS(uint2 at : SV_DispatchThreadID)
{
    Picture[at] = float4(Rings(at / resolution), 1);
}
