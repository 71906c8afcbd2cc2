// Copies between the pictures of what is behind glass: one triangle over the target.
#include "cover.hlsli"
#include "southpaw/hlsl/srgb.hlsli"

cbuffer Constants : register(b0)
{
    float Gain;
    bool Decode;
};

Texture2D Source : register(t0);
SamplerState SourceSampler : register(s0);

struct Pixel {
    float4 position : SV_Position;
    float2 uv : TEXCOORD;
};

Pixel VS(uint id : SV_VertexID)
{
    float4 corner = CoverCorner(id);
    Pixel pixel = {corner, CoverUv(corner)};
    return pixel;
}

float4 PS(Pixel pixel) : SV_Target
{
    float4 color = Source.SampleLevel(SourceSampler, pixel.uv, 0);
    [branch] if (Decode) {
        color.rgb = SrgbToLinear(color.rgb);
    }
    return float4(min(color.rgb * Gain, 65000), color.a);
}
