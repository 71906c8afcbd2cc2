// Debug lines.
#include "southpaw/hlsl/srgb.hlsli"

cbuffer Constants : register(b0)
{
    float4x4 ViewProjection;
    bool Decode;
};

struct Pixel {
    float4 position : SV_Position;
    nointerpolation float4 color : COLOR;
};

Pixel VS(float3 position : POSITION, float4 color : COLOR)
{
    [branch] if (Decode) {
        color.rgb = SrgbToLinear(color.rgb);
    }
    Pixel pixel = {mul(float4(position, 1), ViewProjection), color};
    return pixel;
}

float4 PS(Pixel pixel) : SV_Target
{
    return pixel.color;
}
