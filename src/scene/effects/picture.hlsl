// The steps between a view's pictures and its targets.
#include "../cover.hlsli"
#include "glow.hlsli"
#include "southpaw/hlsl/post.hlsli"
#include "southpaw/hlsl/tone_map.hlsli"

cbuffer Tone : register(b0)
{
    float2 GlowScale;
    bool HasGlow;
    float Exposure;
    uint Curve;
    bool Encode;
};

Texture2D Glow : register(t0);
Texture2DMS<float, 4> DepthSamples : register(t1);

PostPixel VS(uint id : SV_VertexID)
{
    float4 corner = CoverCorner(id);
    PostPixel pixel = {corner, CoverUv(corner)};
    return pixel;
}

float4 CopyPS(PostPixel pixel) : SV_Target
{
    return PostPicture.Load(int3(pixel.uv * PostSize, 0));
}

float DepthPS(PostPixel pixel) : SV_Depth
{
    return PostDepth(pixel.uv);
}

// With a nearer one, a soft surface would fade in the pixels along the outline of what hides it.
float FarthestPS(PostPixel pixel) : SV_Target
{
    int2 at = int2(pixel.position.xy);
    return max(max(DepthSamples.Load(at, 0), DepthSamples.Load(at, 1)),
               max(DepthSamples.Load(at, 2), DepthSamples.Load(at, 3)));
}

float3 Develop(float3 light)
{
    light = ToneMap(light, Curve);
    [branch] if (Encode) {
        light = LinearToSrgb(saturate(light));
    }
    return light;
}

float4 TonePS(PostPixel pixel) : SV_Target
{
    const float greatestHalf = 65504;
    float4 color = PostPicture.Load(int3(pixel.uv * PostSize, 0));
    float3 light = min(max(color.rgb, 0), greatestHalf) * Exposure;
    [branch] if (HasGlow) {
        light += UnpackGlow(Glow.SampleLevel(PostSampler, pixel.uv * GlowScale, 0).rgb);
    }

    // The curves are for a surface's own colour, and not for that times its alpha. Light beyond
    // white, such as a glow, also shows in the rest of the pixel, as all of it does at alpha 0.
    bool partial = color.a > 0 && color.a < 1 && (Encode || Curve != TONE_MAP_NONE);
    float cover = partial ? color.a : 1;
    float3 shown = Develop(light * (1 / cover)) * cover;
    [branch] if (partial) {
        shown += Develop(max(light - cover, 0)) * (1 - cover);
    }
    return float4(shown, color.a);
}
