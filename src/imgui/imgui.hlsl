// ImGui's triangles. Its colours are encoded as sRGB, with straight alpha.
#include "southpaw/hlsl/srgb.hlsli"

cbuffer Constants : register(b0) {
    float2 Scale; // From ImGui's units to clip space.
    float2 Offset;
    uint BlueFirst;
    uint StraightTexture;
    uint SrgbTexture;
    uint SrgbTarget;
};

Texture2D Picture : register(t0);
SamplerState PictureSampler : register(s0);

struct Pixel {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    float4 color : COLOR;
};

Pixel VS(float2 position : POSITION, float2 uv : TEXCOORD0, float4 color : COLOR)
{
    Pixel pixel;
    pixel.position = float4(position * Scale + Offset, 0, 1);
    pixel.uv = uv;
    pixel.color = BlueFirst ? color.bgra : color;
    return pixel;
}

float4 PS(Pixel pixel) : SV_Target
{
    float4 texel = Picture.Sample(PictureSampler, pixel.uv);
    [branch] if (SrgbTexture) {
        texel.rgb = LinearToSrgb(texel.rgb);
    }
    float4 color = texel * pixel.color;
    [branch] if (SrgbTarget) {
        color.rgb = SrgbToLinear(color.rgb);
    }
    return float4(color.rgb * (StraightTexture ? color.a : pixel.color.a), color.a);
}
