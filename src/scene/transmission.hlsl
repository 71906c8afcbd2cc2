// Copies between the pictures of what is behind glass: one triangle over the target.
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
    float2 corner = float2(id == 2 ? 3 : -1, id == 1 ? 3 : -1);
    Pixel pixel = {float4(corner, 1, 1), corner * float2(0.5, -0.5) + 0.5};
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
