// For the pixel shader of an sp_sprite_style:
//
//     #include "southpaw/hlsl/sprite.hlsli"
//
//     float4 Grey(SpritePixel pixel) : SV_Target
//     {
//         float4 color = SampleSprite(pixel, pixel.uv) * pixel.tint;
//         return float4(dot(color.rgb, float3(0.3, 0.59, 0.11)).xxx, color.a);
//     }
//
// Every colour here has premultiplied alpha, and so must the result. The batch binds b0, t0 and s0,
// and the style's constants to b1. Other registers keep what you bound in the pass.
//
// Internal, and may change: SpritePointFilter, SpritePixelAxes, SpritePixelOrigin,
// SpritePixelToClip.
#ifndef SOUTHPAW_SPRITE_HLSLI
#define SOUTHPAW_SPRITE_HLSLI

cbuffer SpriteConstants : register(b0)
{
    float4 SpriteAxes;        // The view's x and y axes, in clip space.
    float2 SpriteOrigin;      // The view's origin, in clip space.
    float2 SpriteTextureSize; // In texels.
    float SpritePixelsPerUnit;
    bool SpriteStraightAlpha; // The texture is not premultiplied.
    bool SpriteOpaque;        // Alpha is to be ignored.
    bool SpritePointFilter;   // The sampler enlarges texels without mixing them.
    float4 SpritePixelAxes;   // The view's x and y axes, in pixels.
    float2 SpritePixelOrigin; // The view's origin, in pixels.
    float2 SpritePixelToClip; // A pixel's size in clip space.
};

Texture2D SpriteTexture : register(t0);
SamplerState SpriteSampler : register(s0);

struct SpritePixel {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    nointerpolation float4 bounds : TEXCOORD1; // The least and greatest uv that are the sprite's.
    nointerpolation float4 tint : COLOR;
};

// The sprite's colour at `uv`, untinted, and never that of a neighbour in its texture.
float4 SampleSprite(SpritePixel pixel, float2 uv)
{
    float4 color = SpriteTexture.Sample(SpriteSampler, clamp(uv, pixel.bounds.xy, pixel.bounds.zw));
    [branch] if (SpriteOpaque) {
        color.a = 1;
    } else if (SpriteStraightAlpha) {
        color.rgb *= color.a;
    }
    return color;
}

#endif
