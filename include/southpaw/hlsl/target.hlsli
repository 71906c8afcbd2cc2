// What a scene is being drawn to, as a part of scene.hlsli.
#ifndef SOUTHPAW_TARGET_HLSLI
#define SOUTHPAW_TARGET_HLSLI

#include "fog.hlsli"
#include "view.hlsli"

// When the target is resized.
cbuffer SceneTarget : register(b11)
{
    float4x4 SceneProjection;
    float4 SceneViewport; // x, y, width and height in pixels.
    bool ScenePlainTarget; // It is RGBA8, which does not encode sRGB by itself.
    bool SceneHighRange;   // The view gathers linear light, and tone maps it afterwards.
    bool SceneHasDepth;    // SceneDepthMap holds the opaque surfaces.
    SceneFog SceneViewFog;
};

Texture2D<float> SceneDepthMap : register(t64);

// How far behind a point the opaque surface in its pixel lies, along the camera's look axis. It is
// 1e30 where there is none. Only a blended material with a soft_distance can count on knowing, and
// only when sp_scene_draw() opens the pass: otherwise this may be 1e30 everywhere.
float SceneDepthBehind(float3 world)
{
    float behind = 1e30;
    [branch] if (SceneHasDepth) {
        float4 seen = mul(float4(world, 1), SceneViewMatrix);
        float4 projected = mul(seen, SceneProjection);
        float2 at = (projected.xy / projected.w * float2(0.5, -0.5) + 0.5) * SceneViewport.zw;
        at = SceneViewport.xy + clamp(at, 0, SceneViewport.zw - 1);
        float depth = SceneDepthMap.Load(int3(at, 0));
        float opaque = (SceneProjection._43 - depth * SceneProjection._44) /
                       (depth * SceneProjection._34 - SceneProjection._33);
        behind = depth < 1 ? opaque - seen.z : behind;
    }
    return behind;
}

// From 0 where a point touches the opaque surface behind it, to 1 at `distance` in front of that.
float SceneDepthFade(float3 world, float distance)
{
    float fade = 1;
    [branch] if (SceneHasDepth && distance > 0) {
        fade = saturate(SceneDepthBehind(world) / distance);
    }
    return fade;
}

#endif
