// For the pixel shader of an sp_post_pass. This one leaves the picture as it is:
//
//     #include "southpaw/hlsl/post.hlsli"
//
//     float4 PS(PostPixel pixel) : SV_Target
//     {
//         return PostColor(pixel.uv);
//     }
//
// Yours are b0 and t0 to t3, and s0 is trilinear and wraps. b1 is that of sp_scene_set_constants().
// This file keeps b10, t64, t65 and s15.
#ifndef SOUTHPAW_POST_HLSLI
#define SOUTHPAW_POST_HLSLI

#include "srgb.hlsli"

struct PostPixel {
    float4 position : SV_Position;
    float2 uv : TEXCOORD; // From (0, 0) at the top left of the camera's viewport, to (1, 1).
};

cbuffer PostView : register(b10)
{
    float4x4 PostProjection;
    float4x4 PostViewToWorld;
    float2 PostSize;      // Of the viewport, in pixels.
    float2 PostPixelSize; // In uv.
    // The colours are linear light: before the tone map, and for an sRGB or a float target.
    // Otherwise they are encoded as sRGB.
    bool PostLinear;
};

Texture2D PostPicture : register(t64);
Texture2D<float> PostDepthMap : register(t65);
SamplerState PostSampler : register(s15); // It is bilinear, and clamps.

// The picture so far, premultiplied by its alpha.
float4 PostColor(float2 uv)
{
    return PostPicture.SampleLevel(PostSampler, uv, 0);
}

// The depth of the opaque surface in a pixel, from 0 at the near plane. It is 1 if there is none.
float PostDepth(float2 uv)
{
    return PostDepthMap.Load(int3(clamp(uv * PostSize, 0, PostSize - 1), 0));
}

// From a depth to a distance along the camera's look axis. A far plane at infinity is very far.
float PostDistanceOfDepth(float depth)
{
    return (depth * PostProjection._44 - PostProjection._43) /
           max(PostProjection._33 - depth * PostProjection._34, 1e-12);
}

// How far along the camera's look axis the opaque surface in a pixel lies, or else the far plane.
float PostDistance(float2 uv)
{
    return PostDistanceOfDepth(PostDepth(uv));
}

// Where that is in the camera's axes.
float3 PostViewPosition(float2 uv)
{
    float distance = PostDistance(uv);
    float w = distance * PostProjection._34 + PostProjection._44;
    float2 across = (uv * float2(2, -2) + float2(-1, 1)) * w;
    return float3(across / float2(PostProjection._11, PostProjection._22), distance);
}

// Where it is in the world.
float3 PostWorldPosition(float2 uv)
{
    return mul(float4(PostViewPosition(uv), 1), PostViewToWorld).xyz;
}

#endif
